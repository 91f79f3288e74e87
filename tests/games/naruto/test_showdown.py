"""Team Power, results, Damage and Battle Rewards."""

import pytest

import legalplay
from tests.games.naruto.scenes import jutsu, obj, size, use
from tests.games.naruto.turns import (
    attack,
    attacking,
    battle,
    block,
    client,
    decisions,
    fates,
    fighter,
    later,
    node_at,
    villages,
)


def duel(ours="3/2", theirs="3/2", text="", their_text="", **keys):
    """A's head and back, who adds 1, Battle B's rival and second, who adds 1 too."""
    return battle(
        [fighter("head", ours, text, **keys), fighter("back", "9/1")],
        [fighter("rival", theirs, their_text), fighter("second", "9/1")],
    )


def outcome(position, *moves):
    return fates(later(position, *moves), "head", "back", "rival", "second")


H, I, D = "healthy", "injured", "discard"  # noqa: E741


@pytest.mark.parametrize(
    ("ours", "theirs", "wanted"),
    [
        ("3/9", "3/0", [I, H, I, H]),
        ("4/0", "3/0", [H, H, I, H]),
        ("7/0", "3/0", [H, H, I, H]),
        ("8/0", "3/0", [H, H, D, I]),
        ("3/0", "4/0", [I, H, H, H]),
        ("0/0", "5/0", [D, I, H, H]),
    ],
)
def test_the_margin_decides_the_damage(ours, theirs, wanted):
    after = later(duel(ours, theirs))
    assert fates(after, "head", "back", "rival", "second") == wanted
    assert size(after, "A", "rewards") == size(after, "B", "rewards") == 0


def test_an_injured_head_has_its_injured_power_and_is_discarded_by_any_damage():
    assert outcome(duel("9/9", "2/0", injured=True)) == [D, H, H, H]


@pytest.mark.parametrize(("power", "won"), [("0/9", 1), ("4/9", 1), ("5/0", 2)])
def test_an_unblocked_team_wins_battle_rewards_from_the_other_deck(power, won):
    after = later(battle([fighter("head", power)]), turn=9, phase="end")
    assert (size(after, "A", "rewards"), size(after, "B", "deck"), size(after, "A", "deck")) == (won, 5 - won, 5)


def test_a_team_stays_blocked_when_its_blockers_leave_and_after_saving():
    position = battle([fighter("head")], [fighter("rival")]).move("rival", "hand")
    assert position.to_dict()["blocked"] == ["a1"]
    after = later(position)
    assert size(after, "A", "rewards") == 0
    assert "blocked" not in after.to_dict()


def test_the_first_back_leads_when_the_head_has_left():
    position = battle([fighter("head"), fighter("first", "5/0"), fighter("last", "0/0")]).move("head", "hand")
    assert size(later(position), "A", "rewards") == 2


def test_the_attacker_orders_the_battles_and_what_one_triggers_resolves_before_the_next():
    cheer = "When this Ninja wins any Battle Reward, your other Ninjas get +2/+0 during this turn."
    position = battle([fighter("one", text=cheer), fighter("two", team="a2")])
    assert [size(later(position, battle=first), "A", "rewards") for first in ("one", "two")] == [3, 2]
    asked = next(node for node in decisions(position) if node.kind == "choice")
    assert (asked.player, list(asked.moves)) == ("A", ["one", "two"])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("This Ninja's Team gets +1 Team Power.", [H, H, I, H]),
        ("The Team Power of the opposing Team is reduced by 5.", [H, H, D, I]),
        ("This Ninja's Team Power becomes 0.", [I, H, H, H]),
        ("This Ninja cannot add its Power to its Team Power.", [I, H, H, H]),
        ("This Ninja uses its Support instead of its Combat during the Showdown.", [H, H, D, I]),
        ("This Ninja uses its injured Power instead during the Showdown.", [I, H, H, H]),
        ("In the calculation of Team Power, this Ninja's Power is subtracted instead of added.", [D, I, H, H]),
        ("This Ninja's Team wins an Outstanding Victory regardless of the result of the Battle.", [H, H, D, I]),
        ("This Ninja gives 1 additional Damage during the Showdown.", [I, H, D, H]),
        ('This Ninja\'s Team cannot give any Damage to "Genin" Ninjas.', [I, H, H, H]),
        ("This Ninja cannot receive any Damage due to the Showdown.", [H, H, I, H]),
        ("This Ninja cannot receive any Damage.", [H, H, I, H]),
        ("This Ninja cannot receive any Damage from effects.", [I, H, I, H]),
        ("This Ninja cannot receive any Damage due to your opponent's effects.", [I, H, I, H]),
        ("This Ninja's Team skips the Showdown.", [H, H, H, H]),
        ("When this Ninja would receive Damage due to the Showdown, reduce that Damage by 1.", [H, H, I, H]),
    ],
)
def test_text_changes_what_would_be_a_draw(text, wanted):
    assert outcome(duel("3/8", "3/0", text)) == wanted


