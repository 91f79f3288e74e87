"""JSON Schemas of positions and plays, made from the very shapes that the readers check."""

from collections.abc import Mapping
from typing import Any

from ..games.registry import game_named, game_names
from ..model.errors import InputError, suggestion
from ..model.notation import play_shape
from ..model.saving import FORMAT_VERSION
from ..model.schema import LARGEST_NUMBER, Either, Fields, Flag, Kind, ListOf, MapOf, OneOf, Whole
from ..positions import INLINE_CARD, STACK_WORDS, Printed
from ..solver.game import Game

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TEXT = {"type": "string"}

Json = dict[str, Any]


def schema_names() -> list[str]:
    return ["play", *(f"{game}-position" for game in game_names())]


def schema_named(name: str) -> Json:
    """Return a schema. It checks shapes; whether a card or an id exists is for the reader to say."""
    names = schema_names()
    if name not in names:
        raise InputError(f"expected one of {', '.join(names)}, got {name!r}{suggestion(name, names)}")
    body = _play() if name == "play" else _position(game_named(name.removesuffix("-position")))
    return {"$schema": _DIALECT, "title": f"A legalplay {name.replace('-', ' ')}"} | body


def _play() -> Json:
    actions = {action for game in game_names() for action in game_named(game).actions}
    return _shape(play_shape(tuple(sorted(actions))))


def _position(game: Game) -> Json:
    schema = game.schema
    piece = {"id": _TEXT, "card": {"$ref": "#/$defs/card"}, "owner": _TEXT}
    player = _object(_shapes(schema.player) | dict.fromkeys(schema.zones, _pile("object")))
    players = {"type": "object", "additionalProperties": _or_null(player)}
    keys = {
        "version": {"type": "integer", "minimum": 1, "maximum": FORMAT_VERSION},
        "game": {"const": game.name},
        "active": _TEXT,
        "priority": _TEXT,
        "phase": _shape(OneOf(schema.phases)),
        "players": players | {"minProperties": 2, "maxProperties": schema.most_players},
        **dict.fromkeys(STACK_WORDS, _pile("entry")),
    }
    parts = {
        "card": {"anyOf": [_TEXT, _shape(INLINE_CARD)]},
        "object": _object(piece | _shapes(schema.object), ("card",)),
        "entry": _object(piece | {"controller": _TEXT} | _shapes(schema.entry), ("card",)),
    }
    return _object(keys | _shapes(schema.position), ("game", "players")) | {"$defs": parts}


def _pile(part: str) -> Json:
    return {"type": "array", "items": {"anyOf": [_TEXT, {"$ref": f"#/$defs/{part}"}]}}


def _shapes(fields: Fields) -> Json:
    return {key: _shape(kind) for key, kind in fields.keys.items()}


def _object(keys: Mapping[str, Json], required: tuple[str, ...] = ()) -> Json:
    properties = {key: shape if key in required else _or_null(shape) for key, shape in keys.items()}
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}


def _or_null(shape: Json) -> Json:
    """The readers take null for an absent value."""
    if "type" in shape:
        return shape | {"type": [shape["type"], "null"]}
    if "enum" in shape:
        return {"enum": [*shape["enum"], None]}
    return {"anyOf": [*shape.get("anyOf", [shape]), {"type": "null"}]}


def _shape(kind: Kind) -> Json:
    match kind:
        case Flag():
            return {"type": "boolean"}
        case Whole():
            return {"type": "integer", "minimum": kind.least, "maximum": LARGEST_NUMBER}
        case OneOf():
            return {"enum": list(kind.options)}
        case Either():
            return {"anyOf": [_shape(each) for each in kind.kinds]}
        case ListOf():
            return {"type": "array", "items": _shape(kind.item)}
        case MapOf():
            return {"type": "object", "additionalProperties": _shape(kind.value)}
        case Fields():
            return _object(_shapes(kind), kind.required)
        case Printed():
            return {}
    return _TEXT  # ids, names and a game's own notations
