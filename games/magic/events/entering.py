"""How permanents enter the battlefield (CR 614.12)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from ....model.amounts import ChosenX, Number
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..language.abilities import Unread
from ..language.tags import (
    KEYWORD_COMPLEATED,
    READS_CASTS,
    READS_LINKS,
    REPLACES_ENTERING,
    REPLACES_ITSELF,
    STATE_DAMAGED,
    SUBTYPE_AURA,
    SUBTYPE_SAGA,
    ZONE_BATTLEFIELD,
    ZONE_GRAVEYARD,
    ZONE_PLAYER,
)
from ..language.tokens import plain
from ..language.vocabulary import BASIC_LAND_TYPES, CARD_TYPES, COLORS, CREATURE_TYPES, SUBTYPES_OF
from ..state.abilities.copying import BecomeCopy, EntersWithCounters, copy_of
from ..state.abilities.modifications import Grant
from ..state.abilities.replacements import (
    AsEnters,
    AsTurnedUp,
    EntersAsCopy,
    OthersEnter,
    Replacement,
)
from ..state.abilities.trigger_conditions import SUBJECT, GameEvent, fits
from ..state.abilities.watching import WATCHES, as_a_stranger, watched_by
from ..state.declaring.targeting import may_attach
from ..state.indexes.trigger_index import entrances_among
from ..state.objects.board import MagicBoard, board_of
from ..state.objects.receipts import reads_receipt
from ..state.objects.trigger_instances import DECLARED, InstanceContext
from ..state.schema.keys import (
    ATTACHED_TO,
    ATTACKING,
    CAME_FROM,
    CHOSEN,
    COUNTERS,
    DAMAGED_BY,
    ENTERED_ATTACKING,
    LINKS_KNOWN,
    RECEIPT,
    REPLACEMENTS,
    TAPPED,
    THIS_TURN,
    TIME_OF_DAY,
    WILL_ENTER,
)
from ..state.timeline import durations, zones
from .day_and_night import set_time_of_day
from .execution import RuleExecution, by_id, narrate, note, note_each, report_unread, update
from .replacements import (
    check_unread_replacements,
    exempt,
    in_force,
    replaced_amount,
    use_up,
)
from .triggers.announcements import doors_opened
from .triggers.triggering import emit, has_listeners

_OPTIONS = {
    "color": tuple(COLORS.values()),
    "creature_type": tuple(sorted(CREATURE_TYPES)),
    "land_type": tuple(BASIC_LAND_TYPES),
    "card_type": tuple(sorted(CARD_TYPES)),
    "planeswalker_type": tuple(sorted(SUBTYPES_OF["planeswalker"])),
}


class Arrival(NamedTuple):
    """Permanents that have entered, the position before they did, and the events that abilities have yet to see."""

    before: Position
    entered: int
    game_events: list[GameEvent]
    added_by: tuple[tuple[int, Replacement], ...] = ()  # the effects that have added tokens to this event


def mask_of_arrivals(arrivals: Iterable[Arrival]) -> int:
    return reduce(or_, [arrival.entered for arrival in arrivals], 0)


def finds_a_host(run: Execution, index: int) -> bool:
    """Attach a new Aura, and say whether it may exist. Anything else that can't be attached stays loose (301.5e)."""
    board = board_of(run)
    host, is_aura = board.pieces[index].state.get(ATTACHED_TO), SUBTYPE_AURA in board.characteristics[index].tags
    if host is None:
        host = choose_host(run, index, board.controller_of(index)) if is_aura else None
    elif not may_attach(board, index, board.roster.index[host]):
        host = None
    run.position = zones.attach(run.position, run.position.pieces[index], host)
    return host is not None or not is_aura


def choose_host(run: Execution, aura: int, player: int) -> str | None:
    """Let a player choose what an Aura enchants as it enters, if anything can be chosen (303.4f)."""
    board = board_of(run)
    present = board.tags.get(ZONE_BATTLEFIELD, 0) | board.tags[ZONE_PLAYER] | board.tags.get(ZONE_GRAVEYARD, 0)
    hosts = board.roster.names(mask_of(host for host in members(present) if may_attach(board, aura, host)))
    prompt = f"Choose what {board.label(aura)} enchants"
    return str(run.choose(player, "attach", prompt, Listed(hosts))) if hosts else None


