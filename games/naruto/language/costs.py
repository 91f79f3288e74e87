"""The parts of a cost."""

from ....model.amounts import Amount
from ....model.costs import CostPart
from ....model.effects import Effect
from ....model.filters import Filter


class ChakraCost(CostPart, frozen=True):
    """Chakra to discard: one for each symbol, then any for the number and for each X."""

    symbols: tuple[str, ...] = ()
    number: int = 0
    xs: int = 0

    def total(self, x: int) -> int:
        return len(self.symbols) + self.number + self.xs * x

    def __str__(self) -> str:
        icons = [symbol.title() for symbol in self.symbols] + ["X"] * self.xs
        return f"({'|'.join([*icons, str(self.number)] if self.number or not icons else icons)})"


class ActionCost(CostPart, frozen=True):
    """Something other than Chakra, such as discarding a Ninja. `text` is how it is printed."""

    effect: Effect
    text: str = ""

    def __str__(self) -> str:
        return self.text or str(self.effect)


class Entrance(CostPart, frozen=True):
    """The card's Entrance cost: a Turn Marker to have reached."""

    def __str__(self) -> str:
        return "its Entrance cost"


class HandCost(CostPart, frozen=True):
    def __str__(self) -> str:
        return "its hand cost"


class XPaidWith(CostPart, frozen=True):
    symbol: str

    def __str__(self) -> str:
        return f"X in {self.symbol.title()} Chakra"


class XDefinition(CostPart, frozen=True):
    """The X of the cost is not chosen but set."""

    amount: Amount

    def __str__(self) -> str:
        return f"X = {self.amount}"


class XLimit(CostPart, frozen=True):
    """A freely chosen X must compare with an amount as stated."""

    comparison: str
    amount: Amount

    def __str__(self) -> str:
        return f"X {self.comparison} {self.amount}"


class CoinCost(CostPart, frozen=True):
    """So many coins in all, taken from any of some cards."""

    kind: str
    count: Amount
    cards: Filter

    def __str__(self) -> str:
        return f"remove {self.count} {self.kind or 'any'} coins in all from [{self.cards}]"


class Arrival(CostPart, frozen=True):
    """The source of an effect enters play from where it `waits`. If it is `deployed`, that is the turn's deployment."""

    waits: Filter
    deployed: bool = False

    def __str__(self) -> str:
        return f"deploy [{self.waits}]" if self.deployed else f"put [{self.waits}] in play"


class Drawback(CostPart, frozen=True):
    """A change to the source of an effect, which can always be made."""

    effect: Effect

    def __str__(self) -> str:
        return str(self.effect)
