"""Any decision of a game as small steps, of which the last may be the payment."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import islice
from typing import Any

from ...games.common.observer import Observer
from ...model.costs import Payment
from ...model.moves import Move
from ...model.plays import Play
from ...model.position import Position
from ...solver.analysis.builder import Chosen
from ...solver.analysis.move_steps import (
    DONE,
    NO,
    PASSING,
    YES,
    CompleteMove,
    PartialMove,
    PlaySteps,
    Rank,
    SubAction,
    answer_steps,
)
from ...solver.legality.space import PlaySpace
from ...solver.turn.api import payments
from ...solver.turn.spaces import MoveSpace, Step
from ...solver.turn.tree import PASS
from ..seats.seat import Seat

PAYMENT = "payment"
_MOST_PAYMENTS = 200  # that are looked at, to find those that differ
Steps = PartialMove | CompleteMove


def first_step(seat: Seat, observer: Observer, rank: Rank) -> Steps:
    node = seat._node
    if node.choice is not None:
        if node.choice.kind == "name":  # the real options would tell which cards are in the game
            return _mapped(answer_steps(node.position, seat.moves, ()).first(rank), seat.real)
        return observer.answering(node.position, node.moves).first(rank)
    if isinstance(node.moves, MoveSpace):
        return _move_step(node.moves.first_step(), (), node.position)
    return _source_step(node.position, node.plays, PASS in node.moves, observer, rank)


def _source_step(position: Position, plays: PlaySpace, may_pass: bool, observer: Observer, rank: Rank) -> PartialMove:
    """Only the source that is picked has the rest of its steps worked out."""
    by_source = plays.by_source()

    def after(pick: SubAction) -> Steps:
        if pick == PASSING:
            return CompleteMove(PASS)
        own = by_source[pick.value]
        return (
            CompleteMove(own[0])
            if own.count == 1
            else PlaySteps(position, own, (), observer.words).first(rank).after(pick)
        )

    picks: dict[SubAction, Any] = {PASSING: PASS} if may_pass else {}
    return PartialMove("source", None, (), picks | {SubAction("object", id): id for id in by_source}, after)


def _move_step(step: Step | Move, chosen: tuple[Chosen, ...], position: Position) -> Steps:
    if isinstance(step, Move):
        return CompleteMove(step)
    picks = {_pick(value, position): value for value in step.options}

    def after(pick: SubAction) -> Steps:
        return _move_step(step.after(picks[pick]), (*chosen, Chosen(step.name, step.subject, picks[pick])), position)

    return PartialMove(step.name, step.subject, chosen, picks, after)


def _pick(value: Hashable, position: Position) -> SubAction:
    if value is None:
        return DONE
    if isinstance(value, bool) or value in ("keep", "mulligan"):
        return YES if value in (True, "keep") else NO
    return SubAction(
        "number" if isinstance(value, int) else "object" if value in position.roster.index else "word", value
    )


def _mapped(steps: Steps, change: Callable[[Any], Any]) -> Steps:
    if isinstance(steps, CompleteMove):
        return CompleteMove(change(steps.move))
    return steps._replace(after=lambda pick: _mapped(steps.after(pick), change))


def payment_step(position: Position, move: Play | Move, chosen: tuple[Chosen, ...]) -> PartialMove:
    """Offer the ways to pay that use unlike objects, the default first. Its move is the payment."""
    ways: dict[Hashable, Payment] = {}
    for way in islice(payments(position, move), _MOST_PAYMENTS):
        ways.setdefault(_likeness(way, position), way)
    picks = {SubAction(PAYMENT, number): way for number, way in enumerate(ways.values())}
    return PartialMove(PAYMENT, None, chosen, picks, lambda pick: CompleteMove(picks[pick]))


def _likeness(value: Any, position: Position) -> Hashable:
    if isinstance(value, Mapping | tuple):
        parts: Iterable[Any] = value.items() if isinstance(value, Mapping) else value
        return tuple(sorted([_likeness(part, position) for part in parts], key=repr))
    if isinstance(value, str) and value in position.roster.index:
        piece = position.pieces[position.roster.index[value]]
        return piece.card and piece.card.name, piece.zone, piece.controller, repr(sorted(piece.state.items()))
    found: Hashable = value
    return found
