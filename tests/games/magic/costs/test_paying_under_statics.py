"""What other permanents do to mana abilities, to the means of paying, and to a price."""

import pytest

import legalplay
from tests.games.magic.boards import aura, card, creature, enchantment, saved
from tests.games.magic.declaring import artifact, game, instant, listed, message, sorcery, tapped
from tests.stories import codes, count, played, steps, zone

STONE = artifact("stone", "{T}: Add {R}.")
QUICK = instant("quick")


def can_cast(mana, *mine, spell=QUICK, **keys):
    return bool(count(game(mana, mine, hand=[spell], **keys), spell["id"]))


def test_a_tax_reaches_mana_abilities_unless_it_spares_them():
    toll = "Activated abilities of artifacts cost {1} more to activate"
    assert not can_cast("", STONE, enchantment("toll", f"{toll}."))
    assert can_cast("", STONE, enchantment("toll", f"{toll} unless they're mana abilities."))
    paid = legalplay.payments(game("G", [STONE, enchantment("toll", f"{toll}.")], hand=[QUICK]), "cast quick")[0]
    assert paid.to_dict()["mana"][-1] == {"source": "stone", "adds": "{R}", "spend": "{G}"}


def test_a_reduction_reaches_mana_abilities():
    prism = artifact("prism", "{2}, {T}: Add {R}.")
    assert not can_cast("G", prism)
    assert can_cast("G", prism, enchantment("oil", "Activated abilities of artifacts cost {1} less to activate."))


def test_a_source_that_is_sacrificed_and_costs_mana_has_a_payment():
    bead = artifact("bead", "{1}, {T}, Sacrifice ~: Add {R}.")
    assert zone(legalplay.apply(game("G", [bead], hand=[QUICK]), "cast quick"), "bead") == "graveyard"


def test_a_source_cannot_be_its_own_helper():
    warden = creature("warden", "{T}, Tap an untapped creature you control: Add {R}.")
    assert not can_cast("", warden)
    assert can_cast("", warden, creature("badger"))


def test_an_ability_that_moves_a_card_from_a_library_uses_the_stack():
    now = game("", [artifact("lens", "{T}: Add {R}. Draw a card.")], hand=[QUICK], library=[instant("next")])
    assert (count(now, "quick"), count(now, "lens")) == (0, 1)
    assert count(played(now, "activate lens"), "quick") == 1


def test_a_source_that_untaps_and_could_be_tapped_again_is_reported():
    spring = creature("spring", "{Q}: Add {R}.", tapped=True)
    dear = instant("quick", cost="{R}{R}")
    assert not can_cast("", spring, spell=dear)
    drum = artifact("drum", "{T}, Tap an untapped creature you control: Add {R}.")
    assert "quick" in legalplay.plays(game("", [spring, drum], hand=[dear])).unknown


@pytest.mark.parametrize(
    "text", ["Each land that hums is a Swamp.", "Mana abilities of lands cost an additional jig to activate."]
)
def test_unread_text_that_could_take_a_lands_mana_is_reported(text):
    assert "quick" in legalplay.plays(game("R", theirs=[enchantment("fog", text)], hand=[QUICK])).unknown


def test_an_unread_discount_matters_only_to_what_cannot_be_paid_for():
    boon = enchantment("boon", "Spells that hum cost {1} less to cast.")
    assert can_cast("R", boon)
    assert "quick" in legalplay.plays(game("", [boon], hand=[QUICK])).unknown


def test_a_ban_on_paying_covers_symbols_parts_and_mana_abilities():
    ban = enchantment("ban", "Players can't pay life or sacrifice artifacts to cast spells or activate abilities.")
    cheap = instant("quick", cost="{R/P}")
    assert can_cast("", spell=cheap)
    assert not can_cast("", ban, spell=cheap)
    assert can_cast("R", ban, spell=cheap)
    assert not can_cast("", ban, artifact("bead", "Sacrifice ~: Add {R}."))
    assert can_cast("", ban, creature("imp", "Sacrifice ~: Add {R}."))
    now = game("", [ban, creature("leech", "Pay 1 life: Draw a card.")])
    assert "because of Ban (ban); you are not allowed to pay life" in message(now, "activate leech")


def test_a_life_total_that_cannot_change_pays_no_life():
    assert not can_cast("", enchantment("calm", "Your life total can't change."), spell=instant("quick", cost="{R/P}"))


def test_life_may_stand_in_for_a_colour():
    pact = enchantment("pact", "For each {R} in a cost, you may pay 2 life rather than pay that mana.")
    assert [each.get("life") for each in legalplay.payments(game("R", [pact], hand=[QUICK]), "cast quick")] == [None, 2]


def test_a_spell_may_take_only_some_sources_mana():
    picky = instant("quick", "Spend only mana produced by artifacts to cast ~.\nYou gain 1 life.")
    assert not can_cast("R", spell=picky)
    assert tapped(legalplay.apply(game("R", [STONE], hand=[picky]), "cast quick")) == 1


