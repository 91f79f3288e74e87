"""What abilities, permanents and cards are worth, whatever else is on the board."""

from collections.abc import Sequence
from functools import lru_cache

from .....model.filters import Named, This, You
from ...language.abilities import Ability, Activated, Keyword, Limit, Spell, Static, Triggered
from ...language.compiled import read_abilities
from ...language.cost_parts import Loyalty, Spend, TapSymbol
from ...language.mana import ManaCost
from ...state.abilities.mana_production import is_mana_ability
from ...state.abilities.modifications import Continuous, Modification, SetBase
from ...state.abilities.play_limits import OnlyIf, Uses
from ...state.abilities.play_statics import AdditionalCost
from ...state.abilities.replacements import AsEnters
from ...state.abilities.trigger_conditions import AnyEvent, AtStep, Chapter, OnEvent
from ...state.objects.board import MagicCharacteristics
from . import card_effects, removal  # noqa: F401 - they register their effects with `gain`
from .changes import modified
from .effects import price, script_gain
from .fights import UNBLOCKABLE
from .outlook import Outlook, Subject
from .values import body_worth

_OWN_EVENTS = {"enter": 0.0, "cast": 0.0, "leave": 0.6, "attack": 1.5, "damage": 1.0}  # how often each is to come
_MOST_FOR_AN_ABILITY = 6.0


def text_worth(texts: Sequence[str]) -> float:
    return _text_worth(tuple(texts))


@lru_cache(maxsize=1024)
def _text_worth(texts: tuple[str, ...]) -> float:
    return sum([ability_worth(ability) for text in texts for ability in read_abilities(text)])


def _times(event: object) -> float:
    """Return how often a permanent's trigger can be expected to fire from now on."""
    match event:
        case OnEvent(subject=This()):
            return _OWN_EVENTS.get(event.kind, 0.8)
        case AnyEvent():
            return sum(map(_times, event.parts))
        case AtStep():
            return 2.2
        case Chapter():
            return 0.8 * len(event.numbers)
    return 1.3


def is_on_arrival(ability: Ability) -> bool:
    events = () if not isinstance(ability, Triggered) else getattr(ability.event, "parts", (ability.event,))
    return any(isinstance(e, OnEvent) and e.kind in ("enter", "cast") and isinstance(e.subject, This) for e in events)


@lru_cache(maxsize=4096)
def ability_worth(ability: Ability) -> float:
    """Return what an ability adds to a permanent that has already entered. Keywords are counted with the body."""
    outlook = Outlook(text_worth)
    if isinstance(ability, Keyword | AsEnters | Spell) or "battlefield" not in ability.zones:
        return 0.0
    if isinstance(ability, Triggered):
        worth = _times(ability.event) * script_gain(ability.script, outlook) * (0.5 if ability.condition else 1)
    elif isinstance(ability, Activated):
        worth = _activated_worth(ability, outlook)
    elif isinstance(ability, Continuous):
        if isinstance(ability.objects, This | Named):  # it shows in the characteristics of what it modifies
            return 0.0
        changes = ability.modifications
        worth = 0.8 * outlook.total(ability.objects, lambda each: modified(each, changes, "", outlook))
        worth *= 0.5 if ability.condition else 1
    else:
        worth = 0.5 * isinstance(ability, Static)
    return max(min(worth, _MOST_FOR_AN_ABILITY), -2.0)


def _activated_worth(ability: Activated, outlook: Outlook) -> float:
    cost = ability.cost
    once = any(isinstance(part, Spend) and isinstance(part.objects, This) for part in cost)
    if is_mana_ability(ability):
        return 0.5 if once else 0.9
    rest = tuple([part for part in cost if not isinstance(part, Spend) or not isinstance(part.objects, This)])
    net = max(script_gain(ability.script, outlook) - price(rest, outlook, 0.25), 0.1)
    if any(isinstance(part, Loyalty) for part in cost):
        return min(net, 1.5)
    free = not any(isinstance(part, ManaCost | Spend) for part in cost) and TapSymbol() in cost
    once = once or any(isinstance(each, Uses) and each.ledger != Uses().ledger for each in ability.limits)
    return net * (0.7 if once else 2.2 if free else 1.3) * (0.4 if any(map(_is_condition, ability.limits)) else 1)


