"""Which words a phrase belongs to, and which card a later word comes back to."""

import pytest

from legalplay import apply, check, plays
from tests.games.naruto.scenes import (
    GORO,
    MINORU,
    activate,
    after,
    answering,
    chain,
    chakra,
    clauses,
    exchange,
    injured,
    jutsu,
    ninja,
    obj,
    power,
    scene,
    size,
    triggered,
    unread,
    use,
)
from tests.stories import played, zone


def meaning(card):
    assert not unread(card)
    return [line for clause in clauses(card) for line in clause.meaning]


def test_a_possessive_covers_every_kind_of_play_in_a_list():
    warded = ninja("This Ninja cannot be the target of your opponent's Mission cards or Ninja effects.")
    healer = ninja("[Mission] (0): Heal target Ninja.", name="Healer")
    for side, status in (("A", "legal"), ("B", "illegal")):
        sides = {"A": {"village": [obj("healer", healer)]}, "B": {"village": []}}
        sides[side]["village"].append(obj("warded", warded))
        assert check(scene(**sides), activate("healer", "warded")).status == status


def test_what_follows_the_number_of_ninjas_says_which_are_counted():
    text = (
        "Effect: Discard 2 Ninjas opposing the user. Then, the user gets +1/+0 for each Ninja "
        "with a Hand cost less than the number of Ninjas you discarded this way."
    )
    assert power(after(text, allies=[obj("ally", ninja())]), "hotaru")[0] == power(exchange(), "hotaru")[0] + 2


def test_that_jutsu_is_not_the_card_that_paid():
    guard = ninja(
        "When your opponent plays a Jutsu, you can discard 1 of your Battle Rewards. If so, negate that Jutsu."
    )
    position = exchange(jutsu("Effect: Draw 1 card."), foes=[obj("guard", guard)], B={"rewards": chakra("F", "r")})
    assert not chain(triggered(apply(position, use())))


def test_a_price_of_two_parts_is_not_offered_unless_both_can_be_paid():
    text = "Effect: You can discard 1 of your Battle Rewards and pay (Water). In that case, draw 1 card."
    assert size(after(text, A={"rewards": chakra("F", "r")}), "A", "rewards") == 1


def test_a_ninja_returns_to_play_on_its_owners_side():
    text = "Target: 1 Ninja\nEffect: Remove the target from the game. Then, return that Ninja to play."
    now = after(text, targets=["goro"]).describe("goro")
    assert (now["zone"], now["controller"]) == ("village", "B")


def test_a_trailing_condition_tests_the_ninja_that_was_chosen():
    text = "Effect: Injure 1 Ninja opposing the user if its Support is 99 or less."
    position = after(text)
    assert injured(position, "goro") != injured(position, "minoru")


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        (
            "Target: Every Ninja opposing the user\nEffect: When the target is injured this turn, discard it.",
            [["goro", "minoru"]],
        ),
        ("Target: User\nEffect: When a Ninja opposing the user is injured this turn, discard that Ninja.", ["hotaru"]),
    ],
)
def test_a_delayed_trigger_acts_on_the_ninja_that_it_happened_to(text, targets):
    hand = [obj("j", jutsu(text)), obj("k", jutsu("Target: 1 Ninja\nEffect: Injure the target.", name="Jab"))]
    position = played(exchange(A={"hand": hand}), use(*targets), answering())
    position = triggered(played(position, use("goro", source="k"), answering()))
    assert [zone(position, id) for id in ("goro", "minoru", "hotaru")] == ["discard", "battlefield", "battlefield"]


def test_that_ninja_is_the_one_that_opposes_this():
    text = 'When this Ninja is opposed by a "Heron" Ninja, injure that Ninja.'
    assert meaning(ninja(text))[-1] == 'effect: injure "Heron" Ninjas opposing this card'


def test_that_ninja_is_never_this_one():
    rival = ninja('While this Ninja is Battling against a "Heron" Ninja, that Ninja gets -1/-1.')
    position = exchange(allies=[obj("x", rival)], foes=[obj("heron", ninja(name="Wader", characteristics="Heron"))])
    assert (power(position, "x"), power(position, "heron")) == ((3, 2), (2, 1))


def test_the_target_is_in_doubt_after_a_numbered_one():
    text = "Target: (1) User (2) 1 Ninja\nEffect: Heal target (1). The target gets +1/+1 during this turn."
    assert unread(jutsu(text))


def test_the_discarded_ninja_is_the_one_that_fired_the_trigger():
    mourner = ninja("When another Ninja is discarded, draw X cards. X = the discarded Ninja's Entrance cost.")
    foes = [obj("foe", ninja(cost="3/0", name="Foe"))]
    position = after(
        "Target: 1 Ninja\nEffect: Discard the target.", targets=["foe"], allies=[obj("n", mourner)], foes=foes
    )
    assert size(triggered(position), "A", "hand") == 3


