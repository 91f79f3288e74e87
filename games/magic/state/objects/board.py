"""Magic's board, and the characteristics of one object on it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from .....model.bits import members
from .....model.board import Board, Characteristics
from .....model.caches import Cache
from .....model.cards import Card
from .....model.conditions import Condition, Conjunction
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.position import Piece
from ...language.abilities import Keyword, Static
from ...language.tags import (
    ABILITY_CONTINUOUS,
    ABILITY_STATIC,
    ABILITY_UNREAD,
    STATE_BLOCKING,
    STATE_BORROWED,
    STATE_PAIRED,
    ZONE_BATTLEFIELD,
    ZONE_OUTSIDE,
)
from .form import ABILITIES_LOST, Form

INFLUENTIAL = (ABILITY_CONTINUOUS, ABILITY_UNREAD, STATE_BLOCKING, STATE_BORROWED, STATE_PAIRED, ZONE_OUTSIDE)
_MOST_SUCCESSORS = 64
_NO_SUCCESSORS: "Cache[Hashable, MagicCharacteristics]" = Cache(0)
S = TypeVar("S", bound=Static)
ActiveStatic = tuple[Static, int, int]  # an ability, its source and its controller


class UnlessLost(Condition, frozen=True):
    """Stands in the way of a static ability that unread text may have taken from its source."""

    text: str

    def holds(self, context: Context) -> bool:
        raise NotUnderstoodError(self.text)

    def __str__(self) -> str:
        return f"it is not lost to {self.text!r}"


class FormFacts:
    """What follows from a form in one zone, whatever the object's status. A status may replace one of the `defaults`.

    `modified` holds the forms that modifications make of it, and `cache` whatever else follows from it alone.
    """

    __slots__ = ("abilities", "cache", "card", "defaults", "form", "modified", "statics", "tags", "values")

    def __init__(
        self,
        form: Form,
        card: Card | None,
        zone: str,
        tags: frozenset[str],
        values: dict[str, Any],
        defaults: dict[str, Any],
    ) -> None:
        self.form, self.card, self.tags, self.values, self.defaults = form, card, tags, values, defaults
        self.abilities = form.abilities
        self.statics = tuple([each for each in self.abilities if isinstance(each, Static) and zone in each.zones])
        self.modified: Cache[Any, Form] = Cache(32)
        self.cache: dict[Any, Any] = {}


class MagicCharacteristics(Characteristics):
    """One object now. Like objects share one instance, so `cache` can keep whatever follows from it alone.

    `piece` is any piece that has these characteristics: its id and order mean nothing. An object is `plain` when it can
    make no difference to what another object is, and no effect of its own applies to it.
    """

    __slots__ = ("abilities", "cache", "form", "piece", "plain", "shared", "statics", "successors")

    def __init__(self, tags: frozenset[str], values: Mapping[str, Any], shared: FormFacts, piece: Piece) -> None:
        self.tags, self.values, self.shared, self.piece = tags, values, shared, piece
        self.form, self.abilities, self.statics = shared.form, shared.abilities, shared.statics
        self.plain = tags.isdisjoint(INFLUENTIAL)
        self.cache: dict[Any, Any] = {}
        self.successors = _NO_SUCCESSORS

    def keep(self, cause: Hashable, successor: "MagicCharacteristics") -> "MagicCharacteristics":
        """Remember what a modification, a status or being cast makes of it. Most objects never meet any."""
        if self.successors is _NO_SUCCESSORS:
            self.successors = Cache(_MOST_SUCCESSORS)
        return self.successors.store(cause, successor)

    def keywords(self, name: str) -> list[Keyword]:
        """Return each instance of a keyword that it has."""
        return [ability for ability in self.abilities if isinstance(ability, Keyword) and ability.name == name]


class MagicBoard(Board):
    """`base` holds the objects before continuous effects, and `rules` the static abilities of temporary effects.

    `cache` is for whatever follows from this board. `carried` is shared with every board that follows from it, so
    what is kept there must say what it rests on. `read_set` is what the layers read, if they ran. On a `quiet` board
    nothing, read or unread, could change what may be played or what it costs.
    """

    __slots__ = (
        "base",
        "cache",
        "carried",
        "has_statics",
        "plain",
        "quiet",
        "read_set",
        "rules",
        "standing",
    )

    characteristics: Sequence[MagicCharacteristics]
    base: Sequence[MagicCharacteristics]
    carried: dict[Any, Any]
    read_set: Any
    has_statics: bool
    cache: dict[Any, Any]
    plain: bool
    quiet: bool
    rules: tuple[ActiveStatic, ...]
    standing: dict[type, list[Any]]  # by class; it is handed on while no source of one changes

    @property
    def active(self) -> int:
        return self.roster.index[self.state["active"]]

    def value(self, attribute: str, index: int) -> Any:
        if self.uncertainties:
            self.require_known(attribute, 1 << index)
        return self.roster.ids[index] if attribute == "id" else self.characteristics[index].values.get(attribute)

    def controller_of(self, index: int) -> int:
        return self.roster.index[self.pieces[index].controller]

    def standpoint(self, index: int) -> Context:
        """Return the context in which an object's own abilities are read."""
        return Context(self, index, self.controller_of(index))

    def statics(self, kind: type[S], checked: bool = True) -> Sequence[tuple[S, Context]]:
        """Return the static abilities of one class that are in force, each with its own context.

        Unless `checked`, those whose condition is false are included.
        """
        if not self.has_statics:
            return ()
        standing = self.standing.get(kind)
        if standing is None:
            standing = self.standing[kind] = [each for each in self._standing() if isinstance(each[0], kind)]
        if not standing:
            return ()
        found = []
        for ability, source, controller in standing:
            context = Context(self, source, controller)
            if not checked or ability.condition is None or ability.condition.holds(context):
                found.append((ability, context))
        return found

    def _standing(self) -> list[ActiveStatic]:
        standing = self.standing.get(object)
        if standing is None:
            holders = sorted(members(self.tags.get(ABILITY_STATIC, 0)), key=self.roster.ids.__getitem__)
            own = [(each, i, self.controller_of(i)) for i in holders for each in self.characteristics[i].statics]
            own = [self._if_kept(each) for each in own] if self.uncertainties else own
            standing = self.standing[object] = [*own, *self.rules]
        return standing

    def _if_kept(self, standing: ActiveStatic) -> ActiveStatic:
        ability, source, controller = standing
        for uncertainty in self.uncertainties:
            if uncertainty.attribute == ABILITIES_LOST and uncertainty.about >> source & 1:
                conditions = Conjunction(tuple(filter(None, (ability.condition, UnlessLost(uncertainty.text)))))
                return replace(ability, condition=conditions), source, controller
        return standing


# The board of a Magic position or context.
board_of: Callable[[Any], MagicBoard] = attrgetter("board")


def permanents_of(board: Board, player: str) -> int:
    return board.tags.get(ZONE_BATTLEFIELD, 0) & board.tags.get(f"controller:{player}", 0)


def is_in_force(ability: Static, context: Context) -> bool:
    return ability.condition is None or ability.condition.holds(context)
