"""Conditions on cards and numbers, and how conditions are joined."""

from ......model.amounts import ONE, ZERO, Amount, Count, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation
from ......model.expressions import walk
from ......model.filters import AnyOf, Belonging, Filter, Not, Tagged, all_of, any_of
from ....effects.chain import Uses
from ....effects.choosing import PickTeam
from ....language.facts import Coins, Done, InPhase, Is
from ....language.filters import (
    IN_PLAY,
    JUTSU,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    YOU,
    YOURS,
    AsNamed,
    Called,
    DeckEnd,
    Measured,
    Noted,
    Parity,
    TeamOf,
)
from ....language.tags import FACING_UP, TEAM_ALONE
from ....state.keys import JUTSUS_PLAYED, NINJAS_DEPLOYED, REWARDS_WON, TURN_MARKER
from ...binding.placeholders import (
    Alike,
    It,
    Mention,
    SameTeam,
    TheTarget,
    anywhere,
    described,
    has,
    located,
    replaced,
    zone_of,
)
from ...grammar import grammar
from ..things.numbers import stat_or_amount
from .events import moment_of

_FORGOTTEN = ("zone:", "status:", "place:", "side:", "battle:")

grammar.same("description", "<adjective>")
grammar.add("description", "<situation>", lambda situation: replaced(situation, PickTeam, described))
grammar.same("description", "<where>", "[in] <adjective> status")
grammar.add("description", "[a | the] <group>", anywhere)
grammar.add("description", "<description> or <description>", lambda *either: AnyOf(either))
grammar.table("description", {"attached": IN_PLAY})
grammar.add("description", "played from (your | the) <zone>", lambda zone: Tagged(f"played from:{zone}"))
grammar.add("topic", "<reference>", Mention)
grammar.table("topic", {"they": It()})
grammar.add("description", "the (named | selected | chosen) [card] type", lambda: AsNamed("type"))
grammar.add("state", "(is | remain) [{not}] <description>", lambda denied, words: Not(words) if denied else words)
grammar.same("state", "have <qualities>")


@grammar.rule("fact", "<topic> was [{not}] <description>")
def fitted(objects: Filter, denied: str | None, description: Filter) -> Condition | None:
    """A position does not remember where a card has been, nor its status or place there."""
    past = [node.tag for node in walk(description) if isinstance(node, Tagged)]
    forgotten = has(description, TeamOf) or any(tag.startswith(_FORGOTTEN) for tag in past)
    return None if forgotten else fits(objects, denied, description)


@grammar.rule("fact", "<topic> (is | remain | still remain) [{not}] <description>")
def is_now(objects: Filter, denied: str | None, description: Filter) -> Condition | None:
    """A position does not keep which card of a Deck an effect has left face up."""
    return (
        None if has(objects, DeckEnd) and Tagged(FACING_UP) in walk(description) else fits(objects, denied, description)
    )


def fits(objects: Filter, denied: str | None, description: Filter) -> Condition:
    return Negation(Is(objects, description)) if denied else Is(objects, description)


@grammar.rule("fact", "<topic> [{do not | did not}] have <qualities>")
def has_quality(objects: Filter, denied: str | None, quality: Filter) -> Condition | None:
    several = any((isinstance(node, It) and node.many) or isinstance(node, Noted) for node in walk(objects))
    return None if several and has(quality, Alike) else fits(objects, denied, quality)


grammar.add("fact", "<topic> <state> and <state>", lambda objects, one, other: Is(objects, all_of(one, other)))
grammar.add("fact", "<topic> <state> or <state>", lambda objects, one, other: Is(objects, any_of(one, other)))
grammar.add(
    "fact",
    "<topic> is <description> and <description>",
    lambda objects, one, other: Is(objects, all_of(one, other)),
    fallback=True,
)


@grammar.rule("fact", "<team> is [{not}] <description>")
def team_fits(team: Filter, denied: str | None, description: Filter) -> Condition:
    return fits(described(team), denied, description)


def _as_topic(amount: Amount) -> Amount:
    """Let a later pronoun mean the card whose number a condition is about."""
    about_card = isinstance(amount, Stat) and amount.attribute != TURN_MARKER
    return Stat(amount.attribute, Mention(amount.of)) if isinstance(amount, Stat) and about_card else amount


@grammar.rule("fact", "<amount> (is | was) <comparison> <compared>")
def compares(amount: Amount, comparison: str, other: Amount | Filter) -> Condition | None:
    if isinstance(other, Filter) and not isinstance(amount, Stat):
        return None
    return Compare(
        _as_topic(amount), comparison, stat_or_amount(amount.attribute if isinstance(amount, Stat) else "", other)
    )


@grammar.rule("fact", "<topic> have a <less> <stat> than <reference>")
def has_more(objects: Filter, less: str, stat: str, others: Filter) -> Condition:
    return Compare(Stat(stat, objects), less, Stat(stat, others))


@grammar.rule("fact", "[both] <names> and <name> is (<situation> | <where>)")
def both_fit(names: tuple[str, ...], last: str, situation: Filter | None, place: Filter | None) -> Condition | None:
    if has(situation, SameTeam):
        return None
    return Conjunction(tuple(Exists(all_of(situation, place, Called(name))) for name in (*names, last)))


@grammar.rule("fact", "<whose> turn marker is {odd | even}")
def parity(players: Filter, word: str) -> Condition:
    return Is(players, Tagged(f"mark:{word} turn marker"))


@grammar.rule("fact", "1 of <whose> ninja have (become the user of | used) a jutsu [card] [during] this turn")
def used_a_jutsu(players: Filter) -> Condition:
    on_chain = Exists(all_of(ON_CHAIN, JUTSU, Belonging("controller", players)))
    return Disjunction((Compare(Stat(JUTSUS_PLAYED, players), ">", ZERO), on_chain))


