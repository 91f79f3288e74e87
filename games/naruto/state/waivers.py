"""Text that frees a play from a rule."""

from ....model.context import Context
from ..language.continuous import Permission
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
