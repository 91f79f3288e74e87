"""A variant is an offer with its modes and extra costs chosen, which fixes its target slots and their rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...model.abilities import Slot
from ...model.amounts import Number
from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, USER, X, choices_read
from ...model.plays import Head
from ...model.records import Record
from ..contract.game import Game
from ..contract.offers import Offer
from .constraints.announcement import AnnouncementRules
from .constraints.shares import EnoughToShare, LeastShare, OnlyTargetsShare, SharesAddUp
from .constraints.slots import (
    AnotherTarget,
    Candidates,
    EveryTarget,
    Fits,
    KnownSlots,
    NoRepeats,
    NumberOfTargets,
    SlotRule,
    Targetable,
    Together,
)
from .modes import modes_and_extras


class SlotInMode(NamedTuple):
    """A slot among those of a whole play. `first` is the number of the first slot of its mode."""

    slot: Slot
    first: int


class SlotRules:
    """The rules that follow from one slot. `reads` holds the choices that its description depends on."""

    def __init__(self, game: Game, slot: Slot, number: int, first: int, distinct: bool) -> None:
        place = game, slot, number, first
        self.slot, self.number, self.first = slot, number, first
        self.reads = choices_read((slot.filter, slot.least, slot.most, slot.couplings))
        self.fits, self.targetable, self.no_repeats = Fits(*place), Targetable(*place), NoRepeats(*place)
        self.another = AnotherTarget(*place, distinct)
        self.candidates = candidates = Candidates(self.fits, self.targetable)
        self.every = (EveryTarget(candidates, slot.filter),) if slot.every else ()
        self.count = NumberOfTargets(candidates, (slot.least, slot.most))
        self.together = tuple([Together(candidates, coupling) for coupling in slot.couplings])
        self.enough = None if slot.divides is None else EnoughToShare(*place)
        self.division = () if self.enough is None else (self.enough, LeastShare(*place), SharesAddUp(*place))
        self.instead = slot.instead and SlotRules(game, slot.instead[1], number, first, distinct)

    def in_force(self, context: Context) -> "SlotRules":
        if self.instead is None:
            return self
        slot = self.slot.in_force(context)
        return next(form for form in self.forms() if form.slot is slot)

    def forms(self) -> Iterator["SlotRules"]:
        """Yield the slot as printed, then whatever may replace it."""
        yield self
        if self.instead is not None:
            yield from self.instead.forms()

    def __iter__(self) -> Iterator[SlotRule]:
        another = (self.another,) if self.another.others else ()
        return iter((self.fits, self.targetable, *another, *self.every, self.count, *self.together, *self.division))


class Variant:
    """`plain` is true when only the targets are left to choose, each slot by itself and in fixed numbers."""

    __slots__ = ("additional", "coupled", "dividing", "known_slots", "modes", "offer", "plain", "reads_x", "slots")

    def __init__(self, game: Game, offer: Offer, modes: tuple[int, ...], additional: Record) -> None:
        self.offer = offer
        self.modes = modes
        self.additional = additional
        printed = [(slot, first) for mode, first in offer.script.parts(modes) for slot in mode.slots]
        distinct = offer.script.distinct_targets
        self.slots = tuple([_slot_rules(game, slot, n, first, distinct) for n, (slot, first) in enumerate(printed)])
        self.known_slots = _known_slots(game, len(printed))
        forms = [form for rules in self.slots for form in rules.forms()]
        self.reads_x = any((form.reads | choices_read(form.slot.instead)) & X for form in forms)
        self.coupled = any(form.together or form.another.others for form in forms)
        # Each slot that may share something out, and whether the amount reads X.
        self.dividing = tuple([(form.number, bool(form.enough.reads & X)) for form in forms if form.enough])
        self.plain = not (distinct or offer.user or offer.x) and all(_is_plain(slot) for slot, _ in printed)

    def enter(self, context: Context) -> None:
        context.modes = self.modes
        context.additional = self.additional

    def slots_in_force(self, context: Context) -> list[SlotRules]:
        return [rules.in_force(context) for rules in self.slots]

    def head(self, source: str, user: str | None = None, x: int | None = None) -> Head:
        offer = self.offer
        choices = (user, self.modes, offer.alternative, self.additional, x, offer.replaces)
        return Head(source, offer.action, offer.face, offer.ability, *choices)


def _is_plain(slot: Slot) -> bool:
    coupled = slot.every or slot.other_than or slot.couplings or slot.divides or slot.instead
    fixed = isinstance(slot.least, Number) and isinstance(slot.most, Number | None)
    return fixed and not coupled and not choices_read(slot.filter) & TARGETS


class Plan:
    """What holds of an offer on every board with some flags: which of the game's rules to ask, and when.

    `watchers` are the `later` ones that might look at the targets. Most cards also have fixed `variants`.
    """

    __slots__ = ("early", "later", "rules", "variants", "watchers")

    def __init__(self, offer: Offer, flags: int) -> None:
        open_choices = TARGETS | (USER if offer.user else 0) | (X if offer.x else 0)
        rules = [rule for rule in offer.rules if rule.may_fail(flags)]
        self.early = tuple(rule for rule in rules if not rule.reads & open_choices)
        self.later = tuple(rule for rule in rules if rule.reads & open_choices)
        self.rules = self.early + self.later
        self.watchers = tuple(rule for rule in self.later if rule.reads & TARGETS and rule.may_watch(offer, flags))
        self.variants: Sequence[Variant] | None = None


def plan_of(offer: Offer, board_flags: int = 0) -> Plan:
    plan: Plan | None = offer.plans.get(board_flags)
    if plan is None:
        plan = offer.plans[board_flags] = Plan(offer, board_flags)
    return plan


_slot_rules = lru_cache(maxsize=4096)(SlotRules)
_known_slots = lru_cache(maxsize=64)(KnownSlots)
variant_of = lru_cache(maxsize=4096)(Variant)
announcement_rules = lru_cache(maxsize=4096)(AnnouncementRules)
only_targets_share = lru_cache(maxsize=64)(OnlyTargetsShare)


def variants_of(game: Game, context: Context, board_flags: int = 0) -> Sequence[Variant]:
    """Return the variants of the context's offer, by number of modes, then modes, then extra costs."""
    offer: Offer = context.offer
    plan, script = plan_of(offer, board_flags), offer.script
    if plan.variants is not None:
        return plan.variants
    fixed = isinstance(script.least, Number) and isinstance(script.most, Number)
    variants = [variant_of(game, offer, *choice) for choice in modes_and_extras(game, context, fixed)]
    if fixed and not offer.unread and all(extra.most is not None for extra in offer.extras):
        plan.variants = variants
    return variants


def divided_slot(slots: Sequence[SlotRules]) -> SlotRules | None:
    """Return the slot that shares something out. A play has room for only one distribution."""
    found = [rules for rules in slots if rules.enough is not None]
    if len(found) > 1 or (found and choices_read(found[0].slot.divides) & TARGETS):
        raise NotUnderstoodError(f"this distribution: {found[-1].slot.text}")
    return found[0] if found else None
