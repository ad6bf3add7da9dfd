"""What can be asked about tilings, cycles and paths besides their number.

In each function, `job` says which of those is meant, and `options` are that job's
arguments for reading its board, such as `size`.
"""

import time
from collections.abc import Iterator
from typing import Any

from . import _native, _tasks
from ._input import Puzzle
from ._results import Example, Recurrence, parse_big_int
from ._tasks import CountJob, ProgressCallback, make_limits


def example(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    **options: Any,
) -> Example | None:
    """One solution, or `None` if there is none.

    It is found without counting, so the board may be too wide to count.
    """
    task = _tasks.count(job, board, **options)
    limits = make_limits(time_limit, memory_limit, threads, progress)
    cells = task.ask(limits, wanted="example")["example"]
    return None if cells is None else Example(cells, task)


def sample(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    count: int = 1,
    seed: int = 0,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    **options: Any,
) -> list[Example]:
    """`count` solutions, drawn uniformly and independently.

    A seed always gives the same ones. The list is empty if there is no solution.
    """
    task = _tasks.count(job, board, **options)
    limits = make_limits(time_limit, memory_limit, threads, progress)
    reply = task.ask(limits, wanted={"samples": {"count": count, "seed": seed}})
    return [Example(cells, task) for cells in reply["samples"]]


def solutions(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    **options: Any,
) -> Iterator[Example]:
    """All solutions, which are found only as they are asked for.

    The time that the caller spends between two of them does not count to the limit.
    """
    task = _tasks.count(job, board, **options)
    # This is outside the generator, so that the call itself raises for bad input.
    listing = _native.Listing(task.question(), task.puzzle())

    def generate() -> Iterator[Example]:
        time_left = time_limit
        while True:
            started_at = time.monotonic()
            page = listing.page(make_limits(time_left, memory_limit))
            if not page:
                return
            if time_left is not None:
                time_spent = time.monotonic() - started_at
                time_left = max(time_left - time_spent, 0)
            for cells in page:
                yield Example(cells, task)

    return generate()


def recurrence(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
    **options: Any,
) -> Recurrence:
    """The shortest linear recurrence for the counts of ever longer full boards.

    Their width is the shorter side of the board that is given.
    """
    task = _tasks.count(job, board, **options)
    limits = make_limits(time_limit, memory_limit, threads, progress)
    found = task.ask(limits, wanted="recurrence")["recurrence"]
    return Recurrence(
        width=found["width"],
        coefficients=tuple(map(parse_big_int, found["coefficients"])),
        first_length=found["first_length"],
        first_terms=tuple(map(parse_big_int, found["first_terms"])),
    )
