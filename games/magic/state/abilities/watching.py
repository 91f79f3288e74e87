"""What has happened this turn, beyond the counts that are always kept: events that some card's text asks about."""

from functools import lru_cache

from .....model.amounts import Amount
from .....model.context import Context
from .....model.expressions import walk
from .....model.filters import This
from ...language.abilities import Ability, TriggerEvent
from ...language.nouns import Other
from ..objects.history import count
from ..objects.queries import Chosen

WATCHES = "ability:watches"


class Watched(Amount, frozen=True):
    """How often an event has happened this turn. Each player has a count of it, under `words`, as if they were "you".

    It is counted only while a card that asks is in the position, in any zone.
    """

    event: TriggerEvent
    words: str

    def key(self, context: Context) -> str:
        if not _is_about_its_source(self.event):
            return self.words
        return f"{self.words} ({context.board.roster.ids[context.source] if context.source >= 0 else ''})"

    def evaluate(self, context: Context) -> int:
        return count(context.board, context.controller, self.key(context))

    def __str__(self) -> str:
        return f"the number of times this turn {self.event}"


@lru_cache(maxsize=256)
def _is_about_its_source(event: TriggerEvent) -> bool:
    return any(isinstance(node, This | Other | Chosen) for node in walk(event))


@lru_cache(maxsize=4096)
def watched_by(abilities: tuple[Ability, ...]) -> tuple[Watched, ...]:
    asking = tuple([ability for ability in abilities if "this turn" in ability.text])
    return tuple(dict.fromkeys(node for node in walk(asking) if isinstance(node, Watched)))
