"""Tracking: each player tracks one name at a time, and the other's Ninjas with that name in theirs are Tracked."""

from ....model.context import Context
from ....model.filters import Filter
from ..events.actions import NarutoExecution
from ..language.filters import NameIncludes
from ..language.tags import TYPE_NINJA
from ..language.vocabulary import canonical
from ..state.keys import TRACKS
from .flow import Instruction


class Track(Instruction, frozen=True):
    """Track the name that was just chosen."""

    def act(self, run: NarutoExecution) -> int:
        run.change(run.controller, {TRACKS: run.bound["named"]})
        return True

    def __str__(self) -> str:
        return "track that name"


class Tracked(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        found = 0
        for player, other in ((0, 1), (1, 0)):
            if name := context.value(TRACKS, player):
                theirs = context.having(f"controller:{context.board.roster.ids[other]}", within)
                found |= NameIncludes(canonical(name)).select(context, context.having(TYPE_NINJA, theirs))
        return found

    def __str__(self) -> str:
        return "with a Tracked name"
