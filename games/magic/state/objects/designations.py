"""Designations that a position need not state."""

from .....model.amounts import Amount
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter, You
from ...language.tags import STATE_CITYS_BLESSING, ZONE_BATTLEFIELD
from ..schema.keys import MONARCH, STARTING_LIFE, TIME_OF_DAY

USUAL_LIFE = 20
_PERMANENTS_TO_ASCEND = 10


class HasCitysBlessing(Condition, frozen=True):
    """Ascend is not played out, so a player who could have ascended must be said to have the blessing (702.131)."""

    def holds(self, context: Context) -> bool:
        if context.having(STATE_CITYS_BLESSING, 1 << context.controller):
            return True
        permanents = context.having(ZONE_BATTLEFIELD, context.board.everything)
        own = context.having(f"controller:{context.board.roster.ids[context.controller]}", permanents)
        if own.bit_count() >= _PERMANENTS_TO_ASCEND:
            raise NotUnderstoodError("whether a player with ten permanents has the city's blessing")
        return False

    def __str__(self) -> str:
        return "you have the city's blessing"


class Monarch(Condition, frozen=True):
    players: Filter = You()

    def holds(self, context: Context) -> bool:
        return context.board.state.get(MONARCH) in context.board.roster.names(self.players.find(context))

    def __str__(self) -> str:
        return f"the monarch is {self.players}"


class StartingLife(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        return context.board.state.get(STARTING_LIFE, USUAL_LIFE)

    def __str__(self) -> str:
        return "the starting life total"


class TimeOfDay(Condition, frozen=True):
    """It is "day", "night", or with None neither."""

    time: str | None

    def holds(self, context: Context) -> bool:
        return context.board.state.get(TIME_OF_DAY) == self.time

    def __str__(self) -> str:
        return f"it is {self.time or 'neither day nor night'}"


class TheMonarch(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return within & context.board.roster.mask((context.board.state.get(MONARCH, ""),))

    def __str__(self) -> str:
        return "the monarch"
