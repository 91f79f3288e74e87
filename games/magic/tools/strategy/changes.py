"""The gain from making and changing permanents."""

from collections.abc import Sequence

from msgspec.structs import replace

from .....model.effects import Effect
from .....model.filters import This
from ...effects import (
    counters,
    designations,
    permanents,
    stack,
    tokens,
)
from ...state.abilities import modifications as changes
from .effects import UNVALUED, gain
from .fights import UNBLOCKABLE
from .outlook import Outlook, Subject, changed_body
from .values import body_worth


@gain.register(stack.Copy)
@gain.register(designations.BecomeMonarch)
@gain.register(tokens.CreateCopies)
def _a_good_card(effect: Effect, outlook: Outlook) -> float:
    return 3.0 * outlook.actor.sign


@gain.register
def _(effect: tokens.GetEmblem, outlook: Outlook) -> float:
    return 8.0 * outlook.actor.sign


@gain.register
def _(effect: tokens.CreateTokens, outlook: Outlook) -> float:
    design = effect.design
    worth, tags = max(outlook.text_worth(design.texts), 0.6), keyword_tags(design.texts)
    power, toughness = map(outlook.amount, design.size) if design.size else (0, 0)
    if design.size:
        worth = body_worth(power, toughness, tags) + outlook.text_worth(design.texts)
        tags |= {"type:creature"}
    outlook.aside = Subject(outlook.actor.sign, "battlefield", worth, power, toughness, tags)
    return outlook.actor.sign * worth * outlook.amount(effect.amount)


def keyword_tags(texts: Sequence[str]) -> frozenset[str]:
    words = [word.strip(" .") for text in texts if len(text) < 60 for word in text.lower().split(",")]
    return frozenset([f"keyword:{word.partition(' from ')[0]}" for word in words if ":" not in word])


@gain.register
def _(effect: permanents.Tap, outlook: Outlook) -> float:
    def tap(subject: Subject) -> float:
        outlook.aside = subject
        return -subject.sign * outlook.kept_from_combat(subject) * ("state:tapped" not in subject.tags)

    return outlook.total(effect.objects, tap)


@gain.register
def _(effect: permanents.Untap, outlook: Outlook) -> float:
    return outlook.total(effect.objects, lambda each: 0.2 * each.sign * (each.index < 0 or "state:tapped" in each.tags))


@gain.register
def _(effect: permanents.Attach, outlook: Outlook) -> float:
    if effect.host is None or not isinstance(effect.objects, This):
        return UNVALUED
    return outlook.total(effect.host, outlook.attaching)


@gain.register
def _(effect: counters.AddCounters, outlook: Outlook) -> float:
    size = {"+1/+1": 1, "-1/-1": -1}.get(effect.kind, 0)

    def add(subject: Subject) -> float:
        count = outlook.share(subject) if effect.amount is None else outlook.amount(effect.amount)
        if not size:
            harmful = effect.kind in ("stun", "poison", "rad") or effect.kind.startswith("-")
            return subject.sign * count * (-0.7 if harmful else 0.4)
        now = outlook.for_now(subject, size * count, size * count, frozenset()) if outlook.in_combat(subject) else 0
        outlook.aside = grown = replace(
            subject, power=subject.power + size * count, toughness=subject.toughness + size * count
        )
        outlook.grown[subject.index] = grown
        return subject.sign * (changed_body(subject, size * count, size * count, frozenset()) + max(now, 0))

    return outlook.total(effect.objects, add)


@gain.register
def _(effect: permanents.Modify, outlook: Outlook) -> float:
    return outlook.total(effect.objects, lambda each: modified(each, effect.modifications, effect.until, outlook))


def modified(subject: Subject, modifications: Sequence[changes.Modification], until: str, outlook: Outlook) -> float:
    """Return the gain from modifications that end with the turn, or that last."""
    briefly = "end_of" in until
    power, toughness, tags, rest = 0, 0, frozenset[str](), 0.0
    for change in modifications:
        match change:
            case changes.Boost():
                power, toughness = power + outlook.amount(change.power), toughness + outlook.amount(change.toughness)
            case changes.SetBase():
                power += outlook.amount(change.power) - subject.power if change.power else 0
                toughness += outlook.amount(change.toughness) - subject.toughness if change.toughness else 0
            case changes.Grant():
                tags |= keyword_tags(change.texts)
                rest += 0 if briefly else outlook.text_worth(change.texts)
            case changes.Control():
                if subject.sign < 0:
                    return 0.3 * subject.power + outlook.kept_from_combat(subject) if briefly else 2 * subject.worth
            case changes.Lose() if change.keywords:
                kept = subject.tags - keyword_tags(change.keywords)
                size = subject.power, subject.toughness
                rest -= (body_worth(*size, subject.tags) - body_worth(*size, kept)) * (not briefly)
            case changes.Lose() if not briefly:
                rest -= max(subject.worth - body_worth(subject.power, subject.toughness, ()), 0.3)
            case changes.Restrict(words="can't be blocked" | "can't be blocked this turn") if briefly:
                tags |= {UNBLOCKABLE}
            case changes.Restrict():
                rest += _restricted(subject, change.words, briefly or "next" in change.words, outlook)
            case changes.ChangeTypes() if "card" in change.replaces and "creature" not in change.add and not briefly:
                return -0.9 * subject.sign * subject.worth * ("type:creature" in subject.tags)
            case changes.ChangeTypes() if "creature" in change.add and "type:creature" not in subject.tags:
                tags |= {"type:creature"}
    if briefly:
        outlook.grown[subject.index] = replace(
            subject, power=subject.power + power, toughness=subject.toughness + toughness, tags=subject.tags | tags
        )
        return subject.sign * (outlook.for_now(subject, power, toughness, tags - subject.tags) + rest)
    return subject.sign * max(changed_body(subject, power, toughness, tags) + rest, -subject.worth)


def _restricted(subject: Subject, words: str, briefly: bool, outlook: Outlook) -> float:
    if "can't be blocked" in words:
        return (0.1 if briefly or " by " in words else 0.45) * subject.power
    share = 0.85 if "attack or block" in words else 0.75 if "untap" in words else 0.5 if "can't attack" in words else 0
    share = share or 0.25 * ("can't block" in words)
    return -(outlook.kept_from_combat(subject) * bool(share) if briefly else share * subject.worth)
