"""Stand-ins that the grammar leaves for whatever one sentence cannot settle. Binding replaces every one."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from .....model.abilities import Slot
from .....model.amounts import ONE, Amount
from .....model.conditions import Condition
from .....model.effects import Effect
from .....model.expressions import Expression, rewrite, walk
from .....model.filters import ANYTHING, AllOf, AnyOf, Belonging, Filter, Named, Not, Tagged, all_of, any_of
from ...effects.choosing import Pick, PickTeam
from ...language.abilities import Ability, Alternative
from ...language.continuous import ContinuousEffect
from ...language.filters import IN_PLAY, THIS, USER, Called, DeckEnd, Noted, Noting, TeamOf, area
from ...language.printed import CARD_TYPES

T = TypeVar("T")


class UnreadableError(Exception):
    """A sentence parsed, but what it refers to cannot be told."""


class DefaultArea(Filter, frozen=True):
    """Where a noun is by default: `play`, the `chain` or a `hand`, or as for a `mission`, `card` or `chakra`.

    A Jutsu or Mission that is called a `card` may instead be among cards that were just shown.
    """

    place: str
    card: bool = False


class LeftIn(Filter, frozen=True):
    """Where an earlier event left some cards, if that is known. They are counted wherever they have gone since."""

    zone: str


class Alike(Filter, frozen=True):
    """Said of several cards that are counted or chosen together: they have one `attribute`, or each its own."""

    attribute: str
    alike: bool = True


class Shown(Filter, frozen=True):
    """The cards that were revealed or, if none were, discarded."""


class ImpliedNinja(Filter, frozen=True):
    """Whom "opposing" is about: a Jutsu's user, or this Ninja."""


class Other(Filter, frozen=True):
    """What "other" is other than. "`Another` Ninja" is set only against the last that was named, if there is one."""

    another: bool = False
    held: bool = False  # as in "if you control another Ninja", which earlier choices have no bearing on


class Ambiguous(Filter, frozen=True):
    """Words with two meanings. Refusing the match instead would let a worse parse of them win."""


class SameTeam(Filter, frozen=True):
    pass


class Hole(Filter, frozen=True):
    """Where a predicate's subject goes."""


class It(Filter, frozen=True):
    """A pronoun, or "that" and a noun. With `other`, it cannot be the card that it is printed on.

    With `fighting`, what is said of it can only be said of a Ninja in play.
    """

    noun: str = ""
    many: bool = False
    other: bool = False
    in_play: bool = False
    fighting: bool = False


class Mention(Filter, frozen=True):
    """Objects that a later pronoun may mean. A `group` that is only counted can be "them" but not "it"."""

    part: Filter
    group: bool = False


class Subject(Filter, frozen=True):
    """What a delayed trigger waits on. A pronoun in its effect means the one that the event happens to."""

    part: Filter


class TheTarget(Filter, frozen=True):
    """The targets of the Target line: one numbered slot, or all."""

    number: int = 0


class NewTarget(Filter, frozen=True):
    slot: Slot


class Letter(Amount, frozen=True):
    name: str


class Tie(Condition, frozen=True):
    """The numbers that were last compared are equal."""


class HigherCost(Condition, frozen=True):
    higher: bool = True


class Define(Effect, frozen=True):
    """What a letter stands for. Under a `condition`, it corrects an earlier definition, which `amount` may use."""

    letter: str
    amount: Amount
    condition: Condition | None = None


class SameAmount(Amount, frozen=True):
    """ "It", for the number that the last condition tested."""


class SameMarker(Filter, frozen=True):
    """ "It", for the Turn Marker that the last condition tested."""


class While(Effect, frozen=True):
    """A continuous effect that an effect leaves behind, and that holds whenever a condition does."""

    condition: Condition
    continuous: ContinuousEffect
    during: str


class PutBack(Effect, frozen=True):
    """Return cards to wherever earlier text took them from."""

    objects: Filter


class DiscardMore(Effect, frozen=True):
    """Discard "additional" cards, from where the last were discarded and in the same way."""

    least: Amount
    most: Amount


class RemoveThoseCoins(Effect, frozen=True):
    """Remove some of the coins that were last placed or counted, or all of them for None."""

    count: Amount | None


class EntryTerms(Effect, frozen=True):
    """A sentence that sets the terms on which the one before it puts cards in play."""

    terms: tuple[str, ...]


class Unreduced(Effect, frozen=True):
    """A sentence that keeps the Damage of the one before it from being reduced."""


class Beforehand(Effect, frozen=True):
    """A sentence that says what becomes of the Ninjas that the one before it discards."""

    effect: Effect


class Restating(Effect, frozen=True):
    """A sentence that only repeats what the one before it does, provided that has an instruction of this `kind`."""

    kind: str


