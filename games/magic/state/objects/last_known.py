"""Last known information, as frozen JSON."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from .....model.bits import mask_of, members
from .....model.board import Board, Characteristics
from .....model.cards import Face
from .....model.position import STACK
from .....model.records import EMPTY, Record
from ...language.tags import STATE_ATTACHED, STATE_BLOCKING
from .board import MagicBoard

# Tags that only help to find objects quickly.
_INDEXES = ("ability:", "hears:", "layer:", "may_replace:", "peril:", "plays:", "replaces:")
COPIED = "copied"
# For a key by which other objects name this one: their tag, and the value under which a snapshot lists them.
LINKED_TO = {"attached_to": (STATE_ATTACHED, "attachments"), "blocking": (STATE_BLOCKING, "blockers")}
_DECLARED = ("action", "face", "x", "alternative", "additional", "distribution", "departed")
_SETS = frozenset({"colors", "types", "subtypes", "supertypes", "creature_types", "names"})


def snapshot(board: Board, index: int) -> Record:
    """Return what an object is now. Attributes that unread text might change are listed as `doubt:` tags."""
    characteristics = board.characteristics[index]
    uncertainties = {
        f"doubt:{uncertainty.attribute}" for uncertainty in board.uncertainties if uncertainty.about >> index & 1
    }
    tags = {tag for tag in characteristics.tags if not tag.startswith(_INDEXES)}
    values: dict[str, object] = {"id": board.roster.ids[index]}
    for key, value in characteristics.values.items():
        stored = tuple(sorted(value)) if key in _SETS else value
        if _is_simple(stored):
            values[key] = stored
    if board.pieces[index].zone == STACK:
        values |= _choices(board.pieces[index].state)
    for key, (tag, name) in LINKED_TO.items():
        others = [i for i in members(board.tags.get(tag, 0)) if _names(board.pieces[i].state[key], values["id"])]
        values |= {name: board.roster.names(mask_of(others))} if others else {}
    form = cast(MagicBoard, board).characteristics[index].form
    if form.card is not None and form.card is not board.pieces[index].card and form.card != board.pieces[index].card:
        values[COPIED] = _as_copied(form.card.faces[form.face])
    return Record(tags=tuple(sorted(tags | uncertainties)), values=Record(values))


def _choices(state: Record) -> dict[str, object]:
    """Spell out a spell's targets and modes, which a copy needs, as simple values."""
    slots = {f"slot {number}": tuple(sorted(ids)) for number, ids in enumerate(state.get("targets", ()))}
    return {**slots, **{f"mode {number}": mode for number, mode in enumerate(state.get("modes", ()))}}


def as_declared(values: Mapping[str, Any]) -> Record:
    """Return the keys that a spell had on the stack, from the values in its snapshot."""

    def listed(word: str) -> tuple[Any, ...]:
        return tuple([values[f"{word} {n}"] for n in range(len(values)) if f"{word} {n}" in values])

    keys = {key: values.get(key) for key in _DECLARED}
    return EMPTY.merged({**keys, "targets": listed("slot"), "modes": listed("mode")})


def _names(ids: str | tuple[str, ...], id: object) -> bool:
    return id == ids if isinstance(ids, str) else id in ids


def _as_copied(face: Face) -> Record:
    words = {"name": face.name, "cost": face.cost, "type": face.type_line, "text": face.text}
    return Record(words | {key: "".join(value) for key, value in face.fields.items()})


def face_as_copied(copied: Record) -> Face:
    """Return the face that a snapshot says its object was copying."""
    words = ("name", "cost", "type", "text")
    fields = {key: tuple(value) if key == "colors" else value for key, value in copied.items() if key not in words}
    name, cost, line, text = (copied.get(word, "") for word in words)
    return Face(name, cost, line, text, Record(fields))


def _is_simple(value: object) -> bool:
    if isinstance(value, Record):
        return all(type(item) in (int, str) for item in value.values())
    if isinstance(value, tuple):
        return all(isinstance(item, str) for item in value) and list(value) == sorted(value)
    return isinstance(value, int | str)


@lru_cache(maxsize=256)
def recall(stored: Record) -> Characteristics:
    """Return the tags and values in a snapshot."""
    values = {key: frozenset(value) if key in _SETS else value for key, value in stored["values"].items()}
    return Characteristics(frozenset(stored["tags"]), values)
