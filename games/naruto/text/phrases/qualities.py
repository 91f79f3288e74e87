"""What follows a noun to narrow it, and what a Jutsu can require of its user."""

from .....model.amounts import ONE, ZERO, Amount, Stat
from .....model.conditions import Compare, Where
from .....model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from ...language.facts import Coins
from ...language.filters import (
    AsNamed,
    Linked,
    Measured,
    NameIncludes,
    Sharing,
    TeamOf,
)
from ..drafts import (
    SameTeam,
    anywhere,
    joined,
)
from ..grammar import grammar
from .nouns import OPPOSED
from .numbers import Bound, stat_or_amount


@grammar.rule("quality", "[a | the] <stat> [of | that is] <bound>")
def measured(stat: str, bound: Bound) -> Filter:
    return Measured(stat, bound[0] or "=", bound[1])


grammar.same("modifier", "(with | (that | which | who) have) <qualities>", "[(that | which | who) is] <situation>")
grammar.same("modifier", "(that | which | who) is [a] <adjective>")
grammar.add("modifier", "(without | (that | which) do not have) <qualities>", Not)
grammar.add("modifier", "<player> control", lambda players: Belonging("controller", players))
grammar.add("modifier", "<player> own", lambda players: Belonging("owner", players))
grammar.add("modifier", "named <names>", lambda names: any_of(*(Tagged(f"name:{name}") for name in names)))
grammar.add("modifier", "[,] (besides | other than | except [for] | excluding) <some>", Not)
grammar.add("modifier", ", including this ninja ,", lambda: ANYTHING)
grammar.add("modifier", "used by <some>", lambda users: Linked("user", users))
grammar.add("modifier", "[that] <reference> use", lambda users: Linked("user", users))
grammar.add("modifier", "((that | which) target | targeting) <some>", lambda targets: Linked("targets", targets))
grammar.add("modifier", "(that | which) share (a | at least 1 | 1 or more) {name | symbol} with <some>", Sharing)
grammar.add("modifier", "(that | which) include <name> in (its | their) name", NameIncludes)
grammar.add(
    "modifier", "(that | which) do not include <name> in (its | their) name", lambda word: Not(NameIncludes(word))
)
grammar.add("modifier", "(that | which) require <bound> jutsu cost", lambda bound: measured("cost", bound))

grammar.add("modifier", "whose <stat> [is] <bound>", lambda stat, bound: measured(stat, bound))
grammar.table("modifier", {"that was (put in play | deployed) [during] this turn": Tagged("arrived:this turn")})

grammar.add(
    "situation", "(battling [against] | opposing | opposed by) <some>", lambda ninjas: TeamOf(ninjas, opposing=True)
)
grammar.same("situation", "(in | of) <team>")
grammar.add("situation", "in the same team (as | with) <some>", TeamOf)
grammar.add("situation", "<situation> (or | and) <situation>", joined)
grammar.table(
    "situation",
    {
        "in the same team": SameTeam(),
        "in a team (by itself | with only 1 ninja)": Tagged("team:alone"),
        "battling as (a | the) attacker": all_of(OPPOSED, Tagged("side:attacking")),
        "battling as (a | the) blocker": Tagged("side:blocking"),
    },
)


@grammar.rule("quality", "[a] <stat> [that is] <comparison> <compared>")
def compared(stat: str, comparison: str, other: Amount | Filter) -> Filter:
    return Measured(stat, comparison, stat_or_amount(stat, other))


@grammar.rule("quality", "<how_many> [<coin_kind>] (coin | counter) [on (it | them)]")
def with_coins(bound: Bound, kind: str | None) -> Filter:
    return Where(Compare(Coins(kind or "", Candidate()), *bound))


@grammar.rule("quality", "the {lowest | highest} <stat> in its team")
def extreme_in_team(end: str, stat: str) -> Filter:
    extreme = Stat(stat, TeamOf(Candidate()), "least" if end == "lowest" else "greatest")
    return Where(Compare(Stat(stat, Candidate()), "=", extreme))


grammar.add("quality", "<bound> <stat>", lambda bound, stat: measured(stat, bound))
grammar.add(
    "quality", "[a] <less> <stat> (than | then) <compared>", lambda less, stat, other: compared(stat, less, other)
)
grammar.add("quality", "the same <stat> as <compared>", lambda stat, other: compared(stat, "=", other))
grammar.add(
    "quality", "[a | the] <names> [combat] attribute", lambda names: any_of(*(Tagged(f"attribute:{n}") for n in names))
)
grammar.add("quality", "[a] non <name> [combat] attribute", lambda name: Not(Tagged(f"attribute:{name}")))
grammar.add("quality", "[a | the] <any_symbol> symbol", lambda symbol: Tagged(f"symbol:{symbol}"))
grammar.add("quality", "<name> in (its | their) name", NameIncludes)
grammar.add("quality", "requirement : <name>", lambda name: Tagged(f"requires:{name}"))
grammar.add("quality", "<name> in (its | their) requirement", lambda name: Tagged(f"requires:{name}"))
grammar.same("quality", "[a | the] <called> [characteristic]")
grammar.add("quality", "<how_many> symbol", lambda bound: Measured("symbols", *bound))
grammar.add(
    "quality",
    "[<how_many>] specific symbol in (its | their) [jutsu] cost",
    lambda bound: Measured("cost_symbols", *(bound or (">=", ONE))),
)
grammar.add("quality", "the same {name | symbol} as <some>", Sharing)
grammar.table(
    "quality",
    {
        "[a] effect text": Not(Tagged("text:none")),
        "no effect text": Tagged("text:none"),
        "negated effect text": Tagged("text:negated"),
        "the (named | selected | chosen | designated) symbol": AsNamed("symbol"),
        "target : user": Tagged("aim:user"),
        "mental power": Measured("mental", ">", ZERO),
    },
)
grammar.same("qualities", "<quality>")
grammar.add("qualities", "<qualities> (or | and/or) <quality>", any_of)
grammar.add("qualities", "<qualities> (and | +) <quality>", all_of)

# One of a Jutsu's Requirements

grammar.same("requirement", "<quality>", "[a | 1] <adjective>")
grammar.add("requirement", "[a | 1] <group>", anywhere)
