"""Invented mana sources and spells for the tests of payment."""

import legalplay

from ...stories import count, position
from .boards import NO_CARDS, card, instant


def land(id, text, **keys):
    return card(id, "Land", text, **keys)


def lands(letters):
    """Return a land for each letter, with ids such as r1 and r2."""
    return [
        land(f"{letter.lower()}{letters[: place + 1].count(letter)}", f"{{T}}: Add {{{letter}}}.")
        for place, letter in enumerate(letters)
    ]


def rock(id, text, **keys):
    return card(id, "Artifact", text, **keys)


def spell(cost, extra="", keyword="", effect="You gain 1 life."):
    additional = extra and f"As an additional cost to cast ~, {extra}."
    return instant("spell", "\n".join(filter(None, (keyword, additional, effect))), cost)


def holding(subject, *permanents, hand=(), theirs=(), **keys):
    """Return a position in which A holds a spell."""
    mine = {"hand": [subject, *hand], "battlefield": list(permanents), **keys}
    return position(NO_CARDS, A=mine, B={"battlefield": list(theirs)})


def castable(subject, *permanents, **keys):
    return count(holding(subject, *permanents, **keys), subject["id"]) > 0


def payments(position, source="spell", **keys):
    return [payment.to_dict() for payment in legalplay.payments(position, {"source": source, **keys})]


def cast(position, payment=None, **keys):
    return legalplay.apply(position, {"source": "spell", **keys}, payment=payment)


def player(position, name="A"):
    return position.to_dict()["players"][name]


def tapped(position):
    return sorted(each["id"] for each in player(position).get("battlefield", ()) if each.get("tapped"))
