"""Steps 10 and 11: pay for a legal play and put it on the chain, or complete it."""

from copy import copy
from typing import cast

from ....model import edits
from ....model.board import Board
from ....model.context import Context
from ....model.costs import Payment
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.plays import Play
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.entries import entry_state
from ..costs.payments import bill_for, pay, payments
from ..costs.total_cost import Bill
from ..events.actions import NarutoExecution
from ..language.continuous import Alter, Instead, Permit, Reprice
from ..language.filters import Noted
from ..language.vocabulary import GROWTH_COIN
from ..state.board import NarutoBoard, board_of, last_teams, rulings
from ..state.terms import terms_of
from .permissions import permitted

_COUNTS = {"jutsu": "jutsus_played", "mission": "missions_played"}


class _BareRun(NarutoExecution):
    """A payment made as if no text could replace any of it."""

    @property
    def board(self) -> Board:  # type: ignore[override]
        board = copy(cast(NarutoBoard, self.position.board))
        board.uncertainties, board.voices = (
            (),
            {kind: laws for kind, laws in board.voices.items() if kind is not Instead},
        )
        return board


def commit(position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
    """If unread text interrupts the payment, the play is still made, and the position is marked `unsure`."""
    payment = next(payments(context)) if payment is None else payment
    try:
        return _made(NarutoExecution, position, context, play, payment)
    except NotUnderstoodError as error:
        return edits.change_state(_made(_BareRun, position, context, play, payment), {"unsure": error.text})


def _made(kind: type[NarutoExecution], position: Position, context: Context, play: Play, payment: Payment) -> Position:
    bill = bill_for(context, payment)
    piece = position.pieces[context.source]
    position = _leave_queue(position, context)
    if play.action in ("deploy", "charge"):
        run = kind(position, piece)
        run.x = context.x
        if play.action == "charge":
            run.put_all([run.source], "chakra")
            run.happen("is charged", 1 << run.source)
        else:
            pay(run, bill, payment)
            _deploy(run, play, counted=not play.replaces and not permitted(context, "uncounted"))
    else:
        run = kind(*_join_chain(position, context, play))
        _pay_on_chain(run, context, bill, payment)
        _announce(run, play)
    if play.action in ("deploy", *_COUNTS) and "lasting" in position.state:
        run.use_up(_applied_to(context).__contains__)
    run.settle()
    return run.position


def _applied_to(context: Context) -> list[Record]:
    """Return the records of the laws, left behind for one play only, that are about this play."""
    laws = [rulings(context, kind, 1 << context.source) for kind in (Alter, Permit, Reprice)]
    return [ruling.voice.memory for found in laws for _, ruling in found]


def _leave_queue(position: Position, context: Context) -> Position:
    """Take a declared trigger out of the queue. Any other play passes up the optional ones that were waiting."""
    if "waiting" not in position.state:
        return position
    waiting = list(position.state["waiting"]) if context.offer.action == "trigger" else []
    if waiting:
        waiting.remove(terms_of(context).keys)
    return edits.change_state(position, {"waiting": tuple(waiting)})


def _join_chain(position: Position, context: Context, play: Play) -> tuple[Position, Piece]:
    piece, player = position.pieces[context.source], position.priority
    state = entry_state(play)
    if play.action in _COUNTS:
        entry = Piece(piece.id, piece.card, STACK, player, piece.owner)
        state = state.merged({"played_from": piece.zone != "hand" and piece.zone})
        for other in edits.stack_of(position):
            if edits.refers_to(other, piece.id):
                position = edits.note_departure(position, other, piece.id)
    else:
        entry = Piece(edits.fresh_id(position, f"{piece.id}-effect"), piece.card, STACK, player, player)
        kept = {key: piece.state.get(key) for key in ("notes", "named")}
        state = state.merged({**kept, **terms_of(context).keys, "source": piece.id, "controller": None})
    if play.action == "activate":
        used = piece.state.get("used", EMPTY)
        position = edits.change(
            position, piece, {"used": used.merged({str(play.ability): used.get(str(play.ability), 0) + 1})}
        )
    position = edits.place(position, entry, STACK, player, state)
    return position, edits.piece_of(position, entry.id)


def _pay_on_chain(run: NarutoExecution, context: Context, bill: Bill, payment: Payment) -> None:
    """Pay, and keep on the entry whatever its text will ask about the payment."""
    run.script = terms_of(context).ability.script
    pay(run, bill, payment)
    asked = {node.name for node in walk(run.script) if isinstance(node, Noted)}
    memory = run.memory()
    notes = Record({name: ids for name, ids in memory["notes"].items() if name in asked})
    keys = {"notes": notes, "named": memory["named"], "coins_paid": run.bound.get("#coins removed")}
    if run.source in run.last_known:
        keys |= last_teams(run.last_known[run.source], terms_of(context).ability)
    run.change(run.position.roster.index[run.entry.id], keys)


def _announce(run: NarutoExecution, play: Play) -> None:
    if play.action in _COUNTS:
        run.count_up(run.controller, _COUNTS[play.action], 1)
        run.happen("is played", 1 << run.source)
    if play.user is not None:
        run.happen("uses a jutsu", 1 << run.user)
    if run.entry.state.get("keyword") == "surge":
        run.happen("is surged", 1 << run.source)
    run.happen("is targeted", run.position.roster.mask(tuple(id for slot in play.targets for id in slot)))


def _deploy(run: NarutoExecution, play: Play, counted: bool) -> None:
    source, replaced = run.source, run.position.roster.mask(play.replaces)
    kind = board_of(run).reading(source).face.kind
    ambush = run.position.pieces[source].zone == "chakra"
    old = run.position.pieces[replaced.bit_length() - 1].state if replaced else EMPTY
    run.happen("leaves play", replaced)
    run.happen("is grown from", replaced if play.alternative == "growth" else 0)
    run.put_all(run.by_id(replaced), "removed" if play.alternative == "squad" else "chakra")
    run.board.require_known("entering", 1 << source)
    run.put(source, "village", run.controller)
    run.change(source, {"arrived": True})
    run.board.require_known("entering", 1 << source)
    if play.alternative == "growth":
        run.change(source, {key: old.get(key) for key in ("injured", "coins", "effects", "team")})
        run.add_coins(source, GROWTH_COIN, 1)
        run.happen("grows", 1 << source)
    elif not replaced:
        run.count_up(run.controller, f"{kind}s_deployed", counted)
        run.happen("is deployed", 1 << source)
        run.happen("ambushes", ambush << source)
    run.enter_injured(source)
    run.happen("is put in play undeployed", bool(replaced) << source)
    run.happen("is put in play", 1 << source)
