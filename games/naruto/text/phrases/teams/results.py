"""The result of a battle: as an event, and as something that text decides or turns into another."""

from msgspec.structs import replace

from ......model.amounts import Amount, Arithmetic
from ......model.conditions import Compare, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter, Named, Not, all_of
from ....effects.flow import By
from ....effects.ninjas import AdjustDamage
from ....language.battles import Deemed, ForcedResult, RewardThreshold, TeamPowerChange
from ....language.continuous import Replacement
from ....language.facts import THAT_MANY
from ....language.filters import NINJA, PLAYERS, Happened, TeamOf, Teamwise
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
from ...binding.placeholders import Continuous, Delayed, Event, ImpliedNinja, It, described, has, replaced
from ...grammar import grammar
from ..standing.turns import capped
from ..templates import HOLE, filled, mark
from ..things.nouns import NINJAS, OPPOSED
from ..timing.conditions import fits
from ..timing.events import is_of_battle, narrowed
from .naming import ATTACKING, BLOCKING, of_players

Results = tuple[str, ...]
Befalling = tuple[Filter, Results]  # some Teams, and the results that they may have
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


def _events(results: Results) -> tuple[str, ...]:
    return tuple(EVENT_OF[result] for result in results)


# As events

grammar.add("event_verb", "(win | get | suffer | receive | score) <results>", _events, fallback=True)
grammar.table(
    "event_verb",
    {
        "draw | tie | end in a draw": _events((DRAW,)),
        "win": _events(VICTORIES),
        "lose | is beaten": _events(DEFEATS),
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
    return Event(_events(results), Teamwise(all_of(teams, ATTACKING if once else None)))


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
        _events((OUTSTANDING_VICTORY,) if "completely" in verb else VICTORIES),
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

# As conditions of what holds in the Showdown


@grammar.rule("befalling", "<event>")
def _befalling(event: Event) -> Befalling | None:
    results = results_of(event)
    return (replaced(event.objects, Teamwise, lambda each: each.teams), results) if results else None


grammar.add("befalling", "<some> would (win | get | suffer | receive) <results>", lambda *both: both)
grammar.add(
    "befalling",
    "(<battle_of> would (result | end) in | <result_of> would be) <results>",
    lambda one, other, results: (one or other, results),
)
grammar.table("would_fare", {"be defeated": (DEFEAT,), "be completely defeated": (COMPLETE_DEFEAT,), "draw": (DRAW,)})
grammar.table("would_fare", {"be defeated or completely defeated | lose [a | the] [battle]": DEFEATS})
grammar.add("befalling", "<some> would <would_fare>", lambda *both: both)
grammar.add(
    "upon_result",
    "[<duration> [,]] (if | when | whenever | (each | every) time) <befalling> [<at_showdown>] [<duration>] [,]",
    lambda early, befalling, showdown, late: (*befalling, early or showdown or late or ""),
)

# Results that text decides

grammar.table(
    "counts_as",
    {"become | is [considered [to be | as] | treated as | changed (to | into) | regarded as] | count as": True},
)
grammar.add(
    "new_result",
    "(it | this | (that | the | this) (<result> | [battle] result [of (the | that) battle] "
    "| battle [reward])) <counts_as> <result>",
    lambda *parts: parts[-1],
)
grammar.add(
    "new_result",
    "(treat | change | consider) (it | (that | the) (<result> | result)) (as | to [be] | into) <result>",
    lambda _, new: new,
)
grammar.same(
    "new_result",
    "(it | that team | they | you | that player) ((win | get | suffer | receive) <result> instead)",
    "(it | that team | they) is considered to (win | have won | suffer | have suffered) <result>",
)


def _turned(teams: Filter, old: Results, new: str, during: str = "") -> Effect | None:
    """Only a blocked Team has a Victory or a Defeat, and only an unblocked one a Battle Reward."""
    alike = all((one in OPPOSITE) == (new in OPPOSITE) for one in old)
    known = not has(teams, Margin, WasMental)  # those are kept only once there is a result
    return Continuous(ForcedResult(teams, new, old), during) if alike and known else None


@grammar.rule("claim", "<upon_result> <new_result> [for (that team | it | you) [and <result> for <team>]] [instead]")
def result_becomes(upon: tuple[Filter, Results, str], new: str, theirs: str | None, _: Filter | None) -> Effect | None:
    teams, old, during = upon
    return _turned(teams, old, new, during) if theirs in (None, OPPOSITE.get(new)) else None


@grammar.rule(
    "claim",
    "[all [of] | any | each | every] [<whose> | <team>] <results> [(won | suffered) by <team>] <counts_as> "
    "<result> [instead]",
)
def results_become(
    players: Filter | None, team: Filter | None, old: Results, by: Filter | None, _: bool, new: str
) -> Effect | None:
    teams = described(team or by or of_players(players or PLAYERS))
    return None if old == (DRAW,) and teams == NINJAS else _turned(teams, old, new)


def forced(teams: Filter, result: str, during: str | None = None) -> Effect:
    """An unblocked Team can have only one other result."""
    instead_of = tuple(one for one in REWARDS if one != result) if result in REWARDS else ()
    return Continuous(ForcedResult(teams, result, instead_of), during or "")


grammar.table(
    "regardless",
    {
        "(regardless of | no matter) [the | its | their] ([actual] (result | outcome) [of (the | its) (battle "
        "| showdown)] | battle result"
        " | [difference in] team power [or team mental power] [of (either | both) team])": True,
    },
)
grammar.add(
    "decided",
    "(win | get | suffer) <result> [<at_showdown>] [<duration>] [instead]",
    lambda result, showdown, during: forced(HOLE, result, during or showdown),
)
grammar.add("predicate", "[automatically] <decided> [,] <regardless>", lambda effect, _: effect)
grammar.same("predicate", "(automatically | always) <decided>")
grammar.add("predicate", "is considered to (win | have won) <result>", lambda result: forced(HOLE, result))
grammar.add(
    "predicate",
    "win a outstanding battle reward even (if | when) (its | their | the) team power is (4 or less | less than 5)",
    lambda: forced(HOLE, OUTSTANDING_REWARD),
)
grammar.add("claim", "<regardless> , <objects> <decided>", lambda _, teams, effect: filled(effect, teams))
grammar.add(
    "claim",
    "(<result_of> <counts_as> | <battle_of> (result in | end in | is considered [to be])) <result> [[,] <regardless>]",
    lambda one, _, other, result, __: (
        forced(one or other, result) if result == DRAW or isinstance(one or other, TeamOf) else None
    ),
)
grammar.table(
    "prohibited",
    {
        "(win | get) [a | any] outstanding (victory | victories)": _turned(HOLE, (OUTSTANDING_VICTORY,), VICTORY),
        "be completely defeated | (suffer | receive | get) [a | any] complete defeat": _turned(
            HOLE, (COMPLETE_DEFEAT,), DEFEAT
        ),
    },
)
grammar.add(
    "predicate",
    "(need | require | must have) [a] (team power of <figure> or more | <figure> or more team power) "
    "[in order] to win [a] outstanding battle reward",
    lambda one, other: Continuous(RewardThreshold(HOLE, one or other)),
)
grammar.add(
    "predicate",
    "(cannot win more than | can only win [up to] | [can] win only) <figure> battle reward [<at_showdown>]",
    lambda most, _: capped(HOLE, "given Battle Rewards in battle", most),
)
grammar.add(
    "claim",
    "<team> (win | get) <figure> {additional | more | extra | less | fewer} battle reward <at_showdown>",
    lambda teams, count, way, during: Continuous(
        Replacement(
            described(teams),
            "given Battle Rewards in battle",
            AdjustDamage(Arithmetic("difference" if way in ("less", "fewer") else "sum", (THAT_MANY, count))),
        ),
        during,
    ),
)


@grammar.rule(
    "claim",
    "<upon_result> (you | they | it | that (player | team)) [only] win [only] <figure> battle reward instead [of "
    "<figure>]",
)
def rewards_become(upon: tuple[Filter, Results, str], count: Amount, _: Amount | None) -> Effect | None:
    teams, results, during = upon
    rule = Replacement(all_of(teams, WithResult(results)), "given Battle Rewards in battle", AdjustDamage(count))
    return Continuous(rule, during) if results in ((REWARD,), (OUTSTANDING_REWARD,)) else None


grammar.add(
    "fact",
    "<owner> team (was [{not}] {defeated | completely defeated | defeated or completely defeated} "
    "| drew) [<at_showdown> | <so_far>]",
    lambda ninja, denied, words, *_: fits(
        ninja,
        denied,
        Happened(_events((DRAW,) if not words else (COMPLETE_DEFEAT,) if words.startswith("completely") else DEFEATS)),
    ),
    fallback=True,
)

# Battles that are not as they stand

grammar.add(
    "predicate",
    "is (considered [to be | to have been | as] | treated as [if it (is | was)]) {blocked | unblocked "
    "| not blocked | unopposed}",
    lambda word: Continuous(Deemed(HOLE, word == "blocked")),
)
grammar.add(
    "predicate",
    "is (considered [to be | to have been | as] | treated as) blocked by a team (with "
    "| of) (a team power of <figure> | <figure> team power)",
    lambda one, other: Continuous(Deemed(HOLE, True, one or other)),
)
_MENTAL = mark("fights a mental power battle")
grammar.add("claim", "<battle_of> <counts_as> [a] mental power battle", lambda teams, _: filled(_MENTAL, teams))
grammar.table("predicate", {"(always | must) (perform | have) [a] mental power battle": _MENTAL})
grammar.add(
    "claim", "(perform | have) a mental power battle (between | with) <several>", lambda teams: filled(_MENTAL, teams)
)
grammar.add(
    "predicate",
    "(perform | have) a mental power battle (with | against) (the opposing team | (the "
    "| your opponent) team (battling [against] | opposing) it)",
    lambda: _MENTAL,
)


grammar.add(
    "gain",
    "<signed> (team mental power | mental team power) (during | in) [a | any] mental power battle",
    lambda size: Continuous(TeamPowerChange(HOLE, "add", size, mental=True)),
)
