"""Mana abilities come before the costs (601.2g), so a cost may exile a card that one of them put into the graveyard.

The search does not try that. This finds where it could matter, so that the answer there is unknown.
"""

from msgspec.structs import replace

from ....model.amounts import Arithmetic, Number
from ....model.costs import CostPart
from ....model.expressions import walk
from ....model.filters import Tagged
from ..language.cost_parts import Spend, zone_of
from ..language.mana import ManaCost
from ..language.tags import STATE_TOKEN, ZONE_GRAVEYARD
from ..language.total_cost import DELVE, Reduction
from .payment_problem import PaymentProblem
from .search import Search


def _eased(part: CostPart, cards: int) -> CostPart:
    if not isinstance(part, Spend) or part.count is None or zone_of((part,)):
        return part
    if Tagged(ZONE_GRAVEYARD) not in walk(part.objects):
        return part
    return replace(part, count=Number(0) if part.total else Arithmetic("difference", (part.count, Number(cards))))


def might_use_fresh_graveyard(problem: PaymentProblem) -> bool:
    board, total_cost = problem.board, problem.total_cost
    fallen = 0
    for mana_source in problem.mana_sources:
        for need in mana_source.needs:
            fallen |= need.among * (need.verb in ("sacrifice", "discard"))
    cards = (fallen & ~board.tags.get(STATE_TOKEN, 0)).bit_count()
    if not cards:
        return False
    easier = replace(total_cost, cost=tuple([_eased(part, cards) for part in total_cost.cost]))
    if DELVE in total_cost.helpers:
        easier = easier.reduced(Reduction(ManaCost(cards)))
    if easier == total_cost:
        return False
    problem = PaymentProblem(problem.context, easier)
    return any(
        Search(board, problem.sources_for(terms), terms.demand.units, terms.needs).succeeds(problem.pool, {})
        for terms in problem.terms()
    )
