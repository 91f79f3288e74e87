"""The rules for what is announced before targets: the user, extra costs, modes and X."""

from collections.abc import Sequence
from typing import cast

from msgspec import Struct

from ....model.context import Context
from ....model.costs import Extra
from ....model.expressions import USER, X, choices_read
from ...contract.game import Game
from ...contract.offers import Offer, XChoice
from ..context import DeclarationContext
from .base import StepRule, name_of, span
from .mismatches import mismatch


class NoUser(StepRule):
    code, reads = "user.unexpected", USER

    def holds(self, context: Context) -> bool:
        return context.user < 0

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} is played without a user"


class HasUser(StepRule):
    code, reads = "user.missing", USER

    def holds(self, context: Context) -> bool:
        return context.user >= 0

    def explain(self, context: Context) -> str:
        anyone = "" if context.offer.user.find(context) else ", and there is nobody who could use it"
        return f"{name_of(context)} needs a user{anyone}"


class EligibleUser(StepRule):
    code, reads = "user.ineligible", USER

    @staticmethod
    def allowed(context: Context, within: int) -> int:
        found: int = context.offer.user.select(context, within)
        return found

    def holds(self, context: Context) -> bool:
        return context.user < 0 or bool(self.allowed(context, 1 << context.user))

    def explain(self, context: Context) -> str:
        failing = mismatch(self.game, context, context.offer.user, context.user)
        return f"{context.board.label(context.user)} cannot be the user: {failing}"


def extra_named(offer: Offer, name: str) -> Extra | None:
    return next((extra for extra in reversed(offer.extras) if extra.name == name.lower()), None)


class KnownExtras(StepRule):
    code = "alternative.no_such_extra"

    def _unknown(self, context: Context) -> list[str]:
        return [name for name in context.additional if extra_named(context.offer, name) is None]

    def holds(self, context: Context) -> bool:
        return not self._unknown(context)

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} has no optional cost {self._unknown(context)[0]!r}"


class ExtraTimes(StepRule):
    code = "alternative.extra_times"

    @staticmethod
    def allowed(extra: Extra, ceiling: int) -> range:
        """Return how often an extra cost may be paid, going no higher than `ceiling` where it has no limit."""
        return range((ceiling if extra.most is None else extra.most) + 1)

    def _faults(self, context: Context) -> list[str]:
        return [
            f"{name} can be paid {span(0, extra.most, 'time')}, not {times}"
            for name, times in context.additional.items()
            if (extra := extra_named(context.offer, name)) and times not in self.allowed(extra, times)
        ]

    def holds(self, context: Context) -> bool:
        return not self._faults(context)

    def explain(self, context: Context) -> str:
        return self._faults(context)[0]


def _times_chosen(context: Context) -> list[int]:
    return [context.modes.count(number) for number in range(1, len(context.offer.script.modes) + 1)]


class KnownModes(StepRule):
    code = "modes.no_such_mode"

    @staticmethod
    def allowed(context: Context) -> range:
        return range(1, len(context.offer.script.modes) + 1)

    def holds(self, context: Context) -> bool:
        return all(mode in self.allowed(context) for mode in context.modes)

    def explain(self, context: Context) -> str:
        wrong = next(mode for mode in context.modes if mode not in self.allowed(context))
        return f"{name_of(context)} has no mode {wrong}"


class DifferentModes(StepRule):
    code = "modes.repeated"

    @staticmethod
    def allowed(context: Context, ceiling: int) -> range:
        """Return how often one mode may be chosen, going no higher than `ceiling` where it may be repeated."""
        return range((ceiling if context.offer.script.repeatable else 1) + 1)

    def holds(self, context: Context) -> bool:
        return all(times in self.allowed(context, times) for times in _times_chosen(context))

    def explain(self, context: Context) -> str:
        times = _times_chosen(context)
        return f"mode {times.index(max(times)) + 1} of {name_of(context)} cannot be chosen twice"


