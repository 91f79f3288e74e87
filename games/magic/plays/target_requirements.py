"""Objects that a spell or ability must target if it can (601.2c)."""

from collections.abc import Sequence

from ....model.amounts import Amount, Count
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import TARGETS, X, walk
from ....model.filters import Candidate, Filter, Target, all_of
from ....solver.contract.offers import Offer
from ....solver.contract.rules import Rule
from ..language.cost_parts import Among
from ..state.abilities.play_statics import PlayStatic
from ..state.declaring.proposal import candidates
from ..state.declaring.targeting import targetable
from ..state.objects.board import board_of


class MustTarget(PlayStatic, frozen=True):
    objects: Filter

    def words(self) -> str:
        return f"{self.plays} must target one of [{self.objects}] if able"


class TargetRequirement(Rule):
    """The number of targets is announced first, so no effect adds a target or changes a mode."""

    step, code, citation = "targets", "targets.compelled", "601.2c"

    def __init__(self, reads: int) -> None:
        self.reads = reads

    def holds(self, context: Context) -> bool:
        return not _passed_over(context)

    def watches(self, context: Context) -> tuple[Amount, ...] | None:
        statics = board_of(context).statics(MustTarget, checked=False)
        groups = {static.objects.find(standpoint) for static, standpoint in statics}
        return tuple([Count(all_of(Candidate(), Among(group))) for group in sorted(groups)]) or None

    def explain(self, context: Context) -> str:
        board = context.board
        names = " or ".join(map(board.label, board.in_order(_passed_over(context))))
        return f"{board.label(context.source)} could target {names}, so it must"


def _passed_over(context: Context) -> int:
    """Return the objects that should have been targeted in place of some target."""
    groups = {static.objects.find(standpoint) for static, standpoint in candidates(MustTarget, context)} - {0}
    if len(groups) > 1:
        raise NotUnderstoodError("several different demands on what is targeted")
    wanted = groups.pop() if groups else 0
    if not wanted or any(slot & wanted for slot in context.targets):
        return 0
    parts, able = context.offer.script.parts(context.modes), 0
    slots = [slot.in_force(context) for mode, _ in parts for slot in mode.slots]
    if any(isinstance(node, Target) for node in walk(tuple(slots))):
        raise NotUnderstoodError("what must be targeted, where one target depends on another")
    for slot, chosen in zip(slots, context.targets, strict=False):
        fitting = targetable(context, slot.filter.select(context, wanted)) if chosen else 0
        if fitting and slot.couplings:
            raise NotUnderstoodError(f"what must be targeted among {slot.text}")
        able |= fitting
    return able


def with_target_requirement(offers: Sequence[Offer]) -> list[Offer]:
    """Return the offers, with the rule added to those that cast or activate something with targets."""
    return [_with_requirement(offer) if offer.action in ("cast", "activate") else offer for offer in offers]


def _with_requirement(offer: Offer) -> Offer:
    if not any(mode.slots for mode in (offer.script.main, *offer.script.modes)):
        return offer
    return offer.with_rules((*offer.rules, TargetRequirement(TARGETS | X * bool(offer.x))))
