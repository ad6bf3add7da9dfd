"""The names under which a journal holds its tasks. They must stay as release 0.1 made them, or its work is done again.

That release hashed a puzzle as the text that it printed for it, which is not always the same puzzle, and it misread a
few kinds of text. Such a task gets another key, so that the wrong answer under the old one is never used.
"""

import hashlib
import os
from collections.abc import Mapping
from typing import Any

from . import _wire
from ._tasks import Task


def key(job: str, arguments: tuple[object, ...], options: Mapping[str, Any], *salt: object) -> str:
    """Limits are left out: they change no answer, and only answers are recorded. But time does shape a made cave."""
    ignored = {"memory_limit", "threads"} | (set() if job == "make_cave" else {"time_limit"})
    kept = sorted((name, value) for name, value in options.items() if name not in ignored)
    return hashlib.sha256(ascii((job, arguments, kept, *salt)).encode()).hexdigest()[:32]


def printed(job: str, source: _wire.Source) -> bytes:
    if source is None or isinstance(source, bytes):
        return source or b""
    return "\n".join((" " if job == "slide" else "").join(row) for row in source).encode()


def salt(task: Task, goal: object = None) -> tuple[Task, ...]:
    """Nothing if the printed text says all about the task, and has always meant it; or else the task itself."""
    text, grid = printed(task.job, task.source), task.options.get("goal") or {}
    # A goal is hashed as it displays, which for a path or an abridged array is not what it holds.
    if "usual" in grid or isinstance(goal, os.PathLike) or (hasattr(goal, "tolist") and "...," in ascii(goal)):
        return (task,)
    if grid:
        text += b"\n\n" + (bytes(grid["text"]) if "text" in grid else printed(task.job, grid["rows"]))
    if text is task.source and task.job not in ("route", "slide"):
        return ()
    meant = task.read()
    options = {name: value for name, value in task.options.items() if name != "goal"}
    as_text = meant if text is task.source else Task(task.job, text, options).read()
    # Each way of reading that is new since then, and changes an answer, leaves a note.
    return () if meant["layout"] == as_text["layout"] and not meant["notes"] else (task,)
