"""Cockatrice card databases, versions 3 and 4, as records in the designer's shape."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ....model.pool import MISSING_TEXT
from ...common.formats.rows import BadCardError, Entry
from ...common.formats.safe_xml import elements, root_tag
from ...common.formats.source import Source
from .wording import symbols

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_OTHER_FACE = re.compile(r"(?is)\n\s*-{3,}\s*\((?:back|front|transforms)[^()]{0,300}\).*")
_ADVENTURE = re.compile(r"\b(?:Adventure|Omen)\b")


class DatabaseCard(dict[str, Any]):
    """A card's keys, and beside them what tells its sets and which other entry is the rest of it."""

    def __init__(self, element: "Element", place: str) -> None:
        def text(tag: str) -> str:
            return (element.findtext(f"prop/{tag}") or element.findtext(tag) or "").strip()

        sets = [(entry.text or "", {k.lower(): v for k, v in entry.items()}) for entry in element.findall("set")]
        self.place = place
        self.printings = {code.strip().lower(): about.get("rarity", "").lower() for code, about in sets if code.strip()}
        self.picture = next((about.get("picurl", "") for _, about in sets), "")
        self.is_back = text("side") == "back" or "/back/" in self.picture
        self.is_oracle = "scryfall" in self.picture or any(
            about.get("muid", "0") != "0" and "uuid" in about for _, about in sets
        )
        self.mana_value = text("cmc")
        self.related = [(entry.text or "").strip() for entry in element.findall("related") if entry.get("attach")]
        code, rarity = next(iter(self.printings.items()), ("", ""))
        super().__init__({key: text(key) for key in ("name", "manacost", "type", "text", "pt", "loyalty", "defense")})
        self["colors"] = text("colors") or "".join(entry.text or "" for entry in element.findall("color"))
        self.update(set=code, rarity=rarity, layout="token" if text("token") in ("1", "true") else text("layout"))
        formats = (entry for entry in element.findall("prop/*") if entry.tag.startswith("format-"))
        self.legalities = {entry.tag.removeprefix("format-"): (entry.text or "").strip() for entry in formats}
        # The text may end by naming the other face. A face without abilities has nothing else.
        self["text"] = _OTHER_FACE.sub("", "\n" + self["text"]).strip()
        self._put_adventure_last()
        may_be_blank = "creature" in self["type"].lower() or "land" in self["type"].lower()
        if element.find("text") is None or not (self["text"] or may_be_blank):
            self["text"] = MISSING_TEXT

    def _put_adventure_last(self) -> None:
        """Before April 2026 the Adventure came first in everything but the name."""
        first, _, second = self["type"].partition("//")
        if second and _ADVENTURE.search(first) and not _ADVENTURE.search(second):
            for key in ("type", "manacost"):
                self[key] = " // ".join(part.strip() for part in reversed(self[key].split("//")))
            self["text"] = "\n---\n".join(reversed(re.split(r"(?m)^\s*-{3,}\s*$", self["text"])))


def is_database(source: Source) -> bool:
    return root_tag(source) == "cockatrice_carddatabase"


def entries(source: Source) -> Iterator[Entry]:
    cards = [DatabaseCard(card, f"card {number}") for number, card in enumerate(elements(source, "card"), 1)]
    backs = {card["name"]: card for card in cards if card.is_back and card["layout"] != "meld"}
    second_faces: set[str] = set()
    for card, following in zip(cards, [*cards[1:], None], strict=False):
        if card["name"] in second_faces or card["name"] in backs:
            continue
        second = next((backs[name] for name in card.related if name in backs), None)
        if second is None and following is not None and _are_one_card(card, following):
            second = following
        if second is not None:
            second_faces.add(second["name"])
            card["faces"] = [dict(card), dict(second)]
        yield card.place, card
    for name, back in backs.items():
        if name not in second_faces:
            yield back.place, back if back["layout"] == "token" else BadCardError(f"{name!r} is a back with no front")


def _are_one_card(first: DatabaseCard, second: DatabaseCard) -> bool:
    """Spoiler files give each half an entry. They share a picture, and both have the whole card's mana value."""
    if not first.picture or first.picture != second.picture.replace("/back/", "/front/"):
        return False
    try:
        costs = symbols(first["manacost"][:100]) + symbols(second["manacost"][:100])
    except BadCardError:
        return False
    total = sum(int(symbol) if symbol.isdigit() else symbol != "X" for symbol in costs)
    are_halves = total > 0 and first["name"] != second["name"] and first.mana_value == second.mana_value == str(total)
    return second.is_back or are_halves
