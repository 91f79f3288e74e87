"""What can be known about a total cost without a board."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ....model.costs import Cost, CostPart
from ..language.cost_parts import (
    TAP,
    Discounted,
    EitherCost,
    FromTop,
    Loyalty,
    PayLife,
    ScaledMana,
    Spend,
    TapSymbol,
    Waterbend,
)
from ..language.mana import FREE, ManaCost
from ..language.total_cost import TotalCost


class Shape(NamedTuple):
    """A total cost whose `parts` other than mana cannot compete with each other. `total_cost` is the total cost for
    its mana alone.
    """

    total_cost: TotalCost
    mana: ManaCost
    parts: Cost
    is_free: bool


@lru_cache(maxsize=8192)
def shape_of(total_cost: TotalCost) -> Shape | None:
    """Split a total cost, unless its mana depends on the board or on a choice, or two parts could want the same
    thing.
    """
    if any(isinstance(part, EitherCost | ScaledMana | Waterbend | Discounted) for part in total_cost.cost):
        return None
    if total_cost.lifeless or total_cost.spared or total_cost.life_for or total_cost.mana_from is not None:
        return None
    symbols = [part for part in total_cost.cost if isinstance(part, ManaCost)]
    parts = tuple([TAP if part == TAP else part for part in total_cost.cost if not isinstance(part, ManaCost)])
    mana = sum(symbols, FREE)
    wants = [*map(_wants, parts), *["life"] * any(pip.endswith("P") for pip in mana.pips)]
    if len(set(wants)) < len(wants):
        return None
    return Shape(
        replace(total_cost, cost=tuple(symbols)) if parts else total_cost,
        mana,
        parts,
        mana == FREE and not total_cost.minimum,
    )


def _wants(part: CostPart) -> str:
    if isinstance(part, TapSymbol) or (isinstance(part, Spend) and part.verb in ("tap", "untap")):
        return "tapping"
    if isinstance(part, Spend | FromTop):
        return "objects"
    return (
        "life" if isinstance(part, PayLife) else "RemoveCounters" if isinstance(part, Loyalty) else type(part).__name__
    )
