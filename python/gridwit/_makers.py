"""The makers of puzzles."""

from collections.abc import Callable, Iterable
from typing import Literal

from . import _native, _wire
from ._results import Challenge, MadeCave, MadeSlide, PackCave, SuiteCave
from ._tasks import Listener, Metric, allowance

_WALLS = 0.1
_ROCKS = 0.38


def _wish(exactly: int | None, at_least: int | None, named: str | None, choices: str) -> _wire.Wish | None:
    numbers = {name: number for name, number in [("exactly", exactly), ("at_least", at_least)] if number is not None}
    if len(numbers) + (named is not None) > 1:
        raise ValueError(f"give at most one of {choices}")
    return numbers or named


def _texts(puzzles: Iterable[str | MadeCave | MadeSlide]) -> list[str]:
    return [puzzles] if isinstance(puzzles, str) else [str(puzzle) for puzzle in puzzles]


def _basics(made: _wire.Delivery) -> tuple[str, int | None, bool, int]:
    return made["map"], made.get("cost"), made["meets_wish"], made["generations"]


def make_cave(
    rows: int,
    cols: int,
    *,
    seed: int = 0,
    walls: float = _WALLS,
    rocks: float = _ROCKS,
    pushes: int | None = None,
    at_least: int | None = None,
    wish: Literal["impossible", "most_pushes", "hardest"] | None = None,
    strip: bool = False,
    unique: bool = False,
    generations: int | None = None,
    unlike: Iterable[str | MadeCave] = (),
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> MadeCave:
    """A cave with a proven answer: random, or as one of `pushes`, `at_least` and `wish` asks.

    A `unique` one is for playing: it has one cheapest plan, no idle rock and no unused floor.
    It is none of the caves in `unlike`, however they are turned or played on.
    With neither `generations` nor `time_limit` it stops after 2,000 generations.
    A number may be missed, as `meets_wish` tells. If no map has the properties asked for, it raises `LimitReached`.
    """
    if unique and (walls, rocks) != (_WALLS, _ROCKS):
        raise ValueError("a unique cave sets its own walls and rocks")
    order = _wire.Order(
        rows=rows,
        cols=cols,
        seed=seed,
        densities=(walls, rocks),
        wish=_wish(pushes, at_least, wish, "pushes, at_least and wish") or "any",
        strip=strip,
        unique=unique,
        generations=generations,
        unlike=_texts(unlike),
    )
    return MadeCave(*_basics(_native.make_cave(order, allowance(time_limit, memory_limit, threads, progress))))


def make_pack(
    rows: int,
    cols: int,
    count: int,
    *,
    seed: int = 0,
    pushes: int | None = None,
    generations: int | None = None,
    unlike: Iterable[str | MadeCave] = (),
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> list[PackCave]:
    """So many different unique caves of up to `pushes`, by rising `difficulty`. The limits hold for each."""
    wish: _wire.Wish = "any" if pushes is None else {"exactly": pushes}
    order = _wire.Order(rows=rows, cols=cols, seed=seed, wish=wish, generations=generations, unlike=_texts(unlike))
    pack = _native.make_pack(order, count, allowance(time_limit, memory_limit, threads, progress))
    return [PackCave(*_basics(made), made.get("difficulty")) for made in pack]


def make_suite(
    rows: int = 15,
    cols: int = 15,
    *,
    seed: int = 0,
    unlike: Iterable[str | MadeCave] = (),
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> list[SuiteCave]:
    """Tests of up to this size for a contest, from easy to hard, each with its `group`.

    The limits hold for each test. One that they leave unfinished is left out, with a `RuntimeWarning`.
    """
    order = _wire.Order(rows=rows, cols=cols, seed=seed, unlike=_texts(unlike))
    suite = _native.make_suite(order, allowance(time_limit, memory_limit, threads, progress))
    return [SuiteCave(*_basics(made), made["group"]) for made in suite]


def make_against(
    rival: Callable[[str], int | None],
    rows: int = 10,
    cols: int = 10,
    *,
    seed: int = 0,
    unlike: Iterable[str | MadeCave] = (),
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> Challenge:
    """A small cave on which `rival` is wrong or raises, or else the one that it was slowest on within 10 s.

    `rival` gets a map in the contest's format, and returns the fewest pushes or `None`. A call that hangs is not ended.
    """
    order = _wire.Order(rows=rows, cols=cols, seed=seed, unlike=_texts(unlike))
    made = _native.make_against(order, rival, allowance(time_limit, memory_limit, threads, progress))
    return Challenge(*_basics(made), **made["rival"])


def make_slide(
    size: tuple[int, int] | None = None,
    *,
    rush: bool = False,
    seed: int = 0,
    moves: int | None = None,
    at_least: int | None = None,
    metric: Metric = "moves",
    generations: int | None = None,
    unlike: Iterable[str | MadeSlide] = (),
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Listener | None = None,
) -> MadeSlide:
    """A board like Klotski's or Rush Hour's with no idle piece: of `moves`, `at_least` so many, or the most found.

    It is no position of the puzzles in `unlike`, however they are turned or named.
    With neither `generations` nor `time_limit` it stops after 2,000 generations.
    """
    wish = _wish(moves, at_least, None, "moves and at_least") or "most_moves"
    order = _wire.SlideOrder(
        size=size, rush=rush, metric=metric, seed=seed, wish=wish, generations=generations, unlike=_texts(unlike)
    )
    made = _native.make_slide(order, allowance(time_limit, memory_limit, threads, progress))
    return MadeSlide(made["map"], made["cost"], made["meets_wish"], made["generations"])
