"""A total cost, and why it cannot be paid, in words."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ....model.bits import members
from ....model.context import Context
from ....model.costs import Cost, CostPart
from ..language.compiled import compiler
from ..language.cost_parts import Discounted, ScaledMana, TapSymbol, Waterbend
from ..language.mana import FREE, ManaCost
from ..language.tags import ABILITY_MANA, STATE_TAPPED, ZONE_BATTLEFIELD
from ..language.total_cost import TotalCost
from ..state.abilities.play_statics import Prohibition
from ..state.declaring.mana_abilities import covered
from ..state.declaring.proposal import cause
from .demands import alternatives, demands, mana_of
from .needs import LIBRARY, LIFE, Need, is_met, measure, stock
from .payment_problem import PaymentProblem, Terms
from .requirements import is_unready, need_of, permitted
from .search import Search, at_most, joint_ways
from .units import BITS, FOR_BILL, IS_MANA, Units, gather, letters_of

_MOST_SPELLED_OUT = 6
_MOST_NOTES = 3


def total_words(context: Context, total_cost: TotalCost) -> str:
    """Write a total cost, with its mana added up, reduced and raised to any minimum."""
    totals = []
    for cost in alternatives(total_cost.cost):
        mana, water = mana_of(cost, context)
        if total_cost.reductions or total_cost.minimum:
            mana = demands(total_cost, mana, context.x, water)[0].mana
        others = tuple([part for part in cost if not isinstance(part, ManaCost | ScaledMana | Waterbend)])
        totals.append(compiler().cost_words(others if mana == FREE and others else (mana.with_x(context.x), *others)))
    return " or ".join(totals)


def why_not(context: Context, total_cost: TotalCost) -> str:
    """Name the cause for a total cost that cannot be paid."""
    problem = PaymentProblem(context, total_cost)
    by_cost: dict[Cost, str] = {}
    for terms in problem.terms():
        lack = _cause(problem, terms)
        if by_cost.setdefault(terms.cost, lack) != lack and terms.demand.life and "life" not in by_cost[terms.cost]:
            by_cost[terms.cost] += f", and {lack}" * ("life" in lack)
    return ", and ".join(dict.fromkeys(by_cost.values()))


def _cause(problem: PaymentProblem, terms: Terms) -> str:
    board, context = problem.board, problem.context
    life = sum(need.each * need.count for need in terms.needs if need.facet == LIFE)
    if life and problem.total_cost.lifeless:
        return "you are not allowed to pay life"
    for part in terms.cost:
        part = part.spend if isinstance(part, Discounted) else part
        need = need_of(part, context, problem.within)
        if need is not None and not is_met(board, need):
            return _lack(context, part, need)
        if need is not None and not is_met(board, permitted(need, problem.total_cost)):
            return f"you are not allowed to {compiler().cost_words((part,))}"
    if life > stock(board, LIFE, context.controller):
        return f"you have only {stock(board, LIFE, context.controller)} life"
    if next(joint_ways(board, terms.needs, {}, False), None) is None:
        return "nothing can pay for two parts of it at once"
    if Search(board, problem.mana_sources, terms.demand.units).succeeds(problem.pool, {}):
        return (
            "the mana takes life that the cost needs too"
            if life
            else "the mana takes something that the cost needs too"
        )
    direct = [mana_source for mana_source in problem.mana_sources if not mana_source.input]
    gross, _ = at_most(board, direct, {})
    words = _supply_words(gather(problem.pool + gross))
    if any(not mana_source.is_private for mana_source in direct) or any(
        mana_source.restriction for mana_source in direct
    ):
        words = words.replace("only", "at most", 1)
    converters = dict.fromkeys(
        board.label(mana_source.source) for mana_source in problem.mana_sources if mana_source.input
    )
    words += f", to spend or put through {', '.join(converters)}" * bool(converters)
    return words + "".join(f"; {note}" for note in islice(_idle_sources(problem), _MOST_NOTES))


def _idle_sources(problem: PaymentProblem) -> Iterator[str]:
    """Say why each untapped source of mana gives none, or what its mana is kept for."""
    board, player = problem.board, problem.context.controller
    if problem.total_cost.mana_from is not None:
        yield "not every source's mana may be spent on it"
    mana_sources = {mana_source.source: mana_source for mana_source in problem.mana_sources if not mana_source.helper}
    own = board.tags.get(ABILITY_MANA, 0) & board.tags[f"controller:{board.roster.ids[player]}"]
    for index in board.in_order(own & board.tags.get(ZONE_BATTLEFIELD, 0) & ~board.tags.get(STATE_TAPPED, 0)):
        if index in mana_sources:
            if mana_sources[index].restriction and not any(
                mask & FOR_BILL for mask, _ in mana_sources[index].yields[0]
            ):
                yield f"some mana of {board.label(index)} is restricted to other uses"
        elif bans := [
            at for rule, at in board.statics(Prohibition) if covered(rule.plays, "activate", at, player, 1 << index)
        ]:
            yield f"{cause(bans[0])} stops {board.label(index)}"
        elif is_unready(problem.context, index):
            yield f"{board.label(index)} is summoning sick"
        else:
            yield f"{board.label(index)} cannot be activated now"


def _lack(context: Context, part: CostPart, need: Need) -> str:
    board = context.board
    if isinstance(part, TapSymbol):
        is_tapped = STATE_TAPPED in board.characteristics[context.source].tags
        if is_tapped == part.untap and is_unready(context, context.source):
            return "it is summoning sick"
        return f"it is {'tapped' if is_tapped else 'untapped'}"
    if need.facet in (LIFE, LIBRARY):
        what = "life" if need.facet == LIFE else "cards in your library"
        return f"you have only {stock(board, need.facet, context.controller)} {what}"
    if need.kind and need.among.bit_count() == 1:
        holder = members(need.among)[0]
        return f"{board.label(holder)} has only {stock(board, need.facet, holder)} {need.kind} counters"
    if need.total:
        total = sum(max(measure(board, need.total, index) or 0, 0) for index in members(need.among))
        return f"what you could {need.verb} adds up to only {total}"
    found = need.among.bit_count()
    if found >= need.count or not need.verb:
        return f"you cannot {compiler().cost_words((part,))}"
    return f"you have {f'only {found} of them' if found else 'nothing that fits'} to {need.verb.replace('_', ' ')}"


def _supply_words(units: Units) -> str:
    counts: Counter[str] = Counter()
    stand_ins = barred = 0
    for mask, count in units:
        if not mask & FOR_BILL:
            barred += count
        elif mask & IS_MANA:
            usable = [letter for letter in letters_of(mask) if mask & BITS[letter]]
            counts[f"{{{'/'.join(usable)}}}"] += count
        else:
            stand_ins += count
    mana = "".join(symbol * n if n <= _MOST_SPELLED_OUT else f" {n}×{symbol} " for symbol, n in counts.items())
    words = f"you can make only {' '.join(mana.split())}" if mana else "you can make no mana"
    words += " that may be spent on this" * bool(barred)
    return words + f", and pay {stand_ins} by tapping or exiling" * bool(stand_ins)
