"""Sharing cards out among the parts of a cost, so that no card pays twice."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Need(NamedTuple):
    """`count` different cards `among` some. Needs with one `key` are one entry of a payment."""

    key: str
    among: int
    count: int  # type: ignore[assignment]


def most_matched(needs: Sequence[Need], cards: int) -> int:
    """Return how many of the cards can be given to needs at once: the smallest cut, by König's theorem."""
    counts: dict[int, int] = {}
    for _, among, count in needs:
        counts[among & cards] = counts.get(among & cards, 0) + count
    cuts = [(0, 0)]
    for among, count in counts.items():
        cuts = [cut for filled, used in cuts for cut in ((filled + count, used), (filled, used | among))]
    return min([filled + used.bit_count() for filled, used in cuts])


def can_match(needs: Sequence[Need]) -> bool:
    if len(needs) == 1:
        return needs[0].among.bit_count() >= needs[0].count
    return most_matched(needs, -1) == sum([need.count for need in needs])


def matchings(needs: Sequence[Need], order: Callable[[int], list[int]]) -> Iterator[dict[str, int]]:
    """Yield lazily each different way to fill the needs, as the cards for each key. No branch is a dead end."""
    if not needs:
        yield {}
    elif can_match(needs):
        key = needs[0].key
        own = [need for need in needs if need.key == key]
        others = [need for need in needs if need.key != key]
        for taken in _subsets(own, others, order):
            for rest in matchings(_without(others, taken), order):
                yield {key: taken, **rest}


def _without(needs: Sequence[Need], cards: int) -> list[Need]:
    return [need._replace(among=need.among & ~cards) for need in needs]


def _subsets(own: list[Need], others: list[Need], order: Callable[[int], list[int]]) -> Iterator[int]:
    """Yield the sets of cards that fill `own` and leave enough for `others`."""
    pool = 0
    for need in own:
        pool |= need.among
    cards, wanted = order(pool), sum(need.count for need in own)
    branches = [(0, 0, 0)]
    while branches:
        decided, taken, refused = branches.pop()
        # If one matching fills every need and another uses every taken card, some matching does both.
        open_needs = _without(own, refused)
        if not can_match(open_needs + _without(others, taken)) or most_matched(open_needs, taken) < taken.bit_count():
            continue
        if taken.bit_count() == wanted:
            yield taken
        else:
            card = 1 << cards[decided]
            branches += [(decided + 1, taken, refused | card), (decided + 1, taken | card, refused)]
