"""Continuous text about organizing Teams, sending them out and the Showdown."""

from ....model.amounts import ZERO, Amount
from ....model.filters import ANYTHING, Filter
from .continuous import ContinuousEffect

ATTACK, BLOCK, BE_BLOCKED, ORGANIZE = "attack", "block", "be blocked", "be organized"
BATTLE = (ATTACK, BLOCK)
VICTORY, OUTSTANDING_VICTORY, DRAW = "Victory", "Outstanding Victory", "Draw"

_MANNERS = {
    "": "",
    "alone": " alone",
    "head": " as a Head Ninja",
    "back": " as a Back Ninja",
    "with": " with [{}]",
    "against": " against [{}]",
}


class BattleRule(ContinuousEffect, frozen=True):
    """A rule about some Ninjas binds their Teams, since a Team goes to battle whole or not at all."""


class Sending(BattleRule, frozen=True):
    """They `cannot`, `can only` or `must` do one of some `acts`, perhaps in one `manner`.

    That is `alone`, as the `head` or at the `back`, `with` some `others` in the Team, or `against` them.
    """

    modal: str
    acts: tuple[str, ...]
    manner: str = ""
    others: Filter = ANYTHING

    def __str__(self) -> str:
        return f"[{self.objects}] {self.modal} {' or '.join(self.acts)}{_MANNERS[self.manner].format(self.others)}"


class TeamLimit(BattleRule, frozen=True):
    """How many Teams some players can send out."""

    acts: tuple[str, ...]
    most: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] can send {self.most} Teams to {' or '.join(self.acts)}"


class TeamSize(BattleRule, frozen=True):
    most: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] may be in a Team of up to {self.most}"


class FixedTeams(BattleRule, frozen=True):
    def __str__(self) -> str:
        return f"[{self.objects}] cannot organize Teams"


class TeamPowerChange(BattleRule, frozen=True):
    """Their Teams' Power, or Mental Power, gets an amount (`add`), is `set` to it, or is `exchanged` in a battle."""

    how: str
    amount: Amount = ZERO
    mental: bool = False

    def __str__(self) -> str:
        change = {"add": f"changed by {self.amount}", "set": f"set to {self.amount}"}.get(self.how, self.how)
        return f"the Team {'Mental ' * self.mental}Power of [{self.objects}] is {change}"


class Contribution(BattleRule, frozen=True):
    """What they add to Team Power: `mental`, `combat`, `support`, or `injured`, `healthy`, `printed` or `negative`."""

    value: str

    def __str__(self) -> str:
        return f"[{self.objects}] adds its {self.value} value to Team Power"


class ForcedResult(BattleRule, frozen=True):
    """Their Teams win whatever the Team Powers or, with `if_winning`, win in this way when they win at all."""

    result: str
    if_winning: bool = False

    def __str__(self) -> str:
        return f"[{self.objects}] wins {'for any Victory' if self.if_winning else 'in any case'}: {self.result}"


class ExtraDamage(BattleRule, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] gives {self.amount} more Damage in the Showdown"


class NoDamage(BattleRule, frozen=True):
    to: Filter

    def __str__(self) -> str:
        return f"[{self.objects}] gives no Damage in the Showdown to [{self.to}]"


class Toll(BattleRule, frozen=True):
    """A Team with any of them is sent out only if its player discards some cards from the `hand` or the `chakra`."""

    acts: tuple[str, ...]
    zone: str
    count: int

    def __str__(self) -> str:
        return f"a Team of [{self.objects}] must discard {self.count} from the {self.zone} to {' or '.join(self.acts)}"


class MustSend(BattleRule, frozen=True):
    """Some players must send out at least one Team."""

    acts: tuple[str, ...]

    def __str__(self) -> str:
        return f"[{self.objects}] must send a Team to {' or '.join(self.acts)}"
