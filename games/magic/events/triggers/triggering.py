"""Find the abilities that events trigger, and make them wait."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from .....model.bits import members
from .....model.context import Context
from .....model.edits import change, change_state
from .....model.errors import NotUnderstoodError
from .....model.filters import This
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Execution
from ...language.abilities import Ability, Triggered, TriggerEvent
from ...language.compiled import read, read_abilities
from ...language.tags import HEARS_STATE, HEARS_TRIGGER, KEYWORD_READ_AHEAD, STATE_ENTERED_THIS_TURN, SUBTYPE_AURA
from ...language.tokens import own_names, with_tildes
from ...state.abilities.cast_conditions import Paid
from ...state.abilities.replacements import Retrigger
from ...state.abilities.trigger_conditions import (
    AMOUNT,
    ANYTHING_AT_ALL,
    OWN_DOOR,
    PLAYER,
    SUBJECT,
    AtStep,
    Chapter,
    GameEvent,
    OnEvent,
    StateHolds,
    TimesEachTurn,
    UnreadEvent,
    alternatives,
    event_names,
    hears_from,
    step_kind,
)
from ...state.abilities.watching import WATCHES, Watched, as_a_stranger, concerned_by, note_of, watched_by
from ...state.indexes.trigger_index import LISTENS, triggers_among
from ...state.objects.board import MagicBoard, board_of
from ...state.objects.form import ABILITIES_LOST
from ...state.objects.history import count
from ...state.objects.last_known import snapshot
from ...state.objects.trigger_instances import (
    DECLARED,
    InstanceContext,
    live_instances,
    matching_context,
    named_ids,
    remember,
)
from ...state.schema.keys import (
    DELAYED,
    ENTERED_THIS_TURN,
    FACE,
    LEFT_GAME,
    ORDINALS,
    TIMES_RESOLVED,
    TIMES_TRIGGERED,
    UNDERWENT,
    WAITING,
)
from ..execution import LastKnownContext, note, report_unread, update
from ..replacements import in_force, unread_about
from .delayed import Delayed, Instruction, instruction_of, step_in_that_turn, step_of

_HEARS_ANYTHING = f"hears:{ANYTHING_AT_ALL}"
_PAID_APART = frozenset({"replicate", "casualty", "conspire", "squad", "offspring"})
_NOTHING_DECLARED: Mapping[int, Record] = {}


class TriggerMatch(NamedTuple):
    """One time that an event occurred: the names it binds, and any unread text on which that depends."""

    bound: dict[str, int]
    uncertainty: str = ""
    causes: tuple[GameEvent, ...] = ()


def has_any_listener(board: MagicBoard) -> bool:
    return bool(board.tags.get(LISTENS) or DELAYED in board.state)


def has_listeners(board: MagicBoard, kind: str) -> bool:
    """Say whether anything could trigger on a kind of event. Ask before building the events."""
    tags = board.tags
    return bool(tags.get(f"hears:{kind}") or tags.get(_HEARS_ANYTHING) or DELAYED in board.state)


def emit(
    run: Execution,
    game_events: Sequence[GameEvent],
    before: MagicBoard | None = None,
    moved: int = 0,
    declared: Mapping[int, Record] = _NOTHING_DECLARED,
    reader: Execution | None = None,
) -> None:
    """Make the abilities wait that some simultaneous events trigger.

    With `before`, they look back in time (CR 603.10) at the board on which the `moved` objects had not yet moved.
    `declared` holds, for objects that have just been spells, how they were cast. A `reader` supplies last known
    information.
    """
    board = board_of(run) if before is None else before
    listeners = board.tags.get(_HEARS_ANYTHING, 0)
    for kind in {game_event.kind for game_event in game_events}:
        listeners |= board.tags.get(f"hears:{kind}", 0)
    if listeners & board.tags.get(WATCHES, 0):
        _count_watched(run, board, game_events, reader)
    unlocking = any(game_event.kind == "unlock" for game_event in game_events)
    for source in sorted(members(listeners), key=board.roster.ids.__getitem__):
        context = board.standpoint(source)
        context = context if reader is None else LastKnownContext(context, reader)
        cast = declared.get(source) or board.pieces[source].state
        for key in DECLARED:
            if key in cast:
                setattr(context, key, cast[key])
        for ability in dict.fromkeys(triggers := triggers_among(board.characteristics[source].abilities)):
            events = [e for e in alternatives(ability.event) if hears_from(e, ability.zones, board.pieces[source].zone)]
            heard = [_at_the_door(board, source, ability, each) for each in game_events] if unlocking else game_events
            for match in _matches(events, context, heard):
                times, match = _repetitions(board, source, ability, match)
                for copy in [*range(triggers.count(ability))] * times:
                    instance = _instance(board, context, ability, copy, match)
                    if ability.keyword in _PAID_APART and (paid := _own_payment(context, triggers, ability, copy)):
                        if not paid[ability.keyword]:
                            continue
                        instance = instance.merged({"additional": paid})
                    instance = _looking_back(instance, board, moved)
                    if board.tags.get(HEARS_TRIGGER) and match.causes[0].kind == "enter":
                        entrants = board.roster.names(match.bound[SUBJECT])
                        instance = instance.merged({"entrants": entrants})
                    if moved >> source & 1 and not match.bound.get(SUBJECT, 0) >> source & 1:
                        instance = _left_as_well(instance, board, source)
                    trigger(run, ability, instance)
    if DELAYED in board.state:
        _fire_delayed(run, board, game_events, moved)


def _own_payment(context: Context, triggers: Sequence[Triggered], ability: Triggered, copy: int) -> Record:
    """Each of several instances of a keyword triggers on what was paid for it alone (702.56b and the like)."""
    namesakes = [each for each in triggers if each.keyword == ability.keyword]
    number = [n for n, each in enumerate(namesakes, 1) if each == ability][copy]
    name = ability.keyword if number == 1 else f"{ability.keyword} {number}"
    return Record({ability.keyword: Paid((name,)).evaluate(context)}) if len(namesakes) > 1 else EMPTY


def _left_as_well(instance: Record, board: MagicBoard, source: int) -> Record:
    """An ability can find its own card only if it triggered on that card moving, or on its host's (400.7e-f)."""
    is_aura = SUBTYPE_AURA in board.characteristics[source].tags
    return instance if is_aura else instance.merged({"gone": (instance["source"],)})


