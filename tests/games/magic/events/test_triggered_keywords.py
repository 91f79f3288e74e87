import pytest

import legalplay
from tests.games.magic.happening_cards import Table, ids, life, played_out, waiting
from tests.stories import played, zone

table = Table(
    Cog=("Artifact Creature — Construct", "Modular 2", {"pt": "0/0"}),
    Maker="Fabricate 2",
    Usurer="Extort",
    Shade="Afterlife 1",
    Grub="Evolve",
    Vine=("Creature — Plant", "Graft 2", {"pt": "0/0"}),
    Fiend="Exploit\nWhen ~ exploits a creature, you gain 5 life.",
    Wisp=("Creature — Elemental", "Evoke {0}", {"cost": "9"}),
    Hare="Offspring {0}",
    Brute="Bloodthirst 2",
    Rioter="Riot",
    Elder=("Creature — Spirit", "Soulshift 3"),
    Imp="Madness {0}",
    Mold="Dredge 2",
    Mimic=(
        "Creature — Shapeshifter",
        "You may have ~ enter as a copy of any creature on the battlefield.",
        {"pt": "0/0"},
    ),
    Greeter="When ~ enters, you gain 3 life.",
    Hush=("Artifact", "Creatures entering don't cause abilities to trigger."),
    Maul=("Artifact — Equipment", "Living weapon\nEquipped creature gets +3/+3."),
    Twin=("Instant", "Replicate {1}\nYou gain 1 life."),
    Toss=("Instant", "Discard a card."),
    Peek=("Instant", "Draw a card."),
)


def power(position, id):
    return position.describe(id)["power"]


def test_modular_passes_on_its_counters():
    start = table(A="hand: [Cog, Slay], battlefield: [{id: heir, card: Cog, counters: {+1/+1: 1}}]")
    assert power(played_out(played(start, "cast cog"), "cast slay -> [cog]"), "heir") == 3


def test_fabricate_makes_counters_or_tokens():
    start = table(A="hand: [Maker]")
    assert power(played_out(start, "cast maker"), "maker") == 4
    assert len(ids(played_out(start, "cast maker", lambda choice: 2), "A", "battlefield")) == 3


def test_extort_drains_each_opponent():

    after = played_out(table(A="mana_pool: W, battlefield: [Usurer], hand: [Cub]", C={}), "cast cub")
    assert [life(after, player) for player in "ABC"] == [22, 19, 19]


def test_afterlife_and_soulshift():
    start = table(A="battlefield: [Shade, Elder], graveyard: [{id: kin, card: Elder}], hand: [Purge]")
    after = played_out(start, "cast purge", lambda choice: True)
    assert (len(ids(after, "A", "battlefield")), len(ids(after, "A", "hand"))) == (1, 1)


@pytest.mark.parametrize(("card", "size"), [("cub", 2), ("ogre", 3)])
def test_evolve_needs_a_bigger_creature(card, size):
    assert power(played_out(table(A="battlefield: [Grub], hand: [Cub, Ogre]"), f"cast {card}"), "grub") == size


def test_graft_moves_a_counter():
    after = played_out(played(table(A="hand: [Vine, Cub]"), "cast vine"), "cast cub")
    assert (power(after, "vine"), power(after, "cub")) == (1, 3)


def test_a_creature_may_exploit_itself():
    after = played_out(table(A="hand: [Fiend]"), "cast fiend")
    assert (zone(after, "fiend"), life(after, "A")) == ("graveyard", 25)


def test_keywords_that_follow_from_how_a_spell_was_paid_for():
    start = table(A="hand: [Wisp, Hare, Twin], battlefield: [2 Dirt]")
    assert zone(played_out(start, "cast wisp alternative=evoke"), "wisp") == "graveyard"
    assert not waiting(played(start, "cast hare"))
    litter = played_out(start, "cast hare additional=offspring:1")
    assert sorted(power(litter, id) for id in ids(litter, "A", "battlefield") if "hare" in id) == [1, 2]
    assert life(played_out(start, "cast twin additional=replicate:2"), "A") == 23


def test_bloodthirst_and_riot():
    start = table(A="hand: [Brute, Rioter, Zap]")
    assert power(played(start, "cast brute"), "brute") == 2
    assert power(played(played(start, "cast zap -> [B]"), "cast brute"), "brute") == 4
    assert "haste" in played(start, "cast rioter", lambda choice: "haste").describe("rioter")["keywords"]


def test_a_living_weapon_carries_its_germ():
    after = played_out(table(A="hand: [Maul]"), "cast maul")
    assert [power(after, id) for id in ids(after, "A", "battlefield") if id != "maul"] == [3]


def test_madness_casts_a_discarded_card_or_lets_it_go():
    discarded = played(table(A="hand: [Toss, Imp]"), "cast toss")
    assert zone(discarded, "imp") == "exile"
    assert zone(played_out(discarded), "imp") == "battlefield"
    assert zone(played_out(discarded, chooser=lambda choice: None), "imp") == "graveyard"


def test_dredge_replaces_a_draw():
    start = table(A="hand: [Peek], graveyard: [Mold], library: [Cub, Ogre]")
    hands = [ids(each.position, "A", "hand") for each in legalplay.outcomes(legalplay.apply(start, "cast peek"))]
    assert hands == [["cub"], ["mold"]]


def test_a_copy_has_the_entering_trigger_of_its_original():
    after = played_out(table(A="hand: [Mimic]", B="battlefield: [Greeter]"), "cast mimic")
    assert (power(after, "mimic"), life(after, "A")) == (2, 23)


def test_entering_can_be_silenced():
    assert not waiting(played(table(A="hand: [Greeter], battlefield: [Hush]"), "cast greeter"))
