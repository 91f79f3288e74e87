"""`legalplay edges`."""

import json
import subprocess
import sys
from functools import partial

import pytest

from legalplay.testing import load_scenarios, run_scenario

AWKWARD = 'Quote """ \\ \x1b[31m é {files}'


@pytest.fixture
def run(run):
    return partial(run, "edges")


@pytest.fixture
def card_file(tmp_path):
    cards = [
        {"name": AWKWARD, "cost": "R", "type": "Instant", "text": "Tap target creature."},
        {"name": "Riddle", "cost": "R", "type": "Instant", "text": "Ponder target thing of any whimsy."},
    ]
    (tmp_path / "cards.json").write_text(json.dumps({"cards": cards}))
    return tmp_path / "cards.json"


def test_the_report_gives_each_goal_and_why_it_was_not_reached(run):
    status, out, _ = run("Marginal Notes")
    assert status == 0
    assert "\ncast flashback\n  covered      legal: just enough\n" in out
    assert '  unreachable  target.stayed: fails alone for "target player" (the target is a player)\n' in out


def test_json_lines_have_the_output_to_themselves(run):
    status, out, err = run("Cinder Flick", "--json", "--seed", 3)
    cases = list(map(json.loads, out.splitlines()))
    assert status == 0
    assert err.startswith(f"Cinder Flick: {len(cases)} cases;")
    assert len({case["name"] for case in cases}) == len(cases) > 20
    assert all(case["rules"][0].startswith("Bandai ruling") for case in cases)


def test_a_file_of_cases_and_the_report_as_json(run, tmp_path):
    status, out, _ = run("Ebb Away", "Swamp", "-o", tmp_path / "cases.jsonl", "--json")
    report, cases = json.loads(out), load_scenarios(tmp_path / "cases.jsonl")
    assert (status, report["count"]) == (0, len(cases))
    covering = {entry["note"] for entry in report["coverage"] if entry["status"] == "covered"}
    assert covering == {case["name"] for case in cases}
    run_scenario(cases[-1])


def test_the_pytest_file_passes_and_can_fail(run, card_file, tmp_path):
    path = tmp_path / "test_written.py"
    status, out, _ = run(AWKWARD, "--cards", card_file, "--output", path)
    assert status == 0
    assert "\x1b" not in out
    count = path.read_text().count('"position"')
    path.write_text(path.read_text().replace('"resolve": "resolved"', '"resolve": "failed"', 1))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", path.name]
    assert (
        f"1 failed, {count - 1} passed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    )


def test_exhaustive_mode_states_the_total_and_shows_progress(run, monkeypatch):
    assert run("Creeping Damp", "--exhaustive", 2)[1].startswith("26 positions of at most 2 objects\n")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = run("Creeping Damp", "--exhaustive", 2, "--json")
    assert (status, len(list(map(json.loads, out.splitlines())))) == (0, 26)
    assert "26/26" in err


def test_a_card_that_is_not_understood_exits_with_3(run, card_file):
    status, out, _ = run("Riddle", "--cards", card_file)
    assert status == 3
    assert "not understood" in out


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        (["Eb Away"], "Ebb Away"),
        (["Ebb Away", "--game", "naruto"], "unknown card"),
        (["Ebb Away", "--exhaustive", 0], "size"),
        (["Ebb Away", "Cinder Flick", "--exhaustive", 1], "one game"),
        (["Ebb Away", "-o", "no/such/folder/cases.jsonl"], "cannot be written"),
    ],
)
def test_bad_input(run, words, fault):
    status, _, err = run(*words)
    assert status == 2
    assert err.startswith("error: ")
    assert fault in err
