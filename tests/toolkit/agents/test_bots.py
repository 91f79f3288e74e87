import random

import pytest

import legalplay
from legalplay import agents
from legalplay.agents.bots import strategy_of
from legalplay.agents.search import Search
from tests.toolkit.agents.games import DECKS, begin, decks, nodes, pool


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize(("name", "stride"), [("random", 3), ("heuristic", 2), ("search", 25)])
def test_a_bot_makes_one_of_its_seats_moves_whatever_is_hidden(game, name, stride):
    for node in nodes(game, 4)[:-1:stride]:
        if node.player:
            seat = node.seen_by(node.player)
            move = agents.bot(name, budget=4)(seat)
            assert move in seat.moves
            assert agents.bot(name, budget=4)(seat.sample(seed=9).seen_by(node.player)) == move


@pytest.mark.parametrize("game", DECKS)
def test_the_heuristic_beats_random_play(game):
    result = agents.match(decks(game)[:1] * 2, ("heuristic", "random"), 8, workers=1)
    assert result["players"][0]["wins"] >= 7


def test_the_search_overrules_a_poor_first_move():
    node = begin({"hand": ["Plain Spark"], "battlefield": ["Mountain", "Plain Ox"]}, {"battlefield": ["Plain Ox"]})
    moves = [f"cast plain-spark-1 -> [{target}]" for target in ("plain-ox-1", "A", "plain-ox-2")]
    assert Search(node.seen_by("A"), strategy_of("magic"), random.Random(0)).best(moves, 60) == 2


def test_wrong_arguments_are_named():
    with pytest.raises(legalplay.LegalplayError, match="did you mean 'heuristic'"):
        agents.bot("heuristics")
    with pytest.raises(legalplay.LegalplayError, match="not B's move"):
        agents.bot("random")(begin({"hand": ["Forest"]}).seen_by("B"))


def test_a_match_does_not_depend_on_its_workers():
    results = [agents.match(decks("magic"), ("random", "heuristic"), 10, workers=n, turn_limit=6) for n in (1, 2)]
    assert results[0] == results[1]
    assert [each["players"] for each in results[0]["results"][:2]] == [{"A": 1, "B": 2}, {"A": 2, "B": 1}]
    assert results[0]["endings"] == {"turn limit": 10}


def test_a_player_who_loops_is_made_to_stop():
    def equip_forever(seat):
        return seat.moves[seat.moves.count - 1] if seat.kind == "priority" else seat.moves[0]

    deck = [pool().find("magic", name) for name in ("Idle Bangle", "Plain Ox", "Forest") for _ in range(6)]
    saved = []
    result = agents.match([deck, deck], (equip_forever, "heuristic"), 1, turn_limit=7, save=saved.append)
    assert result["endings"] == {"turn limit": 1}
    assert sum("activate" in str(each["move"]) for each in saved[0]["moves"]) >= 99


def test_a_deck_with_unread_text_is_refused():
    deck = [pool().find("magic", name) for name in ("Muttered Riddle", "Island") for _ in range(10)]
    with pytest.raises(legalplay.LegalplayError, match="not understood on Muttered Riddle"):
        agents.match([deck, deck])
    result = agents.match([deck, deck], ("random", "random"), 2, allow_unread=True)
    assert result["endings"] == {"unknown": 2} and result["players"][0]["win_rate"] is None


def test_an_interrupted_match_keeps_its_games():
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    assert (
        agents.match(decks("naruto"), ("random", "random"), 40, workers=1, turn_limit=3, progress=interrupt)["games"]
        == 4
    )
