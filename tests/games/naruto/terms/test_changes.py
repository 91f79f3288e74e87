"""Changes to a card's numbers and words, and cards that stand as Ninjas."""

import pytest

import legalplay
from tests import stories
from tests.games.naruto.scenes import (
    activate,
    after,
    answering,
    exchange,
    jutsu,
    ninja,
    obj,
    power,
    scene,
    size,
    triggered,
    use,
)


def aimed(text, own="", chooser=None, **keys):
    """Use a Jutsu on an opposing Ninja that is 3/2, or 1/1 when injured."""
    foe = obj("foe", ninja(own, name="Foe", characteristics="Sand, Jonin"), **keys)
    position = exchange(jutsu(f"Target: 1 Ninja\nEffect: {text}"), foes=[foe], allies=[obj("n", ninja())])
    return stories.played(position, use("foe", user="n"), chooser or answering())


@pytest.mark.parametrize(
    ("text", "own", "expected"),
    [
        ("The target gets +X/+0. X = the target's injured status Combat value.", "", (4, 2)),
        ("The target's Power becomes its injured status Power.", "", (1, 1)),
        ("The target's injured Power becomes 5/4. Injure the target.", "", (5, 4)),
        ("The target's injured Power becomes 5/4.", "", (3, 2)),
        ("The target's Power becomes 6/6 (Healthy) and 2/0 (Injured). Injure the target.", "", (2, 0)),
        ("The target gets +2/+0. The target's printed Combat and Support values are switched.", "", (4, 3)),
        ("The target's Support becomes 0 and cannot be changed. The target gets +1/+1.", "", (4, 0)),
        ("Add the user's Support to the target's Combat.", "", (5, 2)),
        ("The user gets +4/+4. Switch the Power of the user and the target.", "", (7, 6)),
        (
            "The user's printed Power becomes 7/7. The target becomes a copy of the user.",
            "This Ninja gets +1/+1.",
            (7, 7),
        ),
        ("Change the target's Support to a negative value.", "", (3, -2)),
        ("The target gets +9/-9.", "This Ninja's Combat cannot exceed 5. Its Support cannot be less than 0.", (5, 0)),
        ("Switch the target's healthy and injured Power values. Injure the target.", "", (3, 2)),
        ("Place 2 coins symbolizing +1 Support on the target.", "", (3, 4)),
        ('Place 2 "Dew" coins on the target.', 'Each "Dew" coin on this Ninja is treated as a +2/+0 coin.', (7, 2)),
        ("The target gets +2/-2.", "This Ninja's Power cannot be reduced by your opponent's Jutsu cards.", (5, 2)),
        ("The target gets +2/-2.", "This Ninja's Power cannot be increased.", (3, 0)),
        ("The target gets +2/-2.", "This Ninja's Power cannot be changed by Mission cards.", (5, 0)),
        ("The target gets +2/-2.", "This Ninja's Power cannot be changed.", (3, 2)),
        ("The target's Power becomes 0/0.", "This Ninja's Combat cannot be reduced.", (3, 0)),
        ("Every Ninja gets +1/+1.", "This Ninja cannot get any additional Power.", (3, 2)),
    ],
)
def test_power(text, own, expected):
    assert power(aimed(text, own), "foe") == expected


def test_a_gain_in_power_triggers_once():
    own = "When this Ninja gets additional Power by the effect of a Jutsu card, draw 1 card."
    raised, lowered = (aimed(f"The target gets {bonus}.", own) for bonus in ("+1/+1", "-1/-1"))
    assert (len(raised.state["waiting"]), "waiting" in lowered.state) == (1, False)
    assert size(triggered(raised), "B", "hand") == 1


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("The user's name is treated as the same as the target's.", "names", ["foe"]),
        ("The user is considered to have the name of the target.", "names", ["foe", "trial ninja"]),
        ("The user's characteristics become the same as the target's.", "characteristics", ["jonin", "sand"]),
        ("The user gets 1 of the target's characteristics.", "characteristics", ["genin", "jonin", "leaf", "male"]),
        ('The user\'s Rank becomes "Chunin".', "characteristics", ["chunin", "leaf", "male"]),
        ('The user is not considered to be a "Leaf" Ninja.', "characteristics", ["genin", "male"]),
    ],
)
def test_words(text, key, expected):
    assert aimed(text, "Ambush").describe("n")[key] == expected


def test_text_is_taken_from_a_chosen_card():
    text = "Effect: The user gets the effect text of 1 Ninja card in your Discard Pile during this turn."
    ours = {"hand": [obj("j", jutsu(text))], "discard": [obj("d", ninja("This Ninja gets +5/+0."))]}
    assert power(after(text, A=ours), "hotaru")[0] == power(exchange(), "hotaru")[0] + 5


