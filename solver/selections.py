"""The ways to fill a play's slots with a given number of targets each, when no slot constrains another."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product, repeat
from math import comb, prod
from typing import Protocol

from ..model.plays import Targets
from .search import Counts
from .subsets import nth_subset, subset_rank

_LISTED_AT_ONCE = 4096  # itertools.product keeps its inputs in memory


class Selection(Protocol):
    """An ordered set of target choices that can be sized, indexed and searched without being listed."""

    size: int
    counts: Counts

    def __iter__(self) -> Iterator[Targets]: ...
    def nth(self, rank: int) -> Targets: ...
    def rank(self, targets: Targets) -> int | None: ...

    def support(self) -> Sequence[Sequence[str]]:
        """Return, for each slot, the sorted ids that it holds in at least one choice."""

    def size_given(self, taken: Targets, barred: Targets) -> int:
        """Return how many choices hold, in each slot, all the ids `taken` and none of those `barred`."""


class Independent:
    """Each slot takes any subset of its candidates. The order is lexicographic, first slot first."""

    __slots__ = ("candidates", "counts", "size", "sizes")

    def __init__(self, candidates: Targets, counts: Counts) -> None:
        self.candidates = candidates
        self.counts = counts
        self.sizes = list(map(comb, map(len, candidates), counts))
        self.size = prod(self.sizes)

    def __iter__(self) -> Iterator[Targets]:
        if len(self.counts) == 1:
            return zip(combinations(self.candidates[0], self.counts[0]))
        return self._from(0, ())

    def _from(self, slot: int, chosen: Targets) -> Iterator[Targets]:
        """Iterate over the choices that begin with `chosen`, holding only small slots in memory."""
        subsets = map(combinations, self.candidates[slot:], self.counts[slot:])
        if max(self.sizes[slot:], default=0) <= _LISTED_AT_ONCE:
            return product(*[(ids,) for ids in chosen], *subsets)
        if slot == len(self.counts) - 1:
            return zip(*map(repeat, chosen), next(subsets), strict=False)
        return chain.from_iterable(self._from(slot + 1, (*chosen, ids)) for ids in next(subsets))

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
