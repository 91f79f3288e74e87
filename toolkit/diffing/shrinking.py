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
from .following import Follower, Sighting
from .smaller import WAYS_TO_SHRINK, Story, compact

MOST_SECONDS = 120.0


class Shrunk(NamedTuple):
    story: Story
    start: Position
    sighting: Sighting
    state: str


def shrink(engine: Engine, cards: CardPool, start: Position, sighting: Sighting) -> Shrunk:
    deadline = time.monotonic() + MOST_SECONDS
    best = Shrunk(Story(compact(start), sighting.moves, sighting.question), start, sighting, UNREPEATED)
    tried: set[str] = set()

    def attempt(story: Story) -> Shrunk | None:
        try:
            position = load_position(story.document, cards)
            key = json.dumps([position.to_dict(), story.moves, story.question])
            if key in tried:  # it failed before, or a deleted key has come back as a default
                return None
            tried.add(key)
            found = _again(engine, position, story, best.sighting.finding)
        except LegalplayError:
            return None  # what was deleted is needed by a step, or by another object
        return None if found is None else Shrunk(story._replace(document=compact(position)), position, found, MINIMAL)

    if attempt(best.story) is None:
        return best
    best, changed = best._replace(state=MINIMAL), True
    while changed:
        changed = False
        for candidates in WAYS_TO_SHRINK:
            # After a success the new candidates are entered at the same place, since those before it have just failed.
            skipped, stories = 0, candidates(best.story, best.start)
            while (story := next(stories, None)) is not None:
                if time.monotonic() > deadline:
                    return best._replace(state=PARTLY)
                if smaller := attempt(story):
                    best, changed = smaller, True
                    stories = islice(candidates(best.story, best.start), skipped, None)
                else:
                    skipped += 1
    return best


def _again(engine: Engine, position: Position, story: Story, wanted: Finding) -> Sighting | None:
    follower = Follower(engine, Tally(), position)
    for move in story.moves:
        follower.compare(move)
        if follower.ended:
            return None
    return next((each for each in follower.compare(story.question) if _alike(wanted, each.finding)), None)


def _alike(wanted: Finding, found: Finding) -> bool:
    if wanted.kind in FAULTS:
        return found.kind == wanted.kind
    if wanted.kind == COUNT and found.kind in (MISSING, EXTRA):  # the plays have become few enough to list
        return found.source == wanted.source
    causes = set(found.cause.split(", ")) <= set(wanted.cause.split(", "))
    return (found.kind, found.source) == (wanted.kind, wanted.source) and causes
