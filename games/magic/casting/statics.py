"""Static abilities that change what may be played, when, and for how much.

One that is about its own card has `zones=()`: it is read from the card that is being cast, and is never in force.
"""

from ....model.amounts import ONE, Amount
from ....model.costs import Cost, CostPart
from ....model.expressions import Expression
from ....model.filters import ANYTHING, Bound, Filter, Tagged, This
from ..abilities import Static
from ..paying.mana import ManaCost
from ..paying.parts import cost_words
from ..queries import Topmost


class Plays(Expression, frozen=True):
    """A kind of play: "cast", "activate" or "land", by some players.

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
        verb = {"cast": "casting", "land": "playing the land", "activate": "activating abilities of"}[self.action]
        words = [f"{verb} [{self.objects}]", self.keyword and f"({self.keyword})"]
        words += [f"by {self.players}" * (self.players != ANYTHING), f"[{self.origin}]" * (self.origin != ANYTHING)]
        words += [f"targeting [{self.targeting}]" * (self.targeting is not None)]
        words += ["but for mana abilities" * (not self.mana_abilities)]
        least, most = self.earlier
        words += [self.after and f"after {least}{' or more' * (most is None)} of '{self.after}' this turn"]
        return " ".join(filter(None, words))


PLAYER = Bound("the player")  # in these abilities, whoever is making the play
OWN_SPELL = Plays("cast", This())
LIBRARY_TOPS = Topmost(Tagged("zone:library"))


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


class CostChange(CostStatic, frozen=True):
    """An increase or a reduction, `times` over. `colored_only` and `floor` are as for a bill's Reduction."""

    mana: ManaCost
    more: bool
    times: Amount = ONE
    colored_only: bool = False
    floor: int = 0

    def words(self) -> str:
        times = "" if self.times == ONE else f" times {self.times}"
        return f"{self.plays} costs {self.mana}{times} {'more' if self.more else 'less'}"


class CostMinimum(CostStatic, frozen=True):
    mana: int

    def words(self) -> str:
        return f"{self.plays} costs at least {self.mana} mana"


class AdditionalCost(CostStatic, frozen=True):
    cost: Cost
    optional: bool = False
    repeatable: bool = False

    def words(self) -> str:
        times = ", any number of times" * self.repeatable
        return f"{self.plays} {'may also cost' if self.optional else 'also costs'} {cost_words(self.cost)}{times}"


class AlternativeCost(PlayStatic, frozen=True):
    """With a `zone`, it is also the permission to cast from there, and applies nowhere else."""

    cost: Cost
    zone: str = ""
    flash: bool = False

    def words(self) -> str:
        zone = self.zone and f" from the {self.zone}"
        return f"{self.plays}{zone} may cost {cost_words(self.cost)} instead{', with flash' * self.flash}"


class Prohibition(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} is forbidden"


class SorceryTiming(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} needs the timing of a sorcery"


class Permission(PlayStatic, frozen=True):
    """Leave to play cards from where `plays.origin` says."""

    once_a_turn: bool = False
    then_exiled: bool = False

    def words(self) -> str:
        return f"{self.plays} is allowed{' once each turn' * self.once_a_turn}{', then exiled' * self.then_exiled}"


class AsThoughFlash(PlayStatic, frozen=True):
    def words(self) -> str:
        return f"{self.plays} has the timing of an instant"


class ExtraLands(PlayStatic, frozen=True):
    number: Amount = ONE

    def words(self) -> str:
        return f"{self.plays} is allowed {self.number} more times a turn"
