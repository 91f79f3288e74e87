"""Instructions that copy a play on the chain, or aim it elsewhere."""

from ....model.amounts import Amount
from ....model.context import Context
from ....model.filters import Filter
from ....model.records import EMPTY
from ..events.actions import NarutoExecution
from ..language.tags import ZONE_STACK
from ..state.keys import USED
from .flow import Instruction


class Copy(Instruction, frozen=True):
    """Carry out the effect of a Jutsu on the chain as this one's own, on its targets or on `fresh` ones."""

    plays: Filter
    fresh: bool = False

    def act(self, run: NarutoExecution) -> int:
        plays = run.having(ZONE_STACK, self.plays.find(run))
        for index in run.by_id(plays):
            run.copy(index, self.fresh)
        return plays

    def __str__(self) -> str:
        return f"apply the effect of [{self.plays}], with {'new' if self.fresh else 'the same'} targets"


class Retarget(Instruction, frozen=True):
    """Change the one target of a play to another of `to` that it could have had."""

    plays: Filter
    to: Filter

    def act(self, run: NarutoExecution) -> int:
        plays = run.affected(run.having(ZONE_STACK, self.plays.find(run)))
        return sum(run.retarget(index, self.to.find(run)) << index for index in run.by_id(plays))

    def __str__(self) -> str:
        return f"change the target of [{self.plays}] to another legal one among [{self.to}]"


class Uses(Amount, frozen=True):
    """How often the resolving effect has been used this turn."""

    def evaluate(self, context: Context) -> int:
        used: int = (
            context.board.pieces[context.source].state.get(USED, EMPTY).get(str(context.bound.get("#ability")), 0)
        )
        return used

    def __str__(self) -> str:
        return "the uses of this effect this turn"
