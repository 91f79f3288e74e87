"""Static abilities that change what may be played, when, and for how much.

One that is about its own card has `zones=()`: it is read from the card that is being cast, and is never in force.
"""

from msgspec.structs import replace

from .....model.amounts import ONE, Amount, Number
from .....model.context import Context
from .....model.costs import Cost, CostPart
from .....model.expressions import Expression
from .....model.filters import ANYTHING, Bound, Filter, Tagged, This, all_of
from ...language.abilities import Static
from ...language.cost_parts import EitherCost, PayLife, Spend, combined, cost_words
from ...language.mana import ManaCost
from ...language.tags import ZONE_LIBRARY
from ...language.total_cost import CONVOKE, Reduction, TotalCost
from ..objects.queries import Topmost
from .replacements import Procedure

_DOING = {
    "cast": "casting",
    "land": "playing the land",
    "activate": "activating abilities of",
    "special": "a special action on",
    "resolve": "a payment asked for by",
}


class Plays(Expression, frozen=True):
    """A kind of play: "cast", "activate", "land", "special" or "resolve" (a payment as something resolves).

    `objects` is asked of the spell as it would be on the stack, of the land card, or of the ability's source.
    `origin` is asked of the card where it is now. With `targeting`, one of the targets must fit.
    `keyword` narrows abilities to one kind, such as "equip" or "loyalty", or spells to one alternative cost.
    `after` is a count of this turn's history, and `earlier` what the player's count must be, at least and at most.
    """

    action: str
    objects: Filter = ANYTHING
    players: Filter = ANYTHING
    origin: Filter = ANYTHING
    targeting: Filter | None = None
    keyword: str = ""
    mana_abilities: bool = True
    after: str = ""
    earlier: tuple[int, int | None] = (0, None)

    def __str__(self) -> str:
        words = [f"{_DOING[self.action]} [{self.objects}]", self.keyword and f"({self.keyword})"]
        words += [f"by {self.players}" * (self.players != ANYTHING), f"[{self.origin}]" * (self.origin != ANYTHING)]
        words += [f"targeting [{self.targeting}]" * (self.targeting is not None)]
        words += ["but for mana abilities" * (not self.mana_abilities)]
        least, most = self.earlier
        words += [self.after and f"after {least}{' or more' * (most is None)} of '{self.after}' this turn"]
        return " ".join(filter(None, words))


PLAYER = Bound("the player")  # in these abilities, whoever is making the play
OWN_SPELL = Plays("cast", This())
LIBRARY_TOPS = Topmost(Tagged(ZONE_LIBRARY))


class OwnManaCost(CostPart, frozen=True):
    """In a keyword that is given to cards, the mana cost of each."""

    def __str__(self) -> str:
        return "its mana cost"


class PlayStatic(Static, frozen=True):
    plays: Plays

    def __str__(self) -> str:
        return self.words() if self.condition is None else f"if {self.condition}, {self.words()}"

    def words(self) -> str:
        raise NotImplementedError


class CostStatic(PlayStatic, frozen=True):
    """One that goes into the total cost."""

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        raise NotImplementedError


class CostChange(CostStatic, frozen=True):
    """An increase or a reduction, `times` over. `colored_only` and `floor` are as for a total cost's Reduction."""

    mana: ManaCost
    more: bool
    times: Amount = ONE
    colored_only: bool = False
    floor: int = 0

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        times = self.times.evaluate(standpoint)
        if times <= 0:
            return total_cost
        if self.more:
            return replace(total_cost, cost=(*total_cost.cost, self.mana * times))
        return total_cost.reduced(Reduction(self.mana * times, self.colored_only, self.floor))

    def words(self) -> str:
        times = "" if self.times == ONE else f" times {self.times}"
        return f"{self.plays} costs {self.mana}{times} {'more' if self.more else 'less'}"


class CostMinimum(CostStatic, frozen=True):
    mana: int

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        return replace(total_cost, minimum=max(total_cost.minimum, self.mana))

    def words(self) -> str:
        return f"{self.plays} costs at least {self.mana} mana"


class AdditionalCost(CostStatic, frozen=True):
    cost: Cost
    optional: bool = False
    repeatable: bool = False

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        return replace(total_cost, cost=combined(total_cost.cost + self.cost))

    def words(self) -> str:
        times = ", any number of times" * self.repeatable
        return f"{self.plays} {'may also cost' if self.optional else 'also costs'} {cost_words(self.cost)}{times}"


class OtherActivationCost(CostStatic, frozen=True):
    """A cost that may be paid in place of an ability's own. Cycling's discard is not part of what is replaced."""

    cost: Cost

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        kept = tuple(part for part in total_cost.cost if part == Spend("discard"))
        usual = tuple(part for part in total_cost.cost if part not in kept)
        return replace(total_cost, cost=(EitherCost((usual, self.cost)), *kept))

    def words(self) -> str:
        return f"{self.plays} may cost {cost_words(self.cost)} instead"


