"""Players that come with the package. Each decides from what its seat knows, and from nothing else."""

import random
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..games.common.registry import package_of
from ..games.common.strategy import Strategy
from ..model.errors import InputError, suggestion
from ..model.moves import KEEP, Move
from ..model.plays import Play
from ..solver.turn.tree import PASS
from .search import Search
from .seats.moves import MOST_SORTED
from .seats.renaming import is_ordered, renamed_move
from .seats.seat import Seat

BOTS = ("random", "heuristic", "search")
DEFAULT_BUDGET = 48


class Decision(NamedTuple):
    """A move and its payment, in the real node's ids."""

    move: Any
    payment: Mapping[str, Any] | None = None


class Bot:
    """`bot(seat)` is one of `seat.moves`."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    def __call__(self, seat: Seat) -> Any:
        if seat.player != seat.viewer:
            raise InputError(f"it is not {seat.viewer}'s move")
        move, options = self._decide(seat, pay=False).move, seat._node.moves
        if move == PASS or (seat._node.choice and not seat._offered):
            return move
        return renamed_move(move, seat._ids, is_ordered(options))

    def _decide(self, seat: Seat, pay: bool = True) -> Decision:
        """Matches call this, which spares the seat's ids wherever the answer does not depend on them."""
        raise NotImplementedError


class _Random(Bot):
    """It keeps its first hand. With priority it draws a source, or the pass, and then one of its plays."""

    def _decide(self, seat: Seat, pay: bool = True) -> Decision:
        node, rng = seat._node, self._rng
        if node.kind == "mulligan":
            return Decision(KEEP)
        if node.kind not in ("priority", "trigger"):
            return Decision(seat.real(seat.moves.sample(rng)))
        sources = node.plays.by_source()
        drawn = rng.randrange(len(sources) + (PASS in node.moves))
        if drawn == len(sources):
            return Decision(PASS)
        space = sources[sorted(sources, key=seat._rank)[drawn]]
        if space.count > MOST_SORTED:
            return Decision(seat.real(seat.sample().plays.by_source()[seat._rank(space[0].source)].sample(rng)))
        return Decision(rng.choice(sorted(space, key=lambda play: str(renamed_move(play, seat._ids)))))


@lru_cache(maxsize=16)
def strategy_of(game: str) -> Strategy:
    return package_of(game).strategy()


class _Heuristic(Bot):
    def _decide(self, seat: Seat, pay: bool = True) -> Decision:
        node, strategy = seat._node, strategy_of(seat.game)
        if node.choice and node.choice.kind == "name":  # the real options would tell which cards are in the game
            return Decision(seat.real(seat.moves[0]))
        move = self._choose(seat, strategy)
        paid = pay and isinstance(move, Play | Move) and node.choice is None
        return Decision(move, strategy.payment(node, move, seat._rank) if paid else None)

    def _choose(self, seat: Seat, strategy: Strategy) -> Any:
        return strategy.candidates(seat._node, seat._rank)[0].move


class _Searching(_Heuristic):
    def __init__(self, seed: int, budget: int) -> None:
        super().__init__(seed)
        self._budget = budget

    def _choose(self, seat: Seat, strategy: Strategy) -> Any:
        moves = [each.move for each in strategy.candidates(seat._node, seat._rank, wide=True)]
        if len(moves) == 1:
            return moves[0]
        own = [renamed_move(move, seat._ids, is_ordered(seat._node.moves)) for move in moves]
        return moves[Search(seat, strategy, self._rng).best(own, self._budget)]


def bot(name: str, seed: int = 0, *, budget: int = DEFAULT_BUDGET) -> Bot:
    """Return the bot "random", "heuristic" or "search". `budget` is the most playouts of one search."""
    if name not in BOTS:
        raise InputError(f"bot: expected one of {', '.join(BOTS)}, got {name!r}{suggestion(name, BOTS)}")
    if type(budget) is not int or budget < 1:
        raise InputError(f"budget: expected a whole number of at least 1, got {budget!r}")
    return _Searching(seed, budget) if name == "search" else _Random(seed) if name == "random" else _Heuristic(seed)
