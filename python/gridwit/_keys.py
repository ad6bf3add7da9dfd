"""The keys under which a journal holds its answers.

A key is a hash. New answers are recorded under a *puzzle key*, which hashes the puzzle
as it was understood. So a puzzle is found again in whatever form it is given, and an
answer is never used for input that has come to mean another puzzle.

Stored journals may also have *input keys*, which hash the input as it was given. There
are two forms, and an entry does not say which it has:

- A *plain input key* hashes the job, the input printed as text, and the options. Its
  answer may come from solving that text, even where the input was an array.
- A *salted input key* also hashes the task itself. It was written wherever the printed
  text did not say all about the puzzle.

The readers that wrote input keys understood some inputs differently from today's, and
such an answer is the answer to another puzzle. So the rule of this module is that an
input key is looked up only if the input can be read in just one way. It must be an
array, or text that is nothing but rows as `echo` prints them, and it must avoid each
known misreading. If there is any doubt, the puzzle is solved again, which only costs
time.

For example, take these tiles as an array:

    3 2
    1 4
    5 6
    . 7

The reader behind plain input keys took the row "3 2" for the size of the three rows
below it. So a journal is searched for this puzzle's puzzle key and for its salted input
key, but not for its plain one.

Every byte that is hashed here is part of the journal's format.
"""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native, _wire
from ._tasks import Task

# The arguments of a job that ask for more than its answer.
EXTRA_QUESTIONS = ("verify", "why", "count_plans", "strip")

# A key is this much of a SHA-256, which is 128 bits.
_KEY_HEX_DIGITS = 32

# What the reader behind input keys took for the empty cell, on a board without ".".
# With any other mark it saw no empty cell, and nothing could move.
_INPUT_KEY_EMPTY_MARKS = {"0", "_", "x", "*", "@"}

# What is hashed after the options: nothing for a plain key, and else one `_TaskSalt`.
_Salt = tuple[object, ...]
_NO_SALT: _Salt = ()


def keys_for_job(task: Task, options: Mapping[str, Any]) -> list[str]:
    """The keys of a call of a job with these keyword arguments.

    The first is the one to record it under, and all may be looked up. A puzzle that
    cannot be read has none.
    """
    modulus = options.get("mod")
    reading = task.read() if modulus is None else task.read(mod=str(modulus))
    if reading["data"] is None:
        return []
    extras = {name: True for name in EXTRA_QUESTIONS if options.get(name)}
    keys = [_puzzle_key(reading["data"], extras)]

    text = _printed(task.job, task.source)
    for salt in trusted_salts(task, task.read()):
        if salt == _NO_SALT and _is_hidden_by_repr(options.get("goal")):
            continue
        keys.append(_hash(task.job, (text,), options, salt))
    return keys


def keys_for_moduli(
    task: Task, reading: _wire.Reading, options: Mapping[str, Any]
) -> list[str]:
    """Like `keys_for_job`, for the call that chooses the moduli of an exact count."""
    assert reading["data"] is not None
    keys = [_puzzle_key(reading["data"], {"moduli": True})]

    # Input keys have False for dominoes and True for cycles, but a name for paths.
    kind = "paths" if task.job == "paths" else task.job == "cycles"
    arguments = (kind, _printed(task.job, task.source), task.options["free"])
    for salt in trusted_salts(task, reading):
        keys.append(_hash("moduli", arguments, options, salt))
    return keys


def key_for_made_cave(rows: int, cols: int, options: Mapping[str, Any]) -> str:
    """The key of a call of `make_cave`. It reads no puzzle, so it has only one."""
    return _hash("make_cave", (rows, cols), options)


def _puzzle_key(data: _wire.PuzzleData, extras: Mapping[str, bool]) -> str:
    return _hash("data", (json.dumps(data, sort_keys=True),), extras)


def _hash(
    kind: str,
    arguments: tuple[object, ...],
    options: Mapping[str, Any],
    salt: _Salt = _NO_SALT,
) -> str:
    # Only proven answers are recorded, and limits do not change those. But the time
    # limit does change which cave is made.
    ignored = {"memory_limit", "threads"}
    if kind != "make_cave":
        ignored.add("time_limit")
    kept = sorted(
        (name, value) for name, value in options.items() if name not in ignored
    )
    text = ascii((kind, arguments, kept, *salt))
    return hashlib.sha256(text.encode()).hexdigest()[:_KEY_HEX_DIGITS]


# The rest of this module serves only to find input keys.


class _TaskSalt:
    """Has the `repr` that a salted input key hashes, whatever `Task` looks like."""

    def __init__(self, task: Task) -> None:
        defaults = {"piece": "king", "metric": "moves"}
        options = {
            name: defaults.get(name) if value is None else value
            for name, value in task.options.items()
        }
        self._text = (
            f"Task(job={task.job!r}, source={task.source!r}, options={options!r})"
        )

    def __repr__(self) -> str:
        return self._text


def _printed(job: str, source: _wire.Source) -> bytes:
    """The input as the text that an input key hashes."""
    if source is None:
        return b""
    if isinstance(source, bytes):
        return source
    separator = " " if job == "slide" else ""
    return "\n".join(separator.join(row) for row in source).encode()


