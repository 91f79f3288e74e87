import copy
import pickle
import runpy
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import legalplay
from legalplay import agents
from legalplay.agents.decisions import Decision
from legalplay.agents.layout import WORD_ROOM, Layout
from legalplay.games.common.registry import package_of
from tests.toolkit.agents.boards import ROOT, after, cards, decks, example, nodes, position, resolving

GAMES = ["magic", "naruto"]


def started(at, **keys):
    env = agents.env(at, render_mode="ansi", **keys)
    env.reset(seed=0)
    return env


def open_actions(env):
    return [env.action_names[number] for number in np.flatnonzero(env.last()[0]["action_mask"])]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))
    return env


def row(env, name, agent="player_0"):
    rows = env.observe(agent)["observation"][len(env.header) :].reshape(-1, len(env.columns))
    numbers = rows[env.action_names.index(name) - len(env.action_names)]
    return {column: number for column, number in zip(env.columns, numbers.tolist(), strict=True) if number}


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_it(game):
    def make():
        return agents.env(decks=decks(game, 1).values(), render_mode="ansi")

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=100)
    api_test(agents.env(ROOT / "examples" / f"{game}.yaml"), num_cycles=100)


def moves_behind(decision):
    for action in decision.actions:
        branch = copy.copy(decision)
        whole = branch.take(action)
        assert whole or branch.actions, "a dead end"
        yield from [whole.move] if whole else moves_behind(branch)


def assert_actions_spell_each_move_once(node):
    moves = list(moves_behind(Decision(Layout(node.position.game, 2, {}), node, node.player)))
    assert len(moves) == node.moves.count
    assert set(moves) == set(node.moves)


@pytest.mark.parametrize("game", GAMES)
def test_runs_of_actions_and_moves_match_one_to_one(game):
    small = [node for _, node in nodes(game, range(10), 15) if node.player and node.moves.count < 200]
    assert len(small) > 50
    for node in small:
        assert_actions_spell_each_move_once(node)


@pytest.mark.parametrize("card", ["Sift the Mail", "Borrowed Hour", "Pick a Tribe", "Fetch the Ladder"])
def test_so_do_the_answers_to_each_kind_of_question(card):
    hand = f"hand: [{{id: it, card: {card}}}, Stray Spark, Ebb Away], battlefield: [Island, Forest, Ditch Adder]"
    node, asked = resolving(position(A=f"{hand}, library: [Plains, Swamp, Mountain]"), "it"), 0
    while node.kind == "choice":
        assert_actions_spell_each_move_once(node)
        node, asked = node.after(node.moves[0]), asked + 1
    assert asked


def test_the_mask_follows_earlier_choices():
    env = take(started(example("puzzles/naruto")), "own hand 3")
    assert open_actions(env) == ["number 1", "number 2", "number 3"]
    assert open_actions(take(env, "number 2")) == ["opponent battlefield 1", "opponent battlefield 2"]
    assert row(env, "own battlefield 1")["chosen:user"] == row(env, "own hand 3")["chosen:source"] == 1
    assert env.last()[0]["observation"][env.header.index("chosen:x")] == 2
    take(env, "opponent battlefield 1")
    assert env.agent_selection == "player_1"
    assert row(env, "own battlefield 1", "player_1")["targeted_by"] == 1


@pytest.mark.parametrize(
    ("game", "size", "numbers"),
    [
        ("magic", 1022, {"pass": 0, "word kicker": 11, "number 0": 164, "own hand 1": 689, "opponent player": 855}),
        ("naruto", 1124, {"pass": 0, "word charge": 8, "mode 1": 152, "own hand 1": 689, "opponent player": 906}),
    ],
)
def test_action_numbers_keep_their_meaning(game, size, numbers):
    names = agents.env(example(game)).action_names
    assert (len(names), len(set(names))) == (size, size)
    assert {name: names.index(name) for name in numbers} == numbers
    assert agents.env(decks=decks(game, 0).values()).action_names == names
    assert len(package_of(game).observer.words) <= WORD_ROOM


