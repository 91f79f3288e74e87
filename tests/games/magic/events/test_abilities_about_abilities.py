"""Abilities that wait for, copy or change other spells and abilities."""

import pytest

import legalplay
from tests.games.magic.happening_cards import (
    Table,
    aimed,
    life,
    one_by_one,
    played_out,
    resolved,
)
from tests.stories import played, reloaded

table = Table(
    Greeter="When ~ enters, you gain 3 life.",
    Proctor="Whenever a permanent entering causes a triggered ability to trigger, counter that ability.",
    Parrot="Whenever a creature entering under an opponent's control causes a triggered ability of that creature to"
    " trigger, you may copy that ability.",
    Bloom=(
        "Enchantment",
        "Whenever you cast a permanent spell with a mana cost that contains {X}, double the value of X.\n"
        "Whenever you cast an instant spell or activate an ability, if that spell's mana cost or that ability's"
        " activation cost contains {X}, copy that spell or ability.",
    ),
    Hydra=("Creature — Hydra", "~ enters with X +1/+1 counters on it.", {"cost": "X"}),
    Well=("Artifact", "{X}: You gain X life.\n{0}: You gain 1 life."),
    Echoes=(
        "Instant",
        "When you next cast an instant spell or activate an ability that isn't a mana ability this turn,"
        " copy that spell or ability twice.",
    ),
    Helper="Backup 1",
    Mirror="Whenever a creature you control becomes the target of a backup ability, you gain 5 life.",
    Drone=("Artifact Creature — Drone", "Modular 1"),
    Queen=(
        "Artifact Creature — Drone",
        "If a modular triggered ability would put one or more +1/+1 counters on a creature"
        " you control, that many plus one +1/+1 counters are put on it instead.",
    ),
    Gnome=(
        "Artifact",
        "When ~ is exiled from the battlefield while you're activating a craft ability, you gain 5 life.",
    ),
    Idol=("Artifact", "Craft with artifact {0}"),
    Banish=("Instant", "Exile target permanent."),
    Hammer="Whenever an instant spell you control that targets only a single creature deals damage to that creature,"
    " you gain that much life.",
    Lich="{0}: You may cast target creature card in a graveyard this turn. When you cast it this turn, ~ gains all"
    " activated abilities of that card until end of turn.",
    Healer="{0}: You gain 1 life.",
    Kicky=("Instant", "Multikicker {0}\nScry 1.", {"cost": "0"}),
    Shaman="Multikicker {0}\nWhen ~ enters, it deals damage to target player or planeswalker equal to the number of"
    " times it was kicked.",
    Fan="Whenever you cast a kicked spell, you gain 5 life.",
    Veil=("Instant", "Spells you control can't be countered by blue spells this turn."),
    Deny=("Instant", "Counter target spell.", {"colors": ["U"]}),
    Refuse=("Instant", "Counter target spell."),
    Panic=(
        "Enchantment",
        "Whenever a spell or ability causes its controller to shuffle their library, that player loses 1 life.",
    ),
    Mix=("Instant", "Target player shuffles their library."),
)


def test_an_ability_that_entering_triggers_is_countered():
    assert life(played_out(table(A={"hand": ["Greeter"], "battlefield": ["Proctor"]}), "cast greeter"), "A") == 20


def test_the_copy_of_an_opponents_trigger_is_ones_own():
    after = played_out(table(A={"hand": ["Greeter"]}, B={"battlefield": ["Parrot"]}), "cast greeter")
    assert (life(after, "A"), life(after, "B")) == (23, 23)


def test_x_is_doubled():
    start = table(A={"hand": ["Hydra"], "battlefield": ["Bloom", "2 Dirt"]})
    assert played_out(start, {"source": "hydra", "x": 2}).describe("hydra")["counters"] == {"+1/+1": 4}


@pytest.mark.parametrize(("play", "total"), [({"ability": 1, "x": 2}, 24), ({"ability": 2}, 21)])
def test_only_an_ability_with_x_in_its_cost_is_copied(play, total):
    assert (
        life(played_out(table(A={"battlefield": ["Bloom", "Well", "2 Dirt"]}), {"source": "well", **play}), "A")
        == total
    )


@pytest.mark.parametrize(("plays", "total"), [(["cast balm", {"source": "healer"}], 27), ([{"source": "healer"}], 23)])
def test_the_next_spell_or_ability_is_copied(plays, total):
    start = table(A={"hand": ["Echoes", "Balm"], "battlefield": ["Healer"]})
    assert life(one_by_one(start, "cast echoes", *plays), "A") == total


def test_an_ability_is_known_by_its_keyword():
    start = table(A={"hand": ["Helper", "Zap"], "battlefield": ["Mirror"]})
    assert life(one_by_one(start, "cast helper", aimed("zap", "mirror")), "A") == 25


def test_a_replacement_can_ask_which_ability_acts():
    after = one_by_one(
        table(A={"hand": ["Drone", "Slay"], "battlefield": ["Queen"]}), "cast drone", aimed("slay", "drone")
    )
    assert after.describe("queen")["counters"] == {"+1/+1": 2}


@pytest.mark.parametrize(("play", "total"), [({"source": "idol"}, 25), (aimed("banish", "gnome"), 20)])
def test_leaving_as_a_cost_of_one_keyword(play, total):
    assert life(played_out(table(A={"hand": ["Banish"], "battlefield": ["Idol", "Gnome"]}), play), "A") == total


@pytest.mark.parametrize(("target", "total"), [("ogre", 23), ("B", 20)])
def test_a_spell_damages_its_only_target(target, total):
    assert (
        life(played_out(table(A={"hand": ["Zap"], "battlefield": ["Hammer", "Ogre"]}), aimed("zap", target)), "A")
        == total
    )


def test_a_delayed_ability_finds_the_spell_that_a_card_becomes():
    after = one_by_one(
        table(A={"battlefield": ["Lich"], "graveyard": ["Healer"]}), aimed("lich", "healer"), "cast healer"
    )
    assert life(played(reloaded(after, table.cards), {"source": "lich", "ability": 2}), "A") == 21


def test_multikicker_kicks():
    start = table(A={"hand": ["Kicky"], "battlefield": ["Fan"]})
    assert life(played_out(start, {"source": "kicky", "additional": {"multikicker": 1}}), "A") == 25


def test_what_was_kicked_is_the_source_and_not_its_target():
    cast = resolved(
        legalplay.apply(table(A={"hand": ["Shaman"]}), {"source": "shaman", "additional": {"multikicker": 2}})
    )
    assert life(played_out(cast, aimed("shaman", "B")), "B") == 18


@pytest.mark.parametrize(("counter", "total"), [("deny", 22), ("refuse", 20)])
def test_only_some_spells_cannot_counter(counter, total):
    cast = legalplay.apply(played(table(A={"hand": ["Veil", "Balm", "Deny", "Refuse"]}), "cast veil"), "cast balm")
    assert life(played_out(cast, aimed(counter, "balm")), "A") == total


@pytest.mark.parametrize(("player", "total"), [("A", 19), ("B", 20)])
def test_shuffling_by_ones_own_spell(player, total):
    assert life(played_out(table(A={"hand": ["Mix"], "battlefield": ["Panic"]}), aimed("mix", player)), player) == total
