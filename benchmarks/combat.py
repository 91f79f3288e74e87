"""Large combats of invented creatures. `python -m benchmarks.combat` times them alone."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from typing import Any

import legalplay

from .timing import cold

LIMIT_MS = 50
_ATTACKERS = ("", "Flying", "Menace", "Skulk", "Fear", "~ can't be blocked by more than one creature.", "Trample")
_BLOCKERS = ("", "Flying", "Reach", "", "Defender")


def _creatures(prefix: str, number: int, texts: tuple[str, ...], **keys: Any) -> list[dict[str, Any]]:
    found = []
    for at, text in enumerate(islice(cycle(texts), number)):
        fields = {"power": str(1 + at % 4), "toughness": "3", "colors": ["WUBRG"[at % 3]]}
        face = {"name": f"{prefix} {at}", "type": "Creature — Badger", "text": text, "fields": fields}
        found.append({"id": f"{prefix}{at:02}", "card": {"name": face["name"], "faces": [face]}, **keys})
    return found


def _table(phase: str, *sides: list[dict[str, Any]]) -> Callable[[], legalplay.Position]:
    players = {name: {"battlefield": side} for name, side in zip("ABCD", sides, strict=False)}
    return partial(legalplay.load_position, {"game": "magic", "phase": phase, "players": players})


def timings() -> Iterator[tuple[str, int, float]]:
    """Yield each combat, its number of moves, and the milliseconds to count them with every cache empty."""
    bound = ("", "~ attacks each combat if able.", "~ can't attack alone.", "Flying")
    gate = _creatures("x", 1, ("No more than two creatures can attack you each combat.",))
    combats = {
        "attacks of 40 among three defenders": (
            legalplay.attacks,
            _table("main1", _creatures("a", 40, ("",)), [], [], []),
        ),
        "attacks of 40 under requirements and limits": (
            legalplay.attacks,
            _table("main1", _creatures("a", 40, bound), gate, [], []),
        ),
        "blocks of 15 against 15, mixed evasion": (
            legalplay.blocks,
            _table("declare_attackers", _creatures("a", 15, _ATTACKERS, attacking="B"), _creatures("x", 15, _BLOCKERS)),
        ),
    }
    for name, (moves, load) in combats.items():
        space = moves(load())
        assert not space.unknown
        yield name, space.count, 1000 * cold(load, lambda position, moves=moves: moves(position).count)


if __name__ == "__main__":
    rows = list(timings())
    print("\n".join(f"{name}: {count:.2g} moves in {ms:.1f} ms" for name, count, ms in rows))
    sys.exit(any(ms > LIMIT_MS for *_, ms in rows))