def _is_condition(limit: Limit) -> bool:
    return isinstance(limit, OnlyIf)


@lru_cache(maxsize=4096)
def arrival_worth(abilities: tuple[Ability, ...]) -> float:
    triggers = [each for each in abilities if isinstance(each, Triggered) and is_on_arrival(each)]
    triggers = [each for each in triggers if each.keyword != "gift"]
    return sum([script_gain(each.script, Outlook(text_worth)) * (0.6 if each.condition else 1) for each in triggers])


@lru_cache(maxsize=4096)
def spell_worth(abilities: tuple[Ability, ...]) -> float:
    return sum([script_gain(each.script, Outlook(text_worth)) for each in abilities if isinstance(each, Spell)])


@lru_cache(maxsize=4096)
def _extra_price(abilities: tuple[Ability, ...]) -> float:
    """Return what a card costs besides its mana cost."""
    extras = [each for each in abilities if isinstance(each, AdditionalCost) and not each.optional]
    return sum([price(each.cost, Outlook(text_worth)) for each in extras if isinstance(each.plays.objects, This)])


def bestowed(abilities: Sequence[Ability]) -> list[Modification]:
    """Return what an Aura or an Equipment does to what it is attached to."""
    statics = [each for each in abilities if isinstance(each, Continuous) and isinstance(each.objects, Named)]
    return [change for each in statics for change in each.modifications]


def permanent_worth(one: MagicCharacteristics) -> float:
    """Return the worth of a permanent, or of a card once it is one, leaving out what it does as it enters."""
    worth: float | None = one.cache.get(permanent_worth)
    if worth is None:
        worth = one.cache[permanent_worth] = round(_permanent_worth(one), 6)
    return worth


def _permanent_worth(one: MagicCharacteristics) -> float:
    values, tags, is_card = one.values, one.tags, "zone:battlefield" not in one.tags
    worth = sum(map(ability_worth, one.abilities))
    if "type:creature" in tags:
        power, toughness = values.get("power") or 0, values.get("toughness") or 0
        if is_card and toughness <= 0:  # its size is settled as it enters
            power = toughness = max(values["mana_value"], 2)
        worth += body_worth(power, toughness, tags)
        if is_card:
            return worth + _own_statics(one.abilities, Subject(1, "battlefield", worth, power, toughness, tags))
        rules = " ".join(one.form.restrictions)
        worth += 0.45 * power * (UNBLOCKABLE in tags) - 0.2 * worth * ("can't block" in one.form.restrictions)
        return worth * (0.2 if "attack or block" in rules else 0.3 if "doesn't untap during its" in rules else 1)
    if "type:planeswalker" in tags:
        return worth + 1.5 + 0.5 * (4 if is_card else values["loyalty"])
    if changes := bestowed(one.abilities):
        outlook = Outlook(text_worth)
        worth += abs(outlook.total(Named("attached_to", You()), lambda each: modified(each, changes, "", outlook)))
    return max(worth, 0.3) + 0.3 * ("type:land" in tags)


def _own_statics(abilities: Sequence[Ability], creature: Subject) -> float:
    """Return what a creature card's static abilities will make of it."""
    own = [each for each in abilities if isinstance(each, Continuous) and isinstance(each.objects, This)]
    own = [each for each in own if not any(isinstance(change, SetBase) for change in each.modifications)]
    return sum(
        [modified(creature, e.modifications, "", Outlook(text_worth)) * (0.4 if e.condition else 1) for e in own]
    )


def card_worth(one: MagicCharacteristics) -> float:
    """Return what a card does once it is cast."""
    worth: float | None = one.cache.get(card_worth)
    if worth is None:
        if "type:instant" in one.tags or "type:sorcery" in one.tags:
            worth = max(spell_worth(one.abilities) - _extra_price(one.abilities), 0.4 * one.values["mana_value"], 0.6)
        else:
            worth = permanent_worth(one) + arrival_worth(one.abilities) - _extra_price(one.abilities)
        worth = one.cache[card_worth] = round(worth, 6)
    return worth
