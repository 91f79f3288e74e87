"""Text that decides the result of a battle, turns it into another, or changes the Battle Rewards that it brings."""

from ......model.amounts import ZERO, Amount, Arithmetic, Number, Stat
from ......model.conditions import Compare, Negation, Where
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import Candidate, Filter, Named, all_of
from ....effects.cards import WinRewards
from ....effects.flow import By, If, in_order
from ....effects.ninjas import AdjustDamage
from ....language.battles import Deemed, ForcedResult, RewardThreshold, TeamPowerChange, VictoryMargin
from ....language.continuous import Replacement
from ....language.facts import THAT_MANY
from ....language.filters import PLAYERS, Happened, TeamOf, Teamwise
from ....language.results import (
    COMPLETE_DEFEAT,
    DEFEAT,
    DEFEATS,
    DRAW,
    OPPOSITE,
    OUTSTANDING_REWARD,
    OUTSTANDING_VICTORY,
    REWARD,
    REWARDS,
    VICTORY,
    Margin,
    WasMental,
    WithResult,
)
from ...binding.placeholders import Continuous, Event, ImpliedNinja, It, described, has, replaced
from ...grammar import grammar
from ..standing.turns import capped
from ..templates import HOLE, filled, lasting, mark
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from ..timing.conditions import fits
from .naming import of_players
from .results import Results, events_of, results_of

Befalling = tuple[Filter, Results]  # some Teams, and the results that they may have
_PLAIN = {OUTSTANDING_VICTORY: VICTORY, OUTSTANDING_REWARD: REWARD}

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


grammar.add(
    "new_result",
    "(it | that team | they) is [only] [considered [to be] | treated as] {defeated | completely defeated}",
    lambda words: COMPLETE_DEFEAT if "completely" in words else DEFEAT,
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
grammar.add(
    "predicate",
    "win <result> (even if | if | when) (the (result | battle) [of the (battle | showdown)] (is | result in "
    "| end in) a draw | it (draw | is a draw))",
    lambda result: _turned(HOLE, (DRAW,), result),
    preferred=True,
)
grammar.add(
    "claim",
    "<upon_result> <team> (win | get) <result> instead",
    lambda upon, team, result: (
        _turned(team, upon[1], result, upon[2])
        if upon[0] in (team, TeamOf(ImpliedNinja())) and (upon[0] == team or upon[1] == (DRAW,))
        else None
    ),
)
grammar.add(
    "claim",
    "<player> cannot (win | get) <results>",
    lambda players, results: (
        in_order(*(_turned(of_players(players), (one,), _PLAIN[one]) or NOTHING for one in results))
        if {*results} <= {*_PLAIN}
        else None
    ),
)
grammar.add(
    "claim",
    "<teams> (that | which) (win | would win) a outstanding battle reward [only] win [only] 1 battle reward [instead]",
    lambda teams: forced(teams, REWARD),
)
grammar.add(
    "predicate",
    "is (considered to (win | have won) | treated as (having won | if it (won | have won))) <result>",
    lambda result: forced(HOLE, result),
)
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
    "[instead of 5] [in order] to win [a] outstanding battle reward",
    lambda one, other: Continuous(RewardThreshold(HOLE, one or other)),
)
grammar.add(
    "predicate",
    "(cannot win more than | can only win [up to] | [can] win only) <figure> battle reward [<at_showdown>] "
    "[<duration>] [<regardless>]",
    lambda most, _, during, __: lasting(capped(HOLE, "given Battle Rewards in battle", most), during),
)
grammar.add(
    "other_rewards",
    "(win | get) <number> {additional | more | extra | less | fewer} battle reward",
    lambda count, way: AdjustDamage(
        Arithmetic("difference" if way in ("less", "fewer") else "sum", (THAT_MANY, count))
    ),
)


@grammar.rule("claim", "<team> <other_rewards> (<at_showdown> | <duration>)")
def rewards_adjusted(teams: Filter, change: Effect, showdown: str | None, during: str | None) -> Effect:
    return Continuous(Replacement(described(teams), "given Battle Rewards in battle", change), during or showdown or "")


