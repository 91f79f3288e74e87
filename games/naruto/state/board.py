"""A board that knows which continuous effects are in force, and the context from which each is read."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from ....model.board import Board
from ....model.caches import Cache
from ....model.cards import Card
from ....model.context import Context
from ....model.expressions import walk
from ....model.position import STACK, Roster
from ....model.records import EMPTY, Record
from ..language.abilities import Ability, Playable, Static
from ..language.compiled import Reading, read, surge
from ..language.continuous import ContinuousEffect
from ..language.filters import THIS, Fought, TeamOf
from ..language.tags import TEXT_REPLACED, TRAIT_NON_UNIQUE, TYPE_CLIENT, TYPE_NINJA, ZONE_PLAY
from .characteristics import NarutoCharacteristics
from .keys import AMOUNT, CLAUSE, DURING, KEYWORD, LAST_OPPOSING, LAST_TEAM, NAMED, NOTES, TEXT_OF

_REMEMBERED = frozenset((NOTES, NAMED, AMOUNT, LAST_TEAM, LAST_OPPOSING))
_allocate = object.__new__
SomeEffect = TypeVar("SomeEffect", bound=ContinuousEffect)


class HeldAbility(NamedTuple):
    """An ability that an object has, and the id of the object on whose card it is printed."""

    ability: Ability
    text_of: str


class ActiveStatic(NamedTuple):
    """A static ability in force. `memory` is the state of its source, or the record that an effect left behind."""

    static: Static
    source: int
    controller: int
    memory: Record
    text_of: str


class Reads(NamedTuple):
    """What continuous text asked: the objects that it tested for each tag, and the values of each object."""

    tags: dict[str, int]
    values: dict[int, tuple[str, ...]]


class NarutoBoard(Board):
    __slots__ = ("edited", "granted", "kept_plays", "memo", "mentioned", "plain", "reads", "statics")

    characteristics: list[NarutoCharacteristics]
    plain: list[NarutoCharacteristics]  # before any continuous text is applied
    statics: Mapping[type[ContinuousEffect], list[ActiveStatic]]
    granted: Mapping[int, list[HeldAbility]]
    edited: int  # the objects that continuous text changes
    reads: Reads
    mentioned: frozenset[str]  # see `Reading.mentioned`: this is for every card, wherever it is
    memo: Cache[object, Any] | None
    kept_plays: Cache[object, Any]  # shared by the boards of one roster: see `plays.carry_over`

    def keep_text_of(self, other: "NarutoBoard") -> None:
        self.statics, self.granted, self.uncertainties = other.statics, other.granted, other.uncertainties
        self.reads, self.mentioned, self.memo = other.reads, other.mentioned, None

    def in_state(self, state: Record) -> "NarutoBoard":
        """Return this board for a position with the same objects. Most steps of a game change nothing else."""
        new = _allocate(NarutoBoard)
        new.pieces, new.roster, new.state, new.everything = self.pieces, self.roster, state, self.everything
        new.characteristics, new.tags, new.plain, new.edited = self.characteristics, self.tags, self.plain, self.edited
        new.statics, new.granted, new.uncertainties = self.statics, self.granted, self.uncertainties
        new.reads, new.mentioned, new.memo = self.reads, self.mentioned, None
        new.kept_plays = self.kept_plays
        return new

    def answers(self) -> Cache[object, Any]:
        """Return the cache of what many declarations on this board ask for."""
        if self.memo is None:
            self.memo = Cache(4096)
        return self.memo

    def reading(self, index: int) -> Reading:
        card: Card = self.pieces[index].card  # type: ignore[assignment]
        return card.reading or read(card)

    def abilities(self, index: int) -> list[HeldAbility]:
        """Return a card's printed abilities, then those that it was given, whether or not they are working."""
        id = self.pieces[index].id
        printed = [] if TEXT_REPLACED in self.characteristics[index].tags else self.reading(index).abilities
        return [*(HeldAbility(ability, id) for ability in printed), *self.granted.get(index, ())]

    def namesakes(self, index: int, player: int) -> int:
        """Return the Ninjas and Clients of a player that keep a card out of play by having its name."""
        if self.characteristics[index].tags.isdisjoint((TYPE_NINJA, TYPE_CLIENT)):
            return 0
        others = self.having(f"controller:{self.roster.ids[player]}", self.tags.get(ZONE_PLAY, 0) & ~(1 << index))
        others &= self.tags.get(TYPE_NINJA, 0) | self.tags.get(TYPE_CLIENT, 0)
        found = 0
        for name in self.value("name", index):
            found |= self.having(f"name:{name}", others)
        return 0 if not found or self.having(TRAIT_NON_UNIQUE, 1 << index) else found


