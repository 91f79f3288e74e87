"""Keywords that stand for several abilities, or for rules of their own."""

import legalplay
from legalplay import agents
from tests.games.magic.happening_cards import Table, aimed, answering, life, played_out
from tests.stories import played, zone

table = Table(
    Kart=("Artifact", "Start your engines!"),
    Shade="Haunt\nWhen ~ enters or the creature it haunts dies, you gain 3 life.",
    Code=("Instant", "You gain 1 life.\nCipher"),
    Brute="Tribute 2\nWhen ~ enters, if tribute wasn't paid, you gain 4 life.",
    Epic=("Enchantment — Saga", "Read ahead\nI — You gain 1 life.\nII — You gain 10 life.\nIII — Draw a card."),
    Sage=("Planeswalker — Sage", "Compleated\n+1: You gain 1 life.", {"cost": "{U/P}", "loyalty": 5}),
    Toll=("Instant", "You gain 1 life.\nGravestorm"),
    Root=("Instant", "You gain 1 life.\nRecover {0}"),
    Breeze=("Instant", "Airbend target creature."),
)


def test_speed_starts_at_one_and_rises_once_a_turn():
    after = played_out(table(A={"hand": ["Kart", "2 Zap"]}), "cast kart")
    assert played_out(played_out(after, aimed("zap", "B")), aimed("zap-2", "B")).describe("A")["speed"] == 2


def test_a_haunted_creature_dying_triggers_the_card_in_exile():
    after = played_out(table(A={"hand": ["2 Slay"], "battlefield": ["Shade", "Cub"]}), aimed("slay", "shade"))
    assert (zone(after, "shade"), life(played_out(after, aimed("slay-2", "cub")), "A")) == ("exile", 23)


def test_an_encoded_card_is_copied_when_its_creature_hits():
    node = agents.start(played_out(table(A={"hand": ["Code"], "battlefield": ["Cub"]}), "cast code"), until="turn")
    while not node.over:
        node = node.after(node.moves[-1] if node.kind == "attack" else node.moves[0])
    assert (node.unknown, life(node.position, "A"), life(node.position, "B")) == ("", 22, 18)


def test_an_opponent_decides_on_tribute():
    paid, unpaid = (played_out(table(A={"hand": ["Brute"]}), "cast brute", answering(it)) for it in (True, False))
    assert [(each.describe("brute")["power"], life(each, "A")) for each in (paid, unpaid)] == [(4, 20), (2, 24)]


def test_reading_ahead_skips_chapters():
    assert life(played_out(table(A={"hand": ["Epic"]}), "cast epic", answering(2)), "A") == 30


def test_life_paid_for_a_compleated_planeswalker_comes_off_its_loyalty():
    assert played(table(A={"hand": ["Sage"]}), "cast sage").describe("sage")["counters"] == {"loyalty": 3}


def test_gravestorm_counts_what_was_put_into_graveyards():
    after = played_out(table(A={"hand": ["Purge", "Toll"], "battlefield": ["2 Cub"]}), "cast purge")
    assert life(played_out(after, "cast toll"), "A") == 23


def test_recover_returns_the_card():
    start = table(A={"hand": ["Slay"], "battlefield": ["Cub"], "graveyard": ["Root"]})
    assert zone(played_out(start, aimed("slay", "cub")), "root") == "hand"


def test_an_airbent_card_may_be_cast_for_two():
    after = played_out(table(A={"hand": ["Breeze"], "battlefield": ["Cub", "2 Dirt"]}), aimed("breeze", "cub"))
    assert [legalplay.plays(each, source="cub").count for each in (after, after.move("dirt", "exile"))] == [1, 0]
