"""What each slot may target, and how many, once the user and X are known."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ...model.amounts import Amount
from ...model.bits import members
from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.plays import Targets
from ..space.classes import Class, Coupled, Disjoint, Fold, Sums, Trellis
from ..space.selections import Independent, Selection
from ..space.subsets import Bounds, Counts
from .constraints.slots import AnotherTarget
from .context import DeclarationContext
from .variants import SlotInMode, SlotRules


def disjoint_slots(slots: Sequence[SlotInMode], distinct: bool) -> Disjoint:
    return tuple([AnotherTarget.avoided(slot, number, first, distinct) for number, (slot, first) in enumerate(slots)])


class TargetDomains:
    """Each slot's candidates and bounds, within one branch of the slots that other slots refer to."""

    def __init__(
        self,
        context: Context,
        slots: Sequence[SlotRules],
        masks: Sequence[int],
        bounds: Bounds,
        watched: Sequence[Amount],
    ) -> None:
        self.bounds = bounds
        self.candidates = tuple(map(context.board.roster.names, masks))
        self.trellis: Trellis | None = None
        self._made: dict[Sums, dict[Counts, Selection]] = defaultdict(dict)
        disjoint = tuple(
            tuple(other for other in rules.another.others if masks[other] & masks[rules.number]) for rules in slots
        )
        if any(disjoint[rules.number] and rules.every for rules in slots):
            raise NotUnderstoodError("every object other than an earlier target")
        if watched or any(disjoint) or any(rules.together for rules in slots):
            folds = _folds(context, slots, masks)
            classes = _classes(context, masks, folds, watched)
            if folds or any(disjoint) or _weights_differ(classes):
                self.trellis = Trellis(classes, bounds, disjoint, folds)

    def sums(self, counts: Counts) -> tuple[Sums, ...]:
        """Return the sums of the watched amounts that so many targets a slot can have. None, if they cannot be had."""
        return ((),) if self.trellis is None else self.trellis.sums.get(counts, ())

    def fewest(self) -> Targets | None:
        """Return the first choice of the fewest targets, if there is any choice."""
        if self.trellis is None:
            return self.example(tuple([least for least, _ in self.bounds]), ())
        return self.example(*min(self.trellis.ends)) if self.trellis.ends else None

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


def _folds(context: Context, slots: Sequence[SlotRules], masks: Sequence[int]) -> list[Fold]:
    folds = []
    for rule in [rule for rules in slots for rule in rules.together]:
        context.first_slot, coupling = rule.first, rule.coupling
        values = [context.value(coupling.attribute, index) for index in members(masks[rule.number])]
        folds.append(Fold(rule.number, coupling, coupling.start(context, values)))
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


def target_domains(
    context: DeclarationContext, slots: Sequence[SlotRules], watched: Sequence[Amount] = ()
) -> list[TargetDomains]:
    """Return the branches of a variant's targets: one, unless a slot's description refers to another's target."""
    reads = [rules.fits.earlier | rules.count.earlier for rules in slots]

    def domain_of(number: int, chosen: Sequence[int]) -> tuple[int, tuple[int, int]]:
        context.targets = (*chosen, *[0] * (len(slots) - len(chosen)))
        mask = slots[number].candidates.find(context)
        return mask, slots[number].count.bounds(context, mask.bit_count())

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
