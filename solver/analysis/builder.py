"""Declare a play one choice at a time. Every option can be finished, and knows how many plays lie behind it.

Choices that form a set, such as a slot's targets, are made in ascending order, so each play has exactly one path.
Of interchangeable objects only the first free one is offered, and `weight` counts the plays that a path stands for.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import comb, factorial, prod
from typing import Any, NamedTuple

from msgspec import Struct

from ...model.errors import InputError
from ...model.plays import Head, Play, Targets
from ...model.position import Position
from ..legality.api import Payments, apply, payments
from ..legality.space import PlaySpace, blocks_of
from ..space.blocks import Block
from ..space.subsets import split_count
from .symmetry import Orbit, Symmetry

_OPTIONS_NAMED = 12


class Option(Struct, frozen=True):
    """One answer to a step, and the number of plays that it leads to. None ends a list, or means "none"."""

    value: Any
    count: int


class Chosen(NamedTuple):
    """One step that has been taken."""

    step: str
    subject: int | str | None
    value: Any


class _Path(NamedTuple):
    """What every step carries along. `rank` orders the targets of a slot."""

    position: Position
    rank: Callable[[str], Any]
    symmetry: Symmetry
    weight: int = 1

    def picking(self, group: Orbit, taken: int) -> "_Path":
        if len(group) == 1:
            return self
        return self._replace(
            symmetry=self.symmetry.distinguishing(group[:taken]), weight=self.weight * comb(len(group), taken)
        )

    def groups(self, ids: Sequence[str]) -> tuple[Orbit, ...]:
        return tuple(sorted({self.symmetry.of(id) for id in ids}, key=lambda group: self.rank(group[0])))


class Declaration(ABC):
    """A play that is partly or wholly declared. It never changes: `choose` returns the next one.

    `step` names the choice to make, or is None once `play` is whole. `subject` is the slot's number for "targets",
    and the target's id for "distribution". `count` is the number of plays that can still be reached, and `chosen`
    holds the step, subject and value of each choice so far.
    """

    step: str | None = None
    subject: int | str | None = None
    play: Play | None = None
    chosen: tuple[Chosen, ...] = ()
    count: int
    _path: _Path

    @abstractmethod
    def _children(self) -> Iterator[tuple[Any, "Declaration"]]: ...

    @cached_property
    def _next(self) -> dict[Any, "Declaration"]:
        children = {value: child for value, child in self._children() if child.count}
        for value, child in children.items():
            child.chosen = (*self.chosen, Chosen(self.step or "", self.subject, value))
        return children

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple([Option(value, child.count) for value, child in self._next.items()])

    def choose(self, value: Any) -> "Declaration":
        """Take an option, or its value, and then every later step that has only one."""
        value = value.value if isinstance(value, Option) else value
        if self.step is None:
            raise InputError(f"the declaration is complete: {self.play}")
        child = self._next.get(value) if isinstance(value, Hashable) else None
        if child is None:
            known = [*map(repr, self._next)]
            known[_OPTIONS_NAMED:] = ["..."] * (len(known) > _OPTIONS_NAMED)
            raise InputError(f"{self.step}: expected one of [{', '.join(known)}], got {value!r}")
        while len(child._next) == 1:
            (child,) = child._next.values()
        return child

    @property
    def payments(self) -> Payments:
        """The optional last step: the ways to pay for the whole play, the default first."""
        return payments(self._path.position, self._whole())

    def apply(self, payment: Mapping[str, Any] | None = None) -> Position:
        """Make the whole play."""
        return apply(self._path.position, self._whole(), payment)

    def _whole(self) -> Play:
        if self.play is None:
            raise InputError(f"the declaration is not complete: its {self.step} must still be chosen")
        return self.play

    def __repr__(self) -> str:
        return f"<Declaration {self.play or f'at {self.step}'}, {self.count:,} play{'s' * (self.count != 1)}>"


def begin(position: Position, space: PlaySpace, symmetry: Symmetry, rank: Callable[[str], Any] = str) -> Declaration:
    """Return the declaration whose first step is the source of one of a space's plays."""
    return _HeadStep(_Path(position, rank, symmetry), blocks_of(space), 0)


