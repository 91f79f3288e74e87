"""What happens before a player gets priority (CR 117.5)."""

from collections.abc import Sequence

from ....model.context import Context
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.plays import Play
from ....model.position import Position
from ....model.records import Record, thaw
from ....solver.contract.execution import Execution
from ....solver.legality.api import game_of
from ....solver.search.listing import list_blocks
from ..language.tags import HEARS_STATE, ZONE_EXILE
from ..state.abilities.dungeons import TYPE_DUNGEON
from ..state.objects.board import MagicBoard, board_of
from ..state.schema.keys import DELAYED, PRIORITY_AFTER, REPLACEMENTS, TIME_OF_DAY, TIMELINE, WAITING
from .execution import narrate, report_unread
from .linked_exile import forget_links
from .players.dungeons import complete_dungeons
from .players.leaving import remove_losers
from .state_based import perform_state_based_actions, remove_spent_tokens
from .triggers.triggering import fire_delayed_states, fire_state_triggers
from .triggers.waiting import due_triggers, offer_for, put_on_stack, without_trigger

_UNSETTLING = (WAITING, PRIORITY_AFTER, DELAYED, REPLACEMENTS, TIME_OF_DAY)


def prepare_priority(run: Execution, priority: str) -> None:
    """Perform state-based actions. Then whoever must declare a trigger acts, or else `priority`."""
    try:
        perform_state_based_actions(run)
        while len(run.position.players) > 2 and remove_losers(run):
            perform_state_based_actions(run)
    except NotUnderstoodError as error:
        report_unread(run, error.text)
    if run.board.tags.get(HEARS_STATE):
        fire_state_triggers(run)
    if DELAYED in run.position.state:
        try:
            fire_delayed_states(run)
        except NotUnderstoodError as error:
            report_unread(run, error.text)
    if WAITING in run.position.state:
        _put_in_order(run)
        drop_impossible(run)
        if run.board.tags.get(TYPE_DUNGEON) and complete_dungeons(run):  # the last room had no legal target
            prepare_priority(run, priority)
            return
    if run.board.tags.get(ZONE_EXILE):
        forget_links(run)
    remove_spent_tokens(run)
    give_priority(run, priority)
    board = board_of(run)
    if not (board.tags.get(HEARS_STATE) or board.uncertainties or not board.state.keys().isdisjoint(_UNSETTLING)):
        board.carried[is_settled] = board.characteristics, board.state.get(TIMELINE)


def is_settled(board: MagicBoard) -> bool:
    """Say whether no object and no effect has changed since state-based actions last found nothing to do."""
    characteristics, timeline = board.carried.get(is_settled, (None, None))
    state = board.state
    return (
        characteristics is board.characteristics
        and timeline is state.get(TIMELINE)
        and state.keys().isdisjoint(_UNSETTLING)
    )


def give_priority(run: Execution, priority: str) -> None:
    """Give the turn to act to whoever must declare a trigger, or else to `priority`."""
    state = run.position.state
    if WAITING in state:
        turn = {"priority": due_triggers(run.board)[0]["controller"], "priority_after": priority}
        run.position = change_state(run.position, turn)
    elif state["priority"] != priority or PRIORITY_AFTER in state:
        run.position = change_state(run.position, {"priority": priority, PRIORITY_AFTER: None})


def commit_trigger(position: Position, context: Context, play: Play) -> Position:
    execution = put_on_stack(position, context, play)
    prepare_priority(execution, position.state.get(PRIORITY_AFTER, position.active))
    return execution.position


def _put_in_order(run: Execution) -> None:
    """Give the waiting triggers one stored form, whatever the order in which they triggered."""
    waiting: Sequence[Record] = run.position.state[WAITING]
    if all("late" in instance for instance in waiting):
        waiting = [instance.merged({"late": False}) for instance in waiting]
    run.position = change_state(
        run.position, {WAITING: tuple(sorted(waiting, key=lambda instance: repr(thaw(instance))))}
    )


def drop_impossible(run: Execution) -> None:
    """Remove the triggers due next for which no legal targets or modes can be chosen (CR 603.3d)."""
    while impossible := [
        instance for instance in due_triggers(run.board) if not _can_be_declared(run.position, instance)
    ]:
        for instance in impossible:
            run.position = without_trigger(run.position, instance)
            source = run.position.roster.index[instance["source"]]
            narrate(run, "removed", source, "has no legal target for its triggered ability, which is removed")
        if WAITING in run.position.state:
            _put_in_order(run)


def _can_be_declared(position: Position, instance: Record) -> bool:
    script = offer_for(board_of(position), instance).script
    if not script.main.slots and not script.modes:
        return True
    alone = change_state(position, {WAITING: (instance,)})
    index = alone.roster.index
    blocks, unknown = list_blocks(
        game_of(alone), alone.board, index[instance["controller"]], 1 << index[instance["source"]]
    )
    return bool(unknown) or any(block.size for block in blocks)
