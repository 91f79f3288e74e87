"""The offers to activate an ability."""

from functools import lru_cache

from ....model.expressions import TARGETS, X
from ....model.filters import ANYTHING
from ....model.records import EMPTY, Record
from ....solver.contract.offers import ANY_ALTERNATIVE, Offer
from ....solver.contract.rules import Rule
from ..events.triggers.waiting import without_modes
from ..language.abilities import Ability, Activated, Unread
from ..language.cost_parts import TapSymbol
from ..language.mana import parse_mana
from ..language.total_cost import TotalCost
from ..state.abilities.play_limits import (
    ONCE_A_TURN,
    SORCERY_SPEED,
    Activators,
    OwnCostChange,
    PowerUp,
    UseLimit,
    is_loyalty,
)
from ..state.abilities.scripts import numbered
from ..state.abilities.trigger_conditions import FreshModes
from ..state.declaring.offer_details import BaseCost, Detail
from ..state.indexes.source_index import may_be_shared
from .permissions import InZone
from .pricing import Affordable, NotPlainlyUnaffordable
from .restrictions import NotProhibited, NotSummoningSick, Timing, WithinLimit
from .spells import x_choice, x_colors

LOYALTY = "loyalty"


def ability_offers(abilities: tuple[Ability, ...], mana_cost: str) -> list[Offer]:
    offers = [_offer(ability, number, mana_cost) for number, ability in enumerate(numbered(abilities), 1)]
    hidden = [each for each in abilities if isinstance(each, Unread) and "abilities" in each.touches]
    return offers + [unread_offer(each.text, each.zones) for each in hidden]


@lru_cache(maxsize=1024)
def unread_offer(text: str, zones: tuple[str, ...]) -> Offer:
    """Return the offer that stands for whatever abilities some unread text might give."""
    place = InZone(zones, "602.2", ANYTHING if may_be_shared(text) else None)
    return Offer("activate", (place,), alternative=ANY_ALTERNATIVE, unread=text, detail=Detail("activate"))


def _timing_rules(ability: Activated, key: str) -> list[Rule]:
    rules: list[Rule] = []
    if is_loyalty(ability):
        rules += [Timing("606.3"), WithinLimit(ONCE_A_TURN, LOYALTY, "606.3")]
    for limit in ability.limits:
        if limit == SORCERY_SPEED:
            rules.append(Timing(SORCERY_SPEED.citation, liftable=ability.keyword == "equip"))
        elif isinstance(limit, UseLimit):
            rules.append(WithinLimit(limit, key))
    if any(isinstance(part, TapSymbol) for part in ability.cost):
        rules.append(NotSummoningSick())
    return rules


@lru_cache(maxsize=8192)
def _offer(ability: Activated, number: int, mana_cost: str) -> Offer:
    limits, script, key = ability.limits, ability.script, str(number)
    keyword = LOYALTY if is_loyalty(ability) else ability.keyword
    own = tuple(limit.change for limit in limits if isinstance(limit, OwnCostChange))
    if_new = parse_mana(mana_cost) if PowerUp() in limits else None
    total_cost = TotalCost(ability.cost, "activate", keyword=keyword, x_colors=x_colors(limits))
    price = BaseCost(total_cost, not (own or if_new or any(mode.cost for mode in script.modes)), own=own, if_new=if_new)
    players = next((limit.players for limit in limits if isinstance(limit, Activators)), None)
    rules: list[Rule] = [InZone(ability.zones, "602.2", ANYTHING if may_be_shared(ability.unread) else players)]
    rules += [*_timing_rules(ability, key), NotProhibited()]
    x = x_choice(ability.cost, (), limits)
    if not ability.unread:
        rules.append(Affordable(X * bool(x) | TARGETS * any(mode.slots for mode in (script.main, *script.modes))))
    elif not any(word in ability.unread for word in ("cost", "pay")):
        rules.append(NotPlainlyUnaffordable())
    detail = Detail("activate", price, keyword=keyword, ability=ability, key=key)
    return Offer("activate", tuple(rules), script, ability=number, x=x, unread=ability.unread, detail=detail)


def with_modes_left(offer: Offer, state: Record) -> Offer:
    """Take away the modes of an ability that may not be chosen again."""
    for limit in offer.detail.ability.limits if offer.detail.ability else ():
        if isinstance(limit, FreshModes):
            script = without_modes(offer.script, state.get(limit.ledger, EMPTY), f"{offer.detail.key} mode")
            offer = Offer(
                "activate",
                offer.rules,
                script,
                ability=offer.ability,
                x=offer.x,
                unread=offer.unread,
                detail=offer.detail,
            )
    return offer
