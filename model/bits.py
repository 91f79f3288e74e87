"""A set of a position's objects is an int whose bit `i` stands for object `i`."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=2048)
def members(mask: int) -> tuple[int, ...]:
    """Return the indexes in a bitset, ascending. A game asks about the same few sets again and again."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(found)


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask
