"""What one player can see of a position, and positions that fit it."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import Any

from ..dealing import DeckLike
from ..games.common.formats.decklists import SIDEBOARD
from ..games.common.observer import Observer
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.formats.saving import card_reference
from ..model.plays import Play
from ..model.pool import CardPool
from ..model.position import STACK, Position
from ..positions import load_position
from ..solver.legality.api import plays
from ..solver.turn.api import require_player
from .seats.guesses import Cards, guess_from, left_of
from .tree import Node

Json = dict[str, Any]

# A card that one of these keys names was seen on its way to a secret zone, and its text may still be needed.
_NAMING_KEYS = ("source", "user", "text_of", "departed")


def unseen(position: Position, viewer: str, shown: Collection[str] = ()) -> set[str]:
    """Return the ids of the objects whose cards a player cannot see, unless they are `shown`."""
    observer = package_of(position.game).observer
    entries = [piece for piece in position.pieces if piece.zone == STACK]
    named = set(_named((position.state, *[entry.state for entry in entries])))
    hidden = {
        piece.id
        for piece in position.pieces
        if not observer.sees(position, viewer, piece)
        and piece.id not in shown
        and not (piece.id in named and piece.zone in observer.secret_zones)
    }
    return hidden | {entry.id for entry in entries if entry.state.get("source") in hidden}


def _named(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, dict):
            for ids in filter(None, map(value.get, _NAMING_KEYS)):
                yield from (ids,) if isinstance(ids, str) else ids if isinstance(ids, tuple) else ()
            yield from _named(value.values())
        elif isinstance(value, tuple):
            yield from _named(value)


def shown_at(node: Node) -> set[str]:
    """Return the objects that a decision shows to its player: those to be played, or to be chosen among."""
    if node.choice is None:
        return set(node.plays.by_source())
    position, observer = node.position, package_of(node.position.game).observer
    offered = {pick.value for pick in observer.answering(position, node.moves).needs() if pick.kind == "object"}
    return {id for id in offered if position.pieces[position.roster.index[id]].zone in observer.searchable_zones}


class View:
    """One player's sight of a position. It has no memory: a card that was shown earlier is hidden again.

    Each unseen object has a neutral id, which `hidden` lists, because an id can give a card's name away.
    """

    def __init__(self, position: Position, viewer: str, shown: Collection[str]) -> None:
        self.viewer = viewer
        self._game = position.game
        self._observer = package_of(position.game).observer
        document, secret = position.to_dict(), unseen(position, viewer, shown)
        kept = position.roster.index.keys() - secret
        free = (id for number in count(1) if (id := f"hidden-{number}") not in kept)
        aliases = {keys["id"]: next(free) for _, _, keys in self._objects(document) if keys["id"] in secret}
        self.hidden = tuple(aliases.values())
        self._real_ids = {alias: id for id, alias in aliases.items()}
        for _, _, keys in self._objects(document):
            keys["card"] = position.pieces[position.roster.index[keys["id"]]].card
            if keys["id"] in secret:
                keys["card"] = None
                for key in self._observer.telltale_keys:
                    keys.pop(key, None)
        self._document: Json = _renamed(document, aliases, self._observer)

    def to_dict(self) -> Json:
        """Return the long form of the position file, in which an unseen object's `card` is None."""
        document = self._copy()
        for _, _, keys in self._objects(document):
            keys["card"] = keys["card"] and card_reference(keys["card"])
        return document

    def fill(self, decks: Mapping[str, DeckLike], seed: int | None = None) -> Position:
        """Return a position that looks the same, dealing each player's unseen cards from what is left of their deck."""
        rng, document = random.Random(seed), self._copy()
        objects = list(self._objects(document))
        cards = [(owner, zone, keys) for owner, zone, keys in objects if not (zone == STACK and "source" in keys)]
        for player in document["players"]:
            own = [(zone, keys) for owner, zone, keys in cards if owner == player]
            if gaps := [(zone, keys) for zone, keys in own if keys["card"] is None]:
                inside, outside = ([gap for gap in gaps if (SIDEBOARD in gap[1]) == flag] for flag in (False, True))
                guess = guess_from(decks.get(player, ()), player, self._game, main_only=True)
                seen = Cards.of([(keys["card"], keys) for _, keys in own])
                left = left_of(guess, seen, player, len(inside), len(outside), rng)
                self._deal([*left.inside.elements()], inside, rng)
                self._deal([*left.outside.elements()], outside, rng)
        by_id = {keys["id"]: keys for _, _, keys in objects}
        for keys in by_id.values():
            keys["card"] = keys["card"] or by_id[keys["source"]]["card"]
        return load_position(document, CardPool.of(()))

    def real(self, move: Any) -> Any:
        """Turn a move of a filled position into the same move of the real one, whose hidden ids differ."""
        return _renamed(move.to_dict(), self._real_ids, self._observer) if isinstance(move, Play) else move

    def _deal(self, rest: list[Card], gaps: list[tuple[str, Json]], rng: random.Random) -> None:
        """Fill first the places that the fewest cards fit. One that none fits takes any."""
        could_be, kinds = self._observer.could_be, set(rest)
        choosy = [(keys, {card for card in kinds if could_be(card, zone, keys)}) for zone, keys in gaps]
        for keys, fitting in sorted(choosy, key=lambda pair: len(pair[1])):
            places = [place for place, card in enumerate(rest) if card in fitting] or range(len(rest))
            keys["card"] = rest.pop(rng.choice(places))

    def _copy(self) -> Json:
        copy: Json = _renamed(self._document, {}, self._observer)
        return copy

    def _objects(self, document: Json) -> Iterator[tuple[str, str, Json]]:
        """Yield the owner, zone and keys of each object."""
        schema = game_named(self._game).schema
        for player, zones in document["players"].items():
            yield from ((keys.get("owner", player), zone, keys) for zone in schema.zones for keys in zones[zone])
        yield from ((keys.get("owner", keys["controller"]), STACK, keys) for keys in document[schema.stack_word])

    def __repr__(self) -> str:
        return f"<View of {self.viewer}, {len(self.hidden)} hidden>"


def _renamed(value: Any, ids: Mapping[str, str], observer: Observer, under: str = "") -> Any:
    """Copy plain data with some ids replaced. A whole record of an object that is renamed is dropped."""
    ids = {} if under in observer.word_keys or under == "game" else ids
    if isinstance(value, list):
        return [_renamed(item, ids, observer) for item in value]
    if not isinstance(value, dict):
        return ids.get(value, value) if isinstance(value, str) else value
    if under in observer.id_maps:
        kept = {key: item for key, item in value.items() if not (key in ids and isinstance(item, dict))}
        return {ids.get(key, key): _renamed(item, ids, observer) for key, item in kept.items()}
    return {key: _renamed(item, ids, observer, "" if under == "players" else key) for key, item in value.items()}


def view(at: Position | Node, player: str) -> View:
    """Return what a player can see. That includes any card that they may now play, or must now choose among."""
    position = at.position if isinstance(at, Node) else at
    require_player(position, player)
    if isinstance(at, Node):
        return View(position, player, shown_at(at) if at.player == player else ())
    return View(position, player, plays(position).by_source() if position.priority == player else ())
