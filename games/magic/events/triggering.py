"""Find the abilities that happenings trigger, and make them wait."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.edits import change, change_state
from ....model.errors import NotUnderstoodError
from ....model.filters import This
from ....model.records import EMPTY, Record
from ..language.abilities import Ability, Triggered, TriggerEvent
from ..language.compiled import read
from ..state.abilities.replacements import Retrigger
from ..state.abilities.trigger_conditions import (
    AMOUNT,
    ANYTHING_AT_ALL,
    OTHER,
    OWN_DOOR,
    PLAYER,
    SUBJECT,
    Chapter,
    Happening,
    Happens,
    TimesEachTurn,
    UnreadEvent,
    alternatives,
    hears_from,
)
from ..state.indexes.trigger_index import HEARS, triggers_among
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.form import LOST
from ..state.objects.last_known import snapshot
from ..state.objects.trigger_instances import DECLARED, Recollection, lasting_context, named_ids, remember
from .delayed_triggers import Delayed, instruction_of
from .execution import AsRemembered, Stage
from .replacements import in_force, unread_about

_HEARS_ANYTHING = f"hears:{ANYTHING_AT_ALL}"
_NOTHING_DECLARED: Mapping[int, Record] = {}
_DEEDS = {"entering": ("enter", set[str]()), "dying": ("leave", {"to:graveyard"})}


class Firing(NamedTuple):
    """One time that an event occurred: the names it binds, and any unread text on which that depends."""

    bound: dict[str, int]
    uncertainty: str = ""


def is_anything_heard(board: MagicBoard) -> bool:
    return bool(board.tags.get(HEARS) or "delayed" in board.state)


def is_heard(board: MagicBoard, kind: str) -> bool:
    """Say whether anything could trigger on a kind of happening. Ask before building the happenings."""
    tags = board.tags
    return bool(tags.get(f"hears:{kind}") or tags.get(_HEARS_ANYTHING) or "delayed" in board.state)


def occur(
    stage: Stage,
    happenings: Sequence[Happening],
    before: MagicBoard | None = None,
    moved: int = 0,
    declared: Mapping[int, Record] = _NOTHING_DECLARED,
    reader: Stage | None = None,
) -> None:
    """Make the abilities wait that some simultaneous happenings trigger.

    With `before`, they look back in time (CR 603.10) at the board on which the `moved` objects had not yet moved.
    `declared` holds, for objects that have just been spells, how they were cast. A `reader` supplies last known
    information.
    """
    board = board_of(stage) if before is None else before
    listeners = board.tags.get(_HEARS_ANYTHING, 0)
    for kind in {happening.kind for happening in happenings}:
        listeners |= board.tags.get(f"hears:{kind}", 0)
    unlocking = any(happening.kind == "unlock" for happening in happenings)
    for source in sorted(members(listeners), key=board.roster.ids.__getitem__):
        context = board.standpoint(source)
        context = context if reader is None else AsRemembered(context, reader)
        cast = declared.get(source) or board.pieces[source].state
        for key in DECLARED:
            if key in cast:
                setattr(context, key, cast[key])
        for ability in dict.fromkeys(triggers := triggers_among(board.characteristics[source].abilities)):
            events = [e for e in alternatives(ability.event) if hears_from(e, ability.zones, board.pieces[source].zone)]
            heard = [_at_the_door(board, source, ability, each) for each in happenings] if unlocking else happenings
            for firing in _firings(events, context, heard):
                times, firing = _repetitions(board, source, events, firing, happenings)
                for copy in [*range(triggers.count(ability))] * times:
                    memo = _memo(board, context, ability, copy, firing)
                    trigger(stage, ability, _looking_back(memo, board, moved))
    if "delayed" in board.state:
        _fire_delayed(stage, board, happenings, moved)


def _repetitions(
    board: MagicBoard, source: int, events: list[TriggerEvent], firing: Firing, happenings: Sequence[Happening]
) -> tuple[int, Firing]:
    """Return how many times an ability triggers for one firing (603.2d), and the firing with any doubt about that."""
    kinds, times = {event.kind for event in events if isinstance(event, Happens)}, 1
    causes = [each for each in happenings if each.subject >= 0 and firing.bound.get(SUBJECT, 0) >> each.subject & 1]
    try:
        for rule, context in in_force(board, Retrigger, "triggering"):
            kind, notes = _DEEDS[rule.deed]
            subjects = mask_of(each.subject for each in causes if each.kind == kind and notes <= {*each.notes})
            if kind in kinds and rule.holders.select(context, 1 << source) and rule.causes.select(context, subjects):
                if rule.more < 0:
                    return 0, firing
                times += rule.more
    except NotUnderstoodError as error:
        return 1, firing._replace(uncertainty=error.text)
    return times, firing


def _at_the_door(board: MagicBoard, source: int, ability: Triggered, happening: Happening) -> Happening:
    card = board.pieces[source].card
    doors = [face.name for face in read(card).faces if ability in face.abilities] if card else []
    is_own = any(f"door:{door}" in happening.notes for door in doors)
    return happening._replace(notes=(*happening.notes, OWN_DOOR)) if is_own else happening


def _firings(events: Iterable[TriggerEvent], context: Context, happenings: Sequence[Happening]) -> list[Firing]:
    firings: dict[Any, Firing] = {}
    for number, happening in enumerate(happenings):
        bound = _bindings(happening)
        for event in events:
            context.bound = Record(context.bound | bound)
            try:
                times, uncertainty = _times(event, context, happening), ""
            except NotUnderstoodError as error:
                times, uncertainty = 1, error.text
            batched = "all" if isinstance(event, UnreadEvent) else getattr(event, "batched", "")
            for time in range(times):
                key = (batched, getattr(happening, batched, None)) if batched else (number, time)
                firings[key] = _joined(firings.get(key), Firing(bound, uncertainty))
            if times:
                break
    return list(firings.values())


def _times(event: TriggerEvent, context: Context, happening: Happening) -> int:
    if isinstance(event, Happens):
        if not event.matches(context, happening):
            return 0
        return happening.amount if event.each_point else 1
    if isinstance(event, Chapter):
        if happening.kind != "add_counters" or happening.subject != context.source:
            return 0
        note = f"counter:{event.counter}"
        now = context.value(note, context.source) or 0
        return sum(now - happening.amount < n <= now for n in event.numbers) * (note in happening.notes)
    might_be = isinstance(event, UnreadEvent) and {happening.kind, ANYTHING_AT_ALL}.intersection(event.kinds)
    if isinstance(event, UnreadEvent) and might_be and (not event.own or happening.subject == context.source):
        raise NotUnderstoodError(event.text)
    return 0


def _bindings(happening: Happening) -> dict[str, int]:
    parts = ((SUBJECT, happening.subject), (OTHER, happening.other), (PLAYER, happening.player))
    bound = {name: 1 << index for name, index in parts if index >= 0} | {AMOUNT: happening.amount}
    return bound | happening.numbers


def _joined(earlier: Firing | None, firing: Firing) -> Firing:
    if earlier is None:
        return firing
    bound = {name: earlier.bound.get(name, 0) | mask for name, mask in firing.bound.items()}
    return Firing(
        bound | {AMOUNT: earlier.bound[AMOUNT] + firing.bound[AMOUNT]}, earlier.uncertainty or firing.uncertainty
    )


def printed_abilities(board: MagicBoard, source: int, face: str | None) -> tuple[Ability, ...]:
    card = board.pieces[source].card
    if card is None:
        return ()
    faces = read(card).faces
    if card.layout == "split":
        return tuple(ability for each in faces for ability in each.abilities)
    return next((each for each in faces if each.name == face), faces[0]).abilities


def memo_for(board: MagicBoard, source: int, ability: Triggered, copy: int = 0) -> Record:
    """Name one of an object's triggered abilities. `copy` tells identical abilities apart."""
    piece = board.pieces[source]
    face = piece.state.get("face")
    printed = triggers_among(printed_abilities(board, source, face))
    granted = list(triggers_among(board.characteristics[source].abilities))
    for each in printed:
        if each in granted:
            granted.remove(each)
    number = [n for n, each in enumerate((*printed, *granted), 1) if each == ability][copy]
    text = ability.text if number > len(printed) else ""
    keys = {"source": piece.id, "controller": piece.controller, "ability": number, "face": face, "granted": text}
    return EMPTY.merged(keys)


