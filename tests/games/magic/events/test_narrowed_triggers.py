"""Triggers that ask more of their event, or remember part of it."""

import pytest

import legalplay
from tests.games.magic.fact_cards import later, start
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    ids,
    life,
    one_by_one,
    played_out,
    resolved,
)
from tests.stories import reloaded


@pytest.mark.parametrize(
    ("event", "plays", "times"),
    [
        ("~ is dealt 3 or more damage", [aimed("zap", "it")], 1),
        ("~ is dealt 4 or more damage", [aimed("zap", "it")], 0),
        ("you cast a spell other than your first spell each turn", ["cast treat", "cast muster", "cast study"], 2),
        ("the second spell of a turn is cast", ["cast treat", "cast muster", "cast study"], 1),
        ("another creature leaves the battlefield, if it didn't die", [aimed("zap", "cub")], 0),
        ("a creature dies, if it wasn't sacrificed", [aimed("zap", "cub")], 1),
        ("one or more cards are put into your graveyard from your hand or library", ["cast study"], 0),
        ("a goaded creature dies", [aimed("taunt", "cub"), aimed("zap", "cub"), aimed("slay", "ogre")], 1),
        (
            "another creature enters, if it doesn't have the same name as another creature you control",
            ["cast muster", "cast treat"],
            1,
        ),
    ],
)
def test_what_narrows_a_trigger(event, plays, times):
    hand = ["Zap", "Slay", "Treat", "Muster", "Study", "Taunt"]
    before = start(f"Whenever {event}, you gain 1 life.", A={"hand": hand, "battlefield": ["Cub", "Ogre"]})
    assert life(one_by_one(before, *plays), "A") == 20 + times


