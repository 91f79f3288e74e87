"""What unread clauses leave in doubt: only the attributes and objects that their words could touch."""

import re
from functools import lru_cache

from .....model.bits import members
from .....model.board import Uncertainty
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import AllOf, Filter
from ...language.abilities import Unread
from ...language.compiled import read_abilities
from ...language.tags import ABILITY_UNREAD, KIND_SPELL, ZONE_BATTLEFIELD, ZONE_PLAYER, ZONE_STACK
from ...language.tokens import plain, without_label
from ..abilities.modifications import ABILITIES, CHARACTERISTICS, COLORS, SIZE, TYPES, Continuous
from ..objects.board import MagicBoard
from ..objects.form import ABILITIES_LOST

_OWN_FACTS = frozenset({"characteristics", "own_casting", "abilities", "trigger"})
# An object that may have gained or lost abilities may pay, be played or be targeted in ways that we cannot see.
_FACTS_OF_ABILITIES = ("abilities", "mana")
_CONDITION = re.compile(
    r"^(as long as|during|if) [^,]*,"
    r"|\b(as long as|for each|where x|equal to|if|unless)\b((?! and (it|has|gets|is)\b)[^.,])*"
)
_PLAIN_KEYWORD = (
    "flying|trample|vigilance|haste|reach|menace|first strike|double strike|lifelink|deathtouch|defender|indestructible"
)
_PLAIN_GRANT = re.compile(rf"\b(has|have|gains?) (({_PLAIN_KEYWORD}),? ?(and )?)+(?=\.|$|gets|can)")
_GUARD_GRANT = re.compile(r"\b(has|have|gains?) (hexproof|shroud|protection)\b(?![^.]*(\band\b|,))")
_LONGEST_KEYWORD = 12
_HINTS = {
    r"\bcop(y|ies)\b|\btext\b|face.down": CHARACTERISTICS,
    r"\bnames?\b|\b(is|are|becomes?)\b.*\bnamed\b": ("name", "names"),
    r"\blos(e|es|ing)\b[^.]*\babilit|\b(is|are|becomes?)\b[^.]*\b(plains|island|swamp|mountain|forest|chosen type)": (
        ABILITIES_LOST,
    ),
    r"\bgets?\b|\bpower\b|\btoughness\b|[\dx*]/[+-]?[\dx*]": SIZE,
    r"\b(ha(s|ve)(?! base)|gains?|loses?)\b|\babilit|\"": ABILITIES,
    r"\b(is|are|isn't|aren't|becomes?|it's|s?he's|they're)\b(?! (each|equal))|\btypes?\b": (
        *TYPES,
        *COLORS,
        *SIZE,
        *ABILITIES,
    ),
    r"\byou control (enchanted|equipped|all|each)\b|\bcontrols? of\b|\bcontrols enchanted\b": ("controller",),
}
# What follows the comma must not be the rest of a list in the condition.
_ONE_CONDITIONAL_SENTENCE = re.compile(
    r"((?:As long as|During) [^,.]*), (?!(?:[^,.]*, )*(?:and|or|and/or) [^,.]*, )[^.]*\W*(?: It's still [^.]*\.)?"
)
_OFF_THE_BATTLEFIELD = re.compile(r"\b(cards?|spells?|graveyards?|everything)\b")
_ON_THE_BATTLEFIELD = re.compile(r"\b(permanents?|battlefield|control|it|they|them|tokens?|same)\b")


class _AsSpells(Context):
    """A context in which every card could be a spell, since text about spells bears on cards not yet cast."""

    def having(self, tag: str, within: int) -> int:
        tags = self.board.tags
        if tag in (ZONE_STACK, KIND_SPELL):
            return within & ~tags.get(ZONE_BATTLEFIELD, 0) & ~tags.get(ZONE_PLAYER, 0)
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


