"""Compiled cards, and the compiler through which the rules read text without importing the grammar."""

from typing import Any, Protocol

from ....model.caches import Cache
from ....model.cards import Card
from ....model.expressions import walk
from ....model.records import Record
from .abilities import Ability, Activated, Spell, Triggered
from .faces import Printed
from .tags import PLAYS_ELSEWHERE, TRAIT_REINFORCEMENT
from .vocabulary import PLAY_AREAS


class Reading:
    """One card, compiled. `clauses` numbers every ability in it, given and delayed ones too, for positions to cite."""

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
        self.offers: Cache[object, tuple[Any, ...]] = Cache(256)  # filled by `plays.offers`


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
