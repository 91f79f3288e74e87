"""Comparisons between the players, and of what an area holds."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Condition, Exists, IfElse, Negation
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Not, Tagged, all_of
from ....effects.choosing import PickTeam
from ....language.facts import THAT_MANY, Coins, DistinctCount, Is, Tally
from ....language.filters import (
    BATTLEFIELD,
    IN_PLAY,
    INJURED,
    NINJA,
    OPPONENT,
    YOU,
    AsNamed,
    Called,
    Noted,
    Sharing,
    TeamOf,
    area,
)
from ....language.tags import SIDE_ATTACKING, SIDE_BLOCKING
from ....language.vocabulary import OPPONENTS_MOVES
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    DefaultArea,
    Hole,
    Letter,
    Mention,
    SameMarker,
    SameTeam,
    TheTarget,
    anywhere,
    described,
    has,
    located,
    settled,
    swapped,
    theirs,
    zone_of,
)
from ...grammar import grammar
from ..timing.holdings import holds_more, holds_only
from .nouns import ONE_PLAYER, OPPOSED, THEM
from .numbers import Bound, times

grammar.table("counterpart", {"yours | you [do]": YOU, "[that of] your opponent [do]": OPPONENT})


def _for(players: Filter, amount: Amount) -> Amount | None:
    """Return the same amount, for the other player."""
    other = YOU if players == OPPONENT else OPPONENT
    return swapped(amount, other, players) if other in walk(amount) and players not in walk(amount) else None


@grammar.rule("fact", "<amount> is <comparison> <counterpart>")
def against_counterpart(amount: Amount, comparison: str, players: Filter) -> Condition | None:
    other = _for(players, amount)
    return None if other is None else Compare(amount, comparison, other)


@grammar.rule("fact", "<amount> (exceed | is (more | higher | greater) than) (<counterpart> | <amount>) [by <bound>]")
def exceeds(amount: Amount, players: Filter | None, other: Amount | None, lead: Bound | None) -> Condition | None:
    other = _for(players, amount) if players else other
    if other is None or (lead and lead[0] not in (">=", ">")):
        return None
    return Compare(Arithmetic("difference", (amount, other)), *lead) if lead else Compare(amount, ">", other)


@grammar.rule(
    "fact", "<player> (have | control) (at least <figure> | <figure> or more) <less> <group> than <player> [do]"
)
def leads_by(
    players: Filter, lead: Amount | None, also: Amount | None, less: str, group: Filter, others: Filter
) -> Condition | None:
    more = holds_more(players, less, group, others)
    if not isinstance(more, Compare):
        return None
    sides = (more.left, more.right) if less == ">" else (more.right, more.left)
    return Compare(Arithmetic("difference", sides), ">=", lead or also or ONE)


grammar.add(
    "fact",
    "<player> (have | control) (at least | {not}) as many <group> as <player> [do]",
    lambda players, denied, group, others: holds_more(players, "<" if denied else ">=", group, others),
)
grammar.add(
    "fact",
    "<place> (have | contain) <how_many> <group> [in it]",
    lambda where, bound, group: Compare(Count(Mention(located(group, where), group=True)), *bound),
)
grammar.add("fact", "<place> is empty", lambda where: Compare(Count(where), "=", ZERO))
grammar.add(
    "fact",
    "there is <how_many> different {symbol | name} (among | in | on) <some>",
    lambda bound, what, cards: (
        None if has(cards, Belonging) and ONE_PLAYER in walk(cards) else Compare(DistinctCount(what, cards), *bound)
    ),
)
grammar.add(
    "fact",
    "<team> (do not (have | include | contain)) [a | any] <group>",
    lambda team, group: Compare(Count(all_of(described(team), group)), "=", ZERO),
)
grammar.add(
    "fact",
    "<team> (have only | include only | consist [only] of | is made up of only) <group>",
    lambda team, kind: (
        Negation(Is(described(team), Not(anywhere(kind))))
        if has(kind, Called, Tagged) and kind != all_of(DefaultArea("play"), NINJA)
        else None
    ),
)
grammar.add("fact", "there is not (a | any) <group>", lambda group: Compare(Count(group), "=", ZERO))
grammar.add(
    "fact",
    "you targeted {yourself | your opponent}",
    lambda who: Is(TheTarget(), YOU if who == "yourself" else OPPONENT),
)
grammar.table("counted", {"[point of] damage [(it | this ninja) received | received | given | dealt]": THAT_MANY})
grammar.add(
    "measure", "<reference> (team mental power | mental team power)", lambda ninja: Stat("mental", TeamOf(ninja))
)
grammar.add("measure", "the (sum | total) of <measure> and <measure>", lambda *both: Arithmetic("sum", both))
grammar.add("amount", "<amount> (plus | +) <measure>", lambda *both: Arithmetic("sum", both))
grammar.add("amount", "<amount> minus <measure>", lambda *both: Arithmetic("difference", both))
grammar.add("amount", "<figure> times <measure>", lambda factor, amount: times(factor, amount))
grammar.add(
    "amount",
    "<measure> divided by <figure> [,] rounded {up | down}",
    lambda amount, size, way: Arithmetic(f"quotient rounded {way}", (amount, size)),
)
grammar.add("amount", "<amount> - <figure>", lambda *both: Arithmetic("difference", both))
grammar.add("amount", "<figure> - <measure>", lambda *both: Arithmetic("difference", both))
grammar.add("number", "<letter> (+ | plus) <figure>", lambda letter, more: Arithmetic("sum", (Letter(letter), more)))
grammar.add(
    "fact",
    "(you and your opponent | both player) have the same number of <group>",
    lambda group: holds_more(YOU, "=", group, OPPONENT),
)
grammar.add(
    "holding",
    "((have | control) only | only (have | control)) either <name> or <name> [in play]",
    lambda *names: Compare(
        Arithmetic(
            "sum",
            tuple(
                IfElse(Exists(all_of(IN_PLAY, Called(name), Belonging("controller", Hole()))), ONE, ZERO)
                for name in names
            ),
        ),
        "=",
        ONE,
    ),
)
grammar.add(
    "holding",
    "((have | control) only | only (have | control)) <group>",
    lambda kind: (
        holds_only(swapped(anywhere(kind), IN_PLAY, ANYTHING))
        if NINJA in walk(kind) and zone_of(kind) in ("", "play")
        else None
    ),
    fallback=True,
)
grammar.add(
    "fact",
    "(<earlier> | the card | the revealed card) (include | contain) <how_many> <group>",
    lambda cards, bound, group: Compare(Count(Mention(located(group, cards or THEM), group=True)), *bound),
)
grammar.add(
    "fact",
    "<topic> (have | share) (the same | a) <feature> (as | with) <some>",
    lambda card, feature, others: Is(card, Sharing(feature, others)),
)


@grammar.rule("fact", "(<how_many> [of] | the) <group> is <description>", fallback=True)
def some_are(bound: Bound | None, group: Filter, state: Filter) -> Condition | None:
    """Words such as "is injured" and "is opposed" may name an event instead."""
    eventful = state in (INJURED, OPPOSED, BATTLEFIELD, Tagged(SIDE_ATTACKING), Tagged(SIDE_BLOCKING)) or has(
        state, Noted
    )
    if (
        eventful
        or (bound is None and not has(group, Called))
        or has(state, SameTeam, PickTeam)
        or DefaultArea("card") in walk(group)
    ):
        return None
    cards = located(group, state) if zone_of(state) else all_of(settled(group, {"mission": IN_PLAY}.get), state)
    return Compare(Count(Mention(cards)), *(bound or (">=", ONE)))


grammar.add(
    "counted",
    "[of] <reference>",
    lambda cards: Count(cards) if isinstance(cards, Noted) or cards == THEM or getattr(cards, "many", False) else None,
    fallback=True,
)
grammar.add("counted", "<handled> <noun>", lambda noted, noun: Count(located(noun, noted)), fallback=True)
grammar.add("counted", "symbol [that] <reference> have", lambda card: Stat("symbols", card))
grammar.add("counted", "<coins> [that] <reference> have [on it]", Coins)
grammar.table("counted", {"[<coin_kind>] coin [that] (you | was) removed [<thereby>]": Tally("coins removed")})
grammar.add(
    "counted",
    "<figure> <counted>",
    lambda size, count: Arithmetic("quotient rounded down", (count, size)),
    fallback=True,
)
grammar.table("how_many", {"none": ("=", ZERO)})
grammar.add(
    "holding", "(have | control) <how_many> of (them | those | these)", lambda bound: Compare(Count(THEM), *bound)
)


@grammar.rule("fact", "<amount> (exceed | is (more | higher | greater) than) [that of] <reference> [by <bound>]")
def exceeds_another(amount: Amount, other: Filter, lead: Bound | None) -> Condition | None:
    return (
        exceeds(amount, None, Stat(amount.attribute, other), lead)
        if isinstance(amount, Stat) and amount.attribute != TURN_MARKER
        else None
    )


grammar.add(
    "fact",
    "<how_many> <head> was <handled>",
    lambda bound, noun, noted: Compare(Count(located(noun, noted)), *bound),
    fallback=True,
)
grammar.add(
    "fact",
    "(your opponent | that player) {discarded | removed | moved} <how_many> <group> [<thereby>]",
    lambda verb, bound, noun, _: Compare(
        Count(all_of(located(noun, Noted(f"{verb} cards")), Noted(OPPONENTS_MOVES))), *bound
    ),
)
grammar.add(
    "fact",
    "you guessed [it] (correct | correctly | right)",
    lambda: Is(Noted("revealed cards"), AsNamed("type")),
)


grammar.add(
    "fact", "it is {odd | even}", lambda word: Is(SameMarker(), Tagged(f"mark:{word} turn marker")), fallback=True
)
grammar.add(
    "fact",
    "<player> have <less> <group> than <group>",
    lambda players, less, one, other: (
        Compare(Count(_of(players, one)), less, Count(_of(players, other))) if players in (YOU, OPPONENT) else None
    ),
    fallback=True,
)


def _of(players: Filter, cards: Filter) -> Filter:
    return all_of(theirs(cards, players), None if has(cards, Belonging) else Belonging("controller", players))


grammar.add(
    "fact",
    "you {healed | injured} <how_many> [of] <group> <thereby>",
    lambda verb, bound, ninjas, _: Compare(Count(located(ninjas, Noted(f"{verb} cards"))), *bound),
)
grammar.add(
    "fact",
    "<figure> or more of <group> is removed from [the] game",
    lambda least, cards: (
        Compare(Count(located(cards, area("removed"))), ">=", least)
        if least != ONE and DefaultArea("card") in walk(cards)
        else None
    ),
)
grammar.add(
    "counted",
    "<counted> [,] (up to [a maximum of] | to a maximum of | maximum [of]) <figure>",
    lambda count, most: Arithmetic("least", (count, most)),
)
grammar.add("where", "(that | which) is removed from [the] game", lambda: area("removed"), fallback=True)
grammar.add("counted", "<coins> in play", lambda kind: Coins(kind, IN_PLAY))
grammar.add(
    "fact", "(you | they) <handled> <how_many>", lambda cards, bound: Compare(Count(cards), *bound), fallback=True
)
grammar.add(
    "fact",
    "<how_many> <head> (is | was) {healed | injured} <thereby>",
    lambda bound, noun, verb, _: Compare(Count(located(noun, Noted(f"{verb} cards"))), *bound),
)
