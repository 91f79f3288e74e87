"""Payments, against brute force and in their unusual forms."""

from itertools import combinations, permutations

from hypothesis import given, settings
from hypothesis import strategies as st

import legalplay
from legalplay import apply, check
from tests.games.naruto.scenes import activate, chakra, exchange, jutsu, mission, ninja, obj, scene, size, use
from tests.stories import codes, count, played, zone

SYMBOLS = {"F": "Fire", "W": "Water", "E": "Earth"}
kinds = st.sampled_from(["F", "W", "E", "FW", "WE", "FWE"])


def by_brute_force(held, symbols, number):
    return {
        tuple(sorted(ids))
        for ids in combinations(held, len(symbols) + number)
        if any(all(s in held[id] for s, id in zip(symbols, order, strict=False)) for order in permutations(ids))
    }


@settings(max_examples=120)
@given(st.lists(kinds, max_size=6), st.text("FWE", max_size=3), st.integers(0, 2), st.booleans())
def test_the_payments_are_those_that_brute_force_finds(cards, symbols, number, taxed):
    held = {f"c{n}": letters for n, letters in enumerate(cards)}
    area = [obj(id, jutsu("Effect: Draw 1 card.", symbols="/".join(map(SYMBOLS.get, held[id])))) for id in held]
    foes = [obj("tetsu", "Tetsu Tollkeeper")] * taxed
    position = exchange(jutsu("Effect: Draw 1 card.", f"{symbols}{number}"), A={"chakra": area}, foes=foes)
    expected = by_brute_force(held, symbols, number + taxed)
    assert count(position, "j") == bool(expected) == (check(position, use()).status == "legal")
    if expected:
        assert sorted(payment.get("chakra", ()) for payment in legalplay.payments(position, use())) == sorted(expected)


def test_one_card_cannot_pay_two_parts_of_a_cost():
    greedy = jutsu(
        "As an additional cost to play this card, remove 1 of your Chakras from the game.\nEffect: Draw 1 card.", "1"
    )
    assert codes(exchange(greedy, "F"), use()) == ["cost.unpayable"]
    assert len(list(legalplay.payments(exchange(greedy, "FW"), use()))) == 2


def test_a_jutsu_cannot_be_discarded_to_pay_for_itself():
    position = exchange("Burnt Offering", "F").update("goro", injured=True)
    assert codes(position, use("goro")) == ["cost.other"]


def test_a_decrease_by_a_number_spares_symbols_and_one_by_a_symbol_removes_it():
    for decrease, plays in (("(2)", 0), ("(Fire)", 1)):
        cheap = jutsu(f"Reduce this card's cost by {decrease}.\nEffect: Draw 1 card.", "F")
        assert count(exchange(cheap), "j") == plays


def test_a_decrease_lets_x_go_higher():
    cheap = jutsu("This Jutsu card costs (2) less.\nEffect: Draw X cards.", "X")
    assert [play.x for play in legalplay.plays(exchange(cheap, "F"), "j")] == [1, 2, 3]


def test_a_tax_on_targeting_depends_on_the_target():
    ward = ninja("Your opponent's Jutsu cards that target this Ninja cost (1) more.")
    position = exchange("Cinder Flick", "FF", foes=[obj("ward", ward)])
    assert set(legalplay.plays(position, "j").targets) == {"minoru", "goro"}


def test_x_may_be_limited_to_one_symbol():
    tide = jutsu('Effect: Draw X cards. X can only be paid by Chakras with the "Water" symbol.', "X")
    assert [play.x for play in legalplay.plays(exchange(tide, "WWF"), "j")] == [1, 2]


def test_the_payment_says_how_many_coins_are_removed():
    text = "Permanent\n[Mission] Remove any number of coins from this Mission: Draw 1 card for each coin removed."
    position = scene({"village": [obj("m", mission(text), coins={"Plain": 2})]})
    assert [payment["coins"] for payment in legalplay.payments(position, activate("m"))] == [2, 1, 0]
    after = legalplay.resolve(apply(position, activate("m"), {"coins": 1})).position
    assert (size(after, "A", "hand"), after.describe("m")["coins"]) == (1, {"Plain": 1})


def test_a_battle_reward_can_be_given_as_a_cost_only_from_a_deck_that_has_it():
    generous = obj("n", ninja("[Mission] Give your opponent 2 Battle Rewards: Draw 1 card."))
    assert size(apply(scene({"village": [generous]}), activate("n")), "B", "rewards") == 2
    assert codes(scene({"village": [generous], "deck": chakra("F")}), activate("n")) == ["cost.other"]


def test_an_effect_can_read_what_was_paid():
    text = "Effect: If Water was used to pay for this Jutsu, draw 1 card."
    position = exchange(jutsu(text, "1"), "FW")
    hands = [legalplay.resolve(apply(position, use(), {"chakra": [id]})).position for id in ("c1", "c2")]
    assert [size(after, "A", "hand") for after in hands] == [0, 1]


def test_mastery_takes_the_jutsu_back_for_a_chakra_of_its_symbol():
    master = obj("master", ninja(characteristics="Male, Mastery"))
    position = exchange(jutsu("Effect: Draw 1 card."), "F", allies=[master])
    assert zone(played(position, use(user="master")), "j") == "chakra"
    after = played(position, use(user="master"), lambda choice: ("c1",))
    assert (zone(after, "j"), zone(after, "c1")) == ("hand", "discard")
