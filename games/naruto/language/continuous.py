"""What continuous text says, whether it is printed on a card in play or left behind by an effect."""

from typing import Any

from ....model.amounts import ONE, Amount
from ....model.bits import members
from ....model.context import Context
from ....model.effects import NOTHING, Effect
from ....model.expressions import Expression
from ....model.filters import ANYTHING, Filter
from .costs import ChakraCost
from .vocabulary import AREA_NAMES, SUCCESSIONS

Edit = tuple[str, str, int | str]  # a Change with its amount worked out
POWER = ("combat", "support")
STATUSES = ("healthy", "injured")
PRINTED_POWER = "printed power"
# Among the actions of a Prohibition, this leaves Growth, Platoon and Squad free, since they are not deployments.
NOT_SUCCESSIONS = "not successions"
NEGATED_TEXT = ("gain", "text", "negated")
_ASPECTS = {
    "mental": "Mental Power",
    "entrance": "Entrance cost",
    "hand_cost": "Hand cost",
    "trait": "characteristic",
    "attribute": "Combat Attribute",
    "borrows": "text of",
    **{f"{status}_{stat}": f"{status} {stat.title()}" for status in STATUSES for stat in POWER},
}
_CHANGES = {
    "set": "has {what} {value}",
    "base": "has printed {what} {value}",
    "reset": "has its printed {what}",
    "lock": "cannot have its {what} changed",
    "most": "has at most {value} {what}",
    "least": "has at least {value} {what}",
    "gain": "gains the {what} {value}",
    "lose": "loses the {what} {value}",
    "clear": "loses every {what}",
    "swap": "has its Combat and Support exchanged",
}
_DONE: dict[tuple[str, ...], str] = {
    SUCCESSIONS: "put in play by Growth, Platoon or Squad",
    ("growth",): "put in play by Growth",
    ("deploy",): "deployed",
    ("deploy", NOT_SUCCESSIONS): "deployed",
    ("charge",): "charged",
    ("activate",): "activated",
}
_WAIVERS = {
    "requirements": "whatever their Requirements",
    "timing": "whatever the phase",
    "turn limit": "beyond the one a turn",
    "uncounted": "without counting as the one a turn",
    "hand cost": "without their Hand cost",
    "hand symbol": "with cards of any symbol for their Hand cost",
    "entrance": "whatever their Entrance cost",
    "same name": "beside a card of the same name",
    "growth": "by Growth over a Ninja that was put in play this turn",
    "standing by": "by a Stand-By Ninja",
    "sacrifice": "without their Sacrifice",
    "charge in battle": "as Chakra in the Exchange of Jutsu",
    "growth coin": "by Growth over a Ninja with a Growth coin",
    "surging": "with Surge any number of times",
}


class NamedWord(Expression, frozen=True):
    def __str__(self) -> str:
        return "that was named"


class WordsOf(Expression, frozen=True):
    """The names, symbols, characteristics or Combat Attributes that some cards have."""

    cards: Filter

    def find(self, context: Context, what: str) -> list[str]:
        return sorted(
            {word for index in members(self.cards.find(context)) for word in context.value(what, index) or ()}
        )

    def __str__(self) -> str:
        return f"of [{self.cards}]"


class Change(Expression, frozen=True):
    """One change to a card.

    A number takes `add`, `set`, `base` (its printed value), `reset`, `lock`, `most` or `least`; a set of words
    takes `gain`, `lose` or `clear`; `swap` exchanges Combat and Support.
    A word may be a filter, which stands for an object's id.
    """

    how: str
    what: str
    value: Amount | Filter | NamedWord | WordsOf | str = ""

    def worked_out(self, context: Context) -> list[Edit]:
        if isinstance(self.value, NamedWord):
            return [(self.how, self.what, context.bound["named"])] if "named" in context.bound else []
        if isinstance(self.value, WordsOf):
            return [(self.how, self.what, word) for word in self.value.find(context, self.what)]
        if isinstance(self.value, Filter):
            return [(self.how, self.what, id) for id in context.board.roster.names(self.value.find(context))]
        return [(self.how, self.what, self.value.evaluate(context) if isinstance(self.value, Amount) else self.value)]

    def __str__(self) -> str:
        what = _ASPECTS.get(self.what, self.what.title())
        if self.how == "add":
            return f"gets {'+' * (not str(self.value).startswith(('-', 'minus')))}{self.value} {what}"
        if self.what == PRINTED_POWER:
            return "has its printed Combat and Support exchanged"
        if self.how in ("gain", "lose") and self.what == "mark":
            return f"is marked ({self.value})"
        return (
            _CHANGES[self.how].format(what=what, value=self.value) if self.what != "text" else f"has {self.value} text"
        )


class ContinuousEffect(Expression, frozen=True):
    """A continuous effect about some objects. Those about plays describe a play by its source."""

    objects: Filter


class Modification(ContinuousEffect, frozen=True):
    changes: tuple[Change, ...]

    def __str__(self) -> str:
        return f"[{self.objects}]: {', '.join(map(str, self.changes))}"


