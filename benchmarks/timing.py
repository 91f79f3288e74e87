"""CPU time of one call, warm and cold, and a figure held against its limit."""

import copy
import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from legalplay.model.caches import clear_caches

_BATCH_SECONDS = 0.02


class Goal(NamedTuple):
    what: str
    measured: float
    limit: float
    unit: str = "×"
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.measured >= self.limit if self.at_least else self.measured <= self.limit


def once(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def warm(work: Callable[[], object], batches: int = 7) -> float:
    """Return the median over batches of calls. Work that takes over a second is timed only once."""
    first = once(work)
    if first > 1:
        return first
    calls = max(int(_BATCH_SECONDS / max(once(work), 1e-6)), 1)

    def batch() -> None:
        for _ in range(calls):
            work()

    return median(once(batch) for _ in range(batches)) / calls


def forget(position: Any) -> None:
    """Empty every cache of the package, and drop the compiled text of a position's cards. Only fixed tables stay."""
    for piece in position.pieces:
        if piece.card:
            piece.card.reading = None
    clear_caches()
    gc.collect()


def cold(load: Callable[[], Any], work: Callable[[Any], object], times: int = 5) -> float:
    """Return the median time of the first call on a freshly loaded position, with every cache empty."""
    seconds = []
    for _ in range(times):
        # A copy has no board, which loading may have built.
        position = copy.copy(load())
        forget(position)
        seconds.append(once(lambda position=position: work(position)))
    return median(seconds)
