"""Whole games: beside phase-python, on a crowded board, on two workers, by the bot, and through the environments.

python -m benchmarks.whole_games [--quick] [--cards FILE] [--decks DECK DECK ...]
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import legalplay
from legalplay import agents

from . import phase_python, workloads
from .timing import Goal, once

_STARTERS = ("kiln-and-thicket", "lantern-and-tide")
_NARUTO = ("ember-and-stone", "mist-and-gale")
_OURS_FOR_EACH = 6  # of phase-python's games, which take seconds
_SOLDIER = {
    "name": "Soldier",
    "faces": [{"name": "Soldier", "type": "Creature — Soldier", "fields": {"power": "1", "toughness": "1"}}],
}
Decks = Sequence[legalplay.Deck]


def match_ups() -> list[Decks]:
    decks = [legalplay.load_deck(name, workloads.cards()) for name in workloads.chosen("decks") or _STARTERS]
    return [(decks[first], decks[(first + 1) % len(decks)]) for first in range(0, len(decks), 2)]


def random_play(node: agents.Node, rng: random.Random) -> int:
    """Return the last turn. Every first hand is kept."""
    while not node.over:
        node = node.after("keep" if node.kind == "mulligan" else node.random_move(rng))
    return node.position.turn


def random_game(decks: Decks, seed: int) -> int:
    return random_play(agents.new_game(decks, seed, first="AB"[seed % 2], skip=True), random.Random(seed))


def rates(jobs: Sequence[Sequence[Callable[[int], int]]], laps: int) -> list[float]:
    """Return, for each list of jobs, what they count a CPU second. They alternate, and a first lap is not timed."""
    counts, seconds = [0] * len(jobs), [0.0] * len(jobs)
    for lap in range(laps + 1):
        for side, own in enumerate(jobs):
            start = time.process_time()
            done = sum(job(lap * len(own) + number) for number, job in enumerate(own))
            counts[side] += done * bool(lap)
            seconds[side] += (time.process_time() - start) * bool(lap)
    return [count / spent for count, spent in zip(counts, seconds, strict=True)]


def _beside_phase(laps: int) -> Iterator[Goal]:
    ours = [partial(random_game, decks) for decks in match_ups() for _ in range(_OURS_FOR_EACH)]
    if find_spec("phase"):
        own, theirs = rates([ours, [phase_python.random_games(decks) for decks in match_ups()]], laps)
        yield Goal(f"turns a second ({own:.0f}) ÷ phase-python's ({theirs:.1f})", own / theirs, 20, at_least=True)


def _crowded_turns(laps: int) -> Goal:
    def turn(position: legalplay.Position, seed: int) -> int:
        random_play(agents.start(position, seed, until="turn", skip=True), random.Random(seed))
        return 1

    jobs = []
    for tokens in (20, 200):
        side = {"hand": ["Stray Spark", "Mountain"], "library": ["9 Mountain"]}
        side |= {"battlefield": ["3 Mountain", *[{"card": _SOLDIER, "token": True}] * (tokens // 2)]}
        position = workloads.load({"game": "magic", "turn": 9, "phase": "upkeep", "players": {"A": side, "B": side}})
        jobs.append([partial(turn, position)] * 4)
    few, many = rates(jobs, laps)
    return Goal("a turn with 200 tokens ÷ with 20", few / many, 12)


def _two_workers(games: int) -> Goal:
    seconds, results = [], []
    for workers in (1, 2):
        start = time.perf_counter()
        results.append(agents.match(match_ups()[0], games=games, workers=workers, allow_unread=True))
        seconds.append(time.perf_counter() - start)
    if results[0] != results[1]:
        raise SystemExit("a match depends on its workers")
    return Goal(f"two workers ÷ one, {games:,} games", seconds[0] / seconds[1], 1.7, at_least=True)


def _self_play(games: int) -> Iterator[Goal]:
    naruto = [[legalplay.load_deck(name) for name in _NARUTO]]
    for game, pairs in (("Magic", match_ups()), ("Naruto", naruto)):
        mirrors = [partial(agents.match, [deck, deck], workers=1, allow_unread=True) for pair in pairs for deck in pair]
        for mirror in mirrors:
            mirror(games=1, seed=-1)
        seconds = sum(once(partial(mirror, games=games)) for mirror in mirrors)
        yield Goal(f"`heuristic` against itself, {game}", games * len(mirrors) / seconds, 4, " games/s", at_least=True)


def _episode(env: object, seed: int) -> int:
    rng, steps = random.Random(seed), 0
    env.reset(seed=seed)
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        ended = terminated or truncated
        env.step(None if ended else rng.choice(observation["action_mask"].nonzero()[0]))
        steps += not ended
    return steps


def _environments(laps: int) -> Iterator[Goal]:
    if find_spec("pettingzoo"):
        whole = [partial(_episode, agents.game_env(decks, allow_unread=True)) for decks in match_ups()]
        phases = [partial(_episode, agents.env(decks=decks)) for decks in match_ups() for _ in range(8)]
        new, old = rates([whole, phases], 3 * laps)
        yield Goal(f"steps a second of `game_env` ({new:.0f}) ÷ of `env` ({old:.0f})", new / old, 3, at_least=True)


def goals(quick: bool) -> Iterator[Goal]:
    laps = 1 if quick else 6
    yield from _beside_phase(laps)
    yield _crowded_turns(laps)
    yield from _self_play(2 if quick else 30)
    yield from _environments(laps)
    yield _two_workers(24 if quick else 1000)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--cards", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--decks", type=Path, nargs="+", default=[], metavar="DECK", help="paired in this order")
    options = parser.parse_args()
    workloads.use(options.cards, [], options.decks)
    for goal in goals(options.quick):
        print(f"{goal.what}: {goal.measured:.2f}{goal.unit} (limit {goal.limit})", flush=True)
