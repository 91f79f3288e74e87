"""The base of filters, amounts, conditions, costs and effects: small frozen trees that print as plain words."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, TypeVar

from msgspec import Struct, structs

# The choices, beyond modes and costs, that an expression or a rule can depend on.
USER, X, TARGETS = 1, 2, 4

T = TypeVar("T")


class Expression(Struct, frozen=True):
    """Subclass with `frozen=True`, keep children in fields or tuples, and give a `__str__` in plain words."""

    choice: ClassVar[int] = 0  # USER, X or TARGETS if this node itself reads that choice


def walk(value: object) -> Iterator[Expression]:
    """Yield every expression in a tree, parents first, in field order."""
    if isinstance(value, Expression):
        yield value
        value = structs.astuple(value)
    if isinstance(value, tuple):
        for child in value:
            if isinstance(child, Expression | tuple):
                yield from walk(child)


def rewrite(value: T, change: Callable[[Expression], Expression]) -> T:
    """Rebuild a tree with `change` applied to every expression, children first, in field order."""
    result: Any = value
    if isinstance(value, Expression):
        fields = {name: rewrite(getattr(value, name), change) for name in value.__struct_fields__}
        result = change(type(value)(**fields))
    elif type(value) is tuple:
        result = tuple([rewrite(child, change) for child in result])
    return result  # type: ignore[no-any-return]


def choices_read(value: object) -> int:
    """Return which of USER, X and TARGETS a tree depends on."""
    found = 0
    for node in walk(value):
        found |= node.choice
    return found
