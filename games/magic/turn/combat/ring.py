"""The triggered abilities that the Ring gains as it tempts a player (701.54c)."""

from collections.abc import Sequence

from .....model.bits import members
from .....solver.contract.execution import Execution
from ...events.ring import RING_BEARER
from ...events.triggers.triggering import trigger_as_if_granted
from ...state.abilities.trigger_conditions import GameEvent
from ...state.schema.keys import TEMPTATIONS, TIMELINE

# From the second temptation on, as abilities of the Ring-bearer.
_ABILITIES = (
    "Whenever ~ attacks, draw a card, then discard a card.",
    "Whenever ~ becomes blocked by a creature, that creature's controller sacrifices it at end of combat.",
    "Whenever ~ deals combat damage to a player, each opponent loses 3 life.",
)


def trigger_on(run: Execution, events: Sequence[GameEvent]) -> None:
    if TIMELINE not in run.position.state:
        return
    board = run.board
    for player, name in enumerate(board.roster.players):
        for bearer in members(board.tags.get(f"restriction:{RING_BEARER}{name}", 0)):
            times = board.pieces[player].state.get(TEMPTATIONS, 0)
            for number, text in enumerate(_ABILITIES[: max(times - 1, 0)], 1):
                trigger_as_if_granted(run, bearer, number, text, events)
