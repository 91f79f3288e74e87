import networkx
import pytest

import legalplay

from ...boards import creature, enchantment, instant
from ..playing import game, life
from .fighting import codes, dead, fought, played, resolved, siege, walker


def blocked(text, size, *blockers, mine=(), **keys):
    attacker = creature("a", text, size, attacking="B", tapped=True)
    return game(
        attacker, *mine, theirs=[each | {"blocking": ["a"]} for each in blockers], phase="declare_blockers", **keys
    )


def assignments(start):
    node = legalplay.agents.start(start, until="game").after("pass").after("pass")
    assert node.kind == "damage"
    return [dict(move.distribution) for move in node.moves]


@pytest.mark.parametrize(
    ("attacker", "blocker", "expected"),
    [
        ("", "", ["a", "x"]),
        ("First strike", "", ["x"]),
        ("", "Double strike", ["a"]),
        ("First strike", "First strike", ["a", "x"]),
        ("Protection from green", "", ["x"]),
        ("Prevent all combat damage that would be dealt to ~.", "", ["x"]),
        ("Prevent all noncombat damage that would be dealt to ~.", "", ["a", "x"]),
    ],
)
def test_who_survives_a_block(attacker, blocker, expected):
    assert dead(fought(blocked(attacker, "2/2", creature("x", blocker)))) == expected


@pytest.mark.parametrize(("text", "left"), [("Double strike", 20), ("Double strike, trample", 16)])
def test_the_second_strike_passes_a_dead_blocker_only_with_trample(text, left):
    assert life(fought(blocked(text, "3/3", creature("x"))), "B") == left


def test_gaining_or_losing_first_strike_between_the_steps_gives_no_second_blow():
    slow = instant("slow", "Target creature loses first strike until end of turn.")
    start = fought(game(creature("a", "First strike"), hand=[slow]), "attack a -> B", to="combat_damage")
    assert life(start, "B") == 18
    assert life(fought(resolved(start, "slow -> [a]")), "B") == 18


def test_damage_is_divided_freely_among_blockers():
    start = blocked("", "3/9", creature("x"), creature("y"))
    assert assignments(start) == [{"x": 2, "y": 1}, {"x": 3}, {"x": 1, "y": 2}, {"y": 3}]
    assert dead(fought(start, "damage a -> [y:3]")) == ["y"]


def test_trample_needs_lethal_damage_first_and_deathtouch_makes_that_one():
    wall = creature("x", size="0/4", damage=1)
    assert assignments(blocked("Trample", "4/4", wall)) == [{"x": 3, "B": 1}, {"x": 4}]
    assert assignments(blocked("Trample, deathtouch", "2/4", wall)) == [{"x": 1, "B": 1}, {"x": 2}]
    verdict = legalplay.check(blocked("Trample", "4/4", wall), "damage a -> [x:2, B:2]")
    assert [reason.code for reason in verdict.reasons] == ["distribution.lethal"]
    assert str(verdict.nearest) == "damage a -> [B:1, x:3]"
    assert codes(blocked("Trample", "4/4", wall), "damage a -> [x:3]") == ["distribution.total"]


def test_assigning_as_though_unblocked_is_all_or_nothing():
    text = "You may have ~ assign its combat damage as though it weren't blocked."
    assert assignments(blocked(text, "3/3", creature("x"))) == [{"x": 3}, {"B": 3}]


def test_assigning_by_toughness():
    rule = enchantment("rule", "Each creature assigns combat damage equal to its toughness rather than its power.")
    assert life(fought(game(creature("a", size="1/5"), rule), "attack a -> B"), "B") == 15


def test_the_results_of_combat_damage():
    team = creature("a", "Lifelink"), creature("b", "Infect"), creature("c", "Toxic 3"), creature("d"), creature("e")
    after = fought(
        game(*team, siege("fort"), theirs=[walker("fenn")]), "attack a -> B, b -> B, c -> B, d -> fenn, e -> fort"
    )
    assert (life(after, "A"), life(after, "B")) == (22, 16)
    assert [after.describe(id)["counters"] for id in ("B", "fenn", "fort")] == [
        {"poison": 5},
        {"loyalty": 1},
        {"defense": 2},
    ]


def test_commander_damage_and_the_crown():
    start = game(creature("a", size="21/1", commander=True), B={"life": 40})
    assert played(start, "attack a -> B").losers == ("B",)
    assert fought(game(creature("a"), monarch="B"), "attack a -> B").to_dict()["monarch"] == "A"


@pytest.mark.parametrize("text", ["Remove target creature from combat.", "Return target creature to its owner's hand."])
@pytest.mark.parametrize("gone", ["a", "x"])
def test_a_creature_that_leaves_combat_deals_and_takes_nothing(text, gone):
    after = fought(resolved(blocked("", "2/2", creature("x"), hand=[instant("away", text)]), f"away -> [{gone}]"))
    assert (dead(after), life(after, "B")) == (["away"], 20)


def test_a_fog_prevents_only_combat_damage():
    hand = [
        instant("mist", "Prevent all combat damage that would be dealt this turn."),
        instant("zap", "~ deals 1 damage to any target."),
    ]
    start = resolved(resolved(game(creature("a"), hand=hand), "mist"), "zap -> [B]")
    assert life(fought(start, "attack a -> B"), "B") == 19


@pytest.mark.parametrize(
    "text",
    [
        "If a creature would deal combat damage to a player, it hums a tune instead.",
        "Whenever a humming creature deals combat damage to a player, draw a card.",
        "Creatures assign combat damage by the tune they hum.",
    ],
)
def test_unread_text_about_combat_damage_stops_a_combat_but_not_a_spell(text):
    start = game(creature("a"), enchantment("odd", text), hand=[instant("zap", "~ deals 1 damage to any target.")])
    assert not played(resolved(start, "zap -> [B]")).unknown
    assert played(start, "attack a -> B").unknown


def test_the_graph_shows_which_checks_a_block_affects():
    start = game(
        creature("a", attacking="B"),
        creature("b", attacking="B"),
        theirs=[creature("x", size="1/2")],
        phase="declare_attackers",
    )
    graph = legalplay.dependencies(start, "block x -> [a]")
    reached = {node: graph.nodes[node] for node in networkx.descendants(graph, "blocker x")}
    assert {node: it["passed"] for node, it in reached.items() if it["kind"] == "check"} == {
        "damage.unblocked(a)": False,
        "damage.lethal(a)": False,
        "damage.lethal(x)": True,
        "damage.lethal(B)": False,
    }
