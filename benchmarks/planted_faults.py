"""Play `diff --games` with the starter decks against engines that each have one fault of the turn or of combat."""

import re
import sys

import legalplay
from legalplay.cards.decks import starter_decks
from legalplay.cards.loading import starter_cards
from legalplay.diffing import trials
from tests.toolkit.diffing.harness import compared, starter
from tests.toolkit.diffing.wrong_turns import FAULTS

GAMES = 20


def main() -> int:
    decks, caught = [legalplay.load_deck(name).cards() for name in starter_decks()], 0
    for name, fault in FAULTS.items():
        games = trials.whole_games(starter(fault.game), decks, GAMES, starter_cards(), 0)
        run = compared(fault.session(), games, stop_after=1)
        for found in run.differences:
            moves = sum(len(step.get("run", ())) for step in found.scenario["steps"])
            caught += found.shrunk == "minimal" and bool(re.search(fault.sign, str(found)))
            print(f"{name:32} game {run.wanted['games']:2}: {found.shrunk}, objects: {found.objects}, moves: {moves}")
    print(f"{caught} of {len(FAULTS)} faults caught and shrunk")
    return int(caught < len(FAULTS))


if __name__ == "__main__":
    sys.exit(main())
