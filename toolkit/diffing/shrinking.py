"""Shrink a difference: delete steps, objects and keys for as long as the engines still disagree in the same way."""

import json
import time
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ..model.errors import LegalplayError
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import load_position
from .documents import compact
from .engine import Engine
from .findings import (
    APPLICATION,
    COUNT,
    EXTRA,
    FAULTS,
    MINIMAL,
    MISSING,
    PARTLY,
    RESOLUTION,
    TURN,
    UNREPEATED,
    Finding,
    Tally,
)
from .reductions import WAYS_TO_SHRINK, Candidate, checkpoints
from .replay import Replayer, Reproduction

MOST_SECONDS = 120.0


class Shrunk(NamedTuple):
    candidate: Candidate
    start: Position
    reproduction: Reproduction
    state: str


def shrink(engine: Engine, cards: CardPool, reproduction: Reproduction) -> Shrunk:
    deadline, start = time.monotonic() + MOST_SECONDS, reproduction.start
    whole = Candidate(compact(start), reproduction.moves(), reproduction.question)
    best = Shrunk(whole, start, reproduction, UNREPEATED)
    tried: set[str] = set()

    def attempt(candidate: Candidate) -> Shrunk | None:
        try:
            position = load_position(candidate.document, cards)
            key = json.dumps([position.to_dict(), candidate.moves, candidate.question])
            if key in tried:  # it failed before, or a deleted key has come back as a default
                return None
            tried.add(key)
            found = _again(engine, position, candidate, best.reproduction.finding)
        except LegalplayError:
            return None  # what was deleted is needed by a step, or by another object
        if found is None:
            return None
        return Shrunk(Candidate(compact(position), found.moves(), found.question), position, found, MINIMAL)

    def later_starts(*_: object) -> Iterator[Candidate]:
        return checkpoints(best.reproduction)

    first = next(filter(None, map(attempt, chain(later_starts(), [whole]))), None)
    if first is None:
        return best
    best, changed = first, True
    while changed:
        changed = False
        for candidates in (*WAYS_TO_SHRINK, later_starts):
            # After a success the new candidates are entered at the same place, since those before it have just failed.
            skipped, remaining = 0, candidates(best.candidate, best.start)
            while (candidate := next(remaining, None)) is not None:
                if time.monotonic() > deadline:
                    return best._replace(state=PARTLY)
                if (smaller := attempt(candidate)) and smaller.candidate != best.candidate:
                    best, changed = smaller, True
                    remaining = islice(candidates(best.candidate, best.start), skipped, None)
                else:
                    skipped += 1
    return best


def _again(engine: Engine, position: Position, candidate: Candidate, wanted: Finding) -> Reproduction | None:
    """In a run, the finding may come at any decision."""
    is_listed = candidate.question is None and wanted.kind not in (APPLICATION, RESOLUTION, TURN)
    replayer = Replayer(engine, Tally(), position, listing=is_listed)
    for move in candidate.moves:
        found = replayer.compare(move)
        if "run" in move and (alike := next((each for each in found if _alike(wanted, each.finding)), None)):
            return alike
        if replayer.ended:
            return None
    return next((each for each in replayer.compare(candidate.question) if _alike(wanted, each.finding)), None)


def _alike(wanted: Finding, found: Finding) -> bool:
    if wanted.kind in FAULTS:
        return found.kind == wanted.kind
    if wanted.kind == COUNT and found.kind in (MISSING, EXTRA):  # the plays have become few enough to list
        return found.source == wanted.source
    causes = set(found.cause.split(", ")) <= set(wanted.cause.split(", "))
    return (found.kind, found.source) == (wanted.kind, wanted.source) and causes
