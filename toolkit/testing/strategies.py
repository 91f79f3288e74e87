"""Hypothesis strategies for positions, plays and responses. They shrink towards fewer and plainer objects."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..cards.loading import starter_cards
from ..extras import require
from ..games.common.registry import game_named
from ..model.cards import Card
from ..model.edits import stack_of
from ..model.errors import InputError
from ..model.formats.notation import PlayLike
from ..model.plays import Play
from ..model.position import Position
from ..solver.analysis.threats import threats
from ..solver.legality.api import apply, game_of, plays
from .layout import PLAYERS, Placed, facts_of, laid_out
from .near_misses import flaw_of, variations

if TYPE_CHECKING:
    from hypothesis import strategies as st
else:
    st = require("hypothesis.strategies", "testing")

__all__ = ["Response", "legal_plays", "near_misses", "positions", "responses"]

_MOST_RESOURCES = 7
_LIBRARY_SIZE = 2
_PICKS = 24
_PICK = st.sampled_from(range(_PICKS))
_KEPT = st.sampled_from((False, True, True, True, True))

Item = TypeVar("Item")


class Response(NamedTuple):
    """A legal `play` in a `position` where another play is on the stack or chain and an opponent has priority."""

    position: Position
    play: Play


def positions(
    game: str, cards: Iterable[Card] | None = None, *, max_objects: int = 16, playable: bool = False
) -> st.SearchStrategy[Position]:
    """Draw two-player positions of some cards, by default the game's starter cards.

    `max_objects` does not count the lands or Chakra dealt to pay for them, nor libraries.
    With `playable`, the player with priority has a legal play.
    """
    name = game_named(game).name
    pool = [card for card in (starter_cards() if cards is None else cards) if card.game == name]
    if not pool:
        raise InputError(f"cards: there is no {name} card among them")
    if max_objects < 1:
        raise InputError(f"max_objects: expected 1 or more, got {max_objects}")
    drawn = _positions(name, pool, max_objects)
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
