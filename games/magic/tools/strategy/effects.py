"""What the valuing player gains by an effect, and gives up for a cost. Here: the flow of a text."""

from functools import singledispatch
from typing import Any

from .....model.abilities import Mode, Script
from .....model.costs import Cost
from .....model.effects import Conditional, Effect, InOrder
from .....model.expressions import walk
from .....model.filters import This
from ...costs.optional_payments import MayPay
from ...effects import (
    cards,
    choosing,
    designations,
    moving,
)
from ...effects.flow import Attempt, ByPlayers, Either, ForEach, Happened, May, Repeat, Unless
from ...effects.selections import Some
from ...events.triggers.delayed import Postponed, Reflexive
from ...language import cost_parts
from ...language.mana import ManaCost
from ...language.nouns import WhereX
from ...plays.designations import Designate
from ...state.schema.keys import LEVEL
from .outlook import OPPONENT, YOU, Outlook, Subject, of_the_actor
from .values import CARD, WIN, life_change

UNVALUED = 0.4  # text is printed because it helps, so an effect of another kind is taken to help a little
SPARE_MANA = 0.3


@singledispatch
def gain(effect: Effect, outlook: Outlook) -> float:
    """An effect of an unlisted kind is worth what the effects inside it are."""
    inner = [value for name in effect.__struct_fields__ if isinstance(value := getattr(effect, name), Effect)]
    return sum([gain(each, outlook) for each in inner]) if inner else UNVALUED * outlook.actor.sign


def mode_gain(mode: Mode, outlook: Outlook) -> float:
    outer, outlook.slots = outlook.slots, mode.slots
    found = gain(mode.effect, outlook)
    outlook.slots = outer
    return found


def script_gain(script: Script, outlook: Outlook) -> float:
    """Return the gain of a script whose modes and targets are still to be chosen."""
    modes = sorted([mode_gain(mode, outlook) for mode in script.modes], reverse=True)
    return mode_gain(script.main, outlook) + sum(modes[: outlook.amount(script.most)])


def price(cost: Cost, outlook: Outlook, mana: float = SPARE_MANA) -> float:
    """Return what the acting player gives up to pay a cost, at so much for each mana."""
    return sum([_part_price(part, outlook, mana) for part in cost])


def _part_price(part: Any, outlook: Outlook, mana: float) -> float:
    sign = outlook.actor.sign
    match part:
        case ManaCost():
            return mana * part.mana_value(outlook.x)
        case cost_parts.PayLife():
            return -life_change(outlook.actor.toughness, -outlook.amount(part.amount))
        case cost_parts.Loyalty():
            return 0.5 * outlook.amount(part.amount) * (1 if part.removes else -1)
        case cost_parts.TapSymbol():
            return outlook.kept_from_combat(outlook.source) if "type:creature" in outlook.source.tags else mana
        case cost_parts.Spend():
            objects = part.objects
            if not isinstance(objects, This):
                objects = Some(objects, part.count, part.count) if part.count and not part.total else Some(objects)
            if part.verb in ("sacrifice", "discard", "tap"):
                objects = of_the_actor(objects, "hand" if part.verb == "discard" else "battlefield")
            if not part.total and not outlook.has(objects):
                return WIN
            return -sign * outlook.total(objects, lambda each: -sign * _spent(part.verb, each, outlook))
        case cost_parts.EitherCost():
            return min([price(option, outlook, mana) for option in part.options])
        case cost_parts.RemoveCounters():
            return outlook.amount(part.count) * (0.9 if part.kind == "+1/+1" else 0.3)
    return 0.3


def _spent(verb: str, subject: Subject, outlook: Outlook) -> float:
    if verb in ("tap", "untap", "exert"):
        return outlook.kept_from_combat(subject) + 0.05
    if verb in ("reveal", "behold", "unattach") or subject.zone in ("graveyard", "exile"):
        return 0.1
    if subject.zone == "hand":
        return min(subject.worth, CARD + 0.2 * subject.worth)
    return 0.4 * subject.mana_value + 0.5 if verb == "return" else subject.worth - outlook.saved(subject)


