"""What a game may tell the solver to save time. No answer depends on these, and every default is safe."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from ...model.board import Board
from ...model.context import Context
from .offers import Offer

Listing = tuple[list[Any], dict[str, str]]  # blocks of plays in the order of their sources' ids, and the unread text
Lister = Callable[[Board, int, int], Listing]  # from a board, a player and some sources


class SpeedHints(ABC):
    @abstractmethod
    def candidate_offers(self, board: Board, source: int, player: int) -> Sequence[Offer]:
        """Return an object's offers, in their order, less any that are sure to fail."""

    def listing(self, lister: Lister, board: Board, player: int, sources: int) -> Listing:
        """Return what `lister` would, perhaps by keeping what it returned for some sources on an earlier board."""
        return lister(board, player, sources)

    def board_flags(self, board: Board, player: int) -> int:
        """Return a few flags of the game's own, each a fact that settles some rule for every offer on this board."""
        return 0

    def targeting_reads_x(self, context: Context) -> bool:
        """Say whether `Game.targetable` might depend on X on this board."""
        return True

    def interacting_objects(self, board: Board) -> int:
        """Return the objects whose static or triggered abilities could tie one object's fate to another's."""
        return board.everything

    def may_have_play(self, board: Board, player: int) -> bool:
        """Return False only if a player, given priority, would have no play and no source with unread text."""
        return True
