"""Work that outgrows one machine, on any `concurrent.futures` executor: a process pool, or a Dask cluster's.

Results stream back as they finish, with at most `window` tasks under way. With a `journal`, finished work is recorded
there, and a rerun takes it from there instead of doing it again.
"""

import hashlib
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from dataclasses import asdict, dataclass
from typing import Any, Literal

from . import _jobs, _native, _text
from ._journal import Journal
from ._results import LimitReached, MadeCave, Result
from ._text import Puzzle

__all__ = ["Record", "count", "make_caves", "solve"]

_Path = str | os.PathLike[str]
_Task = tuple[str, tuple[Any, ...], dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Record:
    """What became of one task.

    `status` is `solved`, `impossible`, `unknown` or `error`. `fields` holds, as they apply, `cost`, `plan`, `count`,
    `lower_bound`, `upper_bound`, `message`, and a made cave's `text`, `meets_wish` and `generations`.
    """

    key: Any
    status: str
    fields: dict[str, Any]


def _moduli(is_cycles: bool, text: bytes, free: int | None, **limits: Any) -> list[int]:
    allowance = (limits.get("time_limit"), limits.get("memory_limit"), limits.get("threads"))
    return _native.moduli(is_cycles, text, free, allowance)


def _run(job: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> dict[str, Any]:
    """Runs on a worker. The reply is fit for JSON; a count is in hexadecimal, which has no limit on its length."""
    try:
        result = (_moduli if job == "moduli" else getattr(_jobs, job))(*arguments, **options)
    except ValueError as error:
        return {"status": "error", "message": str(error)}
    except LimitReached as stop:
        known = {"lower_bound": stop.lower_bound, "upper_bound": stop.upper_bound, "plan": stop.plan}
        return {"status": "unknown", "message": stop.reason} | {k: v for k, v in known.items() if v is not None}
    if isinstance(result, Result | MadeCave):
        fields = asdict(result) if isinstance(result, MadeCave) else {"cost": result.cost, "plan": result.plan}
        return {"status": "impossible" if result.cost is None else "solved"} | fields
    return {"status": "solved"} | ({"count": hex(result)} if isinstance(result, int) else {"moduli": result})


def _record(key: Any, reply: dict[str, Any]) -> Record:
    fields = {name: int(value, 16) if name == "count" else value for name, value in reply.items() if name != "status"}
    return Record(key, reply["status"], fields)


def _identity(task: _Task) -> str:
    """Limits are left out: they change no answer, and only answers are recorded. But time does shape a made cave."""
    job, arguments, options = task
    ignored = {"memory_limit", "threads"} | (set() if job == "make_cave" else {"time_limit"})
    kept = sorted((name, value) for name, value in options.items() if name not in ignored)
    return hashlib.sha256(ascii((job, arguments, kept)).encode()).hexdigest()[:32]


def _stream(
    tasks: Iterable[tuple[Any, _Task | Exception]],
    executor: Executor,
    journal: _Path | None,
    window: int,
) -> Iterator[Record]:
    book = None if journal is None else Journal(journal)
    pending: dict[Future[dict[str, Any]], tuple[Any, str]] = {}

    def collect() -> Iterator[Record]:
        records, broken = [], None
        for future in wait(pending, return_when=FIRST_COMPLETED).done:
            key, identity = pending.pop(future)
            try:
                reply = future.result()
            except (BrokenExecutor, CancelledError) as error:
                broken = error
                continue
            except Exception as error:
                reply = {"status": "error", "message": f"{type(error).__name__}: {error}"}
            if book and reply["status"] in ("solved", "impossible"):
                book.add(identity, reply)
            records.append(_record(key, reply))
        yield from records
        if broken:
            raise broken

    try:
        for key, task in tasks:
            if isinstance(task, Exception):
                yield Record(key, "error", {"message": str(task)})
            elif book and (reply := book.get(_identity(task))):
                yield _record(key, reply)
            else:
                pending[executor.submit(_run, *task)] = (key, _identity(task))
                while len(pending) >= max(window, 1):
                    yield from collect()
        while pending:
            yield from collect()
    finally:
        for future in pending:
            future.cancel()
        if book:
            book.close()


def _reported(records: Iterator[Record], progress: Callable[[int], object] | None) -> Iterator[Record]:
    for done, record in enumerate(records, 1):
        if progress:
            progress(done)
        yield record


def solve(
    job: Literal["cave", "route", "slide", "dominoes", "cycles"],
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
    readers: dict[str, Callable[[Puzzle], bytes]] = {
        "cave": _text.cave,
        "route": _text.route,
        "slide": lambda puzzle: _text.slide(puzzle, None),
        **dict.fromkeys(["dominoes", "cycles"], lambda board: _text.board(board, options.get("free"))),
    }
    if job not in readers:
        raise ValueError(f"no job is called {job!r}")

    def task(puzzle: Puzzle) -> _Task | Exception:
        # Files are read here, since a worker may not see them.
        try:
            return job, (readers[job](puzzle),), {"threads": 1} | options
        except (ValueError, OSError) as error:
            return error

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
    tasks = ((seed, ("make_cave", (rows, cols), {"threads": 1} | options | {"seed": seed})) for seed in seeds)
    return _reported(_stream(tasks, executor, journal, window), progress)


def count(
    job: Literal["dominoes", "cycles"],
    board: Puzzle,
    executor: Executor,
    *,
    free: Literal[0, 1] | None = None,
    journal: _Path | None = None,
    progress: Callable[[int, int], object] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> int:
    """The exact count: one task proves a bound, then one task finds each residue. The limits are for each task.

    `progress` hears the residues done and their number. If a task fails, the others still finish and are recorded.
    """
    if job not in ("dominoes", "cycles"):
        raise ValueError(f"no count is called {job!r}")
    text, limits = (
        _text.board(board, free),
        {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads},
    )

    def finished(tasks: list[tuple[Any, _Task | Exception]], report: Callable[[int], object] | None) -> list[Record]:
        records = list(_reported(_stream(tasks, executor, journal, len(tasks)), report))
        for record in records:
            if record.status != "solved":
                raise (LimitReached if record.status == "unknown" else ValueError)(record.fields["message"])
        return records

    primes = finished([(0, ("moduli", (job == "cycles", text, free), limits))], None)[0].fields["moduli"]
    report = None if progress is None else lambda done: progress(done, len(primes))
    residues = finished([(prime, (job, (text,), limits | {"mod": prime, "free": free})) for prime in primes], report)
    product: int = math.prod(primes)
    terms = (one.fields["count"] * (product // one.key) * pow(product // one.key, -1, one.key) for one in residues)
    return int(sum(terms)) % product
