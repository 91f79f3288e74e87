"""Effects on spells and abilities: countering, copying and changing targets."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import and_

from msgspec.structs import replace

from ....model.abilities import Mode, Slot
from ....model.amounts import ONE, Amount, ChosenX
from ....model.bits import members
from ....model.conditions import Condition
from ....model.context import Context
from ....model.edits import fresh_id, put
from ....model.errors import NotUnderstoodError
from ....model.filters import ANYTHING, Bound, Filter
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Listed
from ..events import actions, stack_entries
from ..events.execution import update
from ..events.replacements import exempt, replaced_amount
from ..events.triggers.triggering import emit, has_listeners
from ..events.triggers.waiting import instance_of
from ..language.abilities import Static
from ..language.nouns import NOT_EXILED, Mention
from ..language.tags import KIND_ABILITY, KIND_SPELL
from ..state.abilities.copying import copiable
from ..state.abilities.modifications import Modification
from ..state.abilities.trigger_conditions import GameEvent, fits
from ..state.declaring.targeting import targetable
from ..state.objects.board import board_of
from ..state.objects.last_known import as_declared
from ..state.schema.keys import AS_CAST, DELAYED, EPIC_COPY, ORDINALS, RECEIPT, TOKEN, TRIGGER
from ..state.timeline import durations, zones
from .cards import trust_no_mention
from .execution import MagicExecution
from .moving import Exile, Put
from .permanents import with_number
from .verbs import OnObjects, Verb, ZoneChange

MOST_PIECES = 3_000
# A copy has the choices made for the original, but was not cast and had nothing spent on it (707.10).
_NOT_COPIED = {"cast_from": None, "commander": None, ORDINALS: None, AS_CAST: None}


_HAS_MORE_TO_COPY = re.compile(r"additional cost|as you cast|\bArcane\b|can't be copied")  # than a snapshot keeps
_A_COPY = Record(token=True)


class Uncounterable(Static, frozen=True):
    spells: Filter
    by: Filter | None = None

    def __str__(self) -> str:
        return f"[{self.spells}] can't be countered"


class Counter(ZoneChange, frozen=True):
    """`then` puts a countered spell somewhere other than the graveyard."""

    verb = "counter"
    participle = "countered"
    then: ZoneChange | None = None

    def reach(self, run: MagicExecution) -> int:
        return run.zone(STACK) & ~run.ceasing & ~run.position.roster.mask((run.entry.id,))

    def possible(self, run: MagicExecution) -> bool:
        return bool(_counterable(run, run.affected(self.objects) & self.reach(run)))

    def act(self, run: MagicExecution, objects: int) -> int:
        countered = _counterable(run, objects)
        for index in run.board.in_order(objects):
            id, label = run.position.roster.ids[index], run.board.label(index)
            if countered >> index & 1:
                run.tell("countered", id, f"{label} is countered.")
                actions.announce(run, "counter", index)
            else:
                run.tell("uncounterable", id, f"{label} can't be countered.")
        if isinstance(self.then, Exile):
            run.record(NOT_EXILED, objects & ~countered)
        abilities = countered & run.board.tags.get(KIND_ABILITY, 0)
        run.ceasing |= abilities
        if countered & ~abilities:
            moving = self.then or Put(self.objects, "graveyard")
            moved = moving.act(run, countered & ~abilities)
            if isinstance(moving, Exile):
                run.record("exiled", moved)
        return countered

    def __str__(self) -> str:
        return f"counter [{self.objects}]" + (
            "" if self.then is None else f", and instead of the graveyard {self.then}"
        )


def _counterable(run: MagicExecution, entries: int) -> int:
    trust_no_mention(run, "be countered", "would counter")
    pieces = run.position.pieces
    for ability, context in board_of(run).statics(Uncounterable, checked=False):
        if context.source >= 0 and pieces[context.source].zone == STACK:
            context = MagicExecution(run.position, pieces[context.source])  # the condition may ask how it was cast
        if not fits(ability.by, context, run.position.roster.index.get(run.entry.id, -1)):
            continue
        if ability.condition is None or ability.condition.holds(context):
            entries &= ~ability.spells.select(context, entries)
    return sum(1 << index for index in members(entries) if "uncounterable" not in pieces[index].state.get(RECEIPT, ()))


class Copy(Verb, frozen=True):
    """Copies of spells or abilities, put on the stack under the acting player (707.10)."""

    originals: Filter
    amount: Amount = ONE
    new_targets: bool = False
    exceptions: tuple[Modification, ...] = ()

    def perform(self, run: MagicExecution) -> None:
        originals, copies = self.originals.find(run), 0
        named = instance_of(run.entry).get("objects", EMPTY) if TRIGGER in run.entry.state else EMPTY
        if not originals and named.get(getattr(self.originals, "name", "")):
            raise NotUnderstoodError("a copy of an ability that has left the stack")
        for original in run.board.in_order(originals & ~exempt(board_of(run), "copying", originals)):
            piece = _as_last_stacked(run, original)
            if self.exceptions:
                piece = replace(piece, card=copiable(run, original, self.exceptions)[0])
            times = max(self.amount.evaluate(run), 0)
            for number in range(
                replaced_amount(run, "copy", run.actor, times) if "source" not in piece.state else times
            ):
                copies |= 1 << copy_entry(run, piece, self.new_targets or number >= times)
        run.bound["copies"] = copies

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("copies"), ("copy",), None),)

    def __str__(self) -> str:
        return (
            f"copy [{self.originals}] {self.amount} times{', perhaps with new targets' * self.new_targets}"
            + "".join(f", except that it {each}" for each in self.exceptions)
        )


def _as_last_stacked(run: MagicExecution, index: int) -> Piece:
    """Return a spell as it is, or as it was before it left the stack (113.7a)."""
    piece = run.position.pieces[index]
    if piece.zone == STACK and not run.stale >> index & 1:
        return piece
    known = run.characteristics_of(index, "name")
    if (
        KIND_SPELL not in known.tags
        or piece.card is None
        or any(_HAS_MORE_TO_COPY.search(f.text) for f in piece.card.faces)
    ):
        raise NotUnderstoodError(f"a copy of {run.labels(1 << index)}, which is not on the stack")
    state = as_declared(known.values)
    ceased = {id for slot in state.get("targets", ()) for id in slot} - set(run.position.roster.ids)
    return replace(piece, state=state.merged({"departed": tuple(sorted(ceased.union(state.get("departed", ()))))}))


class CopyEpic(Verb, frozen=True):
    """702.50a."""

    def perform(self, run: MagicExecution) -> None:
        spell = _as_last_stacked(run, run.source)
        copy_entry(run, replace(spell, state=spell.state.merged({EPIC_COPY: True})), True)

    def __str__(self) -> str:
        return "copy this spell, except for epic"


class CopyOwnCard(Verb, frozen=True):
    """Makes a copy of the source's card in exile, wherever that card is."""

    def perform(self, run: MagicExecution) -> None:
        player, id = run.entry.controller, fresh_id(run.position, f"{run.entry.state['source']}-copy")
        run.bound["copies"] = 1 << len(run.position.pieces)
        run.position = zones.create(run.position, Piece(id, run.entry.card, "exile", player, player, _A_COPY))

    def __str__(self) -> str:
        return "create a copy of this card in exile"


