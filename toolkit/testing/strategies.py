"""Hypothesis strategies for positions, plays, responses, combats and games. Each shrinks to something plain."""

import random
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..agents.tree import new_game
from ..cards.decks import load_deck, starter_decks
from ..cards.loading import starter_cards
from ..dealing import DeckLike
from ..extras import require
from ..games.common.registry import game_named
from ..model.cards import Card
from ..model.edits import stack_of
from ..model.errors import InputError
from ..model.formats.notation import PlayLike
from ..model.moves import KEEP, Move
from ..model.plays import Play
from ..model.position import Position
from ..solver.analysis.threats import threats
from ..solver.legality.api import apply, game_of, plays
from ..solver.turn.spaces import MoveSpace
from ..solver.turn.tree import Node
from .layout import PLAYERS, Placed, facts_of, laid_out
from .near_misses import flaw_of, variations
from .runs import begun, idle_move

if TYPE_CHECKING:
    from hypothesis import strategies as st
else:
    st = require("hypothesis.strategies", "testing")

__all__ = ["Combat", "Response", "combats", "legal_plays", "near_misses", "positions", "reached_positions", "responses"]

_MOST_RESOURCES = 7
_LIBRARY_SIZE = 2
_FIGHTING_TURN = 3  # a first turn may have no battle
_MOST_SEEDS = 2**16
_PICKS = 24
_PICK = st.sampled_from(range(_PICKS))
_KEPT = st.sampled_from((False, True, True, True, True))

Item = TypeVar("Item")


class Response(NamedTuple):
    """A legal `play` in a `position` where another play is on the stack or chain and an opponent has priority."""

    position: Position
    play: Play


class Combat(NamedTuple):
    """A legal `attack` in `position`, and a legal `block` in `attacked`, where that is the next move to be made."""

    position: Position
    attack: Move
    attacked: Position
    block: Move


def _pool(game: str, cards: Iterable[Card] | None) -> list[Card]:
    name = game_named(game).name
    pool = [card for card in (starter_cards() if cards is None else cards) if card.game == name]
    if not pool:
        raise InputError(f"cards: there is no {name} card among them")
    return pool


def positions(
    game: str, cards: Iterable[Card] | None = None, *, max_objects: int = 16, playable: bool = False
) -> st.SearchStrategy[Position]:
    """Draw two-player positions of some cards, by default the game's starter cards.

    `max_objects` does not count the lands or Chakra dealt to pay for them, nor libraries.
    With `playable`, the player with priority has a legal play.
    """
    pool = _pool(game, cards)
    if max_objects < 1:
        raise InputError(f"max_objects: expected 1 or more, got {max_objects}")
    drawn = _positions(pool[0].game, pool, max_objects)
    return drawn.filter(plays) if playable else drawn


def _some(draw: st.DrawFn, item: st.SearchStrategy[Item], most: int) -> list[Item]:
    """Draw a list that is usually almost full, where Hypothesis's own lists are usually too short for a play.

    Every place is drawn whether or not it is kept, so that dropping one item leaves all the others as they were.
    """
    places = [(draw(_KEPT), draw(item)) for _ in range(most)]
    return [each for kept, each in places if kept]


@st.composite
def _positions(draw: st.DrawFn, game: str, pool: Sequence[Card], most: int) -> Position:
    facts, any_card = facts_of(game), st.sampled_from(pool)
    phase, priority = draw(st.sampled_from(facts.PHASES)), draw(st.sampled_from("AAAB"))
    placed = []
    for card, player, place, state in _some(draw, st.tuples(any_card, st.sampled_from(PLAYERS), _PICK, _PICK), most):
        zone = _picked(facts.places(card), place)
        statuses = facts.statuses(card, zone)
        placed.append(Placed(card, player, zone, _picked([*[{}] * (len(statuses) + 1), *statuses], state)))
    for player in PLAYERS:
        own = [each.card for each in placed if (each.player, each.zone) == (player, "hand")]
        hand = [card for card in own if isinstance(card, Card)]
        kinds = facts.resources(hand or pool[:1])
        placed += [Placed(_picked(kinds, n), player, facts.RESOURCE_ZONE) for n in _some(draw, _PICK, _MOST_RESOURCES)]
        placed += [Placed(card, player, facts.LIBRARY) for card in _some(draw, any_card, _LIBRARY_SIZE)]
    return laid_out(game, placed, phase, priority)


