"""Train a masked linear policy against the bot `random` with REINFORCE, then try it with a deck that it never saw.

python examples/train_policy.py [--seconds 120] [--train DECK ...] [--test DECK] [--cards FILE]
"""

import argparse
import time

import numpy as np

import legalplay
from legalplay import agents

GAMES_A_BATCH, RATE = 8, 0.04


class Policy:
    """Each legal action is scored from its row and from the row of the card that is being played or declared.

    Each step of a declaration has weights of its own.
    """

    def __init__(self, env):
        column = env.columns.index
        self.steps = [number for number, name in enumerate(env.context) if name.startswith("step:")]
        self.focus, self.sides = [column("source"), column("subject")], [column("own"), column("opposing")]
        self.weights = np.zeros((len(self.steps) + 1, 3 * len(env.columns)))
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def choose(self, seen, rng):
        """Return an action, the step, and the gradient of the action's log probability."""
        rows, legal = seen["observation"], np.flatnonzero(seen["action_mask"])
        step = np.argmax([*seen["context"][self.steps], 0.5])
        focus, rows = rows[:, self.focus].max(axis=1) @ rows, rows[legal]
        features = np.hstack([rows, *(np.outer(rows[:, side], focus) for side in self.sides)])
        scores = features @ self.weights[step]
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = rng.choice(len(legal), p=chances)
        return legal[chosen], step, features[chosen] - chances @ features

    def learn(self, gradient):
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        self.weights += RATE * self.mean / (np.sqrt(self.square) + 0.05)


def play(env, policy, rng):
    """Return the reward of one game, and the gradient of its log probability."""
    seen, _ = env.reset(seed=int(rng.integers(2**31)))
    gradient, ended = np.zeros_like(policy.weights), False
    while not ended:
        action, step, part = policy.choose(seen, rng)
        gradient[step] += part
        seen, reward, terminated, truncated, _ = env.step(action)
        ended = terminated or truncated
    return reward, gradient


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time to train for")
    parser.add_argument("--train", nargs="+", default=["kiln-and-thicket"], metavar="DECK")
    parser.add_argument("--test", default="lantern-and-tide", metavar="DECK")
    parser.add_argument("--games", type=int, default=200, help="to measure each win rate with")
    parser.add_argument("--cards", metavar="FILE")
    options = parser.parse_args(arguments)
    cards = legalplay.load_cards(options.cards) if options.cards else None
    mirrors = {deck: agents.gym_env([deck], "random", cards=cards) for deck in (*options.train, options.test)}
    policy, rng = Policy(mirrors[options.test]), np.random.default_rng(0)
    start, games = time.process_time(), 0
    while time.process_time() - start < options.seconds:
        env = mirrors[options.train[games // GAMES_A_BATCH % len(options.train)]]
        rewards, gradients = zip(*(play(env, policy, rng) for _ in range(GAMES_A_BATCH)), strict=True)
        policy.learn(np.tensordot(np.array(rewards) - np.mean(rewards), gradients, 1) / GAMES_A_BATCH)
        games += GAMES_A_BATCH
    print(f"trained on {games} games")
    for deck, env in mirrors.items():
        wins = sum(play(env, policy, rng)[0] > 0 for _ in range(options.games))
        print(f"{deck}{'' if deck in options.train else ' (never seen)'}: won {wins} of {options.games} against random")


if __name__ == "__main__":
    main()
