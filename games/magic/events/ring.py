"""Ring-bearers (701.54). Each is marked by an effect that makes it legendary and names its player."""

from __future__ import annotations

from ....model.edits import change_state
from ....solver.contract.execution import Execution
from ..state.abilities.modifications import ChangeTypes, Restrict
from ..state.schema.keys import TIMELINE
from ..state.timeline import durations

RING_BEARER = "is the Ring-bearer of "


def set_ring_bearer(run: Execution, player: int, creature: int) -> None:
    name = run.position.roster.ids[player]
    clear_ring_bearers(run, name)
    changes = (ChangeTypes(("legendary",)), Restrict(RING_BEARER + name))
    run.position = durations.add(run.position, run, creature, changes, "forever")


def clear_ring_bearers(run: Execution, player: str = "") -> None:
    """Unmark this player's Ring-bearer, and any that another player has gained control of."""
    position, timeline = run.position, durations.timeline_of(run.position)

    def is_over(item: durations.Item) -> bool:
        if isinstance(item, str) or not item.get("restrictions"):
            return False
        words = item["restrictions"][0]
        if not words.startswith(RING_BEARER):
            return False
        holders = {position.pieces[position.roster.index[id]].controller for id in item.get("objects", ())}
        return words == RING_BEARER + player or holders != {words.removeprefix(RING_BEARER)}

    kept = tuple([item for item in timeline if not is_over(item)])
    if kept != timeline:
        run.position = change_state(position, {TIMELINE: kept})
