"""What each slot may target, and how many, once the user and X are known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from ...model.abilities import Slot
from ...model.amounts import Amount
from ...model.bits import members
from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.expressions import walk
from ...model.filters import Target
from ...model.plays import Targets
from ...model.records import EMPTY
from ..contract.game import Game
from ..contract.rules import Rule
from ..space.classes import Class, Coupled, Disjoint, Fold, Sums, Trellis
from ..space.selections import Independent, Selection
from ..space.subsets import Bounds, Counts
from .variants import SlotInMode


class DeclarationContext(Context):
    """The context of a listing. What depends on unread text counts as illegal, or when `optimistic` as legal."""

    optimistic = False
    uncertainty = ""

    def clear(self) -> None:
        """Forget every choice made within the offer. One context serves a whole listing."""
        self.modes, self.additional, self.user, self.x, self.targets = (), EMPTY, -1, 0, ()
        self.first_slot, self.candidate, self.optimistic, self.uncertainty = 0, -1, False, ""

    def passes(self, rules: Sequence[Rule]) -> bool:
        uncertainty = ""
        for rule in rules:
            try:
                if not rule.holds(self):
                    return False
            except NotUnderstoodError as error:
                uncertainty = error.text or "unread text"
        if uncertainty:
            self.uncertainty = uncertainty
            return self.optimistic
        return True


def candidates(game: Game, context: DeclarationContext, slot: Slot) -> int:
    """Return the objects that fit a slot and can be targeted."""
    within, uncertain = context.board.everything, 0
    while True:
        try:
            found = game.targetable(context, slot.filter.select(context, within))
        except NotUnderstoodError as error:
            if slot.every or not error.about & within:
                raise
            context.uncertainty = error.text
            uncertain |= error.about & within
            within &= ~uncertain
        else:
            return found | uncertain if context.optimistic else found


def number_allowed(context: Context, slot: Slot, available: int) -> tuple[int, int]:
    """Return the fewest and the most targets that a slot takes. The most is never more than are available."""
    least = max(slot.least.evaluate(context), 0)
    if slot.every:
        return max(least, available), available
    return least, available if slot.most is None else min(max(slot.most.evaluate(context), 0), available)


def disjoint_slots(slots: Sequence[SlotInMode], distinct: bool) -> Disjoint:
    return tuple(
        tuple(range(number)) if distinct else tuple(first + other for other in slot.other_than)
        for number, (slot, first) in enumerate(slots)
    )


class TargetDomains:
    """Each slot's candidates and bounds, within one branch of the slots that other slots refer to."""

    def __init__(
        self,
        context: Context,
        slots: Sequence[SlotInMode],
        masks: Sequence[int],
        bounds: Bounds,
        watched: Sequence[Amount],
    ) -> None:
        self.bounds = bounds
        self.candidates = tuple(map(context.board.roster.names, masks))
        self.trellis: Trellis | None = None
        self._made: dict[Sums, dict[Counts, Selection]] = defaultdict(dict)
        apart = tuple(
            tuple(other for other in others if masks[other] & masks[number])
            for number, others in enumerate(disjoint_slots(slots, context.offer.script.distinct_targets))
        )
        if any(apart[number] and slot.every for number, (slot, _) in enumerate(slots)):
            raise NotUnderstoodError("every object other than an earlier target")
        if watched or any(apart) or any(slot.couplings for slot, _ in slots):
            folds = _folds(context, slots, masks)
            classes = _classes(context, masks, folds, watched)
            if folds or any(apart) or _weights_differ(classes):
                self.trellis = Trellis(classes, bounds, apart, folds)

    def profiles(self) -> list[tuple[Counts, Sums]]:
        """Return each reachable number of targets a slot, with the sums of the watched amounts."""
        if self.trellis is not None:
            return sorted(self.trellis.ends)
        return [(counts, ()) for counts in product(*[range(least, most + 1) for least, most in self.bounds])]

    def selection(self, counts: Counts, sums: Sums) -> Selection:
        return Independent(self.candidates, counts) if self.trellis is None else Coupled(self.trellis, counts, sums)

    def example(self, counts: Counts, sums: Sums) -> Targets:
        """Return the first choice of a selection."""
        if self.trellis is None:
            return tuple([ids[:count] for ids, count in zip(self.candidates, counts, strict=True)])
        return self.selection(counts, sums).nth(0)

    def selections(self, each: Sequence[Counts], sums: Sums) -> list[Selection]:
        """Return several selections, sharing those that another value of X has asked for."""
        made = self._made[sums]
        return [made.get(counts) or made.setdefault(counts, self.selection(counts, sums)) for counts in each]


