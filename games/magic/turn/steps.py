"""A turn, step by step (500-514). Each function goes on until a player has priority or a decision to make."""

from ....model.edits import change_state
from ....solver.contract.execution import Execution
from ..events.before_priority import is_settled, prepare_priority
from ..events.drawing import draw
from ..events.execution import by_id
from ..events.status import add_counters
from ..language.tags import SUBTYPE_SAGA
from ..state.abilities.play_limits import MAIN_PHASES
from ..state.abilities.trigger_conditions import Chapter
from ..state.indexes.trigger_index import triggers_among
from ..state.objects.board import board_of, permanents_of
from ..state.objects.form import ABILITIES_LOST
from ..state.objects.history import record
from ..state.schema.keys import IN_CLEANUP, NEXT_PHASES, PENDING, REPLACEMENTS, SCHEDULED, TIMELINE, WAITING
from ..state.timeline.schedule import ADDED_COMBAT, add_phases, next_phases, unschedule
from . import expiry, untapping
from .combat import steps as combat
from .hand_size import discard_to_hand_size
from .order import is_skipped, next_player
from .step_triggers import SECOND_MAIN_IS_OVER, trigger_at

_FIRST_TURN = 1


def advance(run: Execution) -> None:
    """Take the turn-based action that is due, or else end the step, in which everyone has passed."""
    state = run.position.state
    if state.get(PENDING) == "untap":
        untap_step(run)
    elif state.get(PENDING) == "cleanup" or IN_CLEANUP in state:
        cleanup_step(run)
    else:
        _begin(run, _end_step(run))


def untap_step(run: Execution) -> None:
    """502. Nobody gets priority, so the upkeep follows at once."""
    run.position = change_state(run.position, {PENDING: None})
    if not is_skipped(run, "untap step"):
        untapping.phase(run)
        untapping.check_time_of_day(run)
        untapping.untap_permanents(run)
    if TIMELINE in run.position.state or REPLACEMENTS in run.position.state:
        expiry.begin_upkeep(run)
    _begin(run, "upkeep")


def _begin(run: Execution, step: str) -> None:
    step = _first_not_skipped(run, step)
    if step == "cleanup":
        cleanup_step(run)
        return
    before = run.position
    run.position = begun = change_state(before, {"phase": step, "priority": before.active})
    if step == "draw":
        draw(run, run.controller, 1)  # 504.1
    elif step == "main1":
        _advance_sagas(run)  # 505.4
    elif step in ("declare_attackers", "declare_blockers", "combat_damage"):
        combat.begin_step(run)  # 508-510
    elif step == "end":
        expiry.begin_end_step(run)
    trigger_at(run, step)  # 500.6
    if run.position is not begun or not is_settled(board_of(begun)):
        offer_priority(run)


def offer_priority(run: Execution) -> None:
    """117.3a, unless a player has yet to declare something."""
    if PENDING not in run.position.state:
        prepare_priority(run, run.position.active)


def _end_step(run: Execution) -> str:
    """End the current step (500.5), and return the next."""
    step = run.position.phase
    if step == "end_combat":
        combat.end_combat(run)  # 511.3
        expiry.end_combat(run)
    expiry.empty_mana_pools(run)
    if step in ("declare_attackers", "declare_blockers", "combat_damage"):
        return combat.next_step(run.position)
    return {"upkeep": "draw", "begin_combat": "declare_attackers", "end": "cleanup"}.get(step) or _next_phase(run)


def _next_phase(run: Execution) -> str:
    position, active = run.position, run.controller
    while ADDED_COMBAT in position.pieces[active].state.get(SCHEDULED, ()):
        added = ("begin_combat", "main2") if position.phase in MAIN_PHASES else ("begin_combat",)
        position = add_phases(unschedule(position, active, ADDED_COMBAT), added)
    following, *later = next_phases(position)
    if NEXT_PHASES in position.state:
        if position.phase == "main2":
            position = record(position, position.active, SECOND_MAIN_IS_OVER)
        position = change_state(position, {NEXT_PHASES: tuple(later)})
    run.position = position
    return following


def _first_not_skipped(run: Execution, step: str) -> str:
    """500.11."""
    if step == "upkeep" and is_skipped(run, "upkeep step"):
        step = "draw"
    if step == "draw":
        position = run.position
        starts_the_duel = position.turn == _FIRST_TURN and len(position.players) == 2  # 103.8a
        step = _next_phase(run) if starts_the_duel or is_skipped(run, "draw step") else step
    while step == "begin_combat" and is_skipped(run, "combat phase"):
        following, *later = run.position.state.get(NEXT_PHASES) or ("main2",)
        run.position, step = change_state(run.position, {NEXT_PHASES: tuple(later)}), following
    return step


def _advance_sagas(run: Execution) -> None:
    board = board_of(run)
    sagas = board.tags.get(SUBTYPE_SAGA, 0) & permanents_of(board, run.position.active)
    for index in by_id(run.position, sagas) if sagas else ():
        board.require_known(ABILITIES_LOST, 1 << index)
        if any(isinstance(each.event, Chapter) for each in triggers_among(board.characteristics[index].abilities)):
            add_counters(run, 1 << index, "lore", 1)


def cleanup_step(run: Execution) -> None:
    """514. If anything comes of it, players get priority, and then there is another."""
    if run.position.state.keys() & {PENDING, IN_CLEANUP}:
        expiry.end_combat(run)
        expiry.empty_mana_pools(run)
        run.position = change_state(run.position, {PENDING: None, IN_CLEANUP: None})
    trigger_at(run, "cleanup")
    discard_to_hand_size(run)  # 514.1
    expiry.end_turn_effects(run)  # 514.2
    told = len(run.events)
    prepare_priority(run, run.position.active)
    if WAITING in run.position.state or any(event.kind != "ceased" for event in run.events[told:]):
        run.position = change_state(run.position, {IN_CLEANUP: True})  # 514.3a
    else:
        next_turn(run)


def next_turn(run: Execution) -> None:
    player = next_player(run)
    expiry.count_turn(run, player)
    expiry.forget_turn(run)
    run.position = change_state(run.position, {"turn": run.position.turn + 1})
    begin_turn(run, player)


def begin_turn(run: Execution, player: str) -> None:
    changes = {"active": player, "priority": player, "phase": "upkeep", PENDING: "untap"}
    run.position = change_state(run.position, changes)
    run.tell("turn", player, f"Turn {run.position.turn} begins, and is {player}'s.")
    expiry.begin_turn(run, player)
