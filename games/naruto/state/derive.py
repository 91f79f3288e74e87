"""Work out a position's board: Teams first, then continuous text, layer by layer."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....model.bits import members
from ....model.board import Board, Uncertainty
from ....model.caches import Cache
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.position import PLAYER, Piece, Position
from ..language.abilities import Ability, Grant, Static
from ..language.compiled import read
from ..language.continuous import NEGATED_TEXT, Change, ContinuousEffect, Edit, Modification, UnreadContinuous
from ..language.tags import HAS_STATIC, TEXT_BORROWED, TYPE_EFFECT, ZONE_PLAY
from ..language.vocabulary import NOT_YET, PLAY_AREAS
from .board import ActiveStatic, HeldAbility, NarutoBoard, SourceContext, ability_of
from .characteristics import Basis, NarutoCharacteristics, TeamRole, characteristics_of
from .keys import BATTLES, CLAUSE, DURING, LASTING, TEAM, TEXT_OF, TOKEN_FACE
from .protection import protected

# Each layer is read on the board that the layers before it left.
_LAYERS = (
    ("text", "borrows"),
    ("trait", "attribute", "symbol", "name", "mark"),
    ("entrance", "hand_cost"),
    ("combat", "support", "mental"),
)


def derive_board(position: Position, previous: Board | None, changed: int) -> NarutoBoard:
    before = previous if isinstance(previous, NarutoBoard) else None
    plain = _plain_traits(position, before, changed)
    board = _indexed(position, plain, before)
    board.plain, board.statics, board.granted = plain, {}, {}
    if board.tags.get(HAS_STATIC) or board.tags.get(TEXT_BORROWED) or LASTING in position.state or _pending(board):
        board = _with_continuous_text(position, board)
    board.memo = Cache(4096)
    return board


def _indexed(
    position: Position, characteristics: list[NarutoCharacteristics], before: NarutoBoard | None
) -> NarutoBoard:
    if before is None:
        return NarutoBoard(position, characteristics)
    old = before.characteristics
    changed = -1 << min(len(old), len(characteristics))
    for index, (one, other) in enumerate(zip(characteristics, old, strict=False)):
        if one is not other:
            changed |= 1 << index
    return NarutoBoard(position, characteristics, before, changed)


def _plain_traits(position: Position, before: NarutoBoard | None, changed: int) -> list[NarutoCharacteristics]:
    pieces, state = position.pieces, position.state
    if before is None:
        roles = _roles(position, range(len(pieces)))
        return [_traits(piece, roles.get(index)) for index, piece in enumerate(pieces)]
    characteristics = before.plain[: len(pieces)]
    characteristics += characteristics[:1] * (len(pieces) - len(characteristics))
    in_play = before.tags.get(ZONE_PLAY, 0)
    everything = (1 << len(pieces)) - 1
    stale = members(changed & everything)
    regroup = changed & in_play & ~everything or any(
        state.get(key) != before.state.get(key) for key in (BATTLES, "active")
    )
    if regroup or any(_regroups(pieces[index], before, index) for index in stale):
        stale = members((changed | in_play) & everything)
        roles = _roles(position, stale)
    else:
        roles = {index: role for index in stale if in_play >> index & 1 and (role := before.plain[index].basis.role)}
    for index in stale:
        characteristics[index] = _traits(pieces[index], roles.get(index))
    return characteristics


def _regroups(piece: Piece, before: NarutoBoard, index: int) -> bool:
    """Say whether a change to a piece could alter any Team."""
    old = before.pieces[index] if index < len(before.pieces) else None
    if old is None or old.zone not in PLAY_AREAS:
        return piece.zone in PLAY_AREAS
    return _place(old) != _place(piece)


def _place(piece: Piece) -> tuple[object, ...]:
    return piece.id, piece.card, piece.zone, piece.controller, piece.order, piece.state.get(TEAM)


def _traits(piece: Piece, role: TeamRole | None) -> NarutoCharacteristics:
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


def _with_continuous_text(position: Position, board: NarutoBoard) -> NarutoBoard:
    _gather(board)
    for layer in _LAYERS:
        edits = _edits(board, layer) if Modification in board.statics else {}
        if edits:
            board = _edited(position, board, edits)
        if layer is _LAYERS[0]:
            _give_abilities(board, regather=bool(edits))
            board.uncertainties += tuple(_uncertainties(board))
    return board


def _gather(board: NarutoBoard) -> None:
    """Find the static abilities that are working, in the order of their ids, then those that effects left behind."""
    statics: dict[type[ContinuousEffect], list[ActiveStatic]] = {}
    index_of = board.roster.index
    holders = board.tags.get(HAS_STATIC, 0) | sum(1 << index for index in board.granted)
    for id in board.roster.names(holders):
        index = index_of[id]
        piece, characteristics = board.pieces[index], board.characteristics[index]
        for ability, text_of in board.abilities(index):
            if isinstance(ability, Static) and characteristics.keeps(ability):
                active_static = ActiveStatic(ability, index, index_of[piece.controller], piece.state, text_of)
                alike = statics.setdefault(type(ability.continuous), [])
                if ability.stacks or not any(
                    (one.static, one.controller) == (ability, active_static.controller) for one in alike
                ):
                    alike.append(active_static)
    for active_static in _pending(board):
        statics.setdefault(type(active_static.static.continuous), []).append(active_static)
    for record in board.state.get(LASTING, ()):
        ability = board.reading(index_of[record[TEXT_OF]]).clauses[record[CLAUSE] - 1]
        if isinstance(ability, Static) and record[DURING] not in NOT_YET:
            active_static = ActiveStatic(
                ability, index_of[record["source"]], index_of[record["controller"]], record, record[TEXT_OF]
            )
            statics.setdefault(type(ability.continuous), []).append(active_static)
    board.statics = statics


def _pending(board: NarutoBoard) -> list[ActiveStatic]:
    """Return what holds while the effects on the chain are there."""
    statics = []
    for index in members(board.tags.get(TYPE_EFFECT, 0)):
        piece, ability = board.pieces[index], ability_of(board, index)
        for static in ability.pending if ability else ():
            statics.append(
                ActiveStatic(static, index, board.roster.index[piece.controller], piece.state, piece.state["source"])
            )
    return statics


def _subjects(board: NarutoBoard, active_static: ActiveStatic) -> tuple[int, SourceContext]:
    source_context = SourceContext(
        Context(board, active_static.source, active_static.controller),
        active_static.source,
        active_static.controller,
        active_static.memory,
    )
    found = (
        active_static.static.continuous.objects.find(source_context)
        if active_static.static.condition.holds(source_context)
        else 0
    )
    return found, source_context


def _edits(board: NarutoBoard, layer: tuple[str, ...]) -> dict[int, list[Edit]]:
    edits: dict[int, list[Edit]] = {}
    for active_static in board.statics[Modification]:
        continuous = active_static.static.continuous
        changes = (
            [change for change in continuous.changes if change.what in layer]
            if isinstance(continuous, Modification)
            else []
        )
        if not changes:
            continue
        subjects = board.everything
        try:
            subjects, source_context = _subjects(board, active_static)
            if subjects:
                board.require_known("text", 1 << active_static.source)
                subjects &= ~protected(source_context, "affected", subjects & ~(1 << active_static.source))
                if Change(*NEGATED_TEXT) in changes:
                    subjects &= ~protected(source_context, "silenced", subjects)
            for index in members(subjects):
                source_context.candidate = index
                edits.setdefault(index, []).extend(e for change in changes for e in change.worked_out(source_context))
        except NotUnderstoodError as error:
            board.uncertainties += tuple(Uncertainty(change.what, subjects, error.text) for change in changes)
    return edits


def _edited(position: Position, board: NarutoBoard, edits: dict[int, list[Edit]]) -> NarutoBoard:
    characteristics = list(board.characteristics)
    for index, more in edits.items():
        basis = characteristics[index].basis
        characteristics[index] = characteristics_of(basis._replace(edits=(*basis.edits, *more)))
    after = NarutoBoard(position, characteristics, board, sum(1 << index for index in edits))
    after.plain, after.statics, after.granted, after.uncertainties = (
        board.plain,
        board.statics,
        board.granted,
        board.uncertainties,
    )
    return after


def _give_abilities(board: NarutoBoard, regather: bool) -> None:
    if regather:
        _gather(board)
    granted: dict[int, list[HeldAbility]] = {}
    for index, held in _granted_abilities(board):
        if board.pieces[index].zone != PLAYER:
            granted.setdefault(index, []).append(held)
    if granted:
        board.granted = granted
        _gather(board)


def _granted_abilities(board: NarutoBoard) -> Iterator[tuple[int, HeldAbility]]:
    abilities: Sequence[Ability]
    for active_static in board.statics.get(Grant, ()):
        abilities = (
            active_static.static.continuous.abilities if isinstance(active_static.static.continuous, Grant) else ()
        )
        for index in members(_subjects(board, active_static)[0]):
            yield from ((index, HeldAbility(ability, active_static.text_of)) for ability in abilities)
    for index in members(board.tags.get(TEXT_BORROWED, 0)):
        lenders = sorted(
            tag.partition(":")[2] for tag in board.characteristics[index].tags if tag.startswith("borrows:")
        )
        for lender in members(board.roster.mask(tuple(lenders)) & ~0b11):
            abilities = [ability for ability in board.reading(lender).abilities if ability.text != "Inherit"]
            yield from ((index, HeldAbility(ability, board.roster.ids[lender])) for ability in abilities)


def _uncertainties(board: NarutoBoard) -> Iterator[Uncertainty]:
    for active_static in board.statics.get(UnreadContinuous, ()):
        continuous = active_static.static.continuous
        if isinstance(continuous, UnreadContinuous) and continuous.facts:
            about = _subjects(board, active_static)[0]
            for fact in continuous.facts:
                # Text does not negate itself.
                yield Uncertainty(
                    fact, about & ~(1 << active_static.source) if fact == "text" else about, continuous.text
                )
