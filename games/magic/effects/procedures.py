"""Instructions that replacement effects and mana abilities follow without the stack, and effects on entering."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ....model.amounts import ONE, Number
from ....model.bits import members
from ....model.context import Context
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ....model.position import STACK, Piece
from ....model.records import EMPTY, Record
from ..events.execution import report_unread, update
from ..events.replacements import REPLACING
from ..state.abilities.replacements import Procedure, ZoneChangeReplacement
from ..state.schema.keys import TAPPED, WILL_ENTER
from .execution import MagicExecution
from .moving import Counters, Exile, Put, PutInLibrary, counter_words, evaluated
from .verbs import Verb, possible


class Instructions(Procedure, frozen=True):
    effect: Effect

    def follow(self, run: Any, standpoint: Context, names: Mapping[str, Any], entering: int = 0) -> Mapping[str, Any]:
        roster = run.position.roster
        player = roster.ids[standpoint.controller]
        source = getattr(standpoint, "instance", EMPTY).get("source")
        piece = run.position.pieces[roster.index.get(source, standpoint.source)]
        piece = piece if source or standpoint.source >= 0 else run.position.pieces[standpoint.controller]
        entry = Piece(piece.id, piece.card, STACK, player, player, Record(source=piece.id))
        inner = MagicExecution(run.position, entry, run.chooser)
        inner.events, inner.bound, inner.entering = run.events, {**standpoint.bound, **names}, entering
        inner.x, inner.additional, inner.alternative = standpoint.x, standpoint.additional, standpoint.alternative
        inner.replacing = getattr(run, "replacing", ()) + names.get(REPLACING, ())
        inner.remember(1 << inner.source)
        if known := getattr(standpoint, "instance", EMPTY).get("known", EMPTY).get(piece.id):
            inner.recall(inner.source, known)
        try:
            self.effect.perform(inner)
        except NotUnderstoodError as error:
            report_unread(run, error.text)
        else:
            run.position = inner.position
        bound: dict[str, Any] = inner.bound
        return bound

    def __str__(self) -> str:
        return str(self.effect)


class Together(Verb, frozen=True):
    """An effect whose permanents enter as one event: nothing triggers on that until it is over (603.2c, 611.2e)."""

    effect: Effect

    def possible(self, run: MagicExecution) -> bool:
        return possible(run, self.effect)

    def perform(self, run: MagicExecution) -> None:
        with run.entering_together():
            self.effect.perform(run)

    def __str__(self) -> str:
        return f"at one time, ({self.effect})"


class WillEnter(Verb, frozen=True):
    """Says how permanent spells, or what is now entering, will enter."""

    objects: Filter
    counters: Counters = ()
    tapped: bool = False

    def perform(self, run: MagicExecution) -> None:
        objects = run.affected(self.objects)
        manner = evaluated(run, self.counters).merged({TAPPED: int(self.tapped)})
        if objects & run.entering:
            run.bound[WILL_ENTER] = _added(run.bound.get(WILL_ENTER, EMPTY), manner)
        elif objects & run.zone("battlefield"):
            raise NotUnderstoodError(str(self))
        for index in members(objects & run.zone(STACK)):
            update(run, index, {WILL_ENTER: _added(run.position.pieces[index].state.get(WILL_ENTER, EMPTY), manner)})

    def __str__(self) -> str:
        return f"[{self.objects}] enters{' tapped' * self.tapped}{counter_words(self.counters)}"


def _added(counts: Record, more: Record) -> Record:
    return counts.merged({kind: counts.get(kind, 0) + number for kind, number in more.items()})


class WhenSpent(Verb, frozen=True):
    """What happens to a spell, which is the subject, if the mana just added pays for it (106.6)."""

    spells: Filter
    procedure: Procedure

    def perform(self, run: MagicExecution) -> None:
        raise NotUnderstoodError(f"mana that stays in the pool: {self}")

    def __str__(self) -> str:
        return f"if that mana is spent on [{self.spells}], {self.procedure}"


class PreventIt(Effect, frozen=True):
    """The words "prevent that damage", until the replacement effect that they belong to takes them up."""

    def perform(self, run: MagicExecution) -> None:
        raise NotUnderstoodError(str(self))

    def __str__(self) -> str:
        return "prevent that damage"


def diverting(rule: ZoneChangeReplacement, move: Effect) -> ZoneChangeReplacement | None:
    """Return a replacement effect that sends its objects where an instruction would."""
    if isinstance(move, Put):
        return replace(rule, instead=move.zone)
    if isinstance(move, PutInLibrary) and move.depth == ONE and move.place != "either":
        return replace(rule, instead="library", bottom=move.place == "bottom", shuffled=move.place == "shuffled")
    if not isinstance(move, Exile) or move.face_down or move.until_source_leaves or move.counters[1:]:
        return None
    kind, number = move.counters[0] if move.counters else ("", ONE)
    return replace(rule, instead="exile", counter=kind, counters=number.value) if isinstance(number, Number) else None
