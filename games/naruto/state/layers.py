"""Continuous text, applied layer by layer, with a record of what it read so that the result can be kept."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from ....model.bits import mask_of, members
from ....model.board import Uncertainty
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.position import PLAYER, Position
from ..language.abilities import Ability, Grant, Static
from ..language.continuous import (
    NEGATED_TEXT,
    POWER,
    PRINTED_POWER,
    STATUSES,
    Change,
    ContinuousEffect,
    Edit,
    Modification,
    UnreadContinuous,
)
from ..language.tags import HAS_STATIC, TEXT_BORROWED, TYPE_EFFECT
from ..language.vocabulary import NOT_YET
from .board import ActiveStatic, HeldAbility, NarutoBoard, Reads, SourceContext, ability_of
from .keys import CLAUSE, DURING, LASTING, TEXT_OF
from .protection import protected, unresisted

# Each layer is read on the board that the layers before it left.
_LAYERS = (
    ("text", "borrows"),
    ("trait", "attribute", "symbol", "name", "mark"),
    ("entrance", "hand_cost"),
    (*POWER, "mental", PRINTED_POWER, *(f"{status}_{stat}" for status in STATUSES for stat in POWER)),
)
_LAYER_OF = {what: number for number, layer in enumerate(_LAYERS) for what in layer}
_NEGATION = Change(*NEGATED_TEXT)


class _Recorder(Context):
    def __init__(self, board: NarutoBoard, reads: Reads) -> None:
        super().__init__(board, -1, -1)
        self._reads = reads

    def having(self, tag: str, within: int) -> int:
        tags = self._reads.tags
        tags[tag] = tags.get(tag, 0) | within
        return self.board.having(tag, within)

    def value(self, attribute: str, index: int) -> Any:
        values = self._reads.values
        values[index] = (*values.get(index, ()), attribute)
        return self.board.value(attribute, index)


def with_continuous_text(position: Position, board: NarutoBoard) -> NarutoBoard:
    """Return the board that continuous text makes of a plain one."""
    _gather(board)
    for layer in range(len(_LAYERS)):
        more = _edits(board, layer) if Modification in board.statics else {}
        if more:
            board = _edited(position, board, more)
        if not layer:
            _give_abilities(board, regather=bool(more))
            board.uncertainties += tuple(_uncertainties(board))
    return board


def _gather(board: NarutoBoard) -> None:
    """Find the static abilities that are working, in the order of their ids, then those that effects left behind."""
    statics: dict[type[ContinuousEffect], list[ActiveStatic]] = {}
    index_of = board.roster.index
    for id in board.roster.names(board.tags.get(HAS_STATIC, 0) | mask_of(board.granted)):
        index = index_of[id]
        piece, characteristics = board.pieces[index], board.characteristics[index]
        held = [(one, id) for one in characteristics.statics]
        held += [
            (one, lender)
            for one, lender in board.granted.get(index, ())
            if isinstance(one, Static) and characteristics.keeps(one)
        ]
        for static, text_of in held:
            controller, alike = index_of[piece.controller], statics.setdefault(type(static.continuous), [])
            if static.stacks or not any((one.static, one.controller) == (static, controller) for one in alike):
                alike.append(ActiveStatic(static, index, controller, characteristics.memory, text_of))
    for active_static in (*_pending(board), *_left_behind(board)):
        statics.setdefault(type(active_static.static.continuous), []).append(active_static)
    board.statics = statics


def _left_behind(board: NarutoBoard) -> Iterator[ActiveStatic]:
    index_of = board.roster.index
    for record in board.state.get(LASTING, ()):
        ability = board.reading(index_of[record[TEXT_OF]]).clauses[record[CLAUSE] - 1]
        if isinstance(ability, Static) and record[DURING] not in NOT_YET:
            yield ActiveStatic(
                ability, index_of[record["source"]], index_of[record["controller"]], record, record[TEXT_OF]
            )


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
    static, source, controller, memory, _ = active_static
    context = SourceContext(_Recorder(board, board.reads), source, controller, memory)
    return static.continuous.objects.find(context) if static.condition.holds(context) else 0, context


def _edits(board: NarutoBoard, layer: int) -> dict[int, list[Edit]]:
    found: dict[int, list[Edit]] = {}
    for active_static in board.statics[Modification]:
        modification = cast(Modification, active_static.static.continuous)
        changes = [change for change in modification.changes if _LAYER_OF.get(change.what) == layer]
        if not changes:
            continue
        subjects, source = board.everything, 1 << active_static.source
        try:
            subjects, context = _subjects(board, active_static)
            if subjects:
                board.require_known("text", source)
                subjects &= ~protected(context, "affected", subjects & ~source)
                if _NEGATION in changes:
                    subjects &= ~protected(context, "silenced", subjects)
            for index in members(subjects):
                context.candidate = index
                edits = [edit for change in changes for edit in change.worked_out(context)]
                found.setdefault(index, []).extend(unresisted(context, index, edits))
        except NotUnderstoodError as error:
            board.uncertainties += tuple(Uncertainty(change.what, subjects, error.text) for change in changes)
    return found


def _edited(position: Position, board: NarutoBoard, more: dict[int, list[Edit]]) -> NarutoBoard:
    characteristics = list(board.characteristics)
    for index, added in more.items():
        characteristics[index] = characteristics[index].edited(tuple(added))
    after = NarutoBoard(position, characteristics, board, mask_of(more))
    after.keep_text_of(board)
    after.plain, after.edited = board.plain, board.edited | mask_of(more)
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
