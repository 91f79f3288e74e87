"""Further rules about Teams, and about the Damage of their battles."""

from ......model.amounts import Amount, Number
from ......model.effects import Effect
from ......model.filters import AllOf, Filter, Not, all_of
from ....effects.flow import in_order
from ....language.battles import (
    BE_BLOCKED,
    BLOCK,
    LargeTeam,
    NoDamage,
    Sending,
    TeamSize,
)
from ....language.continuous import Protection
from ....language.filters import NINJA, TeamOf
from ....language.vocabulary import TEAM_SIZE
from ...binding.placeholders import Continuous, described, has
from ...grammar import grammar
from ..templates import HOLE, all_about_battles, filled, mark
from ..things.nouns import NINJAS
from .battles import contributes

ANY_SIZE = Number(99)


def sized(teams: Filter, most: Amount) -> Effect | None:
    """Limit the size of some Teams. The words describe the Teams that are being formed, not those that stand."""
    teams, bound, kinds = described(teams), [], []
    for part in teams.parts if isinstance(teams, AllOf) else (teams,):
        match part:
            case TeamOf(ninjas, False):
                bound.append(ninjas)
            case Not(TeamOf(AllOf((*_, Not(kind))), False)):
                kinds.append(kind)
            case _ if has(part, TeamOf):
                return None
            case _:
                bound.append(part)
    if not kinds:
        return Continuous(TeamSize(all_of(*bound), most))
    large = isinstance(most, Number) and most.value > TEAM_SIZE
    return Continuous(LargeTeam(all_of(*bound, *kinds), most, all_of(NINJAS, *kinds))) if large else None


grammar.table(
    "prohibited",
    {
        "(give | deal) [any] damage (during | due to) the showdown": Continuous(NoDamage(HOLE, NINJAS)),
        "(give | deal) [any] damage": in_order(
            Continuous(NoDamage(HOLE, NINJAS)), Continuous(Protection(NINJAS, "damaged", all_of(NINJA, HOLE)))
        ),
    },
)
grammar.add(
    "statement",
    "<statement> (during | in | at) the showdown",
    lambda effect: effect if all_about_battles(effect) else None,
    fallback=True,
)
grammar.table(
    "claim",
    {
        "no damage is (given | dealt | received) during the showdown": filled(mark("takes no showdown damage"), NINJAS),
        "skip the showdown": filled(mark("skips the showdown"), NINJAS),
    },
)
grammar.add(
    "predicate",
    "use (its | their) <team_value> [instead of [its | their] <team_value>] (when | in | for) calculating [the | its "
    "| their] team power",
    lambda value, usual: contributes(HOLE, value, usual),
)
grammar.add(
    "claim",
    "<team> can (have | include | contain) (up to <figure> ninja | any number of ninja | as many ninja [as you like])",
    lambda teams, most: sized(teams, most or ANY_SIZE),
)
grammar.add(
    "claim",
    "<team> (cannot (have | include | contain) more than | can only (have | include | contain) [up to]) <figure> ninja",
    sized,
)


_DUEL = in_order(*(Continuous(Sending(HOLE, "can only", (act,), "against", HOLE)) for act in (BLOCK, BE_BLOCKED)))
grammar.table(
    "predicate",
    {
        "can only be (opposed | blocked) by each other": _DUEL,
        "must oppose each other": in_order(_DUEL, mark("must be blocked")),
        "must be opposed": mark("must be blocked"),
    },
)
