"""The other questions that the command answers. `options` are those that say how the job reads its puzzle."""

import os
from collections.abc import Iterable
from typing import Any, Literal, get_args

from . import _input, _native, _tasks
from ._errors import InputFault
from ._input import Layout, Puzzle
from ._results import Check, Distances, Entry, Exploration, Reason, Step, Verification, result, wired_step
from ._tasks import CountJob, Job, Listener, Marks, Task, allowance


def check(
    job: Literal["cave", "route", "slide"], puzzle: Puzzle | None, plan: str | Iterable[Step], **options: Any
) -> Check:
    """Replays a plan, given as text or as `Result.moves` has it. The result is true if the plan is right."""
    task = _tasks.of_job(job, puzzle, **options)
    if isinstance(plan, str):
        reply = task.ask(allowance(), check={"text": plan})
    else:
        moves = "".join(map(str, plan)) if job == "cave" else [wired_step(one) for one in plan]
        reply = task.ask(allowance(), check={"moves": moves})
    return Check(reply.get("cost"), reply.get("message"), reply.get("move"), task, reply)


def verify(
    puzzle: Puzzle,
    proof: str | os.PathLike[str],
    *,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
) -> Verification:
    """Checks a file that `cave(..., proof=)` wrote, without the solver. One that is no proof raises `InputFault`."""
    reply = _tasks.cave(puzzle, marks).ask(allowance(time_limit, memory_limit), check_proof=os.fspath(proof))
    match reply["status"]:
        case "solved":
            return Verification("minimum", reply["cost"], None)
        case "bounded":
            return Verification("at_least", reply["lower_bound"], None)
        case "impossible":
            return Verification("impossible", None, None)
    return Verification(None, None, reply["message"])


def why(
    job: Literal["route", "slide", CountJob],
    puzzle: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    **options: Any,
) -> Reason | None:
    """A short reason that there is no solution. For `slide`, `cycles` and `paths`, `None` proves nothing."""
    questions: dict[str, dict[str, object]] = {
        "route": {"why": True},
        "slide": {"why": True, "why_only": True},
        **{count: {"wanted": "reason"} for count in get_args(CountJob)},
    }
    task = _tasks.of_job(job, puzzle, **options)
    if job not in questions:
        raise ValueError("a cave's reason is its core: use cave(puzzle, why=True)")
    reply = task.ask(allowance(time_limit, memory_limit), **questions[job])
    return Reason(**reply["why"], _task=task, _reply=reply) if "why" in reply else None


def explore(
    puzzle: Puzzle,
    goal: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    **options: Any,
) -> Exploration:
    """Solves sliding blocks, counts the positions that can be reached, and finds the farthest from the goal."""
    task = _tasks.slide(puzzle, goal, **options)
    reply = task.ask(allowance(time_limit, memory_limit, threads, progress), explore=True)
    farthest = reply.get("farthest")
    cost, text = (farthest["cost"], farthest["puzzle"]) if isinstance(farthest, dict) else (None, None)
    return Exploration(result(task, reply), reply["states"], cost, text)


def distances(
    puzzle: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    **options: Any,
) -> Distances:
    """The fewest moves from a route's start to every cell."""
    task = _tasks.route(puzzle, **options)
    reply = task.ask(allowance(time_limit, memory_limit, threads, progress), distances=True)
    farthest = reply["farthest"]
    assert isinstance(farthest, int)
    return Distances(farthest, reply["distances"], task)


def _entries(task: Task) -> list[Entry]:
    entries = []
    for reading in _native.read(task.question(), task.puzzle(), True):
        data, error = reading["data"], reading["error"]
        fault = None if error is None else InputFault(error["message"], error.get("line"), error.get("column"))
        entries.append(Entry(reading["title"], _input.layout(data) if data else None, fault, tuple(reading["notes"])))
    return entries


def read(job: Job, file: Puzzle, **options: Any) -> list[Entry]:
    """All the puzzles of a text or a file, with their titles. A bad one does not hide those after it."""
    return _entries(_tasks.of_job(job, file, **options))


def echo(job: Job, file: Puzzle | None = None, *, mod: int | None = None, **options: Any) -> str:
    """The puzzles of a text, a file or an array as they are understood, in text that reads back with no options."""
    task = _tasks.of_job(job, file, **options)
    question = task.question() if mod is None else task.question(mod=str(mod))
    texts = []
    for reading in _native.read(question, task.puzzle(), True):
        data, error = reading["data"], reading["error"]
        if error is not None:
            raise InputFault(error["message"], error.get("line"), error.get("column"))
        assert data
        texts.append(_native.text({**data, "title": reading["title"]}))
    return "\n".join(texts)


def names() -> list[str]:
    """The sliding-block puzzles that `named` knows."""
    return _native.names()


def named(name: str) -> Layout:
    """A well-known sliding-block puzzle."""
    (entry,) = _entries(Task("slide", None, {"named": name}))
    if entry.error:
        raise entry.error
    assert entry.puzzle
    return entry.puzzle
