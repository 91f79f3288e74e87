"""Magic cards as printed, in the one form that every file format is brought to. The field names are Scryfall's."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from ....model.cards import Card, Face
from ....model.pool import MISSING_TEXT, Listing, fold
from ....model.records import Record

GAME_NAME = "magic"
COLORS = "WUBRG"
_NUMBERS = ("power", "toughness", "loyalty", "defense")
_DEVOID = re.compile(r"^devoid\b", re.IGNORECASE | re.MULTILINE)


DUNGEON = "dungeon"  # an alias of every dungeon card, by which a pool gives them all


def is_dungeon(type_line: str) -> bool:
    return type_line.startswith("Dungeon")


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
    color_identity: tuple[str, ...] | None = None

    @classmethod
    def of(cls, faces: Sequence[PrintedFace], layout: str, set: str, rarity: str) -> "Printed":
        """Join faces into a card. Where the layout is not given, the faces show it."""
        if len(faces) > 1 and layout in ("", "normal"):
            layout = _layout_of(faces[0], faces[1])
        name = " // ".join(face.name for face in faces)
        return cls(name, layout=layout or "normal", card_faces=tuple(faces), set=set, rarity=rarity)

    @property
    def faces(self) -> tuple[PrintedFace, ...]:
        return self.card_faces or (self,)

    def listing(self) -> Listing:
        faces = self.faces
        aliases = tuple(fold(face.name) for face in faces) if len(faces) > 1 else ()
        return Listing(
            GAME_NAME,
            self.name,
            (fold(self.name),),
            (*aliases, DUNGEON) if is_dungeon(faces[0].type_line or "") else aliases,
            {self.set.lower(): (self.rarity or "").lower()} if self.set else {},
            partial(_card, self),
            not any(MISSING_TEXT in (face.oracle_text or "") for face in faces),
        )


def _layout_of(front: PrintedFace, back: PrintedFace) -> str:
    text = (front.oracle_text or "").lower()
    if re.search("Adventure|Omen", back.type_line or ""):
        return "adventure"
    if "prepared" in text:
        return "prepare"
    if all(re.search("Instant|Sorcery|Room", face.type_line or "") for face in (front, back)):
        return "split"
    if back.mana_cost or ("Land" in (back.type_line or "") and not re.search("transform|craft|convert", text)):
        return "modal_dfc"
    return "flip" if re.search(r"\bflip\b(?! a coin)", text) else "transform"


def _card(printed: Printed) -> Card:
    return Card(
        GAME_NAME,
        printed.name,
        tuple(_face(face, _colors(face, printed)) for face in printed.faces),
        printed.layout,
        set=(printed.set or "").lower(),
        rarity=(printed.rarity or "").lower(),
    )


def _face(face: PrintedFace, colors: tuple[str, ...]) -> Face:
    numbers = {key: str(value) for key in _NUMBERS if (value := getattr(face, key)) not in (None, "")}
    fields = Record(numbers, colors=colors)
    return Face(face.name, face.mana_cost or "", face.type_line or "", face.oracle_text or "", fields)


def _colors(face: PrintedFace, card: Printed) -> tuple[str, ...]:
    if card.layout == "flip":
        face = card.faces[0]  # Flipping changes neither mana cost nor colour (710.1c).
    letters = face.colors if face.colors is not None else face.color_indicator
    if letters is None and card.layout == "transform" and not face.mana_cost and "Land" not in (face.type_line or ""):
        letters = card.color_identity  # The nearest thing to a colour indicator that the file left out.
    if letters is None:
        letters = () if _DEVOID.search(face.oracle_text or "") else tuple(face.mana_cost or "")
    return tuple(color for color in COLORS if color in letters)
