"""Compare two engines' positions after a play or a resolution, by what the file format fixes."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from ..model.position import STACK, Position
from ..positions import STACK_WORDS
from ..testing.layout import facts_of
from ..testing.scenarios import Json
from .process import RUBBISH, FaultError

NEW = "new objects"
_UNNAMED = "a new object"


class Mismatch(NamedTuple):
    """`subject` is an id, or NEW."""

    subject: str
    key: str
    ours: Any
    theirs: Any

    def __str__(self) -> str:
        ours, theirs = (str(value or "none")[:100] for value in (self.ours, self.theirs))
        return f"{self.subject}, {self.key}: {ours} in legalplay, {theirs} in the engine"


class State:
    """The facts of a position that follows `before`. Each engine names new objects, so those are only counted."""

    def __init__(self, document: Json, before: Position) -> None:
        self.facts: dict[tuple[str, str], Any] = {}
        self.ids: set[str] = set()
        self._known = before.roster.index
        self._new: Counter[tuple[str, str]] = Counter()
        self._object_keys = facts_of(before.game).OBJECT_KEYS
        try:
            self._read(document, before)
        except msgspec.ValidationError as error:
            raise FaultError(
                RUBBISH, "the engine returned a position that is not in the long form", [str(error)]
            ) from None
        self.facts |= self._new

    def _read(self, document: Json, before: Position) -> None:
        schema = before.rulebook.schema
        for name, player in msgspec.convert(document.get("players"), dict[str, dict[str, Any]]).items():
            for key in facts_of(before.game).PLAYER_KEYS:
                self.facts[name, key] = player.get(key, schema.player_defaults.get(key))
            for zone in schema.zones:
                self._read_zone(player.get(zone), zone, name)
        for word in STACK_WORDS:
            self._read_zone(document.get(word), STACK, None)

    def _read_zone(self, objects: Any, zone: str, player: str | None) -> None:
        for keys in msgspec.convert(objects or [], list[dict[str, Any]]):
            id = msgspec.convert(keys.get("id"), str)
            if id in self.ids or id not in self._known:
                # Whether a trigger waits or is on the stack already is each engine's own affair.
                self._new[NEW, f"{player}'s {zone}"] += zone != STACK
            else:
                self.facts[id, "zone"], self.facts[id, "controller"] = zone, player or keys.get("controller")
                self.facts |= {(id, key): self._value(keys.get(key)) for key in self._object_keys}
            self.ids.add(id)

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: number for key, number in value.items() if number}
        return _UNNAMED if isinstance(value, str) and value not in self._known else value

    def mismatches(self, theirs: "State") -> Iterator[Mismatch]:
        """Yield what differs. Of an object that is elsewhere, only the zone is told."""
        for subject, key in sorted(self.facts.keys() | theirs.facts.keys()):
            values = [state.facts.get((subject, key)) or None for state in (self, theirs)]
            in_place = self.facts.get((subject, "zone")) == theirs.facts.get((subject, "zone"))
            if values[0] != values[1] and (in_place or key == "zone"):
                yield Mismatch(subject, key, *values)


def expectations(mismatches: list[Mismatch], players: tuple[str, ...]) -> Iterator[Json]:
    """Yield the scenario steps that state our side of some mismatches."""
    for subject, key, ours, _ in mismatches:
        if key == "zone":
            yield {"zones": {subject: ours}}
        elif subject in players:
            yield {"players": {subject: {key: ours or 0}}}
        elif subject != NEW and ours != _UNNAMED:
            yield {"objects": {subject: {key: ours or False}}}
