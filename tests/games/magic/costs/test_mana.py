"""Mana symbols and mana abilities."""

import pytest

import legalplay
from legalplay.games.magic.language.mana import parse_mana
from tests.games.magic.boards import aura, card, creature, enchantment, saved
from tests.games.magic.mana_cards import cast, castable, holding, land, lands, payments, player, rock, spell, tapped
from tests.stories import count, played

DUAL = land("dual", "{T}: Add {R} or {G}.")
SEAL = rock("seal", "{1}, {T}: Add {W}{U}.")
BADGER = creature("spell", cost="{G}")


def test_symbols_are_read_in_any_case_and_unknown_ones_refused():
    assert parse_mana("{x}{2/w}{g/u/p}{3}").mana_value(x=4) == 10
    assert [parse_mana(text) for text in ("", "{Y}", "{R} and", "{P}")] == [None] * 4


@pytest.mark.parametrize(
    ("cost", "enough", "short"),
    [
        ("{2}{R}", "RGG", "GGG"),
        ("{C}{1}", "CR", "RR"),
        ("{R/G}{R/G}", "RG", "RU"),
        ("{2/W}{2/W}", "WRR", "RRR"),
        ("{1}{R/P}", "G", ""),
    ],
)
def test_each_symbol_takes_its_own_kind_of_mana(cost, enough, short):
    assert castable(spell(cost), *lands(enough))
    assert not castable(spell(cost), *lands(short))


def test_a_dual_pays_for_one_symbol_only():
    assert not castable(spell("{R}{G}"), DUAL, *lands("U"))
    assert tapped(cast(holding(spell("{R}{G}"), DUAL, *lands("RU")))) == ["dual", "r1"]


def test_snow_mana_stays_snow_in_the_pool():
    drift = card("drift", "Snow Land", "{T}: Add {G}{G}.")
    assert not castable(spell("{S}"), *lands("G"))
    after = saved(cast(holding(spell("{S}"), drift, hand=[{**spell("{S}"), "id": "second"}])))
    assert count(after, "second") == 1


def test_the_pool_is_spent_first_and_spare_mana_stays():
    after = cast(holding(spell("{1}{R}"), rock("ring", "{T}: Add {C}{C}."), *lands("R"), mana_pool="{R}"))
    assert (tapped(after), player(after).get("mana_pool")) == (["r1"], None)
    assert player(cast(holding(spell("{1}"), rock("ring", "{T}: Add {C}{C}."))))["mana_pool"] == "{C}"


def test_mana_of_one_colour_is_not_any_combination():
    assert not castable(spell("{R}{G}"), rock("bloom", "{T}: Add four mana of any one color."))
    assert castable(spell("{R}{G}"), rock("bloom", "{T}: Add four mana in any combination of colors."))


def test_a_converter_cannot_pay_for_itself():
    assert not castable(spell("{W}"), SEAL)
    assert not castable(spell("{W}"), SEAL, {**SEAL, "id": "other"})
    assert castable(spell("{W}{W}{U}"), SEAL, {**SEAL, "id": "other"}, *lands("R"))


def test_amounts_and_conditions_read_the_board():
    nest = land("nest", "{T}: Add {G} for each Badger you control.")
    assert count(holding(spell("{X}{G}"), nest, creature("a"), creature("b"), creature("c")), "spell") == 3
    gate = land("gate", "{T}: Add {R}. Activate only if you control a Badger.")
    assert castable(spell("{R}"), gate, creature("a"))
    assert not castable(spell("{R}"), gate)


def test_stored_counters_become_mana():
    vault = land("vault", "{T}, Remove X dust counters from ~: Add X mana of any one color.", counters={"dust": 3})
    assert not castable(spell("{4}"), vault)
    assert cast(holding(spell("{U}{U}"), vault)).describe("vault")["counters"] == {"dust": 1}


def test_a_once_a_turn_ability_is_used_once():
    hedge = creature("hedge", "Pay 1 life: Add {G}. Activate only once each turn.")
    assert not castable(spell("{2}"), hedge)
    assert count(cast(holding(spell("{1}"), hedge, hand=[{**spell("{1}"), "id": "second"}])), "second") == 0


def test_a_card_in_hand_gives_mana_but_not_for_itself():
    wisp = creature("wisp", "Exile ~ from your hand: Add {G}.")
    before = holding(spell("{G}"), hand=[wisp])
    assert (count(before, "spell"), count(before, "wisp")) == (1, 0)
    assert cast(before).describe("wisp")["zone"] == "exile"


