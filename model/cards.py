"""Cards as printed. What their text means is each game's business."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from .records import EMPTY, Record

T = TypeVar("T")
CompiledStore = Callable[["Card", Callable[["Card"], Any]], Any]


class Face(Struct, frozen=True):
    """One printed face or half. `fields` holds the rest of what is printed, under keys that the game chooses."""

    name: str
    cost: str = ""
    type_line: str = ""
    text: str = ""
    fields: Record = EMPTY


class Card:
    """A printed card. Two cards are equal when the rules cannot tell them apart: set and rarity do not count.

    `id` is a catalogue id, for games whose names repeat. An `inline` card, such as a token, belongs to no pool,
    so a saved position spells it out. `reading` is where the game keeps the compiled text, once it is needed.
    """

    __slots__ = ("_key", "faces", "game", "id", "inline", "layout", "name", "rarity", "reading", "set", "store")

    def __init__(
        self,
        game: str,
        name: str,
        faces: tuple[Face, ...],
        layout: str = "normal",
        id: str = "",
        set: str = "",
        rarity: str = "",
        inline: bool = False,
    ) -> None:
        self.game = game
        self.name = name
        self.faces = faces
        self.layout = layout
        self.id = id
        self.set = set
        self.rarity = rarity
        self.inline = inline
        self.reading: Any = None
        self.store: CompiledStore | None = None
        self._key = (game, name, id, layout, faces)

    def compiled(self, compile: "Callable[[Card], T]") -> T:
        """Compile the card and keep the result. That of an installed card is kept on disk too, if it is all structs."""
        reading = self.reading = compile(self) if self.store is None else self.store(self, compile)
        return reading

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Card) and self._key == other._key)

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.game, self.name, self.faces, self.layout, self.id, self.set, self.rarity, self.inline)

    def __repr__(self) -> str:
        return f"<Card {self.name!r}{' ' + self.id if self.id else ''}>"
