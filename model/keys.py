"""The keys of stored state. Each is declared once, with its type, its shape in a file and when it expires."""

from collections.abc import Mapping
from enum import Flag, auto
from typing import Any, cast

from .formats.schema import Fields, Kind
from .records import Key, Record

__all__ = ["Expiry", "Key", "Keys"]


class Expiry(Flag):
    """When a key is dropped. Several moments are joined with `|`."""

    NEVER = 0
    STEP = auto()
    COMBAT = auto()
    TURN = auto()
    ZONE_CHANGE = auto()


class Keys:
    """The keys of one kind of record: a position's own, a player's, an object's or a stack entry's.

    `TAPPED: Key[bool] = OBJECT.declare("tapped", Flag(), Expiry.ZONE_CHANGE)` makes `state.get(TAPPED)` typed.
    """

    def __init__(self, inherited: Mapping[str, Kind] | None = None) -> None:
        self._kinds = dict(inherited or {})
        self._expiring: dict[Expiry, frozenset[str]] = dict.fromkeys(Expiry, frozenset())
        self.fields = Fields(self._kinds)

    def declare(self, name: str, kind: Kind, expires: Expiry = Expiry.NEVER) -> Key[Any]:
        if name in self._kinds:
            raise ValueError(f"the key {name!r} is declared twice")
        self._kinds[name] = kind
        for moment in expires:
            self._expiring[moment] |= {name}
        return cast("Key[Any]", name)

    def expiring(self, moment: Expiry) -> frozenset[str]:
        """Return the keys that are dropped at one moment."""
        return self._expiring[moment]

    def after(self, moment: Expiry, state: Record) -> Record:
        """Return a record without the keys that expire at one moment: the same object, if it has none of them."""
        expiring = self._expiring[moment]
        if expiring.isdisjoint(state):
            return state
        return Record({key: value for key, value in state.items() if key not in expiring})
