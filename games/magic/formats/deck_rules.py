"""Magic's deck construction rules (100.2, 100.4, 903.5), and the card lists of tournament formats."""

import re
from collections import Counter
from collections.abc import Iterator

from ....model.cards import Card
from ....model.pool import MISSING_TEXT
from ....solver.contract.rules import Reason
from ...common.deck_rules import NOTE, UNKNOWN, DeckContents, DeckRules, copies_by_name, reason, size_reasons
from ...common.formats.decklists import MAIN, SIDEBOARD
from ..language.printed import is_dungeon
from .commanders import BASIC_LAND_COLORS, commander_reasons, rules_text, types_of
from .companions import companion_reasons

MOST_COPIES = 4
LARGEST_SIDEBOARD = 15
_LEAST_SIZE = {"constructed": (60, "100.2a"), "limited": (40, "100.2b"), "commander": (100, "903.5a")}
# These are constructed play with a list of the cards allowed, under the names that card files use.
_TOURNAMENT_FORMATS = (
    "standard", "pioneer", "modern", "legacy", "vintage", "pauper", "premodern", "oldschool", "penny",
    "alchemy", "explorer", "historic", "timeless",
)  # fmt: skip
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_OWN_LIMIT = re.compile(r"(?i)\bA deck can have (?:up to |only )?(any number|\w+)(?: of)? cards? named")


class MagicDeckRules(DeckRules):
    formats = (*_LEAST_SIZE, *_TOURNAMENT_FORMATS)

    def default_format(self, deck: DeckContents) -> str:
        return "commander" if deck.section("commander") else "constructed"

    def reasons(self, deck: DeckContents, format: str) -> Iterator[Reason]:
        commanders, companions = deck.section("commander"), deck.section("companion")
        sideboard = deck.section(SIDEBOARD)
        sideboard = Counter({card: n for card, n in sideboard.items() if not is_dungeon(card.faces[0].type_line)})
        # MTGO and XMage write a deck's commanders as its sideboard.
        if format == "commander" and not commanders and (sideboard - companions).total() <= 2:
            commanders, sideboard = sideboard - companions, Counter()
        # Arena lists a companion twice: on its own, and in the sideboard.
        starting, outside = deck.section(MAIN) + commanders, sideboard | companions
        least, rule = _LEAST_SIZE.get(format, _LEAST_SIZE["constructed"])
        yield from size_reasons(deck, starting.total(), least, format == "commander", rule)
        if format == "commander":
            yield from commander_reasons(commanders, starting + companions, deck.is_whole)
            yield from _copies(starting + companions, 1, "903.5b")
            if extra := (sideboard - companions).total():
                yield reason("deck.sideboard", "903.5e", f"Commander has no sideboard, and this one has {extra} cards")
        elif format != "limited":
            yield from _copies(starting + outside, MOST_COPIES, "100.2a")
            if outside.total() > LARGEST_SIDEBOARD:
                message = f"the sideboard has {outside.total()} cards, and may have at most {LARGEST_SIDEBOARD}"
                yield reason("deck.sideboard", "100.4a", message)
        for card in starting:
            if is_dungeon(card.faces[0].type_line):
                yield reason("deck.not_in_format", "309.2", f"{card.name} is a dungeon, which is no part of a deck")
        yield from companion_reasons(companions, starting, least, deck.is_whole)
        for card in starting + outside:
            if "playing for ante" in rules_text(card):
                yield reason("deck.ante", "407.3", f"{card.name} may be in a deck only in a game for ante")
        if format not in ("constructed", "limited"):
            yield from _listed(deck, starting + outside, format)


def _copies(cards: Counter[Card], most: int, rule: str) -> Iterator[Reason]:
    for card, count in copies_by_name(cards):
        own = _OWN_LIMIT.search(rules_text(card))
        word = own[1].lower() if own else str(most)
        if word == "any number" or {"basic", "land"} <= types_of(card):
            continue
        limit = _NUMBERS.index(word) + 1 if word in _NUMBERS else int(word) if word.isdecimal() else None
        if limit is None or (count > limit and MISSING_TEXT in rules_text(card)):
            yield reason(UNKNOWN, rule, f"the text of {card.name} may change how many a deck can have")
        elif count > limit:
            yield reason("deck.copies", rule, f"there are {count} copies of {card.name}, and the most is {limit}")


def _listed(deck: DeckContents, cards: Counter[Card], format: str) -> Iterator[Reason]:
    """A file that names a format for none of the cards knows nothing of it, since basic lands are in every one."""
    is_known = any(format in formats for formats in deck.legalities.values())
    unlisted = []
    for card, count in copies_by_name(cards):
        if not is_known or card.name not in deck.legalities:
            unlisted += [] if card.name.lower() in BASIC_LAND_COLORS else [card.name]
            continue
        status = deck.legalities[card.name].get(format)
        if status == "banned":
            yield reason("deck.banned", "100.6", f"{card.name} is banned in {format}")
        elif status == "restricted" and count > 1:
            yield reason("deck.restricted", "100.6", f"{card.name} is restricted to one copy in {format}, not {count}")
        elif status not in ("legal", "restricted"):
            yield reason("deck.not_in_format", "100.6", f"{card.name} is not legal in {format}")
    if unlisted:
        names = ", ".join(unlisted[:3]) + (f" and {len(unlisted) - 3} more" if len(unlisted) > 3 else "")
        message = f"the card files do not say whether {format} allows {names}; Scryfall's and MTGJSON's do"
        # The rule book defines Commander without a list. A tournament format is nothing but its list.
        yield reason(NOTE if format == "commander" else UNKNOWN, "100.6", message)
