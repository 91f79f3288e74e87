"""Measure edge cases by mutation: change one node of a card's reading, and see whether the card's cases notice.

Whether a mutant behaves differently is judged by random play (playouts.py), which knows nothing of the cases.
"""

import argparse
import gc
import json
import random
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import legalplay
from legalplay.dealing import is_understood
from legalplay.edges import Case, edges
from legalplay.model.cards import Card
from legalplay.testing import run_scenario

from .mutants import mutants, unchanged
from .playouts import BROKEN, DIFFERENT, SAME, Judge

STOCK = 400
GOAL = 0.9


def is_caught(cases: Sequence[Case], mutant: Card) -> bool:
    pool = legalplay.CardPool.of([mutant])
    try:
        for case in cases:
            run_scenario(case.to_dict(), pool)
    except Exception:  # a wrong answer or an error: either fails the test
        return True
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="CARDS")
    parser.add_argument("--sample", type=int, default=500, help="how many understood cards to take at random")
    parser.add_argument("--mutants", type=int, default=3, help="how many to take at random of each card's")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verdicts", type=Path, metavar="FILE", help="keep the judge's verdicts between runs")
    parser.add_argument("--skip", type=int, default=0, help="leave out the first so many of the sample")
    parser.add_argument("--only", choices=["judge", "declarations"], help="score nothing, or no case of effects")
    options = parser.parse_args()
    cards = sorted((card for card in legalplay.load_cards(*options.files) if card.game == "magic"), key=repr)
    random.Random(options.seed).shuffle(cards)
    stock = list(islice(filter(is_understood, reversed(cards)), STOCK))
    tested = list(islice(filter(is_understood, cards), options.skip, options.sample))
    del cards
    gc.freeze()
    verdicts = json.loads(options.verdicts.read_text()) if options.verdicts and options.verdicts.exists() else {}
    tally: Counter[tuple[str, str, bool]] = Counter()
    for card in tested:
        judge, every = Judge(card, stock), list(mutants(card))
        chosen = random.Random(card.name).sample(every, min(len(every), options.mutants))
        for operator, place, mutant in chosen:
            if (key := f"{card.name}: {operator}: {place}") not in verdicts:
                verdicts[key] = judge.verdict(mutant)
                if options.verdicts:
                    options.verdicts.write_text(json.dumps(verdicts))
        cases = edges(card, effects=not options.only).cases if options.only != "judge" else ()
        if cases and is_caught(cases, unchanged(card)):  # or every mutant would be caught, for no merit
            print(f"fails its own cases: {card.name}", flush=True)
            cases = ()
        for operator, place, mutant in chosen:
            verdict = verdicts[key := f"{card.name}: {operator}: {place}"]
            caught = verdict == DIFFERENT and is_caught(cases, mutant)
            tally[operator, verdict, caught] += 1
            if cases and verdict == DIFFERENT and not caught:
                print(f"missed: {key}", flush=True)

    def total(operator: str | None = None, verdict: str = DIFFERENT, caught: bool | None = None) -> int:
        fitting = (
            key for key in tally if operator in (None, key[0]) and key[1] == verdict and caught in (None, key[2])
        )
        return sum(tally[key] for key in fitting)

    for operator in sorted({key[0] for key in tally}):
        print(f"{operator:15} {total(operator, caught=True):4} of {total(operator):4}")
    print(f"{tally.total():,} mutants of {len(tested)} cards", end=": ")
    print(f"{total(verdict=BROKEN)} are no reading at all, and {total(verdict=SAME)} showed no difference in play")
    share = total(caught=True) / max(total(), 1)
    print(f"{share:.1%} caught: {total(caught=True):,} of the {total():,} that change behaviour")
    return int(share < GOAL)


if __name__ == "__main__":
    sys.exit(main())
