"""The plays of a position or of a node, one choice at a time or merged."""

from ..model.position import Position
from ..solver.analysis.builder import Declaration, begin
from ..solver.analysis.merging import MergedPlays, mergeable
from ..solver.analysis.symmetry import Symmetry
from ..solver.legality.api import plays
from ..solver.legality.space import PlaySpace
from ..solver.turn.builder import MoveDeclaration
from ..solver.turn.spaces import MoveSpace
from .tree import Node


def declare(at: Position | Node | MoveSpace, *, merge: bool = False) -> Declaration:
    """Begin to declare a play, or the attack, block or other move of a node or a space.

    With `merge`, only the first of any interchangeable objects is offered for a play.
    """
    if isinstance(at, Node) and isinstance(at.moves, MoveSpace):
        at = at.moves
    if isinstance(at, MoveSpace):
        return MoveDeclaration(at, at.first_step())
    position, space = _plays_at(at)
    return begin(position, space, mergeable(position, space) if merge else Symmetry())


def merged_plays(at: Position | Node) -> MergedPlays:
    """Return one play for each set that differ only in interchangeable objects, with the size of the set."""
    return MergedPlays(*_plays_at(at))


def _plays_at(at: Position | Node) -> tuple[Position, PlaySpace]:
    return (at.position, at.plays) if isinstance(at, Node) else (at, plays(at))
