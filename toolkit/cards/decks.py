"""Decks: the cards that a deck file names, by section."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct, field

from ..games.common.formats import limits
from ..games.common.formats.decklists import MAIN, DeckLine
from ..games.common.formats.reading import read_deck
from ..games.common.formats.source import FilePath, Source
from ..games.common.registry import game_named, starter_files
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool, MemoryShelf, listing_of
from .loading import default_cards, starter_cards

# Finding a near name takes a moment in a large pool.
_MOST_SUGGESTIONS = 20


class Deck(Struct, frozen=True):
    """`sections` holds counts and cards in the file's order. `problems` has a sentence for each line left out.

    `legalities` has what the card files say of each card, by name, in each format: legal, restricted or banned.
    `related` has the cards outside it that a game with it needs, such as dungeons, by the name that finds them.
    """

    game: str
    name: str
    sections: dict[str, tuple[tuple[int, Card], ...]]
    problems: tuple[str, ...]
    legalities: dict[str, Mapping[str, str]] = field(default_factory=dict)
    related: dict[str, tuple[Card, ...]] = field(default_factory=dict)

    def cards(self, section: str = MAIN) -> list[Card]:
        """Return every copy of every card in a section."""
        return [card for count, card in self.sections.get(section, ()) for _ in range(count)]


def _starter_files() -> dict[str, Path]:
    return {path.stem: path for cards in starter_files() for path in sorted(cards.parent.glob("decks/*.txt"))}


def starter_decks() -> tuple[str, ...]:
    """Return the names of the decks that come with the games."""
    return tuple(_starter_files())


def load_deck(path: FilePath, cards: CardPool | None = None) -> Deck:
    """Load a deck file of any format. Its game is the one in which most of its names are cards.

    Where no file has the name of one of `starter_decks()`, that name stands for the deck.
    """
    if not Path(path).exists() and str(path) in _starter_files():
        path, cards = _starter_files()[str(path)], starter_cards()
    source = Source(path)
    pool = default_cards() if cards is None else cards
    decklist = read_deck(source)
    lines = [_as_meant(pool, line) for line in decklist.lines]
    lines = [line for line in lines if line.count and line.section != "tokens"]
    if not lines:
        raise source.error("the deck has no cards")
    if sum(abs(line.count) for line in lines) > limits.DECK_CARDS:
        raise source.error(f"more than the limit of {limits.DECK_CARDS:,} cards in a deck")
    game = max(pool.games, key=lambda game: sum(bool(_candidates(pool, game, line)) for line in lines), default="")
    sections: dict[str, Counter[Card]] = {}
    problems: list[str] = []
    for line in lines:
        try:
            card = _card(pool, game, line, suggest=len(problems) < _MOST_SUGGESTIONS)
            sections.setdefault(line.section, Counter())[card] += line.count
        except InputError as error:
            problems.append(str(source.error(str(error), line.place)))
    if not sections:
        raise InputError(*problems[:3], f"{source}: none of its cards is known; load the cards that it is made of")
    counted = {name: tuple((count, card) for card, count in found.items()) for name, found in sections.items()}
    listed = {card.name: pool.legalities(card) for found in sections.values() for card in found}
    legalities = {name: formats for name, formats in listed.items() if formats is not None}
    related = _related(pool, game, [card for found in sections.values() for card in found])
    return Deck(game, decklist.name or source.path.stem, counted, tuple(problems), legalities, related)


def _related(pool: CardPool, game: str, cards: list[Card]) -> dict[str, tuple[Card, ...]]:
    related: dict[str, tuple[Card, ...]] = {}

    def find(name: str) -> list[Card]:
        related[name] = tuple(pool.matches(game, name))
        return list(related[name])

    for card in cards:
        game_named(game).related_keys(card, find)
    return related


def related_cards(decks: Iterable[Deck]) -> CardPool:
    """Return a pool that answers the look-ups of a game between these decks."""
    named = {name: cards for deck in decks for name, cards in deck.related.items()}
    return CardPool([MemoryShelf(listing_of(card, aliases=[name]) for name in named for card in named[name])])


def _as_meant(pool: CardPool, line: DeckLine) -> DeckLine:
    if line.otherwise is None or any(_candidates(pool, game, line) for game in pool.games):
        return line
    return line.otherwise


def _candidates(pool: CardPool, game: str, line: DeckLine) -> list[Card]:
    """Where cards have catalogue ids, the code decides and the name only breaks a tie. Elsewhere it is a set or tag."""
    named = next(filter(None, (pool.matches(game, name) for name in line.names)), [])
    if not line.code or (named and not named[0].id):
        return named
    coded = [card for card in pool.matches(game, line.code) if card.id]
    return [card for card in coded if card in named] or coded


def _card(pool: CardPool, game: str, line: DeckLine, suggest: bool) -> Card:
    name = line.names[-1]
    if line.count < 0:
        raise InputError(f"the count of {name!r} is not a whole number")
    candidates = _candidates(pool, game, line)
    if len(candidates) == 1:
        return candidates[0]
    if line.code and (candidates or pool.matches(game, name)):
        raise InputError(f"no single card {name!r} has the id or number {line.code!r}")
    if not candidates and not suggest:
        raise InputError(f"unknown card {name!r}")
    return pool.find(game, name)
