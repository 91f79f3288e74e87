"""An engine that hangs, crashes or prints rubbish is reported and restarted, and the run goes on."""

import json
import time
from pathlib import Path

import pytest

from .harness import command, diff


def hand(*cards, **keys):
    position = {"game": "magic", "players": {"A": {"hand": list(cards), **keys}, "B": {}}}
    return {"position": position, "steps": [{"count": "A", "is": 0}]}


@pytest.fixture
def run(capsys, tmp_path):
    def run(habit, *options, hands=None):
        # The last has a true difference: the engine forgets that a land has been played.
        hands = hands or [hand("Forest", "Swamp"), hand("Swamp", "Island"), hand("Forest", lands_played=1)]
        (path := tmp_path / "hands.jsonl").write_text("\n".join(map(json.dumps, hands)))
        engine = command("unruly_engine.py", habit, tmp_path / "pids")
        status, output, errors = diff(capsys, "--engine", engine, "--positions", path, *options)
        assert errors == ""
        return status, json.loads(output) if "--json" in options else output

    return run


@pytest.mark.parametrize(
    ("habit", "kind", "told"),
    [
        ("hangs", "hang", "silent for 1 s"),
        ("crashes", "crash", "NullPointerException"),
        ("reports-a-bug", "crash", "oops"),
        ("floods-one-line", "flood", "16 MiB"),
        ("floods-blank-lines", "flood", "1,000 lines"),
        ("prints-text", "rubbish", "DEBUG"),
        ("prints-bytes", "rubbish", "not the reply"),
        ("answers-another-id", "rubbish", "the id should be"),
        ("omits-the-plays", "rubbish", "missing required field `plays`"),
        ("omits-the-count", "rubbish", "no whole `count`"),
    ],
)
def test_a_fault_is_reported_once_and_shrunk_and_the_run_goes_on(run, habit, kind, told):
    status, report = run(habit, "--json", "--timeout", 1 if habit == "hangs" else 10)
    fault, later = report["differences"]
    assert (status, fault["kind"], fault["times"], later["kind"], report["stopped"]) == (1, kind, 2, "extra", None)
    assert told in f"{fault['message']} {fault['details']}"
    assert fault["scenario"]["position"]["players"] == {"A": {"hand": [{"id": "swamp", "card": "Swamp"}]}, "B": {}}


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads the state of processes from /proc")
def test_the_children_of_a_hung_engine_are_ended_too(run, tmp_path):
    def running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    run("leaves-a-child", "--timeout", 1, hands=[hand("Swamp")])
    pids, deadline = (tmp_path / "pids").read_text().split(), time.monotonic() + 10
    while any(map(running, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert pids
    assert not any(map(running, pids))


def test_a_banner_and_a_flood_of_logs_do_no_harm(run):
    status, output = run("chatters", hands=[hand("Forest"), hand("Swamp")])
    assert status == 0
    assert output.startswith("compared 100% of 2 scenarios: no difference\nanswers compared: 2 plays")
    assert "not offered by the engine: check, apply, resolve, describe" in output


def test_a_fault_that_does_not_recur_is_not_shrunk(run):
    _, report = run("tires", "--json", hands=[hand("Forest", "Island")] * 7)
    [fault] = report["differences"]
    assert (fault["shrunk"], report["scenarios"]) == ("unrepeated", 7)
    assert "status 9" in fault["message"]


def test_declining_is_no_difference_but_is_no_success_either(run):
    status, output = run("declines", hands=[hand("Swamp"), hand("Forest")])
    assert status == 3
    assert "1 x unknown: no Swamps yet" in output


def test_comparing_nothing_is_no_success(run):
    status, report = run("", "--json", hands=[{"game": "naruto", "players": {"A": {}, "B": {}}}])
    assert (status, report["games_not_offered"]) == (3, ["naruto"])


@pytest.mark.parametrize(("habit", "why"), [("never-starts", "did not start"), ("always-crashes", "empty position")])
def test_a_hopeless_engine_ends_the_run(run, habit, why):
    status, report = run(habit, "--json", hands=[hand("Forest")] * 50)
    assert (status, len(report["differences"])) == (1, 1)
    assert why in report["stopped"]
    assert report["scenarios"] < 10


def test_what_the_engine_prints_cannot_drive_the_terminal(run):
    _, output = run("crashes")
    assert "\\x1b[31m" in output
    assert "\x1b" not in output


def test_no_shell_reads_the_command(capsys, tmp_path):
    engine = f"{command('unruly_engine.py', 'behaves')} > {tmp_path / 'made'}"
    diff(capsys, "Forest", "--engine", engine, "--dealt", 1, "--stop-after", 1)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--engine", "./no-such-engine", "--dealt", 1], "cannot run './no-such-engine': no such file"),
        (["--engine", " "], "the command is empty"),
        (["--engine", "java 'x"], "no closing quotation"),
        (["--engine", "x", "--timeout", "nan"], "--timeout: expected more than 0"),
        (["--engine", "x", "--game", "magik"], "did you mean 'magic'"),
        (["--engine", "x", "Stray Spork"], "did you mean 'Stray Spark'"),
        (["--engine", "x", "--out", "no-such-folder/found.yaml"], "its folder does not exist"),
        (["--engine", "x", "--positions", "no-such-file.yaml"], "no-such-file.yaml: no such file"),
        (["--engine", "x", "--positions", "a.yaml", "Forest"], "not for --positions"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, told):
    status, output, errors = diff(capsys, *arguments)
    assert (status, output) == (2, "")
    assert told in errors


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        (hand("Forst"), "line 2: players.A.hand[1]: unknown card 'Forst'"),
        (hand("Forest") | {"steps": [{"legal": "land forrest"}]}, "line 2: steps[1]: play.source"),
        (hand("Forest", lands_played=1) | {"steps": [{"play": "forest"}]}, "line 2: steps[1]: this play is illegal"),
        (7, "line 2: expected a mapping"),
    ],
)
def test_a_slip_in_a_file_is_found_before_the_engine_starts(capsys, tmp_path, entry, told):
    (path := tmp_path / "cases.jsonl").write_text(f"{json.dumps(hand('Forest'))}\n{json.dumps(entry)}")
    status, _, errors = diff(capsys, "--engine", "./no-such-engine", "--positions", path)
    assert status == 2
    assert f"cases.jsonl, {told}" in errors
