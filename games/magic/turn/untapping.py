"""The turn-based actions of the untap step (502). The execution's controller is the active player."""

import re
from functools import reduce
from operator import or_

from ....model.bits import mask_of, members
from ....model.edits import change_all
from ....model.errors import NotUnderstoodError
from ....model.records import EMPTY
from ....solver.contract.execution import Execution, Listed
from ....solver.space.subsets import Subsets
from ..events.day_and_night import set_time_of_day
from ..events.phasing import phase_in, phase_out, phased_out_under
from ..events.replacements import check_unread_replacements
from ..events.status import untap
from ..language.tags import (
    KEYWORD_PHASING,
    REPLACES_UNTAP_STEP,
    STATE_EXERTED_BY,
    STATE_TAPPED,
    ZONE_BATTLEFIELD,
    ZONE_OUTSIDE,
    ZONE_PHASED_OUT,
    ZONE_PLAYER,
)
from ..state.abilities.turn_statics import MayStayTapped, UntapInOtherTurns, UntapLimit
from ..state.objects.board import MagicBoard, board_of, permanents_of
from ..state.schema.keys import EXERTED, EXERTED_BY, LAST_TURN, SCHEDULED, TIME_OF_DAY
from ..state.timeline.schedule import DOES_NOT_UNTAP, MISSES_UNTAP, unschedule
from . import expiry

_MOST_SETS_LISTED = 20_000
NEVER_UNTAPS = re.compile(r"do(es)?n't untap during (its controller's|your|their controllers') untap steps?")
_SPELLS_TO_DAWN = 2


def phase(run: Execution) -> None:
    """502.1."""
    board = board_of(run)
    check_unread_replacements(run, "phasing", board.everything)
    if board.tags.get(ZONE_PHASED_OUT) or board.tags.get(KEYWORD_PHASING):
        returning = phased_out_under(board, run.position.active)
        for player in board.roster.names(board.tags.get(ZONE_OUTSIDE, 0)):
            returning |= phased_out_under(board, player)
        phase_out(run, board.having(KEYWORD_PHASING, permanents_of(board, run.position.active)))
        phase_in(run, returning)
        expiry.end_summoning_sickness(run, returning & permanents_of(run.board, run.position.active))


def check_time_of_day(run: Execution) -> None:
    """502.2."""
    time = run.position.state.get(TIME_OF_DAY)
    for player in run.position.pieces[: len(run.position.players)] if time else ():
        last_turn = player.state.get(LAST_TURN, EMPTY)
        if expiry.WAS_ACTIVE in last_turn:
            spells = last_turn.get("spells_cast", 0)
            if not spells if time == "day" else spells >= _SPELLS_TO_DAWN:
                set_time_of_day(run, "night" if time == "day" else "day")


def untap_permanents(run: Execution) -> None:
    """502.3."""
    board = board_of(run)
    own = permanents_of(board, run.position.active)
    tapped = board.tags.get(STATE_TAPPED, 0) & board.tags.get(ZONE_BATTLEFIELD, 0)
    check_unread_replacements(run, "untap_step", tapped | board.tags[ZONE_PLAYER])
    untapping = own & tapped & ~_resting(run, own)
    if board.uncertainties:
        _check_restrictions_are_known(board, untapping)
    untapping &= ~_held(board, untapping & board.tags.get(REPLACES_UNTAP_STEP, 0))
    if board.has_statics:
        untapping = _within_limits(run, _unless_declined(run, untapping))
        for rule, context in board.statics(UntapInOtherTurns):
            untapping |= rule.objects.select(context, tapped) if context.controller != run.controller else 0
    untap(run, untapping)


def _resting(run: Execution, own: int) -> int:
    """Return the permanents that miss just this untap step, which uses that up."""
    pieces, states = run.position.pieces, {}
    for index in members(own):
        state = pieces[index].state
        if EXERTED in state or (SCHEDULED in state and MISSES_UNTAP in state[SCHEDULED]):
            rest = tuple([words for words in state.get(SCHEDULED, ()) if words != MISSES_UNTAP])
            states[index] = state.merged({EXERTED: False, SCHEDULED: rest})
    resting = mask_of(states)
    for index in members(run.board.tags.get(STATE_EXERTED_BY, 0) & ~own):
        if pieces[index].state[EXERTED_BY] == run.position.active:
            states[index] = pieces[index].state.merged({EXERTED_BY: None})
    run.position = change_all(run.position, states)
    for words in pieces[run.controller].state.get(SCHEDULED, ()):
        if words.startswith(DOES_NOT_UNTAP):
            resting |= run.board.having(f"type:{words.removeprefix(DOES_NOT_UNTAP)}", own)
            run.position = unschedule(run.position, run.controller, words)
    return resting


def _check_restrictions_are_known(board: MagicBoard, objects: int) -> None:
    for attribute, about, text in board.uncertainties:
        if attribute == "restriction" and about & objects and "untap" in text:
            raise NotUnderstoodError(text)


def _held(board: MagicBoard, objects: int) -> int:
    """Return those of the objects that do not untap, and refuse any other rule about their untapping."""
    for index in members(objects):
        rules = [words for words in board.characteristics[index].form.restrictions if "untap" in words.split()]
        if not rules:
            objects &= ~(1 << index)
        elif not any(map(NEVER_UNTAPS.fullmatch, rules)):
            raise NotUnderstoodError(rules[0])
    return objects


def _unless_declined(run: Execution, objects: int) -> int:
    optional = 0
    for rule, context in board_of(run).statics(MayStayTapped):
        optional |= rule.objects.select(context, objects)
    if not optional:
        return objects
    prompt = "Choose which of these untap"
    return objects & ~optional | run.choose_objects(run.controller, "untap", prompt, optional, 0, optional.bit_count())


def _within_limits(run: Execution, objects: int) -> int:
    """The player chooses what untaps, and leaves nothing tapped that the limits would let untap too."""
    limits = [
        (rule.objects.select(context, objects), rule.most.evaluate(context))
        for rule, context in board_of(run).statics(UntapLimit)
        if rule.players.select(context, 1 << run.controller)
    ]
    limits = [(among, most) for among, most in limits if among.bit_count() > most]
    if not limits:
        return objects
    limited, roster, prompt = reduce(or_, [among for among, _ in limits]), run.position.roster, "Choose what untaps"
    if len(limits) == 1:
        return objects & ~limited | run.choose_objects(run.controller, "untap", prompt, limited, *[limits[0][1]] * 2)

    def fits(chosen: int) -> bool:
        return all((chosen & among).bit_count() <= most for among, most in limits)

    sets = Subsets(roster.names(limited), range(min(sum(most for _, most in limits), limited.bit_count()), -1, -1))
    if sets.count > _MOST_SETS_LISTED:
        raise NotUnderstoodError("a choice among so many permanents under several limits on untapping")
    fullest = [
        ids
        for ids in sets
        if fits(chosen := roster.mask(ids)) and not any(fits(chosen | 1 << more) for more in members(limited & ~chosen))
    ]
    return objects & ~limited | roster.mask(run.choose(run.controller, "untap", prompt, Listed(fullest)))