def test_restricted_mana_keeps_its_restriction_in_the_pool():
    den = land("den", "{T}: Add {G}{G}. Spend this mana only to cast Badger spells.")
    after = saved(cast(holding(BADGER, den, hand=[{**spell("{G}"), "id": "trick"}, creature("cub", "Flash")])))
    assert (count(after, "trick"), count(after, "cub")) == (0, 1)


def test_mana_for_spells_cannot_feed_a_converter():
    den = land("den", "{T}: Add {G}. Spend this mana only to cast spells.")
    assert not castable(spell("{W}"), den, SEAL)


def test_could_produce_looks_at_other_lands_and_ends():
    mirror = land("mirror", "{T}: Add one mana of any type that a land you control could produce.")
    assert not castable(spell("{1}"), mirror, {**mirror, "id": "twin"})
    assert castable(spell("{R}{R}"), mirror, *lands("R"))
    assert not castable(spell("{R}{G}"), mirror, *lands("R"))


def test_triggered_mana_abilities_add_to_what_is_tapped():
    vine = aura("vine", "Whenever enchanted creature is tapped for mana, its controller adds an additional {W}.", "elf")
    assert castable(spell("{G}{W}"), creature("elf", "{T}: Add {G}."), vine)
    echo = enchantment("echo", "Whenever you tap a land for mana, add one mana of any type that land produced.")
    assert castable(spell("{R}{R}"), DUAL, echo)
    assert not castable(spell("{R}{G}"), DUAL, echo)
    assert not castable(spell("{R}{R}"), DUAL, theirs=[echo])


def test_mana_can_be_replaced_or_spent_as_any_colour():
    tar = enchantment("tar", "If a land is tapped for mana, it produces {U} instead of any other type and amount.")
    assert castable(spell("{U}"), DUAL, theirs=[tar])
    assert not castable(spell("{R}"), DUAL, theirs=[tar])
    lens = rock("lens", "You may spend mana as though it were mana of any color.")
    assert castable(spell("{B}"), DUAL, lens)
    assert not castable(spell("{C}"), DUAL, lens)


def test_a_prohibition_silences_mana_abilities():
    ban = enchantment("ban", "Activated abilities of artifacts can't be activated.")
    assert not castable(spell("{1}"), rock("ring", "{T}: Add {C}."), theirs=[ban])


def test_only_some_colours_may_pay_for_x():
    drain = spell("{X}{1}", effect="Spend only green mana on X.\nYou gain X life.")
    assert count(holding(drain, *lands("GRRR")), "spell") == 2


def test_an_unread_mana_ability_matters_only_when_it_is_needed():
    odd = land("odd", "{T}: Add one mana of the colour of the sky.")
    assert castable(spell("{R}"), odd, *lands("R"))
    assert "spell" in legalplay.plays(holding(spell("{1}{R}"), odd, *lands("R"))).unknown
    assert not castable(spell("{1}{R}"), {**odd, "tapped": True}, *lands("R"))
    assert not castable(spell("{1}{R}", "sacrifice a creature"), odd, *lands("R"))


def test_the_default_spares_life_and_treasure():
    coin = rock("coin", "{T}, Sacrifice ~: Add one mana of any color.")
    thorn = land("thorn", "{T}: Add {R}. ~ deals 2 damage to you.")
    before = holding(spell("{R}"), coin, thorn, *lands("R"))
    assert [payment["mana"][0]["source"] for payment in payments(before)] == ["r1", "thorn", "coin"]
    assert player(cast(before, {"mana": ["thorn"]}))["life"] == 18


def test_a_resolving_spell_adds_mana_and_reads_what_was_spent():
    assert player(played(holding(spell("{0}", effect="Add {B}{R}.")), {"source": "spell"}))["mana_pool"] == "{B}{R}"
    prism = spell("{3}", effect="You gain 2 life for each color of mana spent to cast ~.")
    assert player(played(saved(holding(prism, *lands("RRG"))), {"source": "spell"}))["life"] == 24


def test_untapping_and_tapping_are_seen_by_the_next_position():
    before = holding(spell("{1}{R}"), *lands("RG"))
    walk = [before, short := before.update("g1", tapped=True), short.update("A", mana_pool="{U}")]
    assert [count(each, "spell") for each in walk] == [1, 0, 1]
    assert count(before.move("g1", "battlefield", controller="B"), "spell") == 0


def test_unread_text_about_spending_mana_matters_only_to_what_it_could_concern():
    shrine = land("shrine", "{T}: Add {R}. If that mana is spent on a red spell, juggle.")
    before = holding(spell("{R}"), shrine, rock("lamp", "{R}: You gain 1 life."))
    assert legalplay.resolve(legalplay.apply(before, "activate lamp")).outcome == "resolved"
    assert legalplay.resolve(legalplay.apply(before, "cast spell")).outcome == "unknown"
