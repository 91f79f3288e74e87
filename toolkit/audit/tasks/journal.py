"""The results of an audit so far, kept on disk so that an interrupted one can resume.

It is a JSON Lines file. Each line is a task's key, a checksum and its result; one that is damaged is done again.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from ...model.errors import InputError
from ..plan import Result, Task

_Line = tuple[str, int, msgspec.Raw]


class Journal:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._offsets: dict[str, int] = {}
        stream.seek(0)
        offset, line = 0, b"\n"
        for line in stream:
            if (entry := _checked(line)) is not None:
                self._offsets[entry[0]] = offset
            offset += len(line)
        if not line.endswith(b"\n"):
            stream.write(b"\n")

    def recall(self, task: Task) -> Result | None:
        if task.key not in self._offsets:
            return None
        self._stream.seek(self._offsets.pop(task.key))
        entry = _checked(self._stream.readline())
        try:
            result = entry and msgspec.json.decode(entry[2], type=Result)
        except msgspec.DecodeError:
            return None
        return result or None

    def record(self, task: Task, result: Result) -> None:
        body = msgspec.json.encode(result)
        self._stream.write(msgspec.json.encode((task.key, zlib.crc32(body), msgspec.Raw(body))) + b"\n")
        self._stream.flush()


def _checked(line: bytes) -> _Line | None:
    try:
        entry = msgspec.json.decode(line, type=_Line)
    except ValueError:
        return None
    return entry if zlib.crc32(entry[2]) == entry[1] else None


@contextmanager
def journal_at(path: Path) -> Iterator[Journal]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("a+b")
    except OSError as error:
        raise InputError(f"{path.parent}: cannot be written ({(error.strerror or str(error)).lower()})") from None
    with stream:
        yield Journal(stream)
