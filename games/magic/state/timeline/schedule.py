"""What is in store for later steps and turns. A player's or permanent's `scheduled` key lists these words."""

from .....model.edits import change, change_state
from .....model.errors import NotUnderstoodError
from .....model.position import Position
from ..objects.queries import COMBAT
from ..schema.keys import EXTRA_TURNS, NEXT_PHASES, SCHEDULED

EXTRA_TURN = "takes an extra turn"
MISSES_UNTAP = "misses its next untap step"
DOES_NOT_UNTAP = "in the next untap step does not untap any "  # a card type follows
NO_COMBAT_NEXT_TURN = "has no combat in the next turn"
NO_HAND_LIMIT = "has no maximum hand size"
NO_COMBAT = "combat_skipped"  # in the history of the turn that it then is
ADDED_COMBAT = "has an additional combat phase"  # only files hold it: an effect adds to `next_phases`

# The first step of the phase that usually follows the one that a step is in.
_USUAL_NEXT = {"upkeep": "main1", "draw": "main1", "main1": "begin_combat", **dict.fromkeys(COMBAT, "main2")}


def skips_next(what: str) -> str:
    return f"skips the next {what}"


def schedule(position: Position, index: int, words: str) -> Position:
    piece, order = position.pieces[index], extra_turns(position) if words == EXTRA_TURN else []
    position = change(position, piece, {SCHEDULED: tuple(sorted([*piece.state.get(SCHEDULED, ()), words]))})
    return _with_extra_turns(position, [piece.id, *order]) if order else position


def unschedule(position: Position, index: int, words: str) -> Position:
    """Use up one of the things that are in store."""
    piece, order = position.pieces[index], extra_turns(position) if words == EXTRA_TURN else []
    left = list(piece.state[SCHEDULED])
    left.remove(words)
    position = change(position, piece, {SCHEDULED: tuple(left)})
    return _with_extra_turns(position, order[1:]) if order else position


def extra_turns(position: Position) -> list[str]:
    """Return who takes each extra turn, the next first (500.7)."""
    players = position.pieces[: len(position.players)]
    takers = [each.id for each in players for words in each.state.get(SCHEDULED, ()) if words == EXTRA_TURN]
    order = list(position.state.get(EXTRA_TURNS, ()))
    if sorted(order) == sorted(takers):
        return order
    if len(set(takers)) > 1:
        raise NotUnderstoodError("the order of several players' extra turns, which the position does not give")
    return takers


def _with_extra_turns(position: Position, order: list[str]) -> Position:
    return change_state(position, {EXTRA_TURNS: tuple(order) if len(set(order)) > 1 else None})


def next_phases(position: Position) -> tuple[str, ...]:
    """Return the first steps of the phases that follow this one, as far as they are set."""
    return position.state.get(NEXT_PHASES) or (_USUAL_NEXT.get(position.phase, "end"),)


def add_phases(position: Position, phases: tuple[str, ...]) -> Position:
    """Add phases directly after this one (500.8)."""
    if position.phase == "end":
        raise NotUnderstoodError("a phase after the ending phase")
    return change_state(position, {NEXT_PHASES: (*phases, *next_phases(position))})
