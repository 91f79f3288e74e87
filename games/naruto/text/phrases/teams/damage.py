"""The Damage of the Showdown: who gives it, who is spared it, and what becomes of those that receive it."""

from typing import NamedTuple

from msgspec.structs import replace

from ......model.amounts import Amount, Number
from ......model.conditions import Condition, Where
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Filter, all_of, any_of
from ....effects.cards import Move
from ....effects.flow import If, May, in_order, steps_of
from ....effects.ninjas import StandBy
from ....language.battles import DamageTaken, ExtraDamage, FirmDamage, NoDamage
from ....language.continuous import Protection, Replacement
from ....language.facts import Is
from ....language.filters import NINJA, PLAYERS, Noted, TeamOf, Teamwise
from ....language.results import DEFEAT, DEFEATS, DRAW, OPPOSITE, VICTORY, WithResult
from ....language.vocabulary import SUBJECT
from ...binding.placeholders import (
    Continuous,
    Delayed,
    Event,
    Hole,
    ImpliedNinja,
    It,
    Mention,
    described,
    has,
    joined,
    replaced,
)
from ...grammar import grammar
from ..instructions.actions import place_coins
from ..standing.turns import capped
from ..templates import HOLE, filled, lasting, mark
from ..things.nouns import NINJAS
from ..things.numbers import times
from ..timing.events import by_damage_from, in_showdown, narrowed
from .naming import BACK, HEAD
from .results import Results, results_of

# The protection that each harm calls for in the Showdown, whose cause is a player and no card
_IN_BATTLE = dict.fromkeys(("moved to discard", "removed", "killed"), "killed") | {
    "injured": "injured",
    "damaged": "damaged",
}


class Blow(NamedTuple):
    """Some Damage, as far as a phrase has described it. `results` are those of the Teams that receive it."""

    givers: Filter | None = None
    receivers: Filter | None = None
    results: Results = ()
    in_showdown: bool = False
    during: str = ""


grammar.add(
    "by_result",
    "(by | from | due to | in | for | through | as (a | the) result of) <results> [<at_showdown>]",
    lambda results, _: results if {*results} <= {*DEFEATS, DRAW} else None,
)
grammar.table("by_result", {"(by | from | due to | for) (losing | being defeated) [(a | the) battle]": DEFEATS})
grammar.table("blow", {"[any | all [of] [the] | the] damage": Blow()})
grammar.table("blow", {"[any | all [of] [the] | the] (showdown | battle) damage": Blow(in_showdown=True)})
grammar.add("blow", "<blow> <at_showdown>", lambda blow, during: blow._replace(in_showdown=True, during=during))
grammar.add("blow", "<blow> <by_result>", lambda blow, results: blow._replace(in_showdown=True, results=results))
grammar.add("blow", "<blow> <duration>", lambda blow, during: blow._replace(during=during))


@grammar.rule(
    "blow",
    "<blow> ([that (is | would be)] (given | dealt | inflicted | done | caused) by | from) <some>",
    "<blow> [that] <some> [would] (give | deal | inflict)",
)
def given_by(blow: Blow, givers: Filter) -> Blow | None:
    """Only the Showdown gives a Team's Damage."""
    whole = isinstance(givers, TeamOf)
    return None if blow.givers else blow._replace(givers=givers, in_showdown=blow.in_showdown or whole)


@grammar.rule(
    "blow",
    "<blow> ([[that (is | would be)] (given | dealt | inflicted | done)] to | received by) <some>",
    "<blow> [that] <some> [would] receive",
)
def given_to(blow: Blow, receivers: Filter) -> Blow | None:
    return None if blow.receivers else blow._replace(receivers=receivers)


def changed(blow: Blow, more: Amount | None) -> Effect | None:
    """Return the rule that adds to some Damage of the Showdown or, for None, negates it."""
    if not blow.in_showdown:
        return None
    if blow.givers and not blow.receivers and not blow.results:
        rule = NoDamage(blow.givers, NINJAS) if more is None else ExtraDamage(blow.givers, more)
        return Continuous(rule, blow.during)
    rivals = blow.givers and TeamOf(blow.givers, opposing=True)
    receivers = all_of(blow.receivers or NINJAS, rivals, WithResult(blow.results) if blow.results else None)
    return Continuous(DamageTaken(receivers, more), blow.during)


def _less(amount: Amount) -> Amount:
    return times(Number(-1), amount)


