"""Payments that a player may make while something resolves or enters (118.12)."""

from ....model.amounts import ChosenX, Number
from ....model.bits import members
from ....model.costs import Cost
from ....solver.contract.execution import Execution
from ..effects.execution import MagicExecution
from ..effects.verbs import Verb
from ..events.execution import RuleExecution
from ..language.cost_parts import OptionalPayment, PayEnergy, PayLife
from .payer import offer_to_pay, pay_any_amount

MANA_PAID = "the mana paid"
_MOST_PAYMENTS = 1000


class MayPay(Verb, frozen=True):
    """An optional payment. Mana abilities may be activated just before it (608.2g)."""

    cost: Cost

    def perform(self, run: MagicExecution) -> None:
        run.remember(run.zone("battlefield"))
        for part in self.cost if len(self.cost) == 1 else ():
            if isinstance(part, PayLife | PayEnergy) and not isinstance(part.amount, Number | ChosenX):
                run.bound["that much"] = part.amount.evaluate(run)
        run.bound["did"] = offer_to_pay(run, run.actor, self.cost)

    def __str__(self) -> str:
        return f"may pay ({', '.join(map(str, self.cost))})"


class PayToAvoid(OptionalPayment, frozen=True):
    def offer(self, run: Execution, prompt: str) -> bool:
        return offer_to_pay(run, run.controller, self.cost, prompt)


class PayRepeatedly(Verb, frozen=True):
    """An optional payment that is offered again each time it is made. "That many" is how often it was."""

    cost: Cost

    def perform(self, run: MagicExecution) -> None:
        times = 0
        while times < _MOST_PAYMENTS and offer_to_pay(run, run.actor, self.cost):
            times += 1
        run.bound |= {"the times it was paid": times, "that much": times}

    def __str__(self) -> str:
        return f"may pay ({', '.join(map(str, self.cost))}) any number of times"


class JoinForces(Verb, frozen=True):
    """Each player, starting with the controller, may pay any amount of mana."""

    def perform(self, run: MagicExecution) -> None:
        players, total = members(run.zone("player")), 0
        for player in sorted(players, key=lambda each: (each - run.controller) % len(run.position.players)):
            paying = RuleExecution(run.position, max(run.source, 0), player, run.chooser)
            paying.events = run.events
            total += pay_any_amount(paying, player)
            run.position = paying.position
        run.bound[MANA_PAID] = total

    def __str__(self) -> str:
        return "each player, starting with you, may pay any amount of mana"
