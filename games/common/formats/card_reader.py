"""What comes out of one card file, and what a game supplies to read its own formats."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ....model.errors import InputError
from ....model.pool import CardPool, Listing, MemoryShelf, add_printings
from . import limits
from .decklists import Decklist
from .rows import BadCardError, Entry
from .source import Source

_PROBLEMS_SHOWN = 10


class CardCollector:
    """Collects the cards of one file, and what was wrong with the others."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.listings: dict[tuple[str, str], Listing] = {}
        self.skipped: Counter[str] = Counter()
        self.problems: list[str] = []
        self._lacking_text: dict[tuple[str, str], str] = {}

    def add(self, listing: Listing, place: str, replaces: bool = True) -> None:
        """Keep a card. Of several printings the last one's text counts, unless it is missing or never `replaces`."""
        key = listing.game, listing.identities[0]
        earlier = self.listings.get(key)
        if earlier is None and len(self.listings) >= limits.CARDS:
            raise self.source.error(f"more than the limit of {limits.CARDS:,} cards")
        if not listing.complete and earlier is None:
            self.report(place, listing.name, "its rules text is missing, so answers about it are unknown")
            self._lacking_text[key] = self.problems[-1]
        if earlier is not None:
            add_printings(earlier.printings, listing.printings)
            if earlier.complete and not (listing.complete and replaces):
                return
            listing.printings = earlier.printings
        self.listings[key] = listing

    def add_typed(self, listing: Listing, place: str) -> None:
        """Keep a card that a person typed. There a name that repeats with other text is more likely a slip."""
        earlier = self.listings.get((listing.game, listing.identities[0]))
        if earlier and earlier.complete and listing.complete and earlier.card != listing.card:
            self.report(place, listing.name, "it replaces a different card of the same name or id in this file")
        self.add(listing, place)

    def report(self, place: str, name: object, cause: object) -> None:
        if len(self.problems) >= limits.BAD_CARDS:
            raise self.source.error(f"more than the limit of {limits.BAD_CARDS:,} bad cards, as in {self.problems[0]}")
        named = f"'{str(name)[: limits.NAME_LENGTH]}': " if name else ""
        self.problems.append(str(self.source.error(f"{named}{cause}", place)))

    def pool(self) -> CardPool:
        if not self.listings and not self.skipped:
            raise InputError(*self.problems[:_PROBLEMS_SHOWN], f"{self.source}: no card could be read")
        mended = {problem for key, problem in self._lacking_text.items() if self.listings[key].complete}
        problems = [problem for problem in self.problems if problem not in mended]
        return CardPool([MemoryShelf(self.listings.values())], self.skipped, problems)


class CardReader(ABC):
    """Reads one game's cards from one file. A game registers its own."""

    def __init__(self, collector: CardCollector) -> None:
        self.collector = collector

    def entries(self, source: Source) -> Iterator[Entry] | None:
        """Split a file into entries if its format is this game's own, rather than JSON, YAML or a sheet."""
        return None

    @staticmethod
    @abstractmethod
    def decklist(source: Source) -> Decklist | None:
        """Read a deck if its format is this game's own, rather than a list or a sheet."""

    @abstractmethod
    def confidence(self, record: Mapping[str, Any]) -> int:
        """Say whether a record is this game's: 0 no, 1 unless another game knows better, 2 surely."""

    @abstractmethod
    def read(self, record: Mapping[str, Any], place: str) -> None:
        """Add a record to the collector, or raise BadCardError."""

    def finish(self) -> None:  # noqa: B027
        """Add the cards that had to wait for the end of the file."""


def check_lengths(name: str, *texts: str) -> None:
    if not name.strip():
        raise BadCardError("it has no name")
    if len(name) > limits.NAME_LENGTH:
        raise BadCardError(f"its name is longer than the limit of {limits.NAME_LENGTH} characters")
    if max(map(len, texts)) > limits.TEXT_LENGTH:
        raise BadCardError(f"its text is longer than the limit of {limits.TEXT_LENGTH:,} characters")
