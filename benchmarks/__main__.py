"""Time legalplay beside its peers, check the goals, and draw a chart. Needs the `bench` extra and ../shared."""

import argparse
import platform
import sys
from pathlib import Path

from . import reporting
from .comparing import comparisons
from .goals import goals
from .workloads import SHARED


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="skip the slowest peers and shorten the memory run")
    parser.add_argument("--chart", type=Path, default=Path("benchmarks.svg"), help="where to draw the chart")
    options = parser.parse_args()
    if not SHARED.is_dir():
        parser.error("../shared, which holds the real cards and the positions, is absent")
    print(f"Python {platform.python_version()} on {platform.machine()}\n\n{reporting.COMPARISONS}")
    rows = []
    for row in comparisons(options.quick):
        rows.append(row)
        print(reporting.comparison_row(row), flush=True)
    reporting.draw(rows, options.chart)
    print(f"\n{reporting.GOALS}")
    missed = 0
    for goal in goals(rows, options.quick):
        missed += not goal.met
        print(reporting.goal_row(goal), flush=True)
    print(f"\nThe chart is in {options.chart}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
