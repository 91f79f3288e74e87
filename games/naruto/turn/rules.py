"""What the game tree asks of Naruto: who acts next, what is due, and the spaces of its moves."""

from collections.abc import Sequence
from typing import Any, cast

from ....model import edits
from ....model.costs import Payment
from ....model.edits import change_state, top_entry
from ....model.errors import InputError, NotUnderstoodError
from ....model.moves import Move
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser
from ....solver.turn.combat.space import CombatSpace
from ....solver.turn.rules import AUTOMATIC, PRIORITY, Decklists, Successor, TurnRules
from ....solver.turn.spaces import MoveSpace
from ..events.actions import NarutoExecution
from ..events.triggers import queue, trigger_of
from ..state.board import NarutoBoard
from ..state.formations import FormationSpace
from ..state.keys import DUE, UNSURE, WAITING
from ..state.teams import blocker_of
from . import phases, set_up
from .sending import attack_statement, block_statement

_MAKERS = {"organize": phases.organize, "attack": phases.attack, "block": phases.block}


class NarutoTurnRules(TurnRules):
    resolves_in_one_go = True

    def next_to_act(self, position: Position, opener: str) -> str:
        """The player who did not add the last item may respond first."""
        last = top_entry(position)
        return opener if last is None else position.players[position.players[0] == last.controller]

    def due(self, position: Position) -> Sequence[Record]:
        waiting = position.state.get(WAITING, ())
        return waiting and [record for record in waiting if record["controller"] == waiting[0]["controller"]]

    def is_optional(self, position: Position, trigger: Record) -> bool:
        ability = trigger_of(cast(NarutoBoard, position.board), trigger)
        return ability is None or ability.optional

    def decline(self, position: Position, chooser: Chooser | None) -> Position:
        due = self.due(position)
        others = tuple(record for record in position.state[WAITING] if record not in due)
        return queue(change_state(position, {WAITING: others}), ())

    def losers(self, position: Position) -> tuple[str, ...]:
        return phases.losers(position)

    def set_up(self, decks: Decklists, first: str, toss: bool, life: int | None) -> dict[str, Any]:
        if life is not None:
            raise InputError("life: Naruto's players have none")
        if len(decks) != 2:
            raise InputError(f"decks: Naruto is a game for two, and there are {len(decks)}")
        return set_up.first_position(decks, first, toss)

    def pending(self, position: Position) -> str:
        due = position.state.get(DUE)
        return PRIORITY if due is None else due if due in phases.MOVES else AUTOMATIC

    def advance(self, position: Position, chooser: Chooser | None) -> Successor:
        run = _by_the_rules(position, chooser)
        phases.advance(run)
        return _settled(run)

    def space(self, position: Position, kind: str, subject: str | None = None) -> MoveSpace:
        if kind == "organize":
            return FormationSpace(position, position.active)
        if kind == "attack":
            return CombatSpace(position, attack_statement(position))
        if kind == "block" and subject in (None, blocker_of(position)):
            return CombatSpace(position, block_statement(position))
        if kind == "block":
            raise InputError(f"player: {subject} is the Attacker, so {blocker_of(position)} blocks")
        return set_up.mulligans(position) if kind == "mulligan" else super().space(position, kind, subject)

    def make(self, position: Position, move: Move, payment: Payment | None, chooser: Chooser | None) -> Successor:
        if payment:
            raise InputError(f"payment: there is nothing to pay for this move, but {payment} was given")
        run = _by_the_rules(position, chooser)
        if move.action in _MAKERS:
            _MAKERS[move.action](run, move)
        else:
            set_up.keep_or_mulligan(run, keeps=move.action == "keep")
        return _settled(run)


def _by_the_rules(position: Position, chooser: Chooser | None) -> NarutoExecution:
    """Return an execution that no card is the source of. The Attacker stands in for one."""
    if UNSURE in position.state:
        raise NotUnderstoodError(position.state[UNSURE])
    return NarutoExecution(position, edits.piece_of(position, position.active), chooser)


def _settled(run: NarutoExecution) -> Successor:
    if run.fired or run.ceased:
        run.settle()
    return Successor(run.position, run.events)
