"""Derive the edge cases of every understood card in some files, and confirm a sample of them by brute force.

    python -m benchmarks.edges_sweep CARDS... [--sample N] [--seed N] [--confirm] [--part I N]

It exits with 1 if a card raises an exception or, with --confirm, if a case is not confirmed.
"""

import argparse
import gc
import random
import statistics
import sys
import time
from collections import Counter

import legalplay
from legalplay.dealing import is_understood
from legalplay.edges import edges
from legalplay.testing import run_scenario
from tests.toolkit.edges.confirming import confirm


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="CARDS")
    parser.add_argument("--sample", type=int, help="take this many understood cards at random, not all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effects", action="store_true", help="derive the cases of effects too")
    parser.add_argument("--confirm", action="store_true", help="replay each case, and hold it against the reference")
    parser.add_argument(
        "--part", nargs=2, type=int, default=(1, 1), metavar=("I", "N"), help="take the I-th of N parts"
    )
    options = parser.parse_args()
    pool = legalplay.load_cards(*options.files)
    cards = list(pool)
    random.Random(options.seed).shuffle(cards)
    cards = cards[options.part[0] - 1 :: options.part[1]]
    gc.freeze()  # or collections of the whole pool would be timed too
    tally: Counter[str] = Counter()
    seconds: list[float] = []
    for card in filter(is_understood, cards):
        if tally["cards"] == options.sample:
            break
        tally["cards"] += 1
        if tally["cards"] % 1000 == 0:
            print(f"{tally['cards']:,} cards so far", file=sys.stderr, flush=True)
        began = time.process_time()
        try:
            found = edges(card, seed=options.seed, effects=options.effects)
        except Exception as error:
            tally["exceptions"] += 1
            print(f"{card.id or card.name}: {error!r}", flush=True)
            continue
        seconds.append(time.process_time() - began)
        tally.update({"cases": len(found.cases), "cards with no case": not found.cases})
        tally.update(f"goals {entry.status}" for entry in found.coverage)
        for case in found.cases if options.confirm else ():
            try:
                run_scenario(case.to_dict(), pool)
                tally["answers confirmed"] += confirm(case, pool)
            except Exception as error:
                tally["cases not confirmed"] += 1
                print(f"{card.id or card.name}: {case.name}: {error!r}", flush=True)
    for name in dict.fromkeys([*sorted(tally), "exceptions", *["cases not confirmed"] * options.confirm]):
        print(f"{name}: {tally[name]:,}")
    if seconds:
        median, mean = statistics.median(seconds), statistics.mean(seconds)
        print(f"CPU a card: median {median * 1000:.0f} ms, mean {mean * 1000:.0f} ms")
    return 1 if tally["exceptions"] or tally["cases not confirmed"] else 0


if __name__ == "__main__":
    sys.exit(main())
