"""The steps of the combat phase, as the turn calls on them (506 to 511).

Whatever is still to be declared is in the position: PENDING names the kind of move, and its player has priority.
"""

from collections.abc import Iterable
from functools import partial

from .....model.bits import members
from .....model.costs import Payment
from .....model.edits import change_state
from .....model.errors import InputError, NotUnderstoodError
from .....model.keys import Expiry
from .....model.moves import Move
from .....model.position import Position
from .....solver.contract.execution import Execution
from .....solver.turn.combat.independent import combat_space
from .....solver.turn.spaces import DamageCheck, MoveSpace
from ...events.execution import RuleExecution, update
from ...events.state_based import perform_state_based_actions
from ...language.tags import STATE_ATTACKING, STATE_BLOCKED, STATE_BLOCKING
from ...state.layers.characteristics import READS_BLOCKS
from ...state.objects import combatants
from ...state.objects.blocks import note_blocks
from ...state.objects.board import board_of
from ...state.objects.queries import COMBAT
from ...state.schema.keys import ATTACK_DECLARED, BLOCKERS_DUE, DAMAGE_STEP, ON_OBJECT, ON_POSITION, PENDING
from . import damage
from .assignment import AssignmentSpace, Dealer
from .attackers import Attack, declare_attackers
from .blockers import Block, announce_blocks, declare_blockers
from .checks import damage_checks

ATTACKERS, BLOCKERS, DAMAGE, END = "declare_attackers", "declare_blockers", "combat_damage", "end_combat"


def begin_step(run: Execution) -> None:
    """Start the turn-based action of the step that has just begun. It may leave a move pending."""
    phase = run.position.phase
    if phase == ATTACKERS:
        _await(run, "attack", run.position.active)
    elif phase == BLOCKERS:
        _await_blocks(run, _defenders(run.position))
    else:
        damage.start_step(run)
        damage.go_on(run)


def declare(run: Execution, move: Move, payment: Payment | None) -> None:
    """Make a legal move, as if it were due now, and go on with its turn-based action."""
    position = run.position
    if move.action == "attack":
        run.position = _in_step(position, ATTACKERS)
        declare_attackers(run, move, payment)
        _await(run, None, position.active)
    elif move.action == "block":
        player = subject_of(position, move) or _blocking_player(position, None)
        due = position.state.get(BLOCKERS_DUE, ()) if position.state.get(PENDING) == "block" else _defenders(position)
        run.position = _in_step(position, BLOCKERS)
        declare_blockers(run, player, move, payment)
        _await_blocks(run, [other for other in due if other != player])
    else:
        if payment:
            raise InputError(f"payment: assigning damage costs nothing, but {payment} was given")
        run.position = _assigning(position)
        damage.assign(run, position.roster.index[move.source or ""], move.distribution)
        damage.go_on(run)


def next_step(position: Position) -> str:
    """Return the step that follows one of the three in which something is declared or dealt."""
    if position.phase == ATTACKERS:
        return (
            BLOCKERS if ATTACK_DECLARED in position.state or position.board.tags.get(STATE_ATTACKING) else END
        )  # 508.8
    return DAMAGE if position.phase == BLOCKERS or position.state.get(DAMAGE_STEP) == damage.FIRST else END


def end_combat(run: Execution) -> None:
    """Remove everything from combat (511.3)."""
    if run.board.tags.get(READS_BLOCKS):
        run.position = note_blocks(run.position, is_over=True)
    tags, keys = run.board.tags, dict.fromkeys(ON_OBJECT.expiring(Expiry.COMBAT))
    for tag in (STATE_ATTACKING, STATE_BLOCKING, STATE_BLOCKED, "state:struck_first"):
        for index in members(tags.get(tag, 0)):
            if not keys.keys().isdisjoint(run.position.pieces[index].state):
                update(run, index, keys)
    if stale := ON_POSITION.expiring(Expiry.COMBAT).intersection(run.position.state):
        run.position = change_state(run.position, dict.fromkeys(stale))


