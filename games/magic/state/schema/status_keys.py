"""The keys of a position file that hold status, temporary effects and last known information."""

from .....model.schema import (
    LARGEST_NUMBER,
    Either,
    Fields,
    Flag,
    Kind,
    ListOf,
    MapOf,
    ObjectId,
    OneOf,
    PlayerId,
    Text,
    Whole,
)

WATCHFUL_DURATIONS = ("source_leaves", "source_untaps", "source_changes_control")
DURATIONS = ("end_of_turn", "end_of_combat", "your_next_turn", "end_of_your_next_turn", "forever", *WATCHFUL_DURATIONS)

_INTEGER = Whole(-LARGEST_NUMBER)
_WORDS = ListOf(Text(), unordered=True)
_COLORS = ListOf(OneOf(tuple("WUBRG")), unordered=True)
_COUNTS = MapOf(Text(), Whole(), sparse=True)
_CHOSEN = MapOf(Text(), Either((_INTEGER, Text())))

_FACE_FIELDS = Fields({**dict.fromkeys(("power", "toughness", "loyalty", "defense"), Text()), "colors": _COLORS})
_FACE = Fields({"name": Text(), "cost": Text(), "type": Text(), "text": Text(), "fields": _FACE_FIELDS}, ("name",))

SNAPSHOT = Fields(
    {"tags": _WORDS, "values": MapOf(Text(), Either((Flag(), _INTEGER, Text(), _WORDS, _CHOSEN)))}, ("tags", "values")
)

EFFECT = Fields(
    {
        "objects": ListOf(ObjectId(), unordered=True),
        "until": OneOf(DURATIONS),
        "player": PlayerId(),
        "source": ObjectId(),
        "rule": Text(),
        "copy": _FACE,
        "control": PlayerId(),
        "replaces_types": _WORDS,
        "removes_types": _WORDS,
        "adds_types": _WORDS,
        "colors": _COLORS,
        "adds_colors": _COLORS,
        "loses": _WORDS,
        "denied": _WORDS,
        "gains": ListOf(Text()),
        "base_power": _INTEGER,
        "base_toughness": _INTEGER,
        "power": _INTEGER,
        "toughness": _INTEGER,
        "switch": Flag(),
        "restrictions": _WORDS,
        "guard": Fields({"words": Text(), "player": PlayerId()}, required=("words", "player")),
    },
    required=("until",),
)

POSITION_KEYS: dict[str, Kind] = {
    "rules": OneOf(("current", "classic")),
    # Oldest first: temporary effects, and the ids of the permanents whose timestamps could matter.
    # An id that is no longer such a permanent is dropped, so that a saved position can be edited.
    "timeline": ListOf(Either((Text(), EFFECT))),
}
PLAYER_KEYS: dict[str, Kind] = {
    "life": _INTEGER,
    "lands_played": Whole(),
    "mana_pool": Text(),
    "counters": _COUNTS,
    "this_turn": _COUNTS,
    "last_turn": _COUNTS,
    "citys_blessing": Flag(),
    "speed": Whole(),
}
OBJECT_KEYS: dict[str, Kind] = {
    **dict.fromkeys(("tapped", "summoning_sick", "entered_this_turn", "token", "blocked"), Flag()),
    **dict.fromkeys(("face_down", "disguised", "bestowed", "prototyped", "renowned", "solved", "harnessed"), Flag()),
    "came_from": Text(),
    "damage": Whole(),
    "counters": MapOf(Text(), Whole()),
    "attached_to": ObjectId(),
    "attacking": ObjectId(),
    "paired_with": ObjectId(),
    "blocking": ListOf(ObjectId(), unordered=True),
    "face": Text(),
    "unlocked": _WORDS,
    "chosen": _CHOSEN,
    "base_controller": PlayerId(),
}
ENTRY_KEYS: dict[str, Kind] = {"last_known": SNAPSHOT, "token": Flag()}
