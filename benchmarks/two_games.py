"""Naruto beside Magic, and each game's first answer from an installed pool. Run it alone, or with the other goals."""

import os
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from unittest import mock

import legalplay
from legalplay import agents
from legalplay.cards import store
from legalplay.model.pool import CardPool

from . import peers, workloads
from .comparing import listed
from .timing import cold, warm
from .workloads import Json

_DECKS = {"magic": ("kiln-and-thicket", "lantern-and-tide"), "naruto": ("ember-and-stone", "mist-and-gale")}
_ROUNDS, _GAMES = 6, 6


def _turns(decks: Sequence[legalplay.Deck], seed: int) -> int:
    node, rng = agents.new_game(decks, seed, skip=True), random.Random(seed)
    while not node.over:
        node = node.after({"action": "keep"} if node.kind == "mulligan" else node.random_move(rng))
    return node.position.turn


def turn_seconds() -> dict[str, float]:
    """Return the CPU time of a turn of random play with the starter decks. The games alternate, against drift."""
    matches = {game: [legalplay.load_deck(name, workloads.cards()) for name in names] for game, names in _DECKS.items()}
    seconds, turns = dict.fromkeys(matches, 0.0), dict.fromkeys(matches, 0)
    for lap in range(_ROUNDS + 1):
        for game, decks in matches.items():
            start = time.process_time()
            played = sum(_turns(decks, lap * _GAMES + number) for number in range(_GAMES))
            if lap:  # the first compiles the cards
                seconds[game] += time.process_time() - start
                turns[game] += played
    return {game: seconds[game] / turns[game] for game in matches}


def listing_seconds(positions: Sequence[Json]) -> float:
    return median(warm(workloads.after_an_edit(keys, listed)) for keys in positions)


def first_answer(positions: Sequence[Json]) -> float:
    """Return the first listing, with the cards installed and every cache in memory empty, over a warm brute force."""
    loaded = [workloads.load(keys) for keys in positions]
    cards = CardPool.of({piece.card for position in loaded for piece in position.pieces if piece.card})
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, LEGALPLAY_DATA=folder):
        store.install(cards, "typical")
        times = [
            (cold(partial(legalplay.load_position, keys), listed, 3), warm(partial(peers.brute_force, position), 1))
            for keys, position in zip(positions, loaded, strict=True)
        ]
    ours, theirs = map(median, zip(*times, strict=True))
    return ours / theirs


def ratios() -> Iterator[tuple[str, float, float]]:
    """Yield what is measured, the ratio and its limit."""
    seconds = turn_seconds()
    yield "a turn of Naruto ÷ a turn of Magic", seconds["naruto"] / seconds["magic"], 1.5
    magic, naruto = workloads.typical(), workloads.naruto()
    yield "listing a typical Naruto position ÷ a Magic one", listing_seconds(naruto) / listing_seconds(magic), 2
    for game, positions in (("Magic", magic), ("Naruto", naruto)):
        yield f"first answer in {game}, installed pool ÷ brute force", first_answer(positions), 1


if __name__ == "__main__":
    for what, ratio, limit in ratios():
        print(f"{what}: {ratio:.2f} (at most {limit})")
