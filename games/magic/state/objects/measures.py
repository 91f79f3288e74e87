"""Amounts that card text needs beyond the model's own, and what a set of targets must have in common or not."""

import re
from collections import Counter
from collections.abc import Hashable
from typing import Any

from .....model.amounts import Amount
from .....model.bits import members
from .....model.context import Context
from .....model.couplings import BROKEN, Coupling, Same
from .....model.filters import Filter
from ...language.vocabulary import PERMANENT_TYPES
from ..schema.keys import LEVEL
from .queries import all_values, attribute_words, values_of

_PARTY = ("cleric", "rogue", "warrior", "wizard")


_SYMBOL = re.compile(r"\{([^{}]*)\}")


class Variety(Amount, frozen=True):
    """How many different values of an attribute some objects have. With `among`, only those values count."""

    attribute: str
    of: Filter
    among: tuple[str, ...] = ()

    def evaluate(self, context: Context) -> int:
        values = all_values(context, self.attribute, self.of.find(context))
        return len(values.intersection(self.among) if self.among else values)

    def __str__(self) -> str:
        what = attribute_words(self.attribute).removesuffix("s") + "s"
        what += f" (of {', '.join(self.among)})" if self.among else ""
        return f"the number of different {what} among [{self.of}]"


class MostAlike(Amount, frozen=True):
    """The size of the largest group of some objects that have a value of an attribute in common."""

    attribute: str
    of: Filter

    def evaluate(self, context: Context) -> int:
        values = [values_of(context, self.attribute, index) for index in members(self.of.find(context))]
        return max(Counter(value for each in values for value in each).values(), default=0)

    def __str__(self) -> str:
        return f"the most with the same {attribute_words(self.attribute)} among [{self.of}]"


class TargetCount(Amount, frozen=True):
    """How many times some spells or abilities target anything (115.9a)."""

    of: Filter

    def evaluate(self, context: Context) -> int:
        pieces = context.board.pieces
        return sum(
            len(slot) for index in members(self.of.find(context)) for slot in pieces[index].state.get("targets", ())
        )

    def __str__(self) -> str:
        return f"the number of targets of [{self.of}]"


class ManaSymbols(Amount, frozen=True):
    """The symbols in some objects' mana costs that show any of these letters: devotion, for a player's permanents."""

    letters: str
    of: Filter

    def evaluate(self, context: Context) -> int:
        costs = "".join(context.value("cost", index) or "" for index in members(self.of.find(context)))
        return sum(any(letter in symbol for letter in self.letters) for symbol in _SYMBOL.findall(costs.upper()))

    def __str__(self) -> str:
        return f"the number of {' or '.join(f'{{{each}}}' for each in self.letters)} symbols among [{self.of}]"


class PartySize(Amount, frozen=True):
    """How many of the four party roles different creatures can fill (700.8)."""

    creatures: Filter

    def evaluate(self, context: Context) -> int:
        creatures = self.creatures.find(context)
        parties = {0}
        for role in _PARTY:
            able = members(context.having(f"subtype:{role}", creatures))[: len(_PARTY)]
            parties |= {party | 1 << index for party in parties for index in able}
        return max(party.bit_count() for party in parties)

    def __str__(self) -> str:
        return f"the size of the party among [{self.creatures}]"


class ClassLevel(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        return (context.source >= 0 and context.value(LEVEL, context.source)) or 1

    def __str__(self) -> str:
        return "this card's level"


class Disjoint(Coupling, frozen=True):
    """No two have any member of a set-valued attribute in common."""

    def add(self, state: Any, value: Any, times: int) -> Hashable:
        values = frozenset(value or ())
        return BROKEN if values and (times > 1 or not values.isdisjoint(state)) else values.union(state)

    def forget(self, state: Any, to_come: frozenset[Any]) -> Hashable:
        return frozenset(state) & frozenset[Any]().union(*filter(None, to_come))

    def __str__(self) -> str:
        return f"that share no {self.words}"


class SamePermanentType(Same, frozen=True):
    def add(self, state: Any, value: Any, times: int) -> Hashable:
        return super().add(state, frozenset(value).intersection(PERMANENT_TYPES), times)

    def __str__(self) -> str:
        return "that share a permanent type"


class Greatest(Amount, frozen=True):
    """The most, or the `least`, that an amount is for any of some players. It names the player as `Candidate()`."""

    players: Filter
    amount: Amount
    least: bool = False

    def evaluate(self, context: Context) -> int:
        outer, values = context.candidate, []
        try:
            for player in members(self.players.find(context)):
                context.candidate = player
                values.append(self.amount.evaluate(context))
        finally:
            context.candidate = outer
        return (min if self.least else max)(values, default=0)

    def __str__(self) -> str:
        return f"the {'least' if self.least else 'most'}, among [{self.players}], of {self.amount}"
