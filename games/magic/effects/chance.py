"""Coins and dice."""

from ....model.amounts import ZERO, Amount
from ....solver.running import Listed
from ..happenings import actions
from .choices import YES_OR_NO
from .run import MagicRun
from .verbs import Verb


class FlipCoin(Verb, frozen=True):
    """The answer to the choice is whether the player wins the flip (705)."""

    def perform(self, run: MagicRun) -> None:
        won = run.bound["won"] = run.choose(run.actor, "chance", "Win the coin flip?", YES_OR_NO)
        run.report("flip", f"{'wins' if won else 'loses'} a coin flip")
        actions.announce(run, "flip", player=run.actor, amount=int(won))

    def __str__(self) -> str:
        return "flip a coin"


class RollDie(Verb, frozen=True):
    sides: int
    bonus: Amount = ZERO

    def perform(self, run: MagicRun) -> None:
        rolled = run.choose(run.actor, "chance", f"Roll a d{self.sides}", Listed(range(1, self.sides + 1)))
        result = run.bound["result"] = rolled + self.bonus.evaluate(run)
        run.report("roll", f"rolls {result}")
        actions.announce(run, "roll", player=run.actor, amount=result)

    def __str__(self) -> str:
        return f"roll a d{self.sides}" + ("" if self.bonus == ZERO else f" and add {self.bonus}")
