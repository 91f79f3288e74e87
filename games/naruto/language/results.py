"""The results of a battle, and how text refers to those of the battle that was last settled."""

from typing import ClassVar

from ....model.amounts import Amount, Stat
from ....model.conditions import Condition
from ....model.context import Context
from ....model.filters import Filter
from ....model.records import EMPTY, Record
from .filters import Among, TeamOf

VICTORY, OUTSTANDING_VICTORY, DRAW = "Victory", "Outstanding Victory", "Draw"
DEFEAT, COMPLETE_DEFEAT = "Defeat", "Complete Defeat"
REWARD, OUTSTANDING_REWARD = "Normal Battle Reward", "Outstanding Battle Reward"
VICTORIES, DEFEATS, REWARDS = (VICTORY, OUTSTANDING_VICTORY), (DEFEAT, COMPLETE_DEFEAT), (REWARD, OUTSTANDING_REWARD)
OPPOSITE = dict(zip((*VICTORIES, *DEFEATS, DRAW), (*DEFEATS, *VICTORIES, DRAW), strict=True))
EVENT_OF = {
    VICTORY: "wins a victory",
    OUTSTANDING_VICTORY: "wins an outstanding victory",
    DEFEAT: "is defeated",
    COMPLETE_DEFEAT: "is defeated completely",
    DRAW: "draws in battle",
    REWARD: "wins normal rewards in battle",
    OUTSTANDING_REWARD: "wins outstanding rewards in battle",
}
SETTLING = "given its result"  # the event, of a Head Ninja, that text may replace
READS_THE_RESULT = "reads the result of a battle"  # a position keeps that only if some card does


def _last_battle(context: Context) -> Record:
    battle: Record = context.board.state.get("last_battle", EMPTY)
    return battle


class WithResult(Filter, frozen=True):
    """The Ninjas that had one of some results in the battle that was last settled."""

    reads: ClassVar[str] = READS_THE_RESULT
    results: tuple[str, ...]

    def select(self, context: Context, within: int) -> int:
        teams = _last_battle(context).get("results", EMPTY)
        return within & context.board.roster.mask(tuple(id for one in self.results for id in teams.get(one, ())))

    def __str__(self) -> str:
        return f"whose result is {' or '.join(self.results)}"


class Margin(Amount, frozen=True):
    """The difference in Team Power in the battle last settled. Before any is, it is that in the source's own."""

    reads: ClassVar[str] = READS_THE_RESULT

    def evaluate(self, context: Context) -> int:
        if battle := _last_battle(context):
            return int(battle.get("margin", 0))
        ninja = Among(1 << (context.source if context.user < 0 else context.user))
        own, rival = (Stat("power", TeamOf(ninja, opposing)).evaluate(context) for opposing in (False, True))
        return abs(own - rival)

    def __str__(self) -> str:
        return "the difference in Team Power"


class WasMental(Condition, frozen=True):
    reads: ClassVar[str] = READS_THE_RESULT

    def holds(self, context: Context) -> bool:
        return "mental" in _last_battle(context)

    def __str__(self) -> str:
        return "it was a Mental Power Battle"
