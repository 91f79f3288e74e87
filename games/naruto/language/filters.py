"""Ways to pick out Naruto cards, beyond those that every game has."""

from functools import lru_cache
from typing import Any, ClassVar

from ....model.amounts import Amount
from ....model.bits import mask_of, members
from ....model.conditions import COMPARISONS
from ....model.context import Context
from ....model.expressions import TARGETS
from ....model.filters import AllOf, AnyOf, Belonging, Filter, Opponents, Tagged, This, User, You, all_of
from .tags import (
    PLACE_HEAD,
    STATUS_INJURED,
    TYPE_JUTSU,
    TYPE_NINJA,
    ZONE_BATTLEFIELD,
    ZONE_PLAY,
    ZONE_PLAYER,
    ZONE_STACK,
)
from .vocabulary import LABELS, RANKS, name_tags

IN_PLAY = Tagged(ZONE_PLAY)
ON_CHAIN = Tagged(ZONE_STACK)
BATTLEFIELD = Tagged(ZONE_BATTLEFIELD)
PLAYERS = Tagged(ZONE_PLAYER)
NINJA = Tagged(TYPE_NINJA)
JUTSU = Tagged(TYPE_JUTSU)
INJURED = Tagged(STATUS_INJURED)
THIS, USER, YOU, OPPONENT = This(), User(), You(), Opponents()
YOURS = Belonging("controller", YOU)


def area(zone: str, players: Filter | None = None) -> Filter:
    """Return the cards in one area of some players, or of both."""
    return all_of(Tagged(f"zone:{zone}"), players and Belonging("controller", players))


def values_of(context: Context, attribute: str, objects: Filter) -> list[Any]:
    return [context.value(attribute, index) for index in members(objects.find(context))]


class Actor(Filter, frozen=True):
    """The player who carries out an instruction: its controller, unless the text names another."""

    def select(self, context: Context, within: int) -> int:
        actor: int = context.bound.get("actor", 1 << context.controller)
        return within & actor

    def __str__(self) -> str:
        return "the acting player"


ACTOR = Actor()


class MainTarget(Filter, frozen=True):
    """The targets of a card's Target line, as one of its modes refers to them."""

    choice: ClassVar[int] = TARGETS
    slot: int

    def select(self, context: Context, within: int) -> int:
        return within & context.targets[self.slot]

    def __str__(self) -> str:
        return f"the card's target {self.slot + 1}"


class Noted(Filter, frozen=True):
    """The objects noted under a name. If the text that would have noted them was skipped, there are none."""

    name: str

    def select(self, context: Context, within: int) -> int:
        noted: int = context.bound.get(self.name, 0)
        return within & noted

    def __str__(self) -> str:
        return f"the {self.name}"


class Noting(Filter, frozen=True):
    """Objects that later text refers back to."""

    name: str
    part: Filter

    def select(self, context: Context, within: int) -> int:
        found = self.part.find(context)
        context.bound = context.bound.merged({self.name: found})
        return within & found

    def __str__(self) -> str:
        return f"{self.part} (the {self.name})"


class Among(Filter, frozen=True):
    """Objects already found on this board."""

    mask: int

    def select(self, context: Context, within: int) -> int:
        return within & self.mask

    def __str__(self) -> str:
        return "those objects"


@lru_cache(maxsize=1024)
def _tags_for(word: str, name_only: bool) -> tuple[str, ...]:
    if word in LABELS and not name_only:
        return f"name:{word}", f"label:{word}"
    # Text may put a characteristic in the plural, inside its quotes.
    traits = dict.fromkeys((f"trait:{word}", f"trait:{word.removesuffix('s')}"))
    return (*name_tags(word), *(() if name_only else (*traits, f"attribute:{word}")))


class Called(Filter, frozen=True):
    """Cards with a name, a characteristic or a Combat Attribute. Card text writes all three alike."""

    word: str
    name_only: bool = False

    def select(self, context: Context, within: int) -> int:
        found = 0
        for tag in _tags_for(self.word, self.name_only):
            found |= context.having(tag, within & ~found)
        return found

    def __str__(self) -> str:
        return f'"{self.word}"'


class NameIncludes(Filter, frozen=True):
    word: str

    def select(self, context: Context, within: int) -> int:
        names = {index: context.value("name", index) or () for index in members(within)}
        return mask_of(index for index in names if any(self.word in name for name in names[index]))

    def __str__(self) -> str:
        return f'with "{self.word}" in its name'