def finish_entering(run: Execution, before: Position, entered: int, tapped: bool, counters: Mapping[str, int]) -> None:
    """Apply whatever changes how permanents enter, then let abilities trigger.

    They are already on the battlefield, which shows the abilities and characteristics that they will have there.
    Conditions and amounts are read from the position `before`.
    """
    together = entered | mask_of_arrivals(getattr(run, "arrivals", None) or ())
    copied = _become_copies(run, before, entered, together)
    entered &= run.board.tags.get(ZONE_BATTLEFIELD, 0)
    board = board_of(run)
    check_unread_replacements(run, "enter", entered)
    others = _rules_of_others(board, together)
    game_events = []
    for index in by_id(run.position, entered):
        origin = before.pieces[index] if index < len(before.pieces) else None
        own = _own_entrances(board, index, origin) + copied.get(index, [])
        if others and _chooses_what_it_is(board, index, own):
            _choose(run, index, own.pop(0))
            others = _rules_of_others(board_of(run), together)
        applying = [(rule, context) for rule, context in others if fits(rule.objects, context, index)]
        ways: list[tuple[AsEnters, Context]] = [(rule.how, context) for rule, context in applying]
        if own:
            execution = _scene(run, before, board.pieces[index], origin)
            ways += [(how, execution) for how in own]
        untapped = any(rule.untapped for rule, _ in applying)
        received = _apply(run, index, ways, tapped, untapped, counters, together)
        _start_records(run, board, index, origin)
        _report(run, board, index)
        player, host = (
            board.controller_of(index),
            board.roster.index.get(board.pieces[index].state.get(ATTACHED_TO, ""), -1),
        )
        notes: tuple[str, ...] = (f"from:{origin.zone}",) if origin else ()
        notes += ("played",) if isinstance(run, RuleExecution) and run.source == index else ()
        game_events += [GameEvent("enter", index, player, host, 1, notes)]
        if doors := doors_opened(EMPTY, board.pieces[index].state):
            game_events.append(GameEvent("unlock", index, player, notes=doors))
        game_events += [] if origin else [GameEvent("create", index, player, amount=1)]
        game_events += [GameEvent("add_counters", index, player, -1, n, (f"counter:{k}",)) for k, n in received.items()]
    arrivals = getattr(run, "arrivals", None)
    if arrivals is None:
        announce_arrivals(run, [Arrival(before, entered, game_events)])
    else:
        arrivals.append(Arrival(before, entered, game_events))


def _chooses_what_it_is(board: MagicBoard, index: int, own: list[AsEnters]) -> bool:
    """Say whether a choice must come first, because it settles which other effects apply (616.2)."""
    return len(own) == 1 and own[0].chooses in _OPTIONS and any(each.about >> index & 1 for each in board.uncertainties)


def _rules_of_others(board: MagicBoard, entering: int) -> list[tuple[OthersEnter, Context]]:
    return [each for each in in_force(board, OthersEnter, "enter") if not entering >> max(each[1].source, 0) & 1]


def _start_records(run: Execution, board: MagicBoard, index: int, origin: Piece | None) -> None:
    """Say of a new permanent what a file need not: that it has exiled nothing, and had no mana spent on it."""
    characteristics = board.characteristics[index]
    if ATTACKING in board.pieces[index].state:
        update(run, index, {ENTERED_ATTACKING: True})
    if READS_LINKS in characteristics.tags:
        update(run, index, {LINKS_KNOWN: True})
    if WATCHES in characteristics.tags and (origin is None or origin.zone != STACK):
        _restart_counts(run, board, index)
    for hurt in members(board.tags.get(STATE_DAMAGED, 0)) if origin is not None else ():
        dealers = run.position.pieces[hurt].state.get(DAMAGED_BY, ())  # it is no longer the object that did that
        update(run, hurt, {DAMAGED_BY: tuple([id for id in dealers if id != board.roster.ids[index]])})
    was_cast = origin is not None and origin.zone == STACK
    if origin is not None and board.tags.get(READS_CASTS):
        update(run, index, {CAME_FROM: origin.zone})
    if not was_cast and (board.tags.get(READS_CASTS) or reads_receipt(characteristics.abilities)):
        update(run, index, {RECEIPT: Record(mana="")})


def _restart_counts(run: Execution, board: MagicBoard, index: int) -> None:
    for watch in filter(as_a_stranger, watched_by(board.characteristics[index].abilities)):
        own, strangers = (watch.key(Context(board, holder, 0)) for holder in (index, -1))
        for player in range(len(board.roster.players)):
            counts = run.position.pieces[player].state.get(THIS_TURN, EMPTY)
            update(run, player, {THIS_TURN: counts.merged({own: counts.get(strangers, 0)})})