def _is_hidden_by_repr(goal: object) -> bool:
    """Whether a goal's `repr` fails to show it. A plain key hashes nothing else of it.

    That of a path does not show what the file holds, and that of a large array is
    abridged.
    """
    if isinstance(goal, os.PathLike):
        return True
    return hasattr(goal, "tolist") and "...," in ascii(goal)


def trusted_salts(task: Task, reading: _wire.Reading) -> list[_Salt]:
    """The salts of the input keys that can only hold a right answer to this task."""
    data = reading["data"]
    if data is None:
        return []
    if task.job == "slide" and not _slide_was_read_alike(task, data):
        return []
    if not _texts_are_plain_rows(task):
        return []
    # No input key hashes a layout's settings.
    if task.layout is not None and task.layout.settings:
        return []

    salts: list[_Salt] = [(_TaskSalt(task),)]
    if _can_trust_plain_key(task, data, reading["notes"]):
        salts.append(_NO_SALT)
    return salts


def _can_trust_plain_key(task: Task, data: _wire.PuzzleData, notes: list[str]) -> bool:
    if task.job == "slide":
        # A plain key does not hash a layout's goal, red car, exit or gates.
        if task.layout is not None:
            return False
        # A note says that the reading is not the obvious one.
        if notes or _slide_misled_plain_reader(data):
            return False
    if task.source is None:
        return True
    # The answer is that of the printed text, which must mean the same puzzle.
    text = b"\n\n".join(_printed(task.job, source) for source in _sources(task))
    options = {name: value for name, value in task.options.items() if name != "goal"}
    return Task(task.job, text, options).read()["data"] == data


def _sources(task: Task) -> list[bytes | list[_wire.Row]]:
    """The board and the goal, as far as they are given as text or as rows."""
    sources = []
    if task.source is not None:
        sources.append(task.source)
    goal = task.options.get("goal") or {}
    if "text" in goal:
        sources.append(bytes(goal["text"]))
    elif "rows" in goal:
        sources.append(goal["rows"])
    return sources


def _texts_are_plain_rows(task: Task) -> bool:
    """Whether all the input that is text is nothing but rows, as `echo` prints them."""
    texts = {
        _without_padding(source)
        for source in _sources(task)
        if isinstance(source, bytes)
    }
    return not texts or texts <= _echoed_forms(task)


def _echoed_forms(task: Task) -> set[str]:
    """What `echo` prints for the start, the goal or both, with and without sizes."""
    # Ends that are given as arguments would move the marks on the board.
    options = {
        name: value
        for name, value in task.options.items()
        if name not in ("start", "target")
    }
    data = Task(task.job, task.source, options).read()["data"]
    if data is None:
        return set()
    settings = {
        name: value for name, value in data["settings"].items() if name == "red_car"
    }
    echoed = _native.text({**data, "job": None, "settings": settings})

    whole = _without_padding(echoed.encode())
    grids = re.sub(r"\nRed car: .*", "", whole)
    start, _, goal = grids.partition("\n\n")
    forms = {whole, start, goal}
    size_line_above_grid = r"(\A|(?<=\n\n))\d+[ x]\d+\n"
    return forms | {re.sub(size_line_above_grid, "", form) for form in forms}


def _without_padding(text: bytes) -> str:
    """The text without the spaces that line names up, and with Unix line ends."""
    decoded = text.decode(errors="replace").replace("\r\n", "\n")
    lines = decoded.strip(" \n").split("\n")
    return "\n".join(re.sub(" +", " ", line.strip(" ")) for line in lines)


def _marks_in(rows: Sequence[_wire.Row]) -> set[str]:
    return {mark for row in rows for mark in row}


def _slide_was_read_alike(task: Task, data: _wire.PuzzleData) -> bool:
    """Whether the reader behind input keys saw the same red car, gaps and walls."""
    red_car = data["settings"].get("red_car")
    given_car = task.options["car"]
    # Unless it was told the red car, it knew only the names A and X for it.
    is_same_car = red_car in (None, given_car, "A") or (
        red_car == "X" and "W" not in _marks_in(data["rows"])
    )
    if not is_same_car:
        return False
    # Text is trusted only as plain rows, whose marks "." and "#" have one meaning.
    if not isinstance(task.source, list):
        return True

    # Work out the rows that it saw in this array.
    marks = _marks_in(task.source)
    meanings = {}
    if red_car:
        for mark, meaning in [("o", "."), ("x", "#")]:
            if mark in marks and mark != given_car:
                meanings[mark] = meaning
    has_empty_cell = "." in marks or "." in meanings.values()
    if not has_empty_cell and given_car not in _INPUT_KEY_EMPTY_MARKS:
        for mark in _INPUT_KEY_EMPTY_MARKS:
            meanings.setdefault(mark, ".")
    rows_seen = [[meanings.get(mark, mark) for mark in row] for row in task.source]
    return rows_seen == [list(row) for row in data["rows"]]


def _slide_misled_plain_reader(data: _wire.PuzzleData) -> bool:
    """Whether the reader behind plain input keys made one of its two own mistakes."""
    rows = data["rows"]
    # It took a top row of two numbers for a size, if the rows below had that size.
    if list(rows[0]) == [str(len(rows) - 1), "2"]:
        return True
    # It took A for the red car, even where there was an X.
    is_rush_hour = data["settings"].get("red_car") is not None
    return is_rush_hour and {"A", "X"} <= _marks_in(rows)
