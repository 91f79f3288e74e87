"""Objects changing zones, becoming attached and turning over. Nothing here triggers or is replaced."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from .....model.bits import members
from .....model.edits import change, note_departure, piece_of, put, refers_to, remove
from .....model.keys import Expiry
from .....model.position import STACK, Piece, Position
from .....model.records import EMPTY, Record
from ...language.compiled import read
from ...language.tags import (
    STATE_ATTACHED,
    STATE_ATTACKING,
    STATE_BLOCKING,
    STATE_PAIRED,
    TYPE_BATTLE,
    TYPE_CREATURE,
    TYPE_PLANESWALKER,
    ZONE_STACK,
)
from ..layers.characteristics import READS_ARRIVALS, READS_BLOCKS, base_characteristics
from ..objects.blocks import note_blocks
from ..objects.board import MagicBoard, board_of
from ..objects.form import Form
from ..objects.history import record
from ..objects.last_known import snapshot
from ..objects.trigger_instances import note_leaving
from ..schema.keys import (
    ATTACHED_TO,
    ATTACKED_THIS_TURN,
    ATTACKING,
    BESTOWED,
    BLOCKING,
    CAME_FROM,
    COUNTERS,
    DEFENDING,
    ENTERED_ATTACKING,
    LAST_KNOWN,
    ON_OBJECT,
    PAIRED_WITH,
    TOKEN,
)
from . import durations

BATTLEFIELD = "battlefield"
_ARRIVED = {"summoning_sick": True, "entered_this_turn": True}
_OF_THE_CARD = frozenset(ON_OBJECT.fields.keys) - ON_OBJECT.expiring(Expiry.ZONE_CHANGE)
_SICK = Record(summoning_sick=True)
_INSTANCE_KEYS = frozenset({"waiting", "delayed", "replacements"})
_LINKED = (STATE_ATTACHED, STATE_ATTACKING, STATE_BLOCKING, STATE_PAIRED)


def move(
    position: Position,
    piece: Piece,
    zone: str,
    controller: str | None = None,
    *,
    first: bool = False,
    state: Record = EMPTY,
) -> Position:
    """Make an object a new one in a zone (400.7), last there or `first`, with some keys to start with."""
    if zone not in (BATTLEFIELD, STACK):
        controller = piece.owner
    elif controller is None:
        controller = piece.controller if piece.zone == STACK else piece.owner
    if piece.state and (kept := _kept(piece)):
        state = state.merged(kept)
    if zone == "graveyard" and board_of(position).tags.get(READS_ARRIVALS):
        state = state.merged({CAME_FROM: piece.zone})
    if (ATTACKING in piece.state and ENTERED_ATTACKING not in piece.state) or ATTACKED_THIS_TURN in piece.state:
        position = record(position, piece.controller, "attacked")  # it can no longer bear witness to that
    order = -position.clock if first else position.clock
    return _replace(
        position, piece, _arriving(Piece(piece.id, piece.card, zone, controller, piece.owner, state, order))
    )


def create(position: Position, piece: Piece) -> Position:
    """Add a new piece, such as a token, last in its zone."""
    piece = _arriving(
        Piece(piece.id, piece.card, piece.zone, piece.controller, piece.owner, piece.state, position.clock)
    )
    return durations.refresh(durations.stamp(put(position, piece), piece))


def cease(position: Position, id: str) -> Position:
    """Make a token, a copy or an ability stop existing."""
    return durations.refresh(remove(_depart(position, board_of(position), piece_of(position, id)), id))


def move_as_edit(position: Position, piece: Piece, zone: str, controller: str | None) -> Position:
    """Carry out `Position.move`. On the battlefield a creature is summoning sick, and nothing else is recorded."""
    if piece.zone == STACK and "source" in piece.state:
        return cease(position, piece.id)
    state = _kept(piece)
    if zone == piece.zone:
        stays = zone != BATTLEFIELD or controller is None or controller == piece.controller
        return position if stays else durations.hand_over(position, piece, str(controller))
    if zone != BATTLEFIELD:
        return _replace(
            position, piece, Piece(piece.id, piece.card, zone, piece.owner, piece.owner, state, position.clock)
        )
    controller = controller or (piece.controller if piece.zone == STACK else piece.owner)
    tags = base_characteristics(Piece(piece.id, piece.card, zone, controller, piece.owner, state)).tags
    if TYPE_CREATURE in tags:
        state = state.merged(_SICK) if state else _SICK
    arrived = Piece(piece.id, piece.card, zone, controller, piece.owner, state, position.clock)
    if TYPE_PLANESWALKER in tags or TYPE_BATTLE in tags:
        arrived = _with_keys(arrived, {COUNTERS: printed_counters(arrived)})
    return _replace(position, piece, arrived)


def attach(position: Position, piece: Piece, host: str | None) -> Position:
    """Attach a permanent to an object or player, with a new timestamp (613.7e), or to nothing."""
    if piece.state.get(ATTACHED_TO) == host:
        return position
    if host is None:
        return durations.refresh(change(position, piece, {ATTACHED_TO: None, BESTOWED: None}))  # 702.103f
    return turn_over(position, piece, {ATTACHED_TO: host})


def turn_over(position: Position, piece: Piece, changes: Mapping[str, Any]) -> Position:
    """Change keys of a permanent and give it a new timestamp, as when it transforms or turns face up (613.7f)."""
    piece = _with_keys(piece, changes)
    return durations.refresh(durations.stamp(put(position, piece), piece))


def printed_counters(piece: Piece) -> Record:
    """Return the loyalty or defense counters that a permanent enters with (306.5b, 310.4b)."""
    return starting_counters(base_characteristics(piece).form)


def starting_counters(form: Form) -> Record:
    if form.card is None:
        return EMPTY
    face = read(form.card).faces[form.face]
    loyalty = face.loyalty if "planeswalker" in form.types else 0
    return EMPTY.merged({"loyalty": loyalty, "defense": face.defense if "battle" in form.types else 0})


def _kept(piece: Piece) -> Record:
    """Return the keys that belong to the card itself, and so go with it to every zone."""
    state = piece.state
    return (
        EMPTY if _OF_THE_CARD.isdisjoint(state) else Record({key: state[key] for key in state if key in _OF_THE_CARD})
    )


def _with_keys(piece: Piece, changes: Mapping[str, Any]) -> Piece:
    return Piece(
        piece.id, piece.card, piece.zone, piece.controller, piece.owner, piece.state.merged(changes), piece.order
    )


def _arriving(piece: Piece) -> Piece:
    if piece.zone != BATTLEFIELD:
        return piece
    counters = printed_counters(piece).merged(piece.state.get(COUNTERS, EMPTY))
    return _with_keys(piece, _ARRIVED | {COUNTERS: counters})


def _replace(position: Position, old: Piece, new: Piece) -> Position:
    board: MagicBoard = position.board  # type: ignore[assignment]
    tags = board.tags
    other_entries = tags.get(ZONE_STACK, 0) & ~(1 << position.roster.index[old.id])
    linked = other_entries or tags.get(STATE_ATTACHED) or tags.get(STATE_ATTACKING)
    if board.plain and not linked and _INSTANCE_KEYS.isdisjoint(position.state):
        position = put(position, new)
        if new.zone != BATTLEFIELD or base_characteristics(new).plain:
            return position
    else:
        position = durations.leave_exile(position, old.id, new.zone == STACK) if old.zone == "exile" else position
        position = put(_depart(position, board, old, old.zone == STACK and new.zone == BATTLEFIELD), new)
    return durations.refresh(durations.stamp(position, new))


def _depart(position: Position, board: MagicBoard, piece: Piece, becomes_permanent: bool = False) -> Position:
    """Let go of everything that refers to an object that is about to leave its zone."""
    id = piece.id
    if board.tags.get(READS_BLOCKS) and board.tags.get(STATE_BLOCKING):
        position = note_blocks(position)
    if board.tags.get(ZONE_STACK) or not _INSTANCE_KEYS.isdisjoint(position.state):
        position = note_leaving(position, piece)
    for index in members(board.tags.get(ZONE_STACK, 0)):
        entry = position.pieces[index]
        if entry.id != id and refers_to(entry, id) and id not in entry.state.get("departed", ()):
            if entry.state.get("source") == id:
                entry = _with_keys(entry, {LAST_KNOWN: _last_known(board, id)})
            position = note_departure(position, entry, id)
    linked = 0
    for tag in _LINKED if piece.zone == BATTLEFIELD or piece.card is None else (STATE_ATTACHED,):
        linked |= board.tags.get(tag, 0)
    for index in members(linked):
        if changes := _unlinked(position.pieces[index], piece):
            position = change(position, position.pieces[index], changes)
    return durations.forget(position, id, becomes_permanent)


def _last_known(board: MagicBoard, id: str) -> Record:
    """Return a snapshot of a source, which differs from those that its card's earlier objects left on the stack."""
    known = snapshot(board, board.roster.index[id])
    states = [board.pieces[index].state for index in members(board.tags.get(ZONE_STACK, 0))]
    earlier = [each[LAST_KNOWN]["values"] for each in states if each.get("source") == id and LAST_KNOWN in each]
    if not earlier:
        return known
    returns = 1 + max(values.get("returns", 0) for values in earlier)
    return known.merged({"values": known["values"].merged({"returns": returns})})


