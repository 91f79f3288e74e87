"""What makes every game end: a limit on turns, a forced exit from loops, and decks whose text is all read."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..cards.decks import Deck, load_deck
from ..games.common.formats.decklists import MAIN
from ..games.common.registry import game_named
from ..model.cards import Card
from ..model.errors import InputError, NotUnderstoodError
from ..model.pool import CardPool
from ..solver.turn.tree import PASS
from .starts import DeckSource
from .tree import Node

TURN_LIMIT = 100
MOST_PLAYS = 100  # with priority in one step, after which the players must pass
MOST_DECISIONS = 1000  # of any kind in one step, after which the game is a draw
_APART = ("sideboard", "maybeboard")


class Game(NamedTuple):
    """A node and its limits. Chance is drawn from `seed`, so a `Game` never stands at a chance node."""

    node: Node
    turn_limit: int = TURN_LIMIT
    seed: int = 0
    plays: int = 0
    decisions: int = 0

    @property
    def ending(self) -> str:
        """Why it is over: "won", "draw", "unknown", "turn limit" or "loop". Empty while it goes on."""
        node = self.node
        if node.over:
            return "unknown" if node.unknown else "won" if node.winner else "draw"
        return (
            "turn limit" if node.position.turn > self.turn_limit else "loop" if self.decisions > MOST_DECISIONS else ""
        )

    def after(self, move: Any, payment: Mapping[str, Any] | None = None) -> "Game":
        return self.step(move, payment).settled()

    def step(self, move: Any, payment: Mapping[str, Any] | None = None) -> "Game":
        before, node = self.node.position, self.node.after(move, payment)
        if (before.turn, before.phase) != (node.position.turn, node.position.phase):
            return Game(node, self.turn_limit, self.seed)
        plays = self.plays + (self.node.kind == "priority" and move != PASS)
        return Game(node, self.turn_limit, self.seed, plays, self.decisions + 1)

    def settled(self) -> "Game":
        """Go on through chance, and through the passes that end a loop."""
        game = self
        while not game.ending:
            if game.node.kind == "chance":
                rng = random.Random(game.seed)
                move = game.node.random_move(rng)
                game = game._replace(seed=rng.getrandbits(64)).step(move)
            elif game.node.kind == "priority" and game.plays >= MOST_PLAYS:
                game = game.step(PASS)
            else:
                break
        return game


@runtime_checkable
class _Fetching(Protocol):
    """The turn rules of a game in which cards can be brought in from a sideboard."""

    def within_reach(self, deck: Mapping[str, Sequence[Card]]) -> list[Card]: ...


def unread_cards(deck: Deck) -> list[Card]:
    """Return a deck's cards that have text which is not understood. Of its sideboard, only what it can fetch counts."""
    cards = [card for name, section in deck.sections.items() if name not in _APART for _, card in section]
    if cards and isinstance(rules := game_named(deck.game).turn_rules, _Fetching):
        cards += rules.within_reach({name: deck.cards(name) for name in deck.sections})
    return [
        card
        for card in dict.fromkeys(cards)
        if any(clause.unread_declaration or clause.unread_effect for clause in game_named(card.game).clauses(card))
    ]


def playable_decks(sources: Iterable[DeckSource], cards: CardPool | None, allow_unread: bool = False) -> list[Deck]:
    """Load decks. One with unread text is refused, since playing such a card would end a game that was being lost."""
    decks = [
        _deck(source, cards) for source in ([sources] if isinstance(sources, Deck | str | os.PathLike) else sources)
    ]
    if len({deck.game for deck in decks}) != 1:
        raise InputError("decks: expected some decks, all of one game")
    unread = [(deck.name, [card.name for card in unread_cards(deck)]) for deck in decks if not allow_unread]
    lines = {f"{deck}: some text is not understood on {'; '.join(names)}": None for deck, names in unread if names}
    if lines:
        raise NotUnderstoodError("\n".join([*lines, "take those cards out, or allow them with --allow-unread"]))
    return decks


def _deck(source: DeckSource, cards: CardPool | None) -> Deck:
    if isinstance(source, Deck):
        return source
    if isinstance(source, str | os.PathLike):
        deck = load_deck(source, cards)
        if deck.problems:
            raise InputError(*deck.problems, "to go on without those cards, pass the result of load_deck")
        return deck
    listed = list(source) if isinstance(source, Iterable) else []
    if not listed or not all(isinstance(card, Card) for card in listed):
        raise InputError("decks: each is a deck file, a Deck or a list of cards from a pool")
    return Deck(listed[0].game, "deck", {MAIN: tuple([(1, card) for card in listed])}, ())
