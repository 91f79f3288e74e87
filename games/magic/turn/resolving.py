"""The steps of resolving a spell or ability (608)."""

from ....model.abilities import Mode, Script
from ....model.bits import members
from ....model.edits import fresh_id, put
from ....model.errors import NotUnderstoodError
from ....model.position import STACK, Piece, Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Chooser, Execution
from ..effects.execution import MagicExecution
from ..effects.merging import merge
from ..events import actions
from ..events.execution import update
from ..events.libraries import shuffle
from ..events.stack_entries import after_arrival, arrival
from ..events.state_based import ascend
from ..events.triggers.triggering import emit, printed_abilities
from ..events.triggers.waiting import ability_of, bindings_of
from ..language.abilities import Ability
from ..language.tags import (
    KEYWORD_ASCEND,
    KEYWORD_REBOUND,
    STATE_ATTACHED,
    STATE_TOKEN,
    SUBTYPE_AURA,
    SUBTYPE_SAGA,
    ZONE_BATTLEFIELD,
)
from ..language.vocabulary import PERMANENT_TYPES
from ..state.abilities.modifications import Grant
from ..state.abilities.scripts import keywords
from ..state.abilities.trigger_conditions import Chapter, GameEvent
from ..state.declaring.stack_destination import face_cast, stack_exit
from ..state.indexes.trigger_index import final_chapter
from ..state.objects.board import board_of
from ..state.objects.receipts import spent_objects
from ..state.schema.keys import EXILED_BY, LAST_KNOWN, RECEIPT, RULES, TRIGGER, WAITING
from ..state.timeline import durations, zones

_ON_THE_BATTLEFIELD = ("evoke", "blitz", "dash", "warp", "offspring", "squad", "sunburst", "riot", "devour")


def begin(position: Position, entry: Piece, chooser: Chooser | None) -> MagicExecution:
    run = MagicExecution(position, entry, chooser)
    if "source" in entry.state or RECEIPT in entry.state:
        _recall_the_past(run)
    return run


def _recall_the_past(run: MagicExecution) -> None:
    """Take up what the entry remembers of its source, its costs and the event that triggered it."""
    state, roster = run.entry.state, run.position.roster
    instance = state.get(TRIGGER, EMPTY)
    paid = spent_objects(run.position, run.entry) if RECEIPT in state else {}
    run.bound = paid | bindings_of(run)
    if "counters" in state.get(RECEIPT, EMPTY):
        run.bound.setdefault("that much", state[RECEIPT]["counters"])
    known = dict(instance.get("known", EMPTY))
    if LAST_KNOWN in state:
        known.setdefault(state["source"], state[LAST_KNOWN])
    for id, snapshot in known.items():
        if id in roster.index:
            run.recall(roster.index[id], snapshot)
    # An effect can find an object that its own cost moved (400.7j).
    findable = sum(paid.values()) & ~run.zone("battlefield")
    source = (state["source"],) if state.get("source") in state.get("departed", ()) else ()
    if source and _fell_off(known.get(source[0], EMPTY).get("tags", ())):
        findable |= roster.mask(source) & run.zone("graveyard")  # 400.7f
    run.stale = roster.mask((*source, *instance.get("gone", ()))) & ~findable


def _fell_off(tags: tuple[str, ...]) -> bool:
    return SUBTYPE_AURA in tags and ZONE_BATTLEFIELD in tags and STATE_ATTACHED not in tags


def outlasts_targets(run: Execution) -> bool:
    """A bestowed or mutating spell whose target is illegal resolves as a creature spell (608.3b)."""
    return run.alternative in ("bestow", "mutate") and "source" not in run.entry.state


def finish(run: MagicExecution, script: Script, failed: bool) -> None:
    entry = run.entry
    label = run.board.label(run.position.roster.index[entry.id])
    if WAITING in run.position.state:
        _mention_waiting(run)
    if not failed:
        run.tell("resolves", entry.id, f"{label} resolves.")
        _perform(run, script)
    elif run.position.state.get(RULES) == "classic":
        run.tell("countered", entry.id, f"{label} is countered, because all its targets are illegal (413.2a).")
    else:
        run.tell("failed", entry.id, f"{label} does not resolve, because all its targets are illegal (608.2b).")
    if not failed and TRIGGER in entry.state and run.board.tags.get("hears:final_chapter"):
        _announce_final_chapter(run)
    _leave_the_stack(run, failed)
    actions.prepare_priority(run, run.position.active)
    for instance in run.position.state.get(WAITING, ()):
        if "unapplied" in instance:
            raise NotUnderstoodError(instance.get("doubt", "text that was not applied"))


def _announce_final_chapter(run: MagicExecution) -> None:
    board, instance = board_of(run), run.entry.state[TRIGGER]
    event = ability_of(board, instance).event
    if isinstance(event, Chapter) and event.counter == "lore":
        final = final_chapter(printed_abilities(board, run.source, instance.get("face")))
        if final in event.numbers and (
            len(event.numbers) > 1
            or run.source not in members(board.tags.get(SUBTYPE_SAGA, 0) & run.zone("battlefield"))
        ):
            raise NotUnderstoodError("whether that was the final chapter ability of a Saga that is still there")
        if final in event.numbers:
            emit(run, [GameEvent("final_chapter", run.source, run.controller)])


