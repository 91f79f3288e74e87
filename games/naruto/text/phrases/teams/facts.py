"""Facts about Teams: their size, their Power and who is in them."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Condition, Conjunction, Exists, Negation, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Belonging, Candidate, Filter, Not, all_of, any_of
from ....effects.choosing import PickTeam
from ....effects.flow import If, Instruction, steps_of
from ....language.facts import InPhase, Is, Teams
from ....language.filters import NINJA, PLAYERS, THIS, YOURS, Called, TeamOf
from ...binding.placeholders import (
    Continuous,
    Event,
    ImpliedNinja,
    It,
    Mention,
    TheTarget,
    anywhere,
    described,
    has,
    swapped,
)
from ...grammar import grammar
from ..templates import filled
from ..things.nouns import NINJAS, THEM
from ..timing.conditions import fits
from .naming import IN_A_MENTAL_BATTLE, holding


def measure(team: Filter, what: str) -> Amount:
    return Stat(what, described(team)) if what else Count(described(team))


def _one_team(team: Filter) -> bool:
    return isinstance(team, TeamOf) and not has(team, PickTeam)


@grammar.rule("fact", "<team> have [a] <less> {ninja | team power | team mental power} than [that of] <team>")
def team_compares(team: Filter, comparison: str, what: str, other: Filter) -> Condition | None:
    """A Team that is not there is neither larger nor smaller."""
    stat = {"team power": "power", "team mental power": "mental"}.get(what, "")
    compared = Compare(measure(team, stat), comparison, measure(other, stat))
    return Conjunction((Exists(team), Exists(other), compared)) if _one_team(team) and _one_team(other) else None


grammar.add(
    "fact",
    "<team> have the same {number of ninja | team power | team mental power} as [that of] <team>",
    lambda team, what, other: team_compares(team, "=", what, other),
)
grammar.add(
    "fact",
    "<team> have (<bound> <team_number> | a <team_number> of <bound>)",
    lambda team, early, mental, also, late: (
        Compare(Stat("mental" if mental or also else "power", team), (early or late)[0] or "=", (early or late)[1])
        if _one_team(team)
        else None
    ),
)
grammar.add(
    "fact",
    "<team> is (the | {your}) only <teams>",
    lambda team, own, kind: (
        Conjunction((Is(team, kind), Compare(Teams(all_of(kind, YOURS if own else None)), "=", ONE)))
        if own or has(kind, Belonging)
        else None
    ),
)
grammar.add("fact", "there is <how_many> <teams>", lambda bound, teams: Compare(Teams(teams), *bound))
grammar.add(
    "fact",
    "<bound> [of] <teams> is (<situation> | <adjective> | <where>)",
    lambda bound, teams, *state: Compare(Teams(all_of(teams, *state)), bound[0] or ">=", bound[1]),
)
grammar.add(
    "measure",
    "<team> <team_number>",
    lambda team, mental: Stat("mental" if mental else "power", team) if _one_team(team) else None,
)
grammar.add(
    "measure",
    "(the <team_number> of <reference> | its <team_number>)",
    lambda mental, ninja, also: Stat("mental" if mental or also else "power", TeamOf(ninja or It())),
)


grammar.add(
    "measure",
    "the difference in <team_number> (between | of) <team> and <team>",
    lambda mental, *teams: Arithmetic(
        "greatest",
        tuple(
            Arithmetic("difference", tuple(measure(team, "mental" if mental else "power") for team in pair))
            for pair in (teams, teams[::-1])
        ),
    ),
)

# What a Team is made of

grammar.add(
    "fact",
    "it (have | include | contain) <how_many> ninja [in it]",
    lambda bound: Compare(Count(TeamOf(It())), *bound),
    fallback=True,
)
grammar.add(
    "fact",
    "<team> (consist | is made up | is composed) (of only | only of | entirely of) <group>",
    lambda team, kind: Negation(Is(described(team), Not(anywhere(kind)))) if has(kind, Called) else None,
)
grammar.add(
    "fact",
    "(every | each) <group> (have <qualities> | is <description>)",
    lambda ninjas, one, other: (
        Negation(Is(ninjas, Not(one or other))) if has(ninjas, TeamOf) else _all_in_target(ninjas, one or other)
    ),
)
grammar.add(
    "company",
    "(<reference> | [your] <names>) and <some>",
    lambda one, names, other: (one or all_of(NINJAS, YOURS, any_of(*map(Called, names))), other),
)
grammar.same("company", "both <company>")


def _together(company: tuple[Filter, Filter]) -> Filter:
    one, other = company
    return all_of(one, Where(Exists(all_of(TeamOf(Candidate()), Not(Candidate()), other))))


@grammar.rule("in_company", "<company> is [<in_battle>] (in the same team | together)")
def in_one_team(company: tuple[Filter, Filter], state: Filter | None) -> Filter:
    return all_of(NINJAS, any_of(_together(company), _together(company[::-1])), state)


grammar.add("fact", "<in_company>", lambda both: Exists(Mention(both)))
grammar.add(
    "claim",
    "(while | as long as) <in_company> , (that | their) team <predicates>",
    lambda both, template: None if has(template, Instruction) else filled(template, TeamOf(both)),
)
grammar.add(
    "event",
    "<company> is sent [out] to <battle_verb> (in the same team | together)",
    lambda company, acts: Event(tuple(f"{act}s" for act in acts), _together(company)),
)


grammar.add(
    "fact",
    "<aimed> ((only (have | include) | (have | include) only | consist (of only | only of)) <group>)",
    lambda team, kind: (
        Compare(Count(all_of(team, Not(anywhere(kind)))), "=", ZERO)
        if has(kind, Called) and NINJA in walk(kind)
        else None
    ),
    preferred=True,
)
grammar.add(
    "fact",
    "<reference> is (in the same team | together in a team)",
    lambda ninjas: (
        Conjunction((Compare(Teams(Mention(ninjas)), "=", ONE), Compare(Count(all_of(NINJAS, ninjas)), ">", ONE)))
        if has(ninjas, TheTarget) or ninjas == THEM
        else None
    ),
    preferred=True,
)


grammar.add(
    "claim",
    "<company> <predicates> while they is in the same team",
    lambda company, template: None if has(template, Instruction) else filled(template, in_one_team(company, None)),
)
grammar.add(
    "fact",
    "<team> (perform | have) a mental power battle",
    lambda team: (
        Conjunction((InPhase(PLAYERS, ("showdown",)), Is(team, IN_A_MENTAL_BATTLE))) if team == TeamOf(THIS) else None
    ),
)


@grammar.rule("claim", "(in | during) [a | any] mental power battle , <statement>")
def in_mental_battles(effect: Effect) -> Effect | None:
    """Only a Ninja's standing text can wait for the Showdown like this."""
    standing = all(isinstance(step, Continuous) and not step.during for step in steps_of(effect))
    now = Conjunction((InPhase(PLAYERS, ("showdown",)), Is(THIS, IN_A_MENTAL_BATTLE)))
    return If(now, effect) if standing and THIS in walk(effect) else None


