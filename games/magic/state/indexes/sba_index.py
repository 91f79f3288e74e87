"""Tags by which the objects that a state-based action may concern are found without looking at each."""

from collections.abc import Mapping, Set
from typing import Any

from .....model.records import EMPTY
from ...language.tags import (
    COUNTER_MINUS_ONE,
    COUNTER_POISON,
    KEYWORD_ASCEND,
    KEYWORD_DAYBOUND,
    KEYWORD_ENGINES,
    KEYWORD_NIGHTBOUND,
    STATE_ATTACHED,
    STATE_DEATHTOUCHED,
    STATE_DREW_FROM_NOTHING,
    STATE_MAY_RETURN,
    SUBTYPE_AURA,
    SUBTYPE_ROLE,
    SUBTYPE_SAGA,
    SUPERTYPE_WORLD,
    TYPE_BATTLE,
    TYPE_CREATURE,
    TYPE_PLANESWALKER,
    ZONE_BATTLEFIELD,
    ZONE_PLAYER,
)
from ..abilities.dungeons import TYPE_DUNGEON
from ..schema.keys import COMMANDER_DAMAGE

LOSES, ZERO_TOUGHNESS, LETHAL_DAMAGE, OTHER_SBA = "peril:beaten", "peril:withered", "peril:wounded", "peril:watched"
FATAL_POISON = 10
FATAL_COMMANDER_DAMAGE = 21

# Every state-based action on a permanent needs one of these tags, but for the legend rule and a creature's death.
_WATCHED_PERMANENTS = frozenset(
    {SUBTYPE_AURA, STATE_ATTACHED, TYPE_BATTLE, TYPE_PLANESWALKER, SUPERTYPE_WORLD, SUBTYPE_ROLE}
    | {SUBTYPE_SAGA, KEYWORD_DAYBOUND, KEYWORD_NIGHTBOUND, KEYWORD_ASCEND, KEYWORD_ENGINES}
)
_WATCHED_ANYWHERE = frozenset(
    {COUNTER_MINUS_ONE, STATE_DEATHTOUCHED, STATE_DREW_FROM_NOTHING, STATE_MAY_RETURN, TYPE_DUNGEON}
)


def sba_tags(tags: Set[str], values: Mapping[str, Any]) -> list[str]:
    found = [] if _WATCHED_ANYWHERE.isdisjoint(tags) else [OTHER_SBA]
    if ZONE_PLAYER in tags:
        poisoned = values.get(COUNTER_POISON, 0) >= FATAL_POISON
        commanded = max(values.get(COMMANDER_DAMAGE, EMPTY).values(), default=0) >= FATAL_COMMANDER_DAMAGE
        if values["life"] <= 0 or poisoned or commanded or "drew_from_nothing" in values:
            found.append(LOSES)
    elif ZONE_BATTLEFIELD in tags:
        if not _WATCHED_PERMANENTS.isdisjoint(tags):
            found.append(OTHER_SBA)
        if TYPE_CREATURE in tags:
            if values["toughness"] <= 0:
                found.append(ZERO_TOUGHNESS)
            elif values["damage"] >= values["toughness"] or "deathtouched" in values:
                found.append(LETHAL_DAMAGE)
    return found
