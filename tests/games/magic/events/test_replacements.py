import pytest

import legalplay
from tests.games.magic.happening_cards import Table, ids, life, played_out, waiting
from tests.stories import played, reloaded, zone

table = Table(
    Bog=("Land", "~ enters tapped unless you control two or more lands."),
    Toll=("Land", "As ~ enters, you may pay 3 life. If you don't, it enters tapped."),
    Hydra=("Creature — Hydra", "~ enters with X +1/+1 counters on it.", {"cost": "X", "pt": "0/0"}),
    Totem=("Artifact", "As ~ enters, choose a color."),
    Warden="Creatures your opponents control enter tapped.",
    Plenty=(
        "Enchantment",
        "If one or more tokens would be created under your control,"
        " three times that many of those tokens are created instead.",
    ),
    Growth=(
        "Enchantment",
        "If one or more +1/+1 counters would be put on a creature you control,"
        " that many plus two +1/+1 counters are put on it instead.",
    ),
    Forge=(
        "Enchantment",
        "If a source you control would deal damage to an opponent, it deals double that damage instead.",
    ),
    Plate=("Artifact", "If a source would deal damage to you, prevent 2 of that damage."),
    Void=("Enchantment", "If a creature would die, exile it instead."),
    Blight=("Enchantment", "Your opponents can't gain life."),
    Riddle=("Enchantment", "If a player would gain life, that player whistles instead."),
    Muzzle=("Enchantment", "Players can't draw more than one card each turn."),
    Study=("Instant", "Draw three cards."),
    Lens=("Artifact", "If you would scry, whistle instead."),
    Gaze=("Instant", "Scry 1."),
    Crypt=("Artifact", "If a creature an opponent controls would die, whistle instead."),
    Jailer="When ~ enters, exile target creature an opponent controls until ~ leaves the battlefield.",
    Martyr="When ~ dies, you gain 1 life.",
    Rock="Indestructible",
    Ghost="Protection from creatures",
    Leech="Lifelink\n{0}: ~ deals 2 damage to any target.",
    Adder="Deathtouch\nSacrifice ~: It deals 1 damage to any target.",
    Germ="Infect\n{0}: ~ deals 1 damage to any target.",
    Stinger="{0}: ~ deals 2 damage to each creature.",
    Troll="{0}: Regenerate ~.",
    Shell=("Enchantment — Aura", "Enchant creature\nUmbra armor"),
    Salve=("Instant", "Prevent the next 2 damage that would be dealt to any target this turn."),
    Haven=("Instant", "Prevent all damage that would be dealt to creatures you control this turn."),
    Pierce=("Instant", "Damage can't be prevented this turn."),
    Char=("Instant", "~ deals 2 damage to target creature. If that creature would die this turn, exile it instead."),
)


@pytest.mark.parametrize(("lands", "tapped"), [(1, True), (2, False)])
def test_a_land_does_not_count_itself(lands, tapped):
    after = legalplay.apply(table(A=f"hand: [Bog], battlefield: [{lands} Dirt]"), "land bog")
    assert after.describe("bog")["tapped"] is tapped


@pytest.mark.parametrize(("before", "after", "tapped"), [(20, 17, False), (2, 2, True)])
def test_life_is_paid_if_it_can_be(before, after, tapped):
    entered = legalplay.apply(table(A=f"hand: [Toll], life: {before}"), "land toll")
    assert (life(entered, "A"), entered.describe("toll")["tapped"]) == (after, tapped)


def test_counters_on_entering_use_x_and_can_be_increased():
    after = played(table(A="hand: [Hydra], battlefield: [3 Dirt, Growth]"), "cast hydra x=3")
    assert after.describe("hydra")["power"] == 5


def test_a_choice_made_on_entering_is_kept():
    after = played(table(A="hand: [Totem]"), "cast totem", lambda choice: "G")
    assert after.to_dict()["players"]["A"]["battlefield"][0]["chosen"] == {"color": "G"}


def test_tokens_are_multiplied_and_enter_tapped():
    after = played(table(A="hand: [Muster], battlefield: [Plenty]", B="battlefield: [Warden]"), "cast muster")
    tokens = [id for id in ids(after, "A", "battlefield") if id != "plenty"]
    assert [after.describe(id)["tapped"] for id in tokens] == [True] * 6


def test_the_damaged_player_orders_the_effects():
    start = table(A="hand: [Zap], battlefield: [Forge]", B="battlefield: [Plate]")
    outcomes = list(legalplay.outcomes(legalplay.apply(start, "cast zap -> [B]")))
    assert sorted(life(each.position, "B") for each in outcomes) == [16, 18]
    assert outcomes[0].choices[0][0].player == "B"


def test_a_creature_exiled_instead_does_not_die():
    after = played(table(A="hand: [Slay], battlefield: [Void, Martyr]"), "cast slay -> [martyr]")
    assert (zone(after, "martyr"), waiting(after)) == ("exile", [])


