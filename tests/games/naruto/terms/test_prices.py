"""Text that changes what a play costs, and what may pay for it."""

import pytest

import legalplay
from tests import stories
from tests.games.naruto.scenes import (
    activate,
    after,
    chain,
    chakra,
    exchange,
    jutsu,
    mission,
    ninja,
    obj,
    power,
    scene,
    size,
    use,
)

BOOST = "Effect: The user gets +1/+1 during this turn."


def status(position, move):
    return legalplay.check(position, move).status


def standing(text):
    return obj("m", mission(f"Permanent\nEffect: {text}"))


@pytest.mark.parametrize(
    ("text", "enough", "too_little"),
    [
        ('One "Water" symbol in the cost of your Jutsu cards can be paid as (1).', "WE", "EE"),
        ('You can pay the costs of your Jutsu cards with "Earth" Chakra.', "EE", "EF"),
        ('1 specific symbol of the cost of your Jutsu cards can be paid with an "Earth" symbol.', "WE", "EE"),
        ('Jutsu costs cannot be paid with "Earth" Chakra. Jutsu costs can be paid with any Chakra.', "FF", "FE"),
        ("Your Ninjas must pay 1 additional Chakra to use Jutsu cards.", "WWE", "WW"),
        ("Your Jutsu cards cost (Water) less. The costs of Jutsu cards cannot be reduced.", "WW", "WE"),
        ('When your Ninja uses a Jutsu card, you can reduce its cost by 1 "Water" symbol.', "W", "E"),
        ('Each of your "Water" Chakras counts as 2 Chakra.', "W", "EE"),
        ('The "Water" symbols in the costs of your Jutsu cards can be paid with any Chakra.', "EE", "E"),
    ],
)
def test_what_pays_for_a_jutsu(text, enough, too_little):
    for pay, expected in ((enough, "legal"), (too_little, "illegal")):
        position = exchange(jutsu(BOOST, "Water Water"), pay, A={"village": [standing(text)]})
        assert status(position, use()) == expected


def test_only_kindred_chakra_pays():
    rule = standing("Jutsu costs must be paid with Chakra with the same symbol as that Jutsu.")
    position = exchange(jutsu(BOOST, "1"), "EF", A={"village": [rule]})
    assert [dict(one) for one in legalplay.payments(position, use())] == [{"chakra": ("c2",)}]


def test_a_payment_that_two_substitutions_allow_is_listed_once():
    rule = standing("1 specific symbol of the cost of your Jutsu cards can be paid with any Chakra.")
    position = exchange(jutsu(BOOST, "Water Fire"), "WF", A={"village": [rule]})
    assert len(list(legalplay.payments(position, use()))) == 1


def test_cards_in_hand_and_in_play_pay_as_chakra():
    for cards, spare in (("cards in your hand", "spare"), ("Missions you control", "m")):
        rule = standing(f"You can discard {cards} to pay for Jutsu cards.")
        hand = [obj("j", jutsu(BOOST, "Fire")), obj("spare", ninja())]
        paid = legalplay.apply(exchange(A={"village": [rule], "hand": hand}), use())
        assert paid.describe(spare)["zone"] == "discard"


def test_a_surcharge_is_only_for_the_ninja_that_it_names():
    toll = ninja("To target this Ninja with a Jutsu card, your opponent must pay 1 additional Chakra.")
    position = exchange(jutsu("Target: 1 Ninja\nEffect: Heal the target."), foes=[obj("warden", toll)])
    assert [status(position, use(target)) for target in ("goro", "warden")] == ["legal", "illegal"]


def test_a_price_for_deploying_is_paid_and_growth_is_free_of_it():
    ours = {"hand": [obj("n", ninja("Growth"))], "village": [standing("Players must pay 1 Chakra to deploy a Ninja.")]}
    deploy = {"source": "n", "action": "deploy"}
    assert status(scene(ours), deploy) == "illegal"
    assert size(legalplay.apply(scene(ours | {"chakra": chakra("E")}), deploy), "A", "discard") == 1
    ours["village"].append(obj("old", ninja()))
    assert status(scene(ours), deploy | {"alternative": "growth", "replaces": ["old"]}) == "legal"


