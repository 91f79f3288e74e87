"""From a game's offers to blocks of plays."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from ..model.amounts import ONE, Amount, Count, Stat
from ..model.board import Board
from ..model.context import Context
from ..model.errors import NotUnderstoodError
from ..model.expressions import TARGETS, Expression, X, choices_read, rewrite, walk
from ..model.filters import Candidate, Target
from ..model.plays import Targets
from .aiming import Aim, Declaring, aims, candidates, number_allowed
from .blocks import Block
from .classes import Marks
from .game import Game
from .offers import Offer, XChoice
from .rules import Rule
from .search import Counts, Row, choose_counts
from .selections import Independent
from .variants import Placed, Plan, Variant, plan_of, variants_of


def list_blocks(game: Game, board: Board, player: int, sources: int) -> tuple[list[Block], dict[str, str]]:
    """Return the blocks of plays that are surely legal, and the unread text of each source that may have more."""
    blocks: list[Block] = []
    unknown: dict[str, str] = {}
    index = board.roster.index
    for id in board.roster.names(sources):
        source = index[id]
        for offer in game.live_offers(board, source, player):
            context = Declaring(board, source, player)
            context.offer = offer
            context.alternative = offer.alternative
            plan = offer.plan or plan_of(offer)
            if offer.unread:
                context.hopeful = True
                if passes(plan.early, context):
                    unknown.setdefault(id, offer.unread)
                continue
            try:
                variants = plan.variants or variants_of(game, context)
            except NotUnderstoodError as error:
                variants, context.hopeful = (), True
                if passes(plan.early, context):
                    unknown.setdefault(id, error.text)
            for variant in variants:
                try:
                    found = _variant_blocks(game, context, plan, variant, id)
                    blocks += found
                    if context.doubt:
                        if _might_have_more(game, context, plan, variant, found):
                            unknown.setdefault(id, context.doubt)
                        context.doubt = ""
                except NotUnderstoodError as error:
                    unknown.setdefault(id, error.text)
    return blocks, unknown


def _might_have_more(game: Game, context: Declaring, plan: Plan, variant: Variant, found: Sequence[Block]) -> bool:
    context.hopeful = True
    try:
        hoped = _variant_blocks(game, context, plan, variant, context.board.roster.ids[context.source])
    finally:
        context.hopeful = False
    return sum(block.size for block in hoped) > sum(block.size for block in found)


def passes(rules: Sequence[Rule], context: Declaring) -> bool:
    doubt = ""
    for rule in rules:
        try:
            if not rule.holds(context):
                return False
        except NotUnderstoodError as error:
            doubt = error.text or "unread text"
    if doubt:
        context.doubt = doubt
        return context.hopeful
    return True


def _variant_blocks(game: Game, context: Declaring, plan: Plan, variant: Variant, id: str) -> Sequence[Block]:
    context.modes = variant.modes
    context.additional = variant.additional
    context.x, context.targets = 0, ()
    if not passes(plan.early, context):
        return ()
    if variant.plain and not (variant.slots and _watching(plan.later, context)):
        if not passes(plan.later, context):
            return ()
        names = context.board.roster.names
        return _plain_blocks(variant, id, tuple([names(candidates(game, context, slot)) for slot, _ in variant.slots]))
    return _Search(game, context, variant).blocks(plan, id)


def _watching(rules: Sequence[Rule], context: Context) -> bool:
    for rule in rules:  # noqa: SIM110 (a generator here costs a tenth of a typical listing)
        if rule.reads & TARGETS and rule.watches(context) is not None:
            return True
    return False


@lru_cache(maxsize=2048)
def _plain_blocks(variant: Variant, source: str, ids: Targets) -> tuple[Block, ...]:
    no_context: Any = None  # a plain slot's bounds are numbers
    bounds = tuple(number_allowed(no_context, p.slot, len(each)) for p, each in zip(variant.slots, ids, strict=True))
    head = variant.head(source)
    return tuple([Block(head, Independent(ids, counts)) for _, counts in choose_counts((Row(0, 0, 0, bounds),))])


def x_choice(context: Context) -> XChoice | None:
    """Return the X of the context's offer, if it has one with these modes and extra costs."""
    offer: Offer = context.offer
    return offer.x if offer.x is not None and (offer.x.when is None or offer.x.when.holds(context)) else None


def divided_slot(slots: Sequence[Placed]) -> int | None:
    """Return the slot that shares something out. A play has room for only one distribution."""
    found = [number for number, (slot, _) in enumerate(slots) if slot.divides is not None]
    if len(found) > 1 or (found and choices_read(slots[found[0]].slot.divides) & TARGETS):
        raise NotUnderstoodError(f"this distribution: {slots[found[-1]].slot.text}")
    return found[0] if found else None


