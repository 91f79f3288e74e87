"""Pose a variant's user, X and numbers of targets as one constraint problem, and read its solutions as blocks.

Its variables are the `user`, `x`, the `branch` of the targets' domains, a `count` of targets for each slot, and the
`sums` over the targets that some rule watches. Which objects are taken is left to the blocks, which count them.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from ...model.amounts import ONE, Amount, Count, Stat
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, Expression, X, rewrite, walk
from ...model.filters import Candidate, Target
from ...model.plays import Targets
from ..contract.game import Game
from ..contract.rules import Rule
from ..space.blocks import BlockGroup, Segment, XRange, require_few_xs
from ..space.classes import Sums
from ..space.subsets import Counts
from .constraints.announcement import EligibleUser, x_choice
from .context import DeclarationContext
from .csp import NOTHING, Constraint, Model, solve
from .targets import TargetDomains, target_domains
from .variants import Plan, SlotRules, Variant, announcement_rules, divided_slot

_FEW_XS = 256  # up to here, each value of X is a value in the search
_LARGEST_X = 2**62  # a longer range has no length


class _Structure(NamedTuple):
    """Which constraints a problem has, and which variables each reads. Many cards have one structure."""

    slots: int
    dividing: tuple[tuple[int, bool], ...]
    coupled: bool  # whether some numbers of targets cannot be had, or some rule watches their sums
    has_x: bool
    targets_read_x: bool
    x_from_targets: bool
    x_rules: int
    target_rules: int


@lru_cache(maxsize=256)
def _model(structure: _Structure) -> Model:
    slots, dividing, coupled, has_x, targets_read_x, x_from_targets, x_rules, target_rules = structure
    counts = [f"count {slot}" for slot in range(slots)]
    x_first = has_x and not x_from_targets

    def setting(reads_x: bool) -> tuple[str, ...]:
        return "user", "x" if targets_read_x or (reads_x and has_x) else NOTHING, "branch"

    def profile(reads_x: bool) -> tuple[str, ...]:
        return *setting(reads_x), "sums" if coupled else NOTHING, *counts

    found = [Constraint(Encoder.users, (), ("user",))]
    if x_first:
        found.append(Constraint(Encoder.x_values, ("user",), ("x",)))
        found += [Constraint(partial(Encoder.x_rule, number=n), ("user",), ("x",)) for n in range(x_rules)]
    found.append(Constraint(Encoder.branches, setting(False)[:2], ("branch",)))
    found += [Constraint(partial(Encoder.counts, slot=n), setting(False), (it,)) for n, it in enumerate(counts)]
    if coupled:
        found.append(Constraint(Encoder.sums, (*setting(False), *counts), ("sums",)))
    if x_from_targets:
        found.append(Constraint(Encoder.defined_x, profile(False), ("x",)))
    found += [Constraint(partial(Encoder.sharers, slot=n), setting(reads_x), (counts[n],)) for n, reads_x in dividing]
    # Where the targets do not depend on X, one question settles a rule for every X.
    limits = ("x",) if x_first and not targets_read_x else ()
    found += [
        Constraint(partial(Encoder.target_rule, number=n), profile(not limits), limits) for n in range(target_rules)
    ]
    return Model(found, ("user", "x", "branch", "sums"))


class Encoder:
    """One variant's problem on one board. The methods that `_model` names say what each rule allows there."""

    def __init__(self, game: Game, context: DeclarationContext, variant: Variant) -> None:
        self.game, self.context, self.variant = game, context, variant
        self._x_rules: list[Rule] = []
        self._target_rules: list[Rule] = []
        self._users: list[tuple[int, list[Amount]]] = []  # each with the amounts that the rules watch
        self._xs: dict[int, Sequence[int]] = {}  # for each user, the values that the rules asked so far leave
        self._branches: dict[tuple[int, int | None], tuple[list[TargetDomains], SlotRules | None]] = {}
        self._x_ranges: dict[int, Sequence[int]] = {}  # by the user's index, values for which the first stands in
        self._affordable = 0  # how many values of X passed last time: the next answer is usually next to it
        self._has_x = self._x_from_targets = self._targets_read_x = x_choice(context) is not None
        if self._has_x:
            self._rules = announcement_rules(game, variant.offer)
            self._x_from_targets = self._rules.defined_x is not None and bool(self._rules.defined_x.reads & TARGETS)
            self._targets_read_x = variant.reads_x or game.hints.targeting_reads_x(context)

    def blocks(self, plan: Plan, source: str) -> Sequence[Segment]:
        context, variant = self.context, self.variant
        self._sort_rules(plan)
        if not self._users:
            return []
        if self._targets_read_x and self._x_from_targets:
            raise NotUnderstoodError("targets that depend on an X that they define")
        coupled = variant.coupled or self._x_from_targets or bool(self._target_rules)
        flags = coupled, self._has_x, self._targets_read_x, self._x_from_targets
        structure = _Structure(
            len(variant.slots), variant.dividing, *flags, len(self._x_rules), len(self._target_rules)
        )
        groups = []
        for (user, x, branch, sums), counts in solve(_model(structure), self):
            branches, divided = self._enter(user, x)
            head = variant.head(source, context.board.roster.ids[context.user] if context.user >= 0 else None, x)
            selections = branches[branch].selections(counts, sums or ())
            if divided is None or divided.enough is None:
                groups.append(BlockGroup(head, selections, None, 0))
            else:
                groups.append(BlockGroup(head, selections, divided.number, divided.enough.total(context)))
        if not self._x_ranges:
            return groups
        segments: list[Segment] = []
        for id, of_user in groupby(groups, lambda group: group.head.user):
            own = list(of_user)
            xs = self._x_ranges.get(context.board.roster.index.get(id or "", -1))
            segments += own if xs is None else [XRange(own, xs)]
        return segments

    def _sort_rules(self, plan: Plan) -> None:
        """Sort the game's rules by what they read. Those that read only the user narrow its domain at once."""
        context, variant, roster = self.context, self.variant, self.context.board.roster
        users = [-1]
        if variant.offer.user is not None:
            users = [roster.index[id] for id in roster.names(EligibleUser.allowed(context, context.board.everything))]
        context.x, context.targets = 0, ()
        watched: dict[int, list[Amount]] = {user: [] for user in users}
        unary = []
        for rule in plan.later:
            reads_targets = self._x_from_targets and rule.reads & X
            if rule.reads & TARGETS and variant.slots:
                for context.user in users:
                    if (amounts := rule.watches(context)) is not None:
                        watched[context.user] += amounts
                        reads_targets = True
            if reads_targets:
                self._target_rules.append(rule)
            elif rule.reads & X and self._has_x:
                self._x_rules.append(rule)
            else:
                unary.append(rule)
        for context.user in users:
            if context.passes(unary):
                self._users.append((context.user, watched[context.user]))

    def _enter(self, user: int, x: int | None) -> tuple[list[TargetDomains], SlotRules | None]:
        """Put some choices in the context. Return the branches that follow, and the slot that shares."""
        self.context.user, self.context.x = self._users[user][0], x or 0
        return self._branches[user, x if self._targets_read_x else None]

    def users(self) -> range:
        return range(len(self._users))

    def x_values(self, user: int) -> Sequence[int]:
        context, defined = self.context, self._rules.defined_x
        context.user, context.x, context.targets = self._users[user][0], 0, ()
        xs: Sequence[int] = (defined.value(context),) if defined else ()
        if not defined:
            xs = self._rules.least_x.allowed(min(self.game.spending_limit(context), _LARGEST_X))
        if len(xs) > _FEW_XS:
            xs = self._narrowed(xs)
        self._xs[user], self._affordable = xs, len(xs)
        return xs

    def _narrowed(self, xs: Sequence[int]) -> Sequence[int]:
        """Settle a long range before the search. Where X bears on nothing else, one value can stand for them all."""
        context = self.context
        for rule in sorted(self._x_rules, key=lambda rule: not rule.falls_with_x(context)):
            xs = self._passing(rule, xs)
        if len(xs) <= _FEW_XS:
            return xs
        is_shared_out = any(reads_x for _, reads_x in self.variant.dividing)
        if self._targets_read_x or self._target_rules or is_shared_out or xs[-1] == _LARGEST_X:
            require_few_xs(xs)
            return xs
        self._x_ranges[context.user] = xs
        return xs[:1]

    def x_rule(self, user: int, *, number: int) -> Sequence[int]:
        self.context.user, self.context.targets = self._users[user][0], ()
        xs = self._xs[user] = self._passing(self._x_rules[number], self._xs[user])
        return xs

    def branches(self, user: int, x: int | None) -> range:
        context = self.context
        context.user, watched = self._users[user]
        context.x = x if x is not None else self._xs[user][0] if self._xs else 0
        slots = self.variant.slots_in_force(context)
        if self._x_from_targets and self._rules.defined_x:
            watched = [*watched, _per_target(self._rules.defined_x.amount, slots)]
        branches = target_domains(context, slots, watched)
        self._branches[user, x] = branches, divided_slot(slots) if branches and self.variant.dividing else None
        return range(len(branches))

    def counts(self, user: int, x: int | None, branch: int, *, slot: int) -> range:
        least, most = self._branches[user, x][0][branch].bounds[slot]
        return range(least, most + 1)

    def sums(self, user: int, x: int | None, branch: int, *counts: int) -> Sequence[Sums]:
        return self._branches[user, x][0][branch].sums(counts)

    def sharers(self, user: int, x: int | None, branch: int, *, slot: int) -> range:
        branches, divided = self._enter(user, x)
        if divided is None or divided.enough is None or divided.number != slot:
            return range(branches[branch].bounds[slot][1] + 1)
        return divided.enough.allowed(self.context)

    def _take_example(self, user: int, x: int | None, branch: int, sums: Sums, counts: Counts) -> None:
        """A rule can tell no two choices with the same counts and sums apart, so it is asked about the first."""
        example = self._enter(user, x)[0][branch].example(counts, sums)
        self.context.targets = tuple(map(self.context.board.roster.mask, example))

    def defined_x(self, user: int, x: None, branch: int, sums: Sums, *counts: int) -> tuple[int]:
        assert self._rules.defined_x is not None
        self._take_example(user, x, branch, sums, counts)
        return (self._rules.defined_x.value(self.context),)

    def target_rule(self, user: int, x: int | None, branch: int, sums: Sums, *counts: int, number: int) -> object:
        self._take_example(user, x, branch, sums, counts)
        rule = self._target_rules[number]
        return self._passing(rule, self._xs[user]) if x is None and self._has_x else self.context.passes((rule,))

    def _passes_at(self, rule: Rule, xs: Sequence[int], place: int) -> bool:
        self.context.x = xs[place]
        return self.context.passes((rule,))

    def _passing(self, rule: Rule, xs: Sequence[int]) -> Sequence[int]:
        """Return the values of X for which a rule holds, trying only a few where the rule allows it."""
        passes = partial(self._passes_at, rule, xs)
        if len(xs) > 2 and rule.falls_with_x(self.context):
            self._affordable = _first_failing(passes, len(xs), self._affordable)
            return xs[: self._affordable]
        require_few_xs(xs)
        return tuple([x for place, x in enumerate(xs) if passes(place)])


