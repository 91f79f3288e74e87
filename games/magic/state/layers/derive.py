"""Work out a position's board, touching as little as the change allows."""

from collections.abc import Sequence

from .....model.bits import members
from .....model.position import STACK, Piece, Position
from .....model.records import Record
from ...language.tags import ABILITY_STATIC, KIND_ABILITY, KIND_ACTIVATED, KIND_TRIGGERED, ZONE_STACK
from ..indexes.source_index import MODIFIES, plays_are_in_doubt
from ..objects.board import INFLUENTIAL, MagicBoard, MagicCharacteristics
from ..schema.keys import TIMELINE
from .characteristics import base_characteristics
from .ordering import apply_effects

_allocate = object.__new__
_OF_THE_STACK = (ZONE_STACK, KIND_ABILITY, KIND_ACTIVATED, KIND_TRIGGERED)


def derive_board(position: Position, previous: MagicBoard | None, changed: int) -> MagicBoard:
    """Return the board of a position that differs from the previous board's in the `changed` pieces."""
    if previous is None:
        return _from_the_base(position, None, -1)
    state, read = position.state, previous.read_set
    keeps = TIMELINE not in state if read is None else state is previous.state or read.holds_for(previous.state, state)
    if not keeps or (changed and read is not None and not read.complete):
        return _from_the_base(position, previous, changed)
    if position.roster is not previous.roster:
        resized = None if read is None else _resized(position, previous)
        if resized is None:
            return _from_the_base(position, previous, changed)
        previous, changed = resized, changed & resized.everything & previous.everything
    board = _allocate(MagicBoard)
    board.pieces, board.roster, board.state, board.everything = (
        position.pieces,
        previous.roster,
        state,
        previous.everything,
    )
    board.uncertainties, board.rules, board.read_set = previous.uncertainties, previous.rules, read
    board.plain, board.cache, board.carried = previous.plain, {}, previous.carried
    if not changed:
        board.base, board.characteristics, board.tags = previous.base, previous.characteristics, previous.tags
        board.has_statics, board.quiet, board.standing = previous.has_statics, previous.quiet, previous.standing
        return board
    if not (_carry_plain(board, previous, changed) if read is None else _carry_layered(board, previous, changed)):
        return _from_the_base(position, previous, changed)
    holders = board.tags.get(ABILITY_STATIC, 0)
    board.has_statics = bool(board.rules or holders)
    board.standing = {} if changed & (holders | previous.tags.get(ABILITY_STATIC, 0)) else previous.standing
    board.quiet = not (board.rules or board.tags.get(MODIFIES))
    return board


def _resized(position: Position, previous: MagicBoard) -> MagicBoard | None:
    """Return a layered board with abilities put on or taken off the end of the stack, if that is all that came or went.

    No continuous effect applies to an ability, so the layers need not run again unless one of them counts the stack.
    """
    pieces, before, read = position.pieces, previous.pieces, previous.read_set
    kept = min(len(pieces), len(before))
    if position.roster.ids[:kept] != previous.roster.ids[:kept] or not read.tags.keys().isdisjoint(_OF_THE_STACK):
        return None
    if not all(piece.zone == STACK and "source" in piece.state for piece in (*pieces[kept:], *before[kept:])):
        return None
    if any(index >= kept for index in read.applied) or any(asked >> kept for asked in read.values.values()):
        return None
    board = _allocate(MagicBoard)
    board.uncertainties, board.rules, board.read_set = previous.uncertainties, previous.rules, read
    board.plain, board.carried, board.standing = previous.plain, previous.carried, previous.standing
    board.has_statics, board.quiet = previous.has_statics, previous.quiet
    added = [base_characteristics(piece) for piece in pieces[kept:]]
    board.roster, board.everything = position.roster, (1 << len(pieces)) - 1
    board.base, board.characteristics = [*previous.base[:kept], *added], [*previous.characteristics[:kept], *added]
    board.tags = tags = previous.tags.copy()
    for index, entry in enumerate(added or previous.base[kept:], kept):
        bit = 1 << index
        for tag in entry.tags:
            tags[tag] = tags.get(tag, 0) ^ bit
    return board


