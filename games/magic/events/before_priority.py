"""What happens before a player gets priority (CR 117.5)."""

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change_state
from ....model.errors import NotUnderstoodError
from ....model.plays import Play
from ....model.position import Position
from ....model.records import Record, thaw
from ....solver.legality.api import game_of
from ....solver.search.listing import list_blocks
from ..state.abilities.trigger_conditions import StateHolds
from ..state.indexes.trigger_index import triggers_among
from ..state.objects.board import board_of
from ..state.objects.trigger_instances import live_memos
from .execution import Stage, cannot_tell, narrate
from .linked_exile import forget_links
from .state_based import perform_state_based_actions, remove_spent_tokens
from .triggering import memo_for, trigger
from .waiting_triggers import due, offer_for, put_on_stack, without


def settle(stage: Stage, priority: str) -> None:
    """Perform state-based actions. Then whoever must declare a trigger acts, or else `priority`."""
    try:
        perform_state_based_actions(stage)
    except NotUnderstoodError as error:
        cannot_tell(stage, error.text)
    if stage.board.tags.get("hears:state"):
        _fire_state_triggers(stage)
    if "waiting" in stage.position.state:
        _put_in_order(stage)
        drop_impossible(stage)
    if stage.board.tags.get("zone:exile"):
        forget_links(stage)
    remove_spent_tokens(stage)
    hand_on(stage, priority)


def hand_on(stage: Stage, priority: str) -> None:
    """Give the turn to act to whoever must declare a trigger, or else to `priority`."""
    state = stage.position.state
    if "waiting" in state:
        turn = {"priority": due(stage.board)[0]["controller"], "priority_after": priority}
        stage.position = change_state(stage.position, turn)
    elif state["priority"] != priority or "priority_after" in state:
        stage.position = change_state(stage.position, {"priority": priority, "priority_after": None})


def commit_trigger(position: Position, context: Context, play: Play) -> Position:
    scene = put_on_stack(position, context, play)
    settle(scene, position.state.get("priority_after", position.active))
    return scene.position


def _fire_state_triggers(stage: Stage) -> None:
    """A state trigger does not trigger again while it waits or is on the stack (CR 603.8)."""
    board = board_of(stage)
    pending = {(memo["source"], memo.get("ability")) for memo in live_memos(stage.position)}
    for source in members(board.tags["hears:state"]):
        for ability in triggers_among(board.characteristics[source].abilities):
            if not isinstance(ability.event, StateHolds):
                continue
            memo = memo_for(board, source, ability)
            if (memo["source"], memo["ability"]) in pending:
                continue
            try:
                if ability.event.condition.holds(board.standpoint(source)):
                    trigger(stage, ability, memo)
            except NotUnderstoodError as error:
                trigger(stage, ability, memo.merged({"doubt": error.text}))


def _put_in_order(stage: Stage) -> None:
    """Give the waiting triggers one stored form, whatever the order in which they triggered."""
    waiting = stage.position.state["waiting"]
    if all("late" in memo for memo in waiting):
        waiting = [memo.merged({"late": False}) for memo in waiting]
    stage.position = change_state(
        stage.position, {"waiting": tuple(sorted(waiting, key=lambda memo: repr(thaw(memo))))}
    )


def drop_impossible(stage: Stage) -> None:
    """Remove the triggers due next for which no legal targets or modes can be chosen (CR 603.3d)."""
    while impossible := [memo for memo in due(stage.board) if not _can_be_declared(stage.position, memo)]:
        for memo in impossible:
            stage.position = without(stage.position, memo)
            source = stage.position.roster.index[memo["source"]]
            narrate(stage, "removed", source, "has no legal target for its triggered ability, which is removed")
        if "waiting" in stage.position.state:
            _put_in_order(stage)


def _can_be_declared(position: Position, memo: Record) -> bool:
    script = offer_for(board_of(position), memo).script
    if not script.main.slots and not script.modes:
        return True
    alone = change_state(position, {"waiting": (memo,)})
    index = alone.roster.index
    blocks, unknown = list_blocks(game_of(alone), alone.board, index[memo["controller"]], 1 << index[memo["source"]])
    return bool(unknown) or any(block.size for block in blocks)
