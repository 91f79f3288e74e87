"""A pool of cards, found by name. A card is built only when it is first asked for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Protocol

from msgspec import Struct

from .cards import Card
from .errors import InputError, suggestion

# Stands in for text that a file left out. No grammar reads it, so the card cannot pass for one without abilities.
MISSING_TEXT = "Rules text missing from its file."

_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "æ": "ae", "\ua789": ":"})


def fold(name: str) -> str:
    """Return the form in which names are compared: case, accents, kinds of quote and spacing do not count."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name.replace("®", "").casefold().translate(_PLAIN))
        name = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    if "/" in name:
        name = re.sub("/+", " // ", name)
    return " ".join(name.lower().split())


class Listing(Struct, gc=False):
    """What a pool knows of a card without building it.

    A listing replaces any in an earlier file that shares one of its `identities`, the first of which is its own
    folded id or name. `aliases` are the other folded names that find it. `printings` maps set codes to rarities.
    """

    game: str
    name: str
    identities: tuple[str, ...]
    aliases: tuple[str, ...]
    printings: dict[str, str]
    build: Callable[[], Card]
    complete: bool = True
    legalities: Mapping[str, str] | None = None  # by format, where the file says; a format left out bars the card
    built: Card | None = None

    @property
    def card(self) -> Card:
        if self.built is None:
            self.built = self.build()
        return self.built


class Shelf(Protocol):
    """The cards of one file."""

    games: frozenset[str]

    def lookup(self, game: str, key: str) -> Sequence[Listing]:
        """Return the listings that have a folded key among their identities or aliases."""

    def __iter__(self) -> Iterator[Listing]: ...


