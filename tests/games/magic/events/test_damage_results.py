"""What damage comes to: floors, lethal damage, and the numbers that later text reads."""

import pytest

from tests.games.magic.happening_cards import (
    Table,
    aimed,
    ids,
    life,
    played_out,
)
from tests.stories import played, zone

table = Table(
    Wurm="Damage that would reduce your life total to less than 7 reduces it to 7 instead.",
    Shrine=(
        "Enchantment",
        "If damage dealt to a planeswalker you control would result in all loyalty counters on it"
        " being removed, instead all but one of those counters are removed.",
    ),
    Sage=("Planeswalker — Sage", "+1: You gain 1 life.", {"loyalty": 2}),
    King=(
        "Enchantment",
        "Lethal damage dealt to creatures you control is determined by their power rather than their toughness.",
    ),
    Wall=("Creature — Wall", "", {"pt": "0/9"}),
    Cat=("Creature — Cat", "", {"pt": "4/1"}),
    Drain=(
        "Instant",
        "~ deals 5 damage to any target. You gain life equal to the damage dealt, but not more life than the"
        " player's life total before the damage was dealt or the creature's toughness.",
    ),
    Brawl=(
        "Instant",
        "Target creature you control fights target creature an opponent controls. When excess damage is"
        " dealt to the creature an opponent controls this way, you gain 5 life.",
    ),
    Mage="If a source you control would deal noncombat damage to a creature, put that many -1/-1 counters on that"
    " creature instead.",
    Flow=(
        "Instant",
        "~ deals 2 damage to any target. If a creature dealt damage this way would die this turn, exile it instead.",
    ),
    Bully=(
        "Instant",
        "~ deals 3 damage to target creature unless that creature's controller has ~ deal that much damage to them.",
    ),
)


@pytest.mark.parametrize(("before", "after"), [(20, 17), (8, 7), (6, 3)])
def test_a_floor_holds_for_one_who_is_above_it(before, after):
    assert (
        life(played(table(A={"hand": ["Zap"], "battlefield": ["Wurm"], "life": before}), aimed("zap", "A")), "A")
        == after
    )


def test_a_planeswalker_can_have_a_floor():
    after = played(table(A={"hand": ["Zap"], "battlefield": ["Shrine", "Sage"]}), aimed("zap", "sage"))
    assert after.describe("sage")["counters"] == {"loyalty": 1}


@pytest.mark.parametrize(("target", "alive"), [("wall", ["cat", "king"]), ("cat", ["cat", "king", "wall"])])
def test_power_can_set_lethal_damage(target, alive):
    after = played(table(A={"hand": ["Zap"], "battlefield": ["King", "Wall", "Cat"]}), aimed("zap", target))
    assert ids(after, "A", "battlefield") == alive


@pytest.mark.parametrize(("target", "total"), [("cub", 22), ("wall", 25), ("B", 23)])
def test_life_gained_is_capped_by_what_was_there(target, total):
    start = table(A={"hand": ["Drain"]}, B={"battlefield": ["Cub", "Wall"], "life": 3})
    assert life(played(start, aimed("drain", target)), "A") == total


@pytest.mark.parametrize(("foe", "total"), [("cub", 25), ("wall", 20)])
def test_excess_damage_in_a_fight(foe, total):
    start = table(A={"hand": ["Brawl"], "battlefield": ["Ogre"]}, B={"battlefield": ["Cub", "Wall"]})
    assert life(played_out(start, {"source": "brawl", "targets": [["ogre"], [foe]]}), "A") == total


def test_damage_that_is_replaced_was_not_dealt():
    assert (
        zone(played(table(A={"hand": ["Flow"], "battlefield": ["Mage", "Cub"]}), aimed("flow", "cub")), "cub")
        == "graveyard"
    )


def test_that_much_is_the_damage_that_is_avoided():
    after = played(table(A={"hand": ["Bully"]}, B={"battlefield": ["Cub"]}), aimed("bully", "cub"))
    assert (zone(after, "cub"), life(after, "B")) == ("battlefield", 17)
