"""Compiled cards, and the compiler through which the rules read text without importing the grammar."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Protocol, cast

from msgspec import Struct

from ....model.caches import Cache
from ....model.cards import Card
from ....model.expressions import walk
from ....model.records import Record
from .abilities import Ability, Activated, Spell, Static, Triggered
from .continuous import Replacement
from .faces import Printed
from .facts import InPhase
from .filters import Battled, DeckEnd, Fought, Happened
from .history import READS_HISTORY, Watched
from .tags import OPEN_TO_OPPONENT, PLAYS_ELSEWHERE, TRAIT_REINFORCEMENT
from .vocabulary import PLAY_AREAS

READS_RIVALS = "reads who Battled whom"
READS_THE_TURN, READS_ORDER = "reads the turn", "reads the order of a Deck"


class Reading(Struct, frozen=True, eq=False, dict=True):
    """One card, compiled. `clauses` numbers every ability in it, given and delayed ones too, for positions to cite.

    `mentioned` has the events that any of them waits for, and whether any continuous text reads more than objects.
    """

    face: Printed
    spell: Spell
    abilities: tuple[Ability, ...]
    activated: tuple[Activated, ...]
    triggered: tuple[Triggered, ...]
    clauses: tuple[Ability, ...]
    tags: frozenset[str]
    mentioned: frozenset[str]
    entering_coins: Record
    reinforces: bool

    @classmethod
    def of(
        cls,
        face: Printed,
        spell: Spell,
        abilities: tuple[Ability, ...],
        tags: set[str],
        coins: Record,
        has_sacrifice: bool,
    ) -> "Reading":
        activated = tuple(one for one in abilities if isinstance(one, Activated))
        triggered = tuple(one for one in abilities if isinstance(one, Triggered))
        clauses = tuple(node for node in walk((spell, abilities)) if isinstance(node, Ability))
        every = face.tags | tags | {PLAYS_ELSEWHERE for one in activated if one.zones != PLAY_AREAS}
        every |= {OPEN_TO_OPPONENT for one in activated if one.by != "controller"}
        mentioned, reinforces = frozenset(_mentions(clauses)), TRAIT_REINFORCEMENT in every and has_sacrifice
        return cls(face, spell, abilities, activated, triggered, clauses, every, mentioned, coins, reinforces)

    @cached_property
    def watched(self) -> tuple[Watched, ...]:
        return tuple(node for node in walk(self.clauses) if isinstance(node, Watched))

    @cached_property
    def offers(self) -> Cache[object, tuple[Any, ...]]:
        """Filled by `plays.offers`."""
        return Cache(256)


def _mentions(clauses: tuple[Ability, ...]) -> Iterator[str]:
    for clause in clauses:
        if isinstance(clause, Triggered):
            yield from clause.events
        for past in walk(clause):
            if isinstance(past, Happened):
                for event in past.events:
                    yield from (event.removeprefix("a Ninja "), f"{event} this turn")
            elif isinstance(past, Fought):
                yield READS_RIVALS
            elif isinstance(past, Watched):
                yield from (*past.events, READS_HISTORY)
            elif reads := getattr(past, "reads", ""):
                yield reads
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
    return reading or card.compiled(_compiler.card)


def surge() -> Activated:
    return _compiler.surge()
