"""What has happened this turn: one count for each player and fact."""

from collections.abc import Iterable

from .....model.amounts import ONE, Amount, Stat
from .....model.bits import members
from .....model.board import Board
from .....model.conditions import COMPARISONS, Compare, Condition, Where
from .....model.context import Context
from .....model.edits import change, piece_of
from .....model.errors import NotUnderstoodError
from .....model.filters import ANYTHING, AnyOf, Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from .....model.position import Position
from .....model.records import EMPTY, Record
from ...language.tags import (
    STATE_ATTACKED_THIS_TURN,
    STATE_ATTACKING,
    STATE_ENTERED_ATTACKING,
    STATE_ENTERED_THIS_TURN,
    STATE_SUMMONING_SICK,
    ZONE_PLAYER,
)
from ..schema.keys import THIS_TURN
from .chosen_words import COLOR_NAMES
from .queries import ActivePlayer, Linked

_MANY = 10**6
_COUNTED = {
    "attacked": "the number of attacks{} by {}",
    "cast": "the number of {kind} spells cast{} by {}",
    "crimes": "the number of crimes committed{} by {}",
    "damage_taken": "the damage dealt{} to {}",
    "descended": "the number of descents{} by {}",
    "searched": "the number of library searches{} by {}",
    "died": "the number of creatures that died{} under the control of {}",
    "discarded": "the number of cards discarded{} by {}",
    "entered": "the number of {kind} permanents that entered{} under the control of {}",
    "life_gained": "the life gained{} by {}",
    "life_lost": "the life lost{} by {}",
    "permanents_left": "the number of permanents that left{} under the control of {}",
    "cards_left_graveyard": "the number of cards that left{} from the graveyard of {}",
}


def record(position: Position, player: str, fact: str, n: int = 1) -> Position:
    """Add to one of a player's counts."""
    return record_each(position, player, (fact,), n) if n else position


def record_each(position: Position, player: str, facts: Iterable[str], n: int = 1) -> Position:
    """Add a positive number to several of a player's counts, in one edit."""
    piece = piece_of(position, player)
    counts = dict(piece.state.get(THIS_TURN, EMPTY))
    for fact in facts:
        counts[fact] = counts.get(fact, 0) + n
    return change(position, piece, {THIS_TURN: Record(counts)})


def count(board: Board, player: int, fact: str) -> int:
    times: int = board.pieces[player].state.get(THIS_TURN, EMPTY).get(fact, 0)
    return times


class ThisTurn(Amount, frozen=True):
    """The total of one count over some players."""

    fact: str
    players: Filter
    turn: str = "this_turn"  # or "last_turn"

    def evaluate(self, context: Context) -> int:
        players = self.players.select(context, (1 << len(context.board.roster.players)) - 1)
        return sum((context.value(self.turn, player) or EMPTY).get(self.fact, 0) for player in members(players))

    def __str__(self) -> str:
        fact, _, kind = self.fact.partition(":")
        words = _COUNTED.get(fact, "the number of {fact}{} by {}")
        kind = COLOR_NAMES.get(kind, kind).replace("_", " ")
        return words.format(f" {self.turn.replace('_', ' ')}", self.players, kind=kind, fact=fact.replace("_", " "))


class Some(Amount, frozen=True):
    """How many of the things that `total` counts fit a filter. Only those that can still be `seen` can be examined.

    When the total is no more than a sign that `others` exist, their number is not known. `watched` counts those that
    fit, and all of them, among the events that happened in play and were not just stated by a file.
    """

    total: Amount
    fitting: Filter
    seen: Filter = AnyOf(())
    others: bool = False
    watched: tuple[Amount, Amount] | None = None

    def bounds(self, context: Context) -> tuple[int, int]:
        seen, total = self.seen.find(context), self.total.evaluate(context)
        least = self.fitting.select(context, seen).bit_count()
        most = least + (_MANY * total if self.others else max(0, total - seen.bit_count()))
        if self.watched is None or least == most:
            return least, most
        fitted, examined = (each.evaluate(context) for each in self.watched)
        return max(least, fitted), min(most, fitted + max(0, total - examined))

    def evaluate(self, context: Context) -> int:
        least, most = self.bounds(context)
        if least != most:
            raise self.uncertainty()
        return least

    def uncertainty(self) -> NotUnderstoodError:
        return NotUnderstoodError(f"{self}, of which a position keeps only the total")

    def __str__(self) -> str:
        return f"{self.total} (counting only {self.fitting})"


class SomeCompare(Condition, frozen=True):
    """A comparison that is settled if it comes out the same whatever the things that cannot be seen were."""

    some: Some
    comparison: str
    amount: Amount

    def holds(self, context: Context) -> bool:
        (least, most), number = self.some.bounds(context), self.amount.evaluate(context)
        cases = (least, most, min(max(number, least), most))
        answers = {COMPARISONS[self.comparison](case, number) for case in cases}
        if len(answers) > 1:
            raise self.some.uncertainty()
        return answers.pop()

    def __str__(self) -> str:
        return f"{self.some} {self.comparison} {self.amount}"


ATTACKS = all_of(Tagged(STATE_ATTACKING), Not(Tagged(STATE_ENTERED_ATTACKING)))  # as it was declared to (508.4)
ATTACKED = any_of(ATTACKS, Tagged(STATE_ATTACKED_THIS_TURN))
# On its owner's turn, a permanent that is summoning sick has entered since the turn began.
ENTERED = any_of(
    Tagged(STATE_ENTERED_THIS_TURN),
    all_of(Tagged(STATE_SUMMONING_SICK), Belonging("controller", ActivePlayer()), Belonging("owner", ActivePlayer())),
)
WAS_DAMAGED = any_of(
    Where(Compare(Stat("damage", Candidate()), ">=", ONE)),
    Linked("damaged_by", ANYTHING),
    all_of(Tagged(ZONE_PLAYER), Where(Compare(ThisTurn("damage_taken", Candidate()), ">=", ONE))),
)


class AfterTheFirstTurn(Condition, frozen=True):
    def holds(self, context: Context) -> bool:
        return bool(context.board.state.get("turn", 1) > 1)

    def __str__(self) -> str:
        return "there was a turn before this one"
