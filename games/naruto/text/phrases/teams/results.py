"""The result of a battle, as a noun and as an event."""

from msgspec.structs import replace

from ......model.conditions import Compare, Exists, Where
from ......model.expressions import walk
from ......model.filters import Filter, Named, Not, all_of
from ....effects.flow import By
from ....language.filters import NINJA, EventAmount, TeamOf, Teamwise
from ....language.results import (
    COMPLETE_DEFEAT,
    DEFEAT,
    DEFEATS,
    DRAW,
    EVENT_OF,
    OPPOSITE,
    OUTSTANDING_REWARD,
    OUTSTANDING_VICTORY,
    REWARD,
    REWARDS,
    VICTORIES,
    VICTORY,
    Margin,
    WasMental,
    WithResult,
)
from ....language.vocabulary import TEAM_EVENTS, THIS_TURN
from ...binding.placeholders import Delayed, Event, ImpliedNinja, It, described, has
from ...grammar import grammar
from ..things.nouns import NINJAS, OPPOSED
from ..timing.events import in_showdown, is_of_battle, narrowed
from .naming import ATTACKING, BLOCKING

Results = tuple[str, ...]
_RESULTS_OF = {event: (result,) for result, event in EVENT_OF.items()} | {"wins rewards in battle": REWARDS}
_SIDES = {
    ("attacks",): ATTACKING,
    ("blocks",): BLOCKING,
    ("attacks", "blocks"): None,
    ("is opposed",): OPPOSED,
    ("is blocked",): all_of(ATTACKING, OPPOSED),
    ("is unopposed",): Not(OPPOSED),
}

grammar.table(
    "result",
    {
        "[a] [normal | regular] (victory | victories)": VICTORY,
        "[a] outstanding (victory | victories)": OUTSTANDING_VICTORY,
        "[a] [normal | regular] defeat": DEFEAT,
        "[a] complete defeat": COMPLETE_DEFEAT,
        "[a] (draw | tie)": DRAW,
        "[a] (normal | regular) battle reward": REWARD,
        "[a] outstanding battle reward": OUTSTANDING_REWARD,
    },
)
grammar.add("results", "<result>", lambda result: (result,))
grammar.table("results", {"any victory": VICTORIES, "any defeat": DEFEATS})
grammar.add("results", "any <result>", lambda result: None if result in (VICTORY, DEFEAT) else (result,))
grammar.add("results", "<results> (or | , | and | and/or) <results>", lambda one, other: one + other)
grammar.table(
    "at_showdown",
    {
        "(during | in | at | due to | from | by | as (a | the) result of) [the] showdown": "",
        "(during | in | at | due to) (the showdown [of] (this | that | the [current]) turn "
        "| this turn showdown)": THIS_TURN,
    },
)
grammar.add("battle_of", "<team> battle", described)
grammar.add("battle_of", "<owner> battle", TeamOf)
grammar.add("battle_of", "(the | a | any) battle (of | between | involving) <team>", described)
grammar.table("battle_of", {"(a | any | each | every | all) battle": NINJAS})
grammar.add("battle_of", "(the | this) battle", lambda: TeamOf(ImpliedNinja()))
grammar.same("result_of", "the [battle] result of <battle_of>", "<battle_of> result")
grammar.add("result_of", "the [battle | showdown] result (of | for) <team>", described)


def results_of(event: Event) -> Results:
    found = [_RESULTS_OF.get(name, ()) for name in event.events]
    return tuple(result for results in found for result in results) if all(found) else ()


def events_of(results: Results) -> tuple[str, ...]:
    return tuple(EVENT_OF[result] for result in results)


# As events

grammar.add("event_verb", "(win | get | suffer | receive | score) <results>", events_of, fallback=True)
grammar.table(
    "event_verb",
    {
        "draw | tie | end in a draw": events_of((DRAW,)),
        "win": events_of(VICTORIES),
        "lose | is beaten": events_of(DEFEATS),
        "(perform | have) a mental power battle": ("fights a mental power battle",),
    },
)
grammar.add(
    "event_verb",
    "<event_verb> (or | ,) {defeated | completely defeated}",
    lambda events, last: (*events, EVENT_OF[COMPLETE_DEFEAT if "completely" in last else DEFEAT]),
)


@grammar.rule("event", "<battle_of> (result | end) in <results>", "<result_of> is <results>")
def battle_ends(teams: Filter, results: Results) -> Event:
    """Both Teams draw, but it is one battle."""
    once = teams == NINJAS and results == (DRAW,)
    return Event(events_of(results), Teamwise(all_of(teams, ATTACKING if once else None)))


