"""How permanents enter the battlefield (CR 614.12), and the creating of tokens."""

import re
from collections.abc import Mapping
from typing import Any

from ....model.bits import members
from ....model.cards import Card
from ....model.context import Context
from ....model.edits import fresh_id
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..language.tags import (
    REPLACES_ENTERING,
    REPLACES_ITSELF,
    SUBTYPE_AURA,
    SUBTYPE_SAGA,
    TYPE_BATTLE,
    TYPE_PLANESWALKER,
)
from ..language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES
from ..state.abilities.modifications import BecomeCopy, Grant, copiable_face
from ..state.abilities.replacements import AsEnters, EntersAsCopy, OthersEnter
from ..state.abilities.trigger_conditions import GameEvent, fits
from ..state.indexes.trigger_index import entrances_among
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.trigger_instances import DECLARED
from ..state.schema.keys import CHOSEN, COUNTERS, TAPPED, TIME_OF_DAY
from ..state.timeline import durations, zones
from .announcements import doors_opened
from .day_and_night import set_time_of_day
from .execution import RuleExecution, by_id, narrate, note, note_each, update
from .replacements import check_unread_replacements, exempt, in_force, replaced_amount
from .triggering import emit, has_listeners

MOST_TOKENS = 2_000
_OPTIONS = {
    "color": tuple(COLORS.values()),
    "creature_type": tuple(sorted(CREATURE_TYPES)),
    "land_type": tuple(BASIC_LAND_TYPES),
    "card_type": tuple(sorted(CARD_TYPES)),
}


def create_tokens(
    run: Execution,
    card: Card,
    controller: int,
    count: int = 1,
    *,
    tapped: bool = False,
    counters: Mapping[str, int] = EMPTY,
    state: Mapping[str, Any] = EMPTY,
) -> int:
    """Return the tokens created."""
    count = replaced_amount(run, "tokens", controller, count) if count > 0 else 0
    if count > MOST_TOKENS:
        raise NotUnderstoodError(f"creating {count:,} tokens, where the limit is {MOST_TOKENS:,}")
    before, player = run.position, run.position.roster.ids[controller]
    stem = re.sub(r"\W+", "-", card.name.lower()).strip("-") or "token"
    keys = EMPTY.merged({**state, "token": True})
    for _ in range(count):
        piece = Piece(fresh_id(run.position, stem), card, "battlefield", player, player, keys)
        run.position = zones.create(run.position, piece)
    created = (1 << count) - 1 << len(before.pieces)
    if created:
        note(run, player, "tokens_created", count)
        finish_entering(run, before, created, tapped, counters)
    return created


def finish_entering(run: Execution, before: Position, entered: int, tapped: bool, counters: Mapping[str, int]) -> None:
    """Apply whatever changes how permanents enter, then let abilities trigger.

    They are already on the battlefield, which shows the abilities and characteristics that they will have there.
    Conditions and amounts are read from the position `before`.
    """
    for index in by_id(run.position, entered & run.board.tags.get(REPLACES_ITSELF, 0)):
        _offer_to_copy(run, index, entered)
    board = board_of(run)
    check_unread_replacements(run, "enter", entered)
    others = [each for each in in_force(board, OthersEnter, "enter") if not entered >> max(each[1].source, 0) & 1]
    game_events = []
    for index in by_id(run.position, entered):
        origin = before.pieces[index] if index < len(before.pieces) else None
        applying = [(rule, context) for rule, context in others if fits(rule.objects, context, index)]
        ways: list[tuple[AsEnters, Context]] = [(rule.how, context) for rule, context in applying]
        if own := _own_entrances(board, index):
            execution = _scene(run, before, board.pieces[index], origin)
            ways += [(how, execution) for how in own]
        untapped = any(rule.untapped for rule, _ in applying)
        received = _apply(run, index, ways, tapped, untapped, counters)
        _report(run, board, index)
        player = board.controller_of(index)
        notes = (f"from:{origin.zone}",) if origin else ()
        game_events += [GameEvent("enter", index, player, amount=1, notes=notes)]
        if doors := doors_opened(EMPTY, board.pieces[index].state):
            game_events.append(GameEvent("unlock", index, player, notes=doors))
        game_events += [] if origin else [GameEvent("create", index, player, amount=1)]
        game_events += [GameEvent("add_counters", index, player, -1, n, (f"counter:{k}",)) for k, n in received.items()]
    _trigger(run, before, entered, game_events)


def _offer_to_copy(run: Execution, index: int, entering: int) -> None:
    """Nothing can copy what enters along with it (CR 614.12a)."""
    board = board_of(run)
    how = next(ability for ability in board.characteristics[index].abilities if isinstance(ability, EntersAsCopy))
    context = board.standpoint(index)
    originals = Listed((*board.roster.names(how.originals.find(context) & ~entering), None))
    chosen = run.choose(context.controller, "copy", f"Choose what {board.label(index)} copies", originals)
    if chosen is None:
        return
    copying = BecomeCopy(face=copiable_face(context, board.roster.index[chosen]))
    run.position = durations.add(run.position, context, 1 << index, (copying, *how.exceptions), "forever")
    update(run, index, {TAPPED: how.tapped})
    tags = board_of(run).characteristics[index].tags
    if not tags.isdisjoint((TYPE_PLANESWALKER, TYPE_BATTLE, SUBTYPE_AURA, REPLACES_ITSELF)):
        raise NotUnderstoodError(f"entering as a copy of {board.label(board.roster.index[chosen])}")


def _own_entrances(board: MagicBoard, index: int) -> list[AsEnters]:
    characteristics = board.characteristics[index]
    return entrances_among(characteristics.abilities) if REPLACES_ENTERING in characteristics.tags else []


