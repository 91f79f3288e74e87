"""A position's objects as they are now, indexed so that a filter is a few operations on bitsets."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .bits import members
from .errors import NotUnderstoodError
from .position import Position


class Characteristics:
    """What one object is now. Games add what they need in a subclass, and share one between like objects.

    A tag is `attribute:value`: `zone:hand`, `controller:A`, `owner:A` on every piece, and the game's own.
    `values` holds the attributes that amounts read. An object that lacks one has None.
    """

    __slots__ = ("tags", "values")

    def __init__(self, tags: frozenset[str], values: Mapping[str, Any]) -> None:
        self.tags = tags
        self.values = values


class Uncertainty(NamedTuple):
    """Unread text that might change one attribute of some objects."""

    attribute: str
    about: int
    text: str


class Board:
    """The derived facts of one position. It holds no reference to the position, so neither outlives its use."""

    __slots__ = ("characteristics", "everything", "pieces", "roster", "state", "tags", "uncertainties")

    def __init__(
        self,
        position: Position,
        characteristics: Sequence[Characteristics],
        previous: "Board | None" = None,
        changed: int = -1,
    ) -> None:
        """Index the traits. Given a previous board, look only at the objects in `changed` (default: all)."""
        self.pieces = position.pieces
        self.roster = position.roster
        self.state = position.state
        self.characteristics = characteristics
        self.everything = (1 << len(characteristics)) - 1
        self.uncertainties: tuple[Uncertainty, ...] = ()
        if previous is None:
            self.tags = _retag({}, (), characteristics, self.everything)
        else:
            changed &= self.everything | previous.everything
            self.tags = (
                _retag(previous.tags, previous.characteristics, characteristics, changed) if changed else previous.tags
            )

    def having(self, tag: str, within: int) -> int:
        """Return those of the objects that have a tag."""
        if self.uncertainties:
            self.require_known(tag.partition(":")[0], within)
        return self.tags.get(tag, 0) & within

    def value(self, attribute: str, index: int) -> Any:
        """Return one attribute of one object."""
        if self.uncertainties:
            self.require_known(attribute, 1 << index)
        return self.characteristics[index].values.get(attribute)

    def require_known(self, attribute: str, within: int) -> None:
        """Raise NotUnderstoodError if unread text might change this attribute of any of these objects."""
        for uncertainty in self.uncertainties:
            if uncertainty.attribute == attribute and uncertainty.about & within:
                raise NotUnderstoodError(uncertainty.text, uncertainty.about & within)

    def in_order(self, mask: int) -> list[int]:
        """Return the indexes in a bitset in their zone's order."""
        pieces = self.pieces
        return sorted(members(mask), key=lambda index: pieces[index].order)

    def label(self, index: int) -> str:
        """Name an object in a sentence."""
        piece = self.pieces[index]
        return piece.id if piece.card is None else f"{piece.card.name} ({piece.id})"


def _retag(
    tags: dict[str, int], before: Sequence[Characteristics], after: Sequence[Characteristics], changed: int
) -> dict[str, int]:
    tags = tags.copy()
    none: frozenset[str] = frozenset()
    for index in members(changed):
        old = before[index].tags if index < len(before) else none
        new = after[index].tags if index < len(after) else none
        if old is not new:
            bit = 1 << index
            for tag in old ^ new:
                tags[tag] = tags.get(tag, 0) ^ bit
    return tags
