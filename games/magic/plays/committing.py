"""Make a legal play: put it on the stack, pay for it, and let the game know (601.2h-i)."""

from collections.abc import Iterator

from ....model.bits import members
from ....model.context import Context
from ....model.costs import Payment
from ....model.edits import change, change_state, fresh_id, piece_of
from ....model.errors import InputError
from ....model.plays import Play
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.entries import entry_state
from ..costs import payer
from ..events.actions import announce, announce_play, enter, prepare_priority
from ..events.before_priority import commit_trigger
from ..events.execution import RuleExecution, note, update
from ..events.stack_entries import naming
from ..events.triggers.delayed import Delayed, instruction_of
from ..events.triggers.triggering import emit, has_any_listener, has_listeners
from ..language.compiled import compiler
from ..language.cost_parts import TAP
from ..language.tags import STATE_TAPPED, TYPE_CREATURE
from ..language.tokens import tokenize
from ..state.abilities.as_cast import asked_as_cast
from ..state.abilities.cast_conditions import spell_facts
from ..state.abilities.play_limits import Uses
from ..state.abilities.trigger_conditions import SUBJECT, FreshModes, GameEvent, played_from
from ..state.declaring.offer_details import detail_of
from ..state.declaring.proposal import proposed
from ..state.objects.board import board_of
from ..state.objects.history import record
from ..state.objects.preparation import preparer_of
from ..state.schema.keys import (
    AS_CAST,
    CREWED_BY,
    DELAYED,
    LANDS_PLAYED,
    PREPARED,
    RECEIPT,
    SPLICED,
    TIMELINE,
    TOKEN,
    USED_THIS_TURN,
)
from ..state.timeline import zones
from ..state.timeline.durations import Item, timeline_of
from . import specials
from .activations import LOYALTY
from .permissions import Permit, permit_for, use_grant
from .pricing import determine_total_cost, greatest_discount, repeats_only_mana


def spending_limit(context: Context) -> int:
    if context.offer.action == "trigger":
        return 0
    # The limits of several costs that repeat are multiplied, so a loose one is dear.
    limit = payer.mana_limit if repeats_only_mana(context) else payer.spending_limit
    return limit(context) + greatest_discount(context)


def payments(context: Context) -> Iterator[Payment]:
    if context.offer.action in ("trigger", "land"):
        return iter((Payment(),))
    return payer.payments(context, determine_total_cost(context))


def commit(position: Position, context: Context, play: Play, payment: Payment | None) -> Position:
    if payment and play.action in ("trigger", "land"):
        raise InputError(f"payment: this play costs nothing, got {payment}")
    if play.action == "trigger":
        return commit_trigger(position, context, play)
    execution = RuleExecution(position, context.source, context.controller, context.chooser)
    make(execution, context, play, payment)
    prepare_priority(execution, position.roster.ids[context.controller])
    return execution.position


def make(execution: RuleExecution, context: Context, play: Play, payment: Payment | None = None) -> None:
    """Make a play, short of state-based actions."""
    if play.action == "activate":
        _activate(execution, context, play, payment)
    elif play.action == "special":
        execution.position, _ = payer.pay(execution.position, context, determine_total_cost(context), payment)
        specials.perform(execution, context.offer, context.x)
    else:
        permit = (None if detail_of(context).zone else permit_for(context, execution)) or Permit()
        for giver, key in permit.uses:
            _count(execution, giver, "used_this_turn", key)
        if permit.grant:
            use_grant(execution, permit.grant)
        if play.action == "land":
            _play_land(execution, context)
        else:
            _cast(execution, context, play, payment, permit)
        if permit.then is not None:
            procedure, giver = permit.then
            procedure.follow(
                execution, Context(execution.board, giver, context.controller), {SUBJECT: 1 << context.source}
            )


def _count(execution: RuleExecution, index: int, ledger: str, key: str) -> None:
    piece = execution.position.pieces[index]
    counts = piece.state.get(ledger, EMPTY)
    execution.position = change(execution.position, piece, {ledger: counts.merged({key: counts.get(key, 0) + 1})})


def _play_land(execution: RuleExecution, context: Context) -> None:
    player = execution.position.pieces[context.controller]
    execution.position = change(execution.position, player, {LANDS_PLAYED: player.state.get(LANDS_PLAYED, 0) + 1})
    state = {"face": context.offer.face} if detail_of(context).face else {}
    enter(execution, 1 << context.source, context.controller, state=state)
    if has_listeners(board_of(execution), "play_land"):
        card = context.board.pieces[context.source]
        notes = (played_from(card.zone, card.owner == context.board.roster.ids[context.controller]),)
        emit(execution, [GameEvent("play_land", context.source, context.controller, notes=notes)])


def _pay(execution: RuleExecution, context: Context, entry: str, payment: Payment | None) -> None:
    position, receipt = payer.pay(execution.position, context, determine_total_cost(context), payment)
    execution.position = change(position, piece_of(position, entry), {RECEIPT: receipt}) if receipt else position


