"""Which triggered effects an event fires, and the queue in which they wait to be declared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ....model import edits
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import choices_read, walk
from ....model.position import Piece, Position
from ....model.records import EMPTY, Record
from ..language.abilities import Playable, Triggered
from ..language.facts import THAT_MANY
from ..language.tags import HAS_TRIGGER
from ..language.vocabulary import LEAVING_EVENTS, NOT_YET, PLAY_AREAS, SUBJECT
from ..state.board import NarutoBoard, SourceContext, board_of, last_teams, recall
from ..state.keys import AMOUNT, CLAUSE, DURING, LASTING, NAMED, NOTES, TEXT_OF, UNSURE, WAITING
from ..state.protection import targetable


def fired_by(
    context: Context, event: str, objects: int, amount: int, last_places: Mapping[int, Piece]
) -> Iterator[Record]:
    """Yield a waiting record for each trigger that an event fires, once for each object that it happens to."""
    board = board_of(context)
    heard = set()
    for trigger, record in _listeners(board, event, last_places):
        if trigger.stacks or (trigger, record["controller"]) not in heard:
            if not trigger.stacks:
                heard.add((trigger, record["controller"]))
            source, controller = (board.roster.index[record[key]] for key in ("source", "controller"))
            source_context = SourceContext(context, source, controller, record)
            source_context.bound = source_context.bound.merged({"#event": event})
            record = record.merged({AMOUNT: amount}) if amount and THAT_MANY in walk(trigger.script) else record
            if event in LEAVING_EVENTS and objects >> source & 1:
                record = record.merged(last_teams(board.characteristics[source].values, trigger))
            yield from _firings(trigger, source_context, record, objects, event.startswith("moves"))


def _firings(trigger: Triggered, context: SourceContext, record: Record, objects: int, moves: bool) -> list[Record]:
    """A trigger that fires `once` is about all the objects together. The size of a move is the cards that fit."""
    roster, notes = context.board.roster, record.get(NOTES, EMPTY)
    fired: list[Record] = []
    for id in roster.names(objects):
        one = record.merged({NOTES: notes.merged({SUBJECT: (id,)})})
        try:
            if _fires(trigger, context, roster.mask((id,))):
                fired.append(one.merged({"x": max(trigger.x.evaluate(context), 0)}) if trigger.x else one)
        except NotUnderstoodError as error:
            fired.append(one.merged({UNSURE: error.text}))
    if trigger.once and fired[1:] and not any(UNSURE in one for one in fired):
        ids = tuple(id for one in fired for id in one[NOTES][SUBJECT])
        fired = [fired[0].merged({NOTES: notes.merged({SUBJECT: ids})})]
    if moves and AMOUNT in record:
        return [one.merged({AMOUNT: len(one[NOTES][SUBJECT])}) for one in fired]
    return fired


def _fires(trigger: Triggered, source_context: SourceContext, subject: int) -> bool:
    source_context.bound = source_context.bound.merged({SUBJECT: subject})
    if not trigger.objects.select(source_context, subject) or not trigger.condition.holds(source_context):
        return False
    source_context.board.require_known("text", 1 << source_context.source)
    if not trigger.certain:
        raise NotUnderstoodError(trigger.text)
    return True


def _listeners(board: NarutoBoard, event: str, last_places: Mapping[int, Piece]) -> Iterator[tuple[Triggered, Record]]:
    """A card that has just left play still knows what it had noted and named there."""
    index_of = board.roster.index
    for id in board.roster.names(board.tags.get(HAS_TRIGGER, 0) | sum(1 << index for index in board.granted)):
        piece = board.pieces[index_of[id]]
        if index_of[id] not in board.granted and event not in board.reading(index_of[id]).mentioned:
            continue
        held = [one for one in board.abilities(index_of[id]) if isinstance(one.ability, Triggered)]
        for number, (ability, text_of) in enumerate(held, 1):
            if (
                isinstance(ability, Triggered)
                and event in ability.events
                and board.characteristics[index_of[id]].keeps(ability)
            ):
                record = Record(source=id, controller=piece.controller, ability=number)
                state = (piece if piece.zone in PLAY_AREAS else last_places.get(index_of[id], piece)).state
                notes = state.get(NOTES, EMPTY)
                notes = notes.merged({"user": (piece.state["user"],)}) if "user" in piece.state else notes
                memory: dict[str, Any] = {NOTES: notes, NAMED: state.get(NAMED)}
                yield ability, record.merged(memory | reference(board, id, ability, text_of))
    for record in board.state.get(LASTING, ()):
        ability = board.reading(index_of[record[TEXT_OF]]).clauses[record[CLAUSE] - 1]
        if isinstance(ability, Triggered) and event in ability.events and record[DURING] not in NOT_YET:
            number = len(board.reading(index_of[record["source"]]).triggered) + 1
            yield ability, record.merged({DURING: None, "ability": number})


def reference(board: NarutoBoard, source: str, ability: Playable, text_of: str) -> dict[str, object]:
    """Return the keys by which a record finds an ability: none for one printed on its source."""
    reading = board.reading(board.roster.index[text_of])
    if source == text_of and ability in reading.abilities:
        return {}
    return {TEXT_OF: text_of, CLAUSE: reading.clauses.index(ability) + 1}


def trigger_of(board: NarutoBoard, record: Record) -> Triggered | None:
    """Return the trigger that a waiting record or an entry names, if there is one."""
    index = board.roster.index.get(record.get(TEXT_OF, record["source"]), 0)
    if board.pieces[index].card is None:
        return None
    reading = board.reading(index)
    found = reading.clauses if TEXT_OF in record else reading.triggered
    number = record.get(CLAUSE, 0) if TEXT_OF in record else record["ability"]
    ability = found[number - 1] if 0 < number <= len(found) else None
    return ability if isinstance(ability, Triggered) else None


def queue(position: Position, fired: Sequence[Record]) -> Position:
    """Add triggers to those waiting, and drop any that has no target. Whoever must declare one gets priority."""
    waiting = (*position.state.get(WAITING, ()), *fired)
    if not waiting:
        return position
    board = position.board
    assert isinstance(board, NarutoBoard)
    kept = sorted(
        (one for one in waiting if _has_targets(board, one)), key=lambda one: one["controller"] != position.active
    )
    return edits.change_state(position, {WAITING: tuple(kept), **({"priority": kept[0]["controller"]} if kept else {})})


def _has_targets(board: NarutoBoard, record: Record) -> bool:
    trigger = trigger_of(board, record)
    if trigger is None or trigger.unread:
        return trigger is not None
    source, controller = (board.roster.index[record[key]] for key in ("source", "controller"))
    context = Context(board, source, controller)
    context.bound = recall(record, board.roster)
    try:
        return all(
            targetable(context, slot.filter.find(context)).bit_count() >= slot.least.evaluate(context)
            for slot in trigger.script.main.slots
            if not choices_read(slot)
        )
    except NotUnderstoodError:
        return True
