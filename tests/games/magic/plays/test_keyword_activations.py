import pytest

import legalplay
from tests.games.magic.boards import NO_CARDS, card, creature, enchantment
from tests.games.magic.declaring import game, lands, listed
from tests.stories import codes, count, played, reloaded, zone


def test_equip_may_be_cheaper_for_some():
    blade = card("blade", "Artifact — Equipment", "Equipped creature gets +1/+0.\nEquip Knight {1}\nEquip {3}")
    start = game("R", [blade, creature("badger"), card("knight", "Creature — Knight", size="1/1")], [creature("foe")])
    assert legalplay.plays(start).targets == {"knight"}
    assert played(start, {"source": "blade", "ability": 1, "targets": [["knight"]]}).describe("knight")["power"] == 2


def test_cycling_works_from_the_hand_at_any_time():
    hand = [creature("one", "Cycling {1}", cost="{6}"), creature("two", "Islandcycling {1}", cost="{6}")]
    start = game("R", hand=hand, library=lands("GU", "deep"), phase="end")
    assert zone(played(start, {"source": "one"}), "deep1") == "hand"
    assert zone(played(start, {"source": "two"}), "deep2") == "hand"
    assert codes(start.move("one", "battlefield"), {"source": "one", "action": "activate"})[0] == "source.zone"


def test_crew_adds_up_power_and_takes_new_creatures():
    cart = card("cart", "Artifact — Vehicle", "Crew 3", size="4/4")
    assert count(game("", [cart, creature("one")])) == 0
    after = played(game("", [cart, creature("one"), creature("two", summoning_sick=True)]), {"source": "cart"})
    assert "creature" in after.describe("cart")["types"]


@pytest.mark.parametrize(
    ("text", "counters"),
    [("Level up {1}", {"level": 1}), ("Outlast {1}", {"+1/+1": 1}), ("Station", {"charge": 2})],
)
def test_keywords_that_add_counters_at_sorcery_speed(text, counters):
    mine = [creature("pupil", text), creature("tutor")]
    assert played(game("R", mine), {"source": "pupil"}).describe("pupil")["counters"] == counters
    assert count(game("R", mine, phase="end")) == 0


def test_scavenge_uses_the_exiled_cards_power():
    start = game("R", [creature("heir")], graveyard=[creature("husk", "Scavenge {1}", "3/3")])
    after = played(start, {"source": "husk", "targets": [["heir"]]})
    assert (zone(after, "husk"), after.describe("heir")["power"]) == ("exile", 5)


@pytest.mark.parametrize(("keyword", "power"), [("Embalm", 2), ("Eternalize", 4)])
def test_a_token_copy_from_the_graveyard(keyword, power):
    after = played(game("R", graveyard=[creature("mummy", f"{keyword} {{1}}")]), {"source": "mummy"})
    (token,) = [each["id"] for each in after.to_dict()["players"]["A"]["battlefield"] if each.get("token")]
    assert after.describe(token)["power"] == power


@pytest.mark.parametrize(
    ("phase", "blockers", "plays"),
    [("declare_attackers", [], 0), ("declare_blockers", [], 1), ("declare_blockers", ["scout"], 0)],
)
def test_ninjutsu_needs_an_unblocked_attacker(phase, blockers, plays):
    mine, theirs = [creature("scout", attacking="B")], [creature("guard", blocking=blockers)]
    assert count(game("R", mine, theirs, hand=[creature("ninja", "Ninjutsu {1}")], phase=phase)) == plays


def test_a_class_gains_its_levels_in_order():
    text = "{1}: Level 2\n{0}: You gain 1 life.\n{1}: Level 3"
    start = game("RR", [card("study", "Enchantment — Class", text)])
    assert listed(start, "study", "ability") == [1]
    assert listed(played(start, {"source": "study", "ability": 1}), "study", "ability") == [2, 3]


def test_craft_takes_materials_from_the_battlefield_or_the_graveyard():
    idol = card("idol", "Artifact", "Craft with two creatures {1}")
    assert count(game("R", [idol, creature("one")])) == 0
    assert count(game("R", [idol, creature("one")], graveyard=[creature("two")])) == 1


def test_a_granted_ability_comes_after_the_printed_and_outlives_its_giver():
    giver = enchantment("giver", 'Creatures you control have "{0}: You gain 5 life."')
    start = game("", [giver, creature("monk", "{T}: Add {G}.\n{0}: You gain 1 life.")])
    assert listed(start, "monk", "ability") == [1, 2]
    waiting = legalplay.apply(start, {"source": "monk", "ability": 2}).move("giver", "graveyard")
    assert legalplay.resolve(reloaded(waiting, NO_CARDS)).position.describe("A")["life"] == 25
