"""Whether a deck is legal, with every reason that it is not."""

from collections import Counter
from typing import Any, Literal

from msgspec import Struct

from ..games.common.deck_rules import NOTE, UNKNOWN, DeckContents, reason
from ..games.common.formats.source import FilePath
from ..games.common.registry import package_of
from ..model.errors import InputError, suggestion
from ..model.pool import CardPool
from ..solver.contract.rules import Reason
from .decks import Deck, load_deck


class DeckVerdict(Struct, frozen=True):
    """True only for a legal deck. `notes` say what was not checked."""

    status: Literal["legal", "illegal", "unknown"]
    format: str
    reasons: tuple[Reason, ...]
    notes: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.status == "legal"

    def __str__(self) -> str:
        lines = [f"{each.message} [{each.code}, {each.rule}]" for each in self.reasons]
        return "\n  ".join([f"{self.status} in {self.format}", *lines, *(f"note: {note}" for note in self.notes)])

    def to_dict(self) -> dict[str, Any]:
        reasons = [each.to_dict() for each in self.reasons]
        return {"status": self.status, "format": self.format, "reasons": reasons, "notes": list(self.notes)}


def check_deck(deck: Deck | FilePath, format: str | None = None, cards: CardPool | None = None) -> DeckVerdict:
    """Check a deck, or a deck file whose names are in `cards`, against a format's construction rules."""
    deck = deck if isinstance(deck, Deck) else load_deck(deck, cards)
    rules = package_of(deck.game).deck_rules()
    sections = {name: Counter(deck.cards(name)) for name in deck.sections}
    contents = DeckContents(sections, deck.legalities, is_whole=not deck.problems)
    name = (format or deck.game).strip().lower()
    if name == deck.game:
        name = rules.default_format(contents)
    if name not in rules.formats:
        known = ", ".join(rules.formats)
        raise InputError(
            f"format: for {deck.game}, expected one of {known}, got {format!r}{suggestion(name, rules.formats)}"
        )
    found = [*rules.reasons(contents, name), *(reason(UNKNOWN, "deck list", problem) for problem in deck.problems)]
    reasons = tuple(each for each in found if each.code != NOTE)
    notes = tuple(each.message for each in found if each.code == NOTE)
    if any(each.code != UNKNOWN for each in reasons):
        return DeckVerdict("illegal", name, reasons, notes)
    return DeckVerdict("unknown" if reasons else "legal", name, reasons, notes)
