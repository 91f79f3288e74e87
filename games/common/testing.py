"""What `legalplay.testing` and `legalplay diff` need to know about a game. Its `tools/testing.py` is one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ...model.cards import Card
from ...model.position import Position


class Helper(NamedTuple):
    """A card that a player can play to do what some what-if `edits` do, or to bring about a fact about the turn.

    `id` is one that it must have. `prop` is a card to put into play first, as its `target`.
    """

    card: Card
    player: str
    target: str | None
    edits: int = 1
    id: str = ""
    prop: Card | None = None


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
    COMBAT_KEYS: tuple[str, ...]  # of an object, compared only in whole games
    WAITING_KEY: str  # under which a position holds the triggers that wait

    # Shrinking keeps the first, and prefers positions with only the second, which any engine can load.
    STRUCTURAL_KEYS: tuple[str, ...]
    PLAIN_KEYS: tuple[str, ...]

    def is_resource(self, card: Card, zone: str) -> bool: ...

    def resources(self, cards: Sequence[Card]) -> list[Card | str]:
        """Return what could pay for the cards."""

    def price(self, card: Card, play: Mapping[str, Any]) -> list[Card | str]:
        """Return what is likely to be just enough to pay for one play of a card."""

    def helper(self, position: Position, steps: Sequence[Mapping[str, Any]]) -> Helper | None:
        """Return a response that does what the first of some scenario steps, a `move` or an `update`, does."""

    def history(self, document: dict[str, Any], is_taken: Callable[[str], bool]) -> list[Helper]:
        """Take out of a position file the keys that an engine lacks but plays can bring about, and return the plays."""

    def places(self, card: Card) -> tuple[str, ...]:
        """Return the zones to deal a card to."""

    def fighting_zone(self, card: Card) -> str:
        """Return the zone from which a card attacks and blocks, or "" if it does not."""

    def statuses(self, card: Card, zone: str) -> tuple[dict[str, Any], ...]:
        """Return the states, besides the plain one, to deal a card in."""

    def arrange(self, document: dict[str, Any]) -> None:
        """Add what ties dealt cards together."""
