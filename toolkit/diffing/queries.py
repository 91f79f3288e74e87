"""Questions to the engine about one position, and the comparison of verdicts."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from ..model.position import Position
from ..solver.legality.api import check
from ..solver.legality.verdict import Verdict
from ..testing.scenarios import Json
from . import engine as replies
from .engine import Engine, RefusedError
from .findings import VERDICT, Finding, Tally, codes_of, reason_lines

Shape = TypeVar("Shape")
_MOST_REASONS_KEPT = 200


class Queries:
    """Our position, and the engine's own handle or document for it, if it has followed the game this far."""

    def __init__(self, engine: Engine, tally: Tally, position: Position, theirs: str | Json | None = None) -> None:
        self.engine, self.tally, self.position = engine, tally, position
        self._reference = position.to_dict() if theirs is None else theirs
        self._priority = {} if theirs is None else {"priority": position.priority}
        self.theirs = theirs

    def insist(self, operation: str, shape: type[Shape], **keys: Any) -> Shape:
        """Return the engine's answer, or raise RefusedError."""
        return self.engine.ask(operation, shape, position=self._reference, **self._priority, **keys)

    def ask(self, operation: str, shape: type[Shape], **keys: Any) -> Shape | None:
        """Return the engine's answer, or None if it lacks the operation or declines."""
        try:
            return self.insist(operation, shape, **keys) if self.engine.offers(operation) else None
        except RefusedError as refusal:
            self.note_refusal(refusal)
            return None

    def note_refusal(self, refusal: RefusedError) -> None:
        if refusal.code != "unknown_op":
            self.note_declined(f"{refusal.code}: {refusal}")

    def note_declined(self, why: str) -> None:
        declined = self.tally.declined
        declined[why if why in declined or len(declined) < _MOST_REASONS_KEPT else "other reasons"] += 1


def expectation(play: Json, verdict: Verdict) -> Json:
    """Return the scenario step that states a verdict."""
    return {"legal": play} if verdict else {"illegal": play, "step": verdict.reasons[0].step}


def compare_verdicts(queries: Queries, play: Json) -> Iterator[Finding]:
    ours = check(queries.position, play)
    if ours.status == "unknown":
        queries.tally.unknown_to_us += 1
    elif (theirs := queries.ask("check", replies.Verdict, play=play)) is None:
        return
    elif theirs.status == "unknown":
        queries.note_declined("unknown: the engine cannot judge a play")
    else:
        queries.tally.answered["check"] += 1
        if theirs.status != ours.status:
            said = [f"engine: {str(reason.get('message', reason))[:300]}" for reason in (theirs.reasons or ())[:5]]
            message = f"{play_words(play)} is {ours.status}, but the engine calls it {theirs.status}"
            details, cause = (*reason_lines(ours.reasons), *said), codes_of(ours.reasons) or "legal"
            yield Finding(VERDICT, message, details, play["source"], cause, (expectation(play, ours),))


def play_words(play: Json) -> str:
    """Write a mapping briefly. Notation cannot spell every illegal play."""
    return json.dumps(play, ensure_ascii=False).replace('"', "")[:500]
