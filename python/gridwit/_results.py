"""What the jobs return."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from . import _native, _wire
from ._errors import InputFault
from ._errors import LimitReached as LimitReached  # pickles from 0.1 look for it here
from ._input import Layout
from ._tasks import Task
from ._wire import Cell


class Move(NamedTuple):
    """A sliding block's name, and its steps as letters."""

    piece: str
    path: str


# A letter of a cave's LURD, a cell of a route, or a block's move.
Step = str | Cell | Move


def step(wired: str | Cell | _wire.BlockMove) -> Step:
    return Move(wired["piece"], wired["path"]) if isinstance(wired, dict) else wired


def wired_step(one: Step) -> str | Cell | _wire.BlockMove:
    return {"piece": one.piece, "path": one.path} if isinstance(one, Move) else one


def whole(digits: str) -> int:
    # Unlike int, Decimal reads any number of digits.
    return int(Decimal(digits))


class Drawable(ABC):
    """It has a picture, which Jupyter shows."""

    __slots__ = ()

    @abstractmethod
    def _render(self, drawing: _wire.Drawing) -> bytes: ...

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        unsolved: bool = False,
        scale: int | None = None,
        numbers: bool = False,
        chessboard: bool = False,
    ) -> None:
        """Writes a picture: `.svg`, `.png`, or `.gif` for the moves one by one.

        `unsolved` leaves out the solution, `scale` is in pixels to a cell, `numbers` writes a route's distances into
        their cells, and `chessboard` gives the cells its two colours.
        """
        drawing = _wire.Drawing(
            extension=Path(path).suffix[1:], unsolved=unsolved, scale=scale, numbers=numbers, chessboard=chessboard
        )
        _native.save(path, self._render(drawing))

    def _repr_svg_(self) -> str:
        plain = _wire.Drawing(extension="svg", unsolved=False, scale=None, numbers=False, chessboard=False)
        return self._render(plain).decode()


@dataclass(frozen=True, slots=True)
class Result(Drawable):
    """The proven answer of a search: the least `cost` with a `plan`, or `None` for both if there is no plan."""

    job: str
    cost: int | None
    plan: str | None
    seconds: float = field(compare=False, repr=False)
    _task: Task = field(hash=False, repr=False)
    _reply: _wire.Reply = field(compare=False, repr=False)
    _pictured: _wire.Reply = field(compare=False, repr=False)

    @property
    def impossible(self) -> bool:
        """Whether it is proven that no plan exists."""
        return self.cost is None

    @property
    def moves(self) -> list[Step] | None:
        """The plan as a list: letters for a cave, cells from the start on for a route, `Move`s for sliding blocks."""
        return [step(one) for one in self._reply["plan"]] if "plan" in self._reply else None

    @property
    def verified(self) -> bool:
        """Whether the independent checker has confirmed it."""
        return self._reply.get("verified", False)

    @property
    def core(self) -> list[Cell] | None:
        """For a cave solved with `why`, rocks that alone force the answer. Taking any one away changes it."""
        return list(self._reply["core"]) if "core" in self._reply else None

    @property
    def reach(self) -> list[Cell] | None:
        """For an impossible cave solved with `why`, every cell on which the explorer can come to stand."""
        return list(self._reply["reach"]) if "reach" in self._reply else None

    @property
    def plans(self) -> int | None:
        """For a cave solved with `count_plans`, how many cheapest plans differ in their pushes."""
        return whole(self._reply["plans"]) if "plans" in self._reply else None

    @property
    def stripped(self) -> str | None:
        """For a cave solved with `strip`, the map without the rocks that do not affect the answer."""
        return self._reply.get("stripped")

    @property
    def notes(self) -> list[str]:
        """How the puzzle was understood, where that is not plain."""
        return list(self._reply["notes"])

    def __str__(self) -> str:
        return "X" if self.cost is None else str(self.cost)

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._task.draw(self._pictured, drawing)


def result(task: Task, reply: _wire.Reply) -> Result:
    return Result(task.job, reply.get("cost"), reply["plan_text"], reply["seconds"], task, reply, reply)


