"""Win rates from self-play."""

import csv
import json
import random

import pytest

import legalplay
from legalplay.agents import load_node
from legalplay.audit import audit
from legalplay.audit.plan import AuditPlan, Games, Result, Side
from legalplay.audit.selfplay.outliers import outliers
from legalplay.audit.selfplay.playing import decks_for, game_tasks, play_games
from legalplay.audit.totals import Totals
from legalplay.cards.loading import starter_cards

from .pools import CLEAN, audited, figures, magic, written

# Large creatures end a game soon.
OGRES = [magic(f"Ogre {n}", "2R" if n % 2 else "2G", "Creature - Ogre", pt="5/2") for n in range(6)]
WINNER = magic("Last Word", "1", "Sorcery", "Target opponent loses 20 life.")
USELESS = magic("Wyrm Bane", "R", "Instant", "Exile target Dragon.")
RIDDLE = magic("Riddle", "G", "Sorcery", "Juggle thrice.")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out = tmp_path_factory.mktemp("played")
    return audited([*OGRES, USELESS, RIDDLE], games=10, out=out), out


def test_win_rates_are_in_the_report_and_the_sheet(played):
    report, out = played
    games, ogre = report["games"], figures(report, "Ogre 0")
    assert (games["played"], games["finished"], games["first_player"]["n"]) == (10, 10, 10)
    assert sum(pair["win_rate"]["n"] for pair in games["color_pairs"]) == 20
    assert [pair["name"] for pair in games["color_pairs"]] == ["red-green"]
    assert ogre["win_rate"]["low"] <= ogre["win_rate"]["share"] <= ogre["win_rate"]["high"]
    assert ogre["cast"]["n"] == ogre["win_rate"]["n"] and ogre["cast"]["share"] > 0.5
    with (out / "cards.csv").open(encoding="utf-8-sig") as sheet:
        rows = {row["name"]: row for row in csv.DictReader(sheet)}
    assert float(rows["Ogre 0"]["win_rate"]) == ogre["win_rate"]["share"]
    unrated = [(rows[name]["win_rate"], rows[name]["unrated"]) for name in ("Wyrm Bane", "Riddle")]
    assert unrated == [("", "never used"), ("", "not understood")]


def test_any_number_of_workers_plays_the_same_games(played):
    assert json.dumps(audited([*OGRES, USELESS, RIDDLE], games=10, workers=2)) == json.dumps(played[0])


def test_an_interruption_keeps_the_games_and_the_same_command_resumes(played, tmp_path):
    def interrupt(stage, done, total):
        if stage == "Playing games":
            raise KeyboardInterrupt

    audited([*OGRES, USELESS, RIDDLE], games=10, out=tmp_path, progress=interrupt)
    report = json.loads((tmp_path / "audit.json").read_text())
    assert (report["games"]["played"], report["notices"]) == (5, ["It was interrupted after 5 of 10 games."])
    assert audited([*OGRES, USELESS, RIDDLE], games=10, out=tmp_path) == played[0]
    assert not list(tmp_path.glob("unfinished*"))


def test_a_sealed_deck_has_two_colors_a_curve_and_their_lands():
    cards = tuple(card for card in starter_cards() if card.game == "magic" and "Basic" not in card.faces[0].type_line)
    plan = AuditPlan(side := Side("starter", cards), side, 0, 1)
    basics = {"Plains": "white", "Island": "blue", "Swamp": "black", "Mountain": "red", "Forest": "green"}
    for deck in (deck for number in range(5) for deck in decks_for(plan, number)):
        spells, colors = [card for card in deck.cards if plan.auditor.is_on_curve(card)], set(deck.name.split("-"))
        assert (len(deck.cards), len(spells), len(colors)) == (40, 23, 2)
        assert {basics[card.name] for card in deck.cards if card.name in basics} == colors
        assert sum(plan.auditor.cost(card) <= 3 for card in spells) >= 10


def test_both_versions_are_played_on_the_same_seeds():
    old = legalplay.load_cards(*OGRES, WINNER | {"text": "Target opponent loses 1 life."})
    report = audited([*OGRES, WINNER], games=6, compare=old)
    (shift,) = [each for each in report["comparison"]["win_rates"] if each["edited"]]
    assert (shift["name"], shift["new"]) == ("Last Word", figures(report, "Last Word")["win_rate"]["share"])
    assert shift["low"] < shift["change"] < shift["high"]
    same = audited(OGRES, games=2, compare=legalplay.load_cards(*OGRES))["comparison"]
    assert [key for key, value in same.items() if value] == ["old", "same_positions"]


def test_given_decks_have_match_ups_and_count_stopped_games(run, write, tmp_path):
    cards = written(tmp_path / "set.json", [*OGRES, WINNER, RIDDLE | {"text": "You gain 5 life. Juggle thrice."}])
    lists = {"words": "20 Last Word\n20 Forest", "ogres": "20 Ogre 0\n20 Forest", "riddles": "20 Riddle\n20 Forest"}
    words, ogres, riddles = (write(text, f"{name}.txt") for name, text in lists.items())
    quick = ("--games", 4, "--positions", 1, "--workers", 1, "--json")
    games = json.loads(run("audit", cards, "--deck", words, "--deck", ogres, *quick)[1])["games"]
    assert [(each["deck"], each["win_rate"]["share"]) for each in games["match_ups"]] == [("ogres", 0), ("words", 1)]
    assert json.loads(run("audit", words, ogres, "--cards", cards, *quick)[1])["games"] == games
    games = json.loads(run("audit", riddles, "--against", ogres, "--cards", cards, *quick)[1])["games"]
    assert games["endings"]["unknown"] == games["stopped_by"]["juggle thrice"] > 0
    assert run("audit", cards, "--deck", words)[0] == run("audit", cards, words, *quick)[0] == 2


def test_an_outlier_is_one_that_luck_cannot_explain():
    cards = tuple(legalplay.load_cards(*OGRES))
    plan, totals = AuditPlan(side := Side("ogres", cards), side, 0, 1, games=Games(5)), Totals()
    totals.add(play_games(plan, next(game_tasks(plan, totals))))

    def with_wins(wins, games, green=500):
        more, rng = Totals(), random.Random(0)
        rates = {card.name: rng.randrange(-20, 20) + (green if "G" in card.faces[0].cost else 500) for card in cards}
        tallies = {f"new card {name}": {"won": n, "lost": 1000 - n, "used": 900} for name, n in rates.items()}
        tallies["new card Ogre 0"] = {"won": wins, "lost": games - wins, "used": games}
        more.add(Result(tallies=tallies, examples=totals.examples))
        return list(outliers(plan, more))

    (strong,), (weak,) = with_wins(140, 200), with_wins(60, 200)
    assert (strong.kind, strong.card, weak.kind) == ("too-strong", "Ogre 0", "too-weak")
    assert f"which {load_node(strong.witness.game).winner} plays it and wins" in strong.witness.shows
    assert with_wins(26, 40) == with_wins(5400, 10000) == []
    assert "Ogre 0" not in [each.card for each in with_wins(700, 1000, green=700)]


def test_naruto_plays_too():
    assert audit(legalplay.load_cards(*CLEAN["naruto"]), positions=1, workers=1, games=2)["games"]["finished"] == 2
