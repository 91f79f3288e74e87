"""Turning a card file or a deck file into one side of an audit."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..cards.decks import Deck, load_deck
from ..cards.loading import default_cards, load_cards
from ..games.common.formats.containers import NOT_CARDS
from ..games.common.formats.source import FilePath
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import MISSING_TEXT, CardPool
from .plan import PlayedDeck, Side, some_of
from .report.files import is_report

MOST_CARDS = 2000
_CARD_SUFFIXES = (".yaml", ".yml", ".xml", ".mse-set")
_LEFT_OUT_OF_PLAY = ("sideboard", "maybeboard")

CardSource = FilePath | CardPool | Deck


class Loaded(NamedTuple):
    """`problems` has a sentence for each line or card that was left out."""

    side: Side
    problems: list[str]


def load_side(source: CardSource, set_code: str | None, cards: CardPool | None) -> Loaded:
    """Load a set, a cube or a deck. The names in a list are looked up in `cards`."""
    known = default_cards() if cards is None else cards
    name = "cards"
    if not isinstance(source, CardPool | Deck):
        name, source = Path(source).name, _read(source, known, bool(set_code))
    problems = list(source.problems)
    if isinstance(source, CardPool):
        listed = source.in_set(set_code) if set_code else list(source)
        return _side(f"{name}, set {set_code.upper()}" if set_code else name, listed, (), problems)
    if set_code:
        raise InputError(f"{source.name} is a list of card names, so --set cannot pick a set from it")
    listed = [card for section in source.sections if section not in _LEFT_OUT_OF_PLAY for card in source.cards(section)]
    spare = [card for card in source.cards("sideboard") if card not in listed]
    return _side(source.name, listed + spare, source.cards(), problems)


def load_sides(
    sources: Sequence[CardSource], set_code: str | None, cards: CardPool | None
) -> tuple[Side, list[str], list[PlayedDeck]]:
    """Load one source, or several decks, whose cards are then audited as one list."""
    loaded = [load_side(source, set_code, cards) for source in sources]
    if len(loaded) == 1:
        return *loaded[0], []
    for side, _ in loaded:
        if not side.deck:
            raise InputError(f"{side.name}: several files are audited together only if each is a deck")
    listed = [card for side, _ in loaded for card in side.deck]
    side, problems = _side(some_of([side.name for side, _ in loaded]), listed, (), [p for _, ps in loaded for p in ps])
    return side, problems, [PlayedDeck(each.name, each.deck) for each, _ in loaded]


def load_played_deck(source: CardSource, own: Side, cards: CardPool | None, problems: list[str]) -> PlayedDeck:
    """Load a deck to play with, whose names mean the audited cards before any others."""
    known = (default_cards() if cards is None else cards) + CardPool.of(own.cards)
    side, more = load_side(source if isinstance(source, CardPool | Deck) else load_deck(source, known), None, known)
    if not side.deck or side.cards[0].game != own.cards[0].game:
        raise InputError(f"--deck: {side.name} is not a deck of {own.cards[0].game} that could be played as it is")
    problems += more
    return PlayedDeck(side.name, side.deck)


def distinctly_named(decks: Sequence[PlayedDeck]) -> tuple[PlayedDeck, ...]:
    names = Counter(deck.name for deck in decks)
    return tuple(d._replace(name=f"{d.name} ({n})") if names[d.name] > 1 else d for n, d in enumerate(decks, 1))


def _read(path: FilePath, known: CardPool, has_sets: bool) -> CardPool | Deck:
    """A file that describes its cards is a pool. One that only names them is a list, such as a deck or a cube."""
    if is_report(path):
        raise InputError(f"{path}: this is the report of an audit, not its cards; only --compare takes one")
    try:
        pool = load_cards(path)
    except InputError as as_cards:
        try:
            return load_deck(path, known)
        except InputError as as_deck:
            # A broken card file has an unknown card on every line, which would bury the cause.
            is_list = NOT_CARDS in str(as_cards) or Path(path).suffix.lower() not in _CARD_SUFFIXES
            raise InputError(*dict.fromkeys((*as_cards.faults, *(as_deck.faults if is_list else ())))) from None
    if has_sets or len(pool) > MOST_CARDS:
        return pool
    try:
        deck = load_deck(path, known + pool)
    except InputError:
        return pool
    counts = [count for section in deck.sections.values() for count, _ in section]
    lacks_text = any(MISSING_TEXT in face.text for card in pool for face in card.faces)
    says_more = max(counts) > 1 or len(counts) > len(pool) or lacks_text
    return deck if len(counts) >= len(pool) and not deck.problems and says_more else pool


def _side(name: str, listed: Sequence[Card], main: Sequence[Card], problems: list[str]) -> Loaded:
    games = sorted({card.game for card in listed})
    if len(games) != 1:
        raise InputError(f"{name}: an audit needs the cards of one game, and this has {' and '.join(games) or 'none'}")
    copies = Counter(listed)
    if len(copies) > MOST_CARDS:
        raise InputError(f"{name}: {len(copies):,} cards is more than the limit of {MOST_CARDS:,}; pick one with --set")
    auditor = package_of(games[0]).auditor()
    readable = {card for card in copies if _can_be_read(card, problems)}
    audited = tuple(card for card in copies if card in readable and not auditor.is_supply(card))
    if not audited:
        raise InputError(f"{name}: it has no card to audit", *problems[:3])
    main = [card for card in main if card in readable]
    counts = tuple(copies[card] for card in audited)
    deck = tuple(main) if main and auditor.is_deck(main) else ()
    return Loaded(Side(name, audited, counts if deck or max(counts) > 1 else (), deck), problems)


def _can_be_read(card: Card, problems: list[str]) -> bool:
    try:
        game_named(card.game).clauses(card)
    except Exception as error:
        problems.append(f"{card.name} was left out, since reading it failed ({type(error).__name__}: {error})")
        return False
    return True
