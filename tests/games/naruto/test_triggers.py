"""Triggered effects, delayed effects and replacements."""

import pytest

from legalplay import apply, plays, resolve
from legalplay.cards.loading import starter_cards
from tests.games.naruto.scenes import (
    GORO,
    answering,
    chakra,
    exchange,
    injured,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    use,
)
from tests.stories import codes, played, reloaded, zone

HIT = jutsu("Target: 1 Ninja\nEffect: Give 1 Damage to the target.")
SMASH = jutsu("Target: 1 Ninja\nEffect: Give 2 Damage to the target.")


def waiting(position):
    return [record["source"] for record in position.to_dict().get("waiting", [])]


def declared(position):
    (play,) = plays(position)
    return played(position, play)


def test_a_trigger_waits_to_be_declared_with_its_targets_before_anything_else():
    position = scene({"hand": [obj("n", "Akane Needlepoint"), *chakra("FF")]}, {"village": [obj("goro", GORO)]})
    deployed = apply(position, {"source": "n", "action": "deploy"})
    assert [(play.action, play.targets) for play in plays(deployed)] == [("trigger", (("goro",),))]
    assert codes(deployed, {"source": "c2", "action": "charge"}) == ["source.trigger_waiting"]
    assert power(declared(reloaded(deployed, starter_cards())), "goro") == (3, -1)


def test_a_trigger_with_no_target_is_dropped():
    position = scene({"hand": [obj("n", "Akane Needlepoint"), *chakra("F")]})
    assert waiting(apply(position, {"source": "n", "action": "deploy"})) == []


def test_a_trigger_with_a_cost_may_be_passed_up():
    text = "When this Ninja is deployed, you can pay 1 Chakra. In that case, draw 1 card."
    position = scene({"hand": [obj("n", ninja(text)), obj("spare", GORO)], "chakra": chakra("F")})
    deployed = apply(position, {"source": "n", "action": "deploy"})
    assert zone(apply(deployed, {"source": "n", "action": "trigger"}), "c1") == "discard"
    assert waiting(apply(deployed, {"source": "spare", "action": "charge"})) == []


def test_the_attackers_triggers_are_declared_first():
    watcher = ninja("When a player plays a Jutsu card, draw 1 card.")
    made = apply(exchange(HIT, allies=[obj("ours", watcher)], foes=[obj("theirs", watcher)]), use("goro"))
    assert (waiting(made), made.priority) == (["ours", "theirs"], "A")
    assert apply(made, {"source": "ours", "action": "trigger"}).priority == "B"


@pytest.mark.parametrize(
    ("opening", "fires"),
    [
        ("When a card is discarded from your Chakra area", True),
        ("When a card is discarded from your opponent's Chakra area", False),
        ("When a Jutsu card is moved to your Chakra area", True),
        ("When 1 of your Ninjas uses a Fire Jutsu", True),
        ("When 1 of your Ninjas uses a Water Jutsu", False),
        ("When a Ninja is injured by the effect of your Jutsu cards", True),
        ("When a Ninja is injured by your opponent's effects", False),
        ("When a Ninja receives any Damage due to the Showdown", False),
        ("When a Ninja receives any Damage during the Exchange of Jutsu", True),
        ("When this Ninja Blocks or when a Ninja is injured", True),
        ("When a Ninja Blocks or when this Ninja is injured", False),
        ("While this Ninja is injured, each time a Ninja is injured", False),
        ("While this Ninja is healthy, each time a Ninja is injured", True),
    ],
)
def test_what_fires_when_a_jutsu_is_paid_for_and_injures_a_ninja(opening, fires):
    hit = jutsu("Target: 1 Ninja\nEffect: Give 1 Damage to the target.", "1")
    made = apply(exchange(hit, "F", allies=[obj("n", ninja(f"Valid: {opening}, draw 1 card."))]), use("goro"))
    after = made if waiting(made) else resolve(made).position
    assert waiting(after) == ["n"] * fires
    assert not plays(after).unknown


def test_one_or_more_fires_once():
    wave = jutsu("Target: Every Ninja opposing the user\nEffect: Injure the target.")
    for opening, times in (("When a Ninja is injured", 2), ("When 1 or more Ninjas are injured", 1)):
        position = exchange(wave, allies=[obj("n", ninja(f"{opening}, draw 1 card."))])
        assert waiting(played(position, use(["minoru", "goro"]))) == ["n"] * times


def test_a_trigger_remembers_how_much_damage_fired_it():
    mirror = ninja("Valid: When a Ninja receives Damage, draw that many cards.")
    after = played(exchange(SMASH, allies=[obj("n", mirror)]), use("goro"))
    assert size(declared(after), "A", "hand") == 2


def test_a_ninja_that_has_left_play_still_knows_whom_it_opposed():
    avenger = ninja("When this Ninja is discarded, injure target opposing Ninja.")
    after = played(exchange(SMASH, foes=[obj("n", avenger)]), use("n"))
    assert injured(declared(after), "hotaru")


def test_an_effect_that_cannot_be_duplicated_counts_once():
    banner = mission("Permanent\nEffect: Your Ninjas get +1/+0. This effect cannot be duplicated.")
    assert power(scene({"village": [obj("goro", GORO), banner, banner]}), "goro") == (5, 0)


def test_a_delayed_effect_keeps_the_sentences_that_follow_on_from_it():
    trap = jutsu("Effect: During this turn, when a Ninja is injured, flip a coin. If it's heads, draw 1 card.")
    position = played(exchange(trap, A={"hand": [obj("j", trap), obj("hit", HIT)]}), use())
    fired = played(position, use("goro", source="hit"))
    assert (size(fired, "A", "hand"), size(declared(fired), "A", "hand")) == (0, 1)


@pytest.mark.parametrize(
    ("text", "flip", "area", "hurt"),
    [
        ("When this Ninja is discarded, move it to its owner's hand instead.", "heads", "hand", False),
        ("When this Ninja is discarded due to the Showdown, move it to your hand instead.", "heads", "discard", False),
        ("If this Ninja would receive any Damage, prevent that Damage.", "heads", "battlefield", False),
        (
            "When this Ninja receives Damage, flip a coin. If it's heads, reduce the Damage by 1.",
            "heads",
            "battlefield",
            True,
        ),
        (
            "When this Ninja receives Damage, flip a coin. If it's heads, reduce the Damage by 1.",
            "tails",
            "discard",
            False,
        ),
        ("This Ninja cannot be removed from play due to Damage.", "heads", "battlefield", True),
        (
            "This Ninja cannot receive any Damage or be injured by your opponent's effects.",
            "heads",
            "battlefield",
            False,
        ),
        ("Revitalize", "heads", "deck", False),
    ],
)
def test_what_becomes_of_a_ninja_that_is_given_2_damage(text, flip, area, hurt):
    after = played(exchange(SMASH, foes=[obj("n", ninja(text))]), use("n"), answering(chance=flip))
    assert (zone(after, "n"), injured(after, "n")) == (area, hurt)
