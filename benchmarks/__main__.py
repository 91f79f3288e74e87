"""Time legalplay beside its peers, check the goals, and draw a chart. The `bench` extra installs the peers."""

import argparse
import platform
import sys
from importlib.util import find_spec
from pathlib import Path

from . import reporting, workloads
from .comparing import PEERS, comparisons, installed
from .goals import goals


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a short, rough run, whose missed goals are no failure")
    parser.add_argument("--chart", type=Path, help="draw a chart in this file")
    files = {"type": Path, "nargs": "+", "action": "extend", "default": [], "metavar": "FILE"}
    parser.add_argument("--cards", **files, help="card files, beside the starter cards and the installed pools")
    parser.add_argument("--decks", **files, help="deal the typical Magic positions from these decks")
    parser.add_argument("--positions", **files, help="take these as the typical Magic positions")
    options = parser.parse_args()
    if options.chart and not find_spec("matplotlib"):
        parser.error('--chart needs the extra: pip install ".[bench]"')
    workloads.use(options.cards, options.positions, options.decks)
    if absent := [peer for peer in PEERS if not installed(peer)]:
        print(f'Not installed, and left out: {", ".join(absent)}. pip install ".[bench]" adds them.')
    print(f"Python {platform.python_version()} on {platform.machine()}\n\n{reporting.COMPARISONS}")
    rows = []
    for row in comparisons(options.quick):
        rows.append(row)
        print(reporting.comparison_row(row), flush=True)
    if options.chart:
        reporting.draw(rows, options.chart)
    print(f"\n{reporting.GOALS}")
    missed = 0
    for goal in goals(rows, options.quick):
        missed += not goal.met
        print(reporting.goal_row(goal), flush=True)
    return 1 if missed and not options.quick else 0


if __name__ == "__main__":
    sys.exit(main())
