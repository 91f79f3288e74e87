"""Mana as bitmasks, so that paying is bipartite matching: a unit pays a symbol when their masks meet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from ..language.mana import TYPES, braced

Units = tuple[tuple[int, int], ...]  # distinct masks, ascending, each with how many there are

BITS = {letter: 1 << place for place, letter in enumerate(TYPES)}
ANY_TYPE = 63
SNOW, GENERIC, MANA, WATER = 64, 128, 256, 512

# A unit has three fields: what it pays of the total cost, what it pays of a mana ability's cost, and what it is.
FOR_BILL = 1023
INPUT_SHIFT, _IS_SHIFT = 10, 20
FOR_INPUT = FOR_BILL << INPUT_SHIFT
_EVERY_FIELD = 1 | 1 << INPUT_SHIFT | 1 << _IS_SHIFT
IS_MANA, IS_SNOW, RESTRICTED = MANA << _IS_SHIFT, SNOW << _IS_SHIFT, 1 << 30


def types_mask(letters: Iterable[str]) -> int:
    return sum({BITS[letter] for letter in letters})


def mana_unit(types: int, snow: bool = False) -> int:
    """Return one unrestricted mana that may be of any of these types."""
    return (types | GENERIC | MANA | SNOW * snow) * _EVERY_FIELD


def letters_of(unit: int) -> str:
    """Return the types that a unit may be. A tapped creature or exiled card that stands in for mana has none."""
    return "".join([letter for letter, bit in BITS.items() if unit >> _IS_SHIFT & bit])


def narrowed(unit: int, letter: str) -> int:
    return unit & ~((ANY_TYPE ^ BITS[letter]) * _EVERY_FIELD)


def gather(pairs: Iterable[tuple[int, int]]) -> Units:
    """Add up counts, which may be negative, by mask."""
    counts: dict[int, int] = {}
    for mask, count in pairs:
        counts[mask] = counts.get(mask, 0) + count
    return tuple(sorted([pair for pair in counts.items() if pair[1] > 0]))


def without(units: Units, taken: Units) -> Units:
    return gather([*units, *[(mask, -count) for mask, count in taken]])


def size(units: Units) -> int:
    return sum([count for _, count in units])


def pool_units(letters: str, snow: bool = False) -> Units:
    return gather([(mana_unit(bit, snow), letters.count(letter)) for letter, bit in BITS.items()])


@lru_cache(maxsize=4096)
def spelled(units: Units) -> str:
    """Write mana whose types are settled, as a pool is stored."""
    return braced("".join([letters_of(mask) * count for mask, count in units]))


@lru_cache(maxsize=4096)
def _bottlenecks(demand: Units) -> Units:
    """Return every union of a demand's masks, with how many symbols only that union can pay."""
    unions = {0}
    for mask, _ in demand:
        unions |= {union | mask for union in unions}
    return tuple([(union, sum([n for mask, n in demand if mask | union == union])) for union in sorted(unions)[1:]])


def covers(supply: Units, demand: Units) -> bool:
    """Say whether each symbol can have a unit of its own, by Hall's condition."""
    for union, wanted in _bottlenecks(demand):
        for mask, count in supply:
            if mask & union:
                wanted -= count
        if wanted > 0:
            return False
    return True


def shortfall(supply: Units, demand: Units) -> int:
    """Return how many symbols the best matching leaves unpaid."""
    gaps = [wanted - sum([n for mask, n in supply if mask & union]) for union, wanted in _bottlenecks(demand)]
    return max([0, *gaps])


def spendings(supply: Units, demand: Units) -> Iterator[Units]:
    """Yield each part of a supply that pays a demand exactly. The units least worth keeping are spent first."""
    kinds = sorted(supply, key=lambda kind: (kind[0] & IS_MANA, -(kind[0] & RESTRICTED), kind[0].bit_count()))

    def extend(taken: Units, place: int, left: int) -> Iterator[Units]:
        if not covers(taken + tuple(kinds[place:]) if left else taken, demand):
            return
        if not left:
            yield gather(taken)
        elif place < len(kinds):
            mask, available = kinds[place]
            for count in range(min(available, left), max(left - size(tuple(kinds[place + 1 :])), 0) - 1, -1):
                yield from extend((*taken, (mask, count)), place + 1, left - count)

    return extend((), 0, size(demand))


def settlements(units: Units) -> Iterator[Units]:
    """Yield each way to settle the types of some units."""
    if not units:
        yield ()
        return
    mask, count = units[0]
    kinds = [narrowed(mask, letter) for letter in letters_of(mask)] or [mask]
    if len(kinds) == 1:
        yield from (gather([units[0], *rest]) for rest in settlements(units[1:]))
        return
    for chosen in combinations_with_replacement(kinds, count):
        for rest in settlements(units[1:]):
            yield gather([*[(kind, 1) for kind in chosen], *rest])


def merged(yields: list[Units]) -> Units | None:
    """Return units that stand for a choice among several yields, if there are any such."""
    if len(set(yields)) < 2:
        return yields[0] if yields else ()
    if any(size(units) > 1 for units in yields):
        return None
    mask = 0
    for units in yields:
        mask |= units[0][0]
    return ((mask, 1),)