def _folds(context: Context, slots: Sequence[SlotInMode], masks: Sequence[int]) -> list[Fold]:
    folds = []
    for number, (slot, context.first_slot) in enumerate(slots):
        for coupling in slot.couplings:
            values = [context.value(coupling.attribute, index) for index in members(masks[number])]
            folds.append(Fold(number, coupling, coupling.start(context, values)))
    return folds


def _classes(context: Context, masks: Sequence[int], folds: Sequence[Fold], watched: Sequence[Amount]) -> list[Class]:
    everyone = 0
    for mask in masks:
        everyone |= mask
    alike: dict[tuple[Any, ...], int] = defaultdict(int)
    for context.candidate in members(everyone):
        index = context.candidate
        fits = tuple([bool(mask >> index & 1) for mask in masks])
        values = tuple([context.value(f.coupling.attribute, index) if fits[f.slot] else None for f in folds])
        alike[fits, values, tuple([amount.evaluate(context) for amount in watched])] |= 1 << index
    return [Class(context.board.roster.names(mask), *key) for key, mask in alike.items()]


def _weights_differ(classes: Sequence[Class]) -> bool:
    """Say whether the watched sums tell more than the numbers of targets do."""
    seen = {(slot, group.weights) for group in classes for slot, fits in enumerate(group.slots) if fits}
    return len(seen) > len({slot for slot, _ in seen})


@lru_cache(maxsize=1024)
def _slots_read(slot: Slot) -> frozenset[int]:
    parts = (slot.filter, slot.least, slot.most)
    return frozenset(node.slot for node in walk(parts) if isinstance(node, Target))


def target_domains(
    game: Game, context: DeclarationContext, slots: Sequence[SlotInMode], watched: Sequence[Amount] = ()
) -> list[TargetDomains]:
    """Return the ways to aim a variant: one, unless a slot's description refers to another's target."""
    reads = [{first + other for other in _slots_read(slot)} for slot, first in slots]

    def domain_of(number: int, chosen: Sequence[int]) -> tuple[int, tuple[int, int]]:
        slot, context.first_slot = slots[number]
        context.targets = (*chosen, *[0] * (len(slots) - len(chosen)))
        mask = candidates(game, context, slot)
        return mask, number_allowed(context, slot, mask.bit_count())

    def extend(masks: tuple[int, ...], bounds: Bounds, chosen: tuple[int, ...]) -> Iterator[TargetDomains]:
        """`chosen` holds, for each slot that is referred to, one of its targets to stand for all in its branch."""
        number = len(masks)
        if number == len(slots):
            yield TargetDomains(context, slots, masks, bounds, watched)
            return
        mask, (least, most) = domain_of(number, chosen)
        readers = [later for later in range(number + 1, len(slots)) if number in reads[later]]
        if least > most:
            return
        if not readers or least == mask.bit_count():
            yield from extend((*masks, mask), (*bounds, (least, most)), (*chosen, mask))
            return
        if most > 1:
            raise NotUnderstoodError(f"a target that depends on several others: {slots[readers[0]].slot.text}")
        if least == 0:
            yield from extend((*masks, 0), (*bounds, (0, 0)), (*chosen, 0))
        alone = all(max(reads[later]) == number for later in readers)
        branches: dict[object, list[int]] = defaultdict(list)
        for id in context.board.roster.names(mask if most else 0):
            bit = 1 << context.board.roster.index[id]
            branches[tuple(domain_of(later, (*chosen, bit)) for later in readers) if alone else bit].append(bit)
        for bits in branches.values():
            yield from extend((*masks, sum(bits)), (*bounds, (1, 1)), (*chosen, bits[0]))

    try:
        return list(extend((), (), ()))
    finally:
        context.first_slot = 0
