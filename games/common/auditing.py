"""What an audit needs to know about a game. Each game's `auditing` module has an `AUDITOR`.

Positions are built as documents: position files with cards in place of names. A is always the audited side.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ...model.cards import Card
from ...model.context import Context
from ...model.expressions import Expression
from ...model.filters import Filter
from ...model.position import Position
from ...solver.contract.offers import Offer

Document = dict[str, Any]
# Whether part of a filter reads only what is printed on a card, a state that built boards vary, or something else.
Dependence = Literal["printed", "staged", "other"]
Fate = Literal["stays", "delayed", "pinned", "removed"]

PROBE = "card"  # the id of the card that is being asked about
VICTIM = "victim"  # the first of B's cards in play, in a board
HELPER = "helper"  # the first of A's
SPARE = "spare"  # a card in B's hand, which can be made a second creature


class BoardSpec(Struct, frozen=True):
    """A position to build on purpose, with `funds` lands or Chakra of the kinds that `payer` needs.

    `own` and `theirs` are put in play, where they can be. Each `stock` is put in every other zone.
    With `only`, the funds are those that these cards supply. With `luck`, states such as being tapped are varied.
    """

    payer: Card
    funds: int
    own: Sequence[Card] = ()
    theirs: Sequence[Card] = ()
    own_stock: Sequence[Card] = ()
    their_stock: Sequence[Card] = ()
    only: Sequence[Card] | None = None
    turn: int = 12
    library: int = 3
    luck: random.Random | None = None


class Moment(NamedTuple):
    """One point in a turn. With an `opener`, that player first makes a play for A to respond to."""

    document: Document
    opener: str = ""


class RemovalSetup(NamedTuple):
    """A position in which the probe, from `zone`, might remove the victim, who may be `weakened` already.

    `when` names a state that the victim is in, and that it comes to in any game, such as attacking.
    """

    document: Document
    zone: str
    weakened: bool = False
    when: str = ""


class Link(NamedTuple):
    """An ability that one event sets off or pays for, and the events that it may bring about."""

    needs: str
    gives: frozenset[str]
    is_trigger: bool


class Profile(NamedTuple):
    """A card, reduced for comparison. Only cards with one `skeleton` can be compared.

    More is better in every measure, and `phrases` says so in words. `labels` are names and types, which matter only
    if some text asks for them.
    """

    skeleton: Hashable
    measures: Mapping[str, int]
    phrases: Mapping[str, str]
    labels: frozenset[str]


class Auditor(ABC):
    """`words` has the game's terms for a creature, a spell, a color, a cost, funds and being weakened."""

    words: Mapping[str, str]
    assumptions: tuple[str, ...]
    sealed_decks = "Unless decks are given, each game has two new ones, drawn in two colors from the understood cards."
    trust_in_games = "These win rates have not been compared with those of real players."
    color_names: Mapping[str, str]
    blank: Card  # holds the probe's place, and does nothing
    stand_in: Card  # a plain creature
    incidental: tuple[str, ...] = ()  # actions that every card has, which say nothing about it
    allows_copies = True  # of one card in play at once
    supplies: Sequence[Card] = ()  # that every pool has without listing them
    booster: Mapping[str, float] = MappingProxyType({})  # its cards of each rarity, the commonest first
    booster_size = 10
    unlimited_funds: Card | None = None  # a card too dear to play without them

    # Cards

    @abstractmethod
    def needed_colors(self, card: Card) -> tuple[str, ...]:
        """Return the colors that a deck needs to play a card."""

    @abstractmethod
    def colors(self, card: Card) -> tuple[str, ...]: ...

    @abstractmethod
    def cost(self, card: Card) -> int: ...

    @abstractmethod
    def size(self, card: Card) -> tuple[int, int] | None:
        """Return how hard a creature is to remove and how hard it hits, or None for any other card."""

    @abstractmethod
    def text_tree(self, card: Card) -> object:
        """Return all of a card's compiled text."""

    @abstractmethod
    def profile(self, card: Card) -> Profile | None: ...

    @abstractmethod
    def reduces(self, card: Card) -> tuple[bool, bool]:
        """Say whether a card lowers its own costs, and whether it lowers others' while it is in play."""

    def is_supply(self, card: Card) -> bool:
        """Say whether a card is there only to pay for others, so that it is not audited."""
        return False

    def printed_size(self, card: Card) -> str:
        return ""

    def is_on_curve(self, card: Card) -> bool:
        return True

    def usual_cost(self, card: Card) -> float | None:
        """Return what a card that does as much usually costs, if that can be told from its text alone."""
        return None

    def links(self, card: Card) -> Iterator[Link]:
        return iter(())

    def loop_board(self, cards: Sequence[Card], event: str) -> tuple[Document, Card]:
        """Return a board with some cards in play under their `member_id`, and a free card that causes an event."""
        raise NotImplementedError

    def double(self, card: Card, name: str) -> Card:
        """Return a creature that is as like one as can be in play beside it."""
        return self.stand_in

    def derived(self, card: Card) -> Sequence[Card]:
        """Return the tokens that a card makes, and its other faces, as cards."""
        return ()

    def feeds(self, partner: Card, card: Card) -> bool:
        """Say whether a partner in play could give back more than a card's ability costs."""
        return False

    def makes_funds(self, card: Card) -> bool:
        """Say whether a card has an ability that makes funds without being a play."""
        return False

    # Offers and filters

    @abstractmethod
    def zone_of(self, card: Card, offer: Offer) -> str | None:
        """Return where a card must be for an offer, or None if the audit cannot put it there."""

    @abstractmethod
    def text_of(self, offer: Offer) -> str:
        """Return the printed text of an ability's offer."""

    @abstractmethod
    def needs(self, card: Card, offer: Offer) -> Iterator[tuple[Filter, str]]:
        """Yield what must exist for an offer, apart from targets and a user, each with its printed words."""

    @abstractmethod
    def price(self, context: Context) -> tuple[int, int]:
        """Return the funds that a declaration asks for as printed, and after every change to its cost."""

    @abstractmethod
    def dependence(self, node: Expression) -> Dependence: ...

    @abstractmethod
    def confers(self, card: Card, quality: Filter) -> bool:
        """Say whether a card might give another some of what a filter asks for."""

    # Positions

    @abstractmethod
    def is_deck(self, cards: Sequence[Card]) -> bool:
        """Say whether a list of cards could be played as it is, unlike a cube."""

    @abstractmethod
    def deck(
        self, cards: Sequence[Card], weights: Sequence[int], colors: Sequence[str], rng: random.Random
    ) -> list[Card]:
        """Draw a deck in some colors from cards that fit them."""

    def worth(self, position: Position, index: int) -> float:
        """Estimate what a card in hand does, in about a unit of funds."""
        return 0.0

    def sealed_deck(
        self, cards: Sequence[Card], weights: Sequence[int], worths: Sequence[float], rng: random.Random
    ) -> tuple[tuple[str, ...], list[Card]]:
        """Build a deck for whole games from a pool. Return its colors and its cards."""
        present = sorted({color for card in cards for color in self.needed_colors(card)} & self.color_names.keys())
        colors = tuple(sorted(rng.sample(present, min(len(present), 2))))
        fitting = [place for place, card in enumerate(cards) if set(self.needed_colors(card)) <= set(colors)]
        return colors, self.deck(
            [cards[place] for place in fitting], [weights[place] for place in fitting], colors, rng
        )

    @abstractmethod
    def dealt(self, document: Document) -> Document:
        """Bring the game's dealt position to the form that `moment` takes."""

    @abstractmethod
    def build_board(self, spec: BoardSpec) -> Document:
        """Build a board, in the form that `moment` takes."""

    @abstractmethod
    def moments(self, card: Card, zone: str, rare: bool = False) -> tuple[str, ...]:
        """Name the points in a turn at which a card might have a play, the likeliest first."""

    @abstractmethod
    def moment(self, document: Document, name: str) -> Moment: ...

    @abstractmethod
    def place_card(self, position: Position, id: str, card: Card, zone: str | None = None) -> Position:
        """Give an object another card and, unless it is None, another zone. "play" is wherever cards in play go."""

    @abstractmethod
    def removal_setups(self, card: Card, helper: Card, fodder: Sequence[Card]) -> Iterator[RemovalSetup]:
        """Yield the positions in which to try a card as removal, with `fodder` in every zone for its costs."""

    @abstractmethod
    def might_harm(self, text: str) -> bool:
        """Say whether some text has any word by which it could remove a creature."""

    def can_stay(self, position: Position) -> bool:
        """Say whether the victim would stay in play if nothing were done to it."""
        return True

    @abstractmethod
    def fate(self, position: Position) -> Fate:
        """Say what has become of the victim."""

    @abstractmethod
    def resources(self, position: Position) -> Counter[str]:
        """Count all that A could spend on a cost."""

    # Users, in a game whose cards have them

    def requirements(self, card: Card) -> tuple[Filter, str] | None:
        """Return what a card's user must be, with its printed words, or None if it has no user."""
        return None

    def user_setups(self, hand: Sequence[Mapping[str, Any]]) -> Iterator[Document]:
        """Yield positions with these cards in hand, and the helper in each role that a user can have."""
        return iter(())


def with_players(document: Document, **changes: Mapping[str, Any]) -> Document:
    """Return a document with some of its players' keys changed."""
    return document | {
        "players": {name: {**keys, **changes.get(name, {})} for name, keys in document["players"].items()}
    }


def member_id(number: int) -> str:
    return f"loop-{number + 1}"


def in_play(cards: Sequence[Card], first_id: str) -> list[dict[str, Any]]:
    return [{"card": card} | ({} if number else {"id": first_id}) for number, card in enumerate(cards)]


def drawn(cards: Sequence[Card], weights: Sequence[int], count: int, rng: random.Random) -> list[Card]:
    """Draw cards by weight, with no more than three of one unless there are too few."""
    if not cards:
        return []
    picks = rng.choices(range(len(cards)), weights, k=3 * count)
    kept = [pick for place, pick in enumerate(picks) if picks[:place].count(pick) < 3]
    return [cards[pick] for pick in (kept + picks)[:count]]
