"""What `legalplay.testing` and `legalplay diff` need to know about a game. Its `tools/testing.py` is one."""

from collections.abc import Sequence
from typing import Any, Protocol

from ...model.cards import Card


class TestSupport(Protocol):
    LIBRARY: str
    RESOURCE_ZONE: str
    PHASES: tuple[str, ...]  # a repeat is dealt more often
    THEMES: tuple[str, ...]  # cards whose text matches one pattern tend to bear on each other
    PLAY_ZONES: tuple[str, ...]

    # What another engine must agree on after a resolution: keys of the position file, and of `describe`.
    OBJECT_KEYS: tuple[str, ...]
    PLAYER_KEYS: tuple[str, ...]
    DESCRIBED_KEYS: tuple[str, ...]

    # Shrinking keeps the first, and prefers positions with only the second, which any engine can load.
    STRUCTURAL_KEYS: tuple[str, ...]
    PLAIN_KEYS: tuple[str, ...]

    def is_resource(self, card: Card, zone: str) -> bool: ...

    def resources(self, cards: Sequence[Card]) -> list[Card | str]:
        """Return what could pay for the cards."""

    def places(self, card: Card) -> tuple[str, ...]:
        """Return the zones to deal a card to."""

    def statuses(self, card: Card, zone: str) -> tuple[dict[str, Any], ...]:
        """Return the states, besides the plain one, to deal a card in."""

    def arrange(self, document: dict[str, Any]) -> None:
        """Add what ties dealt cards together."""