def finished(declaration: Declaration) -> Iterator[Declaration]:
    """Yield every whole declaration that one leads to, keeping none."""
    if declaration.play is not None:
        yield declaration
    for _, child in declaration._children():
        if child.count:
            yield from finished(child)


class _Complete(Declaration):
    def __init__(self, path: _Path, play: Play) -> None:
        self._path, self.play, self.count = path, play, path.weight

    def _children(self) -> Iterator[tuple[Any, Declaration]]:
        return iter(())


@lru_cache(maxsize=4096)
def head_choices(head: Head) -> tuple[tuple[str, Any], ...]:
    """Return a head's choices in the rules' order. An extra cost is named once for each time that it is paid."""
    extras = [name for name in sorted(head.additional) for _ in range(head.additional[name])]
    steps: dict[str, Sequence[Any]] = {
        **{key: [getattr(head, key)] for key in ("source", "action", "face", "ability", "user")},
        "modes": [*head.modes, None],
        "alternative": [head.alternative],
        "replaces": [*head.replaces, None],
        "additional": [*extras, None],
        "x": [head.x],
    }
    return tuple((step, value) for step, values in steps.items() for value in values)


class _HeadStep(Declaration):
    """The choices before the targets. The blocks agree on the first `made` of them."""

    def __init__(self, path: _Path, blocks: Sequence[Block], made: int) -> None:
        self._path, self._blocks, self._made = path, blocks, made
        self.step = head_choices(blocks[0].head)[made][0] if blocks else "source"
        self.count = path.weight * sum([block.size for block in blocks])

    def _children(self) -> Iterator[tuple[Any, Declaration]]:
        by_value: dict[Any, list[Block]] = defaultdict(list)
        for block in self._blocks:
            by_value[head_choices(block.head)[self._made][1]].append(block)
        for value, blocks in by_value.items():
            group = self._path.symmetry.of(value) if self.step in ("source", "user") else (value,)
            if value == group[0]:
                yield value, self._following(self._path.picking(group, 1), blocks)

    def _following(self, path: _Path, blocks: Sequence[Block]) -> Declaration:
        if len(blocks) == 1 and blocks[0].size == 1:
            return _Complete(path, blocks[0].nth(0))
        if self.step != "x":
            return _HeadStep(path, blocks, self._made + 1)
        nothing: Targets = ((),) * len(blocks[0].selection.counts)
        return _open_slot(path, _PartialTargets(blocks, 0, nothing, nothing))


class _PartialTargets(NamedTuple):
    """The targets that are settled so far, and the blocks that may still hold the play."""

    blocks: Sequence[Block]
    slot: int
    taken: Targets
    barred: Targets

    def settling(self, group: Orbit, taken: int) -> "_PartialTargets":
        """Take the first of some ids for this slot, and bar the rest from it."""
        held = extended(self.taken, self.slot, group[:taken])
        blocks = [block for block in self.blocks if block.selection.counts[self.slot] >= len(held[self.slot])]
        return _PartialTargets(blocks, self.slot, held, extended(self.barred, self.slot, group[taken:]))

    def size(self) -> int:
        return sum([block.selection.size_given(self.taken, self.barred) * block.splits for block in self.blocks])


def extended(targets: Targets, slot: int, ids: Sequence[str]) -> Targets:
    return (*targets[:slot], (*targets[slot], *ids), *targets[slot + 1 :])


def _open_slot(path: _Path, partial: _PartialTargets) -> Declaration:
    if partial.slot < len(partial.taken):
        return _TargetStep(path, partial, (), 0, None)
    targets = tuple([tuple(sorted(ids)) for ids in partial.taken])
    block = next(block for block in partial.blocks if block.selection.rank(targets) is not None)
    if block.divided is None:
        return _Complete(path, Play.of(block.head, targets, None))
    return _ShareStep(path, _PartialShares(block.head, targets, block.divided, block.total), (), None)


