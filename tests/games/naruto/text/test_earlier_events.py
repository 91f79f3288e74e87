"""Any event can be asked about later in the turn, and a replacement knows the size of its event."""

import pytest

import legalplay
from legalplay.games.naruto.state.durations import after_the_turn
from legalplay.model.pool import CardPool
from tests import stories
from tests.games.naruto.scenes import (
    GORO,
    activate,
    after,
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
    triggered,
    use,
)


def zone(position, id):
    return position.describe(id)["zone"]


@pytest.mark.parametrize(
    ("deed", "question", "holds"),
    [
        ("Discard 2 of your Chakras", "2 or more cards were moved to your Discard Pile this turn", True),
        ("Discard 1 of your Chakras", "2 or more cards were moved to your Discard Pile this turn", False),
        ("Draw 3 cards", "you drew 3 or more cards this turn", True),
        ("Draw 2 cards", "you drew 3 or more cards this turn", False),
        ("Your opponent draws 3 cards", "you drew a card this turn", False),
        ("Your opponent draws 1 card", "you did not draw a card this turn", True),
        ("Injure the user. Heal the user", "you healed 1 or more Ninjas this turn", True),
        ("Heal the user", "you healed 1 or more Ninjas this turn", False),
        ("Give 1 Damage to the user", "the user received Damage due to a Jutsu card this turn", True),
        ("Injure the user", "the user received Damage due to a Jutsu card this turn", False),
    ],
)
def test_an_earlier_event_is_a_fact(deed, question, holds):
    position = after(f"Effect: {deed}. If {question}, you win 1 Battle Reward.", pay="FFF")
    assert size(position, "A", "rewards") == holds


def test_cards_are_described_by_what_befell_them():
    text = (
        "Effect: Discard 2 of your Chakras. Move all cards that were moved to your Discard Pile this turn to your hand."
    )
    position = after(text, pay="FFF", A={"discard": [obj("old", GORO)]})
    assert (size(position, "A", "hand"), zone(position, "old")) == (2, "discard")


def test_what_has_happened_is_saved_with_the_position():
    asks = ninja("While you have drawn 2 or more cards this turn, this Ninja gets +3/+0.")
    position = after("Effect: Draw 2 cards.", allies=[obj("asks", asks)])
    saved = legalplay.load_position(
        position.to_dict(), CardPool.of({piece.card for piece in position.pieces if piece.card})
    )
    assert power(position, "asks") == power(saved, "asks") == (6, 2)


@pytest.mark.parametrize(("won", "fired"), [(1, 0), (2, 1), (3, 1)])
def test_reaching_a_number_of_rewards_in_a_turn_fires_once(won, fired):
    counts = ninja("When you win 2 or more Battle Rewards in a turn, draw 1 card.")
    position = after("Effect: " + "You win 1 Battle Reward. " * won, allies=[obj("counts", counts)])
    assert len(position.to_dict().get("waiting", ())) == fired


@pytest.mark.parametrize(
    ("text", "damage", "left"),
    [
        ("When this Ninja receives Damage, you can discard 1 of your Chakras to reduce the Damage by 1.", 2, "injured"),
        ("When this Ninja receives Damage, reduce the Damage by 1. Then, draw 2 cards.", 1, "healthy"),
        ("When this Ninja receives 2 or more Damage, negate the Damage.", 2, "healthy"),
        ("When this Ninja receives 2 or more Damage, negate the Damage.", 1, "injured"),
    ],
)
def test_a_replacement_keeps_the_amount_of_its_own_event(text, damage, left):
    effect = f"Target: 1 Ninja\nEffect: Give {damage} Damage to the target."
    position = after(effect, targets=["guard"], pay="FF", allies=[obj("guard", ninja(text))])
    assert (zone(position, "guard"), injured(position, "guard")) == ("battlefield", left == "injured")


def test_a_replacement_of_drawing_a_card_applies_to_each_card():
    hoards = ninja("When you would draw a card, place a Growth coin on this Ninja instead.")
    position = after("Effect: Draw 3 cards.", allies=[obj("hoards", hoards)])
    assert (position.describe("hoards")["coins"], size(position, "A", "hand")) == ({"Growth": 3}, 0)


def test_a_replacement_can_leave_an_effect_behind():
    text = "When this Ninja would be injured, draw 1 card instead. In that case, this Ninja gets +2/+0 during the turn."
    position = after("Target: 1 Ninja\nEffect: Injure the target.", targets=["x"], allies=[obj("x", ninja(text))])
    assert power(position, "x") == (5, 2)


def test_a_healed_ninja_may_be_called_injured():
    nurse = ninja("When you heal 1 of your injured Ninjas, you win 1 Battle Reward.")
    position = after("Effect: Injure the user. Heal the user.", allies=[obj("nurse", nurse)])
    assert size(triggered(position), "A", "rewards") == 1


def test_an_effect_that_can_only_be_used_on_a_condition():
    errand = mission("Effect: Draw 1 card. This effect can be used only when you have 2 or more Chakras.")
    for letters, legal in (("F", False), ("FF", True)):
        position = scene({"hand": [obj("m", errand)], "chakra": chakra(letters)})
        assert any(play.action == "mission" for play in legalplay.plays(position, "m")) == legal


def test_it_is_never_the_chakra_that_was_paid():
    grows = ninja("[EOJ] (0): This Ninja gets +1/+0. Discard 2 of your Chakras to place 1 Growth coin on it.")
    position = stories.played(exchange(pay="FF", allies=[obj("x", grows)]), activate("x"), answering())
    assert position.describe("x")["coins"] == {"Growth": 1}


def test_a_ninja_is_not_its_own_teammate():
    sociable = ninja('While this Ninja is in the same Team as a "Genin" Ninja, this Ninja gets +2/+0.')
    assert power(scene({"village": [obj("x", sociable)]}), "x") == (3, 2)


def test_ninjas_compare_by_rank():
    ranks = [obj(rank, ninja(name=rank, characteristics=rank)) for rank in ("Chunin", "Sannin")]
    position = after("Effect: Injure every Ninja with the highest Rank.", allies=ranks)
    assert [injured(position, id) for id in ("hotaru", "Chunin", "Sannin")] == [False, False, True]


def test_a_card_is_put_in_play_in_a_team_from_a_pile():
    text = "Effect: Put 1 Ninja card in play in any position in the user's Team from your Discard Pile."
    position = stories.played(exchange(jutsu(text), A={"discard": [obj("old", GORO)]}), use(), answering())
    assert zone(position, "old") == "battlefield"


def test_the_second_event_of_a_turn_fires_and_no_other():
    counts = ninja("When you draw a card for the second time each turn, this Ninja gets +1/+0.")
    for draws, fired in ((1, 0), (2, 1), (3, 1)):
        position = after("Effect: " + "Draw 1 card. " * draws, allies=[obj("counts", counts)])
        assert len(position.to_dict().get("waiting", ())) == fired


def test_the_last_turn_is_remembered_for_one_turn():
    asks = ninja("If you drew 2 or more cards during the previous turn, this Ninja gets +3/+0.")
    position = after("Effect: Draw 2 cards.", allies=[obj("asks", asks)])
    later = after_the_turn(position)
    assert [power(one, "asks")[0] for one in (position, later, after_the_turn(later))] == [3, 6, 3]
