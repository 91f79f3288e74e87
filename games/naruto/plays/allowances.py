"""What a play uses up: the effects that were left for one play only, and a turn's extra plays."""

from typing import cast

from ....model import edits
from ....model.context import Context
from ....model.expressions import walk
from ....model.records import EMPTY, Record
from ..events.actions import NarutoExecution
from ..language.abilities import AddedEffect, Grant, Static
from ..language.continuous import ContinuousEffect, CostChange, Modification, Permission, Protection
from ..language.filters import Happened
from ..language.plays import CLAIMED, NextPlay
from ..language.tags import TYPE_CLIENT
from ..language.vocabulary import NEXT_TIME, THIS_TURN
from ..state.board import Application, applications, board_of
from ..state.keys import CLAUSE, CLIENTS_DEPLOYED, DURING, LASTING, MISSIONS_PLAYED, NINJAS_DEPLOYED, NOTES, TEXT_OF

_ABOUT_A_PLAY = (Modification, Permission, CostChange, Protection, Grant, AddedEffect)
_ONE_A_TURN = {"mission": MISSIONS_PLAYED, "deploy": NINJAS_DEPLOYED}


def use_allowances(run: NarutoExecution, context: Context) -> None:
    """`context` is the play as it was declared. An effect for "the next Jutsu" stays with that one."""
    found = [one for kind in _ABOUT_A_PLAY for one in applications(context, kind, 1 << context.source)]
    used = [one for one in found if not _is_extra_play(one[0]) and type(one[0]) in _ABOUT_A_PLAY[:3]]
    used += _extra_play_taken(context, [one for one in found if _is_extra_play(one[0])])
    claiming = [one.active_static.memory for rule, one in found if NextPlay in map(type, walk(rule.objects))]
    for continuous, _ in used:
        for past in walk(continuous) if _is_extra_play(continuous) else ():
            if isinstance(past, Happened):
                run.mark(context.controller, f"{past.events[0]} this turn")
    if LASTING not in run.position.state:
        return
    id = context.board.roster.ids[context.source]
    lasting = [one for one in run.position.state[LASTING] if one.get(NOTES, EMPTY).get(CLAIMED) != (id,)]
    for record in claiming:
        if record in lasting:
            at, notes = lasting.index(record), record.get(NOTES, EMPTY).merged({CLAIMED: (id,)})
            lasting[at : at + 1] = [record.merged({NOTES: notes, DURING: THIS_TURN})] * _lasts_on_chain(run, record)
    for record in (one.active_static.memory for _, one in used):
        if record.get(DURING) == NEXT_TIME and record in lasting:
            lasting.remove(record)
    run.position = edits.change_state(run.position, {LASTING: tuple(lasting)})


def _lasts_on_chain(run: NarutoExecution, record: Record) -> bool:
    """Requirements are checked again on resolution. Any other permission, like a price, has done its work."""
    static = cast(Static, board_of(run).reading(run.position.roster.index[record[TEXT_OF]]).clauses[record[CLAUSE] - 1])
    return type(static.continuous) in _ABOUT_A_PLAY[3:] or getattr(static.continuous, "waiver", "") == "requirements"


def _is_extra_play(continuous: ContinuousEffect) -> bool:
    return isinstance(continuous, Permission) and continuous.waiver in ("turn limit", "uncounted")


def _extra_play_taken(
    context: Context, found: list[tuple[ContinuousEffect, Application]]
) -> list[tuple[ContinuousEffect, Application]]:
    """A play takes one such permission at most, and none that it does not need."""
    if context.offer.replaces or context.offer.action not in _ONE_A_TURN:
        return []
    key = CLIENTS_DEPLOYED if context.having(TYPE_CLIENT, 1 << context.source) else _ONE_A_TURN[context.offer.action]
    uncounted = [one for one in found if cast(Permission, one[0]).waiver == "uncounted"]
    needed = uncounted or (found if context.value(key, context.controller) else [])
    return sorted(needed, key=lambda one: one[1].active_static.memory.get(DURING) == NEXT_TIME)[:1]
