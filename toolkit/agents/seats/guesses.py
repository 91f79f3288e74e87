"""A guess at a player's deck, and what is left of it for the places that cannot be seen."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...games.common.formats.decklists import MAIN, MAYBEBOARD, SIDEBOARD
from ...games.common.registry import game_named
from ...model.cards import Card
from ...model.errors import InputError
from ...model.position import Position

_APART = (SIDEBOARD, MAYBEBOARD, "companion")


class Cards(NamedTuple):
    """Some cards of one player: those in the game, and those outside it."""

    inside: Counter[Card]
    outside: Counter[Card]

    @classmethod
    def of(cls, cards: Iterable[tuple[Card | None, Mapping[str, Any]]]) -> "Cards":
        """Sort cards by the keys of their objects."""
        found = cls(Counter(), Counter())
        for card, keys in cards:
            if card is not None and not keys.get("token"):
                (found.outside if keys.get(SIDEBOARD) else found.inside)[card] += 1
        return found


def guess_from(deck: Any, player: str, game: str, main_only: bool = False) -> Cards:
    """Read a Deck, or a list of cards. With `main_only`, its other sections are not in the game."""
    sections = {name: deck.cards(name) for name in deck.sections} if hasattr(deck, "sections") else {MAIN: list(deck)}
    if not all(isinstance(card, Card) and card.game == game for cards in sections.values() for card in cards):
        raise InputError(f"decks: expected {game} cards for {player}")
    dealt = [name for name in sections if name == MAIN or not (main_only or name in _APART)]
    inside = Counter([card for name in dealt for card in sections[name]])
    outside = Counter(sections.get(SIDEBOARD, ())) | Counter(sections.get("companion", ()))
    return Cards(inside, outside if SIDEBOARD in game_named(game).schema.object.keys else Counter())


def deck_lists(decks: Mapping[str, Any] | None, position: Position) -> dict[str, Cards]:
    for player in decks or ():
        if player not in position.players:
            raise InputError(f"decks: expected a deck for some of {', '.join(position.players)}, not for {player!r}")
    return {player: guess_from(deck, player, position.game) for player, deck in (decks or {}).items()}


def left_of(guess: Cards, seen: Cards, player: str, inside: int, outside: int, rng: random.Random) -> Cards:
    """Return cards for at least so many unseen places in the game, and for just so many outside it.

    The sideboard makes up what the rest lacks, since some of it may have been fetched. Where the guess has too small
    a sideboard, its other cards stand in.
    """
    rest, aside = guess.inside - seen.inside, guess.outside - seen.outside - (seen.inside - guess.inside)
    if (total := rest.total() + aside.total()) < inside:
        raise InputError(f"decks: {player} has {inside} unseen cards, but only {total} are left in that deck")
    if rest.total() >= inside and not outside:
        return Cards(rest, Counter())
    spare = _shuffled(aside, rng)
    spare.sort(key=seen.inside.__contains__)  # a copy that was seen is the likeliest to have been fetched
    while rest.total() < inside:
        rest[spare.pop()] += 1
    if len(spare) < outside:
        surplus = _shuffled(rest, rng)[inside:][: outside - len(spare)]
        rest, spare = rest - Counter(surplus), spare + surplus
    if len(spare) < outside:
        if not (every := _shuffled(guess.inside + guess.outside, rng)):
            raise InputError(f"decks: {player} has {outside} unseen cards, but only 0 are left in that deck")
        spare += rng.choices(every, k=outside - len(spare))
    return Cards(rest, Counter(spare[:outside]))


def _shuffled(cards: Counter[Card], rng: random.Random) -> list[Card]:
    """The order in which they were counted could tell where they are."""
    listed = sorted(cards.elements(), key=lambda card: (card.name, card.id))
    rng.shuffle(listed)
    return listed
