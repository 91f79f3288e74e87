"""Moving one card, with everything that follows at once but no triggers."""

from ....model import edits
from ....model.bits import members
from ....model.keys import Expiry
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ..language.compiled import read
from ..language.tags import TRAIT_SQUAD, ZONE_PLAY, ZONE_STACK
from ..language.vocabulary import PLAY_AREAS
from .keys import ATTACHED_TO, BATTLED, LASTING, LEFT_PLAY, NOTES, OF_OBJECT, SETTLED, TEAM, TOKEN_FACE

_OWNERS_AREAS = ("hand", "chakra", "discard", "deck", "reinforcements", "removed")


def is_effect(piece: Piece) -> bool:
    """Say whether a piece is an activated or triggered effect on the chain, and so not a card."""
    return piece.zone == STACK and "source" in piece.state


def is_coin(piece: Piece) -> bool:
    return TOKEN_FACE in piece.state and bool(piece.state[TOKEN_FACE].get("coin"))


def destination(piece: Piece, zone: str) -> str:
    """Return where a card really goes: a Squad or a Ninja coin that leaves play is removed from the game."""
    if is_coin(piece):
        return zone if zone in PLAY_AREAS else "removed"
    squad = piece.card is not None and TRAIT_SQUAD in read(piece.card).tags
    return "removed" if squad and piece.zone in PLAY_AREAS and zone not in PLAY_AREAS else zone


def relocate(
    position: Position, piece: Piece, zone: str, controller: str | None = None, first: bool = False
) -> Position:
    """Put a card in an area. Within play it keeps its state, less its Team if its controller changes."""
    stays = piece.zone in PLAY_AREAS and zone in PLAY_AREAS
    controller = controller or (piece.owner if zone in _OWNERS_AREAS else piece.controller)
    state = piece.state
    if not stays and zone != piece.zone:
        state = EMPTY if piece.zone == STACK else OF_OBJECT.after(Expiry.ZONE_CHANGE, state)
    if is_coin(piece) or (piece.zone == STACK and zone in PLAY_AREAS):
        state = state.merged({TOKEN_FACE: piece.state.get(TOKEN_FACE)})
    if controller != piece.controller:
        state = state.merged({TEAM: None})
    position = edits.place(position, piece, zone, controller, state, first)
    if zone == piece.zone:
        return position
    position = note_leaving(position, piece.id, piece.zone in PLAY_AREAS and not stays)
    return _forget(position, piece.id) if piece.zone in PLAY_AREAS and not stays else position


def _in(position: Position, zone_tag: str) -> list[Piece]:
    """Return a few pieces among which are all those of an area, without deriving a board."""
    board, changed = position.latest_board()
    if board is None:
        return list(position.pieces)
    pieces = position.pieces
    return [pieces[index] for index in members((board.tags.get(zone_tag, 0) | changed) & (1 << len(pieces)) - 1)]


def note_leaving(position: Position, id: str, left_play: bool) -> Position:
    """Tell the entries that name an object that it has left its area, and perhaps play."""
    for entry in _in(position, ZONE_STACK):
        if entry.zone != STACK:
            continue
        state = entry.state
        if any(id in slot for slot in state.get("targets", ())):
            position = edits.note_departure(position, entry, id)
        if left_play and id in (state.get("source"), state.get("user")):
            gone = tuple(sorted({*state.get(LEFT_PLAY, ()), id}))
            position = edits.change(position, edits.piece_of(position, entry.id), {LEFT_PLAY: gone})
    return position


def _forget(position: Position, id: str) -> Position:
    """Text that remembered an object loses track of it when it leaves play, and what was attached is discarded."""
    for key in (BATTLED, SETTLED):
        if id in position.state.get(key, ()):
            position = edits.change_state(position, {key: tuple(other for other in position.state[key] if other != id)})
    if LASTING in position.state:
        lasting = tuple(_unnoted(record, id) for record in position.state[LASTING])
        position = edits.change_state(position, {LASTING: lasting})
    for piece in _in(position, ZONE_PLAY):
        if piece.zone in PLAY_AREAS and piece.state.get(ATTACHED_TO) == id:
            position = relocate(position, edits.piece_of(position, piece.id), "discard")
        elif piece.zone in PLAY_AREAS and NOTES in piece.state:
            current = edits.piece_of(position, piece.id)
            position = edits.change(position, current, {NOTES: _unnoted(current.state, id).get(NOTES)})
    return position


def _unnoted(record: Record, id: str) -> Record:
    notes = {name: tuple(other for other in ids if other != id) for name, ids in record.get(NOTES, EMPTY).items()}
    return record.merged({NOTES: EMPTY.merged(notes)})


def cease(position: Position, id: str) -> Position:
    """Take an effect off the chain."""
    return edits.remove(note_leaving(position, id, left_play=False), id)
