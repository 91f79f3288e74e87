"""Whole games, played at random in both engines from the same ordered libraries."""

import random
from collections.abc import Iterator, Sequence

from ..agents.tree import new_game
from ..dealing import is_understood
from ..model.cards import Card
from ..model.edits import stack_of
from ..model.errors import InputError
from ..model.moves import KEEP
from ..model.pool import CardPool
from ..model.position import Position
from ..positions import load_position
from ..solver.turn.rules import PRIORITY
from ..solver.turn.tree import PASS, Node
from ..testing.layout import facts_of
from ..testing.runs import MOST_DECISIONS, idle_move
from .engine import Engine
from .findings import Tally
from .fitting.capabilities import Accepts
from .replay import Replayer, Reproduction
from .turns import advance_alone

LAST_TURN = 60
MOST_FALSE_STARTS = 3
DECK_SIZE, RESOURCES = 40, 16
_KINDS_OF_CARD = 6


def deck_of(cards: Sequence[Card], pool: CardPool, rng: random.Random) -> list[Card]:
    """Make a deck of a few of some cards, and of what pays for them."""
    game = cards[0].game
    tried = rng.sample(cards, min(len(cards), 4 * _KINDS_OF_CARD))
    chosen = rng.choices(sorted(tried, key=is_understood, reverse=True)[:_KINDS_OF_CARD], k=DECK_SIZE - RESOURCES)
    paying = rng.choices(facts_of(game).resources(chosen), k=RESOURCES)
    return chosen + [card if isinstance(card, Card) else pool.find(game, card) for card in paying]


def opening(decks: Sequence[Sequence[Card]], seed: int) -> Position:
    """Return a game's first position with priority, once everyone has kept their first hand."""
    node: Node = new_game(decks, seed, first="AB"[seed % 2])
    while node.kind != PRIORITY and not node.over:
        node = node.after(KEEP if node.kind == "mulligan" else node.moves[0])
    return node.position


def compare_game(
    engine: Engine, tally: Tally, start: Position, pool: CardPool, rng: random.Random
) -> Iterator[Reproduction]:
    """Where the engines part, ours plays on alone to a position that the other can load, and both go on from that."""
    accepts, false_starts = engine.about.accepts, 0
    position: Position | None = load_position(accepts.loadable(start), pool)
    while position is not None and false_starts < MOST_FALSE_STARTS:
        replayer, answered = Replayer(engine, tally, position), tally.answered.total()
        found, node = replayer.compare(None), replayer.enter_run()
        while not (replayer.ended or _is_finished(node)):
            disputed = {each.finding.source for each in found if each.position is node.position}
            found += replayer.advance(_move(node, accepts, disputed, rng))
            node = replayer.enter_run()
        false_starts = false_starts + 1 if tally.answered.total() == answered else 0
        tally.turns += (node.position.turn - position.turn) * (not false_starts)
        yield from found
        position = _resumed(node, accepts, pool, rng)
        tally.resumptions += position is not None


def _is_finished(node: Node) -> bool:
    return node.over or node.position.turn > LAST_TURN


def _move(node: Node, accepts: Accepts, disputed: set[str], rng: random.Random) -> object:
    """Choose at random, but not what the engine does not take or has just been found to list wrongly."""
    move = node.random_move(rng)
    if move == PASS or node.kind == "trigger":
        return move
    is_fit = accepts.has("actions", move.action) and (node.kind != PRIORITY or move.source not in disputed)
    return move if is_fit else idle_move(node)


def is_between_plays(node: Node) -> bool:
    """Say whether a position file tells all about a decision."""
    return node.kind == PRIORITY and not node.passes and not stack_of(node.position)


def _resumed(node: Node, accepts: Accepts, pool: CardPool, rng: random.Random) -> Position | None:
    """The keys that the engine lacks are dropped for both engines, so the new start is only much like the old game."""
    left = (node.position.turn, node.position.phase)
    for _ in range(MOST_DECISIONS):
        if _is_finished(node):
            break
        if is_between_plays(node) and (node.position.turn, node.position.phase) != left:
            try:
                position = load_position(accepts.loadable(node.position), pool)
                if not accepts.obstacle(position):
                    return position
            except InputError:
                pass  # what was dropped is needed by what was kept
        node = advance_alone(node, idle_move(node) if node.kind == PRIORITY else node.random_move(rng)).node
    return None