def test_an_observation_shows_objects_as_they_are_now():
    env = started(position(A="life: 7, battlefield: [Harvest Pennant, {card: Bramble Badger, tapped: true}]"))
    badger = row(env, "own battlefield 2")
    assert [badger[key] for key in ("power", "state:tapped", "keyword:vigilance", "cost:G")] == [3, 1, 1, 1]
    assert row(env, "opponent battlefield 2", "player_1") == badger | {"side": 1}
    assert row(env, "own player")["life"] == 7


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_an_agent_is_given_depends_on_hidden_cards(game):
    for seed, node in nodes(game, range(4), 6):
        if node.kind == "priority":
            guess = agents.view(node, node.player).fill(decks(game, seed), seed)
            one, other = started(node.position), started(guess)
            assert all(np.array_equal(one.last()[0][key], other.last()[0][key]) for key in one.last()[0])
            assert one.render() == other.render()


def test_a_face_down_creature_shows_only_its_back():
    one, other = (
        started(position(B=f"battlefield: [{{card: {card}, face_down: true}}]"))
        for card in ("Masked Heron", "Hooded Stoat")
    )
    assert row(one, "opponent battlefield 1") == row(other, "opponent battlefield 1")
    assert row(one, "opponent battlefield 1")["power"] == 2
    assert row(one, "own battlefield 1", "player_1")["card"] != row(other, "own battlefield 1", "player_1")["card"]
    assert "a hidden card [2/2]" in one.render()


def test_a_win_terminates_and_is_rewarded():
    at = position(A="hand: [Stray Spark], battlefield: [Mountain]", B="life: 2")
    env, total = started(at), 0
    for name in ("own hand 1", "opponent player", "pass", "pass"):
        total += take(env, name).rewards["player_0"]
        assert env.rewards["player_0"] == -env.rewards["player_1"]
    assert total == pytest.approx(1 - agents.score(agents.start(at), "A"))
    assert (all(env.terminations.values()), env.infos["player_0"]) == (True, {"reason": "B lost"})
    env.step(None)
    env.step(None)
    with pytest.raises(legalplay.InputError, match="the episode is over"):
        env.step(None)


def test_the_reward_is_the_callers_function():
    def life_gained(before, after, player):
        return after.position.describe(player)["life"] - before.position.describe(player)["life"]

    env = take(started(example("magic"), reward=life_gained), "own hand 1", "opponent player", "pass", "pass")
    assert env.rewards == {"player_0": 0, "player_1": -2}


def test_chance_is_settled_by_the_seed():
    env, lives = started(position(A="hand: [Lucky Rivet], battlefield: [Mountain]")), []
    for seed in (*range(8), *range(8)):
        env.reset(seed=seed)
        lives.append(row(take(env, "own hand 1", "pass", "pass"), "own player")["life"])
    assert (set(lives), lives[:8]) == ({20, 24}, lives[8:])


def test_an_unknown_resolution_truncates_and_says_why():
    env = started(position(A="hand: [Muttered Riddle, Murky Errand], battlefield: [Island], library: [Island]"))
    assert list(env.last()[4]["unknown"]) == ["murky-errand"]
    _, _, terminated, truncated, info = take(env, "own hand 1", "pass", "pass").last()
    assert (terminated, truncated) == (False, True)
    assert info["reason"].startswith("not understood: ")
    assert "gimble" in info["reason"]


def test_a_position_that_is_too_large_is_refused():
    crowded = position(B="hand: [17 Island]")
    with pytest.raises(agents.TooLargeError, match=r"B's hand has 17 objects.*room=\{'hand': 17\}"):
        agents.env(crowded)
    with pytest.raises(agents.TooLargeError):
        started(example("magic")).reset(options={"position": crowded})
    assert open_actions(started(crowded, room={"hand": 17})) == ["pass"]
    with pytest.raises(agents.TooLargeError, match="needs the number 100"):
        agents.env(position(A={"hand": ["Open the Furnace"], "mana_pool": "{R}" * 102}))


