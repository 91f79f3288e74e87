"""The abilities that replace or prevent events."""

from collections.abc import Mapping
from typing import Any, ClassVar

from .....model.amounts import ZERO, Amount
from .....model.conditions import Condition
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import Expression
from .....model.filters import Filter
from ...language.abilities import Ability, Static, TriggerEvent
from ...language.cost_parts import OptionalPayment
from .modifications import Modification
from .trigger_conditions import OnEvent


class Replacement(Static, frozen=True):
    """A static ability that changes one kind of event."""

    @property
    def event(self) -> str:
        raise NotImplementedError


class Procedure(Expression, frozen=True):
    """Instructions that are followed without the stack. They are made of effects, so `effects` implements it."""

    def follow(self, run: Any, standpoint: Context, names: Mapping[str, Any], entering: int = 0) -> Mapping[str, Any]:
        """Carry them out for an ability, and return the names that they bound. They cannot see what is `entering`."""
        raise NotImplementedError


class Substitution(Replacement, frozen=True):
    """Instructions that are followed in place of an event. A temporary one may end after applying `once`."""

    would: OnEvent
    instead: Procedure
    once: bool = False

    @property
    def event(self) -> str:
        return self.would.kind

    def __str__(self) -> str:
        return f"{'the next time' if self.once else 'always'}, in place of ({self.would}): {self.instead}"


class TokenReplacement(Replacement, frozen=True):
    """Where `whom` would create tokens of some `kind`, they create the `lots`, which are effects that make tokens.

    It `keeps` those that were to be made, or not. With `each`, there is a lot for each of those.
    """

    whom: Filter
    kind: Filter
    lots: tuple[Any, ...]
    keeps: bool
    each: bool

    @property
    def event(self) -> str:
        return "tokens"

    def __str__(self) -> str:
        lots = ", ".join(map(str, self.lots))
        how = ("also" if self.keeps else "instead") + " for each" * self.each
        return f"when [{self.whom}] would create tokens that are [{self.kind}], {how} {lots}"


class Scaling(Expression, frozen=True):
    """An amount is multiplied and then added to, but never falls below zero."""

    times: int = 1
    plus: Amount = ZERO
    minus: Amount = ZERO
    halved: bool = False  # and rounded down, or with `up`, up
    up: bool = False

    def apply(self, context: Context, amount: int) -> int:
        amount = (amount * self.times + self.up) // (2 if self.halved else 1)
        return max(0, amount + self.plus.evaluate(context) - self.minus.evaluate(context))

    def __str__(self) -> str:
        if not self.times:
            return "none" if self.plus == ZERO else str(self.plus)
        words = [f"half, rounded {'up' if self.up else 'down'}, of"] * self.halved + [
            "that much" if self.times == 1 else f"{self.times} times that much"
        ]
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
    cause: Filter | None = None  # the spell or ability that does it
    kind: Filter | None = None  # of tokens

    @property
    def event(self) -> str:
        return self.what

    def __str__(self) -> str:
        kind = self.counter if self.kind is None else f"[{self.kind}]"
        return f"{kind} {self.what.replace('_', ' ')} for [{self.whom}]: {self.scaling} instead".strip()


