"""Magic cards as printed, in the one form that every file format is brought to. The field names are Scryfall's."""

import re
from functools import partial

from msgspec import Struct

from ...model.cards import Card, Face
from ...model.pool import MISSING_TEXT, Listing, fold
from ...model.records import Record

GAME_NAME = "magic"
COLORS = "WUBRG"
_NUMBERS = ("power", "toughness", "loyalty", "defense")
_DEVOID = re.compile(r"^devoid\b", re.IGNORECASE | re.MULTILINE)


class PrintedFace(Struct, gc=False):
    """One face. None means that the file does not say."""

    name: str
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: str | int | None = None
    toughness: str | int | None = None
    loyalty: str | int | None = None
    defense: str | int | None = None
    colors: tuple[str, ...] | None = None
    color_indicator: tuple[str, ...] | None = None


class Printed(PrintedFace, gc=False):
    """One printing of a card. With one face, that face's fields are its own."""

    layout: str = "normal"
    card_faces: tuple[PrintedFace, ...] | None = None
    set: str | None = None
    rarity: str | None = None

    @property
    def faces(self) -> tuple[PrintedFace, ...]:
        return self.card_faces or (self,)

    def listing(self) -> Listing:
        faces = self.faces
        return Listing(
            GAME_NAME,
            self.name,
            (fold(self.name),),
            tuple(fold(face.name) for face in faces) if len(faces) > 1 else (),
            {self.set.lower(): (self.rarity or "").lower()} if self.set else {},
            partial(_card, self),
            all(face.oracle_text != MISSING_TEXT for face in faces),
        )


def _card(printed: Printed) -> Card:
    faces = printed.faces
    # A flipped card keeps the colours of its one mana cost (710.1c).
    flipped = _colors(faces[0]) if printed.layout == "flip" else None
    return Card(
        GAME_NAME,
        printed.name,
        tuple(_face(face, flipped or _colors(face)) for face in faces),
        printed.layout,
        set=(printed.set or "").lower(),
        rarity=(printed.rarity or "").lower(),
    )


def _face(face: PrintedFace, colors: tuple[str, ...]) -> Face:
    numbers = {key: str(value) for key in _NUMBERS if (value := getattr(face, key)) not in (None, "")}
    fields = Record(numbers, colors=colors)
    return Face(face.name, face.mana_cost or "", face.type_line or "", face.oracle_text or "", fields)


def _colors(face: PrintedFace) -> tuple[str, ...]:
    letters = face.colors if face.colors is not None else face.color_indicator
    if letters is None:
        letters = () if _DEVOID.search(face.oracle_text or "") else tuple(face.mana_cost or "")
    return tuple(color for color in COLORS if color in letters)