def _become_copies(run: Execution, before: Position, entered: int, together: int) -> dict[int, list[AsEnters]]:
    """Apply copy effects first (616.1c). Return what else they say of how each permanent enters."""
    board, ways = board_of(run), dict[int, list[AsEnters]]()
    imposed = [each for each in _rules_of_others(board, together) if each[0].how.copies is not None]
    for index in by_id(run.position, entered if imposed else entered & board.tags.get(REPLACES_ITSELF, 0)):
        models = [(rule.how.copies, at) for rule, at in imposed if rule.how.copies and fits(rule.objects, at, index)]
        for model, context in models[-1:]:
            if isinstance(context, InstanceContext) and not model.find(context):
                raise NotUnderstoodError("what the object to be copied last was")
            for original in members(model.find(context))[:1]:
                _copy(run, board_of(run).standpoint(index), index, copy_of(context, original))
        applied: list[EntersAsCopy] = []
        while how := next(
            (a for a in board_of(run).characteristics[index].abilities if type(a) is EntersAsCopy and a not in applied),
            None,
        ):
            applied.append(how)
            ways[index] = _offer_to_copy(run, before, index, how, together) or ways.get(index, [])
        if SUBTYPE_AURA in board_of(run).characteristics[index].tags and not finds_a_host(run, index):
            run.position = zones.move(run.position, run.position.pieces[index], "graveyard")  # 303.4g
    return ways


def _offer_to_copy(run: Execution, before: Position, index: int, how: EntersAsCopy, entering: int) -> list[AsEnters]:
    """Nothing can copy what enters along with it (CR 614.12a)."""
    was_cast = index < len(before.pieces) and before.pieces[index].zone == STACK
    if not was_cast and reads_receipt((how,)):
        update(run, index, {RECEIPT: Record(mana="")})
    board = board_of(run)
    context = board.standpoint(index)
    context.x = before.pieces[index].state.get("x", 0) if index < len(before.pieces) else 0
    originals = Listed((*board.roster.names(how.originals.find(context) & ~entering), None))
    chosen = run.choose(context.controller, "copy", f"Choose what {board.label(index)} copies", originals)
    if chosen is None:
        return []
    if how.then is not None:
        how.then.follow(run, context, {SUBJECT: 1 << board.roster.index[chosen]})
    _copy(run, context, index, copy_of(context, board.roster.index[chosen], how.exceptions))
    now = board_of(run).standpoint(index)
    extras = [
        each for each in how.exceptions if isinstance(each, EntersWithCounters) and fits(each.quality, now, index)
    ]
    return [AsEnters(how.tapped, tuple([lot for each in extras for lot in each.counters]))]


def _copy(run: Execution, context: Context, index: int, copying: BecomeCopy) -> None:
    run.position = durations.add(run.position, context, 1 << index, (copying,), "forever")
    update(run, index, {COUNTERS: zones.starting_counters(board_of(run).characteristics[index].form)})


def _own_entrances(board: MagicBoard, index: int, origin: Piece | None) -> list[AsEnters]:
    characteristics = board.characteristics[index]
    form = characteristics.form
    ways = entrances_among(characteristics.abilities) if REPLACES_ENTERING in characteristics.tags else []
    if "planeswalker" in form.types and form.card and form.card.faces[form.face].fields.get("loyalty") == "X":
        ways.append(AsEnters(counters=(("loyalty", ChosenX()),)))  # 107.3m
    if "battle" in form.types and form.card and "defense" not in form.card.faces[form.face].fields:
        raise NotUnderstoodError(f"the defense of {form.name}, which its card file does not give")
    if origin is not None and WILL_ENTER in origin.state:
        ways.append(_as_said(origin.state[WILL_ENTER]))
    return ways


def _as_said(manner: Record) -> AsEnters:
    return AsEnters(TAPPED in manner, tuple([(kind, Number(n)) for kind, n in manner.items() if kind != TAPPED]))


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
    entering: int,
) -> dict[str, int]:
    """Return the counters that it enters with."""
    board = board_of(run)
    printed = board.pieces[index].state.get(COUNTERS, EMPTY)
    counters = dict(printed)
    additions = [*given.items(), *([("lore", 1)] if SUBTYPE_SAGA in board.characteristics[index].tags else [])]
    for how, context in ways:
        if (how.when is None or how.when.holds(context)) and not _avoided(run, index, how):
            if how.procedure is not None:
                names = how.procedure.follow(
                    run, context if context.source >= 0 else board.standpoint(index), {}, entering
                )
                how = _as_said(names.get(WILL_ENTER, EMPTY))
                _keep_choices(run, index, names)
            if how.changes:
                run.position = durations.add(run.position, context, 1 << index, how.changes, "forever")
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
    if KEYWORD_COMPLEATED in board.characteristics[index].tags and "loyalty" in counters:  # 702.150a
        counters["loyalty"] -= min(board.pieces[index].state.get(RECEIPT, EMPTY).get("life", 0), counters["loyalty"])
    received = EMPTY.merged(
        {
            kind: replaced_amount(run, "counters", index, n, kind, board.controller_of(index), entering)
            for kind, n in counters.items()
            if n
        }
    )
    if tapped and not untapped:
        update(run, index, {TAPPED: True})
    if received != printed:
        update(run, index, {COUNTERS: received})
    return received


