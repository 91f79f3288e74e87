"""The ways to fill a play's slots with a given number of targets each, when no slot constrains another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, cycle, repeat
from math import comb, prod
from operator import add
from typing import Any, Protocol, TypeVar

from ...model.plays import Targets
from .subsets import Counts, nth_subset, subset_count, subset_rank

_LISTED_AT_ONCE = 4096  # itertools.product keeps its inputs in memory


T = TypeVar("T")
# Two columns, of which at least one ends: each choice's earlier slots, and its last one (None if it has no slots).
Batch = tuple[Iterable[Targets], Iterable[Any]]


class Selection(Protocol):
    """An ordered set of target choices that can be sized, indexed and searched without being listed."""

    size: int
    counts: Counts

    def batches(self) -> Iterator[Batch]:
        """Yield every choice in order, in batches that itertools can fill in with no Python code for each."""

    def nth(self, rank: int) -> Targets: ...
    def rank(self, targets: Targets) -> int | None: ...

    def support(self) -> Sequence[Sequence[str]]:
        """Return, for each slot, the sorted ids that it holds in at least one choice."""

    def size_given(self, taken: Targets, barred: Targets) -> int:
        """Return how many choices hold, in each slot, all the ids `taken` and none of those `barred`."""


def each_repeated(values: Iterable[T], times: int) -> Iterator[T]:
    return chain.from_iterable(map(repeat, values, repeat(times)))


def choices(selection: Selection) -> Iterator[Targets]:
    """Iterate over a selection that has one slot or more."""
    return chain.from_iterable(map(add, earlier, zip(last)) for earlier, last in selection.batches())


class Independent:
    """Each slot takes any subset of its candidates. The order is lexicographic, first slot first."""

    __slots__ = ("candidates", "counts", "size", "sizes")

    def __init__(self, candidates: Targets, counts: Counts) -> None:
        self.candidates = candidates
        self.counts = counts
        self.sizes = list(map(subset_count, map(len, candidates), counts))
        self.size = prod(self.sizes)

    def batches(self) -> Iterator[Batch]:
        if not self.counts:
            return iter([([()], [None])])
        ids, count, size = self.candidates[-1], self.counts[-1], self.sizes[-1]
        if len(self.counts) == 1:
            return iter([(repeat(()), combinations(ids, count))])
        earlier = choices(Independent(self.candidates[:-1], self.counts[:-1]))
        if size > _LISTED_AT_ONCE:
            return ((repeat(slots), combinations(ids, count)) for slots in earlier)
        return iter([(each_repeated(earlier, size), cycle(combinations(ids, count)))])

    def nth(self, rank: int) -> Targets:
        chosen = []
        for slot in range(len(self.counts) - 1, -1, -1):
            rank, within = divmod(rank, self.sizes[slot])
            chosen.append(nth_subset(self.candidates[slot], self.counts[slot], within))
        return tuple(chosen[::-1])

    def rank(self, targets: Targets) -> int | None:
        rank = 0
        for candidates, size, chosen in zip(self.candidates, self.sizes, targets, strict=True):
            within = subset_rank(candidates, chosen)
            if within is None:
                return None
            rank = rank * size + within
        return rank

    def support(self) -> Sequence[Sequence[str]]:
        return [ids if count else () for ids, count in zip(self.candidates, self.counts, strict=True)]

    def size_given(self, taken: Targets, barred: Targets) -> int:
        size = 1
        for candidates, count, held, out in zip(self.candidates, self.counts, taken, barred, strict=True):
            free = set(candidates).difference(out)
            if len(held) > count or not free.issuperset(held):
                return 0
            size *= comb(len(free) - len(held), count - len(held))
        return size
