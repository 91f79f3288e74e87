"""The ordinary declaration, in which no creature's choice bears on another's, so that the space is a product."""

import operator
import random
from collections.abc import Hashable, Sequence
from functools import cached_property
from math import prod

from ....model import moves
from ....model.moves import Move
from ....model.position import Position
from ..spaces import Step
from .rules import Statement
from .space import CombatSpace


class IndependentSpace(CombatSpace):
    """The moves of a CombatSpace, in the same order, found with no encoding and no counting."""

    @cached_property
    def _options(self) -> list[tuple[str, tuple[str | None, ...]]]:
        roster, allowed = self.position.roster, self._pairs.certain
        return sorted([(roster.ids[creature], (None, *roster.names(allowed[creature]))) for creature in allowed])

    @cached_property
    def count(self) -> int:
        return prod([len(options) for _, options in self._options])

    def is_quick(self) -> bool:
        return True

    def is_forced(self) -> bool:
        return not self._pairs.certain

    def first_step(self) -> Step | Move:
        return self._after((), self.count)

    counted_step = first_step

    def _after(self, taken: tuple[str | None, ...], ways: int) -> Step | Move:
        if len(taken) == len(self._options):
            return self._whole(taken)
        id, options = self._options[len(taken)]
        each = ways // len(options)
        return Step(self._pairs.step, id, dict.fromkeys(options, each), lambda it: self._after((*taken, it), each))

    def _whole(self, taken: Sequence[str | None]) -> Move:
        named = {id: other for (id, _), other in zip(self._options, taken, strict=True) if other is not None}
        if self.statement.action == "attack":
            return moves.attack(named)
        return moves.block({id: (other,) for id, other in named.items()})

    def __getitem__(self, index: int) -> Move:
        if not -self.count <= operator.index(index) < self.count:
            raise IndexError(f"there are {self.count} moves, so none has the index {index}")
        taken = []
        for _, options in reversed(self._options):
            index, digit = divmod(index, len(options))
            taken.append(options[digit])
        return self._whole(taken[::-1])

    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        others = move.blockers.get(step.subject or "") or (move.attackers.get(step.subject or ""),)
        return next((other for other in others if other in step.options), None)

    def random_move(self, rng: random.Random) -> Move:
        return self[rng.randrange(self.count)]


def combat_space(position: Position, statement: Statement) -> CombatSpace:
    coupled = statement.restrictions or statement.requirements or statement.cost or statement.capacity
    demanding = statement.unread and any(text.might_require for text in statement.unread)
    return (CombatSpace if coupled or demanding else IndependentSpace)(position, statement)
