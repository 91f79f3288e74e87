"""The structured deck formats of Magic: MTGO's .dek, Cockatrice's .cod and MTGJSON's decks."""

from ...common.formats import limits
from ...common.formats.decklists import MAIN, SIDEBOARD, Decklist
from ...common.formats.documents import parse_document
from ...common.formats.safe_xml import elements, root_tag
from ...common.formats.source import Source
from . import draftmancer


def read_decklist(source: Source) -> Decklist | None:
    if source.head.startswith("{"):
        return _mtgjson(source)
    if draftmancer.is_list(source):
        return draftmancer.decklist(source)
    reader = {"deck": _mtgo, "cockatrice_deck": _cockatrice}.get(root_tag(source))
    return reader(source) if reader else None


def _mtgo(source: Source) -> Decklist:
    deck = Decklist()
    for number, card in enumerate(elements(source, "cards", most=limits.DOCUMENT_BYTES), 1):
        section = SIDEBOARD if card.get("Sideboard", "").lower() == "true" else MAIN
        deck.add(f"card {number}", section, card.get("Quantity"), card.get("Name"))
    return deck


def _cockatrice(source: Source) -> Decklist:
    deck = Decklist()
    for element in elements(source, "deckname", "zone", most=limits.DOCUMENT_BYTES):
        if element.tag == "deckname":
            deck.name = (element.text or "").strip()
        for card in element.findall("card"):
            deck.add(f"card {len(deck.lines) + 1}", element.get("name"), card.get("number", 1), card.get("name"))
    return deck


def _mtgjson(source: Source) -> Decklist | None:
    document = parse_document(source.text(limits.DOCUMENT_BYTES), str(source))
    data = document.get("data", document) if isinstance(document, dict) else None
    if not isinstance(data, dict) or "mainBoard" not in data:
        return None
    deck = Decklist(str(data.get("name", "")))
    for section in ("commander", "mainBoard", "sideBoard"):
        cards = data.get(section)
        for number, card in enumerate(cards if isinstance(cards, list) else (), 1):
            keys = card if isinstance(card, dict) else {}
            if keys.get("side", "a") == "a":
                name = keys.get("faceName") if keys.get("layout") == "meld" else keys.get("name")
                deck.add(f"{section}, card {number}", section, keys.get("count", 1), name)
    return deck
