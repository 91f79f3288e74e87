"""Subsets and splits in lexicographic order, with a rank and an unrank that list nothing."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, combinations
from math import comb
from operator import sub
from typing import Any, TypeVar

from ...model.caches import Cache

T = TypeVar("T")

Counts = tuple[int, ...]  # how many targets each slot has
Bounds = tuple[tuple[int, int], ...]  # the least and the most that each may have

_FEW_TAKEN = 64
_recent_counts: Cache[tuple[int, int], int] = Cache(16)


def subset_count(size: int, taken: int) -> int:
    """Return comb(size, taken). Large ones are asked for in a row, and each is one step from the one before."""
    if taken <= _FEW_TAKEN:
        return comb(size, taken)
    before = _recent_counts.get((size, taken - 1))
    count = comb(size, taken) if before is None else before * (size - taken + 1) // taken
    return _recent_counts.store((size, taken), count)


@lru_cache(maxsize=64)
def _columns(size: int, taken: int) -> list[list[int]]:
    """Return comb(n, k) for every n below `size`, for k from `taken` down to 1."""
    return [[comb(n, k) for n in range(size)] for k in range(taken, 0, -1)]


def nth_subset(items: Sequence[T], taken: int, rank: int) -> tuple[T, ...]:
    """Return what `itertools.combinations(items, taken)` yields at this rank."""
    if taken == 1:
        return (items[rank],)
    last = len(items) - 1
    rest = comb(last + 1, taken) - 1 - rank
    chosen = []
    for column in _columns(last + 1, taken):
        place = bisect_right(column, rest) - 1
        rest -= column[place]
        chosen.append(items[last - place])
    return tuple(chosen)


def subset_rank(items: Sequence[Any], chosen: Sequence[Any]) -> int | None:
    """Return the rank of a sorted subset of sorted items, or None if it is not one."""
    size, taken = len(items), len(chosen)
    rank, place = comb(size, taken) - 1, -1
    for number, item in enumerate(chosen):
        place = bisect_left(items, item, place + 1)
        if place == size or items[place] != item:
            return None
        rank -= comb(size - 1 - place, taken - number)
    return rank


def split_count(total: int, parts: int) -> int:
    """Return the number of ways to share out a total with at least 1 for each part. With no parts, it is one."""
    return 1 if parts == 0 else comb(total - 1, parts - 1) if total >= parts else 0


@lru_cache(maxsize=512)
def split_counts(total: int, most_parts: int) -> list[int]:
    """Return `split_count` for each number of parts from none up."""
    first = int(total > 0)
    return [1, *accumulate(range(1, most_parts), lambda ways, parts: ways * (total - parts) // parts, initial=first)]


def _between(cuts: tuple[int, ...], total: int) -> tuple[int, ...]:
    return tuple(map(sub, (*cuts, total), (0, *cuts)))


def splits(total: int, parts: int) -> Iterator[tuple[int, ...]]:
    return (_between(cuts, total) for cuts in combinations(range(1, total), parts - 1))


def nth_split(total: int, parts: int, rank: int) -> tuple[int, ...]:
    return _between(nth_subset(range(1, total), parts - 1, rank), total)


def split_rank(total: int, shares: Sequence[int]) -> int | None:
    cuts, so_far = [], 0
    for share in shares:
        so_far += share
        cuts.append(so_far)
    return subset_rank(range(1, total), cuts[:-1]) if so_far == total and min(shares) > 0 else None


class Subsets:
    """The subsets of some sorted ids that have one of some sizes, as sorted tuples."""

    def __init__(self, ids: tuple[str, ...], sizes: Iterable[int]) -> None:
        self.ids = ids
        self.sizes = tuple(sizes)
        self.count = sum(comb(len(ids), size) for size in self.sizes)

    def __getitem__(self, index: int) -> tuple[str, ...]:
        if not -self.count <= index < self.count:
            raise IndexError(index)
        index %= self.count
        for size in self.sizes:
            if index < comb(len(self.ids), size):
                break
            index -= comb(len(self.ids), size)
        return nth_subset(self.ids, size, index)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return chain.from_iterable(combinations(self.ids, size) for size in self.sizes)

    def __contains__(self, option: object) -> bool:
        if not isinstance(option, tuple) or len(option) not in self.sizes:
            return False
        return all(id in self.ids for id in option) and len(set(option)) == len(option)

    def index(self, option: tuple[str, ...]) -> int:
        if option not in self:
            raise ValueError(f"{option!r} is not an option")
        before = sum(comb(len(self.ids), size) for size in self.sizes[: self.sizes.index(len(option))])
        return before + (subset_rank(self.ids, sorted(option)) or 0)

    def sample(self, rng: random.Random) -> tuple[str, ...]:
        return self[rng.randrange(self.count)]
