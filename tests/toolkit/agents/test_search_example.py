import random
import runpy

import pytest

from legalplay import agents
from tests.toolkit.agents.boards import ROOT, after, dealt, decks, example

AGENT = runpy.run_path(str(ROOT / "examples/search_agent.py"))


def plays_in(line):
    return [str(move) for _, move in line if move != agents.PASS]


def test_it_finds_the_lethal_line():
    root = agents.start(example("puzzles/magic"))
    value, line = AGENT["solve"](root)
    assert value == 1
    assert "cast damp -> [slinger]" in plays_in(line), "the last point comes from killing its own creature"
    assert after(root, *[move for _, move in line]).losers == ("B",)


def test_it_finds_the_best_exchange_of_jutsus():
    def best(node):
        return (
            agents.score(node, "A")
            if node.over
            else (max if node.player == "A" else min)(best(node.after(move)) for move in node.moves)
        )

    root = agents.start(example("puzzles/naruto"))
    value, line = AGENT["solve"](root)
    # An X of 2 would be enough for the target, but only a total cost of 4 is out of the reach of B's negation.
    assert plays_in(line) == ["jutsu kiln user=hotaru x=3 -> [goro]"]
    assert value == best(root) > best(root.after("kiln user=hotaru x=2 -> [goro]"))


@pytest.mark.parametrize("game", ["magic", "naruto"])
def test_it_beats_a_random_agent_from_either_seat(game):
    def played(seed, searcher):
        node, rng = agents.start(dealt(game, seed), seed), random.Random(seed)
        while not node.over:
            searching = node.player == searcher
            node = node.after(AGENT["fair_move"](node, decks(game, seed), seed) if searching else node.random_move(rng))
        return agents.score(node, searcher)

    # Each deal is played from both seats, so two equal agents would total 0.
    margins = [played(seed, "A") + played(seed, "B") for seed in range(10)]
    assert sum(margin > 0 for margin in margins) >= 3 * sum(margin < 0 for margin in margins)
    assert sum(margins) > 0.5
