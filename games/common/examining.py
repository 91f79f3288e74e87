"""How a game proves that the text which it has compiled also works."""

from collections.abc import Mapping
from typing import Any, Protocol

from ...model.cards import Card
from ...model.position import Position
from ...solver.contract.game import Clause


class Examiner(Protocol):
    stage: Mapping[str, Any]  # the file of a position, with cards in place of names

    def clauses(self, card: Card, stage: Position) -> list[Clause]:
        """Return a card's clauses. Those that fail when they are run have the reason as their unread effect."""
