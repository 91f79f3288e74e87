"""What text can say about attacking, blocking and assigning combat damage.

A rule is about one creature at a time, which its filters and conditions name as `Modified()`. Its `role` is what that
creature does: ATTACK, BLOCK or BE_BLOCKED. `others` are then what it attacks, the attackers that it blocks, or its
blockers; None stands for any.
"""

from .....model.amounts import ONE, Amount
from .....model.conditions import Condition
from .....model.costs import Cost
from .....model.expressions import Expression
from .....model.filters import Bound, Filter
from ...language.abilities import Static
from .replacements import Replacement

ATTACK, BLOCK, BE_BLOCKED, ASSIGN = "attack", "block", "be blocked", "assign"
DEFENDER = Bound("the defending player")
REFERENT = Bound("that creature or player")  # whom the effect that made the rule had in mind


class CombatRule(Expression, frozen=True):
    role: str
    others: Filter | None = None

    def _verb(self) -> str:
        return self.role if self.others is None else f"{self.role}{' by' * (self.role == BE_BLOCKED)} [{self.others}]"


class Forbidden(CombatRule, frozen=True):
    """A restriction. Of a player, it is about the creatures of theirs that are `among` some."""

    unless: Condition | None = None
    among: Filter | None = None

    def __str__(self) -> str:
        return f"can't {self._verb()}" + ("" if self.unless is None else f" unless {self.unless}")


class NeedsCompany(CombatRule, frozen=True):
    """It can't be declared unless so many `companions` are too."""

    companions: Filter | None = None
    least: int = 1

    def __str__(self) -> str:
        return f"can't {self.role} without {self.least} more of [{self.companions or 'creatures'}]"


class OnlyAlone(CombatRule, frozen=True):
    def __str__(self) -> str:
        return f"can only {self.role} alone"


class BlockerCount(CombatRule, frozen=True):
    """If it is blocked at all, it is by so many. A `least` of None is every creature of the defending player."""

    least: int | None = 1
    most: int | None = None

    def __str__(self) -> str:
        if self.most is not None:
            return f"can't be blocked by more than {self.most}"
        return f"can't be blocked except by {'every creature' if self.least is None else f'{self.least} or more'}"


class MostDeclared(CombatRule, frozen=True):
    """A limit on all the creatures that the rule is about, taken together."""

    most: int = 1

    def __str__(self) -> str:
        return f"can {self._verb()} no more than {self.most} at a time"


class Required(CombatRule, frozen=True):
    """A requirement that there be from `least` to `most` such others. With `each`, one requirement for every one."""

    each: bool = False
    least: int = 1
    most: int | None = None

    def __str__(self) -> str:
        return f"must {self._verb()}{', each of them,' * self.each} if able"


class RequiredOfSome(CombatRule, frozen=True):
    """One requirement, that at least one of the creatures that the rule is about be declared."""

    def __str__(self) -> str:
        return f"must, at least one of them, {self._verb()} if able"


class ExtraBlocks(CombatRule, frozen=True):
    """A `number` of None is any number."""

    number: Amount | None = ONE

    def __str__(self) -> str:
        return "can block any number of creatures" if self.number is None else f"can block {self.number} more"


class AsThough(CombatRule, frozen=True):
    """One `obstacle` does not stand in its way: a keyword, "summoning sickness", "tapped" or "own shadow"."""

    obstacle: str = ""

    def __str__(self) -> str:
        return f"can {self._verb()} in spite of {self.obstacle}"


class Tax(CombatRule, frozen=True):
    """A cost, paid so many `times` for each attacker or blocker that the rule covers."""

    cost: Cost = ()
    times: Amount = ONE

    def __str__(self) -> str:
        times = "" if self.times == ONE else f", times {self.times}"
        return f"can {self._verb()} only for {', '.join(map(str, self.cost))} each{times}"


class Assigns(CombatRule, frozen=True):
    """How it assigns combat damage."""

    how: str = ""

    def __str__(self) -> str:
        return f"assigns {self.how}"


BY_TOUGHNESS = Assigns(ASSIGN, how="combat damage equal to its toughness")
NO_DAMAGE = Assigns(ASSIGN, how="no combat damage")
AS_THOUGH_UNBLOCKED = Assigns(ASSIGN, how="combat damage as though it weren't blocked, if its controller likes")


class CombatStatic(Static, frozen=True):
    """A static ability that changes the rules of combat for some creatures or players."""

    objects: Filter
    rules: tuple[CombatRule, ...]

    def __str__(self) -> str:
        return f"[{self.objects}] {' and '.join(map(str, self.rules))}"


class GroupRule(Replacement, frozen=True):
    """The same, laid down by an effect. It is kept with the temporary replacements, which remember their targets."""

    objects: Filter
    rules: tuple[CombatRule, ...]

    @property
    def event(self) -> str:
        return "combat"

    def __str__(self) -> str:
        return f"[{self.objects}] {' and '.join(map(str, self.rules))}"
