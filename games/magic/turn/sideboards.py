"""The cards that a deck has outside the game (400.11), and those of them that it could bring in."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ....model.cards import Card
from ....model.expressions import walk
from ....model.filters import AllOf, AnyOf, Filter, Not, Tagged
from ...common.formats.decklists import MAIN, SIDEBOARD
from ..language.compiled import read
from ..language.printed import is_dungeon
from ..language.tags import ZONE_SIDEBOARD
from ..state.objects.printed_forms import face_form

Sections = Mapping[str, Sequence[Card]]

_REACHING = re.compile(r"\b(learns?|own\b[^.]* outside the game)\b", re.IGNORECASE)
_QUOTED = re.compile(r'["“][^"”]*["”]')
_OUTSIDE = Tagged(ZONE_SIDEBOARD)
_KINDS = {"type": "types", "subtype": "subtypes", "supertype": "supertypes", "color": "colors"}


def reaches_outside(card: object) -> bool:
    return isinstance(card, Card) and any(_REACHING.search(face.text) for face in card.faces)


def cards_outside(deck: Sections) -> list[Card]:
    """Some lists give a companion twice: on its own, and in the sideboard."""
    cards = Counter(deck.get(SIDEBOARD, ())) | Counter(deck.get("companion", ()))
    return [card for card in cards.elements() if not is_dungeon(card.faces[0].type_line)]


def within_reach(deck: Sections) -> list[Card]:
    """Return the cards that the deck could fetch, itself or by way of another that it has fetched."""
    if deck.get("commander"):  # 903.11
        return []
    found: list[Card] = []
    left, fetchers = dict.fromkeys(cards_outside(deck)), [*dict.fromkeys(deck.get(MAIN, ()))]
    while left and fetchers:
        for wanted in _wanted_by(fetchers.pop()):
            for card in [card for card in left if _fits(card, wanted) is not False]:
                del left[card]
                found.append(card)
                fetchers.append(card)
    return found


def _wanted_by(card: Card) -> Iterator[Filter]:
    if not reaches_outside(card):
        return
    if any(_REACHING.search(words) for face in card.faces for words in _QUOTED.findall(face.text)):
        yield _OUTSIDE  # quoted text is not compiled until it is granted
    for node in walk(tuple([face.abilities for face in read(card).faces])):
        if isinstance(node, AllOf) and _OUTSIDE in node.parts:
            yield node


def _fits(card: Card, wanted: Filter) -> bool | None:
    """None is for what the printed card does not settle."""
    if isinstance(wanted, AllOf | AnyOf):
        answers, decisive = {_fits(card, part) for part in wanted.parts}, isinstance(wanted, AnyOf)
        return decisive if decisive in answers else None if None in answers else not decisive
    if isinstance(wanted, Not):
        return None if (answer := _fits(card, wanted.part)) is None else not answer
    kind, _, word = wanted.tag.partition(":") if isinstance(wanted, Tagged) else ("", "", "")
    if kind not in _KINDS:
        return None
    faces = range(len(card.faces) if card.layout == "split" else 1)
    return any(word in getattr(face_form(card, face), _KINDS[kind]) for face in faces)
