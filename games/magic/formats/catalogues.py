"""Scryfall's and MTGJSON's card objects. Oracle text is taken as it stands."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert

from ....model.pool import MISSING_TEXT
from ...common.formats.rows import BadCardError
from ..language.printed import Printed, PrintedFace
from .wording import COLOR_LETTERS

_Record = TypeVar("_Record")
_BRACED = re.compile(r"(?:\{[^{}]{1,8}\}| // )*")
_PLAYTEST_SETS = frozenset({"CMB1", "CMB2", "MB2", "UNK"})


def is_scryfall(record: Mapping[str, Any]) -> bool:
    """Say whether a record is in Scryfall's notation, and does not merely borrow its keys."""
    if type(record) is not dict or "layout" not in record:
        return False
    if "card_faces" in record:
        return True
    cost = record.get("mana_cost") or ""
    return "type_line" in record and " // " not in str(record.get("name")) and bool(_BRACED.fullmatch(str(cost)))


def read_scryfall(record: Mapping[str, Any]) -> Printed:
    printed = _converted(record, Printed)
    if printed.layout == "reversible_card":
        faces = list({face.name: face for face in printed.faces}.values())
        # Where each side has an Adventure or Omen, Scryfall gives that part the creature's text and size.
        for face in faces[1:]:
            if (face.oracle_text, face.power) == (faces[0].oracle_text, faces[0].power):
                face.oracle_text, face.power, face.toughness = MISSING_TEXT, None, None
        return Printed.of(faces, "", printed.set or "", printed.rarity or "")
    if "playtest" in str(record.get("promo_types")):
        printed.layout = "playtest"
    # Scryfall gives even a card without abilities its text, as an empty string.
    if record.get("object") == "card":
        for face in printed.faces:
            face.oracle_text = MISSING_TEXT if face.oracle_text is None else face.oracle_text
    return printed


def legalities(given: object) -> Mapping[str, str] | None:
    """Return the formats in which a record's card is legal, restricted or banned, if the record says."""
    if not isinstance(given, dict) or not all(isinstance(status, str) for status in given.values()):
        return None
    return _shared_legalities(tuple(given.items()))


@lru_cache(maxsize=4096)
def _shared_legalities(pairs: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    """A catalogue has a few hundred different tables among all its cards."""
    return {str(name).lower(): status.lower() for name, status in pairs if not status.lower().startswith("not")}


class MtgjsonFace(Struct, rename="camel"):
    """MTGJSON has a record for each face, which names the whole card."""

    name: str
    type: str
    layout: str = "normal"
    face_name: str | None = None
    mana_cost: str | None = None
    text: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | int | None = None
    defense: str | None = None
    colors: tuple[str, ...] | None = None
    color_indicator: tuple[str, ...] | None = None
    set_code: str = ""
    rarity: str = ""
    printings: tuple[str, ...] = ()
    promo_types: tuple[str, ...] = ()
    is_funny: bool = False
    legalities: Any = None
    names: tuple[str, ...] = ()
    set: str = ""
    identifiers: Any = None
    scryfall_id: str = ""

    def __post_init__(self) -> None:
        """Before version 5 a record had its face's name, and the set's code only beside the list of cards."""
        if len(self.names) > 1 and self.name in self.names and not self.face_name:
            self.name, self.face_name = " // ".join(self.names), self.name
        self.set_code = self.set_code or self.set
        if self.colors:
            self.colors = tuple(COLOR_LETTERS.get(color.upper(), color) for color in self.colors)

    @property
    def is_playtest(self) -> bool:
        """Playtest cards may share their names with real ones."""
        return "playtest" in self.promo_types or (self.is_funny and _PLAYTEST_SETS.issuperset(self.printings or "?"))

    @property
    def is_oracle(self) -> bool:
        """Custom sets are shared in this format too, but Scryfall does not know their cards."""
        return bool(self.scryfall_id) or "scryfall" in str(self.identifiers)

    @property
    def face_names(self) -> list[str]:
        """The names of all the card's faces. What a card melds into is a card of its own."""
        if self.layout == "meld" or not (self.face_name or self.layout == "reversible_card"):
            return [self.face_name or self.name]
        return list(dict.fromkeys(self.name.split(" // ")))

    def face(self) -> PrintedFace:
        numbers = self.power, self.toughness, self.loyalty, self.defense
        # On cards with two costs side by side, `colors` may be those of both.
        colors = None if self.layout in ("split", "aftermath", "adventure") else self.colors
        name = self.face_name or self.face_names[0]
        return PrintedFace(name, self.mana_cost, self.type, self.text, *numbers, colors, self.color_indicator)


def is_mtgjson(record: Mapping[str, Any]) -> bool:
    return type(record) is dict and "type" in record and "types" in record and "layout" in record


def read_mtgjson(record: Mapping[str, Any]) -> MtgjsonFace:
    return _converted(record, MtgjsonFace)


def join_mtgjson(last: MtgjsonFace, faces: Mapping[str, PrintedFace]) -> Printed:
    """Make a card from the record of one face, and all the faces by name."""
    layouts = {"aftermath": "split", "reversible_card": "", "double-faced": "transform"}
    layout = "playtest" if last.is_playtest else layouts.get(last.layout, last.layout)
    return Printed.of([faces[name] for name in last.face_names], layout, last.set_code, last.rarity)


def _converted(record: Mapping[str, Any], kind: type[_Record]) -> _Record:
    try:
        return convert(record, kind)
    except ValidationError as error:
        raise BadCardError(str(error).replace("$.", "").replace("Object missing", "it lacks the")) from None
