"""The rules for the targets of one slot."""

from typing import cast

from ....model.abilities import Slot
from ....model.amounts import TimesPaid
from ....model.bits import members
from ....model.conditions import UsesAlternative
from ....model.context import Context
from ....model.couplings import Coupling
from ....model.errors import NotUnderstoodError
from ....model.expressions import TARGETS, USER, X, choices_read, walk
from ....model.filters import Target
from ...contract.game import Game
from ...contract.rules import Reason
from ..compiled_filters import compile_filter
from ..context import DeclarationContext
from .base import StepRule, counted, name_of, span
from .mismatches import mismatch

_ANY_NUMBER = 1 << 62


class SlotRule(StepRule):
    """A rule about slot `number` of a play, whose mode's slots begin at `first`. Both count from 0.

    `earlier` are the other slots whose targets it reads. `reads_costs` says that it reads which costs are paid.
    """

    def __init__(self, game: Game, slot: Slot, number: int, first: int, text: object = ()) -> None:
        super().__init__(game)
        self.slot, self.number, self.first = slot, number, first
        self.reads = TARGETS | choices_read(text)
        self.reads_costs = any(isinstance(node, TimesPaid | UsesAlternative) for node in walk(text))
        self.earlier = frozenset(first + node.slot for node in walk(text) if isinstance(node, Target))

    @property
    def phrase(self) -> str:
        return f'"{self.slot.text or self.slot.filter}"'


class TargetRule(SlotRule):
    """A rule that each target meets or breaks by itself."""

    def allowed(self, context: Context, within: int) -> int:
        """Return those of the objects that the rule lets the slot take."""
        raise NotImplementedError

    def reason(self, context: Context, index: int) -> Reason:
        raise NotImplementedError

    def holds(self, context: Context) -> bool:
        chosen = context.targets[self.number]
        return not chosen or self.allowed(context, chosen) == chosen

    may_hold = holds

    def reasons(self, context: Context) -> list[Reason]:
        chosen = context.targets[self.number]
        return [self.reason(context, index) for index in members(chosen & ~self.allowed(context, chosen))]


class Fits(TargetRule):
    code = "targets.mismatch"

    def __init__(self, game: Game, slot: Slot, number: int, first: int) -> None:
        super().__init__(game, slot, number, first, slot.filter)
        self._select = compile_filter(slot.filter).select

    def allowed(self, context: Context, within: int) -> int:
        context.first_slot = self.first
        return self._select(context, within)

    def reason(self, context: Context, index: int) -> Reason:
        failing = mismatch(self.game, context, self.slot.filter, index)
        message = f"{context.board.label(index)} does not fit {self.phrase}: {failing}"
        return Reason(self.step, self.code, self.citation, message)


class Targetable(TargetRule):
    """The game names what forbids a target, so its reasons have the game's own codes."""

    code = "targets.untargetable"

    def choices(self, context: Context) -> int:
        return TARGETS | USER | (X if self.game.hints.targeting_reads_x(context) else 0)

    def allowed(self, context: Context, within: int) -> int:
        return self.game.targetable(context, within)

    def reason(self, context: Context, index: int) -> Reason:
        return self.game.why_untargetable(context, index)


class AnotherTarget(TargetRule):
    code = "targets.not_another"

    def __init__(self, game: Game, slot: Slot, number: int, first: int, distinct: bool) -> None:
        super().__init__(game, slot, number, first)
        self.others = self.avoided(slot, number, first, distinct)
        self.earlier = frozenset(self.others)

    @staticmethod
    def avoided(slot: Slot, number: int, first: int, distinct: bool) -> tuple[int, ...]:
        """Return the earlier slots with which a slot may share no target."""
        return tuple(range(number)) if distinct else tuple([first + other for other in slot.other_than])

    def allowed(self, context: Context, within: int) -> int:
        for other in self.others:
            within &= ~context.targets[other]
        return within

    def reason(self, context: Context, index: int) -> Reason:
        return Reason(self.step, self.code, self.citation, f"{context.board.label(index)} is already an earlier target")