def _carry_plain(board: MagicBoard, previous: MagicBoard, changed: int) -> bool:
    """No effect was in force. Say whether the change brings none."""
    pieces, objects, tags = board.pieces, list(previous.base), previous.tags.copy()
    while changed:
        bit = changed & -changed
        changed ^= bit
        index = bit.bit_length() - 1
        old = objects[index]
        new = objects[index] = base_characteristics(pieces[index])
        if not new.plain:
            return False
        for tag in old.tags ^ new.tags:
            tags[tag] = tags.get(tag, 0) ^ bit
    board.characteristics = board.base = objects
    board.tags = tags
    return True


def _carry_layered(board: MagicBoard, previous: MagicBoard, changed: int) -> bool:
    """Keep what the layers did. Say whether the change is one that they cannot have seen."""
    pieces, read = board.pieces, previous.read_set
    base, objects, tags = list(previous.base), list(previous.characteristics), previous.tags.copy()
    while changed:
        bit = changed & -changed
        changed ^= bit
        index = bit.bit_length() - 1
        old, was = base[index], objects[index]
        new = base[index] = base_characteristics(pieces[index])
        if new is old:
            continue
        flipped = old.tags ^ new.tags
        now = objects[index] = read.carried_over(index, old, new, flipped)
        if now is None:
            return False
        for tag in flipped if now is new else was.tags ^ now.tags:
            tags[tag] = tags.get(tag, 0) ^ bit
    board.base, board.characteristics, board.tags = base, objects, tags
    return True


def _from_the_base(position: Position, previous: MagicBoard | None, changed: int) -> MagicBoard:
    """Bring the objects before continuous effects up to date, and then run the layers if there are any effects."""
    pieces = position.pieces
    before: Sequence[MagicCharacteristics] = () if previous is None else previous.base
    tags = {} if previous is None else _base_tags(previous)
    objects = list(before[: len(pieces)])
    for index in members((1 << max(len(pieces), len(before))) - 1 & changed):
        flipped = before[index].tags if index < len(before) else frozenset()
        if index < len(pieces):
            objects[index : index + 1] = [base_characteristics(pieces[index])]
            flipped ^= objects[index].tags
        bit = 1 << index
        for tag in flipped:
            tags[tag] = tags.get(tag, 0) ^ bit
    board = _allocate(MagicBoard)
    board.pieces, board.roster, board.state = pieces, position.roster, position.state
    board.characteristics = board.base = objects
    board.tags = tags
    board.everything = (1 << len(objects)) - 1
    board.uncertainties = board.rules = ()
    board.plain, board.has_statics, board.read_set = True, bool(tags.get(ABILITY_STATIC)), None
    board.quiet = not tags.get(MODIFIES)
    board.cache, board.standing, board.carried = {}, {}, {} if previous is None else previous.carried
    if TIMELINE in position.state or any(map(tags.get, INFLUENTIAL)):
        apply_effects(board)
        board.quiet = not (board.tags.get(MODIFIES) or board.rules or plays_are_in_doubt(board))
    return board


def _base_tags(board: MagicBoard) -> dict[str, int]:
    """Return a board's index of tags as it would be with no continuous effect."""
    tags = board.tags.copy()
    for index in () if board.read_set is None else board.read_set.applied:
        bit = 1 << index
        for tag in board.base[index].tags ^ board.characteristics[index].tags:
            tags[tag] = tags.get(tag, 0) ^ bit
    return tags


def as_spell(board: MagicBoard, index: int, player: int, state: Record) -> MagicCharacteristics:
    """Return what a card would be on the stack with some keys of a play, before continuous effects."""
    piece = board.pieces[index]
    return base_characteristics(Piece(piece.id, piece.card, STACK, board.roster.ids[player], piece.owner, state))
