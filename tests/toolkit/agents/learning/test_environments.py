import copy
import pickle
import random
import runpy

import pytest

import legalplay
from legalplay import agents
from legalplay.agents.learning.episode import MORE, Episode, Settings
from legalplay.agents.referee import Game
from tests.paths import ROOT
from tests.toolkit.agents.games import DECKS, begin, decks, nodes

np = pytest.importorskip("numpy")
pettingzoo_tests = pytest.importorskip("pettingzoo.test")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def seen(episode, game="magic", player=None):
    from legalplay.agents.learning.encoder import Encoder

    encoder = Encoder(game)
    return encoder.observe(episode, player or episode.player), encoder.columns


def take(episode, *words):
    for word in words:
        episode = episode.after(next(action for action in episode.actions if episode.describe(action) == word))
    return episode


@pytest.mark.parametrize("game", DECKS)
def test_pettingzoos_own_tests(game):
    pettingzoo_tests.api_test(agents.game_env(decks(game), payments=True), 150)
    pettingzoo_tests.seed_test(lambda: agents.game_env(decks(game)), 60)


@pytest.mark.parametrize("game", DECKS)
def test_a_game_ends_with_a_reward_and_no_step_is_forced(game):
    env, rng, rewards = agents.game_env(decks(game)), random.Random(0), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, truncated, info = env.last()
        assert env.observation_space(agent).contains(observation) and not truncated
        legal = np.flatnonzero(observation["action_mask"])
        assert terminated or (len(legal) > 1 and not rewards[agent])
        env.step(None if terminated else rng.choice(legal))
    assert sorted(rewards.values()) == [-1, 1] and info["ending"] == "won"


@pytest.mark.parametrize("game", DECKS)
def test_hidden_cards_change_no_observation(game):
    from legalplay.agents.learning.encoder import Encoder

    encoder = Encoder(game)
    for node in nodes(game, 1)[:-1:4]:
        for viewer in "AB" if node.player else ():
            twins = node, node.seen_by(viewer).sample(seed=3)
            episodes = [Episode(Game(each), Settings(canonical=True)) for each in twins]
            if all(episode.game.node is each for episode, each in zip(episodes, twins, strict=True)):
                one, other = (encoder.observe(episode, viewer) for episode in episodes)
                assert all(np.array_equal(one[key], other[key]) for key in one)


def test_a_row_says_what_a_card_does():
    episode = Episode(
        Game(begin({"hand": ["Plain Growth", "Plain Spark"], "battlefield": ["Mountain", "Forest", "Plain Ox"]})),
        Settings(),
    )
    observation, columns = seen(episode)
    rows = {
        episode.describe(action): dict(zip(columns, observation["observation"][action], strict=True))
        for action in episode.actions
    }
    growth, spark = rows["plain-growth-1"], rows["plain-spark-1"]
    assert (growth["boost:power"], growth["does:damage"]) == (pytest.approx(3 / 7), 0)
    assert (spark["amount:damage"], spark["targets:zone:player"], spark["zone:hand"]) == (pytest.approx(3 / 7), 1, 1)


def test_the_shares_of_a_spell_on_the_stack_are_shown():
    coals = {"card": "Scatter Coals", "controller": "B", "targets": [["plain-ox", "great-ox"]]}
    node = begin(
        {"hand": ["Plain Growth"], "battlefield": ["Forest", "Plain Ox", "Great Ox"]},
        stack=[coals | {"distribution": {"plain-ox": 2, "great-ox": 1}}],
    )
    episode = Episode(Game(node), Settings())
    observation, columns = seen(episode)
    shares = [
        observation["observation"][episode.sight.actions[id], columns.index("share")] for id in ("plain-ox", "great-ox")
    ]
    assert shares == pytest.approx([2 / 6, 1 / 5])


def test_payment_is_an_optional_step():
    node = begin({"hand": ["Plain Ox", "Plain Refusal"], "battlefield": ["2 Island", "Mountain", "Forest"]})
    paying = take(Episode(Game(node), Settings(payments=True)), "plain-ox-1")
    assert len(paying.actions) == 2
    assert not take(Episode(Game(node), Settings()), "plain-ox-1").game.node.position.describe("island")["tapped"]
    chosen = next(action for action in paying.actions if "island" in paying.describe(action))
    assert not paying.after(chosen).game.node.position.describe("mountain")["tapped"]


def test_a_board_too_large_for_the_rows_is_paged():
    episode = take(
        Episode(
            Game(begin({"hand": ["Plain Spark"], "battlefield": ["Mountain"]}, {"battlefield": ["100 Plain Ox"]})),
            Settings(),
        ),
        "plain-spark-1",
    )
    targets = set()
    while True:
        assert seen(episode)[0]["action_mask"].sum() == len(episode.actions)
        targets |= {episode.describe(action) for action in episode.actions if action != MORE}
        if MORE not in episode.actions:
            break
        episode = episode.after(MORE)
    assert len(targets) == 102


@pytest.mark.parametrize("twin", [lambda env: env.clone(), copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(twin):
    def run(env):
        for _ in range(12):
            env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
        return env.node

    env = agents.game_env(decks("magic"))
    env.reset(seed=2)
    before, other = run(env), twin(env)
    assert run(other) != before == env.node
    assert run(env) == other.node


def test_an_action_outside_the_mask_changes_nothing():
    env = agents.game_env(decks("naruto"))
    env.reset(seed=0)
    node = env.node
    with pytest.raises(legalplay.LegalplayError, match=r"the mask allows 2 \(yes\), 3 \(no\)"):
        env.step(70)
    assert env.node is node


def test_the_single_agent_environment():
    from gymnasium.utils.env_checker import check_env

    env = agents.gym_env(decks("magic"), "heuristic")
    check_env(env, skip_render_check=True)
    env.reset(seed=0)
    terminated = False
    while not terminated:
        assert env.node.player == "A"
        _, reward, terminated, _, _ = env.step(env.action_masks().index(True))
    assert reward == -1


def test_the_training_example_runs(capsys):
    runpy.run_path(str(ROOT / "examples/train_policy.py"))["main"](["--seconds", "0.01", "--games", "1"])
    assert "lantern-and-tide (never seen): won" in capsys.readouterr().out
