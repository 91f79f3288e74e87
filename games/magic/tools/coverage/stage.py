"""The one position in which every clause is run. Its cards are of many kinds, so that most targets are there."""

from collections.abc import Sequence
from typing import Any

from .....model.cards import Card, Face
from .....model.records import Record


def _card(name: str, type_line: str, cost: str, text: str = "", colors: str = "", size: str = "") -> Card:
    numbers = {"power": size, "toughness": size} if size else {"loyalty": "5"} if "walker" in type_line else {}
    return Card("magic", name, (Face(name, cost, type_line, text, Record(numbers, colors=tuple(colors))),))


_MIMIC = _card(
    "Mimic", "Legendary Artifact Creature — Shapeshifter", "{W}{U}{B}{R}{G}", "Changeling\nFlying", "WUBRG", "5"
)
_MITE = _card("Mite", "Creature — Insect", "{1}", size="1")
_CHARM = _card("Charm", "Enchantment Artifact — Equipment Food", "{2}")
_LAND = _card("Crossing", "Basic Snow Land — Plains Island Swamp Mountain Forest", "")
_WALKER = _card("Wanderer", "Legendary Planeswalker — Ajani", "{3}")
_SPARK = _card("Spark", "Instant", "{0}", "Spark deals 1 damage to any target.")
_MUSING = _card("Musing", "Sorcery", "{0}", "Scry 1.")
# One of each common event, for static abilities and lasting effects to act on.
WORKOUT = _card(
    "Workout",
    "Instant",
    "{0}",
    "You gain 1 life. Draw a card. Create a 1/1 green Saproling creature token."
    " Put a +1/+1 counter on each creature. Workout deals 1 damage to each creature and each player."
    " Each player discards a card. Each player sacrifices a creature.",
)
_STOCK = (_MITE, _LAND, _SPARK, _MIMIC, _CHARM, _MUSING)


def _side(player: str) -> dict[str, Any]:
    def entries(zone: str, cards: Sequence[Card]) -> list[dict[str, Any]]:
        return [{"id": f"{player}-{zone}-{number}", "card": card} for number, card in enumerate(cards)]

    mimic, *others = entries("play", (_MIMIC, _MITE, _CHARM, _LAND, _WALKER))
    return {
        "battlefield": [mimic | {"counters": {"+1/+1": 2}}, *others],
        "hand": entries("hand", _STOCK[:3]),
        "graveyard": entries("graveyard", _STOCK),
        "library": entries("library", _STOCK),
        "counters": {"energy": 6},
        "life": 60,
        "mana_pool": "{W}{U}{B}{R}{G}{C}" * 3,
    }


_ROOMS = "Porch — Scry 1. (Leads to: Vault)\nVault — You gain 1 life."
_DUNGEONS = [{"name": "Warren", "type": "Dungeon — Undercity", "text": _ROOMS}]
STAGE = {"game": "magic", "turn": 3, "dungeons": _DUNGEONS, "players": {"A": _side("a"), "B": _side("b")}}
