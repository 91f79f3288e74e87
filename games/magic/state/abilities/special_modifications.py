"""Modifications that go beyond setting a characteristic: choices, prohibitions and rules of targeting."""

from typing import Any

from msgspec.structs import replace

from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from .....model.records import Record
from ...language.abilities import Ability, Activated, Unread
from ...language.tokens import own_names, with_tildes
from ..objects.board import board_of
from ..objects.chosen_words import ask
from ..objects.form import Form
from .modifications import ABILITIES, Grant, Layer, Lose, Modification

MODIFIED = "the one modified"


class Modified(Filter, frozen=True):
    """In a static ability about a group, the member that is being modified."""

    def select(self, context: Context, within: int) -> int:
        found: int = within & context.bound.get(MODIFIED, 0)
        return found

    def __str__(self) -> str:
        return "the one modified"


class GrantOne(Modification, frozen=True):
    """One of several abilities, chosen on resolution."""

    layer = Layer.ABILITY
    attributes = ABILITIES
    texts: tuple[str, ...]

    def decided(self, context: Context) -> Modification:
        return Grant((ask(context, "ability", self.texts),)).decided(context)

    def fixed(self, context: Context) -> Modification:
        raise NotUnderstoodError(str(self))

    def __str__(self) -> str:
        return f"has your choice of {' or '.join(self.texts)}"


class Deny(Lose, frozen=True):
    """Keywords that an object can't have, whatever grants them and whenever (613.11)."""

    layer = Layer.BOOST

    def stored(self) -> dict[str, Any]:
        return {"denied": tuple(sorted(self.keywords))}

    def __str__(self) -> str:
        return f"can't have {', '.join(self.keywords)}"


class Share(Modification, frozen=True):
    """The activated abilities of other objects. An effect keeps them as `texts`."""

    layer = Layer.ABILITY
    attributes = ABILITIES
    of: Filter
    abilities: tuple[Ability, ...] = ()
    texts: tuple[str, ...] = ()

    def fixed(self, context: Context) -> Modification:
        board = board_of(context)
        donors = sorted(members(self.of.find(context) & ~(1 << context.candidate)), key=board.roster.ids.__getitem__)
        abilities = [ability for donor in donors for ability in board.characteristics[donor].abilities]
        for ability in abilities:
            if isinstance(ability, Unread) and "abilities" in ability.touches:
                raise NotUnderstoodError(ability.text)
        activated = tuple([ability for ability in abilities if isinstance(ability, Activated)])
        names = [short for donor in donors for short in own_names(board.characteristics[donor].form.name, True)]
        return Share(self.of, activated, tuple([with_tildes(ability.text, names) for ability in activated]))

    def apply(self, form: Form) -> Form:
        return replace(form, granted_abilities=form.granted_abilities + self.abilities)

    def stored(self) -> dict[str, Any]:
        return {"gains": self.texts or None}

    def __str__(self) -> str:
        return f"has the activated abilities of [{self.of}]"


class TargetingRule(Modification, frozen=True):
    """A rule on what can target the object, in words that `targeting.read_barrier` reads. "You" is `player`."""

    layer = Layer.BOOST
    attributes = ("guard",)
    words: str
    player: str = ""

    def fixed(self, context: Context) -> Modification:
        return TargetingRule(self.words, context.board.roster.ids[context.controller])

    def apply(self, form: Form) -> Form:
        return replace(form, guards=tuple(sorted({*form.guards, (self.words, self.player)})))

    def stored(self) -> dict[str, Any]:
        return {"guard": Record(words=self.words, player=self.player)}

    def __str__(self) -> str:
        return self.words
