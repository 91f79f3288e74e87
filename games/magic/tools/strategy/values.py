"""What life, bodies and keywords are worth."""

from collections.abc import Collection
from functools import lru_cache
from math import log

from ...state.objects.board import MagicBoard

WIN = 100.0
CARD = 1.6
TYPICAL_LIFE = 14

# For each keyword: a flat worth, and a worth for each point of power.
_KEYWORDS = {
    "keyword:flying": (0.15, 0.35),
    "keyword:horsemanship": (0.0, 0.4),
    "keyword:shadow": (0.0, 0.2),
    "keyword:fear": (0.0, 0.25),
    "keyword:intimidate": (0.0, 0.25),
    "keyword:menace": (0.0, 0.14),
    "keyword:trample": (0.0, 0.08),
    "keyword:first strike": (0.1, 0.17),
    "keyword:double strike": (0.1, 0.6),
    "keyword:deathtouch": (1.0, 0.0),
    "keyword:lifelink": (0.0, 0.27),
    "keyword:infect": (0.0, 0.4),
    "keyword:vigilance": (0.05, 0.08),
    "keyword:haste": (0.1, 0.04),
    "keyword:reach": (0.2, 0.0),
    "keyword:prowess": (0.4, 0.0),
    "keyword:hexproof": (0.3, 0.1),
    "keyword:shroud": (0.2, 0.08),
    "keyword:ward": (0.15, 0.05),
    "keyword:protection": (0.3, 0.08),
    "keyword:indestructible": (0.8, 0.2),
    "keyword:undying": (1.0, 0.4),
    "keyword:persist": (0.5, 0.3),
    "keyword:defender": (0.0, -0.4),
}


def life_worth(life: int) -> float:
    """Each point matters more as they run out."""
    return 7 * log(life + 2) if life > 0 else -WIN


@lru_cache(maxsize=4096)
def life_change(life: int, gained: int) -> float:
    return life_worth(life + gained) - life_worth(life)


def body_worth(power: int, toughness: int, tags: Collection[str]) -> float:
    power = min(max(power, 0), 20)
    worth = 0.5 + 0.55 * power + 0.35 * min(toughness, 20)
    for tag in _KEYWORDS.keys() & tags:
        flat, each = _KEYWORDS[tag]
        worth += flat + each * power
    return round(worth, 6)  # the order of a set must not show in the last digit


def land_worth(lands: int) -> float:
    """Return the worth of one more land to a player who has so many."""
    return 2.6 if lands < 3 else 1.9 if lands < 5 else 1.0 if lands < 6 else 0.5 if lands < 7 else 0.2


def owned(board: MagicBoard, player: int, *tags: str) -> int:
    """Return the objects under one player that have all of some tags."""
    get = board.tags.get
    found = get("controller:" + board.roster.ids[player], 0)
    for tag in tags:
        found &= get(tag, 0)
    return found


def life_of(board: MagicBoard, player: int) -> int:
    life: int = board.characteristics[player].values["life"]
    return life


def opponents_of(board: MagicBoard, player: int) -> list[int]:
    seated = board.tags.get("zone:player", 0)
    return [other for other in range(len(board.roster.players)) if other != player and seated >> other & 1]