class FirstOfItsName(Condition, frozen=True):
    """No spell of this name has yet left its controller a delayed ability."""

    def holds(self, context: Context) -> bool:
        board = context.board
        own = [
            each for each in board.state.get(DELAYED, ()) if each["controller"] == board.roster.ids[context.controller]
        ]
        sources = members(board.roster.mask(tuple([each["source"] for each in own])))
        return all(board.pieces[index].card != board.pieces[context.source].card for index in sources)

    def __str__(self) -> str:
        return "no spell of its name has resolved for you"


class CopyForEach(Verb, frozen=True):
    """A copy of a spell for each of some `others` that it could target, and aimed at that one (707.10d)."""

    original: Filter
    others: Filter

    def perform(self, run: MagicExecution) -> None:
        spells = self.original.find(run)
        if spells.bit_count() != 1 or spells & (~run.zone(STACK) | run.stale):
            raise NotUnderstoodError(f"a copy of {run.labels(spells)}, which is not on the stack")
        spell, roster = spells.bit_length() - 1, run.position.roster
        places = list(_each_target(run, spell))
        others = reduce(and_, [able for _, _, able in places], self.others.find(run)) if places else 0
        more = replaced_amount(run, "copy", run.actor, others.bit_count()) - others.bit_count() if others else 0
        for id in roster.names(others):
            targets = tuple([(id,) * bool(slot) for slot in run.position.pieces[spell].state["targets"]])
            aimed = run.position.pieces[spell].state.merged({"targets": targets, "departed": None})
            if "distribution" in aimed:
                aimed = aimed.merged({"distribution": Record({id: sum(aimed["distribution"].values())})})
            copy_entry(run, replace(run.position.pieces[spell], state=aimed), False)
        for _ in range(more):
            copy_entry(run, run.position.pieces[spell], True)

    def __str__(self) -> str:
        return f"copy [{self.original}] for each of [{self.others}] that it could target, aimed at that one"