def _scene(run: Execution, before: Position, piece: Piece, origin: Piece | None) -> RuleExecution:
    """Return the standpoint of a permanent that is about to enter."""
    controller = before.roster.index[piece.controller]
    execution = RuleExecution(before, before.roster.index.get(piece.id, controller), controller, run.chooser)
    if origin is None:
        execution.source, execution.entry = -1, piece
    elif origin.zone == STACK:
        for key in DECLARED:
            if key in origin.state:
                setattr(execution, key, origin.state[key])
    return execution


def _apply(
    run: Execution,
    index: int,
    ways: list[tuple[AsEnters, Context]],
    tapped: bool,
    untapped: bool,
    given: Mapping[str, int],
) -> dict[str, int]:
    """Return the counters that it enters with."""
    board = board_of(run)
    printed = board.pieces[index].state.get(COUNTERS, EMPTY)
    counters = dict(printed)
    additions = [*given.items(), *([("lore", 1)] if SUBTYPE_SAGA in board.characteristics[index].tags else [])]
    for how, context in ways:
        if (how.when is None or how.when.holds(context)) and not _avoided(run, index, how):
            tapped |= how.tapped
            additions += [(kind, max(amount.evaluate(context), 0)) for kind, amount in how.counters]
            additions += _choose(run, index, how)
            if how.chooses:  # its other ways of entering may speak of the answer
                chosen = run.position.pieces[index].state.get(CHOSEN, EMPTY)
                context.bound = Record({f"chosen {key.replace('_', ' ')}": word for key, word in chosen.items()})
            _grant(run, index, how.gains)
            if how.starts_day and TIME_OF_DAY not in run.position.state:
                set_time_of_day(run, "day")
    for kind, amount in additions:
        counters[kind] = counters.get(kind, 0) + amount
    received = EMPTY.merged(
        {kind: replaced_amount(run, "counters", index, n, kind) for kind, n in counters.items() if n}
    )
    if tapped and not untapped:
        update(run, index, {TAPPED: True})
    if received != printed:
        update(run, index, {COUNTERS: received})
    return received


def _grant(run: Execution, index: int, abilities: tuple[str, ...]) -> None:
    if abilities:
        run.position = durations.add(run.position, run, 1 << index, (Grant(abilities),), "forever")


def _avoided(run: Execution, index: int, how: AsEnters) -> bool:
    if not how.unless:
        return False
    board = board_of(run)
    execution = RuleExecution(run.position, index, board.controller_of(index), run.chooser)
    execution.events = run.events
    paid = how.unless.offer(execution, f"Pay, so that {board.label(index)} enters untapped?")
    run.position = execution.position
    return paid


def _choose(run: Execution, index: int, how: AsEnters) -> list[tuple[str, int]]:
    """Make an "as it enters" choice. Return the counters that the answer brings."""
    if not how.chooses:
        return []
    board = board_of(run)
    piece, key = board.pieces[index], how.chooses
    options = how.options or _OPTIONS.get(key) or board.roster.players
    if key.endswith("name"):
        key, options = "name", card_names(board, "" if key == "name" else "Land")
    elif key == "opponent":
        key, options = "player", tuple(player for player in options if player != piece.controller)
    prompt = f"Choose a {key.replace('_', ' ')} for {board.label(index)}"
    answer = run.choose(board.controller_of(index), key, prompt, Listed(options))
    if answer == "haste" and key == "riot":
        _grant(run, index, ("haste",))
        return []
    if key in ("counter", "riot"):
        return [(answer, 1)] if answer else []
    update(run, index, {CHOSEN: piece.state.get("chosen", EMPTY).merged({key: answer})})
    return []


def card_names(board: MagicBoard, without_type: str = "") -> tuple[str, ...]:
    """Return the card names in the game, and then one that stands for all the others."""
    faces = [face for piece in board.pieces if piece.card and not piece.card.inline for face in piece.card.faces]
    names = {face.name for face in faces if not without_type or without_type not in face.type_line}
    return (*sorted(names), "(another name)")


def _report(run: Execution, board: MagicBoard, index: int) -> None:
    piece = run.position.pieces[index]
    manner = " tapped" * (TAPPED in piece.state)
    counters = ", ".join(f"{amount} {kind}" for kind, amount in sorted(piece.state.get(COUNTERS, EMPTY).items()))
    manner += f" with {counters} counters" if counters else ""
    narrate(run, "entered", index, f"enters{manner} under {piece.controller}'s control")
    types = board.characteristics[index].form.types
    kinds = (*sorted(types), *(() if "land" in types else ("nonland",)))
    note_each(run, piece.controller, [f"entered:{kind}" for kind in kinds])


def _trigger(run: Execution, before: Position, entered: int, game_events: list[GameEvent]) -> None:
    earlier = board_of(before)
    origins = {index: earlier.pieces[index] for index in members(entered & earlier.everything)}
    for piece in origins.values():
        if piece.zone == "graveyard":
            note(run, piece.owner, "cards_left_graveyard")
    if origins and has_listeners(earlier, "depart"):
        notes = {index: (f"from:{piece.zone}", "to:battlefield") for index, piece in origins.items()}
        emit(run, [GameEvent("depart", i, earlier.controller_of(i), -1, 1, notes[i]) for i in origins], earlier)
    board = board_of(run)
    silent = exempt(board, "entry_triggers", entered)
    heard = [
        h for h in game_events if has_listeners(board, h.kind) and not (h.kind == "enter" and silent >> h.subject & 1)
    ]
    if heard:
        emit(run, heard, declared={i: piece.state for i, piece in origins.items() if piece.zone == STACK})
