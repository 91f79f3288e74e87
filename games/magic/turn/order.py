"""Whose turn is next, and which turns, phases and steps are skipped (500.7, 614.10)."""

from ....model.edits import change_state
from ....solver.contract.execution import Execution
from ..events.replacements import check_unread_replacements, choose_replacement
from ..state.abilities.turn_statics import Skip
from ..state.objects.board import board_of, is_in_force
from ..state.objects.history import count
from ..state.schema.keys import LEFT_GAME, REGULAR_TURN, SCHEDULED
from ..state.timeline.schedule import EXTRA_TURN, NO_COMBAT, extra_turns, skips_next, unschedule
from . import expiry

# The events under which unread text that might bring a skip about is indexed.
_UNREAD = {"untap step": "", "upkeep step": "upkeep", "draw step": "draw_step", "combat phase": "phase"}


def is_skipped(run: Execution, what: str) -> bool:
    """Say whether the active player skips a step or phase that is about to begin, and use up what makes them."""
    board = board_of(run)
    check_unread_replacements(run, _UNREAD[what], board.everything)
    if what == "combat phase" and count(board, run.controller, NO_COMBAT):
        return True
    return _skips(run, run.controller, what, what)


def _skips(run: Execution, player: int, always: str, once: str) -> bool:
    board = board_of(run)
    if not board.statics(Skip, checked=False) and SCHEDULED not in board.pieces[player].state:
        return False
    reasons = [
        "every time"
        for rule, context in board.statics(Skip, checked=False)
        if rule.what == always and rule.players.select(context, 1 << player) and is_in_force(rule, context)
    ]
    if skips_next(once) in run.position.pieces[player].state.get(SCHEDULED, ()):
        reasons.append("the next time")
    if not reasons:
        return False
    if choose_replacement(run, player, reasons, [f"skip it {reason}" for reason in reasons]) == "the next time":
        run.position = unschedule(run.position, player, skips_next(once))
    run.tell("skipped", board.roster.ids[player], f"{board.roster.ids[player]} skips the {once}.")
    return True


def next_player(run: Execution) -> str:
    """Return who takes the next turn. Extra turns come first, and then the order goes on where it was."""
    check_unread_replacements(run, "turn", run.board.everything)
    seats, regular = run.position.players, run.position.state.get(REGULAR_TURN, run.position.active)
    while True:
        extra = extra_turns(run.position)[:1]
        if extra:
            player = seats.index(extra[0])
            run.position = unschedule(run.position, player, EXTRA_TURN)
        else:
            player = (seats.index(regular) + 1) % len(seats)
            regular = seats[player]
        if LEFT_GAME in run.position.pieces[player].state:
            expiry.pass_over_turn(run, seats[player])  # 800.4k, 800.4m
        elif not _skips(run, player, "extra turn" if extra else "", "turn"):
            break
    if extra or REGULAR_TURN in run.position.state:
        run.position = change_state(run.position, {REGULAR_TURN: regular if extra else None})
    return seats[player]
