"""Read a position file or mapping, reporting all of its faults at once."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from .cards.loading import default_cards
from .games.common.formats.documents import read_document
from .games.common.registry import game_named, game_names
from .model.cards import Card, Face
from .model.errors import InputError, suggestion
from .model.formats.saving import FORMAT_VERSION
from .model.formats.schema import (
    LARGEST_NUMBER,
    LARGEST_SAVED_NUMBER,
    Fields,
    ListOf,
    MapOf,
    OneOf,
    PlayerId,
    Scope,
    Text,
    Whole,
)
from .model.pool import CardPool
from .model.position import PLAYER, STACK, Piece, Position
from .model.records import EMPTY, Record, freeze
from .solver.contract.game import Game

PositionLike = str | os.PathLike[str] | Mapping[str, Any]

MOST_OBJECTS = 20_000
MOST_FAULTS = 50
STACK_WORDS = ("stack", "chain")
_COPIES = re.compile(r"(\d{1,9})x? +(\S.*)", re.DOTALL)


class Printed(Text, frozen=True):
    """Any printed field of an inline card."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        return freeze(value)


_FACE = Fields(
    {"name": Text(), "cost": Text(), "type": Text(), "text": Text(), "fields": MapOf(Text(), Printed())}, ("name",)
)
INLINE_CARD = Fields({"name": Text(), "layout": Text(), "faces": ListOf(_FACE)}, ("name", "faces"))


def inline_card(game: str, reference: Any, place: str, scope: Scope) -> Card | None:
    """Read a card that a file spells out, or note its faults."""
    before = len(scope.faults)
    read = INLINE_CARD.read(reference, place, scope)
    if len(scope.faults) == before and not read.get("faces"):
        scope.faults.append(f"{place}.faces: a card needs a face")
    if len(scope.faults) > before:
        return None
    faces = tuple([_face(game, face, f"{place}.faces[{n}]", scope) for n, face in enumerate(read["faces"], 1)])
    if len(scope.faults) > before:
        return None
    return Card(game, read["name"], faces, read.get("layout") or "normal", inline=True)


def _face(game: str, keys: Record, place: str, scope: Scope) -> Face:
    kinds, given = game_named(game).schema.printed, keys.get("fields") or EMPTY
    fields = {
        key: kinds[key].read(value, f"{place}.fields.{key}", scope) if key in kinds else value
        for key, value in given.items()
        if value is not None
    }
    name, cost, type_line, text = (keys.get(key) or "" for key in ("name", "cost", "type", "text"))
    return Face(name, cost, type_line, text, Record(fields))


def load_position(source: PositionLike, cards: CardPool | None = None) -> Position:
    """Read a position from a YAML or JSON file, or from a mapping of the same shape.

    Card names are looked up in `cards`; by default, in the starter cards and the installed pools.
    A mapping may also hold Card objects in place of names.
    """
    if cards is not None and not isinstance(cards, CardPool):
        raise InputError(f"cards: expected the result of load_cards, got {type(cards).__name__}")
    from_file = isinstance(source, str | os.PathLike)
    document = read_document(source) if isinstance(source, str | os.PathLike) else source
    try:
        return _Reader(document, default_cards() if cards is None else cards).position()
    except InputError as error:
        faults = list(dict.fromkeys(error.faults))
        if len(faults) > MOST_FAULTS:
            faults[MOST_FAULTS:] = [f"and {len(faults) - MOST_FAULTS} more faults"]
        raise InputError(*[f"{source}: {fault}" if from_file else fault for fault in faults]) from None


class _Listed(NamedTuple):
    """An object as the file lists it, before ids are known."""

    place: str
    card: Card | None
    zone: str
    controller: Any
    keys: dict[str, Any]


def _game_of(document: Any) -> Game:
    if not isinstance(document, Mapping):
        raise InputError("a position is a mapping with the keys 'game' and 'players'")
    version = document.get("version", FORMAT_VERSION)
    if type(version) is not int or not 1 <= version <= FORMAT_VERSION:
        raise InputError(f"version: this release reads versions up to {FORMAT_VERSION}, not {version!r}")
    name = document.get("game")
    if name is None:
        typo = next((f" (there is {key!r})" for key in document if key != "game" and suggestion(key, ["game"])), "")
        raise InputError(f"the key 'game' is missing{typo}; give one of {', '.join(game_names())}")
    try:
        return game_named(str(name).lower())
    except InputError as error:
        raise InputError(f"game: {error}") from None


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.partition(" // ")[0]).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower().replace("'", ""))) or "card"


