"""Ways to pick out a play by when or how it is made."""

from typing import Any, cast

from ....model.bits import members
from ....model.cards import Card
from ....model.context import Context
from ....model.expressions import walk
from ....model.filters import AnyOf, Filter, Tagged
from .compiled import read
from .filters import Happened
from .tags import TYPE_JUTSU, ZONE_STACK
from .vocabulary import RANKS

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


class _Pretending(Context):
    def __init__(self, real: Context, tags: frozenset[str]) -> None:
        super().__init__(real.board, real.source, real.controller)
        self._real, self._tags = real, tags

    def having(self, tag: str, within: int) -> int:
        return within if tag in self._tags else self._real.having(tag, within)

    def value(self, attribute: str, index: int) -> Any:
        return self._real.value(attribute, index)


class WouldQualify(Filter, frozen=True):
    """Jutsus whose Requirements their user would meet if it had some more names, characteristics or symbols."""

    words: tuple[str, ...]
    attribute: str = "user"

    def select(self, context: Context, within: int) -> int:
        kinds = ("name", "trait", "attribute", "symbol")
        pretending = _Pretending(context, frozenset(f"{kind}:{word}" for kind in kinds for word in self.words))
        found = 0
        for index in members(within):
            users = context.board.roster.mask(context.value(self.attribute, index) or ())
            requirements = read(cast(Card, context.board.pieces[index].card)).spell.requirements if users else None
            found |= bool(requirements and requirements.select(pretending, users)) << index
        return found

    def __str__(self) -> str:
        return f"whose user would qualify as {' and '.join(self.words)}"


class RequiringRank(Filter, frozen=True):
    """Jutsus that ask for just these ranks, as "Jonin or higher" does."""

    part: Filter

    def select(self, context: Context, within: int) -> int:
        cards = {index: context.board.pieces[index].card for index in members(context.having(TYPE_JUTSU, within))}
        wanted = set(getattr(self.part, "parts", (self.part,)))
        found = 0
        for index, card in cards.items():
            parts = [
                set(one.parts) for one in walk(read(cast(Card, card)).spell.requirements) if isinstance(one, AnyOf)
            ]
            found |= any(_ranks(one) == wanted for one in parts) << index
        return found

    def __str__(self) -> str:
        return f"requiring [{self.part}]"


def _ranks(parts: set[Filter]) -> set[Filter]:
    return {part for part in parts if isinstance(part, Tagged) and part.tag.removeprefix("trait:") in RANKS}
