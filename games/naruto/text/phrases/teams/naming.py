"""Further ways to name a Team and its Ninjas, and how a Ninja is in battle."""

from ......model.amounts import ONE, ZERO, Count, Stat
from ......model.conditions import Compare, Condition, Negation, Where
from ......model.expressions import walk
from ......model.filters import AllOf, Belonging, Candidate, Filter, Named, Not, Tagged, This, all_of, any_of
from ....effects.choosing import Pick
from ....effects.flow import If
from ....effects.teams import PickTeams
from ....language.battles import ATTACK, Largest
from ....language.facts import Is
from ....language.filters import BATTLEFIELD, PLAYERS, THIS, USER, Battled, Called, Fought, Happened, TeamOf
from ....language.tags import (
    MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE,
    MARK_FIGHTS_A_MENTAL_POWER_BATTLE,
    PLACE_BACK,
    PLACE_HEAD,
    SIDE_ATTACKING,
    SIDE_BLOCKING,
    TEAM_ALONE,
)
from ...binding.placeholders import (
    DefaultArea,
    ImpliedNinja,
    It,
    Mention,
    TheTarget,
    anywhere,
    described,
    has,
    joined,
)
from ...grammar import grammar
from ..things.kinds import mixed
from ..things.nouns import NINJAS, OPPOSED, THEM, Quantity
from ..things.numbers import Bound
from ..things.qualities import in_company
from ..timing.events import narrowed

HEAD, BACK = Tagged(PLACE_HEAD), Tagged(PLACE_BACK)
ATTACKING, BLOCKING = Tagged(SIDE_ATTACKING), Tagged(SIDE_BLOCKING)
_BOTH_TEAMS = any_of(TeamOf(It()), TeamOf(It(), opposing=True))
IN_A_MENTAL_BATTLE = all_of(
    OPPOSED,
    any_of(*(TeamOf(Tagged(MARK_FIGHTS_A_MENTAL_POWER_BATTLE), rivals) for rivals in (False, True))),
    *(Not(TeamOf(Tagged(MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE), rivals)) for rivals in (False, True)),
)
_SIZE = Count(TeamOf(Candidate()))


def of_players(players: Filter) -> Filter:
    return all_of(NINJAS, None if players == PLAYERS else Belonging("controller", players))


# Teams

grammar.table(
    "team",
    {
        "(those | these) [2] team": TeamOf(THEM),
        "that battling team": TeamOf(It()),
        "that (attacking | blocked) team": all_of(_BOTH_TEAMS, ATTACKING),
        "that blocking team": all_of(_BOTH_TEAMS, BLOCKING),
        "(the | your opponent) (opposed | battled) team": TeamOf(ImpliedNinja(), opposing=True),
    },
)
grammar.add("team", "<owner> (whole | entire) team", TeamOf)
grammar.add("team", "the team (that | which) (include | contain) <reference>", TeamOf)
grammar.add("team", "the team [that] <reference> (belong to | is a member of | is part of)", TeamOf)
grammar.add("team", "the team (led | headed) by <reference>", lambda ninja: TeamOf(all_of(ninja, HEAD)))
grammar.add(
    "team",
    "the team [that] <some> (is | was) (battling [against] | opposing | blocking | blocked by)",
    lambda ninjas: TeamOf(ninjas, True),
)
grammar.add(
    "team",
    "(the | your opponent) team (that | which) (was (battling [against] | opposing) "
    "| [just] battled [against]) <reference>",
    lambda ninja: all_of(NINJAS, Fought(ninja)),
)
grammar.add(
    "teams",
    "[<whose>] other <adjective> team",
    lambda players, word: all_of(of_players(players or PLAYERS), word, Not(TeamOf(ImpliedNinja()))),
)
grammar.add("teams", "<teams> [that] <player> have", lambda teams, players: all_of(teams, of_players(players)))
grammar.add(
    "teams",
    "<teams> (that | which) (have | include | contain) no <group>",
    lambda teams, kind: all_of(teams, Not(TeamOf(kind))),
)
grammar.add("team", "<owner> opposing team", lambda ninja: TeamOf(ninja, opposing=True))
grammar.add("team", "both <team> and <team>", joined)
grammar.add(
    "teams",
    "<teams> [that] <player> (sent | send) [out] to <battle_verb> [<so_far>]",
    lambda teams, players, acts, _: all_of(teams, of_players(players), sent_to(acts)),
)
grammar.add("teams", "<teams> (that | which) is (<situation> | <adjective>)", all_of)
grammar.add(
    "teams",
    "<teams> (that | which) is not (<situation> | <adjective>)",
    lambda teams, *state: all_of(teams, Not(all_of(*state))),
)
grammar.add(
    "teams",
    "<teams> whose head ninja have <qualities>",
    lambda teams, quality: all_of(teams, TeamOf(all_of(NINJAS, HEAD, quality))),
)
grammar.add(
    "teams",
    "<teams> (of | with) <figure> <adjective> ninja",
    lambda teams, size, kind: all_of(teams, holding(kind, ("", size))),
    fallback=True,
)
grammar.add(
    "teams",
    "<teams> (in which (all | every) [the] ninja | whose ninja [all]) (have <qualities> | is <adjective>)",
    lambda teams, one, other: all_of(teams, Not(TeamOf(all_of(NINJAS, Not(one or other))))),
)
grammar.add(
    "teams",
    "<teams> (in which (all | every) [the] ninja | whose ninja [all] | (with | of) ninja that [all]) (share (a "
    "| the same) | have the same) symbol",
    lambda teams: all_of(teams, Where(Negation(mixed(TeamOf(Candidate()))))),
)
grammar.add(
    "player",
    "the (controller of | player (controlling | (that | who) control)) <team>",
    lambda team: Named("controller", team) if isinstance(team, TeamOf) else None,
)
grammar.table("player", {"that team controller": Named("controller", It())})
grammar.add(
    "teams", "<teams> (led | headed) by <some>", lambda teams, ninjas: all_of(teams, TeamOf(all_of(ninjas, HEAD)))
)
grammar.add(
    "teams",
    "<teams> (with <some> as (a | the | its | their) head ninja | whose head ninja is <some>)",
    lambda teams, one, other: all_of(teams, TeamOf(all_of(one or other, HEAD))),
)
grammar.add(
    "teams",
    "<teams> (blocking | that (block | is blocking)) <some>",
    lambda teams, rivals: all_of(teams, BLOCKING, TeamOf(rivals, opposing=True)),
)
grammar.add(
    "teams", "<teams> blocked by <some>", lambda teams, rivals: all_of(teams, ATTACKING, TeamOf(rivals, opposing=True))
)
grammar.add(
    "teams",
    "<teams> (with | that have | of) (the same number of | as many) ninja as <team>",
    lambda teams, other: all_of(teams, Where(Compare(_SIZE, "=", Count(described(other))))),
)
grammar.add(
    "teams",
    "<teams> (with | that have) the {most | fewest | least} [number of] ninja [among (their | your) team]",
    lambda teams, end: all_of(teams, Largest(teams, end == "most")),
)
grammar.add(
    "teams",
    "<teams> (that | which) (contain | consist of) <bound> <group>",
    lambda teams, bound, kind: all_of(teams, holding(kind, bound)),
)


