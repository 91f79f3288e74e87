"""What an expression is evaluated against: a board, and the choices made so far."""

from typing import Any

from .board import Board
from .records import EMPTY, Record


class Context:
    """A declaration, whole or in part, or the standpoint of a static or resolving ability.

    Objects are indexes and sets of them are bitsets. Expressions read objects only through `having` and `value`,
    so a subclass can supply last known information, or record what was read.
    """

    offer: Any = None  # the solver.offers.Offer being declared
    chooser: Any = None  # answers the choices made while it is paid for or carried out
    user = -1
    modes: tuple[int, ...] = ()
    alternative: str | int | None = None
    additional: Record = EMPTY
    x = 0
    targets: tuple[int, ...] = ()  # one bitset a slot, over all the chosen modes
    first_slot = 0  # where the slots of the mode being read begin
    shares: Record = EMPTY  # id -> amount
    candidate = -1  # the object that a filter is testing
    bound: Record = EMPTY  # name -> bitset or number: "that card", "that much"

    def __init__(self, board: Board, source: int, controller: int) -> None:
        self.board = board
        self.source = source  # -1 when it no longer exists
        self.controller = controller

    def having(self, tag: str, within: int) -> int:
        board = self.board
        return board.having(tag, within) if board.uncertainties else board.tags.get(tag, 0) & within

    def value(self, attribute: str, index: int) -> Any:
        return self.board.value(attribute, index)
