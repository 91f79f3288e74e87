"""The steps of combat. Attacks are not declared, so a turn in which a creature might attack is unknown."""

from .....model.costs import Payment
from .....model.errors import InputError, NotUnderstoodError
from .....model.moves import Move
from .....model.position import Position
from .....solver.contract.execution import Execution
from .....solver.turn.spaces import MoveSpace
from ...language.tags import STATE_ATTACKING, STATE_TAPPED, TYPE_CREATURE
from ...state.objects.board import permanents_of


def begin_step(run: Execution) -> None:
    board = run.board
    untapped = permanents_of(board, run.position.active) & ~board.tags.get(STATE_TAPPED, 0)
    if board.having(TYPE_CREATURE, untapped) & ~board.tags.get("keyword:defender", 0) or board.tags.get(
        STATE_ATTACKING
    ):
        raise NotUnderstoodError("combat")


def space(position: Position, kind: str, subject: str | None) -> MoveSpace:
    raise InputError(f"magic has no {kind!r} moves")


def declare(run: Execution, move: Move, payment: Payment | None) -> None:
    raise InputError(f"magic has no {move.action!r} moves")


def next_step(position: Position) -> str:
    return "end_combat"


def end_combat(run: Execution) -> None:
    """The keys of combat expire by themselves."""
