"""The variables of a source's whole declaration, and each rule as it applies to each head.

A head is every choice but the targets and shares. It settles which offer and slots, and so which rules, are in force.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, USER, X
from ...model.plays import Head, Play, Shares
from ...model.position import Position
from ..contract.offers import Offer
from ..contract.rules import Rule
from ..search.constraints.announcement import EligibleUser
from ..search.constraints.base import StepRule
from ..search.constraints.slots import SlotRule
from ..search.context import DeclarationContext
from ..search.targets import target_domains
from ..search.variants import (
    SlotRules,
    announcement_rules,
    divided_slot,
    only_targets_share,
    plan_of,
    variant_of,
    variants_of,
)
from .api import game_of, plays
from .space import blocks_of

_OFFER = ("action", "face", "ability", "alternative", "replaces")  # the variables that tell one offer from another
HEAD = (*_OFFER, "user", "additional", "modes", "x")
_COSTS = frozenset({"alternative", "additional"})
_VARIANT = frozenset({*_OFFER, "modes", "additional"})  # what any rule may read


class _Offered(StepRule):
    """The choices name an offer whose declaration was understood."""

    code = "source.no_play"

    def holds(self, context: Context) -> bool:
        return context.offer is not None


class _Unread(StepRule):
    """Stands for the rules of slots that were not understood."""

    code = "targets.unknown"

    def holds(self, context: Context) -> bool:
        return False


class Case(NamedTuple):
    """One rule as it applies to one head, with the choices and the slots that it reads there.

    A rule that reads no target has its `verdict`, which shows whether the other choices make any difference to it.
    """

    rule: Rule
    choices: frozenset[str] = frozenset()
    slots: frozenset[int] = frozenset()
    verdict: bool | None = None


class _Setting(NamedTuple):
    offer: Offer | None
    slots: int = 0
    divided: int | None = None


def surely(holds: Callable[[Context], bool], context: DeclarationContext) -> bool:
    context.uncertainty, context.first_slot = "", 0
    try:
        return holds(context) and not context.uncertainty
    except NotUnderstoodError:
        return False


def values_of(head: Head, names: Sequence[str]) -> tuple[Any, ...]:
    return tuple([getattr(head, name) for name in names])


class FlatModel:
    """`rules` gives, by name, a rule's case for each head, where None means that the rule does not apply."""

    def __init__(self, position: Position, source: str) -> None:
        self._game, self._board, self._source = game_of(position), position.board, source
        self._indexes = position.roster.find(source), position.roster.index[position.priority]
        self._offered, self._unread = _Offered(self._game), _Unread(self._game)
        self._settings: dict[Head, _Setting] = {}
        self._candidates: dict[int, set[str]] = defaultdict(set)
        self._most: dict[int, int] = defaultdict(int)
        self._sharing: set[str] = set()
        self._total = 0
        self._offers = self._understood_offers()
        self.domains = self._head_domains(max((b.head.x or 0 for b in blocks_of(plays(position, source))), default=0))
        self.rules: dict[str, dict[Head, Case | None]] = {}
        heads = [Head(source, **dict(zip(HEAD, values, strict=True))) for values in product(*self.domains.values())]
        for stage in (self._offer_cases, self._announcement_cases, self._variant_cases):
            found = {head: list(stage(head)) for head in heads}
            earlier = [*self.rules]
            for head, cases in found.items():
                for name, case in zip(_names(cases, earlier), cases, strict=True):
                    if name not in self.rules:
                        self.rules[name] = dict.fromkeys(heads)
                    self.rules[name][head] = case
            # A head that breaks a rule of one stage would make no sense to the rules of the next.
            heads = [head for head, cases in found.items() if all(case.verdict for case in cases)]
        self.slots: dict[int, dict[str, str | None]] = {}  # each variable of a slot, with the id that it asks about
        for slot in sorted(self._candidates):
            ids, stem, several = sorted(self._candidates[slot]), f"target{slot + 1}", self._most[slot] > 1
            self.slots[slot] = {f"{stem}:{id}": id for id in ids} if several else {stem: None}
            self.domains |= dict.fromkeys(self.slots[slot], (False, True) if several else (None, *ids))
        self.shares = {f"share:{id}": id for id in sorted(self._sharing)}
        self.domains |= dict.fromkeys(self.shares, range(self._total + 1))

    def _blank(self, offer: Offer | None) -> DeclarationContext:
        context = DeclarationContext(self._board, *self._indexes)
        context.offer, context.alternative = offer, offer.alternative if offer else None
        return context

    def context(self, head: Head, assigned: Mapping[str, Any], slots: Sequence[int]) -> DeclarationContext:
        """Return the declaration that a head makes with the targets that are assigned in some slots."""
        setting, roster = self._settings[head], self._board.roster
        context = self._blank(setting.offer)
        context.user = -1 if head.user is None else roster.index[head.user]
        context.modes, context.additional = head.modes, head.additional
        context.has_x, context.x = head.x is not None, head.x or 0
        targets = [0] * max(setting.slots, slots[-1] + 1 if slots else 0)
        for slot in slots:
            targets[slot] = roster.mask(self._chosen(assigned, slot))
        context.targets = tuple(targets)
        return context

    def _chosen(self, assigned: Mapping[str, Any], slot: int) -> tuple[str, ...]:
        return tuple([id or assigned[name] for name, id in self.slots.get(slot, {}).items() if assigned.get(name)])

    def play(self, solution: Mapping[str, Any]) -> Play:
        head = Head(self._source, **{name: solution[name] for name in HEAD})
        _, slots, divided = self._settings[head]
        targets = tuple(self._chosen(solution, slot) for slot in range(slots))
        shares: Shares = None
        if divided is not None and targets[divided]:
            shares = divided, tuple(solution.get(f"share:{id}", 0) for id in targets[divided])
        return Play.of(head, targets, shares)

    def _understood_offers(self) -> dict[tuple[Any, ...], Offer]:
        """Of several offers that a play cannot tell apart, keep the one that is open."""
        offers: dict[tuple[Any, ...], Offer] = {}
        for offer in self._game.offers(self._board, *self._indexes):
            key, context = tuple([getattr(offer, name) for name in _OFFER]), self._blank(offer)
            with suppress(NotUnderstoodError):
                for variant in () if offer.unread else variants_of(self._game, context):
                    variant.enter(context)
                    if key not in offers or context.passes(plan_of(offer).early):
                        offers[key] = offer
        return offers

    def _head_domains(self, most_x: int) -> dict[str, Sequence[Any]]:
        """Return every value that a choice has in some offer. Only the greatest X comes from asking the cost."""
        values: dict[str, list[Any]] = {name: [] for name in HEAD}
        for key, offer in self._offers.items():
            context = self._blank(offer)
            for name, value in zip(_OFFER, key, strict=True):
                values[name].append(value)
            with suppress(NotUnderstoodError):
                users = EligibleUser.allowed(context, self._board.everything) if offer.user else 0
                values["user"] += self._board.roster.names(users) or [None]
            for variant in variants_of(self._game, context):
                values["modes"].append(variant.modes)
                values["additional"].append(variant.additional)
            values["x"] += [None] * (offer.x is None or offer.x.when is not None)
            values["x"] += range(most_x + 1) if offer.x else ()
        return {name: list(dict.fromkeys(found)) or [Head._field_defaults.get(name)] for name, found in values.items()}

    def _offer_cases(self, head: Head) -> Iterator[Case]:
        self._settings[head] = _Setting(self._offers.get(values_of(head, _OFFER)))
        yield Case(self._offered, verdict=self._offered.holds(self.context(head, {}, ())))

    def _announcement_cases(self, head: Head) -> Iterator[Case]:
        context = self.context(head, {}, ())
        for rule in announcement_rules(self._game, context.offer).every:
            if not rule.reads & TARGETS:
                yield Case(rule, _choices(rule.reads), verdict=surely(rule.holds, context))

    def _variant_cases(self, head: Head) -> Iterator[Case]:
        context = self.context(head, {}, ())
        offer: Offer = context.offer
        variant = variant_of(self._game, offer, head.modes, head.additional)
        try:
            slots = variant.slots_in_force(context)
            divided = divided_slot(slots)
            watching = [
                rule for rule in offer.rules if rule.reads & TARGETS and slots and rule.watches(context) is not None
            ]
            if context.passes(plan_of(offer).early):
                self._widen(context, slots, divided)
        except NotUnderstoodError:
            yield Case(self._unread)
            return
        self._settings[head] = _Setting(offer, len(slots), divided.number if divided else None)
        context, every_slot = self.context(head, {}, ()), frozenset(range(len(slots)))
        for rule in offer.rules:
            if rule in watching:
                yield Case(rule, _choices(rule.reads) | _VARIANT, every_slot)
            else:
                yield Case(rule, _choices(rule.reads), verdict=surely(rule.holds, context))
        defined = announcement_rules(self._game, offer).defined_x
        if defined is not None and defined.reads & TARGETS:
            yield Case(defined, _choices(defined.reads) | _VARIANT, every_slot)
        yield Case(variant.known_slots)
        for each in [each for rules in slots for each in rules]:
            read = _choices(each.choices(context)) | (_COSTS if each.reads_costs else frozenset())
            yield Case(each, read, each.earlier | {each.number})
        sharing = frozenset(() if divided is None else (divided.number,))
        yield Case(only_targets_share(self._game, *(sharing or (None,))), slots=sharing)

    def _widen(self, context: DeclarationContext, slots: Sequence[SlotRules], divided: SlotRules | None) -> None:
        """Add to the domains of the targets and shares all that one head could have, whatever it costs."""
        for domains in target_domains(context, slots):
            total = divided.enough.total(context) if divided and divided.enough else 0
            for slot, ids in enumerate(domains.candidates):
                self._candidates[slot].update(ids)
                most = domains.bounds[slot][1]
                self._most[slot] = max(self._most[slot], min(most, total) if slots[slot] is divided else most)
            if divided is not None:
                self._sharing.update(domains.candidates[divided.number])
                self._total = max(self._total, total)


def _choices(reads: int) -> frozenset[str]:
    return frozenset(name for name, choice in (("user", USER), ("x", X)) if reads & choice)


def _names(cases: Sequence[Case], taken: Sequence[str]) -> Iterator[str]:
    seen = Counter(taken)
    for rule in [case.rule for case in cases]:
        name = f"{rule.code} {rule.number + 1}" if isinstance(rule, SlotRule) else rule.code
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} #{seen[name]}"
