"""How much of a pool's text is understood."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any

from msgspec import Struct, field, to_builtins

from ..games.common.examining import Examiner
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.position import Position
from ..positions import load_position
from ..solver.contract.game import Clause
from ..workers import runner_for
from .loading import load_cards

_BATCH = 500  # cards that a worker takes at a time


class Tally(Struct):
    """How many there are, how many can be declared, and how many can also be resolved."""

    total: int = 0
    declarations: int = 0
    effects: int = 0

    def count(self, clauses: Sequence[Clause]) -> None:
        """Count one thing, which is read only if all its clauses are."""
        declared = not any(clause.unread_declaration for clause in clauses)
        self.total += 1
        self.declarations += declared
        self.effects += declared and not any(clause.unread_effect for clause in clauses)


class Unread(Struct):
    """Clauses that differ only in their numbers, symbols and card names."""

    text: str
    example: str
    count: int = 0


class Coverage(Struct):
    """One game's figures: by whole card, by kind of clause, and the text that was not read."""

    cards: Tally = field(default_factory=Tally)
    kinds: dict[str, Tally] = field(default_factory=dict)
    unread_declarations: dict[str, Unread] = field(default_factory=dict)
    unread_effects: dict[str, Unread] = field(default_factory=dict)

    def add(self, card: Card, clauses: Sequence[Clause]) -> None:
        self.cards.count(clauses)
        for clause in clauses:
            self.kinds.setdefault(clause.kind, Tally()).count([clause])
            _note(self.unread_declarations, clause.unread_declaration, card)
            _note(self.unread_effects, clause.unread_effect, card)

    def to_dict(self, top: int) -> dict[str, Any]:
        return {
            "cards": to_builtins(self.cards),
            "kinds": to_builtins(dict(sorted(self.kinds.items(), key=lambda item: (-item[1].total, item[0])))),
            "unread_declarations": to_builtins(_most_frequent(self.unread_declarations, top)),
            "unread_effects": to_builtins(_most_frequent(self.unread_effects, top)),
        }


def coverage(cards: Iterable[Card], run: bool = True, workers: int | None = 1) -> dict[str, Coverage]:
    """Compile every card and, with `run`, try it out. Return the figures for each game."""
    listed = tuple(cards)
    starts = range(0, len(listed), _BATCH)
    batches = [(start, listed[start : start + _BATCH]) for start in starts]
    with runner_for(_clauses_of, run, workers if len(batches) > 1 else 1, None) as runner:
        results = {start: found for (start, _), found in runner(batches)}
    games: defaultdict[str, Coverage] = defaultdict(Coverage)
    for card, clauses in zip(listed, chain.from_iterable(map(results.__getitem__, starts)), strict=True):
        games[card.game].add(card, clauses)
    return dict(sorted(games.items()))


def _clauses_of(run: bool, batch: tuple[int, tuple[Card, ...]]) -> list[Sequence[Clause]]:
    return [examined(card) if run else game_named(card.game).clauses(card) for card in batch[1]]


def examined(card: Card) -> Sequence[Clause]:
    """Return a card's clauses, of which only those that work are read."""
    staged = _staged(card.game)
    return game_named(card.game).clauses(card) if staged is None else staged[0].clauses(card, staged[1])


@cache
def _staged(game: str) -> tuple[Examiner, Position] | None:
    examiner = package_of(game).examiner()
    return None if examiner is None else (examiner, load_position(examiner.stage, load_cards()))


def _note(unread: dict[str, Unread], texts: Iterable[str], card: Card) -> None:
    for text in texts:
        for face in card.faces:
            text = re.sub(rf"(?<!\w){re.escape(face.name)}(?!\w)", "~", text) if face.name in text else text
        shape = re.sub(r"(?:\{[^{}]*\} ?)+|\d+", "#", text.lower())
        unread.setdefault(shape, Unread(text, card.id or card.name)).count += 1


def _most_frequent(unread: dict[str, Unread], top: int) -> list[Unread]:
    return sorted(unread.values(), key=lambda entry: (-entry.count, entry.text))[:top]
