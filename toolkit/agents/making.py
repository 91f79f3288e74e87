"""Make a PettingZoo or Gymnasium environment. Their libraries are imported only then."""

from collections.abc import Iterable, Mapping, Sequence
from operator import methodcaller
from typing import TYPE_CHECKING

from ..extras import require
from ..model.errors import InputError
from ..model.pool import CardPool
from ..model.position import Position
from .learning.episode import Settings
from .matches import Player
from .referee import TURN_LIMIT, playable_decks
from .starts import Dealer, DeckSource, Start, dealer_from, positions_from
from .tree import Node, score

if TYPE_CHECKING:
    from .environment import Environment, Reward
    from .learning.environment import Deals, GameEnvironment
    from .learning.single_agent import SingleAgentEnvironment


def env(
    starts: Start | Iterable[Start] | Dealer | None = None,
    *,
    decks: Iterable[DeckSource] | None = None,
    cards: CardPool | None = None,
    turns: Sequence[int] = range(3, 9),
    understood_only: bool = False,
    reward: "Reward | None" = None,
    room: Mapping[str, int] | None = None,
    max_steps: int = 1000,
    render_mode: str | None = None,
) -> "Environment":
    """Return an AEC environment whose episodes begin at one of the `starts`, or at a deal from two of the `decks`.

    `starts` may also be a function from a `random.Random` to a position. `reward(before, after, player)` is called
    for each player after each whole move; by default it is the change in `score`.
    """
    require("pettingzoo", "pettingzoo")
    from .environment import Environment

    examples: list[Position] = []
    if decks is not None and starts is None:
        dealer = dealer_from(decks, cards, turns, understood_only)
    elif decks is not None or starts is None:
        raise InputError("give either `starts` or `decks`")
    elif callable(starts):
        dealer = starts
    else:
        examples = positions_from(starts, cards)
        dealer = methodcaller("choice", examples)
    return Environment(dealer, examples, reward or _change_in_score, room or {}, max_steps, render_mode)


def game_env(
    decks: Iterable[DeckSource],
    *,
    cards: CardPool | None = None,
    payments: bool = False,
    turn_limit: int = TURN_LIMIT,
    allow_unread: bool = False,
    render_mode: str | None = None,
) -> "GameEnvironment":
    """Return an AEC environment whose episodes are whole games between two of the `decks`.

    With `payments`, a play that can be paid for in unlike ways ends with a step that chooses one.
    """
    deals = _deals(decks, cards, turn_limit, allow_unread, render_mode)
    from .learning.environment import GameEnvironment

    return GameEnvironment(deals, Settings(payments), render_mode)


def gym_env(
    decks: Iterable[DeckSource],
    opponent: str | Player = "heuristic",
    *,
    cards: CardPool | None = None,
    payments: bool = False,
    turn_limit: int = TURN_LIMIT,
    allow_unread: bool = False,
    render_mode: str | None = None,
) -> "SingleAgentEnvironment":
    """Return `game_env` as a Gymnasium environment for player A. `opponent` is a player as for `match`."""
    deals = _deals(decks, cards, turn_limit, allow_unread, render_mode)
    from .learning.single_agent import SingleAgentEnvironment

    return SingleAgentEnvironment(deals, Settings(payments), opponent, render_mode)


def _deals(
    decks: Iterable[DeckSource], cards: CardPool | None, turn_limit: int, allow_unread: bool, render_mode: str | None
) -> "Deals":
    require("pettingzoo", "pettingzoo")
    from .learning.environment import RENDER_MODES, Deals

    if render_mode not in (None, *RENDER_MODES):
        raise InputError(f"render_mode: expected ansi, human or None, got {render_mode!r}")
    return Deals(playable_decks(decks, cards, allow_unread), turn_limit)


def _change_in_score(before: Node, after: Node, player: str) -> float:
    return score(after, player) - score(before, player)
