"""Positions: immutable, hashable states of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from .bits import members
from .caches import Cache
from .cards import Card
from .errors import InputError, suggestion
from .formats.saving import write_position
from .formats.schema import OneOf, Schema, Scope
from .records import EMPTY, Record

if TYPE_CHECKING:
    from .board import Board

PLAYER = "player"
STACK = "stack"
_KEPT_ENTRIES = 3
_allocate = object.__new__


class Piece(Struct, frozen=True, gc=False):  # it is in no cycle, and the collector is spared a game's history
    """An object, a stack entry or a player (who has no card, is in the zone PLAYER and controls itself).

    `state` holds the keys of the file format, less those that are false, zero or empty.
    `order` sorts a zone as a file lists it: a library top first, the stack bottom first.
    A card on the stack is the card's own piece; an ability there is a further piece whose state names its `source`.
    """

    id: str
    card: Card | None
    zone: str
    controller: str
    owner: str
    state: Record = EMPTY
    order: int = 0


class Roster:
    """The ids of a position's pieces by index, players first. Successors share it until a piece comes or goes."""

    __slots__ = ("_depth", "_longer", "_sorted", "ids", "index", "players", "shorter")

    def __init__(self, ids: tuple[str, ...], players: tuple[str, ...]) -> None:
        self.ids = ids
        self.players = players
        self.index = dict(zip(ids, range(len(ids)), strict=True))
        self._sorted: Cache[int, tuple[str, ...]] = Cache(512)
        self._longer: Cache[str, Roster] = Cache(16)
        self._depth = 0
        self.shorter: Roster | None = None  # the one that this extends by its last id

    def extended(self, id: str) -> "Roster":
        """Return the roster with one more stack entry. Those come and go all the time, so a few are kept."""
        longer = self._longer.get(id)
        if longer is None:
            longer = Roster((*self.ids, id), self.players)
            if self._depth < _KEPT_ENTRIES:
                longer.shorter, longer._depth = self, self._depth + 1
                self._longer.store(id, longer)
        return longer

    def names(self, mask: int) -> tuple[str, ...]:
        """Return the ids in a bitset, sorted. Whatever users see is ordered by id, never by index."""
        names = self._sorted.get(mask)
        if names is None:
            ids = self.ids
            names = self._sorted.store(mask, tuple(sorted([ids[index] for index in members(mask)])))
        return names

    def mask(self, ids: tuple[str, ...]) -> int:
        """Return the bitset of those of the ids that exist."""
        mask = 0
        for id in ids:
            if id in self.index:
                mask |= 1 << self.index[id]
        return mask

    def find(self, id: str) -> int:
        """Return the index of an id that a user gave."""
        try:
            return self.index[id]
        except (KeyError, TypeError):
            raise InputError(f"no object or player has the id {id!r}{suggestion(id, self.ids)}") from None


class PositionRules(ABC):
    """What a position needs from its game."""

    name: str
    schema: Schema

    @abstractmethod
    def derive_board(self, position: "Position", previous: "Board | None", changed: int) -> "Board":
        """Apply continuous effects. `previous` is the board of a position that differs in the `changed` pieces
        (an index may be past the end of either) and perhaps in its own state.
        """

    @abstractmethod
    def describe(self, position: "Position", index: int) -> dict[str, Any]:
        """Return what an object or player is now, as plain JSON values."""

    @abstractmethod
    def move(self, position: "Position", piece: Piece, zone: str, controller: str | None) -> "Position":
        """Change an object's zone or controller, with no triggers and no state-based actions."""

    @abstractmethod
    def update(self, position: "Position", piece: Piece, changes: Record) -> "Position":
        """Change keys of a piece that the schema has accepted."""

    @abstractmethod
    def ordered_zones(self, position: "Position") -> tuple[str, ...]:
        """Return the zones whose order a rule could tell."""

    def essential_state(self, position: "Position") -> Record:
        """Return the position's own state, less whatever no rule could tell."""
        return position.state

    def implied_keys(self, card: Card, name: str, zone: str) -> dict[str, Any]:
        """Return the keys that follow from the name by which a file calls a card of several faces."""
        return {}

    def related_keys(self, card: Card, find: Callable[[str], list[Card]]) -> dict[str, Any]:
        """Return keys that hold what a card needs of others in the pool, which `find` looks up by name."""
        return {}

    def read_object(self, card: Card, zone: str, keys: dict[str, Any]) -> dict[str, Any]:
        """Fill in defaults that depend on the card. `keys` are as the file gave them, zeros included."""
        return keys

    def write_object(self, piece: Piece, keys: dict[str, Any]) -> dict[str, Any]:
        """Add whatever stops `read_object` from filling in a default that no longer holds."""
        return keys

    def prepare(self, position: "Position") -> "Position":
        """Bring a freshly read position to its one stored form, or raise InputError with all its faults."""
        return position


