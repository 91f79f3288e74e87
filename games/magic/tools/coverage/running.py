"""Run each ability of a card on the stage, and report the first unknown or exception that it comes to.

The card is cast and its abilities are activated by legal plays. What the stage gives no occasion for, such as a trigger
or a spell with no target there, is put on the stack directly. Whatever lasts is then lived with for two turns.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from .....model.abilities import Script, Slot
from .....model.bits import members
from .....model.cards import Card
from .....model.edits import change, change_state, piece_of
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import Filter, Tagged, This
from .....model.plays import Play
from .....model.position import STACK, Piece, Position
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Choice
from .....solver.legality.api import apply, plays
from .....solver.legality.space import PlaySpace, blocks_of
from .....solver.resolution.resolver import resolve
from .....solver.turn.spaces import MoveSpace
from .....solver.turn.tree import PASS, Node, root
from ....common.examining import fault_of
from ...costs.optional_payments import MayPay
from ...costs.receipts import PARTICIPLES
from ...effects.cards import CLASH_WON
from ...effects.chance import FlipCoin, RollDie
from ...effects.choosing import Vote
from ...effects.flow import Either, May
from ...events import actions
from ...events.execution import RuleExecution
from ...events.stack_entries import naming
from ...events.triggers.announcements import COUNTED_SPELLS
from ...events.triggers.triggering import instance_for
from ...language.abilities import Ability, Activated, Keyword, Spell, Static, Triggered
from ...language.compiled import read
from ...language.tags import KIND_ABILITY, KIND_SPELL, STATE_LOST, ZONE_EXILE, ZONE_GRAVEYARD, ZONE_PLAYER, ZONE_STACK
from ...state.abilities.as_cast import asked_as_cast
from ...state.abilities.mana_production import is_mana_ability
from ...state.abilities.scripts import numbered
from ...state.abilities.trigger_conditions import (
    CAUSER,
    EARLIER_SPELLS,
    OTHER,
    PLAYER,
    SUBJECT,
    AtStep,
    GameEvent,
    OnEvent,
    StateHolds,
    alternatives,
    earlier_own,
    event_names,
)
from ...state.indexes.trigger_index import triggers_among
from ...state.objects.board import board_of
from ...state.objects.last_known import snapshot
from ...state.objects.receipts import MANA_MAKERS
from ...state.objects.trigger_instances import InstanceContext, remember
from ...state.schema.keys import (
    AS_CAST,
    DELAYED,
    ENTERED_THIS_TURN,
    FACE,
    MANA_POOL,
    RECEIPT,
    REPLACEMENTS,
    SUMMONING_SICK,
    TIMELINE,
    UNLOCKED,
    WAITING,
)
from ...state.timeline import zones
from ...turn.resolving import begin
from .stage import WORKOUT

Fault = tuple[str, str]  # the text of a clause, and what is wrong with it
_CARD = "examined"
_MOST_PLAYS, _MOST_RESOLUTIONS, _MOST_DECISIONS = 6, 12, 60
_LANDS = 10
_MAKER = "a-play-3"
_PAID = dict.fromkeys(PARTICIPLES.values(), "a-graveyard-0")
_ALL_COLORS = Record(mana="{W}{U}{B}{R}{G}", counters=1)
_OF_SPELLS = ("cast", "copy", "counter")
_MOVES = ("leave", "arrive", "discard", "cycle", "mill", "sacrifice")


def failures(card: Card, stage: Position) -> Iterator[Fault]:
    for number, face in enumerate(read(card).faces):
        is_spell = not face.types.isdisjoint(("instant", "sorcery"))
        for ability in face.abilities:
            if not _has_passed(ability) and (fault := fault_of(partial(_run, ability, card, number, is_spell, stage))):
                yield ability.text, fault
                return
    if any(face.abilities for face in read(card).faces) and (fault := fault_of(partial(_play_card, card, stage))):
        yield (
            next((each.text for face in read(card).faces for each in face.abilities if isinstance(each, Spell)), ""),
            fault,
        )


def _has_passed(ability: Ability) -> bool:
    """A keyword that is only had, such as flying, has no text of its own to run."""
    return isinstance(ability, Keyword) and not triggers_among((ability,))


def _run(ability: Ability, card: Card, face: int, is_spell: bool, stage: Position) -> None:
    if isinstance(ability, Spell):
        _force(_with_card(stage, card, face, "hand"), ability.script, Record(action="cast"))
        return
    zone = "battlefield" if not is_spell and "battlefield" in ability.zones else next(iter(ability.zones), "hand")
    position = _with_card(stage, card, face, "graveyard" if zone in ("battlefield", STACK) and is_spell else zone)
    if isinstance(ability, Activated):
        _activate(position, ability, card, face)
    for triggered in triggers_among((ability,)):
        _trigger(position, triggered)
    if isinstance(ability, Static) and ability.zones:
        _live_with(position)


def _with_card(stage: Position, card: Card, face: int, zone: str) -> Position:
    """Put the card in a zone. A permanent enters as it would if it had been cast, but triggers nothing."""
    shown: dict[str, Any] = {FACE: card.faces[face].name} if face and card.layout != "split" else {}
    shown |= {UNLOCKED: (card.faces[face].name,)} if card.layout == "split" and zone == "battlefield" else {}
    position = zones.create(stage, Piece(_CARD, card, STACK if zone == "battlefield" else zone, "A", "A", EMPTY))
    if zone != "battlefield":
        return position
    position = change(
        position, piece_of(position, _CARD), {RECEIPT: _paid(stage), AS_CAST: (1,) * len(asked_as_cast(card))}
    )
    shown |= {RECEIPT: _paid(stage)}
    run = RuleExecution(position, position.roster.index[_CARD], 0)
    actions.enter(run, 1 << run.source, 0, state=shown)
    _require_known(run.position)
    position = change_state(run.position, {WAITING: None})
    return change(position, piece_of(position, _CARD), {SUMMONING_SICK: None, ENTERED_THIS_TURN: None})


def _paid(position: Position) -> Record:
    """Return the receipt of a spell that was paid for with one mana of each colour, all from a land."""
    maker = Record(id=_MAKER, was=snapshot(board_of(position), position.roster.index[_MAKER]))
    return _ALL_COLORS.merged({"objects": Record({MANA_MAKERS: (maker,) * 5})})


def _require_known(position: Position) -> None:
    for instance in position.state.get(WAITING, ()):
        if "doubt" in instance:
            raise NotUnderstoodError(instance["doubt"])


# Legal plays


def _listed(position: Position, source: str | None = None) -> PlaySpace:
    space = plays(position, source)
    for text in space.unknown.values():
        raise NotUnderstoodError(text)
    return space


def _varied(space: PlaySpace, key: Callable[[Any], Hashable]) -> list[Play]:
    """Return a play of each kind, with as many targets and extra costs as it can have."""
    blocks = {key(block.head): block for block in blocks_of(space) if block.size and (block.head.x or 0) < 3}
    return [block.nth(block.size - 1) for block in list(blocks.values())[:_MOST_PLAYS]]


def _play_card(card: Card, stage: Position) -> None:
    """Play it in each way that it can be, from the hand and, if it speaks of that, from the graveyard."""
    text = " ".join(face.text for face in card.faces)
    if re.search(r"mana (from|produced)|\{S\}", text):  # mana in a pool has no known sources
        stage = change(stage, stage.pieces[0], {MANA_POOL: None})
        for number in range(_LANDS):
            stage = zones.create(stage, replace(piece_of(stage, "a-play-3"), id=f"land-{number}"))
    for zone in ("hand", "graveyard")[: 1 + ("from your graveyard" in text)]:
        position = _with_card(stage, card, 0, zone)
        for play in _varied(_listed(position, _CARD), lambda head: (head.action, head.face, head.alternative)):
            _settled(apply(position, play))


def _activate(position: Position, ability: Activated, card: Card, face: int) -> None:
    if is_mana_ability(ability):
        spent = change(position, position.pieces[0], {MANA_POOL: None})
        _listed(spent, "a-hand-0")
        return
    number = numbered(read(card).faces[face].abilities).index(ability) + 1
    found = _varied(_listed(position, _CARD), lambda head: (head.action, head.ability))
    play = next((play for play in found if play.action == "activate" and play.ability == number), None)
    if play is None or ability.script.modes:
        _force(position, ability.script, Record(action="activate", source=_CARD, **naming(ability, number, card, face)))
    else:
        _follow_up(position, _settled(apply(position, play)))


def _settled(position: Position) -> Position:
    """Declare every trigger and resolve the stack."""
    for _ in range(_MOST_RESOLUTIONS):
        if WAITING in position.state and (space := _listed(position)):
            position = apply(position, space[space.count - 1])
        elif position.board.tags.get(ZONE_STACK):
            resolution = resolve(position)
            if resolution.outcome == "unknown":
                raise NotUnderstoodError(resolution.unknown)
            position = resolution.position
        else:
            break
    return position


# What is put on the stack directly


def _trigger(position: Position, ability: Triggered) -> None:
    board, source = board_of(position), position.roster.index[_CARD]
    if ability not in triggers_among(board.characteristics[source].abilities):
        return  # it has entered as a copy of something else
    for event in alternatives(ability.event)[:2]:
        staged, names, known = position, {PLAYER: 1} if isinstance(event, AtStep) else {}, EMPTY
        if isinstance(event, StateHolds):
            event.condition.holds(board.standpoint(source))
        elif isinstance(event, OnEvent):
            staged, names, known = _occasion(position, event)
        parts = remember(board.roster, names, (ability.script, ability.condition))
        instance = instance_for(board, source, ability).merged({**parts, "known": known})
        if ability.condition is not None:
            ability.condition.holds(InstanceContext(staged.board, instance))
        _force(staged, ability.script, Record(action="trigger", source=_CARD, trigger=instance))


def _occasion(position: Position, event: OnEvent) -> tuple[Position, dict[str, Any], Record]:
    """Make up an event, and see that it can be matched.

    Return the position after it, the names of its parts, and the last known information of what it moved.
    """
    spell = _CARD if event.subject == This() and event.kind in _OF_SPELLS else "a-hand-2"
    if event.kind in (*_OF_SPELLS, "activate", "activate_mana", "target"):
        position = _cast(position, spell)
    index, context = position.roster.index, board_of(position).standpoint(position.roster.index[_CARD])
    context.bound = Record({SUBJECT: 1 << index["a-play-0"], OTHER: 1 << index["b-play-0"], PLAYER: 1})

    def part(filter: Filter | None, otherwise: str) -> int:
        found = 0 if filter is None else filter.find(context)
        return index[otherwise] if not found or found >> index[otherwise] & 1 else members(found)[0]

    subject = index[spell] if event.kind in _OF_SPELLS else part(event.subject, "a-play-0")
    other = (
        index[spell] if event.kind in ("cast", "activate", "activate_mana", "target") else part(event.other, "b-play-0")
    )
    other = other if event.other or event.other_nouns or event.kind in ("damage", "attack", "cast") else -1
    numbers = Record(dict.fromkeys((EARLIER_SPELLS, CLASH_WON, *map(earlier_own, COUNTED_SPELLS)), 1) | {CAUSER: 2})
    game_event = GameEvent(event.kind, subject, part(event.player, "A"), other, 1, event.needs, numbers)
    context.bound = Record(names := event_names(game_event))
    event.matches(context, game_event)
    if event.kind not in _MOVES:
        return position, names, EMPTY
    piece, zone = position.pieces[subject], next((it[3:] for it in event.needs if it.startswith("to:")), "graveyard")
    known = Record({piece.id: snapshot(context.board, subject)})
    return zones.move(position, piece, zone), names, known


def _cast(position: Position, id: str) -> Position:
    piece = piece_of(position, id)
    aimed = Record(action="cast", receipt=_paid(position)).merged({"targets": (("B",),) * (id != _CARD)})
    return zones.move(position, piece, STACK, piece.owner, state=aimed)


def _force(position: Position, script: Script, keys: Record) -> None:
    """Carry out each mode, once agreeing to everything and, if it offers anything, once declining."""
    declines = any(isinstance(node, May | MayPay | Either | FlipCoin | RollDie | Vote) for node in walk(script))
    choices: list[tuple[int, ...]] = [(number,) for number in range(1, len(script.modes) + 1)]
    for modes in choices or [()]:
        for chooser in (None, _last_option)[: 1 + declines]:
            staged = _with_entry(position, script, keys.merged({"modes": modes, "x": 2}))
            run = begin(staged, piece_of(staged, _entry_id(keys)), chooser)
            if keys["action"] != "trigger":
                run.bound = (
                    {name: staged.roster.mask((id,)) for name, id in _PAID.items()} | {"that much": 1} | run.bound
                )
            for mode, run.first_slot in script.parts(modes):
                mode.effect.perform(run)
            if chooser is None:
                _follow_up(position, _settled(_cleared(run.position, _entry_id(keys))))


def _last_option(choice: Choice) -> Any:
    return choice.options[choice.options.count - 1]


def _entry_id(keys: Record) -> str:
    return _CARD if keys["action"] == "cast" else "ability"


def _with_entry(position: Position, script: Script, keys: Record) -> Position:
    """Put a spell or ability on the stack with targets that fit, or failing that with any."""
    card, id = piece_of(position, _CARD), _entry_id(keys)
    slots = [(slot, first) for mode, first in script.parts(keys.get("modes", ())) for slot in mode.slots]
    if any(
        Tagged(ZONE_STACK) in walk(slot) or Tagged(KIND_SPELL) in walk(slot) or Tagged(KIND_ABILITY) in walk(slot)
        for slot, _ in slots
    ):
        position = _cast(position, "b-hand-2")
    keys = keys.merged({RECEIPT: _paid(position), AS_CAST: (1,) * len(asked_as_cast(card.card)) if card.card else ()})
    if id == _CARD:
        position = zones.move(position, card, STACK, "A", state=keys)
    else:
        position = zones.create(position, Piece(id, card.card, STACK, "A", "A", keys))
    view = begin(position, piece_of(position, id), None)
    shares: dict[str, int] = {}
    for slot, view.first_slot in slots:
        found = slot.in_force(view).filter.find(view) & ~(1 << position.roster.index[id]) & ~sum(view.targets)
        chosen = position.roster.names(found)[-1:] or (_stand_in(slot),)
        view.targets += (position.roster.mask(chosen),)
        shares |= dict.fromkeys(chosen, 1)
    targets = tuple(map(position.roster.names, view.targets))
    return change(position, piece_of(position, id), {"targets": targets, "distribution": Record(shares)})


def _stand_in(slot: Slot) -> str:
    places = {ZONE_GRAVEYARD: "a-graveyard-3", ZONE_EXILE: "a-graveyard-3", ZONE_PLAYER: "B", KIND_SPELL: "b-hand-2"}
    places |= {KIND_ABILITY: "b-hand-2"}
    return next((id for tag, id in places.items() if Tagged(tag) in walk(slot.filter)), "b-play-0")


def _cleared(position: Position, id: str) -> Position:
    entry = piece_of(position, id)
    if id != _CARD and entry.zone == STACK:
        position = zones.cease(position, id)
    if _CARD in position.roster.index and piece_of(position, _CARD).zone == STACK:
        position = zones.move(position, piece_of(position, _CARD), "graveyard")
    run = RuleExecution(position, 0, 0)
    actions.prepare_priority(run, "A")
    return run.position


# What lasts


def _follow_up(before: Position, after: Position) -> None:
    """Effects that only change numbers, types and abilities have been applied by now. The others wait for events."""
    effects = [item for item in after.state.get(TIMELINE, ()) if not isinstance(item, str)]
    is_waiting = any("rule" in item or "restrictions" in item or "while" in item for item in effects)
    if is_waiting or any(after.state.get(key) != before.state.get(key) for key in (DELAYED, REPLACEMENTS)):
        _live_with(after)


def _live_with(position: Position) -> None:
    """Let common events happen, then play on through both players' combats."""
    if position.board.tags.get(STATE_LOST):
        return
    _listed(position)
    run = RuleExecution(zones.create(position, Piece("workout", WORKOUT, STACK, "A", "A", EMPTY)), 0, 0)
    node, rng = root(Node, _settled(run.position), 0, "game", False), Random(0)
    for _ in range(_MOST_DECISIONS):
        if node.unknown:
            raise NotUnderstoodError(node.unknown)
        if node.over or (node.position.turn, node.position.phase) == (position.turn + 2, "main1"):
            return
        if node.kind != "priority" and isinstance(node.moves, MoveSpace):
            for text in node.moves.unknown.values():
                raise NotUnderstoodError(text)
        node = node.after(PASS if node.kind == "priority" else node.random_move(rng))
