import json
import random
from itertools import pairwise

import pytest

import legalplay
from legalplay import agents
from tests.toolkit.agents.games import DECKS, begin, nodes


def reloaded(node):
    return agents.load_node(json.loads(json.dumps(node.to_dict())))


def ending(node, steps=25):
    rng = random.Random(0)
    for _ in range(steps):
        node = node if node.over else node.after(node.random_move(rng))
    return node.position


@pytest.mark.parametrize("game", DECKS)
def test_any_node_saves_and_goes_on_as_it_would_have(game):
    line = nodes(game, 5, 80)
    for node in [line[0], line[-1], *[node for node in line if node.kind == "choice"][:3], *line[10::30]]:
        assert reloaded(node) == node
        assert ending(reloaded(node)) == ending(node)
        assert reloaded(node).seen_by("B").to_dict()["players"] == node.seen_by("B").to_dict()["players"]


def test_a_sample_at_a_question_saves():
    node = begin({"hand": ["Sift the Mail"], "battlefield": ["Island"]}).after("cast sift-the-mail")
    guess = node.after(node.moves[0]).seen_by("A").sample()
    assert guess.choice.kind == "order"
    assert reloaded(guess) == guess
    assert reloaded(guess.after(guess.moves[2])) == guess.after(guess.moves[2])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda game: game.update(version=2), "this release reads version 1, not 2"),
        (lambda game: game.pop("format"), "not a saved game"),
        (lambda game: game["moves"][8].update(move="cast nothing"), r"moves\[8\]: "),
        (lambda game: game["moves"].pop(), "reached: the moves now lead elsewhere"),
        (lambda game: game["start"].update(seed="x"), r"\$.start.seed"),
        (lambda game: game["cards"].pop(), "start: .*unknown card"),
    ],
)
def test_a_damaged_file_names_the_place(write, change, message):
    line = nodes("magic", 5, 80)
    game = next(node for before, node in pairwise(line[30:]) if node.position.turn > before.position.turn).to_dict()
    change(game)
    with pytest.raises(legalplay.LegalplayError, match=f"game.json: .*{message}"):
        agents.load_node(write(game, "game.json"))
