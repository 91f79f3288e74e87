"""Instructions that copy a play on the chain, or aim it elsewhere."""

from typing import TYPE_CHECKING

from ....model.filters import Filter
from .flow import Verb

if TYPE_CHECKING:
    from ..events.actions import NarutoExecution


class Copy(Verb, frozen=True):
    """Carry out the effect of a Jutsu on the chain as this one's own, on its targets or on `fresh` ones."""

    plays: Filter
    fresh: bool = False

    def act(self, run: "NarutoExecution") -> int:
        plays = run.having("zone:stack", self.plays.find(run))
        for index in run.by_id(plays):
            run.copy(index, self.fresh)
        return plays

    def __str__(self) -> str:
        return f"apply the effect of [{self.plays}], with {'new' if self.fresh else 'the same'} targets"


class Retarget(Verb, frozen=True):
    """Change the one target of a play to another of `to` that it could have had."""

    plays: Filter
    to: Filter

    def act(self, run: "NarutoExecution") -> int:
        plays = run.affected(run.having("zone:stack", self.plays.find(run)))
        return sum(run.retarget(index, self.to.find(run)) << index for index in run.by_id(plays))

    def __str__(self) -> str:
        return f"change the target of [{self.plays}] to another legal one among [{self.to}]"
