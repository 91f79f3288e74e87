"""What one run of the layers read, so that its result can be kept until some of that changes."""

from functools import lru_cache
from typing import Any

from .....model.amounts import Arithmetic, Count, Number, Stat
from .....model.conditions import Compare, Conjunction, Disjunction, Exists, IfElse, Negation, Where
from .....model.context import Context
from .....model.expressions import walk
from .....model.filters import AllOf, AnyOf, Belonging, Candidate, Named, Not, Opponents, Tagged, This, You
from .....model.records import Record
from ..abilities.modifications import (
    Boost,
    ChangeTypes,
    Continuous,
    Control,
    Grant,
    Lose,
    Modification,
    Restrict,
    SetBase,
    SetColors,
    Switch,
)
from ..abilities.special_modifications import Deny, Modified, TargetingRule
from ..objects.board import MagicBoard, MagicCharacteristics
from ..objects.history import ThisTurn
from ..objects.measures import ClassLevel, ManaSymbols, Variety
from ..objects.queries import ActivePlayer, Chosen, Fits, InPhase, Linked, Sharing
from ..schema.keys import BLOCKING, LEFT_GAME, PHASED_OUT, TIMELINE
from .characteristics import modified, with_flag

# Nodes that learn about objects only through a context's `having` and `value`. Any other might read anything.
_TRACEABLE = frozenset({
    Continuous, AllOf, AnyOf, Belonging, Candidate, Named, Not, Opponents, Tagged, This, Where, You,
    Arithmetic, Count, IfElse, Number, Stat, Compare, Conjunction, Disjunction, Exists, Negation,
    ActivePlayer, Chosen, ClassLevel, Fits, InPhase, Linked, ManaSymbols, Modified, Sharing, ThisTurn, Variety,
    Boost, ChangeTypes, Control, Deny, Grant, Lose, Restrict, SetBase, SetColors, Switch, TargetingRule,
})  # fmt: skip

_READ_DIRECTLY = (BLOCKING, PHASED_OUT, LEFT_GAME)

Change = Modification | str  # a fixed modification, or the name of a status that follows from other objects


class ReadSet:
    """`tags` and `values` hold the objects of which each was asked, and `keys` what was asked of the position.

    `applied` has, for each object, the changes made to it in their order. Unless it is `complete`, objects were also
    read in ways that it does not show.
    """

    __slots__ = ("applied", "complete", "keys", "tags", "values")

    def __init__(self) -> None:
        self.tags: dict[str, int] = {}
        self.values: dict[str, int] = {}
        self.keys: set[str] = {TIMELINE}
        self.applied: dict[int, list[Change]] = {}
        self.complete = True

    def holds_for(self, before: Record, after: Record) -> bool:
        """Say whether two states of a position agree in all that was read."""
        for key in self.keys:  # noqa: SIM110 - a generator would cost more than the comparisons
            if before.get(key) != after.get(key):
                return False
        return True

    def carried_over(
        self, index: int, old: MagicCharacteristics, new: MagicCharacteristics, flipped: frozenset[str]
    ) -> MagicCharacteristics | None:
        """Return what an object is after the layers now that its base has changed, or None if they must run again.

        `flipped` are the tags that only one of the two bases has.
        """
        changes = self.applied.get(index, ())
        if (changes or not (old.plain and new.plain)) and not _differ_only_in_status(old, new):
            return None
        bit = 1 << index
        for change in changes:
            if self._tells_apart(old, new, flipped, bit):
                return None
            after: Any = with_flag if isinstance(change, str) else modified
            old, new = after(old, change), after(new, change)
            flipped = old.tags ^ new.tags
        return None if self._tells_apart(old, new, flipped, bit) else new

    def _tells_apart(
        self, old: MagicCharacteristics, new: MagicCharacteristics, flipped: frozenset[str], bit: int
    ) -> bool:
        tags = self.tags
        for tag in flipped:
            if tag in tags and tags[tag] & bit:
                return True
        for attribute, asked in self.values.items():
            if asked & bit and old.values.get(attribute) != new.values.get(attribute):
                return True
        return False


def _differ_only_in_status(old: MagicCharacteristics, new: MagicCharacteristics) -> bool:
    before, after = old.piece, new.piece
    if any(before.state.get(key) != after.state.get(key) for key in _READ_DIRECTLY):
        return False
    return before.zone == after.zone and before.controller == after.controller and old.form == new.form


class TracingContext(Context):
    """The context of a static ability while the layers run."""

    def __init__(self, board: MagicBoard, source: int, read: ReadSet) -> None:
        super().__init__(board, source, board.controller_of(source))
        self._read = read

    def having(self, tag: str, within: int) -> int:
        tags = self._read.tags
        tags[tag] = tags.get(tag, 0) | within
        return self.board.having(tag, within)

    def value(self, attribute: str, index: int) -> Any:
        values = self._read.values
        values[attribute] = values.get(attribute, 0) | 1 << index
        return self.board.value(attribute, index)


class TracingState(Record):
    """Stands for the position's own keys while the layers run."""

    __slots__ = ("read",)
    read: set[str]

    def __getitem__(self, key: str) -> Any:
        self.read.add(key)
        return dict.__getitem__(self, key)

    def __contains__(self, key: object) -> bool:
        self.read.add(str(key))
        return dict.__contains__(self, key)

    def get(self, key: str, default: Any = None) -> Any:
        self.read.add(key)
        return dict.get(self, key, default)


@lru_cache(maxsize=1024)
def is_traceable(ability: Continuous) -> bool:
    return all(type(node) in _TRACEABLE for node in walk(ability))
