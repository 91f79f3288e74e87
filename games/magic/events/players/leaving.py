"""Players leaving a game that the others play on (800.4)."""

from typing import Any

from .....model.bits import mask_of, members
from .....model.edits import change_state, stack_of
from .....model.records import Record
from .....solver.contract.execution import Execution
from ...language.tags import STATE_LOST, ZONE_BATTLEFIELD, ZONE_EXILE, ZONE_PLAYER
from ...state.abilities.trigger_conditions import GameEvent
from ...state.objects.board import board_of
from ...state.schema.keys import DELAYED, EXTRA_TURNS, INITIATIVE, LEFT_GAME, MONARCH, SCHEDULED, TOKEN, WAITING
from ...state.timeline import durations, zones
from ..execution import in_turn_order, narrate, update
from ..triggers.triggering import emit, has_listeners
from ..zone_changes import move, release
from .dungeons import take_initiative


def remove_losers(run: Execution) -> bool:
    """Make those who have lost leave, unless the game is over. Say whether anyone did."""
    tags = run.board.tags
    present = tags[ZONE_PLAYER]
    leaving = present & tags.get(STATE_LOST, 0)
    staying = present & ~leaving
    if not leaving or staying.bit_count() < 2:
        return False
    names = run.position.roster.names(leaving)
    _remove_owned(run, names)
    run.position = durations.refresh(durations.end_effects(run.position, lambda each: each.get("control") in names))
    for entry in stack_of(run.position):
        if entry.controller in names and "source" in entry.state:
            run.position = zones.cease(run.position, entry.id)
    held = [index for index, piece in enumerate(run.position.pieces) if piece.card and piece.controller in names]
    move(run, mask_of(held) & ~run.board.tags.get(ZONE_EXILE, 0), "exile")
    for player in members(leaving):
        update(run, player, {LEFT_GAME: True, SCHEDULED: None})
        narrate(run, "left", player, "leaves the game")
    _hand_over(run, names)
    return True


def _remove_owned(run: Execution, players: tuple[str, ...]) -> None:
    """Their cards become as tokens in exile, which no rule sees and which cease once no trigger needs them."""
    before = board_of(run)
    owned = [
        index
        for index, piece in enumerate(before.pieces)
        if piece.card is not None and piece.owner in players and "source" not in piece.state
    ]
    for index in owned:
        run.position = zones.move(run.position, run.position.pieces[index], "exile", state=Record({TOKEN: True}))
    permanents = mask_of(owned) & before.tags.get(ZONE_BATTLEFIELD, 0)
    if permanents and has_listeners(before, "leave"):  # 603.6c
        notes = ("from:battlefield",)
        left = [GameEvent("leave", index, before.controller_of(index), -1, 1, notes) for index in members(permanents)]
        emit(run, left, before, permanents)
    if before.tags.get(ZONE_EXILE):
        release(run, before, permanents)


def _hand_over(run: Execution, gone: tuple[str, ...]) -> None:
    """Drop their triggers (800.4d) and extra turns, and pass on the crown (725.4)."""
    state = run.position.state
    changes: dict[str, Any] = {
        key: tuple([each for each in state.get(key, ()) if each["controller"] not in gone])
        for key in (WAITING, DELAYED)
    }
    changes[EXTRA_TURNS] = tuple([player for player in state.get(EXTRA_TURNS, ()) if player not in gone])
    if state.get(MONARCH) in gone:
        changes[MONARCH] = run.position.roster.ids[in_turn_order(run.position, run.board.tags[ZONE_PLAYER])[0]]
    run.position = change_state(run.position, changes)
    if state.get(INITIATIVE) in gone:  # 726.4
        take_initiative(run, in_turn_order(run.position, run.board.tags[ZONE_PLAYER])[0])
