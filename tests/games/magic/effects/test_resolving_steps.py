"""One test for each step and note of resolving a spell or ability. docs/resolving-magic.md lists them."""

import pytest

import legalplay
from tests.games.magic.resolving_stories import after, asked, cast, ids, life, resolved, table
from tests.stories import zone

CUB = {"battlefield": ["Cub"]}


def test_nothing_happens_when_every_target_is_illegal():
    waiting = legalplay.apply(table("Tap target creature. You gain 7 life.", B=CUB), "cast trick -> [cub]")
    resolution = resolved(waiting.move("cub", "hand"))
    assert resolution.outcome == "failed"
    assert life(resolution.position) == [20, 20]
    assert zone(resolution.position, "trick") == "graveyard"


@pytest.mark.parametrize(("rules", "kind"), [("classic", "countered"), ("current", "failed")])
def test_only_the_classic_rules_call_that_countered(rules, kind):
    waiting = legalplay.apply(table("Tap target creature.", B=CUB, rules=rules), "cast trick -> [cub]")
    assert resolved(waiting.move("cub", "hand")).events[0].kind == kind


def test_an_illegal_target_is_not_affected():
    before = table("Tap two target creatures. You gain 7 life.", B={"battlefield": ["Cub", "Ox"]})
    waiting = legalplay.apply(before, "cast trick -> [cub, ox]").move("cub", "hand").move("cub", "battlefield")
    resolution = resolved(waiting)
    assert resolution.outcome == "partial"
    assert [resolution.position.describe(id)["tapped"] for id in ("cub", "ox")] == [False, True]
    assert life(resolution.position) == [27, 20]


def test_an_illegal_target_is_not_looked_up():
    before = table("Target player gains life equal to target creature's toughness.", B=CUB)
    resolution = resolved(legalplay.apply(before, "cast trick -> [A] [cub]").move("cub", "exile"))
    assert (resolution.outcome, life(resolution.position)) == ("partial", [20, 20])


def test_instructions_are_followed_in_the_order_written():
    library = {"library": ["Cub", "Ox"]}
    assert ids(after("Draw a card, then mill a card.", A=library), "A", "hand") == ["cub"]
    assert ids(after("Mill a card, then draw a card.", A=library), "A", "hand") == ["ox"]


@pytest.mark.parametrize(("rider", "place"), [("", "battlefield"), (" It can't be regenerated.", "graveyard")])
def test_later_text_forbids_regeneration(rider, place):
    shielded = {"battlefield": [{"card": "Cub", "regenerates": 1}]}
    assert zone(after("Destroy target Bear." + rider, "cast trick -> [cub]", B=shielded), "cub") == place


def test_later_text_redirects_a_countered_spell():
    text = "Counter target spell. If you do, put it on the bottom of its owner's library"
    text += " instead of into its owner's graveyard."
    end = after(text, "cast trick -> [cub]", B={"library": ["Ox"]}, stack=[{"card": "Cub", "controller": "B"}])
    assert ids(end, "B", "library") == ["ox", "cub"]


@pytest.mark.parametrize(("mine", "total"), [([], 21), (["Relic"], 26)])
def test_later_text_replaces_earlier_text(mine, total):
    end = after("You gain 1 life. If you control an artifact, you gain 6 life instead.", A={"battlefield": mine})
    assert life(end) == [total, 20]


def test_a_choice_is_made_only_when_it_is_needed():
    resolution = cast(
        table("Draw two cards, then discard a card.", A={"library": ["Cub", "Ox"]}), "cast trick", ("ox",)
    )
    assert list(resolution.choices[0][0].options) == [("cub",), ("ox",)]
    assert ids(resolution.position, "A", "hand") == ["cub"]


def test_a_choice_must_be_legal():
    before = table("Sacrifice a creature.", A={"battlefield": ["2 Cub", "Relic"]})
    with pytest.raises(legalplay.LegalplayError, match="not a legal answer"):
        cast(before, "cast trick", ("relic",))


def test_an_impossible_option_is_not_offered():
    resolution = cast(table("You may sacrifice an artifact. If you do, you gain 9 life."))
    assert (asked(resolution), life(resolution.position)) == ([], [20, 20])


def test_the_active_player_chooses_first_and_all_then_act_at_once():
    herds = {name: {"battlefield": ["2 Cub"]} for name in "ABC"}
    resolution = cast(table("Each player sacrifices a Bear.", active="B", priority="A", **herds))
    assert asked(resolution) == [("B", "sacrifice"), ("C", "sacrifice"), ("A", "sacrifice")]
    assert [len(ids(resolution.position, name, "battlefield")) for name in "ABC"] == [1, 1, 1]


