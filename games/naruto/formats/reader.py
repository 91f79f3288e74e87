"""Reads Naruto cards, and the decks that the community's deck builder saves for Tabletop Simulator."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...common.formats import limits
from ...common.formats.card_reader import CardReader
from ...common.formats.decklists import Decklist
from ...common.formats.documents import parse_document
from ...common.formats.rows import TYPE_KEYS, value_under
from ...common.formats.source import Source
from ..language.printed import GAME_NAME
from .records import card_type_of, read_card

_OWN_KEYS = ("entrancecost", "handcost", "chakracost", "elements", "healthy", "healthycombat")


class Reader(CardReader):
    @staticmethod
    def decklist(source: Source) -> Decklist | None:
        if not source.head.startswith("{") or "ObjectStates" not in source.head:
            return None
        deck = Decklist()
        for pile in _objects(parse_document(source.text(limits.DOCUMENT_BYTES), str(source)), "ObjectStates"):
            # A pile of one card is saved as that card.
            cards = list(_objects(pile, "ContainedObjects"))
            section = pile.get("Nickname") if cards else None
            for card in cards or [pile]:
                deck.add(f"card {len(deck.lines) + 1}", section, 1, card.get("Nickname"), card.get("Description"))
        return deck

    def confidence(self, record: Mapping[str, Any]) -> int:
        if card_type_of(value_under(record, TYPE_KEYS)) or value_under(record, _OWN_KEYS) not in (None, ""):
            return 2
        return 2 if value_under(record, ("game",)) == GAME_NAME else 0

    def read(self, record: Mapping[str, Any], place: str) -> None:
        self.collector.add_typed(read_card(record), place)


def _objects(holder: Any, key: str) -> Iterator[dict[str, Any]]:
    items = holder.get(key) if isinstance(holder, dict) else None
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))
