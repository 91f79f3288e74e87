"""What a game's deck construction rules are given, and what they answer."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...model.cards import Card
from ...solver.contract.rules import Reason

UNKNOWN = "unknown"  # the code of a reason that leaves the answer open
NOTE = "note"  # the code of a remark on what was not checked, which decides nothing


class DeckContents(NamedTuple):
    """`legalities` is by card name and format. Unless `is_whole`, some lines named no known card and are missing."""

    sections: Mapping[str, Counter[Card]]
    legalities: Mapping[str, Mapping[str, str]]
    is_whole: bool

    def section(self, name: str) -> Counter[Card]:
        return self.sections.get(name, Counter())


class DeckRules(ABC):
    formats: tuple[str, ...]

    def default_format(self, deck: DeckContents) -> str:
        return self.formats[0]

    @abstractmethod
    def reasons(self, deck: DeckContents, format: str) -> Iterator[Reason]:
        """Yield every reason that a deck is not legal in one of the `formats`."""


def reason(code: str, rule: str, message: str) -> Reason:
    return Reason("deck", code, rule, message)


def size_reasons(deck: DeckContents, size: int, least: int, exact: bool, rule: str) -> Iterator[Reason]:
    """A deck that is not whole may only seem too small."""
    if (size < least and deck.is_whole) or (exact and size > least):
        needed = f"{'exactly' if exact else 'at least'} {least}"
        yield reason("deck.size", rule, f"the deck has {size} card{'s' * (size != 1)}, and needs {needed}")


def copies_by_name(cards: Counter[Card]) -> Iterator[tuple[Card, int]]:
    """Yield one card of each name, with the copies of all the cards that have that name."""
    copies: Counter[str] = Counter()
    for card, count in cards.items():
        copies[card.name] += count
    return ((card, copies[name]) for name, card in {card.name: card for card in cards}.items())
