"""Memos: what a waiting trigger, a delayed trigger or a temporary replacement remembers, as frozen JSON.

A memo names objects by id. Those in `gone` have changed zones since, and `known` has their last known information.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from .....model.amounts import BoundNumber
from .....model.bits import members
from .....model.board import Board, Characteristics
from .....model.context import Context
from .....model.edits import change, change_state
from .....model.expressions import walk
from .....model.filters import Bound
from .....model.position import STACK, Piece, Position, Roster
from .....model.records import EMPTY, Record
from .last_known import recall, snapshot

DECLARED = ("x", "additional", "alternative")
_KEYS = ("waiting", "delayed", "replacements")


class Recollection(Context):
    """The context of a memo. Objects that have left are read as they last were, but for their zone."""

    def __init__(self, board: Board, memo: Record) -> None:
        roster = board.roster
        super().__init__(board, roster.index.get(memo["source"], -1), roster.index[memo["controller"]])
        self.memo = memo
        self.bound = Record(bindings(roster, memo))
        self.known = last_known(roster, memo)
        for key in DECLARED:
            if key in memo:
                setattr(self, key, memo[key])

    def having(self, tag: str, within: int) -> int:
        found = super().having(tag, within)
        for index, characteristics in () if tag.startswith("zone:") else self.known.items():
            found = found & ~(1 << index) | (tag in characteristics.tags) << index & within
        return found

    def value(self, attribute: str, index: int) -> Any:
        characteristics = self.known.get(index)
        return super().value(attribute, index) if characteristics is None else characteristics.values.get(attribute)


def lasting_context(board: Board, memo: Record) -> Context:
    """Return a memo's context for matching later events: an object that has left is no longer the one it names."""
    context = Recollection(board, memo)
    present = ~board.roster.mask(memo.get("gone", ()))
    context.known = {}
    context.bound = Record(context.bound | {name: context.bound[name] & present for name in memo.get("objects", ())})
    if memo["source"] in memo.get("gone", ()):
        context.source = -1
    return context


def bindings(roster: Roster, memo: Record) -> dict[str, Any]:
    objects = {name: roster.mask(ids) for name, ids in memo.get("objects", EMPTY).items()}
    return {**objects, **memo.get("numbers", EMPTY), **memo.get("words", EMPTY)}


def last_known(roster: Roster, memo: Record) -> dict[int, Characteristics]:
    return {roster.index[id]: recall(was) for id, was in memo.get("known", EMPTY).items() if id in roster.index}


def remember(roster: Roster, bound: Mapping[str, Any], text: object) -> dict[str, Record]:
    """Return the memo keys for those of the bound names that some text uses."""
    nodes = [
        node for node in walk(text) if isinstance(node, Bound | BoundNumber) and isinstance(bound.get(node.name), int)
    ]
    return {
        "objects": Record({node.name: roster.names(bound[node.name]) for node in nodes if isinstance(node, Bound)}),
        "numbers": Record({node.name: bound[node.name] for node in nodes if isinstance(node, BoundNumber)}),
    }


def named_ids(memo: Record) -> set[str]:
    return {memo["source"]}.union(*memo.get("objects", EMPTY).values())


def live_memos(position: Position) -> Iterator[Record]:
    """Yield the memos that may still be acted on, those of triggers on the stack included."""
    for key in _KEYS:
        yield from (memo for memo in position.state.get(key, ()) if "dormant" not in memo)
    yield from (piece.state["trigger"] for piece in position.pieces if piece.zone == STACK and "trigger" in piece.state)


def note_leaving(position: Position, piece: Piece) -> Position:
    """Tell every memo that names an object that it is about to change zones."""
    before = position
    for key in _KEYS:
        if key in before.state:
            memos = tuple([_without(memo, before, piece.id, key != "replacements") for memo in before.state[key]])
            position = change_state(position, {key: memos})
    for index in members(before.board.tags.get("zone:stack", 0)):
        entry = before.pieces[index]
        if "trigger" in entry.state and entry.id != piece.id:
            position = change(position, entry, {"trigger": _without(entry.state["trigger"], before, piece.id, True)})
    return position


def _without(memo: Record, position: Position, id: str, needs_information: bool) -> Record:
    gone, known = memo.get("gone", ()), memo.get("known", EMPTY)
    if id in gone or id not in named_ids(memo):
        return memo
    if needs_information and id not in known and "dormant" not in memo:
        known = known.merged({id: snapshot(position.board, position.roster.index[id])})
    return memo.merged({"gone": tuple(sorted((*gone, id))), "known": known})
