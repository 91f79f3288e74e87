"""Coins and dice."""

from ....model.amounts import ZERO, Amount, BoundNumber
from ....model.conditions import Condition
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....solver.contract.execution import Listed
from ..events import actions
from ..events.execution import YES_OR_NO
from ..events.replacements import replaced_amount
from ..events.triggers.triggering import has_listeners
from ..state.objects.board import board_of
from .execution import MagicExecution
from .verbs import Verb

_MOST_FLIPS = 1000


def _flip(run: MagicExecution, outcomes: Listed) -> bool:
    """Where several coins are flipped in place of one, the player keeps whichever they like."""
    coins = max(replaced_amount(run, "coins", run.actor, 1), 1)
    results = {run.choose(run.actor, "chance", "Win the coin flip?", outcomes) for _ in range(coins)}
    return bool(results.pop() if len(results) == 1 else run.choose(run.actor, "may", "Keep the won flip?", YES_OR_NO))


class FlipCoin(Verb, frozen=True):
    """The answer to the choice is whether the player wins the flip (705)."""

    def perform(self, run: MagicExecution) -> None:
        won = run.bound["won"] = _flip(run, YES_OR_NO)
        run.bound["lost"] = not won
        run.report("flip", f"{'wins' if won else 'loses'} a coin flip")
        actions.announce(run, "flip", player=run.actor, amount=int(won))

    def left_undone(self, run: MagicExecution) -> None:
        run.bound |= {"won": False, "lost": False}

    def __str__(self) -> str:
        return "flip a coin"


class RollDie(Verb, frozen=True):
    sides: int
    bonus: Amount = ZERO
    best_of: int = 1

    def perform(self, run: MagicExecution) -> None:
        faces = Listed(range(1, self.sides + 1))
        dice = max(replaced_amount(run, "dice", run.actor, self.best_of), 1)  # the lower rolls are ignored
        rolled = max(run.choose(run.actor, "chance", f"Roll a d{self.sides}", faces) for _ in range(dice))
        result = run.bound["result"] = rolled + self.bonus.evaluate(run)
        run.report("roll", f"rolls {result}")
        actions.announce(run, "roll", player=run.actor, amount=result)

    def __str__(self) -> str:
        dice = f"a d{self.sides}" if self.best_of == 1 else f"the best of {self.best_of} d{self.sides}"
        return f"roll {dice}" + ("" if self.bonus == ZERO else f" and add {self.bonus}")


class Rolled(Condition, frozen=True):
    """The heading of a row in a table of results (706.3). `most` is None for "or more"."""

    least: int | None
    most: int | None
    result: Amount = BoundNumber("result")

    def holds(self, context: Context) -> bool:
        result = self.result.evaluate(context)
        return (self.least is None or self.least <= result) and (self.most is None or result <= self.most)

    def __str__(self) -> str:
        if self.least is None or self.most is None:
            return f"the result is {self.least or self.most} or {'more' if self.most is None else 'less'}"
        return f"the result is {self.least}" + (f" to {self.most}" if self.most != self.least else "")


class TossCoins(Verb, frozen=True):
    """Coins that nobody calls, so that no flip is won or lost (705.2)."""

    count: Amount

    def perform(self, run: MagicExecution) -> None:
        count = self.count.evaluate(run)
        if (
            count > _MOST_FLIPS
            or has_listeners(board_of(run), "flip")
            or replaced_amount(run, "coins", run.actor, 1) != 1
        ):
            raise NotUnderstoodError(str(self))
        heads = run.bound["heads"] = sum(run.choose(run.actor, "chance", "Heads?", YES_OR_NO) for _ in range(count))
        run.report("flip", f"flips {count} coins, of which {heads} come up heads")

    def __str__(self) -> str:
        return f"flip {self.count} coins for heads or tails"


class FlipCoins(Verb, frozen=True):
    """So many coins, or with no `count` until a flip is lost."""

    count: Amount | None = None

    def perform(self, run: MagicExecution) -> None:
        count, results = None if self.count is None else self.count.evaluate(run), list[bool]()
        while all(results) if count is None else len(results) < count:
            if len(results) == _MOST_FLIPS:
                raise NotUnderstoodError(f"flipping more than {_MOST_FLIPS} coins")
            # Losing comes first, so that the default answers end the series.
            won = _flip(run, Listed((False, True)))
            results.append(won)
            run.report("flip", f"{'wins' if won else 'loses'} a coin flip")
            actions.announce(run, "flip", player=run.actor, amount=int(won))
        run.bound |= {"flips won": sum(results), "flips lost": len(results) - sum(results)}

    def __str__(self) -> str:
        return "flip coins until a flip is lost" if self.count is None else f"flip {self.count} coins"
