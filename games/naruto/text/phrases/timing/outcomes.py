"""Conditions on how a cost was paid, how coins fell and which cards an effect handled."""

from ......model.amounts import ONE, ZERO, Amount, Count, Number
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Exists, Negation
from ......model.filters import ANYTHING, Filter, Not, Tagged, all_of, any_of
from ....language.facts import DistinctCount, Is, Tally
from ....language.filters import (
    YOU,
    CausedBy,
    DeckEnd,
    Noted,
    area,
)
from ....language.revealing import TopRevealed
from ....language.vocabulary import SYMBOLS
from ...binding.placeholders import (
    Event,
    HigherCost,
    Mention,
    anywhere,
    located,
    swapped,
)
from ...grammar import grammar
from ..things.numbers import Bound

PAID = Noted("chakra paid")


@grammar.rule(
    "fact",
    "[a] <any_symbol> [chakra | card | symbol] was (used | discarded) to pay for this (jutsu | card) [card]",
    "you paid (the [jutsu] cost of | for) this (jutsu | card) [card] with a <any_symbol> (chakra | card | symbol)",
    "the (card | chakra) [that was] used to pay for this (jutsu | card) have a <any_symbol> symbol",
)
def paid_with(symbol: str) -> Condition:
    return Is(PAID, Tagged(f"symbol:{symbol}"))


@grammar.rule("fact", "you paid the [jutsu] cost of this (jutsu | card) with <figure> [or more] different symbol")
def paid_variously(count: Amount) -> Condition:
    return Conjunction((Compare(DistinctCount("symbol", PAID), ">=", count), Compare(Count(PAID), ">=", count)))


grammar.add(
    "fact",
    "(you | they) <handled> <how_many> <group> [<thereby>]",
    lambda noted, bound, noun, _: Compare(Count(located(noun, noted)), *bound),
)
grammar.add(
    "fact",
    "<how_many> <head> (is | was) <handled> <thereby>",
    lambda bound, noun, noted, _: Compare(Count(located(noun, noted)), *bound),
)
grammar.add(
    "fact", "you removed <how_many> [<coin_kind>] coin", lambda bound, _: Compare(Tally("coins removed"), *bound)
)
grammar.add(
    "fact",
    "the {higher | lower} cost [of this (jutsu | card) [card]] (was | is) paid",
    lambda word: HigherCost(word == "higher"),
)
grammar.add("fact", "[(it | the result) [is] [a]] {heads | tails}", lambda side: Compare(Tally(side), ">", ZERO))
grammar.add(
    "fact", "you (get | got | flip) [a] {heads | tails} [at least once]", lambda side: Compare(Tally(side), ">", ZERO)
)
grammar.add(
    "fact", "you (get | got) {heads | tails} (both times | twice)", lambda side: Compare(Tally(side), ">=", Number(2))
)
grammar.add("fact", "you (get | got) [a] {heads | tails} only once", lambda side: Compare(Tally(side), "=", ONE))
grammar.add(
    "fact",
    "you (get | got) {heads | tails} <bound> times",
    lambda side, bound: Compare(Tally(side), bound[0] or "=", bound[1]),
)
grammar.add("fact", "both [flip | result] is {heads | tails}", lambda side: Compare(Tally(side), ">=", Number(2)))
grammar.add("fact", "you (get | got) <figure> {heads | tails}", lambda count, side: Compare(Tally(side), "=", count))
grammar.add("fact", "you (get | got) <how_many> {heads | tails}", lambda bound, side: Compare(Tally(side), *bound))


grammar.add(
    "fact",
    "you paid (the [jutsu] cost of | for) this (jutsu | card) [card] with <some>",
    lambda kind: Exists(Mention(all_of(PAID, anywhere(swapped(kind, area("chakra"), ANYTHING))), group=True)),
    fallback=True,
)


