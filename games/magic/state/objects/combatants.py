"""Who is in combat, what can be attacked, and who defends it (506)."""

from .....model.bits import mask_of, members
from .....model.board import Board
from .....model.errors import NotUnderstoodError
from .....model.position import Piece
from .....model.records import EMPTY, Record
from ...language.tags import (
    STATE_ATTACKING,
    STATE_BLOCKING,
    STATE_LOST,
    SUBTYPE_SIEGE,
    TYPE_BATTLE,
    TYPE_CREATURE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
    ZONE_PLAYER,
)
from ..schema.keys import ATTACKING, BAND, BLOCKING, CHOSEN, DEFENDING, RECEIPT


def creatures(board: Board) -> int:
    """Return the creatures on the battlefield, as far as the text that was read says."""
    return board.tags.get(ZONE_BATTLEFIELD, 0) & board.tags.get(TYPE_CREATURE, 0)


def controlled_by(board: Board, player: str) -> int:
    return board.tags.get(ZONE_BATTLEFIELD, 0) & board.tags.get(f"controller:{player}", 0)


def opponents(board: Board, player: str) -> int:
    return board.tags[ZONE_PLAYER] & ~board.tags.get(STATE_LOST, 0) & ~(1 << board.roster.index[player])


def attackers(board: Board) -> int:
    return board.tags.get(STATE_ATTACKING, 0) & creatures(board) & controlled_by(board, board.state["active"])


def blockers(board: Board) -> int:
    return board.tags.get(STATE_BLOCKING, 0) & creatures(board) & ~controlled_by(board, board.state["active"])


def blocked_by(board: Board, blocker: int) -> int:
    """Return the attackers that a creature is blocking."""
    return board.roster.mask(board.pieces[blocker].state.get(BLOCKING, ())) & attackers(board)


def with_their_bands(board: Board, creatures: int) -> int:
    """Return some creatures together with the attackers that are in a band with any of them."""
    bands = {board.pieces[index].state.get(BAND) for index in members(creatures)} - {None}
    mates = [
        index for index in members(attackers(board) if bands else 0) if board.pieces[index].state.get(BAND) in bands
    ]
    return creatures | mask_of(mates)


def _only_opponent(board: Board, player: str, question: str) -> str:
    others = board.roster.names(opponents(board, player))
    if len(others) != 1:
        raise NotUnderstoodError(question)
    return others[0]


def defended_by(board: Board, index: int) -> str:
    """Return the player who is attacked, a planeswalker's controller, or a battle's protector (310.8)."""
    piece, tags = board.pieces[index], board.characteristics[index].tags
    if TYPE_BATTLE not in tags or SUBTYPE_SIEGE not in tags:
        return piece.controller
    protector: str = piece.state.get(CHOSEN, EMPTY).get("player", "")
    if opponents(board, piece.controller) & board.roster.mask((protector,)):
        return protector
    return _only_opponent(board, piece.controller, f"who protects {board.label(index)}")


def attackable(board: Board, player: str) -> int:
    """Return the players, planeswalkers and battles that a player's creatures could attack (508.1b)."""
    tags, found = board.tags, opponents(board, player)
    defenders = board.roster.names(found)
    for index in members(tags.get(ZONE_BATTLEFIELD, 0) & (tags.get(TYPE_PLANESWALKER, 0) | tags.get(TYPE_BATTLE, 0))):
        found |= (defended_by(board, index) in defenders) << index
    return found


def attacked(board: Board, attacker: int) -> int | None:
    """Return what a creature is attacking, unless that has been removed from combat (506.4c)."""
    state = board.pieces[attacker].state
    index = board.roster.index.get(state.get(ATTACKING, ""), attacker)
    if index < len(board.roster.players):
        return None if STATE_LOST in board.characteristics[index].tags else index
    if index == attacker or not attackable(board, board.state["active"]) >> index & 1:
        return None
    return index if state.get(DEFENDING) in (None, defended_by(board, index)) else None


def defending_player(board: Board, attacker: int) -> str:
    """Return the player who may block a creature, even if what it attacked has gone (508.5)."""
    state = board.pieces[attacker].state
    if DEFENDING in state:
        return str(state[DEFENDING])
    index = board.roster.index.get(state.get(ATTACKING, ""), attacker)
    if index != attacker:
        return defended_by(board, index)
    return _only_opponent(board, board.state["active"], f"who defends against {board.label(attacker)}")


def attacking_keys(board: Board, target: int) -> Record:
    """Return the keys of a creature that attacks a player or a permanent."""
    is_player = target < len(board.roster.players)
    return EMPTY.merged({ATTACKING: board.roster.ids[target], DEFENDING: not is_player and defended_by(board, target)})


def in_place_of_returned(board: Board, entry: Piece) -> Record | None:
    """Return the keys with which to attack in place of the creature that ninjutsu or sneak returned (702.49c)."""
    for returned in entry.state.get(RECEIPT, EMPTY).get("objects", EMPTY).get("returned", ()):
        was = returned["was"]["values"]
        if ATTACKING in was:
            target = board.roster.index.get(was[ATTACKING])
            if target is not None and attackable(board, board.state["active"]) >> target & 1:
                return attacking_keys(board, target)
            return EMPTY  # 508.4a
    return None
