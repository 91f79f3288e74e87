"""Costs. Each game defines their parts and how they are paid."""

from collections.abc import Mapping
from typing import Any

from .expressions import Expression
from .records import Record, thaw


class CostPart(Expression, frozen=True):
    """One thing to be paid, such as an amount of a resource or a sacrifice."""


Cost = tuple[CostPart, ...]


class Extra(Expression, frozen=True):
    """An optional extra cost. `most` is how often it can be paid; None is any number of times."""

    name: str
    cost: Cost
    most: int | None = 1

    def __str__(self) -> str:
        return f"{self.name} {', '.join(map(str, self.cost))}"


class Payment(Record):
    """One whole way to pay for a play: what is done (`tap`, `discard`, `life`), to which ids or how much."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Payment, (dict(self),)

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = thaw(self)
        return plain

    def __str__(self) -> str:
        return "; ".join(f"{key} {_words(self[key])}" for key in sorted(self)) or "nothing"


def _words(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_words(value[key])}" for key in sorted(value))
    return ", ".join(map(_words, value)) if isinstance(value, tuple) else str(value)
