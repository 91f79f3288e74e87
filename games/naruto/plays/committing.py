"""Steps 10 and 11: pay for a legal play and put it on the chain, or complete it."""

from copy import copy
from typing import Any, cast

from ....model import edits
from ....model.bits import members
from ....model.board import Board
from ....model.context import Context
from ....model.costs import Payment
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.plays import Play
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.entries import entry_state
from ..costs.payments import pay, payments, total_cost_for
from ..costs.total_cost import TotalCost
from ..effects.turns import spent_mark
from ..events.actions import NarutoExecution
from ..language.continuous import Permission, Replacement
from ..language.facts import Coins
from ..language.filters import Noted
from ..language.plays import NAME_PLAYED
from ..language.vocabulary import FOR_GOOD, GROWTH_COIN
from ..state.board import NarutoBoard, board_of, last_teams
from ..state.keys import (
    ARRIVED,
    CHANGES,
    COINS,
    COINS_PAID,
    DEPARTING,
    IS_INJURED,
    JUTSUS_PLAYED,
    KEYWORD,
    LAST_COINS,
    LASTING,
    MISSIONS_PLAYED,
    NAMED,
    NOTES,
    PLAYED_FROM,
    TEAM,
    UNSURE,
    USED,
    WAITING,
)
from ..state.offer_detail import detail_of
from ..state.waivers import permitted
from .allowances import use_allowances

_COUNTS = {"jutsu": JUTSUS_PLAYED, "mission": MISSIONS_PLAYED}


class _UnreplacedExecution(NarutoExecution):
    """A payment made as if no text could replace any of it."""

    @property
    def board(self) -> Board:  # type: ignore[override]
        board = copy(cast(NarutoBoard, self.position.board))
        board.uncertainties, board.statics = (
            (),
            {kind: continuous_effects for kind, continuous_effects in board.statics.items() if kind is not Replacement},
        )
        return board


