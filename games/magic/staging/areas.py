"""What an exhaustive enumeration varies."""

from collections.abc import Sequence
from typing import Any

from ....model.cards import Card
from ....model.position import STACK
from ....model.records import EMPTY, Record
from ...staging.plans import Area
from ...staging.sketch import ME, THEM
from ..text.reading import read
from ..vocabulary import PERMANENT_TYPES


def moments(cards: Sequence[Card]) -> list[dict[str, Any]]:
    """Return each player's main phase. The first player always has priority."""
    return [{"active": active, "priority": ME, "players": {ME: {}, THEM: {}}} for active in (ME, THEM)]


def areas(cards: Sequence[Card]) -> list[Area]:
    fronts = {card: read(card).faces[0] for card in cards}
    # An Aura would need something to enchant.
    lasting = [c for c, face in fronts.items() if face.types & set(PERMANENT_TYPES) and "aura" not in face.subtypes]
    permanents = tuple((card, keys) for card in lasting for keys in (EMPTY, Record(tapped=True)))
    anything = tuple((card, EMPTY) for card in cards)
    spells = tuple((card, EMPTY) for card, face in fronts.items() if "land" not in face.types)
    zones = {"battlefield": permanents, "graveyard": anything}
    both = [Area(player, zone, objects) for player in (ME, THEM) for zone, objects in zones.items()]
    return [Area(ME, "hand", anything), *both, Area(THEM, STACK, spells, most=1)]
