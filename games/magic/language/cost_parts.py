"""The parts of a cost other than plain mana symbols."""

from typing import Any

from ....model.amounts import ONE, Amount, Arithmetic
from ....model.context import Context
from ....model.costs import Cost, CostPart
from ....model.effects import Effect
from ....model.expressions import Expression
from ....model.filters import AllOf, Filter, Named, Tagged, This
from .abilities import Static
from .mana import ManaCost


class Among(Filter, frozen=True):
    """Objects that were picked out beforehand, on one board."""

    mask: int

    def select(self, context: Context, within: int) -> int:
        return within & self.mask

    def __str__(self) -> str:
        return "that fits"


class ScaledMana(CostPart, frozen=True):
    """Mana to be paid a number of times."""

    mana: ManaCost
    times: Amount

    def __str__(self) -> str:
        return f"{self.mana} times {self.times}"


class Waterbend(CostPart, frozen=True):
    """Generic mana, for which artifacts and creatures may be tapped instead."""

    amount: Amount

    def __str__(self) -> str:
        return f"waterbend {self.amount}"


class TapSymbol(CostPart, frozen=True):
    """{T}, or with `untap` {Q}. Unlike other tapping, a summoning-sick creature cannot pay it."""

    untap: bool = False

    def __str__(self) -> str:
        return "{Q}" if self.untap else "{T}"


class PayLife(CostPart, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return f"pay {self.amount} life" if len(str(self.amount).split()) == 1 else f"pay life equal to {self.amount}"


class PayEnergy(CostPart, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return f"pay {self.amount} energy"


class Loyalty(CostPart, frozen=True):
    """The cost of a loyalty ability."""

    amount: Amount
    removes: bool = False

    def __str__(self) -> str:
        return f"{'-' if self.removes else '+'}{self.amount} loyalty"


class Spend(CostPart, frozen=True):
    """Do something to `count` objects, or to all that fit when it is None.

    The verbs are sacrifice, discard, exile, return, tap, untap, reveal, behold, exert, unattach, top, bottom
    and bury (put into a graveyard). `objects` names its zone; that they are the payer's goes without saying.
    With `total`, any number are taken whose sum of that attribute reaches `count`. With `or_more`, `count` is only
    the least. They must share a value of the attribute `alike`, and all differ in the attribute `unlike`.
    """

    verb: str
    objects: Filter = This()
    count: Amount | None = ONE
    total: str = ""
    or_more: bool = False
    at_random: bool = False
    alike: str = ""
    unlike: str = ""

    def __str__(self) -> str:
        if self.total:
            total = "power" if self.total in ("crew", "saddle") else self.total.replace("_", " ")
            return f"{self.verb} any number of [{self.objects}] with total {total} {self.count} or more"
        if self.objects == This():
            return f"{self.verb} {self.objects}"
        count = "any number" if self.or_more else self.count
        lot = (
            f"all of [{self.objects}]"
            if count is None
            else f"{f'{self.count} to ' * self.or_more}{count} of [{self.objects}]"
        )
        words = [self.verb, lot, "at random" * self.at_random]
        words += [self.alike and f"alike in {self.alike}", self.unlike and f"differing in {self.unlike}"]
        return " ".join(filter(None, words))


class CrewsAs(Static, frozen=True):
    """What some creatures count for when they are tapped for one of the `keywords`: "crew", "saddle", "station"."""

    objects: Filter
    keywords: tuple[str, ...]
    more: int = 0
    by_toughness: bool = False
    never: bool = False

    def __str__(self) -> str:
        worth = "nothing" if self.never else "its toughness" if self.by_toughness else f"{self.more} more"
        return f"to {' or '.join(self.keywords)}, [{self.objects}] counts for {worth}"


class Discounted(CostPart, frozen=True):
    """Spend one object, and pay less mana by one of its attributes: `power`, `mana_value` or `cost`."""

    spend: Spend
    attribute: str

    def __str__(self) -> str:
        return f"{self.spend}, and pay less by its {self.attribute.replace('_', ' ')}"


class FromTop(CostPart, frozen=True):
    """Mill or exile the top cards of the payer's library, or exile the topmost that fit in their graveyard."""

    verb: str
    count: Amount = ONE
    zone: str = "library"
    objects: Filter | None = None

    def __str__(self) -> str:
        return f"{self.verb} the top {self.count} of [{self.objects or 'cards'}] in your {self.zone}"


class RemoveCounters(CostPart, frozen=True):
    """Remove counters from one object, or `spread` among several. No `kind` is any kind; no `count` is all."""

    kind: str
    count: Amount | None = ONE
    objects: Filter = This()
    spread: bool = False
    or_more: bool = False

    def __str__(self) -> str:
        count = "all" if self.count is None else f"{self.count}{' or more' * self.or_more}"
        counters = " ".join(filter(None, [count, self.kind, "counter" if count == "1" else "counters"]))
        return f"remove {counters} from {'among ' * self.spread}[{self.objects}]"


class PutCounters(CostPart, frozen=True):
    """Put counters on one object."""

    kind: str
    count: Amount = ONE
    objects: Filter = This()

    def __str__(self) -> str:
        which = "" if isinstance(self.objects, This | Named) else "one of "
        return f"put {self.count} {self.kind} counter{'s' * (self.count != ONE)} on {which}[{self.objects}]"


class EitherCost(CostPart, frozen=True):
    """A choice of costs. Which one is paid is part of the payment, not of the play."""

    options: tuple[Cost, ...]

    def __str__(self) -> str:
        return " or ".join(f"({cost_words(option)})" for option in self.options)


class InstructionCost(CostPart, frozen=True):
    """An instruction to follow. One that `gives_life` needs that it can be gained; a `secret`, that one was chosen."""

    effect: Effect
    gives_life: bool = False
    secret: bool = False

    def __str__(self) -> str:
        return "reveal what you chose" if self.secret else str(self.effect)


TAP, UNTAP = TapSymbol(), TapSymbol(untap=True)


def cost_words(cost: Cost) -> str:
    return ", ".join(map(str, cost)) or "nothing"


def combined(cost: Cost) -> Cost:
    """Return a cost with its changes of loyalty made into one, whose amount may be negative (606.5)."""
    changes = [part for part in cost if isinstance(part, Loyalty)]
    if len(changes) < 2:
        return cost
    gained, lost = (Arithmetic("sum", tuple(c.amount for c in changes if c.removes == way)) for way in (False, True))
    return (Loyalty(Arithmetic("difference", (gained, lost))), *[part for part in cost if part not in changes])


def zone_of(cost: Cost) -> str | None:
    """Return the zone that a cost takes its own source from, if it names one other than the battlefield."""
    for part in cost:
        if isinstance(part, Spend):
            terms = part.objects.parts if isinstance(part.objects, AllOf) else (part.objects,)
            if This() in terms:
                named = [zone for zone in ("hand", "graveyard", "exile") if Tagged(f"zone:{zone}") in terms]
                if named or part.verb == "discard":
                    return named[0] if named else "hand"
    return None


class OptionalPayment(Expression, frozen=True):
    """A cost that a player may pay to avoid something. Paying is made of game actions, so `costs` implements it."""

    cost: Cost

    def offer(self, run: Any, prompt: str) -> bool:
        """Ask the controller to pay, and say whether they did."""
        raise NotImplementedError

    def __str__(self) -> str:
        return cost_words(self.cost)


class ManaCostOf(CostPart, frozen=True):
    """The mana cost of an object, as a price that is asked while something resolves."""

    objects: Filter

    def __str__(self) -> str:
        return f"the mana cost of [{self.objects}]"