class AsNamed(Filter, frozen=True):
    """Cards that have the symbol, name or card type that a player named."""

    attribute: str

    def select(self, context: Context, within: int) -> int:
        return context.having(f"{self.attribute}:{context.bound.get('named')}", within)

    def __str__(self) -> str:
        return f"with the named {self.attribute}"


class Measured(Filter, frozen=True):
    """Cards that have a number, when it compares as stated."""

    attribute: str
    comparison: str
    amount: Amount

    def select(self, context: Context, within: int) -> int:
        if not within:
            return 0
        compare, limit = COMPARISONS[self.comparison], self.amount.evaluate(context)
        values = {index: context.value(self.attribute, index) for index in members(within)}
        return mask_of(index for index, value in values.items() if value is not None and compare(value, limit))

    def __str__(self) -> str:
        return f"with {self.attribute.replace('_', ' ')} {self.comparison} {self.amount}"


class Sharing(Filter, frozen=True):
    """Cards that have a name, a symbol or a Combat Attribute in common with any of some others."""

    attribute: str
    others: Filter

    def select(self, context: Context, within: int) -> int:
        found = 0
        for words in values_of(context, self.attribute, self.others):
            for word in sorted(words or ()):
                found |= context.having(f"{self.attribute}:{word}", within)
        return found

    def __str__(self) -> str:
        return f"sharing a {self.attribute} with [{self.others}]"


class TeamOf(Filter, frozen=True):
    """The Ninjas in the Teams of some Ninjas or, with `opposing`, in the Teams that those are Battling."""

    ninjas: Filter
    opposing: bool = False

    def select(self, context: Context, within: int) -> int:
        found = 0
        attribute = "opposing" if self.opposing else "team"
        values = values_of(context, attribute, self.ninjas)
        if values == [None] and self.ninjas == THIS:
            # An effect whose source has left play knows the Teams as that last did.
            keys = context.offer.detail.keys if context.offer is not None else context.bound
            values = [keys.get(f"last_{attribute}")]
        for value in values:
            for team in (value,) if isinstance(value, str) else value or ():
                found |= context.having(f"team:{team}", within)
        return found

    def __str__(self) -> str:
        return f"{'opposing' if self.opposing else 'in the Team of'} [{self.ninjas}]"


class Teamwise(Filter, frozen=True):
    """Teams on the Battlefield, each as its Head Ninja, so that what a Team does happens once."""

    teams: Filter

    def select(self, context: Context, within: int) -> int:
        return self.teams.select(context, context.having(PLACE_HEAD, within))

    def __str__(self) -> str:
        return f"each Team of [{self.teams}]"


class Battled(Filter, frozen=True):
    """The Ninjas that are on the Battlefield, or have been in this turn."""

    def select(self, context: Context, within: int) -> int:
        earlier = context.board.roster.mask(context.board.state.get("battled", ()))
        return within & earlier | context.having(ZONE_BATTLEFIELD, within)

    def __str__(self) -> str:
        return "sent out this turn"


class Happened(Filter, frozen=True):
    """Cards in play, or players, that one of some events has happened to in this turn. It has left them a mark."""

    events: tuple[str, ...]

    def select(self, context: Context, within: int) -> int:
        found = 0
        for event in self.events:
            found |= context.having(f"mark:{event} this turn", within)
        return found

    def __str__(self) -> str:
        return f"that {' or '.join(self.events)} this turn"


class Fought(Filter, frozen=True):
    """The Ninjas that are Battling against some others, or have been in this turn. That has left them a mark."""

    ninjas: Filter

    def select(self, context: Context, within: int) -> int:
        found = TeamOf(self.ninjas, opposing=True).select(context, within)
        for index in members(self.ninjas.find(context)):
            rivals = within & ~context.having(f"controller:{context.value('controller', index)}", within)
            found |= context.having(f"mark:battled {min(context.value('name', index) or ('',))}", rivals)
        return found

    def __str__(self) -> str:
        return f"that Battled against [{self.ninjas}] this turn"


