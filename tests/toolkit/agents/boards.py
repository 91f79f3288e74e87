"""Cards and short-hands for the tests of agents."""

import random
from functools import cache
from pathlib import Path

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from tests import stories
from tests.paths import ROOT


@cache
def cards():
    invented = legalplay.load_cards(Path(__file__).with_name("cards.yaml"))
    assert not invented.problems
    return starter_cards() + invented


def position(game="magic", **keys):
    return stories.position(cards(), game, **keys)


def example(name):
    return legalplay.load_position(ROOT / "examples" / f"{name}.yaml", cards())


def after(node, *moves):
    """Follow some moves from a node or a position."""
    node = node if isinstance(node, agents.Node) else agents.start(node)
    for move in moves:
        node = node.after(move)
    return node


def resolving(position, play):
    return after(position, play, "pass", "pass")


def decks(game, seed):
    rng = random.Random(seed)
    own = [card for card in cards() if card.game == game]
    lands = [card for card in own if card.faces[0].type_line.startswith("Basic")]
    return {name: rng.choices(own, k=18) + rng.choices(lands or own, k=12) for name in "AB"}


def dealt(game, seed):
    return legalplay.deal(*decks(game, seed).values(), turn=4 + seed % 4, seed=seed)


def nodes(game, seeds, steps=30):
    """Yield the nodes along a random line from each of some deals, with the seed."""
    for seed in seeds:
        rng, node = random.Random(seed), agents.start(dealt(game, seed), seed)
        for _ in range(steps):
            if node.over:
                break
            yield seed, node
            node = node.after(node.random_move(rng))
