"""A position's file in one player's ids: as they see it, or with cards dealt to the places that they cannot see."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from ...games.common.formats.decklists import SIDEBOARD
from ...games.common.observer import Observer
from ...model.formats.saving import card_reference
from ...model.formats.schema import Fields, Scope
from ...model.position import STACK, Piece, Position
from ...model.records import thaw
from .knowledge import Knowledge
from .renaming import Ids, renamed_state

Json = dict[str, Any]
_FRAME = ("id", "card", "owner", "controller", SIDEBOARD)


def objects_in(document: Json, position: Position) -> Iterator[tuple[str, Json]]:
    schema = position.rulebook.schema
    for zones in document["players"].values():
        yield from ((zone, keys) for zone in schema.zones for keys in zones[zone])
    yield from ((STACK, keys) for keys in document[schema.stack_word])


def seen_order(position: Position, known: Knowledge, observer: Observer) -> list[Piece]:
    """Return the objects in an order that tells nothing: in a hand, or in a search, the known ones come first."""
    piles: dict[tuple[str, str], list[Piece]] = {}
    for piece in sorted(position.pieces[len(position.players) :], key=lambda piece: piece.order):
        piles.setdefault((piece.controller if piece.zone != STACK else "", piece.zone), []).append(piece)
    ids = known.identified
    for (_, zone), pile in piles.items():
        if zone in observer.secret_zones:
            piled = zone in observer.piled_zones
            free = [n for n, piece in enumerate(pile) if not piled or piece.id not in ids or piece.id in known.searched]
            loose = sorted([pile[n] for n in free], key=lambda piece: (piece.id not in ids, ids.get(piece.id, "")))
            for place, piece in zip(free, loose, strict=True):
                pile[place] = piece
    return [piece for key in sorted(piles) for piece in piles[key]]


def hidden_ids(order: Sequence[Piece], known: Knowledge) -> dict[str, str]:
    """Return an id for each object that is out of sight, by its place alone."""
    unseen = (piece.id for piece in order if piece.id not in known.identified and piece.id not in known.masked)
    return dict(zip(unseen, map("hidden-{}".format, count(1)), strict=False))


def renamed_document(position: Position, own_ids: Ids, references: Ids, observer: Observer) -> Json:
    """Return the file with each object under its id in `own_ids`, and references to it as in `references`."""
    document = position.to_dict()
    real = [keys["id"] for _, keys in objects_in(document, position)]
    renamed: Json = renamed_state(document, references, observer)
    for id, (_, keys) in zip(real, objects_in(renamed, position), strict=True):
        keys["id"] = own_ids[id]
    return renamed


def seen_document(position: Position, known: Knowledge, observer: Observer) -> Json:
    order = seen_order(position, known, observer)
    visible = {**known.masked, **known.identified}
    ids = visible | hidden_ids(order, known)
    document = renamed_document(position, ids, {**ids, **known.former, **visible}, observer)
    by_id = {ids[piece.id]: (place, piece) for place, piece in enumerate(order)}
    schema, scope = position.rulebook.schema, Scope(_AnyId(), position.players)
    for zone, keys in objects_in(document, position):
        piece = by_id[keys["id"]][1]
        if piece.id not in known.identified:
            kept = {key: keys[key] for key in keys if key in _FRAME or piece.id in known.masked}
            keys.clear()
            keys.update({key: value for key, value in kept.items() if key not in observer.telltale_keys}, card=None)
        elif piece.card is not None:
            keys.update(
                {"card": card_reference(piece.card)}, **({"searched": True} if piece.id in known.searched else {})
            )
        _normalize(keys, schema.entry if zone == STACK else schema.object, scope)
    for keys in document["players"].values():
        _normalize(keys, schema.player, scope)
        for zone in schema.zones:
            keys[zone].sort(key=lambda each: by_id[each["id"]][0])
    _normalize(document, schema.position, scope)
    return document


class _AnyId(dict[str, int]):
    def __contains__(self, id: object) -> bool:
        return True


def _normalize(keys: Json, fields: Fields, scope: Scope) -> None:
    """Sort each set of ids again, since its old order would tell of the real ids."""
    for key, value in keys.items():
        if isinstance(value, list | Mapping) and key in fields.keys:
            keys[key] = thaw(fields.keys[key].read(value, key, scope))