def _count_watched(run: Execution, board: MagicBoard, events: Sequence[GameEvent], reader: Execution | None) -> None:
    counted = set()
    for source in members(board.tags[WATCHES]):
        for watch, player in product(watched_by(board.characteristics[source].abilities), board.roster.players):
            for holder in (source, -1)[: 1 + as_a_stranger(watch)]:
                context = Context(board, holder, board.roster.index[player])
                if (mark := watch.mark(context)) not in counted:
                    counted.add(mark)
                    _count(run, watch, context if reader is None else LastKnownContext(context, reader), events)


def _count(run: Execution, watch: Watched, context: Context, events: Sequence[GameEvent]) -> None:
    matches = _matches(alternatives(watch.event), context, events)
    if doubt := next((match.uncertainty for match in matches if match.uncertainty), ""):
        report_unread(run, doubt)
    causes = [cause for match in matches for cause in match.causes]
    counted = [cause for cause in causes if concerned_by(watch, cause) < 0]
    times = sum(cause.amount for cause in counted) if watch.total else len(counted)
    note(run, run.position.roster.ids[context.controller], watch.key(context), times)
    for index in {concerned_by(watch, cause) for cause in causes} - {-1}:
        notes = {*run.position.pieces[index].state.get(UNDERWENT, ()), note_of(watch, context)}
        update(run, index, {UNDERWENT: tuple(sorted(notes))})
    for cause in causes if watch.marks else ():
        place = {watch.mark(context): count(run.board, context.controller, watch.key(context))}
        update(
            run, cause.subject, {ORDINALS: run.position.pieces[cause.subject].state.get(ORDINALS, EMPTY).merged(place)}
        )


