"""What a Magic position file may hold. Each package lists the keys that it stores."""

from .....model.records import Record
from .....model.schema import ENTRY_KEYS, Fields, Kind, Schema
from . import cost_keys as paying
from . import effect_keys as effects
from . import play_keys as casting
from . import status_keys as board
from . import trigger_keys as game_events

PHASES = (
    "upkeep", "draw", "main1", "begin_combat", "declare_attackers", "declare_blockers", "combat_damage", "end_combat",
    "main2", "end",
)  # fmt: skip
ZONES = ("hand", "battlefield", "graveyard", "library", "exile", "command")


def _merged(group: str) -> dict[str, Kind]:
    owners = (board, paying, casting, game_events, effects)
    return {key: kind for keys in owners for key, kind in getattr(keys, group).items()}


SCHEMA = Schema(
    phases=PHASES,
    default_phase="main1",
    zones=ZONES,
    position=Fields(_merged("POSITION_KEYS")),
    player=Fields(_merged("PLAYER_KEYS")),
    object=Fields(_merged("OBJECT_KEYS")),
    entry=Fields({**ENTRY_KEYS, **_merged("ENTRY_KEYS")}),
    player_defaults=Record(life=20),
)
