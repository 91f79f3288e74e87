"""Instances: what a waiting trigger, a delayed trigger or a temporary replacement remembers, as frozen JSON.

An instance names objects by id. Those in `gone` have changed zones since, and `known` has their last known information.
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
from ...language.tags import ZONE_STACK
from ..schema.keys import TRIGGER
from .last_known import recall, snapshot
from .receipts import SpentStat, SpentWas

DECLARED = ("x", "additional", "alternative")
_KEYS = ("waiting", "delayed", "replacements")


class InstanceContext(Context):
    """The context of an instance. Objects that have left are read as they last were, but for their zone."""

    def __init__(self, board: Board, instance: Record) -> None:
        roster = board.roster
        super().__init__(board, roster.index.get(instance["source"], -1), roster.index[instance["controller"]])
        self.instance = instance
        self.bound = Record(bindings(roster, instance))
        self.known = last_known(roster, instance)
        for key in DECLARED:
            if key in instance:
                setattr(self, key, instance[key])

    def having(self, tag: str, within: int) -> int:
        found = super().having(tag, within)
        for index, characteristics in () if tag.startswith("zone:") else self.known.items():
            found = found & ~(1 << index) | (tag in characteristics.tags) << index & within
        return found

    def value(self, attribute: str, index: int) -> Any:
        characteristics = self.known.get(index)
        return super().value(attribute, index) if characteristics is None else characteristics.values.get(attribute)


def matching_context(board: Board, instance: Record) -> Context:
    """Return an instance's context for matching later events: an object that has left is no longer the one it names."""
    context = InstanceContext(board, instance)
    present = ~board.roster.mask(instance.get("gone", ()))
    context.known = {}
    context.bound = Record(
        context.bound | {name: context.bound[name] & present for name in instance.get("objects", ())}
    )
    if instance["source"] in instance.get("gone", ()):
        context.source = -1
    return context


def bindings(roster: Roster, instance: Record) -> dict[str, Any]:
    objects = {name: roster.mask(ids) for name, ids in instance.get("objects", EMPTY).items()}
    return {**objects, **instance.get("numbers", EMPTY), **instance.get("words", EMPTY)}


def last_known(roster: Roster, instance: Record) -> dict[int, Characteristics]:
    return {roster.index[id]: recall(was) for id, was in instance.get("known", EMPTY).items() if id in roster.index}


def remember(roster: Roster, bound: Mapping[str, Any], text: object) -> dict[str, Record]:
    """Return the instance keys for those of the bound names that some text uses."""
    named = [Bound(node.participle) if isinstance(node, SpentStat | SpentWas) else node for node in walk(text)]
    nodes = [node for node in named if isinstance(node, Bound | BoundNumber) and isinstance(bound.get(node.name), int)]
    return {
        "objects": Record({node.name: roster.names(bound[node.name]) for node in nodes if isinstance(node, Bound)}),
        "numbers": Record({node.name: bound[node.name] for node in nodes if isinstance(node, BoundNumber)}),
    }


def named_ids(instance: Record) -> set[str]:
    return {instance["source"]}.union(*instance.get("objects", EMPTY).values())


def needed_ids(instance: Record) -> set[str]:
    """Return the objects that must stay in the position: one that has left, with nothing known of it, is never read."""
    forgotten = set(instance.get("gone", ())).difference(instance.get("known", EMPTY), [instance["source"]])
    return named_ids(instance) - forgotten


def live_instances(position: Position) -> Iterator[Record]:
    """Yield the instances that may still be acted on, those of triggers on the stack included."""
    for key in _KEYS:
        yield from (instance for instance in position.state.get(key, ()) if "dormant" not in instance)
    yield from (piece.state[TRIGGER] for piece in position.pieces if piece.zone == STACK and TRIGGER in piece.state)


def note_leaving(position: Position, piece: Piece) -> Position:
    """Tell every instance that names an object that it is about to change zones."""
    before = position
    for key in _KEYS:
        if key in before.state:
            instances = tuple(
                [_without(instance, before, piece.id, key != "replacements") for instance in before.state[key]]
            )
            position = change_state(position, {key: instances})
    for index in members(before.board.tags.get(ZONE_STACK, 0)):
        entry = before.pieces[index]
        if TRIGGER in entry.state and entry.id != piece.id:
            position = change(position, entry, {TRIGGER: _without(entry.state[TRIGGER], before, piece.id, True)})
    return position


def _without(instance: Record, position: Position, id: str, needs_information: bool) -> Record:
    gone, known = instance.get("gone", ()), instance.get("known", EMPTY)
    if id in gone or id not in named_ids(instance):
        return instance
    if needs_information and id not in known:
        known = known.merged({id: snapshot(position.board, position.roster.index[id])})
    return instance.merged({"gone": tuple(sorted((*gone, id))), "known": known})