class Protection(ContinuousEffect, frozen=True):
    """They are safe from one harm.

    That is being `targeted`, `affected`, `negated`, `damaged`, `injured`, `killed` by Damage, `removed` from play,
    `moved to` an area, `put in play`, `withdrawn` from a Team, or `silenced` by having their text negated.
    A number is kept from being `raised in combat`, `lowered in mental` and so on.
    A player is kept from `drawing`, `exchanging`, `searching` their Deck or winning `rewards`.
    """

    harm: str
    against: Filter = ANYTHING

    def __str__(self) -> str:
        harm = {
            "silenced": "stripped of its text",
            "withdrawn": "made Stand-By",
            "killed": "discarded for Damage",
            "rewards": "winning Battle Rewards",
        }
        return f"[{self.objects}] cannot be {harm.get(self.harm, self.harm)} by [{self.against}]"


class Prohibition(ContinuousEffect, frozen=True):
    actions: tuple[str, ...]

    def __str__(self) -> str:
        return f"[{self.objects}] cannot be {_DONE.get(self.actions, 'played')}"


class Permission(ContinuousEffect, frozen=True):
    """Plays are freed from one rule. `waiver` is an area to play from, or names the rule."""

    waiver: str

    def __str__(self) -> str:
        return f"[{self.objects}] may be played {_WAIVERS.get(self.waiver) or f'from the {AREA_NAMES[self.waiver]}'}"


class CostChange(ContinuousEffect, frozen=True):
    """A change to what some plays cost, or to what may pay for them.

    They cost `more` or `less`, or `either` of two symbols less, or include `discarding` from the hand; or their cost is
    set `to` a price, or is `fixed` so that nothing lowers it. Any Chakra pays for symbols that are `plain`: those of a
    price, once each or `all plain`, or else every one. Some `cards` pay for `any symbol` or for `one symbol`, are the
    `only` Chakra that pays, pay as `extra` Chakra, or pay `double`. Chakra must be `kindred`, sharing a symbol with the
    play. Or the top of the `deck` pays.
    """

    how: str
    price: ChakraCost = ChakraCost()
    times: Amount = ONE
    action: str = "jutsu"
    or_number: bool = False  # a decrease by a symbol that the cost lacks comes off its number
    cards: Filter = ANYTHING
    once: bool = False  # it is for one play a turn, which the player chooses by paying less
    least: int = 0  # the total at which a decrease stops

    def __str__(self) -> str:
        times = "" if self.times == ONE else f" times {self.times}"
        ways = {
            "to": f"becomes {self.price}",
            "fixed": "cannot be lowered",
            "plain": f"takes any Chakra for {self.price}" if self.price.symbols else "has no symbols",
            "any symbol": f"takes [{self.cards}] for any symbol",
            "one symbol": f"takes one of [{self.cards}] for any symbol",
            "only": f"can only be paid with [{self.cards}]",
            "extra": f"takes [{self.cards}] as Chakra",
            "double": f"takes each of [{self.cards}] as 2 Chakra",
            "discarding": f"includes discarding {self.times} from the hand",
            "either": f"is one of {self.price} less",
            "all plain": f"takes any Chakra for every {self.price}",
            "kindred": "can only be paid with Chakra that shares a symbol with it",
            "deck": "may be paid from the top of the Deck",
        }
        change = ways.get(self.how, f"is {self.price}{' or (1)' * self.or_number}{times} {self.how}")
        change += ", optionally and once a turn" * self.once
        paid_for = {"activate": "the effects of ", "deploy": "deploying "}.get(self.action, "")
        return f"the cost of {paid_for}[{self.objects}] {change}{f', to no less than {self.least}' * bool(self.least)}"


class Replaces(Effect, frozen=True):
    """A replacement that has this step lets its event happen after all, unless the step is reached."""

    def perform(self, run: Any) -> None:
        run.bind("#replaced", True)

    def __str__(self) -> str:
        return "only then is the event replaced"


class Replacement(ContinuousEffect, frozen=True):
    """When one of the objects would be `discarded`, `removed` from play, `injured` or `damaged`, this happens instead.

    For `hurt`, the Damage is still given afterwards, in whatever amount the effect leaves.
    A Jutsu or Mission is `put away`, as Chakra, once its effect has been applied.
    """

    event: str
    effect: Effect
    optional: bool = False

    def __str__(self) -> str:
        return f"if [{self.objects}] would be {self.event}, {'optionally ' * self.optional}({self.effect}) instead"


class FlipRule(Replacement, frozen=True):
    """Some players' flips are made `again`, or count as `heads`, as `tails` or as a side that is `chosen`.

    Its event is `heads`, `tails` or any `flip`: `each` of an effect's, the `first`, or `one`. Its effect is its price.
    """

    how: str = "again"
    which: str = "each"
    uses: int | None = None  # in a turn

    def __str__(self) -> str:
        change = "is made again" if self.how == "again" else f"counts as {self.how}"
        terms = [
            *["optionally"] * self.optional,
            *[f"by ({self.effect})"] * (self.effect != NOTHING),
            *[f"{self.uses} times a turn"] * bool(self.uses),
        ]
        return ", ".join([f"{self.which} {self.event} of [{self.objects}] {change}", *terms])


class UnreadContinuous(ContinuousEffect, frozen=True):
    """Continuous text that was not understood, and the facts about the objects that it might change."""

    text: str
    facts: tuple[str, ...]

    def __str__(self) -> str:
        return f"NOT UNDERSTOOD: {self.text}"
