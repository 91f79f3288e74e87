"""How flips are asked about, and text that changes how they fall."""

import pytest

from tests.games.naruto.scenes import after, chakra, injured, jutsu, obj, size
from tests.games.naruto.terms.test_prices import standing


def falling(letters):
    """Return a chooser whose coins fall as the letters say, and which accepts every offer."""
    sides = ({"H": "heads", "T": "tails"}[letter] for letter in letters)
    return lambda choice: (
        next(sides) if choice.kind == "chance" else True if choice.kind == "optional" else choice.options[0]
    )


@pytest.mark.parametrize(
    ("rule", "flips", "heads"),
    [
        ("When you get tails, you can flip the coin again.", "TTHHT", 2),
        ("When you get tails, you can flip it again. This effect can be used once per turn.", "TTHH", 2),
        ("When you get tails, you can discard 1 of your Chakras. In that case, it is treated as heads.", "TTT", 2),
        ("When you get tails, you can discard this card to change the result to heads.", "TTT", 1),
        ("Each time you flip a coin, the first result is considered to be tails.", "HHH", 2),
        ("Each time your opponent flips a coin, the result is considered to be tails.", "HHH", 3),
        ("When you flip a coin and get tails, you can discard 1 Chakra. In that case, flip it again.", "THHH", 3),
        ("All of your coin flips are treated as heads.", "TTT", 3),
    ],
)
def test_a_result_is_changed(rule, flips, heads):
    text = "Effect: Flip a coin 3 times. Draw 1 card for each heads."
    ours = {"village": [standing(rule)], "chakra": chakra("EE"), "hand": [obj("j", jutsu(text))]}
    assert size(after(text, falling(flips), A=ours), "A", "hand") == heads


@pytest.mark.parametrize(
    ("test", "met", "unmet"),
    [
        ("you get heads once", "HTT", "HHT"),
        ("you get heads all 3 times", "HHH", "HHT"),
        ("none of them are tails", "HHH", "THH"),
        ("you get more heads than tails", "HTH", "HTT"),
        ("any of the results is tails", "HHT", "HHH"),
    ],
)
def test_results_are_counted(test, met, unmet):
    text = f"Effect: Flip 3 coins. If {test}, draw 1 card."
    assert [size(after(text, falling(flips)), "A", "hand") for flips in (met, unmet)] == [1, 0]


def test_an_effect_is_repeated_until_tails():
    text = "Effect: Flip a coin. If it's heads, draw 1 card. Repeat this effect until you get tails."
    assert [size(after(text, falling(flips)), "A", "hand") for flips in ("T", "HHT")] == [0, 2]


def test_each_ninja_has_its_own_flip():
    text = "Effect: Flip a coin for each of your opponent's Ninjas. Injure every Ninja that got tails."
    position = after(text, falling("TH"))
    assert (injured(position, "goro"), injured(position, "minoru")) == (True, False)


def test_each_player_has_their_own_flip():
    position = after("Effect: Each player flips a coin. Each player who gets heads draws 1 card.", falling("TH"))
    assert (size(position, "A", "hand"), size(position, "B", "hand")) == (0, 1)


@pytest.mark.parametrize(
    ("text", "flips", "drawn"),
    [
        ("Flip a coin and call heads or tails. If you are correct, draw 1 card.", "H", 1),
        ("Flip a coin and call heads or tails. If you are correct, draw 1 card.", "T", 0),
        ("Flip a coin. Heads: Draw 2 cards. Tails: Draw 1 card.", "T", 1),
        ("Flip a coin for each of your opponent's Ninjas. Draw X cards. X = the number of heads.", "HH", 2),
    ],
)
def test_other_ways_to_flip(text, flips, drawn):
    assert size(after(f"Effect: {text}", falling(flips)), "A", "hand") == drawn


def test_as_many_flips_as_cards_were_discarded():
    text = "Effect: Discard 2 of your Chakras. In that case, flip a coin that many times. Draw 1 card for each heads."
    assert size(after(text, falling("HHH"), A={"chakra": chakra("EEE")}), "A", "hand") == 2