def _memo(board: MagicBoard, context: Context, ability: Triggered, copy: int, firing: Firing) -> Record:
    declared = {key: getattr(context, key) for key in DECLARED}
    remembered = remember(board.roster, firing.bound, (ability.script, ability.condition))
    silencers = (
        each.text for each in board.uncertainties if each.attribute == LOST and each.about >> context.source & 1
    )
    if _may_have_missed_the_first(board, context.source, ability.event):
        firing = firing._replace(uncertainty=f"whether this is the first time this turn: {ability.text}")
    uncertainty = firing.uncertainty or ability.unread or next(silencers, "")
    return memo_for(board, context.source, ability, copy).merged({**declared, **remembered, "doubt": uncertainty})


def _may_have_missed_the_first(board: MagicBoard, source: int, event: TriggerEvent) -> bool:
    counts = isinstance(event, Happens) and event.first_each_turn and event.subject != This()
    return counts and "entered_this_turn" in board.pieces[source].state


def _looking_back(memo: Record, board: MagicBoard, moved: int) -> Record:
    """Add the last known information of what has just moved. The trigger can still find it (CR 400.7e)."""
    ids = named_ids(memo).intersection(board.roster.names(moved))
    known = {id: snapshot(board, board.roster.index[id]) for id in sorted(ids)}
    return memo.merged({"known": Record(memo.get("known", EMPTY) | known)})


