"""A game's rules of thumb, from which the `heuristic` and `search` bots play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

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


def best_first(candidates: list[Candidate], words: Callable[[Any], Any]) -> list[Candidate]:
    """Sort by value. `words`, which may be slow, is asked only about moves whose values are equal."""
    values = [round(each.value, 6) for each in candidates]
    tied = {value for place, value in enumerate(values) if value in values[:place]}
    keys = [(-value, words(each.move) if value in tied else "") for value, each in zip(values, candidates, strict=True)]
    return [candidates[place] for place in sorted(range(len(keys)), key=keys.__getitem__)]


def move_words(move: Any, rank: Rank) -> str:
    """Spell a move in the player's own ids, to break ties with."""
    keys = move.to_dict() if hasattr(move, "to_dict") else move
    if isinstance(keys, Mapping):
        return " ".join(sorted(f"{rank(key)}={move_words(value, rank)}" for key, value in keys.items()))
    if isinstance(keys, list | tuple):
        return f"[{' '.join(sorted(move_words(item, rank) for item in keys))}]"
    return rank(keys) if isinstance(keys, str) else str(keys)
