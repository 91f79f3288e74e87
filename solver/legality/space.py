"""The play space: every legal play of a position, held as blocks and never listed to answer a question."""

import operator
import random
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal  # unlike an int, it prints any number of digits
from itertools import accumulate, chain
from types import MappingProxyType

from ...model.errors import LegalplayError
from ...model.formats.notation import PlayLike
from ...model.plays import Head, Play
from ...model.position import Position
from ..space.blocks import Block, Segment, XRange
from .verdict import complete_play


class EmptySpaceError(LegalplayError, IndexError):
    """There is no play to sample."""


class PlaySpace:
    """A lazy sequence of plays. It has `count` in place of `len()`, which cannot hold 2**64.

    Plays come by source id; then by action, face, ability and alternative as printed; then by modes, extra costs,
    user, X and number of targets; then by targets; then by shares. Equal positions give the same order.
    """

    __slots__ = ("_by_head", "_parts", "_position", "_starts", "_unknown")

    def __init__(self, parts: Sequence[Segment], unknown: Mapping[str, str], position: Position | None = None) -> None:
        self._parts = parts
        self._position = position  # needed only to read a play that is given as a mapping or notation
        self._unknown = unknown
        self._starts: list[int] | None = None
        self._by_head: dict[Head, list[int]] | None = None

    @property
    def _offsets(self) -> list[int]:
        if self._starts is None:
            self._starts = [0, *accumulate([part.size for part in self._parts])]
        return self._starts

    @property
    def count(self) -> int:
        """The exact number of plays. With anything in `unknown`, it is a lower bound."""
        return self._offsets[-1]

    @property
    def unknown(self) -> Mapping[str, str]:
        """For each source that may have more plays, the text that was not understood."""
        return MappingProxyType(self._unknown)

    @property
    def targets(self) -> frozenset[str]:
        """The ids that are a target in at least one play."""
        return frozenset(id for block in blocks_of(self, near_x=0) for ids in block.selection.support() for id in ids)

    def by_source(self) -> dict[str, "PlaySpace"]:
        """Return the plays of each source that has any."""
        parts: dict[str, list[Segment]] = {}
        for part in self._parts:
            parts.setdefault(part.head.source, []).append(part)
        unknown, position = self._unknown, self._position
        return {id: PlaySpace(own, {id: unknown[id]} if id in unknown else {}, position) for id, own in parts.items()}

    def __bool__(self) -> bool:
        return bool(self._parts)

    def __iter__(self) -> Iterator[Play]:
        return chain.from_iterable(self._parts)

    def __getitem__(self, index: int) -> Play:
        offsets, index = self._offsets, operator.index(index)
        if not -offsets[-1] <= index < offsets[-1]:
            raise IndexError(f"there are {offsets[-1]} plays, so none has the index {index}")
        index %= offsets[-1]
        number = bisect_right(offsets, index) - 1
        return self._parts[number].nth(index - offsets[number])

    def _find(self, play: object) -> int | None:
        if isinstance(play, str | Mapping) and self._position is not None:
            play = complete_play(self._position, play)
        if not isinstance(play, Play):
            return None
        if self._by_head is None:
            by_head: dict[Head, list[int]] = {}
            for number, part in enumerate(self._parts):
                by_head.setdefault(part.head._replace(x=-1) if isinstance(part, XRange) else part.head, []).append(
                    number
                )
            self._by_head = by_head
        for number in self._by_head.get(play.head._replace(x=-1), ()):
            part = self._parts[number]
            if isinstance(part, XRange) and (rank := part.rank(play)) is not None:
                return self._offsets[number] + rank
        counts = tuple(map(len, play.targets))
        for number in self._by_head.get(play.head, ()):
            start = self._offsets[number]
            for block in self._parts[number].blocks:
                rank = block.rank(play) if block.selection.counts == counts else None
                if rank is not None:
                    return start + rank
                start += block.size
        return None

    def __contains__(self, play: object) -> bool:
        return self._find(play) is not None

    def index(self, play: PlayLike) -> int:
        """Return the `i` for which `self[i] == play`, or raise ValueError."""
        index = self._find(play)
        if index is None:
            raise ValueError(f"{play} is not among these plays")
        return index

    def sample(self, rng: random.Random | None = None, *, source_first: bool = False) -> Play:
        """Return a uniformly random play or, with `source_first`, one of a uniformly random source."""
        if not self._parts:
            raise EmptySpaceError("there is no legal play to sample")
        rng = rng or random.Random()
        space = rng.choice(list(self.by_source().values())) if source_first else self
        return space[rng.randrange(space.count)]

    def __repr__(self) -> str:
        unknown = f", unknown for {', '.join(self._unknown)}" if self._unknown else ""
        return f"<PlaySpace of {Decimal(self.count):,} plays{unknown}>"


def position_of(space: PlaySpace) -> Position | None:
    """Return the position in which a space was listed. During a resolution, it has that moment's permissions."""
    return space._position


def blocks_of(space: PlaySpace, near_x: int | None = None) -> Sequence[Block]:
    """Return a space's blocks, for the rest of this package. They are no part of the public interface.

    With `near_x`, a long run of values of X gives only the blocks of the nearest.
    """
    return [
        block
        for part in space._parts
        for block in (part.at(near_x) if near_x is not None and isinstance(part, XRange) else part.blocks)
    ]
