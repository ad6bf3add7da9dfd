"""What the jobs raise."""


class InputFault(ValueError):
    """Bad input. `line` and `column` count from 1; for an array they are its row and entry."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message, self.line, self.column = message, line, column

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}, column {self.column}: {self.message}"


class IllegalMove(ValueError):
    """A move that the rules do not allow."""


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
