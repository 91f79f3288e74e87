"""Make a legal play: put it on the stack, pay for it, and let the game know (601.2h-i)."""

from collections.abc import Iterator
from functools import lru_cache

from ....model.context import Context
from ....model.costs import Payment
from ....model.edits import change, fresh_id, piece_of
from ....model.errors import InputError
from ....model.plays import Play
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY
from ....solver.contract.entries import entry_state
from ..costs import payer
from ..events.actions import announce, announce_play, enter, settle
from ..events.before_priority import commit_trigger
from ..events.execution import Scene
from ..events.stack_entries import naming
from ..state.abilities.play_limits import Uses
from ..state.declaring.offer_details import detail_of
from ..state.declaring.proposal import proposed
from ..state.objects.board import board_of
from ..state.objects.history import record
from ..state.timeline import zones
from . import specials
from .activations import LOYALTY
from .permissions import Leave, leave_for
from .pricing import greatest_discount, total_cost


def spending_limit(context: Context) -> int:
    return 0 if context.offer.action == "trigger" else payer.spending_limit(context) + greatest_discount(context)


def payments(context: Context) -> Iterator[Payment]:
    if context.offer.action in ("trigger", "land"):
        return iter((Payment(),))
    return payer.payments(context, total_cost(context))


def commit(position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
    if payment and play.action in ("trigger", "land"):
        raise InputError(f"payment: this play costs nothing, got {payment}")
    if play.action == "trigger":
        return commit_trigger(position, context, play)
    scene = Scene(position, context.source, context.controller)
    make(scene, context, play, payment)
    settle(scene, position.roster.ids[context.controller])
    return scene.position


def make(scene: Scene, context: Context, play: Play, payment: Payment | None = None) -> None:
    """Make a play, short of state-based actions."""
    if play.action == "activate":
        _activate(scene, context, play, payment)
    elif play.action == "special":
        scene.position, _ = payer.pay(scene.position, context, total_cost(context), payment)
        specials.perform(scene, context.offer, context.x)
    else:
        leave = (None if detail_of(context).zone else leave_for(context)) or Leave()
        for giver, key in leave.uses:
            _count(scene, giver, "used_this_turn", key)
        if play.action == "land":
            _play_land(scene, context)
        else:
            _cast(scene, context, play, payment, leave)


def _count(scene: Scene, index: int, ledger: str, key: str) -> None:
    piece = scene.position.pieces[index]
    counts = piece.state.get(ledger, EMPTY)
    scene.position = change(scene.position, piece, {ledger: counts.merged({key: counts.get(key, 0) + 1})})


def _play_land(scene: Scene, context: Context) -> None:
    player = scene.position.pieces[context.controller]
    scene.position = change(scene.position, player, {"lands_played": player.state.get("lands_played", 0) + 1})
    state = {"face": context.offer.face} if detail_of(context).face else {}
    enter(scene, 1 << context.source, context.controller, state=state)
    announce(scene, "play_land", context.source)


def _pay(scene: Scene, context: Context, entry: str, payment: Payment | None) -> None:
    position, receipt = payer.pay(scene.position, context, total_cost(context), payment)
    scene.position = change(position, piece_of(position, entry), {"receipt": receipt}) if receipt else position


def _cast(scene: Scene, context: Context, play: Play, payment: Payment | None, leave: Leave) -> None:
    card, player = scene.position.pieces[context.source], scene.position.roster.ids[context.controller]
    state, shape = entry_state(play), detail_of(context).shape
    if card.zone != "hand" or play.face or shape or leave.then_exiled or leave.counter:
        keys = {
            "cast_from": card.zone != "hand" and card.zone,
            "commander": card.zone == "command",
            "then_exiled": leave.then_exiled,
            "enters_with": leave.counter,
            "face": shape.get("face"),
        }
        state = state.merged(keys)
    scene.position = zones.move(scene.position, card, STACK, player, state=state)
    _pay(scene, context, card.id, payment)
    if card.zone == "command":
        _count(scene, context.controller, "commander_casts", card.id)
    form = proposed(context).form
    announce_play(scene, context.source, _facts(form.types, form.colors))


@lru_cache(maxsize=256)
def _facts(types: frozenset[str], colors: frozenset[str]) -> tuple[str, ...]:
    kinds = sorted(types | colors) + [f"non{type}" for type in ("creature", "artifact") if type not in types]
    kinds += ["instant_or_sorcery"] * (not types.isdisjoint(("instant", "sorcery")))
    return ("spells_cast", *[f"cast:{kind}" for kind in kinds])


def _activate(scene: Scene, context: Context, play: Play, payment: Payment | None) -> None:
    detail, board = detail_of(context), board_of(context)
    source, form = board.pieces[context.source], board.characteristics[context.source].form
    card, player = form.card or source.card, board.roster.ids[context.controller]
    assert detail.ability is not None and card is not None
    state = entry_state(play).merged({"source": source.id, **naming(detail.ability, int(detail.key), card, form.face)})
    entry = Piece(fresh_id(scene.position, f"{source.id}-ability"), card, STACK, player, player, state)
    scene.position = zones.create(scene.position, entry)
    if detail.keyword == LOYALTY:
        _count(scene, context.source, "used_this_turn", LOYALTY)
    for ledger in sorted({limit.ledger for limit in detail.ability.limits if isinstance(limit, Uses)}):
        _count(scene, context.source, ledger, detail.key)
    _pay(scene, context, entry.id, payment)
    announce_play(scene, scene.position.roster.index[entry.id])
    if detail.keyword in ("equip", "cycling", "power-up"):
        scene.position = record(scene.position, player, f"activated:{detail.keyword}")
    if detail.keyword == "cycling":
        announce(scene, "cycle", context.source)
