"""A job's puzzle with the options that say how to read it, and asking `_native` about it."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from . import _input, _native, _wire
from ._errors import InputFault, LimitReached
from ._input import Layout, Puzzle

CountJob = Literal["dominoes", "cycles", "paths"]
Job = Literal["cave", "route", "slide", CountJob]
Metric = Literal["moves", "slides", "steps"]
# A row and a column from 1, or a chess square.
Place = Sequence[int] | str
Size = tuple[int, int]
# As the command takes them, "wall=X,floor=O", or each role with its mark or its marks.
Marks = str | Mapping[str, object]

USUAL_GOALS = ("blank-last", "blank-first", "spiral", "bottom-middle")


@dataclass(frozen=True, slots=True)
class Progress:
    """How far long work has come: a search's bounds, or the `fraction` of a count that is done."""

    seconds: float
    lower_bound: int | None
    upper_bound: int | None
    fraction: float | None


Listener = Callable[[Progress], object]


def allowance(
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> _wire.Allowance:
    def report(now: _wire.Running) -> None:
        if progress is not None:
            progress(Progress(now["seconds"], now["lower_bound"], now["upper_bound"], now["fraction"]))

    return {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads, "progress": report}


def finished(reply: _wire.Reply) -> _wire.Reply:
    """Raises unless all the work was done."""
    if reply["alarm"]:
        raise RuntimeError(reply["notes"][-1])
    if reply["reason"] is not None:
        upper_bound = reply.get("upper_bound", reply.get("cost"))
        raise LimitReached(reply["reason"], reply.get("lower_bound"), upper_bound, reply["plan_text"])
    return reply


@dataclass(frozen=True, slots=True)
class Task:
    job: str
    source: _wire.Source
    options: dict[str, Any]
    # The `Layout` that the rows came from, for its settings.
    stated: Layout | None = None

    def puzzle(self) -> bytes | _wire.Data | None:
        if not isinstance(self.source, list):
            return self.source
        stated = self.stated or Layout(())
        settings = dict(stated.settings)
        return _wire.Data(job=None, title=None, rows=self.source, goal=None, full=stated.full, settings=settings)

    def question(self, **more: object) -> _wire.Question:
        return {self.job: self.options | more}

    def ask(self, allowed: _wire.Allowance, **more: object) -> _wire.Reply:
        return finished(_native.ask(self.question(**more), self.puzzle(), allowed))

    def read(self, **more: object) -> _wire.Reading:
        return _native.read(self.question(**more), self.puzzle(), False)[0]

    def draw(self, detail: Mapping[str, object], drawing: _wire.Drawing) -> bytes:
        return _native.draw(self.question(), self.puzzle(), detail, self.job, drawing)


def _pair(name: str, value: Place | None) -> str | tuple[int, ...] | None:
    try:
        return value if value is None or isinstance(value, str) else tuple(map(operator.index, value))
    except TypeError:
        raise TypeError(f"{name} must be two whole numbers, not {value!r}") from None


def _marks_text(marks: Marks) -> str:
    if isinstance(marks, str):
        return marks
    if not isinstance(marks, Mapping):
        raise TypeError(f"marks must be a string or a mapping from roles to marks, not {marks!r}")
    pairs = []
    for role, given in marks.items():
        for mark in given if isinstance(given, list | tuple | set) else [given]:
            name = _input.name(mark)
            if name is None or "," in name:
                raise InputFault(f"marks: {mark!r} is no mark: a mark is a whole number, or a string without a comma")
            pairs.append(f"{role}={name}")
    return ",".join(pairs)


def _task(job: str, puzzle: Puzzle | None, source: _wire.Source, options: dict[str, Any], marks: Marks | None) -> Task:
    # A layout has been read already, so its marks are the usual ones.
    if isinstance(puzzle, Layout):
        return Task(job, source, options, puzzle)
    return Task(job, source, options | ({"marks": _marks_text(marks)} if marks else {}))


def cave(puzzle: Puzzle, marks: Marks | None = None) -> Task:
    return _task("cave", puzzle, _input.source(puzzle), {}, marks)


def _board(puzzle: Puzzle | None, free: int | None, marks: Marks | None) -> _wire.Source:
    """`True` is a free cell only where the caller says nothing else about the marks."""
    cell = _input.name_or_flag if free is None and not marks else _input.name
    return None if puzzle is None else _input.source(puzzle, cell)


def route(
    puzzle: Puzzle | None,
    piece: str | None = None,
    start: Place | None = None,
    target: Place | None = None,
    free: int | None = None,
    size: Size | None = None,
    marks: Marks | None = None,
) -> Task:
    free = None if isinstance(puzzle, Layout) else free
    places = {name: _pair(name, value) for name, value in [("start", start), ("target", target), ("size", size)]}
    return _task("route", puzzle, _board(puzzle, free, marks), {"piece": piece, "free": free} | places, marks)


def slide(
    puzzle: Puzzle,
    goal: Puzzle | None = None,
    metric: Metric | None = None,
    rush: bool = False,
    car: str | None = None,
    size: Size | None = None,
    exit: _wire.Side | None = None,
    gates: Iterable[tuple[int, int]] = (),
    marks: Marks | None = None,
) -> Task:
    if isinstance(puzzle, Layout) and goal is None:
        exit, gates = exit or puzzle.exit, (*puzzle.gates, *gates)
        rush, car, goal = (True, car or puzzle.car, None) if puzzle.car else (rush, car, puzzle.goal)
    given: dict[str, object] | None = None
    if isinstance(goal, str) and goal in USUAL_GOALS:
        given = {"usual": goal}
    elif goal is not None:
        grid = _input.source(goal)
        given = {"text": list(grid)} if isinstance(grid, bytes) else {"rows": grid}
    if given and rush:
        raise InputFault("Rush Hour has a goal of its own: give goal= or rush=True, not both")
    options = {"metric": metric, "goal": given, "rush": bool(rush), "car": car, "size": _pair("size", size)}
    # Only where they are given, so that journals still know the tasks without them.
    passages: dict[str, object] = {"exit": exit, "gates": [_pair("a gate", gate) for gate in gates]}
    stated = {name: value for name, value in passages.items() if value}
    return _task("slide", puzzle, _input.source(puzzle), options | stated, marks)


def count(
    job: str,
    board: Puzzle | None,
    free: int | None = None,
    size: Size | None = None,
    sizes: bool = False,
    covers: bool = False,
    start: Place | None = None,
    target: Place | None = None,
    marks: Marks | None = None,
) -> Task:
    if job not in get_args(CountJob):
        raise ValueError(f"no count is called {job!r}")
    if board is not None and size is not None:
        raise InputFault("give a board or size=, not both")
    free = None if isinstance(board, Layout) else free
    options: dict[str, object] = {"free": free, "size": _pair("size", size), "sizes": sizes}
    own = [("covers", "cycles", covers), ("start", "paths", _pair("start", start))]
    # Only where they are given, so that journals still know the tasks without them.
    for name, owner, value in [*own, ("target", "paths", _pair("target", target))]:
        if value and job != owner:
            raise InputFault(f"{name}= is only for {owner}")
        options |= {name: value} if value else {}
    return _task(job, board, _board(board, free, marks), options, marks)


def of_job(job: str, puzzle: Any, **options: Any) -> Task:
    if job in get_args(CountJob):
        return count(job, puzzle, **options)
    searches: dict[str, Callable[..., Task]] = {"cave": cave, "route": route, "slide": slide}
    if job not in searches:
        raise ValueError(f"no job is called {job!r}")
    return searches[job](puzzle, **options)
