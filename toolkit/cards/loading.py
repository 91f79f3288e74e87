"""Loading cards from files."""

import gzip
import json

from msgspec import convert

from ..games.files.documents import read_document as read_document
from ..games.magic.printed import Printed
from ..model.cards import Card, Face
from ..model.pool import CardPool, MemoryShelf, listing_of
from ..model.records import freeze
from pathlib import Path


def load_cards(*paths):
    shelves = []
    for path in paths:
        listings = []
        for line in (gzip.open if str(path).endswith(".gz") else open)(path, "rb"):
            r = json.loads(line)
            if "type_line" in r:
                listings.append(convert(r, Printed).listing())
            else:
                fields = freeze({k: v for k, v in r.items() if k not in ("id", "name", "type", "text", "set", "number", "rarity")})
                face = Face(r["name"], "", r["type"], "\n".join(r["text"]), fields)
                listings.append(listing_of(Card("naruto", r["name"], (face,), id=r["id"], set=r.get("set", ""))))
        shelves.append(MemoryShelf(listings))
    return CardPool(shelves)


def default_cards():
    return load_cards(*(Path(__file__).parents[2] / "games").glob("*/starter.jsonl"))
