"""A puzzle that is played move by move."""

from collections.abc import Sequence
from typing import Any, Literal

from . import _input, _native, _tasks, _wire
from ._input import Puzzle
from ._results import AnyMove, Drawable, Result, move_from_wire, move_to_wire
from ._tasks import ProgressCallback, Task, make_limits


class Position(Drawable):
    """A cave, a route or sliding blocks in play.

    `options` are the job's arguments that say how to read its puzzle. A move is a
    letter of `lurd` in a cave, the cell to go to on a route, and a `Move` for sliding
    blocks.
    """

    def __init__(
        self,
        job: Literal["cave", "route", "slide"],
        puzzle: Puzzle | None = None,
        **options: Any,
    ) -> None:
        self._set_up(_tasks.task_for(job, puzzle, **options))

    def _set_up(self, task: Task) -> None:
        self._task = task
        self._native = _native.Position(task.question(), task.puzzle())

    def __getstate__(self) -> tuple[Task, list[AnyMove]]:
        # The native position does not pickle, so a copy plays the moves again.
        return self._task, self.moves

    def __setstate__(self, state: tuple[Task, list[AnyMove]]) -> None:
        task, moves = state
        self._set_up(task)
        for move in moves:
            self.play(move)

    def __repr__(self) -> str:
        return f"Position(job={self._task.job!r}, cost={self.cost}, plan={self.plan!r})"

    def legal_moves(self) -> list[AnyMove]:
        """The moves that can be made now."""
        return [move_from_wire(move) for move in self._native.legal_moves()]

    def play(self, move: AnyMove) -> None:
        """Makes a move, or raises `IllegalMove` and changes nothing."""
        self._native.play(move_to_wire(move))

    def undo(self) -> AnyMove | None:
        """Takes back the last move and returns it. At the start it returns `None`."""
        last_move = self._native.undo()
        return None if last_move is None else move_from_wire(last_move)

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
    def moves(self) -> list[AnyMove]:
        """The moves so far."""
        plan = [move_from_wire(move) for move in self._native.history()["plan"]]
        # A route's plan begins with its start, which is no move.
        return plan[1:] if self._task.job == "route" else plan

    @property
    def rows(self) -> tuple[Sequence[str], ...]:
        """The board as it is now. The explorer or the piece hides what it stands on."""
        return _input.rows_as_tuples(self._native.rows())

    def solve(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        threads: int | None = None,
        progress: ProgressCallback | None = None,
    ) -> Result:
        """The least further cost, with the plan from here.

        Moving the last block further is free where the metric says so. The result's
        picture shows the whole game, from the start.
        """
        limits = make_limits(time_limit, memory_limit, threads, progress)
        reply = self._native.solve(limits)
        _tasks.raise_unless_finished(reply)
        return Result(
            job=self._task.job,
            cost=reply.get("cost"),
            plan=reply["plan_text"],
            seconds=reply["seconds"],
            _task=self._task,
            _reply=reply,
            _pictured=self._with_moves_so_far(reply),
        )

    def _with_moves_so_far(self, reply: _wire.Reply) -> _wire.Reply:
        """A copy of a reply from here, whose plan begins at the puzzle's start."""
        whole_game = reply.copy()
        if "plan" in reply:
            played: Any = self._native.history()["plan"]
            if self._task.job == "route":
                # The current cell both ends the one plan and begins the other.
                played = played[:-1]
            whole_game["plan"] = played + reply["plan"]
        return whole_game

    def _render(self, drawing: _wire.PictureOptions) -> bytes:
        return self._native.draw(drawing)
