"""Bring a position that was read from a file to its one stored form, and find what is wrong with it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from ....model.cards import Card
from ....model.edits import change, change_state, piece_of, put, stack_of
from ....model.errors import InputError, NotUnderstoodError, suggestion
from ....model.pool import fold
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record, thaw
from ....solver.contract.execution import Execution
from ...common.formats.decklists import SIDEBOARD
from ..events.stack_entries import action_of, script_of
from ..language.printed import DUNGEON, is_dungeon
from ..plays.spells import card_offers
from ..state.abilities.dungeons import rooms_of
from ..state.objects.designations import USUAL_LIFE
from ..state.objects.printed_forms import face_number
from ..state.objects.stored_faces import face_keys
from ..state.schema.keys import (
    ATTACHED_TO,
    BASE_CONTROLLER,
    CAST_FROM,
    DUNGEONS,
    FACE,
    MELDS_INTO,
    ROOM,
    RULES,
    STARTING_LIFE,
    TIMELINE,
    TOKEN,
)
from ..state.timeline import durations, zones

_MELDS_INTO = re.compile(r"\bmeld them into ([^.]+)\.")
_TURNED = ("transform", "modal_dfc", "flip")


def implied_keys(card: Card, name: str, zone: str) -> dict[str, Any]:
    """A spell or permanent that a file calls by a later face's name shows that face."""
    layouts = _TURNED if zone == zones.BATTLEFIELD else (*_TURNED, "split", "adventure") if zone == STACK else ()
    named = [face.name for face in card.faces[1:] if fold(face.name) == fold(name) != fold(card.faces[0].name)]
    return {"face": named[0]} if named and card.layout in layouts else {}


def related_keys(card: Card, find: Callable[[str], list[Card]]) -> dict[str, Any]:
    """A meld card carries the combined back face, which card files list as a card of its own (712.4).

    A card that leads into dungeons carries those, until `prepare` gathers them on the position.
    """
    if _leads_into_dungeons(card):
        faces = [each.faces[0] for each in find(DUNGEON) if is_dungeon(each.faces[0].type_line)]
        return {DUNGEONS: [thaw(face_keys(face)) for face in faces]} if faces else {}
    named = _MELDS_INTO.search(card.faces[0].text) if card.layout == "meld" else None
    found = find(named[1]) if named else []
    return {MELDS_INTO: thaw(face_keys(found[0].faces[0]))} if found else {}


def _leads_into_dungeons(card: Card) -> bool:
    return any(
        "nture into " in face.text
        or "ntures into " in face.text
        or "the initiative" in face.text
        or "Leads to" in face.text
        for face in card.faces
    )


def _with_dungeons(position: Position) -> Position:
    carriers = [piece for piece in position.pieces if DUNGEONS in piece.state]
    for piece in carriers:
        position = change(position, piece, {DUNGEONS: None})
    faces = position.state.get(DUNGEONS) or (carriers[0].state[DUNGEONS] if carriers else ())
    return (
        change_state(position, {DUNGEONS: tuple(sorted(faces, key=lambda face: face["name"]))}) if faces else position
    )


def read_object(card: Card, zone: str, keys: dict[str, Any]) -> dict[str, Any]:
    """Give a planeswalker or battle its printed counters, unless the file says how many it has."""
    counters = keys.get("counters") or EMPTY
    if zone == zones.BATTLEFIELD:
        counters = _default_counters(card, keys) | counters
    return keys | {"counters": EMPTY.merged(counters)}


def write_object(piece: Piece, keys: dict[str, Any]) -> dict[str, Any]:
    if piece.zone == zones.BATTLEFIELD and piece.card is not None and (defaults := _default_counters(piece.card, keys)):
        return keys | {"counters": dict.fromkeys(defaults, 0) | keys.get("counters", {})}
    return keys


def _default_counters(card: Card, keys: dict[str, Any]) -> Record:
    printed = card.faces[face_number(card, keys.get("face"))].fields
    if keys.get("face_down") or not ("loyalty" in printed or "defense" in printed):
        return EMPTY
    return zones.printed_counters(Piece("", card, zones.BATTLEFIELD, "", "", EMPTY.merged({"face": keys.get("face")})))


def update(position: Position, piece: Piece, changes: Record) -> Position:
    """Carry out `Position.update`."""
    if changes.get("counters"):
        changes = Record(changes | {"counters": EMPTY.merged(changes["counters"])})
    if "attached_to" in changes or "face" in changes or "face_down" in changes:
        changed = piece_of(change(position, piece, changes), piece.id)
        if faults := list(_object_faults(changed)):
            raise InputError(*faults)
        if changed.state != piece.state:
            return zones.turn_over(position, piece, changes | _stored_face(changed))
    position = change(position, piece, changes)
    return durations.refresh(position) if TIMELINE in position.state else position


def prepare(position: Position) -> Position:
    faults = [fault for piece in position.pieces for fault in _object_faults(piece)]
    for piece in position.pieces:
        if changes := _stored_face(piece):
            position = change(position, piece, changes)
    position = durations.stamp_all(_with_dungeons(change_state(position, _stored_state(position))))
    faults += _timeline_faults(position)
    for entry in stack_of(position):
        faults += _share_faults(entry)
    if faults:
        raise InputError(*faults)
    for entry in stack_of(position):
        try:
            position = change(position, entry, complete_entry(position, entry))
            faults += _script_faults(position, piece_of(position, entry.id))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return durations.refresh(_with_base_controllers(position))


