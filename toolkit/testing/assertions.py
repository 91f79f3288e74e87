"""Assertions whose failures say why. An unknown answer never passes for a legal or an illegal one."""

from collections.abc import Iterable
from itertools import islice

from ..model.formats.notation import PlayLike
from ..model.plays import Play
from ..model.position import Position
from ..solver.contract.execution import Chooser
from ..solver.legality.api import plays, why_no_plays
from ..solver.legality.space import PlaySpace, blocks_of
from ..solver.legality.verdict import Verdict
from ..solver.resolution.resolver import Resolution, resolve
from ..solver.turn.api import check
from ..terminal import plain

__tracebackhide__ = True  # pytest shows the caller's line instead

PLAYS_SHOWN = 10


class ExpectationError(AssertionError):
    """An answer is not the one that a test expects. A bare AssertionError would be a bug in legalplay."""


def failure(headline: str, details: Iterable[object] = ()) -> AssertionError:
    return ExpectationError(plain("\n  ".join([headline, *map(str, details)])))


def verdict_failure(play: PlayLike, wanted: str, verdict: Verdict) -> AssertionError:
    details = [f"{reason} [{reason.code}]" for reason in verdict.reasons]
    if verdict.nearest is not None:
        details.append(f"the nearest legal play: {verdict.nearest}")
    return failure(f"expected {play} to be {wanted}, but it is {verdict.status}", details)


def assert_legal(position: Position, play: PlayLike) -> Play:
    """Assert that a play is legal, and return it in full."""
    verdict = check(position, play)
    if verdict.play is None:
        raise verdict_failure(play, "legal", verdict)
    return verdict.play


def assert_illegal(position: Position, play: PlayLike, *, step: str | None = None, code: str | None = None) -> Verdict:
    """Assert that a play is illegal and, if they are given, that one reason has this step and this code."""
    verdict = check(position, play)
    fitting = [reason for reason in verdict.reasons if step in (None, reason.step) and code in (None, reason.code)]
    if verdict.status != "illegal" or not fitting:
        wanted = "illegal" + (f" at the step {step!r}" if step else "") + (f" with the code {code!r}" if code else "")
        raise verdict_failure(play, wanted, verdict)
    return verdict


def _known_plays(position: Position, source: str | None) -> PlaySpace:
    space = plays(position, source)
    if space.unknown:
        unread = [f"{id}: not understood: {text}" for id, text in space.unknown.items()]
        raise failure(f"the plays of {source or position.priority} are not all known", unread)
    return space


def assert_count(position: Position, count: int, *, source: str | None = None, action: str | None = None) -> None:
    """Assert how many plays there are: in all, or of one source, or with one action."""
    blocks = [block for block in blocks_of(_known_plays(position, source)) if action in (None, block.head.action)]
    space = PlaySpace(blocks, {})
    if space.count == count:
        return
    details: list[object] = list(islice(space, PLAYS_SHOWN))
    if space.count > PLAYS_SHOWN:
        details.append(f"and {space.count - PLAYS_SHOWN:,} more")
    if source is not None and not space:
        details += why_no_plays(position, source, action)
    what = f"{action + ' ' if action else ''}play{'' if count == 1 else 's'} of {source or position.priority}"
    raise failure(f"expected {count:,} {what}, but found {space.count:,}", details)


def assert_targets(position: Position, source: str, targets: Iterable[str]) -> None:
    """Assert which ids are a target in at least one play of a source."""
    space, wanted = _known_plays(position, source), set(targets)
    for id in sorted(wanted):
        position.roster.find(id)
    if space.targets == wanted:
        return
    details: list[object] = [f"{id} can be a target" for id in sorted(space.targets - wanted)]
    if space:
        details += [f"{id} cannot{_why_no_target(position, space, id)}" for id in sorted(wanted - space.targets)]
    details += why_no_plays(position, source)
    raise failure(f"expected the targets of {source} to be {sorted(wanted)}, not {sorted(space.targets)}", details)


def _why_no_target(position: Position, space: PlaySpace, id: str) -> str:
    """Put the id in the first place of a legal play, and quote what is then wrong with the targets."""
    for block in blocks_of(space):
        keys = block.nth(0).to_dict()
        for slot in filter(None, keys.get("targets", ())):
            slot[0] = id
            return "".join(f": {reason}" for reason in check(position, keys).reasons if reason.step == "targets")
    return ""


def assert_resolves(
    position: Position, outcome: str = "resolved", *, failing: Iterable[str] = (), chooser: Chooser | None = None
) -> Resolution:
    """Resolve the top item. Assert its outcome, and that the checks named in `failing` are among those that failed."""
    resolution = resolve(position, chooser)
    held = sorted(set(failing) - {result.name for result in resolution.checks if result.passed is False})
    if resolution.outcome == outcome and not held:
        return resolution
    words = {True: "passed", False: "failed", None: "unknown"}
    details = [f"{words[it.passed]}: {it.name} on {it.subject}: {it.message}" for it in resolution.checks]
    if resolution.unknown:
        details.append(f"not understood: {resolution.unknown}")
    if resolution.outcome != outcome:
        raise failure(f"expected the outcome {outcome!r}, but it is {resolution.outcome!r}", details)
    raise failure(f"expected {' and '.join(held)} to fail", details)
