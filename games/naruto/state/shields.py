"""What cannot be targeted, affected, negated or hurt by a play."""

from collections.abc import Iterator

from ....model.context import Context
from ....model.expressions import walk
from ....solver.contract.rules import Reason
from ..language.continuous import Shield
from ..language.filters import Measured
from ..language.vocabulary import CITATIONS
from .board import Ruling, board_of, rulings


def _shields(context: Context, harm: str, within: int) -> Iterator[Ruling]:
    for shield, ruling in rulings(context, Shield, within, harm=harm):
        if shield.against.select(ruling.standpoint, 1 << context.source):
            yield ruling


def shielded(context: Context, harm: str, within: int) -> int:
    """Return those of the objects that are safe from one kind of harm by this play."""
    board, found = board_of(context), 0
    if Shield in board.voices:
        for ruling in _shields(context, harm, within):
            found |= ruling.objects
    if board.uncertainties:
        board.require_known(harm, within & ~found)
    return found


def targetable(context: Context, within: int) -> int:
    if context.offer is not None and context.offer.action in ("jutsu", "mission"):
        within &= ~(1 << context.source)
    return within & ~shielded(context, "targeted", within)


def why_untargetable(context: Context, index: int) -> Reason:
    label = context.board.label(index)
    for ruling in _shields(context, "targeted", 1 << index):
        message = f"{label} cannot be its target because of {ruling.cause}"
        return Reason("targets", "targets.untargetable", CITATIONS["targets"], message)
    message = f"{label} cannot target itself: it joins the chain only after its targets are chosen"
    return Reason("targets", "targets.itself", CITATIONS["targets"], message)


def reads_cost(context: Context) -> bool:
    """Say whether any shield in force depends on what a Jutsu costs."""
    laws = [voice.static.law for voice in board_of(context).voices.get(Shield, ())]
    return any(isinstance(node, Measured) and node.attribute == "cost" for node in walk(tuple(laws)))
