"""Make a PettingZoo environment. Its libraries are imported only then."""

from collections.abc import Iterable, Mapping, Sequence
from operator import methodcaller
from typing import TYPE_CHECKING

from ..extras import require
from ..model.errors import InputError
from ..model.pool import CardPool
from ..model.position import Position
from .starts import Dealer, DeckSource, Start, dealer_from, positions_from
from .tree import Node, score

if TYPE_CHECKING:
    from .environment import Environment, Reward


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


def _change_in_score(before: Node, after: Node, player: str) -> float:
    return score(after, player) - score(before, player)