grammar.add(
    "fact",
    "you (get | got) {heads | tails} only once or no times",
    lambda side: Compare(Tally(side), "<=", ONE),
)
grammar.add(
    "fact",
    "(you | they) (did | do) not {reveal | discard | move | draw} (a | any) <group>",
    lambda verb, noun: Negation(
        Exists(located(noun, Noted(f"{ {'move': 'moved', 'draw': 'drawn'}.get(verb, verb + 'ed') } cards")))
    ),
)
grammar.table(
    "fact",
    {
        "you (get | got) the same result (for (each | every | all) flip | (each | every) time) | all [the] (result "
        "| flip) is the same": Disjunction(tuple(Compare(Tally(side), "=", ZERO) for side in ("heads", "tails")))
    },
)


# The cards that paid for this one
grammar.table(
    "own_cost",
    {
        "(the [jutsu] cost (of | for) this (jutsu [card] | card | effect) | this (jutsu [card] | card | effect) "
        "[[jutsu] cost])": PAID,
        "(the hand cost (of | for) this (card | (mission | ninja) [card]) | this (card | (mission | ninja) "
        "[card]) hand cost)": Noted("hand cost paid"),
    },
)
grammar.same("spent_on", "(used | discarded | paid | charged) (to pay [for] | as | for) <own_cost>")
grammar.same("where", "[(that | which) was | [that] you] <spent_on>")


def _spent(noted: Filter, kind: Filter) -> Filter:
    """Chakra that has paid is no longer in the Chakra area."""
    return all_of(noted, anywhere(swapped(kind, area("chakra"), ANYTHING)))


def _paid_with(noted: Filter, bound: Bound, kind: Filter) -> Condition:
    return Compare(Count(Mention(_spent(noted, kind), group=True)), *bound)


grammar.same("paying", "you (paid | pay) [for] <own_cost>", "<own_cost> (was | is) paid [for]")
grammar.table("paying", {"you paid its hand cost | its hand cost was paid": Noted("hand cost paid")})
grammar.table("paying", {"you paid": any_of(PAID, Noted("hand cost paid"))})
grammar.add("fact", "<paying> (with | using) <how_many> <group>", _paid_with)
grammar.add(
    "fact", "<paying> (with | using) <group>", lambda noted, kind: _paid_with(noted, (">=", ONE), kind), fallback=True
)
grammar.add(
    "fact", "<how_many> <group> (was | is) <spent_on>", lambda bound, kind, noted: _paid_with(noted, bound, kind)
)
grammar.add(
    "fact",
    "you (used | discarded | paid) <how_many> <group> (to pay [for] | as | for) <own_cost>",
    lambda bound, kind, noted: _paid_with(noted, bound, kind),
)
grammar.add(
    "fact",
    "<paying> (only (with | using) | (with | using) only) <group>",
    lambda noted, kind: Conjunction((Exists(noted), Negation(Is(noted, Not(_spent(ANYTHING, kind)))))),
)
grammar.table(
    "event_verb",
    {
        "is (used | discarded) (as | for) (the cost of (a | any) jutsu [card] | a jutsu cost)": (
            "moves as a jutsu cost",
        )
    },
)
grammar.add(
    "event",
    "you pay (the {hand cost | jutsu cost | cost} of <some> | (a | the) {hand cost | jutsu cost}) with <this_card>",
    lambda cost, plays, bare, card: Event(
        ("moves as a hand cost" if (cost or bare) == "hand cost" else "moves as a jutsu cost",),
        all_of(card, plays and CausedBy(anywhere(plays), resolving=False)),
    ),
)
grammar.add(
    "fact",
    "<paying> with (chakra | card) (that [all] (share | have) the same | [all] of the same | of [only] 1) symbol",
    lambda noted: Conjunction(
        (Exists(noted), Disjunction(tuple(Negation(Is(noted, Not(Tagged(f"symbol:{one}")))) for one in SYMBOLS)))
    ),
)


# A card that lies revealed on a Deck
_TOP = DeckEnd(YOU, ONE)
grammar.table("fact", {"the top card of your deck is revealed": TopRevealed()})
grammar.add(
    "fact",
    "the top card of your deck is turned up as a <group>",
    lambda kind: Conjunction((TopRevealed(), Is(Mention(_TOP), anywhere(kind)))),
)
