"""What `edges` derives from a card. The expected answers here are worked out from the rules, not by the engine."""

import json
import subprocess
import sys

import pytest

import legalplay
from legalplay.cards.loading import starter_cards
from legalplay.edges import edges
from legalplay.testing import run_scenario

STARTERS = starter_cards()


def derived(name):
    return edges(STARTERS.find_in_any_game(name), effects=False)


def invented(text, type="Instant", cost="1R", **keys):
    (card,) = legalplay.load_cards({"name": "Trial Card", "cost": cost, "type": type, "text": text, **keys})
    return edges(card, effects=False)


def case_for(found, *words):
    (case,) = [case for case in found.cases if all(word in case.covers[0] for word in words)]
    return case


def statuses(found, *words):
    return {entry.status for entry in found.coverage if all(word in f"{entry.play}: {entry.goal}" for word in words)}


def step(case, key):
    return [step for step in case.steps if key in step][-1]


def objects(case, player, zone):
    return {item["id"]: item for item in case.position["players"][player].get(zone, ())}


def printed(case, id):
    players = case.position["players"].values()
    (item,) = [it for keys in players for zone in keys.values() if type(zone) is list for it in zone if it["id"] == id]
    return item["card"]["faces"][0]


def test_the_mana_is_just_enough_and_then_one_short():
    found = derived("Last Appointment")
    enough, short = case_for(found, "legal: just enough"), case_for(found, "one mana short")
    assert (len(objects(enough, "A", "battlefield")), step(enough, "count")["is"]) == (3, 1)
    assert (len(objects(short, "A", "battlefield")), step(short, "count")["is"]) == (2, 0)
    assert (short.steps[0]["step"], short.rules) == ("cost", ("601.2h",))


def test_each_clause_of_a_description_is_missed_alone_and_by_the_least_amount():
    found = derived("Last Appointment")  # nonblack creature with toughness 5 or less
    assert printed(case_for(found, "legal: just enough"), "target-1")["fields"]["toughness"] == "5"
    tough, black = (
        printed(case_for(found, "one that is", word), "decoy-1") for word in ("not where", ": one that is black")
    )
    assert (tough["fields"]["toughness"], tough["fields"].get("colors")) == ("6", None)
    assert (black["fields"]["toughness"], black["fields"]["colors"]) == ("5", ["B"])


def test_any_target_has_no_candidates_only_when_the_players_are_shielded():
    case = case_for(invented("~ deals 2 damage to any target."), "no candidates")
    assert [printed(case, id)["text"] for id in ("decree-1", "decree-2")] == ["You have shroud."] * 2
    assert step(case, "targets")["are"] == []


def test_x_is_tried_at_its_least_and_at_its_most():
    found = derived("Hail of Rivets")  # {X}{1}{R}{R}
    least, most, beyond = (case_for(found, it) for it in ("X at its least", "legal: just", "X one above"))
    assert (least.steps[0]["legal"]["x"], len(objects(least, "A", "battlefield"))) == (0, 3)
    assert (most.steps[0]["legal"]["x"], len(objects(most, "A", "battlefield"))) == (2, 5)
    assert (beyond.steps[0]["illegal"]["x"], beyond.position) == (3, most.position)


def test_a_freely_chosen_x_in_naruto_is_at_least_one():
    found = derived("Rising Kiln")
    assert case_for(found, "X at its least").steps[0]["legal"]["x"] == 1
    assert case_for(found, "X one below").steps[0]["illegal"]["x"] == 0
    assert len(objects(case_for(found, "one Chakra short"), "A", "chakra")) == 2


def test_a_kicker_that_changes_the_target_gets_cases_of_its_own():
    text = "Kicker {2}\nDestroy target artifact. If this spell was kicked, instead destroy target creature."
    found = invented(text)
    plain, kicked = (next(c for c in found.cases if c.covers[0].endswith(end)) for end in ("enough", "for kicker"))
    assert printed(plain, "target-1")["type"] == "Artifact"
    assert printed(kicked, "target-1")["type"].startswith("Creature")
    assert len(objects(kicked, "A", "battlefield")) == 4


def test_every_mode_is_used_and_every_limit_on_modes_is_broken():
    found = derived("Harbormaster's Orders")
    legal = [case.steps[0]["legal"]["modes"] for case in found.cases if "just enough" in case.covers[0]]
    assert {mode for modes in legal for mode in modes} == {1, 2, 3, 4}
    wrong = {tuple(case.steps[0]["illegal"]["modes"]) for case in found.cases if case.kind == "modes"}
    assert wrong == {(1,), (1, 2, 3), (1, 1), (5,)}


