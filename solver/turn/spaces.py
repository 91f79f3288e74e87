"""The legal moves at a decision that is not a play: attacks, blocks, assignments of damage, formations, mulligans.

A space is a tree of small steps, in which every option knows how many moves lie behind it. Counting, indexing,
sampling, the builder and the nearest legal move all walk that tree.
"""

import operator
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...model.costs import Payment
from ...model.errors import InputError
from ...model.formats.move_notation import read_move
from ...model.moves import Move
from ...model.position import Position
from ..contract.rules import Reason
from ..legality.space import EmptySpaceError
from ..legality.verdict import Verdict


class Step(NamedTuple):
    """One choice. `options` holds each value that leads to a move, and how many it leads to, or None if not counted."""

    name: str
    subject: str | None
    options: Mapping[Hashable, int | None]
    after: Callable[[Any], "Step | Move"]


class Fact(NamedTuple):
    """A derived value that a check reads. `choices` are the ids in the move through which it comes to matter."""

    attribute: str
    subject: str
    value: Any
    choices: tuple[str, ...]


class DamageCheck(NamedTuple):
    """A question that combat damage will ask about one object or player. `passed` is its answer as things stand."""

    name: str
    subject: str
    passed: bool | None
    facts: Sequence[Fact]


class MoveSpace(ABC):
    """A lazy sequence of moves, like a PlaySpace. Equal positions give the same order.

    `unknown` has, by the id of its source, the unread text that could matter. The space then holds the moves that are
    certain, unless `is_lower_bound` is false: the text might demand something, and no move is certain.
    """

    steps: tuple[str, ...] = ()  # the steps at which a reason can be given

    def __init__(self, position: Position, player: str) -> None:
        self.position, self.player = position, player

    @property
    def unknown(self) -> Mapping[str, str]:
        return {}

    @property
    def is_lower_bound(self) -> bool:
        return True

    @abstractmethod
    def first_step(self) -> Step | Move:
        """Return the root of the tree, which has no options if there is no move."""

    @abstractmethod
    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        """Return the value that a move, legal or not, has at a step. `taken` are the values of the steps before."""

    @abstractmethod
    def reasons(self, move: Move) -> Sequence[Reason]:
        """Return every reason for which a move is sure to be illegal."""

    def uncertainties(self, move: Move) -> Sequence[Reason]:
        """Return why a move that has no sure reason against it is not known to be legal."""
        return ()

    def payments(self, move: Move) -> Iterator[Payment]:
        """Yield lazily every way to pay for a legal move, the default first."""
        yield Payment()

    def damage_checks(self, move: Move) -> Iterable[DamageCheck]:
        """Return what combat damage will ask, given a legal move."""
        return ()

    def counted_step(self) -> Step | Move:
        """Return the root with every option counted, or raise TooLargeError."""
        return self.first_step()

    @cached_property
    def count(self) -> int:
        root = self.counted_step()
        return 1 if isinstance(root, Move) else sum(ways or 0 for ways in root.options.values())

    def is_quick(self) -> bool:
        """Say whether `count` is sure to answer at once."""
        return True

    def is_forced(self) -> bool:
        """Say whether there is exactly one move, without counting."""
        step = self.first_step()
        while isinstance(step, Step) and len(step.options) == 1:
            step = step.after(*step.options)
        return isinstance(step, Move)

    def __bool__(self) -> bool:
        root = self.first_step()
        return isinstance(root, Move) or bool(root.options)

    def __iter__(self) -> Iterator[Move]:
        path: list[Iterator[Step | Move]] = [iter([self.first_step()])]
        while path:
            step = next(path[-1], None)
            if step is None:
                path.pop()
            elif isinstance(step, Move):
                yield step
            else:
                path.append(map(step.after, step.options))

    def __getitem__(self, index: int) -> Move:
        index = operator.index(index)
        if index == 0 and (first := next(iter(self), None)):  # the default move needs no count
            return first
        if not -self.count <= index < self.count:
            raise IndexError(f"there are {self.count} moves, so none has the index {index}")
        index %= self.count
        step = self.counted_step()
        while isinstance(step, Step):
            for value, ways in step.options.items():
                if index < (ways or 0):
                    step = step.after(value)
                    break
                index -= ways or 0
        return step

    def read(self, given: object) -> Move | None:
        """Return the move that a mapping or notation means, if it is one."""
        try:
            return read_move(given, self.position.roster)
        except InputError:
            return None

    def __contains__(self, given: object) -> bool:
        move = self.read(given)
        return move is not None and self._walk_toward(move, self.first_step())[0] == move

    def index(self, given: object) -> int:
        """Return the `i` for which `self[i]` is this move, or raise ValueError."""
        if given not in self:
            raise ValueError(f"{given} is not among these moves")
        return self._walk_toward(read_move(given, self.position.roster), self.counted_step())[1]

    def _walk_toward(self, move: Move, step: Step | Move) -> tuple[Move | None, int]:
        """Keep each of a move's values that still leads to a legal move. Return where that ends, and its index."""
        taken: list[Hashable] = []
        index = 0
        while isinstance(step, Step):
            if not step.options:
                return None, 0
            wanted = self.answer(move, step, taken)
            taken.append(wanted if wanted in step.options else self.substitute(wanted, step))
            for value, ways in step.options.items():
                if value == taken[-1]:
                    break
                index += ways or 0
            step = step.after(taken[-1])
        return step, index

    def substitute(self, wanted: Hashable, step: Step) -> Hashable:
        """Return the option most like a value that is none."""
        if isinstance(wanted, int):
            return min(step.options, key=lambda value: abs(value - wanted) if isinstance(value, int) else 0)
        return next(iter(step.options))

    def sample(self, rng: random.Random | None = None) -> Move:
        """Return a uniformly random move."""
        if not self.count:
            raise EmptySpaceError("there is no legal move to sample")
        return self[(rng or random.Random()).randrange(self.count)]

    def random_move(self, rng: random.Random) -> Move:
        """Return a random move, uniformly unless the space is too large to count quickly."""
        return self.sample(rng)

    def nearest(self, move: Move) -> Move | None:
        """Return a legal move that is much like an illegal one."""
        return self._walk_toward(move, self.first_step())[0]

    def check(self, move: Move) -> Verdict:
        reasons = self.reasons(move)
        uncertainties = () if reasons else self.uncertainties(move)
        status = "illegal" if reasons else "unknown" if uncertainties else "legal"
        failed = {reason.step for reason in (*reasons, *uncertainties)}
        passed = [step for step in self.steps if step not in failed]
        whole: Any = move if status == "legal" else None
        nearest: Any = lambda: self.nearest(move)  # noqa: E731
        return Verdict(status, reasons or uncertainties, whole, passed, nearest)

    def __repr__(self) -> str:
        unknown = f", unknown for {', '.join(self.unknown)}" if self.unknown else ""
        return f"<{type(self).__name__} of {self.player}{unknown}>"


class ListedMoves(MoveSpace):
    """A few moves, given outright, the default first. `refusal` is the reason against any other."""

    def __init__(self, position: Position, player: str, moves: Sequence[Move], refusal: Reason) -> None:
        super().__init__(position, player)
        self._moves, self._refusal = {move.action: move for move in moves}, refusal

    def first_step(self) -> Step:
        return Step("action", None, dict.fromkeys(self._moves, 1), self._moves.__getitem__)

    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        return move.action

    def reasons(self, move: Move) -> Sequence[Reason]:
        return () if move in self._moves.values() else (self._refusal,)
