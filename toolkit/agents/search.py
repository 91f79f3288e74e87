"""Information-set Monte Carlo tree search, with one observer.

Each iteration deals the unseen cards anew. The tree holds the searcher's own decisions, by the moves that led to them;
everyone else, and the searcher below the tree, follows the game's rules of thumb. A playout stops a few turns on.
"""

import random
from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean, stdev
from typing import Any

from ..games.common.strategy import Strategy
from ..model.errors import LegalplayError
from ..solver.turn.tree import Node
from .seats.seat import Seat

_TURNS = 2  # after the current one
_MOST_STEPS = 400
_VISITS_A_MOVE = 12  # progressive widening: a decision below the root tries one more move after so many visits, squared
_EXPLORATION = 0.3
_FIRST_DEALS = 3
_MARGIN = 0.006  # by which a move must beat the rule of thumb's, as a chance of winning
_CONFIDENCE = 1.0  # standard errors


class _Decision:
    """`available` counts the visits to its parent in which its move was legal."""

    __slots__ = ("available", "children", "total", "visits")

    def __init__(self) -> None:
        self.visits, self.available, self.total = 0, 0, 0.0
        self.children: dict[str, _Decision] = {}

    def bound(self) -> float:
        if not self.visits:
            return float("inf")
        return self.total / self.visits + _EXPLORATION * sqrt(log(self.available) / self.visits)


def _same(id: str) -> str:
    return id  # a sample's ids are the seat's


class Search:
    def __init__(self, seat: Seat, strategy: Strategy, rng: random.Random) -> None:
        self._seat, self._strategy, self._rng = seat, strategy, rng

    def best(self, moves: Sequence[Any], budget: int) -> int:
        """Return the index of the best of some moves, the first of which is the rule of thumb's.

        At the root every move is tried in the same deals, so that luck cancels. One that falls behind is dropped.
        """
        results: dict[int, list[float]] = {number: [] for number in range(len(moves))}
        roots = [_Decision() for _ in moves]
        while len(results) > 1 and budget >= len(results):
            try:
                deal = self._seat.sample(self._rng.getrandbits(64))
                found = {number: self._iterate(deal, moves[number], roots[number]) for number in results}
            except LegalplayError:  # the move means something else in this deal
                found = {}
            budget -= len(results)
            for number, result in found.items():
                results[number].append(result)
            results = _contenders(results)
        return _leader(results)

    def _iterate(self, node: Node, move: Any, root: _Decision) -> float:
        strategy, player, path = self._strategy, self._seat.viewer, [root]
        last_turn, in_tree = node.position.turn + _TURNS, root.visits > 0
        node = node.after(move)
        for _ in range(_MOST_STEPS):
            if node.over or node.position.turn > last_turn:
                break
            if node.kind == "chance":
                move = node.random_move(self._rng)
            elif in_tree and node.player == player:
                move, in_tree = self._select(node, path)
            else:
                move = strategy.candidates(node, _same)[0].move
            node = node.after(move)
        result = self._result(node)
        for decision in path:
            decision.visits += 1
            decision.total += result
        return result

    def _select(self, node: Node, path: list[_Decision]) -> tuple[Any, bool]:
        """Return the move to try, and whether the tree goes on below it."""
        parent = path[-1]
        width = 1 + int(sqrt(parent.visits / _VISITS_A_MOVE))
        moves = [each.move for each in self._strategy.candidates(node, _same, wide=width > 1)[:width]]
        children = [parent.children.setdefault(f"{node.position.phase} {move}", _Decision()) for move in moves]
        for child in children:
            child.available += 1
        chosen = max(range(len(moves)), key=lambda number: children[number].bound())
        path.append(children[chosen])
        return moves[chosen], children[chosen].visits > 0

    def _result(self, node: Node) -> float:
        player = self._seat.viewer
        if node.over and not node.unknown and node.losers:
            return 0.5 if node.winner is None else float(node.winner == player)
        return 1 / (1 + exp(-max(min(self._strategy.advantage(node.position, player), 30), -30)))


def _lead(own: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """Return the mean difference over paired deals, and its standard error."""
    differences = [one - two for one, two in zip(own, other, strict=True)]
    if len(differences) < 2:
        return sum(differences), 1.0
    return fmean(differences), stdev(differences) / sqrt(len(differences))


def _leader(results: dict[int, list[float]]) -> int:
    """A move other than the first must be clearly better."""
    first = min(results)
    leads = {number: _lead(found, results[first]) for number, found in results.items()}
    bounds = {number: lead - 0.5 * error - _MARGIN for number, (lead, error) in leads.items() if number != first}
    best = max(bounds, key=bounds.__getitem__, default=first)
    return best if bounds.get(best, 0) > 0 else first


def _contenders(results: dict[int, list[float]]) -> dict[int, list[float]]:
    leader = _leader(results)
    if len(results[leader]) < _FIRST_DEALS:
        return results
    leads = {number: _lead(found, results[leader]) for number, found in results.items()}
    return {
        number: results[number]
        for number, (lead, error) in leads.items()
        if number == leader or lead + _CONFIDENCE * error > _MARGIN
    }
