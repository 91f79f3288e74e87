"""Seeded, crowded positions, and short exchanges played from any position."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..dealing import is_understood
from ..model.cards import Card
from ..model.edits import stack_of
from ..model.errors import NotUnderstoodError
from ..model.plays import Play
from ..model.position import Position
from ..solver.declaring import apply, game_of, plays
from ..solver.resolution import resolve
from ..solver.space import PlaySpace
from ..testing.misses import flaw_of, variations
from ..testing.scenarios import Json
from ..testing.tables import PLAYERS, Placed, facts_of, laid_out

CARDS_EACH = 12
LIBRARY_SIZE = 3
RESOURCES = range(3, 9)
STATUS_CHANCE = 0.4
MISSES_EACH = 3
_TRIES = 8
_MOST_RESOLUTIONS = 6


def dealt_positions(game: str, cards: Sequence[Card], rng: random.Random) -> Iterator[Position]:
    """Yield one deal, and then the same with fewer and fewer resources, so that every cost meets its boundary."""
    facts = facts_of(game)
    placed: list[Placed] = []
    paying: list[Placed] = []
    for player in PLAYERS:
        own = [_placed(game, _understood(cards, rng), player, rng) for _ in range(CARDS_EACH)]
        hand = [each.card for each in own if each.zone == "hand"]
        kinds = facts.resources(hand or [own[0].card])
        paying += [Placed(card, player, facts.RESOURCE_ZONE) for card in rng.choices(kinds, k=rng.choice(RESOURCES))]
        placed += own + [Placed(card, player, facts.LIBRARY) for card in rng.choices(cards, k=LIBRARY_SIZE)]
    phase, priority = rng.choice(facts.PHASES), rng.choice("AAAB")
    yield laid_out(game, placed + paying, phase, priority)
    own = [each for each in paying if each.player == priority]
    for size in (3, 2, 1):
        yield laid_out(game, placed + own[:size], phase, priority)


def _understood(cards: Sequence[Card], rng: random.Random) -> Card:
    """Prefer a card that we can answer for, without reading a whole pool to find out."""
    tried = rng.choices(cards, k=_TRIES)
    return next(filter(is_understood, tried), tried[0])


def _placed(game: str, card: Card, player: str, rng: random.Random) -> Placed:
    zone = rng.choice(facts_of(game).places(card))
    statuses = facts_of(game).statuses(card, zone)
    return Placed(card, player, zone, rng.choice(statuses) if statuses and rng.random() < STATUS_CHANCE else {})


def exchange(position: Position, rng: random.Random) -> list[Json]:
    """Return the steps of a play, near misses of it, a response that meddles with it, and their resolutions."""
    steps: list[Json] = []
    with suppress(NotUnderstoodError):
        for step in _Exchange(position, rng).steps():
            steps.append(step)
    return steps


class _Exchange:
    def __init__(self, position: Position, rng: random.Random) -> None:
        self.position, self.rng = position, rng

    def steps(self) -> Iterator[Json]:
        spaces = list(plays(self.position).by_source().values())
        if spaces:
            aimed = [space for space in spaces if space.targets]
            play = self.rng.choice(aimed if aimed and self.rng.random() < 0.8 else spaces).sample(self.rng)
            yield from self._questions(play)
            yield from self._make(play)
            yield from self._respond(play)
        for _ in range(_MOST_RESOLUTIONS):
            if not stack_of(self.position) or self._triggers_wait():
                return
            resolution = resolve(self.position)
            yield {"resolve": resolution.outcome}
            if resolution.outcome == "unknown":
                return
            self.position = resolution.position
            yield from self._declare_triggers()

    def _questions(self, play: Play) -> Iterator[Json]:
        yield {"legal": play.to_dict()}
        groups = variations(self.position, play)
        for group in self.rng.sample(groups, min(len(groups), MISSES_EACH)):
            tried = self.rng.sample(group, min(len(group), _TRIES))
            if miss := next((keys for keys in tried if flaw_of(self.position, keys)), None):
                yield {"illegal": miss}

    def _make(self, play: Play) -> Iterator[Json]:
        yield {"play": play.to_dict()}
        self.position = apply(self.position, play)
        yield from self._declare_triggers()

    def _triggers_wait(self) -> bool:
        return game_of(self.position).triggers_wait(self.position)

    def _declare_triggers(self) -> Iterator[Json]:
        if self._triggers_wait() and (space := plays(self.position)):
            yield from self._make(space.sample(self.rng))

    def _respond(self, play: Play) -> Iterator[Json]:
        if not stack_of(self.position) or self._triggers_wait():
            return
        player = self.rng.choice([name for name in self.position.players if name != self.position.priority])
        yield {"priority": player}
        self.position = self.position.with_priority(player)
        named = {play.source, play.user, *[id for slot in play.targets for id in slot]}
        named = named.difference(self.position.players)
        spaces = [space for space in plays(self.position).by_source().values() if space.targets & named]
        if spaces:
            yield from self._make(self._aimed(self.rng.choice(spaces), named))

    def _aimed(self, space: PlaySpace, named: set[str | None]) -> Play:
        tried = [space.sample(self.rng) for _ in range(_TRIES * 3)]
        return next((play for play in tried if any(named.intersection(slot) for slot in play.targets)), tried[0])