def test_that_many_is_what_the_trigger_counted():
    text = "Whenever another creature dies, if it had one or more +1/+1 counters on it, draw that many cards."
    before = start(text, A={"hand": ["Slay"], "battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}}]})
    assert len(ids(played_out(before, aimed("slay", "cub")), "A", "hand")) == 3


def test_this_combat_ends_with_the_combat():
    text = "At end of combat, if ~ attacked or blocked this combat, you gain 1 life."
    assert life(later(start(text), 4, attacking=[1]), "A") == 21


def test_attacking_is_told_from_other_tapping():
    text = "Whenever a creature becomes tapped, if it isn't being declared as an attacker, you gain 1 life."
    assert life(later(start(text), 2, attacking=[1]), "A") == 20


@pytest.mark.parametrize(("ability", "total"), [("{T}: Scry 1.", 20), ("{0}: Scry 1.", 21)])
def test_an_activation_without_tapping(ability, total):
    text = (
        f"Whenever a player activates an artifact's ability without {{T}} in its activation cost, you"
        f" gain 1 life.\n{ability}"
    )
    assert life(played_out(start(text, "Artifact"), {"source": "it"}), "A") == total


def test_the_damage_that_a_dead_creature_was_dealt():
    text = "When ~ dies, if 3 or more damage was dealt to it this turn, you gain 1 life."
    before = start(text, A={"hand": ["Zap", "Slay"]})
    assert [life(played_out(before, aimed(spell, "it")), "A") for spell in ("zap", "slay")] == [21, 20]


def test_only_a_final_chapter_is_heard():
    saga = {"name": "Tale", "type": "Enchantment — Saga", "text": "I — Scry 1.\nII — Scry 1.", "cost": "{0}"}
    tale = {"id": "tale", "card": {"name": "Tale", "faces": [saga]}}
    text = "Whenever the final chapter ability of a Saga you control resolves, you gain 1 life."
    begun = played_out(start(text, A={"hand": [tale]}), "cast tale")
    assert (life(begun, "A"), life(later(begun, 4), "A")) == (20, 21)


def test_an_attack_on_you_is_counted():
    text = (
        "Whenever an opponent attacks with creatures, if two or more of those creatures are attacking"
        " you and/or planeswalkers you control, you gain 9 life."
    )
    assert [
        life(later(start(text, "Enchantment", B={"battlefield": [cubs]}), 3, attacking=[2]), "A")
        for cubs in ("Cub", "2 Cub")
    ] == [18, 25]


def test_the_exploited_creature_is_read_as_it_was():
    text = "Exploit\nWhen ~ exploits a creature, you gain life equal to the exploited creature's power."
    before = start(text, zone="hand", A={"battlefield": [{"card": "Cub", "counters": {"+1/+1": 3}}]})
    assert life(played_out(before, "cast it", answering(("cub",))), "A") == 25


def test_a_delayed_ability_waits_for_control_to_be_lost():
    text = "Gain control of target creature until end of turn. When you lose control of the creature, you gain 3 life."
    stolen = played_out(start(text, "Instant", "hand", B={"battlefield": ["Cub"]}), aimed("it", "cub"))
    assert [life(each, "A") for each in (stolen, later(stolen, 2), later(stolen, 4))] == [20, 23, 23]


@pytest.mark.parametrize(("early", "zone"), [(False, "exile"), (True, "battlefield")])
def test_control_that_was_already_lost_is_not_lost_again(early, zone):
    text = (
        "{0}: Put target creature card from a graveyard onto the battlefield under your control. When"
        " you lose control of ~, exile that creature."
    )
    stacked = legalplay.apply(start(text, A={"hand": ["Slay"], "graveyard": ["Cub"]}), aimed("it", "cub"))
    assert "cub" in ids(played_out(stacked if early else played_out(stacked), aimed("slay", "it")), "A", zone)


def test_a_loss_of_control_is_awaited_only_after_a_later_return():
    text = (
        "Whenever another creature dies, return that card to the battlefield under your control at the"
        " beginning of the next end step. Sacrifice the creature when you lose control of ~."
    )
    returned = later(played_out(start(text, A={"hand": ["2 Slay"], "battlefield": ["Cub"]}), aimed("slay", "cub")), 3)
    assert "cub" in ids(returned, "A", "battlefield")
    assert "cub" in ids(played_out(returned, aimed("slay-2", "it")), "A", "graveyard")


@pytest.mark.parametrize(
    ("play", "buried"),
    [
        (aimed("blade", "ogre"), ["cub"]),
        (aimed("smash", "blade"), ["blade", "cub", "smash"]),
        (aimed("slay", "cub"), ["cub", "slay"]),
    ],
)
def test_an_attachment_becomes_unattached(play, buried):
    text = "Whenever ~ becomes unattached from a permanent, sacrifice that permanent.\nEquip {0}"
    table = Table(Blade=("Artifact — Equipment", text), Smash=("Instant", "Destroy target artifact."))
    before = table(
        A={"hand": ["Smash", "Slay"], "battlefield": ["Cub", "Ogre", {"card": "Blade", "attached_to": "cub"}]}
    )
    assert ids(played_out(before, play), "A", "graveyard") == buried


SECOND_TIME = "{0}: You gain 1 life if this is the second time this ability has resolved this turn."


@pytest.mark.parametrize(("before", "waiting", "total"), [(0, 1, 20), (1, 1, 21), (0, 2, 21), (0, 3, 21), (2, 2, 21)])
def test_resolutions_are_counted_after_the_source_has_left(before, waiting, total):
    position = one_by_one(start(SECOND_TIME, A={"hand": ["Zap"]}), *["activate it"] * before)
    for _ in range(waiting):
        position = legalplay.apply(position, "activate it")
    gone = resolved(legalplay.apply(position, aimed("zap", "it")))
    assert ids(gone, "A", "battlefield") == []
    assert life(played_out(reloaded(gone, Table(It=SECOND_TIME).cards)), "A") == total


def test_resolutions_are_counted_apart_for_each_object_that_a_card_has_been():
    blink = ("Instant", "Exile target creature, then return it to the battlefield under its owner's control.")
    position = Table(It=SECOND_TIME, Blink=blink)(A={"battlefield": ["It"], "hand": ["Blink", "Zap"]})
    for spell in ("blink", "zap"):
        position = resolved(legalplay.apply(legalplay.apply(position, "activate it"), aimed(spell, "it")))
    assert life(played_out(position), "A") == 20


def test_no_mana_was_spent_on_a_card_that_a_trigger_returns():
    mimic = (
        "You may have ~ enter as a copy of any creature on the battlefield with mana value less than or equal to"
        " the amount of mana spent to cast ~."
    )
    raiser = "When ~ enters, return target creature card from your graveyard to the battlefield."
    before = Table(Mimic=mimic, Raiser=("Enchantment", raiser))(A={"hand": ["Raiser"], "graveyard": ["Mimic"]})
    assert ids(played_out(before, "cast raiser"), "A", "battlefield") == ["mimic", "raiser"]
