"""The loose wording of early sets: what it means, and what it must not be taken to mean."""

import pytest

from tests.games.naruto.scenes import after, answering, clauses, jutsu, mission, ninja, obj, size, triggered, unread


def meaning(card):
    assert not unread(card)
    return [line for clause in clauses(card) for line in clause.meaning]


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        (
            "Heal 1 Ninja. Remove 2 of the Ninjas in your hand from the game.",
            "Heal 1 Ninja. Remove 2 Ninjas in your hand from the game.",
        ),
        (
            "You can draw 3 cards. If you choose to draw, heal 1 Ninja.",
            "You can draw 3 cards. If you do, heal 1 Ninja.",
        ),
        ("Your Ninjas cannot Block during the following turn.", "Your Ninjas cannot Block during the next turn."),
        ("Shuffle both Decks.", "Each player shuffles their Deck."),
        (
            "If your Discard Pile has 3 or more Jutsu cards, draw 1 card.",
            "If there are 3 or more Jutsu cards in your Discard Pile, draw 1 card.",
        ),
        (
            "Draw 1 card for each of your Teams that wins a Victory this turn.",
            "When 1 of your Teams wins a Victory this turn, draw 1 card.",
        ),
    ],
)
def test_an_effect_is_read_like_its_plain_form(loose, plain):
    assert meaning(jutsu(f"Effect: {loose}")) == meaning(jutsu(f"Effect: {plain}"))


@pytest.mark.parametrize(
    ("loose", "plain"),
    [
        (
            "At the end of the turn, if this Ninja is sent out to Block, draw 2 cards.",
            "At the end of the turn, if this Ninja was sent out to Block this turn, draw 2 cards.",
        ),
        (
            "When this Ninja is healthy and is sent out to Block, draw 2 cards.",
            "While this Ninja is healthy, when it is sent out to Block, draw 2 cards.",
        ),
        (
            "During your Mission Phase, discard 3 of your Chakras to draw 2 cards.",
            "During your Mission Phase, you can discard 3 of your Chakras to draw 2 cards.",
        ),
        ("When 1 of your Ninjas gets injured, draw 2 cards.", "When 1 of your Ninjas is injured, draw 2 cards."),
        (
            "While you have no Chakra, if this Ninja is sent out to Block, you can draw 2 cards.",
            "While you have no Chakra, when this Ninja is sent out to Block, you can draw 2 cards.",
        ),
        (
            "When this Ninja Blocks, heal it. At the end of the same turn, draw 2 cards.",
            "When this Ninja Blocks, heal it. At the end of the turn, draw 2 cards.",
        ),
        (
            "Neither player can draw cards while they have 2 or more Clients.",
            "While you have 2 or more Clients, you cannot draw cards. "
            "While your opponent has 2 or more Clients, your opponent cannot draw cards.",
        ),
    ],
)
def test_an_ability_is_read_like_its_plain_form(loose, plain):
    assert meaning(ninja(loose)) == meaning(ninja(plain))


def test_a_ninja_named_after_a_hand_is_looked_at_is_in_that_hand():
    text = "Effect: Look at your opponent's hand and remove every Ninja from the game."
    position = after(text, B={"hand": [obj("held", ninja())]})
    assert [position.describe(id)["zone"] for id in ("held", "goro")] == ["removed", "battlefield"]


def test_a_ninja_named_after_cards_were_shown_could_be_either():
    assert unread(mission('Effect: Reveal the top 4 cards of your Deck. Discard every "Mist" Ninja.'))


def test_in_play_does_not_describe_battle_rewards():
    text = "Effect: Remove all of your opponent's in-play Clients or Battle Rewards from the game."
    assert size(after(text, B={"rewards": [obj("won", ninja())]}), "B", "rewards") == 0


def test_a_card_that_is_set_aside_to_be_used_can_be_played_from_there():
    text = (
        "When this Ninja Blocks, remove 1 Jutsu card in your hand from the game. "
        "This Ninja can use that Jutsu card regardless of its Requirements during this turn."
    )
    assert "played from the removed-from-game area" in " ".join(meaning(ninja(text)))


@pytest.mark.parametrize(("side", "drawn"), [("heads", 2), ("tails", 0)])
def test_a_trigger_waits_for_one_side_of_a_coin(side, drawn):
    watcher = obj("w", ninja("When you flip a coin due to 1 of your effects, if the result is heads, draw 2 cards."))
    position = after("Effect: Flip a coin.", answering(chance=side), A={"village": [watcher]})
    assert size(triggered(position) if drawn else position, "A", "hand") == drawn
    assert drawn or not position.state.get("waiting")


def test_the_player_chooses_among_the_teams_that_fit():
    asked = []

    def last(choice):
        asked.append(choice.kind)
        return choice.options[-1]

    homes = [obj(id, ninja(name=id)) for id in ("one", "two")]
    after("Effect: Place the user in your Stand-By Team as a Back Ninja.", last, A={"village": homes})
    assert "team" in asked


def test_no_ninja_is_still_battling_at_the_end_of_the_turn():
    assert unread(ninja("At the end of your turn, if this Ninja is opposed, draw 2 cards."))
