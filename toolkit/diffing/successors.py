"""Compare what follows a play or a resolution. Where a player has a choice, any legal one is accepted."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from ..dealing import is_understood
from ..model.edits import stack_of
from ..model.position import Position
from ..model.records import words_in
from ..solver.legality.api import apply, payments
from ..solver.resolution.resolver import Resolution, outcomes
from ..testing.layout import facts_of
from ..testing.scenarios import Json
from .engine import Held, RefusedError, Resolved
from .findings import APPLICATION, RESOLUTION, Finding
from .queries import Queries, play_words
from .states import Mismatch, State, expectations

MOST_WAYS = 300
_MOST_DESCRIBED = 8
_MOST_TOLD = 12


class Successor(NamedTuple):
    """Our next position, or None if we do not know it, and the engine's reference to it if the engine agrees."""

    position: Position | None
    theirs: str | Json | None = None
    findings: tuple[Finding, ...] = ()


def compare_application(queries: Queries, play: Json) -> Successor:
    position, source = queries.position, play["source"]
    ways = payments(position, play)
    after = apply(position, play)
    try:
        held = _applied(queries, play, ways[0].to_dict())
    except RefusedError as refusal:
        if refusal.code != "illegal":
            queries.note_refusal(refusal)
            return Successor(after)
        queries.tally.answered["apply"] += 1
        message, details = f"the engine refuses to make the legal play {play_words(play)}", (f"engine: {refusal}",)
        return Successor(after, None, (Finding(APPLICATION, message, details, source, "refused", ({"play": play},)),))
    if held is None:
        return Successor(after)
    queries.tally.answered["apply"] += 1
    ours, theirs = State(after.to_dict(), position), State(held.position, position)
    mismatches = list(ours.mismatches(theirs))
    if not mismatches:
        return Successor(after, _reference(held) if ours.ids == theirs.ids else None)
    # A card that we have not read may offer a way to pay that we do not know.
    unread = [None] * any(not is_understood(piece.card) for piece in position.pieces if piece.card is not None)
    if _might_be_among(queries, theirs, chain((apply(position, play, way) for way in ways), unread)):
        return Successor(after)
    message = f"no way to pay for {play_words(play)} gives the engine's position"
    expected = ({"play": play}, *expectations(mismatches, position.players))
    return Successor(
        after, None, (Finding(APPLICATION, message, _told(mismatches), source, _keys(mismatches), expected),)
    )


def _applied(queries: Queries, play: Json, payment: Json) -> Held | None:
    """Ask the engine to pay as we do, so that the game can go on from its position; failing that, as it likes."""
    if not queries.engine.offers("apply"):
        return None
    try:
        return queries.insist("apply", Held, play=play, payment=payment)
    except RefusedError:
        return queries.insist("apply", Held, play=play)


def compare_resolution(queries: Queries) -> Successor:
    position = queries.position
    ours = next(outcomes(position))
    if ours.outcome == "unknown":
        queries.tally.unknown_to_us += 1
        return Successor(None)
    held = queries.ask("resolve", Resolved)
    if held is None:
        return Successor(ours.position)
    if held.outcome == "unknown":
        queries.note_declined("unknown: the engine cannot resolve a card")
        return Successor(ours.position)
    queries.tally.answered["resolve"] += 1
    state, theirs = State(ours.position.to_dict(), position), State(held.position, position)
    mismatches = list(state.mismatches(theirs))
    if mismatches and _might_be_among(queries, theirs, map(_certain_position, outcomes(position))):
        mismatches = []
    stated = list(expectations(mismatches, position.players))
    if not mismatches and not ours.choices:
        mismatches = list(_described(Queries(queries.engine, queries.tally, ours.position, _reference(held)), position))
    if mismatches or held.outcome != ours.outcome:
        return Successor(ours.position, None, (_resolution_finding(position, ours, held.outcome, mismatches, stated),))
    return Successor(ours.position, _reference(held) if state.ids == theirs.ids and not ours.choices else None)


def _resolution_finding(
    before: Position, ours: Resolution, outcome: str, mismatches: list[Mismatch], stated: list[Json]
) -> Finding:
    entry = stack_of(before)[-1]
    failed = [result for result in ours.checks if result.passed is False]
    names = sorted({result.name for result in failed})
    if outcome == ours.outcome:
        message = f"both engines call {entry.id} {outcome}, but the positions after it differ"
        cause = f"{outcome}, {_keys(mismatches)}"
    else:
        message = f"the outcome of {entry.id} is {ours.outcome}, but the engine says {outcome}"
        cause = f"{ours.outcome}, not {outcome}" + "".join(f", {name}" for name in names)
    details = (*[f"legalplay: {result.name}: {result.message}" for result in failed], *_told(mismatches))
    expected = ({"resolve": ours.outcome} | ({"failing": names} if names else {}), *stated)
    return Finding(RESOLUTION, message, details, entry.id, cause, expected)


def _certain_position(resolution: Resolution) -> Position | None:
    shuffled = any(choice.kind == "shuffle" for choice, _ in resolution.choices)
    return None if shuffled or resolution.outcome == "unknown" else resolution.position


def _might_be_among(queries: Queries, theirs: State, ways: Iterable[Position | None]) -> bool:
    """Say whether the engine's position is one of ours, or could be one that we do not know or have not tried."""
    doubtful = False
    for number, way in enumerate(islice(ways, MOST_WAYS + 1)):
        if way is None or number == MOST_WAYS:
            doubtful = True
        elif not any(State(way.to_dict(), queries.position).mismatches(theirs)):
            return True
    queries.tally.unknown_to_us += doubtful
    return doubtful


def _described(queries: Queries, before: Position) -> Iterator[Mismatch]:
    """Compare the numbers that effects change, of the objects that the entry names or whose numbers changed."""
    after, keys = queries.position, facts_of(before.game).DESCRIBED_KEYS
    if not queries.engine.offers("describe"):
        return
    named, asked = set(words_in(stack_of(before)[-1].state)), 0
    for piece in after.pieces:
        old = before.roster.index.get(piece.id)
        if old is None or piece.zone not in facts_of(before.game).PLAY_ZONES or asked == _MOST_DESCRIBED:
            continue
        ours, earlier = after.describe(piece.id), before.describe(piece.id)
        telling = piece.id in named or any(ours.get(key) != earlier.get(key) for key in keys)
        if telling and not ours.get("unknown") and any(ours.get(key) is not None for key in keys):
            asked += 1
            theirs: dict[str, Any] = queries.ask("describe", dict[str, Any], object=piece.id) or {}
            for key in keys:
                if key in theirs and theirs[key] != ours.get(key) and not theirs.get("unknown"):
                    yield Mismatch(piece.id, key, str(ours.get(key)), str(theirs[key]))


def _reference(held: Held | Resolved) -> str | Json:
    return held.handle or held.position


def _keys(mismatches: list[Mismatch]) -> str:
    return ", ".join(sorted({mismatch.key for mismatch in mismatches}))


def _told(mismatches: list[Mismatch]) -> tuple[str, ...]:
    more = [f"and {len(mismatches) - _MOST_TOLD} more"] * (len(mismatches) > _MOST_TOLD)
    return (*map(str, mismatches[:_MOST_TOLD]), *more)