def fire_state_triggers(run: Execution) -> None:
    """A state trigger does not trigger again while it waits or is on the stack (CR 603.8)."""
    board = board_of(run)
    pending = {(instance["source"], instance.get("ability")) for instance in live_instances(run.position)}
    for source in members(board.tags.get(HEARS_STATE, 0)):
        for ability in triggers_among(board.characteristics[source].abilities):
            if not isinstance(ability.event, StateHolds):
                continue
            instance = instance_for(board, source, ability)
            if (instance["source"], instance["ability"]) in pending:
                continue
            try:
                if ability.event.condition.holds(board.standpoint(source)):
                    trigger(run, ability, instance)
            except NotUnderstoodError as error:
                trigger(run, ability, instance.merged({"doubt": error.text}))


def fire_delayed_states(run: Execution) -> None:
    """A delayed ability may wait for a state, such as that its controller no longer has some permanent."""
    board = board_of(run)
    for instance in board.state[DELAYED]:
        events = () if "dormant" in instance else alternatives(instruction_of(board, instance, Delayed).event)
        states = [event.condition for event in events if isinstance(event, StateHolds)]
        if any(state.holds(matching_context(board, instance)) for state in states):
            _wait(run, instance)
            _forget(run, instance)


def _repetitions(board: MagicBoard, source: int, ability: Triggered, match: TriggerMatch) -> tuple[int, TriggerMatch]:
    """Return how many times an ability triggers for one match (603.2d), and the match with any doubt about that."""
    times = 1
    try:
        for rule, context in in_force(board, Retrigger, "triggering"):
            causes = [each._replace(kind=each.kind.removesuffix("_with")) for each in match.causes]
            is_caused = rule.cause is None or _matches(alternatives(rule.cause), context, causes)
            if is_caused and rule.keyword in ("", ability.keyword) and rule.holders.select(context, 1 << source):
                if rule.more < 0:
                    return 0, match
                times += rule.more
    except NotUnderstoodError as error:
        return 1, match._replace(uncertainty=error.text)
    return times, match


def _at_the_door(board: MagicBoard, source: int, ability: Triggered, game_event: GameEvent) -> GameEvent:
    card = board.characteristics[source].form.card
    doors = [face.name for face in read(card).faces if ability in face.abilities] if card else []
    is_own = any(f"door:{door}" in game_event.notes for door in doors)
    return game_event._replace(notes=(*game_event.notes, OWN_DOOR)) if is_own else game_event


def _matches(events: Iterable[TriggerEvent], context: Context, game_events: Sequence[GameEvent]) -> list[TriggerMatch]:
    matches: dict[Any, TriggerMatch] = {}
    least: dict[Any, int] = {}
    for number, game_event in enumerate(game_events):
        bound = event_names(game_event)
        for event in events:
            context.bound = Record(context.bound | bound)
            try:
                times, uncertainty = _times(event, context, game_event), ""
            except NotUnderstoodError as error:
                times, uncertainty = 1, error.text
            batched = "all" if isinstance(event, UnreadEvent) else getattr(event, "batched", "")
            for time in range(times):
                key = (batched, getattr(game_event, batched, None)) if batched else (number, time)
                matches[key] = _joined(matches.get(key), TriggerMatch(bound, uncertainty, (game_event,)))
                least[key] = getattr(event, "at_least", 0)
            if times:
                break
    return [match for key, match in matches.items() if match.bound[AMOUNT] >= least[key] or not least[key]]


def _times(event: TriggerEvent, context: Context, game_event: GameEvent) -> int:
    if isinstance(event, OnEvent):
        if not event.matches(context, game_event):
            return 0
        return game_event.amount if event.each_point else 1
    if isinstance(event, AtStep):
        return int(event.matches(context, game_event))
    if isinstance(event, Chapter):
        if game_event.kind != "add_counters" or game_event.subject != context.source:
            return 0
        note = f"counter:{event.counter}"
        now = context.value(note, context.source) or 0
        if context.having(KEYWORD_READ_AHEAD, context.having(STATE_ENTERED_THIS_TURN, 1 << context.source)):
            return (now in event.numbers) * (note in game_event.notes)  # 702.155a
        return sum(now - game_event.amount < n <= now for n in event.numbers) * (note in game_event.notes)
    might_be = isinstance(event, UnreadEvent) and {game_event.kind, ANYTHING_AT_ALL}.intersection(event.kinds)
    if isinstance(event, UnreadEvent) and might_be and (not event.own or game_event.subject == context.source):
        raise NotUnderstoodError(event.text)
    return 0


