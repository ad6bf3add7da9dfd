"""Work that outgrows one machine, on any `concurrent.futures` executor: a process pool, or a Dask cluster's.

Results stream back as they finish, with at most `window` tasks under way. With a `journal`, finished work is recorded
there, and a rerun takes it from there instead of doing it again.
"""

import math
import os
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

from . import _input, _jobs, _keys, _makers, _tasks
from ._errors import InputFault, LimitReached
from ._input import Layout, Puzzle
from ._journal import Journal
from ._results import MadeCave, Result
from ._tasks import CountJob, Job, Task

__all__ = ["Record", "count", "make_caves", "solve"]

_Path = str | os.PathLike[str]

# The arguments of a job that do not say how to read its puzzle.
_LIMITS = ("time_limit", "memory_limit", "threads")
_EXTRAS = ("verify", "why", "count_plans", "strip")
_NOT_FOR_READING = (*_LIMITS, *_EXTRAS, "mod")


@dataclass(frozen=True, slots=True)
class Record:
    """What became of one task.

    `status` is `solved`, `impossible`, `unknown` or `error`. `fields` holds, as they apply, `cost`, `plan`, `count`,
    `core`, `plans`, `stripped`, `lower_bound`, `upper_bound`, `message`, `notes`, and a made cave's `text`,
    `meets_wish` and `generations`.
    """

    key: Any
    status: str
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Call:
    function: Callable[..., object]
    arguments: tuple[Any, ...]
    options: dict[str, Any]
    # In a journal: the name to record it under, and then those that earlier releases may have used.
    names: list[str]


def _moduli(task: Task, **limits: Any) -> list[int]:
    return task.ask(_tasks.allowance(**limits), wanted="moduli")["moduli"]


def _run(call: _Call, _ticket: str) -> dict[str, Any]:
    """Runs on a worker. The reply is fit for JSON; a count is in hexadecimal, which has no limit on its length.

    Dask takes calls with equal arguments for one task, and cancelling either cancels both. The ticket tells them apart.
    """
    try:
        result = call.function(*call.arguments, **call.options)
    except ValueError as error:
        return {"status": "error", "message": str(error)}
    except LimitReached as stop:
        known = {"lower_bound": stop.lower_bound, "upper_bound": stop.upper_bound, "plan": stop.plan}
        return {"status": "unknown", "message": stop.reason} | {k: v for k, v in known.items() if v is not None}
    if isinstance(result, Result | MadeCave):
        fields: dict[str, Any] = (
            asdict(result) if isinstance(result, MadeCave) else {"cost": result.cost, "plan": result.plan}
        )
        if isinstance(result, Result) and result.notes:
            fields["notes"] = result.notes
        if isinstance(result, Result) and result.core is not None:
            fields["core"] = [list(rock) for rock in result.core]
        if isinstance(result, Result) and result.plans is not None:
            fields["plans"] = hex(result.plans)
        if isinstance(result, Result) and result.stripped is not None:
            fields["stripped"] = result.stripped
        return {"status": "impossible" if result.cost is None else "solved"} | fields
    return {"status": "solved"} | ({"count": hex(result)} if isinstance(result, int) else {"moduli": result})


def _record(key: Any, reply: dict[str, Any]) -> Record:
    fields = {name: int(value, 16) if name in ("count", "plans") else value for name, value in reply.items()}
    del fields["status"]
    return Record(key, reply["status"], fields)


def _stream(
    tasks: Iterable[tuple[Any, _Call | Exception]],
    executor: Executor,
    journal: _Path | None,
    window: int,
    mishaps: list[Exception] | None = None,
) -> Iterator[Record]:
    """`mishaps` gets what the executor raised for single tasks, such as Dask's `KilledWorker`."""
    book = None if journal is None else Journal(journal)
    pending: dict[Future[dict[str, Any]], tuple[Any, list[str]]] = {}

    def collect() -> Iterator[Record]:
        records, broken = [], None
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            key, names = pending.pop(future)
            try:
                reply = future.result()
            except (BrokenExecutor, CancelledError) as error:
                broken = error
                continue
            except Exception as error:
                if mishaps is not None:
                    mishaps.append(error)
                reply = {"status": "error", "message": f"{type(error).__name__}: {error}"}
            if book and names and reply["status"] in ("solved", "impossible"):
                book.add(names[0], reply)
            records.append(_record(key, reply))
        yield from records
        if broken:
            raise broken

    try:
        for key, task in tasks:
            if isinstance(task, Exception):
                yield Record(key, "error", {"message": str(task)})
            elif book and (reply := next(filter(None, map(book.get, task.names)), None)):
                yield _record(key, reply)
            else:
                pending[executor.submit(_run, task, uuid.uuid4().hex)] = (key, task.names)
                while len(pending) >= max(window, 1):
                    yield from collect()
        while pending:
            yield from collect()
    finally:
        for future in pending:
            future.cancel()
        if book:
            book.close()


