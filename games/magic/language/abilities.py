"""The kinds of ability that card text compiles to."""

from ....model.abilities import Script
from ....model.conditions import Condition
from ....model.costs import Cost
from ....model.expressions import Expression
from ....model.filters import Filter

BANDS_WITH_OTHER = "bands with other"
_VARIANT_OF = {"hexproof from": "hexproof", BANDS_WITH_OTHER: "banding"}


class Ability(Expression, frozen=True, kw_only=True, cache_hash=True):
    """`text` is as printed. `zones` are where it works."""

    text: str = ""
    zones: tuple[str, ...] = ("battlefield",)


class Keyword(Ability, frozen=True):
    """A keyword that an object has, in lower case, with its number, cost or quality if it takes one."""

    name: str
    number: int | None = None
    cost: Cost = ()
    quality: Filter | None = None

    @property
    def family(self) -> str:
        """The keyword of which this is a variant, or else its own name."""
        return "landwalk" if self.name.endswith("walk") else _VARIANT_OF.get(self.name, self.name)


class Spell(Ability, frozen=True):
    """All the instructions of an instant or sorcery. `unread` is text that hides what must be declared."""

    script: Script
    unread: str = ""


class Limit(Expression, frozen=True):
    """An "Activate only ..." instruction or the like."""


class Activated(Ability, frozen=True):
    """`keyword` names the keyword that stands for it, if one does. `unread` is as for a Spell."""

    cost: Cost
    script: Script
    limits: tuple[Limit, ...] = ()
    keyword: str = ""
    unread: str = ""


class TriggerEvent(Expression, frozen=True):
    """What a triggered ability waits for."""


class Triggered(Ability, frozen=True):
    """`condition` is an intervening "if". `unread` is as for a Spell."""

    event: TriggerEvent
    script: Script
    condition: Condition | None = None
    limits: tuple[Limit, ...] = ()
    keyword: str = ""
    unread: str = ""


class Static(Ability, frozen=True, kw_only=True):
    """The base of abilities that are simply true, while `condition` holds."""

    condition: Condition | None = None


class Unread(Ability, frozen=True):
    """A clause that was not understood, with a cautious set of the facts that it might touch."""

    touches: frozenset[str]
    about: Filter | None = None  # the only objects it could affect, where that much was read
