import pytest

import legalplay
from tests.games.magic.boards import creature, enchantment
from tests.games.magic.declaring import artifact, game, instant, listed, message, sorcery, tapped
from tests.stories import count, played, steps

TAX = enchantment("toll", "Noncreature spells cost {1} more to cast.")
AID = enchantment("aid", "Instant and sorcery spells you cast cost {2} less to cast.")
ZAP = "~ deals 1 damage to target creature."


def mana_paid(position, play):
    return tapped(legalplay.apply(position, play))


def test_increases_come_before_reductions_and_the_minimum_last():
    floor = artifact("floor", "Each spell that would cost less than three mana to cast costs three mana to cast.")
    paid = [
        mana_paid(game("RRRR", mine, hand=[instant("quick")]), {"source": "quick"})
        for mine in ([TAX], [TAX, AID], [TAX, AID, floor])
    ]
    assert paid == [2, 1, 3]


def test_the_reason_names_the_cause():
    now = game("R", theirs=[TAX], hand=[instant("quick")])
    assert "costs {1}{R} because of Toll (toll); you can make only {R}" in message(now, {"source": "quick"})


def test_a_reduction_raises_the_greatest_x():
    now = game("RR", [AID], hand=[sorcery("surge", "You gain X life.", "{X}{R}")])
    assert listed(now, "surge", "x") == [0, 1, 2, 3]


def test_a_card_with_no_mana_cost_cannot_be_cast_for_it():
    now = game("RRR", hand=[sorcery("void", cost="")])
    assert steps(now, {"source": "void"}) == {"cost"}


def test_a_cost_may_depend_on_what_is_targeted():
    pounce = instant("pounce", f"~ costs {{2}} less to cast if it targets a tapped creature.\n{ZAP}", "{2}{R}")
    theirs = [creature("awake"), creature("asleep", tapped=True)]
    assert legalplay.plays(game("R", theirs=theirs, hand=[pounce])).targets == {"asleep"}


def test_a_tax_on_targeting_spares_other_targets():
    wary = creature("wary", "Spells your opponents cast that target ~ cost {2} more to cast.")
    now = game("RR", theirs=[wary, creature("bold")], hand=[instant("zap", ZAP)])
    assert legalplay.plays(now).targets == {"bold"}


def test_each_target_beyond_the_first_costs_more():
    text = "~ costs {1} more to cast for each target beyond the first.\nTap any number of target creatures."
    now = game("RR", theirs=[creature(id) for id in "abc"], hand=[instant("lull", text)])
    assert count(now) == 1 + 3 + 3


def test_affinity_counts_only_ones_own():
    hand = [artifact("golem", "Affinity for artifacts", "{3}")]
    assert count(game("R", [artifact("a"), artifact("b")], hand=hand)) == 1
    assert count(game("R", [artifact("a")], [artifact("b")], hand=hand)) == 0


def test_a_card_being_cast_does_not_count_itself_in_its_old_zone():
    text = "You may cast ~ from your graveyard.\n~ costs {1} less to cast for each creature card in your graveyard."
    assert count(game("G", graveyard=[creature("ghoul", text, cost="{1}{G}")])) == 0
    assert count(game("G", graveyard=[creature("ghoul", text, cost="{1}{G}"), creature("other")])) == 1


def test_only_the_first_spell_of_its_kind_is_cheaper():
    patron = enchantment("patron", "The first creature spell you cast each turn costs {1} less to cast.")
    start = game("G", [patron], hand=[creature(id, cost="{1}") for id in ("one", "two")])
    after = played(start, {"source": "one"})
    assert (tapped(after), mana_paid(after, {"source": "two"})) == (0, 1)


def test_abilities_have_reductions_too():
    gym = enchantment(
        "gym",
        "Activated abilities of creatures you control cost {2} less to activate. "
        "This effect can't reduce the mana in that cost to less than one mana.",
    )
    own = artifact(
        "lens", "{3}: You gain 1 life. This ability costs {1} less to activate for each creature you control."
    )
    now = game("RRR", [gym, own, creature("monk", "{2}: You gain 1 life.")])
    assert (mana_paid(now, {"source": "monk"}), mana_paid(now, {"source": "lens"})) == (1, 2)


def test_unnamed_alternatives_are_numbered_and_keep_their_conditions():
    text = "If you control a Swamp, you may pay 2 life rather than pay ~'s mana cost.\nYou gain 1 life."
    hand = [instant("pact", text, "{3}")]
    assert listed(game("B", hand=hand), "pact", "alternative") == [1]
    assert steps(game("R", hand=hand), {"source": "pact", "alternative": 1}) == {"alternative"}
    assert steps(game("B", hand=hand, life=1), {"source": "pact", "alternative": 1}) == {"cost"}


