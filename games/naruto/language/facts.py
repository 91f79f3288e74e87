"""Amounts and conditions that only Naruto has."""

from collections.abc import Mapping

from ....model.amounts import Amount
from ....model.conditions import Condition
from ....model.context import Context
from ....model.filters import Filter
from .filters import values_of

DUE_AMOUNT = "#amount due"


def coins_of_kind(coins: Mapping[str, int] | None, kind: str) -> dict[str, int]:
    """Return the coins of one kind, in any letter case, or all of them for no kind."""
    return {name: count for name, count in sorted((coins or {}).items()) if kind.lower() in ("", name.lower())}


class Coins(Amount, frozen=True):
    kind: str
    on: Filter

    def evaluate(self, context: Context) -> int:
        return sum(sum(coins_of_kind(coins, self.kind).values()) for coins in values_of(context, "coins", self.on))

    def __str__(self) -> str:
        return f"the number of {self.kind or 'all'} coins on [{self.on}]"


class Tally(Amount, frozen=True):
    """A number that earlier text produced, such as how many flips were heads."""

    name: str

    def evaluate(self, context: Context) -> int:
        tally: int = context.bound.get(f"#{self.name}", 0)
        return tally

    def __str__(self) -> str:
        return self.name if self == THAT_MANY else f"the number of {self.name}"


THAT_MANY = Tally("that many")  # the cards, coins or Damage of the last instruction, or of the triggering event


class NamedNumber(Amount, frozen=True):
    def evaluate(self, context: Context) -> int:
        named = context.bound.get("named", "")
        return int(named) if named.isdecimal() else -1

    def __str__(self) -> str:
        return "the named number"


class DistinctCount(Amount, frozen=True):
    """How many different symbols or names some cards have between them."""

    attribute: str
    among: Filter

    def evaluate(self, context: Context) -> int:
        return len({word for words in values_of(context, self.attribute, self.among) for word in words or ()})

    def __str__(self) -> str:
        return f"the number of different {self.attribute}s among [{self.among}]"


class Teams(Amount, frozen=True):
    among: Filter

    def evaluate(self, context: Context) -> int:
        return len(set(values_of(context, "team", self.among)) - {None})

    def __str__(self) -> str:
        return f"the number of Teams of [{self.among}]"


class Is(Condition, frozen=True):
    """Some of the objects fit a description."""

    objects: Filter
    description: Filter

    def holds(self, context: Context) -> bool:
        return bool(self.description.select(context, self.objects.find(context)))

    def __str__(self) -> str:
        return f"[{self.objects}] is [{self.description}]"


class Done(Condition, frozen=True):
    """The instruction before this one was carried out."""

    def holds(self, context: Context) -> bool:
        return not context.bound.get("#skipped")

    def __str__(self) -> str:
        return "that was done"


class InPhase(Condition, frozen=True):
    """It is one of some phases, or any if none is given, of the turn of one of some players."""

    players: Filter
    phases: tuple[str, ...] = ()

    def holds(self, context: Context) -> bool:
        state = context.board.state
        active = 1 << context.board.roster.index[state["active"]]
        return (not self.phases or state["phase"] in self.phases) and bool(self.players.select(context, active))

    def __str__(self) -> str:
        return f"it is the {' or '.join(self.phases) + ' phase' if self.phases else 'turn'} of {self.players}"


class AmountDue(Amount, frozen=True):
    """The Damage, or the number of cards, of the event that is being replaced."""

    def evaluate(self, context: Context) -> int:
        due: int = context.bound.get(DUE_AMOUNT, 0)
        return due

    def __str__(self) -> str:
        return "that amount"


class Remainder(Amount, frozen=True):
    """1 if a number is odd, and 0 if it is even."""

    of: Amount

    def evaluate(self, context: Context) -> int:
        return self.of.evaluate(context) % 2

    def __str__(self) -> str:
        return f"the remainder on halving {self.of}"
