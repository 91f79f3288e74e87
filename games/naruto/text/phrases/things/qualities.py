"""What follows a noun to narrow it, and what a Jutsu can require of its user."""

import re

from ......model.amounts import ONE, ZERO, Amount, Count, Number, Stat
from ......model.conditions import Compare, Exists, Where
from ......model.filters import ANYTHING, AllOf, Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from ....effects.choosing import PickTeam
from ....language.facts import Coins, DistinctCount, NamedNumber
from ....language.filters import (
    INJURED,
    NINJA,
    OPPONENT,
    YOU,
    AsNamed,
    Called,
    Fought,
    Linked,
    Measured,
    NameIncludes,
    Parity,
    Sharing,
    TeamOf,
)
from ....language.tags import (
    ARRIVED_THIS_TURN,
    SIDE_ATTACKING,
    SIDE_BLOCKING,
    STATUS_HEALTHY,
    TEAM_ALONE,
    TEXT_NEGATED,
    TEXT_NONE,
)
from ....language.vocabulary import canonical
from ...binding.placeholders import Ambiguous, ImpliedNinja, It, Other, SameTeam, anywhere, has, joined, located
from ...grammar import grammar
from .nouns import NINJAS, OPPOSED
from .numbers import Bound, stat_or_amount


def name_includes(words: tuple[str, ...]) -> Filter:
    return any_of(*map(NameIncludes, words))


def requiring(names: tuple[str, ...]) -> Filter:
    return any_of(*(Tagged(f"requires:{name}") for name in names))


def target_line_tag(line: str) -> str:
    """Return the tag of the cards with a Target line, in the one form that early and late sets share."""
    words = re.sub(r" card\b| being (?:used|played)| on the chain", "", canonical(line))
    return "aim:" + words.replace("battling against", "opposing")


def lacking(quality: Filter) -> Filter:
    return quality.part if isinstance(quality, Not) else Not(quality)


@grammar.rule("quality", "[a | the] <stat> [of | that is | :] <bound>")
def measured(stat: str, bound: Bound) -> Filter:
    return Measured(stat, bound[0] or "=", bound[1])


grammar.same("modifier", "(with | (that | which | who) have) <qualities>", "[(that | which | who) is] <situation>")
grammar.same("modifier", "(that | which | who) is [a] <adjective>")
grammar.add(
    "modifier",
    "(without | (that | which | who) do not have | with no) <qualities>",
    lambda quality: Ambiguous() if isinstance(quality, AllOf) else lacking(quality),  # neither, or not both
)
grammar.add("modifier", "[that] <player> control", lambda players: Belonging("controller", players))
grammar.add("modifier", "[that] <player> have", lambda players: Belonging("controller", players))
grammar.add("modifier", "controlled by <player>", lambda players: Belonging("controller", players))
grammar.add("modifier", "<player> do not control", lambda players: Not(Belonging("controller", players)))
grammar.add("modifier", "(that | which | who) is not [a] <adjective>", Not)
grammar.add("modifier", "of the (named | selected | chosen | designated) [card] type", lambda: AsNamed("type"))
grammar.add("modifier", "<player> own", lambda players: Belonging("owner", players))
grammar.add("modifier", "named <names>", lambda names: any_of(*(Called(name, name_only=True) for name in names)))
grammar.add(
    "modifier", "[,] (besides | other than | except [for] | excluding) <some>", lambda cards: Not(anywhere(cards))
)
grammar.add("modifier", ", including this ninja ,", lambda: ANYTHING)
grammar.add("modifier", "[(that | which) is] used by <some>", lambda users: Linked("user", users))
grammar.add("modifier", "[that] <reference> use", lambda users: Linked("user", users))
grammar.add("modifier", "((that | which) target | targeting) <some>", lambda targets: Linked("targets", targets))
grammar.table("feature", {"[printed] name": "name", "symbol": "symbol", "combat attribute": "attribute"})
grammar.add(
    "modifier",
    "((that | which) share | sharing) (a | at least 1 | 1 or more | the same) <feature> (with | as) <some>",
    Sharing,
)
grammar.add("modifier", "(that | which) include <names> in (its | their) name", name_includes)
grammar.add(
    "modifier", "(that | which) do not include <names> in (its | their) name", lambda words: Not(name_includes(words))
)
grammar.add("modifier", "(that | which) require <bound> jutsu cost", lambda bound: measured("cost", bound))

