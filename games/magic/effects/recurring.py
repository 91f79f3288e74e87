"""Effects that repeat, or that count how often their ability has resolved this turn."""

from __future__ import annotations

from collections.abc import Mapping

from ....model.amounts import Amount
from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.effects import Effect, UnreadEffect
from ....model.errors import NotUnderstoodError
from ....model.position import STACK
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..events.execution import update
from ..state.schema.keys import LAST_KNOWN, TIMES_RESOLVED, USED_THIS_TURN
from .execution import MagicExecution
from .flow import MOST_REPEATS
from .verbs import Verb, pass_over


class Loop(Verb, frozen=True):
    """An effect that is done again while a condition holds, or with none for as long as the player likes.

    Each round starts with the names of the first, so "this way" speaks of one round.
    """

    effect: Effect
    condition: Condition | None = None

    def perform(self, run: MagicExecution) -> None:
        names = run.bound
        for _ in range(MOST_REPEATS):
            before, run.bound = run.position, dict(names)
            self.effect.perform(run)
            if run.position is before or not self._again(run):
                return
        raise NotUnderstoodError(f"a process that repeats more than {MOST_REPEATS:,} times")

    def _again(self, run: MagicExecution) -> bool:
        if self.condition is None:
            return bool(run.choose(run.actor, "repeat", "Do it again?", Listed((False, True))))
        return self.condition.holds(run)

    def __str__(self) -> str:
        return f"({self.effect}), and again {'at will' if self.condition is None else f'while {self.condition}'}"


def _times(run: MagicExecution, what: str, more: int = 0) -> int:
    """Return one of the counts that the source keeps for this ability, after adding to it."""
    piece, state = run.position.pieces[run.source], run.entry.state
    known = state.get(LAST_KNOWN)
    if known is None and piece.zone != "battlefield":
        raise NotUnderstoodError(f"what the ability of {piece.id}, which has left, has done this turn")
    counts = (piece.state if known is None else known["values"]).get(TIMES_RESOLVED, EMPTY)
    key = f"{what} {state.get('ability', 1)}"
    times: int = counts.get(key, 0) + more
    changes: dict[str, object] = {TIMES_RESOLVED: counts.merged({key: times})}
    if more and known is None:
        update(run, run.source, changes)
    elif more:
        _amend_last_known(run, state[LAST_KNOWN], changes)
    return times


def _amend_last_known(run: MagicExecution, known: Record, changes: Mapping[str, object]) -> None:
    """Change what the abilities on the stack know of a source that has left."""
    amended = known.merged({"values": known["values"].merged(changes)})
    for index in members(run.zone(STACK)):
        if run.position.pieces[index].state.get(LAST_KNOWN) == known:
            update(run, index, {LAST_KNOWN: amended})


class CountResolution(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        run.bound["the times it has resolved"] = _times(run, run.entry.state.get("action", "activate"), 1)

    def __str__(self) -> str:
        return "count this resolution"


class OnceEachTurn(Verb, frozen=True):
    """An option that may be taken once a turn. After that the ability no longer triggers (603.2h)."""

    option: Effect

    def perform(self, run: MagicExecution) -> None:
        if _times(run, "done"):
            pass_over(run, self.option)
            run.bound["did"] = False
            return
        self.option.perform(run)
        is_there = run.position.pieces[run.source].zone == "battlefield"
        if run.bound["did"] and (is_there or LAST_KNOWN in run.entry.state):
            _times(run, "done", 1)

    def __str__(self) -> str:
        return f"once each turn, {self.option}"


class TimesActivated(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        used = context.value(USED_THIS_TURN, context.source) or EMPTY
        key = str(getattr(context, "entry", context.board.pieces[context.source]).state.get("ability", "mana"))
        return int(used.get(key, 0))

    def __str__(self) -> str:
        return "the number of times this ability has been activated this turn"


WHAT_FOLLOWS = UnreadEffect("the following process")


class Note(Verb, frozen=True):
    """Keeps an answer for a later condition to read."""

    name: str
    value: bool

    def perform(self, run: MagicExecution) -> None:
        run.bound[self.name] = self.value

    def __str__(self) -> str:
        return f"note {'that' if self.value else 'that it is false that'} the player {self.name}"
