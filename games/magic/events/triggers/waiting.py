"""Waiting triggers as plays: who declares them, with which targets and modes, and what they then do (CR 603.3)."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from .....model.abilities import Mode, Script, Slot
from .....model.amounts import Amount, BoundNumber, Number
from .....model.bits import members
from .....model.board import Board
from .....model.cards import Card, Face
from .....model.conditions import Condition
from .....model.context import Context
from .....model.edits import change_state, fresh_id
from .....model.effects import NOTHING, UnreadEffect
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import AnyOf, Bound, Filter
from .....model.plays import Play
from .....model.position import STACK, Piece, Position
from .....model.records import EMPTY, Record
from .....solver.contract.entries import entry_state
from .....solver.contract.execution import Execution, Listed
from .....solver.contract.offers import Offer
from .....solver.contract.rules import Reason, Rule
from ...language.abilities import Triggered
from ...language.compiled import read_abilities
from ...state.abilities.trigger_conditions import FreshModes, GameEvent, UnreadEvent
from ...state.indexes.trigger_index import triggers_among
from ...state.objects.board import MagicBoard, board_of
from ...state.objects.trigger_instances import DECLARED, InstanceContext, bindings, named_ids
from ...state.schema.keys import TRIGGER, WAITING
from ...state.timeline import zones
from ..execution import RuleExecution, update
from .announcements import announce_play
from .delayed import Delayed, Instruction, Postponed, Reflexive, instruction_of
from .triggering import emit, printed_abilities

_INHERENT = Card("magic", "Inherent Ability", (Face("Inherent Ability", "", "", "", Record(colors=())),), inline=True)
_AT_ONCE = UnreadEvent("at once", ())


def due_triggers(board: Board) -> list[Record]:
    """Return the waiting triggers that are declared next: those of the first player in turn order who has any."""
    waiting: Sequence[Record] = board.state.get(WAITING, ())
    waiting = [instance for instance in waiting if "late" not in instance] or waiting
    players = board.roster.players
    first = players.index(board.state["active"])
    for player in players[first:] + players[:first]:
        if own := [instance for instance in waiting if instance["controller"] == player]:
            return own
    return []


def ability_of(board: MagicBoard, instance: Record) -> Triggered:
    """Return the ability that an instance names."""
    if "instruction" in instance:
        instruction = instruction_of(board, instance, Instruction)
        if isinstance(instruction, Delayed | Reflexive):
            return Triggered(_AT_ONCE, instruction.script, text=str(instruction))
        if isinstance(instruction, Postponed):
            return Triggered(_AT_ONCE, Script(Mode(effect=instruction.effect)), text=str(instruction))
    elif (source := board.roster.index.get(instance["source"])) is not None:
        number = instance.get("ability", 1)
        if "granted" in instance:
            form = board.characteristics[source].form
            found = [each for each in triggers_among(form.abilities) if each.text == instance["granted"]]
            found = found or list(triggers_among(read_abilities(instance["granted"], form.names)))
        else:
            printed = triggers_among(printed_abilities(board, source, instance.get("face")))
            found = list(printed[number - 1 : number])
        if len(set(found)) == 1:
            return found[0]
    raise NotUnderstoodError(instance.get("granted") or f"a triggered ability that {instance['source']} does not have")


def _number(board: MagicBoard, instance: Record) -> int:
    """Delayed and reflexive abilities are numbered after the source's own."""
    if "instruction" not in instance:
        return int(instance.get("ability", 1))
    printed = printed_abilities(board, board.roster.index[instance["source"]], None)
    return len(triggers_among(printed)) + int(instance["instruction"])


class _Recalled(Filter, frozen=True):
    """A target description as a waiting trigger reads it. Only a candidate's tags are always the present ones."""

    part: Filter
    instance: Record

    def select(self, context: Context, within: int) -> int:
        recalled = _TargetingContext(context.board, self.instance)
        recalled.targets, recalled.first_slot = context.targets, context.first_slot
        return self.part.select(recalled, within)

    def __str__(self) -> str:
        return str(self.part)


class _TargetingContext(InstanceContext):
    def having(self, tag: str, within: int) -> int:
        return self.board.having(tag, within)


