"""Reads Magic cards from any format that holds them."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any

from ....model.errors import suggestion
from ....model.pool import MISSING_TEXT, Listing
from ...common.formats import limits
from ...common.formats.card_reader import CardCollector, CardReader, check_lengths
from ...common.formats.decklists import Decklist
from ...common.formats.rows import BadCardError, Entry
from ...common.formats.source import Source
from ..language.printed import Printed, PrintedFace, is_dungeon
from . import catalogues, cockatrice, decks, draftmancer, mse
from .custom.glossary import Glossary
from .designer import read_definition, read_designed
from .wording import CARD_TYPES

_OTHER_LAYOUTS = {
    "token": "token",
    "double_faced_token": "token",
    "emblem": "emblem",
    "art_series": "art card",
    "playtest": "playtest card",
}
_OTHER_TYPES = frozenset(
    {"Token", "Emblem", "Plane", "Phenomenon", "Scheme", "Vanguard", "Conspiracy", "Dungeon", "Card", "Stickers"}
)
_NEVER_BLANK = frozenset({"Instant", "Sorcery", "Planeswalker", "Battle"})


class Reader(CardReader):
    def __init__(self, collector: CardCollector) -> None:
        super().__init__(collector)
        self._faces: dict[str, PrintedFace] = {}
        self._glossary = Glossary()
        self._custom: list[tuple[Printed, Listing]] = []
        self._waiting: list[tuple[str, catalogues.MtgjsonFace]] = []

    def entries(self, source: Source) -> Iterator[Entry] | None:
        if set_file := mse.set_file(source):
            return mse.entries(set_file)
        if source.members:
            return None
        if draftmancer.has_cards(source):
            return draftmancer.entries(source)
        return cockatrice.entries(source) if cockatrice.is_database(source) else None

    @staticmethod
    def decklist(source: Source) -> Decklist | None:
        return decks.read_decklist(source)

    def confidence(self, record: Mapping[str, Any]) -> int:
        return 2 if "type_line" in record or "manaCost" in record else 1

    def read(self, record: Mapping[str, Any], place: str) -> None:
        if catalogues.is_scryfall(record):
            self._add(catalogues.read_scryfall(record), place, record["layout"], record.get("legalities"))
        elif catalogues.is_mtgjson(record):
            self._read_mtgjson(catalogues.read_mtgjson(record), place)
        elif definition := read_definition(record):
            if not self._glossary.declare(*definition):
                raise BadCardError("a keyword is a name and perhaps N or COST, as in 'Glean N'; a token has types")
        elif self._is_game_card(printed := read_designed(record)):
            _check_types(printed)
            listing = printed.listing()
            if isinstance(record, cockatrice.DatabaseCard):
                listing.printings |= record.printings
                listing.legalities = catalogues.legalities(record.legalities or None)
            self.collector.add_typed(listing, place)
            if not (isinstance(record, cockatrice.DatabaseCard) and record.is_oracle):
                self._custom.append((printed, listing))
        elif _is_token(printed) and not (isinstance(record, cockatrice.DatabaseCard) and record.is_oracle):
            self._glossary.learn_token(printed.faces[0])

    def finish(self) -> None:
        for place, record in self._waiting:
            faces = {name: self._faces.get(f"{record.name}/{name}") for name in record.face_names}
            found = {name: face for name, face in faces.items() if face}
            try:
                if len(found) < len(faces):
                    raise BadCardError("one of its faces is not in the file")
                self._add_mtgjson(record, found, place)
            except BadCardError as error:
                self.collector.report(place, record.name, error)
        self._write_out_custom_cards()

    def _write_out_custom_cards(self) -> None:
        """A definition on any card holds for all, so this waits for the end of the file."""
        self._custom = [each for each in self._custom if not is_dungeon(each[0].faces[0].type_line or "")]
        for printed, _ in self._custom:
            for face in printed.faces:
                self._glossary.learn(face)
        for printed, listing in self._custom:
            listing.built = None
            for face in printed.faces:
                face.oracle_text = self._glossary.text_of(face)

    def _read_mtgjson(self, record: catalogues.MtgjsonFace, place: str) -> None:
        face = record.face()
        if len(record.face_names) == 1:
            self._add_mtgjson(record, {record.face_names[0]: face}, place)
            return
        self._faces[f"{record.name}/{face.name}"] = face
        if face.name == record.face_names[0]:
            self._waiting.append((place, record))

    def _add_mtgjson(self, record: catalogues.MtgjsonFace, faces: Mapping[str, PrintedFace], place: str) -> None:
        # The faces are copied, since those of several printings are shared and a custom card's are rewritten.
        printed = catalogues.join_mtgjson(record, {name: copy(face) for name, face in faces.items()})
        listing = self._add(printed, place, record.layout, record.legalities, record.printings)
        if listing and not record.is_oracle:
            self._custom.append((printed, listing))

    def _add(
        self, printed: Printed, place: str, layout: str, legalities: object, other_sets: Sequence[str] = ()
    ) -> Listing | None:
        if not self._is_game_card(printed):
            return None
        listing = printed.listing()
        for code in other_sets:
            listing.printings.setdefault(code.lower(), "")
        listing.legalities = catalogues.legalities(legalities)
        self.collector.add(listing, place, replaces=layout != "reversible_card")
        return listing

    def _is_game_card(self, printed: Printed) -> bool:
        """Count what is not a game card. Check what is one, and mark any text that it cannot be without."""
        faces = printed.faces
        if is_dungeon(faces[0].type_line or "") and "Leads to" in (faces[0].oracle_text or ""):
            # The back of such a card is only a reminder.
            printed.name, printed.layout, printed.card_faces = faces[0].name, "normal", printed.card_faces and faces[:1]
            check_lengths(printed.name, faces[0].oracle_text or "", faces[0].type_line or "", faces[0].mana_cost or "")
            return True
        other = _OTHER_LAYOUTS.get(printed.layout) or min(_OTHER_TYPES.intersection(_types(faces[0])), default="")
        if other:
            self.collector.skipped["insert" if other == "Card" else other.lower()] += 1
            return False
        if len(faces) > limits.FACES:
            raise BadCardError(f"it has more than the limit of {limits.FACES} faces")
        for face in faces:
            check_lengths(face.name, face.oracle_text or "", face.type_line or "", face.mana_cost or "")
            if not face.type_line:
                raise BadCardError("it has no type")
            if not face.oracle_text and not _NEVER_BLANK.isdisjoint(_types(face)):
                face.oracle_text = MISSING_TEXT
        return True


def _types(face: PrintedFace) -> list[str]:
    return (face.type_line or "").partition("—")[0].split()


def _is_token(printed: Printed) -> bool:
    return printed.layout == "token" or "Token" in _types(printed.faces[0])


def _check_types(printed: Printed) -> None:
    for face in printed.faces:
        if CARD_TYPES.isdisjoint(_types(face)) and not is_dungeon(face.type_line or ""):
            raise BadCardError(f"its type {face.type_line!r} has no card type{suggestion(face.type_line, CARD_TYPES)}")