grammar.add(
    "modifier",
    "of <player>",
    lambda players: Belonging("controller", players) if players == OPPONENT else None,
    fallback=True,
)
grammar.add(
    "modifier",
    "(that | which) target <some> and have <qualities>",
    lambda targets, quality: all_of(Linked("targets", targets), quality),
)
grammar.add(
    "modifier",
    "(with | (that | which | who) have) <qualities> and (without | do not have) <qualities>",
    lambda one, other: all_of(one, lacking(other)),
)
grammar.add(
    "modifier", "(that | which) (include | list) <names> [combat attribute] in (its | their) requirement", requiring
)
grammar.add("modifier", "(that | which) require <names> [combat attribute]", requiring)
grammar.add(
    "modifier",
    "(that | which | who) is not <situation>",
    lambda situation: None if has(situation, PickTeam, SameTeam) else Not(situation),
)
grammar.table("stat", {"entrance": "entrance"})
grammar.add("modifier", "whose name (include | contain) <names>", name_includes)
grammar.add("modifier", "whose <feature> is the same as [that of] <some>", Sharing)
grammar.add("modifier", "whose <stat> [is] <bound>", measured)
grammar.add(
    "modifier",
    "(that | which | who) ([just] battled | battle) [against] <some> [[,] [during] (this | the | that) turn [,]]",
    Fought,
)
grammar.add(
    "quality",
    "[a] <stat> of <figure> or <figure>",
    lambda stat, *sizes: any_of(*(Measured(stat, "=", size) for size in sizes)),
)
grammar.table(
    "modifier",
    {
        "that was ((put in play | deployed) [during] this turn | just (put in play | deployed))": Tagged(
            ARRIVED_THIS_TURN
        )
    },
)

grammar.add(
    "situation", "(battling [against] | opposing | opposed by) <some>", lambda ninjas: TeamOf(ninjas, opposing=True)
)
grammar.add("situation", "in a <teams>", lambda teams: None if teams == NINJAS else teams)
grammar.same("situation", "(in | of) <team> [[,] including (the user | this ninja)]")


@grammar.rule("situation", "in (the same team as | (a | the same) team with) <some>")
def beside(mates: Filter) -> Filter:
    """A Ninja is not its own teammate, even if it fits the description."""
    if not isinstance(mates, AllOf) or NINJA not in mates.parts or has(mates, Other):
        return TeamOf(mates)
    return all_of(TeamOf(mates), Where(Exists(all_of(TeamOf(Candidate()), Not(Candidate()), mates))))


grammar.add(
    "situation", "battling as (a | the) {head | back} ninja", lambda place: all_of(OPPOSED, Tagged(f"place:{place}"))
)


@grammar.rule(
    "situation",
    "{in the same team as | in the same team with | in a team with | battling against | "
    "opposing | opposed by} <bound> <group>",
)
def in_company(relation: str, bound: Bound, group: Filter) -> Filter | None:
    """The company that is counted does not include the Ninja itself."""
    if bound in (("", ONE), (">=", ONE)):
        return None
    company = all_of(TeamOf(Candidate(), opposing="team" not in relation), Not(Candidate()), group)
    return Where(Compare(Count(company), bound[0] or ">=", bound[1]))


grammar.add("situation", "battling <situation>", lambda situation: all_of(OPPOSED, situation), fallback=True)
grammar.add("situation", "<situation> or <situation>", joined)


@grammar.rule("situation", "<situation> and <situation>")
def in_both(one: Filter, other: Filter) -> Filter:
    """A Ninja can be beside one card and Battling another. Any other two places are for different cards."""
    teams = [part for part in (one, other) if isinstance(part, TeamOf)]
    at_once = teams[1:] and has(other, Called) and teams[0].opposing != teams[1].opposing
    return all_of(one, other) if at_once else joined(one, other)


