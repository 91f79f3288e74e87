"""What has happened this turn, beyond the counts that are always kept: events that some card's text asks about."""

import re
from functools import lru_cache

from .....model.amounts import Amount
from .....model.bits import mask_of, members
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.expressions import walk
from .....model.filters import ANYTHING, Belonging, Filter, Opponents, This, You
from .....model.records import EMPTY
from ...language.abilities import Ability, TriggerEvent
from ...language.compiled import read_abilities
from ...language.nouns import Other
from ...language.tags import KIND_SPELL, STATE_TOKEN
from ..objects.history import count
from ..objects.queries import Chosen
from ..schema.keys import CAST_FROM, ORDINALS, TOKEN, UNDERWENT
from .modifications import Grant
from .trigger_conditions import GameEvent, OnEvent, alternatives

WATCHES = "ability:watches"


class Watched(Amount, frozen=True):
    """How often an event has happened this turn. Each player has a count of it, under `words`, as if they were "you".

    It is counted only while a card that asks is in the position, in any zone. As a trigger is matched, the count does
    not yet include the event at hand. With `marks`, each subject keeps its place in the count.
    """

    event: TriggerEvent
    words: str
    players: Filter = You()
    total: bool = False  # the event's amounts are added up
    marks: bool = False

    def key(self, context: Context) -> str:
        if not _is_about_its_source(self.event):
            return self.words
        return f"{self.words} ({context.board.roster.ids[context.source] if context.source >= 0 else ''})"

    def evaluate(self, context: Context) -> int:
        return sum(count(context.board, player, self.key(context)) for player in members(self.players.find(context)))

    def mark(self, context: Context) -> str:
        return f"{context.board.roster.ids[context.controller]}: {self.key(context)}"

    def place_of(self, context: Context, index: int) -> int:
        place: int = (context.value(ORDINALS, index) or EMPTY).get(self.mark(context), 0)
        return place

    def __str__(self) -> str:
        whose = "" if self.players == You() else f", for [{self.players}] as you,"
        return f"the {'total amount' if self.total else 'number of times'} this turn{whose} {self.event}"


class Concerned(Filter, frozen=True):
    """In an event that is watched for, whatever the event is remembered of."""

    def select(self, context: Context, within: int) -> int:
        return within

    def __str__(self) -> str:
        return "it"


class Underwent(Filter, frozen=True):
    """The objects and players that an event has concerned this turn. Each of them keeps a note of it."""

    watch: Watched
    words: str

    def select(self, context: Context, within: int) -> int:
        note = note_of(self.watch, context)
        return mask_of(index for index in members(within) if note in (context.value(UNDERWENT, index) or ()))

    def __str__(self) -> str:
        return f"that {self.words}" + " this turn" * ("this combat" not in self.words)


def note_of(watch: Watched, context: Context) -> str:
    is_personal = any(isinstance(node, You | Opponents) for node in walk(watch.event))
    return watch.key(context) + f" (for {context.board.roster.ids[context.controller]})" * is_personal


def concerned_by(watch: Watched, game_event: GameEvent) -> int:
    """Return what must keep a note of an event that fits, or -1 if it is only counted."""
    for event in alternatives(watch.event):
        if isinstance(event, OnEvent) and event.kind == game_event.kind:
            parts = zip((event.subject, event.other), (game_event.subject, game_event.other), strict=True)
            return next((index for filter, index in parts if Concerned() in walk(filter)), -1)
    return -1


class Nth(Filter, frozen=True):
    """The subject of the n-th watched event. That is known only if `every` such event in a `total` was watched."""

    watch: Watched
    n: int
    every: Watched
    total: Amount

    def select(self, context: Context, within: int) -> int:
        spells = context.having(KIND_SPELL, within) & ~context.having(STATE_TOKEN, within)
        own = Belonging("controller", getattr(self.every.event, "player", ANYTHING)).select(context, spells)
        missed = not all(self.every.place_of(context, index) for index in members(own))
        if missed or self.every.evaluate(context) < self.total.evaluate(context):
            raise NotUnderstoodError(f"which is {self}, where the position keeps only a total")
        return mask_of(index for index in members(within) if self.watch.place_of(context, index) == self.n)

    def __str__(self) -> str:
        return f"number {self.n} this turn, counting {self.watch.words}"


class First(Filter, frozen=True):
    """The spell that was the first of the watched kind this turn, or that will be when it has been cast."""

    watch: Watched

    def select(self, context: Context, within: int) -> int:
        place = int(bool(self.watch.evaluate(context)))
        uncopied = [
            index for index in members(within) if not context.value(TOKEN, index) or context.value(CAST_FROM, index)
        ]
        return mask_of(index for index in uncopied if self.watch.place_of(context, index) == place)

    def __str__(self) -> str:
        return "the first such this turn"


def as_a_stranger(watch: Watched) -> bool:
    """Say whether a count is also kept for no source, from which that of a permanent starts as it enters (400.7)."""
    return _is_about_its_source(watch.event) and not any(isinstance(node, Chosen) for node in walk(watch.event))


@lru_cache(maxsize=256)
def _is_about_its_source(event: TriggerEvent) -> bool:
    return any(isinstance(node, This | Other | Chosen) for node in walk(event))


@lru_cache(maxsize=4096)
def watched_by(abilities: tuple[Ability, ...]) -> tuple[Watched, ...]:
    asking = tuple([ability for ability in abilities if re.search("turn|expend|this combat", ability.text)])
    granted = [node.texts for node in walk(asking) if isinstance(node, Grant)]
    asking += tuple([each for texts in granted for text in texts if "turn" in text for each in read_abilities(text)])
    return tuple(dict.fromkeys(node for node in walk(asking) if isinstance(node, Watched)))
