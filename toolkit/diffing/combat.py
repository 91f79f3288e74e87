"""Compare the attacks, blocks, assignments of damage or formations of a position."""

import random
from collections.abc import Iterator
from itertools import islice

from ..model.errors import TooLargeError
from ..model.formats.move_notation import MOVE_SHAPES
from ..model.moves import Move
from ..operations import space_of
from ..solver.turn.spaces import MoveSpace
from ..testing.near_misses import move_variations
from ..testing.scenarios import Json
from .engine import Plays
from .findings import COUNT, EXTRA, MISSING, Finding, codes_of, reason_lines
from .queries import Queries, compare_verdicts, expectation, play_words
from .spaces import MOST_LISTED, SAMPLES, count_of

MISSES = 2
_MOST_TRIED = 40


def compare_moves(queries: Queries, kind: str, player: str | None = None) -> Iterator[Finding]:
    if not queries.engine.about.accepts.has("actions", kind):
        return
    ours = space_of(queries.position, kind, player=player)
    assert isinstance(ours, MoveSpace)
    if ours.unknown or not ours:
        queries.tally.unknown_to_us += 1
        return
    found = list(_compare_lists(queries, kind, ours, player))
    yield from found
    # Many engines list with one piece of code and validate with another.
    rng = random.Random(0)
    move = ours.random_move(rng)
    near = move_variations(queries.position, ours.player, move)
    misses = (keys for keys in rng.sample(near, min(len(near), _MOST_TRIED)) if keys not in ours)
    for keys in () if found else islice(misses, MISSES):
        yield from compare_verdicts(queries, keys)


def _compare_lists(queries: Queries, kind: str, ours: MoveSpace, player: str | None) -> Iterator[Finding]:
    try:
        count = ours.count
    except TooLargeError:
        queries.tally.unknown_to_us += 1
        return
    page = {"limit": MOST_LISTED} if count <= MOST_LISTED else {"limit": SAMPLES, "sample": True, "seed": 0}
    subject = {"source": ours[0].source} if ours[0].source else {"player": player} if player else {}
    theirs = queries.ask("plays", Plays, kind=kind, **subject, **page)
    if theirs is None:
        return
    if theirs.unknown:
        queries.note_declined("unknown: the engine cannot list the moves of a card")
        return
    queries.tally.answered["plays"] += 1
    known, shape = set(ours) if count <= MOST_LISTED else set(), MOVE_SHAPES["keep" if kind == "mulligan" else kind]
    listed: list[Json] = queries.in_our_ids(theirs.plays)
    given = [{"action": kind} | {key: each[key] for key in shape.keys if key in each} for each in listed]
    moves = [ours.read(keys) for keys in given]
    judged = (_extra(ours, keys, move) for keys, move in zip(given, moves, strict=True) if move not in known)
    extra = next(filter(None, judged), None)
    seen, their_count = set(moves), count_of(theirs)
    missing = next((move for move in ours if move not in seen), None) if len(listed) >= their_count else None
    if extra is not None:
        yield extra
    if missing is not None:
        details = (f"it lists {len(seen & known):,} of the {count:,} legal moves",)
        yield Finding(
            MISSING, f"the engine does not list {missing}", details, "", kind, ({"legal": missing.to_dict()},)
        )
    elif extra is None and their_count != count:
        message = f"there are {count:,} moves of the kind {kind}, but the engine counts {their_count:,}"
        yield Finding(COUNT, message, cause=kind)


def _extra(ours: MoveSpace, keys: Json, move: Move | None) -> Finding | None:
    if move is None:
        return Finding(EXTRA, f"the engine lists {play_words(keys)}, which is no move", cause="malformed")
    verdict = ours.check(move)
    if verdict.status != "illegal":
        return None
    message, expected = f"the engine lists {move}, which is illegal", (expectation(move.to_dict(), verdict),)
    return Finding(EXTRA, message, reason_lines(verdict.reasons), "", codes_of(verdict.reasons), expected)
