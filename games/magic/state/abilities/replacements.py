"""The abilities that replace or prevent events."""

from typing import ClassVar

from .....model.amounts import ZERO, Amount
from .....model.conditions import Condition
from .....model.context import Context
from .....model.expressions import Expression
from .....model.filters import Filter
from ...language.abilities import Ability, Static
from ...language.cost_parts import OptionalPayment
from .modifications import Modification


class Replacement(Static, frozen=True):
    """A static ability that changes one kind of event."""

    @property
    def event(self) -> str:
        raise NotImplementedError


class Scaling(Expression, frozen=True):
    """An amount is multiplied and then added to, but never falls below zero."""

    times: int = 1
    plus: Amount = ZERO
    minus: Amount = ZERO
    halved: bool = False  # and rounded down

    def apply(self, context: Context, amount: int) -> int:
        amount = amount * self.times // (2 if self.halved else 1)
        return max(0, amount + self.plus.evaluate(context) - self.minus.evaluate(context))

    def __str__(self) -> str:
        if not self.times:
            return "none"
        words = ["half of"] * self.halved + ["that much" if self.times == 1 else f"{self.times} times that much"]
        words += [f"{word} {amount}" for word, amount in (("plus", self.plus), ("minus", self.minus)) if amount != ZERO]
        return " ".join(words)


NONE = Scaling(0)


class AmountReplacement(Replacement, frozen=True):
    """Changes how much of something `whom` gets: life, counters (of one `counter` kind, or any), tokens or cards.

    With `by`, only what those players' spells and abilities do. With `effects_only`, not what a cost does.
    """

    what: str
    whom: Filter
    scaling: Scaling
    counter: str = ""
    by: Filter | None = None
    effects_only: bool = False

    @property
    def event(self) -> str:
        return self.what

    def __str__(self) -> str:
        return f"{self.counter} {self.what.replace('_', ' ')} for [{self.whom}]: {self.scaling} instead".strip()


class DamageReplacement(Replacement, frozen=True):
    """Changes damage from `sources` to `recipients`, or deals it to `redirected` instead.

    `combat` says whether it is about combat damage or the rest; None is both. A temporary rule may end after
    applying `once`, or after covering a `limit` of damage.
    """

    sources: Filter | None = None
    recipients: Filter | None = None
    scaling: Scaling = NONE
    prevents: bool = True
    combat: bool | None = None
    redirected: Filter | None = None
    once: bool = False
    limit: Amount | None = None

    @property
    def event(self) -> str:
        return "damage"

    def __str__(self) -> str:
        kind = {None: "", True: "combat ", False: "noncombat "}[self.combat]
        damage = f"{kind}damage from [{self.sources or 'any'}] to [{self.recipients or 'any'}]"
        damage = "the next time, " * self.once + ("" if self.limit is None else f"the next {self.limit} ") + damage
        if self.redirected is not None:
            return f"{damage} is dealt to [{self.redirected}] instead"
        return f"{damage}: {self.scaling} instead{' (prevention)' * self.prevents}"


class ZoneChangeReplacement(Replacement, frozen=True):
    """Objects that would go to `destination` (any zone if empty) from `origin` (likewise) go to `instead`."""

    objects: Filter
    origin: str
    destination: str
    instead: str
    bottom: bool = False
    shuffled: bool = False
    counter: str = ""

    @property
    def event(self) -> str:
        return "move"

    def __str__(self) -> str:
        path = f"from {self.origin or 'anywhere'} to {self.destination or 'anywhere'}"
        return f"[{self.objects}] going {path} goes to {self.instead} instead"


class Exemption(Replacement, frozen=True):
    """A rule that is switched off, or always on, for some objects or players."""

    WORDS: ClassVar[dict[str, str]] = {
        "prevention": "damage from [{}] cannot be prevented",
        "regeneration": "[{}] cannot be regenerated",
        "destruction": "[{}] is regenerated whenever it would be destroyed",
        "entering": "[{}] cannot enter the battlefield",
        "second_draw": "[{}] cannot draw a second card in a turn",
        "losing": "[{}] cannot lose the game",
        "last_life": "damage cannot take the last life of [{}]",
        "forced_sacrifice": "opponents cannot make [{}] sacrifice permanents",
        "legend_rule": "the legend rule spares [{}]",
        "death_triggers": "the dying of [{}] triggers nothing",
        "entry_triggers": "the entering of [{}] triggers nothing",
    }
    rule: str
    whom: Filter

    @property
    def event(self) -> str:
        return self.rule

    def __str__(self) -> str:
        return self.WORDS[self.rule].format(self.whom)


class Retrigger(Replacement, frozen=True):
    """Abilities of some `holders` that `causes` set off by entering or dying trigger `more` times; -1 is not at all."""

    holders: Filter
    causes: Filter
    deed: str
    more: int = 1

    @property
    def event(self) -> str:
        return "triggering"

    def __str__(self) -> str:
        times = "an additional time" if self.more > 0 else "not at all"
        return f"abilities of [{self.holders}] trigger {times} for [{self.causes}] {self.deed}"


class DiscardedIntoPlay(Replacement, frozen=True):
    """If an opponent makes its owner discard it, it enters the battlefield, with some `counters`."""

    counters: tuple[tuple[str, Amount], ...] = ()

    @property
    def event(self) -> str:
        return "discard"

    def __str__(self) -> str:
        return "if an opponent makes you discard it, it enters the battlefield instead"


class AsEnters(Ability, frozen=True):
    """How the object itself enters, `when` a condition holds and `unless` its controller pays or reveals.

    `chooses` is the key under which an answer from `options` (default: all of that kind) is kept.
    """

    tapped: bool = False
    counters: tuple[tuple[str, Amount], ...] = ()
    when: Condition | None = None
    unless: OptionalPayment | None = None
    chooses: str = ""
    options: tuple[str, ...] = ()
    gains: tuple[str, ...] = ()
    starts_day: bool = False

    def __str__(self) -> str:
        words = ["tapped"] * self.tapped + [f"with {amount} {kind} counters" for kind, amount in self.counters]
        words += [f"with a chosen {self.chooses.replace('_', ' ')}"] if self.chooses else []
        words += ["and makes it day, if it is neither day nor night"] * self.starts_day
        words += [f"with {text}" for text in self.gains]
        words += [] if self.when is None else [f"if {self.when}"]
        words += [f"unless you {self.unless}"] if self.unless else []
        return f"enters {' '.join(words)}"


class EntersAsCopy(Ability, frozen=True):
    """Its controller may have it enter as a copy of one of the `originals`, with some `exceptions`."""

    originals: Filter
    exceptions: tuple[Modification, ...] = ()
    tapped: bool = False

    def __str__(self) -> str:
        exceptions = "".join(f", except that it {each}" for each in self.exceptions)
        return f"may enter {'tapped ' * self.tapped}as a copy of one of [{self.originals}]{exceptions}"


class OthersEnter(Replacement, frozen=True):
    """How other objects enter. With `untapped`, they enter untapped whatever else says."""

    objects: Filter
    how: AsEnters
    untapped: bool = False

    @property
    def event(self) -> str:
        return "enter"

    def __str__(self) -> str:
        return f"[{self.objects}] {'enters untapped' if self.untapped else self.how}"
