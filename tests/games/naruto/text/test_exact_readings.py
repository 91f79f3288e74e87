"""Wordings whose nearest reading would play wrongly: each is carried out exactly, or left unread."""

import pytest

import legalplay
from tests.games.naruto.scenes import (
    activate,
    after,
    card,
    clauses,
    exchange,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    saved,
    scene,
    size,
    triggered,
    unread,
    use,
)
from tests.stories import codes, played, zone

STRIKE = jutsu("Target: 1 Ninja\nEffect: Discard the target.", name="Strike")
SAP = jutsu("Effect: Remove 1 coin from each of your Missions.", name="Sap")


def play_mission(source, *targets):
    return {"source": source, "action": "mission", "targets": [[target] for target in targets]}


@pytest.mark.parametrize(("coins", "then_struck", "drawn"), [(1, False, 1), (2, False, 1), (2, True, 0)])
def test_a_trigger_outlives_only_the_last_coin_of_its_mission(coins, then_struck, drawn):
    vigil = mission("Permanent (2)\nEffect: When you remove 1 or more coins from this Mission, draw 1 card.")
    sap = jutsu("Effect: Remove 1 coin from each of your Missions." + " Discard all your Missions." * then_struck)
    position = played(exchange(sap, A={"village": [obj("m", vigil, coins={"Permanent": coins})]}), use())
    assert size(triggered(saved(position)), "A", "hand") == drawn


def test_an_attached_cards_trigger_outlives_its_host():
    charm = mission(
        "Permanent\nTarget: 1 Ninja\nEffect: Attach this card to the target. "
        "When the target leaves play, return this Mission to its owner's hand."
    )
    wear = obj("m", charm, attached_to="goro", notes={"target 1": ["goro"]})
    assert zone(triggered(played(exchange(STRIKE, A={"village": [wear]}), use("goro"))), "m") == "hand"


def test_a_card_that_has_just_left_play_knows_what_it_named():
    omen = mission(
        "Permanent (1)\nEffect: Designate a Jutsu card name. When this card is sent to your Chakra area, "
        "search your Deck for 1 copy of the designated Jutsu card and place it in your hand."
    )
    own = {"village": [obj("m", omen, coins={"Permanent": 1}, named="strike")], "deck": [obj("x", STRIKE)]}
    assert zone(triggered(played(exchange(SAP, A=own), use())), "x") == "hand"


@pytest.mark.parametrize(("coins", "area", "drawn"), [({}, "discard", 0), ({"Veil": 1}, "battlefield", 1)])
def test_a_replacement_with_a_sequel_needs_its_coin(coins, area, drawn):
    veiled = ninja("When this Ninja would be discarded, remove 1 Veil coin from it instead. In that case, draw 1 card.")
    position = played(exchange(STRIKE, foes=[obj("x", veiled, coins=coins)]), use("x"))
    assert (zone(position, "x"), size(position, "B", "hand")) == (area, drawn)


def test_the_card_that_gives_x_is_chosen_once():
    text = "Effect: Reveal 2 cards in your Discard Pile. The user gets +X/+X, where X is the Combat of 1 of them."
    weak = card("Weak", "Ninja", "", "0/0", "Fire", healthy="1/0", injured="0/0")
    asked = []

    def first_then_last(choice):
        asked.append(choice)
        return choice.options[len(asked) % 2]

    position = after(text, first_then_last, A={"discard": [obj("x", ninja()), obj("y", weak)]})
    gains = {now - then for now, then in zip(power(position, "hotaru"), power(exchange(), "hotaru"), strict=True)}
    assert gains in ({1}, {3})


def test_coins_are_counted_as_they_were_before_the_cost_took_their_card():
    jar = ninja("[Mission] Discard this Ninja: Draw 1 card for each Ryo coin on this Ninja.")
    position = saved(legalplay.apply(scene({"village": [obj("x", jar, coins={"Ryo": 2})]}), activate("x")))
    assert size(legalplay.resolve(position).position, "A", "hand") == 2


@pytest.mark.parametrize(("damage", "drawn"), [("", 1), ("Give 2 Damage to the target. ", 0)])
def test_a_ninja_that_damage_has_discarded_still_received_it(damage, drawn):
    text = f"Target: 1 Ninja\nEffect: {damage}If none of your Ninjas received Damage this turn, draw 1 card."
    assert size(after(text, targets=["x"], allies=[obj("x", ninja())]), "A", "hand") == drawn


@pytest.mark.parametrize(("draws", "fired"), [((1,), 0), ((2,), 1), ((1, 3), 1), ((2, 1), 1)])
def test_the_second_card_may_be_drawn_with_others(draws, fired):
    keen = ninja("When you draw your second card in a turn, heal this Ninja.")
    position = after("Effect: " + " ".join(f"Draw {count} cards." for count in draws), allies=[obj("x", keen)])
    assert len(position.to_dict().get("waiting", ())) == fired


