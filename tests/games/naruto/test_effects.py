"""Effects that make Ninjas, deploy, copy or redirect, judged by what invented text does."""

import pytest

from legalplay import apply, load_position, plays, resolve
from legalplay.model.pool import CardPool
from tests.games.naruto.scenes import (
    GORO,
    MINORU,
    activate,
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
    unread,
    use,
)
from tests.stories import played, zone

STRIKE = jutsu("Target: 1 Ninja\nEffect: Give 1 Damage to the target.", name="Trial Strike")


def after(position, play, chooser=None):
    """Make a play and resolve it. The result must be the same once it has been written out and read back."""
    cards = {piece.card.name: piece.card for piece in position.pieces if piece.card}
    assert not [text for card in cards.values() for text in unread(card)]
    resolution = resolve(apply(position, play), chooser)
    assert resolution.outcome == "resolved"
    reread = load_position(resolution.position.to_dict(), CardPool.of(cards.values()))
    assert reread == resolution.position
    return resolution.position


def cast(text, *targets, chooser=None, **keys):
    return after(exchange(jutsu(text), **keys), use(*targets), chooser)


def holding(text, *others):
    return {"hand": [obj("j", jutsu(text)), *(obj(f"s{n}", card) for n, card in enumerate(others, 1))]}


def test_a_ninja_coin_is_a_ninja_in_play_and_nothing_out_of_it():
    text = (
        "Effect: Place 2 Moth Ninja coins in the user's Team as Back Ninjas with the following: "
        "[Power: 1/2 (Healthy), 0/1 (Injured)][Non-Unique]"
    )
    position = after(exchange(A=holding(text, STRIKE, STRIKE)), use())
    coin = position.describe("j-coin")
    assert (coin["type"], coin["names"], coin["opposed"]) == ("ninja", ["moth"], True)
    assert power(position, "j-coin-2") == (1, 2)
    position = after(position, use("j-coin", source="s1"))
    assert power(position, "j-coin") == (0, 1)
    position = after(position, use("j-coin", source="s2", user="j-coin-2"))
    assert [size(position, "A", area) for area in ("battlefield", "discard", "removed")] == [2, 0, 0]


def test_only_one_coin_of_a_name_enters_unless_it_is_non_unique():
    assert size(cast("Effect: " + "Put a 2/2 Moth Ninja coin into play. " * 2), "A", "village") == 1


def test_a_coin_has_the_text_that_it_is_given_and_not_its_makers():
    maker = ninja(
        '[Mission] (0): Place 1 Moth coin in play with the following: "[Power: 1/1][Your other Ninjas get +2/+0.]"'
    )
    position = after(scene({"village": [obj("n", maker)]}), activate("n"))
    assert power(position, "n") == (5, 2)
    assert "n-coin" not in plays(position).by_source()


def test_a_jutsu_card_can_stand_in_a_team_and_is_a_jutsu_again_when_it_leaves():
    text = (
        "Effect: Put this card in the user's Team as a Back Ninja as a Straw Ninja with the "
        "following: [Power: 0/1][When the Head Ninja in this Ninja's Team would receive Damage, "
        "this Ninja receives it instead.]"
    )
    position = after(exchange(A=holding(text, STRIKE, STRIKE)), use())
    position = after(position, use("hotaru", source="s1"))
    assert (injured(position, "hotaru"), injured(position, "j")) == (False, True)
    position = after(position, use("j", source="s2"))
    assert (zone(position, "j"), position.describe("j")["type"]) == ("discard", "jutsu")


def test_a_copy_of_the_user_has_its_numbers():
    position = cast(
        "Effect: Put this card in the user's Team in injured status. This card becomes a copy "
        "of the user with no effect text."
    )
    assert position.describe("j")["names"] == position.describe("hotaru")["names"]
    assert (zone(position, "j"), injured(position, "j")) == ("battlefield", True)


@pytest.mark.parametrize(
    ("cost", "hand", "ends", "paid"),
    [("5/1", "F", "village", 1), ("6/0", "F", "discard", 0), ("0/1", "W", "discard", 0)],
)
def test_a_ninja_deployed_by_an_effect_meets_both_its_costs(cost, hand, ends, paid):
    card = mission("Effect: Deploy 1 Ninja card from your Discard Pile.")
    position = scene({"hand": [obj("m", card), *chakra(hand, "h")], "discard": [obj("n", ninja(cost=cost))]})
    position = after(position, {"source": "m", "action": "mission"})
    assert (zone(position, "n"), 1 - size(position, "A", "hand")) == (ends, paid)


@pytest.mark.parametrize(
    ("terms", "ends"), [("", "discard"), (", even if you have a Ninja with the same name", "village")]
)
def test_the_rule_of_one_name_can_be_waived(terms, ends):
    own = {"discard": [obj("twin", MINORU)], "village": [obj("first", MINORU)]}
    assert zone(cast(f"Effect: Put 1 Ninja card from your Discard Pile in play{terms}.", A=own), "twin") == ends


def answering_a_strike(text, chooser=None):
    chain = [obj("theirs", STRIKE, controller="B", user="minoru", targets=[["hotaru"]])]
    return cast(f"Target: 1 Jutsu being played\nEffect: {text}", "theirs", chooser=chooser, chain=chain)


