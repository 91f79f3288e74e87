"""Costs that are keyword actions (701), choices or favours."""

from ......model.amounts import Number
from ......model.costs import Cost
from ......model.effects import NOTHING, unread_effects
from ......model.filters import Belonging, Tagged, You, all_of, any_of
from ....effects.designations import Announce
from ....language.cost_parts import EitherCost, InstructionCost, PutCounters, Spend
from ....language.nouns import BATTLEFIELD, Description, Quantity
from ....language.tags import SUBTYPE_FOOD, TYPE_CREATURE, ZONE_GRAVEYARD, ZONE_HAND
from ...grammar import GRAMMAR
from .keywords import effect_of

_YOUR_GRAVEYARD = all_of(Tagged(ZONE_GRAVEYARD), Belonging("owner", You()))
_YOUR_CREATURES = all_of(BATTLEFIELD, Belonging("controller", You()), Tagged(TYPE_CREATURE))
_BEHELD = all_of(any_of(BATTLEFIELD, Tagged(ZONE_HAND)), Belonging("controller", You()))
_FORAGE = EitherCost(((Spend("exile", _YOUR_GRAVEYARD, Number(3)),), (Spend("sacrifice", Tagged(SUBTYPE_FOOD)),)))

GRAMMAR.add("cost_part", "(blight | blights) <number>", lambda count: (PutCounters("-1/-1", count, _YOUR_CREATURES),))
GRAMMAR.add(
    "cost_part",
    "(collect | collects) evidence <number>",
    lambda least: (Spend("exile", _YOUR_GRAVEYARD, least, "mana_value"),),
)
GRAMMAR.table("cost_part", {"forage | forages | foraging": (_FORAGE, InstructionCost(Announce("forage")))})


@GRAMMAR.rule("cost_part", "(behold | beholds) <quantity> [{and exile it}]")
def _behold(found: Quantity, exiled: str | None) -> Cost | None:
    objects = all_of(_BEHELD, found.description.anywhere)
    return (Spend("exile" if exiled else "behold", objects, found.least),) if found.least == found.most else None


@GRAMMAR.rule("cost_part", "choose (a | an) <description>")
def _chosen(found: Description) -> Cost | None:
    return (Spend("behold", found.filter),) if found.zone == "battlefield" and not found.couplings else None


# What was chosen in secret is stored in the open, so revealing it changes nothing.
GRAMMAR.table("cost_part", {"reveal the (player | creature type) you chose": (InstructionCost(NOTHING, secret=True),)})


@GRAMMAR.rule("cost_part", "have {an opponent | each other player} gain <count> life")
def _favour(who: str, life: int) -> Cost | None:
    effect = effect_of(f"{who} gains {life} life.")
    return None if unread_effects(effect) else (InstructionCost(effect, gives_life=True),)