@gain.register
def _(effect: InOrder, outlook: Outlook) -> float:
    total, steps = 0.0, list(effect.steps)
    while steps:
        step = steps.pop(0)
        if steps and isinstance(steps[0], Conditional) and isinstance(steps[0].condition, Happened):
            total += _dependent(step, steps.pop(0), outlook)  # type: ignore[arg-type]
        elif isinstance(step, moving.Exile) and steps and _returns(steps[0]):
            steps.pop(0)
            total += outlook.total(step.objects, lambda each: _flickered(each, outlook))
        else:
            total += gain(step, outlook)
    return total


def _returns(effect: Effect) -> bool:
    inner = effect.effect if isinstance(effect, Postponed) else effect
    return any(
        isinstance(node, moving.PutOntoBattlefield) and not isinstance(node.objects, Some) for node in walk(inner)
    )


def _flickered(subject: Subject, outlook: Outlook) -> float:
    if subject.zone != "battlefield":
        return subject.sign * subject.worth
    if "state:token" in subject.tags:
        return -subject.sign * subject.worth
    return subject.sign * (outlook.saved(subject) + outlook.arrival(subject))


def _dependent(first: Effect, then: Conditional, outlook: Outlook) -> float:
    """Value an instruction together with the "if you do" that follows it."""
    if isinstance(first, May | MayPay):
        cost = gain(first.effect, outlook) if isinstance(first, May) else -price(first.cost, outlook)
        return _optional(first, cost + gain(then.then, outlook), gain(then.otherwise, outlook), outlook)
    chance = 0.85 if isinstance(first, Attempt) else 0.5
    return gain(first, outlook) + chance * gain(then.then, outlook) + (1 - chance) * gain(then.otherwise, outlook)


def _optional(option: May | MayPay, taken: float, left: float, outlook: Outlook) -> float:
    if isinstance(option, May) and (outlook.accepted or outlook.declined):
        prompt = f"{option.effect}?"
        if prompt in (outlook.accepted, outlook.declined):
            return taken if prompt == outlook.accepted else left
    return max(taken, left) if outlook.actor.sign > 0 else min(taken, left)


@gain.register
def _(effect: May, outlook: Outlook) -> float:
    return _optional(effect, gain(effect.effect, outlook), 0.0, outlook)


@gain.register
def _(effect: Conditional, outlook: Outlook) -> float:
    chance = outlook.chance(effect.condition)
    then = gain(effect.then, outlook) * chance if chance else 0.0
    return then + (gain(effect.otherwise, outlook) * (1 - chance) if chance < 1 else 0.0)


@gain.register
def _(effect: ByPlayers, outlook: Outlook) -> float:
    outer, aside = outlook.actor, outlook.aside

    def by(player: Subject) -> float:
        outlook.actor = player if player.zone == "player" else YOU if player.sign > 0 else OPPONENT
        outlook.aside = aside
        found = gain(effect.effect, outlook)
        outlook.actor = outer
        return found

    outlook.aside = None  # "that player" is not the card that was set aside
    found = outlook.total(effect.players, by)
    outlook.aside = outlook.aside or aside
    return found


@gain.register
def _(effect: Unless, outlook: Outlook) -> float:
    return 0.6 * gain(effect.effect, outlook)


@gain.register
def _(effect: Either, outlook: Outlook) -> float:
    sign = outlook.actor.sign
    return sign * max([sign * gain(option, outlook) for option in effect.options])


@gain.register
def _(effect: Repeat, outlook: Outlook) -> float:
    return outlook.amount(effect.times) * gain(effect.effect, outlook)


@gain.register
def _(effect: ForEach, outlook: Outlook) -> float:
    return outlook.total(effect.objects, lambda _: 1.0) * gain(effect.effect, outlook)


@gain.register
def _(effect: Postponed, outlook: Outlook) -> float:
    return 0.8 * gain(effect.effect, outlook)


@gain.register
def _(effect: Reflexive, outlook: Outlook) -> float:
    found = outlook.afterwards(effect.script)
    return script_gain(effect.script, Outlook(outlook.text_worth)) if found is None else found


@gain.register
def _(effect: WhereX, outlook: Outlook) -> float:
    outlook.define_x(effect.amount)
    return gain(effect.effect, outlook)


@gain.register
def _(effect: Designate, outlook: Outlook) -> float:
    return 1.5 if effect.key == LEVEL else UNVALUED


@gain.register(MayPay)
@gain.register(cards.Shuffle)
@gain.register(choosing.ChooseWord)
@gain.register(choosing.ChoosePlayer)
@gain.register(designations.Announce)
def _nothing(effect: Effect, outlook: Outlook) -> float:
    return 0.0