def test_a_trigger_that_puts_its_card_in_play_works_from_the_hand():
    text = "When your opponent plays a Jutsu, you can put this Ninja card in play from your hand."
    position = apply(exchange(jutsu("Effect: Draw 1 card."), B={"hand": [obj("n", ninja(text))]}), use())
    assert zone(triggered(position), "n") == "village"


@pytest.mark.parametrize(("cost", "place"), [("5/0", "village"), ("6/0", "discard")])
def test_a_remark_can_demand_the_entrance_cost(cost, place):
    text = "Effect: Put in play 1 Ninja card from your Discard Pile. (The Entrance cost must be met.)"
    assert zone(after(text, A={"discard": [obj("n", ninja(cost=cost))]}), "n") == place


def test_two_ninjas_named_as_a_price_must_both_be_there():
    text = f'Effect: You can remove your "{GORO}" and "{MINORU}" from the game. In that case, draw 1 card.'
    one, both = [obj("g", GORO)], [obj("g", GORO), obj("m", MINORU)]
    assert [size(after(text, allies=allies), "A", "hand") for allies in (one, both)] == [0, 1]


def test_a_labelled_line_is_a_keyword_that_text_can_ask_for():
    text = 'Effect: Discard every Ninja card with "Sacrifice" in your hand.'
    hand = [obj("j", jutsu(text)), obj("n", ninja("Sacrifice: 1 Ninja")), obj("g", GORO)]
    position = played(exchange(A={"hand": hand}), use(), answering())
    assert (zone(position, "n"), zone(position, "g")) == ("discard", "hand")


def test_a_moment_at_the_end_of_a_conditional_sentence_makes_a_trigger():
    card = ninja("If this Ninja is injured, you may draw 1 card at the start of the Battle Phase.")
    assert [clause.kind for clause in clauses(card)] == ["triggered"]


@pytest.mark.parametrize(("cost", "pay", "legal"), [("F1", "W", True), ("W1", "W", True), ("W1", "F", False)])
def test_a_decrease_by_a_symbol_or_a_number(cost, pay, legal):
    helper = obj("n", ninja("Your Jutsu cards cost (Fire) or (1) less to play."))
    position = exchange(jutsu("Effect: Draw 1 card.", cost), pay, allies=[helper])
    assert any(play.source == "j" for play in plays(position)) == legal


def test_a_choice_within_a_total_stops_at_the_total():
    text = "Effect: Discard any number of your opponent's Ninjas with a combined Entrance cost of 0 or less."
    foes = [obj(id, ninja(cost=cost, name=id)) for id, cost in (("free", "0/0"), ("gratis", "0/0"), ("dear", "1/0"))]
    position = played(
        exchange(jutsu(text), B={"battlefield": [{"team": "b1"} | one for one in foes]}),
        use(),
        lambda choice: max(choice.options, key=len),
    )
    assert [zone(position, one["id"]) for one in foes] == ["discard", "discard", "battlefield"]


@pytest.mark.parametrize(
    ("make", "text", "plain"),
    [
        (ninja, "This Ninja's Entrance cost and Hand cost get -1.", "This Ninja gets -1 Entrance and Hand cost."),
        (
            ninja,
            "Jutsus used by this Ninja are free.",
            "Jutsus used by this Ninja can be played without paying their cost.",
        ),
        (ninja, "This Ninja gets +1/+0 when you have 2 Chakra.", "This Ninja gets +1/+0 while you have 2 Chakra."),
        (
            ninja,
            "Any Damage this Ninja takes is reduced by 1.",
            "When this Ninja would receive Damage, reduce that Damage by 1.",
        ),
        (
            ninja,
            "This Ninja can only attack while it is your turn.",
            "This Ninja cannot attack unless it is your turn.",
        ),
        (
            jutsu,
            'Target: 1 "Female Ninja"\nEffect: Heal that target.',
            'Target: 1 "Female" Ninja\nEffect: Heal the target.',
        ),
        (jutsu, "Effect: Draw X cards. X = # of your Ninjas.", "Effect: Draw 1 card for each of your Ninjas."),
        (
            jutsu,
            "Effect: Apply 1 of the following:\n•Heal the user.\n•Draw 1 card.",
            "Effect: Heal the user or draw 1 card.",
        ),
        (
            jutsu,
            "Effect: You can draw 1 card by injuring the user.",
            "Effect: You can injure the user. In that case, draw 1 card.",
        ),
        (
            jutsu,
            "Target: 1 Jutsu\nEffect: Heal the target's user.",
            "Target: 1 Jutsu\nEffect: Heal the user of the target.",
        ),
    ],
)
def test_a_wording_means_what_its_plainer_form_does(make, text, plain):
    assert meaning(make(text)) == meaning(make(plain))


