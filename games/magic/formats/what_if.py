"""What-if edits of a position in which triggers wait. None is left waiting that can no longer be declared."""

from __future__ import annotations

from ....model.edits import change_state
from ....model.position import Piece, Position
from ....model.records import Record
from ..events.before_priority import drop_impossible, give_priority
from ..events.execution import RuleExecution
from ..state.schema.keys import PRIORITY_AFTER, WAITING
from ..state.timeline import zones
from . import preparing


def move(position: Position, piece: Piece, zone: str, controller: str | None) -> Position:
    after = zones.move_as_edit(position, piece, zone, controller)
    return _unblocked(position, after) if WAITING in position.state else after


def update(position: Position, piece: Piece, changes: Record) -> Position:
    """With `waiting=False`, also drop whatever waits for the object, as a user does to get past unread text."""
    after = preparing.update(position, piece, changes)
    if WAITING not in position.state:
        return after
    if "waiting" in changes:
        others = tuple([memo for memo in after.state[WAITING] if memo["source"] != piece.id])
        after = change_state(after, {WAITING: others})
    return _unblocked(position, after)


def _unblocked(before: Position, after: Position) -> Position:
    execution = RuleExecution(after, 0, 0)
    drop_impossible(execution)
    if len(execution.position.state.get(WAITING, ())) < len(before.state[WAITING]):
        give_priority(execution, before.state.get(PRIORITY_AFTER, before.priority))
    return execution.position
