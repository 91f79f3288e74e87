"""The context in which a Magic spell or ability resolves."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ....model.bits import members
from ....model.board import Board, Characteristics
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression
from ....model.filters import AnyOf, Bound, Filter, Named, Target, This, You
from ....model.position import Piece, Position
from ....model.records import Record
from ....solver.contract.execution import Chooser, Execution
from ..events.damage import DamageEvent
from ..events.entering import Arrival, announce_arrivals
from ..events.execution import in_turn_order
from ..language.tags import ZONE_BATTLEFIELD, ZONE_STACK
from ..state.objects.last_known import recall, snapshot
from ..state.schema.keys import COUNTERS, TRIGGER

_REFERENCES = (Target, This, Bound)


class MagicExecution(Execution):
    """Adds last known information (608.2h) and the names that earlier instructions give to objects and numbers.

    `actor` is the player carrying out the current instruction. `stale` holds the source if it left its zone before
    the resolution: it can still be looked up, but the card is a new object that the effect cannot touch (400.7).
    """

    bound: Any
    stale = 0
    ceasing = 0  # abilities that were countered, which are removed last
    entering = 0  # permanents that are not quite on the battlefield yet
    replacing: tuple[tuple[int, Expression], ...] = ()  # the replacement effects being applied, with their sources
    arrivals: list[Arrival] | None = None  # what has entered while `entering_together`
    last_damage: tuple[Board, list[DamageEvent], list[DamageEvent]] | None = None  # before it, as meant, and as dealt
    about_to_enter: Mapping[int, tuple[str, Record]] = {}  # cards, each with its controller and keys to be
    _watched = 0
    _seen: tuple[tuple[int, Board], ...] = ()
    _recalled: dict[int, Characteristics] = {}  # noqa: RUF012 - replaced, never changed

    def __init__(self, position: Position, entry: Piece, chooser: Chooser | None = None) -> None:
        super().__init__(position, entry, chooser)
        self.actor = self.controller
        self.bound = {}

    def recall(self, index: int, snapshot: Any) -> None:
        """Look an object up from now on as it was before it left."""
        self._recalled = self._recalled | {index: recall(snapshot)}
        self._watched |= 1 << index

    def remember(self, objects: int) -> None:
        """Keep what some permanents and spells are now, in case they are about to leave."""
        board = self.position.board
        objects &= _in_play(board)
        if objects:
            self._seen = ((objects, board), *self._seen)
            self._watched |= objects

    def having(self, tag: str, within: int) -> int:
        # A search of a zone reads objects as they are. Only a question about particular objects looks back.
        board = self.position.board
        looks_back = within and not within & ~self._watched and (self._recalled or within & ~_in_play(board))
        if not looks_back or tag.startswith("zone:"):
            return board.having(tag, within) if board.uncertainties else board.tags.get(tag, 0) & within
        found = 0
        for index in members(within):
            past = self._last_known(index, tag.partition(":")[0])
            found |= board.having(tag, 1 << index) if past is None else (tag in past.tags) << index
        return found

    def value(self, attribute: str, index: int) -> Any:
        past = self._last_known(index, attribute) if self._watched >> index & 1 and attribute != "id" else None
        return self.position.board.value(attribute, index) if past is None else past.values.get(attribute)

    def characteristics_of(self, index: int, attribute: str) -> Characteristics:
        past = self._last_known(index, attribute) if self._watched >> index & 1 else None
        return past or super().characteristics_of(index, attribute)

    def _last_known(self, index: int, attribute: str) -> Characteristics | None:
        if index in self._recalled:
            characteristics = self._recalled[index]
            if f"doubt:{attribute}" in characteristics.tags:
                raise NotUnderstoodError(f"the last known {attribute} of {self.board.label(index)}")
            return characteristics
        piece = self.position.pieces[index]
        if piece.zone in ("battlefield", "stack") or (attribute.startswith("counter") and COUNTERS in piece.state):
            return None  # a card that has counters got them after it left
        board = self.last_seen(index)
        board.require_known(attribute, 1 << index)
        return board.characteristics[index]

    def last_seen(self, index: int) -> Board:
        """Return the board as it was before an object left play in this resolution, or else as it is."""
        if self.position.pieces[index].zone in ("battlefield", "stack"):
            return self.board
        return next((board for objects, board in self._seen if objects >> index & 1), self.board)

    @contextmanager
    def looking_back(self, objects: int) -> Iterator[None]:
        """Read for a while even the objects that have come back as they were before they left."""
        recalled = self._recalled
        for seen, board in reversed(self._seen):
            for index in members(seen & objects):
                self.recall(index, snapshot(board, index))
        try:
            yield
        finally:
            self._recalled = recalled

    def departed(self, objects: int) -> int:
        """Return those of the objects that have left the battlefield or the stack during this resolution."""
        return objects & self._watched & ~_in_play(self.board) & ~sum(1 << index for index in self._recalled)

    def zone(self, name: str) -> int:
        return self.position.board.tags.get(f"zone:{name}", 0) & ~(self.entering & ~(1 << max(self.source, 0)))

    @contextmanager
    def entering_together(self) -> Iterator[None]:
        """Hold back what triggers on permanents entering, and then let it see them all."""
        if self.arrivals is not None:
            yield
            return
        arrivals = self.arrivals = []
        try:
            yield
        finally:
            self.arrivals = None
        announce_arrivals(self, arrivals)

    def zone_of(self, player: int, name: str) -> int:
        """Return the objects that a player has in a zone."""
        return self.zone(name) & self.board.tags.get(f"controller:{self.position.roster.ids[player]}", 0)

    def library(self, player: int) -> list[int]:
        """Return a player's library, top first."""
        return self.board.in_order(self.zone_of(player, "library"))

    def player(self, relation: str, index: int) -> int:
        """Return the `controller` or `owner` of an object."""
        return self.position.roster.index[self.value(relation, index)]

    def in_turn_order(self, players: int) -> list[int]:
        return in_turn_order(self.position, players)

    def affected(self, objects: Filter) -> int:
        """Return the objects that an instruction applies to. A group becomes what a later "they" means."""
        if isinstance(objects, AnyOf) and (players := objects.parts[0].select(self, self.zone("player"))):
            self.bound.setdefault("that player", players)  # "each opponent and each creature they control"
        found = objects.find(self)
        if not isinstance(objects, _REFERENCES):
            self.bound["it"] = found
        elif not isinstance(objects, Target):
            found &= ~self.stale
        if isinstance(objects, AnyOf) and This() in objects.parts and self.source >= 0:
            found &= ~(self.stale & 1 << self.source)
        return found

    @contextmanager
    def singling_out(self, group: Filter, index: int) -> Iterator[None]:
        """Let the pronouns for a group mean just one of its members for a while."""
        bound, targets, candidate = self.bound, self.targets, self.candidate
        self.candidate = index
        if isinstance(group, Target):
            slot = self.first_slot + group.slot
            self.targets = (*targets[:slot], 1 << index, *targets[slot + 1 :])
        elif isinstance(group, AnyOf) and all(isinstance(part, Target) for part in group.parts):
            slots = [self.first_slot + part.slot for part in group.parts if isinstance(part, Target)]
            self.targets = tuple([each & 1 << index if n in slots else each for n, each in enumerate(targets)])
        elif not isinstance(group, This | You | Named):
            is_player = index < len(self.position.players)
            self.bound = bound | {
                group.name if isinstance(group, Bound) else "that player" if is_player else "it": 1 << index
            }
        try:
            yield
        finally:
            self.bound, self.targets, self.candidate = bound, targets, candidate

    def bind(self, name: str, value: Any) -> None:
        self.bound[name] = value

    def record(self, participle: str, objects: int) -> None:
        """Add to the objects that were "destroyed this way", or the like."""
        self.bound[participle] = self.bound.get(participle, 0) | objects

    def count(self, number: int) -> None:
        """Set what "that much" means. Where a triggering event measured something else, it is left in doubt."""
        if TRIGGER in self.entry.state and self.bound.get("that much", 1) not in (0, 1, number):
            self.bound.pop("that much")
        else:
            self.bound["that much"] = number

    def set_aside(self, cards: int) -> None:
        """Make some cards the ones that "from among them" and "the rest" refer to."""
        self.bound |= {"pool": cards, "intact": cards, "taken": 0}

    def labels(self, objects: int) -> str:
        roster = self.position.roster
        return ", ".join(self.board.label(roster.index[id]) for id in roster.names(objects)) or "nothing"

    def report(self, kind: str, message: str) -> None:
        """Tell something that the acting player does."""
        player = self.position.roster.ids[self.actor]
        self.tell(kind, player, f"{player} {message}.")


class AsTheyLeft(Filter, frozen=True):
    """Some `objects`, judged by what they were as this resolution took them off the battlefield."""

    objects: Filter

    def select(self, context: Context, within: int) -> int:
        if not isinstance(context, MagicExecution):
            raise NotUnderstoodError(str(self))
        with context.looking_back(within):
            return self.objects.select(context, within)

    def __str__(self) -> str:
        return f"{self.objects}, as it left"


def _in_play(board: Board) -> int:
    return board.tags.get(ZONE_BATTLEFIELD, 0) | board.tags.get(ZONE_STACK, 0)