def trigger(stage: Stage, ability: Triggered, memo: Record) -> None:
    """Make an ability wait, if its intervening "if" and its limit allow."""
    try:
        if ability.condition is not None and not ability.condition.holds(Recollection(stage.board, memo)):
            return
    except NotUnderstoodError as error:
        memo = memo.merged({"doubt": error.text})
    if _within_limits(stage, ability, memo):
        _wait(stage, memo)


def _within_limits(stage: Stage, ability: Triggered, memo: Record) -> bool:
    source = stage.position.pieces[stage.position.roster.index[memo["source"]]]
    if f"done {memo['ability']}" in source.state.get("times_resolved", ()):
        return False  # "do this only once each turn"
    firsts = (TimesEachTurn(1),) if getattr(ability.event, "first_each_turn", False) else ()
    for limit in firsts or ability.limits:
        if isinstance(limit, TimesEachTurn) and memo["source"] not in memo.get("known", ()):
            piece = stage.position.pieces[stage.position.roster.index[memo["source"]]]
            times, key = piece.state.get("times_triggered", EMPTY), str(memo["ability"])
            if times.get(key, 0) >= limit.most:
                return False
            counted = times.merged({key: times.get(key, 0) + 1})
            stage.position = change(stage.position, piece, {"times_triggered": counted})
    return True


def _wait(stage: Stage, memo: Record) -> None:
    board = board_of(stage)
    for _, clause in unread_about(board, "triggers"):
        memo = memo.merged({"doubt": clause.text})
    stage.position = change_state(stage.position, {"waiting": (*stage.position.state.get("waiting", ()), memo)})
    label = board.label(board.roster.index[memo["source"]])
    verb = "may have triggered" if "doubt" in memo else "triggers"
    stage.tell("triggered", memo["source"], f"An ability of {label} {verb}.")


def _fire_delayed(stage: Stage, board: MagicBoard, happenings: Sequence[Happening], moved: int) -> None:
    pending = [memo for memo in board.state["delayed"] if "dormant" not in memo]
    for memo in pending:
        delayed = instruction_of(board, memo, Delayed)
        firings = _firings(alternatives(delayed.event), lasting_context(board, memo), happenings)
        for firing in firings if delayed.repeats else firings[:1]:
            bound = remember(board.roster, firing.bound, delayed.script)
            more = {key: Record(memo.get(key, EMPTY) | bound[key]) for key in bound}
            _wait(stage, _looking_back(memo.merged({**more, "doubt": firing.uncertainty}), board, moved))
        if firings and not delayed.repeats:
            _forget(stage, memo)


def _forget(stage: Stage, memo: Record) -> None:
    def essence(each: Record) -> Record:
        return each.merged({"gone": (), "known": EMPTY})

    delayed = list(stage.position.state.get("delayed", ()))
    spent = next((each for each in delayed if essence(each) == essence(memo)), None)
    if spent is not None:
        delayed.remove(spent)
        stage.position = change_state(stage.position, {"delayed": tuple(delayed)})
