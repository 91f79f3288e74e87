"""Costs other than mana, paid together with it, and the payments that users see and give."""

from itertools import islice

import pytest

import legalplay
from tests.games.magic.boards import card, creature, instant, saved
from tests.games.magic.mana_cards import cast, castable, holding, land, lands, payments, player, rock, spell, tapped
from tests.stories import count, played, zone


def why(position):
    return legalplay.check(position, {"source": "spell"}).reasons[0].message


def test_a_source_that_pays_its_own_tap_makes_no_mana():
    tower = land("tower", "{T}: Add {C}.\n{1}, {T}: You gain 1 life.")
    assert count(holding(spell("{9}"), tower), "tower") == 0
    assert count(holding(spell("{9}"), tower, *lands("R")), "tower") == 1


def test_a_land_is_tapped_for_mana_and_then_sacrificed():
    assert zone(cast(holding(spell("{R}", "sacrifice a land"), *lands("R"))), "r1") == "graveyard"


def test_a_spell_cannot_discard_itself():
    assert not castable(spell("{0}", "discard a card"))
    assert castable(spell("{0}", "discard a card"), hand=[creature("spare")])


def test_two_parts_need_two_objects():
    golem = card("golem", "Artifact Creature", size="1/1")
    both = spell("{0}", "sacrifice an artifact and a creature")
    assert not castable(both, golem)
    assert payments(holding(both, golem, creature("cub"))) == [{"sacrifice": ["cub", "golem"]}]


def test_either_half_of_a_cost_is_a_payment_of_one_play():
    before = holding(spell("{0}", "discard a card or pay 3 life"), hand=[creature("spare")])
    assert count(before, "spell") == 1
    assert payments(before) == [{"discard": ["spare"]}, {"life": 3}]


def test_total_power_is_reached_without_waste_but_may_be_exceeded():
    haul = spell("{0}", "tap any number of untapped creatures you control with total power 3 or greater")
    before = holding(haul, creature("a", size="1/1"), creature("b"), creature("c", size="3/3"))
    assert payments(before) == [{"tap": ["c"]}, {"tap": ["a", "b"]}]
    assert tapped(cast(before, {"tap": ["a", "b", "c"]})) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("cost", "keys", "payment"),
    [
        ("pay {E}{E}", {"counters": {"energy": 2}}, {"energy": 2}),
        ("mill a card", {"library": [creature("top")]}, {"mill": 1}),
        ("collect evidence 2", {"graveyard": [creature("old", cost="{2}")]}, {"exile": ["old"]}),
        ("forage", {"battlefield": [card("nut", "Artifact — Food")]}, {"sacrifice": ["nut"]}),
        ("blight 1", {"battlefield": [creature("cub")]}, {"put_counters": {"cub": {"-1/-1": 1}}}),
        ("waterbend {1}", {"battlefield": [creature("cub")]}, {"waterbend": ["cub"]}),
        ("behold a Badger", {"hand": [creature("cub")]}, {"behold": ["cub"]}),
        ("return a land you control to its owner's hand", {"battlefield": lands("R")}, {"return": ["r1"]}),
        (
            "remove two counters from among creatures you control",
            {"battlefield": [creature("a", counters={"dust": 1}), creature("b", counters={"+1/+1": 1})]},
            {"remove_counters": {"a": {"dust": 1}, "b": {"+1/+1": 1}}},
        ),
    ],
)
def test_each_kind_of_cost_needs_its_resource(cost, keys, payment):
    assert not castable(spell("{0}", cost))
    before = holding(spell("{0}", cost), **keys)
    assert payments(before) == [payment]
    assert cast(before, payment) == saved(cast(before))


def test_x_is_bounded_by_what_pays_for_it():
    assert count(holding(spell("{0}", "pay X life"), life=6), "spell") == 7
    assert count(holding(spell("{X}", "sacrifice X creatures"), creature("a"), *lands("RRR")), "spell") == 2


