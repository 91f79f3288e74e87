"""Instructions about later steps and turns, phasing, and day and night."""

from ......model.amounts import ChosenX
from ......model.effects import Effect
from ......model.filters import AllOf, AnyOf, Belonging, Filter, Tagged
from ....effects.flow import Repeat
from ....effects.selections import Actor
from ....effects.turns import AddPhases, EndTurn, HoldTapped, PhaseOut, Schedule, SetTimeOfDay
from ....effects.verbs import in_order
from ....language.nouns import Each
from ....state.objects.designations import TimeOfDay
from ....state.timeline.schedule import EXTRA_TURN, MISSES_UNTAP, NO_COMBAT_NEXT_TURN, NO_HAND_LIMIT, skips_next
from ...grammar import GRAMMAR
from .instructions import SUBJECT, action, predicate

action("(have | has) no maximum hand size for the rest of the game", lambda: Schedule(NO_HAND_LIMIT, Actor()))
GRAMMAR.table("extra_turns", {"an extra turn": 1, "two extra turns": 2})
action("take* <extra_turns> after this one", lambda turns: in_order(*[Schedule(EXTRA_TURN, Actor())] * turns))
action(
    "skip* (your | their) next {turn | untap step | draw step | combat phase}",
    lambda what: Schedule(skips_next(what), Actor()),
)
action(
    "skip* (your | their) next <count> turns",
    lambda turns: in_order(*[Schedule(skips_next("turn"), Actor())] * turns) if 0 < turns <= 20 else None,
)
action("skip* all combat phases of their next turn", lambda: Schedule(NO_COMBAT_NEXT_TURN, Actor()))

GRAMMAR.table(
    "added_phases",
    {
        "(there is | there's) an additional combat phase": ("begin_combat",),
        "(there is | there's) an additional combat phase followed by an additional main phase": (
            "begin_combat",
            "main2",
        ),
        "there are two additional combat phases": ("begin_combat", "begin_combat"),
    },
)
GRAMMAR.add(
    "effect",
    "after this [{main | combat}] phase , <added_phases>",
    lambda after, phases: AddPhases(phases, after or ""),
)
GRAMMAR.add(
    "effect",
    "<added_phases> after this phase [[,] {followed by an additional main phase}]",
    lambda phases, main: AddPhases((*phases, "main2") if main else phases),
)
action("end* the turn", EndTurn)

predicate("phase* out", lambda: PhaseOut(SUBJECT))
GRAMMAR.add("effect", "it becomes {day | night}", SetTimeOfDay)
GRAMMAR.add("statement", "(it's | it is) {day | night}", TimeOfDay)
GRAMMAR.table("statement", {"it's neither day nor night": TimeOfDay(None)})


action(
    "take* an extra turn after this one for each <for_each>", lambda turns: Repeat(Schedule(EXTRA_TURN, Actor()), turns)
)
action("skip* (your | their) next x turns", lambda: Repeat(Schedule(skips_next("turn"), Actor()), ChosenX()))


# Missing an untap step

_STAYS_TAPPED = "(doesn't | don't) untap"
_WHOSE_STEP = "its controller 's | their controller 's | their controllers ' | your | (that | the) player 's | their"
predicate(f"{_STAYS_TAPPED} during ({_WHOSE_STEP}) next untap (step | steps)", lambda: Schedule(MISSES_UNTAP, SUBJECT))


def _hold(kind: Filter, players: Filter) -> Effect | None:
    tags = [getattr(each, "tag", "") for each in (kind.parts if isinstance(kind, AnyOf) else (kind,))]
    types = tuple([tag.removeprefix("type:") for tag in tags if tag.startswith("type:")])
    return HoldTapped(types, players) if len(types) == len(tags) else None


@GRAMMAR.rule("effect", f"<objects> {_STAYS_TAPPED} during ({_WHOSE_STEP}) next untap (step | steps)")
def _all_of_a_players(group: Filter) -> Effect | None:
    match group.description.filter if isinstance(group, Each) else None:
        case AllOf((Tagged("zone:battlefield"), kind, Belonging("controller", players))):
            return _hold(kind, players)
    return None


GRAMMAR.add(
    "effect",
    f"<core> {_STAYS_TAPPED} during <possessor> next untap step",
    lambda kind, players: _hold(kind.qualities, players) if kind.plural else None,
)
GRAMMAR.add(
    "effect",
    f"during <possessor> next untap step , <core> (they | you) control {_STAYS_TAPPED}",
    lambda players, kind: _hold(kind.qualities, players),
)
