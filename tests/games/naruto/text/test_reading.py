"""What invented text is taken to mean, judged by what it does."""

import pytest

from legalplay import apply, load_cards, load_position, outcomes, plays, resolve
from legalplay.cards.loading import starter_cards
from tests.games.naruto.scenes import (
    GORO,
    MINORU,
    activate,
    answering,
    chakra,
    clauses,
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
from tests.stories import count, played, zone


def meaning(card):
    assert not unread(card)
    return [clause.meaning for clause in clauses(card)]


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("Effect: Change the target to injured status.", "Effect: Injure the target."),
        (
            "Effect: Return the target back to its original owner's hand.",
            "Effect: Move the target to its owner's hand.",
        ),
        (
            "Effect: Place a Ninja Blade coin symbolizing -2/-1 on the target.",
            "Effect: Place a -2/-1 coin on the target.",
        ),
        (
            "Effect: Flip a Ninja Blade coin; if it's heads, heal the target.",
            "Effect: Flip a coin. If heads, heal the target.",
        ),
        ("Effect: Injure every Ninja Battling against the user.", "Effects: Injure each Ninja opposing the user."),
        (
            'Requirement: "Illusion" Combat Attribute\nEffect: Draw 1 card.',
            'Requirements: "Genjutsu" Combat Attribute\nEffect: Draw a card.',
        ),
        (
            'Requirement: "A printed Entrance cost of 2 or more"\nEffect: Draw 1 card.',
            "Requirements: Printed Entrance cost of 2 or more\nEffect: Draw 1 card.",
        ),
        (
            'Requirements: "The Fourth Hokage"\nEffect: Draw 1 card.',
            "Requirements: The 4th Hokage\nEffect: Draw 1 card.",
        ),
    ],
)
def test_early_and_late_wordings_read_alike(early, late):
    assert meaning(jutsu(f"Target: 1 Ninja\n{early}")) == meaning(jutsu(f"Target: 1 Ninja\n{late}"))


@pytest.mark.parametrize(
    ("phrase", "ids"),
    [
        ("1 Ninja", "goro hotaru minoru sayo"),
        ("1 Stand-By Ninja", "sayo"),
        ("1 of your opponent's Back Ninjas", "goro"),
        ("The Head Ninja Battling against the user", "minoru"),
        ('1 "Chunin" or higher Rank Ninja', "goro"),
        ('1 "Genin" + "Female" Ninja', "hotaru sayo"),
        ('1 "Mist," "Stone," or "Sand" Ninja', "goro minoru sayo"),
        ('1 non-"Mist" and non-"Stone" Ninja', "hotaru sayo"),
        ('1 Ninja with both a "Water" Symbol and an Entrance cost of 1 or less', "minoru"),
        ("1 Ninja whose Combat is greater than the user's", "goro"),
        ("1 Ninja with an odd Entrance cost", "minoru sayo"),
        ("1 Ninja with the highest Combat", "goro"),
        ("1 Ninja in a Team of 2 or more Ninjas", "goro minoru"),
        ("1 Ninja without effect text", "goro hotaru minoru"),
        ('1 Ninja with "Mill" or "Reed" in its name', "goro minoru"),
        ('1 Ninja with "Mental Power" of 2 or more', "sayo"),
        ("1 Ninja with [FIELD DRESSING] effect", "sayo"),
        ("1 Water card in your Chakra area", "c2"),
        ("1 player", "A B"),
    ],
)
def test_what_a_target_line_picks_out(phrase, ids):
    position = exchange(
        jutsu(f"Target: {phrase}\nEffect: Draw 1 card."), "FW", B={"village": [obj("sayo", "Sayo Kitewright")]}
    )
    assert count(position, "j") == len(ids.split())
    assert sorted(plays(position, "j").targets) == ids.split()


