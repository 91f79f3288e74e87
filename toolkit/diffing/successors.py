"""Compare what follows a play or a resolution. Where a player has a choice, any legal one is accepted."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..dealing import is_understood
from ..model.costs import Payment
from ..model.edits import stack_of
from ..model.errors import NotUnderstoodError
from ..model.position import Position
from ..solver.contract.execution import Choice
from ..solver.legality.api import game_of, plays
from ..solver.resolution.resolver import Resolution, resolve
from ..solver.turn.api import apply, payments
from ..testing.runs import written
from ..testing.scenarios import Json
from .engine import Held, RefusedError, Resolved
from .findings import APPLICATION, RESOLUTION, Finding
from .following import Follower, Way
from .queries import Queries, Reference, play_words
from .states import Mismatch, expectations, keys_of, told


class Successor(NamedTuple):
    """Our next position, or None if we do not know it, and the engine's reference to it if the engine agrees.

    `steps` lead to it, and say what was chosen on the way.
    """

    position: Position | None
    steps: Sequence[Json] = ()
    theirs: Reference | None = None
    findings: tuple[Finding, ...] = ()


def compare_application(queries: Queries, play: Json) -> Successor:
    position, source = queries.position, play.get("source", "")
    usual = payments(position, play)[0]
    alone = Successor(apply(position, play), [{"play": play}])
    try:
        held = _applied(queries, play, usual.to_dict())
    except RefusedError as refusal:
        if refusal.code != "illegal":
            queries.note_refusal(refusal)
            return alone
        queries.tally.answered["apply"] += 1
        return alone._replace(findings=(refused(play, refusal),))
    if held is None:
        return alone
    follower = Follower(queries, held.position, held.handle)
    # A card that we have not read may offer a way to pay that we do not know.
    follower.is_doubtful = any(not is_understood(piece.card) for piece in position.pieces if piece.card is not None)

    def ways(payment: Payment) -> Iterator[Way]:
        step = {"play": play} | ({} if payment == usual else {"payment": payment.to_dict()})
        for after, asked in follower.every_way(lambda chooser: apply(position, play, payment, chooser=chooser)):
            yield from _with_triggers(follower, _way(after, step, asked))

    match = follower.nearest(map(ways, likely_payments(follower, position, play)))
    queries.tally.answered["apply"] += 1
    if match is None:
        queries.tally.unknown_to_us += 1
        return alone
    way, mismatches, theirs = match
    if not mismatches:
        return Successor(way.position, way.path, theirs)
    message = f"no way to pay for {play_words(play)} gives the engine's position"
    expected = (*way.path, *expectations(mismatches, position))
    finding = Finding(APPLICATION, message, told(mismatches), source, keys_of(mismatches), expected)
    return alone._replace(findings=(finding,))


def likely_payments(follower: Follower, position: Position, play: Json) -> Iterator[Payment]:
    """The one that was suggested comes first, so that the others are seldom listed."""
    ways = payments(position, play)
    yield ways[0]
    yield from (payment for payment in follower.likely_first(ways) if payment != ways[0])


def refused(play: Json, refusal: RefusedError) -> Finding:
    message, details = f"the engine refuses to make the legal play {play_words(play)}", (f"engine: {refusal}",)
    return Finding(APPLICATION, message, details, play.get("source", ""), "refused", ({"legal": play},))


def _applied(queries: Queries, play: Json, payment: Json) -> Held | None:
    """Ask the engine to pay as we do; failing that, as it likes."""
    if not queries.engine.offers("apply"):
        return None
    try:
        return queries.insist("apply", Held, play=play, payment=payment)
    except RefusedError:
        return queries.insist("apply", Held, play=play)


def _way(position: Position, step: Json, asked: Sequence[tuple[Choice, Any]]) -> Way:
    chosen = [(choice, answer) for choice, answer in asked if choice.kind != "shuffle"]
    if any(answer != choice.options[0] for choice, answer in chosen):
        step = step | {"answers": [written(answer) for _, answer in chosen]}
    return Way(position, (step,), len(chosen) < len(asked), bool(chosen))


def _with_triggers(follower: Follower, way: Way) -> Iterator[Way]:
    """An engine may leave a trigger waiting, or put it on the stack with any legal targets."""
    yield way
    position = way.position
    if game_of(position).triggers_wait(position) and keys_of(follower.mismatches(position)) == "stack":
        space = plays(position)
        follower.is_doubtful |= bool(space.unknown)
        for play in follower.likely_first(space):
            try:
                declared = way._replace(position=apply(position, play), path=(*way.path, {"play": play.to_dict()}))
            except NotUnderstoodError:
                follower.is_doubtful = True
            else:
                yield from _with_triggers(follower, declared)


def compare_resolution(queries: Queries) -> Successor:
    position = queries.position
    ours = resolve(position)
    if ours.outcome == "unknown":
        queries.tally.unknown_to_us += 1
        return Successor(None)
    alone = Successor(ours.position, [{"resolve": ours.outcome}])
    held = queries.ask("resolve", Resolved)
    if held is None:
        return alone
    if held.outcome == "unknown":
        queries.note_declined("unknown: the engine cannot resolve a card")
        return alone
    follower = Follower(queries, held.position, held.handle)
    names = sorted({result.name for result in ours.checks if result.passed is False})
    step = {"resolve": ours.outcome} | ({"failing": names} if names else {})

    def ways() -> Iterator[Way]:
        for resolution, asked in follower.every_way(partial(resolve, position)):
            if resolution.outcome == "unknown":
                follower.is_doubtful = True
            else:
                yield from _with_triggers(follower, _way(resolution.position, step, asked))

    match, outcome = follower.nearest([ways()]), held.outcome or ours.outcome
    if match is None and outcome == ours.outcome:
        queries.tally.unknown_to_us += 1
        return alone
    queries.tally.answered["resolve"] += 1
    way, mismatches, theirs = match or (Way(ours.position, (step,)), [], None)
    if not mismatches and outcome == ours.outcome:
        return Successor(way.position, way.path, theirs)
    expected = (*way.path, *expectations(mismatches, position))
    return alone._replace(findings=(_resolution_finding(position, ours, held.outcome, mismatches, expected),))


def _resolution_finding(
    before: Position, ours: Resolution, outcome: str | None, mismatches: list[Mismatch], expected: tuple[Json, ...]
) -> Finding:
    entry = stack_of(before)[-1]
    failed = [result for result in ours.checks if result.passed is False]
    if outcome in (None, ours.outcome):
        callers = "both engines call" if outcome else "legalplay calls"
        message = f"{callers} {entry.id} {ours.outcome}, but the positions after it differ"
        cause = f"{ours.outcome}, {keys_of(mismatches)}"
    else:
        message = f"the outcome of {entry.id} is {ours.outcome}, but the engine says {outcome}"
        cause = ", ".join([ours.outcome, f"not {outcome}", *sorted({result.name for result in failed})])
    details = (*[f"legalplay: {result.name}: {result.message}" for result in failed], *told(mismatches))
    return Finding(RESOLUTION, message, details, entry.id, cause, expected)
