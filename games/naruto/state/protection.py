"""What cannot be targeted, affected, negated or hurt by a play."""

from collections.abc import Iterator

from ....model.context import Context
from ....model.expressions import walk
from ....model.filters import ANYTHING, Not
from ....solver.contract.rules import Reason
from ..language.continuous import POWER, PRINTED_POWER, Edit, Protection
from ..language.filters import PLAYERS, Measured
from ..language.vocabulary import CITATIONS
from .board import Application, applications, board_of

_OF_NUMBERS = ("raised in ", "lowered in ")


def _protections(context: Context, harm: str, within: int) -> Iterator[Application]:
    for protection_effect, application in applications(context, Protection, within, harm=harm):
        # A player stands for the rules. A protection from some plays does not stop those.
        if context.source < 2 and not isinstance(protection_effect.against, Not):
            if protection_effect.against in (ANYTHING, PLAYERS):
                yield application
        elif protection_effect.against.select(application.source_context, 1 << context.source):
            yield application


def protected(context: Context, harm: str, within: int) -> int:
    """Return those of the objects that are safe from one kind of harm by this play."""
    board, found = board_of(context), 0
    if Protection in board.statics:
        for application in _protections(context, harm, within):
            found |= application.objects
    if board.uncertainties:
        board.require_known(harm, within & ~found)
    return found


def growth_by(context: Context, index: int, edit: Edit) -> dict[str, int]:
    """Return how much an edit would add to each of a Ninja's numbers."""
    how, what, value = edit
    if how == "swap":
        kind = "printed_" * (what == PRINTED_POWER)
        gap = (context.value(f"{kind}support", index) or 0) - (context.value(f"{kind}combat", index) or 0)
        return {"combat": gap, "support": -gap}
    stat, number = what.rpartition("_")[2], value if isinstance(value, int) else 0
    if stat not in (*POWER, "mental") or how == "lock":
        return {}
    if how == "add":
        return {stat: number}
    new = context.value(f"printed_{what}", index) or 0 if how == "reset" else number
    if how in ("most", "least"):
        new = (min if how == "most" else max)(number, context.value(what, index) or 0)
    return {stat: new - (context.value(f"printed_{what}" if how == "base" else what, index) or 0)}


def unresisted(context: Context, index: int, edits: list[Edit]) -> list[Edit]:
    """Leave out the edits that would raise or lower a number which this play cannot."""
    guards = board_of(context).statics.get(Protection)
    if not guards or not any(getattr(one.static.continuous, "harm", "").startswith(_OF_NUMBERS) for one in guards):
        return edits
    return [
        edit
        for edit in edits
        if not any(
            more and protected(context, f"{_OF_NUMBERS[more < 0]}{stat}", 1 << index)
            for stat, more in growth_by(context, index, edit).items()
        )
    ]


def targetable(context: Context, within: int) -> int:
    if context.offer is not None and context.offer.action in ("jutsu", "mission"):
        within &= ~(1 << context.source)
    return within & ~protected(context, "targeted", within)


def why_untargetable(context: Context, index: int) -> Reason:
    label = context.board.label(index)
    for application in _protections(context, "targeted", 1 << index):
        message = f"{label} cannot be its target because of {application.cause}"
        return Reason("targets", "targets.untargetable", CITATIONS["targets"], message)
    message = f"{label} cannot target itself: it joins the chain only after its targets are chosen"
    return Reason("targets", "targets.itself", CITATIONS["targets"], message)


def reads_cost(context: Context) -> bool:
    """Say whether any protection in force depends on what a Jutsu costs."""
    continuous_effects = [
        active_static.static.continuous for active_static in board_of(context).statics.get(Protection, ())
    ]
    return any(isinstance(node, Measured) and node.attribute == "cost" for node in walk(tuple(continuous_effects)))
