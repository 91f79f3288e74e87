"""Delayed abilities that wait for their controller to lose control of a permanent."""

from ......model.abilities import Mode, Script
from ......model.conditions import Exists, Negation, Where
from ......model.effects import Conditional, Effect, InOrder
from ......model.expressions import walk
from ......model.filters import Candidate, Filter, Named, Tagged, This, You, all_of, any_of
from ....events.triggers.delayed import Delayed
from ....language.abilities import TriggerEvent
from ....language.nouns import BATTLEFIELD, Pronoun, Targeted
from ....language.tags import ZONE_PHASED_OUT
from ....state.abilities.trigger_conditions import StateHolds, any_event
from ....state.objects.queries import Fits, Unmoved
from ...grammar import GRAMMAR

GRAMMAR.add("lost_control", "you lose control of <object>", lambda it: it if isinstance(it, Pronoun | This) else None)


def _when_lost(permanent: Filter, effect: Effect, other: TriggerEvent | None = None) -> Effect | None:
    """Control is lost as the permanent leaves, too, but not as it phases out (702.26d), nor if it was not had."""
    if any(isinstance(node, Targeted) for node in walk(effect)):
        return None
    present = any_of(BATTLEFIELD, Tagged(ZONE_PHASED_OUT))
    kept = Exists(all_of(permanent, Unmoved(), present, Where(Fits(Named("controller", Candidate()), You()))))
    script, lost = Script(Mode(effect=effect)), StateHolds(Negation(kept))
    if other is None:
        return Conditional(kept, Delayed(lost, script))
    return Conditional(kept, Delayed(any_event(other, lost), script), Delayed(other, script))


GRAMMAR.add("effect", "when <lost_control> , <effect>", _when_lost)
GRAMMAR.add(
    "effect",
    "when <event> or <lost_control> , <effect>",
    lambda other, permanent, effect: _when_lost(permanent, effect, other),
)
GRAMMAR.add(
    "effect",
    "<effect> when <lost_control>",
    lambda effect, permanent: None if isinstance(effect, InOrder | Conditional) else _when_lost(permanent, effect),
)