def _stored_state(position: Position) -> dict[str, Any]:
    timeline = [
        item if isinstance(item, str) else Record({key: value for key, value in item.items() if value is not None})
        for item in durations.timeline_of(position)
    ]
    life = position.state.get(STARTING_LIFE)
    return {
        STARTING_LIFE: life != USUAL_LIFE and life,
        "timeline": tuple(timeline),
        "rules": "classic" if position.state.get(RULES) == "classic" else None,
    }


def _stored_face(piece: Piece) -> dict[str, Any]:
    """Off the stack, the front face goes without saying, and so does a dungeon's topmost room."""
    if ROOM in piece.state and (rooms := rooms_of(piece.card)) and piece.state[ROOM] == rooms.arrows[0][0]:
        return {ROOM: None}
    is_front = piece.card is not None and piece.state.get(FACE) == piece.card.faces[0].name
    return {"face": None} if is_front and piece.zone != "stack" else {}


def _with_base_controllers(position: Position) -> Position:
    """Put each stolen object under its thief. One that the file has put there already was taken from its owner."""
    for id, effects in durations.claims(position).items() if TIMELINE in position.state else ():
        piece, thief = piece_of(position, id), effects[-1][1]
        if BASE_CONTROLLER not in piece.state:
            base = piece.owner if piece.controller == thief else piece.controller
            position = put(
                position, replace(piece, controller=thief, state=piece.state.merged({BASE_CONTROLLER: base}))
            )
    return position


def _object_faults(piece: Piece) -> Iterator[str]:
    state, card = piece.state, piece.card
    if card is not None and FACE in state:
        names = [card.name, *[face.name for face in card.faces]]
        if state[FACE] not in names:
            yield f"{piece.id}.face: {card.name} has no face {state['face']!r}{suggestion(state['face'], names)}"
    if ROOM in state:
        rooms = [room for room, _ in getattr(rooms_of(card), "arrows", ())]
        if state[ROOM] not in rooms:
            yield f"{piece.id}.room: it has no room {state[ROOM]!r}{suggestion(state[ROOM], rooms)}"
    if SIDEBOARD in state and piece.zone != "command":
        yield f"{piece.id}.sideboard: a card outside the game is listed under `command`, and not under `{piece.zone}`"
    if state.get(ATTACHED_TO) == piece.id:
        yield f"{piece.id}.attached_to: an object cannot be attached to itself"
    if ATTACHED_TO in state and piece.zone != zones.BATTLEFIELD:
        yield f"{piece.id}.attached_to: only a permanent can be attached, and this is in the {piece.zone}"


def _timeline_faults(position: Position) -> Iterator[str]:
    effects = [item for item in durations.timeline_of(position) if not isinstance(item, str)]
    for effect in effects:
        if "rule" in effect and "player" not in effect:
            yield f"timeline: the rule {effect['rule'][:80]!r} needs a 'player'"
        elif "rule" in effect and not durations.is_rule(effect["rule"], "next" in effect):
            yield f"timeline: the rule {effect['rule'][:80]!r} is not a static ability that is understood"
        elif "rule" not in effect and not effect.get("objects"):
            yield "timeline: an effect needs the 'objects' that it applies to"


def _share_faults(entry: Piece) -> Iterator[str]:
    targets = [id for slot in entry.state.get("targets", ()) for id in slot]
    for id in sorted(entry.state.get("distribution", EMPTY).keys() - targets):
        yield f"{entry.id}.distribution: {id!r} has a share but is not a target"


def _script_faults(position: Position, entry: Piece) -> Iterator[str]:
    """An entry that is only there to be responded to may leave out its modes and targets altogether."""
    try:
        script = script_of(Execution(position, entry))
    except NotUnderstoodError:
        return
    modes, name = entry.state.get("modes", ()), position.board.label(position.roster.index[entry.id])
    if modes and max(modes) > len(script.modes):
        yield f"{entry.id}.modes: {name} has {len(script.modes) or 'no'} modes, so none is number {max(modes)}"
    elif "targets" in entry.state:
        slots, given = sum(len(mode.slots) for mode, _ in script.parts(modes)), len(entry.state["targets"])
        if slots != given:
            yield f"{entry.id}.targets: expected one list for each of the {slots} target slots of {name}, got {given}"


def complete_entry(position: Position, entry: Piece) -> dict[str, Any]:
    """Return the keys that a file may leave out of a stack entry."""
    card, state, action = entry.card, entry.state, action_of(entry)
    assert card is not None
    names = [face.name for face in card.faces]
    if state.get(FACE, card.name) not in (card.name, *names):
        raise InputError(
            f"{entry.id}.face: {card.name} has no face {state['face']!r}{suggestion(state['face'], names)}"
        )
    if action == "activate":
        return {"action": action, "ability": state.get("ability", 1), "source": state.get("source", entry.id)}
    if action != "cast":
        return {}
    alternative, face = state.get("alternative"), state.get(FACE)
    ways = [offer for offer in card_offers(card, False) if offer.alternative == alternative and offer.action == action]
    offer = next((offer for offer in ways if face in (None, offer.face)), None)
    if offer is None:
        return {"action": action, "face": len(names) > 1 and (face or names[0])}
    zone, was_cast = state.get(CAST_FROM, offer.detail.zone), CAST_FROM in state or TOKEN not in state
    return {"action": action, "face": offer.detail.shape.get("face"), "cast_from": was_cast and zone != "hand" and zone}
