"""The record of finished work: one JSON object a line, under a header line. Later releases must read it."""

import json
import os
from typing import Any

HEADER = b'{"gridwit_journal": 1}\n'


class Journal:
    """Holds in memory only where each record is."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = open(path, "a+b")  # noqa: SIM115 - it lives as long as the journal
        self._offsets: dict[str, int] = {}
        try:
            self._index(path)
        except BaseException:
            self.close()
            raise

    def _index(self, path: str | os.PathLike[str]) -> None:
        self._file.seek(0)
        first = self._file.readline(len(HEADER))
        if not HEADER.startswith(first):
            raise ValueError(f"{path}: line 1: not a gridwit journal, or one from a newer version")
        end = len(HEADER) if first == HEADER else 0
        for number, line in enumerate(self._file, 2):
            # A crash can cut the last line short; that work is done again.
            if not line.endswith(b"\n"):
                break
            try:
                self._offsets[json.loads(line)["task"]] = end
            except (ValueError, KeyError, TypeError) as error:
                raise ValueError(f"{path}: line {number}: the record is damaged") from error
            end += len(line)
        self._file.truncate(end)
        if end == 0:
            self._file.write(HEADER)

    def get(self, task: str) -> dict[str, Any] | None:
        if task not in self._offsets:
            return None
        self._file.seek(self._offsets[task])
        reply: dict[str, Any] = json.loads(self._file.readline())["reply"]
        return reply

    def add(self, task: str, reply: dict[str, Any]) -> None:
        if task not in self._offsets:
            self._offsets[task] = self._file.seek(0, os.SEEK_END)
            self._file.write(json.dumps({"task": task, "reply": reply}).encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        self._file.close()
