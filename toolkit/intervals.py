"""Figures from samples, with 95% intervals."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate
from math import ceil, floor, sqrt
from typing import Any

_Z = 1.96


def share(hits: int, trials: int) -> dict[str, Any] | None:
    """Return a share with its Wilson interval, or None if there were no trials."""
    if not trials:
        return None
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    low, high = max(0.0, centre - half), min(1.0, centre + half)
    return {"share": round(hits / trials, 4), "low": round(low, 4), "high": round(high, 4), "n": trials}


def spread(counts: Mapping[str, int]) -> dict[str, int] | None:
    """Return the median of some numbers with its interval from their order, and the greatest."""
    values = sorted(map(int, counts))
    ends = list(accumulate(counts[str(value)] for value in values))
    if not values:
        return None
    size, half = ends[-1], _Z * sqrt(ends[-1]) / 2

    def nth(place: int) -> int:
        return values[bisect_right(ends, min(max(place, 0), size - 1))]

    low, high = nth(floor(size / 2 - half) - 1), nth(ceil(size / 2 + half))
    return {"median": nth((size - 1) // 2), "low": low, "high": high, "most": values[-1], "n": size}


def ranked(counts: Mapping[str, int], trials: int) -> dict[str, Any]:
    """Return the share of each value, the commonest first."""
    return {value: share(counts[value], trials) for value in sorted(counts, key=lambda value: (-counts[value], value))}
