"""A block: the plays that differ only in which objects they target and how they share an amount among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, repeat

from ...model.errors import TooLargeError
from ...model.plays import Head, Play, Shares
from .selections import Selection, each_repeated
from .subsets import nth_split, split_count, split_counts, split_rank, splits

MOST_XS = 100_000
_KEPT_PLAYS = 64
_KEPT_SPLITS = 4096


class Block:
    """`divided` is the slot that shares out `total`, if one does and it has targets. Shares vary fastest."""

    __slots__ = ("_listed", "divided", "head", "selection", "size", "splits", "total")

    def __init__(self, head: Head, selection: Selection, divided: int | None = None, total: int = 0) -> None:
        self.head = head
        self.selection = selection
        self.total = total
        self.divided = divided if divided is not None and selection.counts[divided] else None
        self.splits = 1 if divided is None else split_count(total, selection.counts[divided])
        self.size = selection.size * self.splits
        self._listed: tuple[Play, ...] | None = None

    def __iter__(self) -> Iterator[Play]:
        if self._listed is None:
            if self.size > _KEPT_PLAYS:
                return self._stream()
            self._listed = tuple(self._stream())
        return iter(self._listed)

    def __contains__(self, play: Play) -> bool:
        """The play must have this block's head."""
        if self._listed is not None:
            return play in self._listed
        return self.selection.counts == tuple(map(len, play.targets)) and self.rank(play) is not None

    @property
    def blocks(self) -> "Sequence[Block]":
        return (self,)

    def _stream(self) -> Iterator[Play]:
        heads, batches, slot, times = repeat(self.head), self.selection.batches(), self.divided, self.splits
        if slot is None:
            return chain.from_iterable(map(Play, heads, earlier, last, repeat(None)) for earlier, last in batches)
        if times > _KEPT_SPLITS:
            shares = chain.from_iterable(map(self._shares, repeat(slot)))
        else:
            shares = chain.from_iterable(repeat(tuple(self._shares(slot))))
        return chain.from_iterable(
            map(Play, heads, each_repeated(earlier, times), each_repeated(last, times), shares)
            for earlier, last in batches
        )

    def _shares(self, slot: int) -> Iterator[Shares]:
        return zip(repeat(slot), splits(self.total, self.selection.counts[slot]))

    def nth(self, rank: int) -> Play:
        if self.divided is None:
            return Play.of(self.head, self.selection.nth(rank), None)
        rank, split = divmod(rank, self.splits)
        shares = nth_split(self.total, self.selection.counts[self.divided], split)
        return Play.of(self.head, self.selection.nth(rank), (self.divided, shares))

    def rank(self, play: Play) -> int | None:
        """Return the place in this block of a play that has its head and its numbers of targets."""
        shares, rank = play.shares, self.selection.rank(play.targets)
        if rank is None or (shares[0] if shares else None) != self.divided:
            return None
        split = split_rank(self.total, shares[1]) if shares else 0
        return None if split is None else rank * self.splits + split


class BlockGroup:
    """The blocks that share a head. Counting needs only their sizes, so they are built when first asked for."""

    def __init__(self, head: Head, selections: Sequence[Selection], divided: int | None, total: int) -> None:
        self.head = head
        self._selections, self._divided, self._total = selections, divided, total
        if divided is None:
            self.size = sum([selection.size for selection in selections])
        else:
            ways = split_counts(total, max([each.counts[divided] for each in selections]))
            self.size = sum([each.size * ways[each.counts[divided]] for each in selections])

    @cached_property
    def blocks(self) -> Sequence[Block]:
        return [Block(self.head, selection, self._divided, self._total) for selection in self._selections]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate([block.size for block in self.blocks])]

    def __iter__(self) -> Iterator[Play]:
        return chain.from_iterable(self.blocks)

    def __contains__(self, play: Play) -> bool:
        return any(play in block for block in self.blocks)

    def nth(self, rank: int) -> Play:
        number = bisect_right(self._starts, rank) - 1
        return self.blocks[number].nth(rank - self._starts[number])


class XRange:
    """The plays for a long run of values of X that all allow the same targets. `groups` are those of the first."""

    def __init__(self, groups: Sequence[BlockGroup], xs: Sequence[int]) -> None:
        self.head, self.xs, self._groups = groups[0].head, xs, groups
        self._each = sum([group.size for group in groups])
        self.size = self._each * len(xs)

    def at(self, x: int) -> list[Block]:
        """Return the blocks of the first value that is at least `x`, or else of the last."""
        head = self.head._replace(x=self.xs[min(bisect_left(self.xs, x), len(self.xs) - 1)])
        return [Block(head, b.selection, b.divided, b.total) for group in self._groups for b in group.blocks]

    @property
    def blocks(self) -> Sequence[Block]:
        require_few_xs(self.xs)
        return [block for x in self.xs for block in self.at(x)]

    def __iter__(self) -> Iterator[Play]:
        return chain.from_iterable(chain.from_iterable(map(self.at, self.xs)))

    def __contains__(self, play: Play) -> bool:
        return self.rank(play) is not None

    def nth(self, rank: int) -> Play:
        place, rank = divmod(rank, self._each)
        for block in self.at(self.xs[place]):
            if rank < block.size:
                break
            rank -= block.size
        return block.nth(rank)

    def rank(self, play: Play) -> int | None:
        x, counts = play.head.x or 0, tuple(map(len, play.targets))
        start = bisect_left(self.xs, x) * self._each
        for block in self.at(x):
            is_alike = block.head == play.head and block.selection.counts == counts
            if is_alike and (rank := block.rank(play)) is not None:
                return start + rank
            start += block.size
        return None


def require_few_xs(xs: Sequence[int]) -> None:
    if len(xs) > MOST_XS:
        raise TooLargeError(f"this would take each of {len(xs):,} values of X in turn, and the limit is {MOST_XS:,}")


Segment = Block | BlockGroup | XRange
