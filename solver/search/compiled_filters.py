"""Filters flattened for listing, where most descriptions of a target are only a few tags."""

from ...model.context import Context
from ...model.filters import AllOf, AnyOf, Filter, Tagged


class CompiledFilter(Filter, frozen=True):
    """Stands for `whole`: one tag of each of the `groups`, then the `rest`.

    It reads the board's tags directly, so it is only for contexts that see objects as they are.
    """

    whole: Filter
    groups: tuple[tuple[str, ...], ...]
    rest: tuple[Filter, ...]

    def select(self, context: Context, within: int) -> int:
        board = context.board
        if board.uncertainties:
            return self.whole.select(context, within)
        tags = board.tags
        for group in self.groups:
            found = 0
            for tag in group:
                found |= tags.get(tag, 0)
            within &= found
        for part in self.rest:
            within = part.select(context, within)
        return within

    def __str__(self) -> str:
        return str(self.whole)


def compile_filter(whole: Filter) -> CompiledFilter:
    parts = whole.parts if type(whole) is AllOf else (whole,)
    groups = []
    for part in parts:
        options = part.parts if type(part) is AnyOf else (part,)
        tags = tuple([option.tag for option in options if type(option) is Tagged])
        if len(tags) < len(options):
            break
        groups.append(tags)
    return CompiledFilter(whole, tuple(groups), parts[len(groups) :])
