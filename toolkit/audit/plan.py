"""What is being audited, and the units of work into which that is split."""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, field

from ..dealing import is_understood
from ..games.common.auditing import Auditor
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.pool import CardPool
from ..model.records import thaw
from ..positions import load_position
from ..solver.contract.game import Game
from .catalogue import Catalogue

TURNS = range(1, 9)
# About how often one card of each rarity is opened, against the rarest.
RARITY_WEIGHTS = {"common": 12, "uncommon": 5, "rare": 2, "mythic": 1, "super rare": 1}
_OTHER_RARITY = RARITY_WEIGHTS["uncommon"]


def key_of(card: Card) -> str:
    return card.id or card.name


class Side(Struct, frozen=True):
    """One player's cards. `copies` is given for a list with counts, and `deck` for one that is played as it is."""

    name: str
    cards: tuple[Card, ...]
    copies: tuple[int, ...] = ()
    deck: tuple[Card, ...] = ()

    @property
    def weighting(self) -> str:
        rarities = {card.rarity for card in self.cards} & RARITY_WEIGHTS.keys()
        return "copies" if self.copies else "rarity" if rarities else "none"

    def weights(self) -> tuple[int, ...]:
        return self.copies or tuple(RARITY_WEIGHTS.get(card.rarity, _OTHER_RARITY) for card in self.cards)

    def labels(self) -> list[str]:
        """Name each card, with its id where the name alone would not tell."""
        names = Counter(card.name for card in self.cards)
        return [f"{card.name} [{card.id}]" if names[card.name] > 1 else card.name for card in self.cards]


class PlayedDeck(NamedTuple):
    name: str
    cards: tuple[Card, ...]


class Games(NamedTuple):
    """How many games to play, with these `decks` if any. They are played again with the `earlier` versions of cards."""

    number: int = 0
    decks: tuple[PlayedDeck, ...] = ()
    earlier: tuple[Card, ...] = ()


class AuditPlan:
    """All that decides an audit's result. Cards are referred to by their places in `own` and `opposing`.

    With a `layout`, positions are dealt from those two sides, and each card is then swapped for this plan's version.
    """

    def __init__(
        self,
        own: Side,
        opposing: Side,
        seed: int,
        positions: int,
        layout: tuple[Side, Side] | None = None,
        games: Games | None = None,
    ) -> None:
        self.games, self.version = games or Games(), "old" if layout else "new"
        self.own, self.opposing, self.seed, self.positions, self.layout = own, opposing, seed, positions, layout
        self.game: Game = game_named(own.cards[0].game)
        self.auditor: Auditor = package_of(self.game.name).auditor()
        self.memo: dict[Any, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return AuditPlan, (self.own, self.opposing, self.seed, self.positions, self.layout, self.games)

    def rng(self, *place: object) -> random.Random:
        """Return the generator for one piece of work, which depends on nothing that ran before it."""
        return random.Random("/".join(map(str, (self.seed, *place))))

    @cached_property
    def labels(self) -> list[str]:
        return self.own.labels()

    @cached_property
    def opposing_labels(self) -> list[str]:
        return self.opposing.labels()

    @cached_property
    def label_of(self) -> dict[Card, str]:
        return dict(zip((*self.opposing.cards, *self.own.cards), (*self.opposing_labels, *self.labels), strict=True))

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.game.name, self.auditor, (*self.own.cards, *self.own.deck), self.opposing.cards)

    @cached_property
    def understood(self) -> list[Card]:
        return list(filter(is_understood, self.own.cards))

    def worths(self, cards: Sequence[Card]) -> list[float]:
        """Return what the bot thinks each card does, in about a unit of funds."""
        document = {"game": self.game.name, "players": {"A": {"hand": list(cards)}, "B": {}}}
        position = load_position(document, CardPool())
        return [self.auditor.worth(position, index) for index, piece in enumerate(position.pieces) if piece.card]

    def fingerprint(self) -> str:
        """The number of games does not count, so that an interrupted audit can go on with another."""

        def printed(card: Card) -> object:
            faces = [(f.name, f.cost, f.type_line, f.text, thaw(f.fields)) for f in card.faces]
            return card.name, card.id, card.layout, card.rarity, faces

        sides = [
            ([*map(printed, side.cards)], side.copies, [*map(key_of, side.deck)])
            for side in (self.own, self.opposing, *(self.layout or ()))
        ]
        played = [(name, [*map(printed, cards)]) for name, cards in (*self.games.decks, ("", self.games.earlier))]
        return hashlib.sha256(
            json.dumps([self.seed, self.positions, sides, played], sort_keys=True).encode()
        ).hexdigest()


class Task(Struct, frozen=True):
    """One job for some cards. `others` are the users or victims that it concerns, and `options` a card's options."""

    job: str
    cards: tuple[int, ...]
    number: int = 0
    others: tuple[int, ...] = ()
    options: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


class Witness(Struct, frozen=True):
    """`legalplay COMMAND FILE ARGUMENTS` shows a finding. `plays` is the number that each named source has.

    The file is the saved `game`, if there is one, and otherwise the `position`. `reasons` say why the card has no play.
    """

    command: str
    arguments: tuple[str, ...]
    shows: str
    plays: dict[str, int]
    position: dict[str, Any]
    reasons: tuple[str, ...] = ()
    game: dict[str, Any] | None = None


class Finding(Struct, frozen=True):
    """`part` tells apart the findings of one kind on one card. Of two that are alike, the higher `score` stands."""

    kind: str
    card: str
    summary: str
    proved: bool
    basis: str
    witness: Witness
    part: str = ""
    related: tuple[str, ...] = ()
    score: int = 0


class Result(Struct, omit_defaults=True):
    """What a task found. `counts` is by card, measure and value; `rows` has a letter for each victim.

    `tallies` count what happened in games. `examples` has the turns, number and seat of the shortest game of a kind.
    """

    counts: dict[int, dict[str, dict[str, int]]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    rows: dict[int, str] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)
    examples: dict[str, tuple[int, int, str]] = field(default_factory=dict)

    def tally(self, name: str, value: object, times: int = 1) -> None:
        values = self.tallies.setdefault(name, {})
        values[str(value)] = values.get(str(value), 0) + times

    def example(self, name: str, game: tuple[int, int, str]) -> None:
        self.examples[name] = min(game, self.examples.get(name, game))

    def count(self, card: int, measure: str, value: object, times: int = 1) -> None:
        values = self.counts.setdefault(card, {}).setdefault(measure, {})
        values[str(value)] = values.get(str(value), 0) + times

    @contextmanager
    def guarding(self, *cards: int) -> Iterator[None]:
        """Report a fault in the solver against the cards in question, so that the rest of the audit is not lost."""
        try:
            yield
        except Exception as error:
            for card in cards:
                self.errors.setdefault(card, f"{type(error).__name__}: {error}")


def some_of(names: Sequence[str], shown: int = 3) -> str:
    """List a few names in words."""
    parts = [*names[:shown], f"{len(names) - shown} more"] if len(names) > shown else list(names)
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
