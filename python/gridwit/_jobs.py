"""The five jobs and the cave generator."""

from typing import Literal

from . import _native, _text
from ._results import MadeCave, Result
from ._text import Puzzle


def cave(
    puzzle: Puzzle, *, time_limit: float | None = None, memory_limit: int | None = None, threads: int | None = None
) -> Result:
    """The fewest rock pushes that take the explorer to the treasure. The plan is LURD."""
    text = _text.cave(puzzle)
    return Result("cave", *_native.cave(text, (time_limit, memory_limit, threads)), text, ())


def route(
    puzzle: Puzzle,
    *,
    piece: str = "king",
    start: tuple[int, int] | None = None,
    target: tuple[int, int] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Result:
    """The fewest moves from `S` to `T`, or from `start` to `target`. Rows and columns count from 1, as in the plan."""
    text, options = _text.route(puzzle), (piece, start, target)
    return Result("route", *_native.route(text, options, (time_limit, memory_limit, threads)), text, options)


def slide(
    puzzle: Puzzle,
    goal: Puzzle | None = None,
    *,
    metric: Literal["moves", "slides", "steps"] = "moves",
    rush: bool = False,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Result:
    """The fewest moves for sliding blocks. `goal` is needed where `puzzle` is only the start, as rows of names are."""
    text, options = _text.slide(puzzle, goal), (metric, rush)
    return Result("slide", *_native.slide(text, options, (time_limit, memory_limit, threads)), text, options)


def _count(
    is_cycles: bool,
    board: Puzzle,
    mod: int | None,
    free: int | None,
    allowance: tuple[float | None, int | None, int | None],
) -> int:
    modulus = None if mod is None else str(mod)
    return int.from_bytes(_native.count(is_cycles, _text.board(board, free), free, modulus, allowance), "little")


def dominoes(
    board: Puzzle,
    *,
    mod: int | None = None,
    free: Literal[0, 1] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> int:
    """The number of domino tilings, exact or modulo `mod`. For a grid of 0 and 1, `free` says which is free."""
    return _count(False, board, mod, free, (time_limit, memory_limit, threads))


def cycles(
    board: Puzzle,
    *,
    mod: int | None = None,
    free: Literal[0, 1] | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> int:
    """The number of Hamiltonian cycles, exact or modulo `mod`. For a grid of 0 and 1, `free` says which is free."""
    return _count(True, board, mod, free, (time_limit, memory_limit, threads))


def make_cave(
    rows: int,
    cols: int,
    *,
    seed: int = 0,
    walls: float = 0.1,
    rocks: float = 0.38,
    pushes: int | None = None,
    at_least: int | None = None,
    wish: Literal["impossible", "most_pushes", "hardest"] | None = None,
    strip: bool = False,
    generations: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> MadeCave:
    """A cave with a proven answer: random, or as one of `pushes`, `at_least` and `wish` asks.

    With neither `generations` nor `time_limit` it stops after 2,000 generations.
    """
    given = [("exactly", pushes), ("at_least", at_least), (str(wish), None if wish is None else 0)]
    wishes = [(name, number) for name, number in given if number is not None] or [("any", 0)]
    if len(wishes) > 1:
        raise ValueError("give at most one of pushes, at_least and wish")
    board, method = (rows, cols, walls, rocks), (seed, generations, strip)
    return MadeCave(*_native.make_cave(board, wishes[0], method, (time_limit, memory_limit, threads)))
