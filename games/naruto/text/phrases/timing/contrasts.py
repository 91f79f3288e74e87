"""Conditions that set one card, player or number against another, often with words left out."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Arithmetic, Count, Number
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Negation
from ......model.expressions import walk
from ......model.filters import AnyOf, Belonging, Filter, Not, all_of, any_of
from ....language.facts import DistinctCount, Is
from ....language.filters import (
    IN_PLAY,
    NINJA,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    YOURS,
    Called,
    Linked,
    Measured,
    Noted,
)
from ...binding.placeholders import Hole, It, Mention, anywhere, described, has, located, swapped
from ...grammar import grammar
from ..things.numbers import Bound, times
from ..things.qualities import name_includes, requiring
from .conditions import compares
from .counts import more_there
from .events import moment_of
from .holdings import held_by, holds_cards, holds_more


@grammar.rule("fact", "<player> <holding> (and | but) <player> do [{not}]")
def and_the_other(players: Filter, holding: Condition, others: Filter, denied: str | None) -> Condition | None:
    """After "you do not have A", "your opponent does" has it."""
    lacks = isinstance(holding, Compare) and (holding.comparison, holding.right) == ("=", ZERO)
    if {players, others} != {YOU, OPPONENT} or (lacks and denied):
        return None
    theirs = swapped(holding, Hole(), others)
    return Conjunction((swapped(holding, Hole(), players), Negation(theirs) if lacks or denied else theirs))


grammar.add(
    "holding",
    "(have | control) neither [a] <head> nor [a] <head> [<where>]",
    lambda one, other, place: holds_cards(("=", ZERO), located(any_of(one, other), place or IN_PLAY)),
)
grammar.add(
    "holding",
    "(have | control) both this ninja and <group>",
    lambda group: Conjunction((Is(THIS, IN_PLAY), holds_cards(None, group))),
)


@grammar.rule("holding", "have either <name> or <name> in play [,] and the other [1] <where>")
def holds_one_here_and_one_there(one: str, other: str, place: Filter) -> Condition:
    return Disjunction(
        tuple(
            Conjunction(
                (holds_cards(None, all_of(IN_PLAY, Called(here))), holds_cards(None, all_of(place, Called(there))))
            )
            for here, there in ((one, other), (other, one))
        )
    )


grammar.add(
    "holding",
    "have <how_many> different symbol (in <place> | among <group>)",
    lambda bound, place, group: Compare(DistinctCount("symbol", held_by(Hole(), place or group)), *bound),
)
grammar.add(
    "fact",
    "<player> (have | control) [at least] twice as many <group> as <player> [do]",
    lambda players, group, others: (
        replace(more, right=times(Number(2), more.right))
        if isinstance(more := holds_more(players, ">=", group, others), Compare)
        else None
    ),
)


@grammar.rule("fact", "<whose> <zone> have <less> <head> than (yours | <whose> [<zone>])")
def area_has_more(
    players: Filter, zone: str, less: str, noun: Filter, others: Filter | None, also: str | None
) -> Condition:
    return more_there(less, noun, players, zone, others or YOU, also)


grammar.add(
    "fact",
    "<amount> is <bound> or <bound>",
    lambda amount, *bounds: Disjunction(tuple(Compare(amount, bound[0] or "=", bound[1]) for bound in bounds)),
    fallback=True,
)


@grammar.rule("fact", "<owner> <stat> {and | or} <stat> is [both] <bound>", fallback=True)
def both_numbers(card: Filter, one: str, joint: str, other: str, bound: Bound) -> Condition:
    tests = (Measured(stat, bound[0] or "=", bound[1]) for stat in (one, other))
    return Is(Mention(card), (all_of if joint == "and" else any_of)(*tests))


@grammar.rule("fact", "<amount> is (at least <figure> | <figure> or more) <less> than <compared>")
def differs_by(
    amount: Amount, one: Amount | None, also: Amount | None, less: str, other: Amount | Filter
) -> Condition | None:
    if not isinstance(plain := compares(amount, less, other), Compare):
        return None
    gap = Arithmetic("difference", (plain.left, plain.right)[:: 1 if less == ">" else -1])
    return Compare(gap, ">=", cast(Amount, one or also))


# What can be said of a card

grammar.add("description", "either <description> or <description>", lambda *either: AnyOf(either))
grammar.add(
    "fact",
    "<topic> is either <description> or <state>",
    lambda card, one, other: Is(card, any_of(one, other)),
)
grammar.table(
    "bearing", {"is yours | belong to you": YOURS, "belong to your opponent": Belonging("controller", OPPONENT)}
)
grammar.add(
    "bearing",
    "(is | was) (used | played) by <some>",
    lambda users: Linked("user", users) if NINJA in walk(users) or has(users, Called) else None,
)
grammar.add("bearing", "target <some>", lambda targets: Linked("targets", targets))
grammar.add("bearing", "name (include | contain) <names>", name_includes)
grammar.add("bearing", "require <names> [combat attribute]", requiring)


@grammar.rule("fact", "<topic> <bearing>", fallback=True)
def is_so(card: Filter, state: Filter) -> Condition | None:
    if described(card) == THIS and isinstance(state, Linked) and state.attribute == "user":
        return Is(USER, anywhere(state.objects))
    return Is(card, state)


grammar.add(
    "fact",
    "(you (use | play) this (jutsu [card] | card) | this (jutsu [card] | card) is (used | played)) "
    "(<window> | as (a | the) {attacker | blocker})",
    lambda window, side: moment_of(window or ((), side)),
)


@grammar.rule("fact", "(that player | they) (have | control) the (most | {fewest | least}) <group>")
def leads(fewest: str | None, group: Filter) -> Condition | None:
    return holds_more(It("player"), "<" if fewest else ">", group, all_of(PLAYERS, Not(It("player"))))


@grammar.rule(
    "fact", "<amount> is (at least (double | twice) <compared> | (double | twice) <compared> or (more | higher))"
)
def doubles(amount: Amount, one: Amount | Filter | None, other: Amount | Filter | None) -> Condition | None:
    plain = compares(amount, ">=", cast(Amount | Filter, one or other))
    return replace(plain, right=times(Number(2), plain.right)) if isinstance(plain, Compare) else None


grammar.add(
    "fact",
    "you {discarded | removed | moved | revealed} (<bound> | none)",
    lambda verb, bound: Compare(
        Count(Noted(f"{verb} cards")), *((bound[0] or "=", bound[1]) if bound else ("=", ZERO))
    ),
    fallback=True,
)