def _plain_counts(bounds: Sequence[tuple[int, int]], *, slot: int) -> range:
    return range(bounds[slot][0], bounds[slot][1] + 1)


@lru_cache(maxsize=16)
def _plain_model(slots: int) -> Model:
    return Model([Constraint(partial(_plain_counts, slot=slot), (), (f"count {slot}",)) for slot in range(slots)])


def plain_counts(variant: Variant, candidates: Targets) -> Sequence[Counts]:
    """Return the numbers of targets that the slots of a plain variant can take."""
    no_context: Any = None  # a plain slot's bounds are numbers
    bounds = [rules.count.bounds(no_context, len(ids)) for rules, ids in zip(variant.slots, candidates, strict=True)]
    return [counts for _, found in solve(_plain_model(len(bounds)), bounds) for counts in found]


def _first_failing(passes: Callable[[int], bool], size: int, guess: int) -> int:
    """Return where the places that pass end, given that they come first. Search outward from a guess, then halve."""
    low, high, place, step = 0, size, min(max(guess - 1, 0), size - 1), 1
    while low < high:
        if passes(place):
            low, place = place + 1, place + step
        else:
            high, place = place, place - step
        step *= 2
        if not low <= place < high:
            place = (low + high) // 2
    return low


def _per_target(defined: Amount, slots: Sequence[SlotRules]) -> Amount:
    """Return an amount whose sum over a slot's targets settles an X that they define."""
    read = {node.slot for node in walk(defined) if isinstance(node, Target)}
    slot = slots[min(read)].slot
    linear = isinstance(defined, Count) or (isinstance(defined, Stat) and defined.operation == "sum")
    if len(read) > 1 or not (linear or (slot.most == ONE and not slot.every)):
        raise NotUnderstoodError(f"X = {defined}")

    def as_candidate(node: Expression) -> Expression:
        return Candidate() if isinstance(node, Target) else node

    return rewrite(defined, as_candidate)