def test_plus_binds_tighter_than_or_in_requirements():
    text = 'Requirements: "Male" + Entrance cost of 4 or more or Hotaru Ashgrove\nEffect: Draw 1 card.'
    position = exchange(jutsu(text), allies=[obj("young", ninja()), obj("raiden", "Raiden Bellringer")])
    assert [play.user for play in plays(position, "j")] == ["hotaru", "raiden"]


@pytest.mark.parametrize(
    ("effect", "hand", "deck"),
    [
        ("Discard 2 of your Chakras. In that case, draw that many cards, plus 1.", 3, 2),
        ("Discard 3 of your Chakras. In that case, draw 1 card.", 0, 5),
        ("Discard any number of your Chakras. Draw 1 card for each Chakra that you discarded.", 2, 3),
        ("Reveal the top 3 cards of your Deck. Injure the user. Draw 1 card for each Jutsu among them.", 3, 2),
        ("Look at the top 3 cards of your Deck, move 1 to your hand, and the rest to your Discard Pile.", 1, 2),
        ("Draw 1 card. If the user is Hotaru Ashgrove, draw 3 cards instead.", 3, 2),
        ("Draw 1 card for each of your opponent's Ninjas and Fire Ninjas.", 3, 2),
        ("If you have 3 or more Chakra, flip a coin. If it's heads, draw 1 card. Otherwise, draw 2 cards.", 0, 5),
        (
            "If you have no cards in your hand, draw 1 card. If you have 1 or more cards in your hand, draw 2 cards.",
            1,
            4,
        ),
        ("Apply the following effects according to your Turn Marker:\n(3+) Draw 1 card.\n(10+) Draw 2 cards.", 1, 4),
        ("Discard the top 2 cards of either player's Deck.", 0, 3),
        (
            "Reveal the top 2 cards of your Deck. If there is a Ninja among them, draw 1 card. If not, discard them.",
            0,
            3,
        ),
        ("Draw 1 card for every 2 Ninjas in play.", 1, 4),
        ("Reveal the top 3 cards of your Deck. Move any Jutsu cards among them to your hand.", 3, 2),
        ("Reveal the top 3 cards of your Deck. Discard 1 of them. Move 1 of the remaining cards to your hand.", 1, 3),
    ],
)
def test_what_an_effect_does_to_hand_and_deck(effect, hand, deck):
    after = played(exchange(jutsu(f"Effect: {effect}"), "FW"), use())
    assert (size(after, "A", "hand"), size(after, "A", "deck"), size(after, "B", "deck")) == (hand, deck, 5)


def test_a_card_of_no_stated_area_is_among_those_just_shown():
    spy = jutsu("Effect: Look at all the cards in your opponent's hand. Then, discard 1 Mission card.")
    theirs = {"hand": [obj("held", "Morning Briefing")], "village": [obj("a-lantern", "Festival Lanterns")]}
    after = played(exchange(spy, B=theirs), use())
    assert (zone(after, "held"), zone(after, "a-lantern")) == ("discard", "village")


def test_a_card_of_each_player_is_one_for_each():
    purge = jutsu("Effect: Discard 1 card in each player's Chakra area.")
    after = played(exchange(purge, "FF", B={"chakra": chakra("WW", "b")}), use())
    assert (size(after, "A", "discard"), size(after, "B", "discard")) == (1, 1)


def test_the_lowest_is_the_lowest_of_those_described():
    weakest = jutsu("Target: 1 Ninja with the lowest Combat opposing the user\nEffect: Injure the target.")
    position = exchange(weakest).update("hotaru", coins={"-2/-2": 1}).update("minoru", coins={"+1/+1": 9})
    assert [play.targets for play in plays(position)] == [(("goro",),)]


def test_a_condition_about_a_later_moment_is_judged_then():
    mend = jutsu("Target: User\nEffect: If the target is injured at the end of this turn, heal the target.")
    assert len(played(exchange(mend), use("hotaru")).to_dict()["lasting"]) == 1


