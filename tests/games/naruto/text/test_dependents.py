"""Words and sentences that take their object or their condition from a neighbour."""

import pytest

from tests.games.naruto.scenes import (
    after,
    card,
    chakra,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    unread,
    use,
)
from tests.games.naruto.turns import attack, battle, block, fates, fighter, later
from tests.stories import played, zone

PLAY = {"source": "m", "action": "mission"}


def holding(text, A=None, B=None):
    return scene({"hand": [obj("m", mission(f"Effect: {text}"))]} | (A or {}), B, turn=9)


def using(text, theirs, *targets):
    return played(battle([fighter("a")], theirs, A={"hand": [obj("j", jutsu(text))]}), use(*targets, user="a"))


def test_a_characteristic_may_be_plural_inside_its_quotes():
    theirs = [fighter("b", traits="Puppet"), fighter("c")]
    position = using('Effect: Injure all of your opponent\'s "Puppets".', theirs)
    assert [position.describe(id)["injured"] for id in "bc"] == [True, False]


def test_this_ninja_on_a_jutsu_is_the_user_even_if_misprinted():
    assert power(using("Effect: Every Ninja in this Nnija's Team gets +2/+0.", [fighter("b")]), "a") == (5, 2)


def test_this_in_play_ninja_is_not_fetched_once_it_has_gone():
    text = "When this Ninja is sent out to Attack, move this in-play Ninja to your hand at the end of the turn."
    for foe, fate in (("1/1", "hand"), ("9/9", "discard")):
        position = scene({"village": [fighter("a", text=text)]}, {"village": [fighter("b", foe)]}, turn=9)
        assert fates(later(position, attack("a"), block(b="a")), "a") == [fate]


def test_that_in_play_client_is_the_one_that_the_condition_found():
    text = (
        'Reveal 1 Client card in your hand. If you have a "Monk" Client in play, '
        'place 1 Growth coin on that in-play "Monk" Client.'
    )
    monk = obj("c", card("Abbot", "Client", "", "0/0", "Fire", characteristics="Monk"))
    assert played(holding(text, {"village": [monk]}), PLAY).describe("c")["coins"] == {"Growth": 1}


def test_of_several_ninjas_that_ninja_is_the_one_that_won():
    text = (
        "Each player selects 1 of their Ninjas. "
        "When either of the Ninjas wins a Victory this turn, that Ninja's controller draws 2 cards."
    )
    position = played(holding(text, {"village": [fighter("a", "5/1")]}, {"village": [fighter("b")]}), PLAY)
    position = later(position, attack("a"), block(b="a"))
    assert [size(position, player, "hand") for player in "AB"] == [2, 1]


def test_only_a_ninja_that_was_brought_in_is_sent_off():
    text = (
        "Effect: Reveal the top card of your Deck. If it is a Ninja card, place it in the user's Team. "
        "At the end of the turn, discard that Ninja."
    )
    for top, fate in ((ninja(), "discard"), (jutsu("Effect: Draw 1 card.", name="Spare"), "deck")):
        assert zone(later(after(text, A={"deck": [obj("top", top), "5 Firm Footing"]})), "top") == fate


@pytest.mark.parametrize(("accepted", "fate"), [(True, "injured"), (False, "healthy")])
def test_if_they_do_not_is_about_what_they_were_told_to_do(accepted, fate):
    text = (
        "At the end of your turn, you can draw 1 card. In that case, your opponent must discard 1 of their Chakras. "
        "If they do not, your opponent injures 1 of their Ninjas."
    )
    position = scene({"village": [fighter("a", text=text)]}, {"village": [fighter("b")]}, turn=9)
    assert fates(later(position, optional=accepted), "b") == [fate]


@pytest.mark.parametrize(("held", "left"), [("F", 1), ("FFF", 1)])
def test_then_spends_what_the_condition_counted(held, left):
    text = "If your opponent has 2 or more Chakras, draw 1 card. Then, discard 2 of your opponent's Chakras."
    assert size(played(holding(text, B={"chakra": chakra(held)}), PLAY), "B", "chakra") == left


def test_only_a_face_down_reward_is_turned_face_up():
    text = (
        "Turn 1 of your Battle Rewards face up. Turn 1 of your Battle Rewards face up. Draw 1 card "
        "for each of your face-up Battle Rewards."
    )
    assert size(played(holding(text, {"rewards": chakra("FFF")}), PLAY), "A", "hand") == 2


def test_no_combat_attribute_is_none_at_all():
    armed = card("Armed", "Ninja", "", "0/0", "Fire", healthy="3/2", injured="1/1", attributes="Weapon")
    position = using("Effect: Every Ninja with no Combat Attribute gets -1/+0.", [obj("b", armed), fighter("c")])
    assert [power(position, id)[0] for id in "bc"] == [3, 2]


@pytest.mark.parametrize(("mates", "combat"), [(("ami", "bo"), 5), (("ami", "cho"), 3)])
def test_an_aside_does_not_end_the_event_and_both_teammates_are_needed(mates, combat):
    text = (
        'When this Ninja is sent out to Attack in the same Team as "Ami" and "Bo", '
        "each Ninja in this Ninja's Team, including this Ninja, gets +2/+0 during this turn."
    )
    team = [fighter("a", text=text, team="t"), *(fighter(id, team="t") for id in mates)]
    position = later(scene({"village": team}, turn=9), attack("a"), turn=9, phase="eoj")
    assert power(position, "ami")[0] == combat


def test_two_verbs_share_a_target():
    position = holding("Place 1 Growth coin on or remove 1 Growth coin from target Ninja.", {"village": [fighter("a")]})
    assert played(position, PLAY | {"modes": [1], "targets": [["a"]]}).describe("a")["coins"] == {"Growth": 1}


def test_the_opponents_head_ninja_is_the_one_in_this_battle():
    position = using("Effect: Give 1 Damage to your opponent's Head Ninja.", [fighter("b"), fighter("c", team="b2")])
    assert [position.describe(id)["injured"] for id in "bc"] == [True, False]


@pytest.mark.parametrize(
    "unclear",
    [
        ninja(
            "During the Exchange of Jutsu, you can discard 1 of your Chakras. In that case, this Ninja's Symbol "
            "is considered to be the same as 1 Ninja Battling against it during this turn."
        ),
        ninja("When this Ninja's Team is Defeated, draw 1 card and this Ninja does not receive Damage."),
        ninja("This Ninja cannot be targeted by Jutsus that share a Symbol with their user."),
        jutsu(
            "Effect: Select 1 Jutsu card in your Discard Pile. During this turn, the user can use the selected "
            "card as if it was in your hand. Then, move it to your Deck."
        ),
        mission(
            "Target: 1 of your Teams\nEffect: During this turn, if the target is sent out to Attack, you select "
            "its Head Ninja."
        ),
        mission("Effect: If you have no face-up Battle Rewards, turn 1 of them face up."),
        mission('Effect: If you control a "Mist" Ninja and a "Sand" Ninja, heal each of them.'),
    ],
)
def test_what_cannot_be_told_is_unread(unclear):
    assert unread(unclear)
