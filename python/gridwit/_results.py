"""What the jobs return and raise."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from . import _native


class InputFault(ValueError):
    """Bad input. `line` and `column` count from 1; for an array they are its row and entry."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}, column {self.column}: {self.message}"


class LimitReached(Exception):
    """A limit ended the work before an answer was proven. For a search it carries what is known all the same."""

    def __init__(
        self, reason: str, lower_bound: int | None = None, upper_bound: int | None = None, plan: str | None = None
    ) -> None:
        super().__init__(reason, lower_bound, upper_bound, plan)
        self.reason, self.lower_bound, self.upper_bound, self.plan = reason, lower_bound, upper_bound, plan

    def __str__(self) -> str:
        bounds = {"at least": self.lower_bound, "at most": self.upper_bound}
        return "; ".join([self.reason, *(f"{name} {bound}" for name, bound in bounds.items() if bound is not None)])


@dataclass(frozen=True, slots=True)
class Result:
    """The proven answer of a search: the least `cost` with a `plan`, or `None` for both if there is no plan."""

    job: str
    cost: int | None
    plan: str | None
    seconds: float = field(compare=False, repr=False)
    _text: bytes = field(repr=False)
    _options: tuple[object, ...] = field(repr=False)

    @property
    def impossible(self) -> bool:
        """Whether it is proven that no plan exists."""
        return self.cost is None

    def __str__(self) -> str:
        return "X" if self.cost is None else str(self.cost)

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Writes a picture: `.svg`, `.png`, or `.gif` for the moves one by one."""
        Path(path).write_bytes(_native.draw(self.job, self._text, self._options, self.plan, Path(path).suffix[1:]))

    def _repr_svg_(self) -> str:
        return _native.draw(self.job, self._text, self._options, self.plan, "svg").decode()


@dataclass(frozen=True, slots=True)
class MadeCave:
    """A map with its proven `cost` (`None` if impossible). Unless it `meets_wish`, it is the nearest found."""

    text: str
    cost: int | None
    meets_wish: bool
    generations: int

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return _native.draw("cave", self.text.encode(), (), None, "svg").decode()
