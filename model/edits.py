"""The raw edits from which games build their moves. They apply no rule."""

from collections.abc import Mapping
from typing import Any

from .position import STACK, Piece, Position
from .records import EMPTY, Record


def piece_of(position: Position, id: str) -> Piece:
    return position.pieces[position.roster.index[id]]


def put(position: Position, piece: Piece) -> Position:
    """Replace the piece that has this id, or add it."""
    index = position.roster.index.get(piece.id)
    if index is None:
        return position.successor((*position.pieces, piece), position.state, 1 << len(position.pieces), None)
    pieces = list(position.pieces)
    pieces[index] = piece
    return position.successor(tuple(pieces), position.state, 1 << index, position.roster)


def remove(position: Position, id: str) -> Position:
    """Make a piece cease to exist. The last piece takes its index."""
    index = position.roster.index[id]
    pieces = list(position.pieces)
    pieces[index] = pieces[-1]
    pieces.pop()
    return position.successor(tuple(pieces), position.state, 1 << index | 1 << len(pieces), None)


def change(position: Position, piece: Piece, changes: Mapping[str, Any]) -> Position:
    """Change some keys of a piece's state."""
    state = piece.state.merged(changes)
    return put(position, Piece(piece.id, piece.card, piece.zone, piece.controller, piece.owner, state, piece.order))


def change_state(position: Position, changes: Mapping[str, Any]) -> Position:
    """Change some of the position's own keys."""
    return position.successor(position.pieces, position.state.merged(changes), 0, position.roster)


def place(
    position: Position, piece: Piece, zone: str, controller: str, state: Record = EMPTY, first: bool = False
) -> Position:
    """Put a piece last in a zone (top of the stack, bottom of a library), or first, with a fresh state."""
    order = -position.clock if first else position.clock
    return put(position, Piece(piece.id, piece.card, zone, controller, piece.owner, state, order))


def stack_of(position: Position) -> list[Piece]:
    """Return the stack entries, bottom first."""
    entries = [piece for piece in position.pieces if piece.zone == STACK]
    entries.sort(key=lambda piece: piece.order)
    return entries


def refers_to(entry: Piece, id: str) -> bool:
    """Say whether a stack entry names an object as its source, its user or a target."""
    state = entry.state
    return id == state.get("source") or id == state.get("user") or any(id in slot for slot in state.get("targets", ()))


def note_departure(position: Position, entry: Piece, id: str) -> Position:
    """Record on a stack entry that an object it names has left the zone it was in."""
    return change(position, entry, {"departed": tuple(sorted({*entry.state.get("departed", ()), id}))})


def fresh_id(position: Position, stem: str) -> str:
    """Return an id that no piece has and no stack entry remembers."""
    taken = {id for entry in stack_of(position) for id in entry.state.get("departed", ())}
    id, number = stem, 1
    while id in position.roster.index or id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id
