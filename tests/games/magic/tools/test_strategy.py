import pytest

from legalplay import agents, load_cards
from legalplay.agents.matches import decision_of
from tests.toolkit.agents.games import begin

OX, GREAT = "Plain Ox", "Great Ox"


def move_at(node, kind="priority"):
    while node.kind != kind:
        node = node.after(node.moves[0])
    return str(agents.bot("heuristic")(node.seen_by(node.player)))


@pytest.mark.parametrize(
    ("a", "b", "move"),
    [
        ({"hand": [OX, "Island", "Forest"], "battlefield": ["Island"]}, {}, "land forest-1"),
        ({"hand": [OX, GREAT], "battlefield": ["5 Forest"]}, {}, "cast great-ox-1"),
        ({"hand": ["Plain Spark"], "battlefield": ["Mountain"]}, {}, "pass"),
        (
            {"hand": ["Plain Spark"], "battlefield": ["Mountain"]},
            {"life": 3, "battlefield": [OX]},
            "cast plain-spark-1 -> [B]",
        ),
        (
            {"hand": ["Plain Spark"], "battlefield": ["Mountain"]},
            {"battlefield": [OX, GREAT]},
            "cast plain-spark-1 -> [plain-ox-1]",
        ),
        ({"hand": ["Plain Growth"], "battlefield": ["Forest", OX]}, {}, "pass"),
        ({"hand": ["Pocket Search"], "battlefield": ["Swamp"]}, {"hand": [OX]}, "cast pocket-search-1 -> [B]"),
        ({"battlefield": [OX, {"card": "Idle Bangle", "attached_to": "plain-ox"}, OX]}, {}, "pass"),
    ],
)
def test_plays_in_a_main_phase(a, b, move):
    assert move_at(begin(a, b)) == move


def test_a_trick_wins_a_combat():
    a = {"hand": ["Plain Growth"], "battlefield": ["Forest", {"card": OX, "attacking": "B"}]}
    node = begin(a, {"battlefield": [{"card": GREAT, "blocking": ["plain-ox"]}]}, phase="declare_blockers")
    assert move_at(node) == "cast plain-growth-1 -> [plain-ox-1]"


@pytest.mark.parametrize(
    ("held", "lands", "target"),
    [("Plain Growth", "Forest", "plain-ox-1"), ("Plain Refusal", "2 Island", "plain-spark-1")],
)
def test_a_response_saves_a_creature(held, lands, target):
    spark = {"card": "Plain Spark", "controller": "B", "targets": [["plain-ox"]]}
    node = begin({"hand": [held], "battlefield": [lands, OX]}, active="B", priority="A", stack=[spark])
    assert move_at(node).endswith(f"-> [{target}]")


@pytest.mark.parametrize(
    ("a", "b", "move"),
    [
        ({"battlefield": [GREAT]}, {"battlefield": [OX, OX]}, "attack great-ox-1 -> B"),
        ({"battlefield": [OX]}, {"battlefield": [GREAT]}, "attack"),
        ({"battlefield": [OX], "life": 4}, {"battlefield": [{"card": GREAT, "tapped": True}]}, "attack"),
        ({"battlefield": [OX, OX]}, {"battlefield": [GREAT], "life": 2}, "attack plain-ox-1 -> B, plain-ox-2 -> B"),
    ],
)
def test_attacks(a, b, move):
    assert move_at(begin(a, b), "attack") == move


@pytest.mark.parametrize(("life", "move"), [(20, "block"), (5, "block plain-ox-1 -> [great-ox-1]")])
def test_it_chump_blocks_only_to_survive(life, move):
    node = begin({"battlefield": [GREAT]}, {"battlefield": [OX], "life": life})
    assert move_at(node.after("attack great-ox -> B"), "block") == move


def test_it_leaves_the_lands_that_a_response_needs():
    node = begin({"hand": [OX, "Plain Refusal"], "battlefield": ["2 Island", "Mountain", "Forest"]})
    after = node.after(*decision_of(agents.bot("heuristic"), node)).position
    assert [after.describe(id)["tapped"] for id in ("island", "island-2", "mountain")] == [False, False, True]


def card(name, cost, kind, text, pt=None):
    return next(iter(load_cards({"name": name, "cost": cost, "type": kind, "text": text} | ({"pt": pt} if pt else {}))))


def test_a_card_that_rewards_an_attack_is_cast_after_combat():
    text = "When ~ enters, if you attacked this turn, draw a card."
    a = {"hand": [card("Raider", "R", "Creature - Orc", text, "1/1")], "battlefield": ["Mountain", OX]}
    assert (move_at(begin(a)), move_at(begin(a, phase="main2"))) == ("pass", "cast raider-1")


@pytest.mark.parametrize(("life", "move"), [(20, "pass"), (6, "cast surge-1")])
def test_a_team_is_pumped_for_the_win(life, move):
    text = "Creatures you control get +2/+2 and gain trample until end of turn."
    a = {"hand": [card("Surge", "4G", "Sorcery", text)], "battlefield": ["5 Forest", OX, OX]}
    b = {"battlefield": [card("Wall", "1", "Creature - Wall", "Deathtouch", "1/2")], "life": life}
    assert move_at(begin(a, b)) == move


def test_an_amount_may_be_about_each_creature_in_turn():
    text = "Double the power and toughness of each creature you control until end of turn."
    a = {"hand": [card("Swell", "G", "Sorcery", text)], "battlefield": ["Forest", OX, GREAT]}
    assert move_at(begin(a, {"life": 14})) == "cast swell-1"


def test_an_aura_that_unmakes_a_creature_is_removal():
    text = "Enchant creature\nEnchanted creature is a colorless land and loses all other card types and abilities."
    a = {"hand": [card("Turf", "G", "Enchantment - Aura", text)], "battlefield": ["Forest", OX]}
    assert move_at(begin(a, {"battlefield": [OX, GREAT]})) == "cast turf-1 -> [great-ox-1]"


@pytest.mark.parametrize(("lands", "move"), [("Swamp", "pass"), ("4 Swamp", "cast feast-1 -> [great-ox-2]")])
def test_of_two_costs_it_counts_on_one_that_it_can_pay(lands, move):
    text = "As an additional cost to cast this spell, sacrifice a creature or pay {2}{B}.\nDestroy target creature."
    node = begin(
        {"hand": [card("Feast", "B", "Sorcery", text)], "battlefield": [lands, GREAT]}, {"battlefield": [GREAT]}
    )
    assert move_at(node) == move
    assert (
        node.after(*decision_of(agents.bot("heuristic"), node)).position.describe("great-ox")["zone"] == "battlefield"
    )


def test_it_takes_a_free_spell():
    a = {"hand": ["Borrowed Hour", "Plain Spark"], "battlefield": ["Island"]}
    node = begin(a, {"battlefield": [OX]}).after("cast borrowed-hour")
    assert "plain-spark-1" in move_at(node, "choice")


@pytest.mark.parametrize("text", ["Target opponent exiles a card from their hand.", "Target player discards a card."])
def test_it_attacks_a_hand_unless_that_is_empty(text):
    a = {"hand": [card("Filch", "B", "Sorcery", text)], "battlefield": ["Swamp"]}
    assert (move_at(begin(a, {"hand": [OX]})), move_at(begin(a))) == ("cast filch-1 -> [B]", "pass")
