"""The mana that a total cost comes to, for each way of choosing among its symbols (601.2b, 601.2f)."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....model.context import Context
from ....model.costs import Cost
from ..language.cost_parts import EitherCost, ScaledMana, Waterbend
from ..language.mana import COLORS, FREE, ManaCost
from ..language.total_cost import Reduction, TotalCost
from .units import BITS, GENERIC, MANA, SNOW, WATER, Units, gather, types_mask

PHYREXIAN_LIFE = 2


class Demand(NamedTuple):
    """Symbols to be matched with mana, and the life paid in place of others. `mana` is how it is written."""

    units: Units
    life: int
    mana: ManaCost


def alternatives(cost: Cost) -> list[Cost]:
    """Return a cost once for each way of deciding its "or"s."""
    found: list[Cost] = [()]
    for part in cost:
        choices = (
            [each for o in part.options for each in alternatives(o)] if isinstance(part, EitherCost) else [(part,)]
        )
        found = [start + choice for start in found for choice in choices]
    return found


def mana_of(cost: Cost, context: Context) -> tuple[ManaCost, int]:
    """Add up a cost's mana, and say how much of it is waterbending."""
    mana, water = FREE, 0
    for part in cost:
        if isinstance(part, ManaCost):
            mana += part
        elif isinstance(part, ScaledMana):
            mana += part.mana * max(part.times.evaluate(context), 0)
        elif isinstance(part, Waterbend):
            water += max(part.amount.evaluate(context), 0)
    return mana + ManaCost(water), water


@lru_cache(maxsize=8192)
def demands(total_cost: TotalCost, mana: ManaCost, x: int = 0, water: int = 0) -> tuple[Demand, ...]:
    """Return what may be paid for a total cost's mana, least life first."""
    if (mana.generic or mana.xs) and not (
        total_cost.reductions or total_cost.minimum or total_cost.x_colors or total_cost.life_for or water
    ):
        generic = mana.generic + mana.xs * x
        return tuple([_with_generic(each, generic) for each in _symbols_alone(mana.pips, total_cost.any_mana)])
    found: dict[tuple[Units, int], Demand] = {}
    splits_hybrids = any(reduction.mana.pips for reduction in total_cost.reductions)
    for generic, pips, life in _announcements(mana.with_x(x), splits_hybrids):
        for reduction in sorted(total_cost.reductions, key=lambda each: -each.floor):
            generic = _reduce(generic, pips, reduction)
        generic += max(total_cost.minimum - generic - pips.total(), 0)
        # Reductions are best taken from the part of the generic mana that is hardest to pay.
        narrow = max(mana.xs * x - max(mana.with_x(x).generic - generic, 0), 0) if total_cost.x_colors else 0
        bent = min(water, generic - narrow)
        units = [(GENERIC, generic - narrow - bent), (GENERIC | WATER, bent), (types_mask(total_cost.x_colors), narrow)]
        for left in _unpaid_by_life(pips, total_cost.life_for):
            symbols = [(_pip_mask(pip, total_cost.any_mana), count) for pip, count in left.items()]
            paid = life + PHYREXIAN_LIFE * (pips.total() - left.total())
            demand = Demand(gather(units + symbols), paid, ManaCost(generic, tuple(left.elements())))
            found.setdefault(demand[:2], demand)
    return tuple(sorted(found.values(), key=lambda demand: demand.life))


def _unpaid_by_life(pips: Counter[str], colors: str) -> Iterator[Counter[str]]:
    """Yield the symbols that are left for each way of paying life in place of those of some colours."""
    payable = [pip for pip in pips if not set(colors).isdisjoint(pip)]
    for counts in product(*[range(pips[pip] + 1) for pip in payable]):
        yield pips - Counter(dict(zip(payable, counts, strict=True)))


@lru_cache(maxsize=1024)
def _symbols_alone(pips: tuple[str, ...], any_mana: str) -> tuple[Demand, ...]:
    """Costs that differ only in X or a tax share this much of the work."""
    return demands(TotalCost((), any_mana=any_mana), ManaCost(0, pips))


def _with_generic(demand: Demand, generic: int) -> Demand:
    units, life, mana = demand
    return Demand(gather((*units, (GENERIC, generic))), life, ManaCost(mana.generic + generic, mana.pips))


def _announcements(mana: ManaCost, splits_hybrids: bool) -> Iterator[tuple[int, Counter[str], int]]:
    """Yield generic mana, other symbols and life. A choice between two types is left to the matching if it can be."""
    choices = [list(_ways_to_announce(pip, count, splits_hybrids)) for pip, count in Counter(mana.pips).items()]
    for chosen in product(*choices):
        pips: Counter[str] = sum(chosen, Counter())
        yield mana.generic + 2 * pips.pop("2", 0), pips, PHYREXIAN_LIFE * pips.pop("P", 0)


def _ways_to_announce(pip: str, count: int, splits_hybrids: bool) -> Iterator[Counter[str]]:
    if pip.endswith("/P"):
        usual, other = pip[:-2], "P"
    elif pip.startswith("2/") or (splits_hybrids and "/" in pip):
        other, usual = pip.split("/")
    else:
        yield Counter({pip: count})
        return
    for others in range(count + 1):
        for rest in _ways_to_announce(usual, count - others, splits_hybrids):
            yield rest + Counter({other: others})


def _reduce(generic: int, pips: Counter[str], reduction: Reduction) -> int:
    """Take a reduction's symbols out of `pips`, and return the generic mana that is left (118.7)."""
    less = reduction.mana.generic
    for symbol in reduction.mana.pips:
        cancelled = next((half for half in symbol.split("/") if pips[half] > 0), None)
        if cancelled is not None:
            pips[cancelled] -= 1
        elif not reduction.colored_only:
            less += 1
    return generic - max(min(less, generic, generic + pips.total() - reduction.floor), 0)


def _pip_mask(pip: str, any_mana: str) -> int:
    if pip == "S":
        return SNOW
    halves = pip.split("/")
    lenient = any_mana == "type" or (any_mana == "color" and halves[-1] in COLORS)
    return sum(BITS[half] for half in halves) | MANA * lenient | SNOW * (any_mana == "snow" and halves[-1] in COLORS)
