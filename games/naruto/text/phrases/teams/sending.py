"""Sending Teams out and blocking: further rules for it, and it as an event."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Number
from ......model.conditions import Compare, Condition, Conjunction, Negation, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, all_of
from ....effects.choosing import Pick
from ....effects.flow import If, in_order, steps_of
from ....language.battles import (
    BATTLE,
    BE_BLOCKED,
    BLOCK,
    BattleRule,
    BlocksSeveral,
    BonusPerMember,
    Sending,
    TeamLimit,
    TeamPowerChange,
    Unbarred,
)
from ....language.continuous import Modification
from ....language.facts import Is, Teams
from ....language.filters import BATTLEFIELD, PLAYERS, THIS, USER, YOU, Happened, Teamwise
from ....state.sending import SENDING_MARKS
from ...binding.placeholders import Continuous, DefaultArea, Delayed, Event, SameTeam, described, has, swapped, theirs
from ...grammar import grammar
from ..standing.battles import players_send, sending
from ..standing.showdown import ANY_SIZE
from ..standing.turns import capped, toll
from ..templates import HOLE, filled, lasting, mark
from ..things.nouns import NINJAS, OPPOSED
from ..things.numbers import Bound
from ..timing.conditions import fits
from .naming import ATTACKING, holding

# How many Teams

grammar.add("how_many_teams", "[up to | only | no more than | a maximum of] <figure> team", lambda most: (most, False))
grammar.add("how_many_teams", "[up to] <number> (additional | more | extra) team", lambda more: (more, True))
grammar.table(
    "how_many_teams", {"(any number of | as many | more than 3) team [as (you | they) like]": (ANY_SIZE, False)}
)
grammar.add(
    "claim",
    "<player> can [only] send [out] <how_many_teams> [out] to <battle_verb> [(each | per) turn]",
    lambda players, limit, acts: Continuous(TeamLimit(players, acts, *limit)),
)
grammar.add(
    "claim",
    "<player> can [only] <battle_verb> with <how_many_teams> [(each | per) turn]",
    lambda players, acts, limit: Continuous(TeamLimit(players, acts, *limit)),
)
grammar.add(
    "claim",
    "<player> cannot (send [out] <bound> team [out] to <battle_verb> | <battle_verb> with <bound> team) [(each "
    "| per) turn]",
    lambda players, early, one, other, late: _fewer_than(players, one or other, early or late),
)
grammar.add(
    "claim",
    "(only | no more than | up to) <figure> [of <whose>] team can (be sent [out] to <battle_verb> "
    "| <battle_verb>) [(each | per) turn]",
    lambda most, players, one, other: Continuous(TeamLimit(players or PLAYERS, one or other, most)),
)


def _fewer_than(players: Filter, acts: tuple[str, ...], bound: Bound) -> Effect | None:
    comparison, size = bound
    if comparison not in (">", ">=") or not isinstance(size, Number):
        return None
    return Continuous(TeamLimit(players, acts, Number(size.value - (comparison == ">="))))


grammar.add(
    "predicate",
    "can [be sent [out] to] block ([up to] <figure> | any number of) [[of] <whose>] [attacking] team [at once "
    "| at the same time]",
    lambda most, _: Continuous(BlocksSeveral(HOLE, most or ANY_SIZE)) if most != ONE else None,
)

# Who goes, and how

grammar.add(
    "statement",
    "no <group> can <prohibited> [<duration>]",
    lambda ninjas, ban, during: lasting(filled(ban, ninjas), during),
)
grammar.add(
    "prohibited",
    "<sending> without <some> [in (the same | its | their) team]",
    lambda acts, mates: (
        sending("can only", acts, ("with", swapped(mates, SameTeam(), ANYTHING))) if {*acts} <= {*BATTLE} else None
    ),
)
grammar.add("prohibited", "be sent out <manner>", lambda how: sending("cannot", BATTLE, how))
grammar.add("predicate", "can only be sent out <manner>", lambda how: sending("can only", BATTLE, how))
grammar.table("manner", {"in a team (by itself | alone | of its own) | as a team of 1": ("alone", ANYTHING)})
grammar.table("predicate", {"can only be (a | the) head ninja": sending("can only", BATTLE, ("head", ANYTHING))})
grammar.table("predicate", {"can only be a back ninja": sending("can only", BATTLE, ("back", ANYTHING))})
grammar.table("prohibited", {"(be | become) a back ninja": sending("cannot", BATTLE, ("back", ANYTHING))})
grammar.table("prohibited", {"be sent out": mark("cannot be sent out to battle")})
grammar.table(
    "as_head",
    {"must (be | be sent [out] as) (a | the) head ninja [(of | in) (its | their | the) team] [[,] if possible]": True},
)


def _leads(ninjas: Filter, acts: tuple[str, ...], during: str | None = None) -> Effect:
    return Continuous(Sending(ninjas, "would", acts, "head"), during or "")


grammar.add(
    "predicate",
    "<as_head> [(when | if | whenever) (it | its team) is sent [out] to <battle_verb>]",
    lambda _, acts: _leads(HOLE, acts or BATTLE),
)
grammar.add(
    "claim",
    "(if | when | whenever) <some> is sent [out] to <battle_verb> [<duration>] , it <as_head>",
    lambda ninjas, acts, during, _: _leads(ninjas, acts, during),
)
grammar.add(
    "claim",
    "<player> (can | must) send [out] only <things> [out] to <battle_verb> [[,] if possible]",
    lambda players, ninjas, acts: players_send(players, "can only", ninjas, acts) if not has(ninjas, Pick) else None,
)
grammar.add(
    "claim",
    "only <some> can <battle_verb>",
    lambda ninjas, acts: Continuous(Sending(all_of(NINJAS, Not(ninjas)), "cannot", acts)),
)

grammar.add(
    "predicate",
    "must [be sent [out] to] <battle_verb> [[during] (each | every) turn | during each of (your "
    "| their) turn] [[,] if possible]",
    lambda acts: Continuous(Sending(HOLE, "must", acts)),
)
grammar.table(
    "prohibited", {"(be | become) (a | the) head ninja (of | in) (a | any | its) team": mark("cannot be a head ninja")}
)
grammar.add(
    "predicate",
    "can (be sent [out] to <battle_verb> | <battle_verb>) [<duration>] (regardless of [any] [other] effect "
    "| even if (a | another) effect (say | prevent) (it | they | them) [cannot] | even if (it "
    "| they) cannot [be sent out [to (battle | attack | block)]] (due to | by) [other] effect)",
    lambda one, other, during: Continuous(Unbarred(HOLE, one or other), during or ""),
)
grammar.add(
    "claim",
    "<earlier> cannot <sending> [<duration>] unless (your opponent | <payer>) <action>",
    lambda ninjas, acts, during, _, price: (
        (rule := toll(ninjas, acts, price)) and lasting(rule, during) if {*acts} <= {*BATTLE} else None
    ),
)

# Who blocks whom

grammar.add(
    "claim",
    "only <some> can [be sent [out] to] (block | oppose) <some>",
    lambda blockers, attackers: Continuous(Sending(attackers, "can only", (BE_BLOCKED,), "against", blockers)),
)
grammar.add(
    "claim",
    "<player> {must | cannot | can only} block <some> with <some> [[,] if possible]",
    lambda players, modal, attackers, blockers: Continuous(
        Sending(attackers, modal, (BE_BLOCKED,), "against", theirs(blockers, players))
    ),
)
grammar.add(
    "claim",
    "<player> {must | cannot | can only} send [out] <some> [out] to block <some> [[,] if possible]",
    lambda players, modal, blockers, attackers: Continuous(
        Sending(attackers, modal, (BE_BLOCKED,), "against", theirs(blockers, players))
    ),
)
grammar.table("sending", {"oppose": (BLOCK,)})
grammar.add(
    "claim",
    "<player> must <action> [in order] to block <some>",
    lambda players, price, attackers: None if players == YOU else toll(attackers, (BE_BLOCKED,), price),
)
grammar.add(
    "claim",
    "<some> cannot be (blocked | opposed) unless (your opponent | the blocker) <action>",
    lambda attackers, price: toll(attackers, (BE_BLOCKED,), price),
)


@grammar.rule("predicate", "<predicate> (if | when) (it | they) (attack | is sent [out] to attack)")
def if_it_attacks(effect: Effect) -> Effect | None:
    """Only a Ninja that attacks can be blocked, so the condition adds nothing."""
    rules = as_sending_rules(effect)
    about = [node.acts for node in walk(rules) if isinstance(node, Sending)]
    return rules if about and all(acts == (BE_BLOCKED,) for acts in about) else None


def as_sending_rules(effect: Effect) -> Effect | None:
    """Return some continuous text with its marks written as rules, if all of it is about Teams and battles."""
    rules: list[Effect] = []
    for step in steps_of(effect):
        if not isinstance(step, Continuous):
            return None
        rule = step.continuous
        if isinstance(rule, Modification) and all(change.value in SENDING_MARKS for change in rule.changes):
            marks = (SENDING_MARKS[str(change.value)] for change in rule.changes)
            rules += [Continuous(Sending(rule.objects, *terms), step.during) for terms in marks]
        elif Continuous(rule) == filled(mark("cannot win battle rewards"), rule.objects):
            rules.append(
                replace(
                    cast(Continuous, capped(rule.objects, "given Battle Rewards in battle", ZERO)), during=step.during
                )
            )
        elif isinstance(rule, BattleRule):
            rules.append(step)
        else:
            return None
    return in_order(*rules) if rules else None


@grammar.rule("claim", "<team> <predicates> when (it | they) <occasion>")
def when_in_battle(teams: Filter, template: Effect, occasion: Filter) -> Effect | None:
    """A rule for the Showdown holds for as long as the Team is out."""
    rules = [step.continuous if isinstance(step, Continuous) else None for step in steps_of(template)]
    of_power = all(isinstance(rule, TeamPowerChange | BonusPerMember) for rule in rules)
    return filled(template, all_of(described(teams), occasion)) if of_power else None


grammar.add(
    "predicate",
    "can (be sent [out] to <battle_verb> | <battle_verb>) even if (it | they) (include "
    "| have) [a] ninja that cannot be sent out [to (battle | attack | block)]",
    lambda one, other: Continuous(Unbarred(HOLE, one or other)),
)

# As events and as past facts


def _sent_at_least(count: int, acts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"sends out team {count} to {act}" for act in acts)


Sent = tuple[Bound, tuple[str, ...]]
grammar.add("sends_teams", "send [out] <how_many> team [out] to <battle_verb>", lambda *both: both)
grammar.add("sends_teams", "{attack | block} with <how_many> team", lambda verb, bound: (bound, (verb,)))
grammar.add("sent_teams", "sent [out] <how_many> team [out] to <battle_verb>", lambda *both: both)
grammar.add("sent_teams", "{attacked | blocked} with <how_many> team", lambda verb, bound: (bound, (verb[:-2],)))


@grammar.rule("event", "<somebody> <sends_teams>")
def sends_several(players: Filter, sent: Sent) -> Event | None:
    """Every Team is on the Battlefield before the first is announced. With no Team, nothing is."""
    (comparison, size), acts = sent
    if size == ZERO or "<" in comparison:
        return None
    count = Teams(all_of(BATTLEFIELD, Belonging("controller", Candidate())))
    return Event(_sent_at_least(1, acts), all_of(players, Where(Compare(count, comparison, size))))


@grammar.rule("fact", "<player> [have] [{not}] <sent_teams> <so_far>", "<player> did {not} <sends_teams> <so_far>")
def sent_several(players: Filter, denied: str | None, sent: Sent, _: bool) -> Condition | None:
    (comparison, size), acts = sent
    if not isinstance(size, Number):
        return None
    enough, more = (Happened(_sent_at_least(size.value + step, acts)) for step in (0, 1))
    exactly = all_of(enough if size.value else None, Not(more))
    state = {">=": enough, ">": more, "<": Not(enough), "<=": Not(more), "=": exactly}[comparison]
    return fits(players, denied, state)


grammar.add(
    "event",
    "<somebody> send [out] <some> [out] to <battle_verb>",
    lambda players, ninjas, acts: (
        Event(tuple(f"{act}s" for act in acts), all_of(theirs(ninjas, players), Belonging("controller", players)))
        if ninjas == THIS or DefaultArea("play") in walk(ninjas)
        else None
    ),
    fallback=True,
)


def _met(ninjas: Filter, event: str) -> Event:
    """A description that is not one of Ninjas is one of Teams."""
    each = ninjas in (THIS, USER) or DefaultArea("play") in getattr(ninjas, "parts", ())
    return Event((event,), ninjas if each else Teamwise(ninjas))


grammar.add("event", "(your opponent | the blocker) (block | oppose) <some>", lambda ninjas: _met(ninjas, "is blocked"))
grammar.add(
    "event", "(your opponent | the blocker) do not (block | oppose) <some>", lambda ninjas: _met(ninjas, "is unopposed")
)
grammar.table(
    "event_verb",
    {
        "(attack | is sent [out] to attack) and (your opponent do not block it | no team block it)": ("is unopposed",),
        "(attack | is sent [out] to attack) (unopposed | unblocked | without being (blocked | opposed))": (
            "is unopposed",
        ),
        "become blocked": ("is blocked",),
        "become opposed": ("is opposed",),
        "is sent out": ("attacks", "blocks"),
    },
)


grammar.table(
    "player_verb",
    {f"send [out] (their | your) team [out] to {act}": (f"sends out team 1 to {act}",) for act in BATTLE},
)


grammar.add(
    "effect",
    "if <player> do not <sends_teams> <so_far> [,] <clause> <moment>",
    lambda players, sent, _, effect, end: (
        (fact := sent_several(players, "not", sent, True)) and Delayed(end, If(fact, effect))
    ),
)
grammar.add("sends_teams", "{attack | block}", lambda verb: ((">=", ONE), (verb,)))


grammar.add(
    "prohibited",
    "[be sent [out] to] attack or block <manner>",
    lambda how: sending("cannot", BATTLE, how),
    preferred=True,
)
grammar.table("battle_verb", {"attack or block": BATTLE})
grammar.add(
    "prohibited",
    "<sending> <manner> or <manner>",
    lambda acts, *ways: (
        in_order(*filter(None, rules)) if all(rules := [sending("cannot", acts, way) for way in ways]) else None
    ),
    fallback=True,
)
grammar.table("predicate", {"must be sent out [[,] if possible]": mark("must be sent out to battle")})
grammar.add(
    "event",
    "<team> is sent [out] to <battle_verb> with <bound> <group> [in it]",
    lambda team, acts, bound, kind: Event(
        tuple(f"{act}s" for act in acts), Teamwise(all_of(described(team), holding(kind, bound)))
    ),
    preferred=True,
)
grammar.add(
    "event",
    "<somebody> send [out] (any | 1 or more) team [out] to <battle_verb>",
    lambda players, acts: Event(_sent_at_least(1, acts), players),
    preferred=True,
)
grammar.add(
    "event",
    "(all | every 1) of <teams> is (blocked | opposed)",
    lambda teams: Event(
        _sent_at_least(1, (BLOCK,)),
        all_of(
            PLAYERS, Where(Conjunction((Is(teams, ATTACKING), Negation(Is(teams, all_of(ATTACKING, Not(OPPOSED)))))))
        ),
    ),
    preferred=True,
)