def _as_triggered(script: Script, board: Board, instance: Record) -> Script:
    """Return a script whose targets and modes can be chosen without knowing what triggered it."""
    context = InstanceContext(board, instance)

    def fixed(amount: Amount | None) -> Any:
        return amount and Number(max(amount.evaluate(context), 0))

    def slot(each: Slot) -> Slot:
        each = each.in_force(context)
        numbers = {"least": fixed(each.least), "most": fixed(each.most), "divides": fixed(each.divides)}
        return replace(each, filter=_Recalled(each.filter, instance), instead=None, **numbers)

    def mode(each: Mode) -> Mode:
        return replace(each, slots=tuple(map(slot, each.slots)))

    modes = tuple(map(mode, script.modes))
    return replace(script, main=mode(script.main), modes=modes, least=fixed(script.least), most=fixed(script.most))


class _IsDue(Rule):
    step, code, citation = "source", "source.trigger_order", "CR 603.3b"

    def holds(self, context: Context) -> bool:
        instance = context.offer.detail
        return (
            instance in due_triggers(context.board)
            and instance["controller"] == context.board.roster.ids[context.controller]
        )

    def explain(self, context: Context) -> str:
        player = context.offer.detail["controller"]
        if player != context.board.roster.ids[context.controller]:
            return f"that ability is for {player} to declare"
        return f"{due_triggers(context.board)[0]['controller']} must declare a triggered ability first"


class _NoTriggerWaits(Rule):
    step, code, citation = "source", "source.trigger_waiting", "CR 117.5"

    def holds(self, context: Context) -> bool:
        waiting = context.board.state.get(WAITING)
        if waiting and all("doubt" in instance for instance in waiting):
            raise NotUnderstoodError(waiting[0]["doubt"])
        return not waiting

    def reasons(self, context: Context) -> list[Reason]:
        return [] if self.holds(context) else super().reasons(context)

    def explain(self, context: Context) -> str:
        instance = due_triggers(context.board)[0]
        return f"{instance['controller']} must first declare the triggered ability of {instance['source']}"


_IS_DUE = (_IsDue(),)
NO_TRIGGER_WAITS = _NoTriggerWaits()


def trigger_sources(board: Board, player: int) -> int:
    name = board.roster.ids[player]
    return board.roster.mask(
        tuple(instance["source"] for instance in due_triggers(board) if instance["controller"] == name)
    )


def trigger_offers(board: MagicBoard, source: int, player: int) -> Sequence[Offer]:
    """Return an offer for each ability of a source that waits. Several instances of one are declared in turn."""
    if WAITING not in board.state:
        return ()
    offers: dict[int, Offer] = {}
    for instance in (*due_triggers(board), *board.state[WAITING]):
        if instance["source"] == board.roster.ids[source] and (number := _number(board, instance)) not in offers:
            offers[number] = offer_for(board, instance)
    return [offers[number] for number in sorted(offers)]


def offer_for(board: MagicBoard, instance: Record) -> Offer:
    try:
        ability = ability_of(board, instance)
        unread = instance.get("doubt") or ability.unread
        script = _as_triggered(ability.script, board, instance)
        for limit in ability.limits:
            script = _without_used_modes(script, limit, board, instance) if isinstance(limit, FreshModes) else script
    except NotUnderstoodError as error:
        unread, script = instance.get("doubt") or error.text, Script()
    return Offer("trigger", _IS_DUE, script, ability=_number(board, instance), unread=unread, detail=instance)


def _without_used_modes(script: Script, limit: FreshModes, board: MagicBoard, instance: Record) -> Script:
    used = InstanceContext(board, instance).value(limit.ledger, board.roster.index[instance["source"]]) or EMPTY
    return without_modes(script, used, "mode")


def without_modes(script: Script, used: Record, prefix: str) -> Script:
    """A mode that has been chosen is given a target that nothing could be."""
    spent = Mode((Slot(AnyOf(()), text="nothing, since that mode has been chosen"),))
    return replace(
        script, modes=tuple([spent if f"{prefix} {n}" in used else m for n, m in enumerate(script.modes, 1)])
    )


def without_trigger(position: Position, instance: Record) -> Position:
    """Return the position in which one trigger no longer waits."""
    waiting = list(position.state[WAITING])
    waiting.remove(instance)
    return change_state(position, {WAITING: tuple(waiting)})


