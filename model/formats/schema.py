"""The shapes of the values in a position file. A game lists its keys with these; reading and checking follow."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec import Struct

from ..errors import suggestion
from ..records import EMPTY, Record

LARGEST_NUMBER = 10**9
# Play can carry a number past what a person may type, and what was saved must load again.
LARGEST_SAVED_NUMBER = 10**99


class Scope:
    """The ids that a value may name, and the faults found so far."""

    __slots__ = ("faults", "ids", "largest", "players")

    def __init__(self, ids: Mapping[str, int], players: tuple[str, ...], largest: int = LARGEST_NUMBER) -> None:
        self.ids = ids
        self.largest = largest
        self.players = players
        self.faults: list[str] = []

    def refuse(self, place: str, wanted: str, value: object, hint: str = "") -> None:
        shown = "a mapping" if isinstance(value, Mapping) else "a list" if isinstance(value, list) else repr(value)
        self.faults.append(f"{place}: expected {wanted}, got {shown[:80]}{hint}")


class Kind(Struct, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        """Return the value as frozen JSON, or add a fault to the scope and return None."""
        raise NotImplementedError


class Flag(Kind, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if value is True or value is False:
            return value
        scope.refuse(place, "true or false", value)
        return None


class Whole(Kind, frozen=True):
    least: int = 0

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        least = -scope.largest if self.least == -LARGEST_NUMBER else self.least
        if type(value) is int and least <= value <= scope.largest:
            return value
        scope.refuse(place, f"a whole number from {least:,} to {scope.largest:,}", value)
        return None


class Text(Kind, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if isinstance(value, str):
            return value
        scope.refuse(place, "text", value)
        return None


class Numeral(Text, frozen=True):
    """Text that may be typed as a number."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        return str(value) if type(value) is int and abs(value) <= scope.largest else super().read(value, place, scope)


def _member(value: Any, known: Any, wanted: str, place: str, scope: Scope) -> Any:
    options: Container[str] = known
    if isinstance(value, str) and value in options:
        return value
    scope.refuse(place, wanted, value, suggestion(value, known) if isinstance(value, str) else "")
    return None


class OneOf(Kind, frozen=True):
    options: tuple[str, ...]

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        return _member(value, self.options, f"one of {', '.join(self.options)}", place, scope)


class ObjectId(Kind, frozen=True):
    """The id of an object or player that is in the position."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        return _member(value, scope.ids, "the id of an object or player", place, scope)


class PlayerId(Kind, frozen=True):
    def read(self, value: Any, place: str, scope: Scope) -> Any:
        return _member(value, scope.players, "a player's name", place, scope)


class Either(Kind, frozen=True):
    """The first of several shapes that fits."""

    kinds: tuple[Kind, ...]

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        for kind in self.kinds[:-1]:
            trial = Scope(scope.ids, scope.players, scope.largest)
            result = kind.read(value, place, trial)
            if not trial.faults:
                return result
        return self.kinds[-1].read(value, place, scope)


class ListOf(Kind, frozen=True):
    """A list. When its order means nothing (`unordered`), it is stored sorted."""

    item: Kind
    unordered: bool = False

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if not isinstance(value, list | tuple):
            scope.refuse(place, "a list", value)
            return None
        items = [self.item.read(item, f"{place}[{number}]", scope) for number, item in enumerate(value, 1)]
        return tuple(sorted(items) if self.unordered and None not in items else items)


class MapOf(Kind, frozen=True):
    """A mapping with free keys. With `sparse`, zero and empty values are left out."""

    key: Kind
    value: Kind
    sparse: bool = False

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if not isinstance(value, Mapping):
            scope.refuse(place, "a mapping", value)
            return None
        read = {
            self.key.read(key, place, scope): self.value.read(item, f"{place}.{key}", scope)
            for key, item in value.items()
        }
        return EMPTY.merged(read) if self.sparse else Record(read)


class Fields(Kind, frozen=True):
    """A mapping with known keys. Values are kept as given, false and zero too; null stands for an absent value."""

    keys: Mapping[str, Kind]
    required: tuple[str, ...] = ()

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if not isinstance(value, (dict, Mapping)):  # a dict is far quicker to recognise
            scope.refuse(place, "a mapping", value)
            return None
        read = {}
        for key, item in value.items():
            kind = self.keys.get(key)
            if kind is None:
                scope.faults.append(f"{place}: unknown key {key!r}{suggestion(key, self.keys)}")
            else:
                read[key] = None if item is None else kind.read(item, f"{place}.{key}", scope)
        for key in self.required:
            if value.get(key) is None:
                scope.faults.append(f"{place}: the key {key!r} is missing")
        return Record(read)


# A stack entry's references are Text, not ObjectId: a token that it names may have ceased to exist.
ENTRY_KEYS: Mapping[str, Kind] = {
    "action": Text(),
    "source": Text(),
    "face": Text(),
    "ability": Whole(1),
    "user": Text(),
    "modes": ListOf(Whole(1), unordered=True),
    "alternative": Either((Whole(1), Text())),
    "additional": MapOf(Text(), Whole(), sparse=True),
    "x": Whole(),
    "targets": ListOf(ListOf(Text(), unordered=True)),
    "distribution": MapOf(Text(), Whole()),
    "replaces": ListOf(Text(), unordered=True),
    "departed": ListOf(Text(), unordered=True),
}


class Schema(Struct, frozen=True):
    """What a game's position files may hold, beside `game`, `version`, `players`, `active`, `priority` and `phase`.

    `entry` must include ENTRY_KEYS. `player_defaults` are filled in on loading and always written.
    `other_phases` are further names that a file may give as its phase, each with the keys that it stands for.
    `printed` has the shapes of the fields that the game reads on a card which a file spells out.
    """

    phases: tuple[str, ...]
    default_phase: str
    zones: tuple[str, ...]
    position: Fields
    player: Fields
    object: Fields
    entry: Fields
    player_defaults: Record = EMPTY
    stack_word: str = "stack"
    most_players: int = 64
    other_phases: Record = EMPTY
    printed: Mapping[str, Kind] = EMPTY
