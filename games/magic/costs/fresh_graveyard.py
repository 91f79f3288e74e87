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
from ..language.total_cost import DELVE, Reduction
from .payment_problem import Account
from .search import Search


def _eased(part: CostPart, cards: int) -> CostPart:
    if not isinstance(part, Spend) or part.count is None or zone_of((part,)):
        return part
    if Tagged("zone:graveyard") not in walk(part.objects):
        return part
    return replace(part, count=Number(0) if part.total else Arithmetic("difference", (part.count, Number(cards))))


def might_use_fresh_graveyard(account: Account) -> bool:
    board, bill = account.board, account.bill
    fallen = 0
    for maker in account.makers:
        for need in maker.needs:
            fallen |= need.among * (need.verb in ("sacrifice", "discard"))
    cards = (fallen & ~board.tags.get("state:token", 0)).bit_count()
    if not cards:
        return False
    easier = replace(bill, cost=tuple([_eased(part, cards) for part in bill.cost]))
    if DELVE in bill.helpers:
        easier = easier.reduced(Reduction(ManaCost(cards)))
    if easier == bill:
        return False
    account = Account(account.context, easier)
    return any(
        Search(board, account.makers_for(terms), terms.demand.units, terms.needs).succeeds(account.pool, {})
        for terms in account.terms()
    )
