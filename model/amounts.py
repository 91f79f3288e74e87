"""Amounts: numbers that may depend on the board and on a declaration."""

import math
from collections.abc import Callable, Sequence
from typing import ClassVar

from .bits import members
from .context import Context
from .errors import NotUnderstoodError
from .expressions import Expression, X
from .filters import Filter

_OPERATIONS: dict[str, Callable[[Sequence[int]], int]] = {
    "sum": sum,
    "product": math.prod,
    "greatest": lambda values: max(values, default=0),
    "least": lambda values: min(values, default=0),
    "difference": lambda values: values[0] - values[1],
    "quotient rounded down": lambda values: values[0] // values[1] if values[1] else 0,
    "quotient rounded up": lambda values: -(-values[0] // values[1]) if values[1] else 0,
}


class Amount(Expression, frozen=True):
    def evaluate(self, context: Context) -> int:
        raise NotImplementedError


class Number(Amount, frozen=True):
    value: int

    def evaluate(self, context: Context) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


class ChosenX(Amount, frozen=True):
    choice: ClassVar[int] = X

    def evaluate(self, context: Context) -> int:
        return context.x

    def __str__(self) -> str:
        return "X"


class Count(Amount, frozen=True):
    objects: Filter

    def evaluate(self, context: Context) -> int:
        return self.objects.find(context).bit_count()

    def __str__(self) -> str:
        return f"the number of [{self.objects}]"


class Stat(Amount, frozen=True):
    """The sum, greatest or least of a numeric attribute over some objects. One that lacks it counts as 0."""

    attribute: str
    of: Filter
    operation: str = "sum"

    def evaluate(self, context: Context) -> int:
        values = [context.value(self.attribute, index) or 0 for index in members(self.of.find(context))]
        return _OPERATIONS[self.operation](values)

    def __str__(self) -> str:
        prefix = "" if self.operation == "sum" else f"{self.operation} "
        return f"the {prefix}{self.attribute.replace('_', ' ')} of [{self.of}]"


class Arithmetic(Amount, frozen=True):
    operation: str
    terms: tuple[Amount, ...]

    def evaluate(self, context: Context) -> int:
        return _OPERATIONS[self.operation]([term.evaluate(context) for term in self.terms])

    def __str__(self) -> str:
        return f"the {self.operation} of {' and '.join(map(str, self.terms))}"


class TimesPaid(Amount, frozen=True):
    """How often an optional extra cost is paid."""

    name: str

    def evaluate(self, context: Context) -> int:
        times: int = context.additional.get(self.name, 0)
        return times

    def __str__(self) -> str:
        return f"the times {self.name} is paid"


class BoundNumber(Amount, frozen=True):
    """A number that earlier text or a triggering event named."""

    name: str

    def evaluate(self, context: Context) -> int:
        if self.name not in context.bound:
            raise NotUnderstoodError(f"what {self.name!r} refers to")
        number: int = context.bound[self.name]
        return number

    def __str__(self) -> str:
        return self.name


ZERO, ONE = Number(0), Number(1)
