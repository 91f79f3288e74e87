"""Find real cards that can take the place of invented ones."""

import heapq
import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property
from itertools import islice

from ...dealing import is_understood
from ...model.cards import Card
from .lead_up import Retelling, Retold

_SHORTLISTED = 120
_TRIED = 30
_MOST_FAILURES = 3  # after which a prop that nothing has ever stood in for is given up
_TEXT_WEIGHT = 3  # text is what a prop is most often there for

_REMINDER, _WORD, _SYMBOL = re.compile(r"\(.*?\)"), re.compile(r"[\w+/{}'-]+"), re.compile(r"{.*?}")

Traits = tuple[frozenset[str], frozenset[str]]  # the words of the text, and all else that is printed


def _traits(card: Card) -> Traits:
    face = card.faces[0]
    words = _WORD.findall(_REMINDER.sub("", face.text.replace(face.name, "~")).lower())
    types = face.type_line.lower().partition(" — ")
    printed = [f"{key}={value}" for key, value in face.fields.items() if value]
    return frozenset(words), frozenset([*printed, types[0], *types[0].split(), *types[2].split(), face.cost])


class StandIns:
    """Ranks some real cards by how like an invented card they are printed. Our own answers decide which will do.

    One of the `doubtful` cards, which the engine may well not know, stands in only for a prop of its own name.
    """

    def __init__(self, cards: Iterable[Card], doubtful: Container[Card]) -> None:
        self._cards, self._doubtful = cards, doubtful
        self._ranked: dict[Card, list[Card]] = {}
        self._failures: Counter[Card] = Counter()
        self._have_worked: set[Card] = set()

    @cached_property
    def _catalogue(self) -> list[tuple[Card, Traits, int]]:
        simple = (card for card in self._cards if len(card.faces) == 1)
        return [(card, _traits(card), len(_SYMBOL.findall(card.faces[0].cost))) for card in simple]

    def _like(self, prop: Card) -> list[Card]:
        if prop not in self._ranked:
            text, rest = _traits(prop)
            # A prop without text is there for its types, however much text the real cards of those types have.
            types = frozenset(() if text else prop.faces[0].type_line.lower().partition(" — ")[0].split())

            def distance(entry: tuple[Card, Traits, int]) -> tuple[bool, int, int, int]:
                card, (its_text, its_rest), symbols = entry
                in_text = _TEXT_WEIGHT * len(text - its_text) + len(its_text - text)
                in_all = in_text + _TEXT_WEIGHT * len(rest - its_rest)
                return card.name != prop.name, len(types - its_rest), in_all, symbols

            near = (it for it in self._catalogue if it[0].game == prop.game and (text & it[1][0] or rest & it[1][1]))
            near = (it for it in near if it[0].name == prop.name or it[0] not in self._doubtful)
            nearest = (card for card, *_ in heapq.nsmallest(_SHORTLISTED, near, key=distance))
            self._ranked[prop] = list(islice(filter(is_understood, nearest), _TRIED))
        return self._ranked[prop]

    def told(self, retelling: Retelling) -> Retold | None:
        """Return a scenario with the same answers, and with as few invented cards as can be managed."""
        props = [card for card in dict.fromkeys(retelling.cards.values()) if card.inline]
        props = [
            it for it in props if self._like(it) and (it in self._have_worked or self._failures[it] < _MOST_FAILURES)
        ]
        if retold := retelling.told({prop: self._like(prop)[0] for prop in props}):
            self._have_worked.update(props)
            return retold
        chosen: dict[Card, Card] = {}
        retold = retelling.told(chosen)
        for prop in props if retold else ():
            tries = ((card, retelling.told(chosen | {prop: card})) for card in self._like(prop))
            if found := next(((card, told) for card, told in tries if told), None):
                chosen[prop], retold = found
                self._have_worked.add(prop)
                self._ranked[prop] = list(dict.fromkeys([chosen[prop], *self._like(prop)]))
            else:
                self._failures[prop] += 1
        return retold
