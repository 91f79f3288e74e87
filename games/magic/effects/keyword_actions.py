"""The keyword actions whose steps cannot be written as other effects (701)."""

from ....model.amounts import ONE, Amount
from ....model.bits import mask_of
from ....model.filters import Filter, Tagged
from ..happenings import actions
from .cards import trust_no_mention
from .choices import YES_OR_NO
from .moving import Discard
from .run import MagicRun
from .selections import Some
from .verbs import Verb


class _ByCreatures(Verb, frozen=True):
    """Something that creatures do through their controllers, even after leaving the battlefield."""

    creatures: Filter
    amount: Amount = ONE

    @property
    def verb(self) -> str:
        return type(self).__name__.lower()

    def perform(self, run: MagicRun) -> None:
        trust_no_mention(run, f"would {self.verb}")
        outer, roster = run.actor, run.position.roster
        for id in roster.names(self.creatures.find(run)):
            creature = roster.index[id]
            run.actor = run.player("controller", creature)
            counters = self.follow(run, max(self.amount.evaluate(run), 0))
            if counters and (run.zone("battlefield") & ~run.stale) >> creature & 1:
                actions.add_counters(run, 1 << creature, "+1/+1", counters)
            actions.announce(run, self.verb, creature, player=run.actor)
        run.actor = outer

    def follow(self, run: MagicRun, amount: int) -> int:
        """Take the player's steps, and return how many +1/+1 counters the creature gets."""
        raise NotImplementedError

    def __str__(self) -> str:
        return f"[{self.creatures}] {self.verb}s" + ("" if self.amount == ONE else f" {self.amount}")


class Explore(_ByCreatures, frozen=True):
    def follow(self, run: MagicRun, amount: int) -> int:
        top = mask_of(run.library(run.actor)[:1])
        run.report("reveal", f"reveals {run.labels(top)}")
        if run.board.having("type:land", top):
            actions.move(run, top, "hand")
            return 0
        if top and not run.choose(run.actor, "may", f"Leave {run.labels(top)} on top?", YES_OR_NO):
            actions.move(run, top, "graveyard")
        return 1


class Connive(_ByCreatures, frozen=True):
    def follow(self, run: MagicRun, amount: int) -> int:
        actions.draw(run, run.actor, amount)
        cards = Discard(Some(Tagged("zone:hand"), self.amount, self.amount)).pick(run)
        lands = run.board.having("type:land", cards)
        return (actions.discard(run, cards) & ~lands).bit_count()
