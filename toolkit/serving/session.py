"""One client's requests, answered with plain JSON values. `serve` and MCP differ only in how they carry them."""

import logging
import os
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec.structs import replace

from .. import operations
from ..cards.reports import card_to_dict
from ..games.common.formats.documents import parse_document
from ..games.common.formats.limits import MEGABYTE
from ..games.common.registry import game_named, game_names
from ..model.caches import clear_caches
from ..model.cards import Card
from ..model.errors import IllegalPlayError, InputError, LegalplayError, NotUnderstoodError, suggestion
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import PositionLike, load_position
from ..solver.analysis.threats import threats
from ..solver.legality.verdict import Verdict
from ..solver.turn.api import apply, check, payments
from ..solver.turn.tree import Node, root
from . import requests, results

if TYPE_CHECKING:
    from .games import Games

KEPT_POSITIONS = 1000
KEPT_OBJECTS = 500_000  # in all the kept positions together
CACHED_TEXT = 250_000  # characters of the cards that clients spell out
PAGE_BYTES = 4 * MEGABYTE

Json = dict[str, Any]


class Session:
    """The cards in use, and the positions that the client may name by handle."""

    def __init__(self, cards: CardPool, folder: Path | None = None) -> None:
        self.cards, self._folder = cards, folder
        self._held: OrderedDict[str, Position] = OrderedDict()
        self._nodes: dict[str, Node] = {}  # by handle; a position does not say who has passed
        self._objects = 0
        self._seen: set[Card] = set()
        self._text = 0
        self._numbers = count(1)

    @cached_property
    def games(self) -> "Games":
        from .games import Games

        return Games(self.cards, self._folder)

    def answer(self, name: str, arguments: Mapping[str, Any]) -> Json:
        """Return {"result": ...} or {"error": ...}. No request ends the session, not even one that finds a bug."""
        try:
            if name not in OPERATIONS:
                known = ", ".join(OPERATIONS)
                return refusal("unknown_op", f"op: expected one of {known}{suggestion(name, OPERATIONS)}")
            operation = OPERATIONS[name]
            return {"result": operation.perform(self, _read(operation.request, arguments))}
        except LegalplayError as error:
            return _refusal_for(error)
        except Exception as error:
            logging.getLogger(__name__).exception("the %s request failed", name)
            return refusal("internal", f"legalplay has a bug: {type(error).__name__}: {error}")

    def _load(self, source: PositionLike) -> Position:
        """The caches of compiled text count entries, not bytes, and a client may bring new cards without end."""
        position = load_position(source, self.cards)
        fresh = _inline_cards(position) - self._seen
        self._seen |= fresh
        self._text += sum(map(_size, fresh))
        if self._text > CACHED_TEXT:
            self._seen, self._text = set(), 0
            clear_caches()
        return position

    def _position(self, request: requests.AboutPosition) -> Position:
        given = request.position
        if not isinstance(given, str):
            position = self._load(given)
        elif given in self._held:
            self._held.move_to_end(given)
            position = self._held[given]
        else:
            kept = f"at most the {KEPT_POSITIONS:,} last used are kept"
            raise InputError(f"position: {given[:80]!r} is not a handle; `load` gives one, and {kept}")
        return position if request.priority is None else position.with_priority(request.priority)

    def _hold(self, position: Position) -> Json:
        handle = f"p{next(self._numbers)}"
        self._held[handle] = position
        self._objects += _weight(position)
        while len(self._held) > KEPT_POSITIONS or (self._objects > KEPT_OBJECTS and len(self._held) > 1):
            oldest, dropped = self._held.popitem(last=False)
            self._objects -= _weight(dropped)
            self._nodes.pop(oldest, None)
        return {"handle": handle, "position": position.to_dict()}

    def hello(self, _: requests.Hello) -> Json:
        about = {"engine": "legalplay", "version": version("legalplay")}
        return about | {"games": list(game_names()), "operations": list(OPERATIONS)}

    def load(self, request: requests.Load) -> Json:
        given = [source for source in (request.position, request.text, request.path) if source is not None]
        if len(given) != 1:
            raise InputError("give exactly one of 'position', 'text' and 'path'")
        # A pipe or a device could be the very stream that carries the requests.
        if request.path is not None and not os.path.isfile(request.path):
            raise InputError(f"path: {request.path[:200]!r} is not a file")
        source = given[0] if request.text is None else parse_document(request.text, "text")
        if request.text is not None and not isinstance(source, Mapping):
            raise InputError("text: a position is a mapping with the keys 'game' and 'players'")
        return self._hold(self._load(source))

    def plays(self, request: requests.Plays) -> Json:
        position, offset, source = self._position(request), int(Decimal(request.offset)), request.source
        kind = request.kind or operations.kind_due(position, source)
        space = operations.space_of(position, kind, source, request.player)
        if request.sample:
            moves = operations.sampled(space, request.limit, request.seed)
        else:
            moves = operations.page(space, offset, request.limit)
        page = operations.listing(position, space, source, _one_page(move.to_dict() for move in moves))
        end = offset + len(page["plays"])
        more = not request.sample and end < page["count"]
        return operations.counted(page["count"]) | page | {"next_offset": end if more else None}

    def check(self, request: requests.Check) -> Json:
        return check(self._position(request), request.play).to_dict()

    def payments(self, request: requests.Payments) -> Json:
        found = (payment.to_dict() for payment in payments(self._position(request), request.play))
        listed = _one_page(islice(found, request.limit))
        return {"payments": listed, "more": next(found, None) is not None}

    def apply(self, request: requests.Apply) -> Json:
        return self._hold(apply(self._position(request), request.play, request.payment))

    def resolve(self, request: requests.Resolve) -> Json:
        resolution = operations.resolve_top(self._position(request), request.play, request.seed, request.answers)
        return operations.resolution_dict(resolution) | self._hold(resolution.position)

    def advance(self, request: requests.Advance) -> Json:
        position = self._position(requests.AboutPosition(position=request.position))
        node = self._nodes.get(request.position) if isinstance(request.position, str) else None
        node = self._settled(node or root(Node, position, 0, "game", False)).after(request.move, request.payment)
        node = self._settled(node)
        held = self._hold(node.position)
        self._nodes[held["handle"]] = replace(node, _history=None)  # or it would keep the whole game alive
        return held | {"kind": node.kind, "player": node.player, "losers": list(node.losers)}

    def _settled(self, node: Node) -> Node:
        while node.choice is not None:
            node = node.after(node.moves[0])
        if node.unknown:
            raise NotUnderstoodError(node.unknown)
        return node

    def threats(self, request: requests.Threats) -> Json:
        return threats(self._position(request), request.play, depth=request.depth).to_dict()

    def describe(self, request: requests.Describe) -> Json:
        return self._position(request).describe(request.object)

    def card(self, request: requests.Card) -> Json:
        cards, game = self.cards, request.game
        card = cards.find(game_named(game).name, request.name) if game else cards.find_in_any_game(request.name)
        return card_to_dict(card, game_named(card.game).clauses(card), cards.printings(card))


