"""A plan is one whole payment, ready to be carried out. A Payment is how users see and give it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ....model.board import Board
from ....model.costs import Cost, Payment
from ....model.records import Record, freeze
from .mana_sources import ManaSource
from .needs import MOVE, Uses
from .units import IS_MANA, Units, covers, gather, spelled, spendings, without

COUNTED_VERBS = ("life", "energy", "mill", "exile_top")
COUNTER_VERBS = ("remove_counters", "put_counters")


class Activation(NamedTuple):
    """One use of a mana source: what it takes, the mana that it `made`, and the mana `paid` for it."""

    mana_source: ManaSource
    uses: Uses
    made: Units
    paid: Units = ()


class Plan(NamedTuple):
    """Make the activations in order, then spend the mana and do what the `uses` and the rest of the `cost` say."""

    cost: Cost
    activations: tuple[Activation, ...]
    uses: Uses
    spent: Units
    left: Units


def sequences(pool: Units, activations: Sequence[Activation], any_order: bool) -> Iterator[tuple[Activation, ...]]:
    """Yield the ways to order some activations and pay for each out of the mana made before it."""
    failed: set[tuple[Units, tuple[int, ...]]] = set()

    def extend(units: Units, gone: int, rest: tuple[int, ...]) -> Iterator[tuple[Activation, ...]]:
        done = []
        while rest and not activations[rest[0]].mana_source.ordered:
            done.append(activations[rest[0]])
            if _objects(done[-1]) & gone:
                return
            units, gone, rest = units + done[-1].made, gone | _objects(done[-1], MOVE), rest[1:]
        units = gather(units)
        if not rest:
            yield tuple(done)
        if (units, rest) in failed:
            return
        failed.add((units, rest))
        for place in rest if any_order else rest[:1]:
            activation, others = activations[place], tuple([other for other in rest if other != place])
            for paid in () if _objects(activation) & gone else spendings(units, activation.mana_source.input):
                after = without(units + activation.made, paid)
                for later in extend(after, gone | _objects(activation, MOVE), others):
                    yield (*done, activation._replace(paid=paid), *later)

    return extend(pool, 0, tuple(range(len(activations))))


def _objects(activation: Activation, facet: str = "") -> int:
    """Return the objects of which an activation uses one facet, or else all that it involves."""
    found = 0 if facet else 1 << activation.mana_source.source
    for use in activation.uses:
        if facet in ("", use.facet):
            found |= 1 << use.object
    return found


def pool_after(pool: Units, activations: Sequence[Activation]) -> Units:
    made = [pair for activation in activations for pair in activation.made]
    return without((*pool, *made), tuple([pair for activation in activations for pair in activation.paid]))


def suffices(pool: Units, activations: Sequence[Activation], demand: Units) -> bool:
    return any(covers(pool_after(pool, order), demand) for order in sequences(pool, activations, True))


def completions(cost: Cost, uses: Uses, pool: Units, order: tuple[Activation, ...], demand: Units) -> Iterator[Plan]:
    """Yield a plan for each way to spend the mana made. Whatever stands in for mana must all be spent."""
    units = pool_after(pool, order)
    for spent in spendings(units, demand):
        left = without(units, spent)
        if not all(mask & IS_MANA for mask, _ in left):
            return
        yield Plan(cost, order, uses, spent, left)


def uses_record(board: Board, uses: Uses) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for verb, _, index, amount, kind in uses:
        id = board.roster.ids[index]
        if verb in COUNTED_VERBS:
            record[verb] = record.get(verb, 0) + amount
        elif verb in COUNTER_VERBS:
            counters = record.setdefault(verb, {}).setdefault(id, {})
            counters[kind] = counters.get(kind, 0) + amount
        elif verb:
            record[verb] = sorted([*record.get(verb, ()), id])
    return record


def activation_record(board: Board, activation: Activation) -> Record:
    """Write an activation. What it does to its own source and its controller goes without saying."""
    mana_source, ids = activation.mana_source, board.roster.ids
    others = [use for use in activation.uses if use.object != mana_source.source and board.pieces[use.object].card]
    record = {"source": ids[mana_source.source], "adds": spelled(activation.made), **uses_record(board, tuple(others))}
    if mana_source.number:
        record["ability"] = mana_source.number
    if activation.paid:
        record["spend"] = spelled(activation.paid)
    frozen: Record = freeze(record)
    return frozen


def payment_of(board: Board, plan: Plan) -> Payment:
    record = uses_record(board, plan.uses)
    for activation in plan.activations:
        if helper := activation.mana_source.helper:
            record[helper] = sorted([*record.get(helper, ()), board.roster.ids[activation.mana_source.source]])
        else:
            record.setdefault("mana", []).append(activation_record(board, activation))
    if spent := spelled(plan.spent):
        record["spend"] = spent
    return Payment(freeze(record))


def in_order(board: Board, activations: Sequence[Activation]) -> list[Activation]:
    """Sort activations by id, but sources that are used up after those that are not, and `ordered` ones last."""

    def place(activation: Activation) -> tuple[Any, ...]:
        mana_source = activation.mana_source
        used = sorted([ids[use.object] for use in activation.uses])
        run = 2 if mana_source.ordered else bool(_objects(activation, MOVE))
        return run, ids[mana_source.source], mana_source.number, activation.made, used

    ids = board.roster.ids
    return sorted(activations, key=place)
