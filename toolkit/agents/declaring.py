"""The plays of a position or of a node, one choice at a time or merged."""

from ..model.position import Position
from ..solver.analysis.builder import Declaration, begin
from ..solver.analysis.merging import MergedPlays, mergeable
from ..solver.analysis.symmetry import Symmetry
from ..solver.legality.api import plays
from ..solver.legality.space import PlaySpace
from .tree import Node


def declare(at: Position | Node, *, merge: bool = False) -> Declaration:
    """Begin to declare a play. With `merge`, only the first of any interchangeable objects is offered."""
    position, space = _plays_at(at)
    return begin(position, space, mergeable(position, space) if merge else Symmetry())


def merged_plays(at: Position | Node) -> MergedPlays:
    """Return one play for each set that differ only in interchangeable objects, with the size of the set."""
    return MergedPlays(*_plays_at(at))


def _plays_at(at: Position | Node) -> tuple[Position, PlaySpace]:
    return (at.position, at.plays) if isinstance(at, Node) else (at, plays(at))
