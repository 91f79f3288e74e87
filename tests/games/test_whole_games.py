"""What every game must do from the first shuffle to the end, in random games of its starter decks."""

import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import islice

import pytest

import legalplay
from legalplay import agents
from tests.paths import ROOT
from tests.stories import reloaded
from tests.walks import GAMES

MOVES = ("mulligan", "attack", "block", "damage", "organize")
OF_COMBAT = {"magic": {"attack", "block", "damage"}, "naruto": {"organize", "attack", "block"}}


@cache
def random_game(game, seed):
    """Return each node, and the move made there."""
    decks = [deck for deck in map(legalplay.load_deck, legalplay.starter_decks()) if deck.game == game]
    node, rng, line = agents.new_game(decks, seed, skip=True), random.Random(seed), []
    while not node.over:
        assert len(line) < 5000
        line.append((node, node.moves[0] if node.kind == "mulligan" and seed else node.random_move(rng)))
        node = node.after(line[-1][1])
    return [*line, (node, None)]


@pytest.fixture(params=[(game, seed) for game in GAMES for seed in range(2)], ids=str)
def line(request):
    return random_game(*request.param)


def cards_in(position):
    return Counter(
        (piece.id, piece.card.name, piece.owner)
        for piece in position.pieces
        if piece.card and not piece.state.keys() & {"token", "source", "copy"} and not piece.card.inline
    )


@pytest.mark.parametrize("game", GAMES)
def test_games_end_with_a_winner_and_have_every_decision_of_combat(game):
    lines = [random_game(game, seed) for seed in range(2)]
    assert all(line[-1][0].winner and not line[-1][0].unknown for line in lines)
    assert {node.kind for line in lines for node, _ in line} >= OF_COMBAT[game]


def test_no_card_is_lost_or_doubled(line):
    dealt = cards_in(line[0][0].position)
    assert dealt.total() >= 80
    assert all(cards_in(node.position) == dealt for node, _ in line)


def test_listed_moves_apply_and_their_notation_means_the_same(line):
    rng = random.Random(0)
    for node, _ in line[:-1]:
        moves = node.moves
        for move in islice(moves, 4) if moves.count <= 4 else [moves[rng.randrange(moves.count)] for _ in range(2)]:
            assert not node.after(move).unknown
        if node.kind in MOVES:
            assert node.after(str(move)) == node.after(move.to_dict()) == node.after(move)


def test_saving_and_loading_changes_nothing_that_follows(line):
    compared = 0
    for (node, move), (following, _) in zip(line[::3], line[1::3], strict=False):
        if node.kind in ("choice", "chance"):
            continue
        copy = reloaded(node.position, None)
        assert copy == node.position == pickle.loads(pickle.dumps(node.position))
        again = node.supposing(copy)
        assert list(islice(again.moves, 20)) == list(islice(node.moves, 20))
        if not any("shuffle" in event.kind for event in following.events):
            compared += 1
            assert again.after(move).position == following.position
    assert compared > 10


def test_a_seed_gives_the_same_games_under_any_hash_seed():
    code = f"from {__name__} import *\nprint(stories())"
    environment = os.environ | {"PYTHONHASHSEED": "1" if os.environ.get("PYTHONHASHSEED") != "1" else "2"}
    other = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True, check=True
    )
    assert other.stdout.strip() == stories()


def stories():
    nodes = [(node, move) for game in GAMES for node, move in random_game(game, 1)]
    return ascii([(str(move), [event.message for event in node.events]) for node, move in nodes])
