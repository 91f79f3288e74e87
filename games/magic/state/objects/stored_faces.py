"""Faces that a position spells out: those that are copied, and the back of a meld pair."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .....model.cards import Card, Face
from .....model.records import EMPTY, Record


def face_keys(face: Face) -> Record:
    # A file's colours are sorted as they are read.
    colors = {"colors": tuple(sorted(face.fields["colors"]))} if "colors" in face.fields else {}
    fields = Record(face.fields | colors)
    return Record(name=face.name, cost=face.cost, type=face.type_line, text=face.text, fields=fields)


def stored_face(keys: Mapping[str, Any]) -> Face:
    name, cost, line, text = (keys.get(key) or "" for key in ("name", "cost", "type", "text"))
    fields = {key: value for key, value in (keys.get("fields") or EMPTY).items() if value is not None}
    return Face(name, cost, line, text, Record(fields))


@lru_cache(maxsize=256)
def card_showing(face: Face, door: Face | None = None) -> Card:
    if door is None:
        return Card("magic", face.name, (face,), inline=True)
    return Card("magic", f"{face.name} // {door.name}", (face, door), "split", inline=True)