def test_a_least_cost_and_the_order_of_tax_and_rebate():
    found = derived("Ebb Away")  # {U}: a rebate taken before the tax would be lost
    assert len(objects(case_for(found, "least cost of three"), "A", "battlefield")) == 2
    assert "legal" in case_for(found, "tax and a rebate").steps[0]


@pytest.mark.parametrize("check", ["target.targetable", "target.matches", "target.stayed"])
def test_each_check_on_a_target_fails_alone(check):
    alone = case_for(derived("Last Appointment"), f"{check}: fails alone")
    assert step(alone, "resolve") == {"resolve": "failed", "failing": [check]}
    assert step(alone, "zones")["zones"]["target-1"] == "battlefield"
    partly = case_for(derived("Scatter Coals"), f"{check}: fails alone")
    assert step(partly, "resolve") == {"resolve": "partial", "failing": [check]}
    assert [keys["damage"] for keys in step(partly, "objects")["objects"].values()] == [0, 1]


def test_a_spell_that_fails_does_nothing_untargeted():
    found = derived("Step Behind the Curtain")
    assert step(case_for(found, "undisturbed"), "players")["players"]["A"]["life"] == 21
    assert step(case_for(found, "the target leaves"), "players")["players"]["A"]["life"] == 20


def test_narutos_checks_on_the_user_and_the_source():
    jutsu = derived("Cinder Flick")
    for check in ("user.requirements", "source.in_play"):
        assert step(case_for(jutsu, f"{check}: fails alone"), "resolve")["failing"] == [check]
    assert statuses(jutsu, "user.on_battlefield: fails alone") == {"unreachable"}
    assert statuses(derived("Firm Footing"), "user.on_battlefield: fails alone") == {"covered"}
    assert statuses(derived("Sayo Kitewright"), "source.healthy_or_valid") == {"covered"}
    valid = derived("Raiden Bellringer")
    assert statuses(valid, "source.healthy_or_valid") == {"unreachable"}
    assert step(case_for(valid, "the source is injured"), "resolve") == {"resolve": "resolved"}


def test_what_cannot_be_reached_is_reported_with_its_cause():
    (entry,) = [e for e in derived("Marginal Notes").coverage if e.play == "cast" and "target.stayed" in e.goal]
    assert (entry.status, entry.note) == ("unreachable", "the target is a player")


def test_a_condition_is_met_exactly_and_then_missed_by_one():
    text = "{1}: You gain 1 life. Activate only if you control three or more creatures."
    found = invented(text, "Enchantment")
    met, missed = case_for(found, "activate 1: legal"), case_for(found, "source.condition")
    extras = [[id for id in objects(case, "A", "battlefield") if "extra" in id] for case in (met, missed)]
    assert list(map(len, extras)) == [3, 2]


def test_a_trigger_with_a_target_is_a_way_to_play_the_card():
    case = case_for(derived("Ferry Pilot"), "trigger 1: legal")
    assert objects(case, "B", "battlefield")["target-1"]["tapped"]


def test_what_depends_on_unread_text_gets_no_case_but_is_reported():
    found = invented("Whistle a tune about target creature's grandmother, for each colour of the wind.")
    assert {step(case, "resolve")["resolve"] for case in found.cases if case.kind == "resolution"} == {"failed"}
    (entry,) = [entry for entry in found.coverage if "undisturbed" in entry.goal]
    assert (entry.status, entry.note.partition(":")[0]) == ("not found", "not understood")


@pytest.mark.parametrize(
    ("cost", "text"), [("{999999}", "Draw a card."), ("R", "Destroy 500 target creatures."), ("", "Draw a card.")]
)
def test_a_card_that_cannot_be_staged_is_reported(cost, text):
    found = invented(text, cost=cost)
    assert found.coverage
    assert "covered" not in statuses(found, "legal")


def test_a_case_needs_no_card_but_the_one_under_test():
    card = STARTERS.find_in_any_game("Grim Barter")
    cases = edges(card).cases
    assert len(cases) > 20
    for case in cases:
        run_scenario(json.loads(json.dumps(case.to_dict())), legalplay.CardPool.of([card]))


def test_the_seed_varies_the_incidentals_but_not_the_goals():
    card = STARTERS.find_in_any_game("Barnyard Scuffle")
    runs = [edges(card, seed=seed) for seed in (0, 0, 1, 2)]
    assert runs[0] == runs[1]
    assert runs[0].cases != runs[2].cases or runs[0].cases != runs[3].cases
    assert len({run.coverage for run in runs}) == 1


def test_bad_input():
    with pytest.raises(legalplay.InputError, match="expected a card"):
        edges("Ebb Away")


def test_importing_the_package_does_not_import_the_tool():
    code = "import legalplay, sys; print([name for name in sys.modules if 'edges' in name or 'staging' in name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