class _TargetStep(Declaration):
    """One slot's targets. At least `held` of the `current` orbit are taken, and only `later` groups may follow."""

    step = "targets"

    def __init__(
        self, path: _Path, partial: _PartialTargets, current: Orbit, held: int, later: Sequence[Orbit] | None
    ) -> None:
        self._path, self._partial, self._current, self._held, self._later = path, partial, current, held, later
        self.subject = partial.slot + 1
        size = len(current)
        self.count = path.weight * sum(
            comb(size, n) * partial.settling(current, n).size() for n in range(held, size + 1)
        )

    def _children(self) -> Iterator[tuple[Any, Declaration]]:
        current, held, slot = self._current, self._held, self._partial.slot
        path, partial = self._path.picking(current, held), self._partial.settling(current, held)
        number = len(partial.taken[slot])
        if any(block.selection.counts[slot] > number for block in partial.blocks):
            if held < len(current):
                yield current[held], _TargetStep(self._path, self._partial, current, held + 1, self._later)
            yield from self._from_later_groups(path, partial)
        full = partial._replace(blocks=[block for block in partial.blocks if block.selection.counts[slot] == number])
        if full.size():
            yield None, _open_slot(path, full._replace(slot=slot + 1))

    def _from_later_groups(self, path: _Path, partial: _PartialTargets) -> Iterator[tuple[str, Declaration]]:
        later = self._later
        if later is None:
            later = path.groups([id for block in partial.blocks for id in block.selection.support()[partial.slot]])
        for number, group in enumerate(later, 1):
            yield group[0], _TargetStep(path, partial, group, 1, later[number:])
            partial = partial.settling(group, 0)


class _PartialShares(NamedTuple):
    head: Head
    targets: Targets
    slot: int
    left: int
    shares: tuple[tuple[str, int], ...] = ()

    def giving(self, id: str, share: int) -> "_PartialShares":
        return self._replace(left=self.left - share, shares=(*self.shares, (id, share)))

    def play(self) -> Play:
        return Play.of(self.head, self.targets, (self.slot, tuple([share for _, share in sorted(self.shares)])))


class _ShareStep(Declaration):
    """One target's share. Within an orbit shares never rise; `given` holds those of the first of the `groups`."""

    step = "distribution"

    def __init__(self, path: _Path, division: _PartialShares, given: tuple[int, ...], groups: Sequence[Orbit] | None):
        self._path, self._division, self._given = path, division, given
        self._groups = groups or path.groups(division.targets[division.slot])
        self.subject = self._groups[0][len(given)]
        self._unshared = len(division.targets[division.slot]) - len(division.shares)
        self.count = path.weight * self._completions()

    def _completions(self) -> int:
        given, left = self._given, self._division.left
        if not given:
            return split_count(left, self._unshared)
        last, alike_left = given[-1], len(self._groups[0]) - len(given)
        return sum(
            _arrangements((*given, *[last] * equal, *[0] * (alike_left - equal)))
            * _capped_splits(left - equal * last, self._unshared - equal, alike_left - equal, last - 1)
            for equal in range(alike_left + 1)
        )

    def _children(self) -> Iterator[tuple[Any, Declaration]]:
        group, left = self._groups[0], self._division.left
        most = min((left - self._unshared + 1, *self._given))
        for share in range(left if self._unshared == 1 else 1, most + 1):
            division, given = self._division.giving(group[len(self._given)], share), (*self._given, share)
            if len(given) < len(group):
                yield share, _ShareStep(self._path, division, given, self._groups)
                continue
            path, rest = self._path._replace(weight=self._path.weight * _arrangements(given)), self._groups[1:]
            yield share, _ShareStep(path, division, (), rest) if rest else _Complete(path, division.play())


def _arrangements(shares: Sequence[int]) -> int:
    return factorial(len(shares)) // prod(map(factorial, Counter(shares).values()))


def _capped_splits(total: int, parts: int, capped: int, cap: int) -> int:
    """Count the splits in which the first `capped` parts are at most `cap`, by inclusion and exclusion."""
    if not parts:
        return int(total == 0)
    terms = [comb(capped, over) * split_count(total - over * cap, parts) for over in range(capped + 1)]
    return sum(terms[::2]) - sum(terms[1::2])
