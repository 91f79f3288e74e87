"""Run the command line, a long search (`--positions N`) or many games (`--games N`), and print the peak megabytes."""

import atexit
import json
import random
import sys
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path


def peak_megabytes() -> float:
    """Ask Linux itself, whose `getrusage` counts the memory of the process that started this one."""
    if not Path("/proc/self/status").exists():
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(line.split()[1]) / 1024


def new_positions() -> Iterator[object]:
    """List the plays of positions that never repeat: each round has a life total and counters of its own."""
    import legalplay

    from . import workloads

    starts, rng = [workloads.load(keys) for keys in workloads.typical()], random.Random(0)
    for number in count(1):
        start = rng.choice(starts)
        marked = rng.choice(start.to_dict()["players"]["B"]["battlefield"])["id"]
        start = start.update("B", life=number).update(marked, counters={"charge": number})
        for position in (*islice(workloads.edits(start), 40), *workloads.playout_steps(start, rng)):
            yield list(legalplay.plays(position))


def new_games() -> Iterator[object]:
    from . import whole_games

    return map(whole_games.random_game, cycle(whole_games.match_ups()), count())


_RUNS = {"--positions": new_positions, "--games": new_games}


def main() -> None:
    atexit.register(lambda: print(peak_megabytes(), file=sys.stderr))
    if sys.argv[1] not in _RUNS:
        from legalplay.cli import main as command_line

        return command_line()
    total = int(sys.argv[2])
    numbered = enumerate(islice(_RUNS[sys.argv[1]](), total), 1)
    return print(json.dumps([peak_megabytes() for number, _ in numbered if number in (total // 10, total)]))


if __name__ == "__main__":
    main()
