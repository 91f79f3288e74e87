"""`plays`, `check`, `resolve`, `graph` and `threats`, as a user types them."""

import json
import math

import pytest

import legalplay
from tests.paths import EXAMPLES

MAGIC, NARUTO = EXAMPLES / "magic.yaml", EXAMPLES / "naruto.yaml"


@pytest.fixture
def saved(tmp_path):
    def save(hand, battlefield, theirs=()):
        players = {"A": {"hand": hand, "battlefield": battlefield}, "B": {"battlefield": list(theirs)}}
        path = tmp_path / "position.json"
        path.write_text(json.dumps({"game": "magic", "players": players}))
        return path

    return save


def invented(text, name="Whim"):
    return {
        "id": "whim",
        "card": {"name": name, "faces": [{"name": name, "cost": "{0}", "type": "Instant", "text": text}]},
    }


@pytest.mark.parametrize("example", [MAGIC, NARUTO])
def test_the_table_the_count_and_the_json_tell_one_story(run, example):
    plays = legalplay.plays(legalplay.load_position(example))
    status, table, _ = run("plays", example)
    assert (status, table.split()[2]) == (0, str(plays.count))
    assert str(plays[0]) in table
    assert run("plays", example, "--count")[1] == f"{plays.count}\n"
    wanted = {"count": plays.count, "plays": [plays[0].to_dict(), plays[1].to_dict()], "unknown": {}}
    assert json.loads(run("plays", example, "--json", "--limit", 2)[1]) == wanted


def test_the_table_stays_short_for_a_million_million_plays(run, saved):
    path = saved([invented("Tap any number of target creatures.")], ["40 Bramble Badger"])
    _, table, _ = run("plays", path)
    assert f"{2**40:,} legal plays" in table
    assert len(table.splitlines()) < 15


def test_samples_follow_the_seed(run):
    first, again, other = (run("plays", MAGIC, "--sample", 5, "--seed", seed)[1] for seed in (1, 1, 2))
    assert first == again != other
    position = legalplay.load_position(MAGIC)
    assert [legalplay.check(position, line).status for line in first.splitlines()] == ["legal"] * 5


def test_a_source_without_plays_says_why(run):
    assert "costs {5}{U}" in run("plays", MAGIC, "--source", "notes")[1]
    assert "because of Tetsu Tollkeeper" in run("plays", NARUTO)[1]


def test_check_ticks_the_steps_and_offers_the_nearest_play(run):
    status, steps, _ = run("check", MAGIC, "cast furnace x=9 -> [B]")
    assert status == 1
    assert "✓ targets" in steps
    assert "✗ cost" in steps
    assert steps.endswith("nearest legal play: cast furnace x=3 -> [B]\n")
    assert run("check", MAGIC, "{source: furnace, x: 3, targets: [[B]]}")[0] == 0


def test_unread_text_gives_status_3(run, saved):
    path = saved([invented("Befuddle target flibbertigibbet.")], [])
    status, _, warning = run("plays", path)
    assert (status, "flibbertigibbet" in warning) == (3, True)
    assert run("check", path, "cast whim")[0] == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("plays", "absent.yaml"), "absent.yaml"),
        (("plays", MAGIC, "--source", "sprak"), "'spark'"),
        (("check", MAGIC, "cast spark -> [bagder]"), "'badger'"),
        (("check", MAGIC, "cast spark -> ["), "a play looks like"),
        (("check", MAGIC, "{source: spark, target: [[B]]}"), "'targets'"),
        (("resolve", MAGIC), "the stack is empty"),
        (("graph", MAGIC, "cast spark -> [B]", "--format", "mermade"), "'mermaid'"),
    ],
)
def test_bad_input_gives_status_2_and_names_the_cause(run, words, message):
    status, _, error = run(*words)
    assert status == 2
    assert message in error
    assert "Traceback" not in error


@pytest.mark.parametrize("name", ["after.json", "after.yaml"])
def test_resolve_shows_its_checks_and_writes_the_position(run, tmp_path, name):
    status, told, _ = run("resolve", MAGIC, "cast spark -> [sentry]", "--out", tmp_path / name)
    assert (status, told.count("✓ target.")) == (0, 3)
    assert legalplay.load_position(tmp_path / name).describe("sentry")["zone"] == "graveyard"


@pytest.mark.parametrize("command", ["resolve", "graph", "threats"])
def test_an_illegal_play_gives_status_1(run, command):
    status, _, error = run(command, MAGIC, "cast spark -> [lynx]")
    assert (status, "hexproof" in error) == (1, True)


@pytest.mark.parametrize(
    ("suffix", "start"), [("dot", "digraph"), ("mmd", "flowchart"), ("svg", "<svg"), ("json", "{")]
)
def test_the_suffix_sets_the_format_of_a_graph(run, tmp_path, suffix, start):
    assert run("graph", MAGIC, "cast spark -> [sentry]", "--out", tmp_path / f"graph.{suffix}")[0] == 0
    assert (tmp_path / f"graph.{suffix}").read_text(encoding="utf-8").startswith(start)


def test_threats_names_each_response_and_what_it_breaks(run):
    assert "cast refusal -> [spark]: fails (countered)" in run("threats", MAGIC, "cast spark -> [sentry]")[1]
    found = json.loads(run("threats", NARUTO, "jutsu flick user=hotaru -> [minoru]", "--json")[1])
    assert {"negated", "target.targetable", "user.on_battlefield"} <= {
        it for t in found["threats"] for it in t["breaks"]
    }


def test_a_name_cannot_drive_the_terminal(run, saved):
    _, table, _ = run("plays", saved([invented("Draw a card.", "\x1b[2J[bold]Whim")], []))
    assert "\x1b" not in table
    assert "[bold]Whim" in table


def test_fireball_has_20480_plays(run, shared):
    cards = shared / "data/magic/oracle-cards.jsonl.gz"
    wanted = 10 + sum(math.comb(12, targets) * (11 - targets) for targets in range(1, 11))
    assert (
        run("plays", shared / "bench/wide/fireball.json", "--cards", cards, "--count")[1] == f"{wanted}\n" == "20480\n"
    )
