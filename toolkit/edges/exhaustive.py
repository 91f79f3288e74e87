"""Every small position over a few cards, once for each class of positions that differ only in ids and listing order.

A position is a moment of the turn and, for each area, a multiset or a sequence of objects. Those are written in one
canonical order each, so nothing is compared or remembered, and the total is a coefficient of a product of polynomials.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from math import comb
from typing import Any

from ..games.common.fixtures.preconditions import Area
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool
from ..model.position import STACK
from ..model.records import Record
from ..positions import load_position
from .cases import Case
from .collector import plain
from .search import count_steps

LARGEST_SIZE = 60

Content = tuple[tuple[Card, Record], ...]


class SmallPositions:
    """The positions of 1 to `size` objects, smallest first. `count` is known without listing them.

    Iterating gives a Case for each, which states every object's number of plays and targets.
    """

    def __init__(self, cards: Iterable[Card], size: int) -> None:
        cards = list(cards)
        if not all(isinstance(card, Card) for card in cards) or len({card.game for card in cards}) != 1:
            raise InputError("cards: expected one or more cards, all of one game")
        if type(size) is not int or not 1 <= size <= LARGEST_SIZE:
            raise InputError(f"size: expected a number from 1 to {LARGEST_SIZE}, got {size!r}")
        cards = list(dict.fromkeys(cards))
        self.size, self._game = size, cards[0].game
        self._staging = package_of(self._game).fixtures()
        self._areas: Sequence[Area] = [area for area in self._staging.areas(cards) if area.objects]
        self._moments: Sequence[dict[str, Any]] = self._staging.moments(cards)
        self.count = len(self._moments) * sum(self._fillings_by_size()[1:])

    def _fillings_by_size(self) -> list[int]:
        totals = [1] + [0] * self.size
        for area in self._areas:
            ways = [_ways_to_fill(area, number) for number in range(self.size + 1)]
            totals = [sum(totals[n - k] * ways[k] for k in range(n + 1)) for n in range(self.size + 1)]
        return totals

    def _fillings(self, size: int, first: int = 0) -> Iterator[tuple[tuple[Area, Content], ...]]:
        """Yield the ways to put exactly so many objects into the areas from one onward."""
        if not size:
            yield ()
            return
        for number, area in enumerate(self._areas[first:], first):
            for here in range(1, min(size, area.most or size) + 1):
                for content in _contents(area, here):
                    yield from (((area, content), *rest) for rest in self._fillings(size - here, number + 1))

    def _documents(self) -> Iterator[dict[str, Any]]:
        for size in range(1, self.size + 1):
            for filling in self._fillings(size):
                yield from (self._document(moment, filling) for moment in self._moments)

    def _document(self, moment: dict[str, Any], filling: Sequence[tuple[Area, Content]]) -> dict[str, Any]:
        players = {player: dict(keys) for player, keys in moment["players"].items()}
        document, ids = {"game": self._game, **moment, "players": players}, map("o{}".format, range(1, self.size + 1))
        for area, content in filling:
            holder, more = (document, {"controller": area.player}) if area.zone == STACK else (players[area.player], {})
            objects = [{"id": next(ids), "card": card, **keys, **more} for card, keys in content]
            holder.setdefault(area.zone, []).extend(objects)
        return document

    def documents(self) -> Iterator[dict[str, Any]]:
        """Yield just the position files, in the same order."""
        return map(plain, self._documents())

    def __iter__(self) -> Iterator[Case]:
        no_cards, rules = CardPool.of(()), (game_named(self._game).citations["source"],)
        for number, document in enumerate(self._documents(), 1):
            position = load_position(document, no_cards)
            ids = position.roster.ids[len(position.players) :]
            steps = tuple(step for id in ids for step in count_steps(position, id))
            why = f"Position {number} of the {self.count} with at most {self.size} objects."
            yield Case(f"position-{number}", "exhaustive", why, plain(document), steps, rules)


def _ways_to_fill(area: Area, number: int) -> int:
    if area.most is not None and number > area.most:
        return 0
    kinds = len(area.objects)
    return int(kinds**number) if area.ordered else comb(kinds + number - 1, number)


def _contents(area: Area, number: int) -> Iterable[Content]:
    if area.ordered:
        return product(area.objects, repeat=number)
    return combinations_with_replacement(area.objects, number)


def small_positions(cards: Iterable[Card], size: int) -> SmallPositions:
    """Return every position of at most `size` objects, each a copy of one of the cards, once a symmetry class."""
    return SmallPositions(cards, size)
