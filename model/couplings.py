"""Conditions on the targets of one slot taken together.

Each is a fold over the targets' values of one attribute. That one definition serves `check`, which folds the
targets of a play, and counting, which folds whole classes of like candidates.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from .amounts import Amount
from .bits import members
from .conditions import COMPARISONS
from .context import Context
from .expressions import Expression

BROKEN: Any = object()


class Coupling(Expression, frozen=True):
    attribute: str

    def start(self, context: Context, values: Sequence[Any]) -> Hashable:
        """Return the state before any target is taken. `values` are those of all the candidates."""
        return ()

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        """Return the state after taking one or more targets with this value, or BROKEN."""
        raise NotImplementedError

    def forget(self, state: Any, to_come: frozenset[Any]) -> Hashable:
        """Drop from the state what the values still to come cannot be affected by."""
        kept: Hashable = state
        return kept

    def accepts(self, state: Any) -> bool:
        return True

    def holds(self, context: Context, chosen: int, candidates: int) -> bool:
        state = self.start(context, [context.value(self.attribute, index) for index in members(candidates)])
        for index in members(chosen):
            state = self.add(state, context.value(self.attribute, index), 1)
            if state is BROKEN:
                return False
        return self.accepts(state)

    @property
    def words(self) -> str:
        return self.attribute.replace("_", " ")


class Same(Coupling, frozen=True):
    """All have one value. Where the attribute is a frozenset, all have some member of it in common."""

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        values = value if isinstance(value, frozenset) else frozenset(() if value is None else (value,))
        common = values & state[0] if state else values
        return (common,) if common or (not state and times == 1) else BROKEN

    def __str__(self) -> str:
        return f"with the same {self.words}"


class Different(Coupling, frozen=True):
    def add(self, state: Any, value: Any, times: int) -> Hashable:
        return BROKEN if times > 1 or value in state else frozenset((*state, value))

    def forget(self, state: Any, to_come: frozenset[Any]) -> Hashable:
        return to_come.intersection(state)

    def __str__(self) -> str:
        return f"each with a different {self.words}"


class Total(Coupling, frozen=True):
    comparison: str
    limit: Amount

    def start(self, context: Context, values: Sequence[Any]) -> Hashable:
        only_falls = self.comparison in ("<", "<=", "=") and all((value or 0) >= 0 for value in values)
        return self.limit.evaluate(context), only_falls

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        room = state[0] - (value or 0) * times
        return BROKEN if state[1] and room < 0 else (room, state[1])

    def accepts(self, state: Any) -> bool:
        return COMPARISONS[self.comparison](0, state[0])

    def __str__(self) -> str:
        return f"with total {self.words} {self.comparison} {self.limit}"


class WholeGroup(Coupling, frozen=True):
    """Every candidate that has some one value, and no other: a whole team, say."""

    def start(self, context: Context, values: Sequence[Any]) -> Hashable:
        return None, frozenset(Counter(values).items())

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        if state[0] is None:
            return (value,), dict(state[1]).get(value, 0) - times
        return (state[0], state[1] - times) if state[0] == (value,) else BROKEN

    def accepts(self, state: Any) -> bool:
        return state[0] is None or state[1] == 0

    def __str__(self) -> str:
        return f"making up one whole {self.words}"