grammar.table(
    "situation",
    {
        "in the same team": SameTeam(),
        "in a team (by itself | alone) | alone in (a | its) team": Tagged(TEAM_ALONE),
        "battling (by itself | alone)": all_of(OPPOSED, Tagged(TEAM_ALONE)),
        "[being] sent [out] to attack": Tagged(SIDE_ATTACKING),
        "[being] sent [out] to block": Tagged(SIDE_BLOCKING),
        "in injured status": INJURED,
        "in healthy status": Tagged(STATUS_HEALTHY),
        "battling as (a | the) attacker": all_of(OPPOSED, Tagged(SIDE_ATTACKING)),
        "battling as (a | the) blocker": Tagged(SIDE_BLOCKING),
    },
)


@grammar.rule("modifier", "whose <stat> is <comparison> <compared>")
@grammar.rule("quality", "[a] <stat> [that is] <comparison> <compared>")
def compared(stat: str, comparison: str, other: Amount | Filter) -> Filter:
    return Measured(stat, comparison, stat_or_amount(stat, other))


@grammar.rule("quality", "[<how_many>] <coins> [[on] (it | them)]")
def with_coins(bound: Bound | None, kind: str) -> Filter:
    return Where(Compare(Coins(kind, Candidate()), *(bound or (">=", ONE))))


@grammar.rule("group", "<group> with the {lowest | highest} <stat> [<where> | <modifier>]")
def extreme(group: Filter, end: str, stat: str, place: Filter | None, modifier: Filter | None) -> Filter:
    group = all_of(located(group, place) if place else group, modifier)
    return all_of(group, Measured(stat, "=", Stat(stat, group, "least" if end == "lowest" else "greatest")))


@grammar.rule("quality", "the {lowest | highest} <stat> in its team")
def extreme_in_team(end: str, stat: str) -> Filter:
    extreme = Stat(stat, TeamOf(Candidate()), "least" if end == "lowest" else "greatest")
    return Where(Compare(Stat(stat, Candidate()), "=", extreme))


grammar.add("quality", "[a] {odd | even} <stat>", lambda word, stat: Parity(stat, word == "odd"))
grammar.add("quality", "<bound> <stat>", lambda bound, stat: measured(stat, bound))
grammar.add(
    "quality", "[a] <less> <stat> (than | then) <compared>", lambda less, stat, other: compared(stat, less, other)
)
grammar.add("quality", "the same <stat> as <compared>", lambda stat, other: compared(stat, "=", other))
grammar.add(
    "quality", "[a | the] <names> [combat] attribute", lambda names: any_of(*(Tagged(f"attribute:{n}") for n in names))
)
grammar.add("quality", "[a] non <name> [combat] attribute", lambda name: Not(Tagged(f"attribute:{name}")))
grammar.add(
    "quality", "[a | the] <symbols> symbol", lambda symbols: any_of(*(Tagged(f"symbol:{one}") for one in symbols))
)
grammar.add("symbols", "<any_symbol>", lambda symbol: (symbol,))
grammar.add("symbols", "<symbols> (or | , | and/or) [a] <any_symbol>", lambda symbols, symbol: (*symbols, symbol))
grammar.add("quality", "<names> in (its | their) name", name_includes)
grammar.add("quality", "requirement : <name>", lambda name: Tagged(f"requires:{name}"))
grammar.add(
    "quality",
    "[a] <names> [combat attribute] (in (its | their) requirement | requirement)",
    requiring,
)
grammar.same("quality", "[a | the] <called> [characteristic]")
grammar.add("quality", "<how_many> symbol", lambda bound: Measured("symbols", *bound))
grammar.add(
    "quality",
    "[<how_many>] specific symbol [in (its | their | the) [jutsu] cost]",
    lambda bound: Measured("cost_symbols", *(bound or (">=", ONE))),
)
grammar.add("quality", "the same <feature> as [that of] <some>", Sharing)
grammar.add("quality", "a different <feature> (from | than) [that of] <some>", lambda *both: Not(Sharing(*both)))
grammar.table(
    "quality",
    {
        "[a] effect text": Not(Tagged(TEXT_NONE)),
        "no effect text": Tagged(TEXT_NONE),
        "negated effect text": Tagged(TEXT_NEGATED),
        "the (named | selected | chosen | designated) symbol": AsNamed("symbol"),
        "target : user": Tagged(target_line_tag("user")),
        "[a | any] combat attribute": Where(Compare(DistinctCount("attribute", Candidate()), ">=", ONE)),
        "mental power": Measured("mental", ">", ZERO),
    },
)
grammar.add("quality", "target : <name>", lambda words: Tagged(target_line_tag(words)))
grammar.add("modifier", "whose target is <name>", lambda words: Tagged(target_line_tag(words)))
grammar.same("qualities", "<quality>")
grammar.add("qualities", "<qualities> (or | and/or) <quality>", any_of)
# In "Haku with no coins and Zabuza", the last name begins a phrase of its own.
grammar.add(
    "qualities",
    "<qualities> (and | +) <quality>",
    lambda one, other: None if has(one, Coins) and isinstance(other, Called) else all_of(one, other),
)
grammar.same("qualities", "(both | either) <qualities>")