def _picked(options: Sequence[Item], pick: int) -> Item:
    return options[pick * len(options) // _PICKS]


def legal_plays(position: Position, source: str | None = None) -> st.SearchStrategy[Play]:
    """Draw a source and then one of its plays, without listing them. With no play, the example is rejected."""
    spaces = plays(position, source).by_source().values()
    return st.one_of([st.integers(0, space.count - 1).map(space.__getitem__) for space in spaces])


def near_misses(position: Position, source: str | None = None) -> st.SearchStrategy[dict[str, Any]]:
    """Draw illegal plays, as mappings, that are one small change from a legal play and fail at only one step."""

    def around(play: Play) -> st.SearchStrategy[dict[str, Any]]:
        groups = [[keys for keys in group if flaw_of(position, keys)] for group in variations(position, play)]
        return st.one_of([st.sampled_from(group) for group in groups if group])

    return legal_plays(position, source).flatmap(around)


def responses(position: Position, play: PlayLike, *, threatening: bool = False) -> st.SearchStrategy[Response]:
    """Draw an opponent's response to a legal play. With `threatening`, only those that `threats` reports.

    A play that leaves triggers waiting or puts nothing on the stack has none, and the example is rejected.
    """
    after = apply(position, play)
    if len(stack_of(after)) <= len(stack_of(position)) or game_of(after).triggers_wait(after):
        return st.nothing()
    turns = {player: after.with_priority(player) for player in position.players if player != position.priority}
    if threatening:
        found = [Response(turns[threat.player], threat.play) for threat in threats(position, play)]
        return st.sampled_from(found) if found else st.nothing()
    return st.one_of([st.builds(Response, st.just(turn), legal_plays(turn)) for turn in turns.values()])


def combats(game: str, cards: Iterable[Card] | None = None, *, max_fighters: int = 8) -> st.SearchStrategy[Combat]:
    """Draw an attack by at least one of A's creatures or Ninjas, and B's answer to it."""
    pool = _pool(game, cards)
    fighters = [card for card in pool if facts_of(card.game).fighting_zone(card)]
    if not fighters:
        raise InputError("cards: none of them can attack or block")
    if max_fighters < 1:
        raise InputError(f"max_fighters: expected 1 or more, got {max_fighters}")
    return _combats(fighters, max_fighters).filter(lambda combat: combat is not None)  # type: ignore[return-value]


@st.composite
def _combats(draw: st.DrawFn, fighters: Sequence[Card], most: int) -> Combat | None:
    game, any_card = fighters[0].game, st.sampled_from(fighters)
    facts, placed = facts_of(game), []
    others = _some(draw, st.tuples(any_card, st.sampled_from(PLAYERS[::-1]), _PICK), most - 1)
    for card, player, state in [(draw(any_card), PLAYERS[0], 0), *others]:
        statuses = facts.statuses(card, zone := facts.fighting_zone(card))
        placed.append(Placed(card, player, zone, _picked([*[{}] * (3 * len(statuses) + 1), *statuses], state)))
    placed += [Placed(fighters[0], player, facts.LIBRARY) for player in PLAYERS * _LIBRARY_SIZE]
    node = begun(laid_out(game, placed, game_named(game).schema.default_phase, PLAYERS[0], _FIGHTING_TURN))
    made: list[Any] = []
    while not node.over and node.position.turn == _FIGHTING_TURN:
        move, space = idle_move(node), node.moves
        if isinstance(space, MoveSpace):
            rng = random.Random(pick := draw(st.integers(0, _MOST_SEEDS)))
            tries = (space.random_move(rng) for _ in range(_PICKS if pick or node.kind == "attack" else 0))
            move = next((each for each in tries if each.attackers or node.kind != "attack"), move)
        made += [node.position, move] * (node.kind in ("attack", "block"))
        if node.kind == "block":
            return Combat(*made[-4:])
        node = node.after(move)
    return None


def reached_positions(
    game: str, decks: Iterable[DeckLike] | None = None, *, max_moves: int = 60
) -> st.SearchStrategy[Position]:
    """Draw positions that up to `max_moves` random moves reach in a game, by default between the starter decks."""
    name = game_named(game).name
    own = [deck for deck in map(load_deck, starter_decks()) if deck.game == name] if decks is None else list(decks)
    if new_game(own).position.game != name:
        raise InputError(f"decks: they are not of {name}")
    if max_moves < 0:
        raise InputError(f"max_moves: expected 0 or more, got {max_moves}")

    def reached(moves: int, seed: int) -> Position:
        node: Node = new_game(own, seed, first=PLAYERS[seed % 2], skip=True)
        rng = random.Random(seed)
        while not node.over and (moves > 0 or node.choice is not None or node.kind == "mulligan"):
            moves -= node.kind != "mulligan"
            node = node.after(KEEP if node.kind == "mulligan" else node.random_move(rng))
        return node.position

    return st.builds(reached, st.sampled_from(range(max_moves + 1)), st.integers(0, _MOST_SEEDS))
