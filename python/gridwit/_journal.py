"""The journal, a file in which a batch records its finished work.

The first line is `HEADER`. Each further line is `{"task": key, "reply": {...}}`, with a
key from `_keys`. Lines are only ever appended, so a crash can damage only the last.
This is a stored format, and tests/stored/ has samples that must keep opening.
"""

import json
import os
from collections.abc import Iterable
from typing import Any

HEADER = b'{"gridwit_journal": 1}\n'

# What became of one call, as JSON: its "status", and the fields of its result.
JournalReply = dict[str, Any]


class Journal:
    """An open journal. Replies stay on disk, and only their offsets are in memory."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Opens a journal, or creates it. Any other file raises `ValueError`."""
        self._file = open(path, "a+b")  # noqa: SIM115 - `close` closes it
        self._offsets: dict[str, int] = {}
        try:
            intact_length = self._index_records(path)
            # The work of a line that was cut short is done again.
            self._file.truncate(intact_length)
            if intact_length == 0:
                self._file.write(HEADER)
        except BaseException:
            self.close()
            raise

    def _index_records(self, path: str | os.PathLike[str]) -> int:
        """Fills in the offsets, and returns the length of the file's whole lines."""
        self._file.seek(0)
        first_line = self._file.readline(len(HEADER))
        if not HEADER.startswith(first_line):
            raise ValueError(
                f"{path}: line 1: not a gridwit journal, or one from a newer version"
            )
        if first_line != HEADER:
            # The file is new, or a crash has cut its header short.
            return 0

        offset = len(HEADER)
        for number, line in enumerate(self._file, start=2):
            if not line.endswith(b"\n"):
                break
            try:
                self._offsets[json.loads(line)["task"]] = offset
            except (ValueError, KeyError, TypeError) as error:
                raise ValueError(
                    f"{path}: line {number}: the record is damaged"
                ) from error
            offset += len(line)
        return offset

    def find(self, keys: Iterable[str]) -> JournalReply | None:
        """The reply under the first of the keys that has one."""
        for key in keys:
            if key not in self._offsets:
                continue
            self._file.seek(self._offsets[key])
            reply: JournalReply = json.loads(self._file.readline())["reply"]
            if reply:
                return reply
        return None

    def add(self, key: str, reply: JournalReply) -> None:
        """Appends a record, unless that key has one already."""
        if key in self._offsets:
            return
        line = json.dumps({"task": key, "reply": reply}) + "\n"
        self._offsets[key] = self._file.seek(0, os.SEEK_END)
        self._file.write(line.encode())
        self._file.flush()

    def close(self) -> None:
        self._file.close()