class Candidates:
    """The objects that meet both of the rules that need no other target."""

    def __init__(self, fits: Fits, targetable: Targetable) -> None:
        self.fits, self.targetable = fits, targetable

    def find(self, context: DeclarationContext) -> int:
        within, uncertain = context.board.everything, 0
        while True:
            try:
                found = self.targetable.allowed(context, self.fits.allowed(context, within))
            except NotUnderstoodError as error:
                if self.fits.slot.every or not error.about & within:
                    raise
                context.uncertainty = error.text
                uncertain |= error.about & within
                within &= ~uncertain
            else:
                return found | uncertain if context.optimistic else found


class _SetRule(SlotRule):
    """A rule about a slot's targets together, which may look at the candidates that were left out."""

    def __init__(self, candidates: Candidates, text: object = ()) -> None:
        fits = candidates.fits
        super().__init__(fits.game, fits.slot, fits.number, fits.first, text)
        self._candidates = candidates

    def candidates(self, context: Context) -> int:
        return self._candidates.find(cast(DeclarationContext, context))

    def choices(self, context: Context) -> int:
        return self.reads | self._candidates.targetable.choices(context)


class NoRepeats(SlotRule):
    code = "targets.repeated"

    def holds(self, context: Context) -> bool:
        return not cast(DeclarationContext, context).repeating >> self.number & 1

    def explain(self, context: Context) -> str:
        return f"{self.phrase} names one object twice"


class EveryTarget(_SetRule):
    code = "targets.every"

    def _left_out(self, context: Context) -> int:
        return self.candidates(context) & ~context.targets[self.number]

    def holds(self, context: Context) -> bool:
        return not self._left_out(context)

    def explain(self, context: Context) -> str:
        names = ", ".join(context.board.roster.names(self._left_out(context)))
        return f"{self.phrase} takes them all, so it must include {names}"


class NumberOfTargets(_SetRule):
    code = "targets.number"

    def choices(self, context: Context) -> int:
        return self.reads

    def bounds(self, context: Context, available: int) -> tuple[int, int]:
        """Return the fewest and the most targets that the slot takes. The most is never more than are available."""
        slot = self.slot
        least = max(slot.least.evaluate(context), 0)
        if slot.every:
            return max(least, available), available
        return least, available if slot.most is None else min(max(slot.most.evaluate(context), 0), available)

    def _bounds_as_chosen(self, context: Context) -> tuple[int, int, int]:
        context.first_slot, count = self.first, context.targets[self.number].bit_count()
        return count, *self.bounds(context, count if self.slot.every else _ANY_NUMBER)

    def holds(self, context: Context) -> bool:
        count, least, most = self._bounds_as_chosen(context)
        return least <= count <= most

    def may_hold(self, context: Context) -> bool:
        count, _, most = self._bounds_as_chosen(context)
        return count <= most

    def explain(self, context: Context) -> str:
        count, least, most = self._bounds_as_chosen(context)
        wanted = span(least, None if self.slot.most is None or self.slot.every else most, "target")
        available = self._available(cast(DeclarationContext, context)) if count < least else least
        told = f"but only {available} can be chosen" if 0 < available < least else f"not {count}"
        told = "but nothing can be chosen" if available == 0 < least else told
        return f"{self.phrase} needs {wanted}, {told}"

    def _available(self, context: DeclarationContext) -> int:
        uncertainty = context.uncertainty
        try:
            return self.candidates(context).bit_count()
        except NotUnderstoodError:
            return _ANY_NUMBER
        finally:
            context.uncertainty = uncertainty


class Together(_SetRule):
    code = "targets.together"

    def __init__(self, candidates: Candidates, coupling: Coupling) -> None:
        super().__init__(candidates, (candidates.fits.slot.filter, coupling))
        self.coupling = coupling

    def holds(self, context: Context) -> bool:
        chosen = context.targets[self.number]
        return self.coupling.holds(context, chosen, self.candidates(context) | chosen)

    def explain(self, context: Context) -> str:
        return f"{self.phrase} needs targets {self.coupling}"


class KnownSlots(StepRule):
    """Only the play's own `slots` hold targets."""

    code, reads = "targets.slots", TARGETS

    def __init__(self, game: Game, slots: int) -> None:
        super().__init__(game)
        self.slots = slots

    def holds(self, context: Context) -> bool:
        return not any(context.targets[self.slots :])

    may_hold = holds

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} has {counted(self.slots, 'target slot')}, not {len(context.targets)}"