def leave_combat(position: Position, index: int) -> Position:
    """Remove a permanent from combat (506.4)."""
    position = note_blocks(position) if position.board.tags.get(READS_BLOCKS) else position
    leaving = position.pieces[index]
    tags = position.board.tags
    for other in members((tags.get(STATE_ATTACKING, 0) | tags.get(STATE_BLOCKING, 0)) & ~(1 << index)):
        changes = _unlinked(position.pieces[other], leaving)
        if changes := {key: value for key, value in changes.items() if key in ON_OBJECT.expiring(Expiry.COMBAT)}:
            position = change(position, position.pieces[other], changes)
    return put(position, replace(leaving, state=ON_OBJECT.after(Expiry.COMBAT, leaving.state)))


def _unlinked(other: Piece, leaving: Piece) -> dict[str, Any]:
    """A creature left with nothing to attack or block names itself, since it is still in combat (506.4c)."""
    state = other.state
    changes: dict[str, Any] = {}
    # An Aura on a card in a graveyard may be bringing it back. If not, a state-based action removes the Aura.
    if state.get(ATTACHED_TO) == leaving.id and (leaving.zone != "graveyard" or TOKEN in leaving.state):
        changes |= {"attached_to": None, "bestowed": None}
    if state.get(PAIRED_WITH) == leaving.id:
        changes["paired_with"] = None
    if state.get(ATTACKING) == leaving.id:
        changes["attacking"] = other.id
        if DEFENDING not in state and leaving.controller != other.controller:
            changes[DEFENDING] = leaving.controller
    if leaving.id in state.get(BLOCKING, ()):
        changes["blocking"] = tuple([id for id in state[BLOCKING] if id != leaving.id]) or (other.id,)
    if other.id in leaving.state.get(BLOCKING, ()):
        changes["blocked"] = True  # 509.1h
    return changes
