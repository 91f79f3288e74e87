"""Magic's turns, as the game tree sees them: what is due, and who acts."""

from collections.abc import Hashable, Sequence

from ....model.costs import Payment
from ....model.edits import change_all
from ....model.errors import NotUnderstoodError
from ....model.moves import KEEP, MULLIGAN, Move
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser, Execution
from ....solver.turn.rules import AUTOMATIC, PRIORITY, Successor, TurnRules
from ....solver.turn.spaces import MoveSpace
from ..events.before_priority import prepare_priority
from ..events.execution import RuleExecution
from ..events.state_based import losers
from ..events.triggers.waiting import due_triggers, without_trigger
from ..state.schema.keys import PENDING, PRIORITY_AFTER, THIS_TURN, WAITING
from . import starting, steps
from .combat import steps as combat
from .sideboards import within_reach

_DECISIONS = ("mulligan", "attack", "block", "damage")


class MagicTurnRules(TurnRules):
    set_up = staticmethod(starting.set_up)
    within_reach = staticmethod(within_reach)
    losers = staticmethod(losers)
    subject_of = staticmethod(combat.subject_of)

    def due(self, position: Position) -> Sequence[Record]:
        return due_triggers(position.board) if WAITING in position.state else ()

    def decline(self, position: Position, chooser: Chooser | None) -> Position:
        for instance in self.due(position):
            position = without_trigger(position, instance)
        player = position.roster.index[position.priority]
        run = RuleExecution(position, player, player, chooser)
        prepare_priority(run, position.state.get(PRIORITY_AFTER, position.active))
        return run.position

    def pending(self, position: Position) -> str:
        pending = position.state.get(PENDING)
        return PRIORITY if pending is None else pending if pending in _DECISIONS else AUTOMATIC

    def advance(self, position: Position, chooser: Chooser | None) -> Successor:
        run = _execution(position, chooser)
        (starting if position.state.get(PENDING) in starting.BEFORE_THE_GAME else steps).advance(run)
        return _certain(run)

    def space(self, position: Position, kind: str, subject: str | None = None) -> MoveSpace:
        if kind not in _DECISIONS:
            return super().space(position, kind, subject)
        return starting.mulligans(position) if kind == "mulligan" else combat.space(position, kind, subject)

    def make(self, position: Position, move: Move, payment: Payment | None, chooser: Chooser | None) -> Successor:
        run = _execution(position, chooser)
        if move in (KEEP, MULLIGAN):
            starting.declare(run, move)
        else:
            combat.declare(run, move, payment)
            steps.offer_priority(run)
        return _certain(run)

    def loop_key(self, position: Position) -> Hashable:
        """This turn's history only grows, so it is left out unless some card could ask about it."""
        if any("this turn" in face.text for piece in position.pieces if piece.card for face in piece.card.faces):
            return position
        players = enumerate(position.pieces[: len(position.players)])
        return change_all(position, {index: piece.state.merged({THIS_TURN: None}) for index, piece in players})


def _execution(position: Position, chooser: Chooser | None) -> RuleExecution:
    active = position.roster.index[position.active]
    return RuleExecution(position, active, active, chooser)


def _certain(run: Execution) -> Successor:
    for instance in run.position.state.get(WAITING, ()):
        if "unapplied" in instance:
            raise NotUnderstoodError(instance["doubt"])
    return Successor(run.position, run.events)
