"""A variant is an offer with its modes and extra costs chosen, which fixes its target slots."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ...model.abilities import Slot
from ...model.amounts import Number
from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, USER, X, choices_read
from ...model.plays import Head
from ...model.records import EMPTY, Record
from ..contract.game import Game
from ..contract.offers import Offer, XChoice
from .compiled_filters import compile_filter
from .csp import choose_modes


class SlotInMode(NamedTuple):
    """A slot among those of a whole play. `first` is the number of the first slot of its mode."""

    slot: Slot
    first: int


class Variant:
    """`plain` is true when only the targets are left to choose, each slot by itself and in fixed numbers.

    `compiled_slots` are the same slots, in the form that is quickest to list.
    """

    __slots__ = ("additional", "compiled_slots", "modes", "offer", "plain", "reads_x", "slots")

    def __init__(self, offer: Offer, modes: tuple[int, ...], additional: Record) -> None:
        self.offer = offer
        self.modes = modes
        self.additional = additional
        self.slots = tuple(SlotInMode(slot, first) for mode, first in offer.script.parts(modes) for slot in mode.slots)
        self.reads_x = any(_reads_x(slot) for slot, _ in self.slots)
        alone = not (offer.script.distinct_targets or offer.user or offer.x)
        self.plain = alone and all(_is_plain(slot) for slot, _ in self.slots)
        self.compiled_slots = tuple(replace(slot, filter=compile_filter(slot.filter)) for slot, _ in self.slots)

    def enter(self, context: Context) -> None:
        context.modes = self.modes
        context.additional = self.additional

    def slots_in_force(self, context: Context) -> list[SlotInMode]:
        return [SlotInMode(slot.in_force(context), first) for slot, first in self.slots]

    def head(self, source: str, user: str | None = None, x: int | None = None) -> Head:
        offer = self.offer
        choices = (user, self.modes, offer.alternative, self.additional, x, offer.replaces)
        return Head(source, offer.action, offer.face, offer.ability, *choices)


def _reads_x(slot: Slot) -> bool:
    return bool(choices_read((slot.filter, slot.least, slot.most, slot.couplings, slot.instead)) & X)


def _is_plain(slot: Slot) -> bool:
    coupled = slot.every or slot.other_than or slot.couplings or slot.divides or slot.instead
    fixed = isinstance(slot.least, Number) and isinstance(slot.most, Number | None)
    return fixed and not coupled and not choices_read(slot.filter) & TARGETS


class Plan:
    """What holds of an offer on every board with some lulls: which rules to ask, and when.

    `watchers` are the `later` ones that might look at the targets. Most cards also have fixed `variants`.
    """

    __slots__ = ("early", "later", "rules", "variants", "watchers")

    def __init__(self, offer: Offer, board_flags: int) -> None:
        open_choices = TARGETS | (USER if offer.user else 0) | (X if offer.x else 0)
        rules = [rule for rule in offer.rules if rule.may_fail(board_flags)]
        self.early = tuple(rule for rule in rules if not rule.reads & open_choices)
        self.later = tuple(rule for rule in rules if rule.reads & open_choices)
        self.rules = self.early + self.later
        self.watchers = tuple(
            rule for rule in self.later if rule.reads & TARGETS and rule.may_watch(offer, board_flags)
        )
        self.variants: Sequence[Variant] | None = None


def plan_of(offer: Offer, board_flags: int = 0) -> Plan:
    plan: Plan | None = offer.plans.get(board_flags)
    if plan is None:
        plan = offer.plans[board_flags] = Plan(offer, board_flags)
    return plan


variant_of = lru_cache(maxsize=4096)(Variant)


def variants_of(game: Game, context: Context, board_flags: int = 0) -> Sequence[Variant]:
    """Return the variants of the context's offer, by number of modes, then modes, then extra costs."""
    offer: Offer = context.offer
    plan, script = plan_of(offer, board_flags), offer.script
    if plan.variants is not None:
        return plan.variants
    limits = tuple(game.spending_limit(context) if extra.most is None else extra.most for extra in offer.extras)
    weights = tuple(mode.weight for mode in script.modes)

    def paid(times: Sequence[int]) -> Record:
        return EMPTY.merged({extra.name: n for extra, n in zip(offer.extras, times, strict=True)})

    if isinstance(script.least, Number) and isinstance(script.most, Number):
        choices = choose_modes(weights, script.least.value, script.most.value, script.repeatable, script.or_all, limits)
        variants = [variant_of(offer, modes, paid(times)) for modes, times in choices]
        if not offer.unread and all(extra.most is not None for extra in offer.extras):
            plan.variants = variants
        return variants
    # How many modes there are depends on the board or on the extra costs, so those are chosen first.
    variants = []
    for _, times in choose_modes((), 0, 0, False, False, limits):
        context.additional = paid(times)
        least, most = script.least.evaluate(context), script.most.evaluate(context)
        for modes, _ in choose_modes(weights, least, most, script.repeatable, script.or_all, ()):
            variants.append(variant_of(offer, modes, context.additional))
    return variants


def x_choice(context: Context) -> XChoice | None:
    """Return the X of the context's offer, if it has one with these modes and extra costs."""
    offer: Offer = context.offer
    return offer.x if offer.x is not None and (offer.x.when is None or offer.x.when.holds(context)) else None


def divided_slot(slots: Sequence[SlotInMode]) -> int | None:
    """Return the slot that shares something out. A play has room for only one distribution."""
    found = [number for number, (slot, _) in enumerate(slots) if slot.divides is not None]
    if len(found) > 1 or (found and choices_read(slots[found[0]].slot.divides) & TARGETS):
        raise NotUnderstoodError(f"this distribution: {slots[found[-1]].slot.text}")
    return found[0] if found else None
