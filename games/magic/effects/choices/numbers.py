"""Effects that settle a number for later text."""

from .....model.amounts import Amount
from .....model.errors import NotUnderstoodError
from .....solver.contract.execution import Listed
from ...events.replacements import replaced_amount
from ...events.triggers.triggering import has_listeners
from ...state.objects.board import board_of
from ..chance import RollDie
from ..execution import MagicExecution
from ..verbs import Verb


class RollAndChoose(RollDie, frozen=True):
    """Two dice, of which the player chooses one to be the result. Later text may use the other too."""

    def perform(self, run: MagicExecution) -> None:
        if has_listeners(board_of(run), "roll") or replaced_amount(run, "dice", run.actor, 2) != 2:
            raise NotUnderstoodError(f"{self}, under other abilities about dice")
        faces = Listed(range(1, self.sides + 1))
        rolled = [run.choose(run.actor, "chance", f"Roll a d{self.sides}", faces) for _ in range(2)]
        run.report("roll", f"rolls {rolled[0]} and {rolled[1]}")
        chosen = run.choose(run.actor, "number", "Which result?", Listed(sorted(set(rolled))))
        run.bound |= {"result": chosen, "result not chosen": sum(rolled) - chosen}

    def __str__(self) -> str:
        return f"roll two d{self.sides} and choose one as the result"


class CountUp(Verb, frozen=True):
    amount: Amount
    name: str = "that much"

    def perform(self, run: MagicExecution) -> None:
        run.bound[self.name] = self.amount.evaluate(run)

    def __str__(self) -> str:
        return f"count {self.amount}" + f" as {self.name}" * (self.name != "that much")
