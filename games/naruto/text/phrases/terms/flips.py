"""Further ways to flip coins and to ask how they fell, and text that changes how they fall."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Arithmetic, Number
from ......model.conditions import Compare, Condition, Conjunction, Negation
from ......model.effects import NOTHING, Effect
from ....effects.flow import By, If, May, in_order
from ....effects.players import CalledRight, Flip, Name, WhileHeads
from ....language.continuous import FlipRule
from ....language.facts import THAT_MANY, Tally
from ...amending.riders import Rider, on_flip_rule
from ...binding.placeholders import Continuous, Delayed, Event, It, Mention, NewTarget, has, replaced
from ...grammar import grammar
from ..templates import HOLE

grammar.table("coin_side", {"[a] heads": "heads", "[a] tails": "tails"})
grammar.add(
    "flip_effect", "coin (flip | flipping) [effect] | <name>", lambda name: name in (None, "coin flip effect") or None
)
grammar.add(
    "action",
    "flip a coin (as many times as | a number of times equal to | the same number of times as) <amount>",
    Flip,
)
grammar.add("action", "flip (a number of coin | coin) equal to <amount>", Flip)
grammar.add("action", "(flip | toss) (<figure> | <figure> number of) coin", lambda one, other: Flip(one or other))
grammar.add(
    "action",
    "(flip | keep flipping | continue flipping | continue to flip) [a | the] coin [repeatedly] until (you (flip | "
    "get) | they (flip | get) | it is | it (come up | land on) | the result is) [a] tails",
    lambda: Flip(None),
)
grammar.table(
    "flip_shows",
    {
        "(it | the coin | the flip | the result [of the [coin] flip]) (is | was | land on | come up | show)": True,
        "(you | they | your opponent | that player) (get | got | flip | flipped)": True,
    },
)
grammar.add("fact", "<flip_shows> <coin_side>", lambda _, side: Compare(Tally(side), ">", ZERO))
grammar.table(
    "how_often",
    {
        "[only | exactly] once": ("=", ONE),
        "at least once | once or more": (">=", ONE),
        "both times | [at least] twice | twice or more": (">=", Number(2)),
    },
)
grammar.add("how_often", "<bound> times", lambda bound: (bound[0] or "=", bound[1]))
grammar.add(
    "how_often", "all <figure> times | <figure> times (in a row | or more)", lambda one, other: (">=", one or other)
)
grammar.add("fact", "<flip_shows> <coin_side> <how_often>", lambda _, side, bound: Compare(Tally(side), *bound))
grammar.add("fact", "<flip_shows> <figure> {heads | tails}", lambda _, count, side: Compare(Tally(side), "=", count))
grammar.add("fact", "<flip_shows> <how_many> {heads | tails}", lambda _, bound, side: Compare(Tally(side), *bound))


def _only(side: str) -> Condition:
    other = "tails" if side == "heads" else "heads"
    return Conjunction((Compare(Tally(side), ">", ZERO), Compare(Tally(other), "=", ZERO)))


grammar.add(
    "fact",
    "<flip_shows> <coin_side> (every time | each time | on (all | every | each) [of] [the] flip)",
    lambda _, side: _only(side),
)
grammar.add("fact", "<flip_shows> (all | only) <coin_side>", lambda _, side: _only(side))
grammar.add(
    "fact", "(you | they) (do | did) not (get | flip) [any] <coin_side>", lambda side: Compare(Tally(side), "=", ZERO)
)
grammar.table("flips", {"[of] (them | [the] (coin | flip | result | coin flip))": True})
grammar.add("fact", "(both | all) <flips> (is | was | land on | come up) <coin_side>", lambda _, side: _only(side))
grammar.add("fact", "(either | any) [<flips>] (is | was) <coin_side>", lambda _, side: Compare(Tally(side), ">", ZERO))
grammar.add(
    "fact", "(neither | none) [<flips>] (is | was) <coin_side>", lambda _, side: Compare(Tally(side), "=", ZERO)
)
grammar.add(
    "fact",
    "<bound> [<flips>] (is | was) <coin_side>",
    lambda bound, _, side: Compare(Tally(side), bound[0] or "=", bound[1]),
)
grammar.add(
    "fact",
    "<flip_shows> <less> <coin_side> than <coin_side>",
    lambda _, less, one, other: Compare(Tally(one), less, Tally(other)),
)
grammar.add(
    "fact",
    "<flip_shows> (1 | a) {heads | tails} and (1 | a) (heads | tails)",
    lambda *_: Conjunction(tuple(Compare(Tally(side), "=", ONE) for side in ("heads", "tails"))),
)
grammar.add(
    "counted",
    "<figure> {heads | tails} [you (get | got | flip)]",
    lambda size, side: Arithmetic("quotient rounded down", (Tally(side), size)),
)
grammar.add("counted", "(times | time) [that] <flip_shows> <coin_side>", lambda _, side: Tally(side))
grammar.add("counted", "<coin_side> ([that] (they | your opponent) (get | got | flip) | result)", Tally)
grammar.add("counted", "(coin | flip | result) that (is | was | land on | come up) <coin_side>", Tally)


def _until_tails(before: Effect) -> Effect | None:
    match before:
        case If(condition, then, otherwise) if condition == Compare(Tally("heads"), ">", ZERO) and otherwise == NOTHING:
            return None if has(then, Flip, NewTarget) else WhileHeads(then)
    return None


grammar.table(
    "sentence",
    {
        "[then [,]] (repeat | keep repeating) this [effect | process] until you (get | flip) [a] tails": Rider(
            _until_tails
        )
    },
)


@grammar.rule("sentence", "each player (who | that) (get | got | flip) <coin_side> <actions>")
def by_result(side: str, effect: Effect) -> Effect:
    def each(before: Effect) -> Effect | None:
        flips = isinstance(before, By) and isinstance(before.effect, Flip)
        test = If(Compare(Tally(side), ">", ZERO), effect)
        return replace(before, effect=in_order(before.effect, test)) if isinstance(before, By) and flips else None

    return Rider(each)


# Changing a result
grammar.add(
    "player_verb",
    "(get | flip) <coin_side> [(during | in | on | from) (the | a | any) <flip_effect>] [(due to | by | from | for) (a "
    "| any) <flip_effect>]",
    lambda side, *_: (f"gets {side}",),
)
grammar.add(
    "player_verb",
    "flip (a | any | 1 or more) coin [on a single occasion] [(due to | by | for) (a | any) (<flip_effect> | effect)]",
    lambda _: ("flips",),
)
grammar.add("player_verb", "get a <flip_effect>", lambda _: ("flips",))
_REDO = (
    "(flip (it | the coin | that coin) again | reflip (it | the coin | that coin) | redo (it | the flip | that flip))"
)


def _changed(how: str, optional: bool = False, which: str = "each") -> FlipRule:
    return FlipRule(HOLE, "flip", NOTHING, optional, how, which)


grammar.table(
    "flip_change",
    {
        f"you can [ignore (the | that) result and] {_REDO}": _changed("again", optional=True),
        f"you can (have | make) (them | your opponent | that player) [ignore (the | that) result and] "
        f"{_REDO}": _changed("again", optional=True),
        f"[(you | they) must | (have | make) (them | your opponent | that player)] [ignore (the | that) result "
        f"and] {_REDO}": _changed("again"),
        "you [can] (choose | decide | select) the result [of (the | that) [coin] flip] [instead]": _changed("chosen"),
    },
)
grammar.table(
    "is_taken_for", {"is [always] (considered [to] [be] | treated as | changed to) | become | count as": True}
)
grammar.add(
    "flip_change",
    "((the | that | each | every | all [the]) [{first}] (result | flip) | it) <is_taken_for> <coin_side> [instead | "
    "regardless of the [actual] result]",
    lambda first, _, side: _changed(side, which=first or "each"),
)
grammar.add(
    "flip_change",
    "[{you can}] (change | treat) ((the | that) result | it) (to | as) <coin_side> [instead]",
    lambda can, side: _changed(side, optional=bool(can)),
)


grammar.add(
    "flip_change", "<flip_change> [only] once", lambda rule: replace(rule, which="one") if rule.how == "again" else None
)


def _rule(event: Event, rule: FlipRule, during: str | None, price: Effect = NOTHING) -> Effect | None:
    if event.events not in (("flips",), ("gets heads",), ("gets tails",)) or has(price, It, NewTarget):
        return None
    side = "flip" if event.events == ("flips",) else event.events[0].removeprefix("gets ")
    price = replaced(price, Mention, lambda mention: mention.part)
    optional = rule.optional or price != NOTHING
    return Continuous(replace(rule, objects=event.objects, event=side, effect=price, optional=optional), during or "")


@grammar.rule(
    "claim",
    "(when | whenever | (each | every) time | if) <event> [<duration>] [,] [you can <actions> (to | and)] "
    "<flip_change>",
)
def on_flipping(event: Event, during: str | None, price: Effect | None, rule: FlipRule) -> Effect | None:
    return _rule(event, rule, during, price or NOTHING)


@grammar.rule("sentence", "(in that case | if you do) [,] <flip_change>")
def at_a_price(rule: FlipRule) -> Effect:
    def bought(before: Effect) -> Effect | None:
        match before:
            case Delayed(event, May(price), during):
                return _rule(event, rule, during, price)
        return None

    return Rider(bought)


grammar.add(
    "claim",
    "[the result of] [all [of] | each of] <whose> coin flip [result] <is_taken_for> <coin_side>",
    lambda players, _, side: Continuous(replace(_changed(side), objects=players)),
)
_ONE_FLIP = Rider(lambda before: on_flip_rule(before, which="one"))
grammar.add(
    "sentence",
    "if (you | they) (need to | have to | must) flip a coin more than once , (you can only redo 1 of the flip | "
    "only 1 of the result [of your choice] <is_taken_for> <coin_side>)",
    lambda *_: _ONE_FLIP,
)


def _once_an_effect(before: Effect) -> Effect | None:
    """The event of flipping comes once for all the coins of an instruction."""
    return (
        before
        if isinstance(before, Delayed) and before.event.events == ("flips",)
        else on_flip_rule(before, which="one")
    )


grammar.add("sentence", "<use_this> [only] once (per | for each) <flip_effect>", lambda *_: Rider(_once_an_effect))
grammar.add("action", "flip (a coin again | another coin)", Flip)
grammar.add(
    "effect",
    "if <condition> [,] flip (it | the coin) again",
    lambda condition: If(condition, Flip()) if has(condition, Tally) else None,
)
grammar.add("fact", "<flip_shows> <coin_side> again", lambda _, side: Compare(Tally(side), ">", ZERO))
grammar.add("player_verb", "flip a coin and (<flip_shows> | get) <coin_side>", lambda _, side: (f"gets {side}",))

# Calling a flip
grammar.table(
    "call", {"(call | guess | choose | declare | select | name) [either] (heads or tails | the result)": Name("side")}
)
grammar.same("action", "<call>")
grammar.table("caller", {"you | they | your opponent | that player | (your | their | the) (call | guess)": True})
grammar.add(
    "fact",
    "<caller> (is | was | (guess | guessed | call | called) [it]) {correct | correctly | right | wrong | wrongly | "
    "incorrect | incorrectly}",
    lambda _, word: CalledRight() if word.startswith(("correct", "right")) else Negation(CalledRight()),
)
grammar.table(
    "clause", {"nothing (happen | happens) | do nothing | this (card | jutsu [card]) have no effect": NOTHING}
)
grammar.add("action", "flip a coin that many times", lambda: Flip(THAT_MANY))
