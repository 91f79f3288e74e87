"""Listing the whole payments of a total cost, lazily. None activates a mana ability that it could do without."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ....model.context import Context
from ..language.total_cost import TotalCost
from ..state.objects.board import board_of
from .available_mana import AvailableMana, available_mana
from .demands import demands
from .mana_sources import ManaSource
from .needs import Ledger, Need, Use, Uses
from .payment_problem import PaymentProblem, spendable
from .plans import Activation, Plan, completions, in_order, sequences, suffices
from .requirements import need_of
from .search import Search, at_most, joint_ways
from .shapes import Shape, shape_of
from .units import (
    FOR_BILL,
    FOR_INPUT,
    GENERIC,
    INPUT_SHIFT,
    Units,
    covers,
    gather,
    letters_of,
    narrowed,
    settlements,
    shortfall,
    size,
    without,
)


def ordinary_plan(context: Context, total_cost: TotalCost) -> Plan | None:
    """Return the default plan, if the pool and sources that tap for one mana are enough for it."""
    shape, available = shape_of(total_cost), available_mana(board_of(context), context.controller)
    if shape is None or not available.unadorned:
        return None
    if shape.parts or shape.mana.xs:
        within = spendable(context, total_cost)
        needs = [need for part in shape.parts if (need := need_of(part, context, within)) is not None]
        way = next(joint_ways(context.board, needs, {}, False), None)
        return None if way is None else _tapping(context, total_cost, shape, available, way)
    plan = available.plans.get(total_cost)
    if plan is None:
        plan = available.plans.store(total_cost, _tapping(context, total_cost, shape, available, ((), {})))
    return plan


def _tapping(
    context: Context, total_cost: TotalCost, shape: Shape, available: AvailableMana, way: tuple[Uses, Ledger]
) -> Plan | None:
    """Complete a way to meet a total cost's other parts with the cheapest mana that it leaves."""
    board, demand = context.board, demands(shape.total_cost, shape.mana, context.x)[0]
    if demand.life:
        return None
    sources: dict[tuple[int, int], list[tuple[str, int, tuple[ManaSource, ...]]]] = {}
    for index, profile in available.profiles if demand.units else ():
        if profile.basic and ("tap", index) not in way[1]:
            sources.setdefault(profile.basic_kind, []).append((board.roster.ids[index], index, profile.basic))
    chosen = _cheapest(available.pool, tuple([(*kind, len(sources[kind])) for kind in sorted(sources)]), demand.units)
    if chosen is None:
        return None
    taps: list[tuple[tuple[str, int, tuple[ManaSource, ...]], int]] = []
    for kind, units in chosen.taps:
        taps += zip(sorted(sources[kind]), units, strict=False)
    activations = []
    for (_, index, mana_sources), unit in sorted(taps):
        mana_source = next(mana_source for mana_source in mana_sources if mana_source.yields[0][0][0] & unit == unit)
        activations.append(Activation(replace(mana_source, source=index), (Use("tap", "tap", index),), ((unit, 1),)))
    return Plan(total_cost.cost, tuple(activations), way[0], chosen.spent, chosen.left)


class _Taps(NamedTuple):
    taps: tuple[tuple[tuple[int, int], tuple[int, ...]], ...]  # for each kind of source, what each one tapped adds
    spent: Units
    left: Units


@lru_cache(maxsize=4096)
def _cheapest(pool: Units, kinds: tuple[tuple[int, int, int], ...], demand: Units) -> _Taps | None:
    """Take mana from the pool, then from lands, the least versatile first, as long as it pays for more."""
    taken: list[tuple[int, int]] = []
    kinds = tuple(sorted(kinds, key=lambda kind: (kind[0], kind[1].bit_count(), -kind[2])))
    for mask, count in (*pool, *[kind[1:] for kind in kinds]):
        taken.append((mask, shortfall(tuple(taken), demand) - shortfall((*taken, (mask, count)), demand)))
    spent = gather(taken)
    if not covers(spent, demand):
        return None
    taps = []
    for (rank, _, _), (mask, count) in zip(kinds, taken[len(pool) :], strict=True):
        units = []
        for _ in range(count):
            rest = without(spent, ((mask, 1),))
            settled = [narrowed(mask, letter) for letter in letters_of(mask)]
            units.append(next(unit for unit in settled if covers((*rest, (unit, 1)), demand)))
            spent = gather([*rest, (units[-1], 1)])
        taps.append(((rank, mask), tuple(units)))
    return _Taps(tuple(taps), spent, without(pool, tuple(taken[: len(pool)])))