def test_x_may_describe_what_is_paid():
    exact = spell("{0}", "discard a card with mana value X")
    before = holding(exact, hand=[creature("big", cost="{5}")])
    assert [play.x for play in legalplay.plays(before, "spell")] == [5]


def test_a_coloured_reduction_takes_the_right_half_of_a_hybrid():
    boon = rock(
        "boon", "Spells you cast cost {W} less to cast. This effect reduces only the amount of colored mana you pay."
    )
    assert castable(spell("{W/U}"), boon)
    assert not castable(spell("{1}"), boon)


def test_the_effect_reads_what_was_sacrificed_even_a_token():
    feast = spell("{0}", "sacrifice a creature", effect="You gain life equal to the sacrificed creature's toughness.")
    on_stack = saved(cast(holding(feast, creature("cub", size="1/4", token=True))))
    assert player(legalplay.resolve(on_stack).position)["life"] == 24


def test_paying_triggers_abilities():
    crow = creature("crow", "Whenever you sacrifice an artifact, you gain 2 life.")
    after = cast(holding(spell("{R}"), crow, rock("coin", "Sacrifice ~: Add {R}.")))
    assert [play.action for play in legalplay.plays(after)] == ["trigger"]


def test_a_player_pays_during_resolution_only_if_able():
    toll = instant("spell", "Target player loses 5 life unless they pay {2}.")
    for theirs, life in ((lands("UU"), 20), (lands("U"), 15)):
        after = played(holding(toll, theirs=theirs), {"source": "spell", "targets": [["B"]]})
        assert player(after, "B")["life"] == life


def test_every_distinct_payment_is_listed_once():
    listed = payments(holding(spell("{1}{R}"), *lands("RRG")))
    assert sorted("+".join(each["source"] for each in payment["mana"]) for payment in listed) == [
        "g1+r1",
        "g1+r2",
        "r1+r2",
    ]


def test_payments_are_listed_lazily():
    before = holding(spell("{30}"), *lands("RG" * 30))
    assert len(set(islice(legalplay.payments(before, {"source": "spell"}), 20))) == 20


@pytest.mark.parametrize(
    ("payment", "fault"),
    [
        ({"mana": ["r1"]}, "not paid by exactly"),
        ({"mana": ["g1"], "sacrifice": ["cub"]}, "does not pay exactly {R}"),
        ({"mana": ["r1", "r1"], "sacrifice": ["cub"]}, "R1 .r1. cannot add"),
        ({"mana": [{"source": "g1", "adds": "{R}"}], "sacrifice": ["cub"]}, "cannot add {R}"),
        ({"mana": ["r1"], "sacrifice": ["cub", "g1"]}, "not paid by exactly"),
        ({"mana": ["r1"], "sacrifise": ["cub"]}, "did you mean 'sacrifice'"),
        ({"mana": ["r9"], "sacrifice": ["cub"]}, "r9"),
    ],
)
def test_a_wrong_payment_is_refused_with_its_fault(payment, fault):
    with pytest.raises(legalplay.InputError, match=fault):
        cast(holding(spell("{R}", "sacrifice a creature"), creature("cub"), *lands("RG")), payment)


def test_a_given_payment_may_float_mana():
    assert player(cast(holding(spell("{R}"), *lands("RG")), {"mana": ["r1", "g1"]}))["mana_pool"] == "{G}"


def test_the_reason_names_the_cause():
    assert why(holding(spell("{1}{R}"), *lands("R"))).endswith("costs {1}{R}; you can make only {R}")
    assert "only 2 life" in why(holding(spell("{0}", "pay 3 life"), life=2))
    pet = creature("pet", "Sacrifice ~: Add {B}.")
    assert "the cost needs too" in why(holding(spell("{B}", "sacrifice a creature"), pet))


def test_only_the_payers_own_creatures_crew():
    cart = card("cart", "Artifact — Vehicle", "Crew 2", size="3/3")
    assert count(holding(spell("{9}"), cart, theirs=[creature("ox")]), "cart") == 0
    assert count(holding(spell("{9}"), cart, creature("ox")), "cart") == 1
