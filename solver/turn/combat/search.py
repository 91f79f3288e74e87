"""Find one declaration with python-constraint, where there are too many states to count them all."""

import random
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import constraint

from ....model.errors import TooLargeError
from .encoding import Constraint, Encoding, Option
from .rules import Requirement

MOST_TRIES = 300_000
_MOST_TOTALS = 64  # a constraint is asked about a part of a declaration only when few totals remain possible


def solve(
    encoding: Encoding, taken: Sequence[Option], least: int, rng: random.Random | None = None
) -> list[Option] | None:
    """Return an option for each variable, beginning with those `taken`, that obeys at least so many requirements."""
    domains = [[option] for option in taken] + [list(each.options) for each in encoding.variables[len(taken) :]]
    if encoding.is_contradictory or not all(domains):
        return None
    if not domains:
        return [] if encoding.offset >= least else None
    problem = constraint.Problem(constraint.BacktrackingSolver(forwardcheck=False))
    for place, domain in enumerate(domains):
        if rng is not None:
            rng.shuffle(domain)
        domain.sort(key=lambda option: -option.gain)
        problem.addVariable(place, domain[::-1])  # it tries the last value first
    bounds = _Bounds(encoding, domains, least)
    problem.addConstraint(_Propagator(bounds.is_feasible), list(range(len(domains))))
    solution = problem.getSolution()
    return None if solution is None else [solution[place] for place in range(len(domains))]


def most_obeyed(encoding: Encoding) -> int:
    """Return the most requirements that a solution obeys, by asking for a better one until there is none."""
    best = 0
    while (options := solve(encoding, (), best + 1)) is not None:
        totals = [0] * len(encoding.caps)
        for option in options:
            totals = encoding.added(totals, option)
        met = [each.is_met(totals) for each in encoding.constraints if isinstance(each.rule, Requirement)]
        best = encoding.offset + sum(option.gain for option in options) + sum(met)
    return best


class _Propagator(constraint.Constraint):  # type: ignore[misc]
    """Unlike a function constraint, it is asked before all of its variables have values."""

    def __init__(self, is_feasible: Any) -> None:
        self._is_feasible = is_feasible

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: bool = False) -> bool:
        return bool(self._is_feasible(assignments))

    def preProcess(self, *_: Any) -> None:
        """The library's own would drop a constraint over one variable."""


class _Bounds:
    """Whether a part of a declaration might still be finished. For a whole one the answer is exact."""

    def __init__(self, encoding: Encoding, domains: Sequence[Sequence[Option]], least: int) -> None:
        self._encoding, self._least, self._tries = encoding, least, 0
        self._fixed = {place: domain[0] for place, domain in enumerate(domains) if len(domain) == 1}
        self._best_gains = [max(option.gain for option in domain) for domain in domains]
        self._readers = [0] * len(encoding.caps)
        for place, domain in enumerate(domains):
            for tally in {tally for option in domain for tally, _ in option.effects}:
                self._readers[tally] |= 1 << place
        self._targets = {number: tally.targets for tally, number in encoding.tallies.items()}

    def is_feasible(self, assignments: Mapping[int, Option]) -> bool:
        self._tries += 1
        if self._tries > MOST_TRIES:
            raise TooLargeError(f"finding a legal move would take more than the limit of {MOST_TRIES:,} tries")
        encoding, assigned = self._encoding, {**self._fixed, **assignments}
        totals, free, obeyed = [0] * len(encoding.caps), 0, encoding.offset
        for place, best in enumerate(self._best_gains):
            if place in assigned:
                totals, obeyed = encoding.added(totals, assigned[place]), obeyed + assigned[place].gain
            else:
                free, obeyed = free | 1 << place, obeyed + best
        shortfalls: dict[int, list[int]] = {}
        for each in encoding.constraints:
            shortfall = self._shortfall(each, totals, free)
            if isinstance(each.rule, Requirement):
                obeyed += shortfall is not None
            elif shortfall is None:
                return False
            elif shortfall and (target := self._targets[each.tallies[0]]).bit_count() == 1:
                shortfalls[target] = [self._readers[each.tallies[0]] & free] * shortfall
        return obeyed >= self._least and _can_match([able for each in shortfalls.values() for able in each])

    def _shortfall(self, each: Constraint, totals: Sequence[int], free: int) -> int | None:
        """Return the least that a constraint's one tally must still rise, or None if it can no longer be met."""
        caps, rule = self._encoding.caps, each.rule
        ranges = [
            range(totals[tally], min(totals[tally] + (self._readers[tally] & free).bit_count(), caps[tally]) + 1)
            for tally in each.tallies
        ]
        if len(ranges) > 1 and prod(map(len, ranges)) > _MOST_TOTALS:
            return 0
        for rise, possible in enumerate(product(*ranges)):
            if rule.test(*[min(total, rule.cap) for total in possible]):
                return rise if len(ranges) == 1 else 0
        return None


def _can_match(needs: Sequence[int]) -> bool:
    """Say whether each need can have a variable of its own from its bitset, by augmenting paths."""
    holders: dict[int, int] = {}

    def give(need: int, seen: set[int]) -> bool:
        left = needs[need]
        while left:
            bit = left & -left
            left ^= bit
            if bit not in seen:
                seen.add(bit)
                if bit not in holders or give(holders[bit], seen):
                    holders[bit] = need
                    return True
        return False

    return all(give(need, set()) for need in range(len(needs)))
