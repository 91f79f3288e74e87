"""Take random masked steps in the PettingZoo environment, with a fresh pair of random decks in each episode.

    python benchmarks/random_steps.py oracle-cards.jsonl.gz --steps 100000

It reports how the episodes ended, and exits with 1 after any dead end, rejected play or exception.
Episode `n` depends only on `--seed` and `n`, so `--first n --steps 1` repeats it.
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field

import legalplay
from legalplay import agents
from legalplay.dealing import is_understood

SPELLS, LANDS, NINJAS, OTHERS = 24, 16, 18, 22
BASIC_LANDS = {"W": "Plains", "U": "Island", "B": "Swamp", "R": "Mountain", "G": "Forest"}
SYMBOLS = ("earth", "fire", "lightning", "water", "wind")
PASSING = 0.15  # how often to pass where a play is open; a uniform choice would end most episodes at once


def magic_deck(cards, pool, rng):
    colors = rng.sample(sorted(BASIC_LANDS), 2)
    spells = drawn(cards, rng, SPELLS, lambda card: BASIC_LANDS.keys() & set(card.faces[0].cost) <= set(colors))
    return spells + [pool.find("magic", BASIC_LANDS[color]) for color in colors] * (LANDS // 2)


def naruto_deck(cards, _pool, rng):
    symbols = set(rng.sample(SYMBOLS, 2))

    def fits(card, ninja):
        face = card.faces[0]
        return (face.type_line == "ninja") == ninja and not symbols.isdisjoint(face.fields["elements"])

    ninjas = drawn(cards, rng, NINJAS, lambda card: fits(card, True))
    return ninjas + drawn(cards, rng, OTHERS, lambda card: fits(card, False))


def drawn(cards, rng, number, wanted):
    found = []
    while len(found) < number:
        found += filter(wanted, [rng.choice(cards)])
    return found


def dealer(game, pool):
    """Half of the deals leave out cards with unread text, so that long episodes and truncated ones both occur."""
    cards = [card for card in pool if card.game == game]
    build = {"magic": magic_deck, "naruto": naruto_deck}[game]

    def deal(rng):
        decks = [build(cards, pool, rng) for _ in range(2)]
        understood = rng.random() < 0.5 and all(any(map(is_understood, deck)) for deck in decks)
        return legalplay.deal(*decks, turn=rng.randint(3, 10), seed=rng.getrandbits(32), understood_only=understood)

    return deal


@dataclass
class Tally:
    steps: int = 0
    endings: Counter = field(default_factory=Counter)
    decisions: Counter = field(default_factory=Counter)
    faults: dict = field(default_factory=dict)


def play_episode(env, seed, tally):
    rng = random.Random(seed)
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, _, terminated, truncated, info = env.last()
        if terminated or truncated:
            cause = info["reason"].partition(":")[0]
            tally.endings["a player lost" if env.node.losers else cause] += 1
            return
        allowed = observation["action_mask"].nonzero()[0].tolist()
        assert allowed, "a dead end"
        plays = [action for action in allowed if env.action_names[action] != "pass"]
        tally.steps += 1
        tally.decisions[env.node.kind] += 1
        env.step(rng.choice(plays if plays and rng.random() > PASSING else allowed))


def run(game, pool, steps, seed=0, first=0):
    env, tally, episode = agents.env(dealer(game, pool)), Tally(), first
    while tally.steps < steps and len(tally.faults) < 100:
        try:
            play_episode(env, seed << 32 | episode, tally)
        except Exception:
            tally.faults[episode] = traceback.format_exc()
            print(f"{game} episode {episode}:\n{tally.faults[episode]}", flush=True)
        except KeyboardInterrupt:
            break
        episode += 1
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cards", nargs="+", help="card files; each game in them is played")
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first episode")
    given = parser.parse_args()
    pool, failed = legalplay.load_cards(*given.cards), False
    for game in pool.games:
        began = time.process_time()
        tally = run(game, pool, given.steps, given.seed, given.first)
        seconds = time.process_time() - began
        print(f"{game}: {tally.steps:,} steps, {len(tally.faults)} faults, {seconds:.0f} s of CPU")
        print(f"  steps at: {dict(tally.decisions.most_common())}\n  episodes: {dict(tally.endings.most_common())}")
        failed = failed or bool(tally.faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