def test_exile_instead_lasts_for_the_turn():
    charred = played(table(A="hand: [Char, Slay], battlefield: [Ogre]"), "cast char -> [ogre]")
    assert reloaded(charred, table.cards) == charred
    assert zone(played(charred, "cast slay -> [ogre]"), "ogre") == "exile"


def test_life_gain_can_be_forbidden():
    assert life(played(table(A="hand: [Balm]", B="battlefield: [Blight]"), "cast balm"), "A") == 20


def test_only_the_first_of_several_cards_is_drawn():
    after = played(table(A="hand: [Study], library: [Cub, Ogre], battlefield: [Muzzle]"), "cast study")
    assert ids(after, "A", "hand") == ["cub"]


def test_an_unread_replacement_blurs_only_its_own_kind_of_event():
    start = table(A="hand: [Balm, Zap], battlefield: [Riddle]")
    assert legalplay.resolve(legalplay.apply(start, "cast balm")).outcome == "unknown"
    assert life(played(start, "cast zap -> [B]"), "B") == 17


def test_an_unread_replacement_of_a_keyword_action_is_reported():
    cast = legalplay.apply(table(A="hand: [Gaze], library: [Cub], battlefield: [Lens]"), "cast gaze")
    assert legalplay.resolve(cast).outcome == "unknown"


def test_an_unread_replacement_blurs_only_the_objects_that_it_names():
    start = table(A="hand: [Slay], battlefield: [Crypt, Cub]", B="battlefield: [Ogre]")
    assert zone(played(start, "cast slay -> [cub]"), "cub") == "graveyard"
    assert legalplay.resolve(legalplay.apply(start, "cast slay -> [ogre]")).outcome == "unknown"


def test_an_exiled_card_returns_when_its_jailer_leaves():
    jailed = played_out(table(A="hand: [Jailer, Slay]", B="battlefield: [Ogre]"), "cast jailer")
    assert zone(jailed, "ogre") == "exile"
    assert ids(played(jailed, "cast slay -> [jailer]"), "B", "battlefield") == ["ogre"]


def test_a_shield_is_used_up():
    shielded = played(table(A="hand: [Salve, Zap, {id: again, card: Zap}]"), "cast salve -> [B]")
    once = played(shielded, "cast zap -> [B]")
    assert (life(once, "B"), life(played(once, "cast again -> [B]"), "B")) == (19, 16)


def test_prevention_covers_creatures_that_come_later_unless_it_is_forbidden():
    safe = played(played(table(A="hand: [Haven, Cub, Zap, Pierce]"), "cast haven"), "cast cub")
    assert zone(played(safe, "cast zap -> [cub]"), "cub") == "battlefield"
    assert zone(played(played(safe, "cast pierce"), "cast zap -> [cub]"), "cub") == "graveyard"


def test_protection_and_indestructible_survive_damage():
    after = played(table(A="battlefield: [Stinger, Ghost, Rock]"), "activate stinger")
    assert ids(after, "A", "battlefield") == ["ghost", "rock"]
    assert (after.describe("ghost")["damage"], after.describe("rock")["damage"]) == (0, 2)


def test_lifelink_deathtouch_and_infect():
    start = table(A="battlefield: [Leech, Adder, Germ]", B="battlefield: [Ogre]")
    assert life(played(start, "activate leech -> [B]"), "A") == 22
    assert zone(played(start, "activate adder -> [ogre]"), "ogre") == "graveyard"
    assert played(start, "activate germ -> [ogre]").describe("ogre")["counters"] == {"-1/-1": 1}
    poisoned = played(start, "activate germ -> [B]").to_dict()["players"]["B"]
    assert (poisoned["life"], poisoned["counters"]) == (20, {"poison": 1})


@pytest.mark.parametrize("spell", ["slay", "zap"])
def test_regeneration_works_once(spell):
    shielded = played(table(A="battlefield: [Troll], hand: [Slay, Zap, Purge]"), "activate troll")
    saved = played(shielded, f"cast {spell} -> [troll]")
    assert (saved.describe("troll")["tapped"], saved.describe("troll")["damage"]) == (True, 0)
    assert zone(played(saved, "cast purge"), "troll") == "graveyard"


@pytest.mark.parametrize("spell", ["slay", "zap"])
def test_a_shield_counter_and_umbra_armor_go_instead(spell):
    start = table(
        A="battlefield: [{card: Cub, counters: {shield: 1}}, Martyr, {card: Shell, attached_to: martyr}],"
        " hand: [Slay, Zap]"
    )
    assert played_out(start, f"cast {spell} -> [cub]").describe("cub")["counters"] == {}
    assert ids(played_out(start, f"cast {spell} -> [martyr]"), "A", "battlefield") == ["cub", "martyr"]
