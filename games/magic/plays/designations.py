"""Designations that a permanent's own abilities give it."""

from typing import Any

from ....model.bits import members
from ....model.edits import change
from ....model.effects import Effect
from ....model.filters import This
from ..events.actions import announce


class Designate(Effect, frozen=True):
    """Give the source a designation: a Class's level, or being saddled."""

    key: str
    value: int | bool

    def perform(self, run: Any) -> None:
        for index in members(run.affected(This())):
            piece = run.position.pieces[index]
            run.position = change(run.position, piece, {self.key: self.value})
            run.tell(self.key, piece.id, f"{run.board.label(index)} is now {self._words()}.")
            announce(run, self.key, index, amount=int(self.value))

    def _words(self) -> str:
        return self.key if self.value is True else f"{self.key} {self.value}"

    def __str__(self) -> str:
        return f"this card becomes {self._words()}"
