"""Pose an offer's modes and extra costs as a constraint problem."""

from collections.abc import Sequence
from functools import lru_cache, partial

from ...model.context import Context
from ...model.records import EMPTY, Record
from ..contract.game import Game
from .constraints.announcement import DifferentModes, ExtraTimes, ModeCounts, NumberOfModes
from .csp import Constraint, Model, solve


class _Announcement:
    """Answers the constraints' questions about one offer on one board."""

    def __init__(self, game: Game, context: Context) -> None:
        self.game, self.context = game, context

    def paid(self, times: Sequence[int]) -> Record:
        return EMPTY.merged({extra.name: n for extra, n in zip(self.context.offer.extras, times, strict=False)})

    def extra_times(self, *, number: int) -> range:
        extra = self.context.offer.extras[number]
        return ExtraTimes.allowed(extra, self.game.spending_limit(self.context) if extra.most is None else 0)

    def mode_counts(self, *extras: int) -> ModeCounts:
        self.context.additional = self.paid(extras)
        return NumberOfModes.allowed(self.context)

    def mode_times(self, *extras: int, number: int) -> range:
        return DifferentModes.allowed(self.context, self.mode_counts(*extras).most_times(number))


@lru_cache(maxsize=256)
def _model(extras: int, modes: int, fixed: bool) -> Model:
    paid = tuple([f"extra {number}" for number in range(extras)])
    chosen = tuple([f"mode {number}" for number in range(modes)])
    given = () if fixed else paid
    constraints = [Constraint(partial(_Announcement.extra_times, number=n), (), (it,)) for n, it in enumerate(paid)]
    constraints += [
        Constraint(partial(_Announcement.mode_times, number=n), given, (it,)) for n, it in enumerate(chosen)
    ]
    if modes:
        constraints.append(Constraint(_Announcement.mode_counts, given, chosen))
    return Model(constraints, paid)


def modes_and_extras(game: Game, context: Context, fixed: bool) -> list[tuple[tuple[int, ...], Record]]:
    """Return each legal choice of modes and extra costs.

    Unless the number of modes is `fixed`, it may depend on the extra costs, and those come first in the order.
    """
    offer, announcement = context.offer, _Announcement(game, context)
    choices = [
        (tuple([mode for mode, times in enumerate(chosen, 1) for _ in range(times)]), extras)
        for extras, found in solve(_model(len(offer.extras), len(offer.script.modes), fixed), announcement)
        for chosen in found
    ]
    choices.sort(key=lambda choice: (() if fixed else choice[1], len(choice[0]), choice))
    return [(modes, announcement.paid(extras)) for modes, extras in choices]
