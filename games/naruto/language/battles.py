"""Continuous text about organizing Teams, sending them out and the Showdown."""

from typing import ClassVar

from ....model.amounts import ZERO, Amount
from ....model.bits import members
from ....model.context import Context
from ....model.filters import ANYTHING, Filter
from .continuous import ContinuousEffect

ATTACK, BLOCK, BE_BLOCKED, ORGANIZE = "attack", "block", "be blocked", "be organized"
BATTLE = (ATTACK, BLOCK)
READS_FORMER_TEAMS, READS_EARLIER_TURNS = "reads where a Ninja stood", "reads who went out in earlier turns"
BATTLED_BEFORE, ATTACKED_BEFORE = "was sent out last turn", "attacked in its last turn"

_MANNERS = {
    "": "",
    "alone": " alone",
    "head": " as a Head Ninja",
    "back": " as a Back Ninja",
    "with": " with [{}]",
    "against": " against [{}]",
    "together": " together",
    "<": " against a smaller Team",
    ">": " against a larger Team",
    "=": " against a Team of its size",
}


class BattleRule(ContinuousEffect, frozen=True):
    """A rule about some Ninjas binds their Teams, since a Team goes to battle whole or not at all."""


class Sending(BattleRule, frozen=True):
    """They `cannot`, `can only` or `must` do one of some `acts`, perhaps in one `manner`.

    That is `alone`, as the `head` or at the `back`, `with` some `others` in the Team, or `against` them.
    A manner `<`, `=` or `>` compares the size of the Team that it would meet with its own.
    Ninjas may have to be organized `together`. One that `would` go as the Head need not go, but leads if it does.
    """

    modal: str
    acts: tuple[str, ...]
    manner: str = ""
    others: Filter = ANYTHING

    def __str__(self) -> str:
        return f"[{self.objects}] {self.modal} {' or '.join(self.acts)}{_MANNERS[self.manner].format(self.others)}"


class Unbarred(BattleRule, frozen=True):
    """No other text keeps them from some acts."""

    acts: tuple[str, ...]

    def __str__(self) -> str:
        return f"[{self.objects}] can {' or '.join(self.acts)} whatever other text says"


class TeamLimit(BattleRule, frozen=True):
    """How many Teams some players can send out or, with `more`, how many besides the usual ones."""

    acts: tuple[str, ...]
    most: Amount
    more: bool = False

    def __str__(self) -> str:
        return f"[{self.objects}] can send {self.most} {'more ' * self.more}Teams to {' or '.join(self.acts)}"


class BlocksSeveral(BattleRule, frozen=True):
    most: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] can block {self.most} Teams"


class TeamSize(BattleRule, frozen=True):
    most: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] may be in a Team of up to {self.most}"


class LargeTeam(BattleRule, frozen=True):
    """Each may be in a Team of up to some size, or of `exactly` that, in which all the others are of one kind."""

    size: Amount
    mates: Filter
    exactly: bool = False

    def __str__(self) -> str:
        return f"[{self.objects}] may be in a Team of {'up to ' * (not self.exactly)}{self.size} with [{self.mates}]"


class Uncounted(BattleRule, frozen=True):
    def __str__(self) -> str:
        return f"[{self.objects}] does not count toward the size of a Team"


class FixedTeams(BattleRule, frozen=True):
    def __str__(self) -> str:
        return f"[{self.objects}] cannot organize Teams"


class TeamPowerChange(BattleRule, frozen=True):
    """Their Teams' Power, or Mental Power, gets an amount (`add`), is `set` to it, or is `exchanged` in a battle.

    It may be `multiplied` by the amount, `capped` at it, or `halved, rounded up` or `halved, rounded down`.
    """

    how: str
    amount: Amount = ZERO
    mental: bool = False

    def __str__(self) -> str:
        words = {"add": "changed by", "set": "set to", "multiplied": "multiplied by", "capped": "capped at"}.get(
            self.how
        )
        change = f"{words} {self.amount}" if words else self.how
        return f"the Team {'Mental ' * self.mental}Power of [{self.objects}] is {change}"


class BonusPerMember(BattleRule, frozen=True):
    """Their Teams' Power, or Mental Power, gets an amount for each Ninja of some kind that is in the Team."""

    amount: Amount
    kind: Filter
    mental: bool = False

    def __str__(self) -> str:
        total = f"the Team {'Mental ' * self.mental}Power of [{self.objects}]"
        return f"{total} is changed by {self.amount} for each of [{self.kind}] in that Team"