class Operation(NamedTuple):
    request: type[requests.Request]
    result: type
    perform: Callable[[Session, Any], Json]


OPERATIONS = {
    "hello": Operation(requests.Hello, results.Hello, Session.hello),
    "load": Operation(requests.Load, results.Held, Session.load),
    "plays": Operation(requests.Plays, results.Plays, Session.plays),
    "check": Operation(requests.Check, results.Verdict, Session.check),
    "payments": Operation(requests.Payments, results.Payments, Session.payments),
    "apply": Operation(requests.Apply, results.Held, Session.apply),
    "resolve": Operation(requests.Resolve, results.Resolution, Session.resolve),
    "advance": Operation(requests.Advance, results.Advanced, Session.advance),
    "threats": Operation(requests.Threats, results.Threats, Session.threats),
    "describe": Operation(requests.Describe, results.Description, Session.describe),
    "card": Operation(requests.Card, results.Card, Session.card),
    "new_game": Operation(requests.NewGame, results.Report, lambda session, it: session.games.new_game(it)),
    "join": Operation(requests.Join, results.Report, lambda session, it: session.games.join(it)),
    "observe": Operation(requests.Observe, results.Report, lambda session, it: session.games.observe(it)),
    "act": Operation(requests.Act, results.Report, lambda session, it: session.games.act(it)),
    "pass_until": Operation(requests.PassUntil, results.Report, lambda session, it: session.games.pass_until(it)),
    "concede": Operation(requests.Concede, results.Report, lambda session, it: session.games.concede(it)),
}


def _inline_cards(position: Position) -> set[Card]:
    return {piece.card for piece in position.pieces if piece.card is not None and piece.card.inline}


def _size(card: Card) -> int:
    return sum(len(face.name + face.type_line + face.text) + 50 for face in card.faces)


def _weight(position: Position) -> int:
    """A character of compiled text takes about as much memory as an object."""
    return len(position.pieces) + sum(map(_size, _inline_cards(position)))


def _one_page(items: Iterable[Json]) -> list[Json]:
    """Take items until they fill a page, so that no limit that a client gives can make a huge reply."""
    page, room = [], PAGE_BYTES
    for item in items:
        page.append(item)
        if (room := room - len(msgspec.json.encode(item))) <= 0:
            break
    return page


def _read(shape: type[requests.Request], arguments: Mapping[str, Any]) -> requests.Request:
    known = shape.__struct_fields__
    if faults := [f"unknown key {key[:80]!r}{suggestion(key, known)}" for key in arguments if key not in known]:
        raise InputError(*faults)
    try:
        return msgspec.convert(arguments, shape)
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from None


def refusal(code: str, message: str, **details: Any) -> Json:
    return {"error": {"code": code, "message": message, **details}}


def _refusal_for(error: LegalplayError) -> Json:
    if isinstance(error, IllegalPlayError) and isinstance(verdict := error.verdict, Verdict):
        keys = verdict.to_dict()
        hint = "" if verdict.nearest is None else f"; the nearest legal play is: {verdict.nearest}"
        return refusal(verdict.status, f"{error}{hint}", reasons=keys["reasons"], nearest=keys["nearest"])
    if isinstance(error, NotUnderstoodError):
        return refusal("unknown", f"not understood: {error}")
    return refusal("bad_input", str(error), faults=str(error).splitlines())
