"""What has happened this turn: one count for each player and fact."""

from ....model.amounts import Amount
from ....model.bits import members
from ....model.board import Board
from ....model.context import Context
from ....model.edits import change, piece_of
from ....model.filters import Filter
from ....model.position import Position
from ....model.records import EMPTY


def record(position: Position, player: str, fact: str, n: int = 1) -> Position:
    """Add to one of a player's counts."""
    if not n:
        return position
    piece = piece_of(position, player)
    facts = piece.state.get("this_turn", EMPTY)
    return change(position, piece, {"this_turn": facts.merged({fact: facts.get(fact, 0) + n})})


def count(board: Board, player: int, fact: str) -> int:
    times: int = board.pieces[player].state.get("this_turn", EMPTY).get(fact, 0)
    return times


class ThisTurn(Amount, frozen=True):
    """The total of one count over some players."""

    fact: str
    players: Filter

    def evaluate(self, context: Context) -> int:
        players = self.players.select(context, (1 << len(context.board.roster.players)) - 1)
        return sum((context.value("this_turn", player) or EMPTY).get(self.fact, 0) for player in members(players))

    def __str__(self) -> str:
        return f"the count of '{self.fact.replace('_', ' ')}' this turn for {self.players}"
