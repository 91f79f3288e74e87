"""Loading cards: from files, from the starter sets and from the pools that the user installed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..games.common.formats.documents import read_document
from ..games.common.formats.reading import read_cards
from ..games.common.formats.source import FilePath, Source
from ..games.common.registry import starter_files
from ..model.pool import CardPool
from .reports import warn_of_problems
from .store import StoredShelf, pool_files

__all__ = ["cards_for", "default_cards", "load_cards", "read_document", "starter_cards"]


def load_cards(*sources: FilePath | Mapping[str, Any]) -> CardPool:
    """Load card files of any format and game. Later ones override earlier ones.

    A mapping is one card, with the keys of a designer's file. A bad card in a file is listed in the pool's
    `problems` while the rest load; InputError is raised for a file or mapping that gives no card at all.
    """
    return sum(map(_load, sources), CardPool())


def _load(source: FilePath | Mapping[str, Any]) -> CardPool:
    if isinstance(source, Mapping):
        return read_cards(Source("card"), [("", source)])
    return read_cards(Source(source))


def starter_cards() -> CardPool:
    """Return the invented cards that come with each game."""
    return _starter_cards(starter_files())


@lru_cache(maxsize=1)
def _starter_cards(paths: tuple[Path, ...]) -> CardPool:
    return load_cards(*paths)


def default_cards() -> CardPool:
    """Return the starter cards, overridden by the installed pools in the order in which they were added."""
    stamps = []
    for path in pool_files():
        with suppress(FileNotFoundError):
            status = path.stat()
            stamps.append((path, status.st_ino, status.st_mtime_ns, status.st_size))
    return _with_installed(starter_cards(), tuple(stamps))


@lru_cache(maxsize=1)
def _with_installed(starter: CardPool, stamps: tuple[tuple[Path, int, int, int], ...]) -> CardPool:
    shelves = [StoredShelf(path) for path, *_ in stamps]
    return starter + CardPool(sorted(shelves, key=lambda shelf: shelf.info.order))


def cards_for(paths: Iterable[FilePath] | None) -> CardPool:
    """Return the default cards, overridden by those of some files. This is what `--cards` means, so it warns."""
    given = load_cards(*paths or ())
    warn_of_problems(given)
    return default_cards() + given