def _joined(earlier: TriggerMatch | None, match: TriggerMatch) -> TriggerMatch:
    if earlier is None:
        return match
    bound = {name: earlier.bound.get(name, 0) | mask for name, mask in match.bound.items()}
    bound[AMOUNT] = earlier.bound[AMOUNT] + match.bound[AMOUNT]
    return TriggerMatch(bound, earlier.uncertainty or match.uncertainty, earlier.causes + match.causes)


def printed_abilities(board: MagicBoard, source: int, face: str | None) -> tuple[Ability, ...]:
    card = board.pieces[source].card
    if card is None:
        return ()
    faces = read(card).faces
    if card.layout == "split":
        return tuple(ability for each in faces for ability in each.abilities)
    return next((each for each in faces if each.name == face), faces[0]).abilities


def instance_for(board: MagicBoard, source: int, ability: Triggered, copy: int = 0) -> Record:
    """Name one of an object's triggered abilities. `copy` tells identical abilities apart."""
    piece = board.pieces[source]
    face = piece.state.get(FACE)
    printed = triggers_among(printed_abilities(board, source, face))
    granted = list(triggers_among(board.characteristics[source].abilities))
    for each in printed:
        if each in granted:
            granted.remove(each)
    number = [n for n, each in enumerate((*printed, *granted), 1) if each == ability][copy]
    form = board.characteristics[source].form
    names = own_names(form.name, "legendary" in form.supertypes) if form.name and number > len(printed) else ()
    text = with_tildes(ability.text, names) if number > len(printed) else ""  # it may not keep a name that it copies
    keys = {"source": piece.id, "controller": piece.controller, "ability": number, "face": face, "granted": text}
    return EMPTY.merged(keys)


def _instance(board: MagicBoard, context: Context, ability: Triggered, copy: int, match: TriggerMatch) -> Record:
    declared = {key: getattr(context, key) for key in DECLARED}
    remembered = remember(board.roster, match.bound, (ability.script, ability.condition))
    silencers = (
        each.text
        for each in board.uncertainties
        if each.attribute == ABILITIES_LOST and each.about >> context.source & 1
    )
    if _may_have_missed_the_first(board, context.source, ability.event):
        match = match._replace(uncertainty=f"whether this is the first time this turn: {ability.text}")
    uncertainty = match.uncertainty or ability.unread or next(silencers, "")
    return instance_for(board, context.source, ability, copy).merged({**declared, **remembered, "doubt": uncertainty})


def _may_have_missed_the_first(board: MagicBoard, source: int, event: TriggerEvent) -> bool:
    counts = isinstance(event, OnEvent) and event.first_each_turn and event.subject != This()
    return counts and ENTERED_THIS_TURN in board.pieces[source].state


def _looking_back(instance: Record, board: MagicBoard, moved: int) -> Record:
    """Add the last known information of what has just moved. The trigger can still find it (CR 400.7e)."""
    ids = named_ids(instance).intersection(board.roster.names(moved))
    known = {id: snapshot(board, board.roster.index[id]) for id in sorted(ids)}
    return instance.merged({"known": Record(instance.get("known", EMPTY) | known)})


def trigger(run: Execution, ability: Triggered, instance: Record) -> None:
    """Make an ability wait, if its intervening "if" and its limit allow."""
    try:
        if ability.condition is not None and not ability.condition.holds(InstanceContext(run.board, instance)):
            return
    except NotUnderstoodError as error:
        instance = instance.merged({"doubt": error.text})
    if _within_limits(run, ability, instance):
        _wait(run, instance)


def _within_limits(run: Execution, ability: Triggered, instance: Record) -> bool:
    source = run.position.pieces[run.position.roster.index[instance["source"]]]
    if f"done {instance['ability']}" in source.state.get(TIMES_RESOLVED, ()):
        return False  # "do this only once each turn"
    firsts = (TimesEachTurn(1),) if getattr(ability.event, "first_each_turn", False) else ()
    for limit in firsts or ability.limits:
        if isinstance(limit, TimesEachTurn) and instance["source"] not in instance.get("known", ()):
            piece = run.position.pieces[run.position.roster.index[instance["source"]]]
            times, key = piece.state.get(TIMES_TRIGGERED, EMPTY), str(instance["ability"])
            if times.get(key, 0) >= limit.most:
                return False
            counted = times.merged({key: times.get(key, 0) + 1})
            run.position = change(run.position, piece, {TIMES_TRIGGERED: counted})
    return True


