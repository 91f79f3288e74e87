"""The files in perft/ hold what `legalplay perft POSITION --depth N --json` printed, to notice any change."""

import json
from pathlib import Path

import pytest
import yaml

import legalplay
from legalplay import agents
from tests.stories import run_command
from tests.toolkit.agents.boards import ROOT, cards, position

FILES = sorted(Path(__file__).with_name("perft").glob("*.yaml"))


def test_both_games_have_files():
    assert {path.stem.partition("-")[0] for path in FILES} == {"magic", "naruto"}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_stored_counts_still_hold(path):
    stored = yaml.safe_load(path.read_text(encoding="utf-8"))
    at = legalplay.load_position(stored["position"], cards())
    results = [agents.perft(at, depth) for depth in range(1, len(stored["counts"]) + 1)]
    assert results[-1].by_move == stored["by_move"]
    assert [result.count for result in results] == stored["counts"]
    assert results[-1].unknown == ()


def test_a_small_tree_as_counted_on_paper():
    # A casts at either player, or passes. After A's pass, B can only pass, which ends the tree. After a cast come two
    # passes, the resolution, and two more passes; but the spark at B wins as it resolves.
    at = position(A="hand: [{id: spark, card: Stray Spark}], battlefield: [Mountain]", B="life: 2")
    assert [agents.perft(at, depth).count for depth in range(1, 7)] == [3, 3, 2, 1, 1, 0]
    assert agents.perft(at, 4) == agents.Perft(4, 1, {"pass": 0, "cast spark -> [A]": 1, "cast spark -> [B]": 0}, 2, ())


def test_unread_text_makes_the_count_a_lower_bound():
    result = agents.perft(position(A="hand: [Murky Errand], battlefield: [Island]"), 2)
    assert result.count == 1
    assert "tove" in result.unknown[0]


def test_a_hopeless_count_is_refused_but_the_last_move_is_never_listed():
    keys = {"A": "hand: [Hail of Rivets], battlefield: [25 Mountain]", "B": "battlefield: [20 Ditch Adder]"}
    with pytest.raises(legalplay.InputError, match="its limit is 1,000,000"):
        agents.perft(position(**keys), 2)
    before = position(A=keys["A"].replace("Hail of Rivets", "Open the Furnace"), B=keys["B"], priority="B")
    assert agents.perft(before, 2).count == 1 + 24 * 22


def command(capsys, *arguments):
    return run_command(capsys, "perft", ROOT / "examples/puzzles/naruto.yaml", *arguments)


def test_the_command_prints_the_breakdown(capsys):
    status, out, _ = command(capsys, "--depth", "3", "--json")
    result = json.loads(out)
    assert (status, result["count"]) == (0, sum(result["by_move"].values()))
    status, out, _ = command(capsys, "--depth", "3")
    assert out.splitlines()[-1].startswith(f"depth 3: {result['count']} lines")
    assert "jutsu kiln user=hotaru x=3 -> [goro]" in out
    assert command(capsys, "--depth", "0") == (2, "", "error: depth: expected a number from 1 to 100, got 0\n")
