"""Comparisons between the players, and of what an area holds."""

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Condition, Negation
from ......model.expressions import walk
from ......model.filters import Belonging, Filter, Not, Tagged, all_of
from ....language.facts import THAT_MANY, DistinctCount, Is
from ....language.filters import NINJA, OPPONENT, YOU, Called, TeamOf
from ...binding.placeholders import DefaultArea, Mention, TheTarget, anywhere, described, has, located, swapped
from ...grammar import grammar
from ..timing.holdings import holds_more
from .nouns import ONE_PLAYER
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