def characteristic_doubts(board: MagicBoard) -> tuple[Uncertainty, ...]:
    """Return the doubts about characteristics that the board does not have yet."""
    uncertainties = []
    for source, clause in _clauses(board):
        if "characteristics" in clause.touches:
            about = _reach(clause, board.standpoint(source))
            if clause.about is None:
                about &= _zones_spoken_of(board, _main_words(clause.text)) | 1 << source
            uncertainties += [
                Uncertainty(attribute, about, clause.text) for attribute in _attributes(clause.text) if about
            ]
    return tuple([uncertainty for uncertainty in uncertainties if uncertainty not in board.uncertainties])


def other_doubts(board: MagicBoard) -> tuple[Uncertainty, ...]:
    """Return the doubts about costs, mana, targeting, permission and replacement."""
    uncertainties = []
    for source, clause in _clauses(board):
        if facts := clause.touches - _OWN_FACTS:
            about = _reach(clause, _AsSpells(board, source, board.controller_of(source)))
            uncertainties += [Uncertainty(fact, about, clause.text) for fact in sorted(facts) if about]
    return tuple(uncertainties)


def widened(uncertainties: tuple[Uncertainty, ...]) -> tuple[Uncertainty, ...]:
    """Add what follows from not knowing which abilities an object has."""
    unsure = [uncertainty for uncertainty in uncertainties if uncertainty.attribute == "granted"]
    return uncertainties + tuple(
        [uncertainty._replace(attribute=fact) for uncertainty in unsure for fact in _FACTS_OF_ABILITIES]
    )


def _clauses(board: MagicBoard) -> list[tuple[int, Unread]]:
    holders = sorted(members(board.tags.get(ABILITY_UNREAD, 0)), key=board.roster.ids.__getitem__)
    return [
        (source, ability)
        for source in holders
        for ability in board.characteristics[source].abilities
        if isinstance(ability, Unread)
        and board.pieces[source].zone in ability.zones
        and not _is_dormant(board, source, ability)
    ]


def _is_dormant(board: MagicBoard, source: int, clause: Unread) -> bool:
    """Say whether a clause begins with a condition that is understood and false."""
    condition = _leading_condition(clause.text, board.characteristics[source].form.names)
    try:
        return condition is not None and not condition.holds(board.standpoint(source))
    except NotUnderstoodError:
        return False


@lru_cache(maxsize=1024)
def _leading_condition(text: str, names: tuple[str, ...]) -> Condition | None:
    match = _ONE_CONDITIONAL_SENTENCE.fullmatch(without_label(plain(text)))
    if match is None:
        return None
    ability = read_abilities(f"{match[1]}, ~ has flying.", names)[0]
    return ability.condition if isinstance(ability, Continuous) else None


def _reach(clause: Unread, context: Context) -> int:
    everything = context.board.everything
    return everything if clause.about is None else bounds(clause.about, context, everything)[1]


def _zones_spoken_of(board: MagicBoard, words: str) -> int:
    """Return the objects that words could be about: a card outside the battlefield is called a card or a spell."""
    present = board.tags.get(ZONE_BATTLEFIELD, 0) | board.tags.get(ZONE_PLAYER, 0)
    if not _OFF_THE_BATTLEFIELD.search(words):
        return present
    only_spells = re.search(r"\bspells?\b[^.]* (has|have)\b", words) and not _ON_THE_BATTLEFIELD.search(words)
    return board.everything & ~present if only_spells else board.everything


@lru_cache(maxsize=1024)
def _main_words(text: str) -> str:
    """Return a clause without its reminders and conditions, which change nothing themselves."""
    return _CONDITION.sub("", without_label(plain(text)).lower()).replace(" .", ".")


@lru_cache(maxsize=1024)
def _attributes(text: str) -> tuple[str, ...]:
    """Return the attributes that a clause might change, going by its verbs."""
    if not text.endswith((".", '."')) and len(text.split()) <= _LONGEST_KEYWORD:
        return ("keyword", "guard")  # a keyword that was not understood might be, or stand for, any other
    words, plain_grants = _PLAIN_GRANT.subn("", _main_words(text))
    words, guards = _GUARD_GRANT.subn("", words)
    found = ["keyword"] * (plain_grants + guards) + ["guard"] * guards
    for pattern, attributes in _HINTS.items():
        found += attributes if re.search(pattern, words) else ()
    return tuple(dict.fromkeys(found)) or CHARACTERISTICS
