"""The fixed action space: what each number means, and which object holds each place."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from ..games.common.formats.decklists import SIDEBOARD
from ..games.common.registry import game_named, package_of
from ..model.errors import InputError, TooLargeError, suggestion
from ..model.position import PLAYER, STACK, Piece, Position
from ..solver.analysis.move_steps import SIGNS, SubAction
from .views import unseen

WORD_ROOM = 128  # kept larger than any game's list, so that a new word moves no other action
_ROOM = {"face": 4, "ability": 16, "mode": 8, "alternative": 4, "number": 100, "option": 400, STACK: 24}
_LEAST = {"face": 1, "ability": 1, "mode": 1, "alternative": 1, "number": 0, "option": 0}
_MOST_ROOM = 20_000


class Layout:
    """The actions in order: signs, words, each kind of number, the stack, and each side's player and zones.

    Side 0 is the player who acts or observes, and the others follow in turn order.
    """

    def __init__(self, game: str, seats: int, room: Mapping[str, int]) -> None:
        self.game, self.seats, self.observer = game, seats, package_of(game).observer
        self.zones = game_named(game).schema.zones
        self.room = _room({**_ROOM, **self.observer.room}, room)
        picks = [*SIGNS, *[SubAction("word", word) for word in self.observer.words]]
        picks += [SubAction("unused", place) for place in range(len(self.observer.words), WORD_ROOM)]
        picks += [SubAction(kind, least + step) for kind, least in _LEAST.items() for step in range(self.room[kind])]
        self._numbers = {pick: number for number, pick in enumerate(picks)}
        self.names = [str(value) if kind == "sign" else f"{kind} {value}" for kind, value in picks]
        self.first_object = len(picks)
        self.first_row: dict[tuple[int, str], int] = {}
        for side, zone in [(0, STACK), *((side, zone) for side in range(seats) for zone in (PLAYER, *self.zones))]:
            self.first_row[side, zone] = len(self.names) - self.first_object
            pile = STACK if zone == STACK else f"{self.side_name(side)} {zone}"
            self.names += [pile] if zone == PLAYER else [f"{pile} {n + 1}" for n in range(self.room[zone])]

    def side_name(self, side: int) -> str:
        return "own" if side == 0 else "opponent" if self.seats == 2 else f"opponent{side}"

    def number(self, pick: SubAction, rows: Mapping[str, int]) -> int:
        if pick.kind == "object":
            return self.first_object + rows[pick.value]
        if pick not in self._numbers:
            needed = pick.value - _LEAST[pick.kind] + 1
            raise _too_large(f"a move needs the {pick.kind} {pick.value}", pick.kind, self.room[pick.kind], needed)
        return self._numbers[pick]


def _room(defaults: dict[str, int], given: Mapping[str, Any]) -> dict[str, int]:
    for key, size in given.items():
        if key not in defaults:
            raise InputError(f"room: expected one of {', '.join(defaults)}, got {key!r}{suggestion(key, defaults)}")
        if type(size) is not int or not 0 <= size <= _MOST_ROOM:
            raise InputError(f"room.{key}: expected a whole number from 0 to {_MOST_ROOM:,}, got {size!r}")
    return {**defaults, **given}


def _too_large(cause: str, key: str, room: int, needed: int) -> TooLargeError:
    return TooLargeError(f"{cause}, but there is room for {room}; room={{{key!r}: {needed}}} would hold it")


class Table:
    """The objects that one player is faced with, each in its row. A row's number gives its object's action.

    A card in a secret zone has a row only if it is seen or `offered`. `shown` are those that the decision reveals.
    A card outside the game has one only if it is offered, and borrows it from the library, which has many to spare.
    """

    def __init__(
        self, layout: Layout, position: Position, viewer: str, offered: Collection[str], shown: Collection[str]
    ) -> None:
        self.position, self.viewer = position, viewer
        self.hidden = unseen(position, viewer, shown)
        players, observer = position.players, layout.observer
        self.sides = {name: (seat - players.index(viewer)) % len(players) for seat, name in enumerate(players)}
        piles: dict[tuple[int, str], list[Piece]] = defaultdict(list)
        for piece in position.pieces:
            if SIDEBOARD in piece.state:
                if piece.id in offered:
                    piles[self.sides[piece.controller], observer.piled_zones[0]].append(piece)
            elif piece.id not in self.hidden or piece.zone not in observer.secret_zones or piece.id in offered:
                piles[0 if piece.zone == STACK else self.sides[piece.controller], piece.zone].append(piece)
        self.rows: dict[str, int] = {}
        for (side, zone), pile in piles.items():
            if zone != PLAYER and len(pile) > layout.room[zone]:
                whose = "the" if zone == STACK else f"{pile[0].controller}'s"
                raise _too_large(f"{whose} {zone} has {len(pile)} objects", zone, layout.room[zone], len(pile))
            first = layout.first_row[side, zone]
            pile.sort(key=self._place)
            self.rows.update({piece.id: first + place for place, piece in enumerate(pile)})

    def _place(self, piece: Piece) -> tuple[str, int]:
        """The stack is top first. Cards shown out of a secret zone go by name, because their order is secret too."""
        if piece.zone == STACK:
            return "", -piece.order
        position = self.position
        revealed = piece.id not in self.hidden and not package_of(position.game).observer.sees(
            position, self.viewer, piece
        )
        return piece.card.name if revealed and piece.card else "", piece.order