def _when(event: Event, test: Filter) -> Event | None:
    return narrowed(event, test) if {*results_of(event)} & {*OPPOSITE} else None


grammar.add(
    "event",
    "<event> (by | with) [a [team power] (difference | margin) of] <bound> [[in] [the] team power | point]",
    lambda event, bound: _when(event, Where(Compare(Margin(), bound[0] or "=", bound[1]))),
)
grammar.add(
    "event",
    "<event> (in | during | by | through) (a | the) mental power battle",
    lambda event: _when(event, Where(WasMental())),
)
grammar.add("event", "<event> (in | during) [a | the] battle", lambda event: event if results_of(event) else None)
grammar.add(
    "event",
    "<event> (against | over | by | to) <some>",
    lambda event, rivals: (
        _when(event, TeamOf(rivals, opposing=True)) if NINJA in walk(rivals) or has(rivals, TeamOf) else None
    ),
)
grammar.add(
    "event",
    "<event> [when | while] (<circumstance> | as (a | the) {attacker | blocker})",
    lambda event, how, side: (
        narrowed(event, how or (ATTACKING if side == "attacker" else BLOCKING))
        if results_of(event) and not isinstance(how, TeamOf)
        else None
    ),
)
grammar.add(
    "event",
    "<some> {defeat | completely defeat} <some>",
    lambda winners, verb, rivals: Event(
        events_of((OUTSTANDING_VICTORY,) if "completely" in verb else VICTORIES),
        all_of(Teamwise(winners) if isinstance(winners, TeamOf) else winners, TeamOf(rivals, opposing=True)),
    ),
)
grammar.add(
    "event",
    "<reference> is <description> and <event_verb>",
    lambda ninja, state, events: Event(events, all_of(ninja, state)) if all(map(is_of_battle, events)) else None,
)
grammar.add(
    "event",
    "<event> and [it | (that | its | this ninja) team] <event_verb>",
    lambda sent, events: (
        replace(sent, events=events, objects=all_of(sent.objects, _SIDES[sent.events]))
        if sent.events in _SIDES and all(map(is_of_battle, events))
        else None
    ),
    fallback=True,
)
grammar.table(
    "meeting",
    {
        "opposed": ("is opposed",),
        "blocked": ("is blocked",),
        "not (opposed | blocked) | unopposed | unblocked": ("is unopposed",),
    },
)
grammar.add(
    "event",
    "<event> and [it | its team] [is] <meeting>",
    lambda sent, events: (
        Event(events, all_of(sent.objects, _SIDES[sent.events]))
        if {*sent.events} <= {"attacks", "blocks"} and sent.events in _SIDES
        else None
    ),
    fallback=True,
)
grammar.add(
    "event",
    "<reference> is <description> and [is] <meeting>",
    lambda ninja, state, events: Event(events, all_of(ninja, state)),
    fallback=True,
)
grammar.table("prize", {"battle reward": ("wins rewards in battle",)})
grammar.add(
    "event",
    "<team> (win | get) <bound> battle reward",
    lambda team, bound: Event(
        ("wins rewards in battle",),
        all_of(Teamwise(described(team)), Where(Compare(EventAmount(), bound[0] or "=", bound[1]))),
    ),
    fallback=True,
)
grammar.add(
    "event",
    "<event> <at_showdown> against <team>",
    lambda event, _, team: None if results_of(event) else narrowed(in_showdown(event), TeamOf(team, opposing=True)),
)
grammar.table(
    "team",
    {
        "the (defeated | losing) team": all_of(NINJAS, WithResult(DEFEATS)),
        "the (winning | victorious) team": all_of(NINJAS, WithResult(VICTORIES)),
    },
)
grammar.add(
    "measure",
    "the (difference | margin) (in | of | between) [the] [2] team power [(between | of) (the 2 | both | the) team "
    "| <at_showdown>]",
    lambda _: Margin(),
)
grammar.add(
    "clause",
    "the (player whose team | controller of (a | the) team that) <event_verb> <actions>",
    lambda events, effect: (
        Delayed(Event(events, Teamwise(NINJAS)), By(Named("controller", It()), effect))
        if TEAM_EVENTS.issuperset(events)
        else None
    ),
)


grammar.add(
    "fact",
    "((it | that | the result) was | (the | that) (victory | defeat) (was | is)) <results>",
    lambda results: Exists(WithResult(results)) if {*results} <= {*OPPOSITE} else None,
    fallback=True,
)
