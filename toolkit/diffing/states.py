"""Compare two engines' positions after a move, by what the file format fixes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from ..model.position import STACK, Position
from ..model.records import freeze, words_in
from ..positions import STACK_WORDS
from ..testing.layout import facts_of
from ..testing.scenarios import Json
from .engine import ShapeError

NEW, GAME = "new objects", "the game"
_UNNAMED = "a new object"


class Mismatch(NamedTuple):
    """`subject` is an id, NEW or GAME."""

    subject: str
    key: str
    ours: Any
    theirs: Any

    def __str__(self) -> str:
        ours, theirs = (str("none" if value is None else value)[:100] for value in (self.ours, self.theirs))
        return f"{self.subject}, {self.key}: {ours} in legalplay, {theirs} in the engine"


class _Entry(NamedTuple):
    """What is on the stack. None stands for what an engine does not say."""

    id: str
    source: str | None
    targets: list[str] | None

    def is_like(self, other: "_Entry") -> bool:
        return all(None in pair or pair[0] == pair[1] for pair in zip(self[1:], other[1:], strict=True))

    def __str__(self) -> str:
        return (self.source or _UNNAMED) + (f" -> {', '.join(self.targets)}" if self.targets else "")


class State:
    """The facts of a position that follows `before`. Each engine names new objects, so those are only counted."""

    def __init__(self, document: Json, before: Position, more_keys: Sequence[str] = ()) -> None:
        self.facts: dict[tuple[str, str], Any] = {}
        self.ids: set[str] = set()
        self.stack: list[_Entry] = []
        self.libraries: dict[str, list[str]] = {}
        # An ability's id may pass to the next of its source, so abilities are told by their place on the stack.
        self._known = {piece.id for piece in before.pieces if piece.zone != STACK or "source" not in piece.state}
        self._new: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._object_keys = (*facts_of(before.game).OBJECT_KEYS, *more_keys)
        try:
            self._read(document, before)
        except msgspec.ValidationError as error:
            raise ShapeError("the engine's `position` is not in the long form", [str(error)]) from None
        self._forget_the_departed(before, more_keys)
        self.facts |= {(NEW, place): len(objects) for place, objects in self._new.items()}

    def _forget_the_departed(self, before: Position, keys: Sequence[str]) -> None:
        """Engines differ in what they remember of an opponent in combat that has left play."""
        zones = facts_of(before.game).PLAY_ZONES
        for (id, key), value in self.facts.items():
            if value and key in keys:
                named = [other for other in (value if isinstance(value, list) else [value]) if other != id]
                there = [
                    it for it in named if it in (_UNNAMED, *before.players) or self.facts.get((it, "zone")) in zones
                ]
                self.facts[id, key] = there if isinstance(value, list) else next(iter(there), None)

    def _read(self, document: Json, before: Position) -> None:
        schema, facts = before.rulebook.schema, facts_of(before.game)
        for name, player in msgspec.convert(document.get("players"), dict[str, dict[str, Any]]).items():
            for key in facts.PLAYER_KEYS:
                self.facts[name, key] = player.get(key, schema.player_defaults.get(key))
            piles = {
                zone: self._read_zone(_existing(document, player, zone, facts.PLAY_ZONES), zone, name)
                for zone in schema.zones
            }
            self.libraries[name] = piles[facts.LIBRARY]
        for word in STACK_WORDS:
            self._read_zone(msgspec.convert(document.get(word) or [], list[dict[str, Any]]), STACK, None)

    def _read_zone(self, objects: list[Json], zone: str, player: str | None) -> list[str]:
        ids = []
        for keys in objects:
            id = msgspec.convert(keys.get("id"), str)
            is_known = id in self._known and id not in self.ids
            status = {(id, key): self._value(keys[key]) for key in self._object_keys if keys.get(key)}
            if is_known:
                self.facts[id, "zone"], self.facts[id, "controller"] = zone, player or keys.get("controller")
                self.facts |= status
            elif zone != STACK:
                self._new[f"{player}'s {zone}"].append((str([(key, it) for (_, key), it in status.items() if it]), id))
            if zone == STACK:
                slots = msgspec.convert(keys.get("targets"), list[list[str]] | None)
                targets = None if is_known or slots is None else self._value([id for slot in slots for id in slot])
                self.stack.append(_Entry(id, id if is_known else self._value(keys.get("source")), targets))
            self.ids.add(id)
            ids.append(id)
        return ids

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: number for key, number in value.items() if number}
        if isinstance(value, list):
            return sorted(str(self._value(item)) for item in value)
        return _UNNAMED if isinstance(value, str) and value not in self._known else value

    def mismatches(self, theirs: "State") -> list[Mismatch]:
        """Return what differs. Of an object that is elsewhere, only the zone is told."""
        found = []
        for subject, key in sorted({key for key, _ in self._different(theirs)} if self.facts != theirs.facts else ()):
            values = [state.facts.get((subject, key)) or None for state in (self, theirs)]
            if key == "zone" or self.facts.get((subject, "zone")) == theirs.facts.get((subject, "zone")):
                found.append(Mismatch(subject, key, *values))
        if found or (len(self.stack) == len(theirs.stack) and all(map(_Entry.is_like, self.stack, theirs.stack))):
            return found
        return [Mismatch(GAME, STACK, *["; ".join(map(str, state.stack)) or None for state in (self, theirs)])]

    def _different(self, other: "State") -> Iterator[tuple[tuple[str, str], Any]]:
        for one, two in ((self.facts, other.facts), (other.facts, self.facts)):
            yield from ((key, value) for key, value in one.items() if value and value != two.get(key))

    def changed_from(self, earlier: "State") -> set[str]:
        return {subject for (subject, _), _ in self._different(earlier)}

    def pairs(self, theirs: "State") -> dict[str, str]:
        """Return, for each of our ids, that of the same object in a state with no mismatch."""
        pairs = {id: id for id in self.ids}
        for place, objects in self._new.items():
            ours, others = (sorted(each, key=lambda pair: pair[0]) for each in (objects, theirs._new[place]))
            pairs |= {one[1]: other[1] for one, other in zip(ours, others, strict=True)}
        return pairs | {one.id: other.id for one, other in zip(self.stack, theirs.stack, strict=True)}


def _existing(document: Json, player: Json, zone: str, play_zones: Sequence[str]) -> list[Json]:
    """A token that has ceased to exist stays in a position, out of play, for as long as an ability names it."""
    objects = msgspec.convert(player.get(zone) or [], list[dict[str, Any]])
    if zone in play_zones or not any(keys.get("token") for keys in objects):
        return objects
    named = set(words_in(freeze({key: value for key, value in document.items() if key != "players"})))
    return [keys for keys in objects if not (keys.get("token") and str(keys.get("id")) in named)]


def expectations(mismatches: list[Mismatch], position: Position) -> Iterator[Json]:
    """Yield the scenario steps that state our side of some mismatches."""
    for subject, key, ours, _ in mismatches:
        if key == "zone":
            yield {"zones": {subject: ours}}
        elif key == "losers":
            yield {"losers": ours or []}
        elif key in facts_of(position.game).DESCRIBED_KEYS:
            yield {"described": {subject: {key: ours}}}
        elif subject in position.players:
            yield {"players": {subject: {key: ours or 0}}}
        elif subject not in (NEW, GAME) and ours != _UNNAMED:
            yield {"objects": {subject: {key: ours or False}}}


def keys_of(mismatches: list[Mismatch]) -> str:
    return ", ".join(sorted({mismatch.key for mismatch in mismatches}))


def told(mismatches: list[Mismatch], most: int = 12) -> tuple[str, ...]:
    return (*map(str, mismatches[:most]), *[f"and {len(mismatches) - most} more"] * (len(mismatches) > most))
