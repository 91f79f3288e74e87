"""Conditions, and the filter and the amount that are built on one."""

import operator
from collections.abc import Callable

from .amounts import Amount
from .bits import members
from .context import Context
from .expressions import Expression
from .filters import Filter

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Condition(Expression, frozen=True):
    def holds(self, context: Context) -> bool:
        raise NotImplementedError


class Compare(Condition, frozen=True):
    left: Amount
    comparison: str
    right: Amount

    def holds(self, context: Context) -> bool:
        return COMPARISONS[self.comparison](self.left.evaluate(context), self.right.evaluate(context))

    def __str__(self) -> str:
        return f"{self.left} {self.comparison} {self.right}"


class Exists(Condition, frozen=True):
    objects: Filter

    def holds(self, context: Context) -> bool:
        return bool(self.objects.find(context))

    def __str__(self) -> str:
        return f"there is [{self.objects}]"


class Negation(Condition, frozen=True):
    part: Condition

    def holds(self, context: Context) -> bool:
        return not self.part.holds(context)

    def __str__(self) -> str:
        return f"it is false that {self.part}"


class Conjunction(Condition, frozen=True):
    parts: tuple[Condition, ...]

    def holds(self, context: Context) -> bool:
        return all(part.holds(context) for part in self.parts)

    def __str__(self) -> str:
        return " and ".join(map(str, self.parts)) or "always"


class Disjunction(Condition, frozen=True):
    parts: tuple[Condition, ...]

    def holds(self, context: Context) -> bool:
        return any(part.holds(context) for part in self.parts)

    def __str__(self) -> str:
        return f"({' or '.join(map(str, self.parts))})"


class UsesAlternative(Condition, frozen=True):
    alternative: str | int | None

    def holds(self, context: Context) -> bool:
        return context.alternative == self.alternative

    def __str__(self) -> str:
        return "the printed cost is paid" if self.alternative is None else f"the cost {self.alternative!r} is paid"


class Where(Filter, frozen=True):
    """Objects for which a condition holds. The condition names the object as `Candidate()`."""

    condition: Condition

    def select(self, context: Context, within: int) -> int:
        outer, found = context.candidate, 0
        try:
            for index in members(within):
                context.candidate = index
                if self.condition.holds(context):
                    found |= 1 << index
        finally:
            context.candidate = outer
        return found

    def __str__(self) -> str:
        return f"where {self.condition}"


class IfElse(Amount, frozen=True):
    condition: Condition
    then: Amount
    otherwise: Amount

    def evaluate(self, context: Context) -> int:
        return (self.then if self.condition.holds(context) else self.otherwise).evaluate(context)

    def __str__(self) -> str:
        return f"{self.then} if {self.condition}, else {self.otherwise}"


ALWAYS = Conjunction(())
