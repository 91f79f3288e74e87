"""What positions store about mana and payments."""

import re
from typing import Any

from .....model.schema import Fields, Flag, Kind, ListOf, MapOf, Scope, Text, Whole
from ...language.mana import braced
from .status_keys import SNAPSHOT

_MANA = re.compile(r"(\{[WUBRGC]\}|[WUBRGC ])*")


class Mana(Kind, frozen=True):
    """Mana such as "{R}{R}", stored in one order."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if isinstance(value, str) and _MANA.fullmatch(value.upper()):
            return braced(value.upper())
        scope.refuse(place, 'mana such as "{R}{R}{C}"', value)
        return None


_SPENT_OBJECT = Fields({"id": Text(), "was": SNAPSHOT}, required=("id", "was"))
_RECEIPT = Fields(
    {
        "mana": Mana(),
        "counters": Whole(),
        "objects": MapOf(Text(), ListOf(_SPENT_OBJECT)),
        "uncounterable": Flag(),
        "sequel": Text(),  # unread text about what the mana that was spent does
    }
)

POSITION_KEYS: dict[str, Kind] = {}
# Mana that is restricted or snow is kept apart, under the id of the object that made it.
PLAYER_KEYS: dict[str, Kind] = {"mana_pool": Mana(), "marked_mana": MapOf(Text(), Mana(), sparse=True)}
OBJECT_KEYS: dict[str, Kind] = {"receipt": _RECEIPT, "exerted": Flag()}
ENTRY_KEYS: dict[str, Kind] = {"receipt": _RECEIPT}
