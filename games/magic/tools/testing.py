"""What `legalplay.testing` and `legalplay diff` need to know about Magic."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....model.cards import Card
from ..language.compiled import read
from ..language.vocabulary import PERMANENT_TYPES
from ..state.schema.keys import WAITING
from .fixtures.responses import helper as helper
from .fixtures.responses import history as history

PHASES: tuple[str, ...] = ("main1", "main1", "main1", "main2", "upkeep", "end")
THEMES: tuple[str, ...] = (
    r"\bcosts?\b",
    r"hexproof|shroud|protection|ward|can't",
    r"counter target|return|exile target",
    r"\bwhen(ever)?\b|dies|destroy|sacrifice",
    r"divided|choose|kicker|up to",
)
LIBRARY, RESOURCE_ZONE = "library", "battlefield"
PLAY_ZONES: tuple[str, ...] = ("battlefield",)

OBJECT_KEYS: tuple[str, ...] = ("tapped", "damage", "counters", "attached_to")
PLAYER_KEYS: tuple[str, ...] = ("life", "lands_played")
DESCRIBED_KEYS: tuple[str, ...] = ("power", "toughness")
COMBAT_KEYS: tuple[str, ...] = ("attacking", "blocking")
WAITING_KEY: str = WAITING

STRUCTURAL_KEYS: tuple[str, ...] = ("attached_to", "token")
PLAIN_KEYS: tuple[str, ...] = (
    *OBJECT_KEYS,
    *PLAYER_KEYS,
    "rules",
    "mana_pool",
    "summoning_sick",
    "token",
    "attacking",
    "blocking",
)

_BASICS = {"W": "Plains", "U": "Island", "B": "Swamp", "R": "Mountain", "G": "Forest"}


def is_resource(card: Card, zone: str) -> bool:
    return zone == RESOURCE_ZONE and "land" in read(card).faces[0].types


def resources(cards: Sequence[Card]) -> list[Card | str]:
    """Return lands that could pay for the cards, one for each coloured symbol."""
    pips = [pip for card in cards for face in read(card).faces if face.cost for pip in face.cost.pips]
    return [_BASICS[letter] for letter in "".join(pips) if letter in _BASICS] or [*_BASICS.values()]


def price(card: Card, play: Mapping[str, Any]) -> list[Card | str]:
    """An ability is taken to cost one mana."""
    cost, lands = read(card).faces[0].cost, resources([card])
    if play.get("action") == "activate" or cost is None:
        return lands[: play.get("action") == "activate"]
    colored = [_BASICS.get(next(filter(_BASICS.__contains__, pip), ""), lands[0]) for pip in cost.pips]
    return [*colored, *lands[:1] * (cost.generic + cost.xs * play.get("x", 0))]


def places(card: Card) -> tuple[str, ...]:
    """Return the zones to deal a card to. An Aura or a 0/0 could not stay on the battlefield."""
    face = read(card).faces[0]
    if face.types.isdisjoint(PERMANENT_TYPES) or "aura" in face.subtypes or face.toughness == 0:
        return (*["hand"] * 7, "graveyard")
    return (*["battlefield"] * 5, "hand", "hand", "graveyard")


def fighting_zone(card: Card) -> str:
    return "battlefield" * ("creature" in read(card).faces[0].types and "battlefield" in places(card))


def statuses(card: Card, zone: str) -> tuple[dict[str, Any], ...]:
    """Return the states, besides the plain one, to deal a card in."""
    face = read(card).faces[0]
    if zone != "battlefield":
        return ()
    if "creature" not in face.types:
        return ({"tapped": True},)
    hurt = [{"damage": 1}] if (face.toughness or 0) > 1 else []
    return ({"tapped": True}, {"summoning_sick": True}, {"counters": {"+1/+1": 2}}, *hurt)


def arrange(document: dict[str, Any]) -> None:
    """Add what ties dealt cards together. Magic's stand alone."""