class NotCumulative(Effect, frozen=True):
    """A sentence that keeps a second copy of the card from adding to what the first left behind."""


class CoinLimit(Effect, frozen=True):
    """A sentence that limits the coins that the one before it places."""

    kind: str
    most: int


class Excluding(Effect, frozen=True):
    """A sentence that narrows the choice in the one before it."""

    spared: Filter


class Continuous(Effect, frozen=True):
    """A continuous effect: static text if it stands alone, or else something that an effect leaves behind."""

    continuous: ContinuousEffect
    during: str = ""


class Event(Expression, frozen=True):
    """Something that happens to one of some objects. One that only `would` happen must be replaced."""

    events: tuple[str, ...]
    objects: Filter
    would: bool = False


class Delayed(Effect, frozen=True):
    event: Event
    effect: Effect
    during: str = ""


class Branch(Effect, frozen=True):
    """The start of the `first` branch of a condition or of the other, which cannot refer to what the first named."""

    first: bool


class TrailingIf(Effect, frozen=True):
    """An effect with its condition after it, where a pronoun in the condition looks back to the effect."""

    then: Effect
    condition: Condition


class Either(Effect, frozen=True):
    """Modes, of which from `least` to `most` are chosen."""

    options: tuple[Effect, ...]
    least: Amount = ONE
    most: Amount = ONE


class OptionList(Effect, frozen=True):
    """The words that lead to a list of options: how many are applied, if not all, and what settles which."""

    count: tuple[Amount, Amount | None] | None
    basis: Amount | Filter | None
    for_you: bool = False  # whoever chooses, the card's controller applies them


class Divide(Effect, frozen=True):
    among: Filter
    total: Amount
    effect: Effect


class Otherwise(Effect, frozen=True):
    effect: Effect


class InsteadOfThat(Effect, frozen=True):
    effect: Effect


class PerTarget(Effect, frozen=True):
    """An effect for each target in turn. The sentence after it belongs to it."""

    effect: Effect


class OptOut(Effect, frozen=True):
    """Something that a player may do, as the effect begins to resolve, to stop all of it."""

    effect: Effect


class AboutCost(Effect, frozen=True):
    """A sentence that adds to the cost, or offers another. That `replaces` "chakra", "entrance" or "hand"."""

    way: Alternative
    replaces: str = ""


class Swap(Effect, frozen=True):
    """Exchange two cards. What that does depends on where they are."""

    one: Filter
    other: Filter


class Likewise(Effect, frozen=True):
    """The opponent does what the sentence before says."""

    optional: bool


class UsableIf(Effect, frozen=True):
    """A sentence that says when the effect that it is part of can be used."""

    condition: Condition


class Void(Effect, frozen=True):
    """ "This effect is negated", said by the effect itself under some condition."""


class Resolving(Effect, frozen=True):
    """The start or the end of what a replacement does, which is read like an effect that resolves."""

    start: bool


class UseLimit(Effect, frozen=True):
    uses: Amount | None
    period: str = "turn"  # or "game"


class Quoted(Ability, frozen=True, kw_only=True):
    """Text that is given to a card and has still to be read."""


def replaced(tree: T, kind: type[Expression], by: Callable[..., Expression]) -> T:
    return rewrite(tree, lambda node: by(node) if isinstance(node, kind) else node)


def swapped(tree: T, old: Expression, new: Expression) -> T:
    return rewrite(tree, lambda node: new if node == old else node)


def has(tree: object, *kinds: type[Expression]) -> bool:
    return any(isinstance(node, kinds) for node in walk(tree))


def settled(objects: Filter, places: Callable[[str], Filter | None]) -> Filter:
    """Say where the nouns of a phrase are, leaving alone those in its own descriptions and those given None."""
    if isinstance(objects, DefaultArea):
        return places(objects.place) or objects
    if isinstance(objects, AllOf):
        return all_of(*(settled(part, places) for part in objects.parts))
    if isinstance(objects, AnyOf):
        return AnyOf(tuple(settled(part, places) for part in objects.parts))
    if isinstance(objects, Mention):
        return Mention(settled(objects.part, places))
    if isinstance(objects, Pick):
        return replace(objects, among=settled(objects.among, places))
    if isinstance(objects, NewTarget):
        return NewTarget(replace(objects.slot, filter=settled(objects.slot.filter, places)))
    return objects


def anywhere(objects: Filter) -> Filter:
    return settled(objects, lambda _: ANYTHING)


def lies_in_a_pile(noun: Filter) -> bool:
    return area("chakra") in walk(noun) or area("rewards") in walk(noun)


