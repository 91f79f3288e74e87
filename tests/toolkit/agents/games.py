"""Whole games on the starter decks, and small Magic positions with invented cards."""

import random
from functools import cache

import legalplay
from legalplay import agents
from tests.paths import ROOT

DECKS = {"magic": ("kiln-and-thicket", "lantern-and-tide"), "naruto": ("ember-and-stone", "mist-and-gale")}


@cache
def decks(game):
    return [legalplay.load_deck(name) for name in DECKS[game]]


@cache
def pool():
    return legalplay.load_cards(ROOT / "games/magic/starter.yaml", ROOT / "tests/toolkit/agents/cards.yaml")


def begin(a, b=None, skip=True, **keys):
    library = {"library": ["Plains", "Island", "Swamp", "Mountain", "Forest"]}
    players = {"A": library | a, "B": library | (b or {})}
    position = legalplay.load_position({"game": "magic", "turn": 5, "players": players, **keys}, pool())
    return agents.start(position, until="game", skip=skip)


@cache
def nodes(game, seed, most=150):
    """Return the nodes of a random game."""
    found, rng = [agents.new_game(decks(game), seed, skip=True)], random.Random(seed)
    while not found[-1].over and len(found) < most:
        node = found[-1]
        found.append(node.after("keep" if node.kind == "mulligan" and len(found) > 3 else node.random_move(rng)))
    return found