grammar.add("damage_change", "(increased | increase) by <figure>", lambda more: (more,))
grammar.add("damage_change", "(reduced | decreased) by <figure>", lambda less: (_less(less),))
grammar.table("damage_change", {"negated | prevented | ignored | (reduced | changed) to 0 | 0": (None,)})
grammar.add("claim", "<blow> (is | become) <damage_change>", lambda blow, change: changed(blow, change[0]))
grammar.add(
    "claim",
    "(reduce | decrease | {increase}) <blow> by <figure>",
    lambda more, blow, size: changed(blow, size if more else _less(size)),
)
grammar.add(
    "claim", "((negate | prevent | ignore) <blow> | reduce <blow> to 0)", lambda one, other: changed(one or other, None)
)
grammar.add(
    "claim",
    "<blow> cannot be reduced",
    lambda blow: (
        Continuous(FirmDamage(blow.givers or NINJAS), blow.during)
        if blow.in_showdown and not (blow.receivers or blow.results)
        else None
    ),
)
grammar.add(
    "claim",
    "no damage is (given | dealt | received) [(to | by) (either | both) team | to <some>] (<at_showdown> "
    "| <by_result>)",
    lambda ninjas, during, results: (
        changed(Blow(None, ninjas, results or (), True, during or ""), None) if ninjas or results else None
    ),
)

# As what a Ninja or a Team does

grammar.add("amount_of_damage", "<number> (additional | more | extra) damage", lambda more: (more,))
grammar.add("amount_of_damage", "a additional <figure> damage", lambda more: (more,))
grammar.add("amount_of_damage", "<number> (less | fewer) damage", lambda less: (_less(less),))
grammar.table("amount_of_damage", {"no damage": (None,)})
grammar.add("occasion_of_damage", "<at_showdown>", lambda during: Blow(in_showdown=True, during=during))
grammar.add("occasion_of_damage", "<by_result>", lambda results: Blow(in_showdown=True, results=results))
grammar.add(
    "occasion_of_damage",
    "(from | by) <team> [<at_showdown>]",
    lambda team, during: Blow(described(team), in_showdown=True, during=during or ""),
)
grammar.add(
    "predicate",
    "receive <amount_of_damage> <occasion_of_damage>",
    lambda change, blow: changed(blow._replace(receivers=HOLE), change[0]),
)
grammar.add(
    "prohibited",
    "(receive [any] damage | be damaged) (from | by) <team>",
    lambda team: changed(Blow(described(team), HOLE, in_showdown=True), None),
    preferred=True,
)
grammar.add(
    "prohibited",
    "<harms> <at_showdown>",
    lambda harms, during: (
        lasting(in_order(*(Continuous(Protection(HOLE, _IN_BATTLE[harm], PLAYERS)) for harm in harms)), during or None)
        if {*harms} <= {*_IN_BATTLE}
        else None
    ),
)
grammar.add(
    "predicate",
    "(cannot receive more than | can only receive [up to]) <figure> damage <at_showdown>",
    lambda most, during: lasting(capped(HOLE, "hurt in the Showdown", most), during or None),
)
grammar.add(
    "prohibited",
    "(receive [any] damage | be damaged) <occasion_of_damage>",
    lambda blow: changed(blow._replace(receivers=HOLE), None),
)
grammar.add(
    "predicate",
    "(do | will) not receive [any] damage <occasion_of_damage>",
    lambda blow: changed(blow._replace(receivers=HOLE), None),
)
grammar.add(
    "statement",
    "neither <some> nor <some> [can] receive [any] damage <occasion_of_damage>",
    lambda one, other, blow: changed(blow._replace(receivers=joined(one, other)), None),
)
grammar.add(
    "predicate",
    "(give | deal | inflict) <amount_of_damage> [to <some>] <at_showdown>",
    lambda change, ninjas, during: changed(Blow(HOLE, ninjas, (), True, during), change[0]),
)
grammar.add(
    "statement",
    "<team> (give | deal | inflict) <amount_of_damage> [to <some>] [<duration>]",
    lambda team, change, ninjas, during: changed(Blow(described(team), ninjas, (), True, during or ""), change[0]),
)
grammar.add(
    "prohibited",
    "(give | deal | inflict) [any] damage [to <some>] <at_showdown>",
    lambda ninjas, during: changed(Blow(HOLE, ninjas, (), True, during), None),
)
grammar.add(
    "statement",
    "(the | a | any | each | every) {head ninja | back ninja | ninja} (of | in) (a | any | the) <teams> (that "
    "| which) <event_verb> [<at_showdown>] receive <amount_of_damage>",
    lambda noun, teams, events, during, change: (
        changed(
            Blow(None, all_of(teams, {"head ninja": HEAD, "back ninja": BACK}.get(noun)), results, True, during or ""),
            change[0],
        )
        if (results := results_of(Event(events, teams)))
        else None
    ),
)

