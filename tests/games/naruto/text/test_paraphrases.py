"""Loose wordings are read as the plain ones are, and those that would be misread are not read at all."""

import pytest

from tests.games.naruto.scenes import clauses, jutsu, mission, ninja, unread


def meaning(card):
    assert not unread(card)
    return [line for clause in clauses(card) for line in clause.meaning]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        ("Immediately draw 1 card.", "Draw 1 card."),
        ("Move your Turn Marker down to 2.", "Set your Turn Marker to 2."),
        ("Heal 1 Ninja with the <<Calm>> effect.", "Heal 1 Ninja with the [Calm] effect."),
        ("Each player looks at the opponent's hand.", "Each player looks at their opponent's hand."),
        ("Pick 1 Ninja and heal it.", "Select 1 Ninja and heal it."),
        ("Draw 1 card for each of your injred Ninjas.", "Draw 1 card for each of your injured Ninjas."),
        ("You and your opponent each draw 3 cards.", "Each player draws 3 cards."),
        ("Your opponent earns 3 Battle Rewards.", "Your opponent wins 3 Battle Rewards."),
        ("No Mission cards can be played this turn.", "Mission cards cannot be played this turn."),
        ("The user does not receive Damage this turn.", "The user cannot receive Damage this turn."),
        ("Prevent all Damage the user would receive this turn.", "The user cannot receive Damage this turn."),
        ("The user has its Support reduced to 1 this turn.", "The user's Support becomes 1 this turn."),
        ("The user's Combat and Support are swapped.", "Switch the user's Combat and Support."),
        ("The user's Power is increased by 3/1.", "The user gets +3/+1."),
        ("The user loses 2 Combat.", "The user gets -2 Combat."),
        ("The user gains 2 Growth coins.", "Place 2 Growth coins on the user."),
        ('Heal every "Lava" Combat Attribute Ninja.', 'Heal every Ninja with a "Lava" Combat Attribute.'),
        (
            "Look at your opponent's hand and discard 2 cards from it.",
            "Look at your opponent's hand and discard 2 cards from your opponent's hand.",
        ),
        (
            "Move 1 Ninja to its owner's hand with a Hand cost of 1.",
            "Move 1 Ninja with a Hand cost of 1 to its owner's hand.",
        ),
        ("Draw X cards, X = your Turn Marker.", "Draw X cards. X = your Turn Marker."),
        ("If your hand is empty, draw 1 card.", "If you have no cards in your hand, draw 1 card."),
        ("If your Deck has 9 or less cards, draw 1 card.", "If you have 9 or less cards in your Deck, draw 1 card."),
        (
            "If your Turn Marker exceeds your opponent's, draw 1 card.",
            "If your Turn Marker is higher than your opponent's Turn Marker, draw 1 card.",
        ),
        (
            "If you have at least 3 more Ninjas than your opponent, draw 1 card.",
            "If you have 3 or more Ninjas than your opponent, draw 1 card.",
        ),
        (
            "Your opponent cannot play Missions or deploy Ninjas or draw cards.",
            "Your opponent cannot play Missions or deploy Ninjas and your opponent cannot draw cards.",
        ),
        (
            "Discard the top card of your Deck. Discard 2 additional cards.",
            "Discard the top card of your Deck. Discard the top 2 cards of your Deck.",
        ),
        (
            "Place 2 Growth coins on the user. Remove 1 of those coins.",
            "Place 2 Growth coins on the user. Remove 1 Growth coin from the user.",
        ),
        ("Heal another Ninja in the same Team.", "Heal another Ninja in the user's Team."),
        (
            "Heal a Back Ninja and a Head Ninja opposing the user.",
            "Heal a Back Ninja opposing the user and a Head Ninja opposing the user.",
        ),
        ("Discard 1 Ninja card and/or 1 Client.", "Discard up to 1 Ninja card and up to 1 Client."),
        ("Any Team cannot Block this turn.", "Ninjas cannot Block this turn."),
        ("The user's Team gets +3 Mental Power.", "The user's Team gets +3 Team Mental Power."),
    ],
)
def test_an_effect_is_read_like_its_plain_form(loose, plain):
    assert meaning(jutsu(f"Effect: {loose}")) == meaning(jutsu(f"Effect: {plain}"))


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        (
            "Once per turn, during your Mission Phase, you can heal 1 Ninja.",
            "During your Mission Phase, you can heal 1 Ninja.",
        ),
        ("This Ninja gets +0/+4 when Blocking.", "This Ninja gets +0/+4 while Blocking."),
        ("When this Ninja's Team wins a Battle, heal it.", "When this Ninja's Team wins any Victory, heal it."),
        ("When this Ninja is unblocked, heal it.", "When this Ninja Attacks and is not Blocked, heal it."),
        ("When your opponent Attacks, draw 1 card.", "When your opponent sends a Team out to Attack, draw 1 card."),
        ("This Ninja cannot leave play due to Jutsus.", "This Ninja cannot be removed from play due to Jutsus."),
        (
            "The Support of Head Ninjas becomes 1 and its effect text is negated.",
            "The Support of Head Ninjas becomes 1 and the effect text of Head Ninjas is negated.",
        ),
        (
            "When a Ninja is discarded by a Jutsu, or injured by a Mission, draw 1 card.",
            "When a Ninja is discarded by a Jutsu or when a Ninja is injured by a Mission, draw 1 card.",
        ),
        (
            "Growth coins on this Ninja provide an additional +0/+2.",
            "This Ninja gets +0/+2 for each Growth coin on this Ninja.",
        ),
        ("Your maximum hand size is 9.", "Your maximum hand size is increased by 3."),
        ("Your opponent must pay 2 more Chakra to play a Jutsu.", "Your opponent's Jutsus cost 2 more."),
        (
            "[EOJ] (0): If you have no Chakra, draw 1 card. Then, heal 1 Ninja.",
            "[EOJ] (0): If you have no Chakra, draw 1 card and heal 1 Ninja.",
        ),
    ],
)
def test_an_ability_is_read_like_its_plain_form(loose, plain):
    assert meaning(ninja(loose)) == meaning(ninja(plain))


@pytest.mark.parametrize(
    "text",
    [
        "Effect: Your opponent discards 1 card of your choice.",
        "Effect: Discard 1 of your opponent's Ninjas of their choice.",
        "Effect: Draw 1 card. Discard an additional card.",
        "Effect: Both Ninjas cannot Block this turn.",
        "Effect: While Battling, your Ninjas get +4/+0 during this turn.",
        "Target: Every card in a player's Discard Pile\nEffect: Remove the target from the game.",
        "Target: Every injured Ninja\nEffect: Attach this card to the target.",
        "Effect: Attach this card to 2 of your Ninjas.",
    ],
)
def test_what_would_be_misread_is_unread(text):
    assert unread(mission(text))
