"""The top card of a Deck, while text leaves it face up."""

from ....model.amounts import ONE
from ....model.conditions import Condition
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from .filters import YOU, YOURS, DeckEnd
from .history import Watched

LEFT_FACE_UP = "revealed by Burst"


class TopRevealed(Condition, frozen=True):
    """Burst leaves the card face up for the turn, but only for as long as it stays on top.

    A position does not keep whether a Deck was `disturbed` before that or after it.
    """

    top: Filter = DeckEnd(YOU, ONE)
    disturbed: tuple[Watched, ...] = (Watched(("moves to deck",), YOURS), Watched(("shuffles",), YOU))

    def holds(self, context: Context) -> bool:
        top = self.top.find(context)
        if top and context.having("mark:top card revealed", 1 << context.controller):
            return True
        if not context.having(f"mark:{LEFT_FACE_UP}", top):
            return False
        if any(event.subjects(context) for event in self.disturbed):
            raise NotUnderstoodError("whether the card that Burst revealed has stayed on top of the Deck")
        return True

    def __str__(self) -> str:
        return "the top card of your Deck is revealed"
