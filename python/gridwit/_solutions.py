"""What else can be asked about the things that are counted. `options` are those of the count, such as `size`."""

import time
from collections.abc import Iterator
from typing import Any

from . import _native, _tasks
from ._input import Puzzle
from ._results import Example, Recurrence, whole
from ._tasks import CountJob, Listener, allowance


def example(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    **options: Any,
) -> Example | None:
    """One of them, without counting, also on a board too wide to count; `None` if there is none."""
    task = _tasks.count(job, board, **options)
    cells = task.ask(allowance(time_limit, memory_limit, threads, progress), wanted="example")["example"]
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
    progress: Listener | None = None,
    **options: Any,
) -> list[Example]:
    """`count` of them, drawn uniformly and independently; none if there is none. A seed always gives the same ones."""
    task, wanted = _tasks.count(job, board, **options), {"samples": {"count": count, "seed": seed}}
    reply = task.ask(allowance(time_limit, memory_limit, threads, progress), wanted=wanted)
    return [Example(cells, task) for cells in reply["samples"]]


def solutions(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    **options: Any,
) -> Iterator[Example]:
    """All of them, found only as they are asked for. The time between two items does not count."""
    task = _tasks.count(job, board, **options)
    # Made here, so that bad input is raised by the call and not by the first item.
    listing = _native.Listing(task.question(), task.puzzle())

    def items(time_left: float | None) -> Iterator[Example]:
        while True:
            began = time.monotonic()
            if not (page := listing.page(allowance(time_left, memory_limit))):
                return
            time_left = None if time_left is None else max(time_left - (time.monotonic() - began), 0)
            yield from (Example(cells, task) for cells in page)

    return items(time_limit)


def recurrence(
    job: CountJob,
    board: Puzzle | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
    **options: Any,
) -> Recurrence:
    """The shortest linear recurrence for the counts of full boards with this one's shorter side."""
    task = _tasks.count(job, board, **options)
    found = task.ask(allowance(time_limit, memory_limit, threads, progress), wanted="recurrence")["recurrence"]
    coefficients, first_terms = tuple(map(whole, found["coefficients"])), tuple(map(whole, found["first_terms"]))
    return Recurrence(found["width"], coefficients, found["first_length"], first_terms)
