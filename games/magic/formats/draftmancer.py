"""Draftmancer's lists: sections of card names, and custom cards as JSON in a `[CustomCards]` section."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ....model.pool import MISSING_TEXT
from ...common.formats import limits
from ...common.formats.decklists import Decklist, read_lines
from ...common.formats.rows import Entry
from ...common.formats.source import Source

_JSON_SECTION = re.compile(r"(?im)^[ \t]*\[(customcards|settings)\]\s*")
_OWN_HEADING = re.compile(r"(?im)^[ \t]*\[(?:customcards|settings|layouts|[\w ]{1,80}\(\d+\))\][ \t]*$")
_FACE_KEYS = ("name", "mana_cost", "type", "subtypes", "power", "toughness", "loyalty", "colors")


def is_list(source: Source) -> bool:
    return bool(_OWN_HEADING.search(source.head))


def has_cards(source: Source) -> bool:
    return any(section[1].lower() == "customcards" for section in _JSON_SECTION.finditer(source.head))


def entries(source: Source) -> Iterator[Entry]:
    cards = _split(source)[0].get("customcards")
    if not isinstance(cards, list):
        raise source.error("[CustomCards] should be followed by a JSON list of cards")
    for number, card in enumerate(cards, 1):
        yield f"card {number}", _card(card) if isinstance(card, dict) else card


def decklist(source: Source) -> Decklist:
    """Every slot's cards are in the list. The layouts only say how packs are made from the slots."""
    lines, in_layouts = _split(source)[1].split("\n"), False
    for number, line in enumerate(map(str.strip, lines)):
        if line.startswith("["):
            in_layouts = line.lower() == "[layouts]"
        if in_layouts or line.startswith("["):
            lines[number] = "# heading"
    return read_lines([line or "#" for line in map(str.strip, lines)])


def _split(source: Source) -> tuple[dict[str, Any], str]:
    """Return the sections that are JSON, and the text with blank lines in their place."""
    text, sections, start, rest = source.text(limits.DOCUMENT_BYTES), {}, 0, []
    while heading := _JSON_SECTION.search(text, start):
        try:
            sections[heading[1].lower()], end = json.JSONDecoder().raw_decode(text, heading.end())
        except (ValueError, RecursionError) as error:
            raise source.error(f"[{heading[1]}] is followed by broken JSON ({error})") from None
        rest += [text[start : heading.start()], "\n" * text.count("\n", heading.start(), end)]
        start = end
    return sections, "".join(rest) + text[start:]


def _card(card: dict[str, Any]) -> dict[str, Any]:
    front = _face(card) | {key: card[key] for key in ("set", "rarity") if key in card}
    back = card.get("back")
    return front | {"faces": [_face(card), _face(back)]} if isinstance(back, dict) and back.get("type") else front


def _face(card: dict[str, Any]) -> dict[str, Any]:
    """Many lists give a card's text only as a picture."""
    return {key: card[key] for key in _FACE_KEYS if key in card} | {"text": card.get("oracle_text", MISSING_TEXT)}
