"""Set-up, the phases of a turn, durations and the ways to win."""

import random

import pytest

import legalplay
from legalplay import agents
from legalplay.cards.loading import starter_cards
from tests.games.naruto.scenes import activate, chakra, mission, obj, power, scene, size
from tests.games.naruto.turns import attack, block, client, decisions, fates, fighter, later, node_at, villages

FILLER = "Firm Footing"


def starter_deck():
    return [card for card in starter_cards() if card.game == "naruto"]


def test_the_winner_of_the_toss_says_who_begins():
    node = agents.new_game([starter_deck()] * 2)
    assert (node.kind, node.choice.kind, sorted(node.moves)) == ("choice", "first", ["A", "B"])
    assert [node.after(first).position.active for first in "AB"] == ["A", "B"]


def test_each_mulligan_draws_one_fewer_and_the_second_is_kept():
    node, seen = agents.new_game([starter_deck()] * 2, first="B"), []
    for action in ("mulligan", "mulligan", "mulligan", "keep"):
        seen.append((node.kind, node.player, size(node.position, node.player, "hand")))
        node = node.after({"action": action})
    assert seen == [("mulligan", "B", 6), ("mulligan", "B", 5), ("mulligan", "A", 6), ("mulligan", "A", 5)]
    position = node.position
    assert (position.turn, position.phase, size(position, "B", "hand"), size(position, "A", "hand")) == (
        1,
        "start",
        4,
        5,
    )
    assert size(position, "B", "deck") == len(starter_deck()) - 4


def test_a_game_has_two_players_and_no_life():
    with pytest.raises(legalplay.LegalplayError, match="for two"):
        agents.new_game([starter_deck()] * 3)
    with pytest.raises(legalplay.LegalplayError, match="life"):
        agents.new_game([starter_deck()] * 2, life=20)


def phases(position, *moves):
    seen = []
    for node in decisions(position, *moves):
        if node.position.turn > position.turn:
            break
        seen.append(node.position.phase)
    return list(dict.fromkeys(seen))


def test_the_battle_phase_is_skipped_in_the_first_turn_and_without_an_attack():
    def turn(number):
        return villages([fighter("one")], turn=number, phase="start")

    whole = ["start", "mission", "organization", "attack", "block", "eoj", "showdown", "end"]
    assert phases(turn(2), attack("one")) == whole
    assert phases(turn(2)) == [*whole[:4], "end"]
    assert phases(turn(1), attack("one")) == [*whole[:3], "end"]


def test_only_the_attacker_discards_and_moves_a_turn_marker():
    position = scene({"hand": chakra("FFFFWWWW"), "missions_played": 1}, {"hand": [f"8 {FILLER}"]}, turn=9)
    after = later(position, discard=("c2", "c7"))
    assert fates(after, "c1", "c2", "c7") == ["hand", "discard", "discard"]
    assert [after.describe(player)["turn_marker"] for player in "AB"] == [6, 5]
    assert (size(after, "B", "hand"), after.active, after.describe("A").get("missions_played")) == (9, "B", None)


def test_changes_of_the_hand_limit_add_up():
    text = "Your opponent's maximum hand size is reduced by 1."
    position = scene({"hand": [f"8 {FILLER}"]}, {"village": [client(text, "one"), client(text, "two")]}, turn=9)
    assert size(later(position), "A", "hand") == 4


def test_a_permanent_mission_counts_down_in_its_own_turns():
    watch = obj("m", mission("Permanent (2)\nEffect: Your Ninjas get +1/+0."), coins={"Permanent": 2})
    position = scene({"village": [watch]}, turn=9)
    assert [fates(later(position, turn=turn), "m") for turn in (12, 13)] == [["healthy"], ["chakra"]]
    assert [later(position, turn=turn).describe("m")["coins"] for turn in (10, 11)] == [
        {"Permanent": 2},
        {"Permanent": 1},
    ]


def test_a_start_of_turn_effect_resolves_before_the_draw():
    text = "At the start of your turn, move the top card of your Deck to your Chakra area."
    position = scene(B={"village": [client(text)], "deck": chakra("FWE")}, turn=9)
    assert fates(later(position), "c1", "c2", "c3") == ["chakra", "hand", "deck"]


