"""legalplay beside its peers, workload by workload."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from statistics import median
from typing import NamedTuple

import legalplay

from . import peers, phase_python, workloads
from .timing import cold, once, warm
from .workloads import Json, load

FLAT, CP_SAT, BRUTE_FORCE, PHASE, FLOOR = PEERS = "flat problem", "CP-SAT", "brute force", "phase-python", "bare tuples"

_NEEDS = {CP_SAT: "ortools", PHASE: "phase"}


def installed(*wanted: str) -> tuple[str, ...]:
    """Return those of some peers that can be run. The `bench` extra installs them all."""
    return tuple(peer for peer in wanted if peer not in _NEEDS or find_spec(_NEEDS[peer]))


class Comparison(NamedTuple):
    """Seconds for one position of a workload: ours, and those of each peer that can do it."""

    workload: str
    job: str
    plays: int
    cold: float
    warm: float
    peers: dict[str, float]


def listed(position: legalplay.Position) -> list[legalplay.Play]:
    return list(legalplay.plays(position))


def counted(position: legalplay.Position) -> int:
    return legalplay.plays(position).count


def _peer_seconds(peer: str, keys: Json) -> float:
    position = load(keys)
    if peer == PHASE:
        return warm(phase_python.listing(position), 3)
    if peer == FLOOR:
        return warm(partial(peers.bare_tuples, counted(position)))
    solvers = {FLAT: peers.flat_problems, BRUTE_FORCE: peers.brute_force}
    solve = peers.CpSat(position) if peer == CP_SAT else partial(solvers[peer], position)
    found: list[object] = []
    seconds = once(lambda: found.extend(solve()))
    peers.agree(peer, found, position)
    return seconds if seconds > 0.2 else warm(solve, 1)


def _several(name: str, positions: Sequence[Json], against: Sequence[str]) -> Comparison:
    # Each position is timed beside its peers, so that a machine whose speed drifts affects both alike.
    rows = [
        [cold(partial(load, keys), listed, 3), warm(workloads.after_an_edit(keys, listed))]
        + [_peer_seconds(peer, keys) for peer in against]
        for keys in positions
    ]
    first, later, *theirs = map(median, zip(*rows, strict=True))
    plays = round(median(counted(load(keys)) for keys in positions))
    return Comparison(name, "list", plays, first, later, dict(zip(against, theirs, strict=True)))


def _one(name: str, keys: Json, jobs: dict[str, Callable[..., object]], against: Sequence[str]) -> Iterator[Comparison]:
    theirs = {peer: _peer_seconds(peer, keys) for peer in against}
    for job, work in jobs.items():
        ours = cold(partial(load, keys), work), warm(workloads.with_life_changed(keys, work))
        relevant = {peer: seconds for peer, seconds in theirs.items() if peer != FLOOR or job == "list"}
        yield Comparison(name, job, counted(load(keys)), *ours, relevant)


def _playouts(name: str, positions: Sequence[Json]) -> Comparison:
    def steps(position: legalplay.Position) -> int:
        return sum(1 for _ in workloads.playout_steps(position, random.Random(0)))

    starts = [(keys, load(keys), length) for keys in positions if (length := steps(load(keys)))]
    first = median(cold(partial(load, keys), steps, 1) / length for keys, _, length in starts)
    later = median(warm(partial(steps, position), 3) / length for _, position, length in starts)
    return Comparison(name, "playout step", round(median(counted(start[1]) for start in starts)), first, later, {})


def comparisons(quick: bool) -> Iterator[Comparison]:
    """Yield every comparison. `quick` takes fewer typical positions, and leaves out what takes a peer seconds."""
    both, few = {"count": counted, "list": listed}, slice(5 if quick else None)
    yield _several("typical Magic", workloads.typical()[few], installed(*PEERS))
    yield _several("typical Naruto", workloads.naruto()[few], (FLAT, BRUTE_FORCE, FLOOR))
    for name, keys in (workloads.wide() | workloads.coupled()).items():
        too_slow = quick and counted(load(keys)) > 1000
        yield from _one(name, keys, both, (FLOOR,) if too_slow else installed(FLAT, CP_SAT, BRUTE_FORCE, FLOOR))
    for name, keys in workloads.scale().items():
        yield from _one(name, keys, {"count": counted}, ())
    yield _playouts("typical Magic", workloads.typical()[few])
    yield _playouts("typical Naruto", workloads.naruto()[few])
