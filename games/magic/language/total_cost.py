"""The total cost of a play (601.2f), with all that modifies it."""

from msgspec.structs import replace

from ....model.costs import Cost
from ....model.expressions import Expression, X, choices_read, walk
from ....model.filters import Filter, Tagged
from .mana import ManaCost
from .tags import TYPE_ARTIFACT, TYPE_CREATURE, ZONE_GRAVEYARD


class Reduction(Expression, frozen=True):
    """Mana taken off a cost.

    A coloured symbol that finds none to cancel takes off generic mana instead, unless `colored_only`.
    `floor` is the least mana that this reduction may leave.
    """

    mana: ManaCost
    colored_only: bool = False
    floor: int = 0


class ManaSubstitute(Expression, frozen=True):
    """Objects that may each be tapped or exiled in place of one generic mana or, if `colored`, one of their colour."""

    name: str
    verb: str
    objects: Filter
    colored: bool = False


CONVOKE = ManaSubstitute("convoke", "tap", Tagged(TYPE_CREATURE), colored=True)
IMPROVISE = ManaSubstitute("improvise", "tap", Tagged(TYPE_ARTIFACT))
DELVE = ManaSubstitute("delve", "exile", Tagged(ZONE_GRAVEYARD))


class TotalCost(Expression, frozen=True, cache_hash=True):
    """`cost` holds every part, increases included; X and other amounts are read from the context.

    `minimum` is the least mana to pay, after reductions and after choosing life for Phyrexian symbols.
    `purpose` is "cast", "activate", "special" or "resolve", and `keyword` names the ability or alternative cost:
    restricted mana reads both. `x_colors` are the only types of mana that may pay for X. `any_mana` is "color" or
    "type" when mana may be spent as though it were of any. Symbols of the colours in `life_for` may be paid with
    life, and only mana made by `mana_from` may be spent. No life may be paid if it is `lifeless`, and the objects
    in the bitset `spared` may not be sacrificed.
    """

    cost: Cost
    purpose: str = "cast"
    reductions: tuple[Reduction, ...] = ()
    minimum: int = 0
    helpers: tuple[ManaSubstitute, ...] = ()
    keyword: str = ""
    x_colors: str = ""
    any_mana: str = ""
    life_for: str = ""
    mana_from: Filter | None = None
    lifeless: bool = False
    spared: int = 0

    def reduced(self, reduction: Reduction) -> "TotalCost":
        return replace(self, reductions=(*self.reductions, reduction))


def has_x(cost: Cost) -> bool:
    """Say whether a value of X must be announced for a cost."""
    return any(node.choice & X or (isinstance(node, ManaCost) and node.xs) for node in walk(cost))


def grows_with_x(cost: Cost) -> bool:
    """Say whether a greater X can only make a cost harder to pay. It need not where X describes an object."""
    return not any(isinstance(node, Filter) and choices_read(node) & X for node in walk(cost))
