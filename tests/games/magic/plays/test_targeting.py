import pytest

import legalplay
from tests.games.magic.boards import NO_CARDS, aura, card, creature, enchantment, instant, saved, table
from tests.stories import codes, played, position

POKE = instant("poke", "Poke deals 1 damage to any target.", "{R}")
VENT = card("vent", "Land", "{T}: Add {R}.")
STING = creature("wasp", "{T}: This creature deals 1 damage to any target.", cost="{B}")


def targets(position, source):
    plays = legalplay.plays(position, source)
    assert not plays.unknown
    return set(plays.targets)


@pytest.mark.parametrize(
    ("text", "spell", "ability"),
    [
        ("Hexproof", False, False),
        ("Shroud", False, False),
        ("Protection from red", False, True),
        ("Protection from white and from black", True, False),
        ("Protection from creatures", True, False),
        ("Protection from instants", False, True),
        ("Protection from Badgers", True, False),
        ("Protection from multicolored", True, True),
        ("Protection from everything", False, False),
        ("Protection from mana value 2 or greater", True, True),
        ("Hexproof from black", True, False),
        ("Hexproof from monocolored", False, False),
        ("This creature can't be the target of red spells.", False, True),
        ("This creature can't be the target of nonred spells or abilities from nonred sources.", True, False),
        ("This creature can't be the target of abilities your opponents control.", True, False),
    ],
)
def test_what_a_red_spell_and_a_black_ability_can_target(text, spell, ability):
    now = table(VENT, STING, hand=[POKE], theirs=[creature("guard", text)])
    assert ("guard" in targets(now, "poke"), "guard" in targets(now, "wasp")) == (spell, ability)


def test_hexproof_lets_its_controller_through_and_shroud_does_not():
    now = table(VENT, creature("hidden", "Hexproof"), creature("veiled", "Shroud"), hand=[POKE])
    assert targets(now, "poke") == {"A", "B", "hidden"}
    assert codes(now, "cast poke -> [veiled]") == ["targets.shroud"]


def test_keywords_guard_only_on_the_battlefield():
    recall = instant("recall", "Exile target card from a graveyard.")
    assert targets(table(hand=[recall], graveyard=[creature("veiled", "Shroud")]), "recall") == {"veiled"}


def test_an_effect_can_guard_cards_in_graveyards():
    seal = enchantment("seal", "Creature cards in graveyards can't be the targets of spells or abilities.")
    now = table(
        seal, hand=[instant("recall", "Exile target card from a graveyard.")], graveyard=[creature("dead"), VENT]
    )
    assert targets(now, "recall") == {"vent"}


def test_a_player_can_have_hexproof():
    now = table(VENT, hand=[POKE], theirs=[enchantment("halo", "You have hexproof.")])
    assert targets(now, "poke") == {"A"}


def test_hexproof_can_be_ignored():
    text = (
        "Creatures your opponents control can be the targets of spells you control as though they didn't have hexproof."
    )
    now = table(VENT, STING, enchantment("lamp", text), hand=[POKE], theirs=[creature("hidden", "Hexproof")])
    assert ("hidden" in targets(now, "poke"), "hidden" in targets(now, "wasp")) == (True, False)


def test_protection_reads_the_last_known_colour_of_a_source_that_left():
    blessing = enchantment("blessing", "Creatures you control have protection from blue.")
    dye = enchantment("dye", "Creatures you control are blue.")
    now = position(NO_CARDS, A={"battlefield": [STING, dye]}, B={"battlefield": [creature("mark")], "hand": [blessing]})
    now = legalplay.apply(now, "activate wasp -> [mark]").move("wasp", "graveyard").move("blessing", "battlefield")
    assert legalplay.resolve(saved(now)).outcome == "failed"


def test_protection_from_a_colour_chosen_on_resolution():
    charm = instant("charm", "Target creature gains protection from the color of your choice until end of turn.")
    now = table(VENT, creature("badger"), hand=[charm, POKE])
    now = saved(played(now, "cast charm -> [badger]", lambda choice: "red"))
    assert targets(now, "poke") == {"A", "B"}


def test_protection_from_a_mana_value_depends_on_x():
    flare = instant("flare", "Flare deals X damage to target creature.", "{X}")
    lands = [card(f"vent{number}", "Land", "{T}: Add {R}.") for number in range(4)]
    now = table(*lands, hand=[flare], theirs=[creature("guard", "Protection from mana value 2 or greater")])
    assert sorted(play.x for play in legalplay.plays(now, "flare")) == [0, 1]


@pytest.mark.parametrize(
    ("rider", "zone"), [("", "graveyard"), (" This effect doesn't remove this Aura.", "battlefield")]
)
def test_an_aura_falls_off_what_it_protects_from_itself_unless_it_says_otherwise(rider, zone):
    charm = aura("charm", f"Enchanted creature has protection from enchantments.{rider}", "badger")
    now = played(table(creature("badger"), charm, hand=[instant("wait", "You gain 1 life.")]), "cast wait")
    assert now.describe("charm")["zone"] == zone
