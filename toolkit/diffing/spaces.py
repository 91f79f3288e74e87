"""Compare the plays of a position: play by play where they are few, by counts and samples where they are many."""

import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement, islice, pairwise

from ..model.errors import InputError
from ..model.plays import Head, Play
from ..model.position import PLAYER
from ..model.records import freeze
from ..solver.legality.api import check, plays
from ..solver.legality.space import PlaySpace, blocks_of
from ..testing.scenarios import Json
from .engine import Plays, RefusedError, ShapeError
from .findings import COUNT, EXTRA, MISSING, Finding, codes_of, reason_lines
from .queries import Queries, compare_verdicts, expectation, play_words

MOST_LISTED = 1000
SAMPLES = 25
_MOST_SLOTS = 4  # that are tried for a play unlike any of ours

_PLAY_KEYS = (*Head._fields, "targets", "distribution")


def compare_plays(queries: Queries) -> Iterator[Finding]:
    ours = queries.engine.about.accepts.plays(queries.position)
    theirs = _listed(queries, limit=MOST_LISTED if ours.count <= MOST_LISTED else 0)
    if theirs is None:
        return
    queries.tally.answered["plays"] += 1
    queries.tally.unknown_to_us += len(ours.unknown)
    for source, why in (theirs.unknown or {}).items():
        if source not in ours.unknown:
            queries.note_refusal(RefusedError("unknown", f"the plays of {source}: {why}"))
    if len(theirs.plays) >= count_of(theirs):
        yield from _compare_lists(queries, ours, theirs)
    else:
        yield from _compare_by_source(queries, ours, count_of(theirs))


def _listed(queries: Queries, **keys: object) -> Plays | None:
    theirs = queries.ask("plays", Plays, **keys)
    if theirs is not None:
        theirs.plays, theirs.unknown = queries.in_our_ids(theirs.plays), queries.in_our_ids(theirs.unknown)
    return theirs


def count_of(theirs: Plays) -> int:
    """Trust the digits before the number, which the engine's JSON writer may have rounded."""
    digits = theirs.count_text or ""
    if digits.isascii() and digits.isdigit() and len(digits) <= 4000:
        return int(digits)
    if theirs.count is None or theirs.count < 0 or theirs.count % 1 or digits:
        raise ShapeError("the result of `plays` has the wrong shape", ["it has no whole `count`"])
    return int(theirs.count)


def _compare_lists(queries: Queries, ours: PlaySpace, theirs: Plays) -> Iterator[Finding]:
    legal, extras = _judge(queries, ours, theirs.plays)
    if any(map(_is_flat, theirs.plays)):  # they come in every order, but order within a slot means nothing
        legal = list(dict.fromkeys(legal))
    yield from extras
    seen = set(legal)
    for source, own in ours.by_source().items():
        # However many plays we have, one that is missing comes within the first len(seen) + 1.
        missing = next((play for play in own if play not in seen), None)
        if missing is not None and source not in (theirs.unknown or ()):
            found = sum(play.source == source for play in seen)
            details = (f"it lists {found:,} of the {own.count:,} legal plays of {source}",)
            message, expected = f"the engine does not list {missing}", ({"legal": missing.to_dict()},)
            yield Finding(MISSING, message, details, source, missing.action, expected)
    if len(seen) < len(legal):
        twice = Counter(legal).most_common(1)[0][0]
        yield Finding(COUNT, f"the engine lists {twice} more than once", (), twice.source, "repeated")
    elif len(theirs.plays) != count_of(theirs):
        yield Finding(
            COUNT, f"the engine counts {count_of(theirs):,} plays but lists {len(theirs.plays):,}", cause="list"
        )


def _judge(queries: Queries, ours: PlaySpace, listed: list[Json]) -> tuple[list[Play], list[Finding]]:
    """Return the engine's plays that are legal, and a finding for each way in which others are surely not."""
    known = {freeze(play.to_dict()): play for play in ours} if ours.count <= MOST_LISTED else {}
    legal: list[Play] = []
    extras: dict[tuple[str, str], Finding] = {}
    for given in listed:
        keys = {key: given[key] for key in _PLAY_KEYS if given.get(key) is not None}
        if _is_flat(keys):
            splits = list(_in_slots(queries, keys))
            legal_ones = [each for each in splits if freeze(each) in known]
            keys = legal_ones[0] if legal_ones else min(splits, key=partial(_faults, queries))
        play = known.get(freeze(keys)) or _judge_one(queries, keys)
        if isinstance(play, Finding):
            extras.setdefault((play.source, play.cause), play)
        elif play is not None:
            legal.append(play)
    return legal, list(extras.values())


