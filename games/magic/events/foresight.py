"""Filters that ask what an object would be in another zone."""

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Filter
from ....model.position import Position
from ....solver.contract.execution import Execution
from ..language.abilities import Static
from ..state.abilities.replacements import EntersAsCopy
from ..state.objects.board import board_of
from ..state.objects.measures import ManaSymbols
from ..state.schema.keys import FACE_DOWN, TOKEN
from ..state.timeline import zones


def _fits(kind: Filter, run: Execution, trial: Position, index: int) -> bool:
    context = Context(trial.board, run.source, run.controller)
    context.bound, context.x, context.targets, context.first_slot = run.bound, run.x, run.targets, run.first_slot
    return bool(kind.select(context, 1 << index))


class AsACard(Filter, frozen=True):
    """Objects of some `kind`, where a face-down permanent counts as the card that it is."""

    kind: Filter

    def select(self, context: Context, within: int) -> int:
        if not isinstance(context, Execution):
            raise NotUnderstoodError(str(self))
        position = context.position
        hidden = mask_of(index for index in members(within) if FACE_DOWN in position.pieces[index].state)
        found = self.kind.select(context, within & ~hidden)
        for index in members(hidden):
            piece = position.pieces[index]
            if TOKEN not in piece.state and _fits(self.kind, context, zones.move(position, piece, "exile"), index):
                found |= 1 << index
        return found

    def __str__(self) -> str:
        return f"{self.kind}, as a card"


class AsItEnters(Filter, frozen=True):
    """Those of the cards about to be put onto the battlefield that will be of some `kind` there (614.12)."""

    kind: Filter

    def select(self, context: Context, within: int) -> int:
        if not isinstance(context, Execution):
            raise NotUnderstoodError(str(self))
        found, position = 0, context.position
        for index, (controller, keys) in getattr(context, "about_to_enter", {}).items():
            if within >> index & 1:
                trial = zones.move(position, position.pieces[index], "battlefield", controller, state=keys)
                # What it copies is not chosen yet, and its own mana cost adds nothing to devotion until it is there.
                abilities = board_of(trial).characteristics[index].abilities
                statics = [it for it in abilities if isinstance(it, Static | EntersAsCopy)]
                if any(isinstance(node, EntersAsCopy | ManaSymbols) for node in walk(tuple(statics))):
                    raise NotUnderstoodError(f"what {context.board.label(index)} enters as")
                found |= _fits(self.kind, context, trial, index) << index
        return found

    def __str__(self) -> str:
        return f"{self.kind}, as it enters"