def test_a_copied_effect_keeps_its_targets_or_takes_new_ones():
    assert injured(answering_a_strike("Copy the effect of the target."), "hotaru")
    position = answering_a_strike("Apply the same Target and Effect as the target.", answering(objects=("goro",)))
    assert (injured(position, "hotaru"), injured(position, "goro"), zone(position, "theirs")) == (False, True, "stack")


def test_a_changed_target_is_the_one_affected():
    position = answering_a_strike(
        "Change the target of the target to another legal target.", answering(objects=("goro",))
    )
    position = resolve(position).position
    assert (injured(position, "hotaru"), injured(position, "goro")) == (False, True)


def test_a_replacement_for_the_next_time_applies_once_and_knows_who_caused_it():
    text = (
        "Effect: The next time the user would receive Damage from a Jutsu, give it to the user of that Jutsu instead."
    )
    position = exchange(A=holding(text, STRIKE, STRIKE), allies=[obj("ally", GORO)])
    position = after(after(position, use()), use("hotaru", source="s1", user="ally"))
    assert (injured(position, "hotaru"), injured(position, "ally")) == (False, True)
    assert injured(after(position, use("hotaru", source="s2", user="ally")), "hotaru")


def test_a_trigger_for_the_next_time_fires_once_and_knows_who_caused_it():
    text = "Effect: The next time a Ninja receives Damage from a Jutsu, injure the user of that Jutsu."
    position = after(after(exchange(A=holding(text, STRIKE)), use()), use("goro", source="s1"))
    assert "lasting" not in position.to_dict()
    assert injured(after(position, plays(position)[0]), "hotaru")


def test_a_discount_on_the_next_play_is_spent_by_it():
    dear = jutsu("Effect: Draw 1 card.", cost="1", name="Dear Jutsu")
    position = after(exchange(A=holding("Effect: The next Jutsu card you play costs (1) less.", dear, dear)), use())
    position = after(position, use(source="s1"))
    assert size(position, "A", "chakra") == 2
    assert size(after(position, use(source="s2")), "A", "chakra") == 2


def test_a_card_that_an_effect_frees_is_played_from_where_it_is_and_only_once():
    text = "Effect: Choose 1 Jutsu card in your Discard Pile. The user can use that Jutsu card for free."
    position = cast(text, A={"discard": [obj("old", jutsu("Effect: Draw 1 card.", cost="9", name="Dear Jutsu"))]})
    assert "old" not in plays(after(position, use(source="old"))).by_source()


def test_a_law_left_behind_holds_only_while_its_condition_does():
    position = after(
        exchange(A=holding("Effect: During this turn, your Ninjas get +3/+0 while injured.", STRIKE)), use()
    )
    hurt = after(exchange(STRIKE), use("hotaru"))
    assert power(position, "hotaru") == power(exchange(), "hotaru")
    assert power(after(position, use("hotaru", source="s1")), "hotaru")[0] == power(hurt, "hotaru")[0] + 3


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("Exchange your hand with all the cards in your Chakra area.", {"hand": 3, "chakra": 1}),
        ("Discard your Chakra until you have 1 card in your Chakra area.", {"discard": 2}),
        ("Reveal your Battle Rewards. Then, return the rest.", {"rewards": 1, "deck": 5}),
        ("Draw X cards, where X = 1.\nEffect: Win X Battle Rewards, where X = 2.", {"hand": 1, "rewards": 3}),
        ("Draw X cards, where X = 2. If the user is healthy, double X.", {"hand": 4}),
        ("You cannot draw cards this turn. Draw 2 cards.", {"hand": 0}),
        ("When you would draw any cards this turn, increase that number by 2. Draw 1 card.", {"hand": 3}),
        (
            "When you would win any Battle Rewards this turn, draw that many cards instead. Win 2 Battle Rewards.",
            {"hand": 2, "rewards": 1},
        ),
        (
            "If your Turn Marker is 5 or more, move it down by 1. If it is 4 or less, draw 1 card.",
            {"turn_marker": 4, "hand": 0},
        ),
    ],
)
def test_where_the_cards_end_up(text, sizes):
    position = cast(f"Effect: {text}", pay="FFW", A={"rewards": chakra("E", "r")})
    assert {area: size(position, "A", area) for area in sizes} == sizes


def test_two_ninjas_change_places():
    position = cast("Target: 2 Ninjas\nEffect: Swap the positions of the targets.", ["goro", "minoru"])
    assert (position.describe("goro")["head"], position.describe("minoru")["head"]) == (True, False)


def test_power_is_multiplied_or_copied():
    combat, support = power(exchange(), "hotaru")
    assert power(cast("Effect: Multiply the user's Power by 3."), "hotaru") == (3 * combat, 3 * support)
    position = cast("Target: 1 Ninja\nEffect: The target's Power becomes the same as the user's.", "goro")
    assert power(position, "goro") == (combat, support)


def test_a_card_remembers_what_its_other_text_removed():
    card = ninja(
        "[Mission] (0): Remove the top card of your Deck from the game.\n[Mission] (0): Move "
        "the removed card to your hand."
    )
    position = scene({"village": [obj("n", card)], "removed": [obj("other", GORO)]})
    position = played(after(position, activate("n", ability=1)), activate("n", ability=2))
    assert (size(position, "A", "hand"), zone(position, "other")) == (1, "removed")
