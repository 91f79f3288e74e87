"""Facts about a whole board that settle a rule for every play, so that a listing need not ask each time."""

from ..language.tags import KEYWORD_SPLIT_SECOND
from ..state.abilities.play_limits import is_sorcery_time
from ..state.objects.board import MagicBoard
from ..state.schema.keys import CASTING_NOW, PENDING, WAITING

NO_PLAY_MODIFIERS, NO_PROHIBITIONS, SORCERY_TIME = 1, 2, 4
_INTERRUPTIONS = frozenset({WAITING, CASTING_NOW, PENDING})


def is_calm(board: MagicBoard) -> bool:
    """Say whether nothing at all could forbid a play."""
    state = board.state
    return board.quiet and _INTERRUPTIONS.isdisjoint(state) and not board.tags.get(KEYWORD_SPLIT_SECOND)


def board_flags(board: MagicBoard, player: int) -> int:
    found = NO_PLAY_MODIFIERS | NO_PROHIBITIONS if is_calm(board) else NO_PLAY_MODIFIERS * board.quiet
    return found | SORCERY_TIME if is_sorcery_time(board, player) else found