# One of a Jutsu's Requirements

grammar.same("requirement", "<quality>", "[a | 1] <adjective>")
grammar.add("requirement", "[a | 1] <group>", anywhere)


grammar.add("modifier", "(that | which) include the name <names>", name_includes)
grammar.add(
    "modifier",
    "(in | from) (another [of <whose>] | a different | <whose> other) team",
    lambda one, other: all_of(Not(TeamOf(ImpliedNinja())), (one or other) and Belonging("controller", one or other)),
)


grammar.add(
    "situation",
    "in (the same | a) team with only <group>",
    lambda kind: all_of(
        Not(Tagged(TEAM_ALONE)),
        Where(Compare(Count(all_of(TeamOf(Candidate()), Not(Candidate()), Not(anywhere(kind)))), "=", ZERO)),
    ),
)
grammar.add(
    "quality", "[a] <stat> (with | of | equal to) <as_named> number", lambda stat, _: Measured(stat, "=", NamedNumber())
)


grammar.add(
    "quality",
    "<less> <coins> [on (it | them)] than <reference>",
    lambda less, kind, other: Where(Compare(Coins(kind, Candidate()), less, Coins(kind, other))),
)


grammar.add(
    "situation",
    "in the same team (as | with) both <name> and <name>",
    lambda *names: all_of(*(TeamOf(all_of(NINJAS, Called(name))) for name in names)),
)
grammar.table("modifier", {"[,] of which you is the [original] owner [,]": Belonging("owner", YOU)})


grammar.add(
    "modifier",
    "(that | which) include <qualities>",
    lambda quality: None if has(quality, Called) else quality,
    fallback=True,
)


grammar.add(
    "modifier",
    "(that | which) share (a | at least 1 | 1 or more) <feature> with <reference> and have <qualities>",
    lambda feature, model, quality: all_of(Sharing(feature, model), quality),
)


grammar.add("quality", "the <nameable> [that] (you | they) (selected | named | chose)", AsNamed)


@grammar.rule(
    "situation",
    "{in the same team as | in the same team with | in a team with | battling against | opposing | opposed by} "
    "(a | 1) <group> and (another | a | 1) <group>",
)
def with_one_of_each(relation: str, one: Filter, other: Filter) -> Filter:
    mates = all_of(TeamOf(Candidate(), opposing="team" not in relation), Not(Candidate()))
    wanted = ((one, ONE), (other, ONE), (any_of(one, other), Number(2)))
    return all_of(*(Where(Compare(Count(all_of(mates, kind)), ">=", least)) for kind, least in wanted))


grammar.add(
    "quality",
    "<reference> {combat attribute | name}",
    lambda model, word: None if model == It() else Sharing(word.split()[-1], model),  # a repair can supply an "it"
    fallback=True,
)
grammar.add(
    "quality", "(its | their) {combat attribute | name}", lambda word: Sharing(word.split()[-1], It()), fallback=True
)
