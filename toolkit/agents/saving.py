"""A saved game: its cards, the node at which it began, and every move since."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Generic, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from ..games.common.formats.documents import read_document
from ..games.common.formats.source import FilePath
from ..model.cards import Card
from ..model.costs import Payment
from ..model.errors import InputError, LegalplayError
from ..model.formats.move_notation import read_move
from ..model.formats.saving import spelled_out
from ..model.formats.schema import Scope
from ..model.moves import Move
from ..model.plays import Play
from ..model.pool import CardPool
from ..model.records import freeze
from ..positions import inline_card, load_position
from ..solver.turn.history import Taken
from ..solver.turn.replay import Unit
from ..solver.turn.rules import turn_rules_of
from ..solver.turn.tree import N, Node, Walk

FORMAT, VERSION = "legalplay game", 1
MOST_MOVES = 100_000
Json = dict[str, Any]
_Count = Annotated[int, Meta(ge=0)]


class _Unit(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The action that has stopped at a question."""

    kind: Literal["resolve", "play", "decline", "make", "advance"]
    move: Any = None
    payment: Json | None = None
    answers: list[Any] = []
    shuffles: list[list[str]] = []


class _Start(Struct, forbid_unknown_fields=True, omit_defaults=True):
    position: Json
    seed: int
    until: Literal["phase", "turn", "game"]
    opener: str
    last_turn: _Count = 0
    skip: bool = False
    passes: _Count = 0
    unit: _Unit | None = None
    ended: str | None = None  # if the tree had already ended: the unread text that ended it, or nothing


class _Move(Struct, forbid_unknown_fields=True, omit_defaults=True):
    move: Any
    player: str | None = None
    payment: Json | None = None


class _Standing(Struct, forbid_unknown_fields=True):
    turn: int
    phase: str
    kind: str
    losers: list[str]


class _Game(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    cards: list[Json]
    start: _Start
    moves: Annotated[list[_Move], Meta(max_length=MOST_MOVES)]
    reached: _Standing | None = None
    about: dict[str, Any] = {}


class Replayed(NamedTuple, Generic[N]):
    """A node, and the move that led to it."""

    node: N
    move: Any = None


def saved_game(node: Node) -> Json:
    origin, taken, link = node, list[Taken](), None if node._is_origin else node._history
    while link is not None and origin is node:
        if link.taken is not None:
            taken.append(link.taken)
            origin = link.taken.origin or node
        link = link.previous
    unit = origin._unit
    position = unit.start if unit else origin.position
    cards = sorted({piece.card for piece in position.pieces if piece.card and not piece.card.inline}, key=repr)
    start = _Start(position.to_dict(), origin._seed, origin._until, origin._opener, origin._last_turn, origin._skip)  # type: ignore[arg-type]
    start.passes, start.ended = origin.passes, origin.unknown if origin.over else None
    if unit is not None:
        start.unit = _Unit(unit.kind, *map(_plain, (unit.move, unit.payment, unit.answers, unit.shuffles)))  # type: ignore[arg-type]
    moves = [_Move(_plain(each.move), each.player, _plain(each.payment)) for each in reversed(taken)]
    spelled = [spelled_out(card) | ({"id": card.id} if card.id else {}) for card in cards]
    document: Json = msgspec.to_builtins(_Game(FORMAT, VERSION, spelled, start, moves, _standing(node)))
    return document


def _standing(node: Node) -> _Standing:
    return _Standing(node.position.turn, node.position.phase, node.kind, list(node.losers))


def _plain(value: Any) -> Any:
    if isinstance(value, Play | Move):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [*map(_plain, value)] if isinstance(value, tuple | list) else value


def read_game(source: FilePath | Mapping[str, Any]) -> tuple[_Game, str]:
    """Return a saved game, and what errors should call it."""
    document, name = (source, "the saved game") if isinstance(source, Mapping) else (read_document(source), str(source))
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        raise InputError(f'{name}: not a saved game, which has "format": "{FORMAT}"')
    if document.get("version") != VERSION:
        raise InputError(f"{name}: version: this release reads version {VERSION}, not {document.get('version')!r}")
    try:
        return msgspec.convert(document, _Game), name
    except msgspec.ValidationError as error:
        raise InputError(f"{name}: {error}") from None


def replayed(kind: type[N], source: FilePath | Mapping[str, Any]) -> Iterator[Replayed[N]]:
    """Yield every node of a saved game, from its first."""
    game, name = read_game(source)
    place = "start"
    try:
        node = _origin(kind, game)
        yield Replayed(node)
        for number, each in enumerate(game.moves):
            place = f"moves[{number}]"
            if each.player not in (None, node.player):
                raise InputError(f"it is {each.player}'s, but the game has come to {node.player or 'nobody'}'s move")
            node = node.after(each.move, each.payment)
            yield Replayed(node, each.move)
        place = "reached"
        if game.reached not in (None, reached := _standing(node)):
            raise InputError(f"the moves now lead elsewhere: to {msgspec.to_builtins(reached)}")
    except LegalplayError as error:
        raise InputError(*[f"{name}: {place}: {line}" for line in str(error).splitlines()]) from None


def _origin(kind: type[N], game: _Game) -> N:
    start = game.start
    position = load_position(start.position, _cards(game))
    if start.opener not in position.players:
        raise InputError(f"opener: {start.opener!r} is not a player")
    node = kind(
        position, "priority", passes=start.passes, _seed=start.seed, _opener=start.opener, _until=start.until,
        _last_turn=start.last_turn, _skip=start.skip,
    )  # fmt: skip
    if start.ended is not None:
        return msgspec.structs.replace(
            node, kind="over", unknown=start.ended, losers=turn_rules_of(position).losers(position)
        )
    walk, unit = Walk(node), start.unit
    if unit is None:
        return walk.next_node(lambda: None)  # type: ignore[return-value]
    move = read_move(unit.move, position.roster) if unit.kind == "make" else freeze(unit.move)
    payment = None if unit.payment is None else Payment(freeze(unit.payment))
    begun = Unit(position, freeze(unit.answers), unit.kind, move, payment, freeze(unit.shuffles))
    return walk.next_node(lambda: walk.resume(begun))  # type: ignore[return-value]


def _cards(game: _Game) -> CardPool:
    scope, cards, name = Scope({}, ()), [], str(game.start.position.get("game"))
    for number, keys in enumerate(game.cards):
        card = inline_card(name, {key: keys[key] for key in keys if key != "id"}, f"cards[{number}]", scope)
        if card is not None:
            cards.append(Card(name, card.name, card.faces, card.layout, str(keys.get("id", ""))))
    if scope.faults:
        raise InputError(*scope.faults)
    return CardPool.of(cards)
