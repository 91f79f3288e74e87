"""What has happened earlier in the turn, for events that a mark on a card in play cannot tell.

Each player keeps, under the words of a `Watched` event, the objects that it has happened to as that player sees it.
"""

from ....model.amounts import Amount
from ....model.context import Context
from ....model.expressions import Expression
from ....model.filters import Filter

HISTORY, LAST_HISTORY = "history", "last_history"
READS_HISTORY = "reads what has happened"


class Watched(Expression, frozen=True):
    events: tuple[str, ...]
    objects: Filter
    last_turn: bool = False

    @property
    def key(self) -> str:
        return f"[{self.objects}] {' or '.join(self.events)}"

    def subjects(self, context: Context) -> tuple[str, ...]:
        """Return an id for each time that it has happened."""
        history = context.value(LAST_HISTORY if self.last_turn else HISTORY, context.controller) or {}
        ids: tuple[str, ...] = history.get(self.key, ())
        return ids

    def __str__(self) -> str:
        return f"{'last' if self.last_turn else 'this'} turn {self.key}"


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
