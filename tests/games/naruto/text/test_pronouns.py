"""A pronoun means a card of which its sentence can be true."""

import pytest

from tests.games.naruto.scenes import (
    GORO,
    MINORU,
    activate,
    after,
    answering,
    exchange,
    injured,
    jutsu,
    ninja,
    obj,
    power,
    size,
    use,
)
from tests.stories import played, zone


def used(text, **keys):
    return played(exchange(allies=[obj("n", ninja(f"[EOJ] (0): {text}"))], **keys), activate("n"), answering())


@pytest.mark.parametrize("deed", ["Discard 1 card in your hand", "Reveal the top card of your Deck"])
def test_a_card_in_a_pile_does_not_get_power(deed):
    position = used(f"{deed}. In that case, it gets +2/+0 during this turn.", A={"hand": [GORO]})
    assert power(position, "n") == (5, 2)


def test_a_revealed_card_is_tested_and_the_target_is_injured():
    text = "Target: 1 Ninja\nEffect: Reveal the top card of your Deck. If it is a Ninja card, injure it."
    assert injured(after(text, targets=["goro"], A={"deck": [GORO, GORO]}), "goro")


@pytest.mark.parametrize(("top", "hurt"), [(GORO, True), ("Firm Footing", False)])
def test_a_drawn_card_is_tested_and_not_the_target(top, hurt):
    text = "Target: 1 Ninja\nEffect: Draw 1 card. If it is a Ninja card, injure the target."
    assert injured(after(text, targets=["goro"], A={"deck": [top, top]}), "goro") == hurt


def test_the_number_in_x_is_that_of_the_card_shown():
    text = "Reveal the top card of your Deck. This Ninja gets +X/+0, where X = its Entrance cost."
    assert power(used(text, A={"deck": [obj("top", ninja(cost="6/0")), GORO]}), "n") == (9, 2)


def test_a_closing_condition_is_not_what_the_pronoun_before_it_means():
    position = used("Select 1 of your opponent's Head Ninjas. It gets +4/+0 as long as this Ninja is in play.")
    assert power(position, "n") == (3, 2)
    assert power(position, "minoru")[0] == power(exchange(), "minoru")[0] + 4


def test_them_is_the_cards_that_both_players_selected():
    text = "Effect: Your opponent selects 1 of their Head Ninjas and you select 1 of your Ninjas. Discard them."
    position = after(text)
    assert zone(position, "minoru") == zone(position, "hotaru") == "discard"


@pytest.mark.parametrize("willing", "AB")
def test_each_player_is_paid_for_their_own_deed(willing):
    def chooser(choice):
        return choice.player == willing if choice.kind == "optional" else choice.options[0]

    play = jutsu("Effect: Each player can discard 1 card. If they do, they draw 3 cards.")
    position = played(exchange(A={"hand": [obj("j", play), GORO]}, B={"hand": [MINORU]}), use(), chooser)
    assert [size(position, player, "hand") for player in "AB"] == [3 if player == willing else 1 for player in "AB"]


@pytest.mark.parametrize(("side", "drawn"), [("heads", 3), ("tails", 0)])
def test_a_sentence_between_two_cases_belongs_to_the_first(side, drawn):
    text = "Effect: Flip a coin. If heads, draw 1 card. Then, draw 2 cards. If tails, heal the user."
    assert size(after(text, answering(chance=side)), "A", "hand") == drawn