def _is_flat(keys: Json) -> bool:
    """An engine that does not know which targets share a slot lists them all, in the order of the text."""
    targets = keys.get("targets")
    return isinstance(targets, list) and all(isinstance(target, str) for target in targets)


def _in_slots(queries: Queries, keys: Json) -> Iterator[Json]:
    """Yield each way to split a flat list of targets among as many slots as the source's plays have."""
    flat, source = keys["targets"], keys.get("source")
    is_there = isinstance(source, str) and source in queries.position.roster.index
    blocks = blocks_of(plays(queries.position, source)) if is_there else ()
    sizes = {len(block.nth(0).targets) for block in blocks if list(block.head.modes) == keys.get("modes", [])}
    if not flat:
        yield {key: keys[key] for key in keys if key != "targets"}
    for size in sorted(sizes - {0}) or range(1, min(len(flat), _MOST_SLOTS) + 1):
        for cuts in islice(combinations_with_replacement(range(len(flat) + 1), size - 1), MOST_LISTED):
            yield keys | {"targets": [sorted(flat[start:end]) for start, end in pairwise((0, *cuts, len(flat)))]}


def _faults(queries: Queries, keys: Json) -> int:
    try:
        return len(check(queries.position, keys).reasons)
    except InputError:
        return MOST_LISTED


def _judge_one(queries: Queries, keys: Json) -> Play | Finding | None:
    try:
        verdict = check(queries.position, keys)
    except InputError as error:
        details = tuple(f"legalplay: {fault}" for fault in error.faults[:5])
        return Finding(EXTRA, f"the engine lists {play_words(keys)}, which is no play", details, cause="malformed")
    if verdict.status != "illegal":
        return verdict.play
    message, expected = f"the engine lists {play_words(keys)}, which is illegal", (expectation(keys, verdict),)
    return Finding(EXTRA, message, reason_lines(verdict.reasons), keys["source"], codes_of(verdict.reasons), expected)


def _compare_by_source(queries: Queries, ours: PlaySpace, total: int) -> Iterator[Finding]:
    """Ask about our sources, and then about other objects until the engine's total is accounted for."""
    spaces = ours.by_source()
    others = sorted(piece.id for piece in queries.position.pieces if piece.zone != PLAYER and piece.id not in spaces)
    counted, complete = 0, True
    for source in (*spaces, *others):
        if source not in spaces and counted == total:
            break
        own = queries.engine.about.accepts.plays(queries.position, source)
        few = own.count <= MOST_LISTED
        page = {"limit": MOST_LISTED} if few else {"limit": SAMPLES, "sample": True, "seed": 0}
        theirs = _listed(queries, source=source, **page)
        if theirs is None:
            complete = False
            continue
        counted += count_of(theirs)
        if few and len(theirs.plays) >= count_of(theirs):
            yield from _compare_lists(queries, own, theirs)
        else:
            yield from _compare_samples(queries, source, own, theirs)
    if complete and counted != total:
        yield Finding(COUNT, f"the engine counts {total:,} plays in all, but {counted:,} source by source", cause="sum")


def _compare_samples(queries: Queries, source: str, ours: PlaySpace, theirs: Plays) -> Iterator[Finding]:
    """Let each engine judge a sample of the other's plays, and compare the counts."""
    found = _judge(queries, ours, theirs.plays)[1]
    rng, blocks = random.Random(0), blocks_of(ours)
    # A uniform sample would hardly ever leave the largest blocks, and the ends are where counting goes wrong.
    chosen = [ours[0], ours[-1], *[ours.sample(rng) for _ in range(SAMPLES // 2)]] if ours else []
    chosen += [block.nth(rng.randrange(block.size)) for block in rng.sample(blocks, min(len(blocks), SAMPLES // 2))]
    for play in dict.fromkeys(chosen):
        found = found or list(compare_verdicts(queries, play.to_dict()))
    yield from found
    count = count_of(theirs)
    too_many, too_few = count > ours.count and not ours.unknown, count < ours.count and not theirs.unknown
    if not found and (too_many or too_few):
        message = (
            f"{source} has {'at least ' * bool(ours.unknown)}{ours.count:,} plays, but the engine counts {count:,}"
        )
        expected = () if ours.unknown else ({"count": source, "is": ours.count},)
        yield Finding(COUNT, message, (), source, "more" if too_many else "fewer", expected)