def test_each_flip_for_a_target_decides_that_target_alone():
    text = (
        "Target: Every Ninja opposing the user\nEffect: Flip a coin for each target. Injure every Ninja that got heads."
    )
    made = apply(exchange(jutsu(text)), use(["minoru", "goro"]))
    results = {(injured(one.position, "minoru"), injured(one.position, "goro")) for one in outcomes(made)}
    assert len(results) == 4


def test_coins_change_power_and_survive_a_move_within_play_only():
    position = exchange().update("goro", coins={"+1/+1": 2, "-2/-2": 1, "Growth": 1, "Poison": 1})
    assert power(position, "goro") == power(position.move("goro", "village"), "goro") == (5, 1)
    assert power(position.update("goro", injured=True), "goro") == (3, 1)
    assert power(position.move("goro", "hand").move("goro", "village"), "goro") == (4, 0)


def test_a_power_that_is_set_overrides_earlier_changes_but_not_later_ones():
    zero = jutsu("Target: 1 Ninja\nEffect: The target's Power becomes 0/0 during this turn. Then, it gets +1/+0.")
    position = exchange(zero).update("goro", coins={"+1/+1": 3})
    assert power(played(position, use("goro")), "goro") == (1, 0)


@pytest.mark.parametrize(
    ("text", "healthy", "hurt"),
    [
        ("Your other Ninjas get +1/+0.", 3, 2),
        ("Valid: Your other Ninjas get +1/+0.", 3, 3),
        ("Your Ninjas get +1/+0 while they are Battling.", 3, 2),
        ("Your Ninjas get +1/+0 while they are injured.", 2, 2),
        ("Your Ninjas get +1/+0 during the turn they are put in play.", 2, 2),
        ("During your opponent's turn, your Ninjas get +1/+0.", 2, 2),
        ("During the Exchange of Jutsu, your Ninjas get +1/+0.", 3, 2),
        (f'While your opponent has "{GORO}" and "{MINORU}" in play, your Ninjas get +1/+0.', 3, 2),
        (f'While your opponent has "{GORO}" and "Old Nagi" in play, your Ninjas get +1/+0.', 2, 2),
        ("Your Ninjas get +1/+0. This effect is negated while you have no Chakra.", 2, 2),
    ],
)
def test_continuous_text_and_its_conditions(text, healthy, hurt):
    position = exchange(allies=[obj("n", ninja(text))])
    assert count(position) == 0
    assert [power(one, "hotaru")[0] for one in (position, position.update("n", injured=True))] == [healthy, hurt]


@pytest.mark.parametrize(("rider", "combat"), [("", 3), (" This effect cannot be negated.", 5)])
def test_negated_text_stops_working_unless_it_cannot_be_negated(rider, combat):
    silence = jutsu("Target: 1 Ninja\nEffect: Negate the target's effect text during this turn.")
    position = exchange(silence, foes=[obj("n", ninja(f"This Ninja gets +2/+0.{rider}"))])
    assert power(played(position, use("n")), "n")[0] == combat


def test_an_early_optional_effect_is_activated_and_its_first_part_is_the_cost():
    text = "During your Mission Phase, you can discard 1 of your Chakras. In that case, draw 2 cards."
    position = scene({"village": [obj("n", ninja(text))], "chakra": chakra("F")})
    assert zone(apply(position, activate("n")), "c1") == "discard"
    assert size(played(position, activate("n")), "A", "hand") == 2
    assert count(position.move("c1", "discard"), "n") == count(exchange(pay="F", allies=[obj("n", ninja(text))])) == 0


def test_a_list_of_prices_is_a_choice_of_one():
    source = obj("n", ninja("[Mission] (Fire), (Water) or (Wind): Draw 1 card."))
    assert [play.alternative for play in plays(scene({"village": [source], "chakra": chakra("W")}))] == [1]


def test_an_effect_that_puts_its_own_card_in_play_is_used_from_the_hand():
    position = scene({"hand": [obj("n", ninja("[Mission] (0): Put this Ninja card in play.", "9/0"))]})
    assert zone(played(position, activate("n")), "n") == "village"


