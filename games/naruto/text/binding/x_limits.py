"""Apply what a card says about the size of its X."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from .....model.abilities import Script, Slot
from .....model.effects import UnreadEffect
from .....model.expressions import TARGETS, choices_read
from ...effects.flow import in_order
from ...language.abilities import Alternative
from ...language.costs import XDefinition, XLimit, XPaidWith


def with_x_limits(
    script: Script, costs: Sequence[Alternative], pays_x: bool
) -> tuple[Script, list[Alternative], list[str]]:
    """Return the script and the costs with each limit in its place, and the limits that have none."""
    limits = [part for part in costs[0].cost if isinstance(part, XLimit | XDefinition | XPaidWith)]
    if pays_x or not limits:
        unread = [part for part in limits if isinstance(part, XLimit) and choices_read(part) & TARGETS]
        return script, list(costs), [str(part) for part in unread]
    costs = [replace(way, cost=tuple(part for part in way.cost if part not in limits)) for way in costs]
    match script.main.slots, limits:
        case [Slot(most=None, every=False) as slot], [XLimit("<=", most)] if not choices_read(most) & TARGETS:
            return replace(script, main=replace(script.main, slots=(replace(slot, most=most),))), costs, []
    words = [str(part) for part in limits]
    effect = in_order(*map(UnreadEffect, words), script.main.effect)
    targeted = any(re.search(r"\bX\b", slot.text) or not slot.text for slot in script.main.slots)
    return replace(script, main=replace(script.main, effect=effect)), costs, words * targeted
