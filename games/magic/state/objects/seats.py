"""Players who are singled out by where they sit, or by being the only one of a kind."""

from .....model.bits import mask_of, members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from ...language.tags import ZONE_PLAYER


class Neighbour(Filter, frozen=True):
    """The next player to the "left" or "right" of some players. Turns pass to the left (101.4)."""

    of: Filter
    side: str

    def select(self, context: Context, within: int) -> int:
        seated, step = members(context.board.tags[ZONE_PLAYER]), 1 if self.side == "left" else -1
        places = [seated.index(player) for player in members(self.of.find(context)) if player in seated]
        return within & mask_of(seated[(place + step) % len(seated)] for place in places)

    def __str__(self) -> str:
        return f"the player to the {self.side} of {self.of}"


class TheOnly(Filter, frozen=True):
    """ "The player who ...", where the text does not say what a tie would mean."""

    among: Filter

    def select(self, context: Context, within: int) -> int:
        found = self.among.find(context)
        if found & found - 1:
            raise NotUnderstoodError(f"which is {self}")
        return found & within

    def __str__(self) -> str:
        return f"the one [{self.among}]"
