"""Laws: what continuous text says, whether it is printed on a card in play or left behind by an effect."""

from ....model.amounts import ONE, Amount
from ....model.context import Context
from ....model.effects import Effect
from ....model.expressions import Expression
from ....model.filters import ANYTHING, Filter
from .costs import Price

Edit = tuple[str, str, int | str]  # a Change with its amount worked out
POWER = ("combat", "support")
NEGATED_TEXT = ("gain", "text", "negated")


class Change(Expression, frozen=True):
    """One change to a card.

    A number takes `add`, `set`, `base` (its printed value), `reset` or `lock`; a set of words takes `gain`, `lose`
    or `clear`; `swap` exchanges Combat and Support. A word may be a filter, which stands for an object's id.
    """

    how: str
    what: str
    value: Amount | Filter | str = ""

    def worked_out(self, context: Context) -> list[Edit]:
        if isinstance(self.value, Filter):
            return [(self.how, self.what, id) for id in context.board.roster.names(self.value.find(context))]
        return [(self.how, self.what, self.value.evaluate(context) if isinstance(self.value, Amount) else self.value)]

    def __str__(self) -> str:
        return f"{self.how} {self.what.replace('_', ' ')} {self.value}".strip()


class Law(Expression, frozen=True):
    """A law about some objects. Those about plays describe a play by its source."""

    objects: Filter


class Alter(Law, frozen=True):
    changes: tuple[Change, ...]

    def __str__(self) -> str:
        return f"for [{self.objects}]: {', '.join(map(str, self.changes))}"


class Shield(Law, frozen=True):
    """They are safe from one harm.

    That is being `targeted`, `affected`, `negated`, `damaged`, `injured`, `killed` by Damage, `removed` from play,
    `moved to` an area, `put in play`, `withdrawn` from a Team, or `silenced` by having their text negated.
    """

    harm: str
    against: Filter = ANYTHING

    def __str__(self) -> str:
        return f"[{self.objects}] cannot be {self.harm} by [{self.against}]"


class Forbid(Law, frozen=True):
    actions: tuple[str, ...]

    def __str__(self) -> str:
        return f"no {' or '.join(self.actions)} play of [{self.objects}]"


class Permit(Law, frozen=True):
    """Plays are freed from one rule. `leave` is an area to play from, or names the rule."""

    leave: str

    def __str__(self) -> str:
        return f"[{self.objects}] may be played with leave: {self.leave}"


class Reprice(Law, frozen=True):
    """Plays cost `more` or `less`, or their cost is set `to` a price, made `plain`, or paid from the `deck`."""

    how: str
    price: Price = Price()
    times: Amount = ONE
    action: str = "jutsu"

    def __str__(self) -> str:
        times = "" if self.times == ONE else f" times {self.times}"
        return f"the {self.action} cost of [{self.objects}]: {self.how} {self.price}{times}"


class Instead(Law, frozen=True):
    """When one of the objects would be `discarded`, `removed` from play, `injured` or `damaged`, this happens instead.

    For `hurt`, the Damage is still given afterwards, in whatever amount the effect leaves.
    """

    event: str
    effect: Effect
    optional: bool = False

    def __str__(self) -> str:
        return f"if [{self.objects}] would be {self.event}, {'optionally ' * self.optional}({self.effect}) instead"


class BattleRule(Law, frozen=True):
    """A rule for organizing Teams, sending them out or the Showdown. No play or resolution consults one.

    `rule` is its wording, with a place for each of `terms`.
    """

    rule: str
    terms: tuple[Filter | Amount, ...] = ()

    def __str__(self) -> str:
        return f"in battles, [{self.objects}] {self.rule.format(*(f'[{term}]' for term in self.terms))}"


class Unread(Law, frozen=True):
    """Continuous text that was not understood, and the facts about the objects that it might change."""

    text: str
    facts: tuple[str, ...]

    def __str__(self) -> str:
        return f"NOT UNDERSTOOD: {self.text}"