def test_a_tax_applies_to_a_spell_cast_for_nothing():
    boon = enchantment("boon", "You may cast spells from your hand without paying their mana costs.")
    hand = [sorcery("surge", "You gain X life.", "{X}{U}")]
    assert [play.to_dict() for play in legalplay.plays(game("", [boon], hand=hand))] == [
        {"source": "surge", "action": "cast", "alternative": "free", "x": 0}
    ]
    assert count(game("", [boon, TAX], hand=hand)) == 0


def test_a_card_cannot_pay_for_itself():
    purge = sorcery("purge", "As an additional cost to cast this spell, discard a card.\nYou gain 1 life.")
    assert count(game("R", hand=[purge])) == 0
    assert count(game("R", hand=[purge, creature("spare")])) == 1


@pytest.mark.parametrize(
    ("keyword", "choices"),
    [
        ("Kicker {2}", [{}, {"kicker": 1}]),
        ("Kicker {3}", [{}]),
        ("Multikicker {1}", [{}, {"multikicker": 1}, {"multikicker": 2}]),
        ("Kicker {1} and/or {2}", [{}, {"kicker": 1}, {"kicker 2": 1}]),
        ("Bargain", [{}]),
        ("Casualty 2", [{}, {"casualty": 1}]),
        ("Casualty 3", [{}]),
        ("Conspire", [{}]),
        ("Teamwork 2", [{}, {"teamwork": 1}]),
    ],
)
def test_optional_costs_are_listed_as_far_as_they_can_be_paid(keyword, choices):
    now = game("RRR", [creature("helper", cost="{R}")], hand=[sorcery("rite", f"{keyword}\nYou gain 1 life.")])
    found = [dict(play.additional) for play in legalplay.plays(now, "rite")]
    assert sorted(found, key=str) == sorted(choices, key=str)


@pytest.mark.parametrize(("keyword", "sizes"), [("Entwine {2}", {1, 3}), ("Entwine {3}", {1})])
def test_entwine_buys_every_mode(keyword, sizes):
    text = f"Choose one —\n• You gain 1 life.\n• You gain 2 life.\n• You gain 3 life.\n{keyword}"
    assert {len(play.modes) for play in legalplay.plays(game("RRR", hand=[sorcery("rite", text)]))} == sizes


def test_emerge_is_cheaper_by_what_is_sacrificed():
    hand = [creature("horror", "Emerge {4}{G}", cost="{9}")]
    assert count(game("GG", [creature("small", cost="{2}")], hand=hand)) == 0
    assert listed(game("GG", [creature("large", cost="{3}")], hand=hand), "horror", "alternative") == ["emerge"]


def test_a_keyword_given_to_spells_helps_to_pay():
    choir = enchantment("choir", "Creature spells you cast have convoke.")
    now = game("", [choir, creature("singer")], hand=[creature("badger"), sorcery("rite", cost="{G}")])
    assert listed(now, None, "source") == ["badger"]


def test_another_permanent_may_count_the_targets():
    tutor = enchantment("tutor", "Spells you cast cost {1} less to cast for each creature it targets.")
    hand = [instant("lull", "Tap up to two target permanents.", "{2}{R}")]
    plays = legalplay.plays(game("R", [tutor], [creature("a"), creature("b")], hand=hand))
    assert [play.targets for play in plays] == [(("a", "b"),)]


def test_a_tax_may_grow_with_the_casters_earlier_spells():
    text = "Each spell a player casts costs {1} more to cast for each other spell that player has cast this turn."
    now = game("RRR", theirs=[artifact("damper", text)], hand=[instant("quick")], this_turn={"spells_cast": 2})
    assert mana_paid(now, {"source": "quick"}) == 3


def test_a_keyword_given_at_the_cards_own_cost():
    text = (
        "Each sorcery card in your graveyard has escape. "
        "The escape cost is equal to the card's mana cost plus exile one other card from your graveyard."
    )
    graveyard = [sorcery("cheap"), sorcery("dear", cost="{1}{R}"), sorcery("void", cost="")]
    assert listed(game("R", [enchantment("rift", text)], graveyard=graveyard), None, "source") == ["cheap"]


def test_each_object_given_up_may_earn_a_discount():
    text = (
        "As an additional cost to cast ~, you may sacrifice any number of artifacts. "
        "~ costs {2} less to cast for each artifact sacrificed this way.\nYou gain X life."
    )
    now = game("R", [artifact("a"), artifact("b")], hand=[sorcery("rite", text, "{X}{1}{R}")])
    greatest = {play.additional["additional"]: play.x for play in legalplay.plays(now, "rite")}
    assert greatest == {1: 1, 2: 3}
