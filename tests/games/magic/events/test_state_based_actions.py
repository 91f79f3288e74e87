import pytest

import legalplay
from legalplay.games.magic.game import GAME
from tests.games.magic.happening_cards import Table, ids, life, played_out
from tests.stories import played, zone

table = Table(
    Peek=("Instant", "Draw a card."),
    Shrink=("Instant", "Put two -1/-1 counters on target creature."),
    Rock="Indestructible",
    Lord="Other creatures you control get +0/+2.",
    Hero=("Legendary Creature — Human", ""),
    Mage=("Legendary Planeswalker — Mage", "+1: You gain 1 life.", {"loyalty": "3"}),
    Halo=("Enchantment — Aura", "Enchant creature"),
    Sword=("Artifact — Equipment", ""),
    Angel="You can't lose the game.",
    Tale=("Enchantment — Saga", "I — You gain 1 life.\nII — You gain 10 life."),
    Hurry=("Instant", "Put a lore counter on target enchantment."),
)


@pytest.mark.parametrize(
    ("keys", "play"),
    [("life: 3", "cast zap -> [A]"), ("counters: {poison: 10}", "cast zap -> [B]"), ("library: []", "cast peek")],
)
def test_ways_to_lose(keys, play):
    assert GAME.turn_rules.losers(played(table(A=f"hand: [Zap, Peek], {keys}"), play)) == ("A",)
    assert GAME.turn_rules.losers(played(table(A=f"hand: [Zap, Peek], battlefield: [Angel], {keys}"), play)) == ()


def test_no_toughness_kills_even_the_indestructible():
    assert zone(played(table(A="hand: [Shrink], battlefield: [Rock]"), "cast shrink -> [rock]"), "rock") == "graveyard"


def test_one_death_makes_other_damage_lethal():
    after = played(table(A="hand: [Zap], battlefield: [Lord, {card: Cub, damage: 2}]"), "cast zap -> [lord]")
    assert ids(after, "A", "battlefield") == []


def test_a_planeswalker_without_loyalty_goes():
    assert zone(played(table(A="hand: [Zap]", B="battlefield: [Mage]"), "cast zap -> [mage]"), "mage") == "graveyard"


def test_the_legend_rule_is_its_controllers_choice():
    start = table(A="hand: [Hero], battlefield: [{id: old, card: Hero}]", B="battlefield: [{id: rival, card: Hero}]")
    outcomes = [each.position for each in legalplay.outcomes(legalplay.apply(start, "cast hero"))]
    assert [ids(each, "A", "battlefield") for each in outcomes] == [["hero"], ["old"]]
    assert all(zone(each, "rival") == "battlefield" for each in outcomes)


def test_by_default_the_legend_that_is_kept_is_one_that_survives():
    heroes = Table(Hero=("Legendary Creature — Human", ""))(A="hand: [Balm], battlefield: [2 Hero]")
    assert zone(played(heroes.update("hero", damage=2), "cast balm"), "hero-2") == "battlefield"


def test_an_aura_follows_its_host_and_equipment_stays():
    start = table(A="hand: [Slay], battlefield: [Cub, {card: Halo, attached_to: cub}, {card: Sword, attached_to: cub}]")
    assert ids(played(start, "cast slay -> [cub]"), "A", "battlefield") == ["sword"]


def test_equipment_falls_off_a_land():
    after = played(table(A="hand: [Balm], battlefield: [Dirt, {card: Sword, attached_to: dirt}]"), "cast balm")
    assert all("attached_to" not in each for each in after.to_dict()["players"]["A"]["battlefield"])


def test_opposite_counters_cancel():
    after = played(table(A="hand: [Shrink], battlefield: [{card: Cub, counters: {+1/+1: 3}}]"), "cast shrink -> [cub]")
    assert after.describe("cub")["counters"] == {"+1/+1": 1}


def test_a_token_ceases_to_exist():
    after = played(table(A="hand: [Slay], battlefield: [{card: Cub, token: true}]"), "cast slay -> [cub]")
    assert ids(after, "A", "graveyard") == ["slay"]


def test_a_saga_stays_until_its_last_chapter_has_resolved():
    begun = played_out(table(A="hand: [Tale, Hurry]"), "cast tale")
    last = legalplay.apply(played(begun, "cast hurry -> [tale]"), "trigger tale")
    assert (life(last, "A"), zone(last, "tale")) == (21, "battlefield")
    assert (life(played_out(last), "A"), zone(played_out(last), "tale")) == (31, "graveyard")