class ModeCounts(Struct, frozen=True):
    """The ways to choose each mode so many times that make a legal number of them."""

    weights: tuple[int, ...]
    least: int
    most: int
    or_all: bool

    def __contains__(self, times: Sequence[int] | int) -> bool:
        times = (times,) if isinstance(times, int) else times
        weight = sum(w * n for w, n in zip(self.weights, times, strict=True))
        return (sum(times) >= self.least and weight <= self.most) or (self.or_all and all(n == 1 for n in times))

    def most_times(self, mode: int) -> int:
        return max(self.most // max(self.weights[mode], 1), self.or_all)


class NumberOfModes(StepRule):
    code = "modes.number"

    @staticmethod
    def allowed(context: Context) -> ModeCounts:
        script = context.offer.script
        weights = tuple([mode.weight for mode in script.modes])
        return ModeCounts(weights, script.least.evaluate(context), script.most.evaluate(context), script.or_all)

    def holds(self, context: Context) -> bool:
        return _times_chosen(context) in self.allowed(context)

    def explain(self, context: Context) -> str:
        counts = self.allowed(context)
        wanted = span(counts.least, counts.most, "mode") + (" or all of them" if counts.or_all else "")
        return f"{name_of(context)} takes {wanted}, not {len(context.modes)}"


def x_choice(context: Context) -> XChoice | None:
    """Return the X of the context's offer, if it has one with these modes and extra costs."""
    offer: Offer = context.offer
    return offer.x if offer.x is not None and (offer.x.when is None or offer.x.when.holds(context)) else None


class _XRule(StepRule):
    def __init__(self, game: Game, choice: XChoice | None) -> None:
        super().__init__(game)
        self.choice = choice or XChoice()
        self.reads = X


class NoX(_XRule):
    code = "x.unexpected"

    def holds(self, context: Context) -> bool:
        return not cast(DeclarationContext, context).has_x or x_choice(context) is not None

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} has no X to choose"


class HasX(_XRule):
    code = "x.missing"

    def holds(self, context: Context) -> bool:
        return cast(DeclarationContext, context).has_x or x_choice(context) is None

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} needs an X of at least {self.choice.least}"


class LeastX(_XRule):
    code = "x.too_small"

    def allowed(self, ceiling: int) -> range:
        return range(self.choice.least, ceiling + 1)

    def holds(self, context: Context) -> bool:
        return not cast(DeclarationContext, context).has_x or context.x in self.allowed(context.x)

    def explain(self, context: Context) -> str:
        return f"{name_of(context)} needs an X of at least {self.choice.least}, not {context.x}"


class DefinedX(_XRule):
    code = "x.defined"

    def __init__(self, game: Game, choice: XChoice) -> None:
        super().__init__(game, choice)
        assert choice.defined is not None
        self.amount = choice.defined
        self.reads |= choices_read(choice.defined)

    def value(self, context: Context) -> int:
        return max(self.amount.evaluate(context), 0)

    def holds(self, context: Context) -> bool:
        return not cast(DeclarationContext, context).has_x or context.x == self.value(context)

    def explain(self, context: Context) -> str:
        return f"X is {self.amount}, which is {self.value(context)}, not {context.x}"


class AnnouncementRules:
    """The rules above that apply to one offer, by step."""

    def __init__(self, game: Game, offer: Offer) -> None:
        self.user = (NoUser(game),) if offer.user is None else (HasUser(game), EligibleUser(game))
        self.extras = KnownExtras(game), ExtraTimes(game)
        self.known_modes = KnownModes(game)
        self.modes = (DifferentModes(game), NumberOfModes(game)) if offer.script.modes else ()
        self.no_x, self.has_x, self.least_x = NoX(game, offer.x), HasX(game, offer.x), LeastX(game, offer.x)
        self.defined_x = DefinedX(game, offer.x) if offer.x and offer.x.defined is not None else None
        x = () if offer.x is None else (self.has_x, self.defined_x or self.least_x)
        self.every: tuple[StepRule, ...] = (*self.user, *self.extras, self.known_modes, *self.modes, self.no_x, *x)
