"""Effects that read or limit what has gone before."""

import pytest

from tests.games.magic.fact_cards import later, start
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    answering,
    life,
    played_out,
)


def test_counters_stop_at_a_total():
    text = (
        "{X}: Put up to X +1/+0 counters on ~. This ability can't cause the total number of +1/+0"
        " counters on ~ to be greater than two."
    )
    assert played_out(start(text, A={"mana_pool": "{G}" * 4}), {"source": "it", "x": 4}).describe("it")["power"] == 4


def test_each_player_may_pay_any_amount():
    text = (
        "Starting with you, each player may pay any amount of mana. You gain X life, where X is the"
        " total amount of mana paid this way."
    )
    before = start(text, "Instant", "hand", A={"battlefield": ["2 Dirt"]}, B={"battlefield": ["Dirt"]})
    assert life(played_out(before, "cast it"), "A") == 23


def test_a_door_is_unlocked_by_an_effect():
    faces = [
        {
            "name": name,
            "cost": "{9}",
            "type": "Enchantment — Room",
            "text": f"When you unlock this door, you gain {n} life.",
        }
        for name, n in (("Hall", 1), ("Attic", 5))
    ]
    room = {"id": "room", "card": {"name": "Hall // Attic", "layout": "split", "faces": faces}}
    before = start("{0}: Unlock a locked door of a Room you control.", A={"battlefield": [room]})
    assert life(played_out(before, {"source": "it"}, answering("Attic")), "A") == 25


def test_each_opponents_target_has_its_own_pronouns():
    text = (
        "For each opponent, destroy up to one target creature that player controls and that player"
        " gains life equal to its power."
    )
    before = start(text, "Instant", "hand", B={"battlefield": ["Ogre"]})
    assert life(played_out(before, aimed("it", "ogre")), "B") == 24


def test_a_spell_knows_what_convoked_it():
    table = Table(
        It=(
            "Creature — Ox",
            "Convoke\nWhen ~ enters, put a +1/+1 counter on each creature that convoked it.",
            {"cost": "1"},
        )
    )
    after = played_out(table(A={"hand": ["It"], "battlefield": ["Cub", {"card": "Ogre", "tapped": True}]}), "cast it")
    assert [after.describe(id)["power"] for id in ("cub", "ogre", "it")] == [3, 4, 2]


def test_something_is_done_as_a_permanent_transforms():
    front = {"name": "Egg", "type": "Artifact", "text": "{0}: Transform ~."}
    back = {"name": "Chick", "type": "Artifact", "text": "As this permanent transforms into Chick, you gain 2 life."}
    egg = {"id": "egg", "card": {"name": "Egg // Chick", "layout": "transform", "faces": [front, back]}}
    assert life(played_out(Table()(A={"battlefield": [egg]}), {"source": "egg"}), "A") == 22


def test_one_more_die_is_rolled():
    text = (
        "If you would roll one or more dice, instead roll that many dice plus one and ignore the lowest"
        " roll.\n{0}: Roll a d6. You gain life equal to the result."
    )
    assert life(played_out(start(text), {"source": "it"}, answering(2, 5)), "A") == 25


def test_that_turn_is_the_extra_one():
    text = "Take an extra turn after this one. At the beginning of that turn's end step, you gain 1 life."
    cast = played_out(start(text, "Instant", "hand"), "cast it")
    assert [life(later(cast, turn), "A") for turn in (2, 3, 5)] == [20, 21, 21]


@pytest.mark.parametrize(("mine", "total"), [(["Cub"], 21), ([], 20)])
def test_a_permanent_keeps_what_was_so_as_it_was_cast(mine, total):
    text = "When ~ enters, if you controlled a Bear as you cast this spell, you gain 1 life."
    assert life(played_out(start(text, zone="hand", A={"battlefield": mine}), "cast it"), "A") == total


def test_an_overloaded_spell_lays_a_rule_on_a_group():
    text = "Target creature you control can't attack this turn.\nOverload {0}"
    cast = played_out(
        start(text, "Instant", "hand", A={"battlefield": ["Cub"]}), {"source": "it", "alternative": "overload"}
    )
    assert life(later(cast, 2, attacking=[1]), "B") == 20


def test_no_attack_in_an_extra_turn_of_the_same_player():
    text = "~ can't attack during extra turns.\n{0}: Take an extra turn after this one."
    extra = later(played_out(start(text), "activate it"), 2)
    assert extra.active == "A"
    assert [life(later(extra, turn + 1, attacking=[turn]), "B") for turn in (2, 4)] == [20, 18]