class Linked(Filter, frozen=True):
    """Plays whose `user` or whose `targets` include any of some objects."""

    attribute: str
    objects: Filter

    def select(self, context: Context, within: int) -> int:
        found = 0
        for index in members(within):
            linked = context.board.roster.mask(context.value(self.attribute, index) or ())
            if linked and self.objects.select(context, linked):
                found |= 1 << index
        return found

    def __str__(self) -> str:
        return f"{'used by' if self.attribute == 'user' else 'that targets'} [{self.objects}]"


class DeckEnd(Filter, frozen=True):
    """The cards at the top or the bottom of some players' Decks."""

    players: Filter
    count: Amount
    bottom: bool = False

    def select(self, context: Context, within: int) -> int:
        board, found = context.board, 0
        count = max(self.count.evaluate(context), 0)
        for player in members(self.players.find(context)):
            deck = board.in_order(area("deck", Among(1 << player)).find(context))
            found |= mask_of((deck[::-1] if self.bottom else deck)[:count])
        return found & within

    def __str__(self) -> str:
        return f"the {'bottom' if self.bottom else 'top'} {self.count} of the Deck of {self.players}"


class EventIs(Filter, frozen=True):
    """Anything, provided that the event being tested is one of these. It lets one trigger wait for unlike events."""

    events: tuple[str, ...]

    def select(self, context: Context, within: int) -> int:
        return within if context.bound.get("#event") in self.events else 0

    def __str__(self) -> str:
        return f"when it {' or '.join(self.events)}"


class CausedBy(Filter, frozen=True):
    """Anything, provided that the event being tested comes from `resolving` one of some plays, or from making it."""

    plays: Filter
    resolving: bool = True

    def select(self, context: Context, within: int) -> int:
        cause = getattr(context, "play", context)
        timely = getattr(cause, "resolving", False) == self.resolving
        return within if within and timely and self.plays.select(context, 1 << cause.source) else 0

    def __str__(self) -> str:
        return f"through {'the effect of ' * self.resolving}[{self.plays}]"


class Parity(Filter, frozen=True):
    attribute: str
    odd: bool

    def select(self, context: Context, within: int) -> int:
        values = {index: context.value(self.attribute, index) for index in members(within)}
        return mask_of(index for index, value in values.items() if value is not None and value % 2 == self.odd)

    def __str__(self) -> str:
        return f"with an {'odd' if self.odd else 'even'} {self.attribute.replace('_', ' ')}"


def includes_this(objects: Filter) -> bool:
    """Say whether a phrase names the card that it is printed on, as opposed to describing others by it."""
    if isinstance(objects, AllOf | AnyOf):
        return any(map(includes_this, objects.parts))
    return includes_this(objects.part) if isinstance(objects, Noting) else objects == THIS


class DeckDownTo(Filter, frozen=True):
    """The cards at the top of some players' Decks, down to the first that is `wanted`."""

    players: Filter
    wanted: Filter

    def select(self, context: Context, within: int) -> int:
        found = 0
        for player in members(self.players.find(context)):
            deck = area("deck", Among(1 << player)).find(context)
            wanted = self.wanted.select(context, deck)
            for index in context.board.in_order(deck):
                found |= 1 << index
                if wanted >> index & 1:
                    break
        return found & within

    def __str__(self) -> str:
        return f"the top of the Deck of {self.players}, down to the first of [{self.wanted}]"


class Ranked(Filter, frozen=True):
    """Ninjas whose rank compares as stated with that of every ranked one of some others. A Platoon has its highest."""

    comparison: str
    others: Filter

    def select(self, context: Context, within: int) -> int:
        limits, compare = set(_ranks(context, self.others.find(context)).values()), COMPARISONS[self.comparison]
        ranks = _ranks(context, within) if limits else {}
        return mask_of(index for index, rank in ranks.items() if all(compare(rank, limit) for limit in limits))

    def __str__(self) -> str:
        return f"with a rank {self.comparison} that of [{self.others}]"


def _ranks(context: Context, ninjas: int) -> dict[int, int]:
    return {index: rank for name, rank in RANKS.items() for index in members(context.having(f"trait:{name}", ninjas))}


class EventAmount(Amount, frozen=True):
    """The Damage, or the number of cards, of the event being tested."""

    def evaluate(self, context: Context) -> int:
        return getattr(getattr(context, "play", context), "event_amount", 0)

    def __str__(self) -> str:
        return "the amount"
