import pytest

from legalplay import agents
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
