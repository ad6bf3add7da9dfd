"""Every form of a puzzle, as the bytes of a file or as rows of strings. What they mean is for `_native` to say."""

import numbers
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, cast

from . import _native, _wire
from ._errors import InputFault


class Array(Protocol):
    def tolist(self) -> Any: ...


@dataclass(frozen=True, slots=True)
class Layout:
    """A puzzle as it was read, which every job takes back.

    A row is a string, or for `slide` a tuple of names. Sliding blocks have a `goal` and may have `gates`. Rush Hour
    has a red `car`, and an `exit` unless that is at the right. `settings` are the others that its file gives, such as
    `("piece", "knight")`, and `full` is the size of a board too long to have rows. `str` gives its text.
    """

    rows: tuple[Sequence[str], ...]
    goal: tuple[Sequence[str], ...] | None = None
    car: str | None = None
    exit: _wire.Side | None = None
    gates: tuple[tuple[int, int], ...] = ()
    settings: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    full: tuple[int, int] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        own = {"red_car": self.car, "exit": self.exit, "gates": " ".join(f"{row},{col}" for row, col in self.gates)}
        settings = dict(self.settings) | {name: value for name, value in own.items() if value}
        rows, goal = _listed_rows(self.rows), _listed_rows(self.goal) if self.goal else None
        return _native.text(_wire.Data(job=None, title=None, rows=rows, goal=goal, full=self.full, settings=settings))


Puzzle = str | bytes | os.PathLike[str] | Sequence[str] | Sequence[Sequence[Any]] | Array | Layout


def frozen_rows(rows: list[_wire.Row]) -> tuple[Sequence[str], ...]:
    return tuple(row if isinstance(row, str) else tuple(row) for row in rows)


def _listed_rows(rows: Sequence[Sequence[str]]) -> list[_wire.Row]:
    return [row if isinstance(row, str) else list(row) for row in rows]


def layout(data: _wire.Data) -> Layout:
    settings = dict(data["settings"])
    goal = frozen_rows(data["goal"]) if data["goal"] else None
    car, exit = settings.pop("red_car", None), cast(_wire.Side | None, settings.pop("exit", None))
    places = [gate.split(",") for gate in settings.pop("gates", "").split()]
    gates = tuple((int(row), int(col)) for row, col in places)
    return Layout(frozen_rows(data["rows"]), goal, car, exit, gates, tuple(settings.items()), data["full"])


def name(value: object) -> str | None:
    """A string or a whole number, as text."""
    if isinstance(value, str | numbers.Integral):
        return str(value)
    return str(int(float(value))) if isinstance(value, numbers.Real) and float(value).is_integer() else None


def name_or_flag(value: object) -> str | None:
    """The same, with True for a free cell."""
    return ".#"[not value] if isinstance(value, bool) else name(value)


def _listed(values: object) -> object:
    return values.tolist() if hasattr(values, "tolist") else values


def _row(values: object, line: int, cell: Callable[[object], str | None]) -> _wire.Row:
    if not isinstance(values, Sequence):
        raise InputFault("a puzzle is text, a path object, or rows of cells")
    if not values:
        raise InputFault("a row needs at least one cell", line, 1)
    if isinstance(values, str):
        return values
    names = [cell(value) or "" for value in values]
    if "" in names:
        column = names.index("")
        raise InputFault(f"a stray value {values[column]!r}: a cell is a string or a whole number", line, column + 1)
    marks = "".join(names)
    return marks if len(marks) == len(names) else names


def source(puzzle: Puzzle, cell: Callable[[object], str | None] = name) -> bytes | list[_wire.Row]:
    if isinstance(puzzle, str):
        return puzzle.encode()
    if isinstance(puzzle, bytes):
        return puzzle
    if isinstance(puzzle, os.PathLike):
        return Path(puzzle).read_bytes()
    rows = puzzle.rows if isinstance(puzzle, Layout) else _listed(puzzle)
    if not isinstance(rows, Sequence):
        raise InputFault("a puzzle is text, a path object, or rows of cells")
    return [_row(_listed(row), line, cell) for line, row in enumerate(rows, 1)]