def all_plans(problem: PaymentProblem) -> Iterator[Plan]:
    """Yield every plan at least once, those that give up least first."""
    board = problem.board
    for terms in problem.terms():
        mana_sources, demand = problem.sources_for(terms), terms.demand.units
        if not Search(board, mana_sources, demand, terms.needs).succeeds(problem.pool, {}):
            continue
        for uses, ledger in joint_ways(board, terms.needs, {}, False):
            for chosen in _sufficient_sets(problem, mana_sources, demand, ledger):
                chosen = in_order(board, chosen)
                fewer = (chosen[:place] + chosen[place + 1 :] for place in range(len(chosen)))
                if not any(suffices(problem.pool, each, demand) for each in fewer):
                    for order in sequences(problem.pool, chosen, True):
                        yield from completions(terms.cost, uses, problem.pool, order, demand)


def _sufficient_sets(
    problem: PaymentProblem, mana_sources: list[ManaSource], demand: Units, ledger: Ledger
) -> Iterator[list[Activation]]:
    """Decide on each mana source in turn, the dearest first, and try doing without it before using it."""
    board, pool = problem.board, problem.pool
    pending: list[Iterator[tuple[list[Activation], Ledger, int]]] = [iter([([], ledger, len(mana_sources))])]
    while pending:
        state = next(pending[-1], None)
        if state is None:
            pending.pop()
            continue
        chosen, ledger, undecided = state
        units = gather([*pool, *[pair for each in chosen if not each.mana_source.input for pair in each.made]])
        owing = [
            _promised(each, number, problem.context.controller)
            for number, each in enumerate(chosen)
            if each.mana_source.input
        ]
        if suffices(pool, in_order(board, chosen), demand):
            yield chosen
        elif not _adds_up(problem, chosen, mana_sources[:undecided], ledger, demand):
            continue
        elif undecided and Search(board, [*mana_sources[:undecided], *owing], demand).succeeds(units, ledger):
            pending.append(_decisions(problem, mana_sources[undecided - 1], state, units, demand))


def _decisions(
    problem: PaymentProblem,
    mana_source: ManaSource,
    state: tuple[list[Activation], Ledger, int],
    units: Units,
    demand: Units,
) -> Iterator[tuple[list[Activation], Ledger, int]]:
    chosen, ledger, undecided = state
    yield chosen, ledger, undecided - 1
    inputs = sum(size(each.mana_source.input) for each in chosen)
    # Each activation must pay for a symbol, of the total cost or of another ability's cost.
    rivals = [
        each
        for each in chosen
        if (each.mana_source is mana_source if mana_source.input else not each.mana_source.input)
    ]
    if len(rivals) >= size(demand) + inputs - len(rivals) * size(mana_source.input):
        return
    for uses, after in joint_ways(problem.board, mana_source.needs, ledger, not mana_source.helper):
        for made in dict.fromkeys(settled for each in mana_source.yields for settled in settlements(each)):
            if mana_source.input and size(made) <= size(mana_source.input):
                is_useful = _filters_usefully(problem, chosen, made, demand)
            else:
                is_useful = bool(inputs or mana_source.input) or shortfall(units + made, demand) < shortfall(
                    units, demand
                )
            if is_useful:
                yield [*chosen, Activation(mana_source, uses, made)], after, undecided - bool(mana_source.once)


def _adds_up(
    problem: PaymentProblem, chosen: list[Activation], mana_sources: list[ManaSource], ledger: Ledger, demand: Units
) -> bool:
    """Say whether enough mana could be left once the chosen activations are paid for."""
    net = sum(size(each.made) - size(each.mana_source.input) for each in chosen)
    return size(problem.pool) + net + at_most(problem.board, mana_sources, ledger)[1] >= size(demand)


def _filters_usefully(problem: PaymentProblem, chosen: list[Activation], made: Units, demand: Units) -> bool:
    """Say whether an ability that makes no more mana than it costs could still be needed, for its types."""
    supply = [
        *problem.pool,
        *[pair for mana_source in problem.mana_sources for units in mana_source.yields for pair in units],
    ]
    if any(mask & FOR_INPUT and not mask & FOR_BILL for mask, _ in supply):
        return True
    symbols = [*demand, *[pair for mana_source in problem.mana_sources for pair in mana_source.input]]
    typed = gather([(mask, count) for mask, count in symbols if not mask & (GENERIC | GENERIC << INPUT_SHIFT)])
    filtered = gather(
        [pair for each in chosen if size(each.made) <= size(each.mana_source.input) for pair in each.made]
    )
    return shortfall(filtered + made, typed) < shortfall(filtered, typed)


def _promised(activation: Activation, number: int, player: int) -> ManaSource:
    """Return a mana source for an activation that has been chosen, but whose mana cost is still to be paid.

    It is the player's, since its source may already be down as sacrificed.
    """
    facet = f"promise {number}"
    needs = (Need("", facet, 1 << player),)
    return replace(activation.mana_source, source=player, needs=needs, yields=(activation.made,), once=facet)
