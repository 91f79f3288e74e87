"""Amounts that are worked out as a spell is cast, and kept on it."""

from functools import lru_cache

from .....model.amounts import Amount
from .....model.cards import Card
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.position import STACK, Piece
from ...language.compiled import read
from ..schema.keys import AS_CAST, TOKEN, TRIGGER


class AsCast(Amount, frozen=True):
    amount: Amount

    def evaluate(self, context: Context) -> int:
        entry: Piece | None = getattr(context, "entry", None)
        if entry is None and context.offer is None and context.source >= 0:
            entry = context.board.pieces[context.source]
        if context.offer is not None:
            return self.amount.evaluate(context)
        if entry is not None and TOKEN in entry.state and AS_CAST not in entry.state:
            return 0  # a copy was not cast
        if entry is not None and entry.card is not None and (entry.zone != STACK or TRIGGER in entry.state):
            # A permanent has kept what was measured, if it was cast at all.
            kept, asked = (
                context.value(AS_CAST, context.source) if context.source >= 0 else None,
                asked_as_cast(entry.card),
            )
            if self in asked:
                return int(kept[asked.index(self)]) if kept else 0
        if entry is None or entry.card is None or AS_CAST not in entry.state or self not in asked_as_cast(entry.card):
            raise NotUnderstoodError(f"{self}, which the position does not give")
        return entry.state[AS_CAST][asked_as_cast(entry.card).index(self)]

    def __str__(self) -> str:
        return f"{self.amount} as this spell was cast"


@lru_cache(maxsize=4096)
def asked_as_cast(card: Card) -> tuple[AsCast, ...]:
    asking = tuple([each for face in read(card).faces for each in face.abilities if "as you cast" in each.text])
    return tuple(dict.fromkeys(node for node in walk(asking) if isinstance(node, AsCast)))
