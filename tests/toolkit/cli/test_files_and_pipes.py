"""No command loses a file, and only an illegal play exits with 1."""

import json
import os
import subprocess
import sys

import pytest

import legalplay
from legalplay.cli import plays as plays_command

SPARK = {"game": "magic", "players": {"A": {"hand": ["Stray Spark"], "battlefield": ["Mountain"]}, "B": {}}}
PLAY = "stray-spark -> [B]"
SHEET = "name,cost,type,pt,text\nKettle,1R,Creature - Construct,2/2,Haste\n"
SHEET += "Jet,R,Instant,,~ deals 2 damage to any target.\n"
QUICK = ("--positions", 1, "--workers", 1)


def with_card(text, **keys):
    card = {"name": "Test", "faces": [{"name": "Test", "cost": "{R}", "type": "Instant", "text": text}]}
    return {"game": "magic", "players": {"A": {"hand": [{"card": card}], "battlefield": ["Mountain"]} | keys, "B": {}}}


@pytest.fixture
def folder(write, tmp_path, monkeypatch):
    write(SPARK, "position.json")
    write(SHEET, "cards.csv")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        ("audit", "cards.csv", "--out", "."),
        ("resolve", "position.json", PLAY, "--out", "./position.json"),
        ("resolve", "position.json", PLAY, "--out", "link"),
        ("graph", "position.json", PLAY, "--cards", "cards.csv", "--out", "cards.csv"),
        ("edges", "Jet", "--cards", "cards.csv", "-o", "cards.csv"),
        ("diff", "--engine", "engine", "--positions", "position.json", "--out", "position.json"),
    ],
)
def test_an_input_is_never_written_over(run, folder, words):
    os.link("position.json", "link")
    before = contents(folder)
    status, _, error = run(*words)
    assert (status, "also an input" in error, contents(folder)) == (2, True, before)


def test_a_read_only_file_is_never_written_over(run, folder):
    (folder / "cards.csv").chmod(0o444)
    status, _, error = run("resolve", "position.json", PLAY, "--out", "cards.csv")
    assert (status, "read-only" in error, (folder / "cards.csv").read_text()) == (2, True, SHEET)


@pytest.mark.parametrize("name", ["cards.csv", "audit.json", "report.html", "witnesses/001-loop-mine.json"])
def test_an_audit_replaces_only_an_audits_files(run, folder, name):
    (folder / "out/witnesses").mkdir(parents=True)
    (folder / "out" / name).write_text("mine")
    status, _, error = run("audit", "cards.csv", "--out", "out")
    assert (status, "not an earlier audit's" in error, (folder / "out" / name).read_text()) == (2, True, "mine")


def test_an_audit_is_compared_with_its_saved_report(run, folder, write):
    def compared():
        printed = run("audit", "cards.csv", "--compare", "out/audit.json", "--json", "--workers", 1)[1]
        return json.loads(printed)["comparison"]

    for _ in range(2):
        assert run("audit", "cards.csv", "--out", "out", "--seed", 5, *QUICK)[0] == 0
    assert [key for key, value in compared().items() if value] == ["old"]
    write(SHEET.replace("2/2", "3/2"), "cards.csv")
    assert compared()["cards"][0]["edits"] == [{"what": "power", "old": "2", "new": "3"}]
    assert "only --compare" in run("audit", "out/audit.json")[2]
    report = json.loads((folder / "out/audit.json").read_text())
    write(report | {"cards": [{}]}, "out/audit.json")
    assert "damaged" in run("audit", "cards.csv", "--compare", "out/audit.json")[2]


@pytest.mark.parametrize("name", ["out.json", "out.yaml"])
def test_a_number_past_the_limit_for_typed_files_is_saved_and_loads_again(run, folder, write, name):
    assert run("resolve", write(with_card("You gain 1 life.", life=10**9)), "test", "--out", name)[0] == 0
    assert legalplay.load_position(name).describe("A")["life"] == 10**9 + 1


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_changes_neither_the_status_nor_the_saved_file(folder, unbuffered):
    def status(*words):
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing) as closed:
            command, settings = (
                [sys.executable, "-m", "legalplay", *words],
                os.environ | {"PYTHONUNBUFFERED": unbuffered},
            )
            return subprocess.run(command, stdout=closed, stderr=closed, env=settings).returncode

    assert status("resolve", "position.json", PLAY, "--out", "out.json") == 0
    assert legalplay.load_position("out.json").describe("B")["life"] == 18
    assert status(*(["--help"] if unbuffered else ["check", "missing.json", PLAY])) == (0 if unbuffered else 2)


def test_a_bug_has_a_status_of_its_own(run, folder, monkeypatch):
    monkeypatch.setattr(plays_command, "position_from", lambda *_: 1 // 0)
    status, _, error = run("check", "position.json", PLAY)
    assert (status, "ZeroDivisionError" in error) == (4, True)


def test_a_count_may_have_thousands_of_digits(run, write):
    path = write(with_card("Tap any number of target creatures.", battlefield=["Mountain", "15000 Bramble Badger"]))
    assert len(run("plays", path, "--count")[1].strip()) == 4516
    assert len(repr(legalplay.plays(legalplay.load_position(path)))) > 4516
