"""The gain from damage, life and moving objects."""

from typing import Any

from .....model.filters import This
from ...effects import (
    damage,
    moving,
    stack,
)
from ...events.shields import Prevent, Regenerate
from .effects import gain
from .outlook import Outlook, Subject, of_the_actor
from .values import CARD, WIN, life_change


@gain.register
def _(effect: damage.GainLife, outlook: Outlook) -> float:
    return 0.8 * outlook.actor.sign * life_change(outlook.actor.toughness, outlook.amount(effect.amount))


@gain.register
def _(effect: damage.LoseLife, outlook: Outlook) -> float:
    return outlook.actor.sign * life_change(outlook.actor.toughness, -outlook.amount(effect.amount))


@gain.register
def _(effect: damage.EndGame, outlook: Outlook) -> float:
    return outlook.actor.sign * (WIN if outlook.is_actual else 4) * (1 if effect.wins else -1)


def _damaged(subject: Subject, amount: float, outlook: Outlook, deadly: bool = False) -> float:
    if amount <= 0:
        return 0.0
    if subject.zone == "player":
        return subject.sign * life_change(subject.toughness, -int(amount))
    if "type:creature" not in subject.tags:
        return -subject.sign * subject.worth * min(amount / max(subject.toughness, 1), 1)
    if "keyword:indestructible" in subject.tags:
        return 0.0
    chance = 1.0 if deadly else subject.killed_by(amount)
    if chance:
        return chance * _removed(subject, outlook)
    return subject.sign * (outlook.for_now(subject, 0, -int(amount), frozenset()) - 0.01)


def _removed(subject: Subject, outlook: Outlook) -> float:
    if subject.sign > 0:
        return outlook.saved(subject) * outlook.is_actual - subject.worth
    return subject.worth + outlook.absence(subject)


@gain.register
def _(effect: damage.Damage, outlook: Outlook) -> float:
    deadly = outlook.is_actual and outlook.total(effect.source, lambda each: "keyword:deathtouch" in each.tags) > 0
    total = 0.0
    for amount, recipients in ((effect.amount, effect.recipients), *effect.also):
        dealt = None if amount is None else outlook.amount(amount)
        total += outlook.total(
            recipients,
            lambda each, dealt=dealt: _damaged(each, outlook.share(each) if dealt is None else dealt, outlook, deadly),  # type: ignore[misc]
        )
    return total


@gain.register
def _(effect: damage.Fight, outlook: Outlook) -> float:
    if not outlook.is_actual:
        return 2.2
    pair: list[Subject] = []
    for objects in filter(None, (effect.one, effect.other)):
        outlook.total(objects, lambda each: pair.append(each) or 0.0)  # type: ignore[func-returns-value]
    return sum(
        _damaged(one, other.power, outlook, "keyword:deathtouch" in other.tags)
        for one, other in zip(pair, pair[::-1], strict=True)
        if len(pair) == 2
    )


@gain.register(Regenerate)
@gain.register(Prevent)
def _shield(effect: Any, outlook: Outlook) -> float:
    objects = getattr(effect, "objects", None) or getattr(effect, "recipients", None) or This()
    return outlook.total(objects, lambda each: each.sign * 0.8 * outlook.saved(each))


# Moving objects


@gain.register
def _(effect: moving.Destroy, outlook: Outlook) -> float:
    return outlook.total(
        effect.objects, lambda each: _removed(each, outlook) * ("keyword:indestructible" not in each.tags)
    )


@gain.register(moving.Sacrifice)
@gain.register(moving.Discard)
@gain.register(moving.Exile)
def _lost(effect: Any, outlook: Outlook) -> float:
    def lost(subject: Subject) -> float:
        if isinstance(effect, moving.Exile):
            outlook.aside = subject
        if subject.zone in ("graveyard", "library", "exile"):
            return -0.1 * subject.sign * (subject.zone == "graveyard")
        if subject.zone == "hand":
            return -subject.sign * min(subject.worth, CARD + 0.5)
        return _removed(subject, outlook)

    own_zone = {moving.Sacrifice: "battlefield", moving.Discard: "hand"}.get(type(effect))
    return outlook.total(of_the_actor(effect.objects, own_zone) if own_zone else effect.objects, lost)


@gain.register
def _(effect: moving.Put, outlook: Outlook) -> float:
    def put(subject: Subject) -> float:
        if subject.zone not in ("battlefield", "stack"):
            return subject.sign * min(subject.worth, 1.2 + 0.45 * subject.worth) * (effect.zone == "hand")
        if effect.zone != "hand" or "state:token" in subject.tags:
            return _removed(subject, outlook)
        grown = max(subject.worth - subject.mana_value - 1.5, 0) * ("counter:+1/+1" in subject.tags)
        delay = 0.3 + 0.5 * subject.mana_value + grown - outlook.arrival(subject)
        return 0.8 * outlook.saved(subject) - delay if subject.sign > 0 else delay + outlook.absence(subject)

    return outlook.total(effect.objects, put)


@gain.register
def _(effect: moving.PutInLibrary, outlook: Outlook) -> float:
    def put(subject: Subject) -> float:
        if subject.zone in ("battlefield", "stack"):
            return 0.85 * _removed(subject, outlook)
        return subject.sign * (-1.0 if subject.zone == "hand" else 0.3 * (effect.place == "top"))

    return outlook.total(effect.objects, put)


@gain.register
def _(effect: moving.PutOntoBattlefield, outlook: Outlook) -> float:
    def put(subject: Subject) -> float:
        sign = subject.sign if effect.owners else outlook.actor.sign
        if "type:land" in subject.tags:
            return sign * max(subject.worth, 1.2) * (1.5 if subject.zone == "library" else 0.6)
        return sign * (1.5 if subject.zone == "hand" else max(subject.worth, 2.6))

    return outlook.total(effect.objects, put)


@gain.register
def _(effect: stack.Counter, outlook: Outlook) -> float:
    return outlook.total(effect.objects, lambda each: -each.sign * each.worth)
