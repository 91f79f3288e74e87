"""The Naruto CCG's deck construction rules."""

import re
from collections import Counter
from collections.abc import Iterator

from ....model.cards import Card
from ....model.pool import MISSING_TEXT
from ....solver.contract.rules import Reason
from ...common.deck_rules import UNKNOWN, DeckContents, DeckRules, copies_by_name, reason, size_reasons
from ...common.formats.decklists import MAIN

DECK_SIZE = 50
MOST_COPIES = 3
MOST_REINFORCEMENTS = 15
_RULE = "Decks"
_ANY_NUMBER = re.compile(r"(?i)(?:as many|any number of) copies of this card in your deck")
_ABOUT_COPIES = re.compile(r"(?i)cop(?:y|ies) of this card in your deck")


class NarutoDeckRules(DeckRules):
    """No card is banned, and a sideboard takes no part in a single game."""

    formats = ("constructed",)

    def reasons(self, deck: DeckContents, format: str) -> Iterator[Reason]:
        main, reinforcements = deck.section(MAIN), deck.section("reinforcements")
        yield from size_reasons(deck, main.total(), DECK_SIZE, True, _RULE)
        yield from _copies(main, "Deck")
        if (size := reinforcements.total()) > MOST_REINFORCEMENTS:
            message = f"the Reinforcement Deck has {size} cards, and may have at most {MOST_REINFORCEMENTS}"
            yield reason("deck.reinforcements", _RULE, message)
        yield from _copies(reinforcements, "Reinforcement Deck")
        for card in filter(_is_reinforcement, main):
            yield reason("deck.reinforcements", _RULE, f"{card.name} belongs in the Reinforcement Deck")
        for card in reinforcements:
            if not _is_reinforcement(card):
                message = f"{card.name} is in the Reinforcement Deck, but has neither Squad nor Reinforcement"
                yield reason("deck.reinforcements", _RULE, message)


def _is_reinforcement(card: Card) -> bool:
    return not {"Squad", "Reinforcement"}.isdisjoint(card.faces[0].fields.get("characteristics", ()))


def _copies(cards: Counter[Card], pile: str) -> Iterator[Reason]:
    limited = Counter({card: count for card, count in cards.items() if not _ANY_NUMBER.search(card.faces[0].text)})
    for card, count in copies_by_name(limited):
        text = card.faces[0].text
        if _ABOUT_COPIES.search(text) or (count > MOST_COPIES and MISSING_TEXT in text):
            yield reason(UNKNOWN, _RULE, f"the text of {card.name} may change how many a Deck can have")
        elif count > MOST_COPIES:
            message = f"the {pile} has {count} cards named {card.name}, and may have at most {MOST_COPIES}"
            yield reason("deck.copies", _RULE, message)
