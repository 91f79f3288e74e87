"""The project's goals for speed and memory, each measured against its limit."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import legalplay

from . import combat, two_games, whole_games, workloads
from .comparing import FLAT, FLOOR, PHASE, Comparison, counted, listed
from .timing import Goal, cold, warm
from .workloads import Json, duel, load


def _from_comparisons(rows: Sequence[Comparison]) -> Iterator[Goal]:
    for row in (row for row in rows if PHASE in row.peers):
        yield Goal("phase-python ÷ listing a typical position", row.peers[PHASE] / row.warm, 90, at_least=True)
    if wide := [row for row in rows if row.job == "count" and row.plays > 10_000 and FLAT in row.peers]:
        least = min(row.peers[FLAT] / row.cold for row in wide)
        yield Goal("flat problem ÷ counting over 10,000 plays, cold", least, 1000, at_least=True)
    long = [row for row in rows if row.job == "list" and row.plays >= 100_000]
    yield Goal("listing over 100,000 plays ÷ bare tuples", max(row.warm / row.peers[FLOOR] for row in long), 5)


def _streaming() -> Goal:
    peaks = []
    for size in (100_000, 1_000_000):
        plays = legalplay.plays(load(workloads.scale()["six targets among a hundred"]))
        tracemalloc.start()
        deque(islice(plays, size), 0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return Goal("memory streaming 1,000,000 plays ÷ 100,000", peaks[1] / peaks[0], 1.2)


def _picking() -> Iterator[Goal]:
    small = legalplay.plays(load(duel("Wildfire Toll", "6 Mountain", ["7 Bramble Badger"])))
    huge = legalplay.plays(load(workloads.scale()["X with twenty lands"]))
    assert 10**3 <= small.count < 2 * 10**3 and huge.count >= 10**12
    rng = random.Random(0)
    places = {space: [rng.randrange(space.count) for _ in range(200)] for space in (small, huge)}
    nth = [warm(lambda space=space: [space[place] for place in places[space]]) for space in (small, huge)]
    yield Goal("n-th play of 10¹² ÷ of 10³", nth[1] / nth[0], 5)
    yield Goal("a sample from 10¹² ÷ from 10³", warm(partial(huge.sample, rng)) / warm(partial(small.sample, rng)), 5)


def _tenfold(keys: Json, lands: bool) -> Json:
    position = load(keys)
    keys = position.to_dict()
    for player in keys["players"].values():
        board = player["battlefield"]
        more = [item for item in board if not lands or "land" in position.describe(item["id"])["types"]]
        board += [item | {"id": f"{item['id']}-copy-{n}"} for item in more for n in range(9)]
    return keys


def _growth(quick: bool) -> Iterator[Goal]:
    positions = [*workloads.typical()[: 3 if quick else None], *workloads.wide().values()]
    for what, lands in (("objects", False), ("lands", True)):
        pairs = [(keys, _tenfold(keys, lands)) for keys in positions]
        first = [[cold(partial(load, keys), counted, 3) for keys in pair] for pair in pairs]
        later = [[warm(workloads.with_life_changed(keys, counted), 3) for keys in pair] for pair in pairs]
        for state, seconds in (("cold", first), ("warm", later)):
            yield Goal(f"counting with ten times the {what}, worst, {state}", max(b / a for a, b in seconds), 15)


def _crowds() -> Iterator[Goal]:
    """Static abilities that each reach many objects, and a deep stack, are where work tends to grow as a square."""

    def threats(position: legalplay.Position) -> object:
        return legalplay.threats(position, "subject -> [bramble-badger]")

    anthems, lords = (partial(workloads.crowded, card) for card in ("Harvest Pennant", "Badger Chief"))
    for what, build, work, size in (
        ("listing with 1,000 anthems", anthems, listed, 1000),
        ("listing with 1,000 lords", lords, listed, 1000),
        ("threats with 100 lords", lords, threats, 100),
        ("threats on a stack of 1,000", workloads.stacked, threats, 1000),
    ):
        few, many = (cold(partial(load, build(n)), work, 3) for n in (size // 10, size))
        yield Goal(f"{what} ÷ {size // 10}", many / few, 15)


def _simple_spell() -> Goal:
    ratios = []
    for keys in workloads.typical():
        listing = warm(workloads.after_an_edit(keys, listed))
        keys["players"]["A"]["hand"].append({"id": "simple", "card": "Stray Spark"})
        keys["players"]["A"]["battlefield"].append("Mountain")
        position = load(keys)
        play = next(play for play in legalplay.plays(position, "simple") if play.targets == (("B",),))
        ratios.append(warm(lambda at=position, play=play: legalplay.resolve(legalplay.apply(at, play))) / listing)
    return Goal("apply and resolve a simple spell ÷ listing a typical position", median(ratios), 3)


def _child(*arguments: str, **environment: str) -> tuple[float, float, str]:
    """Run Python, and return its seconds by the clock, its peak megabytes and what it printed."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.footprint", *arguments]
    ended = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    if ended.returncode not in (0, 3):
        raise SystemExit(ended.stderr)
    return time.perf_counter() - start, float(ended.stderr.split()[-1]), ended.stdout


def _command_line() -> Iterator[Goal]:
    with tempfile.TemporaryDirectory() as folder:
        position, files = Path(folder, "position.json"), workloads.chosen("cards")
        position.write_text(json.dumps(workloads.typical()[0]), encoding="utf-8")
        settings = {"LEGALPLAY_DATA": folder} if files else {}
        if files:
            _child("cards", "add", *files, **settings)
        runs = [_child("plays", str(position), **settings) for _ in range(5)]
    pool = f"{len(workloads.cards()):,} cards"
    yield Goal(f"`legalplay plays`, {pool} installed", median(run[0] for run in runs), 1, " s")
    yield Goal("the same, peak memory", max(run[1] for run in runs), 150, " MB")


def _long_run(positions: int) -> Goal:
    early, late = json.loads(_child("--positions", str(positions))[2])
    return Goal(f"peak memory after {positions:,} positions ÷ after {positions // 10:,}", late / early, 1.1)


def _many_games(games: int) -> Iterator[Goal]:
    early, late = json.loads(_child("--games", str(games))[2])
    yield Goal(f"peak memory after {games:,} games ÷ after {games // 10:,}", late / early, 1.1)
    yield Goal("the same, in all", late, 300, " MB")


def goals(rows: Sequence[Comparison], quick: bool) -> Iterator[Goal]:
    yield from whole_games.goals(quick)
    yield from _many_games(60 if quick else 10_000)
    yield from _from_comparisons(rows)
    yield from (Goal(*row) for row in two_games.ratios())
    yield _streaming()
    yield from _picking()
    yield from _growth(quick)
    yield from _crowds()
    yield from (Goal(f"counting {name}, cold", ms, combat.LIMIT_MS, " ms") for name, _, ms in combat.timings())
    yield _simple_spell()
    yield from _command_line()
    yield _long_run(30_000 if quick else 1_000_000)
