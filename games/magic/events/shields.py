"""Effects that put up shields against damage and destruction."""

from typing import Any

from ....model.amounts import Amount
from ....model.effects import Effect
from ....model.filters import Filter
from ..state.schema.keys import PREVENTS
from .destruction import regenerate
from .execution import by_id, narrate, update


class Regenerate(Effect, frozen=True):
    objects: Filter

    def perform(self, run: Any) -> None:
        regenerate(run, run.affected(self.objects))

    def __str__(self) -> str:
        return f"regenerate [{self.objects}]"


class Prevent(Effect, frozen=True):
    """Prevent the next so much damage to each recipient this turn. With no amount, each has its share."""

    recipients: Filter
    amount: Amount | None

    def perform(self, run: Any) -> None:
        for index in by_id(run.position, run.affected(self.recipients)):
            piece = run.position.pieces[index]
            amount = run.shares.get(piece.id, 0) if self.amount is None else self.amount.evaluate(run)
            if amount > 0:
                update(run, index, {PREVENTS: piece.state.get("prevents", 0) + amount})
                narrate(run, "shielded", index, f"is shielded from the next {amount} damage")

    def __str__(self) -> str:
        return f"prevent the next {self.amount or 'share of'} damage to [{self.recipients}]"
