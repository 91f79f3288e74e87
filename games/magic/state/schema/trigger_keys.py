"""What positions store about triggers, shields and temporary replacement effects."""

from typing import Any

from .....model.schema import ENTRY_KEYS as PLAY_KEYS
from .....model.schema import LARGEST_NUMBER, Fields, Flag, Kind, ListOf, MapOf, PlayerId, Scope, Text, Whole
from .status_keys import SNAPSHOT


class _OnlyFalse(Flag, frozen=True):
    """A key that `Position.update` takes as an order, and that is never stored."""

    def read(self, value: Any, place: str, scope: Scope) -> Any:
        if value is not False:
            scope.refuse(place, "false", value)
        return False


_IDS = ListOf(Text(), unordered=True)
_INSTANCE_KEYS: dict[str, Kind] = {
    "source": Text(),
    "controller": PlayerId(),
    "ability": Whole(1),  # among the source's triggered abilities
    "face": Text(),
    "granted": Text(),  # the text of an ability that is not printed on the source
    "instruction": Whole(1),  # among the instructions on the source's card that take effect later
    "dormant": Text(),  # the step that a delayed trigger waits for
    "doubt": Text(),  # unread text on which it depends whether the ability triggered
    "unapplied": Flag(),  # the doubt is no trigger, but text that may have changed how a play turned out
    "late": Flag(),  # it triggered while other triggers were being declared
    "left": Whole(1),  # how much more damage a temporary rule covers
    "words": MapOf(Text(), Text()),
    "objects": MapOf(Text(), _IDS),
    "numbers": MapOf(Text(), Whole(-LARGEST_NUMBER)),
    "gone": _IDS,  # have since changed zones
    "known": MapOf(Text(), SNAPSHOT),
    **{key: PLAY_KEYS[key] for key in ("x", "additional", "alternative")},
}
_INSTANCES = ListOf(Fields(_INSTANCE_KEYS, required=("source", "controller")))

POSITION_KEYS: dict[str, Kind] = {
    "waiting": _INSTANCES,
    "delayed": _INSTANCES,
    "replacements": _INSTANCES,
    "priority_after": PlayerId(),  # who acts once the waiting triggers are declared
}
PLAYER_KEYS: dict[str, Kind] = {"prevents": Whole(), "drew_from_nothing": Flag(), "lost": Flag()}
OBJECT_KEYS: dict[str, Kind] = {
    "prevents": Whole(),
    "waiting": _OnlyFalse(),
    "regenerates": Whole(),
    "deathtouched": Flag(),
    "damaged_by": _IDS,
    "damaged": _IDS,
    "exiled_with": Text(),  # the object whose ability exiled it
    "was_exiled_with": Text(),  # the same, once that object has left the battlefield
    "times_resolved": MapOf(Text(), Whole(), sparse=True),
    "times_triggered": MapOf(Text(), Whole(), sparse=True),
}
ENTRY_KEYS: dict[str, Kind] = {
    "waiting": _OnlyFalse(),
    "trigger": Fields(_INSTANCE_KEYS, required=("source", "controller")),
}