def test_a_position_that_grows_too_large_truncates():
    env = started(position(A={"hand": ["Crowd of Moths"], "mana_pool": "{W}" * 50}))
    observation, _, _, truncated, info = take(env, "own hand 1", "number 45", "pass", "pass").last()
    assert truncated
    assert info["reason"].startswith("too large: A's battlefield has 45 objects")
    assert env.observation_space("player_0").contains(observation)


def test_an_episode_that_runs_too_long_truncates():
    assert take(started(example("magic"), max_steps=2), "own hand 1", "opponent player").last()[3]


@pytest.mark.parametrize("action", [1, -1, 10**9, None, "pass", 0.0, np.zeros(2, int)])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = started(example("magic"))
    with pytest.raises(legalplay.InputError, match=r"the mask allows 0 \(pass\), 689 \(own hand 1\)"):
        env.step(action)
    assert take(env, "pass").node == after(example("magic"), "pass")


def test_three_players_get_three_agents_and_the_same_first_numbers():
    env = started(position(C="hand: [Stray Spark], battlefield: [Mountain]", priority="C"))
    assert open_actions(take(env, "own hand 1")) == ["own player", "opponent1 player", "opponent2 player"]
    assert (env.agent_selection, env.action_names.index("opponent1 player")) == ("player_2", 855)


def test_deck_files_are_dealt_with_or_without_unread_cards(tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("12 Island\n10 Muttered Riddle\n10 Ebb Away\n")

    def names(**keys):
        env = started(None, decks=[deck], cards=cards(), **keys)
        return {piece.card.name for piece in env.node.position.pieces if piece.card}

    assert names() - names(understood_only=True) == {"Muttered Riddle"}
    deck.write_text("12 Island\n4 Ebb Awya\n")
    with pytest.raises(legalplay.InputError, match=r"line 2.*did you mean 'Ebb Away'"):
        names()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (dict, "either `starts` or `decks`"),
        (lambda: {"starts": []}, "at least one position"),
        (lambda: {"starts": [example("magic"), example("naruto")]}, "plays magic for 2, but a position is naruto"),
        (lambda: {"starts": position(B="life: 0")}, "nothing to decide; B has lost"),
        (lambda: {"starts": position(), "room": {"hnad": 3}}, "did you mean 'hand'"),
        (lambda: {"starts": position(), "render_mode": "rgb_array"}, "render_mode"),
        (lambda: {"decks": [["Island"]]}, "a list of cards"),
    ],
)
def test_bad_arguments_are_named(keys, message):
    with pytest.raises(legalplay.InputError, match=message):
        agents.env(**keys())


def test_it_can_be_copied_and_pickled_in_the_middle_of_a_move():
    env = started(None, decks=decks("naruto", 0).values())
    assert pickle.loads(pickle.dumps(env)).render() == env.render()
    env = take(started(example("magic")), "own hand 2", "own battlefield 5")
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert twin.render() == env.render()
        assert take(twin, "done").agent_selection == "player_0"
        assert twin.node != env.node


def test_the_extra_is_needed_only_for_the_environment_and_its_absence_is_explained():
    code = """
import sys, legalplay
assert "legalplay.agents" not in sys.modules
sys.modules["pettingzoo"] = sys.modules["numpy"] = None
from legalplay import agents
agents.env("magic.yaml")
"""
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert error.splitlines()[-1].endswith('pip install "legalplay[pettingzoo]"')


@pytest.mark.parametrize("game", GAMES)
def test_random_masked_steps_over_real_cards_meet_no_fault(game, request):
    run = runpy.run_path(str(ROOT / "benchmarks/random_steps.py"))["run"]
    tally = run(game, request.getfixturevalue(f"{game}_cards"), steps=300)
    assert tally.faults == {}
    assert tally.endings["everyone passed"] > 5
