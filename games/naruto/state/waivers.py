"""Text that frees a play from a rule."""

from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Belonging
from ..language.continuous import ContinuousEffect, CostChange, Permission, Prohibition
from ..language.filters import OPPONENT, Noted, area
from ..language.vocabulary import AREA_NAMES
from .board import applications, board_of


def permitted(context: Context, waiver: str) -> bool:
    """Say whether some text frees this play from a rule."""
    board, source = board_of(context), 1 << context.source
    # A continuous effect about when a card is played does not free its effects, or the charging of it.
    covered = Permission in board.statics and (
        waiver != "timing" or context.offer.action in ("jutsu", "mission", "deploy")
    )
    if covered and any(applications(context, Permission, source, waiver=waiver)):
        return True
    if board.uncertainties:
        board.require_known(f"leave: {'area' if waiver in AREA_NAMES else waiver}", source)
    return False


def lent(context: Context) -> bool:
    """Say whether the player's own text lets them play a Jutsu or Mission from an area of the opponent's."""
    board, zone = board_of(context), context.board.pieces[context.source].zone
    if Permission not in board.statics or context.offer.action not in ("jutsu", "mission"):
        return False
    leaves = applications(context, Permission, 1 << context.source, waiver=zone)
    if not any(one.active_static.controller == context.controller and _is_of_others(rule) for rule, one in leaves):
        return False
    rules = [one.static.continuous for kind in (Prohibition, CostChange) for one in board.statics.get(kind, ())]
    if any(isinstance(node, Belonging) and not _is_of_others(rule) for rule in rules for node in walk(rule)):
        raise NotUnderstoodError("playing the opponent's card while other text asks whose a play is")
    return True


def _is_of_others(rule: ContinuousEffect) -> bool:
    """It is about cards that an effect singled out, or about those in an area of the opponent's."""
    nodes = list(walk(rule.objects))
    in_a_pile = any(area(zone) in nodes for zone in ("discard", "chakra", "removed"))
    return any(isinstance(node, Noted) for node in nodes) or (in_a_pile and OPPONENT in nodes)
