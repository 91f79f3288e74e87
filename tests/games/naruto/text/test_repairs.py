"""A synonym, a misprint or a small word too many or too few is read as the plain wording is."""

import pytest

from tests.games.naruto.scenes import clauses, jutsu, mission, ninja, unread


def meaning(card):
    assert not unread(card)
    return [line for clause in clauses(card) for line in clause.meaning]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("Inflict 1 Damage to the user.", "Give 1 Damage to the user."),
        ("Raise your Turn Marker by 2.", "Increase your Turn Marker by 2."),
        ("The user acquires +2/+1.", "The user gets +2/+1."),
        ("Discard the top 2 cards in your own Deck.", "Discard the top 2 cards of your Deck."),
        ("Search 1 Client card in your Deck and discard it.", "Search for 1 Client card in your Deck and discard it."),
        ("Reveal the top card of your Deck discard it.", "Reveal the top card of your Deck, discard it."),
        ("Heal every Nijna in the user's Team.", "Heal every Ninja in the user's Team."),
        (
            "The user's Jutsu cards cannot be negated this turn.",
            "Jutsu cards used by the user cannot be negated this turn.",
        ),
        ("Draw 2 cards from your Deck.", "Draw 2 cards."),
        ("Draw X cards. X = your Turn Marker - 3.", "Draw X cards. X = your Turn Marker minus 3."),
        (
            "Draw X cards. X = your Turn Marker divided by 3 (round up).",
            "Draw X cards. X = your Turn Marker divided by 3, rounded up.",
        ),
        (
            "Discard cards from the top of your opponent's Deck equal to the user's Support.",
            "Discard the top X cards of your opponent's Deck. X = the user's Support.",
        ),
        (
            "Place the same number of Growth coins as your Battle Rewards on the user.",
            "Place X Growth coins on the user. X = the number of your Battle Rewards.",
        ),
        (
            "Injure 1 Ninja. That Ninja's Hand cost has to be 1 or higher.",
            "Injure 1 Ninja with a Hand cost of 1 or more.",
        ),
        (
            "Heal the user. This effect can only be applied if you have no Chakra.",
            "If you have no Chakra, heal the user.",
        ),
        ("Move 1 of your discarded cards to your hand.", "Move 1 card in your Discard Pile to your hand."),
        (
            "Move 1 Client card or 1 Mission card in your Deck to your hand.",
            "Move 1 Client or Mission card in your Deck to your hand.",
        ),
    ],
)
def test_a_loose_effect_means_what_the_plain_one_does(loose, plain):
    assert meaning(jutsu(f"Effect: {loose}")) == meaning(jutsu(f"Effect: {plain}"))


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        (
            "Any Ninja that receives Damage due to a Jutsu card is removed from the game.",
            "When a Ninja receives Damage due to a Jutsu card, it is removed from the game.",
        ),
        (
            "While a player has no Battle Rewards, the Ninjas that player controls get +0/+1.",
            "While you have no Battle Rewards, Ninjas you control get +0/+1.\n"
            "While your opponent has no Battle Rewards, Ninjas your opponent controls get +0/+1.",
        ),
        (
            "This Ninja cannot be healed. Additionally, when this Ninja is charged, draw 1 card.",
            "This Ninja cannot be healed.\nWhen this Ninja is charged, draw 1 card.",
        ),
        (
            "If you have no Chakra, you can discard 1 card at the end of your turn to heal this Ninja.",
            "At the end of your turn, if you have no Chakra, you can discard 1 card to heal this Ninja.",
        ),
    ],
)
def test_a_loose_ability_means_what_the_plain_one_does(loose, plain):
    assert meaning(ninja(loose)) == meaning(ninja(plain))


@pytest.mark.parametrize(
    "card",
    [
        jutsu("Effect: Search your Deck for 2 Client cards. Then, shuffle your Deck."),
        jutsu("Effect: Heal every Ninja that received Damage due to the Showdown this turn."),
        jutsu("Effect: Negate 1 Jutsu card with an Entrance cost of 2 or less."),
        jutsu("Effect: Flip a coin. Heal the user. If heads, this effect is negated."),
        jutsu("Effect: Move 1 card your Discard Pile."),
        mission("Target: 1 Ninja\nEffect: If the target is Blocking, draw 2 cards."),
    ],
)
def test_text_that_could_only_be_misread_is_unread(card):
    assert unread(card)