def holding(kind: Filter, bound: Bound) -> Filter:
    return Where(Compare(Count(all_of(TeamOf(Candidate()), kind)), bound[0] or ">=", bound[1]))


def sent_to(acts: tuple[str, ...]) -> Filter:
    """The Ninjas that have been sent out in this turn, to do one of some things."""
    if acts[1:]:
        return Battled()
    return any_of(Happened((f"{acts[0]}s",)), ATTACKING if acts == (ATTACK,) else BLOCKING)


@grammar.rule(
    "teams",
    "<teams> (with | that (have | include | contain | consist of) | consisting of "
    "| made up of) [all of] <name> , <name> [, <name>] and <name> [in it]",
)
def with_all(teams: Filter, *names: str | None) -> Filter:
    return all_of(teams, *(TeamOf(all_of(NINJAS, Called(name))) for name in names if name))


@grammar.rule("target_line", "<quantity> [of] [the] <teams>")
@grammar.rule("objects", "<quantity> [of] [the] <teams>", fallback=True)
def several_teams(count: Quantity, teams: Filter) -> Filter | None:
    return None if count == (ONE, ONE) else Mention(PickTeams(teams, *count))


grammar.add(
    "teams",
    "<teams> (with | that have | whose) [a] (combined | total) <stat> [of | is] <bound>",
    lambda teams, stat, bound: all_of(
        teams, Where(Compare(Stat(stat, TeamOf(Candidate())), bound[0] or "=", bound[1]))
    ),
)
grammar.add(
    "teams",
    "<teams> (with | that (have | include | contain)) <reference> and <how_many> [other] <group>",
    lambda teams, ninja, bound, kind: all_of(teams, TeamOf(ninja), holding(all_of(kind, Not(ninja)), bound)),
)

grammar.add(
    "team",
    "the team [that] <reference> [just] battled [against] [<so_far>]",
    lambda ninja, _: all_of(NINJAS, Fought(ninja)),
)

grammar.add(
    "teams",
    "<teams> (with | of | that (have | include | contain)) <figure> <adjective> [ninja] and <figure> <adjective> ninja",
    lambda teams, first, one, second, other: all_of(teams, holding(one, ("", first)), holding(other, ("", second))),
    preferred=True,
)
grammar.add(
    "teams",
    "<teams> (with | of) only <reference> [in it]",
    lambda teams, ninja: all_of(teams, ninja, Tagged(TEAM_ALONE)) if ninja in (THIS, USER) else None,
)

# Their Ninjas