def board_of(context: Context) -> NarutoBoard:
    return context.board  # type: ignore[return-value]


def ability_of(board: NarutoBoard, entry: int) -> Playable | None:
    """Return the text that an entry on the chain follows, if it names any."""
    state: Record = board.pieces[entry].state
    if KEYWORD in state:
        return surge()
    reading = board.reading(board.roster.index[state[TEXT_OF]] if TEXT_OF in state else entry)
    if "source" not in state:
        return reading.spell
    printed = reading.triggered if state.get("action") == "trigger" else reading.activated
    found, number = (reading.clauses, state.get(CLAUSE, 0)) if TEXT_OF in state else (printed, state.get("ability", 0))
    ability = found[number - 1] if 0 < number <= len(found) else None
    return ability if isinstance(ability, Playable) else None


def recall(memory: Record, roster: Roster) -> Record:
    """Turn the notes of a record into the names that its text can use."""
    if _REMEMBERED.isdisjoint(memory):
        return EMPTY
    bound: dict[str, Any] = {name: roster.mask(ids) for name, ids in memory.get(NOTES, {}).items()}
    kept: dict[str, Any] = {key: memory.get(key) for key in (NAMED, LAST_TEAM, LAST_OPPOSING)}
    return Record(bound).merged({**kept, "#that many": memory.get(AMOUNT)})


def last_teams(values: Mapping[str, Any], ability: Ability) -> dict[str, Any]:
    """Return what an effect must remember of the Teams of its source, which is leaving play."""
    asks = any(isinstance(node, TeamOf | Fought) and node.ninjas == THIS for node in walk(ability))
    return {LAST_TEAM: values.get("team"), LAST_OPPOSING: values.get("opposing")} if asks else {}


class SourceContext(Context):
    """Where a continuous effect or a trigger is read from. Facts are read through `play`, the context that is asking.

    While that play is being declared, its source is seen as it would be on the chain.
    """

    def __init__(self, play: Context, source: int, controller: int, memory: Record) -> None:
        board = play.board
        super().__init__(board, source, controller)
        self.play = play
        if source == play.source and play.offer is not None and board.pieces[source].zone != STACK:
            self.user, self.x, self.alternative = play.user, play.x, play.alternative
        elif memory:
            self.user = board.roster.index.get(memory.get("user", ""), -1)
            self.x, self.alternative = memory.get("x", 0), memory.get("alternative")
        if memory:
            self.bound = recall(memory, board.roster)

    def having(self, tag: str, within: int) -> int:
        return self.play.having(tag, within)

    def value(self, attribute: str, index: int) -> Any:
        play = self.play
        if index == play.source and play.offer is not None:
            if attribute == "user":
                return (self.board.roster.ids[play.user],) if play.user >= 0 else ()
            if attribute == "targets":
                return [id for slot in play.targets for id in self.board.roster.names(slot)]
            if attribute in ("cost", "cost_symbols") and play.offer.action == "jutsu":
                return board_of(play).reading(index).face.cost_numbers(play.alternative, play.x)[attribute]
        return play.value(attribute, index)


class Application(NamedTuple):
    """A continuous effect that applies to some objects."""

    objects: int
    source_context: SourceContext
    active_static: ActiveStatic

    @property
    def cause(self) -> str:
        board, text = self.source_context.board, self.active_static.static.text
        return (
            f'{board.label(self.active_static.source)} ("{text}")' if text else board.label(self.active_static.source)
        )


def applications(
    context: Context, kind: type[SomeEffect], within: int, **field: object
) -> Iterator[tuple[SomeEffect, Application]]:
    """Yield the continuous effects of one kind, with this value of one field, that apply now to any of some objects."""
    board = board_of(context)
    wanted = next(iter(field.items()), None)
    for active_static in board.statics.get(kind, ()):
        continuous: SomeEffect = active_static.static.continuous  # type: ignore[assignment]
        if wanted and getattr(continuous, wanted[0]) != wanted[1]:
            continue
        source_context = SourceContext(context, active_static.source, active_static.controller, active_static.memory)
        if active_static.static.condition.holds(source_context) and (
            objects := continuous.objects.select(source_context, within)
        ):
            if DURING not in active_static.memory:
                board.require_known("text", 1 << active_static.source)
            yield continuous, Application(objects, source_context, active_static)
