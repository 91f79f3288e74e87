"""Perft: count the lines of play of some length, to notice any change in the rules or in the tree."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ..model.errors import InputError
from ..model.position import Position
from ..solver.turn.spaces import MoveSpace
from .tree import Node, start

MOST_DEPTH = 100
MOST_MOVES = 1_000_000  # at any node whose moves have to be listed


class Perft(Struct, frozen=True):
    """`count` is the number of lines of exactly `depth` moves, and `by_move` splits it by the first.

    `ended` is the number of shorter lines, where the tree ends. `unknown` has each unread text that hid a play or cut
    a line short; with any, the numbers are lower bounds.
    """

    depth: int
    count: int
    by_move: dict[str, int]
    ended: int
    unknown: tuple[str, ...]


def perft(root: Position | Node, depth: int) -> Perft:
    """Count the lines from a position. Each play is paid for in its default way, and a shuffle has one outcome."""
    if not 1 <= depth <= MOST_DEPTH:
        raise InputError(f"depth: expected a number from 1 to {MOST_DEPTH}, got {depth}")
    node, walk = root if isinstance(root, Node) else start(root), _Walk()
    by_move: Counter[str] = Counter()
    walk.note(node)
    for move in _listed(node):
        by_move[str(move)] += walk.lines(node.after(move), depth - 1) if depth > 1 else 1
    return Perft(depth, by_move.total(), dict(by_move), walk.ended, tuple(sorted(walk.unknown)))


class _Walk:
    def __init__(self) -> None:
        self.ended = 0
        self.unknown: set[str] = set()

    def note(self, node: Node) -> None:
        self.ended += node.over and not node.unknown
        space = node.moves if isinstance(node.moves, MoveSpace) else node.plays
        self.unknown.update(filter(None, (node.unknown, *space.unknown.values())))

    def lines(self, node: Node, depth: int) -> int:
        self.note(node)
        if depth == 1:
            return node.moves.count
        return sum(self.lines(node.after(move), depth - 1) for move in _listed(node))


def _listed(node: Node) -> Iterator[Any]:
    if node.moves.count > MOST_MOVES:
        raise InputError(f"perft would have to try {node.moves.count:,} moves at one node; its limit is {MOST_MOVES:,}")
    return iter(node.moves)
