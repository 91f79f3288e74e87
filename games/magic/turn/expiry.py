"""What ends as a step, a combat or a turn begins or ends: mana, effects, permissions and a turn's history."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any

from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.edits import change, change_all, change_state
from ....model.errors import NotUnderstoodError
from ....model.keys import Expiry
from ....model.position import Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution
from ..events.execution import update
from ..events.replacements import check_unread_replacements, choose_replacement
from ..events.triggers.delayed import Instruction, instruction_of
from ..language.mana import braced, unbraced
from ..language.tags import KEYWORD_ECHO, STATE_GRANTED_PLAY, STATE_SUMMONING_SICK, ZONE_BATTLEFIELD, ZONE_PHASED_OUT
from ..state.abilities.mana_production import still_kept
from ..state.abilities.turn_statics import KeepDamage, KeepUnspent
from ..state.abilities.watching import WATCHES
from ..state.facts.of_players import READS_LAST_ATTACKS, READS_TURNS_TAKEN, turns_taken
from ..state.objects.board import board_of, permanents_of
from ..state.objects.history import record
from ..state.schema.keys import (
    ATTACKED_LAST_TURN,
    ATTACKED_THIS_TURN,
    DAMAGE,
    DEATHTOUCHED,
    DELAYED,
    ECHO_DUE,
    GRANTED_PLAY,
    KEPT_MANA,
    LAST_ATTACKED,
    LAST_TURN,
    MANA_POOL,
    MARKED_MANA,
    NOW_ATTACKED,
    ON_OBJECT,
    ON_PLAYER,
    ON_POSITION,
    PLAYABLE,
    PREVENTS,
    REGENERATES,
    REPLACEMENTS,
    SADDLED,
    SCHEDULED,
    SUMMONING_SICK,
    THIS_TURN,
    TIME_OF_DAY,
    TIMELINE,
    TURNS_TAKEN,
    UNDERWENT,
)
from ..state.timeline import durations
from ..state.timeline.schedule import NO_COMBAT, NO_COMBAT_NEXT_TURN, unschedule

WAS_ACTIVE = "active"  # in `last_turn`, kept while it is day or night
_ASKED_OF_LAST_TURN = ("spells_cast", "life_gained", "life_lost")
_STATE = attrgetter("state")
_HEALED: dict[str, Any] = {DAMAGE: 0, DEATHTOUCHED: False, PREVENTS: 0, REGENERATES: 0, SADDLED: False}

# Given a duration and the player whom it calls "you", returns what it becomes, or "" if it is over.
Passing = Callable[[str, str], str]


def empty_mana_pools(run: Execution) -> None:
    """500.5."""
    for player, piece in enumerate(run.position.pieces[: len(run.position.players)]):
        if MANA_POOL in piece.state or MARKED_MANA in piece.state:
            kept = _outlasting(run, player, piece.state)
            run.position = change_all(
                run.position, {player: ON_PLAYER.after(Expiry.STEP, piece.state).merged({MANA_POOL: kept})}
            )


def _outlasting(run: Execution, player: int, state: Record) -> str:
    board = board_of(run)
    check_unread_replacements(run, "unspent", board.everything)
    rules = [rule for rule, context in board.statics(KeepUnspent) if rule.players.select(context, 1 << player)]
    if MARKED_MANA in state and (rules or KEPT_MANA in state):
        raise NotUnderstoodError("restricted mana that outlasts a step")
    pool = state.get(MANA_POOL, "")
    kept = unbraced("".join(still_kept(state.get(KEPT_MANA, EMPTY), pool).values()))
    letters = {letter for rule in rules if not rule.becomes for letter in rule.letters}
    changes = sorted({rule.becomes for rule in rules} - {""})
    lost = ""
    for letter in (Counter(unbraced(pool)) - Counter(kept)).elements():
        kept, lost = (kept + letter, lost) if letter in letters else (kept, lost + letter)
    if lost and changes:
        kept += choose_replacement(run, player, changes, [f"it becomes {braced(each)}" for each in changes]) * len(lost)
    return braced(kept)


def end_combat(run: Execution) -> None:
    """500.5a."""
    _end(run, lambda until, _: "" if until == "end_of_combat" else until)
    _stop_keeping_mana(run, "end_of_combat")
    if run.board.tags.get(WATCHES):
        for index in _holding(run.position.pieces, frozenset({UNDERWENT})):
            notes = run.position.pieces[index].state[UNDERWENT]
            update(run, index, {UNDERWENT: tuple([each for each in notes if "this combat" not in each])})
    _drop_keys(run, Expiry.COMBAT)


def begin_upkeep(run: Execution) -> None:
    active = run.position.active
    _end(run, lambda until, you: "" if (until, you) == ("your_next_upkeep", active) else until)


def begin_end_step(run: Execution) -> None:
    active = run.position.active
    _end(run, lambda until, you: "" if (until, you) == ("your_next_end_step", active) else until)


def end_turn_effects(run: Execution) -> None:
    """514.2. Damage and effects go at one time, since no state-based action is checked in between."""
    board = board_of(run)
    check_unread_replacements(run, "cleanup", board.everything)
    states = {index: board.pieces[index].state.merged(_HEALED) for index in _holding(board.pieces, frozenset(_HEALED))}
    for rule, context in board.statics(KeepDamage):
        for index in members(rule.objects.select(context, mask_of(states))):
            states[index] = states[index].merged({DAMAGE: board.pieces[index].state.get(DAMAGE)})
    run.position = change_all(run.position, states)
    _end(run, lambda until, _: "" if until in ("end_of_turn", "end_of_combat") else until)
    if _stop_keeping_mana(run, "end_of_turn", "end_of_combat"):
        empty_mana_pools(run)


def forget_turn(run: Execution) -> None:
    """Drop all that is about this turn, and keep of its history what text can ask about last turn."""
    if run.board.tags.get(READS_LAST_ATTACKS):
        _remember_attacks(run)
    before = run.position
    _drop_keys(run, Expiry.TURN)
    for index, player in enumerate(before.pieces[: len(before.players)]):
        history = player.state.get(THIS_TURN, EMPTY)
        facts = {fact: history[fact] for fact in _ASKED_OF_LAST_TURN if fact in history}
        if TIME_OF_DAY in before.state and player.id == before.active:
            facts[WAS_ACTIVE] = 1
        if facts:
            update(run, index, {LAST_TURN: Record(facts)})


def _remember_attacks(run: Execution) -> None:
    board, active = run.board, run.position.active
    for index in members(board.tags.get(ZONE_BATTLEFIELD, 0) | board.tags.get(ZONE_PHASED_OUT, 0)):
        state = board.pieces[index].state
        players = {*state.get(ATTACKED_LAST_TURN, ())} - {active} | ({active} if ATTACKED_THIS_TURN in state else set())
        update(run, index, {ATTACKED_LAST_TURN: tuple(sorted(players))})
    player = run.position.roster.index[active]
    update(run, player, {LAST_ATTACKED: board.pieces[player].state.get(NOW_ATTACKED)})


def count_turn(run: Execution, player: str) -> None:
    """Note that a player is about to begin a turn."""
    position = run.position
    if run.board.tags.get(READS_TURNS_TAKEN) or TURNS_TAKEN in position.state:
        taken = {
            each: turns_taken(position.state, position.players, each) + (each == player) for each in position.players
        }
        run.position = change_state(position, {TURNS_TAKEN: EMPTY.merged(taken)})


def begin_turn(run: Execution, player: str) -> None:
    shortened = {"your_next_turn": "", "end_of_your_next_turn": "end_of_turn"}
    _end(run, lambda until, you: shortened.get(until, until) if you == player else until)
    index = run.position.roster.index[player]
    while NO_COMBAT_NEXT_TURN in run.position.pieces[index].state.get(SCHEDULED, ()):
        run.position = record(unschedule(run.position, index, NO_COMBAT_NEXT_TURN), player, NO_COMBAT)
    end_summoning_sickness(run, permanents_of(run.board, player))


def end_summoning_sickness(run: Execution, permanents: int) -> None:
    """302.6. What ends it is also what makes an echo due (702.30a)."""
    board = run.board
    echoing = board.tags.get(KEYWORD_ECHO, 0)
    states = {
        index: board.pieces[index].state.merged({SUMMONING_SICK: False, ECHO_DUE: bool(echoing >> index & 1)})
        for index in members(permanents & board.tags.get(STATE_SUMMONING_SICK, 0))
    }
    run.position = change_all(run.position, states)


def pass_over_turn(run: Execution, player: str) -> None:
    """End what would have lasted into the turn of a player who has left."""
    _end(run, lambda until, you: "" if you == player and "your_next" in until else until)


def _stop_keeping_mana(run: Execution, *ends: str) -> bool:
    before = run.position
    for player, piece in enumerate(before.pieces[: len(before.players)]):
        if KEPT_MANA in piece.state:
            update(run, player, {KEPT_MANA: piece.state[KEPT_MANA].merged(dict.fromkeys(ends))})
    return run.position is not before


def _holding(pieces: Sequence[Piece], keys: frozenset[str]) -> list[int]:
    """Return the indexes of the pieces that have any of some keys. Most have none at all, and C passes over those."""
    keyed = compress(range(len(pieces)), map(_STATE, pieces))
    return [index for index in keyed if not keys.isdisjoint(pieces[index].state)]


def _drop_keys(run: Execution, moment: Expiry) -> None:
    position, players = run.position, len(run.position.players)
    pieces = position.pieces
    states = {
        index: ON_PLAYER.after(moment, pieces[index].state)
        for index in _holding(pieces[:players], ON_PLAYER.expiring(moment))
    }
    for index in _holding(pieces, ON_OBJECT.expiring(moment)):
        if index >= players:
            states[index] = ON_OBJECT.after(moment, pieces[index].state)
    position = change_all(position, states)
    if expired := ON_POSITION.expiring(moment).intersection(position.state):
        position = change_state(position, dict.fromkeys(expired))
    run.position = position


def _end(run: Execution, passing: Passing) -> None:
    """End or shorten whatever has a duration: effects, delayed triggers, replacements and permissions to play."""
    position = before = run.position
    changes: dict[str, Any] = {}
    if TIMELINE in position.state:
        items = [item if isinstance(item, str) else _effect_after(item, passing) for item in position.state[TIMELINE]]
        changes[TIMELINE] = tuple(filter(None, items))
    for key in (DELAYED, REPLACEMENTS):
        if key in position.state:
            instances = [_instance_after(position.board, instance, passing) for instance in position.state[key]]
            changes[key] = tuple(filter(None, instances))
    if any(position.state[key] != value for key, value in changes.items()):
        position = change_state(position, changes)
    for index in members(before.board.tags.get(STATE_GRANTED_PLAY, 0)):
        piece = position.pieces[index]
        grants = [
            each.merged({"until": passing(each["until"], each["player"])}) for each in piece.state.get(PLAYABLE, ())
        ]
        left = tuple(dict.fromkeys(each for each in grants if "until" in each))
        position = change(position, piece, {PLAYABLE: left, GRANTED_PLAY: bool(left)})
    run.position = before if position is before else durations.refresh(position)


def _effect_after(effect: Record, passing: Passing) -> Record:
    until = passing(effect["until"], effect.get("whose_turn") or effect.get("player", ""))
    if until == effect["until"]:
        return effect
    return Record(effect | {"until": until}) if until else EMPTY


def _instance_after(board: Board, instance: Record, passing: Passing) -> Record:
    if "dormant" in instance:
        until = "end_of_turn" if instance["dormant"].endswith("this turn") else "forever"
    else:
        until = instance.get("until") or getattr(instruction_of(board, instance, Instruction), "until", "") or "forever"
    after = passing(until, instance["controller"])
    return instance if after == until else instance.merged({"until": after}) if after else EMPTY
