"""The rules for sharing an amount among the targets of one slot."""

from ....model.abilities import Slot
from ....model.context import Context
from ...contract.game import Game
from ...contract.rules import Reason
from .base import StepRule, counted
from .slots import SlotRule

LEAST_SHARE = 1


class _DivisionRule(SlotRule):
    def __init__(self, game: Game, slot: Slot, number: int, first: int) -> None:
        assert slot.divides is not None
        super().__init__(game, slot, number, first, slot.divides)
        self.amount = slot.divides

    def total(self, context: Context) -> int:
        context.first_slot = 0
        return max(self.amount.evaluate(context), 0)

    def sharers(self, context: Context) -> tuple[str, ...]:
        return context.board.roster.names(context.targets[self.number])

    def shares(self, context: Context) -> tuple[int, ...]:
        return tuple([context.shares.get(id, 0) for id in self.sharers(context)])


class EnoughToShare(_DivisionRule):
    code = "distribution.too_many"

    def allowed(self, context: Context) -> range:
        """Return the numbers of targets that can each get a share."""
        return range(self.total(context) // LEAST_SHARE + 1)

    def holds(self, context: Context) -> bool:
        count = context.targets[self.number].bit_count()
        return not count or count in self.allowed(context)

    may_hold = holds

    def explain(self, context: Context) -> str:
        return f"{self.total(context)} cannot give each of {counted(len(self.sharers(context)), 'target')} a share"


class LeastShare(_DivisionRule):
    code, reads_shares = "distribution.zero", True

    def choices(self, context: Context) -> int:
        return 0

    def holds(self, context: Context) -> bool:
        return all(share >= LEAST_SHARE for share in self.shares(context))

    def may_hold(self, context: Context) -> bool:
        return all(context.shares.get(id, LEAST_SHARE) >= LEAST_SHARE for id in self.sharers(context))

    def explain(self, context: Context) -> str:
        share, id = min(zip(self.shares(context), self.sharers(context), strict=True))
        return f"each target must get at least {LEAST_SHARE}, but {id} gets {share}"


class SharesAddUp(_DivisionRule):
    code, reads_shares = "distribution.total", True

    def holds(self, context: Context) -> bool:
        shares = self.shares(context)
        return not shares or sum(shares) == self.total(context)

    def may_hold(self, context: Context) -> bool:
        least = [context.shares.get(id, LEAST_SHARE) for id in self.sharers(context)]
        return not least or sum(least) <= self.total(context)

    def explain(self, context: Context) -> str:
        return f"the shares must add up to {self.total(context)}, not {sum(self.shares(context))}"


class OnlyTargetsShare(StepRule):
    """Only the targets of the `divided` slot get a share. Where there is no such slot, nothing does."""

    code, reads_shares = "distribution.not_a_target", True

    def __init__(self, game: Game, divided: int | None) -> None:
        super().__init__(game)
        self.divided = divided

    def _strangers(self, context: Context, least: int | None = None) -> list[str]:
        sharers = () if self.divided is None else context.board.roster.names(context.targets[self.divided])
        return [id for id, share in context.shares.items() if id not in sharers and (least is None or share >= least)]

    def holds(self, context: Context) -> bool:
        return not self._strangers(context)

    def may_hold(self, context: Context) -> bool:
        return not self._strangers(context, LEAST_SHARE)

    def reasons(self, context: Context) -> list[Reason]:
        return [
            Reason(self.step, self.code, self.citation, f"{id} gets a share but is not among the targets that share")
            for id in sorted(self._strangers(context))
        ]
