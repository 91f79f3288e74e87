"""Organizing Teams: the rules for it, and instructions that move Ninjas among them."""

from typing import cast

from ......model.amounts import ONE, Amount, Number
from ......model.conditions import Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Filter, Not, all_of, any_of
from ....effects.cards import JoinTeam
from ....effects.ninjas import ChangeHead, Organize, StandBy, SwapPlaces
from ....effects.teams import FormTeam, Rearrange, Rejoin
from ....language.battles import ORGANIZE, FixedTeams, LargeTeam, Sending, TeamSize, Uncounted
from ....language.filters import ACTOR, NINJA, PLAYERS, TeamOf, area
from ....language.vocabulary import TEAM_SIZE
from ...binding.placeholders import Continuous, DefaultArea, Mention, Other, described, has, swapped
from ...grammar import grammar
from ..standing.battles import sending
from ..standing.showdown import whose_team
from ..templates import HOLE, filled
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from .naming import BACK, HEAD, of_players

Shape = tuple[Bound, Filter | None]  # how many Ninjas a Team has, and what they all are
_ANY_NINJA = all_of(DefaultArea("play"), NINJA)

# Rules

grammar.add(
    "shape",
    "[a | any | <whose>] team (of | with | that (have | include | contain) | consisting of) <team_size> <head> "
    "[in it | each]",
    lambda _, bound, kind: (bound, None if kind == _ANY_NINJA else kind),
)
grammar.add(
    "shape", "[a | any] team (of | with) <figure> ninja or <less>", lambda size, less: ((f"{less}=", size), None)
)
grammar.add("shape", "[a | any] team of <team_size>", lambda bound: (bound, None))
grammar.same("team_size", "<bound>")
grammar.add("team_size", "(up to | a maximum of) <figure>", lambda most: ("<=", most))


def _sized(ninjas: Filter, modal: str, shape: Shape) -> Effect | None:
    (comparison, size), kind = shape
    if not isinstance(size, Number):
        return None
    ninjas = whose_team(ninjas)
    if modal == "can":
        if comparison not in ("", "=", "<=") or size.value <= TEAM_SIZE:
            return None
        return Continuous(
            LargeTeam(all_of(ninjas, kind), size, kind or NINJAS, comparison != "<=" and size.value > TEAM_SIZE + 1)
        )
    alone = (modal, size) == ("can only", ONE) and comparison in ("", "=")
    full = (modal, size.value) == ("cannot", TEAM_SIZE) and comparison in ("", "=")
    spare = {("cannot", ">"): 0, ("cannot", ">="): 1, ("can only", "<="): 0, ("can only", "<"): 1}.get(
        (modal, comparison)
    )
    spare = 0 if alone else 1 if full else spare
    return None if spare is None or kind else Continuous(TeamSize(ninjas, Number(size.value - spare)))


grammar.add(
    "claim",
    "<player> {can | cannot | can only} (organize | form | have | make) <shape>",
    lambda players, modal, shape: _sized(of_players(players), modal, shape),
)
grammar.add(
    "predicate",
    "{can | cannot | can only} (be [organized | included | placed] (in | into) | form | join) <shape>",
    lambda modal, shape: _sized(HOLE, modal, shape),
)
grammar.add(
    "claim",
    "<player> {can | cannot | can only} organize <team> (with | into team of) <team_size> ninja",
    lambda _, modal, team, bound: _sized(described(team), modal, (bound, None)),
)
grammar.table("including", {"[,] (including | that include | if it include) | with": True})


@grammar.rule(
    "claim",
    "you can (organize | form) <shape> [(with | of | using) [other] <group>] <including> <reference> [and "
    "[<figure>] [other] <group>]",
)
def large_team_of(
    shape: Shape, early: Filter | None, _: bool, ninja: Filter, count: Amount | None, late: Filter | None
) -> Effect | None:
    (comparison, size), kind = shape
    if (
        not isinstance(size, Number)
        or size.value <= TEAM_SIZE
        or comparison not in ("", "=", "<=")
        or count not in (None, Number(size.value - 1))
    ):
        return None
    mates = swapped(all_of(NINJAS, kind, early, late), Not(Other()), ANYTHING)
    return Continuous(LargeTeam(ninja, size, mates, comparison != "<=" and size.value > TEAM_SIZE + 1))


