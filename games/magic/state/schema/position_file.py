"""What a Magic position file may hold."""

from .....model.formats.schema import Either, ListOf, Numeral, Schema, Text
from .....model.records import Record
from .keys import ON_ENTRY, ON_OBJECT, ON_PLAYER, ON_POSITION

PHASES = (
    "upkeep", "draw", "main1", "begin_combat", "declare_attackers", "declare_blockers", "combat_damage", "end_combat",
    "main2", "end",
)  # fmt: skip
ZONES = ("hand", "battlefield", "graveyard", "library", "exile", "command")


SCHEMA = Schema(
    phases=PHASES,
    default_phase="main1",
    zones=ZONES,
    position=ON_POSITION.fields,
    player=ON_PLAYER.fields,
    object=ON_OBJECT.fields,
    entry=ON_ENTRY.fields,
    player_defaults=Record(life=20),
    other_phases=Record(untap=Record(phase="upkeep", pending="untap")),
    printed={
        **dict.fromkeys(("power", "toughness", "loyalty", "defense"), Numeral()),
        "colors": Either((Text(), ListOf(Text()))),
    },
)
