"""Conditions that list what a player has, or compare two numbers of cards."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation, Where
from ......model.expressions import walk
from ......model.filters import Belonging, Candidate, Filter, Named, Not, all_of, any_of
from ....language.facts import Coins, InPhase, Is, Remainder
from ....language.filters import IN_PLAY, NINJA, OPPONENT, USER, YOU, Called, EventAmount, Ranked, Sharing, TeamOf, area
from ...binding.placeholders import Event, Hole, It, Mention, Other, SameTeam, anywhere, has, in_area_of, located
from ...grammar import grammar
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from .areas import stated_areas
from .deeds import coin_event
from .holdings import held_by, holds_cards, holds_more


@grammar.rule("holding", "(have | control) [both] <how_many> <group> and <how_many> <group>", fallback=True)
def holds_two_kinds(bound: Bound, one: Filter, also: Bound, other: Filter) -> Condition:
    return Conjunction((holds_cards(bound, in_area_of(other, one)), holds_cards(also, other)))


@grammar.rule(
    "holding",
    "(have | control) [<how_many>] <head> <where> {and | or | but} [<how_many>] <head> <where>",
    fallback=True,
)
def holds_in_two_areas(
    bound: Bound | None, one: Filter, here: Filter, joint: str, also: Bound | None, other: Filter, there: Filter
) -> Condition:
    both = holds_cards(bound, located(one, here)), holds_cards(also, located(other, there))
    return (Disjunction if joint == "or" else Conjunction)(both)


def _parity(count: Amount, word: str) -> Condition:
    return Compare(Remainder(count), "=", ONE if word == "odd" else ZERO)


grammar.add(
    "holding",
    "(have | control) a {odd | even} number of <group>",
    lambda word, group: _parity(Count(held_by(Hole(), group)), word),
)
grammar.add("fact", "there is a {odd | even} number of <group>", lambda word, group: _parity(Count(group), word))
grammar.add("fact", "<amount> is [a] {odd | even} [number]", _parity, fallback=True)


@grammar.rule(
    "fact",
    "<player> (have | control) <less> <group> than <player> [do] by <bound>",
)
def leads_by(players: Filter, less: str, group: Filter, others: Filter, bound: Bound) -> Condition | None:
    more = holds_more(players, less, group, others)
    if not isinstance(more, Compare) or bound[0] != ">=":
        return None
    return Compare(Arithmetic("difference", (more.left, more.right)[:: 1 if less == ">" else -1]), *bound)


grammar.add(
    "fact",
    "<player> (have | control) (at least <figure> | <figure> or more) {more | less | fewer} <group> than <player> [do]",
    lambda players, one, other, word, group, others: leads_by(
        players, ">" if word == "more" else "<", group, others, (">=", one or other)
    ),
)
grammar.add(
    "fact",
    "<player> (have | control) [at least] as many <group> as <player> [do]",
    lambda players, group, others: holds_more(players, ">=", group, others),
)


@grammar.rule("fact", "there is <less> <head> in <whose> <zone> than [there is] in <whose> [<zone>]")
def more_there(less: str, noun: Filter, players: Filter, zone: str, others: Filter, also: str | None) -> Condition:
    return Compare(Count(located(noun, area(zone, players))), less, Count(located(noun, area(also or zone, others))))


grammar.add(
    "fact",
    "<amount> is <bound> and <bound>",
    lambda amount, *bounds: Conjunction(tuple(Compare(amount, bound[0] or "=", bound[1]) for bound in bounds)),
    fallback=True,
)
grammar.add(
    "fact",
    "<amount> is (between <figure> and <figure> | <figure> to <figure>)",
    lambda amount, *ends: Conjunction(
        (Compare(amount, ">=", ends[0] or ends[2]), Compare(amount, "<=", ends[1] or ends[3]))
    ),
)
grammar.add(
    "fact",
    "(none of | no) <group> is <description>",
    lambda group, description: Negation(Is(group, description)),
    fallback=True,
)
grammar.add(
    "fact",
    "(none of | no) <group> have <qualities>",
    lambda group, quality: Negation(Is(group, quality)),
    fallback=True,
)
grammar.add("fact", "it is not (<whose> turn)", lambda players: Negation(InPhase(players)))


def _reaching(total: Amount, goal: Amount) -> Filter:
    """It is this event that makes up the number."""
    before = Arithmetic("difference", (total, EventAmount()))
    return Where(Conjunction((Compare(total, ">=", goal), Compare(before, "<", goal))))


grammar.add("nth", "<ordinal>", lambda earlier: Number(earlier.value + 1))


@grammar.rule(
    "event",
    "you (place | put) (the | a) <nth> <coins> on <reference>",
    "(the | a) <nth> <coins> is (placed | put) on <reference>",
)
def nth_coin(nth: Amount, kind: str, card: Filter) -> Event:
    return coin_event(kind, True, all_of(card, _reaching(Coins(kind, Candidate()), nth)))


grammar.add(
    "event", "<reference> (get | receive) (its | a) <nth> <coins>", lambda card, nth, kind: nth_coin(nth, kind, card)
)
grammar.add(
    "event",
    "<somebody> (win | get | reach) a total of <figure> [or more] battle reward",
    lambda players, goal: Event(
        ("wins rewards",), all_of(players, _reaching(Count(area("rewards", Candidate())), goal))
    ),
)
grammar.add(
    "fact",
    "<topic> is neither <description> nor <description>",
    lambda card, one, other: Negation(Is(card, any_of(one, other))),
)
grammar.add(
    "fact",
    "[both] <reference> and <reference> (is [both] <description> | [both] have <qualities>)",
    lambda one, other, state, quality: (
        None if has(state, SameTeam) else Conjunction((Is(one, state or quality), Is(other, state or quality)))
    ),
    fallback=True,
)
grammar.add(
    "fact",
    "<reference> and <reference> (have the same | share (a | the same)) <feature>",
    lambda one, other, feature: Is(one, Sharing(feature, other)),
)
grammar.add(
    "fact",
    "<topic> share (a | the same | at least 1 | 1 or more) <feature> with <some>",
    lambda one, feature, other: Is(one, Sharing(feature, other)),
    fallback=True,
)
grammar.add(
    "fact",
    "<reference> and <reference> have the same <stat>",
    lambda one, other, stat: Compare(Stat(stat, one), "=", Stat(stat, other)),
)
grammar.add(
    "fact",
    "<owner> rank is <comparison> [that of] <reference> [rank]",
    lambda one, comparison, other: Is(Mention(one), Ranked(comparison, other)),
)
grammar.add("fact", "there is another <group>", lambda group: Exists(all_of(group, Not(Other(held=True)))))
grammar.add(
    "fact", "<names> is the user [of this (jutsu | card) [card]]", lambda names: Is(USER, any_of(*map(Called, names)))
)


def _nothing_but(cards: Filter, kind: Filter) -> Condition:
    return Conjunction((Exists(cards), Negation(Is(cards, Not(anywhere(kind))))))


grammar.add(
    "fact",
    "(every | each) <group> (have <qualities> | is <description>)",
    lambda cards, one, other: _nothing_but(cards, one or other) if has(cards, Belonging, TeamOf) else None,
    fallback=True,
)
grammar.add(
    "fact",
    "<whose> <zone> (only (have | include) | (have | include) only) <head>",
    lambda players, zone, kind: (
        _nothing_but(area(zone, players), kind) if players in (YOU, OPPONENT) and zone != "village" else None
    ),
)
grammar.add(
    "holding",
    "(have | control) only <head> and <head> [in play]",
    lambda one, other: (
        _nothing_but(held_by(Hole(), NINJAS), any_of(one, other))
        if NINJA in walk(one) and NINJA in walk(other)
        else None
    ),
)
grammar.add(
    "fact",
    "(<reference> have <how_many> <head> attached [to it] | <how_many> <head> is attached to <reference>)",
    lambda host, bound, kind, count, cards, card: Compare(
        Count(
            all_of(
                IN_PLAY, anywhere(kind or cards), Where(Is(Named("attached_to", Candidate()), Mention(host or card)))
            )
        ),
        *(bound or count),
    ),
)
grammar.add(
    "fact",
    "<topic> have the {highest | lowest} <stat> (among | of) <some>",
    lambda card, end, stat, cards: Compare(
        Stat(stat, card),
        ">=" if end == "highest" else "<=",
        Stat(stat, cards, "greatest" if end == "highest" else "least"),
    ),
)


@grammar.rule("fact", "[<how_many>] <head> is [{not}] in <place>")
def lies_in(bound: Bound | None, kind: Filter, denied: str | None, place: Filter) -> Condition | None:
    if not stated_areas(place)[0] or (denied and bound) or has(place, It):
        return None
    return Compare(Count(Mention(located(kind, place), group=True)), *(("=", ZERO) if denied else bound or (">=", ONE)))
