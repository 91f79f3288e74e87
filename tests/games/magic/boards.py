"""Invented cards, written out in the position itself, for the tests of the board."""

from legalplay import CardPool

from ...stories import position, reloaded

NO_CARDS = CardPool(())


def face(name, type, text="", cost="", size=None, **fields):
    colors = [color for color in "WUBRG" if color in cost]
    numbers = dict(zip(("power", "toughness"), size.split("/"), strict=True)) if size else {}
    return {"name": name, "cost": cost, "type": type, "text": text, "fields": {"colors": colors, **numbers, **fields}}


def card(id, type, text="", cost="", size=None, **keys):
    return {"id": id, "card": {"name": id.title(), "faces": [face(id.title(), type, text, cost, size)]}, **keys}


def two_faced(id, layout, front, back, **keys):
    name = f"{front['name']} // {back['name']}"
    return {"id": id, "card": {"name": name, "layout": layout, "faces": [front, back]}, **keys}


def creature(id, text="", size="2/2", cost="{G}", **keys):
    return card(id, "Creature — Badger", text, cost, size, **keys)


def enchantment(id, text, **keys):
    return card(id, "Enchantment", text, **keys)


def aura(id, text, host, **keys):
    return card(id, "Enchantment — Aura", f"Enchant creature\n{text}", attached_to=host, **keys)


def instant(id, text, cost="{0}", **keys):
    return card(id, "Instant", text, cost, **keys)


def table(*mine, theirs=(), hand=(), graveyard=(), **keys):
    """Return a position with some permanents under A."""
    a = {"battlefield": list(mine), "hand": list(hand), "graveyard": list(graveyard)}
    return position(NO_CARDS, A=a, B={"battlefield": list(theirs)}, **keys)


def size(position, id):
    now = position.describe(id)
    assert not now["unknown"]
    return now["power"], now["toughness"]


def keywords(position, id):
    return position.describe(id)["keywords"]


def saved(position):
    """Return the position after a round trip through a file, which must not change it."""
    after = reloaded(position, NO_CARDS)
    assert after == position
    return after
