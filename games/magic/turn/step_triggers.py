"""Abilities that trigger as a step begins (500.6)."""

from ....solver.contract.execution import Execution
from ..events.players.dungeons import venture_at_upkeep
from ..events.replacements import check_unread_replacements
from ..events.triggers.triggering import emit, has_any_listener, has_listeners, trigger_inherent
from ..language.tags import COUNTER_RAD
from ..state.abilities.trigger_conditions import GameEvent, step_kind
from ..state.objects.board import board_of
from ..state.objects.history import count
from ..state.schema.keys import INITIATIVE, MONARCH

SECOND_MAIN_IS_OVER = "second_main_phase"  # in the active player's history, where the turn has more

_MONARCH_DRAWS = "At the beginning of your end step, draw a card."  # 725.2


_RADIATION = (  # 728.1
    "At the beginning of your first main phase, mill cards equal to the number of rad counters you have."
    " You lose 1 life for each nonland card milled this way. Lose a rad counter for each nonland card milled this way."
)


def trigger_at(run: Execution, step: str) -> None:
    board, active = board_of(run), run.controller
    if step == "main1" and board.tags.get(COUNTER_RAD, 0) >> active & 1:
        trigger_inherent(run, active, 3, _RADIATION)
    if step == "upkeep" and board.state.get(INITIATIVE) == board.state["active"]:
        venture_at_upkeep(run, active)
    if step == "end":
        check_unread_replacements(run, "end_step", board.everything)
        if board.state.get(MONARCH) == board.state["active"]:
            trigger_inherent(run, active, 1, _MONARCH_DRAWS)
    if has_any_listener(board):
        is_second = step == "main2" and not count(board, active, SECOND_MAIN_IS_OVER)
        kinds = map(step_kind, (step, "second_main") if is_second else (step,))
        if begun := [GameEvent(kind, player=active) for kind in kinds if has_listeners(board, kind)]:
            emit(run, begun)
