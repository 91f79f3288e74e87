"""A game's rules of thumb, from which the `heuristic` and `search` bots play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from ...model.plays import Play
from ...model.position import Position
from ...solver.turn.tree import Node

Rank = Callable[[str], str]


class Candidate(NamedTuple):
    value: float
    move: Any


class Strategy(ABC):
    """It is given the real node for speed, and must read only what the player to move may know.

    That is every public zone, that player's hand, the sizes of the other zones, and the cards that a question offers.
    `rank` gives that player's own id for an object: break every tie with it, never with a real id or an index.
    """

    @abstractmethod
    def candidates(self, node: Node, rank: Rank, wide: bool = False) -> list[Candidate]:
        """Return at least one legal move, the best first. With `wide`, add the few others that deserve a search."""

    @abstractmethod
    def advantage(self, position: Position, player: str) -> float:
        """Estimate the log-odds that a player wins. The position is a sample, so all of it may be read."""

    def payment(self, node: Node, move: Any, rank: Rank) -> Mapping[str, Any] | None:
        """Return a better way than the default to pay for a move, if there is one."""
        return None


def best_first(candidates: list[Candidate], words: Callable[[Any], Any], most: int | None = None) -> list[Candidate]:
    """Sort by value, and keep the `most` best. `words`, which may be slow, is asked only to break a tie among them."""
    values = [round(each.value, 6) for each in candidates]
    kept = sorted(values, reverse=True)
    tied = {one for one, other in pairwise(kept if most is None else kept[: most + 1]) if one == other}
    keys = [(-value, words(each.move) if value in tied else "") for value, each in zip(values, candidates, strict=True)]
    return [candidates[place] for place in sorted(range(len(keys)), key=keys.__getitem__)[:most]]


def move_words(move: Any, rank: Rank) -> str:
    """Spell a move in the player's own ids, to break ties with."""
    if type(move) is Play:
        head, shares = move.head, move.distribution
        targets = [sorted([(rank(id), shares.get(id)) for id in slot]) for slot in move.targets]
        named = rank(head.source), head.user and rank(head.user), sorted(map(rank, head.replaces))
        return f"{named} {head[1:4]} {head[5:9]} {targets}"
    keys = move.to_dict() if hasattr(move, "to_dict") else move
    if isinstance(keys, Mapping):
        return " ".join(sorted(f"{rank(key)}={move_words(value, rank)}" for key, value in keys.items()))
    if isinstance(keys, list | tuple):
        return f"[{' '.join(sorted(move_words(item, rank) for item in keys))}]"
    return rank(keys) if isinstance(keys, str) else str(keys)
