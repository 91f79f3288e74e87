"""A set of a position's objects is an int whose bit `i` stands for object `i`."""

from collections.abc import Iterable


def members(mask: int) -> list[int]:
    """Return the indexes in a bitset, ascending."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask
