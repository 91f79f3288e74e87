"""The verbs that take a play or any other move, and the spaces of combat."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ...model.costs import Payment
from ...model.errors import IllegalPlayError, InputError
from ...model.formats.move_notation import MoveLike, is_move, read_move
from ...model.formats.notation import PlayLike
from ...model.moves import Move
from ...model.position import Position
from ...model.records import freeze
from ..contract.execution import Chooser
from ..legality import api as plays
from ..legality.verdict import Verdict
from ..resolution import graph
from .combat.graph import combat_graph
from .rules import turn_rules_of
from .spaces import MoveSpace

if TYPE_CHECKING:
    import networkx


def attacks(position: Position) -> MoveSpace:
    """Return every legal declaration of attackers, as if it were due now."""
    return turn_rules_of(position).space(position, "attack")


def blocks(position: Position, player: str | None = None) -> MoveSpace:
    """Return every legal declaration of blockers. `player` is needed only where several defend."""
    rules = turn_rules_of(position)
    if player is not None:
        require_player(position, player)
    return rules.space(position, "block", player)


def formations(position: Position) -> MoveSpace:
    """Return every way to organize the active player's Teams."""
    return turn_rules_of(position).space(position, "organize")


def require_player(position: Position, player: str) -> None:
    plays.game_of(position)
    if player not in position.players:
        raise InputError(f"player: expected one of {', '.join(position.players)}, got {player!r}")


def _is_move(position: Position, given: object) -> bool:
    plays.game_of(position)
    return is_move(given, position.roster)


def _in_its_space(position: Position, given: object) -> tuple[MoveSpace, Move]:
    rules, move = turn_rules_of(position), read_move(given, position.roster)
    kind = "mulligan" if move.action == "keep" else move.action
    return rules.space(position, kind, rules.subject_of(position, move)), move


def require_legal(space: MoveSpace, move: Move) -> None:
    verdict = space.check(move)
    if not verdict:
        state = "illegal" if verdict.status == "illegal" else "not known to be legal"
        raise IllegalPlayError(f"this move is {state}: {'; '.join(r.message for r in verdict.reasons)}", verdict)


def _legal(position: Position, given: object) -> tuple[MoveSpace, Move]:
    space, move = _in_its_space(position, given)
    require_legal(space, move)
    return space, move


def read_payment(payment: object) -> Payment | None:
    if not isinstance(payment, Mapping | None):
        raise InputError(f"payment: expected one of payments(), or a mapping like it, got {type(payment).__name__}")
    return None if payment is None else Payment(freeze(payment))


def check(position: Position, play: PlayLike | MoveLike) -> Verdict:
    """Say whether a play or another move is legal, with every reason why not. It may be a mapping or notation."""
    if isinstance(play, Move) or _is_move(position, play):
        space, move = _in_its_space(position, play)
        return space.check(move)
    return plays.check(position, play)


def payments(position: Position, play: PlayLike | MoveLike) -> plays.Payments:
    """Return the ways to pay for a legal play or move."""
    if isinstance(play, Move) or _is_move(position, play):
        space, move = _legal(position, play)
        return plays.Payments(space.payments(move))
    return plays.payments(position, play)


def apply(
    position: Position,
    play: PlayLike | MoveLike,
    payment: Mapping[str, Any] | None = None,
    *,
    chooser: Chooser | None = None,
) -> Position:
    """Pay for a legal play and put it on the stack or chain. Any other move, or a land, completes at once.

    `chooser` answers the choices made on the way, as for `resolve`. Without it, the first option is taken.
    """
    if isinstance(play, Move) or _is_move(position, play):
        _, move = _legal(position, play)
        return turn_rules_of(position).make(position, move, read_payment(payment), chooser).position
    return plays.apply(position, play, payment, chooser=chooser)


def dependencies(position: Position, play: PlayLike | MoveLike) -> "networkx.DiGraph[str]":
    """Return the graph of a legal play or move that is not yet made. Each node has a `kind`: choice, fact or check."""
    if isinstance(play, Move) or _is_move(position, play):
        space, move = _legal(position, play)
        return combat_graph(move, space.damage_checks(move))
    return graph.dependencies(position, play)