def _names(task: Task, options: Mapping[str, Any]) -> list[str]:
    """The journal's names for a job's call with these `options`. A puzzle that cannot be read has none."""
    modulus = {} if options.get("mod") is None else {"mod": str(options["mod"])}
    reading = task.read(**modulus)
    if reading["data"] is None:
        return []
    name = _keys.of_data(reading["data"], {extra: True for extra in _EXTRAS if options.get(extra)})
    # A goal was hashed as it displays, which for a path or an abridged array is not what it holds.
    goal = options.get("goal")
    is_hidden = isinstance(goal, os.PathLike) or (hasattr(goal, "tolist") and "...," in ascii(goal))
    salts = [salt for salt in _keys.earlier_salts(task, task.read()) if salt or not is_hidden]
    return [name, *(_keys.key(task.job, (_keys.printed(task.job, task.source),), options, *salt) for salt in salts)]


def _reported(records: Iterator[Record], progress: Callable[[int], object] | None) -> Iterator[Record]:
    for done, record in enumerate(records, 1):
        if progress:
            progress(done)
        yield record


def solve(
    job: Job,
    puzzles: Mapping[Any, Puzzle] | Iterable[Puzzle],
    executor: Executor,
    *,
    journal: _Path | None = None,
    window: int = 256,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Iterator[Record]:
    """Yields one record for each puzzle, keyed by its key or its place. A bad puzzle is a record with status `error`.

    `options` go to the job; each puzzle gets one thread unless they say otherwise. `progress` hears the number done.
    """
    if job not in get_args(Job):
        raise ValueError(f"no job is called {job!r}")
    for name in ("proof", "checkpoint"):
        if options.get(name) is not None:
            raise ValueError(f"{name}= names one file, so it cannot serve a batch")
        options.pop(name, None)
    reading = {name: value for name, value in options.items() if name not in _NOT_FOR_READING}

    def task(puzzle: Puzzle) -> _Call | Exception:
        # Files are read here, since a worker may not see them.
        try:
            read, goal = _tasks.of_job(job, puzzle, **reading), options.get("goal")
            names = _names(read, options) if journal else []
            files = {"goal": _input.source(goal)} if isinstance(goal, os.PathLike) else {}
        except (ValueError, TypeError, OSError) as error:
            return error
        return _Call(
            getattr(_jobs, job),
            (puzzle if isinstance(puzzle, Layout) else read.source,),
            {"threads": 1} | options | files,
            names,
        )

    items = puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles)
    return _reported(_stream(((key, task(puzzle)) for key, puzzle in items), executor, journal, window), progress)


def make_caves(
    rows: int,
    cols: int,
    seeds: Iterable[int],
    executor: Executor,
    *,
    journal: _Path | None = None,
    window: int = 256,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Iterator[Record]:
    """Yields one record for each seed. `options` go to `gridwit.make_cave`."""

    def call(seed: int) -> _Call:
        seeded = {"threads": 1} | options | {"seed": seed}
        return _Call(_makers.make_cave, (rows, cols), seeded, [_keys.key("make_cave", (rows, cols), seeded)])

    return _reported(_stream(((seed, call(seed)) for seed in seeds), executor, journal, window), progress)


def count(
    job: CountJob,
    board: Puzzle,
    executor: Executor,
    *,
    free: Literal[0, 1] | None = None,
    journal: _Path | None = None,
    progress: Callable[[int, int], object] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    **pattern: Any,
) -> int:
    """The exact count: one task proves a bound, then one task finds each residue. The limits are for each task.

    `pattern` is `marks`, `covers` for cycles, or `start` and `target` for paths. `progress` hears the residues done
    and their number. If a task fails, the others still finish and are recorded, and then its exception is raised.
    """
    task = _tasks.count(job, board, free, **pattern)
    reading, free = task.read(), task.options["free"]
    data, error = reading["data"], reading["error"]
    if error is not None:
        raise InputFault(error["message"], error.get("line"), error.get("column"))
    assert data
    # The residues are for an exact count, whatever modulus the board's text sets.
    if "mod" in data["settings"]:
        raise InputFault("this board sets a modulus, and so has one residue: use solve")
    limits = {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads}

    def finished(calls: dict[int, _Call], report: Callable[[int], object] | None) -> list[Record]:
        mishaps: list[Exception] = []
        records = list(_reported(_stream(calls.items(), executor, journal, len(calls), mishaps), report))
        if mishaps:
            raise mishaps[0]
        for record in records:
            if record.status != "solved":
                raise (LimitReached if record.status == "unknown" else ValueError)(record.fields["message"])
        return records

    def residue(prime: int) -> _Call:
        options = limits | pattern | {"mod": prime, "free": free}
        return _Call(getattr(_jobs, job), (task.stated or task.source,), options, _names(task, options))

    # Release 0.1 had two counts, and told them apart by a boolean.
    kind = job if job == "paths" else job == "cycles"
    arguments = (kind, _keys.printed(job, task.source), free)
    earlier = [_keys.key("moduli", arguments, pattern, *salt) for salt in _keys.earlier_salts(task, reading)]
    bound = _Call(_moduli, (task,), limits, [_keys.of_data(data, {"moduli": True}), *earlier])
    primes = finished({0: bound}, None)[0].fields["moduli"]
    report = None if progress is None else lambda done: progress(done, len(primes))
    residues = finished({prime: residue(prime) for prime in primes}, report)
    product: int = math.prod(primes)
    terms = (one.fields["count"] * (product // one.key) * pow(product // one.key, -1, one.key) for one in residues)
    return int(sum(terms)) % product
