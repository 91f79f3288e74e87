"""Temporary effects, timestamps and control: all that is kept in a position's `timeline`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from .....model.bits import members
from .....model.conditions import Condition
from .....model.context import Context
from .....model.edits import change, change_state, piece_of, put
from .....model.errors import NotUnderstoodError
from .....model.keys import Expiry
from .....model.position import Piece, Position
from .....model.records import Record
from .....solver.contract.execution import Execution
from ...language.abilities import Static
from ...language.compiled import compiler, read_abilities
from ...language.tags import STATE_BORROWED
from ...language.tokens import tokenize
from ..abilities.modifications import Continuous, Control, Layer, Modification
from ..abilities.special_modifications import changes_the_rules
from ..abilities.stored_effects import modifications_of
from ..layers.characteristics import base_characteristics, layer_tag, phased_in
from ..objects.board import board_of
from ..schema.keys import (
    ATTACKING,
    BASE_CONTROLLER,
    BLOCKED,
    BLOCKING,
    EXERTED,
    EXERTED_BY,
    ON_OBJECT,
    PHASED_OUT,
    TAPPED,
    TIMELINE,
)
from ..schema.shapes import WATCHFUL_DURATIONS

Item = str | Record  # a permanent's id, or a temporary effect
WHILE = "source while "  # begins a duration whose condition follows in words
UNTIL_CAST = "this card is cast from exile"
_ORDERED_LAYERS = frozenset(layer_tag(layer) for layer in Layer if layer is not Layer.BOOST)
_CONTROL_LAYER = layer_tag(Layer.CONTROL)
_COMBAT_KEYS = dict.fromkeys(ON_OBJECT.expiring(Expiry.COMBAT))


def add(
    position: Position,
    context: Context,
    objects: int,
    modifications: Sequence[Modification],
    until: str = "end_of_turn",
) -> Position:
    """Start an effect on these objects. Its amounts and the set of objects are fixed now (611.2c)."""
    duration = _duration(position, context, until)
    if duration is None:
        return position
    modifications = [modification.decided(context) for modification in modifications] if objects else ()
    groups: dict[tuple[Record, ...], list[str]] = {}
    outer = context.candidate
    try:
        for index in members(objects):
            context.candidate = index
            groups.setdefault(_store(modifications, context), []).append(position.roster.ids[index])
    finally:
        context.candidate = outer
    effects = [
        Record(changes | duration | {"objects": tuple(sorted(some))})
        for parts, ids in sorted(groups.items(), key=lambda group: min(group[1]))
        for changes in parts
        for some in ([[id] for id in sorted(ids)] if "while" in duration else [ids])
    ]
    return refresh(_with_timeline(position, [*timeline_of(position), *effects]))


def add_rule(
    position: Position, context: Context, text: str, until: str, objects: int = 0, controller: int | None = None
) -> Position:
    """Start an effect that changes the rules. `text` is a static ability, in which ~ is each of the objects."""
    if not is_rule(text):
        raise NotUnderstoodError(text)
    duration = _duration(position, context, until)
    if duration is None:
        return position
    effect = duration | {"rule": text}
    effect["player"] = position.roster.ids[context.controller if controller is None else controller]
    if "your" in until and effect["player"] != duration["player"]:
        effect["whose_turn"] = duration["player"]
    if objects:
        effect["objects"] = position.roster.names(objects)
    return _with_timeline(position, [*timeline_of(position), Record(effect)])


def is_rule(text: str, for_a_spell: bool = False) -> bool:
    """Say whether text is understood as static abilities that change the rules, and no object but the next spell."""
    abilities = read_abilities(text)
    return all(isinstance(each, Static) if for_a_spell else changes_the_rules(each) for each in abilities)


def _store(modifications: Sequence[Modification], context: Context) -> tuple[Record, ...]:
    """Return the stored form: one record, unless two modifications need the same key."""
    parts: list[dict[str, Any]] = [{}]
    for modification in modifications:
        if isinstance(modification, Control):
            keys: dict[str, Any] = {"control": modification.player_id(context)}
        else:
            keys = modification.fixed(context).stored()
        keys = {key: value for key, value in keys.items() if value is not None}
        if not keys.keys().isdisjoint(parts[-1]):
            parts.append({})
        parts[-1] |= keys
    return tuple([Record(part) for part in parts if part])


def _duration(position: Position, context: Context, until: str) -> dict[str, Any] | None:
    """Return the keys that say when an effect ends, or None if it is over before it starts (611.2b)."""
    keys: dict[str, Any] = {"until": until}
    if until.startswith(WHILE):
        return {"until": "forever", "while": until.removeprefix(WHILE)}
    if until == UNTIL_CAST:
        if context.source < 0 or position.pieces[context.source].zone != "exile":
            raise NotUnderstoodError("whether a card that is no longer in exile was cast from there")
        return {"until": "forever", "until_cast": position.roster.ids[context.source]}
    if "your" in until or until.endswith("changes_control"):
        keys["player"] = position.roster.ids[context.controller]
    if until in WATCHFUL_DURATIONS:
        if context.source < 0:
            return None
        keys["source"] = position.roster.ids[context.source]
        departed = isinstance(context, Execution) and keys["source"] in context.entry.state.get("departed", ())
        if departed or _is_over(position, keys):
            return None
    return keys


def _is_over(position: Position, effect: dict[str, Any]) -> bool:
    if "while" in effect:
        condition, board = _condition(effect["while"]), board_of(position)
        return not all(condition.holds(board.standpoint(board.roster.index[id])) for id in effect.get("objects", ()))
    if "source" not in effect:
        return False
    source = piece_of(position, effect["source"])
    return (
        source.zone != "battlefield"
        or PHASED_OUT in source.state
        or (effect["until"].startswith("source_untaps") and TAPPED not in source.state)
        or (effect["until"].endswith("changes_control") and source.controller != effect.get("player"))
    )


@lru_cache(maxsize=64)
def _condition(words: str) -> Condition:
    condition: Condition | None = compiler().phrase("condition", tokenize(words))
    if condition is None:
        raise NotUnderstoodError(words)
    return condition


def add_pending(position: Position, player: str, spells: str, changes: Mapping[str, Any]) -> Position:
    """Start an effect on the next spell of some kind that a player casts this turn."""
    effect = Record({**changes, "next": spells, "player": player, "until": "end_of_turn"})
    return _with_timeline(position, [*timeline_of(position), effect])


def timeline_of(position: Position) -> tuple[Item, ...]:
    return position.state.get(TIMELINE, ())


def _with_timeline(position: Position, items: Iterable[Item]) -> Position:
    timeline = tuple(items)
    return position if timeline == timeline_of(position) else change_state(position, {TIMELINE: timeline})


def end_effects(position: Position, is_over: Callable[[Record], bool]) -> Position:
    """Drop some temporary effects. `refresh` then returns whatever they had taken control of."""
    return _with_timeline(
        position, [item for item in timeline_of(position) if isinstance(item, str) or not is_over(item)]
    )


def leave_exile(position: Position, id: str, is_cast: bool) -> Position:
    """End the effects that last until a card is cast from exile. If it leaves in another way, they never end."""
    items: list[Item] = []
    for item in timeline_of(position):
        if isinstance(item, str) or item.get("until_cast") != id:
            items.append(item)
        elif not is_cast:
            items.append(Record({key: item[key] for key in item if key != "until_cast"}))
    return _with_timeline(position, items)


def needs_timestamp(piece: Piece) -> bool:
    """Say whether a piece has a static ability whose order among effects could matter."""
    return piece.zone == "battlefield" and not _ORDERED_LAYERS.isdisjoint(base_characteristics(phased_in(piece)).tags)


def stamp(position: Position, piece: Piece) -> Position:
    """Give a permanent the newest timestamp, if it needs one."""
    if TIMELINE not in position.state and not needs_timestamp(piece):
        return position
    others = [item for item in timeline_of(position) if item != piece.id]
    return _with_timeline(position, [*others, piece.id] if needs_timestamp(piece) else others)


def stamp_all(position: Position) -> Position:
    """Give timestamps to the permanents that lack them: earlier than all others, in the order listed."""
    timeline = timeline_of(position)
    needed = [piece.id for piece in sorted(position.pieces, key=lambda piece: piece.order) if needs_timestamp(piece)]
    items = [
        item
        for place, item in enumerate(timeline)
        if not isinstance(item, str) or (item in needed and item not in timeline[place + 1 :])
    ]
    return _with_timeline(position, [*[id for id in needed if id not in timeline], *items])


def forget(position: Position, id: str, becomes_permanent: bool = False) -> Position:
    """Drop an object that changes zones from the timeline. Effects on a permanent spell follow it (400.7a)."""
    items: list[Item] = []
    for each in timeline_of(position):
        item = each if isinstance(each, str) or "refers" not in each else _no_longer_meaning(each, id)
        if isinstance(item, str):
            if item != id:
                items.append(item)
        elif item.get("source") == id:
            continue
        elif id not in item.get("objects", ()) or (becomes_permanent and "rule" not in item):
            items.append(item)
        elif others := tuple([other for other in item["objects"] if other != id]):
            items.append(Record(item | {"objects": others}))
    return _with_timeline(position, items)


def _no_longer_meaning(effect: Record, id: str) -> Record:
    kept = {key: meant for key, meant in effect["refers"].items() if key == "you" or meant != id}
    return Record(effect | {"refers": Record(kept)})


def hand_over(position: Position, piece: Piece, player: str) -> Position:
    """Give a player control of an object for good, as an effect newer than all others would."""
    effect = Record(objects=(piece.id,), until="forever", control=player)
    return refresh(_with_timeline(position, [*timeline_of(position), effect]))


def refresh(position: Position) -> Position:
    """End the effects whose time is up, and put each object under the player who now controls it."""
    for item in position.state.get(TIMELINE, ()):
        if (
            _gives_control(position, item)
            if isinstance(item, str)
            else "source" in item or "control" in item or "while" in item
        ):
            break
    else:
        if not _might_be_borrowed(position):
            return position
    for _ in position.pieces:  # one change of control can bring another, but only so many
        live = [item for item in timeline_of(position) if isinstance(item, str) or not _is_over(position, item)]
        after = _settle_control(_with_timeline(position, live))
        if after is position:
            break
        position = after
    return position


def _gives_control(position: Position, id: str) -> bool:
    return _CONTROL_LAYER in base_characteristics(piece_of(position, id)).tags


def _might_be_borrowed(position: Position) -> bool:
    """Say whether some object may be away from its own controller, sparing the position a new board."""
    board, changed = position.latest_board()
    if board is None or board.tags.get(STATE_BORROWED):
        return True
    pieces = position.pieces
    touched = changed & (1 << len(pieces)) - 1
    for index in members(touched) if touched else ():  # noqa: SIM110 - a generator would cost more than the test
        if BASE_CONTROLLER in pieces[index].state:
            return True
    return False


def claims(position: Position) -> dict[str, list[tuple[Item, str]]]:
    """Return, for each object that effects give control of, those effects and their players, oldest first."""
    board = board_of(position)
    found: dict[str, list[tuple[Item, str]]] = {}
    for item in timeline_of(position):
        if not isinstance(item, str):
            for id in item.get("objects", ()) if "control" in item else ():
                found.setdefault(id, []).append((item, item["control"]))
        elif _CONTROL_LAYER in board.base[position.roster.index[item]].tags:
            for id, player in _static_claims(position, position.roster.index[item]):
                found.setdefault(id, []).append((item, player))
    return {id: effects for id, effects in found.items() if id not in position.players}


def _static_claims(position: Position, source: int) -> Iterable[tuple[str, str]]:
    board = board_of(position)
    context = board.standpoint(source)
    for ability in board.base[source].statics:  # control comes before the loss of abilities
        if isinstance(ability, Continuous):
            for control in ability.modifications:
                if isinstance(control, Control) and (ability.condition is None or ability.condition.holds(context)):
                    player = control.player_id(context)
                    for id in position.roster.names(ability.objects.find(context)) if player else ():
                        yield id, str(player)


def _settle_control(position: Position) -> Position:
    claimed = claims(position)
    borrowed = position.roster.names(board_of(position).tags.get(STATE_BORROWED, 0))
    for id in sorted({*claimed, *borrowed}):
        piece, effects = piece_of(position, id), claimed.get(id, [])
        base: str | None = piece.state.get(BASE_CONTROLLER, piece.controller)
        controller = effects[-1][1] if effects else str(base)
        if all(_is_plain_gift(effect) for effect, _ in effects):
            # With nothing to revert to, the controller says it all.
            position, base = _without_gifts(position, id), None
        if (controller, base) != (piece.controller, piece.state.get(BASE_CONTROLLER)):
            position = _put_under(position, piece, controller, base)
    return position


def _is_plain_gift(effect: Item) -> bool:
    return not isinstance(effect, str) and effect["until"] == "forever" and "while" not in effect


def _without_gifts(position: Position, id: str) -> Position:
    items: list[Item] = []
    for item in timeline_of(position):
        if isinstance(item, str) or "control" not in item or id not in item["objects"]:
            items.append(item)
            continue
        if others := tuple([other for other in item["objects"] if other != id]):
            items.append(Record(item | {"objects": others}))
        if modifications_of(item):
            items.append(Record({key: item[key] for key in item if key != "control"} | {"objects": (id,)}))
    return _with_timeline(position, items)


def _put_under(position: Position, piece: Piece, controller: str, base: str | None) -> Position:
    changes: dict[str, Any] = {"base_controller": base}
    if controller != piece.controller and piece.zone == "battlefield":
        changes |= _COMBAT_KEYS | {"summoning_sick": True}  # 302.6, 506.4
        if EXERTED in piece.state or EXERTED_BY in piece.state:  # only that player's untap step is missed (701.43a)
            exerter = piece.controller if EXERTED in piece.state else piece.state[EXERTED_BY]
            changes |= {EXERTED: exerter == controller, EXERTED_BY: exerter != controller and exerter}
        for attacker in members(position.roster.mask(piece.state.get(BLOCKING, ()))):
            if ATTACKING in position.pieces[attacker].state:
                position = change(position, position.pieces[attacker], {BLOCKED: True})  # 509.1h
        position = end_effects(
            position, lambda each: each["until"] == "control_changes" and piece.id in each["objects"]
        )
    state = piece.state.merged(changes)
    return put(position, Piece(piece.id, piece.card, piece.zone, controller, piece.owner, state, piece.order))
