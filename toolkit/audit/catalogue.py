"""Which cards of a pool could fit a filter, going by what is printed on them alone."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from ..games.common.auditing import Auditor, Dependence
from ..model.bits import members
from ..model.cards import Card
from ..model.context import Context
from ..model.errors import NotUnderstoodError
from ..model.expressions import Expression, walk
from ..model.filters import AllOf, AnyOf, Candidate, Filter, Not
from ..model.pool import CardPool
from ..positions import load_position

_SEATS = 2  # the players come first among a position's pieces


class Catalogue:
    """Both sides' cards, with their tokens and other faces."""

    def __init__(self, game: str, auditor: Auditor, own: Sequence[Card], opposing: Sequence[Card]) -> None:
        def widened(cards: Sequence[Card]) -> list[Card]:
            return list(dict.fromkeys(each for card in cards for each in (card, *auditor.derived(card))))

        self._auditor, free = auditor, auditor.supplies
        self.own, self.opposing = frozenset(widened([*own, *free])), frozenset(widened([*opposing, *free]))
        self.cards = widened([*own, *opposing, auditor.blank, *free])
        document = {"game": game, "players": {"A": {"hand": self.cards}, "B": {}}}
        self._context = Context(load_position(document, CardPool()).board, -1, 0)
        self._all = (1 << len(self.cards)) - 1 << _SEATS

    def dependences(self, quality: Filter) -> set[Dependence]:
        return {self._auditor.dependence(node) for node in walk(quality) if not isinstance(node, AllOf | AnyOf | Not)}

    def fitting(self, quality: Filter) -> list[Card]:
        """Return every card that could fit. Whatever the filter asks beyond print is taken as granted."""
        return [self.cards[index - _SEATS] for index in members(self._mask(quality))]

    def _mask(self, quality: Filter) -> int:
        if isinstance(quality, AllOf):
            found = self._all
            for part in quality.parts:
                found &= self._mask(part)
            return found
        if isinstance(quality, AnyOf):
            found = 0
            for part in quality.parts:
                found |= self._mask(part)
            return found
        if isinstance(quality, Candidate) or self.dependences(quality) != {"printed"}:
            return self._all
        try:
            return quality.select(self._context, self._all)
        except NotUnderstoodError:
            return self._all

    def wanted_by(self, tree: object) -> list[list[Card]]:
        """Return the cards that fit each filter in some text, for those filters that only some cards fit."""
        found = (self.fitting(quality) for quality in dict.fromkeys(_whole_filters(tree)))
        return [cards for cards in found if 0 < len(cards) < len(self.cards)]


def _whole_filters(tree: object) -> Iterator[Filter]:
    """Yield the filters in a tree, but not the parts of which they are joined."""
    if isinstance(tree, Filter):
        yield tree
    if isinstance(tree, AllOf | AnyOf | Not):
        joined = (tree.part,) if isinstance(tree, Not) else tree.parts
        for part in joined:
            yield from list(_whole_filters(part))[1:]
    elif isinstance(tree, Expression | tuple):
        for child in tree if isinstance(tree, tuple) else structs.astuple(tree):
            yield from _whole_filters(child)
