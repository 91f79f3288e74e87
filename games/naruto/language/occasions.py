"""Tests of how the event under way has come about."""

from ....model.amounts import Amount
from ....model.context import Context
from ....model.filters import Belonging, Filter


class InShowdown(Filter, frozen=True):
    """Anything, provided that the event being tested comes from the rules of the Showdown."""

    def select(self, context: Context, within: int) -> int:
        return within if getattr(getattr(context, "play", context), "in_showdown", False) else 0

    def __str__(self) -> str:
        return "through the Showdown"


class DoneBy(Filter, frozen=True):
    """Anything, provided that the event being tested comes from an effect or a cost of some players' own."""

    players: Filter

    def select(self, context: Context, within: int) -> int:
        source = 1 << getattr(context, "play", context).source & ~0b11
        return within if Belonging("controller", self.players).select(context, source) else 0

    def __str__(self) -> str:
        return f"through a play of {self.players}"


class Several(Filter, frozen=True):
    """One of some cards, provided that the event being tested happens to at `least` so many of them at once."""

    cards: Filter
    least: Amount
    stated: bool = False  # the text says "at once", and so cannot mean a total for the turn

    def select(self, context: Context, within: int) -> int:
        found = self.cards.select(context, getattr(getattr(context, "play", context), "event_objects", 0))
        return within & found & -found if found.bit_count() >= self.least.evaluate(context) else 0

    def __str__(self) -> str:
        return f"{self.least} or more at once of [{self.cards}]"
