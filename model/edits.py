"""The raw edits from which games build their moves. They apply no rule."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from .position import STACK, Piece, Position, Roster
from .records import EMPTY, Record


def piece_of(position: Position, id: str) -> Piece:
    return position.pieces[position.roster.index[id]]


def put(position: Position, piece: Piece) -> Position:
    """Replace the piece that has this id, or add it."""
    index = position.roster.index.get(piece.id)
    if index is None:
        roster = position.roster
        roster = roster.extended(piece.id) if piece.zone == STACK else Roster((*roster.ids, piece.id), roster.players)
        return position.successor((*position.pieces, piece), position.state, 1 << len(position.pieces), roster)
    pieces = list(position.pieces)
    pieces[index] = piece
    return position.successor(tuple(pieces), position.state, 1 << index, position.roster)


def remove(position: Position, id: str) -> Position:
    """Make a piece cease to exist. The last piece takes its index."""
    index = position.roster.index[id]
    if index == len(position.pieces) - 1 and position.roster.shorter is not None:
        return position.successor(position.pieces[:-1], position.state, 1 << index, position.roster.shorter)
    pieces, ids = list(position.pieces), list(position.roster.ids)
    pieces[index], ids[index] = pieces[-1], ids[-1]
    del pieces[-1], ids[-1]
    roster = Roster(tuple(ids), position.roster.players)
    return position.successor(tuple(pieces), position.state, 1 << index | 1 << len(pieces), roster)


def change(position: Position, piece: Piece, changes: Mapping[str, Any]) -> Position:
    """Change some keys of a piece's state."""
    return put(position, replace(piece, state=piece.state.merged(changes)))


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


def top_entry(position: Position) -> Piece | None:
    """Return the entry that resolves next."""
    board = position.board
    entries = board.tags.get("zone:stack", 0)
    if entries & entries - 1:
        return position.pieces[board.in_order(entries)[-1]]
    return position.pieces[entries.bit_length() - 1] if entries else None


def refers_to(entry: Piece, id: str) -> bool:
    """Say whether a stack entry names an object as its source, its user or a target."""
    state = entry.state
    return id == state.get("source") or id == state.get("user") or any(id in slot for slot in state.get("targets", ()))


def note_departure(position: Position, entry: Piece, id: str) -> Position:
    """Record on a stack entry that an object it names has left the zone it was in."""
    return change(position, entry, {"departed": tuple(sorted({*entry.state.get("departed", ()), id}))})


def fresh_id(position: Position, stem: str) -> str:
    """Return an id that no piece has and no stack entry remembers."""
    taken = {id for entry in position.pieces if entry.zone == STACK for id in entry.state.get("departed", ())}
    id, number = stem, 1
    while id in position.roster.index or id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id


def change_all(position: Position, states: Mapping[int, Record]) -> Position:
    """Give several pieces, by index, new states in one edit."""
    if not states:
        return position
    pieces, changed = list(position.pieces), 0
    for index, state in states.items():
        pieces[index] = replace(pieces[index], state=state)
        changed |= 1 << index
    return position.successor(tuple(pieces), position.state, changed, position.roster)
