"""What led to a node, kept so that what each player knows can be worked out if it is ever asked for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...model.position import Position
from ..contract.execution import Event, Options

UNANSWERED = ...


class Asked(NamedTuple):
    """A question or a shuffle, and its answer. `clock` is the position's at that time."""

    player: str
    kind: str
    options: Options
    answer: Any
    clock: int


class Shown(NamedTuple):
    """Cards that one player, or with no `viewer` all, got to see."""

    ids: tuple[str, ...]
    viewer: str | None
    in_place: bool


class Taken(NamedTuple):
    """A move or an answer. The first of a line of play keeps the node at which it was made, as its `origin`."""

    player: str | None
    move: Any
    payment: Any
    origin: Any


class History:
    """The position after one unit of play, what was asked and shown on the way, and the history before it.

    A partial one has stopped at a question. One with a move `taken` changes nothing, and marks that decision.
    `knowledge` is where the toolkit keeps what it has worked out, by player.
    """

    __slots__ = ("events", "is_partial", "knowledge", "position", "previous", "record", "taken")

    def __init__(
        self,
        position: Position,
        previous: "History | None" = None,
        record: Sequence[Asked | Shown] = (),
        events: Sequence[Event] = (),
        is_partial: bool = False,
        taken: Taken | None = None,
    ) -> None:
        # A copy has no board, which would keep a whole game's indexes alive.
        self.position = (
            position
            if taken
            else Position(position.rulebook, position.pieces, position.state, position.clock, position.roster)
        )
        self.previous, self.record, self.events, self.is_partial = previous, tuple(record), tuple(events), is_partial
        self.taken = taken
        self.knowledge: dict[str, Any] | None = None

    def after_move(self, taken: Taken) -> "History":
        return History(self.position, self, taken=taken)

    def __reduce__(self) -> tuple[Any, ...]:
        """A chain of thousands would overflow the stack if each were pickled inside the next."""
        links, link = [], self
        while True:
            links.append((link.position, link.record, link.events, link.is_partial, link.taken, link.knowledge))
            if link.previous is None:
                return _chained, (links[::-1],)
            link = link.previous


def _chained(links: Sequence[Any]) -> History | None:
    history = None
    for position, record, events, is_partial, taken, knowledge in links:
        history = History(position, history, record, events, is_partial, taken)
        history.knowledge = knowledge
    return history
