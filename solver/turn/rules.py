"""What the game tree needs to know about a game's turns. The tree itself knows no phase, step or kind of combat."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from ...model.cards import Card
from ...model.costs import Payment
from ...model.errors import InputError
from ...model.moves import Move
from ...model.position import Position
from ...model.records import Record
from ..contract.execution import Chooser, Event
from ..contract.game import Game
from ..legality.api import game_of
from .spaces import MoveSpace

PRIORITY = "priority"
AUTOMATIC = "automatic"

Decklists = Mapping[str, Mapping[str, Sequence[Card]]]  # player -> section of the deck -> every copy of every card


class Successor(NamedTuple):
    position: Position
    events: Sequence[Event] = ()


class TurnRules(ABC):
    """All that a later step depends on is in the position, so a saved position goes on as the original would.

    A unit (`decline`, `advance` or `make`) is run again from its start for each answer to one of its questions, so it
    should be one turn-based action, or a few that seldom ask. It raises NotUnderstoodError if its result is not
    certain. When it leaves PRIORITY pending, it has done whatever precedes priority, such as state-based actions.
    """

    # Priority within a step

    # Whether the whole stack resolves once all have passed, after which the first chance to play moves on a seat.
    resolves_in_one_go = False

    def next_to_act(self, position: Position, opener: str) -> str:
        """Say who acts after a play or a unit, if no trigger waits. `opener` has the first chance to play."""
        return position.priority

    def due(self, position: Position) -> Sequence[Record]:
        """Return the waiting triggers that come next. Each has a `source`, and all have one `controller`."""
        return ()

    def is_optional(self, position: Position, trigger: Record) -> bool:
        """Say whether a waiting trigger may be left undeclared."""
        return False

    def decline(self, position: Position, chooser: Chooser | None) -> Position:
        """Drop the triggers that are due."""
        return position

    @abstractmethod
    def losers(self, position: Position) -> tuple[str, ...]:
        """Return the players who have lost. The game is over when at most one has not, and drawn when all have."""

    # Whole games

    def set_up(self, decks: Decklists, first: str, toss: bool, life: int | None) -> dict[str, Any]:
        """Return the position file, with cards in place of names, from which `advance` shuffles and deals.

        With `toss`, `first` has only won the right to say who begins. `life` replaces the usual starting life.
        """
        raise _no_turns()

    def pending(self, position: Position) -> str:
        """Say what comes next: PRIORITY, AUTOMATIC, or a kind of move that `position.priority` is to make.

        The kinds are "mulligan", "attack", "block", "damage" and "organize".
        """
        return PRIORITY

    def advance(self, position: Position, chooser: Chooser | None) -> Successor:
        """Take the next turn-based action: AUTOMATIC is pending, or all have passed with nothing to resolve."""
        raise _no_turns()

    def space(self, position: Position, kind: str, subject: str | None = None) -> MoveSpace:
        """Return the moves of one kind, as if it were due now, or raise InputError if the game has no such kind.

        `subject` is the player who blocks or the source of damage; by default, whichever is next.
        """
        raise InputError(f"{position.game} has no {kind!r} moves")

    def subject_of(self, position: Position, move: Move) -> str | None:
        """Return the `subject` of the space that a move belongs to."""
        return move.source

    def make(self, position: Position, move: Move, payment: Payment | None, chooser: Chooser | None) -> Successor:
        """Carry out a legal move, as if it were due now. Raise InputError for a wrong payment."""
        raise _no_turns()

    def loop_key(self, position: Position) -> Hashable:
        """Return what must recur for a run of mandatory actions to be a loop: the position, less what only counts."""
        return position


def _no_turns() -> InputError:
    return InputError("this game's turns are not played out, so its tree ends with the phase")


class TurnBasedGame(Game):
    turn_rules: TurnRules


def turn_rules_of(position: Position) -> TurnRules:
    rules: TurnRules = game_of(position).turn_rules  # type: ignore[attr-defined]
    return rules
