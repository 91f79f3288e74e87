"""Filters pick objects. References such as "this card" and "the target" are filters too."""

from typing import ClassVar

from .bits import members
from .context import Context
from .errors import NotUnderstoodError
from .expressions import TARGETS, USER, Expression


class Filter(Expression, frozen=True):
    def select(self, context: Context, within: int) -> int:
        """Return those of the objects `within` that fit. Read nothing about the others."""
        raise NotImplementedError

    def find(self, context: Context) -> int:
        """Return all the objects that fit."""
        return self.select(context, context.board.everything)


class Tagged(Filter, frozen=True):
    tag: str

    def select(self, context: Context, within: int) -> int:
        return context.having(self.tag, within)

    def __str__(self) -> str:
        attribute, _, value = self.tag.partition(":")
        return value if attribute != "zone" or value == "player" else f"in {value}"


class AllOf(Filter, frozen=True):
    """Every part fits. Put the zone first: later parts read only the objects that are left."""

    parts: tuple[Filter, ...]

    def select(self, context: Context, within: int) -> int:
        for part in self.parts:
            within = part.select(context, within)
        return within

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts)) or "anything"


class AnyOf(Filter, frozen=True):
    parts: tuple[Filter, ...]

    def select(self, context: Context, within: int) -> int:
        found = 0
        for part in self.parts:
            found |= part.select(context, within & ~found)
            if found == within:
                break
        return found

    def __str__(self) -> str:
        return f"({' or '.join(map(str, self.parts))})" if self.parts else "nothing"


class Not(Filter, frozen=True):
    part: Filter

    def select(self, context: Context, within: int) -> int:
        return within & ~self.part.select(context, within)

    def __str__(self) -> str:
        return f"not ({self.part})" if isinstance(self.part, AllOf) else f"not {self.part}"


class This(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return within & 1 << context.source if context.source >= 0 else 0

    def __str__(self) -> str:
        return "this card"


class You(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        return within & 1 << context.controller

    def __str__(self) -> str:
        return "you"


class Opponents(Filter, frozen=True):
    def select(self, context: Context, within: int) -> int:
        seats = len(context.board.roster.players)
        present = (1 << seats) - 1 if seats < 3 else context.board.tags["zone:player"]  # a larger game outlasts a loser
        return within & present & ~(1 << context.controller)

    def __str__(self) -> str:
        return "an opponent"


class User(Filter, frozen=True):
    choice: ClassVar[int] = USER

    def select(self, context: Context, within: int) -> int:
        return within & 1 << context.user if context.user >= 0 else 0

    def __str__(self) -> str:
        return "the user"


class Target(Filter, frozen=True):
    """The targets in one slot of the same mode, counted from 0. On resolution, only those still legal."""

    choice: ClassVar[int] = TARGETS
    slot: int

    def select(self, context: Context, within: int) -> int:
        return within & context.targets[context.first_slot + self.slot]

    def __str__(self) -> str:
        return f"target {self.slot + 1}"


class Candidate(Filter, frozen=True):
    """The object that the enclosing `Where` is testing."""

    def select(self, context: Context, within: int) -> int:
        return within & 1 << context.candidate

    def __str__(self) -> str:
        return "it"


class Bound(Filter, frozen=True):
    """Objects that earlier text or a triggering event named."""

    name: str

    def select(self, context: Context, within: int) -> int:
        if self.name not in context.bound:
            raise NotUnderstoodError(f"what {self.name!r} refers to")
        found: int = within & context.bound[self.name]
        return found

    def __str__(self) -> str:
        return self.name


class Belonging(Filter, frozen=True):
    """Objects whose `controller` or `owner` is one of some players."""

    relation: str
    players: Filter

    def select(self, context: Context, within: int) -> int:
        names = context.board.roster.players
        found = 0
        for player in members(self.players.select(context, (1 << len(names)) - 1)):
            found |= context.having(f"{self.relation}:{names[player]}", within)
        return found

    def __str__(self) -> str:
        return f"{'controlled' if self.relation == 'controller' else 'owned'} by {self.players}"


class Named(Filter, frozen=True):
    """The objects or players whose ids are an attribute of other objects: "its controller", "what it enchants"."""

    attribute: str
    of: Filter

    def select(self, context: Context, within: int) -> int:
        found = 0
        for index in members(self.of.find(context)):
            ids = context.value(self.attribute, index) or ()
            found |= context.board.roster.mask((ids,) if isinstance(ids, str) else ids)
        return found & within

    def __str__(self) -> str:
        return f"the {self.attribute.replace('_', ' ')} of {self.of}"


ANYTHING = AllOf(())


def all_of(*parts: Filter | None) -> Filter:
    """Return the flattened conjunction of the parts that are given."""
    flat = [p for part in parts if part is not None for p in (part.parts if isinstance(part, AllOf) else (part,))]
    return flat[0] if len(flat) == 1 else AllOf(tuple(dict.fromkeys(flat)))


def any_of(*parts: Filter) -> Filter:
    flat = [p for part in parts for p in (part.parts if isinstance(part, AnyOf) else (part,))]
    return flat[0] if len(flat) == 1 else AnyOf(tuple(dict.fromkeys(flat)))
