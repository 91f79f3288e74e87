"""What unread clauses leave in doubt: only the attributes and objects that their words could touch."""

import re
from functools import lru_cache

from ....model.bits import members
from ....model.board import Doubt
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import AllOf, Filter
from ..abilities import Unread
from .board import MagicBoard
from .modifications import ABILITIES, CHARACTERISTICS, COLORS, SIZE, TYPES

_OWN_FACTS = frozenset({"characteristics", "own_casting", "abilities", "trigger"})
# An object that may have gained or lost abilities may pay, be played or be targeted in ways that we cannot see.
_FACTS_OF_ABILITIES = ("abilities", "mana")
_CONDITION = re.compile(r"^(as long as|during|if) [^,]*,|\b(as long as|for each|where x|equal to|if|unless)\b[^.]*")
_HINTS = {
    r"\bcop(y|ies)\b|\btext\b|\bnames?\b|\bnamed\b|face.down": CHARACTERISTICS,
    r"\bgets?\b|\bpower\b|\btoughness\b|[\dx*]/[+-]?[\dx*]": SIZE,
    r"\b(ha(s|ve)(?! base)|gains?|loses?)\b|\babilit|\"": ABILITIES,
    r"\b(is|are|isn't|aren't|becomes?|it's|they're)\b(?! (each|equal))|\btypes?\b": (
        *TYPES,
        *COLORS,
        *SIZE,
        *ABILITIES,
    ),
    r"\byou control (enchanted|equipped|all|each)\b|\bcontrols? of\b|\bcontrols enchanted\b": ("controller",),
}


class _Hopeful(Context):
    """A context in which every card could be a spell, since text about spells bears on cards not yet cast."""

    def having(self, tag: str, within: int) -> int:
        tags = self.board.tags
        if tag in ("zone:stack", "kind:spell"):
            return within & ~tags.get("zone:battlefield", 0) & ~tags.get("zone:player", 0)
        return super().having(tag, within)


def bounds(objects: Filter, context: Context, within: int) -> tuple[int, int]:
    """Return the objects that surely fit a filter, and those that possibly do, whatever unread text means."""
    try:
        found = objects.select(context, within)
    except NotUnderstoodError as error:
        unsure = error.about & within
    else:
        return found, found
    if isinstance(objects, AllOf):
        sure = within
        for part in objects.parts:
            certain, within = bounds(part, context, within)
            sure &= certain
        return sure, within
    if not unsure:
        return 0, within
    sure, possible = bounds(objects, context, within & ~unsure)
    return sure, possible | unsure


def characteristic_doubts(board: MagicBoard) -> tuple[Doubt, ...]:
    """Return the doubts about characteristics that the board does not have yet."""
    doubts = []
    for source, clause in _clauses(board):
        if "characteristics" in clause.touches:
            about = _reach(clause, board.standpoint(source))
            doubts += [Doubt(attribute, about, clause.text) for attribute in _attributes(clause.text) if about]
    return tuple([doubt for doubt in doubts if doubt not in board.doubts])


def other_doubts(board: MagicBoard) -> tuple[Doubt, ...]:
    """Return the doubts about costs, mana, targeting, permission and replacement."""
    doubts = []
    for source, clause in _clauses(board):
        if facts := clause.touches - _OWN_FACTS:
            about = _reach(clause, _Hopeful(board, source, board.controller_of(source)))
            doubts += [Doubt(fact, about, clause.text) for fact in sorted(facts) if about]
    return tuple(doubts)


def widened(doubts: tuple[Doubt, ...]) -> tuple[Doubt, ...]:
    """Add what follows from not knowing which abilities an object has."""
    unsure = [doubt for doubt in doubts if doubt.attribute == "granted"]
    return doubts + tuple([doubt._replace(attribute=fact) for doubt in unsure for fact in _FACTS_OF_ABILITIES])


def _clauses(board: MagicBoard) -> list[tuple[int, Unread]]:
    holders = sorted(members(board.tags.get("ability:unread", 0)), key=board.roster.ids.__getitem__)
    return [
        (source, ability)
        for source in holders
        for ability in board.traits[source].abilities
        if isinstance(ability, Unread) and board.pieces[source].zone in ability.zones
    ]


def _reach(clause: Unread, context: Context) -> int:
    everything = context.board.everything
    return everything if clause.about is None else bounds(clause.about, context, everything)[1]


@lru_cache(maxsize=1024)
def _attributes(text: str) -> tuple[str, ...]:
    """Return the attributes that a clause might change, going by the verbs outside its conditions."""
    words = _CONDITION.sub("", re.sub(r"\(.*?\)", "", text.lower()))
    found = [
        attribute for pattern, attributes in _HINTS.items() if re.search(pattern, words) for attribute in attributes
    ]
    return tuple(dict.fromkeys(found)) or CHARACTERISTICS
