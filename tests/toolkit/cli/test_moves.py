"""Attacks, blocks, assignments and formations, as a user types them."""

import json

import pytest

import legalplay
from tests.games.magic.boards import creature
from tests.games.magic.turn.playing import game
from tests.paths import EXAMPLES


@pytest.fixture
def attack(write):
    start = game(creature("a", "Menace", "3/3"), creature("b"), theirs=[creature("x"), creature("y")])

    def after(*moves):
        position = start
        for move in moves:
            position = legalplay.apply(position, move)
        return write(position.to_dict(), "position.json")

    return after


def test_plays_lists_attacks_blocks_and_assignments(run, attack):
    status, table, _ = run("plays", attack(), "--attacks")
    assert (status, table.splitlines()[0].split(" (")[0]) == (0, "A has 4 legal attacks")
    assert "attack a -> B, b -> B" in table.splitlines()
    listed = json.loads(run("plays", attack("attack a -> B"), "--blocks", "--json")[1])
    assert [move["blockers"] for move in listed["plays"]] == [{}, {"x": ["a"], "y": ["a"]}]
    assert run("plays", attack("attack a -> B", "block x -> a, y -> a"), "--damage", "--count")[1] == "4\n"


def test_plays_lists_formations_only_in_a_game_that_has_them(run, attack):
    count = legalplay.formations(legalplay.load_position(EXAMPLES / "naruto.yaml")).count
    assert run("plays", EXAMPLES / "naruto.yaml", "--formations", "--count")[:2] == (0, f"{count}\n")
    status, _, error = run("plays", attack(), "--formations")
    assert (status, "magic has no 'organize' moves" in error) == (2, True)


def test_check_gives_the_reason_and_the_nearest_move(run, attack):
    status, shown, _ = run("check", attack("attack a -> B"), "block x -> [a]")
    assert status == 1
    assert "702.111b" in shown
    assert shown.splitlines()[-1] == "nearest legal move: block"


def test_perft_crosses_turns(run, attack):
    counts = [json.loads(run("perft", attack(), "--until", until, "--skip", "--json")[1]) for until in ("turn", "game")]
    assert [each["by_move"]["attack"] for each in counts] == [0, 4]
