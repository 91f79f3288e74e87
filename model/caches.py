"""The one bounded cache, for results that belong to an object. Pure functions use `functools.lru_cache`."""

import sys
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(dict[K, V]):
    """A dict that empties itself when it is full. Tracking use would make reading slower than a plain `get`."""

    __slots__ = ("_limit",)

    def __init__(self, limit: int) -> None:
        self._limit = limit

    def store(self, key: K, value: V) -> V:
        if len(self) >= self._limit:
            self.clear()
        self[key] = value
        return value


def clear_caches() -> None:
    """Empty every bounded cache in the package's modules. An unbounded one holds a fixed table, and stays."""
    for name, module in list(sys.modules.items()):
        for value in list(vars(module).values()) if name.partition(".")[0] == "legalplay" else ():
            if isinstance(value, Cache):
                value.clear()
            elif hasattr(value, "cache_clear") and value.cache_info().maxsize is not None:
                value.cache_clear()
