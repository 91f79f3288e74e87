"""Who acts next, and which waiting triggers come first."""

from collections.abc import Sequence

from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser
from ....solver.turn.rules import TurnRules
from ..events.before_priority import prepare_priority
from ..events.execution import RuleExecution
from ..events.state_based import losers
from ..events.waiting_triggers import due_triggers, without_trigger


class MagicTurnRules(TurnRules):
    def due(self, position: Position) -> Sequence[Record]:
        return due_triggers(position.board) if "waiting" in position.state else ()

    def decline(self, position: Position, chooser: Chooser | None) -> Position:
        for instance in self.due(position):
            position = without_trigger(position, instance)
        player = position.roster.index[position.priority]
        execution = RuleExecution(position, player, player)
        prepare_priority(execution, position.state.get("priority_after", position.active))
        return execution.position

    def losers(self, position: Position) -> tuple[str, ...]:
        return losers(position)
