"""A seat's moves: those of the real decision, in the seat's ids and in an order that tells nothing."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ...model.errors import InputError
from ...model.moves import Move
from ...model.plays import Play
from ...solver.contract.execution import Listed, Options
from ...solver.legality.space import EmptySpaceError
from ...solver.space.subsets import Subsets
from ...solver.turn.spaces import MoveSpace
from ...solver.turn.tree import PASS
from .renaming import Ids, is_ordered, renamed_move

MOST_SORTED = 200


class SeatMoves:
    """A lazy sequence, like a node's moves. `is_legal` says whether a move in the seat's ids is one of them."""

    def __init__(self, options: Options, is_legal: Callable[[Any], bool]) -> None:
        self._options, self._is_legal = options, is_legal

    @property
    def count(self) -> int:
        return self._options.count

    def __getitem__(self, index: int) -> Any:
        return self._options[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._options)

    def __bool__(self) -> bool:
        return any(True for _ in self._options)

    def __contains__(self, move: object) -> bool:
        try:
            return self._is_legal(move)
        except InputError:
            return False

    def sample(self, rng: random.Random | None = None) -> Any:
        """Return a random move: uniformly, unless an attack or a block is too large to count quickly."""
        rng = rng or random.Random()
        if isinstance(self._options, MoveSpace):
            return self._options.random_move(rng)
        if not self.count:
            raise EmptySpaceError("there is no move to sample")
        return self[rng.randrange(self.count)]

    def __repr__(self) -> str:
        return "<SeatMoves>" if isinstance(self._options, MoveSpace) else f"<SeatMoves: {self.count:,}>"


def sorted_moves(moves: Sequence[Any]) -> Listed:
    """Passing or declaring nothing comes first."""
    return Listed(sorted(moves, key=lambda move: (move not in (PASS, None), str(move))))


def renamed_answers(options: Options, ids: Ids) -> Options:
    """Return the answers to a question about objects. Those of one shape are sorted; the shapes keep their order."""
    if isinstance(options, Subsets):
        return Subsets(renamed_move(options.ids, ids), options.sizes)
    if is_ordered(options):
        orders: Any = options
        renamed: Options = type(orders)(renamed_move(orders.ids, ids))
        return renamed
    if options.count > MOST_SORTED * 100:
        return _Renamed(options, ids)
    answers = [renamed_move(option, ids) for option in options]
    if any(isinstance(answer, Play | Move) for answer in answers):
        return sorted_moves(answers)
    shapes = list(dict.fromkeys(map(_shape, answers)))
    return Listed(sorted(answers, key=lambda answer: (shapes.index(_shape(answer)), str(answer))))


def _shape(answer: Any) -> Any:
    if isinstance(answer, Mapping):
        return tuple(sorted(answer))
    return len(answer) if isinstance(answer, tuple) else type(answer)


class _Renamed:
    def __init__(self, options: Options, ids: Ids) -> None:
        self._options, self._ids, self.count = options, ids, options.count

    def __getitem__(self, index: int) -> Any:
        return renamed_move(self._options[index], self._ids)

    def __iter__(self) -> Iterator[Any]:
        return (renamed_move(option, self._ids) for option in self._options)

    def __contains__(self, option: object) -> bool:
        return renamed_move(option, {id: real for real, id in self._ids.items()}) in self._options
