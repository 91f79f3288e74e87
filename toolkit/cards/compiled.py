"""The compiled text of an installed pool's cards: a file for each, which can always be made again."""

import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from .. import games, model
from ..model.cards import Card
from ..model.formats import trees

SUFFIX = ".compiled"


@cache
def grammar_version(game: str) -> int:
    """Return a number that changes with any file of the code that compiles a game's cards."""
    version = 0
    for root in (model.__path__[0], *(os.path.join(games.__path__[0], part) for part in ("common", game))):
        for folder, inner, names in os.walk(root):
            inner[:] = sorted(set(inner) - {"__pycache__", "tools"})
            for name in sorted(names):
                status = os.stat(os.path.join(folder, name))
                version = zlib.crc32(f"{name} {status.st_size} {status.st_mtime_ns}".encode(), version)
    return version


class CompiledCard:
    """Where one card's compiled text is kept. The file starts with a checksum of it, its pool and the grammar."""

    __slots__ = ("_path", "_seed")

    def __init__(self, pool: Path, checksum: int, offset: int, game: str) -> None:
        self._path = f"{str(pool).removesuffix(pool.suffix)}{SUFFIX}{os.sep}{offset}"
        self._seed = zlib.crc32(f"{checksum} {offset}".encode(), grammar_version(game))

    def __call__(self, card: Card, compile: Callable[[Card], Any]) -> Any:
        with suppress(OSError, trees.BadTreeError), open(self._path, "rb", buffering=0) as file:
            data = file.read()
            if data[:4] == self._seal(data[4:]):
                return trees.load(data[4:])
        reading = compile(card)
        # A torn or lost write fails its checksum, and a read-only folder only costs time.
        with suppress(OSError, trees.BadTreeError):
            data, path = trees.dump(reading), Path(self._path)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(self._seal(data) + data)
        return reading

    def _seal(self, data: bytes) -> bytes:
        return zlib.crc32(data, self._seed).to_bytes(4)


def forget(pool: Path) -> None:
    shutil.rmtree(pool.with_suffix(SUFFIX), ignore_errors=True)