class Convoked(CostStatic, frozen=True):
    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        return replace(total_cost, helpers=(*total_cost.helpers, replace(CONVOKE, colored=False)))

    def words(self) -> str:
        return f"in {self.plays}, a creature may be tapped for each generic mana"


class PaymentBan(CostStatic, frozen=True):
    life: bool = False
    sacrifices: Filter | None = None

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        spared = 0 if self.sacrifices is None else self.sacrifices.find(standpoint)
        return replace(total_cost, lifeless=total_cost.lifeless or self.life, spared=total_cost.spared | spared)

    def words(self) -> str:
        means = ["life" * self.life, self.sacrifices and f"a sacrifice of [{self.sacrifices}]"]
        return f"{self.plays} cannot be paid for with {' or '.join(map(str, filter(None, means)))}"


class LifeForMana(CostStatic, frozen=True):
    color: str

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        return replace(total_cost, life_for=total_cost.life_for + self.color)

    def words(self) -> str:
        return f"in {self.plays}, 2 life may pay for each {{{self.color}}}"


class LifeDiscount(CostStatic, frozen=True):
    """2 life may be paid to take one coloured symbol off, which comes to making that symbol Phyrexian."""

    color: str

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        mana = sum((part for part in total_cost.cost if isinstance(part, ManaCost)), ManaCost())
        pips = sorted(mana.pips, key=len)
        payable = [pip for pip in pips if self.color in pip and not {"P", "2"}.intersection(pip)]
        if not payable:  # the life may still be paid, for nothing
            return replace(total_cost, cost=(*total_cost.cost, EitherCost(((), (PayLife(Number(2)),)))))
        pips[pips.index(payable[0])] += "/P"
        rest = [part for part in total_cost.cost if not isinstance(part, ManaCost)]
        return replace(total_cost, cost=(replace(mana, pips=tuple(pips)), *rest))

    def words(self) -> str:
        return f"in {self.plays}, 2 life may pay for one {{{self.color}}}"


class ManaSourceLimit(CostStatic, frozen=True):
    sources: Filter

    def applied(self, total_cost: TotalCost, standpoint: Context) -> TotalCost:
        return replace(total_cost, mana_from=all_of(total_cost.mana_from, self.sources))

    def words(self) -> str:
        return f"{self.plays} takes only mana made by [{self.sources}]"


class AlternativeCost(PlayStatic, frozen=True):
    """With a `zone`, it is also the permission to cast from there, and applies nowhere else."""

    cost: Cost
    zone: str = ""
    flash: bool = False
    once_a_turn: bool = False

    def words(self) -> str:
        zone = self.zone and f" from the {self.zone}"
        terms = ", with flash" * self.flash + ", once each turn" * self.once_a_turn
        return f"{self.plays}{zone} may cost {cost_words(self.cost)} instead{terms}"


class Prohibition(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} is forbidden"


class SorceryTiming(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} needs the timing of a sorcery"


class Permission(PlayStatic, frozen=True):
    """Leave to play cards from where `plays.origin` says.

    It may add a `cost`, or hold only `at_its_price`, which is the alternative cost that its source offers. A
    permanent cast this way enters with a `counter`. `by_type` makes it once a turn for each permanent type.
    """

    once_a_turn: bool = False
    then_exiled: bool = False
    by_type: bool = False
    by_action: bool = False  # a land and a spell are counted apart
    cost: Cost = ()
    at_its_price: bool = False
    counter: str = ""
    then: Procedure | None = None  # the subject is the spell or land

    def words(self) -> str:
        terms = [" once each turn" * self.once_a_turn, " for each permanent type" * self.by_type]
        terms += [f", for {cost_words(self.cost)} more" * bool(self.cost), ", for its own price" * self.at_its_price]
        terms += [", then exiled" * self.then_exiled, self.counter and f", to enter with a {self.counter} counter"]
        return f"{self.plays} is allowed{''.join(terms)}" + ("" if self.then is None else f"; if so, {self.then}")


class MoreUses(PlayStatic, frozen=True):
    """Abilities that are for once each turn may be used `most` times."""

    most: int

    def words(self) -> str:
        return f"{self.plays} is allowed {self.most} times each turn"


class AsThoughHaste(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} ignores summoning sickness"


class AsThoughFlash(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} has the timing of an instant"


class ExtraLands(PlayStatic, frozen=True):
    number: Amount = ONE

    def words(self) -> str:
        return f"{self.plays} is allowed {self.number} more times a turn"
