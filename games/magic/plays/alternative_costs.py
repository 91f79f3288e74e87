"""The ways to cast one face of a card, and the optional costs that go with any of them."""

from collections.abc import Iterator

from msgspec import Struct

from ....model.amounts import ONE, ChosenX, Count, Number, Stat
from ....model.conditions import Compare, Condition, Conjunction, Disjunction, Where
from ....model.costs import Cost, CostPart, Extra
from ....model.filters import Belonging, Candidate, Filter, Not, Opponents, Tagged, You, all_of, any_of
from ..language.abilities import Ability, Keyword
from ..language.compiled import FaceReading
from ..language.cost_parts import Discounted, EitherCost, Spend
from ..language.mana import ManaCost
from ..language.tags import (
    STATE_ATTACKING,
    STATE_BLOCKED,
    STATE_TAPPED,
    STATE_TOKEN,
    TYPE_ARTIFACT,
    TYPE_ENCHANTMENT,
    TYPE_LAND,
    ZONE_BATTLEFIELD,
    ZONE_HAND,
)
from ..state.abilities.play_limits import PHASES, During, HasKey
from ..state.abilities.play_statics import AdditionalCost, AlternativeCost
from ..state.abilities.scripts import CREATURES
from ..state.objects.history import ThisTurn
from ..state.objects.printed_forms import FACE_DOWN_COSTS
from ..state.schema.keys import DISCARDED_THIS_TURN, EXILED_BY, EXILED_THIS_TURN

_BATTLEFIELD, _HAND = Tagged(ZONE_BATTLEFIELD), Tagged(ZONE_HAND)
_YOURS = all_of(CREATURES, Belonging("controller", You()))
UNBLOCKED = all_of(_YOURS, Tagged(STATE_ATTACKING), Not(Tagged(STATE_BLOCKED)), Where(During(PHASES[5:8])))
_BARGAIN = all_of(_BATTLEFIELD, any_of(Tagged(TYPE_ARTIFACT), Tagged(TYPE_ENCHANTMENT), Tagged(STATE_TOKEN)))
_EARLIER = HasKey(EXILED_THIS_TURN, None, "that was before this turn")

_PLAIN = (
    "overload", "evoke", "bestow", "dash", "blitz", "awaken", "cleave", "mutate", "impending", "prototype",
)  # fmt: skip
_OPTIONAL = {
    "kicker": 1, "buyback": 1, "offspring": 1, "gift": 1, "multikicker": None, "replicate": None, "squad": None,
}  # fmt: skip


class CastingMethod(Struct, frozen=True):
    """One alternative cost or manner of casting. `cost` is None where the card has no mana cost to pay.

    `zone` is where it alone lets the card be cast from, if the card is as `mark` says. `condition` is its own.
    An `offered` way exists only while a resolving ability or another object offers it.
    """

    alternative: str | int | None
    cost: Cost | None
    zone: str = ""
    mark: Condition | None = None
    condition: Condition | None = None
    citation: str = "118.9"
    flash: bool = False
    transformed: bool = False
    offered: bool = False
    static: AlternativeCost | None = None
    any_mana: str = ""


def printed_cost(face: FaceReading, *more: CostPart) -> Cost | None:
    return None if face.cost is None else (face.cost, *more)


def own_methods(face: FaceReading, abilities: tuple[Ability, ...]) -> Iterator[CastingMethod]:
    """Yield the ordinary way, then the others in printed order."""
    if any(isinstance(ability, Keyword) and ability.name == "aftermath" for ability in abilities):
        yield CastingMethod(None, printed_cost(face), zone="graveyard", citation="702.127a")
    else:
        yield CastingMethod(None, printed_cost(face))
    if "siege" in face.subtypes:
        yield CastingMethod("transformed", (), citation="310.11b", flash=True, transformed=True, offered=True)
    unnamed = 0
    for ability in dict.fromkeys(abilities):
        if isinstance(ability, AlternativeCost) and not ability.zones:
            unnamed += 1
            yield CastingMethod(unnamed, ability.cost, ability.zone, condition=ability.condition, flash=ability.flash)
        elif isinstance(ability, Keyword) and (method := _keyword_method(ability, face)):
            yield method


def _happened(fact: str, players: Filter) -> Condition:
    return Compare(ThisTurn(fact, players), ">=", ONE)


def _struck_by(kinds: list[str]) -> Condition:
    return Disjunction(tuple(_happened(f"combat_damage_by:{kind}", You()) for kind in kinds))


def exiled_earlier(keyword: str) -> Condition:
    return Conjunction((HasKey(EXILED_BY, keyword, f"it was exiled with {keyword}"), _EARLIER))


