"""Where game actions take place: a resolution, or a scene outside one."""

from collections.abc import Sequence
from typing import Any

from ....model.bits import members
from ....model.context import Context
from ....model.edits import change, change_state
from ....model.errors import NotUnderstoodError
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Chooser, Execution, Listed
from ..state.objects.history import record, record_each

Stage = Execution


class Scene(Execution):
    """The stage for what an object does outside a resolution, such as paying a cost or being played as a land."""

    def __init__(self, position: Position, source: int, controller: int, chooser: Chooser | None = None) -> None:
        self.position = position
        self.entry = position.pieces[source]
        self.chooser = chooser
        self.events = []
        self.source = source
        self.controller = controller


class AsRemembered(Context):
    """An ability's standpoint, from which objects are read as the stage knows them."""

    def __init__(self, standpoint: Context, stage: Stage) -> None:
        self.__dict__.update(standpoint.__dict__)
        self.having, self.value = stage.having, stage.value  # type: ignore[method-assign]


def cannot_tell(stage: Stage, text: str) -> None:
    """Report unread text that bears on what is happening.

    A resolution becomes unknown. A legal play must still be made, so it leaves the doubt among the waiting triggers.
    """
    if not isinstance(stage, Scene):
        raise NotUnderstoodError(text)
    player, waiting = stage.position.roster.ids[stage.controller], stage.position.state.get("waiting", ())
    memo = Record(source=stage.entry.id, controller=player, doubt=text, unapplied=True)
    if memo not in waiting:
        stage.position = change_state(stage.position, {"waiting": (*waiting, memo)})


def update(stage: Stage, index: int, **changes: Any) -> None:
    stage.position = change(stage.position, stage.position.pieces[index], changes)


def note(stage: Stage, player: str, fact: str, n: int = 1) -> None:
    stage.position = record(stage.position, player, fact, n)


def note_each(stage: Stage, player: str, facts: Sequence[str]) -> None:
    if facts:
        stage.position = record_each(stage.position, player, facts)


def narrate(stage: Stage, kind: str, index: int, predicate: str) -> None:
    """Tell an event in a sentence that begins with an object or player."""
    piece = stage.position.pieces[index]
    label = piece.id if piece.card is None else f"{piece.card.name} ({piece.id})"
    stage.tell(kind, piece.id, f"{label} {predicate}.")


def by_id(position: Position, objects: int) -> list[int]:
    """Return the indexes in a bitset in the order of their ids, which saving and loading does not change."""
    if objects.bit_count() == 1:
        return [objects.bit_length() - 1]
    return sorted(members(objects), key=position.roster.ids.__getitem__)


YES_OR_NO = Listed((True, False))
