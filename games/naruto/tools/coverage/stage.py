"""The one position in which every clause is run: an Exchange of Jutsu, with cards of every type in most areas."""

from collections.abc import Sequence
from typing import Any

from .....model.cards import Card
from ...formats.records import read_card
from ...language.vocabulary import SYMBOLS


def _card(name: str, type: str, cost: str, text: str = "", **keys: str) -> Card:
    return read_card(
        {"name": name, "type": type, "cost": cost, "text": text, "symbols": " ".join(SYMBOLS), **keys}
    ).build()


def _ninja(name: str, characteristics: str) -> Card:
    keys = {"healthy": "4/2", "injured": "2/1", "attributes": "Taijutsu, Weapon"}
    return _card(name, "ninja", "1/0", characteristics=f"{characteristics}, Non-Unique", **keys)


_VETERAN = _ninja("Veteran", "Leaf, Jonin, Male, Mental Power: 2")
_PUPIL = _ninja("Pupil", "Sand, Genin, Female")
_ERRAND = _card("Errand", "mission", "0/0", "Permanent\nEffect: Your Clients get +1 Mental Power.")
_FEINT = _card("Feint", "jutsu", "0", "Target: User\nEffect: The target gets +1/+1 during this turn.")
_STOCK = (_PUPIL, _FEINT, _ERRAND, _VETERAN)
# One of each common event, for continuous text and lasting effects to act on.
WORKOUT = _card(
    "Workout",
    "jutsu",
    "0",
    "Effect: Draw 1 card. You win 1 Battle Reward. Place a +1/+1 coin on every Ninja. Give 1 Damage to every Ninja."
    " Heal every Ninja. Each player discards 1 card.",
)
HEAD, TEAM_NAME = "a-head", "a"


def _side(player: str) -> dict[str, Any]:
    def entries(zone: str, cards: Sequence[Card]) -> list[dict[str, Any]]:
        return [{"id": f"{player}-{zone}-{number}", "card": card} for number, card in enumerate(cards)]

    return {
        "battlefield": [
            {"id": f"{player}-head", "card": _VETERAN, "team": player, "coins": {"+1/+1": 1}},
            {"id": f"{player}-back", "card": _PUPIL, "team": player, "injured": True},
        ],
        "village": entries("village", (_PUPIL, _ERRAND)),
        **{zone: entries(zone, _STOCK) for zone in ("hand", "discard", "rewards")},
        **{zone: entries(zone, _STOCK * 2) for zone in ("chakra", "deck")},
        "turn_marker": 9,
    }


STAGE = {
    "game": "naruto",
    "phase": "eoj",
    "players": {"A": _side("a"), "B": _side("b")},
    "battles": [["a", "b"]],
    "chain": [{"id": "pending", "card": _FEINT, "controller": "B", "user": "b-head", "targets": [["b-head"]]}],
}
