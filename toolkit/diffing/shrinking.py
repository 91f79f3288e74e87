"""Shrink a difference: delete steps, objects and keys for as long as the engines still disagree in the same way."""

import json
import time
from itertools import islice
from typing import NamedTuple

from ..model.errors import LegalplayError
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import load_position
from .engine import Engine
from .findings import COUNT, EXTRA, FAULTS, MINIMAL, MISSING, PARTLY, UNREPEATED, Finding, Tally
from .reductions import WAYS_TO_SHRINK, Candidate, compact
from .replay import Replayer, Reproduction

MOST_SECONDS = 120.0


class Shrunk(NamedTuple):
    candidate: Candidate
    start: Position
    reproduction: Reproduction
    state: str


def shrink(engine: Engine, cards: CardPool, start: Position, reproduction: Reproduction) -> Shrunk:
    deadline = time.monotonic() + MOST_SECONDS
    best = Shrunk(Candidate(compact(start), reproduction.moves, reproduction.question), start, reproduction, UNREPEATED)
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
        return (
            None if found is None else Shrunk(candidate._replace(document=compact(position)), position, found, MINIMAL)
        )

    if attempt(best.candidate) is None:
        return best
    best, changed = best._replace(state=MINIMAL), True
    while changed:
        changed = False
        for candidates in WAYS_TO_SHRINK:
            # After a success the new candidates are entered at the same place, since those before it have just failed.
            skipped, remaining = 0, candidates(best.candidate, best.start)
            while (candidate := next(remaining, None)) is not None:
                if time.monotonic() > deadline:
                    return best._replace(state=PARTLY)
                if smaller := attempt(candidate):
                    best, changed = smaller, True
                    remaining = islice(candidates(best.candidate, best.start), skipped, None)
                else:
                    skipped += 1
    return best


def _again(engine: Engine, position: Position, candidate: Candidate, wanted: Finding) -> Reproduction | None:
    replayer = Replayer(engine, Tally(), position)
    for move in candidate.moves:
        replayer.compare(move)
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
