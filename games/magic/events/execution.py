"""Where game actions take place: a resolution, or the rules acting outside one."""

from collections.abc import Mapping, Sequence
from typing import Any

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change, change_state
from ....model.errors import NotUnderstoodError
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser, Execution, Listed
from ..state.objects.history import record, record_each
from ..state.schema.keys import WAITING


class RuleExecution(Execution):
    """The execution for what an object does outside a resolution, such as paying a cost or being played as a land."""

    paying = ""  # the keyword whose cost is being paid

    def __init__(self, position: Position, source: int, controller: int, chooser: Chooser | None = None) -> None:
        self.position = position
        self.entry = position.pieces[source]
        self.chooser = chooser
        self.events = []
        self.source = source
        self.controller = controller


class LastKnownContext(Context):
    """An ability's standpoint, from which objects are read as the execution knows them."""

    def __init__(self, standpoint: Context, run: Execution) -> None:
        self.__dict__.update(standpoint.__dict__)
        self.having, self.value = run.having, run.value  # type: ignore[method-assign]


def report_unread(run: Execution, text: str) -> None:
    """Report unread text that bears on what is happening.

    A resolution becomes unknown. A legal play must still be made, so it leaves the doubt among the waiting triggers.
    """
    if not isinstance(run, RuleExecution):
        raise NotUnderstoodError(text)
    player, waiting = run.position.roster.ids[run.controller], run.position.state.get(WAITING, ())
    instance = Record(source=run.entry.id, controller=player, doubt=text, unapplied=True)
    if instance not in waiting:
        run.position = change_state(run.position, {WAITING: (*waiting, instance)})


def update(run: Execution, index: int, changes: Mapping[str, Any]) -> None:
    run.position = change(run.position, run.position.pieces[index], changes)


def note(run: Execution, player: str, fact: str, n: int = 1) -> None:
    run.position = record(run.position, player, fact, n)


def note_each(run: Execution, player: str, facts: Sequence[str]) -> None:
    if facts:
        run.position = record_each(run.position, player, facts)


def narrate(run: Execution, kind: str, index: int, predicate: str) -> None:
    """Tell an event in a sentence that begins with an object or player."""
    piece = run.position.pieces[index]
    label = piece.id if piece.card is None else f"{piece.card.name} ({piece.id})"
    run.tell(kind, piece.id, f"{label} {predicate}.")


def by_id(position: Position, objects: int) -> list[int]:
    """Return the indexes in a bitset in the order of their ids, which saving and loading does not change."""
    if objects.bit_count() == 1:
        return [objects.bit_length() - 1]
    return sorted(members(objects), key=position.roster.ids.__getitem__)


YES_OR_NO = Listed((True, False))


def in_turn_order(position: Position, players: int) -> list[int]:
    """Return some players, the active one first (101.4)."""
    count, active = len(position.players), position.roster.index[position.active]
    return sorted(members(players & (1 << count) - 1), key=lambda player: (player - active) % count)