grammar.add(
    "claim",
    "(you | your opponent) <other_rewards> (by | with | from | due to) (<team> | <aimed>) [<at_showdown> | <duration>]",
    lambda change, team, aimed, showdown, during: rewards_adjusted(team or aimed, change, showdown, during),
)


@grammar.rule("clause", "((<owner> team | that team) [also] | it also) <action>", fallback=True)
def team_wins(ninja: Filter | None, winning: Effect) -> Effect | None:
    """What a Team wins, its player does."""
    return By(Named("controller", ninja or It()), winning) if isinstance(winning, WinRewards) else None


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
        Happened(
            events_of((DRAW,) if not words else (COMPLETE_DEFEAT,) if words.startswith("completely") else DEFEATS)
        ),
    ),
    fallback=True,
)

grammar.add(
    "effect",
    "if <condition> , <effect>",
    lambda test, effect: (
        If(test, effect)
        if any(isinstance(node, Replacement) and node.event.endswith("in battle") for node in walk(effect))
        else None
    ),
    preferred=True,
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


grammar.table(
    "predicate",
    {
        "(perform | have) [a] mental power battle [during the showdown] instead [of a (normal | regular) (battle "
        "| showdown)]": _MENTAL
    },
)
grammar.add(
    "claim",
    "<player> cannot (perform | have) [a | any] mental power battle",
    lambda players: filled(mark("cannot fight a mental power battle"), of_players(players)),
)
_SKIPS = mark("skips the showdown")
grammar.table("claim", {"there is no showdown | the showdown [of this turn] is skipped": filled(_SKIPS, NINJAS)})
grammar.add(
    "claim",
    "(the showdown (between | of | for) <team> is skipped | skip the showdown (between | of | for) <team>)",
    lambda one, other: filled(_SKIPS, one or other),
)


grammar.table(
    "predicate",
    {
        "win a outstanding battle reward [instead] (if | when) (it | they) is (not blocked | not opposed "
        "| unblocked | unopposed)": forced(HOLE, OUTSTANDING_REWARD)
    },
)


grammar.add(
    "predicate",
    "(win | get | suffer) <result> instead of <results>",
    lambda new, old: _turned(HOLE, old, new),
)
grammar.table(
    "predicate",
    {
        "win (a | any | all | every) (draw | tie)": _turned(HOLE, (DRAW,), VICTORY),
        "is treated as if it have been blocked": Continuous(Deemed(HOLE, True)),
    },
)
grammar.add(
    "predicate",
    "win <figure> battle reward instead of {1 | 2}",
    lambda count, usual: Continuous(
        Replacement(
            all_of(HOLE, WithResult((REWARDS[int(usual) - 1],))), "given Battle Rewards in battle", AdjustDamage(count)
        )
    ),
)


grammar.add(
    "prohibited",
    "win <figure> or more battle reward (at a time | at once | <at_showdown>)",
    lambda least, _: (
        capped(HOLE, "given Battle Rewards in battle", Number(least.value - 1)) if isinstance(least, Number) else None
    ),
)
grammar.add(
    "claim",
    "<team> cannot win [any] battle reward [<duration>] unless ((it | they) have (a team power of <bound> "
    "| <bound> team power) | (its | their) team power is <bound>)",
    lambda teams, during, *bounds: lasting(
        capped(
            all_of(
                described(teams),
                Where(Negation(Compare(Stat("power", TeamOf(Candidate())), *_at_least(*filter(None, bounds))))),
            ),
            "given Battle Rewards in battle",
            ZERO,
        ),
        during,
    ),
)


def _at_least(bound: Bound) -> Bound:
    return bound[0] or ">=", bound[1]


grammar.table(
    "margin_needed",
    {"the (difference | margin) [in team power] (required | needed) (to win | for) a outstanding victory": True},
)
grammar.add(
    "claim",
    "(change <margin_needed> to | <margin_needed> (is | become | is changed to)) <figure>",
    lambda _, __, margin: Continuous(VictoryMargin(NINJAS, margin)),
)
grammar.add(
    "predicate",
    "[only] (need (to win by | a (difference | margin) of) | must win by) <figure> [or more] [[in] team power] "
    "[instead of 5] to (win | get) a outstanding victory",
    lambda margin: Continuous(VictoryMargin(HOLE, margin)),
)
