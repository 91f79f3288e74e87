"""Where positions come from. Each source is a number of batches, made only when they are reached."""

import heapq
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..model.cards import Card
from ..model.errors import IllegalPlayError, InputError, NotUnderstoodError
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import load_position
from ..solver.turn.api import check
from ..testing.assertions import ExpectationError
from ..testing.runner import advanced
from ..testing.scenarios import VERDICTS, Json, Step, entries_of, faults_of, verb_of
from .dealt import Dealer, exchange
from .fitting.capabilities import EVERYTHING, Accepts
from .games import deck_of, opening


class Trial(NamedTuple):
    """A scenario or, with a `seed` for its moves, a whole game. One that a user wrote is changed only if it must be."""

    origin: str
    position: Position
    steps: Sequence[Step]
    is_generated: bool = False
    seed: int | None = None


class Batch(NamedTuple):
    origin: str
    game: str
    trials: Callable[[], Iterable[Trial]]


class TrialSource(NamedTuple):
    size: int
    batches: Iterable[Batch]


def _by_game(cards: Sequence[Card]) -> dict[str, list[Card]]:
    return {game: [card for card in cards if card.game == game] for game in sorted({card.game for card in cards})}


def edge_cases(cards: Sequence[Card], pool: CardPool, seed: int, effects: bool = True) -> TrialSource:
    from ..edges import edges

    def trials(card: Card) -> Iterator[Trial]:
        for case in edges(card, seed=seed, effects=effects).cases:
            yield Trial(f"edge case {case.name}", load_position(case.position, pool), case.steps, is_generated=True)

    batches = (Batch(f"the edge cases of {card.name}", card.game, partial(trials, card)) for card in cards)
    return TrialSource(len(cards), batches)


def deals(cards: Sequence[Card], number: int, seed: int, accepts: Accepts = EVERYTHING) -> TrialSource:
    """Deal so many times for each game. A deal depends on nothing but the cards, the seed and its number."""
    dealers = [Dealer(game, own, accepts) for game, own in _by_game(cards).items()]

    def trials(origin: str, dealer: Dealer, ordinal: int) -> Iterator[Trial]:
        rng = random.Random(origin)
        full, *poorer = dealer.positions(ordinal, rng)
        yield Trial(origin, full, exchange(full, accepts, rng))
        yield from (Trial(origin, position, ()) for position in poorer)

    def batches() -> Iterator[Batch]:
        for ordinal in range(number):
            for dealer in dealers:
                origin = f"{dealer.game} deal {ordinal + 1} of seed {seed}"
                yield Batch(origin, dealer.game, partial(trials, origin, dealer, ordinal))

    return TrialSource(number * len(dealers), batches())


def whole_games(
    cards: Sequence[Card], decks: Sequence[Sequence[Card]], number: int, pool: CardPool, seed: int
) -> TrialSource:
    """Play so many of each game: between two of its decks or, if it has none, between decks made of its cards."""

    def trials(origin: str, game: str) -> list[Trial]:
        rng, own = random.Random(origin), [deck for deck in decks if deck[0].game == game]
        own = own or [deck_of(by_game[game], pool, rng) for _ in "AB"]
        pair = rng.sample(own, 2) if len(own) > 1 else own * 2
        return [Trial(origin, opening(pair, rng.getrandbits(32)), (), seed=rng.getrandbits(32))]

    by_game = _by_game(cards)
    named = [(f"{game} game {ordinal + 1} of seed {seed}", game) for ordinal in range(number) for game in by_game]
    return TrialSource(len(named), (Batch(origin, game, partial(trials, origin, game)) for origin, game in named))


def every_position(
    cards: Sequence[Card], size: int, pool: CardPool, seed: int, accepts: Accepts = EVERYTHING
) -> TrialSource:
    from ..edges import small_positions

    def batches() -> Iterator[Batch]:
        for game, positions in spaces.items():
            for number, document in enumerate(positions.documents(), 1):
                origin = f"small {game} position {number}"
                yield Batch(origin, game, partial(_explored, origin, document, pool, seed, accepts, True))

    spaces = {game: small_positions(own, size) for game, own in _by_game(cards).items()}
    return TrialSource(sum(positions.count for positions in spaces.values()), batches())


def _explored(
    origin: str, document: Json, pool: CardPool, seed: int, accepts: Accepts, is_generated: bool
) -> list[Trial]:
    position = load_position(document, pool)
    return [Trial(origin, position, exchange(position, accepts, random.Random(f"{seed} {origin}")), is_generated)]


def from_files(paths: Sequence[Path], pool: CardPool, seed: int) -> TrialSource:
    """Read scenarios and bare positions. All are tried out first, so that a slip in one does not cut a run short."""

    def scripted(place: str, scenario: Json) -> list[Trial]:
        return [Trial(place, load_position(scenario["position"], pool), scenario["steps"])]

    batches = []
    for place, entry in (each for path in paths for each in entries_of(path)):
        bare = isinstance(entry, dict) and "position" not in entry and "steps" not in entry
        try:
            game = (load_position(entry, pool) if bare else _validated(entry, pool)).game
        except InputError as error:
            raise InputError(*[f"{place}: {fault}" for fault in error.faults]) from None
        trials = (
            partial(_explored, place, entry, pool, seed, EVERYTHING, False) if bare else partial(scripted, place, entry)
        )
        batches.append(Batch(place, game, trials))
    return TrialSource(len(batches), batches)


def _validated(scenario: Any, pool: CardPool) -> Position:
    if faults := faults_of(scenario):
        raise InputError(*faults)
    position = load_position(scenario["position"], pool)
    with suppress(NotUnderstoodError):
        for number, step in enumerate(scenario["steps"], 1):
            try:
                if verb_of(step) in VERDICTS:
                    check(position, step[verb_of(step)])
                before, position = position, advanced(position, step)
            except (InputError, IllegalPlayError, ExpectationError) as error:
                if isinstance(error, IllegalPlayError) and getattr(error.verdict, "status", "") == "unknown":
                    break
                raise InputError(*[f"steps[{number}]: {line}" for line in str(error).splitlines()]) from None
            if "resolve" in step and position is before:  # its outcome is unknown
                break
    return position


def interleaved(trial_sources: Sequence[TrialSource]) -> Iterator[Batch]:
    """Draw on every source at its own pace, so that a run which is cut short has seen some of each."""

    def paced(trial_source: TrialSource) -> Iterator[tuple[float, Batch]]:
        return ((number / trial_source.size, batch) for number, batch in enumerate(trial_source.batches))

    return (batch for _, batch in heapq.merge(*map(paced, trial_sources), key=itemgetter(0)))