def with_two_more(text, second):
    hand = [obj("j", jutsu(f"Effect: {text}")), *(obj(id, second) for id in ("k", "l"))]
    negation = jutsu("Target: 1 Jutsu card being played\nEffect: Negate the target.")
    return stories.played(exchange(A={"hand": hand}, B={"hand": [obj("no", negation)]}), use())


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("The cost of the next Jutsu card you use during this turn is reduced by 2.", jutsu(BOOST, "3")),
        ("The user can use the next Jutsu card for free during this turn.", jutsu(BOOST, "3")),
        ("The user can use the next Jutsu card ignoring its Requirements.", jutsu(f'Requirements: "Oil"\n{BOOST}')),
    ],
)
def test_only_the_next_jutsu_is_freed(text, second):
    position = with_two_more(text, second)
    played = stories.played(position, use(source="k"))
    assert power(played, "hotaru")[0] == power(position, "hotaru")[0] + 1
    assert status(played, use(source="l")) == "illegal"


def test_the_next_jutsu_is_protected_while_it_is_on_the_chain():
    position = with_two_more("The next Jutsu card the user uses during this turn cannot be negated.", jutsu(BOOST))
    for id in ("k", "l"):
        position = legalplay.apply(position.with_priority("A"), use(source=id))
    answered = [stories.played(position.with_priority("B"), use(id, source="no", user="minoru")) for id in ("k", "l")]
    assert [chain(one) for one in answered] == [["k", "l"], ["k"]]


def test_an_effect_may_be_added_to_a_named_jutsu():
    rule = standing('You can add the following effect to your "Trial Jutsu" Jutsu card: "Effect: Draw 2 cards."')
    assert size(after(BOOST, A={"village": [rule], "hand": [obj("j", jutsu(BOOST))]}), "A", "hand") == 2


def test_coins_are_paid_from_several_cards():
    text = "[Mission] Remove 3 +1/+1 coins from Ninjas you control: Draw 1 card."
    ours = [obj("n", ninja(text), coins={"+1/+1": 2}), obj("o", ninja(name="Other"), coins={"+1/+1": 2})]
    position = scene({"village": ours})
    ways = list(legalplay.payments(position, activate("n")))
    assert [way["coins from"] for way in ways] == [("n", "n", "o"), ("n", "o", "o")]
    assert legalplay.apply(position, activate("n"), payment=ways[1]).describe("n")["coins"] == {"+1/+1": 1}
    assert status(scene({"village": ours[:1]}), activate("n")) == "illegal"


@pytest.mark.parametrize(
    ("cost", "deployed", "expected"),
    [
        ("Put this Ninja card in play from your hand", 1, "legal"),
        ("Deploy this Ninja card from your hand", 0, "legal"),
        ("Deploy this Ninja card from your hand", 1, "illegal"),
    ],
)
def test_a_cost_puts_its_own_card_in_play(cost, deployed, expected):
    ours = {"hand": [obj("n", ninja(f"[Mission] {cost}: Draw 1 card."))], "ninjas_deployed": deployed}
    assert status(scene(ours), activate("n")) == expected
    assert status(scene(ours | {"village": [obj("twin", ninja())]}), activate("n")) == "illegal"
    if expected == "legal":
        played = stories.played(scene(ours), activate("n"))
        assert (played.describe("n")["zone"], size(played, "A", "hand")) == ("village", 1)


def test_a_cost_that_deploys_its_card_is_listed_in_the_exchange_of_jutsu():
    card = ninja("[Attacker | EOJ] Deploy this Ninja card from your hand: Draw 1 card.")
    position = exchange(A={"hand": [obj("n", card)]})
    assert legalplay.check(position, activate("n")).reasons == ()
    assert "n" in {move.source for move in legalplay.plays(position)}


def test_a_loss_of_power_is_paid_at_once():
    position = scene({"village": [obj("n", ninja("[Mission] This Ninja gets -1/-2 this turn: Draw 1 card."))]})
    assert power(legalplay.apply(position, activate("n")), "n") == (2, 0)


def test_a_decrease_stops_at_its_minimum():
    rule = standing("Reduce the cost of your Jutsu cards by 2. The cost cannot be reduced below 1.")
    dues = [exchange(jutsu(BOOST, cost), "EEE", A={"village": [rule]}) for cost in ("1", "2", "4")]
    assert [len(next(iter(legalplay.payments(one, use())))["chakra"]) for one in dues] == [1, 1, 2]


