"""Cards that change what other cards' plays may target, or what those plays then do."""

import pytest

import legalplay
from legalplay.model.pool import CardPool
from tests.games.magic.boards import NO_CARDS, face, two_faced
from tests.games.magic.happening_cards import Table, life, listed, played_out, waiting
from tests.stories import codes, played, position, zone

table = Table(
    Herald=(
        "Creature — Elk",
        "While an opponent is choosing targets as part of casting a spell they control or activating an ability they "
        "control, that player must choose at least one Elk on the battlefield if able.",
    ),
    Jibe=("Instant", "Target player loses 1 life."),
    Magnet="{0}: Change a target of target spell or ability to ~.",
    Greeter="When ~ enters, you gain 1 life.",
    Mourner="When ~ dies, you gain 1 life.",
    Bell=(
        "Artifact",
        "If a creature entering causes a triggered ability of a permanent you control to trigger, that ability "
        "triggers an additional time.",
    ),
    Muffler=("Artifact", "Permanents entering don't cause abilities of permanents your opponents control to trigger."),
    Stubborn=(
        "If a spell or ability an opponent controls causes you to discard ~, put it onto the battlefield with two "
        "+1/+1 counters on it instead of putting it into your graveyard."
    ),
    Scold=("Instant", "Target player discards a card."),
    Pike=(
        "Artifact — Equipment",
        "~ can be attached only to a creature with power 3 or greater.\nEquipped creature gets +1/+0.\nEquip {0}",
    ),
    Wisp=("Enchantment Creature — Spirit", "Bestow {0}\nEnchanted creature gets +1/+1."),
    Sweep=("Instant", "For each opponent, destroy target creature that player controls."),
    Lynx="Hexproof",
    Anchor=("Enchantment", "Damage that would reduce your life total to less than 1 reduces it to 1 instead."),
)


def test_what_must_be_targeted_if_able_is_the_only_target():
    start = table(A="hand: [Slay, Jibe]", B="battlefield: [Herald, Cub]")
    assert sorted(listed(start)) == ["cast jibe -> [A]", "cast jibe -> [B]", "cast slay -> [herald]"]
    assert codes(start, "cast slay -> [cub]") == ["targets.compelled"]
    assert len(listed(table(A="hand: [Slay], battlefield: [Herald, Cub]"))) == 2


@pytest.mark.parametrize(("play", "ends_in"), [("slay -> [cub]", "graveyard"), ("jibe -> [B]", "battlefield")])
def test_a_target_is_changed_only_to_a_legal_one(play, ends_in):
    cast = legalplay.apply(table(A="hand: [Slay, Jibe]", B="battlefield: [Magnet, Cub]"), play).with_priority("B")
    after = played_out(cast, f"activate magnet -> [{play.split()[0]}]")
    assert (zone(after, "magnet"), zone(after, "cub")) == (ends_in, "battlefield")


def test_an_additional_trigger_is_only_for_its_cause_and_its_controller():
    start = table(A="hand: [Greeter, Slay], battlefield: [Bell, Mourner]")
    assert waiting(played(start, "cast greeter")) == ["greeter", "greeter"]
    assert waiting(played(start, "cast slay -> [mourner]")) == ["mourner"]
    assert waiting(played(table(A="hand: [Greeter]", B="battlefield: [Bell]"), "cast greeter")) == ["greeter"]


def test_entering_triggers_nothing_of_the_players_that_a_card_names():
    assert waiting(played(table(A="hand: [Greeter]", B="battlefield: [Muffler]"), "cast greeter")) == []
    assert waiting(played(table(A="hand: [Greeter], battlefield: [Muffler]"), "cast greeter")) == ["greeter"]


def test_a_discard_is_replaced_only_when_an_opponent_causes_it():
    forced = played(table(A="hand: [Scold]", B="hand: [Stubborn]"), "cast scold -> [B]")
    assert (zone(forced, "stubborn"), forced.describe("stubborn")["power"]) == ("battlefield", 4)
    assert zone(played(table(A="hand: [Scold, Stubborn]"), "cast scold -> [A]"), "stubborn") == "graveyard"


def test_equipment_does_not_move_to_what_it_cannot_be_attached_to():
    start = table(A="battlefield: [Pike, Cub, Ogre]")
    assert played(start, "activate pike -> [cub]").describe("cub")["power"] == 2  # 701.3b
    assert played(start, "activate pike -> [ogre]").describe("ogre")["power"] == 5


def test_a_bestowed_spell_that_loses_its_target_enters_as_a_creature():
    play = {"source": "wisp", "alternative": "bestow", "targets": [["cub"]]}
    cast = legalplay.apply(table(A="hand: [Wisp], battlefield: [Cub]"), play)
    wisp = legalplay.resolve(cast.move("cub", "hand")).position.describe("wisp")
    assert (wisp["zone"], "creature" in wisp["types"]) == ("battlefield", True)


def test_a_target_for_each_opponent_leaves_out_one_who_has_none():
    start = table(A="hand: [Sweep]", B="battlefield: [Cub]", C="battlefield: [Lynx]")
    assert listed(start) == ["cast sweep -> [cub]"]


def test_damage_stops_at_the_last_life():
    assert life(played(table(A="hand: [Zap]", B="life: 2, battlefield: [Anchor]"), "cast zap -> [B]"), "B") == 1


@pytest.mark.parametrize(
    ("name", "where", "power"), [("Owl", "battlefield", 3), ("Owl", "hand", 1), ("Egg", "battlefield", 1)]
)
def test_a_permanent_called_by_its_back_face_shows_it(name, where, power):
    faces = face("Egg", "Creature", cost="{U}", size="1/1"), face("Owl", "Creature", size="3/3")
    known = position(NO_CARDS, A={"hand": [two_faced("bird", "transform", *faces)]}).pieces
    cards = CardPool.of(piece.card for piece in known if piece.card)
    assert position(cards, A={where: [{"id": "bird", "card": name}]}).describe("bird")["power"] == power
