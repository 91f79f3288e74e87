"""Modifications that go beyond setting a characteristic: choices, prohibitions and rules of targeting."""

from typing import Any

from msgspec.structs import replace

from .....model.bits import members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.filters import Filter
from .....model.records import Record
from ...language.abilities import Ability, Activated, Keyword, Static, Triggered, Unread
from ...language.tokens import own_names, with_tildes
from ..objects.board import board_of
from ..objects.chosen_words import ask
from ..objects.form import Form
from .keywords import MEANINGS
from .mana_production import is_mana_ability
from .modifications import ABILITIES, Continuous, Grant, Layer, Lose, Modification
from .play_limits import is_loyalty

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
    """The abilities of some `kinds` that other objects have. An effect keeps them as `texts`.

    A kind is "activated", "loyalty", "non-mana", "triggered" or the name of a keyword.
    """

    layer = Layer.ABILITY
    attributes = ABILITIES
    of: Filter
    abilities: tuple[Ability, ...] = ()
    texts: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ("activated",)

    def _takes(self, ability: Ability) -> bool:
        if isinstance(ability, Keyword):
            return ability.family in self.kinds or ("triggered" in self.kinds and ability.name in MEANINGS)
        if isinstance(ability, Activated):
            kinds = {"activated", "loyalty" * is_loyalty(ability), "non-mana" * (not is_mana_ability(ability))}
            return not kinds.isdisjoint(self.kinds)
        return isinstance(ability, Triggered) and "triggered" in self.kinds

    def fixed(self, context: Context) -> Modification:
        board = board_of(context)
        donors = sorted(members(self.of.find(context) & ~(1 << context.candidate)), key=board.roster.ids.__getitem__)
        abilities = [ability for donor in donors for ability in board.characteristics[donor].abilities]
        for ability in abilities:
            if isinstance(ability, Unread) and ("abilities" in ability.touches or self.kinds != ("activated",)):
                raise NotUnderstoodError(ability.text)
        activated = tuple([ability for ability in abilities if self._takes(ability)])
        names = [short for donor in donors for short in own_names(board.characteristics[donor].form.name, True)]
        return Share(self.of, activated, tuple([with_tildes(ability.text, names) for ability in activated]), self.kinds)

    def apply(self, form: Form) -> Form:
        return replace(form, granted_abilities=form.granted_abilities + self.abilities)

    def stored(self) -> dict[str, Any]:
        return {"gains": self.texts or None}

    def __str__(self) -> str:
        return f"has the {', '.join(self.kinds)} abilities of [{self.of}]"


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


def changes_the_rules(ability: Ability) -> bool:
    """Say whether an ability is static and changes no characteristic, so that it can be a temporary rule (611.2c)."""
    if isinstance(ability, Continuous):
        return ability.condition is None and all(isinstance(each, TargetingRule) for each in ability.modifications)
    return isinstance(ability, Static)


class GrantAtOwnCost(Modification, frozen=True):
    """A keyword whose cost is each card's own mana cost, or `generic` mana equal to its mana value."""

    layer = Layer.ABILITY
    attributes = ABILITIES
    keyword: str
    generic: bool = False

    def fixed(self, context: Context) -> Modification:
        cost = context.value("cost", context.candidate)
        if self.generic:
            cost = f"{{{context.value('mana_value', context.candidate)}}}"
        elif cost and "X" in cost.upper():
            cost = cost.upper().replace("{X}", "") or "{0}"  # 107.3g
        return Grant((f"{self.keyword} {cost}",) if cost else ())

    def __str__(self) -> str:
        return f"has {self.keyword} for its mana {'value' if self.generic else 'cost'}"
