"""Read a card's printed text into abilities, once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct

from ....model.abilities import Script
from ....model.cards import Card, Face
from ....model.conditions import Condition
from ....model.costs import Cost
from .abilities import Ability, Keyword
from .mana import ManaCost, parse_mana
from .tokens import own_names
from .vocabulary import split_type_line

STATIONED = "At its last station threshold, it is an artifact creature."  # if it has a size (721.2b)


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


class Compiler(Protocol):
    """What the rules need of the grammar. A position keeps granted abilities as text, so they compile as they run."""

    def abilities(self, text: str, names: tuple[str, ...], kinds: frozenset[str]) -> tuple[Ability, ...]:
        """Compile the rules text of an object that goes by these names and has these types and subtypes."""

    def phrase(self, symbol: str, tokens: Sequence[str]) -> Any:
        """Return the best reading of some tokens as one symbol of the grammar, or None."""

    def keyword(self, keyword: Keyword) -> tuple[Script, Condition | None]:
        """Return the script and the intervening "if" of a keyword's triggered ability."""

    def words(self, expression: object) -> str:
        """Say an expression in English."""

    def cost_words(self, cost: Cost) -> str:
        """Say a cost in English."""


_installed: list[Compiler] = []


def install(compiler: Compiler) -> None:
    """Set the compiler. The grammar builds the nodes that the rules run, so the rules cannot import it."""
    _installed[:] = [compiler]


def compiler() -> Compiler:
    if not _installed:
        raise RuntimeError("import legalplay.games.magic.game before compiling card text")
    return _installed[0]


def read(card: Card) -> Reading:
    reading: Reading | None = card.reading
    return card.compiled(_read_card) if reading is None else reading


def _read_card(card: Card) -> Reading:
    return Reading(tuple(map(_read_face, card.faces)))


@lru_cache(maxsize=4096)
def read_abilities(text: str, names: tuple[str, ...] = (), type_line: str = "") -> tuple[Ability, ...]:
    """Read rules text. `names` are the printed names of its card."""
    supertypes, types, subtypes = split_type_line(type_line)
    short_names = tuple([short for name in names for short in own_names(name, "legendary" in supertypes)])
    return compiler().abilities(text, short_names, types | subtypes)


def _read_face(face: Face) -> FaceReading:
    supertypes, types, subtypes = split_type_line(face.type_line)
    power, toughness, loyalty, defense = (
        _printed_number(face.fields.get(key)) for key in ("power", "toughness", "loyalty", "defense")
    )
    cost = parse_mana(face.cost) if face.cost else None
    colors = frozenset(face.fields.get("colors", ()))
    abilities = read_abilities(face.text, (face.name,), face.type_line)
    if "spacecraft" in subtypes and "power" not in face.fields:
        abilities = tuple([each for each in abilities if each.text != STATIONED])
    return FaceReading(
        face.name, cost, supertypes, types, subtypes, colors, power, toughness, loyalty, defense, abilities
    )


def _printed_number(printed: object) -> int | None:
    try:
        return int(str(printed))
    except ValueError:
        return None
