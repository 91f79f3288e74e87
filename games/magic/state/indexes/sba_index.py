"""Tags by which the objects that a state-based action may concern are found without looking at each."""

from collections.abc import Mapping, Set
from typing import Any

LOSES, ZERO_TOUGHNESS, LETHAL_DAMAGE, OTHER_SBA = "peril:beaten", "peril:withered", "peril:wounded", "peril:watched"
FATAL_POISON = 10

# Every state-based action on a permanent needs one of these tags, but for the legend rule and a creature's death.
_WATCHED_PERMANENTS = frozenset(
    {"subtype:aura", "state:attached", "type:battle", "type:planeswalker", "supertype:world", "subtype:role"}
    | {"subtype:saga"}
)
_WATCHED_ANYWHERE = frozenset({"counter:-1/-1", "state:deathtouched", "state:drew_from_nothing"})


def sba_tags(tags: Set[str], values: Mapping[str, Any]) -> list[str]:
    found = [] if _WATCHED_ANYWHERE.isdisjoint(tags) else [OTHER_SBA]
    if "zone:player" in tags:
        poisoned = values.get("counter:poison", 0) >= FATAL_POISON
        if values["life"] <= 0 or poisoned or "drew_from_nothing" in values:
            found.append(LOSES)
    elif "zone:battlefield" in tags:
        if not _WATCHED_PERMANENTS.isdisjoint(tags):
            found.append(OTHER_SBA)
        if "type:creature" in tags:
            if values["toughness"] <= 0:
                found.append(ZERO_TOUGHNESS)
            elif values["damage"] >= values["toughness"] or "deathtouched" in values:
                found.append(LETHAL_DAMAGE)
    return found
