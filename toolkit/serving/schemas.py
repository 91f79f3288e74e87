"""JSON Schemas of positions and plays, made from the very shapes that the readers check."""

import json
from collections.abc import Mapping
from typing import Any

from ..games.common.registry import game_named, game_names
from ..model.errors import InputError, suggestion
from ..model.formats.notation import play_shape
from ..model.formats.saving import FORMAT_VERSION
from ..model.formats.schema import LARGEST_NUMBER, Either, Fields, Flag, Kind, ListOf, MapOf, OneOf, Whole
from ..positions import INLINE_CARD, STACK_WORDS, Printed
from ..solver.contract.game import Game

Json = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TEXT: Json = {"type": "string"}
_WIDTH = 200


def schema_names() -> list[str]:
    return ["play", *(f"{game}-position" for game in game_names())]


def schema_text(name: str) -> str:
    """Return a schema as JSON. It checks shapes; whether a card or an id exists is for the reader to say."""
    names = schema_names()
    if name not in names:
        raise InputError(f"expected one of {', '.join(names)}, got {name!r}{suggestion(name, names)}")
    writer = _Writer()
    body = writer.play() if name == "play" else writer.position(game_named(name.removesuffix("-position")))
    parts = {"$defs": dict(sorted(writer.parts.items()))} if writer.parts else {}
    return _laid_out({"$schema": _DIALECT, "title": f"A legalplay {name.replace('-', ' ')}"} | body | parts, "")


def _laid_out(value: Any, indent: str) -> str:
    """Give each key a line, unless its whole value fits on one."""
    line = json.dumps(value)
    if not isinstance(value, dict) or len(indent + line) <= _WIDTH:
        return line
    inner = indent + "  "
    lines = [f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


class _Writer:
    """Each mapping with known keys is written once, in `parts`, under the first key that holds it."""

    def __init__(self) -> None:
        self.parts: Json = {}

    def play(self) -> Json:
        actions = {action for game in game_names() for action in game_named(game).actions}
        fields = play_shape(tuple(sorted(actions)))
        return _object(self._shapes(fields), fields.required)

    def position(self, game: Game) -> Json:
        schema = game.schema
        card = self._part("card", {"anyOf": [_TEXT, self._shape(INLINE_CARD, "inline_card")]})
        piece = {"id": _TEXT, "card": card, "owner": _TEXT}
        zone = _pile(self._part("object", _object(piece | self._shapes(schema.object), ("card",))))
        entry = _object(piece | {"controller": _TEXT} | self._shapes(schema.entry), ("card",))
        player = self._part("player", _object(self._shapes(schema.player) | dict.fromkeys(schema.zones, zone)))
        players = {"type": "object", "additionalProperties": _or_null(player)}
        keys: Json = {
            "version": {"type": "integer", "minimum": 1, "maximum": FORMAT_VERSION},
            "game": {"const": game.name},
            "active": _TEXT,
            "priority": _TEXT,
            "phase": {"enum": [*schema.phases, *schema.other_phases]},
            "players": players | {"minProperties": 2, "maxProperties": schema.most_players},
            **dict.fromkeys(STACK_WORDS, _pile(self._part("entry", entry))),
        }
        return _object(keys | self._shapes(schema.position), ("game", "players"))

    def _part(self, name: str, shape: Json) -> Json:
        known = next((known for known, part in self.parts.items() if part == shape), None)
        while known is None and name in self.parts:
            name += "_"
        self.parts[known or name] = shape
        return {"$ref": f"#/$defs/{known or name}"}

    def _shapes(self, fields: Fields) -> Json:
        return {key: self._shape(kind, key) for key, kind in fields.keys.items()}

    def _shape(self, kind: Kind, key: str) -> Json:
        match kind:
            case Flag():
                return {"type": "boolean"}
            case Whole():
                return {"type": "integer", "minimum": kind.least, "maximum": LARGEST_NUMBER}
            case OneOf():
                return {"enum": list(kind.options)}
            case Either():
                return {"anyOf": [self._shape(each, key) for each in kind.kinds]}
            case ListOf():
                return {"type": "array", "items": self._shape(kind.item, f"{key}_item")}
            case MapOf():
                return {"type": "object", "additionalProperties": self._shape(kind.value, f"{key}_value")}
            case Fields():
                return self._part(key, _object(self._shapes(kind), kind.required))
            case Printed():
                return {}
        return _TEXT  # ids, names and a game's own notations


def _pile(item: Json) -> Json:
    return {"type": "array", "items": {"anyOf": [_TEXT, item]}}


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
