"""Who acts next, and which waiting triggers come first."""

from collections.abc import Sequence
from typing import cast

from ....model.edits import change_state, stack_of
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser
from ....solver.turn.rules import TurnRules
from ..events.triggers import queue, trigger_of
from ..language.vocabulary import REWARDS_TO_WIN
from ..state.board import NarutoBoard


class NarutoTurnRules(TurnRules):
    resolves_in_one_go = True

    def next_to_act(self, position: Position, opener: str) -> str:
        """The player who did not add the last item may respond first."""
        chain = stack_of(position)
        return next(name for name in position.players if name != chain[-1].controller) if chain else opener

    def due(self, position: Position) -> Sequence[Record]:
        waiting = position.state.get("waiting", ())
        return [record for record in waiting if record["controller"] == waiting[0]["controller"]]

    def is_optional(self, position: Position, trigger: Record) -> bool:
        ability = trigger_of(cast(NarutoBoard, position.board), trigger)
        return ability is None or ability.optional

    def decline(self, position: Position, chooser: Chooser | None) -> Position:
        due = self.due(position)
        others = tuple(record for record in position.state["waiting"] if record not in due)
        return queue(change_state(position, {"waiting": others}), ())

    def losers(self, position: Position) -> tuple[str, ...]:
        """Apply the End Phase's victory check: Battle Rewards first, then empty Decks. Before that nobody has lost."""
        if position.phase != "end":
            return ()
        attacker, blocker = sorted(position.players, key=lambda player: player != position.active)
        sizes = {player: position.describe(player) for player in position.players}
        for winner, loser in ((attacker, blocker), (blocker, attacker)):
            if sizes[winner]["rewards"] >= REWARDS_TO_WIN:
                return (loser,)
        return tuple(player for player in (attacker, blocker) if not sizes[player]["deck"])[:1]