class OnNextSpell(Verb, frozen=True):
    """A `rule`, or abilities that it `gains`, for the next of some `spells` that the acting player casts this turn."""

    spells: str
    rule: str = ""
    gains: tuple[str, ...] = ()
    x: Amount | None = None  # what any X in the rule is fixed as

    def perform(self, run: MagicExecution) -> None:
        rule = self.rule if self.x is None else with_number(self.rule, self.x.evaluate(run))
        changes = EMPTY.merged({"rule": rule, "gains": self.gains})
        run.position = durations.add_pending(run.position, run.position.roster.ids[run.actor], self.spells, changes)
        run.tell("rule", run.entry.id, f"From now on: {self}.")

    def __str__(self) -> str:
        x = "" if self.x in (None, ChosenX()) else f" with {self.x} as X"
        return f"for the next {self.spells} cast this turn: {self.rule or 'it has ' + ', '.join(self.gains)}{x}"


class DoubleX(OnObjects, frozen=True):
    verb = "double the X of"

    def reach(self, run: MagicExecution) -> int:
        return run.zone(STACK)

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            update(run, index, {"x": 2 * run.position.pieces[index].state.get("x", 0)})
        return objects


class CopyCards(Copy, frozen=True):
    """Copies of cards, made in the same zone so that they can be cast. The others cease to exist (707.12)."""

    def perform(self, run: MagicExecution) -> None:
        player, copies = run.position.roster.ids[run.actor], 0
        for index in run.board.in_order(self.originals.find(run) & ~run.stale):
            card = run.position.pieces[index]
            if card.zone in (STACK, "battlefield", "library") or self.amount.evaluate(run) > MOST_PIECES:
                raise NotUnderstoodError(f"copying {run.labels(1 << index)} as a card")
            for _ in range(self.amount.evaluate(run)):
                id = fresh_id(run.position, f"{card.id}-copy")
                copies |= 1 << len(run.position.pieces)
                run.position = zones.create(run.position, Piece(id, card.card, card.zone, player, player, _A_COPY))
                run.tell("copied", id, f"{player} copies {run.labels(1 << index)}.")
        run.bound["copies"] = copies

    def __str__(self) -> str:
        return f"copy the card [{self.originals}] {self.amount} times"


def copy_entry(run: MagicExecution, original: Piece, new_targets: bool) -> int:
    """Put a copy of a stack entry on top of the stack, and return its index."""
    position, player = run.position, run.position.roster.ids[run.actor]
    trust_no_mention(run, "be copied")
    if len(position.pieces) > MOST_PIECES:
        raise NotUnderstoodError(f"making copies in a position of more than {MOST_PIECES:,} objects")
    state = original.state.merged(_NOT_COPIED | {TOKEN: "source" not in original.state})
    if RECEIPT in state:
        state = state.merged({RECEIPT: state[RECEIPT].merged({"mana": None, "uncounterable": None})})
    copy = Piece(fresh_id(position, f"{original.id}-copy"), original.card, STACK, player, player, state, position.clock)
    run.position, index = put(position, copy), len(position.pieces)
    run.tell(
        "copied",
        copy.id,
        f"{player} puts a copy of {run.board.label(position.roster.index[original.id])} on the stack.",
    )
    if new_targets:
        _retarget(run, index, optional=True)
    actions.announce(run, "copy", index, player=run.actor)
    slots = run.position.pieces[index].state.get("targets", ())
    _announce_targets(run, index, run.position.roster.mask(tuple([id for slot in slots for id in slot])))
    return index


def _announce_targets(run: MagicExecution, entry: int, targets: int) -> None:
    player = run.player("controller", entry)
    if targets and has_listeners(board_of(run), "target"):
        emit(run, [GameEvent("target", target, player, entry) for target in members(targets)])


