"""What effects store about the parts of a game that are not played out here."""

from .....model.schema import Flag, Kind, ListOf, PlayerId, Text, Whole

_SCHEDULED = ListOf(Text(), unordered=True)  # in words: an extra turn to take, an untap step to miss

POSITION_KEYS: dict[str, Kind] = {"monarch": PlayerId()}
PLAYER_KEYS: dict[str, Kind] = {"scheduled": _SCHEDULED, "temptations": Whole()}
OBJECT_KEYS: dict[str, Kind] = {
    "scheduled": _SCHEDULED,
    "monstrous": Flag(),
    "suspected": Flag(),
    "hidden": Flag(),  # face down in exile
    "exiled_until": Text(),  # the permanent whose leaving brings it back
}
ENTRY_KEYS: dict[str, Kind] = {}
