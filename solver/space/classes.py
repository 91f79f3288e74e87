"""Targets that constrain each other or the cost, counted by dynamic programming over classes of like candidates.

Candidates that no constraint can tell apart form a class. A choice of targets is a path through the classes that
takes so many of each for each slot; its state holds the counts so far, each coupling's fold, and the sums that the
cost watches. Paths that reach one state are counted together.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, product, repeat
from math import comb, prod
from operator import add, itemgetter
from typing import Any, NamedTuple

from ...model.couplings import BROKEN, Coupling
from ...model.plays import Targets
from .selections import Batch
from .subsets import Bounds, Counts, nth_subset, subset_rank

Sums = tuple[int, ...]  # for each slot, the sum of each watched amount
State = tuple[Counts, Sums, tuple[Hashable, ...]]
Disjoint = tuple[tuple[int, ...], ...]  # for each slot, the earlier slots that it may not share a target with


class Class(NamedTuple):
    """Like candidates: the slots they can fill, each coupling's attribute, and each watched amount."""

    ids: tuple[str, ...]
    slots: tuple[bool, ...]
    values: tuple[Any, ...]
    weights: tuple[int, ...]
    required: tuple[bool, ...] = ()


class Fold(NamedTuple):
    slot: int
    coupling: Coupling
    start: Hashable


class _Step(NamedTuple):
    taken: Counts
    ways: int
    state: State


class _Draw(NamedTuple):
    slot: int
    ids: tuple[str, ...]
    taken: int
    ways: int


class Trellis:
    """Every path through the classes. `ends` has how many choices there are for each counts and sums."""

    def __init__(self, classes: Sequence[Class], bounds: Bounds, disjoint: Disjoint, folds: Sequence[Fold]) -> None:
        self.bounds, self.disjoint, self.folds = bounds, disjoint, folds
        self.classes = classes = _arranged(classes, disjoint)
        watched = len(classes[0].weights) if classes else 0
        self.start: State = ((0,) * len(bounds), (0,) * (len(bounds) * watched), tuple(fold.start for fold in folds))
        self.layers: list[dict[State, list[_Step]]] = []
        reached = {self.start: 1}
        for number, group in enumerate(classes):
            to_come = [frozenset(later.values[n] for later in classes[number + 1 :]) for n in range(len(folds))]
            takings = self._takings(group)
            layer = {state: list(self._steps(state, group, takings, to_come)) for state in reached}
            following: dict[State, int] = defaultdict(int)
            for state, steps in layer.items():
                for step in steps:
                    following[step.state] += reached[state] * step.ways
            self.layers.append(layer)
            reached = following
        self.finals = [state for state in reached if self._accepts(state)]
        self.ends: dict[tuple[Counts, Sums], int] = defaultdict(int)
        for state in self.finals:
            self.ends[state[:2]] += reached[state]

    @cached_property
    def sums(self) -> dict[Counts, tuple[Sums, ...]]:
        """The sums, in order, that each counts can end with."""
        return {counts: tuple([end[1] for end in ends]) for counts, ends in groupby(sorted(self.ends), itemgetter(0))}

    def draws(self, group: Class, taken: Counts) -> list[_Draw]:
        size = len(group.ids)
        return [
            _Draw(
                slot, group.ids, count, comb(max(size - sum(taken[other] for other in self.disjoint[slot]), 0), count)
            )
            for slot, count in enumerate(taken)
            if count
        ]

    def _takings(self, group: Class) -> list[tuple[Counts, int]]:
        required = group.required or (False,) * len(self.bounds)
        ranges = [
            range(min(len(group.ids), most) if fits else 0, needed - 1, -1)
            for fits, needed, (_, most) in zip(group.slots, required, self.bounds, strict=True)
        ]
        takings = [(taken, prod(draw.ways for draw in self.draws(group, taken))) for taken in product(*ranges)]
        return [(taken, ways) for taken, ways in takings if ways]

    def _steps(
        self, state: State, group: Class, takings: list[tuple[Counts, int]], to_come: list[frozenset[Any]]
    ) -> Iterator[_Step]:
        for taken, ways in takings:
            counts = tuple(map(add, state[0], taken))
            if any(count > most for count, (_, most) in zip(counts, self.bounds, strict=True)):
                continue
            folded = []
            for fold, so_far, value, later in zip(self.folds, state[2], group.values, to_come, strict=True):
                after = fold.coupling.add(so_far, value, taken[fold.slot]) if taken[fold.slot] else so_far
                if after is BROKEN:
                    break
                folded.append(fold.coupling.forget(after, later))
            else:
                sums = tuple(map(add, state[1], [count * weight for count in taken for weight in group.weights]))
                yield _Step(taken, ways, (counts, sums, tuple(folded)))

    def _accepts(self, state: State) -> bool:
        enough = all(count >= least for count, (least, _) in zip(state[0], self.bounds, strict=True))
        return enough and all(fold.coupling.accepts(end) for fold, end in zip(self.folds, state[2], strict=True))


def _arranged(classes: Sequence[Class], disjoint: Disjoint) -> list[Class]:
    """Order classes by id, but keep those with equal values together so that folds can soon forget them."""
    # A class's ways are a product of binomials only if the slots that one avoids also avoid each other.
    if any(first not in disjoint[second] for others in disjoint for first, second in combinations(sorted(others), 2)):
        classes = [group._replace(ids=(id,)) for group in classes for id in group.ids]
    first_id: dict[Any, str] = {}
    for group in sorted(classes, key=lambda group: group.ids):
        first_id.setdefault(group.values[:1], group.ids[0])
    return sorted(classes, key=lambda group: (first_id[group.values[:1]], group.ids))


