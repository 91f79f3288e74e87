"""Read a card's printed text into abilities, once."""

from functools import lru_cache

from msgspec import Struct

from ....model.cards import Card, Face
from .abilities import Ability
from .mana import ManaCost, parse_mana
from .tokens import own_names
from .vocabulary import split_type_line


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


@lru_cache(maxsize=4096)
def read_abilities(text: str, names: tuple[str, ...] = (), type_line: str = "") -> tuple[Ability, ...]:
    """Read rules text. `names` are the printed names of its card."""
    # The rules for phrases import the modules that import this one.
    from ..text.rules_text import read_text

    supertypes, types, subtypes = split_type_line(type_line)
    short_names = tuple([short for name in names for short in own_names(name, "legendary" in supertypes)])
    return read_text(text, short_names, types | subtypes)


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