@pytest.mark.parametrize(
    ("text", "cost", "expected"),
    [
        ("This card cannot be used to pay for Jutsu costs.", "1", "illegal"),
        ("When this card is discarded to pay a Jutsu cost, it counts as 2 Chakras.", "Fire 1", "legal"),
        ("When this card is discarded to pay a Jutsu cost, it counts as 2 Chakras.", "Water 1", "illegal"),
    ],
)
def test_a_card_says_how_it_pays_as_chakra(text, cost, expected):
    assert status(exchange(jutsu(BOOST, cost), A={"chakra": [obj("c", ninja(text))]}), use()) == expected


@pytest.mark.parametrize(
    ("text", "symbol", "expected"),
    [
        ("This Ninja card cannot be used to pay a Hand cost.", "Fire", "illegal"),
        ("This card can be used to pay for any Hand cost.", "Water", "legal"),
    ],
)
def test_a_card_says_how_it_pays_a_hand_cost(text, symbol, expected):
    hand = [obj("n", ninja(cost="0/1")), obj("spare", ninja(text, symbols=symbol))]
    assert status(scene({"hand": hand}), {"source": "n", "action": "deploy"}) == expected


def test_a_kind_of_card_is_barred_from_hand_costs():
    theirs = {"village": [standing("Your opponent cannot pay Hand costs with Jutsu cards.")]}
    for spare, expected in ((jutsu(BOOST), "illegal"), (ninja(), "legal")):
        position = scene({"hand": [obj("n", ninja(cost="0/1")), obj("spare", spare)]}, theirs)
        assert status(position, {"source": "n", "action": "deploy"}) == expected


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("This Ninja's Jutsus cost (1) less.", "Jutsu cards used by this Ninja cost (1) less."),
    ],
)
def test_a_discount_in_other_words(text, same):
    for words, expected in ((text, "legal"), (same, "legal"), ("", "illegal")):
        position = exchange(jutsu(BOOST, "2"), "F", allies=[obj("n", ninja(words))])
        assert status(position, use(user="n")) == expected


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ('If you paid for this Jutsu with 2 or more "Earth" Chakras, draw 1 card.', 1),
        ('If the cost of this Jutsu was paid only with "Earth" Chakras, draw 1 card.', 0),
        ('Draw 1 card for each "Fire" Chakra you discarded as the cost of this Jutsu card.', 1),
        ("Move the Chakras used to pay for this Jutsu to your hand.", 3),
    ],
)
def test_text_asks_what_was_paid(text, drawn):
    assert size(stories.played(exchange(jutsu(f"Effect: {text}", "3"), "EEF"), use()), "A", "hand") == drawn


def test_a_ninja_remembers_what_paid_its_hand_cost():
    text = "When this Ninja is deployed, if you paid its Hand cost with a Jutsu card, draw 1 card."
    for spare, fires in ((jutsu(BOOST), True), (mission("Draw 1 card."), False)):
        position = scene({"hand": [obj("n", ninja(text, "0/1")), obj("spare", spare)]})
        assert ("waiting" in legalplay.apply(position, {"source": "n", "action": "deploy"}).state) == fires


def test_a_play_costs_a_card_from_the_hand():
    rule = standing("Players cannot use Jutsu cards unless they discard 1 card from their hand.")
    hand = [obj("j", jutsu(BOOST)), obj("spare", ninja())]
    assert status(exchange(A={"village": [rule], "hand": hand[:1]}), use()) == "illegal"
    assert legalplay.apply(exchange(A={"village": [rule], "hand": hand}), use()).describe("spare")["zone"] == "discard"


def test_either_of_two_symbols_is_taken_off():
    rule = standing('The cost of your Jutsu cards is reduced by 1 "Water" or 1 "Fire".')
    boards = [exchange(jutsu(BOOST, "Water Fire"), pay, A={"village": [rule]}) for pay in "WFE"]
    assert [status(position, use()) for position in boards] == ["legal", "legal", "illegal"]


@pytest.mark.parametrize(
    "text",
    [
        "Once per turn, your Ninjas can use a Jutsu card without paying its cost.",
        "When you use a Jutsu card, you can reduce its cost by 1. This effect can only be applied once per turn.",
    ],
)
def test_a_discount_for_one_play_a_turn_may_be_saved(text):
    ours = {"hand": [obj(id, jutsu(BOOST, "1")) for id in "jk"], "village": [standing(text)]}
    position = exchange(pay="EE", A=ours)
    free, *paid = legalplay.payments(position, use())
    assert (dict(free), len(paid)) == ({}, 2)
    later = [legalplay.apply(position, use(), payment=one).with_priority("A") for one in (free, paid[0])]
    assert [not next(iter(legalplay.payments(one, use(source="k")))) for one in later] == [False, True]
