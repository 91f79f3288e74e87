"""Sources of damage that a player chooses (609.7)."""

from __future__ import annotations

from ....model.bits import members
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.filters import Bound, Filter
from ....solver.contract.execution import Listed
from .execution import Stage

CHOSEN_SOURCE = Bound("the chosen source")


class SourceOfChoice(Filter, frozen=True):
    """The source that was chosen as a shield was put up, if it still has the `quality` (609.7b).

    `chosen` is only there so that the shield's memo keeps that name.
    """

    quality: Filter
    chosen: Bound = CHOSEN_SOURCE

    def choose(self, stage: Stage) -> int:
        """Ask for a source. What is on the stack, top first, comes before the permanents."""
        board, roster = stage.board, stage.position.roster
        entries = [board.pieces[index] for index in reversed(board.in_order(board.tags.get("zone:stack", 0)))]
        ids = [entry.state.get("source", entry.id) for entry in entries if entry.id != stage.entry.id]
        ids += roster.names(board.tags.get("zone:battlefield", 0) | board.tags.get("zone:command", 0))
        fitting = roster.names(self.quality.select(stage, roster.mask(tuple(ids))))
        options = [id for id in dict.fromkeys(ids) if id in fitting]
        if not options:
            return 0
        return roster.mask((stage.choose(stage.controller, "source", f"Choose {self}", Listed(options)),))

    def select(self, context: Context, within: int) -> int:
        # A source that has left still deals the damage of its abilities on the stack, so it stays chosen.
        board, memo = context.board, getattr(context, "memo", {})
        found = within & board.roster.mask(memo.get("objects", {}).get(self.chosen.name, ()))
        for index in members(found & board.tags.get("zone:battlefield", 0)):
            if board.roster.ids[index] in memo.get("gone", ()):
                raise NotUnderstoodError(f"whether {board.label(index)} is still the source that was chosen")
        return self.quality.select(context, found)

    def __str__(self) -> str:
        return f"a source of your choice that is [{self.quality}]"
