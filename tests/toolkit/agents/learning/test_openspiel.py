import random

import pytest

pyspiel = pytest.importorskip("pyspiel")
pytest.importorskip("legalplay.agents.openspiel")
GAMES = ["legalplay_magic", "legalplay_naruto"]


@pytest.mark.parametrize("name", GAMES)
def test_random_simulation(name):
    pyspiel.random_sim_test(pyspiel.load_game(name, {"turn_limit": 3}), 1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_a_resample_keeps_the_information_state(name):
    state, rng = pyspiel.load_game(name, {"turn_limit": 12}).new_initial_state(), random.Random(0)
    differed = 0
    while not state.is_terminal():
        if (player := state.current_player()) >= 0:
            other = state.resample_from_infostate(player, rng.random)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.legal_actions() == state.legal_actions()
            differed += str(other) != str(state)
        state.apply_action(rng.choice(state.legal_actions()))
    assert differed > 10


@pytest.mark.parametrize("name", GAMES)
def test_its_ismcts_bot_plays(name):
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    game, rng = pyspiel.load_game(name, {"turn_limit": 2}), np.random.RandomState(0)
    bot, state = (
        ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 3, random_state=rng),
        game.new_initial_state(),
    )
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()) if state.is_chance_node() else bot.step(state))
    assert state.returns() == [0, 0] and len(state.history()) > 6
