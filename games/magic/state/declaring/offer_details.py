"""What an offer keeps about itself, worked out once."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec import Struct

from .....model.context import Context
from .....model.costs import Cost
from .....model.records import EMPTY, Record
from ...language.abilities import Activated
from ...language.mana import ManaCost
from ...language.total_cost import TotalCost
from ..abilities.play_statics import PlayStatic

PERMITTED = "permitted"  # the alternative cost that comes with leave to cast a card
FREE_OF_COST = "free"  # the alternative "without paying its mana cost"


class BaseCost(Struct, frozen=True):
    """A cost before the board and the choices have a say. It is `fixed` when only other objects could change it.

    `own` are the card's own statements about it. `if_new` comes off when the source entered this turn.
    """

    total_cost: TotalCost
    fixed: bool = True
    payable: bool = True
    own: tuple[PlayStatic, ...] = ()
    entwine: Cost = ()
    escalate: Cost = ()
    if_new: ManaCost | None = None
    assist: bool = False


class Detail(Struct, frozen=True):
    """`action` is what prohibitions take the play for. `zone` is the only one it works from, if it has its own.

    `shape` is the state that decides what the card is on the stack.
    `key` names an ability in its source's counts of uses.
    """

    action: str
    price: BaseCost = BaseCost(TotalCost(()))
    face: int = 0
    zone: str = ""
    shape: Record = EMPTY
    keyword: str = ""
    own: tuple[PlayStatic, ...] = ()
    ability: Activated | None = None
    key: str = ""
    spliced: tuple[str, ...] = ()  # the text of each card that may be spliced onto it

    @property
    def is_spell(self) -> bool:
        return self.action == "cast"


def cost_named(alternative: str | int | None) -> str | int | None:
    """Return the alternative cost in a play's `alternative`, which may first say that the spell is fused."""
    return alternative.removeprefix("fuse ") if isinstance(alternative, str) else alternative


def detail_of(context: Context) -> Detail:
    return context.offer.detail  # type: ignore[no-any-return]


# Says whether nothing on a board, read or unread, could change what may be played or what it costs.
is_quiet: Callable[[Any], bool] = attrgetter("quiet")
