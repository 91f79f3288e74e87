"""Installed pools and the `cards` commands."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from legalplay import load_cards
from legalplay.cards import store
from legalplay.cards.commands import app
from legalplay.cards.loading import default_cards
from legalplay.model.errors import InputError
from tests.games.common.formats.invented import SPLIT, jutsu, scryfall
from tests.paths import STORED


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def text_of(name):
    return default_cards().find("magic", name).faces[0].text


def test_add_list_and_remove(write):
    path = write([scryfall(), SPLIT, jutsu(), scryfall("Frog", layout="token")], "My Set.json")
    assert run("add", path).stdout == "Installed my-set: 2 magic, 1 naruto cards. Skipped: 1 token.\n"
    assert list(default_cards())[-3:] == list(load_cards(path))
    assert default_cards().find("naruto", "j007").name == "Pebble Toss"
    assert [pool["name"] for pool in json.loads(run("list", "--json").stdout)["pools"]] == ["my-set"]
    with pytest.raises(InputError, match="did you mean 'my-set'"):
        run("remove", "../my-set")
    run("remove", "my-set")
    assert default_cards().matches("magic", "Huff") == []


def test_adding_a_file_again_keeps_its_place_under_later_errata(write):
    run("add", write([scryfall()], "cards.json"), write([scryfall(text="Scry 1.")], "cards.txt"))
    run("add", write([scryfall(text="Scry 2."), scryfall("New")], "cards.json"))
    assert [info.name for info in store.installed()[0]] == ["cards", "cards-2"]
    assert (text_of("Pond Flare"), text_of("New")) == ("Scry 1.", "Draw a card.")


@pytest.mark.parametrize("fault", ["absent", "damaged", "stale"])
def test_the_index_is_rebuilt(data_folder, fault):
    index = data_folder / "pools/mine.index"
    store.install(load_cards(SPLIT), "mine")
    stale = index.read_bytes()
    store.install(load_cards(scryfall(), SPLIT), "mine")
    sound = index.read_bytes()
    index.unlink()
    if fault != "absent":
        index.write_bytes(stale if fault == "stale" else sound[:-1] + b"\1")
    assert (text_of("Puff"), index.read_bytes()) == ("You gain 1 life.", sound)


@pytest.mark.parametrize(
    ("old", "new", "cause"), [(b"Draw", b"Drew", "is damaged"), (b'"format":1', b'"format":9', "in format 9")]
)
def test_an_unusable_pool_says_how_to_recover(data_folder, old, new, cause):
    store.install(load_cards(scryfall()), "mine")
    path = data_folder / "pools/mine.jsonl"
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=f"{cause}.*cards remove mine"):
        default_cards()
    assert cause in run("list").stderr
    run("remove", "mine")
    assert text_of("Mountain") == ""


def test_an_interrupted_write_loses_nothing(data_folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    store.install(load_cards(scryfall()), "mine")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupt)
        store.install(load_cards(scryfall(text="Scry 1.")), "mine")
    assert (text_of("Pond Flare"), list(data_folder.rglob("*.part"))) == ("Draw a card.", [])


def test_concurrent_installs_all_survive():
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda n: store.install(load_cards(scryfall(f"Card {n}")), f"{n}/cards.json"), range(6)))
    assert [info.order for info in store.installed()[0]] == [1, 2, 3, 4, 5, 6]
    assert {text_of(f"Card {n}") for n in range(6)} == {"Draw a card."}


def test_coverage_counts_declarations_and_effects_apart(write):
    odd = [scryfall(f"Odd {n}", f"Tap target creature. It yodels {n} times.") for n in (2, 3)]
    path = write([scryfall(), *odd, scryfall("Blank", "", set="bbb")])
    report = json.loads(run("coverage", path, "--json").stdout)["games"]["magic"]
    assert report["cards"] == {"total": 4, "declarations": 3, "effects": 1}
    assert (report["unread_effects"][0]["count"], report["unread_effects"][0]["example"]) == (2, "Odd 2")
    assert "1 (33.3%)" in run("coverage", path, "--set", "AAA").stdout


def test_show_marks_what_was_not_read_and_prints_text_as_text(write):
    path = write([scryfall(text="Draw a card. [red]Yodel\x1b[2J.")])
    shown = run("show", "pond", "flare", "--cards", path).stdout
    assert "NOT UNDERSTOOD" in shown
    assert "[red]Yodel\\x1b[2J" in shown
    assert json.loads(run("show", "Stray Spark", "--json").stdout)["sets"] == {"lps": "common"}


def test_a_pool_stored_in_format_1_still_opens_whole(data_folder, write):
    (data_folder / "pools").mkdir(parents=True)
    (data_folder / "pools/cards.jsonl").write_bytes((STORED / "pool-v1.jsonl").read_bytes())
    assert list(default_cards())[-3:] == list(load_cards(write([scryfall(), SPLIT, jutsu()], "cards.json")))
    assert default_cards().find("naruto", "j007").name == "Pebble Toss"


def test_no_pool_gets_a_name_that_windows_keeps_for_a_device(run, write):
    path = write("name,cost,type,text\nCog,1,Artifact,", "con.csv")
    assert "Installed con-2" in run("cards", "add", path)[1]
    assert run("cards", "add", path, "--name", "nul")[0] == 2
