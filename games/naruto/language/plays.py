"""Ways to pick out a play by when or how it is made."""

from ....model.bits import members
from ....model.context import Context
from ....model.filters import Filter
from .filters import Happened
from .tags import ZONE_STACK

CLAIMED = "play that it applied to"
NAME_PLAYED = "has its name played"


class NextPlay(Filter, frozen=True):
    """Any of some cards that is yet to be played. Once one has been, it is that one, while it is on the chain."""

    cards: Filter

    def select(self, context: Context, within: int) -> int:
        on_chain = context.having(ZONE_STACK, within)
        claimed: int | None = context.bound.get(CLAIMED)
        return self.cards.select(context, within & ~on_chain) if claimed is None else on_chain & claimed

    def __str__(self) -> str:
        return f"the next of [{self.cards}]"


class PlayedAlready(Happened, frozen=True):
    """Cards whose controller has played one of the same name in this turn. That has left the player a mark."""

    events: tuple[str, ...] = (NAME_PLAYED,)

    def select(self, context: Context, within: int) -> int:
        found = 0
        for index in members(within):
            player = 1 << context.board.roster.index[context.value("controller", index)]
            names = context.value("name", index) or ()
            found |= any(context.having(f"mark:has played {name}", player) for name in names) << index
        return found

    def __str__(self) -> str:
        return "whose name its controller has played this turn"


class NotDeploying(Filter, frozen=True):
    """Any play, unless what it is doing now is a deployment."""

    def select(self, context: Context, within: int) -> int:
        return 0 if "deployed" in getattr(getattr(context, "play", context), "terms", ()) else within

    def __str__(self) -> str:
        return "anything but a deployment"