def test_options_can_go_by_the_type_of_a_card():
    text = (
        "Effect: Reveal the top card of your Deck. Apply 1 of the following effects according to that card's type:\n"
        "Ninja) Draw 1 card.\nJutsu) Draw 2 cards."
    )
    assert size(after(text), "A", "hand") == 2


def test_an_opposing_ninja_is_no_price():
    text = "You can move 1 Ninja Battling against this Ninja to its owner's hand. In that case, draw 1 card."
    position = played(exchange(allies=[obj("n", ninja(text))]), activate("n"), answering())
    assert (size(position, "B", "hand"), size(position, "A", "hand")) == (1, 1)


def test_the_cards_that_each_player_selected_are_all_meant():
    position = after("Effect: Each player selects 1 of their Ninjas. Then, move those Ninjas to their owner's hand.")
    assert [size(position, player, "hand") for player in "AB"] == [1, 1]


def test_the_cards_that_each_player_showed_are_not_taken_for_one_players():
    text = "Effect: Each player reveals their hand. Then, each player discards 1 Ninja card among them."
    position = after(text, A={"hand": [obj("j", jutsu(text)), obj("own", GORO)]}, B={"hand": [obj("other", GORO)]})
    assert [position.describe(id)["zone"] for id in ("own", "other")] == ["discard", "discard"]


def test_the_opponent_may_choose_what_you_apply():
    asked = []
    text = "Effect: Your opponent chooses 1 of the following and you apply it:\n1) Draw 1 card.\n2) Draw 2 cards."
    position = after(text, lambda choice: asked.append(choice.player) or choice.options[0])
    assert (asked, size(position, "A", "hand"), size(position, "B", "hand")) == (["B"], 2, 0)


@pytest.mark.parametrize(("gift", "read"), [("Surge", True), ('"Heron"', True), ("Slippery", False)])
def test_a_bare_word_that_is_gained_must_be_a_known_keyword(gift, read):
    assert (not unread(jutsu(f"Effect: The user gains {gift} during this turn."))) == read


def test_that_ninja_is_left_alone_if_the_offer_about_it_was_declined():
    text = "Effect: You can injure target Ninja. Then, that Ninja gets +1/+1 during this turn."
    position = after(text, answering(optional=False), targets=["goro"])
    assert power(position, "goro") == power(exchange(), "goro")


def test_the_rest_of_the_revealed_cards_includes_those_never_selected():
    text = (
        "Effect: Reveal the top 4 cards of your Deck. Your opponent selects 2 of them. "
        "Move 1 of those cards to your hand. Discard the rest of the revealed cards."
    )
    assert size(after(text), "A", "discard") == 3


def test_any_before_a_long_plural_means_all():
    text = "Effect: Reveal the top 3 cards of your Deck. Move any revealed Earth Jutsu cards to your hand."
    assert size(after(text), "A", "hand") == 3


@pytest.mark.parametrize(("pay", "status"), [("FW", "legal"), ("FF", "illegal")])
def test_a_list_of_symbols_without_or_is_one_price(pay, status):
    position = exchange(pay=pay, allies=[obj("n", ninja("[EOJ] (Fire), (Water): Draw 1 card."))])
    assert check(position, activate("n")).status == status


@pytest.mark.parametrize("name", ['""', '" "', '"Clone status]\n[Attacker | Mission] (Earth"'])
def test_quotation_marks_around_no_name_are_unread(name):
    assert unread(jutsu(f"Target: User\nEffect: The target gets +Y/+0 and {name} during this turn. Y = X times 2."))


def test_a_keyword_that_is_gained_does_what_it_stands_for():
    position = after("Effect: The user gains Revitalize during this turn. Then, discard the user.")
    assert (size(position, "A", "discard"), size(position, "A", "battlefield")) == (0, 0)


def test_a_deck_that_was_looked_at_is_shuffled_whatever_is_declined():
    text = "Effect: Look at the top 2 cards of your Deck. You can move 1 of them to your hand. Shuffle your Deck."
    assert not any("unless declined" in line for line in meaning(jutsu(text)))


def test_other_revealed_cards_are_those_not_yet_dealt_with():
    text = "Effect: Reveal the top 3 cards of your Deck. Move 1 of them to your hand. Discard any other revealed cards."
    position = after(text)
    assert (size(position, "A", "hand"), size(position, "A", "discard")) == (1, 2)