def _cast(execution: RuleExecution, context: Context, play: Play, payment: Payment | None, permit: Permit) -> None:
    card, player = execution.position.pieces[context.source], execution.position.roster.ids[context.controller]
    state, shape = entry_state(play), detail_of(context).shape
    if card.zone != "hand" or play.face or shape or permit.then_exiled or permit.counter:
        keys = {
            "cast_from": card.zone != "hand" and card.zone,
            "commander": card.zone == "command",
            "then_exiled": permit.then_exiled,
            "enters_with": permit.counter,
            "face": shape.get("face"),
        }
        state = state.merged(keys)
    if detail_of(context).spliced:
        state = state.merged({SPLICED: detail_of(context).spliced})
    delayed = execution.position.state.get(DELAYED)
    execution.position = zones.move(execution.position, card, STACK, player, state=state)
    if delayed:
        _keep_in_view(execution, delayed)
    if card.zone == "graveyard":
        note(execution, card.owner, "cards_left_graveyard")
    if card.zone != "hand" and has_listeners(before := board_of(context), "depart"):
        notes = (f"from:{card.zone}", "to:stack")
        emit(
            execution, [GameEvent("depart", context.source, before.controller_of(context.source), -1, 1, notes)], before
        )
    _pay(execution, context, card.id, payment)
    if card.card is not None and (asked := asked_as_cast(card.card)):
        now = board_of(execution).standpoint(context.source)
        update(execution, context.source, {AS_CAST: tuple([each.amount.evaluate(now) for each in asked])})
    if TOKEN in card.state and (preparer := preparer_of(context.board, card.id)) is not None:
        update(execution, preparer, {PREPARED: None})
    if card.zone == "command":
        _count(execution, context.controller, "commander_casts", card.id)
    form = proposed(context).form
    if TIMELINE in execution.position.state:
        _use_up_rules(execution, context.source)
    announce_play(execution, context.source, spell_facts(form.types, form.colors))


def _keep_in_view(execution: RuleExecution, before: tuple[Record, ...]) -> None:
    """An ability that waits for a card to be cast can find the spell that it becomes (400.7h)."""

    def waits_for_it(instance: Record) -> bool:
        event = None if "dormant" in instance else instruction_of(execution.board, instance, Delayed).event
        return getattr(event, "kind", "") == "cast"

    pairs = zip(before, execution.position.state[DELAYED], strict=True)
    kept = tuple([old if waits_for_it(old) else new for old, new in pairs])
    execution.position = change_state(execution.position, {DELAYED: kept})


def _use_up_rules(execution: RuleExecution, spell: int) -> None:
    """End the effects on "the next spell" that this one fits. What they say of the spell itself goes on for it."""
    board, timeline = board_of(execution), list[Item]()
    piece = board.pieces[spell]
    for item in timeline_of(execution.position):
        if (
            isinstance(item, str)
            or "next" not in item
            or item["player"] != piece.controller
            or not compiler().phrase("description", tokenize(item["next"])).filter.select(execution, 1 << spell)
        ):
            timeline.append(item)
        elif "gains" in item or item.get("rule", "").startswith("~"):
            timeline.append(item.merged({"next": None, "objects": (piece.id,), "until": "forever"}))
    if tuple(timeline) != timeline_of(execution.position):
        execution.position = change_state(execution.position, {TIMELINE: tuple(timeline)})


def _activate(execution: RuleExecution, context: Context, play: Play, payment: Payment | None) -> None:
    detail, board = detail_of(context), board_of(context)
    source, form = board.pieces[context.source], board.characteristics[context.source].form
    card, player = form.card or source.card, board.roster.ids[context.controller]
    assert detail.ability is not None and card is not None
    state = entry_state(play).merged({"source": source.id, **naming(detail.ability, int(detail.key), card, form.face)})
    entry = Piece(fresh_id(execution.position, f"{source.id}-ability"), card, STACK, player, player, state)
    execution.position = zones.create(execution.position, entry)
    if detail.keyword == LOYALTY:
        _count(execution, context.source, "used_this_turn", LOYALTY)
    ledgers = {limit.ledger for limit in detail.ability.limits if isinstance(limit, Uses)}
    for ledger in sorted(ledgers | {USED_THIS_TURN} if "has been activated" in detail.ability.text else ledgers):
        _count(execution, context.source, ledger, detail.key)
    for limit in detail.ability.limits:
        if isinstance(limit, FreshModes):
            for mode in play.modes:
                _count(execution, context.source, limit.ledger, f"{detail.key} mode {mode}")
    _pay(execution, context, entry.id, payment)
    if detail.keyword in ("crew", "saddle"):
        _note_crew(execution, context, detail.keyword)
    taps = has_any_listener(board) and TAP in detail.ability.cost
    announce_play(execution, execution.position.roster.index[entry.id], keyword=detail.keyword, taps=taps)
    if detail.keyword in ("equip", "cycling", "power-up"):
        execution.position = record(execution.position, player, f"activated:{detail.keyword}")
    if detail.keyword == "cycling":
        announce(execution, "cycle", context.source, x=context.x)


def _note_crew(execution: RuleExecution, context: Context, keyword: str) -> None:
    """The cost has no mana, so the creatures that became tapped are those that crewed or saddled it (702.122b)."""
    board, source = board_of(execution), context.source
    crew = board.tags.get(STATE_TAPPED, 0) & ~context.board.tags.get(STATE_TAPPED, 0) & board.tags.get(TYPE_CREATURE, 0)
    if any("ed it this turn" in ability.text for ability in board.characteristics[source].abilities):
        earlier = board.pieces[source].state.get(CREWED_BY, ())
        update(execution, source, {CREWED_BY: tuple(sorted({*earlier, *board.roster.names(crew)}))})
    if has_listeners(board, keyword):
        emit(execution, [GameEvent(keyword, index, context.controller, source) for index in members(crew)])
