"""Designations that a position need not state."""

from .....model.amounts import Amount
from .....model.conditions import Condition
from .....model.context import Context
from .....model.filters import Filter, You
from .....model.position import STACK
from ...language.tags import KEYWORD_ASCEND, STATE_CITYS_BLESSING, ZONE_BATTLEFIELD
from ..schema.keys import MONARCH, STARTING_LIFE, TIME_OF_DAY

USUAL_LIFE = 20
MAX_SPEED = 4
PERMANENTS_TO_ASCEND = 10


class HasCitysBlessing(Condition, frozen=True):
    """A file need not say that a player has it who has ten permanents and something with ascend (702.131)."""

    def holds(self, context: Context) -> bool:
        if context.having(STATE_CITYS_BLESSING, 1 << context.controller):
            return True
        permanents = context.having(ZONE_BATTLEFIELD, context.board.everything)
        own = context.having(f"controller:{context.board.roster.ids[context.controller]}", permanents)
        own_spell = (
            1 << context.source if context.source >= 0 and context.board.pieces[context.source].zone == STACK else 0
        )
        return own.bit_count() >= PERMANENTS_TO_ASCEND and bool(context.having(KEYWORD_ASCEND, own | own_spell))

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
