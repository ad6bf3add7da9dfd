"""The names under which a journal holds its tasks.

A task is named by its puzzle as it was understood, so that no answer outlives the reading that it came from. Releases
0.1 and 0.2 named it by its raw input. Their entries are used only where that input can be read in just one way: an
array, or text that is nothing but rows as `echo` prints them.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native, _wire
from ._tasks import Task

# The marks that release 0.2 took for the empty cell of a board without `.`. With any other, nothing could move.
_EARLIER_EMPTY_MARKS = {"0", "_", "x", "*", "@"}


def key(job: str, arguments: tuple[object, ...], options: Mapping[str, Any], *salt: object) -> str:
    """Limits are left out: they change no answer, and only answers are recorded. But time does shape a made cave."""
    ignored = {"memory_limit", "threads"} | (set() if job == "make_cave" else {"time_limit"})
    kept = sorted((name, value) for name, value in options.items() if name not in ignored)
    return hashlib.sha256(ascii((job, arguments, kept, *salt)).encode()).hexdigest()[:32]


def of_data(data: _wire.Data, extras: Mapping[str, Any]) -> str:
    """`extras` are what is asked about the puzzle besides its answer."""
    return key("data", (json.dumps(data, sort_keys=True),), extras)


def printed(job: str, source: _wire.Source) -> bytes:
    """The raw input, as the earlier releases hashed it."""
    if source is None or isinstance(source, bytes):
        return source or b""
    return "\n".join((" " if job == "slide" else "").join(row) for row in source).encode()


class _EarlierTask:
    """Displays as release 0.2 displayed a task, which it hashed too wherever release 0.1 may have misread it."""

    def __init__(self, task: Task) -> None:
        defaults = {"piece": "king", "metric": "moves"}
        options = {name: defaults.get(name) if value is None else value for name, value in task.options.items()}
        self.text = f"Task(job={task.job!r}, source={task.source!r}, options={options!r})"

    def __repr__(self) -> str:
        return self.text


def earlier_salts(task: Task, reading: _wire.Reading) -> list[tuple[object, ...]]:
    """The salts with which an earlier release may have recorded a right answer to this task, the later one first."""
    data, goal = reading["data"], task.options.get("goal") or {}
    grids = [task.source, bytes(goal["text"]) if "text" in goal else goal.get("rows")]
    if data is None or not _was_read_alike(task, data):
        return []
    texts = [grid for grid in grids if isinstance(grid, bytes)]
    if texts and not set(map(_tidy, texts)) <= _plain_forms(task):
        return []
    # No earlier key holds a layout's settings.
    if task.stated is not None and task.stated.settings:
        return []
    salts: list[tuple[object, ...]] = [(_EarlierTask(task),)]
    # Without that salt, neither does it hold a layout's goal, red car, exit or gates.
    if task.stated is not None and task.job == "slide":
        return salts
    # Release 0.1 solved the printed text, whatever that meant, and hashed a goal by how it displays.
    text = b"\n\n".join(printed(task.job, grid) for grid in grids if grid is not None)
    as_text = Task(task.job, text, {name: value for name, value in task.options.items() if name != "goal"})
    is_same = task.source is None or as_text.read()["data"] == data
    if is_same and not (task.job == "slide" and (reading["notes"] or _misled_release_0_1(data))):
        salts.append(())
    return salts


def _plain_forms(task: Task) -> set[str]:
    """The lines that `echo` prints for the start, the goal or both, with size lines or without."""
    # Ends that are given as arguments would move the marks.
    options = {name: value for name, value in task.options.items() if name not in ("start", "target")}
    data = Task(task.job, task.source, options).read()["data"]
    if data is None:
        return set()
    settings = {name: value for name, value in data["settings"].items() if name == "red_car"}
    whole = _tidy(_native.text({**data, "job": None, "settings": settings}).encode())
    start, _, goal = re.sub(r"\nRed car: .*", "", whole).partition("\n\n")
    forms = {whole, start, goal}
    return forms | {re.sub(r"(\A|(?<=\n\n))\d+[ x]\d+\n", "", form) for form in forms}


def _tidy(text: bytes) -> str:
    """Without the padding that lines up names."""
    lines = text.decode(errors="replace").replace("\r\n", "\n").strip(" \n").split("\n")
    return "\n".join(re.sub(" +", " ", line.strip(" ")) for line in lines)


def _names(rows: Sequence[_wire.Row]) -> set[str]:
    return {name for row in rows for name in row}


def _was_read_alike(task: Task, data: _wire.Data) -> bool:
    """Whether release 0.2 gave sliding blocks the red car, the empty cells and the walls that they have now."""
    if task.job != "slide":
        return True
    car, given_car = data["settings"].get("red_car"), task.options["car"]
    is_earlier_car = car in (None, given_car, "A") or (car == "X" and "W" not in _names(data["rows"]))
    # Plain text has only `.` and `#` as marks.
    if not isinstance(task.source, list):
        return is_earlier_car
    names = _names(task.source)
    meanings = {mark: usual for mark, usual in [("o", "."), ("x", "#")] if car and mark in names - {given_car}}
    if "." not in names | set(meanings.values()) and given_car not in _EARLIER_EMPTY_MARKS:
        meanings |= dict.fromkeys(_EARLIER_EMPTY_MARKS - set(meanings), ".")
    earlier_rows = [[meanings.get(name, name) for name in row] for row in task.source]
    return is_earlier_car and earlier_rows == [list(row) for row in data["rows"]]


def _misled_release_0_1(data: _wire.Data) -> bool:
    """It took two numbers atop two columns for a size, and always took `A` for the red car."""
    top = data["rows"][0]
    return list(top) == [str(len(data["rows"]) - 1), "2"] or (
        data["settings"].get("red_car") is not None and {"A", "X"} <= _names(data["rows"])
    )
