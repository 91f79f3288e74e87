"""Walk the steps of one declaration against one offer, and collect every reason against it.

The rules are those that listing asks. This file only enters each choice in its turn, and leaves out the rules that
an earlier fault has left with nothing to read.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...model.abilities import Slot
from ...model.amounts import ZERO
from ...model.bits import members
from ...model.board import Board
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, USER, X
from ...model.filters import AllOf, This, User
from ...model.plays import Play, Shares
from ...model.records import EMPTY, Record
from ..contract.game import Game
from ..contract.offers import Offer
from ..contract.rules import STEPS, Reason, Rule
from ..search.constraints.announcement import x_choice
from ..search.constraints.slots import TargetRule
from ..search.context import DeclarationContext
from ..search.variants import SlotRules, Variant, announcement_rules, divided_slot, only_targets_share, variant_of

UNKNOWN_CODE = "unknown"


class Validation:
    """`reasons` are sure; `uncertainties` depend on unread text. With neither, `play` is the play in full."""

    def __init__(self, game: Game, board: Board, player: int, offer: Offer, keys: Record) -> None:
        self.game, self.board, self.offer, self.keys = game, board, offer, keys
        self.reasons: list[Reason] = []
        self.uncertainties: list[Reason] = []
        self.skipped: set[str] = set()  # steps that an earlier fault kept from being checked
        self.context = context = DeclarationContext(board, board.roster.index[keys["source"]], player)
        context.offer, context.alternative = offer, offer.alternative
        self.play: Play | None = None
        self._rules = announcement_rules(game, offer)
        self._unmade = 0  # the choices that are missing, so that whatever reads them cannot be checked
        self._shares: Shares = None
        if offer.unread:
            self._unmade, variant = USER | X | TARGETS, None
            self._unknown("source", offer.unread)
        else:
            variant = self._choices()
        self._game_rules()
        if variant is None or self.reasons or self.uncertainties:
            self.reasons.sort(key=lambda reason: STEPS.index(reason.step))
        else:
            head = variant.head(keys["source"], keys.get("user"), context.x if context.has_x else None)
            self.play = Play.of(head, tuple(map(board.roster.names, context.targets)), self._shares)

    def _pass(self, rules: Iterable[Rule]) -> bool:
        """Ask some rules in turn, as far as the first that is broken."""
        for rule in rules:
            if not rule.holds(self.context):
                self.reasons += rule.reasons(self.context)
                return False
        return True

    def _unknown(self, step: str, text: str) -> None:
        reason = Reason(step, UNKNOWN_CODE, self.game.citations.get(step, ""), f"not understood: {text}")
        if reason not in self.uncertainties:
            self.uncertainties.append(reason)

    def _attempt(self, step: str, check: Callable[..., object], *arguments: Any) -> bool:
        try:
            check(*arguments)
        except NotUnderstoodError as error:
            self._unknown(step, error.text)
            return False
        return True

    def _choices(self) -> Variant:
        offer, keys, context = self.offer, self.keys, self.context
        # A step has nothing to check where the offer has no such choice and none was made.
        if offer.user is not None or "user" in keys:
            self._attempt("user", self._user)
        if keys.get("additional"):
            self._extras()
        if offer.script.modes or keys.get("modes"):
            self._attempt("modes", self._modes)
        if (offer.x is not None or "x" in keys) and not self._attempt("x", self._free_x):
            self._unmade |= X
        variant = variant_of(self.game, offer, context.modes, context.additional)
        if self._unmade & TARGETS or (
            (variant.slots or keys.get("targets")) and not self._attempt("targets", self._targets, variant)
        ):
            self._unmade |= TARGETS
            self.skipped |= {"targets", "distribution"}
            context.targets = (0,) * len(variant.slots)
        context.first_slot = 0
        if self._rules.defined_x is not None and not self._attempt("x", self._defined_x):
            self._unmade |= X
        if not self._unmade & TARGETS and (variant.dividing or keys.get("distribution")):
            self._attempt("distribution", self._distribution, variant)
        return variant

    def _user(self) -> None:
        self.context.user = self.board.roster.index.get(self.keys.get("user", ""), -1)
        if not self._pass(self._rules.user):
            if self.offer.user is None:
                self.context.user = -1
            else:
                self._unmade |= USER

    def _extras(self) -> None:
        paid = {}
        for name, times in self.keys["additional"].items():
            self.context.additional = Record({name: times})
            if self._pass(self._rules.extras):
                paid[name.lower()] = times
        self.context.additional = Record(paid) if paid else EMPTY

    def _modes(self) -> None:
        context, rules = self.context, self._rules
        context.modes = self.keys.get("modes", ())
        if not self._pass((rules.known_modes,)):
            context.modes = tuple([mode for mode in context.modes if mode in rules.known_modes.allowed(context)])
            self._unmade |= TARGETS if rules.modes else 0
            self._pass(rules.modes[:1])
        elif not self._pass(rules.modes) and not context.modes:
            self._unmade |= TARGETS

    def _enter_x(self, x: int | None) -> None:
        self.context.has_x, self.context.x = x is not None, x or 0

    def _free_x(self) -> None:
        rules, chosen = self._rules, x_choice(self.context) is not None
        if chosen and rules.defined_x is not None:
            if not rules.defined_x.reads & TARGETS:
                self.context.x = rules.defined_x.value(self.context)
            return
        self._enter_x(self.keys.get("x"))
        if not self._pass((rules.no_x, rules.has_x, rules.least_x)):
            self._enter_x(None)
            self._unmade |= X if chosen else 0

    def _defined_x(self) -> None:
        rule, context = self._rules.defined_x, self.context
        if rule is None or x_choice(context) is None:
            return
        if rule.reads & self._unmade or (rule.reads & TARGETS and not any(context.targets) and self.reasons):
            self._unmade |= X
            return
        value = rule.value(context)
        self._enter_x(self.keys.get("x", value))
        self._pass((rule,))
        self._enter_x(value)

    def _targets(self, variant: Variant) -> None:
        context, mask = self.context, self.board.roster.mask
        slots = variant.slots_in_force(context)
        given: list[tuple[str, ...] | None] = list(self.keys.get("targets", ()))
        if len(given) != len(slots):
            context.targets = tuple([mask(ids or ()) for ids in given])
            self._pass((variant.known_slots,))
            given = _lined_up(given, slots)
        context.targets = tuple([mask(ids or ()) for ids in given])
        for rules, ids in zip(slots, given, strict=True):
            if rules.reads & self._unmade:
                self.skipped.add("targets")
            else:
                self._slot(rules, ids)
        if context.uncertainty:
            self._unknown("targets", context.uncertainty)

    def _slot(self, rules: SlotRules, ids: tuple[str, ...] | None) -> None:
        context, number = self.context, rules.number
        if ids is None and _is_forced(rules.slot):
            context.targets = (
                *context.targets[:number],
                rules.candidates.find(context),
                *context.targets[number + 1 :],
            )
        elif ids and len(ids) > context.targets[number].bit_count():
            context.repeating |= 1 << number
        self._attempt("targets", self._pass, (rules.no_repeats, *rules.every, rules.count))
        for index in members(context.targets[number]):
            self._attempt("targets", self._target, (rules.fits, rules.targetable), index)
            self._target((rules.another,), index)
        if rules.together:
            self._attempt("targets", lambda: [self._pass((rule,)) for rule in rules.together])

    def _target(self, rules: Sequence[TargetRule], index: int) -> None:
        for rule in rules:
            if not rule.allowed(self.context, 1 << index):
                self.reasons.append(rule.reason(self.context, index))
                return

    def _distribution(self, variant: Variant) -> None:
        context = self.context
        divided = divided_slot(variant.slots_in_force(context))
        context.shares = self.keys.get("distribution", EMPTY)
        self._pass((only_targets_share(self.game, divided and divided.number),))
        if divided and divided.enough and context.targets[divided.number] and not divided.enough.reads & self._unmade:
            self._pass(divided.division)
            self._shares = divided.number, divided.enough.shares(context)

    def _game_rules(self) -> None:
        context, unmade = self.context, self._unmade
        for rule in self.offer.rules:
            try:
                if rule.reads & unmade and self._cannot_check(rule.reads & unmade, rule):
                    self.skipped.add(rule.step)
                elif not rule.holds(context):
                    self.reasons += rule.reasons(context)
            except NotUnderstoodError as error:
                self._unknown(rule.step, error.text)

    def _cannot_check(self, unmade: int, rule: Rule) -> bool:
        if self.offer.unread:
            return bool(unmade & (TARGETS | (USER if self.offer.user else 0) | (X if self.offer.x else 0)))
        return unmade != TARGETS or rule.watches(self.context) is not None


def _lined_up(given: list[tuple[str, ...] | None], slots: Sequence[SlotRules]) -> list[tuple[str, ...] | None]:
    """Match the lists given to the slots. Slots that take nothing, and the last ones, may be left out."""
    for number, rules in enumerate(slots):
        if number < len(given) < len(slots) and given[number] and rules.slot.most == ZERO:
            given.insert(number, ())
    return (given + [None] * len(slots))[: len(slots)]


def _is_forced(slot: Slot) -> bool:
    parts = slot.filter.parts if isinstance(slot.filter, AllOf) else (slot.filter,)
    return slot.every or User() in parts or This() in parts
