# The types of the extension module that is built from src/python/.

import os
from collections.abc import Callable, Mapping
from typing import final

from typing_extensions import Self

from ._wire import (
    Allowance,
    AnyMove,
    BlockMove,
    CaveOrder,
    Cell,
    Data,
    Drawing,
    History,
    MadePuzzle,
    PositionState,
    Question,
    Reading,
    Reply,
    Row,
    SlideOrder,
    Solution,
)

__all__ = [
    "Listing",
    "Position",
    "ask",
    "draw",
    "main",
    "make_against",
    "make_cave",
    "make_pack",
    "make_slide",
    "make_suite",
    "names",
    "read",
    "save",
    "text",
]

def ask(
    question: Question, puzzle: bytes | Data | None, allowance: Allowance
) -> Reply: ...
def read(
    question: Question, puzzle: bytes | Data | None, is_collection: bool
) -> list[Reading]: ...
def draw(
    question: Question,
    puzzle: bytes | Data | None,
    detail: Mapping[str, object],
    title: str,
    drawing: Drawing,
) -> bytes: ...
def make_cave(order: CaveOrder, allowance: Allowance) -> MadePuzzle: ...
def make_pack(
    order: CaveOrder, count: int, allowance: Allowance
) -> list[MadePuzzle]: ...
def make_suite(order: CaveOrder, allowance: Allowance) -> list[MadePuzzle]: ...
def make_against(
    order: CaveOrder, rival: Callable[[str], int | None], allowance: Allowance
) -> MadePuzzle: ...
def make_slide(order: SlideOrder, allowance: Allowance) -> MadePuzzle: ...
def text(data: Data) -> str: ...
def names() -> list[str]: ...
def save(path: str | os.PathLike[str], data: bytes) -> None: ...
def main(arguments: list[str]) -> int: ...

@final
class Listing:
    def __new__(cls, question: Question, puzzle: bytes | Data | None) -> Self: ...
    def page(self, allowance: Allowance) -> list[Solution]: ...

@final
class Position:
    def __new__(cls, question: Question, puzzle: bytes | Data | None) -> Self: ...
    def state(self) -> PositionState: ...
    def legal_moves(self) -> list[str] | list[Cell] | list[BlockMove]: ...
    def play(self, one: AnyMove) -> None: ...
    def undo(self) -> AnyMove | None: ...
    def solve(self, allowance: Allowance) -> Reply: ...
    def rows(self) -> list[Row]: ...
    def history(self) -> History: ...
    def draw(self, drawing: Drawing) -> bytes: ...
