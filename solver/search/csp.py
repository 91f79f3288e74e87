"""The constraint problems behind every listing, memoised by shape.

A shape holds only numbers, so positions and cards that pose the same problem share one search. Each search builds
a fresh Problem and uses only function constraints, because python-constraint's others lose solutions.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import constraint

from ..space.subsets import Bounds, Counts


class Row(NamedTuple):
    """One user, X and branch of the targets, with how many targets each slot can then take.

    `allowed` lists the counts that can be reached and paid for, where that is not all of those within the bounds.
    """

    user: int
    x: int
    branch: int
    bounds: Bounds
    allowed: frozenset[Counts] | None = None


def _solutions(
    domains: Mapping[str, Sequence[int]], constraints: Sequence[tuple[Callable[..., bool], Sequence[str]]]
) -> list[tuple[int, ...]]:
    if not all(domains.values()):
        return []
    problem = constraint.Problem(constraint.OptimizedBacktrackingSolver(forwardcheck=False))
    for name, values in domains.items():
        problem.addVariable(name, list(values))
    for function, names in constraints:
        problem.addConstraint(constraint.FunctionConstraint(function), list(names))
    values_of = itemgetter(*domains) if len(domains) > 1 else lambda solution: tuple(solution.values())
    return sorted(map(values_of, problem.getSolutions()))


@lru_cache(maxsize=1024)
def choose_modes(
    weights: tuple[int, ...], least: int, most: int, repeatable: bool, or_all: bool, extras: Counts
) -> tuple[tuple[tuple[int, ...], Counts], ...]:
    """Return each choice of modes, with how often each extra cost is paid, up to the limits in `extras`."""
    modes = [f"mode {number}" for number in range(len(weights))]
    domains = {
        name: range((most // max(weight, 1) if repeatable else 1) + 1)
        for name, weight in zip(modes, weights, strict=True)
    }
    domains |= {f"extra {number}": range(limit + 1) for number, limit in enumerate(extras)}

    def right_number(*times: int) -> bool:
        return modes_fit(weights, times, least, most, or_all)

    # A problem without variables has no solution, where a play without choices has one.
    found = _solutions(domains or {"nothing": [0]}, [(right_number, modes)] if modes else [])
    choices = [
        (tuple(n for n, times in enumerate(row[: len(modes)], 1) for _ in range(times)), row[len(modes) : len(domains)])
        for row in found
    ]
    return tuple(sorted(choices, key=lambda choice: (len(choice[0]), choice)))


def modes_fit(weights: Sequence[int], times: Sequence[int], least: int, most: int, or_all: bool) -> bool:
    """Say whether choosing each mode so many times makes a legal number of them."""
    weight = sum(w * n for w, n in zip(weights, times, strict=True))
    return (sum(times) >= least and weight <= most) or (or_all and all(n == 1 for n in times))


@lru_cache(maxsize=2048)
def choose_counts(rows: tuple[Row, ...]) -> tuple[tuple[Counts, ...], ...]:
    """Return, for each row, the legal numbers of targets a slot that go with its user, X and branch."""
    numbers: dict[Counts, int] = {row[:3]: number for number, row in enumerate(rows)}
    setting = ("user", "x", "branch")
    slots = [f"slot {number}" for number in range(len(rows[0].bounds))]
    domains: dict[str, Sequence[int]] = {name: sorted({key[i] for key in numbers}) for i, name in enumerate(setting)}
    for slot, name in enumerate(slots):
        domains[name] = range(min(r.bounds[slot][0] for r in rows), max(r.bounds[slot][1] for r in rows) + 1)

    def within_bounds(slot: int) -> Callable[..., bool]:
        def holds(user: int, x: int, branch: int, count: int) -> bool:
            number = numbers.get((user, x, branch))
            return number is not None and rows[number].bounds[slot][0] <= count <= rows[number].bounds[slot][1]

        return holds

    def affordable(user: int, x: int, branch: int, *counts: int) -> bool:
        number = numbers.get((user, x, branch))
        if number is None:
            return False
        allowed = rows[number].allowed
        return allowed is None or counts in allowed

    constraints: list[Any] = [(lambda *key: key in numbers, setting)]
    constraints += [(within_bounds(slot), (*setting, name)) for slot, name in enumerate(slots)]
    if any(row.allowed is not None for row in rows):
        constraints.append((affordable, (*setting, *slots)))
    by_row: list[list[Counts]] = [[] for _ in rows]
    for found in _solutions(domains, constraints):
        by_row[numbers[found[:3]]].append(found[3:])
    return tuple(map(tuple, by_row))