def _keep_choices(run: Execution, index: int, names: Mapping[str, Any]) -> None:
    """Store the words and the player that were chosen as a permanent entered, for its other abilities."""
    chosen = {
        name.removeprefix("chosen ").removeprefix("basic ").replace(" ", "_"): value
        for name, value in names.items()
        if name.startswith("chosen ") and isinstance(value, str)
    }
    chosen |= {"devoured": str(names.get("sacrificed", 0).bit_count())} if _asks_what_it_devoured(run, index) else {}
    chosen |= {"paid": str(names["the amount paid"])} if "the amount paid" in names else {}
    for player in run.position.roster.names(names.get("chosen player", 0)):
        chosen["player"] = player
    update(run, index, {CHOSEN: run.position.pieces[index].state.get(CHOSEN, EMPTY).merged(chosen)})


def _asks_what_it_devoured(run: Execution, index: int) -> bool:
    return any("devoured" in plain(each.text) for each in board_of(run).characteristics[index].abilities)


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
    if key == "nonbasic_land_name":
        key, options = "name", card_names(board, "Basic", having="Land")
    elif key == "second_color":
        options = tuple([color for color in _OPTIONS["color"] if color != piece.state[CHOSEN]["color"]])
    elif key.endswith("name"):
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


def card_names(board: MagicBoard, *lacking: str, having: str = "") -> tuple[str, ...]:
    """Return the card names in the game, and then one that stands for all the others."""
    faces = [face for piece in board.pieces if piece.card and not piece.card.inline for face in piece.card.faces]
    faces = [face for face in faces if having in face.type_line]
    names = {face.name for face in faces if not any(word and word in face.type_line for word in lacking)}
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


def announce_arrivals(run: Execution, arrivals: Sequence[Arrival]) -> None:
    """Let abilities trigger on permanents that entered at one time."""
    if not arrivals:
        return
    earlier, entered = board_of(arrivals[0].before), mask_of_arrivals(arrivals)
    game_events = [game_event for arrival in arrivals for game_event in arrival.game_events]
    origins = {index: earlier.pieces[index] for index in members(entered & earlier.everything)}
    for piece in origins.values():
        if piece.zone == "graveyard":
            note(run, piece.owner, "cards_left_graveyard")
    if origins and has_listeners(earlier, "depart"):
        notes = {index: (f"from:{piece.zone}", "to:battlefield") for index, piece in origins.items()}
        emit(run, [GameEvent("depart", i, earlier.controller_of(i), -1, 1, notes[i]) for i in origins], earlier)
    if REPLACEMENTS in run.position.state:
        _use_up_entrances(run, entered)
    board = board_of(run)
    silent = exempt(board, "entry_triggers", entered)
    heard = [
        h for h in game_events if has_listeners(board, h.kind) and not (h.kind == "enter" and silent >> h.subject & 1)
    ]
    if heard:
        emit(run, heard, declared={i: piece.state for i, piece in origins.items() if piece.zone == STACK})


def _use_up_entrances(run: Execution, entered: int) -> None:
    for rule, context in in_force(board_of(run), OthersEnter, "enter"):
        if rule.once and isinstance(context, InstanceContext) and rule.objects.select(context, entered):
            use_up(run, context)


def finish_turning_up(run: Execution, index: int, x: int = 0) -> None:
    """Follow the abilities that apply as a permanent is turned face up (614.1e)."""
    board = board_of(run)
    for ability in board.characteristics[index].abilities:
        if isinstance(ability, AsTurnedUp):
            standpoint = board.standpoint(index)
            standpoint.x = x
            ability.procedure.follow(run, standpoint, {})
        elif isinstance(ability, Unread) and "turned face up" in ability.text:
            report_unread(run, ability.text)