def test_abilities_may_be_used_as_though_with_haste():
    tonic = artifact(
        "tonic", "You may activate abilities of creatures you control as though those creatures had haste."
    )
    elf = creature("elf", "{T}: Add {R}.\n{T}: You gain 1 life.", summoning_sick=True)
    assert count(game("", [elf, tonic], hand=[QUICK])) == 2
    assert count(game("", [elf], hand=[QUICK])) == 0
    assert "Elf (elf) is summoning sick" in message(game("", [elf], hand=[QUICK]), "cast quick")


def test_what_a_creature_counts_for_in_crewing():
    cart = card("cart", "Artifact — Vehicle", "Crew 3", "{2}", "4/4")
    pilot = creature("pilot", "~ crews Vehicles as though its power were 2 greater.", "1/1")
    assert count(game("", [cart, pilot])) == 1
    assert count(game("", [cart, creature("pilot", size="1/1")])) == 0
    chain = aura("chain", "Enchanted creature can't attack, block, or crew Vehicles.", "pilot")
    assert count(game("", [cart, pilot, chain])) == 0


def test_a_price_for_once_a_turn_is_used_up():
    font = enchantment("font", "Once each turn, you may cast a spell from your hand without paying its mana cost.")
    now = game("", [font], hand=[QUICK, instant("other")])
    assert listed(now, "other", "alternative") == ["free"]
    assert count(saved(played(now, "cast quick alternative=free")), "other") == 0


def test_a_permission_may_have_a_cost_and_leave_a_counter():
    gate = enchantment(
        "gate",
        "You may cast creature spells from your graveyard by paying 4 life in addition to paying their other costs. "
        "If you cast a spell this way, that creature enters with a stun counter on it.",
    )
    after = played(game("G", [gate], graveyard=[creature("badger")]), "cast badger")
    assert (after.describe("A")["life"], after.describe("badger")["counters"]) == (16, {"stun": 1})
    assert count(game("G", [gate], graveyard=[creature("badger")], life=3)) == 0


def test_a_limit_on_x_fails_at_its_own_step():
    spell = sorcery("rite", "X can't be greater than the number of artifacts you control.\nYou gain X life.", "{X}")
    now = game("RRR", [artifact("cog")], hand=[spell])
    assert listed(now, "rite", "x") == [0, 1]
    assert steps(now, "cast rite x=2") == {"x"}


def test_a_morph_that_would_be_lost_cannot_be_paid():
    hidden = creature("hidden", "Morph {G}", face_down=True)
    assert count(game("G", [hidden, enchantment("banner", "Creatures you control get +1/+1.")])) == 1
    now = game("G", [hidden, enchantment("hush", "All creatures lose all abilities.")])
    assert codes(now, "special hidden alternative=morph") == ["source.condition"]


def test_an_x_that_is_not_paid_for_is_zero():
    font = enchantment("font", "You may cast spells from your hand without paying their mana costs.")
    now = game("", [font], hand=[sorcery("rite", "You gain X life.", "{X}{R}")])
    assert [codes(now, f"cast rite alternative=free{x}") for x in ("", " x=0", " x=1")] == [[], [], ["x.defined"]]


def test_a_payment_may_be_written_by_hand():
    signet = artifact("signet", "{1}, {T}: Add {U}{R}.")
    rite = instant("rite", "As an additional cost to cast ~, sacrifice a creature.\nYou gain 1 life.", "{U}{R}{B/P}")
    now = game("G", [signet, creature("bear")], hand=[rite])
    payment = {"mana": ["land1", {"source": "signet", "adds": "{U}{R}", "spend": "{G}"}], "sacrifice": ["bear"]}
    assert legalplay.apply(now, "cast rite", payment | {"life": 2}) == legalplay.apply(now, "cast rite")
    with pytest.raises(legalplay.LegalplayError, match="payment"):
        legalplay.apply(now, "cast rite", payment)


def test_a_permission_that_reads_the_mana_value_limits_x():
    crypt = enchantment("crypt", "You may cast spells with mana value 2 or less from your graveyard.")
    now = game("RRRR", [crypt], graveyard=[sorcery("rite", "You gain X life.", "{X}{R}")])
    assert listed(now, "rite", "x") == [0, 1]


def test_delving_a_card_that_was_just_sacrificed_for_mana_is_reported():
    bead = artifact("bead", "Sacrifice ~: Add {R}.")
    assert "dig" in legalplay.plays(game("", [bead], hand=[instant("dig", "Delve", "{1}{R}")])).unknown
    assert not can_cast("", bead, spell=instant("dig", "Delve", "{2}{R}"))


def test_mana_for_dear_spells_leaves_a_gap_in_x():
    vault = artifact("vault", "{T}: Add {R}{R}{R}. Spend this mana only to cast spells with mana value 4 or greater.")
    now = game("R", [vault], hand=[sorcery("rite", "You gain X life.", "{X}{R}")])
    assert listed(now, "rite", "x") == [0, 3]


def test_while_an_effect_offers_a_cast_nothing_else_is_legal():
    mad = instant("mad", "You gain 1 life.\nMadness {R}")
    now = game("R", hand=[QUICK], exile=[mad], casting_now={"cards": ["mad"], "alternative": "madness"})
    plays = ("cast mad alternative=madness", "cast mad", "cast quick")
    assert [codes(now, play) for play in plays] == [[], ["source.timing"], ["source.timing"]]
