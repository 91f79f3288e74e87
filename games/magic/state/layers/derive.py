"""Work out a position's board, touching as little as the change allows."""

from collections.abc import Sequence
from itertools import compress, count
from operator import is_not

from .....model.bits import mask_of, members
from .....model.position import STACK, Piece, Position
from .....model.records import Record
from ...language.tags import ABILITY_STATIC
from ..indexes.source_index import MODIFIES, plays_are_in_doubt
from ..objects.board import INFLUENTIAL, MagicBoard, MagicCharacteristics
from ..schema.keys import TIMELINE
from .characteristics import base_characteristics
from .ordering import apply_effects


def derive_board(position: Position, previous: MagicBoard | None, changed: int) -> MagicBoard:
    """Return the board of a position that differs from the previous board's in the `changed` pieces."""
    pieces = position.pieces
    if previous is not None and previous.plain and position.roster is previous.roster:
        # The common case, written out for speed: no effect was in force, and the change brings none.
        characteristics, tags, plain = (
            list(previous.characteristics),
            previous.tags.copy(),
            TIMELINE not in position.state,
        )
        remaining = changed
        while remaining:
            bit = remaining & -remaining
            remaining ^= bit
            index = bit.bit_length() - 1
            old, new = characteristics[index], base_characteristics(pieces[index])
            characteristics[index] = new
            plain = plain and new.plain
            for tag in old.tags ^ new.tags:
                tags[tag] = tags.get(tag, 0) ^ bit
        if plain:
            return _new_board(position, characteristics, tags, changed, previous)
    board = _unmodified(position, previous, changed)
    if TIMELINE in position.state or any(map(board.tags.get, INFLUENTIAL)):
        apply_effects(board)
        board.quiet = not (board.tags.get(MODIFIES) or board.rules or plays_are_in_doubt(board))
    if previous is not None:
        board.changed = changed | mask_of(
            compress(count(), map(is_not, board.characteristics, previous.characteristics))
        )
    return board


def _unmodified(position: Position, previous: MagicBoard | None, changed: int) -> MagicBoard:
    pieces = position.pieces
    before: Sequence[MagicCharacteristics] = () if previous is None else previous.base
    tags = {} if previous is None else previous.base_tags.copy()
    characteristics = list(before[: len(pieces)])
    stale = (1 << max(len(pieces), len(before))) - 1 & (-1 if previous is None else changed)
    for index in members(stale):
        flipped = before[index].tags if index < len(before) else frozenset()
        if index < len(pieces):
            characteristics[index : index + 1] = [base_characteristics(pieces[index])]
            flipped ^= characteristics[index].tags
        for tag in flipped:
            tags[tag] = tags.get(tag, 0) ^ 1 << index
    return _new_board(position, characteristics, tags, -1, previous)


def _new_board(
    position: Position,
    characteristics: list[MagicCharacteristics],
    tags: dict[str, int],
    changed: int,
    previous: MagicBoard | None,
) -> MagicBoard:
    board = MagicBoard.__new__(MagicBoard)
    board.pieces, board.roster, board.state = position.pieces, position.roster, position.state
    board.characteristics = board.base = characteristics
    board.tags = board.base_tags = tags
    board.everything = (1 << len(characteristics)) - 1
    board.uncertainties = board.rules = ()
    board.plain, board.has_statics = True, bool(tags.get(ABILITY_STATIC))
    board.quiet = not tags.get(MODIFIES)
    board.changed = changed
    board.cache = {}
    board.earlier = {} if previous is None else previous.cache
    return board


def as_spell(board: MagicBoard, index: int, player: int, state: Record) -> MagicCharacteristics:
    """Return what a card would be on the stack with some keys of a play, before continuous effects."""
    piece = board.pieces[index]
    return base_characteristics(Piece(piece.id, piece.card, STACK, board.roster.ids[player], piece.owner, state))