class LentPower(BattleRule, frozen=True):
    """What they would add to their own Team's Power, or Mental Power, is added to that of another Team."""

    team: Filter
    mental: bool = False

    def __str__(self) -> str:
        return f"the {'Mental ' * self.mental}Power of [{self.objects}] counts for the Team of [{self.team}] instead"


class Contribution(BattleRule, frozen=True):
    """What they add to Team Power: `mental`, `combat`, `support`, two joined by "and", or `no` value.

    Or it is their usual value, `injured`, `healthy`, `printed`, `doubled` or `negative`.
    """

    value: str

    def __str__(self) -> str:
        return f"[{self.objects}] adds its {self.value} value to Team Power"


class ForcedResult(BattleRule, frozen=True):
    """Their Teams have one result `instead_of` some others or, if none is given, whatever the Team Powers."""

    result: str
    instead_of: tuple[str, ...] = ()

    def __str__(self) -> str:
        when = f"for any {' or '.join(self.instead_of)}" if self.instead_of else "in any case"
        return f"the result of [{self.objects}] is, {when}: {self.result}"


class Deemed(BattleRule, frozen=True):
    """In the Showdown their attacking Teams count as `blocked` or not, perhaps by a Team of some `power`."""

    blocked: bool
    power: Amount | None = None

    def __str__(self) -> str:
        rival = "" if self.power is None else f" by a Team of Power {self.power}"
        return f"[{self.objects}] counts as {'blocked' if self.blocked else 'unblocked'}{rival}"


class RewardThreshold(BattleRule, frozen=True):
    power: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] needs Team Power {self.power} for an Outstanding Battle Reward"


class VictoryMargin(BattleRule, frozen=True):
    margin: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] needs a lead of {self.margin} for an Outstanding Victory"


class DamageTaken(BattleRule, frozen=True):
    """The Showdown gives each of them so much more Damage, if it gives any. For None, it gives none."""

    more: Amount | None

    def __str__(self) -> str:
        return f"[{self.objects}] receives {'no' if self.more is None else f'{self.more} more'} Damage in the Showdown"


class FirmDamage(BattleRule, frozen=True):
    def __str__(self) -> str:
        return f"the Damage that [{self.objects}] gives in the Showdown cannot be reduced"


class ExtraDamage(BattleRule, frozen=True):
    amount: Amount

    def __str__(self) -> str:
        return f"[{self.objects}] gives {self.amount} more Damage in the Showdown"


class NoDamage(BattleRule, frozen=True):
    to: Filter

    def __str__(self) -> str:
        return f"[{self.objects}] gives no Damage in the Showdown to [{self.to}]"


class Toll(BattleRule, frozen=True):
    """A Team with any of them is sent out only if its player discards some cards from the `hand` or the `chakra`.

    For `be blocked`, it is the other player who pays, to block that Team.
    """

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


class Largest(Filter, frozen=True):
    """The Teams that have the most Ninjas, or the fewest, among those of their player that fit a description."""

    among: Filter
    most: bool = True

    def select(self, context: Context, within: int) -> int:
        teams: dict[tuple[str, str], int] = {}
        for index in members(self.among.find(context)):
            key = context.value("controller", index), context.value("team", index)
            teams[key] = teams.get(key, 0) | 1 << index
        found = 0
        for (player, _), team in teams.items():
            sizes = [other.bit_count() for (owner, _), other in teams.items() if owner == player]
            found |= team if team.bit_count() == (max if self.most else min)(sizes) else 0
        return found & within

    def __str__(self) -> str:
        return f"in a Team with the {'most' if self.most else 'fewest'} Ninjas"


class WentOutBefore(Filter, frozen=True):
    """Ninjas that were sent out in the turn before this one or, with `attacked`, in their player's own last turn."""

    reads: ClassVar[str] = READS_EARLIER_TURNS
    attacked: bool = False

    def select(self, context: Context, within: int) -> int:
        return context.having(f"mark:{ATTACKED_BEFORE if self.attacked else BATTLED_BEFORE}", within)

    def __str__(self) -> str:
        return f"that {ATTACKED_BEFORE if self.attacked else BATTLED_BEFORE}"
