import io
import json
import shutil

import pytest

from legalplay import agents
from tests.toolkit.agents.games import DECKS

MAGIC = DECKS["magic"]


def test_a_match_with_a_users_player(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "idle_player.py").write_text("def first(seat):\n    return seat.moves[0]\n")
    status, out, _ = run("match", *MAGIC, "--games", 2, "--player", "idle_player:first", "--json")
    assert status == 0
    assert [player["wins"] for player in json.loads(out)["players"]] == [0, 2]
    status, _, error = run("match", *MAGIC, "--player", "idle_player:second")
    assert status == 2 and "cannot be loaded" in error


def test_saving_never_replaces_another_file(run, tmp_path):
    (tmp_path / "game-1.json").write_text("my notes")
    assert run("match", *MAGIC, "--games", 1, "--save", tmp_path)[0] == 2
    assert (tmp_path / "game-1.json").read_text() == "my notes"


def test_a_person_plays_and_the_game_is_saved(run, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\nnonsense\n1\nuntil turn\n1\nconcede\n"))
    status, out, _ = run("play", *MAGIC, "--seed", 4, "--save", tmp_path / "game.json")
    assert status == 0 and "Type a move's number" in out and "A conceded" in out
    assert agents.load_node(tmp_path / "game.json").position.turn > 1


def test_the_replay_page_steps_through_a_game(run, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    assert "95% interval" in run("match", *MAGIC, "--games", 1, "--save", tmp_path)[1]
    saved = tmp_path / "game-1.json"
    name = next(card["name"] for card in json.loads(saved.read_text())["cards"] if card["faces"][0]["cost"])
    saved.write_text(saved.read_text().replace(name, "</script><b>bold"))
    assert run("replay", saved)[0] == 0
    with playwright.sync_playwright() as driver:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        page = driver.chromium.launch(executable_path=chromium, args=flags).new_page(
            viewport={"width": 390, "height": 800}
        )
        page.goto(saved.with_suffix(".html").as_uri())
        assert "Legal moves: 2." in page.inner_text("#decision")
        for _ in range(60):
            page.keyboard.press("ArrowDown")
        assert "wins" in page.inner_text("#decision")
        assert "</script><b>bold" in page.text_content("#board")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
