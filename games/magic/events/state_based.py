"""State-based actions (CR 704)."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....model.position import Piece, Position
from ....model.records import EMPTY
from ....solver.contract.execution import Execution, Listed
from ..language.tags import (
    COUNTER_DEFENSE,
    COUNTER_LORE,
    COUNTER_LOYALTY,
    COUNTER_MINUS_ONE,
    COUNTER_PLUS_ONE,
    KEYWORD_ASCEND,
    KEYWORD_ENGINES,
    REPLACES_LETHAL_DAMAGE,
    STATE_ATTACHED,
    STATE_BESTOWED,
    STATE_DEATHTOUCHED,
    STATE_DREW_FROM_NOTHING,
    STATE_LOST,
    STATE_MAY_RETURN,
    STATE_TOKEN,
    SUBTYPE_AURA,
    SUBTYPE_ROLE,
    SUBTYPE_SAGA,
    SUPERTYPE_LEGENDARY,
    SUPERTYPE_WORLD,
    TYPE_BATTLE,
    TYPE_CREATURE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
    ZONE_STACK,
)
from ..state.abilities.dungeons import TYPE_DUNGEON
from ..state.declaring.targeting import may_attach, plainly_fits
from ..state.indexes.sba_index import LETHAL_DAMAGE, LOSES, OTHER_SBA, ZERO_TOUGHNESS, sba_tags
from ..state.indexes.trigger_index import final_chapter
from ..state.objects.board import MagicBoard, board_of, permanents_of
from ..state.objects.designations import PERMANENTS_TO_ASCEND
from ..state.objects.preparation import preparer_of
from ..state.objects.trigger_instances import live_instances, needed_ids
from ..state.schema.keys import (
    ATTACHED_TO,
    BESTOWED,
    CITYS_BLESSING,
    COUNTERS,
    DAMAGE,
    DEATHTOUCHED,
    DELAYED,
    DREW_FROM_NOTHING,
    LIFE,
    MAY_RETURN,
    SPEED,
    TIMELINE,
)
from ..state.timeline import durations, zones
from .damage import damage_to_kill
from .day_and_night import follow_the_time_of_day
from .destruction import put_into_graveyard, replace_destruction
from .execution import by_id, narrate, update
from .players.dungeons import complete_dungeons
from .replacements import check_unread_replacements, exempt
from .ring import clear_ring_bearers
from .status import attach, lose_game, remove_counters
from .zone_changes import move, wants_commander_back

_MOST_ROUNDS = 10_000
_SHRINKS = re.compile(r"/[-−]|\bbase (power and )?toughness|\b(is|are) (an? )?\d/\d")
_SHIELDS = re.compile(r"\bprotection\b|\bcan't be (enchanted|equipped)|\b(isn't|aren't|loses?)\b")
_HARMLESS = frozenset({"tapped", "untapped", "triggered", "removed", "shielded", "prevented", "life"})


def losers(position: Position) -> tuple[str, ...]:
    """Return the players who have lost, or will when state-based actions are next checked."""
    board = board_of(position)
    losing = board.tags.get(LOSES, 0) and _beaten(board)
    if not losing and not board.tags.get(STATE_LOST):
        return ()
    return board.roster.names(board.tags.get(STATE_LOST, 0) | losing & ~exempt(board, "losing", losing))


def _beaten(board: MagicBoard) -> int:
    """Return the players whom a state-based action would make lose."""
    losing = board.tags[LOSES]
    for player in members(exempt(board, "lifeless", losing)):
        known = board.characteristics[player]
        losing &= ~((LOSES not in sba_tags(known.tags, {**known.values, LIFE: 1})) << player)
    return losing


def perform_state_based_actions(run: Execution) -> None:
    """Perform them all at one time, and again until none applies."""
    if TIMELINE in run.position.state:
        clear_ring_bearers(run)
    for _ in range(_MOST_ROUNDS):
        before = run.position = durations.refresh(run.position)
        _one_round(run, board_of(before))
        if run.position is before:
            return
    raise NotUnderstoodError("state-based actions that never end")


def _one_round(run: Execution, board: MagicBoard) -> None:
    tags = board.tags
    permanents = tags.get(ZONE_BATTLEFIELD, 0)
    if tags.get(LOSES) and (losing := _beaten(board) & ~tags.get(STATE_LOST, 0)):
        lose_game(run, losing)
    zero_toughness, lethally_damaged = tags.get(ZERO_TOUGHNESS, 0), tags.get(LETHAL_DAMAGE, 0)
    if tags.get(REPLACES_LETHAL_DAMAGE):
        lethally_damaged = _lethally_damaged(board, permanents & tags.get(TYPE_CREATURE, 0) & ~zero_toughness)
    if board.uncertainties:
        sure = _with_known_toughness(run, board, permanents & tags.get(TYPE_CREATURE, 0))
        zero_toughness, lethally_damaged = zero_toughness & sure, lethally_damaged & sure
    legends = permanents & tags.get(SUPERTYPE_LEGENDARY, 0)
    if not (zero_toughness or lethally_damaged or tags.get(OTHER_SBA) or legends & legends - 1):
        return
    if follow_the_time_of_day(run):
        return
    for index in members(permanents & tags.get(KEYWORD_ASCEND, 0)):
        ascend(run, board.controller_of(index))
    for index in members(permanents & tags.get(KEYWORD_ENGINES, 0)):
        if SPEED not in run.position.pieces[board.controller_of(index)].state:
            update(run, board.controller_of(index), {SPEED: 1})  # 702.179a
    strays, loose = _wrongly_attached(run, board, permanents)
    leaving = zero_toughness | strays | _exhausted(run, board, permanents)
    leaving |= _duplicates(run, board, permanents, leaving | lethally_damaged)
    finished = _finished_sagas(run, board, permanents & tags.get(SUBTYPE_SAGA, 0))
    if lethally_damaged:
        destroyed, armor = replace_destruction(run, lethally_damaged & ~leaving, regenerable=True, by_effect=False)
        leaving |= destroyed | armor
    if leaving:
        put_into_graveyard(run, leaving)
    if finished & ~leaving:
        put_into_graveyard(run, finished & ~leaving, "sacrifice")
    for index in members(loose & ~leaving):
        _unattach(run, index)
    _tidy(run, board, ~leaving & ~finished)
    if tags.get(TYPE_DUNGEON):
        complete_dungeons(run)
    for index in by_id(run.position, tags.get(STATE_MAY_RETURN, 0)):
        update(run, index, {MAY_RETURN: False})
        if wants_commander_back(run, index, "now"):
            move(run, 1 << index, "command")


def _lethally_damaged(board: MagicBoard, creatures: int) -> int:
    hurt = [index for index in members(creatures) if board.value(DAMAGE, index) >= damage_to_kill(board, index)]
    return mask_of(hurt) | creatures & board.tags.get(STATE_DEATHTOUCHED, 0)


def ascend(run: Execution, player: int) -> None:
    """702.131."""
    piece = run.position.pieces[player]
    if CITYS_BLESSING not in piece.state and permanents_of(run.board, piece.id).bit_count() >= PERMANENTS_TO_ASCEND:
        update(run, player, {CITYS_BLESSING: True})
        narrate(run, "ascended", player, "gets the city's blessing")


def _with_known_toughness(run: Execution, board: MagicBoard, creatures: int) -> int:
    """Leave out creatures whose toughness is in doubt. They were alive, so only one that was just hurt is a worry."""
    doubtful = 0
    for uncertainty in board.uncertainties:
        if uncertainty.attribute == "toughness":
            doubtful |= uncertainty.about & creatures
    board.require_known("toughness", doubtful & (_touched(run) | _newly_doubted(run, board, _SHRINKS)))
    return creatures & ~doubtful


def _touched(run: Execution) -> int:
    """Return the objects to which something has just happened that could make a state-based action apply."""
    return run.position.roster.mask(tuple(event.subject for event in run.events if event.kind not in _HARMLESS))


def _newly_doubted(run: Execution, board: MagicBoard, words: re.Pattern[str]) -> int:
    """Return the other objects that the unread text of a permanent which has just entered could be about."""
    entered = board.roster.mask(tuple([event.subject for event in run.events if event.kind == "entered"]))
    texts = {each.text for index in members(entered) for each in board.characteristics[index].abilities}
    reaches = [about for _, about, text in board.uncertainties if text in texts and words.search(text)]
    return reduce(or_, reaches, 0) & ~entered


def _wrongly_attached(run: Execution, board: MagicBoard, permanents: int) -> tuple[int, int]:
    """Return the Auras that go to the graveyard, and the other permanents that become unattached."""
    auras = permanents & board.tags.get(SUBTYPE_AURA, 0)
    wrong = 0
    for index in members(auras | permanents & board.tags.get(STATE_ATTACHED, 0)):
        host = board.roster.index.get(board.pieces[index].state.get(ATTACHED_TO, ""))
        try:
            wrong |= (host is None or not (plainly_fits(board, index, host) or may_attach(board, index, host))) << index
        except NotUnderstoodError:
            if (_touched(run) | _newly_doubted(run, board, _SHIELDS)) & (1 << index | 1 << (host or 0)):
                raise
    strays = wrong & auras & ~board.tags.get(STATE_BESTOWED, 0)
    return strays, wrong & ~strays


def _unattach(run: Execution, index: int) -> None:
    update(run, index, {BESTOWED: False})
    attach(run, index, None)
    narrate(run, "unattached", index, "becomes unattached")


def _exhausted(run: Execution, board: MagicBoard, permanents: int) -> int:
    """Return the planeswalkers without loyalty and the battles without defense."""
    tags = board.tags
    battles = permanents & tags.get(TYPE_BATTLE, 0) & ~tags.get(COUNTER_DEFENSE, 0)
    if battles:  # 704.5v
        battles &= ~board.roster.mask(tuple([instance["source"] for instance in live_instances(run.position)]))
    return battles | permanents & tags.get(TYPE_PLANESWALKER, 0) & ~tags.get(COUNTER_LOYALTY, 0)


def _duplicates(run: Execution, board: MagicBoard, permanents: int, dying: int) -> int:
    """Return what the legend rule, the world rule and the rule for Roles put into the graveyard."""
    tags, pieces, leaving = board.tags, board.pieces, 0
    legends = permanents & tags.get(SUPERTYPE_LEGENDARY, 0)
    if legends & legends - 1:
        legends &= ~exempt(board, "legend_rule", legends)
        names = {
            index: (pieces[index].controller, board.characteristics[index].form.name) for index in members(legends)
        }
        for group in _groups(names):
            check_unread_replacements(run, "legend_rule", group)
            player, prompt = board.controller_of(members(group)[0]), "Choose the legendary permanent to keep"
            survivors_first = board.roster.names(group & ~dying) + board.roster.names(group & dying)
            kept = run.choose(player, "legend", prompt, Listed(survivors_first))
            leaving |= group & ~(1 << board.roster.index[kept])
    if rivals := permanents & (tags.get(SUPERTYPE_WORLD, 0) | tags.get(SUBTYPE_ROLE, 0)):
        for group in _groups({index: _rivalry(board, index) for index in members(rivals)}):
            leaving |= mask_of(board.in_order(group)[:-1])
    return leaving


def _rivalry(board: MagicBoard, index: int) -> tuple[str, str]:
    piece = board.pieces[index]
    return (
        ("", "")
        if SUPERTYPE_WORLD in board.characteristics[index].tags
        else (piece.controller, piece.state.get(ATTACHED_TO, ""))
    )


def _groups(keys: dict[int, tuple[str, str]]) -> Iterator[int]:
    """Yield each set of two or more objects that have one key."""
    for key in sorted(set(keys.values())):
        group = mask_of(index for index in keys if keys[index] == key)
        if group & group - 1:
            yield group


def _finished_sagas(run: Execution, board: MagicBoard, sagas: int) -> int:
    finished = 0
    for index in members(sagas):
        final = final_chapter(board.characteristics[index].abilities)
        pending = any(
            instance["source"] == board.roster.ids[index]
            for instance in live_instances(run.position)
            if "ability" in instance
        )
        if final and not pending and (board.value(COUNTER_LORE, index) or 0) >= final:
            finished |= 1 << index
    return finished


def _tidy(run: Execution, board: MagicBoard, staying: int) -> None:
    """Cancel opposite counters, and forget what only this check needed to know."""
    tags = board.tags
    for index in members(staying & tags.get(COUNTER_PLUS_ONE, 0) & tags.get(COUNTER_MINUS_ONE, 0)):
        counters = run.position.pieces[index].state.get(COUNTERS, EMPTY)
        for kind in ("+1/+1", "-1/-1"):
            remove_counters(run, 1 << index, kind, min(counters.get("+1/+1", 0), counters.get("-1/-1", 0)))
    for index in members(staying & (tags.get(STATE_DEATHTOUCHED, 0) | tags.get(STATE_DREW_FROM_NOTHING, 0))):
        update(run, index, {DEATHTOUCHED: False, DREW_FROM_NOTHING: False})


def remove_spent_tokens(run: Execution) -> None:
    """Make tokens and copies that have left the battlefield and the stack cease to exist.

    One that a trigger or a temporary effect still names is kept, where no rule can see it, until that is over.
    """
    tags = run.board.tags
    spent = tags.get(STATE_TOKEN, 0) & ~tags.get(ZONE_BATTLEFIELD, 0) & ~tags.get(ZONE_STACK, 0)
    if not spent:
        return
    named = {id for instance in live_instances(run.position) for id in needed_ids(instance)}
    named.update(instance["source"] for instance in run.position.state.get(DELAYED, ()))
    named.update(piece.state["source"] for piece in run.position.pieces if "source" in piece.state)
    pieces: list[Piece] = [run.position.pieces[index] for index in by_id(run.position, spent)]
    for piece in pieces:
        if piece.id not in named and not (piece.zone == "exile" and preparer_of(run.board, piece.id) is not None):
            narrate(run, "ceased", run.position.roster.index[piece.id], "ceases to exist")
            run.position = zones.cease(run.position, piece.id)
