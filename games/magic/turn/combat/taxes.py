"""The total cost of an attack or a block, which is paid all at once (508.1h-j, 509.1d-f)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from .....model.bits import members
from .....model.context import Context
from .....model.costs import Cost, CostPart, Payment
from .....model.edits import change
from .....model.errors import InputError
from .....model.expressions import walk
from .....model.position import Position
from .....solver.contract.execution import Execution
from .....solver.turn.combat import rules
from .....solver.turn.combat.rules import Named, Restriction, Tally
from ...costs.payer import can_pay, pay, payments
from ...language.abilities import Activated
from ...language.compiled import compiler
from ...language.cost_parts import Spend
from ...language.mana import ManaCost
from ...language.tags import ABILITY_MANA, KEYWORD_VIGILANCE, STATE_TAPPED
from ...language.total_cost import TotalCost
from ...state.abilities.combat_rules import ATTACK, Tax
from ...state.declaring.mana_abilities import under_cost_statics
from ...state.objects.board import board_of
from ...state.objects.combatants import controlled_by
from ...state.schema.keys import TAPPED


class Taxes:
    """Each tax is owed once for every one of some creatures that names any of some targets."""

    def __init__(self, position: Position, player: str, action: str, citation: str) -> None:
        self._position, self._player, self._action, self._citation = position, player, action, citation
        self._owed: dict[tuple[Cost, int], list[int]] = defaultdict(list)  # by cost and targets, sets of creatures

    def add(self, creatures: int, targets: int, tax: Tax, context: Context) -> None:
        cost = tax.cost * max(tax.times.evaluate(context), 0)
        if creatures and targets and any(part != ManaCost() for part in cost):
            groups = self._owed[cost, targets]
            free = next((number for number, group in enumerate(groups) if not group & creatures), len(groups))
            groups[free : free + 1] = [sum(groups[free : free + 1]) | creatures]

    def _tallies(self) -> dict[Tally, Cost]:
        costs: dict[Tally, Cost] = defaultdict(tuple)
        for (cost, targets), groups in self._owed.items():
            for creatures in groups:
                costs[Tally(creatures, targets)] += cost
        return costs

    def total(self, position: Position, named: Named) -> tuple[Context, TotalCost] | None:
        """Return what a declaration costs, if anything, once its attackers are tapped in a position."""
        return self._total(position, [cost * tally.total(named) for tally, cost in self._tallies().items()])

    def _total(self, position: Position, costs: Sequence[Cost]) -> tuple[Context, TotalCost] | None:
        parts = [part for cost in costs for part in cost]
        if not parts:
            return None
        player = position.roster.index[self._player]
        context = Context(position.board, player, player)
        return context, under_cost_statics(context, TotalCost(_with_mana_joined(parts), "resolve"))

    def cost(self, creatures: int, targets: int) -> rules.Cost | None:
        if not self._owed:
            return None
        taxes, helpers = self._tallies(), self._helpers(creatures)

        @lru_cache(maxsize=4096)
        def payable(*totals: int) -> bool:
            if not any(totals[: len(taxes)]):
                return True
            tapped = [index for group, n in zip(helpers, totals[len(taxes) :], strict=True) for index in group[:n]]
            owed = self._total(
                self._tapping(tapped), [cost * n for cost, n in zip(taxes.values(), totals, strict=False)]
            )
            return owed is None or can_pay(*owed)

        def ways(named: Named) -> Iterator[Payment]:
            owed = self.total(self._tapping(members(self._tapped_by_it(sum(1 << index for index in named)))), named)
            return iter([Payment()]) if owed is None else payments(*owed)

        tallies = [*taxes, *[Tally(sum(1 << index for index in group), targets) for group in helpers]]
        cap, each = creatures.bit_count(), " or ".join(dict.fromkeys(map(_in_words, taxes.values())))
        message = f"{self._player} cannot pay the total cost to {self._action}, which is {each} for each creature taxed"
        return rules.Cost(
            Restriction("cost.unpayable", self._citation, message, tallies, payable, cap),
            Restriction("cost.owed", self._citation, message, list(taxes), lambda *totals: not any(totals), 1),
            ways,
        )

    def _tapped_by_it(self, creatures: int) -> int:
        tags = self._position.board.tags
        return creatures & ~tags.get(KEYWORD_VIGILANCE, 0) & ~tags.get(STATE_TAPPED, 0) if self._action == ATTACK else 0

    def _helpers(self, creatures: int) -> list[list[int]]:
        """Return, in classes of like ones, the creatures that could help to pay but for being tapped to attack."""
        board = board_of(self._position)
        makers = board.tags.get(ABILITY_MANA, 0) & controlled_by(board, self._player)
        abilities = [each for index in members(makers) for each in board.characteristics[index].abilities]
        costs = (*[each.cost for each in abilities if isinstance(each, Activated)], *self._tallies().values())
        any_will_do = any(isinstance(part, Spend) and part.verb == "tap" for part in walk(costs))
        classes: dict[int, list[int]] = defaultdict(list)
        for index in members(self._tapped_by_it(creatures if any_will_do else creatures & makers)):
            classes[id(board.characteristics[index])].append(index)
        return list(classes.values())

    def _tapping(self, indexes: Sequence[int]) -> Position:
        position = self._position
        for index in indexes:
            position = change(position, position.pieces[index], {TAPPED: True})
        return position


def _with_mana_joined(parts: Sequence[CostPart]) -> Cost:
    mana = [part for part in parts if isinstance(part, ManaCost)]
    joined = ManaCost(sum(part.generic for part in mana), tuple([pip for part in mana for pip in part.pips]))
    return (*[joined] * bool(mana), *[part for part in parts if not isinstance(part, ManaCost)])


def _in_words(cost: Cost) -> str:
    return compiler().cost_words(_with_mana_joined(cost))


def pay_for(run: Execution, owed: tuple[Context, TotalCost] | None, payment: Payment | None) -> None:
    if owed is not None:
        run.position = pay(run.position, *owed, payment)[0]
    elif payment:
        raise InputError(f"payment: this declaration costs nothing, but {payment} was given")
