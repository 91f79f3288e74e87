"""Compiled cards, and the compiler through which the rules read text without importing the grammar."""

from collections.abc import Iterator
from typing import Any, Protocol, cast

from ....model.caches import Cache
from ....model.cards import Card
from ....model.expressions import walk
from ....model.records import Record
from .abilities import Ability, Activated, Spell, Static, Triggered
from .continuous import Replacement
from .faces import Printed
from .facts import InPhase
from .filters import Battled, DeckEnd
from .tags import PLAYS_ELSEWHERE, TRAIT_REINFORCEMENT
from .vocabulary import PLAY_AREAS

READS_THE_TURN, READS_ORDER = "reads the turn", "reads the order of a Deck"


class Reading:
    """One card, compiled. `clauses` numbers every ability in it, given and delayed ones too, for positions to cite.

    `mentioned` has the events that any of them waits for, and whether any continuous text reads more than objects.
    """

    def __init__(
        self,
        face: Printed,
        spell: Spell,
        abilities: tuple[Ability, ...],
        text_tags: frozenset[str],
        entering_coins: Record,
        has_sacrifice: bool,
    ) -> None:
        self.face, self.spell, self.abilities, self.entering_coins = face, spell, abilities, entering_coins
        self.activated = tuple(one for one in abilities if isinstance(one, Activated))
        self.triggered = tuple(one for one in abilities if isinstance(one, Triggered))
        self.clauses = tuple(node for node in walk((spell, abilities)) if isinstance(node, Ability))
        elsewhere = {PLAYS_ELSEWHERE for one in self.activated if one.zones != PLAY_AREAS}
        self.tags = face.tags | text_tags | elsewhere
        self.reinforces = TRAIT_REINFORCEMENT in self.tags and has_sacrifice
        self.mentioned = frozenset(_mentions(self.clauses))
        self.offers: Cache[object, tuple[Any, ...]] = Cache(256)  # filled by `plays.offers`


def _mentions(clauses: tuple[Ability, ...]) -> Iterator[str]:
    for clause in clauses:
        if isinstance(clause, Triggered):
            yield from clause.events
        for node in walk(clause) if isinstance(clause, Static) else ():
            if isinstance(node, InPhase | Battled):
                yield READS_THE_TURN
            elif isinstance(node, DeckEnd) and not isinstance(cast(Static, clause).continuous, Replacement):
                yield READS_ORDER


class Compiler(Protocol):
    def card(self, card: Card) -> Reading:
        """Compile a card's text."""

    def surge(self) -> Activated:
        """Return the effect that the keyword Surge stands for."""


_compiler: Compiler


def install(compiler: Compiler) -> None:
    global _compiler
    _compiler = compiler


def read(card: Card) -> Reading:
    reading: Reading | None = card.reading
    if reading is None:
        reading = card.reading = _compiler.card(card)
    return reading


def surge() -> Activated:
    return _compiler.surge()