class MemoryShelf:
    """A shelf of listings that were read just now."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._listings = tuple(listings)
        self.games = frozenset(listing.game for listing in self._listings)
        self._by_key: dict[str, tuple[Listing, ...]] = {}
        for listing in self._listings:
            for key in {*listing.identities, *listing.aliases}:
                self._by_key[key] = (*self._by_key.get(key, ()), listing)

    def lookup(self, game: str, key: str) -> Sequence[Listing]:
        return [listing for listing in self._by_key.get(key, ()) if listing.game == game]

    def __iter__(self) -> Iterator[Listing]:
        return iter(self._listings)


class CardPool:
    """The cards of any number of files and games, later files overriding earlier ones.

    `skipped` counts by kind what was not a game card. `problems` has a sentence for each card that was bad.
    """

    def __init__(
        self, shelves: Iterable[Shelf] = (), skipped: Mapping[str, int] | None = None, problems: Iterable[str] = ()
    ) -> None:
        self.shelves = tuple(shelves)
        self.skipped = Counter(skipped)
        self.problems = tuple(problems)
        self._found: dict[tuple[str, str], Card] = {}

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "CardPool":
        """Return a pool of cards that are already built."""
        return cls([MemoryShelf(map(listing_of, cards))])

    def __add__(self, later: "CardPool") -> "CardPool":
        return CardPool(self.shelves + later.shelves, self.skipped + later.skipped, self.problems + later.problems)

    def __len__(self) -> int:
        return len(self.listings)

    def __iter__(self) -> Iterator[Card]:
        return (listing.card for listing in self.listings)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards>"

    @cached_property
    def listings(self) -> tuple[Listing, ...]:
        """The listings in force, in the order of their files."""
        every = (listing for shelf in self.shelves for listing in shelf)
        if len(self.shelves) == 1:
            return tuple(every)
        return tuple(listing for listing in every if self._in_force(listing) is listing)

    @property
    def games(self) -> tuple[str, ...]:
        return tuple(sorted({game for shelf in self.shelves for game in shelf.games}))

    def find(self, game: str, name: str) -> Card:
        """Return the card with a name, a face's name or a catalogue id, or raise InputError."""
        if card := self._found.get((game, name)):
            return card
        cards = self.matches(game, name)
        if not cards:
            raise InputError(self._unknown(game, name))
        if len(cards) > 1:
            choices = ", ".join(card.id or card.name for card in cards)
            raise InputError(f"{len(cards)} different cards are called {name!r}; write one of: {choices}")
        if name in (cards[0].name, cards[0].id):
            self._found[game, name] = cards[0]
        return cards[0]

    def find_in_any_game(self, name: str) -> Card:
        """Return the card with a name or id that only one game has, or raise InputError."""
        games = [game for game in self.games if self.matches(game, name)]
        if len(games) > 1:
            raise InputError(f"{name!r} is a card in {' and '.join(games)}; say which game")
        if not games:
            raise InputError(self._unknown(None, name))
        return self.find(games[0], name)

    def matches(self, game: str, name: str) -> list[Card]:
        """Return the different cards that a name could mean. A card's own id or name hides others' aliases."""
        key = fold(name)
        found = [listing for shelf in self.shelves for listing in shelf.lookup(game, key)]
        own = [listing for listing in found if listing.identities[0] == key]
        cards = (self._in_force(listing).card for listing in own or found)
        different: dict[object, Card] = {}
        for card in cards:
            different.setdefault((card.name, card.faces), card)
        return list(different.values())

    def printings(self, card: Card) -> dict[str, str]:
        """Return the lower-case code of every set that any file puts a card in, with its rarity there."""
        return self._printings(listing_of(card))

    def legalities(self, card: Card) -> Mapping[str, str] | None:
        """Return a card's status by format, from the last file that gives it."""
        given = [version.legalities for version in self._versions(listing_of(card))]
        return next((formats for formats in reversed(given) if formats is not None), None)

    def in_set(self, code: str) -> list[Card]:
        """Return the cards printed in a set, with their rarity in it, or raise InputError if there are none."""
        code = fold(code)
        printed = [(listing, self._printings(listing)) for listing in self.listings]
        cards = [_reprint(listing.card, code, sets[code]) for listing, sets in printed if code in sets]
        if not cards:
            known = sorted({known for _, sets in printed for known in sets})
            raise InputError(f"no card is from the set {code!r}{suggestion(code, known)}")
        return cards

    def _printings(self, listing: Listing) -> dict[str, str]:
        printings: dict[str, str] = {}
        for version in self._versions(listing):
            add_printings(printings, version.printings)
        return printings

    def _versions(self, listing: Listing) -> Iterator[Listing]:
        """Yield each file's version of a card, earliest first."""
        for shelf in self.shelves:
            for key in listing.identities:
                if same := [other for other in shelf.lookup(listing.game, key) if key in other.identities]:
                    yield same[-1]
                    break

    def _in_force(self, listing: Listing) -> Listing:
        versions = list(self._versions(listing))
        return next((version for version in reversed(versions) if version.complete), versions[-1])

    def _unknown(self, game: str | None, name: str) -> str:
        message = f"unknown card {name[:200]!r}"
        if problem := next((problem for problem in self.problems if f"'{fold(name)}'" in fold(problem)), None):
            return f"{message}; it was not loaded: {problem}"
        names = [listing.name for shelf in self.shelves for listing in shelf if game in (None, listing.game)]
        if game and not names:
            return f"{message}; no {game} cards are loaded"
        return message + suggestion(name, _likely(fold(name), names))


def listing_of(card: Card, *, identities: Iterable[str] = (), aliases: Iterable[str] = ()) -> Listing:
    """List a card that is already built, with any further identities and aliases that its game gives it."""
    names = (card.name, *(face.name for face in card.faces), *aliases)
    return Listing(
        card.game,
        card.name,
        tuple(map(fold, (card.id or card.name, *identities))),
        tuple(dict.fromkeys(map(fold, names))),
        {fold(card.set): card.rarity} if card.set else {},
        lambda: card,
        complete=not any(MISSING_TEXT in face.text for face in card.faces),
    )


def add_printings(printings: dict[str, str], more: Mapping[str, str]) -> None:
    """Add sets to a card's printings, never trading a known rarity for an unknown one."""
    for code, rarity in more.items():
        printings[code] = rarity or printings.get(code, "")


def _reprint(card: Card, code: str, rarity: str) -> Card:
    if (fold(card.set), card.rarity) == (code, rarity):
        return card
    return Card(card.game, card.name, card.faces, card.layout, card.id, code, rarity or card.rarity)


def _likely(key: str, names: Iterable[str]) -> list[str]:
    """Narrow a large pool to the names worth a slow comparison: those with the most letter triples in common."""
    triples = {key[start : start + 3] for start in range(min(len(key), 40) - 2)}
    faces = {face: face.lower() for name in names for face in name.split(" // ")}
    return sorted(faces, key=lambda face: (-sum(map(faces[face].__contains__, triples)), len(face)))[:300]
