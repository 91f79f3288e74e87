"""Work out a position's board: Teams first, then continuous text, layer by layer."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....model.bits import members
from ....model.board import Board, Uncertainty
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.position import PLAYER, Piece, Position
from ..language.abilities import Ability, Grant, Static
from ..language.continuous import NEGATED_TEXT, Alter, Change, Edit, Law, Unread
from ..language.vocabulary import NOT_YET, PLAY_AREAS
from ..text.reading import read
from .board import Held, NarutoBoard, Standpoint, Voice, ability_of
from .characteristics import NarutoCharacteristics, Role, Standing, characteristics_of
from .shields import shielded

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
    board.plain, board.voices, board.granted = plain, {}, {}
    if (
        board.tags.get("speaks:static")
        or board.tags.get("text:borrowed")
        or "lasting" in position.state
        or _pending(board)
    ):
        board = _with_continuous_text(position, board)
    board.memo = {}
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
    in_play = before.tags.get("zone:play", 0)
    everything = (1 << len(pieces)) - 1
    stale = members(changed & everything)
    regroup = changed & in_play & ~everything or any(
        state.get(key) != before.state.get(key) for key in ("battles", "active")
    )
    if regroup or any(_regroups(pieces[index], before, index) for index in stale):
        stale = members((changed | in_play) & everything)
        roles = _roles(position, stale)
    else:
        roles = {index: role for index in stale if in_play >> index & 1 and (role := before.plain[index].standing.role)}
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
    return piece.id, piece.card, piece.zone, piece.controller, piece.order, piece.state.get("team")


def _traits(piece: Piece, role: Role | None) -> NarutoCharacteristics:
    return characteristics_of(Standing(piece.card, piece.zone, piece.controller, piece.owner, piece.state, role))


def team_key(piece: Piece) -> str:
    """Return what a Ninja's teammates have in common. A Ninja without a `team` is a Team by itself."""
    name = piece.state.get("team")
    return f"{piece.controller}'s {piece.zone} Team {name}" if name else f"{piece.id} alone"


def _roles(position: Position, indexes: Sequence[int]) -> dict[int, Role]:
    pieces, active = position.pieces, position.active
    ninjas = [
        (piece.order, index, piece)
        for index in indexes
        if (piece := pieces[index]).zone in PLAY_AREAS
        and piece.card
        and (read(piece.card).face.kind == "ninja" or "guise" in piece.state)
    ]
    fighting = {(p.controller == active, p.state.get("team")): team_key(p) for *_, p in ninjas if p.zone != "village"}
    opposing: dict[str, tuple[str, ...]] = {}
    for attackers, blockers in position.state.get("battles", ()):
        one, other = fighting.get((True, attackers)), fighting.get((False, blockers))
        if one and other:
            opposing[one] = (*opposing.get(one, ()), other)
            opposing[other] = (*opposing.get(other, ()), one)
    roles, led, sizes = {}, set(), Counter(team_key(piece) for *_, piece in ninjas)
    for _, index, piece in sorted(ninjas, key=lambda ninja: ninja[:2]):
        team = team_key(piece)
        side = "" if piece.zone == "village" else "attacking" if piece.controller == active else "blocking"
        roles[index] = Role(team, team not in led, side, opposing.get(team, ()), sizes[team] == 1)
        led.add(team)
    return roles


def _with_continuous_text(position: Position, board: NarutoBoard) -> NarutoBoard:
    _gather(board)
    for layer in _LAYERS:
        edits = _edits(board, layer) if Alter in board.voices else {}
        if edits:
            board = _edited(position, board, edits)
        if layer is _LAYERS[0]:
            _give_abilities(board, regather=bool(edits))
            board.uncertainties += tuple(_doubts(board))
    return board


def _gather(board: NarutoBoard) -> None:
    """Find the static abilities that are working, in the order of their ids, then those that effects left behind."""
    voices: dict[type[Law], list[Voice]] = {}
    index_of = board.roster.index
    speakers = board.tags.get("speaks:static", 0) | sum(1 << index for index in board.granted)
    for id in board.roster.names(speakers):
        index = index_of[id]
        piece, characteristics = board.pieces[index], board.characteristics[index]
        for ability, text_of in board.abilities(index):
            if isinstance(ability, Static) and characteristics.keeps(ability):
                voice = Voice(ability, index, index_of[piece.controller], piece.state, text_of)
                alike = voices.setdefault(type(ability.law), [])
                if ability.stacks or not any(
                    (one.static, one.controller) == (ability, voice.controller) for one in alike
                ):
                    alike.append(voice)
    for voice in _pending(board):
        voices.setdefault(type(voice.static.law), []).append(voice)
    for record in board.state.get("lasting", ()):
        ability = board.reading(index_of[record["text_of"]]).clauses[record["clause"] - 1]
        if isinstance(ability, Static) and record["during"] not in NOT_YET:
            voice = Voice(
                ability, index_of[record["source"]], index_of[record["controller"]], record, record["text_of"]
            )
            voices.setdefault(type(ability.law), []).append(voice)
    board.voices = voices


