"""Seeded, crowded positions, and short exchanges played from any position."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress

from ..dealing import is_understood
from ..model.cards import Card
from ..model.edits import stack_of
from ..model.errors import NotUnderstoodError
from ..model.plays import Play
from ..model.position import Position
from ..solver.legality.api import apply, game_of, plays
from ..solver.legality.space import PlaySpace, blocks_of
from ..solver.resolution.resolver import resolve
from ..testing.layout import PLAYERS, Placed, facts_of, laid_out
from ..testing.near_misses import flaw_of, variations
from ..testing.scenarios import Json
from .fitting.capabilities import Accepts

CARDS_EACH = 12
LIBRARY_SIZE = 3
RESOURCES = range(3, 9)
STATUS_CHANCE = 0.4
PLAYS_CHECKED = 2
MISSES_EACH = 3
_TRIES = 8
_MOST_RESOLUTIONS = 6


class Dealer:
    """Deals the cards of one game. Every other deal draws half of its cards from one of the game's themes."""

    def __init__(self, game: str, cards: Sequence[Card], accepts: Accepts) -> None:
        self.game, self.cards, self.accepts = game, cards, accepts
        texts = ["\n".join(face.text for face in card.faces).lower() for card in cards]
        themes = [list(compress(cards, map(re.compile(theme).search, texts))) for theme in facts_of(game).THEMES]
        self.stocks = [stock for theme in themes for stock in (theme or cards, cards)]

    def positions(self, number: int, rng: random.Random) -> Iterator[Position]:
        """Yield one deal, then the same with fewer and fewer resources, so that costs meet their boundaries."""
        game, facts = self.game, facts_of(self.game)
        stocks = (self.cards, self.stocks[number % len(self.stocks)]) * (CARDS_EACH // 2)
        placed: list[Placed] = []
        paying: list[Placed] = []
        for player in PLAYERS:
            own = [_placed(game, _understood(stock, rng), player, rng) for stock in stocks]
            hand = [each for each in own if each.zone == "hand"] or own[:1]
            kinds = facts.resources([each.card for each in hand if isinstance(each.card, Card)])
            drawn = rng.choices(kinds, k=rng.choice(RESOURCES))
            paying += [Placed(card, player, facts.RESOURCE_ZONE) for card in drawn]
            placed += own + [Placed(card, player, facts.LIBRARY) for card in rng.choices(self.cards, k=LIBRARY_SIZE)]
        placed = [self._within(each) for each in placed if self.accepts.has("zones", each.zone)]
        phases = [phase for phase in facts.PHASES if self.accepts.has("phases", phase)]
        phase, priority = rng.choice(phases or facts.PHASES), rng.choice("AAAB")
        yield laid_out(game, placed + paying, phase, priority)
        own = [each for each in paying if each.player == priority]
        for size in (3, 2, 1):
            yield laid_out(game, placed + own[:size], phase, priority)

    def _within(self, placed: Placed) -> Placed:
        return placed._replace(status={key: it for key, it in placed.status.items() if self.accepts.has("keys", key)})


def _understood(cards: Sequence[Card], rng: random.Random) -> Card:
    """Prefer a card that we can answer for, without reading a whole pool to find out."""
    tried = rng.choices(cards, k=_TRIES)
    return next(filter(is_understood, tried), tried[0])


def _placed(game: str, card: Card, player: str, rng: random.Random) -> Placed:
    zone = rng.choice(facts_of(game).places(card))
    statuses = facts_of(game).statuses(card, zone)
    return Placed(card, player, zone, rng.choice(statuses) if statuses and rng.random() < STATUS_CHANCE else {})


def exchange(position: Position, accepts: Accepts, rng: random.Random) -> list[Json]:
    """Return the steps of a play, near misses of it, a response that meddles with it, and their resolutions."""
    steps: list[Json] = []
    with suppress(NotUnderstoodError):
        for step in _Exchange(position, accepts, rng).steps():
            steps.append(step)
    return steps


class _Exchange:
    def __init__(self, position: Position, accepts: Accepts, rng: random.Random) -> None:
        self.position, self.accepts, self.rng = position, accepts, rng

    def steps(self) -> Iterator[Json]:
        spaces = list(self.accepts.plays(self.position).by_source().values())
        if spaces:
            # A source with targets, and with more kinds of choice, has more to go wrong.
            weights = [min(len(blocks_of(space)), 4) * (4 if space.targets else 1) for space in spaces]
            chosen = [self._any_kind(space) for space in self.rng.choices(spaces, weights, k=PLAYS_CHECKED)]
            for play in dict.fromkeys(chosen):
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

    def _any_kind(self, space: PlaySpace) -> Play:
        block = self.rng.choice(blocks_of(space))
        return block.nth(self.rng.randrange(block.size))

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
        spaces = [space for space in self.accepts.plays(self.position).by_source().values() if space.targets & named]
        if spaces:
            yield from self._make(self._aimed(self.rng.choice(spaces), named))

    def _aimed(self, space: PlaySpace, named: set[str | None]) -> Play:
        tried = [space.sample(self.rng) for _ in range(_TRIES * 3)]
        return next((play for play in tried if any(named.intersection(slot) for slot in play.targets)), tried[0])