def _keyword_method(keyword: Keyword, face: FaceReading) -> CastingMethod | None:
    name, cost = keyword.name, keyword.cost
    if name in _PLAIN:
        return CastingMethod(name, cost)
    if name in FACE_DOWN_COSTS:
        return CastingMethod(name, (ManaCost(3),))
    if name in ("madness", "miracle"):
        return CastingMethod(name, cost, offered=True, flash=True)
    match name:
        case "surge":
            return CastingMethod(name, cost, condition=_happened("spells_cast", You()), citation="702.117a")
        case "spectacle":
            return CastingMethod(name, cost, condition=_happened("life_lost", Opponents()), citation="702.137a")
        case "prowl":
            return CastingMethod(name, cost, condition=_struck_by(sorted(face.subtypes)), citation="702.76a")
        case "freerunning":
            return CastingMethod(name, cost, condition=_struck_by(["assassin", "commander"]), citation="702.173a")
        case "sneak":
            step = During(("declare_blockers",), "your")
            return CastingMethod(
                name, (*cost, Spend("return", UNBLOCKED)), condition=step, citation="702.190a", flash=True
            )
        case "web-slinging":
            return CastingMethod(name, (*cost, Spend("return", all_of(_YOURS, Tagged(STATE_TAPPED)))))
        case "emerge":
            return CastingMethod(
                name, (*cost, Discounted(Spend("sacrifice", keyword.quality or CREATURES), "mana_value"))
            )
        case "offering" if keyword.quality:
            return CastingMethod(
                name, printed_cost(face, Discounted(Spend("sacrifice", keyword.quality), "cost")), flash=True
            )
        case "more than meets the eye":
            return CastingMethod(name, cost, transformed=True)
    return _zoned_method(keyword, face)


def _zoned_method(keyword: Keyword, face: FaceReading) -> CastingMethod | None:
    name, cost = keyword.name, keyword.cost or printed_cost(face)
    is_permanent = face.types.isdisjoint(("instant", "sorcery"))
    match name:
        case "flashback" if not is_permanent:
            return CastingMethod(name, cost, "graveyard", citation="702.34a")
        case "jump-start" if not is_permanent:
            return CastingMethod(name, printed_cost(face, Spend("discard", _HAND)), "graveyard", citation="702.133a")
        case "retrace":
            land = Spend("discard", all_of(_HAND, Tagged(TYPE_LAND)))
            return CastingMethod(name, printed_cost(face, land), "graveyard", citation="702.81a")
        case "escape":
            return CastingMethod(name, cost, "graveyard", citation="702.138a")
        case "disturb":
            return CastingMethod(name, cost, "graveyard", citation="702.146a", transformed=True)
        case "harmonize":
            helper = EitherCost(((), (Discounted(Spend("tap", CREATURES), "power"),)))
            return CastingMethod(name, cost and (*cost, helper), "graveyard", citation="702.180a")
        case "mayhem":
            discarded = HasKey(DISCARDED_THIS_TURN, True, "you discarded it this turn")
            return CastingMethod(name, cost, "graveyard", discarded, citation="702.187b")
        case "warp":
            return CastingMethod(name, cost, "hand", citation="702.185a")
        case "foretell":
            return CastingMethod(name, cost, "exile", exiled_earlier(name), citation="702.143a")
        case "plot":
            return CastingMethod(name, (), "exile", exiled_earlier(name), citation="702.170d")
    return None


def extras(face: FaceReading, abilities: tuple[Ability, ...]) -> tuple[Extra, ...]:
    """Return the optional additional costs. Of two with one name, the second is called "kicker 2"."""
    found: list[Extra] = []
    for ability in abilities:
        extra = _extra(ability, face)
        if extra is not None:
            namesakes = sum(other.name.split()[0] == extra.name for other in found)
            found.append(Extra(f"{extra.name} {namesakes + 1}", extra.cost, extra.most) if namesakes else extra)
    return tuple(found)


def _extra(ability: Ability, face: FaceReading) -> Extra | None:
    if isinstance(ability, AdditionalCost) and ability.optional:
        return Extra("additional", ability.cost, None if ability.repeatable else 1)
    if not isinstance(ability, Keyword):
        return None
    name, number = ability.name, Number(ability.number or 0)
    match name:
        case "bargain":
            return Extra(name, (Spend("sacrifice", _BARGAIN),))
        case "casualty" | "casualty x":
            name, least = "casualty", number if name == "casualty" else ChosenX()
            strong = Where(Compare(Stat("power", Candidate()), ">=", least))
            return Extra(name, (Spend("sacrifice", all_of(CREATURES, strong)),))
        case "conspire":
            alike = any_of(*[Tagged(f"color:{color}") for color in sorted(face.colors)])
            return Extra(name, (Spend("tap", all_of(CREATURES, alike), Number(2)),))
        case "teamwork":
            return Extra(name, (Spend("tap", CREATURES, number, total="power"),))
    return Extra(name, ability.cost, _OPTIONAL[name]) if name in _OPTIONAL else None


def discount(keyword: Keyword) -> Count | None:
    """Return how much generic mana a keyword takes off."""
    if keyword.name == "affinity" and keyword.quality:
        return Count(keyword.quality)
    return Count(Opponents()) if keyword.name == "undaunted" else None