def test_last_known_information_of_a_target():
    grown = {"battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}, "owner": "A"}]}
    text = "Destroy target Bear. Its controller loses life equal to its toughness."
    assert life(after(text, "cast trick -> [cub]", B=grown)) == [20, 15]


def test_last_known_information_of_a_source():
    text = "{0}: Trick deals damage equal to its power to each opponent."
    before = table(text, type="Creature — Imp", pt="1/1", zone="battlefield").update("trick", counters={"+1/+1": 4})
    waiting = legalplay.apply(before, "activate trick").move("trick", "graveyard")
    assert life(resolved(waiting).position) == [20, 15]


def test_last_known_information_of_a_token_that_has_ceased_to_exist():
    text = "Sacrifice Trick: It deals damage equal to its power to each opponent."
    before = table(text, type="Creature — Imp", pt="3/1", zone="battlefield").update("trick", token=True)
    end = cast(before, "activate trick").position
    assert (life(end), ids(end, "A", "graveyard"), ids(end, "A", "exile")) == ([20, 17], [], [])


def test_mana_abilities_are_activated_just_before_a_payment():
    text = "Destroy target creature unless its controller pays {2}."
    end = after(text, "cast trick -> [cub]", B={"battlefield": ["Cub", "2 Field"]})
    assert zone(end, "cub") == "battlefield"
    assert [end.describe(id)["tapped"] for id in ("field", "field-2")] == [True, True]


def test_a_payment_may_be_declined():
    text = "Destroy target creature unless its controller pays {1}."
    end = after(text, "cast trick -> [cub]", False, B={"battlefield": ["Cub", "Field"]})
    assert (zone(end, "cub"), end.describe("field")["tapped"]) == ("graveyard", False)


def test_a_spell_is_cast_during_resolution_when_the_text_says_so():
    text = "You may cast a creature spell from your hand without paying its mana cost. You gain 1 life."
    end = after(text, A={"hand": ["Ox"]}, active="B", priority="A")
    assert (zone(end, "ox"), zone(end, "trick"), life(end)) == ("stack", "graveyard", [21, 20])
    assert zone(resolved(end).position, "ox") == "battlefield"


def test_nobody_may_act_in_the_middle_of_a_resolution():
    before = table("Target opponent sacrifices a creature.", B={"battlefield": ["Cub", "Ox"], "hand": ["Zap"]})
    resolution = cast(before, "cast trick -> [B]", ("ox",))
    assert asked(resolution) == [("B", "sacrifice")]
    assert (zone(resolution.position, "ox"), resolution.position.priority) == ("graveyard", "A")


def test_state_based_actions_wait_until_the_end():
    text = "Trick deals 3 damage to target creature. Put two +1/+1 counters on that creature."
    assert zone(after(text, "cast trick -> [cub]", B=CUB), "cub") == "battlefield"


def test_an_ability_ceases_to_exist():
    before = table("{0}: You gain 2 life.", type="Artifact", zone="battlefield")
    end = cast(before, "activate trick").position
    assert (len(end.pieces), zone(end, "trick"), life(end)) == (len(before.pieces), "battlefield", [22, 20])


def test_an_instant_goes_to_its_owners_graveyard():
    before = table("", stack=[{"card": "Zap", "controller": "A", "owner": "B", "targets": [["B"]]}])
    assert ids(resolved(before).position, "B", "graveyard") == ["zap"]


def test_a_copy_may_have_new_targets_and_then_ceases_to_exist():
    text = "Copy target spell. You may choose new targets for the copy."
    copied = after(text, "cast trick -> [zap]", "B", stack=[{"card": "Zap", "controller": "B", "targets": [["A"]]}])
    resolution = resolved(copied)
    assert life(resolution.position) == [20, 18]
    assert "graveyard" in " ".join(event.message for event in resolution.events if event.subject == "zap-copy")
    assert ids(resolution.position, "A", "graveyard") == ["trick"]


def test_a_copy_of_a_permanent_spell_becomes_a_token():
    copied = after("Copy target spell.", "cast trick -> [ox]", stack=[{"card": "Ox", "controller": "B"}])
    token = resolved(copied).position.describe("ox-copy")
    assert (token["zone"], token["controller"], token["token"]) == ("battlefield", "A", True)


def test_a_permanent_enters_under_the_spells_controller():
    end = resolved(table("", stack=[{"card": "Ox", "controller": "A", "owner": "B"}])).position
    assert ids(end, "A", "battlefield") == ["ox"]


def test_an_aura_enters_attached_to_its_target():
    text = "Enchant creature\nEnchanted creature gets +0/+7."
    assert after(text, "cast trick -> [cub]", type="Enchantment — Aura", B=CUB).describe("cub")["toughness"] == 9


def test_an_effect_that_is_not_understood_is_never_skipped():
    resolution = cast(table("You gain 3 life. Juggle your lands."))
    assert (resolution.outcome, life(resolution.position)) == ("unknown", [20, 20])
    assert "juggle" in resolution.unknown.lower()
