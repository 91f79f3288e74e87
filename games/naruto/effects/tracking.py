"""Tracking: each player tracks one name at a time, and the other's Ninjas with that name in theirs are Tracked."""

from typing import TYPE_CHECKING

from ....model.context import Context
from ....model.filters import Filter
from ..language.filters import NameIncludes
from ..language.vocabulary import canonical
from .flow import Verb

if TYPE_CHECKING:
    from ..events.actions import NarutoExecution


class Track(Verb, frozen=True):
    """Track the name that was just chosen."""

    def act(self, run: "NarutoExecution") -> int:
        run.change(run.controller, {"tracks": run.bound["named"]})
        return True

    def __str__(self) -> str:
        return "track that name"


class Tracked(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        found = 0
        for player, other in ((0, 1), (1, 0)):
            if name := context.value("tracks", player):
                theirs = context.having(f"controller:{context.board.roster.ids[other]}", within)
                found |= NameIncludes(canonical(name)).select(context, context.having("type:ninja", theirs))
        return found

    def __str__(self) -> str:
        return "with a Tracked name"
