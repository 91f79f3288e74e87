"""How `legalplay audit` scales: two workers against one, and memory at ten times the positions."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from legalplay.games.common.registry import starter_files

LEAST_SPEEDUP, MOST_GROWTH, MOST_SECONDS = 1.7, 1.15, 60
FEW_POSITIONS = 6  # the fewest that an audit takes by default


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    result: bytes


def run(*arguments: object) -> Run:
    """Run the whole command, start-up and report included. The memory is the peak of its largest process."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "legalplay", "audit", *map(str, arguments), "--out", out]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, Path(out, "audit.json").read_bytes())


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def workers(files: Sequence[Path]) -> bool:
    row("audit", "one worker", "two workers", "speed-up", "CPU time, two workers", "same result")
    row(*["---"] * 6)
    met = True
    for path in files:
        one, two = (run(path, "--workers", count) for count in (1, 2))
        speedup, same = one.seconds / two.seconds, one.result == two.result
        times = [f"{seconds:.1f} s" for seconds in (one.seconds, two.seconds, two.cpu_seconds)]
        row(path, *times[:2], f"{speedup:.2f}×", times[2], "yes" if same else "**no**")
        met &= speedup >= LEAST_SPEEDUP and two.seconds < MOST_SECONDS and same
    return met


def memory(files: Sequence[Path]) -> bool:
    row("audit", f"{FEW_POSITIONS} positions a turn", f"{10 * FEW_POSITIONS} positions a turn", "growth")
    row(*["---"] * 4)
    met = True
    with ThreadPoolExecutor(4) as threads:
        runs = {
            path: [threads.submit(run, path, "--workers", 1, "--positions", FEW_POSITIONS * times) for times in (1, 10)]
            for path in files
        }
        for name, pair in runs.items():
            few, many = (each.result() for each in pair)
            growth = many.megabytes / few.megabytes
            row(name, f"{few.megabytes:.0f} MB", f"{many.megabytes:.0f} MB", f"{growth:.2f}×")
            met &= growth <= MOST_GROWTH
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("workers", "memory"), help="run one half; `workers` needs two idle cores")
    # Reading a whole catalogue to pick a set from it would set the peak of memory, and hide any growth.
    parser.add_argument("files", nargs="*", type=Path, metavar="CARDS", help="a set each; default: the starter cards")
    options = parser.parse_args()
    only, files = options.only, options.files or starter_files()
    goals = {workers: f"{LEAST_SPEEDUP}× and under {MOST_SECONDS} s", memory: f"growth within {MOST_GROWTH}×"}
    missed = 0
    for part, goal in goals.items():
        if only in (None, part.__name__):
            met = part(files)
            missed += not met
            print(f"\nGoal, {goal}: {'met' if met else 'MISSED'}\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