def _chosen_instance(position: Position, context: Context) -> Record:
    """A play names an ability, not which of its instances. Where they differ, their controller orders them (603.3b)."""
    first: Record = context.offer.detail
    if context.chooser is None or len(position.state[WAITING]) < 2:
        return first
    board, number = board_of(position), _number(board_of(position), first)
    due = [each for each in due_triggers(board) if each["source"] == first["source"] and _number(board, each) == number]
    rivals = [each for each in dict.fromkeys(due) if "doubt" not in each]
    if len(rivals) < 2:
        return first
    script = ability_of(board, first).script
    declared = (script.least, script.most, *[mode.slots for mode in (script.main, *script.modes)])
    if any(isinstance(node, Bound | BoundNumber) for node in walk(declared)):
        return first  # the targets were chosen for this one
    options = {f"{place}: {', '.join(sorted(named_ids(each)))}": each for place, each in enumerate(rivals, 1)}
    run = RuleExecution(position, context.source, context.controller, context.chooser)
    prompt = f"Choose which trigger of {board.label(context.source)} goes on the stack next"
    return options[run.choose(context.controller, "trigger_order", prompt, Listed(tuple(options)))]


def put_on_stack(position: Position, context: Context, play: Play) -> RuleExecution:
    """Put a declared trigger on the stack. Whatever that triggers waits for the others (CR 603.3b)."""
    instance = _chosen_instance(position, context)
    source = position.pieces[context.source]
    keys = {key: instance.get(key) for key in DECLARED} | {
        "source": source.id,
        "trigger": instance.merged({"late": False}),
        "last_known": instance.get("known", EMPTY).get(source.id),
        "departed": (source.id,) * (source.id in instance.get("gone", ())),
    }
    id, player = fresh_id(position, f"{source.id}-trigger"), instance["controller"]
    entry = Piece(id, source.card or _INHERENT, STACK, player, player, entry_state(play).merged(keys))
    execution = RuleExecution(
        zones.create(without_trigger(position, instance), entry), context.source, context.controller, context.chooser
    )
    for limit in ability_of(board_of(position), instance).limits if play.modes else ():
        if isinstance(limit, FreshModes) and source.zone == "battlefield":
            used = source.state.get(limit.ledger, EMPTY).merged({f"mode {mode}": 1 for mode in play.modes})
            update(execution, context.source, {limit.ledger: used})
    earlier = execution.position.state.get(WAITING, ())
    announce_play(execution, execution.position.roster.index[id])
    if entrants := members(position.roster.mask(instance.get("entrants", ()))):
        ability = execution.position.roster.index[id]
        emit(execution, [GameEvent("trigger", ability, context.controller, entrant) for entrant in entrants])
    late = [each.merged({"late": True}) for each in execution.position.state.get(WAITING, ())[len(earlier) :]]
    execution.position = change_state(execution.position, {WAITING: (*earlier, *late)})
    return execution


def instance_of(entry: Piece) -> Record:
    """Return the instance of a trigger on the stack. One that a file put there has only a source and a number."""
    state = entry.state
    return state.get(TRIGGER) or Record(
        source=state["source"], controller=entry.controller, ability=state.get("ability", 1)
    )


def bindings_of(run: Execution) -> dict[str, int]:
    return bindings(run.position.roster, run.entry.state[TRIGGER]) if TRIGGER in run.entry.state else {}


def _has_ceased(board: Board, instance: Record, condition: Condition) -> bool:
    """Say whether a condition looks at an ability that has ceased to exist."""
    objects = instance.get("objects", EMPTY)
    asked = [id for node in walk(condition) if isinstance(node, Bound) for id in objects.get(node.name, ())]
    return any(id not in board.roster.index for id in asked)


def trigger_script(run: Execution) -> Script:
    """Return the script of a trigger on the stack, which does nothing if its "if" is now false (CR 603.4)."""
    board, instance = board_of(run), instance_of(run.entry)
    ability = ability_of(board, instance)
    if ability.unread:
        raise NotUnderstoodError(ability.unread)
    script = _as_triggered(ability.script, board, instance) if run.targets else ability.script
    if ability.condition is None:
        return script
    try:
        if _has_ceased(board, instance, ability.condition):
            raise NotUnderstoodError("what an ability that has left the stack last was")
        holds = ability.condition.holds(InstanceContext(board, instance))
    except NotUnderstoodError as error:
        return replace(script, main=replace(script.main, effect=UnreadEffect(error.text)))
    if holds:
        return script
    idle = [replace(mode, effect=NOTHING) for mode in (script.main, *script.modes)]
    return replace(script, main=idle[0], modes=tuple(idle[1:]))
