"""Effects on counters of a kind that is chosen as they resolve."""

from .....model.amounts import ONE
from .....model.bits import mask_of, members
from .....model.context import Context
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from .....model.records import EMPTY
from .....solver.contract.execution import Listed
from ...state.schema.keys import COUNTERS
from ..counters import AddCounters, RemoveCounters
from ..execution import MagicExecution
from ..verbs import OnObjects, Verb

_KIND = "chosen counter"


def _kinds(context: Context, holders: int) -> list[str]:
    held = [context.board.pieces[index].state.get(COUNTERS, EMPTY) for index in members(holders)]
    return sorted({kind for counters in held for kind in counters if counters[kind]})


def _that_kind(context: Context) -> str:
    """Return the kind that was chosen, or "" if there was no counter to choose."""
    if not isinstance(kind := context.bound.get(_KIND), str):
        raise NotUnderstoodError("which kind of counter was chosen")
    return kind


class ChooseCounter(OnObjects, frozen=True):
    verb = "choose a counter on"
    participle = "chosen"

    def reach(self, run: MagicExecution) -> int:
        run.bound[_KIND] = ""
        among = run.zone("battlefield") | run.zone("player") | run.zone("exile")
        return mask_of(index for index in members(among) if _kinds(run, 1 << index))

    def act(self, run: MagicExecution, objects: int) -> int:
        run.bound[_KIND] = run.choose(run.actor, "counter", "Which kind of counter?", Listed(_kinds(run, objects)))
        return objects


class ForEachKind(Verb, frozen=True):
    """An effect for each kind of counter that some objects have."""

    holders: Filter
    effect: Effect

    def perform(self, run: MagicExecution) -> None:
        for kind in _kinds(run, self.holders.find(run)):
            run.bound[_KIND] = kind
            self.effect.perform(run)

    def __str__(self) -> str:
        return f"for each kind of counter on [{self.holders}], ({self.effect})"


class ChangeThatKind(Verb, frozen=True):
    """Puts on, or `removes`, one counter of the chosen kind."""

    objects: Filter
    removes: bool = False

    def perform(self, run: MagicExecution) -> None:
        if kind := _that_kind(run):
            (RemoveCounters if self.removes else AddCounters)(self.objects, kind, ONE).perform(run)

    def __str__(self) -> str:
        return f"{'remove from' if self.removes else 'put on'} [{self.objects}] a counter of that kind"


class WithThatKind(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return mask_of(index for index in members(within) if _that_kind(context) in _kinds(context, 1 << index))

    def __str__(self) -> str:
        return "with a counter of that kind"
