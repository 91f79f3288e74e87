"""A bill, and why it cannot be paid, in words."""

from collections import Counter

from ....model.bits import members
from ....model.context import Context
from ....model.costs import Cost, CostPart
from .accounts import Account, Terms
from .bills import Bill
from .demands import alternatives, demands, mana_of
from .mana import FREE, ManaCost
from .needs import LIBRARY, LIFE, Need, is_met, is_unready, need_of, stock
from .parts import Discounted, ScaledMana, TapSymbol, Waterbend, cost_words
from .search import Search, at_most, joint_ways
from .units import FOR_BILL, IS_MANA, Units, gather, letters_of

_MOST_SPELLED_OUT = 6


def total_words(context: Context, bill: Bill) -> str:
    """Write a total cost, with its mana added up, reduced and raised to any minimum."""
    totals = []
    for cost in alternatives(bill.cost):
        mana, water = mana_of(cost, context)
        if bill.reductions or bill.minimum:
            mana = demands(bill, mana, context.x, water)[0].mana
        others = tuple([part for part in cost if not isinstance(part, ManaCost | ScaledMana | Waterbend)])
        totals.append(cost_words(others if mana == FREE and others else (mana.with_x(context.x), *others)))
    return " or ".join(totals)


def why_not(context: Context, bill: Bill) -> str:
    """Name the cause for a bill that cannot be paid."""
    account = Account(context, bill)
    by_cost: dict[Cost, str] = {}
    for terms in account.terms():
        cause = _cause(account, terms)
        if by_cost.setdefault(terms.cost, cause) != cause and terms.demand.life and "life" not in by_cost[terms.cost]:
            by_cost[terms.cost] += f", and {cause}" * ("life" in cause)
    return ", and ".join(dict.fromkeys(by_cost.values()))


def _cause(account: Account, terms: Terms) -> str:
    board, context = account.board, account.context
    for part in terms.cost:
        part = part.spend if isinstance(part, Discounted) else part
        need = need_of(part, context, account.within)
        if need is not None and not is_met(board, need):
            return _lack(context, part, need)
    life = sum(need.each * need.count for need in terms.needs if need.facet == LIFE)
    if life > stock(board, LIFE, context.controller):
        return f"you have only {stock(board, LIFE, context.controller)} life"
    if next(joint_ways(board, terms.needs, {}, False), None) is None:
        return "nothing can pay for two parts of it at once"
    if Search(board, account.makers, terms.demand.units).succeeds(account.pool, {}):
        return (
            "the mana takes life that the cost needs too"
            if life
            else "the mana takes something that the cost needs too"
        )
    gross, _ = at_most(board, [maker for maker in account.makers if not maker.input], {})
    converters = dict.fromkeys(board.label(maker.source) for maker in account.makers if maker.input)
    return _supply_words(gather(account.pool + gross)) + (
        f", to spend or put through {', '.join(converters)}" * bool(converters)
    )


def _lack(context: Context, part: CostPart, need: Need) -> str:
    board = context.board
    if isinstance(part, TapSymbol):
        is_tapped = "state:tapped" in board.traits[context.source].tags
        if is_tapped == part.untap and is_unready(context, context.source):
            return "it is summoning sick"
        return f"it is {'tapped' if is_tapped else 'untapped'}"
    if need.facet in (LIFE, LIBRARY):
        what = "life" if need.facet == LIFE else "cards in your library"
        return f"you have only {stock(board, need.facet, context.controller)} {what}"
    if need.kind and need.among.bit_count() == 1:
        holder = members(need.among)[0]
        return f"{board.label(holder)} has only {stock(board, need.facet, holder)} {need.kind} counters"
    found = need.among.bit_count()
    return f"you cannot {part}: {f'only {found}' if found else 'none'} could be chosen"


def _supply_words(units: Units) -> str:
    counts: Counter[str] = Counter()
    stand_ins = barred = 0
    for mask, count in units:
        if not mask & FOR_BILL:
            barred += count
        elif mask & IS_MANA:
            counts[f"{{{'/'.join(letters_of(mask))}}}"] += count
        else:
            stand_ins += count
    mana = "".join(symbol * n if n <= _MOST_SPELLED_OUT else f" {n}×{symbol} " for symbol, n in counts.items())
    words = f"you can make only {' '.join(mana.split())}" if mana else "you can make no mana"
    words += f" that may be spent on this ({barred} more is restricted)" * bool(barred)
    return words + f", and pay {stand_ins} by tapping or exiling" * bool(stand_ins)
