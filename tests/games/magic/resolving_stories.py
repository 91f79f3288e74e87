"""Invented cards, and a short way to cast one and see what comes of it."""

import legalplay

from ...stories import position

BYSTANDERS = (
    {"name": "Field", "type": "Basic Land — Plains"},
    {"name": "Cub", "cost": "1G", "type": "Creature — Bear", "pt": "2/2"},
    {"name": "Ox", "cost": "3R", "type": "Creature — Ox", "pt": "4/4"},
    {"name": "Relic", "cost": "2", "type": "Artifact"},
    {"name": "Zap", "cost": "0", "type": "Instant", "text": "Zap deals 2 damage to any target."},
)


def table(text, *more, type="Instant", pt=None, zone="hand", **keys):
    """Return a position in which A has a free card with this text, whose id is `trick`."""
    trick = {"name": "Trick", "cost": "0", "type": type, "text": text} | ({"pt": pt} if pt else {})
    cards = legalplay.load_cards(trick, *BYSTANDERS, *more)
    mine = keys.pop("A", {})
    return position(cards, A=mine | {zone: ["Trick", *mine.get(zone, ())]}, **keys)


def cast(before, play="cast trick", *answers):
    """Make a play and resolve it, giving these answers in turn and the default after that."""
    return resolved(legalplay.apply(before, play), *answers)


def resolved(before, *answers):
    left = list(answers)
    resolution = legalplay.resolve(before, lambda choice: left.pop(0) if left else choice.options[0])
    assert not left, "some answers were never asked for"
    return resolution


def after(text, play="cast trick", *answers, **keys):
    resolution = cast(table(text, **keys), play, *answers)
    assert resolution.outcome != "unknown", resolution.unknown
    return resolution.position


def ids(position, player, zone):
    return [each["id"] for each in position.to_dict()["players"][player].get(zone, ())]


def life(position):
    return [player["life"] for player in position.to_dict()["players"].values()]


def asked(resolution):
    return [(choice.player, choice.kind) for choice, _ in resolution.choices]
