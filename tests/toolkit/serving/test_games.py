import random
import re
import runpy

import pytest

from legalplay import agents
from legalplay.agents.referee import Game
from legalplay.agents.tables.table import Table
from legalplay.cards.loading import starter_cards
from legalplay.serving.session import Session
from tests.paths import ROOT
from tests.toolkit.agents.games import DECKS, begin, nodes, pool


def ask(session, op, **keys):
    answer = session.answer(op, keys)
    assert "result" in answer, answer
    return answer["result"]


def listed(text):
    return re.findall(r"^\d+\. (.*)", text, re.MULTILINE)


def table_at(node):
    return Table(Game(node), {"B": agents.bot("heuristic")})


@pytest.mark.parametrize("game", DECKS)
def test_a_game_takes_one_call_a_move(game):
    session, rng = Session(starter_cards()), random.Random(0)
    replies = [ask(session, "new_game", deck=DECKS[game][0], opponent_deck=DECKS[game][1], seed=3)]
    while not replies[-1]["over"]:
        moves = listed(replies[-1]["text"])
        replies.append(
            ask(
                session,
                "act",
                move=rng.choice([rng.choice(moves), rng.randint(1, len(moves))]) if "keep" not in moves else 1,
            )
        )
    assert replies[-1]["winner"] == "B"
    texts = [line for reply in replies for line in reply["text"].splitlines() if line.startswith("* ")]
    assert len(texts) == len(set(texts)) > 8


@pytest.mark.parametrize("game", DECKS)
def test_hidden_cards_change_no_reply(game):
    for node in nodes(game, 1)[:-1:5]:
        if node.player:
            guess = node.seen_by(node.player).sample(seed=2)
            assert Table(Game(node), {}).report(node.player) == Table(Game(guess), {}).report(node.player)


def test_a_spell_and_its_triggers_take_one_move():
    table = table_at(begin({"hand": ["Plain Spark", "Forest"], "battlefield": ["Mountain", "2 Toll Imp"]}))
    table.act("A", "cast plain-spark-1 -> [B]")
    while table.game.node.kind != "priority":
        table.act("A", 1)
    assert "A: life 16" in (text := table.report("A")) and "B: life 17" in text


def test_like_moves_are_listed_once():
    table = table_at(
        begin({"hand": ["Fetch the Ladder"], "battlefield": ["Forest"], "library": ["7 Forest", "9 Island"]})
    )
    table.act("A", 2)
    assert listed(table.report("A")) == ["[forest-2]", "[island-1]", "[]"]


def test_a_large_attack_is_described_and_written_out():
    table = table_at(begin({"battlefield": ["12 Plain Ox"]}))
    assert "can attack B" in table.report("A")
    table.act("A", "attack plain-ox-1 -> B, plain-ox-7 -> B")
    assert "B: life 16" in table.report("A")


def test_passing_until_a_moment():
    table = table_at(begin({"hand": ["Plain Spark"], "battlefield": ["Mountain"]}))
    table.pass_until("A", "end")
    assert (table.game.node.position.turn, table.game.node.position.phase) == (5, "end")
    table.pass_until("A", "turn")
    assert (table.game.node.position.turn, table.game.node.position.phase) == (7, "main1")


def test_an_illegal_move_is_explained_and_changes_nothing():
    session = Session(starter_cards())
    first = ask(session, "new_game", deck="kiln-and-thicket", first="A", seed=1)
    for move, cause in ((9, "from 1 to 2"), ("pass", "mulligan")):
        assert cause in session.answer("act", {"move": move})["error"]["message"]
    assert "not a seat" in session.answer("observe", {"seat": first["seat"] + "0"})["error"]["message"]
    assert listed(ask(session, "observe")["text"]) == ["keep", "mulligan"]
    assert ask(session, "concede")["winner"] == "B"


def test_two_clients_with_a_server_each(tmp_path):
    sessions = {player: Session(starter_cards(), tmp_path) for player in "AB"}
    seat = ask(sessions["A"], "new_game", deck="kiln-and-thicket", opponent="client", first="A", seed=1, turn_limit=4)[
        "seat"
    ]
    assert ask(sessions["B"], "join", game=seat.partition("-")[0])["player"] == "B"
    assert "no free seat" in sessions["A"].answer("join", {"game": seat.partition("-")[0]})["error"]["message"]
    assert "A's move" in sessions["B"].answer("act", {"move": 1})["error"]["message"]
    told, over = [], False
    while not over:
        for player, session in sessions.items():
            reply = ask(session, "observe")
            told += [reply["text"]] * (player == "B")
            lands = [move for move in listed(reply["text"]) if move.startswith(("land", "keep"))]
            if reply["to_move"]:
                op, keys = ("act", {"move": lands[0]}) if lands else ("act", {"move": 1})
                told += [ask(session, op, **keys)["text"]] * (player == "B")
            over = reply["over"]
    assert "A: land " in "\n".join(told) and "turn limit" in told[-1]


def test_resolving_a_play_resolves_its_triggers_first():
    position = begin(
        {"hand": ["Plain Spark"], "battlefield": ["Mountain", "Toll Imp"], "life": 2}, {"life": 3}
    ).position
    result = ask(Session(pool()), "resolve", position=position.to_dict(), play="cast plain-spark -> [B]")
    assert result["outcome"] == "failed"
    assert [result["position"]["players"][player]["life"] for player in "AB"] == [0, 3]


def test_the_official_client_finishes_a_game(capsys):
    pytest.importorskip("mcp")
    with capsys.disabled():
        replies = runpy.run_path(str(ROOT / "examples/mcp_game.py"))
        options = type("Options", (), {"deck": "ember-and-stone", "opponent_deck": None, "cards": None, "seed": 0})
        texts = replies["asyncio"].run(replies["play"](options))
    assert texts[-1].endswith("wins") and len(texts) > 5
