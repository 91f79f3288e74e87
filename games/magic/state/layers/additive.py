"""Many effects that each only add a fixed size or keywords, applied as one, so that n lords are not n² steps."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from .....model.amounts import Number
from .....model.bits import members
from ...language.abilities import Keyword
from ..abilities.modifications import Boost, Grant, Modification


@lru_cache(maxsize=1024)
def is_additive(modification: Modification) -> bool:
    """Say whether a modification is the same for every object, and neither removes nor brings a continuous effect."""
    if type(modification) is Boost:
        return type(modification.power) is Number and type(modification.toughness) is Number
    return type(modification) is Grant and all(
        isinstance(each, Keyword) and each.quality is None for each in modification.abilities
    )


def totals(applications: Iterable[tuple[Modification, int]]) -> Iterator[tuple[int, Modification]]:
    """Take additive modifications with the objects of each. Yield each object with its total of each kind."""
    # Each object's count is kept in binary, with one bitset for each digit.
    counts: dict[Modification, list[int]] = {}
    for modification, carry in applications:
        digits = counts.setdefault(modification, [])
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
        digits += [carry] if carry else []
    for modification, digits in counts.items():
        alike = {0: -1}
        for place, digit in enumerate(digits):
            halves = (
                (times + (on << place), group & (digit if on else ~digit))
                for times, group in alike.items()
                for on in (0, 1)
            )
            alike = {times: group for times, group in halves if group}
        for times, group in alike.items():
            if times:
                total = _repeated(modification, times)
                yield from ((index, total) for index in members(group))


def _repeated(modification: Modification, times: int) -> Modification:
    match modification:
        case Boost(Number(power), Number(toughness)):
            return Boost(Number(power * times), Number(toughness * times))
        case Grant(texts):
            return Grant(texts * times)
    raise TypeError(modification)
