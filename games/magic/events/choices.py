"""Spaces of answers to the questions that a resolution asks."""

from collections.abc import Iterator
from itertools import permutations
from math import factorial

from ....solver.contract.execution import Listed

YES_OR_NO = Listed((True, False))


class Orders:
    """Every order of some ids, as tuples. The first is the order given."""

    def __init__(self, ids: tuple[str, ...]) -> None:
        self.ids = ids
        self.count = factorial(len(ids))

    def __getitem__(self, index: int) -> tuple[str, ...]:
        if not -self.count <= index < self.count:
            raise IndexError(index)
        index %= self.count
        rest, order, block = list(self.ids), [], self.count
        while index:
            block //= len(rest)
            place, index = divmod(index, block)
            order.append(rest.pop(place))
        return (*order, *rest)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return permutations(self.ids)

    def __contains__(self, option: object) -> bool:
        return isinstance(option, tuple) and len(option) == len(self.ids) and all(id in option for id in self.ids)

    def index(self, option: tuple[str, ...]) -> int:
        if option not in self:
            raise ValueError(f"{option!r} is not an option")
        rest, rank = list(self.ids), 0
        for id in option:
            rank = rank * len(rest) + rest.index(id)
            rest.remove(id)
        return rank
