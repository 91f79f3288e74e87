"""Cards that are alike or unlike one another, and cards that change places."""

import pytest

import legalplay
from tests.games.naruto.scenes import GORO, HOTARU, MINORU, after, answering, exchange, jutsu, ninja, obj, size, unread


def zones(position, *ids):
    return [position.describe(id)["zone"] for id in ids]


@pytest.mark.parametrize(
    ("letters", "words", "holds"),
    [
        ("FFW", "2 or more Chakras with the same Symbol", True),
        ("FEW", "2 or more Chakras with the same Symbol", False),
        ("FEW", "3 or more Chakras with different Symbols", True),
        ("FFW", "3 or more Chakras with different Symbols", False),
        ("FFW", "Chakras with 2 different names", True),
        ("FFF", "Chakras with 2 different names", False),
    ],
)
def test_cards_are_counted_by_what_they_share(letters, words, holds):
    assert size(after(f"Effect: If you have {words}, you win 1 Battle Reward.", pay=letters), "A", "rewards") == holds


def test_only_cards_that_can_make_up_the_number_are_offered():
    offered = []

    def chooser(choice):
        offered.append(list(choice.options))
        return choice.options[0]

    position = after("Effect: Discard 2 of your Chakras with the same name.", chooser, pay="FWW")
    assert zones(position, "c1", "c2", "c3") == ["chakra", "discard", "discard"]
    assert not any("c1" in option for options in offered for option in options)


def test_a_price_of_unlike_cards_must_be_there_in_full():
    text = "Effect: You can discard 2 of your Chakras with different Symbols. In that case, you win 1 Battle Reward."
    assert [size(after(text, pay=letters), "A", "rewards") for letters in ("FF", "FW")] == [0, 1]


def test_the_same_name_is_unread_where_it_may_be_an_earlier_cards():
    assert unread(jutsu("Target: 1 Ninja\nEffect: Discard 2 of your Chakras with the same name."))


def test_a_ninja_is_exchanged_with_a_card_out_of_play():
    text = "Effect: Exchange the user with 1 Ninja card in your Discard Pile."
    position = after(text, A={"discard": [obj("old", GORO)]})
    assert zones(position, "hotaru", "old") == ["discard", "battlefield"]


def test_the_opponent_does_the_same_with_their_own_cards():
    text = "Effect: Move 1 Ninja card in your Discard Pile to your hand. Your opponent can do the same."
    position = after(text, A={"discard": [obj("own", HOTARU)]}, B={"discard": [obj("other", MINORU)]})
    assert zones(position, "own", "other") == ["hand", "hand"]


@pytest.mark.parametrize(("guess", "won"), [("jutsu", 1), ("ninja", 0)])
def test_a_card_type_is_guessed_from_those_offered(guess, won):
    text = (
        "Effect: Guess Ninja or Jutsu and reveal the top card of your Deck. If you guessed right, win 1 Battle Reward."
    )
    assert size(after(text, answering(type=guess)), "A", "rewards") == won


@pytest.mark.parametrize(("theirs", "won"), [("1/0", (1, 0)), ("3/0", (0, 0)), ("5/0", (0, 1))])
def test_the_player_who_reveals_the_dearer_card_wins(theirs, won):
    text = (
        "Effect: Each player reveals the top card of their Deck. "
        "The player who revealed the card with the higher Entrance cost wins 1 Battle Reward."
    )
    decks = [{"deck": [obj(id, ninja(cost=cost, name=id))]} for id, cost in (("own", "3/0"), ("other", theirs))]
    position = after(text, A=decks[0], B=decks[1])
    assert (size(position, "A", "rewards"), size(position, "B", "rewards")) == won


def test_a_card_enters_play_with_coins():
    text = "Effect: Move 1 Ninja card in your Discard Pile to your Village with 2 Growth coins on it."
    assert after(text, A={"discard": [obj("old", GORO)]}).describe("old")["coins"] == {"Growth": 2}


@pytest.mark.parametrize(("letters", "zone"), [("F", "battlefield"), ("FF", "hand")])
def test_one_instruction_takes_the_place_of_another_of_any_kind(letters, zone):
    text = "Target: 1 Ninja\nEffect: Injure the target. If you have 2 or more Chakras, move it to the hand instead."
    position = after(text, targets=["goro"], pay=letters)
    assert (zones(position, "goro"), position.describe("goro")["injured"]) == ([zone], zone != "hand")


def test_both_ninjas_are_the_two_that_were_named():
    text = "Target: 1 Ninja\nEffect: Heal the user. Heal the target. Then, injure both Ninjas."
    assert all(after(text, targets=["goro"]).describe(id)["injured"] for id in ("goro", "hotaru"))


def test_a_jutsu_is_found_by_the_ninja_that_it_requires():
    piles = [
        obj(id, jutsu(f'Requirements: "{name}"\nEffect: Draw 1 card.', name=id))
        for id, name in (("x", HOTARU), ("y", GORO))
    ]
    text = "Effect: Move all Jutsu cards that require the user from your Discard Pile to your hand."
    assert zones(after(text, A={"discard": piles}), "x", "y") == ["hand", "discard"]


def test_targets_that_must_be_alike_constrain_each_other():
    twins = [obj(id, ninja(cost="7/0", name=id)) for id in ("x", "y")]
    card = jutsu("Target: 2 of your Ninjas with the same Entrance cost\nEffect: Heal the target.")
    plays = legalplay.plays(exchange(card, allies=twins), "j")
    assert {play.targets for play in plays} == {(("x", "y"),)}


def test_one_player_makes_two_piles_and_the_other_takes_one():
    text = (
        "Effect: Reveal the top 3 cards of your Deck. Your opponent splits them into 2 piles. "
        "Move 1 pile to your Chakra area and the other pile to your Discard Pile."
    )
    asked = []

    def chooser(choice):
        asked.append((choice.player, choice.kind))
        return 2 if choice.kind == "option" else ("d1",)

    position = after(text, chooser, A={"deck": [obj(f"d{number}", GORO) for number in (1, 2, 3)]})
    assert zones(position, "d1", "d2", "d3") == ["discard", "chakra", "chakra"]
    assert asked == [("B", "objects"), ("A", "option")]


@pytest.mark.parametrize(("pays", "hurt"), [(True, False), (False, True)])
def test_an_optional_instruction_can_be_bought_off(pays, hurt):
    text = "Effect: You can injure the user unless your opponent discards 1 card."
    position = after(
        text,
        lambda choice: pays if choice.player == "B" and choice.kind == "optional" else choice.options[0],
        B={"hand": [obj("x", GORO)]},
    )
    assert position.describe("hotaru")["injured"] == hurt