def _mention_waiting(run: MagicExecution) -> None:
    """Resolving skips the passing of priority, and with it the declaring of triggers (117.5). Say so."""
    for source in dict.fromkeys(instance["source"] for instance in run.position.state[WAITING]):
        run.tell("waiting", source, f"A trigger of {source} still waits; in a game it would have resolved first.")


def _perform(run: MagicExecution, script: Script) -> None:
    if run.source < 0:
        _stand_in_for_source(run)
    if RECEIPT in run.entry.state:
        _recall_what_was_spent(run)
    watched = 1 << run.source if run.source >= 0 else 0
    for slot in run.targets:
        watched |= slot
    run.remember(watched)
    if run.board.tags.get(KEYWORD_ASCEND, 0) >> run.position.roster.index[run.entry.id] & 1:
        ascend(run, run.controller)
    for mode, first_slot in script.parts(run.modes):
        run.first_slot = first_slot
        if "distribution" not in run.entry.state:
            _share_by_default(run, mode)
        mode.effect.perform(run)


def _share_by_default(run: MagicExecution, mode: Mode) -> None:
    """A file may leave out the distribution of a stack entry when one target takes it all."""
    for slot, ids in zip(mode.slots, run.entry.state.get("targets", ())[run.first_slot :], strict=False):
        total = slot.in_force(run).divides
        if total is not None and len(ids) > 1:
            raise NotUnderstoodError(f"how {run.entry.id} was divided, which the position does not give")
        if total is not None and ids:
            run.shares = Record({ids[0]: total.evaluate(run)})


def _stand_in_for_source(run: MagicExecution) -> None:
    """Bring back, until state-based actions, a token that has ceased to exist: it can still deal damage (113.7a)."""
    entry = run.entry
    id = entry.state["source"]
    snapshot = entry.state.get(LAST_KNOWN) or entry.state.get(TRIGGER, EMPTY).get("known", EMPTY).get(id)
    if snapshot is None:
        raise NotUnderstoodError(f"what {id} last was")
    run.source = _stand_in(run, id)
    run.recall(run.source, snapshot)
    run.stale |= 1 << run.source


def _stand_in(run: MagicExecution, id: str) -> int:
    player = run.entry.controller
    run.position = put(run.position, Piece(id, run.entry.card, "exile", player, player, Record(token=True)))
    return run.position.roster.index[id]


def _recall_what_was_spent(run: MagicExecution) -> None:
    """A permanent that left to pay the cost is looked up as it was, even a token that has ceased to exist."""
    for verb, spent in run.entry.state[RECEIPT].get("objects", EMPTY).items():
        for each in spent if verb in ("sacrificed", "exiled") else ():
            tags, index = each["was"]["tags"], run.position.roster.index.get(each["id"], -1)
            if ZONE_BATTLEFIELD not in tags:
                continue
            if STATE_TOKEN in tags and index != run.source:
                run.bound[verb] &= ~(1 << index) if index >= 0 else -1  # a newer token may have taken its id
                index = _stand_in(run, fresh_id(run.position, each["id"]))
            if index >= 0:
                run.record(verb, 1 << index)
                run.recall(index, each["was"])


def _leave_the_stack(run: MagicExecution, failed: bool) -> None:
    index = run.position.roster.index[run.entry.id]
    if "source" in run.entry.state:
        run.ceasing |= 1 << index
    elif run.position.pieces[index].zone == STACK and run.position.pieces[index].order == run.entry.order:
        if run.alternative == "bestow" and not run.targets[0]:
            update(run, index, {"alternative": None})  # it is an Aura no longer (702.103e)
        if run.alternative == "mutate" and run.targets and run.targets[0]:
            merge(run, index, run.targets[0].bit_length() - 1)
        elif not failed and not run.board.value("types", index).isdisjoint(PERMANENT_TYPES):
            given = _keep_given_keywords(run, index)
            if actions.enter(run, 1 << index, run.player("controller", index), state=arrival(run, given)):
                after_arrival(run, given)
        else:
            _put_away(run, index, failed)
    for id in [run.position.roster.ids[ability] for ability in members(run.ceasing)]:
        run.position = zones.cease(run.position, id)
        run.tell("ceased", id, f"The ability {id} ceases to exist.")


def _keep_given_keywords(run: MagicExecution, spell: int) -> tuple[Ability, ...]:
    """A keyword that a static ability gave a spell goes on working for the permanent that it becomes (400.7b)."""
    granted = board_of(run).characteristics[spell].form.granted_abilities
    texts = tuple([each.text for each in keywords(granted, *_ON_THE_BATTLEFIELD)]) if granted else ()
    stored = [
        text
        for item in durations.timeline_of(run.position)
        if not isinstance(item, str)
        for text in item.get("gains", ())
    ]
    if texts := tuple([text for text in texts if text not in stored]):
        run.position = durations.add(run.position, run, 1 << spell, (Grant(texts),), "forever")
    return granted


def _put_away(run: MagicExecution, index: int, failed: bool) -> None:
    piece = run.position.pieces[index]
    is_given = run.having(KEYWORD_REBOUND, 1 << index) and not keywords(face_cast(piece).abilities, "rebound")
    zone, state = stack_exit(piece, "graveyard", not failed, bool(is_given))
    moved = actions.move(run, 1 << index, zone, state=state)
    if moved and is_given and state.get(EXILED_BY) == "rebound":
        run.position = durations.add(run.position, run, moved, (Grant(("rebound",)),), "forever")
    if moved and zone == "library":
        shuffle(run, run.position.roster.index[piece.owner])
