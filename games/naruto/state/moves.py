"""Moving one card, with everything that follows at once but no triggers."""

from ....model import edits
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ..language.ninja_tokens import is_coin
from ..language.vocabulary import PLAY_AREAS
from ..text.reading import read

_OWNERS_AREAS = ("hand", "chakra", "discard", "deck", "reinforcements", "removed")


def is_effect(piece: Piece) -> bool:
    """Say whether a piece is an activated or triggered effect on the chain, and so not a card."""
    return piece.zone == STACK and "source" in piece.state


def destination(piece: Piece, zone: str) -> str:
    """Return where a card really goes: a Squad or a Ninja coin that leaves play is removed from the game."""
    if is_coin(piece):
        return zone if zone in PLAY_AREAS else "removed"
    squad = piece.card is not None and "trait:squad" in read(piece.card).tags
    return "removed" if squad and piece.zone in PLAY_AREAS and zone not in PLAY_AREAS else zone


def relocate(
    position: Position, piece: Piece, zone: str, controller: str | None = None, first: bool = False
) -> Position:
    """Put a card in an area. Within play it keeps its state, less its Team if its controller changes."""
    stays = piece.zone in PLAY_AREAS and zone in PLAY_AREAS
    controller = controller or (piece.owner if zone in _OWNERS_AREAS else piece.controller)
    state = piece.state if stays or zone == piece.zone else EMPTY
    if is_coin(piece) or (piece.zone == STACK and zone in PLAY_AREAS):
        state = state.merged({"guise": piece.state.get("guise")})
    if controller != piece.controller:
        state = state.merged({"team": None})
    position = edits.place(position, piece, zone, controller, state, first)
    if zone == piece.zone:
        return position
    position = note_leaving(position, piece.id, piece.zone in PLAY_AREAS and not stays)
    return _forget(position, piece.id) if piece.zone in PLAY_AREAS and not stays else position


def note_leaving(position: Position, id: str, left_play: bool) -> Position:
    """Tell the entries that name an object that it has left its area, and perhaps play."""
    for entry in edits.stack_of(position):
        state = entry.state
        if any(id in slot for slot in state.get("targets", ())):
            position = edits.note_departure(position, entry, id)
        if left_play and id in (state.get("source"), state.get("user")):
            gone = tuple(sorted({*state.get("left_play", ()), id}))
            position = edits.change(position, edits.piece_of(position, entry.id), {"left_play": gone})
    return position


def _forget(position: Position, id: str) -> Position:
    """Text that remembered an object loses track of it when it leaves play, and what was attached is discarded."""
    if "lasting" in position.state:
        lasting = tuple(_unnoted(record, id) for record in position.state["lasting"])
        position = edits.change_state(position, {"lasting": lasting})
    for piece in position.pieces:
        if piece.zone in PLAY_AREAS and piece.state.get("attached_to") == id:
            position = relocate(position, edits.piece_of(position, piece.id), "discard")
        elif piece.zone in PLAY_AREAS and "notes" in piece.state:
            current = edits.piece_of(position, piece.id)
            position = edits.change(position, current, {"notes": _unnoted(current.state, id).get("notes")})
    return position


def _unnoted(record: Record, id: str) -> Record:
    notes = {name: tuple(other for other in ids if other != id) for name, ids in record.get("notes", EMPTY).items()}
    return record.merged({"notes": EMPTY.merged(notes)})


def cease(position: Position, id: str) -> Position:
    """Take an effect off the chain."""
    return edits.remove(note_leaving(position, id, left_play=False), id)
