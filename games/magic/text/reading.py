"""Read a card's printed text into abilities, once."""

from msgspec import Struct

from ....model.cards import Card, Face
from ..abilities import Ability, Unread
from ..paying.mana import ManaCost, parse_mana
from ..vocabulary import split_type_line


class FaceReading(Struct, frozen=True):
    """One face as printed. `cost` is None when it has none; a number is None when it is absent or has a star."""

    name: str
    cost: ManaCost | None
    supertypes: frozenset[str]
    types: frozenset[str]
    subtypes: frozenset[str]
    colors: frozenset[str]
    power: int | None
    toughness: int | None
    loyalty: int | None
    defense: int | None
    abilities: tuple[Ability, ...]


class Reading(Struct, frozen=True):
    faces: tuple[FaceReading, ...]


def read(card: Card) -> Reading:
    reading: Reading | None = card.reading
    if reading is None:
        reading = card.reading = Reading(tuple(map(_read_face, card.faces)))
    return reading


def read_abilities(text: str, names: tuple[str, ...] = (), type_line: str = "") -> tuple[Ability, ...]:
    """Read rules text. `names` are what it calls its own card."""
    return (Unread(frozenset(), text=text),) if text else ()


def _read_face(face: Face) -> FaceReading:
    supertypes, types, subtypes = split_type_line(face.type_line)
    power, toughness, loyalty, defense = (
        _printed_number(face.fields.get(key)) for key in ("power", "toughness", "loyalty", "defense")
    )
    cost = parse_mana(face.cost) if face.cost else None
    colors = frozenset(face.fields.get("colors", ()))
    abilities = read_abilities(face.text, (face.name,), face.type_line)
    return FaceReading(
        face.name, cost, supertypes, types, subtypes, colors, power, toughness, loyalty, defense, abilities
    )


def _printed_number(printed: object) -> int | None:
    try:
        return int(str(printed))
    except ValueError:
        return None
