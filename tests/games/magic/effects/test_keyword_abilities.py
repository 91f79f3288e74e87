"""Keywords that stand for several abilities, or for rules of their own."""

import pytest

import legalplay
from legalplay import agents
from tests.games.magic.happening_cards import COMMON, Table, aimed, answering, ids, life, played_out
from tests.games.magic.turn.playing import nodes
from tests.stories import count, played, position, zone

table = Table(
    Kart=("Artifact", "Start your engines!"),
    Shade="Haunt\nWhen ~ enters or the creature it haunts dies, you gain 3 life.",
    Code=("Instant", "You gain 1 life.\nCipher"),
    Brute="Tribute 2\nWhen ~ enters, if tribute wasn't paid, you gain 4 life.",
    Epic=("Enchantment — Saga", "Read ahead\nI — You gain 1 life.\nII — You gain 10 life.\nIII — Draw a card."),
    Sage=("Planeswalker — Sage", "Compleated\n+1: You gain 1 life.", {"cost": "{U/P}", "loyalty": 5}),
    Toll=("Instant", "You gain 1 life.\nGravestorm"),
    Root=("Instant", "You gain 1 life.\nRecover {0}"),
    Saga=("Sorcery", "Target player gains 1 life.\nEpic"),
    Lesson=("Sorcery", "You gain 1 life.\nParadigm"),
    Wings=("Enchantment — Aura", "Enchant creature\nAura swap {0}"),
    Halter=("Enchantment — Aura", "Enchant creature"),
    Cache=("Land", "Hideaway 2\n{0}: You may play the exiled card without paying its mana cost."),
    Mask=("Creature — Ox", "Morph {X}\nWhen ~ is turned face up, you gain X life."),
    Spark=("Creature — Elemental", "Evoke {9}"),
    Kindler="Elemental spells you cast from your hand gain evoke {0} as you cast them.",
    Vent=("Land", "As ~ enters, you may pay 2 life. If you don't, it enters tapped."),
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


def at_end_of_turn(start, turn):
    return next(it.position for it in nodes(start) if (it.position.turn, it.position.phase) == (turn, "end"))


def test_an_epic_spell_is_copied_once_each_upkeep_and_ends_casting():
    start = table(A={"hand": ["Saga", "Balm"], "library": ["3 Dirt"]}, B={"library": ["3 Dirt"]})
    cast = played(start, aimed("saga", "A"))
    assert (count(cast), life(at_end_of_turn(cast, 5), "A")) == (0, 23)


def test_only_the_first_paradigm_spell_of_a_name_recurs():
    start = table(A={"hand": ["2 Lesson"], "library": ["3 Dirt"]}, B={"library": ["3 Dirt"]})
    after = at_end_of_turn(played(played(start, "cast lesson"), "cast lesson-2"), 5)
    assert (life(after, "A"), ids(after, "A", "exile")) == (24, ["lesson", "lesson-2"])


def test_auras_are_swapped():
    start = table(A={"hand": ["Halter"], "battlefield": ["Cub", {"card": "Wings", "attached_to": "cub"}]})
    after = played(start, {"source": "wings"})
    assert (zone(after, "wings"), after.describe("halter")["attached_to"]) == ("hand", "cub")


def test_a_hidden_card_is_played_later():
    hidden = played_out(table(A={"hand": ["Cache"], "library": ["Ogre", "Zap"]}), "land cache")
    assert zone(played_out(hidden, {"source": "cache"}), "ogre") == "battlefield"


def test_the_x_of_a_morph_cost_reaches_the_trigger():
    start = table(A={"battlefield": [{"card": "Mask", "face_down": True}, "3 Dirt"]})
    assert life(played_out(start, {"source": "mask", "action": "special", "alternative": "morph", "x": 3}), "A") == 23


def test_a_second_evoke_cost_has_it_sacrificed():
    start = table(A={"hand": ["Spark"], "battlefield": ["Kindler"]})
    assert zone(played_out(start, {"source": "spark", "alternative": "evoke 2"}), "spark") == "graveyard"


def test_craft_returns_the_card_transformed():
    faces = [
        {"name": "Idol", "mana_cost": "{0}", "type_line": "Artifact", "oracle_text": "Craft with creature {0}"},
        {
            "name": "Colossus",
            "type_line": "Artifact Creature — Golem",
            "oracle_text": "",
            "power": "7",
            "toughness": "7",
        },
    ]
    cards = legalplay.load_cards(
        *COMMON, {"object": "card", "name": "Idol // Colossus", "layout": "transform", "card_faces": faces}
    )
    after = played(position(cards, A={"battlefield": ["Idol", "Cub"]}), {"source": "idol"})
    assert (after.describe("idol")["power"], zone(after, "cub")) == (7, "exile")


@pytest.mark.parametrize(("pays", "outcome"), [(True, (18, False)), (False, (20, True))])
def test_the_chooser_of_apply_decides_how_a_land_enters(pays, outcome):
    after = legalplay.apply(table(A={"hand": ["Vent"]}), "land vent", chooser=answering(pays))
    assert (life(after, "A"), after.describe("vent")["tapped"]) == outcome


def test_a_suspended_card_may_be_played_as_its_land_face():
    faces = [
        {"name": "Drifter", "mana_cost": "{5}", "type_line": "Sorcery", "oracle_text": "Scry 1.\nSuspend 1—{0}"},
        {"name": "Drift", "mana_cost": "", "type_line": "Land", "oracle_text": ""},
    ]
    cards = legalplay.load_cards(
        {"object": "card", "name": "Drifter // Drift", "layout": "modal_dfc", "card_faces": faces},
        {"name": "Hasten", "cost": "0", "type": "Instant", "text": "Remove a time counter from target suspended card."},
    )
    waiting = {"id": "drifter", "card": "Drifter // Drift", "counters": {"time": 1}}
    after = played_out(position(cards, A={"hand": ["Hasten"], "exile": [waiting]}), aimed("hasten", "drifter"))
    assert (after.describe("drifter")["name"], after.describe("drifter")["zone"]) == ("Drift", "battlefield")
