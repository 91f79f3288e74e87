"""The parts of keyword abilities that no ordinary rules text could express."""

from typing import Any

from ....model.abilities import Mode, Script
from ....model.bits import members
from ....model.costs import Cost
from ....model.edits import change
from ....model.effects import Effect
from ....model.filters import This
from ..abilities import Activated
from .limits import SORCERY_SPEED, Marked, OnlyIf


class Designate(Effect, frozen=True):
    """Give the source a designation: a Class's level, or being saddled."""

    key: str
    value: int | bool

    def perform(self, run: Any) -> None:
        from ..happenings.actions import announce  # the reader builds class levels, and the actions need the reader

        for index in members(run.affected(This())):
            piece = run.position.pieces[index]
            run.position = change(run.position, piece, {self.key: self.value})
            run.tell(self.key, piece.id, f"{run.board.label(index)} is now {self._words()}.")
            announce(run, self.key, index, amount=int(self.value))

    def _words(self) -> str:
        return self.key if self.value is True else f"{self.key} {self.value}"

    def __str__(self) -> str:
        return f"this card becomes {self._words()}"


def class_level(level: int, cost: Cost) -> Activated:
    """Return the ability by which a Class gains a level (716.2a)."""
    previous = OnlyIf(Marked("level", level - 1, f"it is level {level - 1}", default=1))
    return Activated(cost, Script(Mode(effect=Designate("level", level))), (previous, SORCERY_SPEED), "class level")
