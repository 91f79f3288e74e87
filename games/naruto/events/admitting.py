"""Whether an effect can put a card in play, and the costs of one that it deploys."""

from typing import TYPE_CHECKING

from ....model.errors import NotUnderstoodError
from ..language.continuous import Forbid
from ..language.costs import Deed
from ..language.filters import Among, Sharing, area
from ..state.board import board_of, rulings

if TYPE_CHECKING:
    from .actions import NarutoExecution


def admitted(run: "NarutoExecution", index: int, side: int) -> bool:
    """Say whether a card can enter play, and pay for it. No source says whether it must then pay a Sacrifice."""
    card = 1 << index
    if run.having("mark:cannot enter play", card) or not run.unshielded("put in play", card):
        return False
    if "guise" in run.position.pieces[index].state:
        return True
    if run.having("trait:platoon", card):
        return False
    reading = board_of(run).reading(index)
    if reading.face.kind in ("ninja", "client"):
        deeds = [str(part) for part in reading.spell.costs[0].cost if isinstance(part, Deed)]
        deeds = [deed for deed in deeds if not ("no sacrifice" in run.terms and deed.startswith("Sacrifice"))]
        if reading.spell.unread or deeds:
            raise NotUnderstoodError(f"putting a card in play by an effect despite {reading.spell.unread or deeds[0]}")
    return not ("deployed" in run.terms and _forbidden(run, card)) and _costs_met(run, index, side)


def _forbidden(run: "NarutoExecution", card: int) -> bool:
    run.board.require_known("forbidding deploy", card)
    return any("deploy" in law.actions for law, _ in rulings(run, Forbid, card))


def _costs_met(run: "NarutoExecution", index: int, side: int) -> bool:
    due = {cost: run.value(cost, index) or 0 for cost in ("entrance", "hand_cost") if f"with {cost}" in run.terms}
    if due.get("entrance", 0) > (run.value("turn_marker", side) or 0):
        return False
    if count := due.get("hand_cost"):
        hand = area("hand", Among(1 << side)).find(run) & ~(1 << index)
        sharing = Sharing("symbol", Among(1 << index)).select(run, hand)
        if sharing.bit_count() < count:
            return False
        prompt = f"Pay the hand cost of {run.board.label(index)}"
        run.put_all(run.by_id(run.choose_objects(side, "objects", prompt, sharing, count, count)), "chakra")
    return True