def _wait(run: Execution, instance: Record) -> None:
    board = board_of(run)
    if LEFT_GAME in board.pieces[board.roster.index[instance["controller"]]].state:
        return  # 800.4d
    for _, clause in unread_about(board, "triggers"):
        instance = instance.merged({"doubt": clause.text})
    run.position = change_state(run.position, {WAITING: (*run.position.state.get(WAITING, ()), instance)})
    label = board.label(board.roster.index[instance["source"]])
    verb = "may have triggered" if "doubt" in instance else "triggers"
    run.tell("triggered", instance["source"], f"An ability of {label} {verb}.")


def _fire_delayed(run: Execution, board: MagicBoard, game_events: Sequence[GameEvent], moved: int) -> None:
    for instance in board.state[DELAYED]:
        if "dormant" in instance:
            _fire_at_step(run, board, instance, game_events)
            continue
        delayed = instruction_of(board, instance, Delayed)
        matches = _matches(alternatives(delayed.event), matching_context(board, instance), game_events)
        for match in matches if delayed.repeats else matches[:1]:
            bound = remember(board.roster, match.bound, delayed.script)
            more = {key: Record(instance.get(key, EMPTY) | bound[key]) for key in bound}
            _wait(run, _looking_back(instance.merged({**more, "doubt": match.uncertainty}), board, moved))
        if matches and not delayed.repeats:
            _forget(run, instance)


def _fire_at_step(run: Execution, board: MagicBoard, instance: Record, game_events: Sequence[GameEvent]) -> None:
    if not game_events[0].kind.startswith(step_kind("")):
        return
    step = step_in_that_turn(board, instance) if "turn" in instance else step_of(instance)
    if step and step.uncertain and instance.get("instruction") and instance["source"] in board.roster.index:
        whose = getattr(instruction_of(board, instance, Instruction), "whose", None)
        step = step if whose is None else AtStep(step.steps, whose, step.text)
    matches = _matches((step,) if step else (), matching_context(board, instance), game_events)
    if not matches:
        return
    if instance["source"] not in board.roster.index:
        raise NotUnderstoodError(f"a delayed ability of {instance['source']}, which the position does not have")
    instruction = instruction_of(board, instance, Instruction)
    if not getattr(instruction, "repeats", False):
        _forget(run, instance)
    player = remember(board.roster, {PLAYER: matches[0].bound[PLAYER]}, instruction)["objects"]
    objects = Record(player | instance.get("objects", EMPTY))
    _wait(run, instance.merged({"dormant": None, "objects": objects, "doubt": matches[0].uncertainty}))


def trigger_inherent(run: Execution, player: int, number: int, text: str) -> None:
    """Make an ability wait that the rules give and that has no source, as the monarch's do. Its player stands in."""
    name = run.position.roster.ids[player]
    _wait(run, Record(source=name, controller=name, ability=number, granted=text))


def trigger_as_if_granted(
    run: Execution, source: int, number: int, text: str, game_events: Sequence[GameEvent]
) -> None:
    """Let some events trigger an ability that the rules give an object. It is numbered after the object's own."""
    board = board_of(run)
    (ability,) = triggers_among(read_abilities(text))
    piece, number = board.pieces[source], number + len(triggers_among(board.characteristics[source].abilities))
    instance = Record(source=piece.id, controller=piece.controller, ability=number, granted=text)
    for match in _matches(alternatives(ability.event), board.standpoint(source), game_events):
        _wait(run, instance.merged({**remember(board.roster, match.bound, ability.script), "doubt": match.uncertainty}))


def _forget(run: Execution, instance: Record) -> None:
    def essence(each: Record) -> Record:
        return each.merged({"gone": (), "known": EMPTY})

    delayed = list(run.position.state.get(DELAYED, ()))
    spent = next((each for each in delayed if essence(each) == essence(instance)), None)
    if spent is not None:
        delayed.remove(spent)
        run.position = change_state(run.position, {DELAYED: tuple(delayed)})
