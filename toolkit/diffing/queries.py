"""Questions to the engine about one position, and the comparison of verdicts."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..model.position import Position
from ..solver.legality.verdict import Verdict
from ..solver.turn.api import check
from ..testing.scenarios import Json
from . import engine as replies
from .engine import Engine, RefusedError
from .findings import VERDICT, Finding, Tally, codes_of, reason_lines

Shape = TypeVar("Shape")
_MOST_REASONS_KEPT = 200
_NOT_SENT = "not sent"
_NAMING_KEYS = ("play", "move", "payment", "source", "object")


class Reference(NamedTuple):
    """The engine's own handle or document for a position. `names` has its ids for objects that we call otherwise."""

    position: str | Json
    names: Mapping[str, str] = {}


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    if not names:
        return value
    if isinstance(value, dict):
        return {names.get(key, key): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


class Queries:
    """Our position, and the engine's reference to it, if it has followed the game this far."""

    def __init__(self, engine: Engine, tally: Tally, position: Position, theirs: Reference | None = None) -> None:
        self.engine, self.tally, self.position, self.theirs = engine, tally, position, theirs
        names = {} if theirs is None else theirs.names
        # An id that we have given to one object may be the engine's for another, which is new.
        self._to_ours = {id: f"{id}'" for id in names} | {other: id for id, other in names.items()}
        self.to_theirs = {id: other for other, id in self._to_ours.items()}

    @cached_property
    def obstacle(self) -> str:
        """What keeps the position from being sent."""
        return "" if self.theirs else self.engine.about.accepts.obstacle(self.position)

    @cached_property
    def _document(self) -> Json:
        return self.engine.about.accepts.long_form(self.position)

    def in_our_ids(self, value: Any) -> Any:
        return renamed(value, self._to_ours)

    def insist(self, operation: str, shape: type[Shape], **keys: Any) -> Shape:
        """Return the engine's answer, or raise RefusedError."""
        if self.obstacle:
            raise RefusedError(_NOT_SENT, f"the engine does not take {self.obstacle}")
        move = keys.get("play", keys.get("move"))
        action = move.get("action") if isinstance(move, dict) else None
        if action and not self.engine.about.accepts.has("actions", action):
            raise RefusedError(_NOT_SENT, f"the engine does not take the action {action}")
        keys |= {key: renamed(keys[key], self.to_theirs) for key in _NAMING_KEYS if key in keys}
        if self.theirs is None:
            return self.engine.ask(operation, shape, position=self._document, **keys)
        priority = {} if operation == "advance" else {"priority": self.position.priority}
        return self.engine.ask(operation, shape, position=self.theirs.position, **priority, **keys)

    def ask(self, operation: str, shape: type[Shape], **keys: Any) -> Shape | None:
        """Return the engine's answer, or None if it lacks the operation or declines."""
        try:
            return self.insist(operation, shape, **keys) if self.engine.offers(operation) else None
        except RefusedError as refusal:
            self.note_refusal(refusal)
            return None

    def note_refusal(self, refusal: RefusedError) -> None:
        """Declines are grouped by what is left of the message without its cards, ids and numbers."""
        if refusal.code == "unknown_op":
            return
        why, named = f"{refusal.code}: {refusal}", []
        if refusal.code != _NOT_SENT:
            names = {name for it in self.position.pieces if it.card is not None for name in (it.id, it.card.name)}
            words = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), r"\d+"])
            pattern = re.compile(rf"(?<![\w-])(?:{words})(?![\w-])")
            why, named = pattern.sub("...", why), pattern.findall(why)
        self.note_declined(why)
        if named and why in self.tally.declined:
            self.tally.examples.setdefault(why, named[0])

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
            yield Finding(VERDICT, message, details, play.get("source", ""), cause, (expectation(play, ours),))


def play_words(play: Json) -> str:
    """Write a mapping briefly. Notation cannot spell every illegal play."""
    return json.dumps(play, ensure_ascii=False).replace('"', "")[:500]
