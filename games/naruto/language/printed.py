"""Naruto cards as printed, in the one form that every file format is brought to."""

import re
from collections.abc import Mapping
from typing import Any

from ....model.cards import Card, Face
from ....model.pool import Listing, listing_of
from ....model.records import freeze

GAME_NAME = "naruto"
CARD_TYPES = ("ninja", "jutsu", "mission", "client")
# Wind is N, because W is water.
ELEMENT_LETTERS = {"earth": "E", "fire": "F", "lightning": "L", "water": "W", "wind": "N", "void": "V"}


def printed_face(name: str, card_type: str, text: str, fields: Mapping[str, Any]) -> Face:
    """`fields` has `elements`, and `cost` for a Jutsu or else `entranceCost` and `handCost`.

    Ninjas and Clients add `characteristics`, and Ninjas `healthy`, `injured` and `attributes`.
    """
    if "cost" in fields:
        shown = " or ".join(map(cost_in_words, (fields["cost"], *fields["cost"].get("alternatives", ()))))
    else:
        shown = f"entrance {fields['entranceCost']}, hand {fields['handCost']}"
    return Face(name, shown, card_type, text, freeze(fields))


def cost_in_words(cost: Mapping[str, Any]) -> str:
    generic = [str(cost["generic"])] * cost.get("xCount", 1) if cost["generic"] or not cost["symbols"] else []
    return " ".join([*(symbol.capitalize() for symbol in cost["symbols"]), *generic])


def catalogued(card: Card, number: str) -> Listing:
    """List a card under its collector number too, which is how other catalogues and deck lists know it.

    Numbers restart in some sets, so it takes both the name and the number to be the same card.
    """
    parts = re.fullmatch(r"([a-z]*)[- ]*0*(\w+)", number.lower())
    if parts is None:
        return listing_of(card)
    letter = card.faces[0].type_line[0]
    prefix = parts[1] if parts[1].startswith((letter, "pr", "ex")) else letter + parts[1]
    codes = [f"{prefix}{dash}{digits}" for digits in (parts[2], parts[2].zfill(3)) for dash in ("", "-")]
    return listing_of(card, identities=[f"{card.name} [{codes[0]}]"], aliases=codes)