class Position:
    """One moment of a game. Edits return a new position and leave this one as it is."""

    __slots__ = (
        "_board", "_changed", "_identity", "_listed", "_previous", "clock", "pieces", "roster", "rulebook", "state",
    )  # fmt: skip

    def __init__(
        self,
        rulebook: PositionRules,
        pieces: tuple[Piece, ...],
        state: Record,
        clock: int,
        roster: Roster | None = None,
    ) -> None:
        self.rulebook = rulebook
        self.pieces = pieces
        self.state = state
        self.clock = clock  # greater than the size of every piece's order
        self.roster = roster or Roster(
            tuple([piece.id for piece in pieces]), tuple([piece.id for piece in pieces if piece.zone == PLAYER])
        )
        self._board: Board | None = None
        self._previous: Board | None = None
        self._changed = 0
        self._identity: Hashable = None
        self._listed: Any = None  # the solver's latest listing, whose plays `apply` need not judge again

    def successor(self, pieces: tuple[Piece, ...], state: Record, changed: int, roster: Roster) -> "Position":
        """Return a position that differs in the `changed` pieces and shares the work done on this one."""
        after = _allocate(Position)  # every edit comes through here, so it spares itself the call of __init__
        after.rulebook = self.rulebook
        after.pieces = pieces
        after.state = state
        after.clock = self.clock + 1
        after.roster = roster
        after._board = after._identity = after._listed = None
        # The board is read last because another thread may be building it, and it clears _previous afterwards.
        previous, board = self._previous, self._board
        if board is None:
            after._previous, after._changed = previous, changed | self._changed
        else:
            after._previous, after._changed = board, changed
        return after

    @property
    def board(self) -> "Board":
        """The objects as they are now, with every continuous effect applied."""
        board = self._board
        if board is None:
            board = self._board = self.rulebook.derive_board(self, self._previous, self._changed)
            self._previous = None
        return board

    def latest_board(self) -> "tuple[Board | None, int]":
        """Return the newest board at hand, without making one, and the pieces that have changed since."""
        previous, board = self._previous, self._board
        return (previous, self._changed) if board is None else (board, 0)

    @property
    def game(self) -> str:
        return self.rulebook.name

    players: tuple[str, ...] = property(attrgetter("roster.players"))  # type: ignore[assignment]

    @property
    def active(self) -> str:
        return self.state["active"]  # type: ignore[no-any-return]

    @property
    def priority(self) -> str:
        return self.state["priority"]  # type: ignore[no-any-return]

    @property
    def phase(self) -> str:
        return self.state["phase"]  # type: ignore[no-any-return]

    @property
    def turn(self) -> int:
        """The turns begun in the game by all players."""
        return self.state.get("turn", 1)  # type: ignore[no-any-return]

    def to_dict(self) -> dict[str, Any]:
        """Return the long form of the position file. Loading it gives an equal position."""
        return write_position(self)

    def describe(self, id: str) -> dict[str, Any]:
        """Return what an object or player is now, with every effect applied."""
        return self.rulebook.describe(self, self.roster.find(id))

    def with_priority(self, player: str) -> "Position":
        """Return the position with another player to act."""
        self._require(player, self.players, "priority")
        state = self.state.merged({"priority": player})
        return self.successor(self.pieces, state, 0, self.roster)

    def move(self, id: str, zone: str, controller: str | None = None) -> "Position":
        """Return the position with an object in another zone or under another controller. Nothing triggers."""
        piece = self.pieces[self.roster.find(id)]
        if piece.zone == PLAYER:
            raise InputError(f"{id!r} is a player and cannot be moved")
        self._require(zone, self.rulebook.schema.zones, "zone")
        if controller is not None:
            self._require(controller, self.players, "controller")
        return self.rulebook.move(self, piece, zone, controller)

    def update(self, id: str, /, **changes: Any) -> "Position":
        """Return the position with some keys of an object or player changed. Nothing triggers."""
        roster, schema = self.roster, self.rulebook.schema
        piece = self.pieces[roster.find(id)]
        fields = schema.player if piece.zone == PLAYER else schema.entry if piece.zone == STACK else schema.object
        scope = Scope(roster.index, roster.players)
        values = fields.read(changes, id, scope)
        if scope.faults:
            raise InputError(*scope.faults)
        return self.rulebook.update(self, piece, values)

    def _require(self, value: str, options: tuple[str, ...], place: str) -> None:
        if value not in options:
            scope = Scope({}, ())
            OneOf(options).read(value, place, scope)
            raise InputError(*scope.faults)

    def _key(self) -> Hashable:
        if self._identity is None:
            ordered = self.rulebook.ordered_zones(self)
            piles: dict[tuple[str, str], tuple[str, ...]] = {}
            for piece in sorted(self.pieces, key=lambda piece: piece.order):
                if piece.zone == STACK or piece.zone in ordered:
                    pile = (piece.zone, "" if piece.zone == STACK else piece.controller)
                    piles[pile] = (*piles.get(pile, ()), piece.id)
            contents = frozenset([(p.id, p.card, p.zone, p.controller, p.owner, p.state) for p in self.pieces])
            state: Mapping[str, Any] = self.rulebook.essential_state(self)
            self._identity = (self.game, self.players, contents, frozenset(piles.items()), state)
        return self._identity

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Position) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.rulebook, self.pieces, self.state, self.clock)

    def __repr__(self) -> str:
        objects = len(self.pieces) - len(self.players)
        return f"<Position {self.game}, {self.phase}, {self.priority} to act, {objects} objects>"
