"""Hide each sentence of each Naruto card, and check that every answer stays the same or becomes unknown.

    python -m benchmarks.hidden_sentences CARDS... [--sample N] [--seed N] [--starter]

A sentence is hidden by adding a word that means nothing. The card and its twin then play the same random moves from
five positions, among other cards of the files, until the twin's answer is unknown. It exits with 1 if they disagree.
"""

import argparse
import random
import sys
from collections import Counter

import legalplay
from legalplay.games.naruto.language.compiled import read
from tests.games.naruto.hiding import HELD, compare, hidden, one_gap_a_sentence
from tests.games.naruto.scenes import unread


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", metavar="CARDS")
    parser.add_argument("--sample", type=int, help="how many understood cards to take at random (default: all)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--starter", action="store_true", help="play among the starter cards instead")
    options = parser.parse_args()
    cards = [card for card in legalplay.load_cards(*options.files) if card.game == "naruto" and not unread(card)]
    # Few Ninjas meet any one Jutsu's Requirements.
    usable = [card for card in cards if read(card).spell.requirements is None]
    by_type = {kind: [card for card in usable if read(card).face.kind == kind] for kind in HELD}
    rng, tally = random.Random(options.seed), Counter({"cards": 0, "sentences": 0, "decisions": 0, "disagreements": 0})
    for card in rng.sample(cards, min(options.sample or len(cards), len(cards))):
        gaps = one_gap_a_sentence(card, rng)
        tally["cards"] += bool(gaps)
        others = (
            None if options.starter else {kind: [o for o in each if o is not card] for kind, each in by_type.items()}
        )
        for gap in gaps:
            seed = rng.randrange(10**6)
            tally["sentences"] += 1
            try:
                tally["decisions"] += compare(card, gap, seed, others=others)
            except AssertionError as error:
                tally["disagreements"] += 1
                print(f"{card.name}, seed {seed}: {hidden(card, gap).faces[0].text!r}: {error}", flush=True)
    print(", ".join(f"{number:,} {name}" for name, number in tally.items()))
    return int(tally["disagreements"] > 0)


if __name__ == "__main__":
    sys.exit(main())
