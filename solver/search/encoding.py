"""Pose a variant's users, values of X and numbers of targets as one constraint problem, and read its solutions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...model.amounts import ONE, Amount, Count, Stat
from ...model.errors import NotUnderstoodError
from ...model.expressions import TARGETS, Expression, X, choices_read, rewrite, walk
from ...model.filters import Candidate, Target
from ..contract.game import Game
from ..contract.rules import Rule
from ..space.blocks import BlockGroup
from ..space.classes import Sums
from ..space.selections import Selection
from ..space.subsets import Counts
from .csp import Row, choose_counts
from .targets import DeclarationContext, TargetDomains, target_domains
from .variants import Plan, SlotInMode, Variant, divided_slot, x_choice


class _Meaning(NamedTuple):
    """What a row of the problem stands for on this board."""

    aim: TargetDomains
    sums: Sums
    divided: int | None
    total: int


class Encoder:
    """One variant's problem on one board."""

    def __init__(self, game: Game, context: DeclarationContext, variant: Variant) -> None:
        self.game, self.context, self.variant = game, context, variant
        self.x = x_choice(context)
        self.x_from_targets = self.x is not None and bool(choices_read(self.x.defined) & TARGETS)
        self.rows: list[tuple[Row, _Meaning]] = []
        self.affordable = 0  # how many values of X passed last time: the next answer is usually next to it

    def bands(self, plan: Plan, source: str) -> list[BlockGroup]:
        context, offer = self.context, self.variant.offer
        roster = context.board.roster
        users: Sequence[str | None] = [None] if offer.user is None else roster.names(offer.user.find(context))
        for number, user in enumerate(users):
            context.user = -1 if user is None else roster.index[user]
            self._add_user(plan, number)
        if not self.rows:
            return []
        self.rows.sort(key=lambda pair: pair[0][:3])
        # Values of X that no constraint can tell apart are one value to the solver.
        alike: dict[object, Row] = {}
        standing_for = [alike.setdefault((row.user, *row[2:]), row) for row, _ in self.rows]
        posed = tuple(alike.values())
        solved = dict(zip(posed, choose_counts(posed), strict=True))
        selections: dict[tuple[Row, TargetDomains, Sums], list[Selection]] = {}
        bands = []
        for first, (row, (aim, sums, divided, total)) in zip(standing_for, self.rows, strict=True):
            if (first, aim, sums) not in selections:
                selections[first, aim, sums] = aim.selections(solved[first], sums)
            if found := selections[first, aim, sums]:
                head = self.variant.head(source, users[row.user], row.x if self.x else None)
                bands.append(BlockGroup(head, found, divided, total))
        return bands

    def _add_user(self, plan: Plan, user: int) -> None:
        context, variant = self.context, self.variant
        context.x, context.targets = 0, ()
        now: list[Rule] = []
        by_x: list[Rule] = []
        late: list[Rule] = []
        watched: list[Amount] = []
        for rule in plan.later:
            watches = rule.watches(context) if rule.reads & TARGETS and variant.slots else None
            if watches is not None or (self.x_from_targets and rule.reads & X):
                late.append(rule)
                watched += watches or ()
            else:
                (by_x if rule.reads & X and self.x else now).append(rule)
        if not context.passes(now):
            return
        xs = self._passing(by_x, self._x_range())
        each_x = self.x is not None and (variant.reads_x or self.game.hints.targeting_reads_x(context))
        if each_x and self.x_from_targets:
            raise NotUnderstoodError("targets that depend on an X that they define")
        for group in [[x] for x in xs] if each_x else [xs] if xs else []:
            context.x = group[0]
            slots = variant.slots_in_force(context)
            defining = [_per_target(self.x.defined, slots)] if self.x_from_targets and self.x and self.x.defined else []
            branches: dict[int, int] = defaultdict(int)
            for aim in target_domains(self.game, context, slots, [*watched, *defining]):
                divided = divided_slot(slots)
                amount = None if divided is None else slots[divided].slot.divides
                for (x, sums), allowed in self._allowed(aim, group, late).items():
                    context.x, bounds, total = x, aim.bounds, 0
                    if divided is not None and amount is not None:
                        total = max(amount.evaluate(context), 0)
                        least, most = bounds[divided]
                        bounds = (*bounds[:divided], (least, min(most, total)), *bounds[divided + 1 :])
                    self.rows.append((Row(user, x, branches[x], bounds, allowed), _Meaning(aim, sums, divided, total)))
                    branches[x] += 1

    def _x_range(self) -> Sequence[int]:
        if self.x is None or self.x_from_targets:
            return [0]
        if self.x.defined is not None:
            return [max(self.x.defined.evaluate(self.context), 0)]
        xs = range(self.x.least, self.game.spending_limit(self.context) + 1)
        self.affordable = len(xs)
        return xs

    def _passes_at(self, rule: Rule, xs: Sequence[int], place: int) -> bool:
        self.context.x = xs[place]
        return self.context.passes((rule,))

    def _passing(self, rules: Sequence[Rule], xs: Sequence[int]) -> Sequence[int]:
        """Return the values of X for which the rules hold, trying only a few where a rule allows it."""
        for rule in rules:
            passes = partial(self._passes_at, rule, xs)
            if len(xs) > 2 and rule.falls_with_x(self.context):
                self.affordable = _first_failing(passes, len(xs), self.affordable)
                xs = xs[: self.affordable]
            else:
                xs = [x for place, x in enumerate(xs) if passes(place)]
        return xs

    def _allowed(
        self, aim: TargetDomains, xs: Sequence[int], late: Sequence[Rule]
    ) -> dict[tuple[int, Sums], frozenset[Counts] | None]:
        """Return, for each X and marks, the numbers of targets that are left by the rules that read the targets."""
        if aim.trellis is None and not late and not self.x_from_targets:
            return {(x, ()): None for x in xs}
        context = self.context
        allowed: dict[tuple[int, Sums], list[Counts]] = defaultdict(list)
        for counts, sums in aim.profiles():
            if late or self.x_from_targets:
                example = aim.example(counts, sums)
                context.targets = tuple(map(context.board.roster.mask, example))
            if self.x_from_targets and self.x and self.x.defined:
                xs = [max(self.x.defined.evaluate(context), 0)]
            for x in self._passing(late, xs):
                allowed[x, sums].append(counts)
        return {key: frozenset(allowed[key]) for key in sorted(allowed)}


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


def _per_target(defined: Amount, slots: Sequence[SlotInMode]) -> Amount:
    """Return an amount whose sum over a slot's targets settles an X that they define."""
    read = {node.slot for node in walk(defined) if isinstance(node, Target)}
    slot = slots[min(read)].slot
    linear = isinstance(defined, Count) or (isinstance(defined, Stat) and defined.operation == "sum")
    if len(read) > 1 or not (linear or (slot.most == ONE and not slot.every)):
        raise NotUnderstoodError(f"X = {defined}")

    def as_candidate(node: Expression) -> Expression:
        return Candidate() if isinstance(node, Target) else node

    return rewrite(defined, as_candidate)
