import csv
import json

import pytest

from legalplay.audit.kinds import KINDS

from .pools import CLEAN, PLANTED, audited, figures, found, magic, written

QUICK = ("--positions", 1, "--workers", 1)
GOAT, TORTOISE, _, _, SINGE, ROCKFALL, *_ = CLEAN["magic"]
BANE = PLANTED["magic"]["dead-card", "Wyrm Bane"][0]


@pytest.fixture
def report_of(run):
    def report_of(*arguments):
        status, printed, errors = run("audit", *arguments, *QUICK, "--json")
        assert (status, errors) == (0, "")
        return json.loads(printed)

    return report_of


@pytest.mark.parametrize(
    ("gate", "status"), [("dead-card", 1), ("any", 1), ("loop,dead-card", 1), ("loop", 0), ("unread", 3), ("ded", 2)]
)
def test_fail_on(run, tmp_path, gate, status):
    cards = written(tmp_path / "set.json", [GOAT, SINGE, BANE, magic("Riddle", "G", "Sorcery", "Juggle thrice.")])
    assert run("audit", cards, "--fail-on", gate, *QUICK)[0] == status


def test_the_help_names_every_kind(run):
    printed = "".join(run("audit", "--help")[1].split())
    assert [kind for kind in KINDS if kind not in printed] == []


def test_the_summary_shows_unread_cards_first_and_escapes_names(run, tmp_path):
    riddle = magic("Riddle\x1b[2J", "G", "Sorcery", "Juggle thrice.")
    status, printed, _ = run("audit", written(tmp_path / "set.json", [GOAT, SINGE, BANE, riddle]), *QUICK)
    assert status == 0
    assert printed.index("Riddle") < printed.index("Wyrm Bane")
    assert "\x1b" not in printed


