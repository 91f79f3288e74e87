"""What an exhaustive enumeration varies."""

from collections.abc import Sequence
from typing import Any

from ....model.cards import Card
from ....model.records import EMPTY, Record
from ...staging.plans import Area
from ...staging.sketch import ME, THEM
from ..dealing import TEAM_SIZE
from ..text.reading import read
from .props import team_name


def moments(cards: Sequence[Card]) -> list[dict[str, Any]]:
    """Return the Mission Phase and the Exchange of Jutsu of each player's turn. The first player always acts."""
    marker = max(read(card).face.numbers.get("entrance", 0) for card in cards)
    players = {player: {"turn_marker": marker} for player in (ME, THEM)}
    return [
        {"phase": phase, "active": attacker, "priority": ME, "players": players}
        | {"battles": [[team_name(attacker, "1"), team_name(blocker, "1")]]}
        for phase in ("mission", "eoj")
        for attacker, blocker in ((ME, THEM), (THEM, ME))
    ]


def areas(cards: Sequence[Card]) -> list[Area]:
    """Each Battlefield holds one Team, whose order says who is its Head and who would be next."""
    anything = tuple((card, EMPTY) for card in cards)
    ninjas = [(c, keys) for c in cards if read(c).face.kind == "ninja" for keys in (EMPTY, Record(injured=True))]
    clients = [(card, EMPTY) for card in cards if read(card).face.kind == "client"]
    found = [Area(ME, "hand", anything), Area(ME, "chakra", anything)]
    for player in (ME, THEM):
        team = tuple((card, Record(keys, team=team_name(player, "1"))) for card, keys in ninjas)
        found += [Area(player, "village", (*ninjas, *clients)), Area(player, "battlefield", team, True, TEAM_SIZE)]
    return found