def test_text_can_be_given_to_other_ninjas():
    text = 'Your other Ninjas get the following effect text: "[EOJ] (0): This Ninja gets +0/+2 during this turn."'
    position = exchange(allies=[obj("n", ninja(text))])
    assert [play.source for play in plays(position)] == ["hotaru"]
    assert power(played(position, activate("hotaru")), "hotaru") == (2, 2)


def test_an_opponent_may_pay_to_stop_a_negation():
    position = exchange(
        "Firm Footing",
        "FFF",
        B={"hand": [obj("seal", "Mistaken Seal")], "chakra": chakra("W", "b")},
        foes=[obj("fumi", "Fumi Inkstone")],
    )
    made = apply(position, use()).with_priority("B")
    response = use("j", source="seal", user="fumi")
    assert [zone(played(made, response, answering(optional=pays)), "j") for pays in (True, False)] == [
        "stack",
        "chakra",
    ]


def test_a_jutsu_whose_effect_is_changed_keeps_its_user_and_its_checks():
    text = "Target: 1 Jutsu\nEffect: Change the effect of the target to the following: Injure the user. Draw 1 card."
    cards = load_cards({"name": "Twist", "type": "Jutsu", "cost": "0", "symbols": "Water", "text": text})
    position = exchange("Cinder Flick", "FF", B={"hand": [obj("twist", *cards)]})
    made = apply(position, use("goro")).with_priority("B")
    twisted = played(made, use("j", source="twist", user="minoru"))
    after = resolve(twisted).position
    assert (injured(after, "goro"), injured(after, "hotaru"), size(after, "A", "hand")) == (False, True, 1)
    assert (zone(after, "j"), "reworded" in str(after.to_dict())) == ("chakra", False)
    assert resolve(twisted.move("goro", "hand")).outcome == "failed"
    assert load_position(twisted.to_dict(), starter_cards() + cards) == twisted


def test_a_name_with_an_apostrophe_is_found():
    fetch = jutsu('Effect: Move 1 "Miller\'s Knot" Jutsu card from your Discard Pile to your hand.')
    position = exchange(fetch, A={"discard": [obj("knot", jutsu("Effect: Draw 1 card.", name="Miller's Knot"))]})
    assert zone(played(position, use()), "knot") == "hand"


@pytest.mark.parametrize(
    ("named", "ends"), [("Kaji Tanabe", "hand"), ("Tanabe Kaji", "hand"), ("Tanabe Rin", "discard")]
)
def test_a_family_name_may_come_first(named, ends):
    fetch = jutsu(f'Effect: Move 1 "{named}" Ninja card from your Discard Pile to your hand.')
    position = exchange(fetch, A={"discard": [obj("kaji", ninja(name="Kaji Tanabe"))]})
    assert zone(played(position, use()), "kaji") == ends


def test_a_closing_sentence_about_entering_is_not_part_of_the_trigger_before_it():
    text = "When this Ninja is put in play, draw 1 card. This Ninja can only be put in play by discarding 1 Chakra."
    position = scene({"hand": [obj("n", ninja(text))], "chakra": chakra("F")})
    assert zone(apply(position, {"source": "n", "action": "deploy"}), "c1") == "discard"


def test_battle_rewards_can_be_turned_face_up_and_counted():
    peek = mission(
        "Effect: Turn 2 of your opponent's Battle Rewards face up. Draw 1 card for each face-up Battle Reward."
    )
    position = scene({"hand": [obj("m", peek)]}, {"rewards": chakra("FFF")})
    assert size(played(position, {"source": "m", "action": "mission"}), "A", "hand") == 2


def test_a_card_is_shown_in_plain_words():
    (clause,) = clauses(
        jutsu("Target: Up to 2 injured Ninjas with an Entrance cost of 3 or less\nEffect: Heal the target.")
    )
    assert clause.meaning[1:] == (
        "target 1: 1 to 2 injured Ninjas in play with Entrance cost 3 or less",
        "effect: heal target 1",
    )