def located(objects: Filter, place: Filter) -> Filter:
    """Narrow a phrase to some area."""
    if objects == USER and isinstance(place, It):
        return Named("user", place)  # "of that Jutsu" is no area
    if isinstance(objects, Mention):
        return Mention(located(objects.part, place))
    if isinstance(objects, Pick):
        # "1 of the cards in your hand" refers to no earlier cards.
        if (
            isinstance(objects.among, It)
            and objects.among in map(It, CARD_TYPES)
            and not isinstance(place, It)
            and not has(place, Noted)
        ):
            return replace(objects, among=all_of(place, Tagged(f"type:{objects.among.noun}")))
        return replace(objects, among=place if objects.among == It("the card") else located(objects.among, place))
    if isinstance(objects, NewTarget):
        return NewTarget(replace(objects.slot, filter=located(objects.slot.filter, place)))
    if isinstance(objects, AnyOf) and has(objects, Pick):
        return AnyOf(tuple(part if zone_of(part) else located(part, place) for part in objects.parts))
    if (
        isinstance(objects, AnyOf)
        and place != IN_PLAY
        and any(zone_of(part) not in ("", "chakra") for part in objects.parts)
    ):
        return AnyOf(tuple(part if zone_of(part) else located(part, place) for part in objects.parts))
    if place == IN_PLAY and isinstance(objects, AnyOf) and any(map(lies_in_a_pile, objects.parts)):
        return AnyOf(tuple(part if lies_in_a_pile(part) else located(part, place) for part in objects.parts))
    if objects == It("rest") and place == Noted("revealed cards"):
        return all_of(place, Not(Noted("handled cards")))
    if isinstance(place, Noted):
        # Chakra that was discarded is no longer in the Chakra area.
        objects = (
            all_of(*(part for part in getattr(objects, "parts", ()) if part != area("chakra")))
            if isinstance(objects, AllOf)
            else objects
        )
    return all_of(place, anywhere(objects))


def in_area_of(last: Filter, first: Filter) -> Filter:
    """In "Ninja cards and Jutsu cards in your Deck", both kinds are in the Deck."""
    if not zone_of(last) or zone_of(first) or has(last, DefaultArea) or has(first, TeamOf):
        return first
    parts = [part for part in getattr(last, "parts", (last,)) if zone_of(part) or isinstance(part, Belonging)]
    return located(first, all_of(*(part for part in parts if zone_of(part) or not has(first, Belonging))))


def described(objects: Filter) -> Filter:
    """Read a phrase as a description, in which "1 of your Ninjas" is any of them."""
    if isinstance(objects, Mention):
        return described(objects.part)
    if isinstance(objects, AnyOf):
        return AnyOf(tuple(map(described, objects.parts)))
    return objects.among if isinstance(objects, Pick | PickTeam) else objects


def theirs(objects: Filter, players: Filter) -> Filter:
    """Say who "their" means in a phrase."""
    return replaced(objects, It, lambda pronoun: players if pronoun.noun == "their" else pronoun)


def joined(one: Filter, other: Filter) -> Filter:
    """Join two phrases, where "it" in the second means the first."""
    return any_of(one, replaced(other, It, lambda pronoun: pronoun if pronoun.noun else one))


def listed_together(one: Filter, other: Filter) -> Filter:
    """In "your Leaf Ninjas and Sand Ninjas" or "Leaf Ninjas and Sand Ninjas you have", all are yours."""
    if isinstance(one, Pick) and isinstance(other, Pick) and not has(one, Belonging, TeamOf) and has(one, DefaultArea):
        # In "a Back Ninja and a Head Ninja opposing the user", both oppose it.
        company = [part for part in getattr(other.among, "parts", ()) if isinstance(part, TeamOf)]
        one = one if has(other, Belonging) else replace(one, among=all_of(one.among, *company))
    sides = [[part for part in getattr(group, "parts", ()) if isinstance(part, Belonging)] for group in (one, other)]
    alike = all(isinstance(group, AllOf) and has(group, Called) and not has(group, TeamOf) for group in (one, other))
    if alike and bool(sides[0]) != bool(sides[1]):
        return any_of(all_of(one, *sides[1]), all_of(other, *sides[0]))
    return any_of(one, other)


def is_this(objects: Filter) -> bool:
    """Say whether a phrase can mean nothing but the card that it is printed on."""
    if isinstance(objects, AllOf | AnyOf):
        return (all if isinstance(objects, AnyOf) else any)(map(is_this, objects.parts))
    return objects == THIS


def zone_of(objects: Filter) -> str:
    """Return the one area that a phrase says its cards are in, if it does."""
    if isinstance(objects, Mention | Noting):
        return zone_of(objects.part)
    if isinstance(objects, Pick | DeckEnd):
        return zone_of(objects.among) if isinstance(objects, Pick) else "deck"
    parts = objects.parts if isinstance(objects, AllOf) else (objects,)
    zones = {part.tag[5:] for part in parts if isinstance(part, Tagged) and part.tag.startswith("zone:")}
    return zones.pop() if len(zones) == 1 else ""
