"""The values of noun phrases. Binding replaces the placeholders among them before anything is evaluated."""

from typing import Any, Self

from msgspec.structs import replace

from ....model.amounts import ONE, Amount, Number
from ....model.context import Context
from ....model.couplings import Coupling
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.expressions import Expression
from ....model.filters import ANYTHING, Belonging, Filter, Not, Tagged, This, all_of, any_of
from .tags import KIND_CARD, KIND_SPELL, TYPE_PLANESWALKER, ZONE_BATTLEFIELD, ZONE_PLAYER

PLAYERS = Tagged(ZONE_PLAYER)
BATTLEFIELD = Tagged(ZONE_BATTLEFIELD)
CARDS = Tagged(KIND_CARD)
SPELLS = Tagged(KIND_SPELL)
PERSONS = frozenset({"player", "opponent"})
ALL_MODES = Number(99)  # stands for the number of modes until they are counted

X_IS_DEFINED = "X is defined"
NOT_EXILED = "not exiled after all"
Span = tuple[int, int]  # the places of a phrase's first token and of the one after its last


class Other(Filter, frozen=True):
    """The word "other": other than this card, unless binding finds that it means something else."""

    place: int

    def select(self, context: Context, within: int) -> int:
        return Not(This()).select(context, within)

    def __str__(self) -> str:
        return "other"


class Description(Expression, frozen=True):
    """A noun phrase without its determiner.

    `nouns` are its head nouns, singular: "card", "spell", "permanent", "player", a type or a subtype.
    `zone` is the one zone that it names or implies, else "". `place` picks the objects there ("in your graveyard").
    `qualities` is all the rest, so it can be asked of an object in any zone. `choices` are the head nouns of
    the alternatives in "artifact or creature card". `bare` says that nothing follows the nouns. If it `is_joint`,
    the alternatives are joined by "and", which means any of them only in some phrases.
    """

    nouns: tuple[str, ...]
    qualities: Filter = ANYTHING
    zone: str = "battlefield"
    place: Filter = BATTLEFIELD
    plural: bool = False
    other: Other | None = None
    couplings: tuple[Coupling, ...] = ()
    choices: tuple[str, ...] = ()
    bare: bool = True
    is_joint: bool = False

    @property
    def filter(self) -> Filter:
        return all_of(self.place, self.anywhere)

    @property
    def anywhere(self) -> Filter:
        """The filter without its zone."""
        return all_of(self.qualities, self.other)

    def within(self, zone: str) -> Filter:
        """Return the filter for a zone that the verb implies, as "discard" does."""
        return all_of(Tagged(f"zone:{zone}"), self.anywhere)

    def narrowed(self, quality: Filter) -> Self:
        return replace(self, qualities=all_of(self.qualities, quality), bare=False)

    def __str__(self) -> str:
        return str(self.filter)


class Quantity(Expression, frozen=True):
    """Some objects that a player chooses, without targeting them. `most` is None for any number."""

    description: Description
    least: Amount = ONE
    most: Amount | None = ONE

    @property
    def filter(self) -> Filter:
        return self.description.filter

    def __str__(self) -> str:
        most = "any number" if self.most is None else self.most
        return f"{self.least if self.least == most else f'{self.least} to {most}'} of [{self.description}]"


class Mention(Expression, frozen=True):
    """Something that an effect brings into the text, as its method `mentions()` says, for later pronouns to mean.

    `nouns` are the words that could name it ("creature", "token", "card", "player"); none means any object.
    `plural` is None when it could be called either "it" or "them".
    """

    reference: Filter | None
    nouns: tuple[str, ...] = ()
    plural: bool | None = False


class Placeholder(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        raise NotUnderstoodError(f"what {str(self)!r} refers to")


class Targeted(Placeholder, frozen=True):
    """A target phrase. One phrase makes one slot, however often an effect repeats its placeholder."""

    span: Span
    description: Description
    least: Amount = ONE
    most: Amount | None = ONE
    divides: Amount | None = None
    each_of: Filter | None = None  # the players for each of whom there is one such target

    @property
    def most_is_one(self) -> bool:
        return self.most == ONE

    def __str__(self) -> str:
        return f"target [{self.description}]"


class Pronoun(Placeholder, frozen=True):
    """A word such as "it" or "that creature". `noun` is "" for any object, and "they" for objects or a player."""

    place: int
    noun: str = ""
    plural: bool | None = False

    def __str__(self) -> str:
        return "them" if self.noun == "they" else f"that {self.noun or 'object'}"


class Each(Filter, frozen=True):
    """All that fit a description. Binding leaves only its filter."""

    span: Span
    description: Description

    def select(self, context: Context, within: int) -> int:
        return self.description.filter.select(context, within)

    def __str__(self) -> str:
        return str(self.description)


class WhereX(Effect, frozen=True):
    """An effect followed by "where X is". The amount is worked out once, and holds for the rest of the text."""

    effect: Effect
    amount: Amount

    def perform(self, run: Any) -> None:
        run.x = max(0, self.amount.evaluate(run))
        run.bound[X_IS_DEFINED] = True
        self.effect.perform(run)

    def __str__(self) -> str:
        return f"{self.effect}, where X is {self.amount}"


def divided(recipients: Filter, amount: Amount) -> Targeted | None:
    """Return a target phrase that shares out an amount, or None if it is no target phrase."""
    return replace(recipients, divides=amount) if isinstance(recipients, Targeted) else None


def target_name(slot: int) -> str:
    """Return the name by which an ability that triggers later knows a target of the one that set it up."""
    return f"what was target {slot + 1}"


def or_their_planeswalker(player: Filter) -> Filter:
    return any_of(player, all_of(BATTLEFIELD, Tagged(TYPE_PLANESWALKER), Belonging("controller", player)))
