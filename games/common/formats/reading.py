"""Reading a card or deck file of any game, in whichever format its content shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ....model.pool import CardPool
from ..registry import card_readers
from .card_reader import CardCollector, CardReader
from .containers import container_entries
from .decklists import Decklist, read_decklist
from .rows import NAME_KEYS, BadCardError, Entry, value_under
from .sheets import is_workbook
from .source import Source

_SURE = 2


def read_cards(source: Source, entries: Iterable[Entry] | None = None) -> CardPool:
    """Read a file's cards, or the entries given. Raise InputError if not one of them can be read."""
    collector = CardCollector(source)
    readers = [kind(collector) for kind in card_readers()]
    for place, record in _entries(source, readers) if entries is None else entries:
        try:
            _reader_for(record, readers).read(record, place)
        except BadCardError as error:
            collector.report(place, value_under(record, NAME_KEYS) if isinstance(record, Mapping) else "", error)
    for reader in readers:
        reader.finish()
    return collector.pool()


def read_deck(source: Source) -> Decklist:
    if not is_workbook(source):
        source = source.only_member()
        for kind in card_readers():
            if (deck := kind.decklist(source)) is not None:
                return deck
    return read_decklist(source)


def _entries(source: Source, readers: Sequence[CardReader]) -> Iterator[Entry]:
    if source.path.is_dir() and not source.members and not source.member:
        raise source.error("this is a folder with no files in it")
    for reader in readers:
        if (entries := reader.entries(source)) is not None:
            return entries
    if source.members and not is_workbook(source):
        return _entries(source.only_member(), readers)
    return container_entries(source)


def _reader_for(record: Any, readers: Sequence[CardReader]) -> CardReader:
    if not isinstance(record, dict | Mapping):
        raise record if isinstance(record, BadCardError) else BadCardError("expected a card with a name and a type")
    for reader in readers:
        if reader.confidence(record) == _SURE:
            return reader
    return max(readers, key=lambda reader: reader.confidence(record))
