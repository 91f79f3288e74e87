"""Seeded, plausible mid-game positions, dealt from decks."""

import random
from collections.abc import Iterable
from functools import lru_cache

from .cards.decks import Deck
from .games.common.registry import game_named, package_of
from .model.cards import Card
from .model.errors import InputError
from .model.pool import CardPool
from .model.position import Position
from .positions import load_position

DeckLike = Deck | Iterable[Card]


@lru_cache(maxsize=65536)
def is_understood(card: Card) -> bool:
    """Say whether all of a card's text was read."""
    return not any(clause.unread_declaration or clause.unread_effect for clause in game_named(card.game).clauses(card))


def deal(
    first: DeckLike, second: DeckLike, *, turn: int = 5, seed: int | None = None, understood_only: bool = False
) -> Position:
    """Return a position at the start of A's `turn`-th turn against B, after a rough imitation of the turns before.

    With `understood_only`, cards that have unread text are left out of the decks first.
    """
    decks = [deck.cards() if isinstance(deck, Deck) else list(deck) for deck in (first, second)]
    if understood_only:
        decks = [list(filter(is_understood, deck)) for deck in decks]
    games = {card.game for deck in decks for card in deck}
    if len(games) != 1 or not all(decks):
        raise InputError("dealing needs two decks of one game, each with at least one card that can be used")
    if turn < 1:
        raise InputError(f"turn: expected 1 or more, got {turn}")
    document = package_of(games.pop()).dealer()(decks[0], decks[1], turn, random.Random(seed))
    return load_position(document, CardPool.of(()))
