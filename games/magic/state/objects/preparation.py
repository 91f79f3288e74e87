"""A prepared permanent names the copy of its prepare spell, which waits in exile (722.3)."""

from .....model.bits import members
from .....model.board import Board
from ...language.tags import ZONE_BATTLEFIELD
from ..schema.keys import PREPARED


def preparer_of(board: Board, copy: str) -> int | None:
    permanents = members(board.tags.get(ZONE_BATTLEFIELD, 0))
    return next((index for index in permanents if board.pieces[index].state.get(PREPARED) == copy), None)