@pytest.mark.parametrize(
    "text",
    [
        "Place this Jutsu card as a Ninja with Power of 4/1 in any position in the user's Team.",
        'Put this Jutsu in play as a 4/1 "Shade" Ninja in the user\'s Team.',
        'Move this card into the user\'s Team as a Ninja with the following: "[Name: "Shade" / Power: 4/1]".',
    ],
)
def test_a_jutsu_stands_as_a_ninja(text):
    position = after(f"Effect: {text}")
    assert (position.describe("j")["zone"], power(position, "j")) == ("battlefield", (4, 1))


def test_a_jutsu_that_stands_until_it_is_damaged_becomes_chakra():
    text = (
        "Effect: Place this Jutsu card as a Ninja with Power of 2/2 in the user's Team. Send this Jutsu (Ninja) card "
        "to your Chakra area at the end of the turn or when it receives any Damage."
    )
    blow = obj("blow", jutsu("Target: 1 Ninja\nEffect: Give 2 Damage to the target."))
    position = after(text, B={"hand": [blow]}).with_priority("B")
    assert stories.played(position, use("j", source="blow", user="goro")).describe("j")["zone"] == "chakra"


def test_a_copy_has_the_numbers_and_text_of_its_original():
    position = aimed("Place a copy of the target in your Village.", "This Ninja gets +1/+0.")
    (copy,) = (piece.id for piece in position.pieces if piece.zone == "village")
    assert (power(position, copy), position.describe(copy)["controller"]) == ((4, 2), "A")
    assert not legalplay.plays(position).unknown


def test_coins_that_a_later_sentence_describes_all_enter():
    position = after("Effect: Put 2 coins in the user's Team. They are treated as Ninjas with Power of 2/1.")
    assert [power(position, piece.id) for piece in position.pieces if "guise" in piece.state] == [(2, 1)] * 2


def test_a_coin_adds_mental_power():
    assert aimed("Place 2 coins symbolizing +2 Mental Power on the target.").describe("foe")["mental_power"] == 4


def test_a_ninja_that_enters_with_its_text_negated_does_not_trigger():
    text = "Effect: Put 1 Ninja card from your hand in play with its effect text negated."
    hand = [obj("j", jutsu(text)), obj("n", ninja("When this Ninja is put in play, draw 1 card."))]
    position = after(text, A={"hand": hand})
    assert (position.describe("n")["text_negated"], "waiting" in position.state) == (True, False)


@pytest.mark.parametrize(
    ("keyword", "first", "expected"),
    [
        ("Burst", "", 1),
        ("Ambush", "", 0),
        ("Burst", "Discard the top card of your Deck. ", 0),
        ("Burst", "Shuffle your Deck. ", None),
    ],
)
def test_burst_leaves_the_top_card_revealed(keyword, first, expected):
    text = (
        f"{keyword}\n[Mission] (0): {first}If the top card of your Deck is a revealed Jutsu card, move it to your hand."
    )
    position = legalplay.apply(scene({"hand": [obj("n", ninja(text))]}), {"source": "n", "action": "deploy"})
    position = triggered(position) if keyword == "Burst" else position
    resolution = legalplay.resolve(legalplay.apply(position, activate("n")))
    assert (None if resolution.outcome == "unknown" else size(resolution.position, "A", "hand")) == expected


def test_a_ninja_is_deployed_with_the_coins_that_its_text_says():
    position = scene({"hand": [obj("n", ninja("This Ninja is put in play with 2 Growth coins on it."))]})
    assert power(legalplay.apply(position, {"source": "n", "action": "deploy"}), "n") == (5, 4)


def test_a_ninja_that_an_effect_puts_in_play_has_its_coins_too():
    text = "Effect: Put 1 Ninja card from your hand in play."
    hand = [obj("j", jutsu(text)), obj("n", ninja("This Ninja is put in play with 1 Growth coin on it."))]
    assert power(after(text, A={"hand": hand}), "n") == (4, 3)


def test_a_ninja_gains_as_much_as_another():
    own = (
        "When a Ninja Battling against this Ninja gets additional Combat, this Ninja gets the same amount of "
        "additional Combat during this turn."
    )
    position = triggered(aimed("The user gets +3/+1 during this turn.", own))
    assert (power(position, "n"), power(position, "foe")) == ((6, 3), (6, 2))


def test_a_named_effect_of_the_target_is_not_a_second_target():
    position = exchange(jutsu('Target: 1 Ninja\nEffect: Negate the target\'s "Valid" effect text during this turn.'))
    assert legalplay.resolve(legalplay.apply(position, use("goro"))).outcome == "unknown"
