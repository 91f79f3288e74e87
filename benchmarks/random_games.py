"""Play whole games with random moves, for each pair of decks, and say how they ended.

    python -m benchmarks.random_games --games 1000 burn.txt midrange.txt --cards oracle-cards.jsonl.gz

Decks are paired in the order given, or with --all-pairs each with every other of its game. Without any, the starter
decks play. It exits with 1 after an exception, unread text or a game that does not end. Game `n` depends only on `n`,
so `--first n --games 1` repeats it.
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from itertools import combinations

import legalplay
from legalplay import agents

MOST_DECISIONS = 20_000


def play(decks: list[legalplay.Deck], seed: int) -> tuple[agents.Node, set[str]]:
    """Return the last node, and the unread text that ended the game or hid a move on the way."""
    node, rng, unread = agents.new_game(decks, seed, skip=True), random.Random(seed), set[str]()
    for _ in range(MOST_DECISIONS):
        if node.over:
            break
        unread.update(getattr(node.moves, "unknown", node.plays.unknown).values())
        node = node.after(node.random_move(rng))
    return node, unread | ({node.unknown} - {""})


def match_up(decks: list[legalplay.Deck], seeds: range) -> bool:
    """Print the endings and the speed, and say whether every game came to a proper end."""
    endings, faults, turns, began = Counter[str](), Counter[str](), 0, time.process_time()
    for seed in seeds:
        try:
            node, unread = play(decks, seed)
        except Exception as error:
            found = {repr(error)}
            if repr(error) not in faults:
                traceback.print_exc()
        else:
            found = {f"not understood: {text}" for text in unread} | (set() if node.over else {"no end"})
            turns += node.position.turn
            if node.over and not node.unknown:
                endings[f"won by {node.winner}" if node.winner else "drawn"] += 1
        for fault in sorted(found - faults.keys()):
            print(f"  game {seed}: {fault}", flush=True)
        faults.update(found)
    pace = (
        f"{turns / len(seeds):.1f} turns a game, {1000 * (time.process_time() - began) / max(turns, 1):.1f} ms a turn"
    )
    results = ", ".join(f"{number:,} {ending}" for ending, number in sorted(endings.items()))
    print(f"{decks[0].name} against {decks[1].name}: {results}; {faults.total()} faults; {pace}", flush=True)
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("decks", nargs="*", default=legalplay.starter_decks(), help="deck files or starter decks")
    parser.add_argument("--cards", action="append", default=[], metavar="FILE")
    parser.add_argument("--games", type=int, default=100, help="for each pair")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--all-pairs", action="store_true")
    given = parser.parse_args()
    if given.games < 1 or (len(given.decks) % 2 and not given.all_pairs):
        parser.error("give an even number of decks, and at least one game")
    try:
        pool = legalplay.load_cards(*given.cards) if given.cards else None
        decks = [legalplay.load_deck(path, pool) for path in given.decks]
    except legalplay.LegalplayError as error:
        parser.error(str(error))
    if problems := [problem for deck in decks for problem in deck.problems]:
        parser.error(problems[0])
    pairs = combinations(decks, 2) if given.all_pairs else zip(decks[::2], decks[1::2], strict=True)
    seeds = range(given.first, given.first + given.games)
    sound = [match_up(list(pair), seeds) for pair in pairs if not given.all_pairs or pair[0].game == pair[1].game]
    sys.exit(not all(sound))


if __name__ == "__main__":
    main()
