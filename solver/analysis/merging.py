"""The plays of a position, with those that differ only in interchangeable objects merged into one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from ...model.plays import Play, Targets
from ...model.position import Position
from ..legality.space import PlaySpace, blocks_of
from ..space.blocks import Block
from ..space.selections import Independent, Selection
from .builder import begin, extended, finished
from .symmetry import Orbit, Symmetry, symmetry_of


def mergeable(position: Position, space: PlaySpace) -> Symmetry:
    """Return a position's orbits, less any whose place a play could take: those are sets that the game lists."""
    replaced = {id for block in blocks_of(space) for id in block.head.replaces}
    return Symmetry(group for group in symmetry_of(position) if replaced.isdisjoint(group))


class MergedPlays:
    """Lazy pairs of a play and the number of plays that it stands for. Those numbers add up to `total`."""

    def __init__(self, position: Position, space: PlaySpace) -> None:
        self._position, self._space = position, space
        self._symmetry = mergeable(position, space)
        self.total = space.count
        self.unknown = space.unknown

    def __iter__(self) -> Iterator[tuple[Play, int]]:
        for whole in finished(begin(self._position, self._space, self._symmetry)):
            assert whole.play is not None
            yield whole.play, whole.count

    def __bool__(self) -> bool:
        return bool(self._space)

    @cached_property
    def count(self) -> int:
        """The number of pairs. Only where targets are coupled or fill several slots are the orbits tried."""
        return sum(_merged_size(block, self._symmetry) for block in blocks_of(self._space))


def _merged_size(block: Block, symmetry: Symmetry) -> int:
    for id in filter(None, (block.head.source, block.head.user)):
        if symmetry.of(id)[0] != id:
            return 0
        symmetry = symmetry.distinguishing((id,))
    candidates = {id for ids in block.selection.support() for id in ids}
    groups = [group for group in symmetry if group[0] in candidates]
    if not groups:
        return block.size
    if isinstance(block.selection, Independent) and len(block.selection.counts) == 1:
        sizes = [len(group) for group in groups]
        sizes += [1] * (len(candidates) - sum(sizes))
        (number,), divided = block.selection.counts, block.divided is not None
        shapes = _shapes(tuple(sorted(sizes)), number, divided)
        return sum(ways * (_unordered_splits(block.total, number, shape) if divided else 1) for shape, ways in shapes)
    nothing: Targets = ((),) * len(block.selection.counts)
    size = 0
    for taken, ways in _orbit_counts(block.selection, [(group, 0) for group in groups], nothing, nothing):
        if block.divided is not None:
            alike = symmetry
            for ids in taken:
                alike = alike.distinguishing(ids)
            sizes = [len(group) for group in alike if group[0] in taken[block.divided]]
            ways *= _unordered_splits(block.total, block.selection.counts[block.divided], sizes)
        size += ways
    return size


@lru_cache(maxsize=256)
def _shapes(groups: tuple[int, ...], wanted: int, detailed: bool) -> list[tuple[tuple[int, ...], int]]:
    """Count the ways to take some objects from groups of these sizes. If `detailed`, do so by how many of each."""
    ways: Counter[tuple[int, tuple[int, ...]]] = Counter({(0, ()): 1})
    for size in groups:
        for (taken, shape), number in list(ways.items()):
            for more in range(1, min(size, wanted - taken) + 1):
                ways[taken + more, tuple(sorted((*shape, more))) if detailed and more > 1 else shape] += number
    return [(shape, number) for (taken, shape), number in ways.items() if taken == wanted]


def _orbit_counts(
    selection: Selection, undecided: Sequence[tuple[Orbit, int]], taken: Targets, barred: Targets
) -> Iterator[tuple[Targets, int]]:
    """Decide how many of each group each slot takes. Yield the objects taken, and the ways to choose the rest."""
    ways = selection.size_given(taken, barred)
    if ways and not undecided:
        yield taken, ways
    elif ways:
        (group, slot), *rest = undecided
        for number in range(min(len(group), selection.counts[slot] - len(taken[slot])) + 1):
            held, out = group[:number], group[number:]
            parts = [(part, slot + 1) for part in (held, out) if part and slot + 1 < len(taken)]
            yield from _orbit_counts(selection, parts + rest, extended(taken, slot, held), extended(barred, slot, out))


def _unordered_splits(total: int, parts: int, groups: Sequence[int]) -> int:
    """Count the splits of a total when order does not count within groups of these sizes.

    Beyond its 1, each other part takes any amount. A group of n takes a partition into at most n parts, and there
    are as many of those as of partitions into parts of 1 to n. So this counts ways to make change.
    """
    coins = [coin for size in groups for coin in range(1, size + 1)] + [1] * (parts - sum(groups))
    ways = [1] + [0] * (total - parts)
    for coin in coins:
        for amount in range(coin, len(ways)):
            ways[amount] += ways[amount - coin]
    return ways[-1]
