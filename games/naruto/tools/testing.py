"""What `legalplay.testing` and `legalplay diff` need to know about the Naruto CCG."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ....model.cards import Card
from ....model.position import Position
from ...common.testing import Helper
from ..language.vocabulary import PLAY_AREAS, TEAM_SIZE

PHASES: tuple[str, ...] = ("eoj", "eoj", "eoj", "mission")
THEMES: tuple[str, ...] = (
    r"(?<!entrance )(?<!total )\bcosts?\b",
    r"valid|injure|heal",
    r"negate|cannot",
    r"stand-by|owner's hand|discard the target",
    r"distribute|following|\bx\b",
)
LIBRARY, RESOURCE_ZONE = "deck", "chakra"
PLAY_ZONES: tuple[str, ...] = PLAY_AREAS

OBJECT_KEYS: tuple[str, ...] = ("injured", "coins")
PLAYER_KEYS: tuple[str, ...] = ("turn_marker", "ninjas_deployed", "clients_deployed", "missions_played")
DESCRIBED_KEYS: tuple[str, ...] = ("combat", "support")
COMBAT_KEYS: tuple[str, ...] = ()
WAITING_KEY = "waiting"

STRUCTURAL_KEYS: tuple[str, ...] = ("attached_to", "team")
PLAIN_KEYS: tuple[str, ...] = (*OBJECT_KEYS, *PLAYER_KEYS, "team", "battles")

_PLACES = {"ninja": (*["battlefield"] * 6, "village", "hand"), "client": ("village", "hand")}


def is_resource(card: Card, zone: str) -> bool:
    return zone == RESOURCE_ZONE


def resources(cards: Sequence[Card]) -> list[Card | str]:
    """Return Chakra that could pay for the cards. A card has its own symbols."""
    return [card for card in cards if card.faces[0].type_line == "jutsu"] or list(cards)


def price(card: Card, play: Mapping[str, Any]) -> list[Card | str]:
    return [card] * sum(int(word) if word.isdigit() else 1 for word in re.findall(r"\d+|[A-Z]", card.faces[0].cost))


def helper(position: Position, steps: Sequence[Mapping[str, Any]]) -> Helper | None:
    """A response needs a user of its own, and a chain resolves in one go, so no edit is retold as one."""
    return None


def history(document: dict[str, Any], is_taken: Callable[[str], bool]) -> list[Helper]:
    return []


def places(card: Card) -> tuple[str, ...]:
    """Return the zones to deal a card to."""
    return _PLACES.get(card.faces[0].type_line, (*["hand"] * 7, "discard"))


def fighting_zone(card: Card) -> str:
    return "village" * (card.faces[0].type_line == "ninja")


def statuses(card: Card, zone: str) -> tuple[dict[str, Any], ...]:
    """Return the states, besides the plain one, to deal a card in."""
    in_play = card.faces[0].type_line == "ninja" and zone in PLAY_ZONES
    return ({"injured": True}, {"coins": {"+1/+1": 1}}) if in_play else ()


def arrange(document: dict[str, Any]) -> None:
    """Form Teams and battles in the Exchange of Jutsu. At other times, and with nobody to block, Ninjas stay home."""
    teams: list[list[str]] = []
    for name, zones in document["players"].items():
        ninjas = zones.pop("battlefield", [])
        room = 0 if document["phase"] != "eoj" else len(teams[0]) * TEAM_SIZE if teams else len(ninjas)
        zones["village"] = zones.get("village", []) + ninjas[room:]
        zones["battlefield"] = [
            n | {"team": f"{name.lower()}{i // TEAM_SIZE + 1}"} for i, n in enumerate(ninjas[:room])
        ]
        zones["turn_marker"] = len(zones.get("chakra", ()))
        teams.append(list(dict.fromkeys(ninja["team"] for ninja in zones["battlefield"])))
    document["battles"] = [list(pair) for pair in zip(*teams, strict=False)]