@pytest.mark.parametrize(
    ("event", "phase"),
    [
        ("At the start of your Battle Phase", "attack"),
        ("When this Ninja is sent out to Attack", "attack"),
        ("When this Ninja's Team Attacks", "attack"),
        ("When you send a Team out to Attack", "attack"),
        ("When this Ninja is Blocked", "block"),
        ("When your opponent's Team Blocks", "block"),
        ("At the start of the Exchange of Jutsu", "eoj"),
        ("At the end of the Showdown", "showdown"),
        ("At the end of your turn", "end"),
        ("At the end of the turn in which this Ninja Battled", "end"),
        ("When this Ninja Attacks and is not Blocked", None),
        ("When this Ninja Blocks", None),
        ("At the end of your opponent's turn", None),
    ],
)
def test_a_trigger_fires_once_and_in_its_step(event, phase):
    ours = [fighter("one", "9/0", f"{event}, draw 1 card.", team="a1"), fighter("mate", team="a1")]
    position = villages(ours, [fighter("wall", team="b1"), fighter("prop", team="b1")])
    fired = []
    for node in decisions(position, attack("one"), block(wall="one")):
        if node.position.turn > 9:
            break
        fired += [node.position.phase] * (node.kind == "trigger")
    assert fired == [phase] * bool(phase)


@pytest.mark.parametrize(
    ("words", "from_own_turn", "from_the_others"),
    [
        ("during this turn", [0], [0]),
        ("during the next turn", [1], [1]),
        ("during your next turn", [2], [1]),
        ("during your opponent's next turn", [1], [2]),
        ("until your next turn", [0, 1], [0]),
        ("until the end of your next turn", [0, 1, 2], [0, 1]),
        ("during the next 2 turns", [1, 2], [1, 2]),
        ("permanently", [0, 1, 2, 3], [0, 1, 2, 3]),
    ],
)
def test_a_change_lasts_for_the_turns_that_its_text_says(words, from_own_turn, from_the_others):
    ours = {"village": [fighter("one", text=f"[Mission] (0): Target Ninja gets +1/+0 {words}.")]}
    for active, wanted in (("A", from_own_turn), ("B", from_the_others)):
        position = scene(ours, {"village": [fighter("foe")]}, turn=9, active=active, priority="A")
        moments = [later(position, activate("one", "foe"), turn=9 + n, phase="organization") for n in range(4)]
        assert [n for n, moment in enumerate(moments) if power(moment, "foe") == (4, 2)] == wanted


def test_an_effect_can_be_used_again_in_the_next_turn_and_a_newcomer_is_no_longer_new():
    position = scene({"village": [fighter("one", text="[Mission] (0): Draw 1 card.", arrived=True)]}, turn=9)
    after = later(position, activate("one"))
    assert legalplay.check(after.with_priority("A"), activate("one")).status == "legal"
    assert not after.describe("one").get("arrived")


def test_flashpoint_brings_a_ninja_back_in_its_players_next_turn():
    position = scene({"village": [fighter("one", text="Flashpoint")]}, turn=9)
    assert [fates(later(position, activate("one"), turn=turn), "one") for turn in (10, 11)] == [
        ["removed"],
        ["healthy"],
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "loser"),
    [
        ({"rewards": [f"10 {FILLER}"]}, {}, "B"),
        ({}, {"rewards": [f"10 {FILLER}"]}, "A"),
        ({"rewards": [f"10 {FILLER}"]}, {"rewards": [f"12 {FILLER}"]}, "B"),
        ({"rewards": [f"10 {FILLER}"], "deck": []}, {}, "B"),
        ({}, {"deck": []}, "B"),
        ({"deck": []}, {"deck": []}, "A"),
    ],
)
def test_the_end_phase_checks_battle_rewards_and_then_decks(ours, theirs, loser):
    node = node_at(scene(ours, theirs, turn=9))
    assert (node.losers, node.position.phase, node.position.turn) == ((loser,), "end", 9)


def test_what_an_end_of_turn_effect_does_counts_at_the_next_check():
    ours = {"village": [client("At the end of your turn, win 1 Battle Reward.")], "rewards": [f"9 {FILLER}"]}
    node = node_at(scene(ours, turn=9), turn=11)
    assert (node.losers, node.position.turn) == (("B",), 10)


def test_text_wins_the_game_at_once():
    node = node_at(
        scene({"village": [fighter("one", text="[Mission] (0): You win the game.")]}, turn=9), activate("one")
    )
    assert (node.losers, node.position.phase) == (("B",), "mission")


@pytest.mark.parametrize("text", ["At the end of each zorble, draw 1 card.", "Your opponent zorbles their End Phase."])
def test_unread_text_about_the_turn_stops_the_game(text):
    assert "zorble" in node_at(scene({"village": [client(text)]}, turn=9)).unknown


def test_random_games_of_the_real_decks_end_with_a_winner(naruto_cards, shared):
    decks = [legalplay.load_deck(shared / f"bench/decks/naruto/{name}.txt", naruto_cards) for name in ("leaf", "sand")]
    for seed in range(5):
        node, rng = agents.new_game(decks, seed, skip=True), random.Random(seed)
        while not node.over:
            node = node.after(node.random_move(rng))
        assert node.winner, node.unknown