def commit(position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
    """If unread text interrupts the payment, the play is still made, and the position is marked `unsure`."""
    payment = next(payments(context)) if payment is None else payment
    try:
        return _made(NarutoExecution, position, context, play, payment)
    except NotUnderstoodError as error:
        return edits.change_state(_made(_UnreplacedExecution, position, context, play, payment), {UNSURE: error.text})


def _made(kind: type[NarutoExecution], position: Position, context: Context, play: Play, payment: Payment) -> Position:
    total = total_cost_for(context, payment)
    piece = position.pieces[context.source]
    position = _leave_queue(position, context)
    if play.action in ("deploy", "charge"):
        run = kind(position, piece, context.chooser)
        run.x = context.x
        if play.action == "charge":
            run.put_all([run.source], "chakra")
            run.fire("is charged", 1 << run.source)
            run.fire("charges", 1 << run.controller)
        else:
            pay(run, detail_of(context).cost, total, payment)
            _deploy(run, play, counted=not play.replaces and not permitted(context, "uncounted"))
    else:
        run = kind(*_join_chain(position, context, play), context.chooser)
        _pay_on_chain(run, context, total, payment)
        _announce(run, play, counted=play.action != "mission" or not permitted(context, "uncounted"))
        if detail_of(context).ability.once_a_game:
            run.mark(run.controller, spent_mark(context), FOR_GOOD)
    if play.action in ("deploy", *_COUNTS) and (LASTING in position.state or Permission in board_of(context).statics):
        use_allowances(run, context)
    run.settle()
    return run.position


def _leave_queue(position: Position, context: Context) -> Position:
    """Take a declared trigger out of the queue. Any other play passes up the optional ones that were waiting."""
    if WAITING not in position.state:
        return position
    waiting = list(position.state[WAITING]) if context.offer.action == "trigger" else []
    if waiting:
        waiting.remove(detail_of(context).keys)
    return edits.change_state(position, {WAITING: tuple(waiting)})


def _join_chain(position: Position, context: Context, play: Play) -> tuple[Position, Piece]:
    piece, player = position.pieces[context.source], position.priority
    state = entry_state(play)
    if play.action in _COUNTS:
        entry = Piece(piece.id, piece.card, STACK, player, piece.owner)
        state = state.merged({PLAYED_FROM: piece.zone != "hand" and piece.zone})
        for other in edits.stack_of(position):
            if edits.refers_to(other, piece.id):
                position = edits.note_departure(position, other, piece.id)
    else:
        entry = Piece(edits.fresh_id(position, f"{piece.id}-effect"), piece.card, STACK, player, player)
        kept: dict[str, Any] = {key: piece.state.get(key) for key in (NOTES, NAMED)}
        state = state.merged({**kept, **detail_of(context).keys, "source": piece.id, "controller": None})
    if play.action == "activate":
        used = piece.state.get(USED, EMPTY)
        position = edits.change(
            position, piece, {USED: used.merged({str(play.ability): used.get(str(play.ability), 0) + 1})}
        )
    position = edits.place(position, entry, STACK, player, state)
    return position, edits.piece_of(position, entry.id)


def _pay_on_chain(run: NarutoExecution, context: Context, total: TotalCost, payment: Payment) -> None:
    """Pay, and keep on the entry whatever its text will ask about the payment."""
    run.script = detail_of(context).ability.script
    pay(run, detail_of(context).cost, total, payment)
    asked = {node.name for node in walk(run.script) if isinstance(node, Noted)} | {DEPARTING}
    memory = run.memory()
    notes = Record({name: ids for name, ids in memory[NOTES].items() if name in asked})
    keys: dict[str, Any] = {NOTES: notes, NAMED: memory[NAMED], COINS_PAID: run.bound.get("#coins removed")}
    if run.source in run.last_known:
        keys |= last_teams(run.last_known[run.source], detail_of(context).ability)
        if any(isinstance(node, Coins) for node in walk(run.script)):
            keys[LAST_COINS] = run.last_places.get(run.source, run.entry).state.get(COINS)
    run.change(run.position.roster.index[run.entry.id], keys)


def _announce(run: NarutoExecution, play: Play, counted: bool) -> None:
    if play.action in _COUNTS:
        run.count_up(run.controller, _COUNTS[play.action], counted)
        run.fire("is played", 1 << run.source)
        if NAME_PLAYED in board_of(run).mentioned:
            run.mark(run.controller, f"has played {run.name_of(run.source)}")
    if play.user is not None:
        run.fire("uses a jutsu", 1 << run.user)
    if run.entry.state.get(KEYWORD) == "surge":
        run.fire("is surged", 1 << run.source)
    run.fire("is targeted", run.position.roster.mask(tuple(id for slot in play.targets for id in slot)))


def _deploy(run: NarutoExecution, play: Play, counted: bool) -> None:
    source, replaced = run.source, run.position.roster.mask(play.replaces)
    kind = board_of(run).reading(source).face.kind
    origin = run.position.pieces[source].zone
    old = run.position.pieces[replaced.bit_length() - 1].state if replaced else EMPTY
    names = [name for index in members(replaced) for name in sorted(run.value("name", index))]
    if not run.enters(source, deployed=not replaced):
        run.count_up(run.controller, f"{kind}s_deployed", counted)
        return
    run.fire("leaves play", replaced)
    run.fire(f"leaves play for {'removed' if play.alternative == 'squad' else 'chakra'}", replaced)
    run.fire("is grown from", replaced if play.alternative == "growth" else 0)
    run.put_all(run.by_id(replaced), "removed" if play.alternative == "squad" else "chakra")
    run.board.require_known("entering", 1 << source)
    run.put(source, "village", run.controller)
    run.change(source, {ARRIVED: True})
    if paid := run.bound.get("hand cost paid"):
        run.keep_note("hand cost paid", paid)
    run.board.require_known("entering", 1 << source)
    if play.alternative == "growth":
        run.change(source, {key: old.get(key) for key in (IS_INJURED, COINS, CHANGES, TEAM)})
        run.add_coins(source, GROWTH_COIN, 1)
        run.fire("grows", 1 << source)
    elif play.alternative == "platoon":
        run.change(source, {TEAM: old.get(TEAM)})
    elif not replaced:
        run.count_up(run.controller, f"{kind}s_deployed", counted)
        run.fire("is deployed", 1 << source)
        run.fire(f"is deployed from {origin}", 1 << source)
        run.fire("ambushes", (origin == "chakra") << source)
    run.enter_as_marked(source)
    run.fire("is put in play undeployed", bool(replaced) << source)
    run.fire(f"is put in play from {origin}", 1 << source)
    run.fire(f"is put in play by {play.alternative}", bool(replaced) << source)
    for name in names:
        run.fire(f"is put in play in place of {name}", 1 << source)
    run.fire("is put in play", 1 << source)
