"""Short ways to set up and ask about plays, with invented cards."""

import legalplay

from ...stories import position
from .boards import NO_CARDS, card

_LANDS = {"W": "Plains", "U": "Island", "B": "Swamp", "R": "Mountain", "G": "Forest"}


def lands(letters, stem="land"):
    return [card(f"{stem}{n}", f"Land — {_LANDS[letter]}") for n, letter in enumerate(letters, 1)]


def sorcery(id, text="You gain 1 life.", cost="{R}", **keys):
    return card(id, "Sorcery", text, cost, **keys)


def instant(id, text="You gain 1 life.", cost="{R}", **keys):
    return card(id, "Instant", text, cost, **keys)


def artifact(id, text="", cost="{1}", **keys):
    return card(id, "Artifact", text, cost, **keys)


def game(mana="", mine=(), theirs=(), B=None, **keys):
    """A has some lands and permanents; zones and player keys are A's, and other keys the position's."""
    own = ("hand", "graveyard", "library", "exile", "command", "life", "lands_played", "this_turn")
    player = {"battlefield": [*lands(mana), *mine]} | {key: keys.pop(key) for key in own if key in keys}
    return position(NO_CARDS, A=player, B={"battlefield": list(theirs)} | (B or {}), **keys)


def listed(position, source, key):
    """Return the values that a key takes over a source's plays, which must be fully known."""
    plays = legalplay.plays(position, source)
    assert not plays.unknown
    return list(dict.fromkeys(play.to_dict().get(key) for play in plays))


def message(position, play):
    return " ".join(reason.message for reason in legalplay.check(position, play).reasons)


def tapped(position):
    return sum(bool(each.get("tapped")) for each in position.to_dict()["players"]["A"]["battlefield"])
