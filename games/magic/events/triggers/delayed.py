"""Instructions that take effect later: delayed and reflexive triggers, and temporary replacement effects."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from .....model.abilities import Mode, Script
from .....model.amounts import Stat
from .....model.bits import members
from .....model.board import Board
from .....model.cards import Card
from .....model.context import Context
from .....model.edits import change_state
from .....model.effects import Effect
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import Bound, Filter, Target
from .....model.position import Piece
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Execution, Listed
from ...language.abilities import Ability, Keyword, TriggerEvent
from ...language.compiled import compiler, read, read_abilities
from ...language.nouns import target_name
from ...language.tags import ZONE_BATTLEFIELD, ZONE_COMMAND, ZONE_STACK
from ...language.tokens import tokenize
from ...state.abilities.keywords import keyword_triggers
from ...state.abilities.replacements import DamageReplacement, Procedure, Replacement
from ...state.abilities.scripts import keywords, spell_of
from ...state.abilities.trigger_conditions import AtStep
from ...state.objects.board import board_of
from ...state.objects.last_known import snapshot
from ...state.objects.receipts import SpentStat
from ...state.objects.trigger_instances import DECLARED, named_ids, remember
from ...state.schema.keys import ABILITY_TEXT, LAST_KNOWN, RECEIPT, REGULAR_TURN, SCHEDULED, TRIGGER
from ...state.timeline.schedule import EXTRA_TURN

Kind = TypeVar("Kind", bound="Instruction")


class Instruction(Effect, frozen=True):
    """An effect that leaves an instance, which names it by its number among the instructions on its card."""

    def store_instance(self, run: Execution, key: str, **more: Any) -> None:
        card, roster = run.entry.card, run.position.roster
        numbered, granted = () if card is None else instructions(card), ""
        if self not in numbered and (granted := _granted_text(run.entry)):
            numbered = _instructions_in(granted, () if card is None else (card.faces[0].name,))
        if self not in numbered and card is not None and run.source >= 0:
            texts = [each.text for each in board_of(run).characteristics[run.source].abilities]
            granted = next((text for text in texts if self in _instructions_in(text, (card.faces[0].name,))), "")
            numbered = _instructions_in(granted, (card.faces[0].name,))
        source = run.entry.state.get("source", run.entry.id)
        if "dormant" not in more and (self not in numbered or source not in roster.index):
            raise NotUnderstoodError(f"an effect that comes later and is not printed on its source: {self}")
        targets = {target_name(slot): mask for slot, mask in enumerate(run.targets[run.first_slot :])}
        instance = EMPTY.merged(
            {
                "source": source,
                "controller": roster.ids[run.controller],
                "instruction": numbered.index(self) + 1 if self in numbered else 0,
                "granted": granted,
                **remember(roster, run.bound | targets, _detached(self)),
                "words": Record({name: word for name, word in run.bound.items() if isinstance(word, str)}),
                **{name: getattr(run, name) for name in DECLARED},
                **more,
            }
        )
        instance = _dated(run, instance, self.looks_back_at(instance))
        run.position = change_state(run.position, {key: (*run.position.state.get(key, ()), instance)})

    def looks_back_at(self, instance: Record) -> set[str]:
        """Return the objects that are read as they last were in play: those whose numbers are asked for."""
        measured = [node for node in walk(_detached(self)) if isinstance(node, Stat | SpentStat)]
        names = {node.name for node in walk(tuple(measured)) if isinstance(node, Bound)}
        names |= {node.participle for node in measured if isinstance(node, SpentStat)}
        return {id for name in names for id in instance.get("objects", EMPTY).get(name, ())}


def _granted_text(entry: Piece) -> str:
    return str(entry.state.get(ABILITY_TEXT) or entry.state.get(TRIGGER, EMPTY).get("granted", ""))


@lru_cache(maxsize=256)
def _detached(instruction: Instruction) -> Instruction:
    """Return an instruction in which the targets of the ability that gave it are remembered objects."""

    def remembered(node: Expression) -> Expression:
        return Bound(target_name(node.slot)) if isinstance(node, Target) else node

    detached = rewrite(instruction, remembered)
    script = getattr(instruction, "script", None)
    return replace(detached, script=script) if script and (script.main.slots or script.modes) else detached


def _dated(run: Any, instance: Record, asked: set[str]) -> Record:
    """Add what the resolving ability knows of its source and of the `asked` objects, where they have left."""
    state, source, index = run.entry.state, instance["source"], run.position.roster.index
    trigger = state.get(TRIGGER, EMPTY)
    spent = state.get(RECEIPT, EMPTY).get("objects", EMPTY)
    earlier = {each["id"]: each["was"] for each in spent.get("sacrificed", ())} | dict(trigger.get("known", EMPTY))
    known = {id: earlier[id] for id in asked & earlier.keys()}
    for id in asked - known.keys():
        if hasattr(run, "departed") and run.departed(1 << index[id]):
            known[id] = snapshot(run.last_seen(index[id]), index[id])
    gone = named_ids(instance).intersection(trigger.get("gone", ())) - {source}
    if LAST_KNOWN in state:
        known[source] = state[LAST_KNOWN]
        if getattr(run, "stale", -1) >> run.source & 1:  # or else its own cost moved it, and it can be found
            gone |= {source}.intersection(state.get("departed", ()))
    if not (known or gone):
        return instance
    return instance.merged({"known": Record({**instance.get("known", EMPTY), **known}), "gone": tuple(sorted(gone))})


def _in_short(script: Script) -> str:
    def said(mode: Mode) -> str:
        return "".join(f'target {n} is "{slot.text}"; ' for n, slot in enumerate(mode.slots, 1)) + str(mode.effect)

    modes = " or ".join(f"({said(mode)})" for mode in script.modes)
    return f"choose {script.most} of {modes}" if modes else said(script.main)


class Delayed(Instruction, frozen=True):
    """A delayed triggered ability (CR 603.7). Unless it `repeats`, it triggers once."""

    event: TriggerEvent
    script: Script
    repeats: bool = False
    until: str = ""

    def perform(self, run: Any) -> None:
        dormant: dict[str, Any] = {"dormant": self.event.text} if isinstance(self.event, AtStep) else {}
        if "that turn" in dormant.get("dormant", "") and any(EXTRA_TURN in event.message for event in run.events):
            dormant |= {"turn": run.position.turn, "turns_due": extra_turns_due(run.board)}
        self.store_instance(run, "delayed", **dormant)
        run.tell("delayed", run.entry.id, f"A delayed ability will trigger: {self.event}.")

    def __str__(self) -> str:
        end = self.until and f" until {self.until.replace('_', ' ')}"
        return f"later, {'each time' if self.repeats else 'once'}{end}, ({self.event}): {_in_short(self.script)}"


class Postponed(Instruction, frozen=True):
    """An effect, on targets chosen now, that a delayed ability will have at some step."""

    effect: Effect
    step: str
    whose: Filter | None = None  # the player whom the step calls "their" or "that player's"

    def perform(self, run: Any) -> None:
        self.store_instance(run, "delayed", dormant=self.step)
        run.tell("delayed", run.entry.id, f"A delayed ability will trigger {self.step}.")

    def __str__(self) -> str:
        return f"{self.step}{'' if self.whose is None else f', meaning [{self.whose}]'}: {self.effect}"


class Reflexive(Instruction, frozen=True):
    """An ability that triggers at once (CR 603.12). It is performed only if what it follows was done."""

    script: Script

    def perform(self, run: Any) -> None:
        self.store_instance(run, "waiting")
        run.tell("triggered", run.entry.id, "A reflexive ability triggers.")

    def __str__(self) -> str:
        return f"trigger: {_in_short(self.script)}"


class TemporaryReplacement(Instruction, frozen=True):
    """Replacement effects that last for the turn, or longer."""

    rules: tuple[Replacement, ...]
    until: str = "end_of_turn"

    def perform(self, run: Any) -> None:
        keys: dict[str, Any] = {}
        for node in walk(self.rules):
            if isinstance(node, Procedure) and "source" not in run.entry.state:  # the spell may yet deal damage
                keys["known"] = Record({run.entry.id: snapshot(run.board, run.source)})
            if isinstance(node, SourceOfChoice):
                run.bind(node.chosen.name, node.choose(run))
            elif isinstance(node, DamageReplacement) and node.limit is not None:
                keys["left"] = node.limit.evaluate(run)
        if keys.get("left", 1) > 0:
            self.store_instance(run, "replacements", **keys)
            run.tell("replacement", run.entry.id, f"From now on, {self}.")

    def __str__(self) -> str:
        return f"until {self.until.replace('_', ' ')}, {'; '.join(map(str, self.rules))}"


@lru_cache(maxsize=256)
def instructions(card: Card) -> tuple[Instruction, ...]:
    abilities = tuple([ability for face in read(card).faces for ability in face.abilities])
    changed = tuple([spell_of(card, 0, each.name) for each in keywords(abilities, "overload", "cleave")])
    return _instructions_among(abilities) + _instructions_among(changed)


@lru_cache(maxsize=256)
def _instructions_in(text: str, names: tuple[str, ...]) -> tuple[Instruction, ...]:
    return _instructions_among(read_abilities(text, names))


def _instructions_among(abilities: tuple[Ability, ...]) -> tuple[Instruction, ...]:
    """Those in the triggered abilities that keywords stand for come last."""
    meant = tuple([each for ability in abilities if isinstance(ability, Keyword) for each in keyword_triggers(ability)])
    return tuple([node for node in walk((abilities, meant)) if isinstance(node, Instruction)])


def extra_turns_due(board: Board) -> int:
    players = board.pieces[: len(board.roster.players)]
    return sum(player.state.get(SCHEDULED, ()).count(EXTRA_TURN) for player in players)


def step_in_that_turn(board: Board, instance: Record) -> AtStep | None:
    """Return the step that an ability waits for in the extra turn that came with it, or None before that turn.

    If anything has come in between, which turn that is stays uncertain.
    """
    step, elapsed = step_of(instance), board.state.get("turn", 1) - instance["turn"]
    is_next = elapsed == 1 and REGULAR_TURN in board.state and extra_turns_due(board) == instance["turns_due"] - 1
    return None if not elapsed else replace(step, uncertain=not is_next)


def step_of(instance: Record) -> AtStep:
    """Return the step that a delayed ability waits for."""
    return _step_named(instance["dormant"])


@lru_cache(maxsize=64)
def _step_named(words: str) -> AtStep:
    step: AtStep | None = compiler().phrase("later_step", tokenize(words))
    if step is None:
        raise NotUnderstoodError(words)
    return step


def instruction_of(board: Board, instance: Record, kind: type[Kind]) -> Kind:
    """Return the instruction that an instance names."""
    index = board.roster.index.get(instance["source"])
    card = None if index is None else board.pieces[index].card
    number = instance.get("instruction", 0)
    numbered = () if card is None else instructions(card)
    if card is not None and "granted" in instance:
        numbered = _instructions_in(instance["granted"], (card.faces[0].name,))
    found = numbered[number - 1 : number]
    if found and isinstance(found[0], kind):
        return cast(Kind, _detached(found[0]))
    raise NotUnderstoodError(f"instruction {number} of {instance['source']}, which its card does not have")


CHOSEN_SOURCE = Bound("the chosen source")


class SourceOfChoice(Filter, frozen=True):
    """The source that was chosen as a shield was put up, if it still has the `quality` (609.7b).

    `chosen` is only there so that the shield's instance keeps that name.
    """

    quality: Filter
    chosen: Bound = CHOSEN_SOURCE

    def choose(self, run: Execution) -> int:
        """Ask for a source. What is on the stack, top first, comes before the permanents."""
        board, roster = run.board, run.position.roster
        entries = [board.pieces[index] for index in reversed(board.in_order(board.tags.get(ZONE_STACK, 0)))]
        ids = [entry.state.get("source", entry.id) for entry in entries if entry.id != run.entry.id]
        ids += roster.names(board.tags.get(ZONE_BATTLEFIELD, 0) | board.tags.get(ZONE_COMMAND, 0))
        fitting = roster.names(self.quality.select(run, roster.mask(tuple(ids))))
        options = [id for id in dict.fromkeys(ids) if id in fitting]
        if not options:
            return 0
        return roster.mask((run.choose(run.controller, "source", f"Choose {self}", Listed(options)),))

    def select(self, context: Context, within: int) -> int:
        # A source that has left still deals the damage of its abilities on the stack, so it stays chosen.
        board, instance = context.board, getattr(context, "instance", {})
        found = within & board.roster.mask(instance.get("objects", {}).get(self.chosen.name, ()))
        for index in members(found & board.tags.get(ZONE_BATTLEFIELD, 0)):
            if board.roster.ids[index] in instance.get("gone", ()):
                raise NotUnderstoodError(f"whether {board.label(index)} is still the source that was chosen")
        return self.quality.select(context, found)

    def __str__(self) -> str:
        return f"a source of your choice that is [{self.quality}]"