@grammar.rule("fact", "<player> [have | did] [{not}] (deployed | deploy) [a ninja] [during] this turn")
def deployed(players: Filter, denied: str | None) -> Condition:
    return Compare(Stat(NINJAS_DEPLOYED, players), "=" if denied else ">", ZERO)


grammar.add(
    "fact",
    "<amount> (is | was | become) <bound>",
    lambda amount, bound: Compare(_as_topic(amount), bound[0] or "=", bound[1]),
)
grammar.add(
    "fact", "there is <how_many> <group>", lambda bound, group: Compare(Count(Mention(group, group=True)), *bound)
)
grammar.add(
    "fact",
    "(there is | you have [a total of]) <how_many> <coins> (on | among) <some>",
    lambda bound, kind, cards: Compare(Coins(kind, Mention(cards)), *bound),
)
grammar.add("fact", "<owner> <stat> is {odd | even}", lambda cards, stat, word: Is(cards, Parity(stat, word == "odd")))
grammar.add("fact", "it is (<whose> | the) <phase>", lambda players, phases: InPhase(players or PLAYERS, phases))
grammar.add(
    "fact",
    "<team> (have | include | contain) <how_many> <group>",
    lambda team, bound, group: Compare(Count(all_of(described(team), group)), *bound),
)
grammar.add(
    "fact",
    "<topic> is opposed by a team that (have | include) <how_many> <group>",
    lambda ninja, bound, group: Compare(Count(all_of(TeamOf(ninja, True), group)), *bound),
)
grammar.add(
    "fact",
    "all [of] <group> (have <qualities> | is <description>)",
    lambda group, one, other: Negation(Is(group, Not(one or other))),
)
grammar.add(
    "fact",
    "<player> won <how_many> battle reward [during] this turn",
    lambda who, bound: Compare(Stat(REWARDS_WON, who), *bound),
)
grammar.add("fact", "this effect was used <repeats> [during] this turn", lambda count: Compare(Uses(), ">=", count))
grammar.add("fact", "there is <how_many> <coins> in play", lambda bound, kind: Compare(Coins(kind, IN_PLAY), *bound))
grammar.add(
    "fact", "<topic> is the only ninja in (its | their | the) team", lambda ninja: Is(ninja, Tagged(TEAM_ALONE))
)
grammar.add(
    "fact",
    "[<whose>] <names> is (<situation> | in play)",
    lambda players, names, situation: (
        None
        if has(situation, SameTeam, PickTeam)
        else Exists(
            Mention(
                all_of(IN_PLAY, any_of(*map(Called, names)), situation, players and Belonging("controller", players))
            )
        )
    ),
    fallback=True,
)
grammar.add("fact", "it is <whose> turn", InPhase)
grammar.add("fact", "<fact> <window>", lambda fact, window: Conjunction((fact, moment_of(window))))
grammar.add("fact", "<fact> while <fact>", lambda *both: Conjunction(both))
grammar.add(
    "fact",
    "<group> have a (combined | total) <stat> of <bound>",
    lambda group, stat, bound: Compare(Stat(stat, group), bound[0] or "=", bound[1]),
)

grammar.table(
    "fact",
    {
        "(you | they) do [so]": Done(),
        "(you | they) (do not | cannot)": Negation(Done()),
        "you is the attacker": InPhase(YOU),
        "you is the blocker": InPhase(OPPONENT),
    },
)
grammar.same("condition", "<fact>")
grammar.add("condition", "<condition> and [if] <fact>", lambda *both: Conjunction(both))
grammar.add("condition", "<condition> or [if] <fact>", lambda *either: Disjunction(either))


grammar.add("topic", "<deck_end>", Mention)


grammar.add(
    "fact",
    "<topic> is (the | your) only <group>",
    lambda card, group: Conjunction(
        (Is(card, group), Compare(Count(all_of(group, None if has(group, Belonging, TeamOf) else YOURS)), "=", ONE))
    ),
)
grammar.add(
    "fact",
    "<how_many> of <earlier> (is <description> | have <qualities>)",
    lambda bound, cards, one, other: Compare(Count(Mention(all_of(cards, one or other), group=True)), *bound),
)
grammar.add(
    "fact",
    "(all | both) [of] <earlier> (is <description> | have <qualities>)",
    lambda cards, one, other: Conjunction((Is(cards, one or other), Negation(Is(cards, Not(one or other))))),
)
grammar.add(
    "fact",
    "none of <earlier> (is <description> | have <qualities>)",
    lambda cards, one, other: Negation(Is(cards, one or other)),
)
grammar.add(
    "fact",
    "you (selected | chose) <some> as the target",
    lambda kind: Is(TheTarget(), kind),
)
grammar.add(
    "fact",
    "(a | any | 1 or more) [of] <group> (have <qualities> | is <adjective>)",
    lambda group, one, other: (
        Exists(all_of(group, one or other)) if has(group, Belonging) and zone_of(group) == "discard" else None
    ),
    fallback=True,
)
grammar.add(
    "fact",
    "(the | a) <head> is [{not}] in play",
    lambda card, denied: (
        Compare(Count(located(card, IN_PLAY)), "=" if denied else ">", ZERO) if has(card, Called) else None
    ),
    fallback=True,
)
grammar.add("description", "<head>", anywhere, fallback=True)
grammar.add(
    "fact",
    "<owner> [jutsu] cost (have | include) <how_many> [specific] symbol",
    lambda jutsu, bound: Is(jutsu, Measured("cost_symbols", *bound)),
)