class Retarget(OnObjects, frozen=True):
    """Changes the targets of a spell or ability (115.7). Unless `optional`, each changes if it can."""

    verb = "change the targets of"
    optional: bool = True
    among: Filter = ANYTHING  # what a new target must be

    def reach(self, run: MagicExecution) -> int:
        return run.zone(STACK)

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in run.board.in_order(objects):
            _announce_targets(run, index, _retarget(run, index, self.optional, self.among))
        return objects

    def __str__(self) -> str:
        return super().__str__() + ("" if self.among == ANYTHING else f" to one of [{self.among}]")


class Redirect(OnObjects, frozen=True):
    """Changes one target of a spell or ability to a given object, if that is legal (115.7b)."""

    verb = "change a target of"
    to: Filter

    def reach(self, run: MagicExecution) -> int:
        return run.zone(STACK)

    def act(self, run: MagicExecution, objects: int) -> int:
        new = run.affected(self.to) & (run.zone("battlefield") | run.zone("player"))
        for index in run.board.in_order(objects):
            places = [(n, old) for n, old, others in _each_target(run, index) if others & new]
            if places:
                options = {f"{old} in slot {number + 1}": (number, old) for number, old in places}
                answer = run.choose(run.actor, "redirected", "Choose the target to change", Listed(tuple(options)))
                _swap(run, index, *options[answer], run.position.roster.names(new)[0])
                _announce_targets(run, index, new)
        return objects

    def __str__(self) -> str:
        return f"change a target of [{self.objects}] to [{self.to}]"


def _each_target(run: MagicExecution, index: int) -> Iterator[tuple[int, str, int]]:
    """Yield each target's slot and id, with what could take its place when its turn comes."""
    view = MagicExecution(run.position, run.position.pieces[index])
    parts = stack_entries.script_of(view).parts(view.modes)
    for number, first, slot in [(first + n, first, slot) for mode, first in parts for n, slot in enumerate(mode.slots)]:
        slots = run.position.pieces[index].state.get("targets", ())
        for old in slots[number] if number < len(slots) else ():
            view = MagicExecution(run.position, run.position.pieces[index])
            view.first_slot = first
            others = _replacements(view, slot.in_force(view), number, old) & ~(1 << index)
            for later in _kept_from(parts, number):
                others &= ~view.targets[later]
            yield number, old, others


def _kept_from(parts: list[tuple[Mode, int]], number: int) -> list[int]:
    """Return the later slots that must be other than this one."""
    return [
        first + n for mode, first in parts for n, slot in enumerate(mode.slots) if number - first in slot.other_than
    ]


def _retarget(run: MagicExecution, index: int, optional: bool, among: Filter = ANYTHING) -> int:
    """Ask for each target in turn. The old one may be kept even if it is illegal. Return the new targets."""
    added = 0
    for number, old, replacements in _each_target(run, index):
        others = run.position.roster.names(among.select(run, replacements))
        options = (old, *others) if optional or not others else others
        new = run.choose(run.actor, "target", f"Choose a target in place of {old}", Listed(options))
        if new != old:
            _swap(run, index, number, old, new)
            added |= run.position.roster.mask((new,))
    return added


def _replacements(view: MagicExecution, slot: Slot, number: int, old: str) -> int:
    fitting, taken = slot.filter.find(view), view.targets[number]
    kept = taken & ~view.position.roster.mask((old,))
    for earlier in slot.other_than:
        taken |= view.targets[view.first_slot + earlier]
    legal = members(targetable(view, fitting & ~taken))
    return sum(1 << new for new in legal if all(each.holds(view, kept | 1 << new, fitting) for each in slot.couplings))


def _swap(run: MagicExecution, index: int, number: int, old: str, new: str) -> None:
    state = run.position.pieces[index].state
    targets = list(state["targets"])
    targets[number] = tuple(sorted([new if id == old else id for id in targets[number]]))
    named = {state.get("source"), *[id for slot in targets for id in slot]}
    update(
        run,
        index,
        {
            "targets": tuple(targets),
            "distribution": Record(
                {new if id == old else id: share for id, share in state.get("distribution", {}).items()}
            ),
            "departed": tuple([id for id in state.get("departed", ()) if id in named and id != new]),
        },
    )
    run.tell("retargeted", run.position.roster.ids[index], f"{run.board.label(index)} targets {new} in place of {old}.")