grammar.add(
    "claim",
    "<team> can (have | include | contain) [up to] <figure> <group> [[,] including (<reference>)]",
    lambda team, size, kind, _: _sized(described(team), "can", (("<=", size), kind)),
)
grammar.add(
    "claim",
    "(<whose> maximum team size | the maximum (team size | number of ninja (in a | per "
    "| in each) team) [for <player>]) (is | become) <figure>",
    lambda one, other, most: Continuous(TeamSize(of_players(one or other or PLAYERS), most)),
)
grammar.add(
    "claim",
    "the maximum (size of | number of ninja in) <team> (is | become) <figure>",
    lambda team, most: Continuous(TeamSize(whose_team(team), most)),
)
grammar.add(
    "claim",
    "no <teams> can (have | include | contain) more than <figure> ninja",
    lambda teams, most: Continuous(TeamSize(teams, most)),
)
grammar.table(
    "predicate",
    {
        "(is not counted | do not count) (toward | against | in | for) [the] (([maximum] number "
        "| limit) of ninja (in (a | its | the) | per) team"
        " | [maximum] team size [limit] | [3 ninja] team limit | 3 ninja limit [(of | in | per) [a] team])": Continuous(
            Uncounted(HOLE)
        ),
        "can be (included | organized | placed | added) (in | into | to) (a | any) team as (a | the) "
        '"4th (ninja | member)': Continuous(LargeTeam(HOLE, Number(TEAM_SIZE + 1), NINJAS)),
        "must be [organized | included | placed] (in | into) the same team [[,] if possible]": Continuous(
            Sending(HOLE, "must", (ORGANIZE,), "together")
        ),
    },
)
grammar.table(
    "in_one_team", {"be [organized | included | placed | put] (in | into) (the same | a | any) team (as | with)": True}
)
grammar.add("prohibited", "<in_one_team> <some>", lambda _, mates: sending("cannot", (ORGANIZE,), ("with", mates)))
grammar.add(
    "prohibited", "(form | join) a team with <some>", lambda mates: sending("cannot", (ORGANIZE,), ("with", mates))
)
grammar.add(
    "predicate",
    "{can only | must} <in_one_team> <some> [[,] if possible]",
    lambda modal, _, mates: sending(modal, (ORGANIZE,), ("with", mates)),
)
grammar.add(
    "claim",
    "<player> cannot (organize | include | put) <some> (in | into) (the same | a) team (as | with) <some>",
    lambda players, ninjas, mates: Continuous(
        Sending(all_of(ninjas, of_players(players)), "cannot", (ORGANIZE,), "with", mates)
    ),
)
grammar.add(
    "claim",
    "<some> and <some> cannot be [organized | included | placed] (in | into) the same team",
    lambda one, other: Continuous(Sending(one, "cannot", (ORGANIZE,), "with", other)),
)
grammar.add(
    "claim",
    "<player> cannot (reorganize | change | rearrange) (your | their) team",
    lambda players: Continuous(FixedTeams(players)),
)

grammar.table(
    "predicate",
    {
        "(must [always] | can only) be [organized] (in | into) a team (by itself | alone | of its own)": sending(
            "can only", (ORGANIZE,), ("alone", ANYTHING)
        )
    },
)
grammar.add(
    "claim",
    "<owner> team {cannot | can only} (include | contain | have) [a | any] [other] <group> [in it]",
    lambda ninja, modal, mates: (
        Continuous(Sending(ninja, modal, (ORGANIZE,), "with", mates)) if not has(ninja, Other) else None
    ),
)

# Organizing by an effect

grammar.table("organize", {"[re] organize | reorganize | re-organize | regroup": True})
grammar.add("action", "<organize> [new] team [again]", lambda _: Organize())
grammar.add(
    "action", "<organize> [all [of]] (your | their) (team | ninja) [into new team | again]", lambda _: Organize()
)


@grammar.rule("action", "<organize> <objects> [(into | in) [new] team] [again]")
def organize(_: bool, ninjas: Filter) -> Effect | None:
    """In "organize Teams with 2 Ninjas", the words describe the Teams that are to come of it."""
    return None if has(ninjas, Where) or (has(ninjas, TeamOf) and has(ninjas, DefaultArea)) else Organize(ninjas)