def space(position: Position, kind: str, subject: str | None = None) -> MoveSpace:
    """Return the attacks, one player's blocks or one creature's assignments, as if they were due now."""
    checks = partial(_damage_checks, position)
    if kind == "attack":
        due = _in_step(position, ATTACKERS)
        return combat_space(due, Attack(due).statement(checks))
    if kind == "block":
        position = position if position.phase in COMBAT else _in_step(position, BLOCKERS)
        try:
            return combat_space(position, Block(position, _blocking_player(position, subject)).statement(checks))
        except NotUnderstoodError as error:
            raise InputError(f"the position does not say {error.text}; give the attacker a `defending` key") from None
    everyone: list[Dealer] | str
    try:
        position = _assigning(position)
        everyone = damage.dealers_now(board_of(position))
    except NotUnderstoodError as error:
        everyone = error.text
    return AssignmentSpace(position, subject or _next_source(position, everyone), everyone, checks)


def subject_of(position: Position, move: Move) -> str | None:
    """Return the player whose block a move is, or the creature whose damage."""
    if move.action != "block" or not move.blockers:
        return move.source
    if position.state.get(PENDING) == "block":
        return position.priority
    controller = position.pieces[position.roster.index[min(move.blockers)]].controller
    return None if controller == position.active else controller


def _in_step(position: Position, phase: str) -> Position:
    return position if position.phase == phase else change_state(position, {"phase": phase})


def _await(run: Execution, kind: str | None, player: str) -> None:
    run.position = change_state(run.position, {PENDING: kind, "priority": player})


def _await_blocks(run: Execution, players: Iterable[str]) -> None:
    due = tuple(players)
    changes: dict[str, object] = {
        BLOCKERS_DUE: due,
        PENDING: due and "block",
        "priority": due[0] if due else run.position.active,
    }
    run.position = change_state(run.position, changes)
    if not due:
        announce_blocks(run)


def _defenders(position: Position) -> list[str]:
    """Return the players who have an attacker to block, in turn order (802.4)."""
    board, seat = position.board, position.players.index(position.active)
    attacked = {combatants.defending_player(board, index) for index in members(combatants.attackers(board))}
    playing = position.roster.names(combatants.opponents(board, position.active))
    return [
        each for each in (*position.players[seat:], *position.players[:seat]) if each in attacked and each in playing
    ]


def _blocking_player(position: Position, player: str | None) -> str:
    if player is not None:
        return player
    if position.state.get(PENDING) == "block":
        return position.priority
    players = _defenders(position) or position.roster.names(combatants.opponents(position.board, position.active))[:1]
    if len(players) > 1:
        raise InputError(f"player: {' and '.join(players)} are all attacked, so say whose blocks are meant")
    return players[0] if players else position.active


def _assigning(position: Position) -> Position:
    """Return the position in which combat damage is next assigned."""
    if position.state.get(PENDING) == "damage":
        return position
    run = _execution(_in_step(position, DAMAGE))
    damage.start_step(run)
    return run.position


def _next_source(position: Position, everyone: list[Dealer] | str) -> str:
    board = board_of(position)
    if isinstance(everyone, str):
        return position.roster.names(combatants.attackers(board) | combatants.blockers(board) or 1)[0]
    if not everyone:
        raise InputError("no creature has combat damage to assign")
    return position.roster.ids[(damage.undecided(board, everyone) or everyone)[0].source]


def _execution(position: Position) -> Execution:
    active = position.roster.index[position.active]
    return RuleExecution(position, active, active)


def _damage_checks(position: Position, move: Move) -> list[DamageCheck]:
    """Make a move in thought, and play out the combat with no further block, response or trigger."""
    run = _execution(position)
    if move.action == "damage":
        declared = _assigning(position)
    else:
        declare(run, move, None)
        declared = run.position
    try:
        if move.action == "damage":
            declare(run, move, None)
        else:
            run.position = change_state(run.position, {"phase": BLOCKERS, PENDING: None})
        while True:
            while run.position.state.get(PENDING) == "damage":
                declare(run, space(run.position, "damage")[0], None)
            perform_state_based_actions(run)
            if next_step(run.position) != DAMAGE:
                return damage_checks(declared, run.position, move)
            run.position = _in_step(run.position, DAMAGE)
            begin_step(run)
    except NotUnderstoodError:
        return damage_checks(declared, None, move)
