"""Interchangeable objects: swapping the ids of two in one orbit gives an equal position."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import takewhile

from ...model.edits import stack_of
from ...model.position import PLAYER, STACK, Position
from ...model.records import words_in

Orbit = tuple[str, ...]


class Symmetry:
    """A partition of ids into orbits. An id that is in none is like no other."""

    __slots__ = ("_group_of",)

    def __init__(self, groups: Iterable[Orbit] = ()) -> None:
        self._group_of: Mapping[str, Orbit] = {id: group for group in groups if len(group) > 1 for id in group}

    def __iter__(self) -> Iterator[Orbit]:
        return iter(dict.fromkeys(self._group_of.values()))

    def of(self, id: str) -> Orbit:
        return self._group_of.get(id, (id,))

    def distinguishing(self, ids: Iterable[str]) -> "Symmetry":
        """Return the groups that are left once these ids can be told from all others, though not from each other."""
        marked = self._group_of.keys() & ids
        if not marked:
            return self
        return Symmetry(tuple(id for id in group if (id in marked) == side) for group in self for side in (True, False))


def symmetry_of(position: Position, stack_below: str | None = None) -> Symmetry:
    """Group the objects that have the same card, place and state, and that nothing refers to.

    The order of the stack entries below `stack_below` is ignored, for a question that ends before they resolve.
    """
    rulebook = position.rulebook
    named = set(words_in((rulebook.essential_state(position), *[piece.state for piece in position.pieces])))
    distinct_zones = (PLAYER, STACK, *rulebook.ordered_zones(position))
    groups: dict[Hashable, list[str]] = defaultdict(list)
    below = (
        {entry.id for entry in takewhile(lambda it: it.id != stack_below, stack_of(position))} if stack_below else ()
    )
    for piece in position.pieces:
        if (piece.zone not in distinct_zones or piece.id in below) and piece.id not in named:
            groups[piece.card, piece.zone, piece.controller, piece.owner, piece.state].append(piece.id)
    return Symmetry(tuple(sorted(ids)) for ids in groups.values())