grammar.table("things", {"the new head ninja": all_of(NINJAS, TeamOf(It()), HEAD)})
grammar.add(
    "things",
    "(<team> | {its | their}) head ninja",
    lambda team, _: all_of(team or TeamOf(It()), HEAD) if team is None or isinstance(team, TeamOf) else None,
)
grammar.add("group", "<team> back ninja", lambda team: all_of(team, BACK) if isinstance(team, TeamOf) else None)
grammar.table("group", {"(its | their) back ninja": all_of(NINJAS, TeamOf(It()), BACK)})
grammar.add(
    "group",
    "<group> in <aimed>",
    lambda ninjas, team: all_of(ninjas, team) if DefaultArea("play") in walk(ninjas) else None,
    fallback=True,
)
grammar.add("aimed", "[the] target [<label>]", lambda number: TheTarget(number or 0))
grammar.add("group", "(member of | ninja belonging to) <team>", described)
grammar.add(
    "group", "<owner> (teammate | team member | team mate)", lambda ninja: all_of(NINJAS, TeamOf(ninja), Not(ninja))
)
grammar.table("things", {"both head ninja": all_of(NINJAS, HEAD, _BOTH_TEAMS)})

grammar.add("modifier", "whose team (<won> [<so_far>] | <past>)", lambda won, _, past: won or past)

# How a Ninja is in battle

grammar.table(
    "in_battle",
    {
        "battling | opposed": OPPOSED,
        "[being] sent [out] to battle | in battle": BATTLEFIELD,
        "[being] sent [out] to attack | attacking": ATTACKING,
        "[being] sent [out] to block | blocking": BLOCKING,
    },
)
grammar.add("in_battle", "<in_battle> <circumstance>", all_of)
grammar.add(
    "in_battle",
    "<in_battle> as (a | the) {attacker | blocker}",
    lambda state, side: all_of(state, ATTACKING if side == "attacker" else BLOCKING),
)
grammar.add(
    "situation",
    "<in_battle>",
    lambda state: state if isinstance(state, AllOf) and OPPOSED in state.parts else None,
    fallback=True,
)


@grammar.rule("fact", "<topic> is <in_battle>", fallback=True)
def in_battle_now(ninja: Filter, state: Filter) -> Condition | None:
    """Of any other Ninja, "if it is sent out" may be about what is still to come."""
    return Is(ninja, state) if described(ninja) in (THIS, USER) else None


grammar.add(
    "effect",
    "(while | as long as) (<topic> | <team>) is <in_battle> , <effect>",
    lambda ninja, team, state, effect: If(Is(ninja or described(team), state), effect),
    fallback=True,
)
grammar.add(
    "modifier",
    "[(that | which | who) is] battling (by itself | by themselves | alone)",
    lambda: all_of(OPPOSED, Tagged(TEAM_ALONE)),
)
grammar.add(
    "situation",
    "blocking <some>",
    lambda rivals: all_of(BLOCKING, TeamOf(rivals, opposing=True)) if has(rivals, TeamOf, Pick, This) else None,
)
grammar.add("situation", "blocked by <some>", lambda rivals: all_of(ATTACKING, TeamOf(rivals, opposing=True)))
grammar.table(
    "situation",
    {
        "the only ninja in (its | their | the | a) team | in a team (of (1 [ninja] | its own) | by themselves)": Tagged(
            TEAM_ALONE
        ),
        "in a team with (other | any other | another) ninja": Not(Tagged(TEAM_ALONE)),
        "(performing | in | having) a mental power battle": IN_A_MENTAL_BATTLE,
    },
)
grammar.add(
    "circumstance",
    "as the {head | back} ninja (of | in) (a | its | their | the) team",
    lambda place: Tagged(f"place:{place}"),
)
grammar.add(
    "circumstance",
    "as (a | the) {head | back} ninja (of | in) (a | any | 1 of) <teams>",
    lambda place, teams: all_of(Tagged(f"place:{place}"), teams),
)
grammar.add(
    "circumstance",
    "with <bound> [{other}] <group> [in (the same | its) team]",
    lambda bound, other, mates: (
        in_company("in the same team as", bound, mates) if other or has(mates, Called) else None
    ),
)
grammar.add(
    "in_battle", "<in_battle> against <some>", lambda state, rivals: all_of(state, TeamOf(rivals, opposing=True))
)
grammar.add(
    "description",
    "(a | the) {head | back} ninja (of | in) a <teams>",
    lambda place, teams: all_of(Tagged(f"place:{place}"), teams),
    preferred=True,
)
grammar.add("event", "<event> while not <description>", lambda event, state: narrowed(event, Not(state)))


grammar.add(
    "situation",
    "in (the same | a) team (as only <group> | (as | with) <group> only)",
    lambda one, other: all_of(
        Not(Tagged(TEAM_ALONE)), holding(all_of(Not(Candidate()), Not(anywhere(one or other))), ("=", ZERO))
    ),
)


grammar.add(
    "teams",
    "<teams> (that | which) is not (blocked | opposed)",
    lambda teams: all_of(teams, BATTLEFIELD, Not(OPPOSED)),
    preferred=True,
)


grammar.add("team", "the team [that] <reference> block", lambda ninja: TeamOf(ninja, opposing=True))
