"""Where an environment's episodes begin."""

import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from ..cards.decks import Deck, load_deck
from ..dealing import DeckLike, deal
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import PositionLike, load_position

Dealer = Callable[[random.Random], Position]
Start = Position | PositionLike
DeckSource = DeckLike | str | os.PathLike[str]


def positions_from(starts: Start | Iterable[Start], cards: CardPool | None) -> list[Position]:
    listed = [starts] if isinstance(starts, Position | str | os.PathLike | Mapping) else list(starts)
    if not listed:
        raise InputError("starts: expected at least one position")
    return [start if isinstance(start, Position) else load_position(start, cards) for start in listed]


def dealer_from(
    sources: Iterable[DeckSource], cards: CardPool | None, turns: Sequence[int], understood_only: bool
) -> Dealer:
    """Return a function that deals from two different decks of some, or from two copies of the only one."""
    listed = [sources] if isinstance(sources, Deck | str | os.PathLike) else list(sources)
    decks = [_deck(source, cards) for source in listed]
    if not decks or not turns:
        raise InputError("dealing needs at least one deck and one turn")
    if len({card.game for deck in decks for card in deck}) > 1:
        raise InputError("decks: they must all be of one game")
    return partial(_dealt, decks, turns, understood_only)


def _dealt(decks: list[list[Card]], turns: Sequence[int], understood_only: bool, rng: random.Random) -> Position:
    first, second = rng.sample(decks, 2) if len(decks) > 1 else decks * 2
    return deal(first, second, turn=rng.choice(turns), seed=rng.getrandbits(64), understood_only=understood_only)


def _deck(source: DeckSource, cards: CardPool | None) -> list[Card]:
    if isinstance(source, str | os.PathLike):
        deck = load_deck(source, cards)
        if deck.problems:
            raise InputError(*deck.problems, "to go on without those cards, pass the result of load_deck")
        return deck.cards()
    listed = source.cards() if isinstance(source, Deck) else list(source) if isinstance(source, Iterable) else []
    if not listed or not all(isinstance(card, Card) for card in listed):
        raise InputError("decks: each is a deck file, a Deck or a list of cards from a pool")
    return listed
