"""Facts about a whole board that settle a rule for every play, so that a listing need not ask each time."""

from ..board.board import MagicBoard
from .details import NOW
from .limits import is_sorcery_time

QUIET, CALM, SORCERY_TIME = 1, 2, 4


def is_calm(board: MagicBoard) -> bool:
    """Say whether nothing at all could forbid a play."""
    state = board.state
    return board.quiet and "waiting" not in state and NOW not in state and not board.tags.get("keyword:split second")


def lulls(board: MagicBoard, player: int) -> int:
    found = QUIET | CALM if is_calm(board) else QUIET * board.quiet
    return found | SORCERY_TIME if is_sorcery_time(board, player) else found
