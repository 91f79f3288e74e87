"""What can be known about a bill without a board."""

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
from ..language.total_cost import Bill


class Shape(NamedTuple):
    """A bill whose `parts` other than mana cannot compete with each other. `bill` is the bill for its mana alone."""

    bill: Bill
    mana: ManaCost
    parts: Cost
    is_free: bool


@lru_cache(maxsize=8192)
def shape_of(bill: Bill) -> Shape | None:
    """Split a bill, unless its mana depends on the board or on a choice, or two parts could want the same thing."""
    if any(isinstance(part, EitherCost | ScaledMana | Waterbend | Discounted) for part in bill.cost):
        return None
    if bill.lifeless or bill.spared or bill.life_for or bill.mana_from is not None:
        return None
    symbols = [part for part in bill.cost if isinstance(part, ManaCost)]
    parts = tuple([TAP if part == TAP else part for part in bill.cost if not isinstance(part, ManaCost)])
    mana = sum(symbols, FREE)
    wants = [*map(_wants, parts), *["life"] * any(pip.endswith("P") for pip in mana.pips)]
    if len(set(wants)) < len(wants):
        return None
    return Shape(replace(bill, cost=tuple(symbols)) if parts else bill, mana, parts, mana == FREE and not bill.minimum)


def _wants(part: CostPart) -> str:
    if isinstance(part, TapSymbol) or (isinstance(part, Spend) and part.verb in ("tap", "untap")):
        return "tapping"
    if isinstance(part, Spend | FromTop):
        return "objects"
    return (
        "life" if isinstance(part, PayLife) else "RemoveCounters" if isinstance(part, Loyalty) else type(part).__name__
    )
