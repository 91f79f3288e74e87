"""Lay cards out as a position. The strategies and `legalplay diff` choose the cards, each in its own way."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..cards.loading import starter_cards
from ..games.common.registry import package_of
from ..games.common.testing import TestSupport
from ..model.cards import Card
from ..model.position import Position
from ..positions import load_position

PLAYERS = ("A", "B")


class Placed(NamedTuple):
    """A card, or the name of a starter card, and where it goes."""

    card: Card | str
    player: str
    zone: str
    status: Mapping[str, Any] = {}


def facts_of(game: str) -> TestSupport:
    """Return how a game's cards are dealt, compared and shrunk."""
    return package_of(game).test_support()


def laid_out(game: str, placed: Iterable[Placed], phase: str, priority: str, turn: int = 1) -> Position:
    """Return a position in A's turn."""
    players: dict[str, dict[str, list[Any]]] = {name: {} for name in PLAYERS}
    for card, player, zone, status in placed:
        players[player].setdefault(zone, []).append({"card": card, **status})
    document = {"game": game, "phase": phase, "priority": priority, "turn": turn, "players": players}
    facts_of(game).arrange(document)
    return load_position(document, starter_cards())