@grammar.rule(
    "action",
    "<organize> (your | their) (team | ninja) (into <shape> | so that (each | every) team have <team_size> ninja)",
)
def organize_small(_: bool, shape: Shape | None, bound: Bound | None) -> Effect | None:
    (comparison, size), kind = shape or (cast(Bound, bound), None)
    return Organize(most=size.value) if comparison == "<=" and isinstance(size, Number) and not kind else None


_ALL_STANDING_BY = all_of(NINJAS, area("village", ACTOR))
grammar.table(
    "singly",
    {"(into team of | until there is only | so that there is only) 1 [ninja] [each | (in each | per) team]": True},
)
grammar.add("action", "<organize> (your | their) (team | ninja) <singly>", lambda *_: StandBy(_ALL_STANDING_BY))
grammar.add("action", "(break up | disband | split [up]) <objects> [<singly>]", lambda ninjas, _: StandBy(ninjas))
grammar.table(
    "predicate",
    {"is (disbanded | broken up)": StandBy(HOLE), "(is | must be) removed from (its | their) team": StandBy(HOLE)},
)
grammar.add(
    "action", "(form | make | organize | create) a [new] team (with | of | from | using) [only] <objects>", FormTeam
)
grammar.add("action", "(organize | put | move | place) <objects> (in | into) (a new | 1 | a single) team", FormTeam)
grammar.table("predicate", {"(form | become) a new team": FormTeam(HOLE)})

# Going home, and going back

grammar.table(
    "predicate",
    {
        "become [a] standby team | (return | is returned | go back) to (its | their) [controller "
        "| owner] village [as a team]": StandBy(HOLE, together=True),
    },
)
grammar.table(
    "former_place",
    {
        "[back] to (its | their | the) (original | former | previous) team": Rejoin(HOLE),
        "[back] to the team (it | they) (was in | came from)": Rejoin(HOLE),
        "[back] to (its | their | the) (original | former | previous) (position [in (its | their "
        "| the) [original] team]"
        " | team (and | in) [its | their | the] [original | same] position)": Rejoin(HOLE, places=True),
    },
)
grammar.same("destination", "<former_place>")
grammar.same("predicate", "(return | go) <former_place>")

# Places in a Team

grammar.table(
    "predicate",
    {"become the head ninja [(of | in) (its | their | the | that) team]": JoinTeam(HOLE, TeamOf(HOLE), "head")},
)
grammar.add(
    "predicate",
    "become (a | the) {head | back} ninja (of | in) <team>",
    lambda place, team: JoinTeam(HOLE, team, place),
)
grammar.add("predicate", "join <team> [<position>]", lambda team, place: JoinTeam(HOLE, team, place or "any"))
grammar.add(
    "action",
    "make <objects> (a | the) {head | back} ninja (of | in) <team>",
    lambda ninjas, place, team: JoinTeam(ninjas, team, place),
)
grammar.add(
    "action", "make <objects> the head ninja", lambda ninja: filled(JoinTeam(HOLE, TeamOf(HOLE), "head"), ninja)
)
grammar.add(
    "action",
    "(add <objects> to | have <objects> join) <team> [<position>]",
    lambda one, other, team, place: JoinTeam(one or other, team, place or "any"),
)
grammar.add("action", "change the head ninja (of | in) <objects>", ChangeHead)
grammar.add(
    "action",
    "(designate (a | the) [new] | (choose | select) (a | the) new) head ninja (of | in | for) <objects>",
    lambda teams: Rearrange(teams, heads=True),
)
grammar.add(
    "action",
    "((rearrange | reorder) [the (position | order) of] | reorganize the position of | change the order of "
    "| choose new position for) <objects> [[in] any (way | order) you like]",
    Rearrange,
)
grammar.add(
    "action",
    "(switch | exchange | swap | change) <owner> (position | place) with [that of] <objects>",
    lambda one, other: SwapPlaces(any_of(Mention(one), other)),
)
grammar.add(
    "predicate",
    "(switch | exchange | swap | change | trade) (position | place) with <objects>",
    lambda other: SwapPlaces(any_of(HOLE, other)),
)


grammar.add(
    "action",
    "(switch | swap) <objects> (with | and) <objects>",
    lambda one, other: SwapPlaces(any_of(one, other)) if {HEAD, BACK} & {*walk((one, other))} else None,
)