# Under a result. The Damage is given before any trigger resolves, so these must be standing rules.


@grammar.rule("damage_rule", "<statement>")
def _about_damage(effect: Effect) -> Effect | None:
    rules = [_as_damage_rule(step) for step in steps_of(effect)]
    return in_order(*filter(None, rules)) if rules and all(rules) else None


def _as_damage_rule(effect: Effect) -> Effect | None:
    if not isinstance(effect, Continuous):
        return None
    rule = effect.continuous
    if isinstance(rule, DamageTaken | NoDamage | ExtraDamage | FirmDamage):
        return effect
    whatever_the_cause = rule == Protection(rule.objects, "damaged", ANYTHING) and not effect.during
    spared = whatever_the_cause or Continuous(rule) == filled(mark("takes no showdown damage"), rule.objects)
    return Continuous(DamageTaken(rule.objects, None)) if spared else None


grammar.add(
    "damage_rule",
    "<some> receive <amount_of_damage>",
    lambda ninjas, change: Continuous(DamageTaken(ninjas, change[0])),
)
grammar.add(
    "damage_rule", "<some> (do | will) not receive [any] damage", lambda ninjas: Continuous(DamageTaken(ninjas, None))
)
grammar.add(
    "damage_rule",
    "<some> (give | deal) <amount_of_damage> [to <some>]",
    lambda givers, change, ninjas: changed(Blow(givers, ninjas, (), True), change[0]),
)
grammar.add("damage_rule", "<blow> (is | become) <damage_change>", lambda blow, change: _described(blow, change[0]))
grammar.table(
    "damage_rule", {"neither head ninja receive [any] damage": Continuous(DamageTaken(all_of(NINJAS, HEAD), None))}
)
grammar.add("damage_rule", "(negate | prevent | ignore) <blow>", lambda blow: _described(blow, None))
grammar.add(
    "damage_rule",
    "(reduce | decrease | {increase}) <blow> by <figure>",
    lambda more, blow, size: _described(blow, size if more else _less(size)),
)


def _described(blow: Blow, more: Amount | None) -> Effect | None:
    """ "The Damage", with no more said, is that of the losing Team."""
    return changed(
        blow._replace(in_showdown=True, results=blow.results or (() if blow.givers or blow.receivers else DEFEATS)),
        more,
    )


@grammar.rule("claim", "<upon_result> <damage_rule> [instead]")
def under_result(upon: tuple[Filter, Results, str], effect: Effect) -> Effect | None:
    teams, results, during = upon
    if not {*results} <= {*OPPOSITE} or (DRAW in results and WithResult(DEFEATS) in walk(effect)):
        return None
    test = Where(Is(teams, WithResult(results)))
    own = all_of(teams, WithResult(results))
    effect = replaced(replaced(effect, Mention, lambda one: one.part), It, lambda _: own)
    return replaced(
        effect,
        Continuous,
        lambda one: Continuous(replace(one.continuous, objects=all_of(one.continuous.objects, test)), during),
    )


grammar.add(
    "claim",
    "(if | when | whenever | each time) <team> (give | deal | would give | would deal) [any] damage "
    "[<at_showdown>] [<duration>] , <more_damage> [instead]",
    lambda team, showdown, during, more: Continuous(ExtraDamage(described(team), more), during or showdown or ""),
)
grammar.add("more_damage", "[it | that team] (give | deal) <amount_of_damage>", lambda change: change[0])
grammar.add(
    "more_damage", "(increase (the | that) damage | (the | that) damage is increased) by <figure>", lambda more: more
)
grammar.add(
    "claim",
    "neither team [can] receive [any] damage [<occasion_of_damage>]",
    lambda blow: changed(
        (blow or Blow(in_showdown=True))._replace(
            receivers=any_of(*(TeamOf(ImpliedNinja(), rivals) for rivals in (False, True)))
        ),
        None,
    ),
)


@grammar.rule(
    "sentence",
    "[(additionally | in addition | also) ,] [while <condition> ,] <at_showdown> [,] [(if "
    "| while) <condition> ,] <damage_rule>",
)
def in_the_showdown(early: Condition | None, during: str, late: Condition | None, rule: Effect) -> Effect | None:
    """Inside a sentence, these words could belong to an event before them."""
    if WithResult(DEFEATS) in walk(rule):
        return None
    for test in filter(None, (late, early)):
        rule = If(test, rule)
    return lasting(rule, during or None)