class _SourcesController(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        raise NotUnderstoodError(f"who is {self}, where no damage is being dealt")

    def __str__(self) -> str:
        return "the controller of its source"


SOURCES_CONTROLLER = _SourcesController()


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
    proviso: Condition | None = None  # may read the event's parts and its amount
    then: Procedure | None = None  # "that much" is the damage that it applied to

    @property
    def event(self) -> str:
        return "damage"

    def __str__(self) -> str:
        kind = {None: "", True: "combat ", False: "noncombat "}[self.combat]
        damage = f"{kind}damage from [{self.sources or 'any'}] to [{self.recipients or 'any'}]"
        damage = "the next time, " * self.once + ("" if self.limit is None else f"the next {self.limit} ") + damage
        damage += "" if self.proviso is None else f", if {self.proviso},"
        then = "" if self.then is None else f", and {self.then}"
        if self.redirected is not None:
            return f"{damage} is dealt to [{self.redirected}] instead{then}"
        return f"{damage}: {self.scaling} instead{' (prevention)' * self.prevents}{then}"


class ZoneChangeReplacement(Replacement, frozen=True):
    """Objects that would go to `destination` (any zone if empty) from `origin` (likewise) go to `instead`."""

    objects: Filter
    origin: str
    destination: str
    instead: str
    bottom: bool = False
    shuffled: bool = False
    counter: str = ""
    counters: int = 1
    optional: bool = False
    as_it_resolves: bool = False
    then: Procedure | None = None

    @property
    def event(self) -> str:
        return "move"

    def __str__(self) -> str:
        path = (
            f"from {self.origin or 'anywhere'} to {self.destination or 'anywhere'}"
            + " as it resolves" * self.as_it_resolves
        )
        then = "" if self.then is None else f", and {self.then}"
        return f"[{self.objects}] going {path} {'may go' if self.optional else 'goes'} to {self.instead} instead{then}"


class Exemption(Replacement, frozen=True):
    """A rule that is switched off, or always on, for some objects or players."""

    WORDS: ClassVar[dict[str, str]] = {
        "prevention": "damage from [{}] cannot be prevented",
        "regeneration": "[{}] cannot be regenerated",
        "destruction": "[{}] is regenerated whenever it would be destroyed",
        "entering": "[{}] cannot enter the battlefield",
        "second_draw": "[{}] cannot draw a second card in a turn",
        "second_venture": "[{}] cannot venture a second time in a turn",
        "infect": "damage is dealt to [{}] as though its source had infect",
        "wither": "damage is dealt to [{}] as though its source had wither",
        "painless": "damage does not cause [{}] to lose life",
        "lifeless": "[{}] does not lose for having no life",
        "untapping": "[{}] cannot become untapped",
        "phasing_in": "[{}] cannot phase in",
        "losing": "[{}] cannot lose the game",
        "lethal_power": "power, not toughness, sets the lethal damage of [{}]",
        "drawing_order": "[{}] draws from the bottom of the library",
        "phasing_out": "[{}] cannot phase out",
        "forced_sacrifice": "opponents cannot make [{}] sacrifice permanents",
        "legend_rule": "the legend rule spares [{}]",
        "death_triggers": "the dying of [{}] triggers nothing",
        "entry_triggers": "the entering of [{}] triggers nothing",
        "searching": "[{}] cannot search libraries",
        "copying": "[{}] cannot be copied",
        "sacrificing": "[{}] cannot be sacrificed",
        "suspecting": "[{}] cannot become suspected",
        "combat_prevention": "combat damage from [{}] cannot be prevented",
        "transforming": "[{}] cannot transform",
    }
    rule: str
    whom: Filter

    @property
    def event(self) -> str:
        return self.rule

    def __str__(self) -> str:
        return self.WORDS[self.rule].format(self.whom)


class DamageFloor(Replacement, frozen=True):
    """Damage leaves a player the `least` life, or a planeswalker that loyalty, if they had so much."""

    whom: Filter
    least: int

    @property
    def event(self) -> str:
        return "damage_floor"

    def __str__(self) -> str:
        return f"damage leaves [{self.whom}] at least {self.least} life or loyalty"


class Retrigger(Replacement, frozen=True):
    """Abilities of some `holders` trigger `more` times, or with -1 not at all. A `cause` or `keyword` narrows them."""

    holders: Filter
    cause: TriggerEvent | None = None
    more: int = 1
    keyword: str = ""

    @property
    def event(self) -> str:
        return "triggering"

    def __str__(self) -> str:
        times = "an additional time" if self.more > 0 else "not at all"
        return f"{self.keyword} abilities of [{self.holders}] trigger {times} {self.cause or ''}".strip()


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

    `chooses` is the key under which an answer from `options` (default: all of that kind) is kept. It enters as a copy
    of what it `copies`, with some lasting `changes`, and after its controller has followed a `procedure`.
    """

    tapped: bool = False
    counters: tuple[tuple[str, Amount], ...] = ()
    when: Condition | None = None
    unless: OptionalPayment | None = None
    chooses: str = ""
    options: tuple[str, ...] = ()
    gains: tuple[str, ...] = ()
    starts_day: bool = False
    copies: Filter | None = None
    changes: tuple[Modification, ...] = ()
    procedure: Procedure | None = None

    def __str__(self) -> str:
        words = ["tapped"] * self.tapped + [f"with {amount} {kind} counters" for kind, amount in self.counters]
        words += [f"with a chosen {self.chooses.replace('_', ' ')}"] if self.chooses else []
        words += ["and makes it day, if it is neither day nor night"] * self.starts_day
        words += [f"with {text}" for text in self.gains]
        words += [] if self.copies is None else [f"as a copy of [{self.copies}]"]
        words += [f"so that it {change}" for change in self.changes]
        words += [] if self.procedure is None else [f"after this: {self.procedure}"]
        words += [] if self.when is None else [f"if {self.when}"]
        words += [f"unless you {self.unless}"] if self.unless else []
        return f"enters {' '.join(words)}"


class AsTurnedUp(Ability, frozen=True):
    procedure: Procedure

    def __str__(self) -> str:
        return f"as it is turned face up, {self.procedure}"


class AsTransformed(Ability, frozen=True):
    """What is done as a permanent transforms into the face that has this (712.20)."""

    procedure: Procedure

    def __str__(self) -> str:
        return f"as it transforms into this face, {self.procedure}"


class EntersAsCopy(Ability, frozen=True):
    """Its controller may have it enter as a copy of one of the `originals`, with some `exceptions`."""

    originals: Filter
    exceptions: tuple[Modification, ...] = ()
    tapped: bool = False
    then: Procedure | None = None  # the subject is what it copied

    def __str__(self) -> str:
        exceptions = "".join(f", except that it {each}" for each in self.exceptions)
        then = "" if self.then is None else f", and then {self.then}"
        return f"may enter {'tapped ' * self.tapped}as a copy of one of [{self.originals}]{exceptions}{then}"


class OthersEnter(Replacement, frozen=True):
    """How other objects enter. With `untapped`, they enter untapped whatever else says."""

    objects: Filter
    how: AsEnters
    untapped: bool = False
    once: bool = False

    @property
    def event(self) -> str:
        return "enter"

    def __str__(self) -> str:
        return f"[{self.objects}] {'enters untapped' if self.untapped else self.how}"


class EntersForOpponent(Replacement, frozen=True):
    @property
    def event(self) -> str:
        return "control_on_entering"

    def __str__(self) -> str:
        return "enters under the control of an opponent of your choice"
