"""What has happened earlier in the turn, for events that a mark on a card in play cannot tell.

Each player keeps, under the words of a `Watched` event, the objects that it has happened to as that player sees it.
"""

from ....model.amounts import Amount
from ....model.context import Context
from ....model.expressions import Expression
from ....model.filters import Filter
from ....model.records import Record
from .vocabulary import THIS_TURN

HISTORY, LAST_HISTORY = "history", "last_history"
LAST_TURN, OWN_LAST_TURN, OPPONENT_LAST_TURN = "last turn", "your last turn", "the opponent's last turn"
READS_HISTORY = "reads what has happened"


class Watched(Expression, frozen=True):
    events: tuple[str, ...]
    objects: Filter
    turn: str = THIS_TURN

    @property
    def key(self) -> str:
        whose = "" if self.turn in (THIS_TURN, LAST_TURN) else f"{self.turn} "
        return f"{whose}[{self.objects}] {' or '.join(self.events)}"

    def subjects(self, context: Context) -> tuple[str, ...]:
        """Return an id for each time that it has happened."""
        history = context.value(HISTORY if self.turn == THIS_TURN else LAST_HISTORY, context.controller) or {}
        ids: tuple[str, ...] = history.get(self.key, ())
        return ids

    def __str__(self) -> str:
        return f"{self.turn} {self.key.removeprefix(f'{self.turn} ')}"


def after_a_turn(history: Record, last: Record, own_turn: bool) -> Record:
    """Return what a player remembers once a turn has ended. What is kept of the other player's last turn stays."""
    other = OPPONENT_LAST_TURN if own_turn else OWN_LAST_TURN
    kept = {key: last[key] for key in last if key.startswith(other)}
    return Record(kept | {key: history[key] for key in history if not key.startswith(other)})


class Befallen(Filter, frozen=True):
    event: Watched

    def select(self, context: Context, within: int) -> int:
        return within & context.board.roster.mask(self.event.subjects(context))

    def __str__(self) -> str:
        return f"of which it was true that {self.event}"


class Occurrences(Amount, frozen=True):
    """How often an event has happened to any of some objects. Each card drawn or won, and each Damage, counts."""

    event: Watched
    among: Filter

    def evaluate(self, context: Context) -> int:
        among = context.board.roster.names(self.among.find(context))
        return sum(id in among for id in self.event.subjects(context))

    def __str__(self) -> str:
        return f"the times that {self.event}, among [{self.among}]"
