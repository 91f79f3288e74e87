"""Where a game tree begins, and how one of its nodes is scored."""

import random
from collections import deque
from collections.abc import Iterable, Mapping
from string import ascii_uppercase
from typing import Any

from ..cards.decks import Deck, related_cards
from ..dealing import DeckLike
from ..games.common.formats.decklists import MAIN
from ..games.common.formats.source import FilePath
from ..games.common.registry import game_named, package_of
from ..model.cards import Card
from ..model.errors import InputError
from ..model.position import Position
from ..positions import load_position
from ..solver.turn import tree
from ..solver.turn.api import require_player
from ..solver.turn.replay import Unit
from ..solver.turn.tree import PASS, Moves
from .saving import replayed, saved_game
from .seats.seat import Seat

__all__ = ["PASS", "Moves", "Node", "load_node", "new_game", "score", "start"]

_Resolving = Unit  # the name under which stored nodes were pickled
_DECISIVE_LEAD = 10


class Node(tree.Node, frozen=True, eq=False):
    __doc__ = tree.Node.__doc__

    def seen_by(self, player: str) -> Seat:
        """Return all that one player has seen in this game, and nothing else."""
        require_player(self.position, player)
        return Seat(self, player)

    def to_dict(self) -> dict[str, Any]:
        """Return the game so far as plain JSON values, its cards included. `load_node` plays it again."""
        return saved_game(self)


def load_node(source: FilePath | Mapping[str, Any]) -> Node:
    """Return the node at which a saved game stands."""
    return deque(replayed(Node, source), maxlen=1)[0].node


def start(position: Position, seed: int = 0, *, until: str = "phase", skip: bool = False) -> Node:
    """Return the root of a position's tree, where nobody has passed yet. `seed` decides every shuffle.

    The tree ends with the "phase", the "turn" or the "game". With `skip`, a decision with one answer is not shown.
    """
    return tree.root(Node, position, seed, until, skip)


def new_game(
    decks: Iterable[DeckLike],
    seed: int = 0,
    *,
    first: str | None = None,
    skip: bool = False,
    life: int | None = None,
) -> Node:
    """Return the first decision of a game between players A, B and so on. `seed` decides the toss and every shuffle.

    `first` says who begins, in place of the toss. With `skip`, a decision that has one answer is not shown.
    """
    listed = [decks] if isinstance(decks, Deck) else list(decks)
    if not 2 <= len(listed) <= len(ascii_uppercase):
        raise InputError(f"decks: expected one for each of 2 to {len(ascii_uppercase)} players, got {len(listed)}")
    sections = {player: _sections(deck) for player, deck in zip(ascii_uppercase, listed, strict=False)}
    games = {card.game for deck in sections.values() for cards in deck.values() for card in cards}
    if len(games) != 1:
        raise InputError("decks: they must all be of one game")
    if first is not None and first not in sections:
        raise InputError(f"first: expected one of {', '.join(sections)}, got {first!r}")
    rng = random.Random(seed)
    winner = rng.choice(list(sections))
    document = game_named(games.pop()).turn_rules.set_up(sections, first or winner, first is None, life)
    related = related_cards(deck for deck in listed if isinstance(deck, Deck))
    return start(load_position(document, related), rng.getrandbits(64), until="game", skip=skip)


def _sections(deck: DeckLike) -> dict[str, list[Card]]:
    if isinstance(deck, Deck):
        sections = {name: deck.cards(name) for name in deck.sections}
    else:
        sections = {MAIN: list(deck) if isinstance(deck, Iterable) else []}
    if not sections.get(MAIN) or not all(isinstance(card, Card) for card in sections[MAIN]):
        raise InputError("decks: each is a Deck from load_deck, or a list of cards from a pool")
    return sections


def score(node: Node, player: str) -> float:
    """Return 1 for a win, -1 for a loss, 0 if all have lost, and otherwise a rough estimate that lies between."""
    position = node.position
    require_player(position, player)
    rivals = [name for name in position.players if name != player and name not in node.losers]
    if player in node.losers or not rivals:
        return float(not rivals) - (player in node.losers)
    standing = package_of(position.game).observer.standing
    lead = standing(position, player) - max(standing(position, rival) for rival in rivals)
    return lead / (abs(lead) + _DECISIVE_LEAD)
