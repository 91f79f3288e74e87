"""One answer for each kind of decision."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, cast

from .....model import edits
from .....model.bits import members
from .....model.moves import KEEP, MULLIGAN
from .....model.plays import Play
from .....model.position import Position
from .....solver.legality.api import payments
from .....solver.turn.spaces import MoveSpace
from .....solver.turn.tree import Node
from ....common.strategy import Candidate, Rank, Strategy, move_words
from ...language.tags import TYPE_NINJA, ZONE_HAND
from ...language.vocabulary import PLAY_AREAS
from ...state.board import NarutoBoard
from ...state.keys import MULLIGANS
from . import battles, choices, plays, values

_WIDE = 4
_PAYMENTS = 40
_SPACES = {"organize": battles.formations, "attack": battles.attacks, "block": battles.blocks}


class NarutoStrategy(Strategy):
    def candidates(self, node: Node, rank: Rank, wide: bool = False) -> list[Candidate]:
        wanted = _WIDE if wide else 1
        if node.choice is not None:
            best = choices.answer(node.choice, rank)
            others = [option for option in node.moves if option != best] if wide and node.moves.count == 2 else []
            return [Candidate(0, best), *(Candidate(-1, option) for option in others)]
        if node.kind == "mulligan":
            return [Candidate(0, KEEP if _keeps(node.position) else MULLIGAN)]
        if node.kind in _SPACES:
            return _SPACES[node.kind](node.position, cast(MoveSpace, node.moves), rank, wanted)
        return plays.candidates(node, rank, wanted)

    def advantage(self, position: Position, player: str) -> float:
        return values.advantage(position, player)

    def payment(self, node: Node, move: Any, rank: Rank) -> Mapping[str, Any] | None:
        """Give up the cards that are worth least, and keep Chakra of the symbols that the hand asks for."""
        if not isinstance(move, Play) or move.action == "charge":
            return None
        position = node.position
        board, player = cast(NarutoBoard, position.board), position.priority
        jutsus = values.cards_in(board, player, ZONE_HAND) & ~board.roster.mask((move.source,))
        asked = {
            symbol
            for index in members(jutsus)
            for price in board.reading(index).face.prices
            for symbol in price.symbols
        }

        def worth(index: int) -> float:
            one, zone = board.characteristics[index], board.pieces[index].zone
            if zone == "chakra":
                return 0.1 + 0.1 * len(asked & one.values["symbol"])
            return (
                values.worth_in_hand(board, player, index)
                if zone == "hand"
                else values.worth_in_play(one)
                if zone in PLAY_AREAS
                else 0.1
            )

        def cost(payment: Mapping[str, Any]) -> tuple[float, str]:
            cards = [id for ids in payment.values() if isinstance(ids, tuple) for id in ids]
            return round(sum(worth(board.roster.index[id]) for id in cards), 6), move_words(payment, rank)

        return min(islice(payments(position, move), _PAYMENTS), key=cost)


def _keeps(position: Position) -> bool:
    """A first hand is kept if it has a Ninja for the first turns."""
    board, player = position.board, position.priority
    ninjas = values.cards_in(board, player, ZONE_HAND) & board.tags.get(TYPE_NINJA, 0)
    early = any(board.characteristics[index].values["entrance"] <= 2 for index in members(ninjas))
    return early or MULLIGANS in edits.piece_of(position, player).state
