"""The jobs."""

import os
from collections.abc import Iterable, Sequence
from typing import Literal

from . import _tasks, _wire
from ._input import Puzzle
from ._results import Result, result, whole
from ._tasks import Listener, Marks, Metric, Place, Size, Task, allowance


def cave(
    puzzle: Puzzle,
    *,
    verify: bool = False,
    proof: str | os.PathLike[str] | None = None,
    why: bool = False,
    count_plans: bool = False,
    strip: bool = False,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Result:
    """The fewest rock pushes that take the explorer to the treasure. The plan is LURD.

    With `verify`, an independent checker must confirm the answer within the same limits. `proof` is a file to write
    the proof to; at a limit, that of the lower bound. With `why`, the result has a `core`, and a `reach` if impossible.
    With `count_plans` it has the number of cheapest `plans`, and with `strip` the map `stripped` of idle rocks.
    """
    task, allowed = _tasks.cave(puzzle, marks), allowance(time_limit, memory_limit, threads, progress)
    path = None if proof is None else os.fspath(proof)
    reply = task.ask(allowed, verify=verify, proof=path, why=why, reach=why, count_plans=count_plans, strip=strip)
    return result(task, reply)


def route(
    puzzle: Puzzle | None = None,
    *,
    piece: str | None = None,
    start: Place | None = None,
    target: Place | None = None,
    free: Literal[0, 1] | None = None,
    size: Size | None = None,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Result:
    """The fewest moves from `S` to `T`, or from `start` to `target`. Rows and columns count from 1, as in the plan.

    The `piece` is the one that the puzzle sets, or else a king.
    Without a puzzle the board is open, and of that `size`, or 8 x 8 if `start` is a chess square.
    """
    task = _tasks.route(puzzle, piece, start, target, free, size, marks)
    return result(task, task.ask(allowance(time_limit, memory_limit, threads, progress)))


def slide(
    puzzle: Puzzle,
    goal: Puzzle | None = None,
    *,
    metric: Metric | None = None,
    rush: bool = False,
    car: str | None = None,
    size: Size | None = None,
    exit: _wire.Side | None = None,
    gates: Iterable[tuple[int, int]] = (),
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Result:
    """The fewest moves for sliding blocks.

    Where `puzzle` is only the start, `goal` is a grid, or `blank-last`, `blank-first`, `spiral` or `bottom-middle`.
    For Rush Hour, `car` is the red car, and `exit` its side. `size` is the board of a flat list of cells, or of a list
    of cars. The `metric` is the one that the puzzle sets, or else `moves`.
    `gates` are cells, counted from 1, that only the goal's pieces may cross.
    """
    task = _tasks.slide(puzzle, goal, metric, rush, car, size, exit, gates, marks)
    return result(task, task.ask(allowance(time_limit, memory_limit, threads, progress)))


def _count(task: Task, mod: int | None, allowed: _wire.Allowance, saved: str | os.PathLike[str] | None = None) -> int:
    checkpoint = None if saved is None else os.fspath(saved)
    return whole(task.ask(allowed, mod=None if mod is None else str(mod), checkpoint=checkpoint)["count"])


def dominoes(
    board: Puzzle | None = None,
    *,
    mod: int | None = None,
    free: Literal[0, 1] | None = None,
    size: Size | None = None,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> int:
    """The number of domino tilings of a board, or of a full one of that `size`, exact or modulo `mod`.

    For a grid of 0 and 1, `free` says which is free.
    """
    task = _tasks.count("dominoes", board, free, size, marks=marks)
    return _count(task, mod, allowance(time_limit, memory_limit, threads, progress))


def cycles(
    board: Puzzle | None = None,
    *,
    mod: int | None = None,
    free: Literal[0, 1] | None = None,
    size: Size | None = None,
    covers: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> int:
    """The number of Hamiltonian cycles, or of `covers` by disjoint cycles, with the arguments of `dominoes`.

    The work is saved in `checkpoint` every minute and at a limit, and the same call goes on from there.
    """
    task = _tasks.count("cycles", board, free, size, covers=covers, marks=marks)
    return _count(task, mod, allowance(time_limit, memory_limit, threads, progress), checkpoint)


def paths(
    board: Puzzle | None = None,
    *,
    start: Sequence[int] | None = None,
    target: Sequence[int] | None = None,
    mod: int | None = None,
    free: Literal[0, 1] | None = None,
    size: Size | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    marks: Marks | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> int:
    """The number of paths through every free cell, with the arguments of `cycles`. A path and its reverse are one.

    Its ends are `start` and `target`, counted from 1, or else `S` and `T` on the board, or else anywhere.
    """
    task = _tasks.count("paths", board, free, size, start=start, target=target, marks=marks)
    return _count(task, mod, allowance(time_limit, memory_limit, threads, progress), checkpoint)
