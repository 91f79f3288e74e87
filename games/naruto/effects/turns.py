"""Instructions that add or skip turns and phases, and limits on how often an effect applies."""

from msgspec.structs import replace

from ....model.amounts import Amount
from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.effects import Effect
from ....model.filters import Filter
from ....model.records import EMPTY
from ..events.actions import NarutoExecution
from ..state.keys import CHANGES, OWED
from .flow import Instruction, May, can_be_done, in_order, steps_of


class Owe(Instruction, frozen=True):
    """Give some players an extra turn or Battle Phase, or have them skip the next phase of some kind."""

    players: Filter
    what: str

    def act(self, run: NarutoExecution) -> int:
        players = self.players.find(run) & 0b11
        for player in members(players):
            owed = run.position.pieces[player].state.get(OWED, EMPTY)
            run.change(player, {OWED: owed.merged({self.what: owed.get(self.what, 0) + 1})})
            run.report("change", player, f"has one more {self.what} to come")
        return players

    def __str__(self) -> str:
        return f"{self.players} has one more {self.what} to come"


class Limited(Effect, frozen=True):
    """A triggered effect that applies only so often in a turn. Declining it uses none of that up."""

    effect: Effect
    most: Amount

    def _uses(self, run: NarutoExecution) -> tuple[str, int]:
        words = f"has applied effect {run.bound.get('#ability')}"
        marks = run.position.pieces[run.source].state.get(CHANGES, ())
        return words, sum(str(mark.get("value")).startswith(f"{words},") for mark in marks)

    def possible(self, run: NarutoExecution) -> bool:
        first = steps_of(self.effect)[0]
        return self._uses(run)[1] < self.most.evaluate(run) and can_be_done(first, run)

    def perform(self, run: NarutoExecution) -> None:
        words, count = self._uses(run)
        if count >= self.most.evaluate(run):
            return
        first, *rest = steps_of(self.effect)
        note = (first.note or "applied") if isinstance(first, May) else ""
        (in_order(replace(first, note=note), *rest) if isinstance(first, May) else self.effect).perform(run)
        if not note or f"#{note}" in run.bound:
            run.mark(run.source, f"{words}, time {count + 1}")

    def __str__(self) -> str:
        return f"at most {self.most} times a turn, ({self.effect})"


class Spent(Condition, frozen=True):
    """The player has already used, in this game, the once-a-game effect of a card of this name."""

    def holds(self, context: Context) -> bool:
        return bool(context.having(f"mark:{spent_mark(context)}", 1 << context.controller))

    def __str__(self) -> str:
        return "you have used it in this game"


def spent_mark(context: Context) -> str:
    return f"has spent {min(context.value('name', context.source) or ('',))}"
