"""Take a description apart: the different ways to fit it, and the ways to miss it by one clause."""

from collections.abc import Iterator

from ...model.filters import AllOf, AnyOf, Filter, Not, all_of


def branches(description: Filter) -> Iterator[tuple[Filter, Filter]]:
    """Yield each side of each "or", with the description narrowed to that side."""
    if isinstance(description, AnyOf):
        for part in description.parts:
            yield from list(branches(part)) or [(part, part)]
    elif isinstance(description, AllOf):
        parts = description.parts
        for number, part in enumerate(parts):
            for side, narrowed in branches(part):
                yield side, all_of(*parts[:number], narrowed, *parts[number + 1 :])


def near_misses(description: Filter) -> Iterator[tuple[Filter, tuple[Filter, ...], Filter]]:
    """Yield each clause, the clauses that go with it, and a description of the objects that it alone rules out."""
    if isinstance(description, AllOf):
        parts = description.parts
        for number, part in enumerate(parts):
            before, after = parts[:number], parts[number + 1 :]
            for clause, rest, miss in near_misses(part):
                # A choice of zones is often stated twice, and a miss of the one is a miss of the other.
                kept = [[it for it in side if not _offers(it, clause)] for side in (before, after)]
                yield clause, (*before, *rest, *after), all_of(*kept[0], miss, *kept[1])
    elif isinstance(description, AnyOf) and any(isinstance(part, AllOf) for part in description.parts):
        for part in description.parts:
            others = [Not(other) for other in description.parts if other is not part]
            for clause, rest, miss in near_misses(part) if isinstance(part, AllOf) else ():
                yield clause, rest, all_of(miss, *others)
    else:
        yield description, (), Not(description)


def _offers(description: Filter, clause: Filter) -> bool:
    return isinstance(description, AnyOf) and clause in description.parts