@grammar.rule("claim", "<upon_result> <some> {receive | give} <figure> damage instead [of 1]")
def set_under_result(upon: tuple[Filter, Results, str], ninjas: Filter, verb: str, amount: Amount) -> Effect | None:
    """Each of these results gives 1 Damage."""
    if not isinstance(amount, Number) or not {*upon[1]} <= {VICTORY, DEFEAT, DRAW}:
        return None
    more = Number(amount.value - 1)
    return under_result(upon, Continuous(DamageTaken(ninjas, more) if verb == "receive" else ExtraDamage(ninjas, more)))


grammar.add(
    "predicate",
    "(do not | cannot) (give or receive | receive or give | deal or receive) [any] damage <at_showdown>",
    lambda during: in_order(Continuous(NoDamage(HOLE, NINJAS), during), Continuous(DamageTaken(HOLE, None), during)),
)

# As events


@grammar.rule("event", "<event> <by_result>")
def by_result(event: Event, results: Results) -> Event | None:
    harmed = all(
        name.startswith(("receives damage", "is discarded", "is injured", "leaves play")) for name in event.events
    )
    return narrowed(in_showdown(event), WithResult(results)) if harmed else None


grammar.add(
    "event",
    "<team> (give | deal | inflict) [any] damage [<at_showdown>]",
    lambda team, _: Event(("gives damage in battle",), Teamwise(described(team))),
)
grammar.add(
    "event",
    "<team> {discard | injure} <some> [<at_showdown>]",
    lambda team, verb, ninjas, _: (
        by_damage_from(Event(("is discarded" if verb == "discard" else "is injured",), ninjas), team)
        if isinstance(team, TeamOf) and not team.opposing and NINJA in walk(ninjas)
        else None
    ),
)


@grammar.rule(
    "casualties",
    "[(all | each | every | any) [of]] [the | a] <group> (that | which | who) (receive | received | (is "
    "| was) (given | dealt)) [any] damage (from | by) <team> [<at_showdown>] [<duration>]",
    "[(all | each | every | any) [of]] [the | a] <group> [(that | which | who) (is "
    "| was)] damaged by <team> [<at_showdown>] [<duration>]",
)
def casualties(ninjas: Filter, team: Filter, showdown: str | None, during: str | None) -> Delayed | None:
    """Text that is used before the Showdown means those that are going to be hurt in it."""
    if not isinstance(team, TeamOf) or team.opposing:
        return None
    return Delayed(by_damage_from(Event(("receives damage",), ninjas), team), NOTHING, during or showdown or "")


def _befalls(later: Delayed, fate: Effect, during: str | None = None) -> Effect:
    return replace(later, effect=filled(fate, Mention(It())), during=later.during or during or "")


grammar.add(
    "clause", "<casualties> <predicates>", lambda later, fate: _befalls(later, fate) if has(fate, Hole) else None
)
grammar.add("clause", "discard <casualties>", lambda later: _befalls(later, Move(HOLE, "discard")))
grammar.add("clause", "remove <casualties> from [the] game", lambda later: _befalls(later, Move(HOLE, "removed")))
grammar.add("clause", "(move | return | send) <casualties> <destination>", _befalls)
grammar.add(
    "clause",
    "[{you can}] (place | put) <number> <coins> on <casualties>",
    lambda may, count, kind, later: _befalls(
        later, May(place_coins(count, kind, HOLE)) if may else place_coins(count, kind, HOLE)
    ),
)


@grammar.rule(
    "claim",
    "[any | all | each | every | a] <group> [(that | which | who) is] discarded <at_showdown> [(against "
    "| with) <team>] <predicate> instead",
)
def fate_of_the_fallen(ninjas: Filter, during: str, rivals: Filter | None, fate: Effect) -> Effect | None:
    if not isinstance(fate, Move) or fate.zone == "village":
        return None
    fallen = all_of(ninjas, rivals and TeamOf(rivals, opposing=True))
    return Continuous(Replacement(fallen, "discarded in the Showdown", filled(fate, Noted(SUBJECT))), during)


@grammar.rule("claim", "<upon_result> <some> <predicate> instead of receiving [any | the] damage")
def fate_of_the_hurt(upon: tuple[Filter, Results, str], ninjas: Filter, fate: Effect) -> Effect | None:
    teams, results, during = upon
    hurt = all_of(replaced(ninjas, It, lambda _: teams), Where(Is(teams, WithResult(results))))
    rule = Replacement(hurt, "damaged in the Showdown", filled(fate, Noted(SUBJECT)))
    return Continuous(rule, during) if isinstance(fate, Move | StandBy) else None
