"""Turns every form of a puzzle into the bytes of a file, so that one reader judges them all."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ._results import InputFault


class Array(Protocol):
    def tolist(self) -> Any: ...


Puzzle = str | bytes | os.PathLike[str] | Sequence[str] | Sequence[Sequence[Any]] | Array


def _flag(value: object) -> str | None:
    return ".#"[not value] if isinstance(value, bool) else None


def _among(marks: str) -> Callable[[object], str | None]:
    """Takes one of the marks, or a number that is written as one."""

    def mark(value: object) -> str | None:
        text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
        return text if len(text) == 1 and text in marks else None

    return mark


def _name(value: object) -> str | None:
    text = str(value)
    return text if isinstance(value, str | int) and text.split() == [text] and not set(text) & set(',;"') else None


def _as_file(puzzle: Puzzle, cell: Callable[[object], str | None], legend: str, gap: str = "") -> bytes:
    if isinstance(puzzle, str):
        return puzzle.encode()
    if isinstance(puzzle, bytes):
        return puzzle
    if isinstance(puzzle, os.PathLike):
        return Path(puzzle).read_bytes()
    rows = puzzle.tolist() if hasattr(puzzle, "tolist") else puzzle
    if not isinstance(rows, Sequence) or not all(isinstance(row, Sequence) or hasattr(row, "tolist") for row in rows):
        raise InputFault("a puzzle is text, a path object, or rows of cells")
    lines = []
    for line, row in enumerate(rows, 1):
        values = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(values, Sequence) or not values:
            raise InputFault("a row needs at least one cell", line, 1)
        marks = [cell(value) for value in values]
        if None in marks:
            column = marks.index(None)
            raise InputFault(f"a stray value {values[column]!r}: expected {legend}", line, column + 1)
        lines.append(gap.join(map(str, marks)))
    return "\n".join(lines).encode()


_DIGIT, _ROUTE_MARK, _BOARD_MARK, _BIT = map(_among, ["01234", ".#ST", ".#*", "01"])


def cave(puzzle: Puzzle) -> bytes:
    return _as_file(puzzle, _DIGIT, "0 floor, 1 wall, 2 explorer, 3 treasure or 4 rock")


def route(puzzle: Puzzle) -> bytes:
    return _as_file(puzzle, lambda value: _flag(value) or _ROUTE_MARK(value), ". # S T, or True for free")


def slide(puzzle: Puzzle, goal: Puzzle | None) -> bytes:
    grids = [puzzle] if goal is None else [puzzle, goal]
    return b"\n\n".join(_as_file(grid, _name, "a name without spaces, . or #", " ") for grid in grids)


def board(puzzle: Puzzle, free: int | None) -> bytes:
    if free is not None:
        return _as_file(puzzle, _BIT, "0 or 1")
    legend = ". or #, or True for free (for 0 and 1, say which is free: free=0 or free=1)"
    return _as_file(puzzle, lambda value: _flag(value) or _BOARD_MARK(value), legend)
