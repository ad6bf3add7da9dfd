"""A puzzle to step through."""

from collections.abc import Sequence
from typing import Any, Literal

from . import _input, _native, _tasks, _wire
from ._input import Puzzle
from ._results import Drawable, Result, Step, step, wired_step
from ._tasks import Listener, Task, allowance


class Position(Drawable):
    """A cave, a route or sliding blocks in play. `options` are those that say how the job reads its puzzle.

    A move is a letter of `lurd` in a cave, the cell to go to on a route, and a `Move` for sliding blocks.
    """

    def __init__(self, job: Literal["cave", "route", "slide"], puzzle: Puzzle | None = None, **options: Any) -> None:
        self.__setstate__((_tasks.of_job(job, puzzle, **options), []))

    def __getstate__(self) -> tuple[Task, list[Step]]:
        return self._task, self.moves

    def __setstate__(self, state: tuple[Task, list[Step]]) -> None:
        self._task, moves = state
        self._native = _native.Position(self._task.question(), self._task.puzzle())
        for one in moves:
            self.play(one)

    def __repr__(self) -> str:
        return f"Position(job={self._task.job!r}, cost={self.cost}, plan={self.plan!r})"

    def legal_moves(self) -> list[Step]:
        """The moves that can be made now."""
        return [step(one) for one in self._native.legal_moves()]

    def play(self, move: Step) -> None:
        """Makes a move, or raises `IllegalMove` and changes nothing."""
        self._native.play(wired_step(move))

    def undo(self) -> Step | None:
        """Takes back the last move and gives it; `None` at the start."""
        last = self._native.undo()
        return None if last is None else step(last)

    @property
    def won(self) -> bool:
        """Whether the goal is met."""
        return self._native.state()["won"]

    @property
    def cost(self) -> int:
        """What the moves so far cost."""
        return self._native.state()["cost"]

    @property
    def plan(self) -> str:
        """The plan so far, as text."""
        return self._native.history()["plan_text"]

    @property
    def moves(self) -> list[Step]:
        """The moves so far."""
        moves = [step(one) for one in self._native.history()["plan"]]
        return moves[1:] if self._task.job == "route" else moves

    @property
    def rows(self) -> tuple[Sequence[str], ...]:
        """The board as it is now. What the explorer or the piece stands on is hidden."""
        return _input.frozen_rows(self._native.rows())

    def solve(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        threads: int | None = None,
        progress: Listener | None = None,
    ) -> Result:
        """The least further cost, with the plan from here. Moving the last block on is free where the metric says so.

        The result's picture shows the whole game, from the start.
        """
        reply = _tasks.finished(self._native.solve(allowance(time_limit, memory_limit, threads, progress)))
        whole = reply.copy()
        if "plan" in reply:
            played: Any = self._native.history()["plan"]
            whole["plan"] = (played[:-1] if self._task.job == "route" else played) + reply["plan"]
        return Result(self._task.job, reply.get("cost"), reply["plan_text"], reply["seconds"], self._task, reply, whole)

    def _render(self, drawing: _wire.Drawing) -> bytes:
        return self._native.draw(drawing)