class Coupled:
    """The choices in a trellis that end with the same counts and sums. The order follows the classes."""

    def __init__(self, trellis: Trellis, counts: Counts, sums: Sums) -> None:
        self.trellis = trellis
        self.counts = counts
        self.sums = sums
        self.size = trellis.ends[counts, sums]

    @cached_property
    def _completions(self) -> list[dict[State, int]]:
        """For each layer, in how many ways each state after it can reach the end."""
        tables = [{state: 1 for state in self.trellis.finals if state[:2] == (self.counts, self.sums)}]
        for layer in self.trellis.layers[:0:-1]:
            after = tables[-1]
            totals = {state: sum(s.ways * after.get(s.state, 0) for s in steps) for state, steps in layer.items()}
            tables.append({state: ways for state, ways in totals.items() if ways})
        return tables[::-1]

    def _locate(self, rank: int) -> tuple[list[_Draw], int]:
        """Return the path that holds a rank, and the rank within the path."""
        trellis = self.trellis
        draws: list[_Draw] = []
        state, ways = trellis.start, 1
        for group, layer, after in zip(trellis.classes, trellis.layers, self._completions, strict=False):
            for step in layer[state]:
                span = ways * step.ways * after.get(step.state, 0)
                if rank < span:
                    break
                rank -= span
            draws += trellis.draws(group, step.taken)
            state, ways = step.state, ways * step.ways
        return draws, rank

    def _free(self, draw: _Draw, chosen: Sequence[Sequence[str]]) -> Sequence[str]:
        used = [id for other in self.trellis.disjoint[draw.slot] for id in chosen[other]]
        return [id for id in draw.ids if id not in used] if used else draw.ids

    def batches(self) -> Iterator[Batch]:
        nothing = ((),) * len(self.counts)
        return (run for draws in self._paths() for run in self._batches(draws, nothing))

    def _paths(self) -> Iterator[list[_Draw]]:
        trellis = self.trellis
        pending: list[tuple[int, State, list[_Draw]]] = [(0, trellis.start, [])]
        while pending:
            depth, state, draws = pending.pop()
            if state[0] == self.counts:  # the remaining classes give nothing
                yield draws
                continue
            after, group = self._completions[depth], trellis.classes[depth]
            steps = [step for step in reversed(trellis.layers[depth][state]) if step.state in after]
            pending += [(depth + 1, step.state, draws + trellis.draws(group, step.taken)) for step in steps]

    def _batches(self, draws: list[_Draw], chosen: Targets) -> Iterator[Batch]:
        """Yield the choices on a path, in batches that differ only in the last draw."""
        if not draws:
            yield [chosen[:-1]], [chosen[-1] if chosen else None]
            return
        slot = draws[0].slot
        before, held, after = chosen[:slot], chosen[slot], chosen[slot + 1 :]
        grown: Iterator[tuple[str, ...]] = combinations(self._free(draws[0], chosen), draws[0].taken)
        if held:
            grown = map(tuple, map(sorted, map(held.__add__, grown)))
        if len(draws) > 1:
            for ids in grown:
                yield from self._batches(draws[1:], (*before, ids, *after))
        elif after:
            yield zip(*map(repeat, before), grown, *map(repeat, after[:-1]), strict=False), repeat(after[-1])
        else:
            yield repeat(before), grown

    def nth(self, rank: int) -> Targets:
        draws, rank = self._locate(rank)
        ways = prod(draw.ways for draw in draws)
        chosen: list[list[str]] = [[] for _ in self.counts]
        for draw in draws:
            ways //= draw.ways
            within, rank = divmod(rank, ways)
            chosen[draw.slot] += nth_subset(self._free(draw, chosen), draw.taken, within)
        return tuple(tuple(sorted(ids)) for ids in chosen)

    def rank(self, targets: Targets) -> int | None:
        trellis = self.trellis
        state, ways, passed, within = trellis.start, 1, 0, 0
        for group, layer, after in zip(trellis.classes, trellis.layers, self._completions, strict=False):
            members = [[id for id in ids if id in group.ids] for ids in targets]
            taken = tuple(map(len, members))
            for step in layer[state]:
                if step.taken == taken and step.state in after:
                    break
                passed += ways * step.ways * after.get(step.state, 0)
            else:
                return None
            for draw in trellis.draws(group, taken):
                place = subset_rank(self._free(draw, members), members[draw.slot])
                if place is None:
                    return None
                within = within * draw.ways + place
            state, ways = step.state, ways * step.ways
        return passed + within

    def support(self) -> Sequence[Sequence[str]]:
        found: list[set[str]] = [set() for _ in self.counts]
        states = {self.trellis.start}
        for group, layer, after in zip(self.trellis.classes, self.trellis.layers, self._completions, strict=False):
            steps = [step for state in states for step in layer[state] if step.state in after]
            for slot, ids in enumerate(found):
                if any(step.taken[slot] for step in steps):
                    ids.update(group.ids)
            states = {step.state for step in steps}
        return [sorted(ids) for ids in found]

    def size_given(self, taken: Targets, barred: Targets) -> int:
        trellis = self.trellis
        known = {id for group in trellis.classes for id in group.ids}
        if not all(known.issuperset(ids) for ids in taken):
            return 0
        classes = []
        for group in trellis.classes:
            parts: dict[tuple[Any, ...], list[str]] = defaultdict(list)
            for id in group.ids:
                fits = tuple(fit and id not in out for fit, out in zip(group.slots, barred, strict=True))
                required = tuple(id in ids for ids in taken)
                parts[fits, required, any(required) and id].append(id)
            classes += [group._replace(ids=tuple(ids), slots=key[0], required=key[1]) for key, ids in parts.items()]
        bounds = tuple((count, count) for count in self.counts)
        return Trellis(classes, bounds, trellis.disjoint, trellis.folds).ends.get((self.counts, self.sums), 0)
