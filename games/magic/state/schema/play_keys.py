"""What casting and activating store in a position."""

from collections.abc import Mapping

from .....model.schema import Either, Fields, Flag, Kind, ListOf, MapOf, OneOf, PlayerId, Text, Whole

_COUNTS = MapOf(Text(), Whole(), sparse=True)
_GRANT = Fields(
    {
        "player": PlayerId(),
        "until": Text(),
        "free": Flag(),
        "spells_only": Flag(),
        "then_exiled": Flag(),
        "any_mana": OneOf(("color", "type")),
    },
    required=("player", "until"),
)

POSITION_KEYS: Mapping[str, Kind] = {
    "casting_now": Fields({"cards": ListOf(Text(), unordered=True), "alternative": Text()}, required=("cards",))
}
PLAYER_KEYS: Mapping[str, Kind] = {"commander_casts": _COUNTS}
OBJECT_KEYS: Mapping[str, Kind] = {
    "used_this_turn": _COUNTS,  # by ability number, "loyalty", "permission" or "alternative"
    "used_ever": _COUNTS,
    "level": Whole(1),
    "cast_with": MapOf(Text(), Either((Whole(), Text()))),  # "from", "alternative" and the optional costs paid
    "manifested": Flag(),
    "attacked_this_turn": Flag(),
    "saddled": Flag(),
    "commander": Flag(),
    "exiled_by": OneOf(("adventure", "foretell", "madness", "plot", "rebound", "suspend", "warp")),
    "exiled_this_turn": Flag(),
    "discarded_this_turn": Flag(),
    "playable": ListOf(_GRANT),
    "granted_play": Flag(),  # it has `playable`
}
ENTRY_KEYS: Mapping[str, Kind] = {
    "cast_from": Text(),
    "commander": Flag(),
    "ability_text": Text(),
    "then_exiled": Flag(),
    "enters_with": Text(),  # a kind of counter
}
