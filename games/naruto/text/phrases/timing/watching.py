"""What the history must keep of an event, for text that asks about it later."""

from ......model.amounts import Amount, Count
from ......model.conditions import Where
from ......model.filters import AllOf, Filter, This, User, all_of
from ....language.filters import (
    CausedBy,
    EventIs,
    Linked,
    Noted,
    Teamwise,
)
from ....language.history import LAST_TURN, OPPONENT_LAST_TURN, OWN_LAST_TURN, Befallen, Watched
from ....language.occasions import Several
from ....language.vocabulary import THIS_TURN
from ...binding.placeholders import (
    Event,
    Hole,
    ImpliedNinja,
    It,
    Other,
    TheTarget,
    has,
)

GAP = Hole()
EARLIER_TURNS = {"last-turn": LAST_TURN, "own-last-turn": OWN_LAST_TURN, "their-last-turn": OPPONENT_LAST_TURN}


def watched_parts(event: Event) -> tuple[Watched, Filter] | None:
    """Part what is tested as the event happens from the particular cards that are asked about afterwards."""
    objects = event.objects.teams if isinstance(event.objects, Teamwise) else event.objects
    parts = (
        [part for part in getattr(objects, "parts", (objects,)) if part != GAP]
        if isinstance(objects, AllOf)
        else [objects]
    )
    later = [part for part in parts if has(part, This, User, It, TheTarget, Noted, Other, ImpliedNinja)]
    if event.would or has(event, Several) or has(tuple(later), CausedBy, EventIs, Where, Linked):
        return None
    at_once = all_of(*(part for part in parts if part not in (*later, GAP)))
    events = tuple(name for name in event.events if name not in EARLIER_TURNS)
    turn = EARLIER_TURNS.get(event.events[-1], THIS_TURN)
    return Watched(events, Teamwise(at_once) if objects != event.objects else at_once, turn), all_of(*later)


def ever_befell(group: Filter, events: tuple[str, ...]) -> Amount | None:
    """Count the cards of a kind that an event has happened to in this turn, though they have since left play."""
    parted = watched_parts(Event(events, group))
    return parted and Count(all_of(parted[1], Befallen(parted[0])))
