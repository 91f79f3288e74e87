"""Work out a position's board: each card by itself, then Teams, then continuous text.

A board is made from the one before it. Continuous text is applied afresh only if something that it read has changed.
"""

from collections import Counter
from collections.abc import Sequence

from ....model.bits import members
from ....model.board import Board
from ....model.caches import Cache
from ....model.position import Piece, Position
from ..language.compiled import READS_ORDER, READS_THE_TURN, read
from ..language.tags import (
    HAS_STATIC,
    TEXT_BORROWED,
    TEXT_NEGATED,
    TEXT_REPLACED,
    TEXT_VALID,
    TYPE_EFFECT,
    ZONE_BATTLEFIELD,
    ZONE_PLAY,
)
from ..language.vocabulary import PLAY_AREAS
from .board import NarutoBoard, Reads
from .characteristics import Basis, NarutoCharacteristics, TeamRole, characteristics_of
from .keys import BATTLED, BATTLES, LASTING, TEAM, TOKEN_FACE
from .layers import with_continuous_text

_KEPT_SOURCES = 256
_WITH_TEXT = frozenset((HAS_STATIC, TEXT_BORROWED, TEXT_NEGATED, TEXT_REPLACED, TEXT_VALID, TYPE_EFFECT))


def derive_board(position: Position, previous: Board | None, changed: int) -> NarutoBoard:
    if not isinstance(previous, NarutoBoard):
        board = _from_scratch(position)
        board.kept_plays = Cache(_KEPT_SOURCES)
        return board
    state, before = position.state, previous.state
    # Whose turn it is decides only the side of a Team on the Battlefield.
    regroup = state.get(BATTLES) != before.get(BATTLES) or (
        state["active"] != before["active"] and bool(previous.tags.get(ZONE_BATTLEFIELD))
    )
    if (
        not (changed or regroup)
        and state.get(LASTING) is before.get(LASTING)
        and READS_THE_TURN not in previous.mentioned
    ):
        return previous.in_state(state)
    board = _from_previous(position, previous, changed, regroup)
    board.kept_plays = previous.kept_plays if position.roster is previous.roster else Cache(_KEPT_SOURCES)
    return board


def _from_previous(position: Position, previous: NarutoBoard, changed: int, regroup: bool) -> NarutoBoard:
    plain, changed = _plain(position, previous, changed, regroup) if changed or regroup else (previous.plain, 0)
    if not _text_stands(position, previous, plain, changed):
        board = NarutoBoard(position, plain, previous, changed | previous.edited)
        return _with_text(position, board, _with_new_cards(position, previous, changed))
    characteristics = previous.characteristics
    if changed and not previous.edited:
        characteristics = plain
    elif changed:
        characteristics = characteristics[: len(plain)] + plain[len(characteristics) :]
        for index in members(changed & (1 << len(plain)) - 1):
            old = characteristics[index].basis.edits if previous.edited >> index & 1 else ()
            characteristics[index] = plain[index].edited(old) if old else plain[index]
    board = NarutoBoard(position, characteristics, previous, changed)
    board.keep_text_of(previous)
    board.plain, board.edited = plain, previous.edited
    if changed:
        board.mentioned = _with_new_cards(position, previous, changed)
    return board


def _from_scratch(position: Position) -> NarutoBoard:
    pieces = position.pieces
    roles = _roles(position, range(len(pieces)))
    plain = [_by_itself(piece, roles.get(index)) for index, piece in enumerate(pieces)]
    mentioned = frozenset().union(*[read(card).mentioned for card in {piece.card for piece in pieces} if card])
    return _with_text(position, NarutoBoard(position, plain), mentioned)


def _with_text(position: Position, board: NarutoBoard, mentioned: frozenset[str]) -> NarutoBoard:
    board.plain, board.edited, board.mentioned = board.characteristics, 0, mentioned
    board.statics, board.granted, board.reads, board.memo = {}, {}, Reads({}, {}), None
    tags = board.tags
    if tags.get(HAS_STATIC) or tags.get(TEXT_BORROWED) or tags.get(TYPE_EFFECT) or LASTING in position.state:
        return with_continuous_text(position, board)
    return board


def _with_new_cards(position: Position, previous: NarutoBoard, changed: int) -> frozenset[str]:
    mentioned, pieces, old = previous.mentioned, position.pieces, previous.pieces
    for index in members(changed & (1 << len(pieces)) - 1):
        card = pieces[index].card
        if card is not None and (index >= len(old) or card is not old[index].card):
            mentioned |= read(card).mentioned
    return mentioned


