"""The order of the cards in a library."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import factorial

from msgspec.structs import replace

from ....solver.contract.execution import Execution
from ..language.tags import ZONE_LIBRARY
from .triggers.announcements import announce


def choose_order(run: Execution, player: int, cards: int, kind: str) -> list[int]:
    """Ask for an order of some cards, top first. By default they stay as they are."""
    roster = run.position.roster
    orders = Orders(tuple([roster.ids[card] for card in run.board.in_order(cards)]))
    return [roster.index[id] for id in run.choose(player, kind, "Order the cards, top first", orders)]


def restack(run: Execution, cards: Sequence[int]) -> None:
    """Put some cards of one library in a new order, in the places that they already take up."""
    position = run.position
    pieces, changed = list(position.pieces), 0
    for card, order in zip(cards, sorted([pieces[card].order for card in cards]), strict=True):
        if pieces[card].order != order:
            pieces[card] = replace(pieces[card], order=order)
            changed |= 1 << card
    if changed:
        run.position = position.successor(tuple(pieces), position.state, changed, position.roster)


def shuffle(run: Execution, player: int) -> None:
    name, tags = run.position.roster.ids[player], run.board.tags
    restack(run, choose_order(run, player, tags.get(ZONE_LIBRARY, 0) & tags.get(f"owner:{name}", 0), "shuffle"))
    run.tell("shuffle", name, f"{name} shuffles.")
    announce(run, "shuffle", player=player)


class Orders:
    """Every order of some ids, as tuples. The first is the order given."""

    def __init__(self, ids: tuple[str, ...]) -> None:
        self.ids = ids
        self.count = factorial(len(ids))

    def __getitem__(self, index: int) -> tuple[str, ...]:
        if not -self.count <= index < self.count:
            raise IndexError(index)
        index %= self.count
        rest, order, block = list(self.ids), [], self.count
        while index:
            block //= len(rest)
            place, index = divmod(index, block)
            order.append(rest.pop(place))
        return (*order, *rest)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return permutations(self.ids)

    def __contains__(self, option: object) -> bool:
        return isinstance(option, tuple) and len(option) == len(self.ids) and all(id in option for id in self.ids)

    def index(self, option: tuple[str, ...]) -> int:
        if option not in self:
            raise ValueError(f"{option!r} is not an option")
        rest, rank = list(self.ids), 0
        for id in option:
            rank = rank * len(rest) + rest.index(id)
            rest.remove(id)
        return rank