def _pending(board: NarutoBoard) -> list[Voice]:
    """Return what holds while the effects on the chain are there."""
    voices = []
    for index in members(board.tags.get("type:effect", 0)):
        piece, ability = board.pieces[index], ability_of(board, index)
        for static in ability.pending if ability else ():
            voices.append(
                Voice(static, index, board.roster.index[piece.controller], piece.state, piece.state["source"])
            )
    return voices


def _subjects(board: NarutoBoard, voice: Voice) -> tuple[int, Standpoint]:
    standpoint = Standpoint(
        Context(board, voice.source, voice.controller), voice.source, voice.controller, voice.memory
    )
    found = voice.static.law.objects.find(standpoint) if voice.static.condition.holds(standpoint) else 0
    return found, standpoint


def _edits(board: NarutoBoard, layer: tuple[str, ...]) -> dict[int, list[Edit]]:
    edits: dict[int, list[Edit]] = {}
    for voice in board.voices[Alter]:
        law = voice.static.law
        changes = [change for change in law.changes if change.what in layer] if isinstance(law, Alter) else []
        if not changes:
            continue
        subjects = board.everything
        try:
            subjects, standpoint = _subjects(board, voice)
            if subjects:
                board.require_known("text", 1 << voice.source)
                subjects &= ~shielded(standpoint, "affected", subjects & ~(1 << voice.source))
                if Change(*NEGATED_TEXT) in changes:
                    subjects &= ~shielded(standpoint, "silenced", subjects)
            for index in members(subjects):
                standpoint.candidate = index
                edits.setdefault(index, []).extend(e for change in changes for e in change.worked_out(standpoint))
        except NotUnderstoodError as error:
            board.uncertainties += tuple(Uncertainty(change.what, subjects, error.text) for change in changes)
    return edits


def _edited(position: Position, board: NarutoBoard, edits: dict[int, list[Edit]]) -> NarutoBoard:
    characteristics = list(board.characteristics)
    for index, more in edits.items():
        standing = characteristics[index].standing
        characteristics[index] = characteristics_of(standing._replace(edits=(*standing.edits, *more)))
    after = NarutoBoard(position, characteristics, board, sum(1 << index for index in edits))
    after.plain, after.voices, after.granted, after.uncertainties = (
        board.plain,
        board.voices,
        board.granted,
        board.uncertainties,
    )
    return after


def _give_abilities(board: NarutoBoard, regather: bool) -> None:
    if regather:
        _gather(board)
    granted: dict[int, list[Held]] = {}
    for index, held in _gifts(board):
        if board.pieces[index].zone != PLAYER:
            granted.setdefault(index, []).append(held)
    if granted:
        board.granted = granted
        _gather(board)


def _gifts(board: NarutoBoard) -> Iterator[tuple[int, Held]]:
    abilities: Sequence[Ability]
    for voice in board.voices.get(Grant, ()):
        abilities = voice.static.law.abilities if isinstance(voice.static.law, Grant) else ()
        for index in members(_subjects(board, voice)[0]):
            yield from ((index, Held(ability, voice.text_of)) for ability in abilities)
    for index in members(board.tags.get("text:borrowed", 0)):
        lenders = sorted(
            tag.partition(":")[2] for tag in board.characteristics[index].tags if tag.startswith("borrows:")
        )
        for lender in members(board.roster.mask(tuple(lenders)) & ~0b11):
            abilities = [ability for ability in board.reading(lender).abilities if ability.text != "Inherit"]
            yield from ((index, Held(ability, board.roster.ids[lender])) for ability in abilities)


def _doubts(board: NarutoBoard) -> Iterator[Uncertainty]:
    for voice in board.voices.get(Unread, ()):
        law = voice.static.law
        if isinstance(law, Unread) and law.facts:
            about = _subjects(board, voice)[0]
            for fact in law.facts:
                # Text does not negate itself.
                yield Uncertainty(fact, about & ~(1 << voice.source) if fact == "text" else about, law.text)
