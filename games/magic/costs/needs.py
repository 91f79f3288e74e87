"""Needs for things other than mana, and the ways to meet several without paying with anything twice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, cast

from msgspec import Struct

from ....model.bits import members
from ....model.board import Board
from ....model.errors import NotUnderstoodError
from ..language.cost_parts import CrewsAs
from ..language.tags import ZONE_LIBRARY
from ..state.objects.board import MagicBoard
from ..state.schema.keys import COUNTERS

MOVE, LIFE, LIBRARY, ANY_COUNTER = "move", "life", "library", "counter:"
_HELD, _GONE = "held", "gone"
_MOST_SPREAD = 10_000

Ledger = dict[tuple[str, int], int]  # how much of each facet of each object is spoken for
Likeness = Callable[[int], Hashable]


class Need(Struct, frozen=True):
    """Take `count` of the objects `among`, or objects whose `total` reaches it, and use `each` of a facet of each.

    A facet is what can run out: being untapped, being where it is, life, counters of a kind, or the n
    activations of `uses:n`. With `spread`, an object may be taken repeatedly.
    The other fields are as for Spend; `kind` is a kind of counter.
    """

    verb: str
    facet: str
    among: int
    count: int = 1
    each: int = 1
    kind: str = ""
    total: str = ""
    spread: bool = False
    or_more: bool = False
    alike: str = ""
    unlike: str = ""


class Use(NamedTuple):
    """One thing done to one object in paying."""

    verb: str
    facet: str
    object: int
    amount: int = 1
    kind: str = ""


Uses = tuple[Use, ...]


def stock(board: Board, facet: str, index: int) -> int:
    if facet == LIBRARY:
        return (board.tags.get(ZONE_LIBRARY, 0) & board.tags[f"controller:{board.roster.ids[index]}"]).bit_count()
    if facet == LIFE or facet.startswith(ANY_COUNTER):
        return max(board.characteristics[index].values.get(facet) or 0, 0)
    return int(facet.removeprefix("uses:")) if facet.startswith("uses:") else 1


def measure(board: Board, attribute: str, index: int) -> Any:
    """Return what an object counts for in a cost. The attribute "crew" or "saddle" is its power for that purpose."""
    if attribute not in ("crew", "saddle"):
        return board.value(attribute, index)
    statics = cast(MagicBoard, board).statics(CrewsAs)
    rules = [rule for rule, at in statics if attribute in rule.keywords and rule.objects.select(at, 1 << index)]
    if any(rule.never for rule in rules):
        return 0
    stat = "toughness" if any(rule.by_toughness for rule in rules) else "power"
    return (board.value(stat, index) or 0) + sum(rule.more for rule in rules)


def stocks(board: Board, facet: str, index: int) -> list[tuple[str, int]]:
    if facet != ANY_COUNTER:
        return [(facet, stock(board, facet, index))]
    return [(ANY_COUNTER + kind, n) for kind, n in sorted(board.pieces[index].state.get(COUNTERS, {}).items())]


def is_met(board: Board, need: Need, within: int = -1) -> bool:
    """Say whether a need could be met from the objects `within`, if nothing else had to be paid."""
    if need.facet in (MOVE, "tap", "") and not (need.total or need.alike or need.unlike):
        return (need.among & within).bit_count() >= need.count
    return next(ways(board, need, {}, members(need.among & within)), None) is not None


def fit_together(board: Board, needs: Sequence[Need], index: int) -> bool:
    """Say whether one object can meet all the needs that only it can meet."""
    ledger: Ledger = {}
    for need in needs:
        if need.among == 1 << index:
            uses = next(ways(board, need, ledger, [index]), None)
            if uses is None:
                return False
            ledger = entered(ledger, uses, False)
    return True


def is_gone(ledger: Ledger, index: int) -> bool:
    return (_GONE, index) in ledger


def entered(ledger: Ledger, uses: Uses, early: bool) -> Ledger:
    """Return a ledger with more uses in it. Mana abilities are `early`: what they move can pay for nothing later."""
    ledger = ledger.copy()
    for _, facet, index, amount, _ in uses:
        if facet:
            ledger[facet, index] = ledger.get((facet, index), 0) + amount
        if not early:
            ledger[_HELD, index] = 1
        elif facet == MOVE:
            ledger[_GONE, index] = 1
    return ledger


def ways(
    board: Board, need: Need, ledger: Ledger, order: Sequence[int], early: bool = False, like: Likeness | None = None
) -> Iterator[Uses]:
    """Yield the ways to meet a need, trying objects in this order. Of objects that are `like`, only the first are."""
    items: list[tuple[Hashable, int, Use]] = []
    for index in order:
        if (need.facet == MOVE and (_HELD, index) in ledger) if early else (_GONE, index) in ledger:
            continue
        weight = (measure(board, need.total, index) or 0) if need.total else 1
        for facet, room in stocks(board, need.facet, index):
            room = room - ledger.get((facet, index), 0) if facet else need.each
            if room >= need.each:
                use = Use(need.verb, facet, index, need.each, facet.partition(":")[2] if need.spread else need.kind)
                copies = 1 if not need.spread else room if need.or_more else min(room, need.count)
                if copies > _MOST_SPREAD:
                    raise NotUnderstoodError(f"a choice among more than {_MOST_SPREAD:,} counters")
                exact = like is None or need.spread or need.alike or need.unlike
                items += [(use if exact or like is None else (like(index), weight, room), weight, use)] * copies
    if like is not None or need.total:
        first = {key: place for place, (key, _, _) in reversed(list(enumerate(items)))}
        items.sort(key=lambda item: (-item[1], first[item[0]]))
    return _selections(board, need, items)


def _selections(board: Board, need: Need, items: list[tuple[Hashable, int, Use]]) -> Iterator[Uses]:
    """Choose from items, heaviest first and like ones adjacent, until their weight is enough."""
    reach = [*accumulate([max(weight, 0) for _, weight, _ in reversed(items)], initial=0)][::-1]
    pending: list[tuple[Uses, int, int, bool]] = [((), 0, 0, True)]
    while pending:
        taken, weight, place, is_new = pending.pop()
        if weight >= need.count and is_new:
            yield taken
            if not need.or_more:
                continue
        if place == len(items) or weight + reach[place] < need.count:
            continue
        key, more, use = items[place]
        unlike_it = next((n for n in range(place + 1, len(items)) if items[n][0] != key), len(items))
        pending.append((taken, weight, unlike_it, False))
        if not (need.alike or need.unlike) or _go_together(board, need, {u.object for u in (*taken, use)}):
            pending.append(((*taken, use), weight + more, place + 1, True))


def _go_together(board: Board, need: Need, objects: set[int]) -> bool:
    values = [board.value(need.alike or need.unlike, index) for index in objects]
    if need.unlike:
        return len(set(values)) == len(values)
    return bool(frozenset.intersection(*[v if isinstance(v, frozenset) else frozenset([v]) for v in values]))
