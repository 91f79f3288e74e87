"""Dungeons (309) and the initiative (726)."""

import pytest

import legalplay
from legalplay import InputError, agents
from tests.games.magic.happening_cards import Table, answering, ids, life, listed, one_by_one, played_out
from tests.games.magic.turn.playing import nodes
from tests.stories import position, reloaded

WARREN = (
    "Porch — You gain 1 life. (Leads to: Cellar, Stair)\nCellar — You gain 2 life. (Leads to: Vault)\n"
    "Stair — You gain 4 life. (Leads to: Vault)\nVault — Target creature gets +1/+1 until end of turn."
)
SEWER = (
    'You can\'t enter this dungeon unless you "venture into Undercity."\n'
    "Grate — You gain 10 life. (Leads to: Sump)\nSump — You gain 30 life."
)
CARDS = {
    "Lamp": ("Artifact", "{0}: Venture into the dungeon."),
    "Banner": ("Instant", "You take the initiative."),
    "Scout": "As long as you've completed a dungeon, ~ has flying.\n"
    "Whenever you complete a dungeon, you gain 100 life.",
    "Guide": "Room abilities of dungeons you own trigger an additional time.",
    "Guard": "Each opponent can't venture into the dungeon more than once each turn.",
    "Charter": ("Enchantment", "You may pay {0} rather than pay the mana cost for spells you cast."),
}
table = Table(Warren=("Dungeon", WARREN, {"cost": ""}), Sewer=("Dungeon — Undercity", SEWER, {"cost": ""}), **CARDS)
VENTURE = {"source": "lamp"}


def reach(start, turn, phase):
    for node in nodes(start):
        assert not node.unknown
        if (node.position.turn, node.position.phase) == (turn, phase):
            return node.position
    raise AssertionError("the game ended")


def test_a_dungeon_is_gone_through_and_completed():
    now = reloaded(played_out(table(A={"battlefield": ["Lamp", "Scout"]}), VENTURE), table.cards)
    now = reloaded(played_out(now, VENTURE, answering("Stair")), table.cards)
    assert (life(now, "A"), now.describe("scout")["keywords"]) == (25, [])
    now = reloaded(played_out(now, VENTURE), table.cards)
    assert (life(now, "A"), now.describe("scout")["keywords"], now.describe("scout")["power"]) == (125, ["flying"], 3)
    assert ids(now, "A", "command") == ids(now, "A", "exile") == []


def test_it_is_completed_even_if_its_last_room_has_no_target():
    start = table(A={"battlefield": ["Lamp"], "command": [{"card": "Warren", "room": "Cellar"}]})
    assert played_out(start, VENTURE).to_dict()["players"]["A"]["completed"] == ["Warren"]


def test_venturing_from_the_last_room_starts_anew():
    start = table(A={"battlefield": ["Lamp", "Scout"], "command": [{"card": "Warren", "room": "Cellar"}]})
    waiting = legalplay.resolve(legalplay.apply(start, VENTURE)).position
    after = played_out(legalplay.apply(waiting, legalplay.plays(waiting)[0]), VENTURE)
    assert (life(after, "A"), after.describe("scout")["power"], len(ids(after, "A", "command"))) == (121, 3, 1)


@pytest.mark.parametrize(("mine", "theirs", "total"), [([], [], 23), (["Guide"], [], 26), ([], ["Guard"], 21)])
def test_other_cards_bear_on_venturing(mine, theirs, total):
    start = table(A={"battlefield": ["Lamp", *mine]}, B={"battlefield": theirs})
    assert life(one_by_one(start, VENTURE, VENTURE), "A") == total


def test_the_initiative_ventures_when_taken_and_in_each_upkeep():
    start = table(A={"hand": ["Banner"], "library": ["3 Dirt"]}, B={"library": ["3 Dirt"]})
    taken = played_out(start, "cast banner")
    assert (life(taken, "A"), life(reach(taken, 2, "main1"), "A"), life(reach(taken, 3, "main1"), "A")) == (30, 30, 60)


def test_combat_damage_takes_the_initiative_once():
    attackers = [{"card": "Cub", "attacking": "B"}] * 2
    start = table(A={"battlefield": [*attackers, "Lamp"]}, B={}, initiative="B", phase="declare_blockers")
    after = reach(start, 1, "end_combat")
    assert (after.to_dict()["initiative"], life(after, "A")) == ("A", 30)


def test_a_dungeon_cannot_be_cast():
    assert listed(table(A={"battlefield": ["Charter"], "command": ["Warren"]})) == []


def test_it_is_unknown_without_a_dungeon():
    stacked = legalplay.apply(Table(**CARDS)(A={"battlefield": ["Lamp"]}), VENTURE)
    assert "not among the cards loaded" in str(legalplay.resolve(stacked).unknown)


def test_a_room_must_be_on_its_dungeon():
    with pytest.raises(InputError, match="no room 'Attic'"):
        table(A={"command": [{"card": "Warren", "room": "Attic"}]})


def test_a_double_faced_dungeon_is_loaded_by_its_front():
    front = {"name": "Sewer", "type_line": "Dungeon — Undercity", "oracle_text": SEWER}
    record = {"object": "card", "name": "Sewer // Note", "layout": "double_faced_token"}
    cards = legalplay.load_cards(record | {"card_faces": [front, {"name": "Note", "type_line": "Card"}]})
    assert life(played_out(position(table.cards + cards, A={"hand": ["Banner"]}), "cast banner"), "A") == 30


def test_a_game_takes_its_dungeons_from_the_decks():
    deck = [table.cards.find("magic", name) for name in ["Warren", *["Lamp"] * 9]]
    start = next(nodes(agents.new_game([deck, deck]).position)).position.to_dict()
    assert ([each["name"] for each in start["dungeons"]], len(start["players"]["A"]["library"])) == (["Warren"], 9)


def test_a_loaded_deck_brings_the_dungeons_of_its_pool(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("9 Lamp\n", encoding="utf-8")
    deck = legalplay.load_deck(path, table.cards)
    node = agents.new_game([deck, deck])
    for start in (node, agents.load_node(node.to_dict())):
        assert [each["name"] for each in start.position.to_dict()["dungeons"]] == ["Sewer", "Warren"]