class _Reader:
    def __init__(self, document: Any, cards: CardPool) -> None:
        self.game = _game_of(document)
        self.schema = self.game.schema
        self.document: Mapping[Any, Any] = document
        self.cards = cards
        self.found: dict[str, Card | str] = {}
        self.scope = Scope({}, (), LARGEST_SAVED_NUMBER if "version" in document else LARGEST_NUMBER)
        self.faults = self.scope.faults
        self.objects = 0

    def position(self) -> Position:
        players = self._players()
        self.scope.players = tuple(players)
        listed = [item for name, keys in players.items() for item in self._zones(name, keys)]
        listed += self._stack()
        ids = self._ids(listed)
        self.scope.ids = dict.fromkeys([*players, *ids], 0)
        state = self._state()
        pieces = [self._player(name, keys) for name, keys in players.items()]
        for order, (item, id) in enumerate(zip(listed, ids, strict=True), 1):
            pieces.append(self._piece(item, id, order, state.get("active", "")))
        if self.faults:
            raise InputError(*self.faults)
        return self.game.prepare(Position(self.game, tuple(pieces), state, len(pieces) + 1))

    def _players(self) -> dict[str, Mapping[str, Any]]:
        given = self.document.get("players")
        if not isinstance(given, Mapping):
            self.scope.refuse("players", "a mapping from each player's name to their zones", given)
            return {}
        most = self.schema.most_players
        if not 2 <= len(given) <= most:
            wanted = "2" if most == 2 else f"2 to {most}"
            self.faults.append(f"players: {self.game.name} takes {wanted} players, not {len(given)}")
        players = {}
        for name, keys in given.items():
            if not isinstance(name, str) or not name:
                self.scope.refuse("players", "a name as text (put it in quotes)", name)
            if not isinstance(keys, Mapping | None):
                self.scope.refuse(f"players.{name}", "a mapping", keys)
            players[str(name)] = keys if isinstance(keys, Mapping) else {}
        return players

    def _zones(self, player: str, keys: Mapping[str, Any]) -> Iterator[_Listed]:
        for zone in self.schema.zones:
            yield from self._list(keys.get(zone), f"players.{player}.{zone}", zone, player)

    def _stack(self) -> list[_Listed]:
        if all(self.document.get(word) for word in STACK_WORDS):
            self.faults.append("'stack' and 'chain' mean the same; give only one")
        return [item for word in STACK_WORDS for item in self._list(self.document.get(word), word, STACK, None)]

    def _list(self, items: Any, place: str, zone: str, controller: str | None) -> Iterator[_Listed]:
        if not isinstance(items, list | tuple | None):
            self.scope.refuse(place, "a list", items)
            return
        for number, item in enumerate(items or (), 1):
            here, copies = f"{place}[{number}]", 1
            if not isinstance(item, str | Mapping | Card):
                self.scope.refuse(here, "a card name or a mapping with 'card'", item)
                continue
            keys = dict(item) if isinstance(item, Mapping) else {"card": item}
            counted = _COPIES.fullmatch(item.strip()) if isinstance(item, str) else None
            if counted and not self.cards.matches(self.game.name, counted[0]):
                copies, keys["card"] = int(counted[1]), counted[2]
            self.objects += copies
            if self.objects > MOST_OBJECTS:
                raise InputError(*self.faults, f"{here}: a position may hold at most {MOST_OBJECTS:,} objects")
            reference = keys.pop("card", None)
            card = self._card(reference, here)
            if card is not None and len(card.faces) > 1 and isinstance(reference, str):
                keys = self.game.implied_keys(card, reference, zone) | keys
            keys = keys if card is None else self.game.related_keys(card, self._namesakes) | keys
            holder = keys.pop("controller", None) if zone == STACK else controller
            for _ in range(copies):
                yield _Listed(here, card, zone, holder, dict(keys))

    def _namesakes(self, name: str) -> list[Card]:
        return self.cards.matches(self.game.name, name)

    def _card(self, reference: Any, place: str) -> Card | None:
        if isinstance(reference, Card) and reference.game == self.game.name:
            return reference
        if isinstance(reference, Mapping):
            return inline_card(self.game.name, reference, f"{place}.card", self.scope)
        if not isinstance(reference, str):
            self.scope.refuse(f"{place}.card", "a card's name or catalogue id", reference)
            return None
        if reference not in self.found:
            if len(self.faults) > MOST_FAULTS:  # each suggestion searches the whole pool
                return None
            try:
                self.found[reference] = self.cards.find(self.game.name, reference)
            except InputError as error:
                self.found[reference] = str(error)
        card = self.found[reference]
        if isinstance(card, str):
            self.faults.append(f"{place}: {card}")
            return None
        return card

    def _ids(self, listed: list[_Listed]) -> list[str]:
        """Return each object's id: the one given, or else a readable one that is not taken."""
        taken = dict.fromkeys(self.scope.players, "a player")
        given = [item.keys.pop("id", None) for item in listed]
        for item, id in zip(listed, given, strict=True):
            if id is not None and not (isinstance(id, str) and id):
                self.scope.refuse(f"{item.place}.id", "text (put it in quotes)", id)
            elif id in taken:
                self.faults.append(f"{item.place}.id: {id!r} is already the id of {taken[id]}")
            elif id is not None:
                taken[id] = item.place
        used: Counter[str] = Counter()
        ids = []
        for item, id in zip(listed, given, strict=True):
            stem = slug(item.card.name) if item.card else "card"
            while id is None:
                used[stem] += 1
                id = stem if used[stem] == 1 else f"{stem}-{used[stem]}"
                id = None if id in taken else id
            taken[str(id)] = item.place
            ids.append(str(id))
        return ids

    def _state(self) -> Any:
        phases = OneOf((*self.schema.phases, *self.schema.other_phases))
        shared = {"active": PlayerId(), "priority": PlayerId(), "phase": phases, "turn": Whole(1)}
        handled = ("game", "version", "players", *STACK_WORDS)
        read = self._keys(self.document, Fields({**shared, **self.schema.position.keys}), handled, "position")
        active = read.get("active") or next(iter(self.scope.players), "")
        defaults = {"active": active, "priority": active, "phase": self.schema.default_phase}
        if read.get("turn") == 1:  # the default is not stored, so that equal positions have one form
            del read["turn"]
        return EMPTY.merged(defaults | read | self.schema.other_phases.get(read.get("phase") or "", {}))

    def _keys(self, given: Mapping[Any, Any], fields: Fields, handled: tuple[str, ...], place: str) -> dict[str, Any]:
        """Read the keys other than those `handled`, which still serve as suggestions."""
        read = {}
        for key, value in given.items():
            kind = fields.keys.get(key)
            if kind is None and key not in handled:
                self.faults.append(f"{place}: unknown key {key!r}{suggestion(key, [*fields.keys, *handled])}")
            elif kind is not None and value is not None:
                read[key] = kind.read(value, key if place == "position" else f"{place}.{key}", self.scope)
        return read

    def _player(self, name: str, keys: Mapping[str, Any]) -> Piece:
        read = self._keys(keys, self.schema.player, self.schema.zones, f"players.{name}")
        return Piece(name, None, PLAYER, name, name, EMPTY.merged({**self.schema.player_defaults, **read}))

    def _piece(self, item: _Listed, id: str, order: int, active: str) -> Piece:
        controller, owner, before = item.controller, item.keys.get("owner"), len(self.faults)
        if item.zone == STACK:
            controller = PlayerId().read(controller or active, f"{item.place}.controller", self.scope)
        if owner is not None:
            owner = PlayerId().read(owner, f"{item.place}.owner", self.scope)
        fields = self.schema.entry if item.zone == STACK else self.schema.object
        handled = ("id", "card", "owner", *["controller"] * (item.zone == STACK))
        read = self._keys(item.keys, fields, handled, item.place)
        if item.zone == STACK:
            self._check_references(read, item.place)
        if item.card is not None and len(self.faults) == before:
            read = self.game.read_object(item.card, item.zone, read)
        return Piece(id, item.card, item.zone, controller, owner or controller, EMPTY.merged(read), order)

    def _check_references(self, entry: Mapping[str, Any], place: str) -> None:
        """An entry may name something that no longer exists only if it is listed as departed."""
        named = {
            "source": [entry.get("source")],
            "user": [entry.get("user")],
            "targets": [id for slot in entry.get("targets") or () for id in slot or ()],
            "distribution": list(entry.get("distribution") or ()),
        }
        for key, ids in named.items():
            for id in ids:
                if id is not None and id not in self.scope.ids and id not in (entry.get("departed") or ()):
                    hint = suggestion(id, self.scope.ids)
                    self.scope.refuse(f"{place}.{key}", "the id of an object or player", id, hint)
