"""Rules for organizing Teams."""

from ......model.amounts import ONE, Amount, Number
from ......model.effects import Effect
from ......model.filters import ANYTHING, Filter, Not, all_of
from ....language.battles import ORGANIZE, FixedTeams, LargeTeam, Sending, TeamSize, Uncounted
from ....language.filters import NINJA, PLAYERS, THIS, Called, TeamOf
from ....language.vocabulary import TEAM_SIZE
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    Other,
    described,
    has,
    swapped,
)
from ...grammar import grammar
from ..standing.battles import sending
from ..standing.showdown import sized
from ..templates import HOLE, filled, mark
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from .naming import of_players

Shape = tuple[Bound, Filter | None]  # how many Ninjas a Team has, and what they all are
_ANY_NINJA = all_of(DefaultArea("play"), NINJA)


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
    ninjas = ninjas.ninjas if isinstance(ninjas, TeamOf) and not ninjas.opposing else ninjas
    if has(ninjas, TeamOf):
        return None  # that would describe the Teams as they stand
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
    sized,
)
grammar.add(
    "claim",
    "no <teams> can (have | include | contain) more than <figure> ninja",
    sized,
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


grammar.add(
    "claim",
    "<player> cannot organize <some> (in | into) [a | any] team [with [any] other ninja]",
    lambda _, ninjas: filled(mark("cannot join a team"), ninjas),
)
grammar.add(
    "claim",
    "(up to <figure> <group> can be [organized | included] | you can (organize | include "
    "| have) up to <figure> <group>) (in | into) <team>",
    lambda one, kind, other, also, team: _beside(team, one or other, kind or also),
    preferred=True,
)


def _beside(team: Filter, count: Amount, kind: Filter) -> Effect | None:
    """So many of a kind may join one Ninja."""
    if not (team == TeamOf(THIS) and isinstance(count, Number) and count.value >= TEAM_SIZE and has(kind, Called)):
        return None
    return Continuous(LargeTeam(THIS, Number(count.value + 1), all_of(NINJAS, swapped(kind, Not(Other()), ANYTHING))))