@pytest.mark.parametrize(("flips", "drawn"), [("heads tails", 0), ("tails heads", 0), ("tails tails", 1)])
def test_text_after_a_flip_for_each_ninja_counts_all_the_flips(flips, drawn):
    text = (
        "Effect: Flip a coin for each of your opponent's Ninjas. Injure every Ninja that got heads. "
        "If you got no heads, draw 1 card."
    )
    sides = iter(flips.split())
    assert size(after(text, lambda _: next(sides)), "A", "hand") == drawn


def test_one_ninja_may_have_two_different_combat_attributes():
    adept = card("Adept", "Ninja", "", "0/0", "Fire", healthy="1/1", injured="0/0", attributes="Mind, Weapon")
    survey = mission("Effect: Draw 1 card for each different Combat Attribute among your Ninjas.")
    position = played(scene({"village": [obj("x", adept)], "hand": [obj("m", survey)]}), play_mission("m"))
    assert size(position, "A", "hand") == 2


def test_each_of_several_ninjas_uses_its_own_printed_power():
    text = "Effect: During this turn, your Ninjas use their healthy Power."
    assert power(after(text, allies=[obj("x", ninja(), injured=True)]), "x") == (3, 2)


@pytest.mark.parametrize(("active", "allowed"), [("A", True), ("B", False)])
def test_an_additional_mission_in_your_turns_is_not_one_in_the_opponents(active, allowed):
    desk = mission("Permanent\nEffect: You can play 1 more Mission during each of your turns.", name="Desk")
    own = {
        "village": [obj("d", desk)],
        "hand": [obj("m", mission("Counter\n" * (active == "B") + "Effect: Draw 1 card."))],
    }
    position = scene(own | {"missions_played": 1}, active=active, priority="A")
    assert (not codes(position, play_mission("m"))) == allowed


@pytest.mark.parametrize(
    "text",
    [
        "During your Mission Phase, you can discard 2 cards with the same name. In that case, draw 1 card.",
        "During your Mission Phase, you can discard 2 Chakras with different Symbols. In that case, draw 1 card.",
        "During your Mission Phase, you can move 1 of your Chakras to your opponent's Battle Reward area face up. "
        "In that case, draw 1 card.",
        "Jutsus cost 2 more to use for each other Jutsu that player used this turn.",
        "Jutsus cost 2 more to use for each Jutsu that player used this turn.",
        "Missions that target this Ninja get +1 Entrance cost.",
        "Your Ninjas use their injured Power.",
        "When this Ninja receives Damage for the second time each turn, heal it.",
    ],
)
def test_what_cannot_be_carried_out_exactly_is_unread(text):
    assert unread(ninja(text))


@pytest.mark.parametrize(("rewards", "drawn"), [(0, 0), (2, 1)])
def test_what_follows_a_price_that_is_not_paid_is_not_done(rewards, drawn):
    text = "Effect: You can discard 2 of your Battle Rewards. Then, draw 1 card."
    ours = {"rewards": [obj(f"k{n}", SAP) for n in range(rewards)], "deck": [obj("top", STRIKE)]}
    assert size(after(text, A=ours), "A", "hand") == drawn


@pytest.mark.parametrize(("whose", "expected"), [("your", "legal"), ("their", "illegal")])
def test_a_limit_on_the_opponent_holds_only_in_the_turns_that_it_names(whose, expected):
    rule = mission(f"Permanent\nEffect: Your opponent can only use 1 Jutsu card during each of {whose} turns.")
    position = exchange(SAP, A={"jutsus_played": 1}, B={"village": [obj("m", rule)]})
    assert legalplay.check(position, use()).status == expected


@pytest.mark.parametrize(
    "card",
    [
        mission('Effect: Look at the top 2 cards of your Deck. Select 1 "Sand" Ninja and place it in your hand.'),
        mission(
            "Effect: Remove the top card of your Deck from the game. "
            "Jutsus removed this way can be played for free as though they were in your hand."
        ),
        ninja(
            "During the Exchange of Jutsu, you can discard 1 card from your hand at random. "
            "In that case, heal this Ninja."
        ),
    ],
)
def test_text_that_would_be_carried_out_on_the_wrong_cards_is_unread(card):
    assert unread(card)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("After this turn ends, you can have 1 additional turn.", "1 additional turn", "2 additional turns"),
        (
            "Remove 1 Jutsu card in your hand from the game. During this turn, you can play that Jutsu for free.",
            "this turn",
            "the next turn",
        ),
    ],
)
def test_a_number_or_a_duration_is_never_passed_over(text, old, new):
    assert not unread(mission(f"Effect: {text}"))
    assert unread(mission(f"Effect: {text.replace(old, new)}"))


def test_what_holds_while_an_effect_is_on_the_chain_is_shown():
    guard = ninja("[EOJ] (0): Draw 1 card. While this effect is on the chain, your opponent cannot play cards.")
    assert any(line.startswith("while on the chain") for clause in clauses(guard) for line in clause.meaning)