def _per_target(defined: Amount, slots: Sequence[Placed]) -> Amount:
    """Return an amount whose sum over a slot's targets settles an X that they define."""
    read = {node.slot for node in walk(defined) if isinstance(node, Target)}
    slot = slots[min(read)].slot
    linear = isinstance(defined, Count) or (isinstance(defined, Stat) and defined.operation == "sum")
    if len(read) > 1 or not (linear or (slot.most == ONE and not slot.every)):
        raise NotUnderstoodError(f"X = {defined}")

    def as_candidate(node: Expression) -> Expression:
        return Candidate() if isinstance(node, Target) else node

    return rewrite(defined, as_candidate)


class _Search:
    """Poses one variant's users, values of X and numbers of targets as a shape, and turns solutions into blocks."""

    def __init__(self, game: Game, context: Declaring, variant: Variant) -> None:
        self.game, self.context, self.variant = game, context, variant
        self.x = x_choice(context)
        self.x_from_targets = self.x is not None and bool(choices_read(self.x.defined) & TARGETS)
        self.rows: list[Row] = []
        self.meanings: list[tuple[Aim, Marks, int | None, int]] = []

    def blocks(self, plan: Plan, source: str) -> list[Block]:
        context, offer = self.context, self.variant.offer
        roster = context.board.roster
        users: Sequence[str | None] = [None] if offer.user is None else roster.names(offer.user.find(context))
        for number, user in enumerate(users):
            context.user = -1 if user is None else roster.index[user]
            self._add_user(plan, number)
        if not self.rows:
            return []
        heads = [self.variant.head(source, users[row.user], row.x if self.x else None) for row in self.rows]
        blocks = []
        for number, counts in choose_counts(tuple(self.rows)):
            aim, marks, divided, total = self.meanings[number]
            blocks.append(Block(heads[number], aim.selection(counts, marks), divided, total))
        return blocks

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
        if not passes(now, context):
            return
        xs = self._passing(by_x, self._x_range())
        each_x = self.x is not None and (variant.reads_x or self.game.targeting_reads_x(context))
        if each_x and self.x_from_targets:
            raise NotUnderstoodError("targets that depend on an X that they define")
        for group in [[x] for x in xs] if each_x else [xs] if xs else []:
            context.x = group[0]
            slots = variant.slots_in_force(context)
            defining = [_per_target(self.x.defined, slots)] if self.x_from_targets and self.x and self.x.defined else []
            branches: dict[int, int] = defaultdict(int)
            for aim in aims(self.game, context, slots, [*watched, *defining]):
                for (x, marks), allowed in self._allowed(aim, group, late).items():
                    self._add_row(Row(user, x, branches[x], aim.bounds, allowed), aim, marks, slots)
                    branches[x] += 1

    def _x_range(self) -> Sequence[int]:
        if self.x is None or self.x_from_targets:
            return [0]
        if self.x.defined is not None:
            return [max(self.x.defined.evaluate(self.context), 0)]
        return range(self.x.least, self.game.spending_limit(self.context) + 1)

    def _passing(self, rules: Sequence[Rule], xs: Sequence[int]) -> Sequence[int]:
        """Return the values of X for which the rules hold, by bisection where a rule allows it."""
        context = self.context

        def fails(rule: Rule, x: int) -> bool:
            context.x = x
            return not passes((rule,), context)

        for rule in rules:
            if len(xs) > 2 and rule.falls_with_x(context):
                xs = () if fails(rule, xs[0]) else xs[: bisect_left(xs, True, 1, key=partial(fails, rule))]
            else:
                xs = [x for x in xs if not fails(rule, x)]
        return xs

    def _allowed(
        self, aim: Aim, xs: Sequence[int], late: Sequence[Rule]
    ) -> dict[tuple[int, Marks], frozenset[Counts] | None]:
        """Return, for each X and marks, the numbers of targets that are left by the rules that read the targets."""
        if aim.lattice is None and not late:
            return {(x, ()): None for x in xs}
        context = self.context
        allowed: dict[tuple[int, Marks], list[Counts]] = defaultdict(list)
        for counts, marks in aim.profiles():
            if late or self.x_from_targets:
                example = next(iter(aim.selection(counts, marks)))
                context.targets = tuple(map(context.board.roster.mask, example))
            if self.x_from_targets and self.x and self.x.defined:
                xs = [max(self.x.defined.evaluate(context), 0)]
            for x in self._passing(late, xs):
                allowed[x, marks].append(counts)
        return {key: frozenset(allowed[key]) for key in sorted(allowed)}

    def _add_row(self, row: Row, aim: Aim, marks: Marks, slots: Sequence[Placed]) -> None:
        divided, total = divided_slot(slots), 0
        if divided is not None and (amount := slots[divided].slot.divides) is not None:
            self.context.x = row.x
            total = max(amount.evaluate(self.context), 0)
            least, most = row.bounds[divided]
            row = row._replace(bounds=(*row.bounds[:divided], (least, min(most, total)), *row.bounds[divided + 1 :]))
        self.rows.append(row)
        self.meanings.append((aim, marks, divided, total))