@dataclass(frozen=True, slots=True)
class Check(Drawable):
    """What a plan comes to: its `cost` if it is right, or else a `message`, and the first illegal `move` from 1."""

    cost: int | None
    message: str | None
    move: int | None
    _task: Task = field(hash=False, repr=False)
    _reply: _wire.Reply = field(compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.cost is not None

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._task.draw(self._reply, drawing)


@dataclass(frozen=True, slots=True)
class Verification:
    """What a proof shows. It is true if the proof holds, and else `message` says what is wrong with it.

    `claim` is `minimum` or `at_least`, with those `pushes`, or `impossible`; `None` if the proof is wrong.
    """

    claim: Literal["minimum", "at_least", "impossible"] | None
    pushes: int | None
    message: str | None

    def __bool__(self) -> bool:
        return self.claim is not None


@dataclass(frozen=True, slots=True)
class Reason(Drawable):
    """Why there is no solution: the `kind` of argument, as a sentence, and the `cells` and `neighbours` it is about."""

    kind: str
    text: str
    cells: list[Cell] = field(hash=False, repr=False)
    neighbours: list[Cell] = field(hash=False, repr=False)
    _task: Task = field(hash=False, repr=False)
    _reply: _wire.Reply = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.text

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._task.draw(self._reply, drawing)


@dataclass(frozen=True, slots=True)
class Exploration:
    """A solution, the number of `positions` that can be reached, and one that is `farthest` from the goal."""

    result: Result
    positions: int
    farthest_cost: int | None
    farthest: str | None


@dataclass(frozen=True, slots=True)
class Distances(Drawable):
    """The fewest moves to each cell, `None` where there is no way, and the largest of them."""

    farthest: int
    rows: list[list[int | None]] = field(hash=False)
    _task: Task = field(hash=False, repr=False)

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._task.draw({"distances": self.rows}, drawing)


@dataclass(frozen=True, slots=True)
class Example(Drawable):
    """A tiling as pairs of cells, a cycle or a path as its cells in order, or a cover as a list of cycles.

    Rows and columns count from 1.
    """

    cells: _wire.Solution = field(hash=False)
    _task: Task = field(hash=False, repr=False)

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._task.draw({"example": self.cells}, drawing)


@dataclass(frozen=True, slots=True)
class Recurrence:
    """`a(n) = coefficients[0] * a(n - 1) + ...` on `width` x n, after the `first_terms` from n = `first_length`."""

    width: int
    coefficients: tuple[int, ...]
    first_length: int
    first_terms: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """One puzzle of a file, or the `error` that keeps it from being read."""

    title: str | None
    puzzle: Layout | None
    error: InputFault | None
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MadeCave(Drawable):
    """A map with its proven `cost` (`None` if impossible). Unless it `meets_wish`, it is the nearest found."""

    text: str
    cost: int | None
    meets_wish: bool
    generations: int

    def __str__(self) -> str:
        return self.text

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return Task("cave", self.text.encode(), {}).draw({}, drawing)


@dataclass(frozen=True, slots=True)
class PackCave(MadeCave):
    """A unique cave. Its `difficulty` is the number of positions within `cost` pushes, if they were counted."""

    difficulty: int | None


@dataclass(frozen=True, slots=True)
class SuiteCave(MadeCave):
    """A test for a contest, and the `group` that says what it is for."""

    group: str


@dataclass(frozen=True, slots=True)
class Challenge(MadeCave):
    """A cave with the `verdict` on a rival, the rival's `answer` as the command would print it, and its time."""

    verdict: _wire.Ruling
    answer: str | None
    seconds: float


@dataclass(frozen=True, slots=True)
class MadeSlide(Drawable):
    """A sliding-block puzzle with its proven `cost`. Unless it `meets_wish`, it is the nearest found."""

    text: str
    cost: int
    meets_wish: bool
    generations: int

    def __str__(self) -> str:
        return self.text

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return Task("slide", self.text.encode(), {}).draw({}, drawing)
