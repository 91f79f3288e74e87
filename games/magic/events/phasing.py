"""Phasing in and out (702.26)."""

from ....model.bits import mask_of, members
from ....solver.contract.execution import Execution
from ..language.tags import STATE_ATTACHED, ZONE_BATTLEFIELD, ZONE_PHASED_OUT
from ..state.abilities.trigger_conditions import GameEvent
from ..state.objects.board import MagicBoard, board_of
from ..state.schema.keys import ATTACHED_TO, PHASED_OUT
from ..state.timeline import durations, zones
from .execution import by_id, narrate, update
from .replacements import check_unread_replacements, exempt
from .triggers.triggering import emit, has_listeners


def phase_out(run: Execution, objects: int) -> int:
    """Phase permanents out, with whatever is attached to them. Return those that were asked for and did."""
    board = board_of(run)
    permanents = board.tags.get(ZONE_BATTLEFIELD, 0)
    objects &= permanents & ~exempt(board, "phasing_out", objects)
    if not objects:
        return 0
    check_unread_replacements(run, "phasing", board.everything)
    returns = {index: board.pieces[index].controller for index in members(objects)}
    attachments = {
        i: board.pieces[i].state[ATTACHED_TO] for i in members(permanents & board.tags.get(STATE_ATTACHED, 0))
    }
    while more := {i: host for i, host in attachments.items() if board.roster.index[host] in returns}:
        returns |= more  # even one that would have phased out by itself (702.26h)
        attachments = {index: host for index, host in attachments.items() if index not in more}
    for index in by_id(run.position, mask_of(returns)):
        run.position = zones.leave_combat(run.position, index)
        update(run, index, {PHASED_OUT: returns[index]})
        narrate(run, "phased", index, "phases out")
    run.position = durations.refresh(run.position)
    if has_listeners(board, "phase"):
        emit(run, [GameEvent("phase", index, board.controller_of(index), notes=("out",)) for index in returns], board)
    return objects


def phased_out_under(board: MagicBoard, player: str) -> int:
    """Return the permanents that phase in during a player's untap step."""
    away = {index: board.pieces[index].state[PHASED_OUT] for index in members(board.tags.get(ZONE_PHASED_OUT, 0))}
    found, leaders = 0, {player}
    while more := [index for index, leader in away.items() if leader in leaders and not found >> index & 1]:
        found |= mask_of(more)
        leaders.update(board.roster.ids[index] for index in more)
    return found


def phase_in(run: Execution, objects: int) -> None:
    objects &= ~(objects and exempt(board_of(run), "phasing_in", objects))
    if not objects:
        return
    check_unread_replacements(run, "phasing", run.board.everything)
    for index in by_id(run.position, objects):
        update(run, index, {PHASED_OUT: None})
        narrate(run, "phased", index, "phases in")
    run.position = durations.refresh(run.position)
    if has_listeners(board_of(run), "phase"):
        emit(
            run,
            [
                GameEvent("phase", index, board_of(run).controller_of(index), notes=("in",))
                for index in members(objects)
            ],
        )