def _text_stands(position: Position, previous: NarutoBoard, plain: list[NarutoCharacteristics], changed: int) -> bool:
    """Say whether continuous text is sure to do what it did on the previous board."""
    state, before, mentioned = position.state, previous.state, previous.mentioned
    if state is not before:
        if state.get(LASTING) != before.get(LASTING):
            return False
        if READS_THE_TURN in mentioned and any(
            state.get(key) != before.get(key) for key in ("phase", "active", BATTLED)
        ):
            return False
    if position.pieces is previous.pieces and not changed:
        return True
    if READS_ORDER in mentioned or position.roster is not previous.roster:
        return False
    tags_read, values_read = previous.reads
    for index in members(changed):
        old, new = previous.plain[index], plain[index]
        if old.text_basis != new.text_basis and (
            index in previous.granted
            or not _WITH_TEXT.isdisjoint(previous.characteristics[index].tags)
            or not _WITH_TEXT.isdisjoint(new.tags)
        ):
            return False
        for tag in old.tags ^ new.tags:
            if tags_read.get(tag, 0) >> index & 1:
                return False
        if index in values_read and (
            previous.edited >> index & 1
            or any(old.values.get(name) != new.values.get(name) for name in values_read[index])
        ):
            return False
    return True


def _plain(
    position: Position, before: NarutoBoard, changed: int, regroup: bool
) -> tuple[list[NarutoCharacteristics], int]:
    """Return each object as it is without continuous text, and those that differ from the previous board's."""
    pieces, old = position.pieces, before.plain
    plain = old[: len(pieces)]
    plain += plain[:1] * (len(pieces) - len(plain))
    in_play, everything = before.tags.get(ZONE_PLAY, 0), (1 << len(pieces)) - 1
    stale = members(changed & everything)
    if regroup or changed & in_play & ~everything or any(_regroups(pieces[index], before, index) for index in stale):
        stale = members((changed | in_play) & everything)
        roles = _roles(position, stale)
    else:
        roles = {index: role for index in stale if in_play >> index & 1 and (role := old[index].basis.role)}
    differing = everything ^ before.everything
    for index in stale:
        role = roles.get(index)
        if index >= len(old) or changed >> index & 1 or role != old[index].basis.role:
            plain[index] = _by_itself(pieces[index], role)
            differing |= 1 << index
    return plain, differing


def _regroups(piece: Piece, before: NarutoBoard, index: int) -> bool:
    """Say whether a change to a piece could alter any Team."""
    old = before.pieces[index] if index < len(before.pieces) else None
    if old is None or old.zone not in PLAY_AREAS:
        return piece.zone in PLAY_AREAS
    return _place(old) != _place(piece)


def _place(piece: Piece) -> tuple[object, ...]:
    return piece.id, piece.card, piece.zone, piece.controller, piece.order, piece.state.get(TEAM)


def _by_itself(piece: Piece, role: TeamRole | None) -> NarutoCharacteristics:
    return characteristics_of(Basis(piece.card, piece.zone, piece.controller, piece.owner, piece.state, role))


def team_key(piece: Piece) -> str:
    """Return what a Ninja's teammates have in common. A Ninja without a `team` is a Team by itself."""
    name = piece.state.get(TEAM)
    return f"{piece.controller}'s {piece.zone} Team {name}" if name else f"{piece.id} alone"


def _roles(position: Position, indexes: Sequence[int]) -> dict[int, TeamRole]:
    pieces, active = position.pieces, position.active
    ninjas = [
        (piece.order, index, piece)
        for index in indexes
        if (piece := pieces[index]).zone in PLAY_AREAS
        and piece.card
        and (read(piece.card).face.kind == "ninja" or TOKEN_FACE in piece.state)
    ]
    fighting = {(p.controller == active, p.state.get(TEAM)): team_key(p) for *_, p in ninjas if p.zone != "village"}
    opposing: dict[str, tuple[str, ...]] = {}
    for attackers, blockers in position.state.get(BATTLES, ()):
        one, other = fighting.get((True, attackers)), fighting.get((False, blockers))
        if one and other:
            opposing[one] = (*opposing.get(one, ()), other)
            opposing[other] = (*opposing.get(other, ()), one)
    roles, led, sizes = {}, set(), Counter(team_key(piece) for *_, piece in ninjas)
    for _, index, piece in sorted(ninjas, key=lambda ninja: ninja[:2]):
        team = team_key(piece)
        side = "" if piece.zone == "village" else "attacking" if piece.controller == active else "blocking"
        roles[index] = TeamRole(team, team not in led, side, opposing.get(team, ()), sizes[team] == 1)
        led.add(team)
    return roles