def test_the_files_and_names_that_stay_text(report_of, tmp_path):
    names = ["=1+1", "<script>alert(1)</script>", "@SUM(A1)", "../../up"]
    cards = [GOAT, SINGE, *[BANE | {"name": name} for name in names]]
    out = tmp_path / "out"
    (out / "witnesses").mkdir(parents=True)
    for name in ("099-loop-stale.json", "mine.json"):
        (out / "witnesses" / name).write_text('{"game": "magic", "players": {}}')
    report = report_of(written(tmp_path / "set.json", cards), "--out", out)
    assert json.loads((out / "audit.json").read_text()) == report
    files = {str(path.relative_to(out)) for path in out.rglob("*") if path.is_file()}
    witnesses = {finding["witness"]["file"] for finding in report["findings"]}
    assert files == {"audit.json", "cards.csv", "report.html", "witnesses/mine.json", *witnesses}
    with (out / "cards.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    assert [row["name"] for row in rows[2:]] == ["'=1+1", names[1], "'@SUM(A1)", names[3]]
    assert (rows[0]["turn_1"], rows[1]["removes"], rows[2]["findings"]) == ("0.0", "1.0", "dead-card")
    assert "<script>alert" not in (out / "report.html").read_text(encoding="utf-8")


def test_set_and_against(report_of, tmp_path):
    cards = written(tmp_path / "all.json", [SINGE | {"set": "one"}, GOAT | {"set": "one"}, TORTOISE | {"set": "two"}])
    alone = report_of(cards, "--set", "ONE")
    assert ([card["name"] for card in alone["cards"]], alone["findings"]) == (["Quick Singe", "Yard Goat"], [])
    for opposing in (("--against-set", "two"), ("--against", written(tmp_path / "two.json", [TORTOISE]))):
        assert found(report_of(cards, "--set", "one", *opposing)) == {("unanswered", "Hill Tortoise")}


def test_a_deck_is_dealt_as_listed_and_a_cube_is_drawn_from(report_of, tmp_path):
    cards = ("--cards", written(tmp_path / "set.json", CLEAN["magic"]))
    (tmp_path / "deck.txt").write_text("12 Yard Goat\n4 Rockfall\n14 Forest\n")
    deck = report_of(tmp_path / "deck.txt", *cards)
    assert deck["is_deck"]
    assert [(each["card"], each["status"]) for each in deck["findings"]] == [("Rockfall", "sampled")]
    (tmp_path / "cube.txt").write_text("Yard Goat\nRockfall\nNo Such Card\n")
    cube = report_of(tmp_path / "cube.txt", *cards)
    assert (cube["is_deck"], cube["findings"], len(cube["problems"])) == (False, [], 1)
    assert figures(cube, "Rockfall")["playable"]["share"] > 0


def test_a_sheet_of_names_and_counts_is_a_deck(report_of, tmp_path):
    (tmp_path / "deck.csv").write_text(
        "Count,Name,Type\n8,Soot Runner,Creature\n4,Stray Spark,Instant\n9,Mountain,Land\n"
    )
    report = report_of(tmp_path / "deck.csv")
    assert (report["is_deck"], report["not_understood"], len(report["cards"])) == (True, [], 2)


def test_compare_shows_an_edit_on_the_same_positions(run, report_of, tmp_path):
    old = written(tmp_path / "old.json", [GOAT, TORTOISE, SINGE, ROCKFALL, BANE])
    edited = [GOAT, TORTOISE | {"cost": "5G"}, SINGE, ROCKFALL, BANE | {"text": "Exile target Goat."}]
    new = written(tmp_path / "new.json", edited)
    report = report_of(new, "--compare", old)
    comparison = report["comparison"]
    assert report | {"comparison": None} == report_of(new)
    assert [(each["kind"], each["card"]) for each in comparison["fixed_findings"]] == [("dead-card", "Wyrm Bane")]
    cards = {card["name"]: card for card in comparison["cards"]}
    assert cards["Hill Tortoise"]["edits"] == [{"what": "cost", "old": "{3}{G}", "new": "{5}{G}"}]
    (playable,) = [change for change in cards["Hill Tortoise"]["changes"] if change["what"] == "playable"]
    assert int(playable["old"][:-1]) > int(playable["new"][:-1])
    untouched = [
        change["what"] for name in ("Yard Goat", "Rockfall") for change in cards.get(name, {}).get("changes", ())
    ]
    assert [what for what in untouched if what.startswith("play")] == []
    gated = [run("audit", a, "--compare", b, "--fail-on=new", *QUICK)[0] for a, b in ((new, old), (old, new))]
    assert gated == [0, 1]
    assert "Nothing changed." in run("audit", new, "--compare", new, *QUICK)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.json"], "absent.json"),
        (["set.json", "--set", "zzz"], "no card is from the set 'zzz'"),
        (["both.json"], "one game, and this has magic and naruto"),
        (["set.json", "--against", "naruto.json"], "naruto.json has naruto cards"),
        (["set.json", "--out", "set.json"], "cannot be written"),
        (["set.json", "--fail-on", "new"], "needs --compare"),
        (["lands.txt"], "no card to audit"),
    ],
)
def test_bad_input(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    for name, cards in (("set", [GOAT]), ("naruto", CLEAN["naruto"]), ("both", [GOAT, *CLEAN["naruto"]])):
        written(tmp_path / f"{name}.json", cards)
    (tmp_path / "lands.txt").write_text("20 Forest\n")
    status, _, errors = run("audit", *arguments, *QUICK)
    assert (status, message in errors) == (2, True), errors


def test_the_seed_decides_the_positions():
    first, second = (figures(audited([GOAT, SINGE], seed=seed, positions=2), "Quick Singe") for seed in (1, 2))
    assert first != second


def test_a_broken_card_file_is_not_also_blamed_as_a_deck(run, write):
    status, _, error = run("audit", write("cards:\n\t- name: Goat\n", "set.yaml"))
    assert (status, "not tabs" in error, "unknown card" in error) == (2, True, False)


def test_a_set_of_the_known_cards_needs_no_file(run, report_of, tmp_path):
    cards = written(tmp_path / "all.json", [GOAT | {"set": "one"}, SINGE | {"set": "two"}])
    assert [card["name"] for card in report_of("--set", "two", "--cards", cards)["cards"]] == ["Quick Singe"]
    assert run("audit")[0] == 2
