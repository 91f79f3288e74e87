"""Cards that are alike, or unlike, one another."""

from collections import Counter

from ....model.amounts import Amount
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.filters import Filter
from .filters import values_of
from .matching import Need, most_matched
from .printed import CARD_TYPES
from .vocabulary import RANKS, name_tags

SET_ATTRIBUTES = ("name", "symbol", "attribute")


def values_held(context: Context, attribute: str, index: int) -> frozenset[object]:
    if attribute == "type":
        return frozenset(kind for kind in CARD_TYPES if context.having(f"type:{kind}", 1 << index))
    if attribute == "rank":
        return frozenset(rank for name, rank in RANKS.items() if context.having(f"trait:{name}", 1 << index))
    value = context.value(attribute, index)
    return frozenset(() if value is None else value if attribute in SET_ATTRIBUTES else (value,))


class MostAlike(Amount, frozen=True):
    """How many of some cards, at most, have one name, symbol, type, rank or number in common."""

    attribute: str
    among: Filter

    def evaluate(self, context: Context) -> int:
        cards = members(self.among.find(context))
        held = Counter(value for index in cards for value in values_held(context, self.attribute, index))
        return max(held.values(), default=0)

    def __str__(self) -> str:
        return f"the most with one {self.attribute} among [{self.among}]"


class MostUnlike(Amount, frozen=True):
    """How many of some cards, at most, can each be counted for a different value."""

    attribute: str
    among: Filter

    def evaluate(self, context: Context) -> int:
        return most_unlike(context, self.attribute, self.among.find(context))

    def __str__(self) -> str:
        return f"the most with different {self.attribute}s among [{self.among}]"


def most_unlike(context: Context, attribute: str, cards: int) -> int:
    held = {index: values_held(context, attribute, index) for index in members(cards)}
    # A card with one value may as well be counted for it. Only the few with several need matching.
    single = {value for values in held.values() if len(values) == 1 for value in values}
    others = {value for values in held.values() for value in values} - single
    needs = [Need("", mask_of(index for index in held if value in held[index]), 1) for value in others]
    return len(single) + most_matched(needs, cards)


class Requiring(Filter, frozen=True):
    """Jutsus whose Requirements name any of some Ninjas."""

    ninjas: Filter

    def select(self, context: Context, within: int) -> int:
        found = 0
        for names in values_of(context, "name", self.ninjas):
            for tag in (tag for name in sorted(names or ()) for tag in name_tags(name)):
                found |= context.having(tag.replace("name:", "requires:", 1), within)
        return found

    def __str__(self) -> str:
        return f"requiring the name of [{self.ninjas}]"
