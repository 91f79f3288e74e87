"""Name invented cards, and lay out the position file of a sketch."""

import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ...model.cards import Card, Face
from ...model.position import STACK
from ...model.records import thaw
from .sketch import ME, TABLE, THEM, Prop, Sketch

Placed = tuple[Prop, Card, str]  # with its zone


@lru_cache(maxsize=4096)
def invent(game: str, face: Face, noun: str = "", salt: str = "") -> Card:
    """Return an inline card. A face without a name gets one from all that is printed, so no name means two cards."""
    printed = repr((face.cost, face.type_line, face.text, thaw(face.fields), salt))
    name = face.name or f"Prop {noun} {zlib.crc32(printed.encode()) & 0xFFFFFF:06x}"
    return Card(game, name, (replace(face, name=name),), inline=True)


def lay_out(
    game: str, sketch: Sketch, objects: Iterable[Placed], keys: Callable[[Prop, str], dict[str, Any]]
) -> dict[str, Any]:
    """Return the position file of some objects. `keys` gives those of an object in a zone."""
    table = sketch.props[TABLE]
    players = {player: dict(sketch.props[player].keys) for player in (ME, THEM)}
    turn = {"phase": table.choice("phase"), "active": table.choice("active"), "priority": ME}
    document: dict[str, Any] = {"game": game, **turn, **table.keys, "players": players}
    for prop, card, zone in objects:
        controller, owner = prop.seat()
        item = {"id": prop.id, "card": card, **keys(prop, zone)} | ({"owner": owner} if owner != controller else {})
        if zone == STACK:
            document.setdefault("stack", []).append(item | {"controller": controller})
        else:
            players[controller].setdefault(zone, []).append(item)
    return document