grammar.add("clause", "<statement> (in | during) [a | any] mental power battle", in_mental_battles, fallback=True)


def _all_in_target(ninjas: Filter, quality: Filter) -> Condition | None:
    return Compare(Count(all_of(ninjas, Not(quality))), "=", ZERO) if has(ninjas, TheTarget) else None


grammar.add(
    "fact",
    "(a | any | 1) [of] <teams> (have | include | contain) <how_many> <group> [in it]",
    lambda teams, bound, kind: Exists(Mention(all_of(teams, holding(kind, bound)))),
    preferred=True,
)
grammar.add(
    "fact",
    "[your] <names> is [{not}] in the same team",
    lambda names, denied: fits(ImpliedNinja(), denied, TeamOf(all_of(NINJAS, any_of(*map(Called, names))))),
)


grammar.add(
    "fact",
    "<aimed> (have | include | contain) <how_many> ninja [in it]",
    lambda team, bound: Compare(Count(TeamOf(team)), *bound),
    preferred=True,
)


def _about_that_team(teams: Filter, state: Filter, effect: Effect) -> Effect | None:
    """A standing rule is about every Team that fits, so "that Team" is each of those."""
    steps = steps_of(effect)
    if TeamOf(It()) not in walk(effect) or not all(isinstance(step, Continuous) and not step.during for step in steps):
        return None
    return None if has(state, PickTeam, It) else swapped(effect, TeamOf(It()), all_of(teams, state))


grammar.add("claim", "while [a | any | 1 of] <teams> is <description> , <statement>", _about_that_team)
