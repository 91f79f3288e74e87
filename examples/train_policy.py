"""Train a masked linear policy against the bot `random` with REINFORCE, then try it with a deck that it never saw.

python examples/train_policy.py [--seconds 120] [--train DECK ...] [--test DECK] [--cards FILE]
"""

import argparse
import time
from itertools import accumulate

import numpy as np

import legalplay
from legalplay import agents

GAMES_A_BATCH, RATE, DISCOUNT = 4, 0.03, 0.95
DECAY = 0.1  # so that what only helps with the training deck fades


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

    def learn(self, actions):
        returns = np.array([value for _, _, value in actions])
        gradient = np.zeros_like(self.weights)
        for (step, part, _), advantage in zip(
            actions, (returns - returns.mean()) / (returns.std() + 1e-6), strict=True
        ):
            gradient[step] += part * advantage / GAMES_A_BATCH
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        self.weights += RATE * (self.mean / (np.sqrt(self.square) + 0.05) - DECAY * self.weights)


def play(env, policy, rng):
    """Return whether one game was won and, for each action, its step, its gradient and the return that followed.

    A win comes too late to say which action earned it, so each is also rewarded with the change in `agents.score`.
    """
    seen, _ = env.reset(seed=int(rng.integers(2**31)))
    actions, scores, ended = [], [agents.score(env.node, "A")], False
    while not ended:
        action, step, gradient = policy.choose(seen, rng)
        seen, reward, terminated, truncated, _ = env.step(action)
        actions.append((step, gradient))
        scores.append(agents.score(env.node, "A"))
        ended = terminated or truncated
    returns = [*accumulate(np.diff(scores)[::-1], lambda later, now: now + DISCOUNT * later)][::-1]
    return reward > 0, [(*action, value) for action, value in zip(actions, returns, strict=True)]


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
        policy.learn([action for _ in range(GAMES_A_BATCH) for action in play(env, policy, rng)[1]])
        games += GAMES_A_BATCH
    print(f"trained on {games} games")
    for deck, env in mirrors.items():
        wins = sum(play(env, policy, rng)[0] for _ in range(options.games))
        print(f"{deck}{'' if deck in options.train else ' (never seen)'}: won {wins} of {options.games} against random")


if __name__ == "__main__":
    main()
