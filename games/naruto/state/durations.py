"""When changes and lasting effects begin and end."""

from msgspec.structs import replace

from ....model import edits
from ....model.keys import Expiry
from ....model.position import Position
from ....model.records import EMPTY
from ..language import vocabulary as words
from ..language.history import after_a_turn
from .keys import CHANGES, DURING, HISTORY, LAST_HISTORY, LASTING, OF_OBJECT, OF_PLAYER, OF_POSITION, Records

# The players take turns strictly by turns, so "your next turn" is one of two, by whose turn it is: own, or the other's.
_ANCHORED = {
    words.OWN_NEXT_TURN: (words.TURN_AFTER_NEXT, words.NEXT_TURN),
    words.UNTIL_OWN_TURN: (words.BOTH_TURNS, words.THIS_TURN),
    words.THROUGH_OWN_TURN: (words.THREE_TURNS, words.BOTH_TURNS),
    words.OPPONENT_NEXT_TURN: (words.NEXT_TURN, words.TURN_AFTER_NEXT),
    words.THROUGH_OPPONENT_TURN: (words.BOTH_TURNS, words.THREE_TURNS),
}
_A_TURN_LATER = {
    words.FOR_GOOD: words.FOR_GOOD,
    words.BOTH_TURNS: words.THIS_TURN,
    words.THREE_TURNS: words.BOTH_TURNS,
    words.NEXT_TURN: words.THIS_TURN,
    words.NEXT_TWO_TURNS: words.BOTH_TURNS,
    words.TURN_AFTER_NEXT: words.NEXT_TURN,
}


def anchored(during: str, own_turn: bool) -> str:
    """Return a duration as it is counted from this turn, whoever controls the effect."""
    return _ANCHORED[during][not own_turn] if during in _ANCHORED else during


def _a_turn_later(records: Records, controller: str, active: str) -> Records:
    kept = []
    for record in records:
        during = _A_TURN_LATER.get(anchored(record[DURING], record.get("controller", controller) == active))
        if during:
            kept.append(record.merged({DURING: during}))
    return tuple(kept)


def after_the_turn(position: Position) -> Position:
    """End all that lasts for this turn, and begin what was waiting for the next."""
    active, state = position.active, position.state
    on_objects = OF_OBJECT.expiring(Expiry.TURN) | OF_PLAYER.expiring(Expiry.TURN) | {CHANGES}
    for piece in position.pieces:
        if piece.state and not on_objects.isdisjoint(piece.state):
            kept = (OF_OBJECT if piece.card else OF_PLAYER).after(Expiry.TURN, piece.state)
            if HISTORY in piece.state or LAST_HISTORY in piece.state:
                history, last = (piece.state.get(key, EMPTY) for key in (HISTORY, LAST_HISTORY))
                kept = kept.merged({LAST_HISTORY: after_a_turn(history, last, piece.id == active)})
            if CHANGES in kept:
                kept = kept.merged({CHANGES: _a_turn_later(kept[CHANGES], piece.controller, active)})
            if kept != piece.state:
                position = edits.put(position, replace(piece, state=kept))
    state = OF_POSITION.after(Expiry.TURN, state)
    if LASTING in state:
        state = state.merged({LASTING: _a_turn_later(state[LASTING], active, active)})
    return position.successor(position.pieces, state, 0, position.roster)


def outlasts_the_turn(position: Position) -> bool:
    """Say whether anything is still counting turns. It was counted as if the players would alternate."""
    changes = (change for piece in position.pieces for change in piece.state.get(CHANGES, ()))
    return any(record[DURING] != words.FOR_GOOD for record in (*changes, *position.state.get(LASTING, ())))