def test_text_makes_a_victory_outstanding_or_exchanges_the_powers():
    assert outcome(duel("4/0", text="If this Ninja's Team wins a Victory, it becomes an Outstanding Victory.")) == [
        H,
        H,
        D,
        I,
    ]
    assert outcome(duel("2/0", text="If this Ninja's Team wins a Victory, it becomes an Outstanding Victory.")) == [
        I,
        H,
        H,
        H,
    ]
    assert outcome(duel("2/0", text="Exchange the Team Power of this Ninja's Team and the opposing Team.")) == [
        H,
        H,
        I,
        H,
    ]


def test_a_mental_power_battle_counts_every_member_whatever_its_injury():
    text = "Valid: This Ninja's Team and the opposing Team perform a Mental Power Battle."
    ours = [
        fighter("head", "0/0", text, traits="Mental Power: 3", injured=True),
        fighter("back", traits="Mental Power: 2"),
    ]
    assert outcome(battle(ours, [fighter("rival", "9/9"), fighter("second")])) == [I, H, D, I]


@pytest.mark.parametrize(
    ("event", "fires_at"),
    [
        ("this Ninja's Team wins a Victory", {"4/0"}),
        ("this Ninja's Team wins any Victory", {"4/0", "9/0"}),
        ("this Ninja wins an Outstanding Victory", {"9/0"}),
        ("this Ninja's Team suffers a Defeat", {"2/0"}),
        ("this Ninja's Team gets a Draw", {"3/0"}),
        ("this Ninja is injured due to the Showdown", {"2/0", "3/0"}),
        ("an opposing Ninja is discarded due to the Showdown", {"9/0"}),
    ],
)
def test_a_result_fires_its_triggers_once_for_a_team(event, fires_at):
    for power in ("2/0", "3/0", "4/0", "9/0"):
        after = later(duel(power, text=f"Valid: When {event}, draw 1 card."))
        assert size(after, "A", "hand") == (power in fires_at), power


def test_a_jutsu_leaves_a_trigger_for_the_showdown():
    boost = jutsu("Effect: The user gets +1/+0. If the user's Team wins a Victory during this turn, draw 2 cards.")
    position = battle([fighter("head"), fighter("back", "0/0")], [fighter("rival")], A={"hand": [obj("j", boost)]})
    after = later(position, use(user="head"))
    assert size(after, "A", "hand") == 2
    assert "lasting" not in after.to_dict()


def test_the_affected_player_orders_two_replacements():
    ours = [fighter("head", "0/0", "When this Ninja would be discarded, move it to your hand instead.")]
    guard = client("When 1 of your Ninjas would be discarded, move it to your Chakra area instead.")
    position = battle(ours, [fighter("rival", "9/0")], A={"village": [guard]})
    assert [fates(later(position, replacement=id), "head") for id in ("head", "client")] == [["hand"], ["chakra"]]


@pytest.mark.parametrize(
    "text",
    [
        "This Ninja's Team Power is zorbled in the Showdown.",
        "When this Ninja's Team zorbles a Victory, draw 1 card.",
        "Valid: When this Ninja is zorbled due to the Showdown, draw 1 card.",
    ],
)
def test_unread_text_about_battles_makes_the_showdown_unknown(text):
    assert "zorble" in node_at(duel(text=text)).unknown


def test_the_graph_of_a_block_ties_each_check_to_the_ninjas_that_it_reads():
    position = attacking([fighter("head", "7/0", team="a1"), fighter("back", "0/1", team="a1")], [fighter("wall")])
    graph = legalplay.dependencies(position, block(wall="head"))
    assert graph.nodes["showdown.outstanding(head)"]["passed"]
    assert [graph.nodes[f"damage.lethal({id})"]["passed"] for id in ("head", "wall")] == [False, True]
    assert set(graph.predecessors("showdown.victory(head)")) == {"combat(head)", "support(back)", "combat(wall)"}
    assert graph.has_edge("blocker wall", "combat(wall)")


def test_the_graph_of_an_attack_depends_on_the_head():
    position = villages([fighter("strong", "5/0", team="a1"), fighter("weak", "1/0", team="a1")])
    for head, outstanding in (("strong", True), ("weak", False)):
        graph = legalplay.dependencies(position, attack(head))
        assert graph.nodes[f"showdown.outstanding_reward({head})"]["passed"] == outstanding
