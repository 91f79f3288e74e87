"""Numbers, prices, comparisons and amounts."""

import re

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from ......model.expressions import walk
from ......model.filters import Filter, Tagged, all_of
from ....effects.choosing import UpTo
from ....language.costs import ChakraCost
from ....language.facts import THAT_MANY, Coins, DistinctCount, NamedNumber, Tally, Teams
from ....language.filters import ACTOR, YOU, Measured, Noted, TeamOf, area
from ....language.vocabulary import SYMBOLS
from ....state.keys import TURN_MARKER
from ...binding.placeholders import It, Letter, TheTarget, described, has, in_area_of, listed_together
from ...grammar import grammar
from ...tokens import PRICE

Bound = tuple[str, Amount]  # a comparison, which is empty for a bare number, and what it compares with


def times(amount: Amount, factor: Amount) -> Amount:
    if isinstance(amount, Number) and isinstance(factor, Number):
        return Number(amount.value * factor.value)
    return factor if amount == ONE else ZERO if amount == ZERO else Arithmetic("product", (amount, factor))


def _number(token: str) -> Amount | None:
    if token in ("x", "y", "z"):
        return Letter(token)
    return Number(int(token)) if re.fullmatch(r"[0-9]{1,3}", token) else None


def _signed(token: str) -> Amount | None:
    size = _number(token[1:]) if token[0] in "+-" else None
    return size and (size if token[0] == "+" else times(Number(-1), size))


def _pair(token: str, signed: bool) -> tuple[Amount, Amount] | None:
    halves = [(_signed if signed else _number)(half) for half in token.split("/") if half]
    return (halves[0], halves[1]) if len(halves) == 2 and halves[0] and halves[1] else None


def _price(token: str) -> ChakraCost | None:
    if not re.fullmatch(PRICE, token) or "*" in token:
        return None
    icons = token[1:-1].split("|")
    number = sum(int(icon) for icon in icons if icon.isdecimal())
    return ChakraCost(tuple(icon for icon in icons if icon in SYMBOLS), number, icons.count("x"))


grammar.terminal("figure", _number)
grammar.terminal("signed", _signed)
grammar.terminal("bonus", lambda token: _pair(token, signed=True))
grammar.terminal("power", lambda token: _pair(token, signed=False))
grammar.terminal("coin_size", lambda token: token if re.fullmatch(r"[+-]\d+/[+-]\d+", token) else None)
grammar.terminal("icons", _price)
grammar.terminal("label", lambda token: int(token[1]) if re.fullmatch(r"\([1-9]\)", token) else None)
grammar.table("letter", {letter: letter for letter in "xyz"})
grammar.same("number", "<figure>", "<figure> number of")
grammar.table(
    "number",
    {"a": ONE, "that many | that much | (the same | that same | that | a equal) (amount | number) of": THAT_MANY},
)
grammar.same("any_number", "<number>")
grammar.add("any_number", "up to <number>", UpTo)
grammar.same("price", "<icons> [chakra]")
grammar.table("repeats", {"once": ONE, "twice": Number(2)})
grammar.same("repeats", "<figure> times")


@grammar.rule("price", "<figure> [<symbol>] [chakra]")
def plain_price(count: Amount, symbol: str | None) -> ChakraCost | None:
    if isinstance(count, Number):
        return ChakraCost((symbol,) * count.value) if symbol else ChakraCost(number=count.value)
    return None if symbol else ChakraCost(xs=1)


grammar.table(
    "stat",
    {
        "combat [value]": "combat",
        "support [value]": "support",
        "mental power": "mental",
        "(entrance | turn) cost [value]": "entrance",
        "hand cost": "hand_cost",
        "[total] [jutsu] cost": "cost",
        "power [value]": "power",
    },
)
grammar.add(
    "stat",
    "(printed | original) <stat>",
    lambda stat: {"cost": "cost", "power": None}.get(stat, f"printed_{stat.removeprefix('printed_')}"),
)
grammar.table("less", {"less | lower | fewer | smaller | below": "<", "more | higher | greater | larger | above": ">"})
grammar.table("comparison", {"equal to | the same as | equal": "=", "at least": ">=", "at most | no more than": "<="})
grammar.same("comparison", "<less> (than | then)")
grammar.add("comparison", "<less> [than | then] or equal to", lambda less: f"{less}=")
grammar.add("comparison", "equal [to] or <less> (than | then)", lambda less: f"{less}=")
grammar.add("bound", "[a total of] <figure> or <less>", lambda number, less: (f"{less}=", number))
grammar.add("bound", "<comparison> <amount>", lambda comparison, amount: (comparison, amount))
grammar.add("bound", "<figure> and <less>", lambda number, less: (f"{less}=", number))
grammar.add("bound", "(exactly | only) <figure>", lambda number: ("=", number))
grammar.add("bound", "<figure>", lambda number: ("", number))
grammar.table("how_many", {"a | any": (">=", ONE), "no": ("=", ZERO)})
grammar.add("how_many", "<bound>", lambda bound: (bound[0] or ("=" if bound[1] == ZERO else ">="), bound[1]))

grammar.same("amount", "<figure>", "<measure>", "the value of <amount>")
grammar.add("amount", "<amount> (plus | +) <figure>", lambda one, other: Arithmetic("sum", (one, other)))
grammar.add("amount", "<amount> [,] <signed>", lambda one, other: Arithmetic("sum", (one, other)))
grammar.add("amount", "<amount> minus <figure>", lambda one, other: Arithmetic("difference", (one, other)))
grammar.add("amount", "<amount> (times | multiplied by) <figure>", times)
grammar.add("amount", "(twice | double) <measure>", lambda amount: times(Number(2), amount))
grammar.add(
    "amount",
    "half [of] <measure> [,] rounded {up | down}",
    lambda amount, way: Arithmetic(f"quotient rounded {way}", (amount, Number(2))),
)
grammar.same("measure", "[the] [total] number of <counted>")
grammar.add("measure", "<owner> <stat>", lambda objects, stat: Stat(stat, objects))
grammar.add(
    "measure",
    "the [total] [combined] <stat> of <several>",
    lambda stat, objects: Stat(
        stat,
        objects,
        "greatest" if any(has(one, Stat) for one in walk(objects) if isinstance(one, Measured)) else "sum",
    ),
)
grammar.add(
    "measure",
    "the {highest | lowest} <stat> (of | among) <several>",
    lambda end, stat, objects: Stat(stat, objects, "greatest" if end == "highest" else "least"),
)
grammar.add(
    "measure",
    "the difference between <measure> and <measure>",
    lambda one, other: Arithmetic(
        "greatest", (Arithmetic("difference", (one, other)), Arithmetic("difference", (other, one)))
    ),
)
grammar.add("measure", "<whose> turn marker", lambda players: Stat(TURN_MARKER, players))
grammar.add("measure", "[the] team {mental power | power} of <team>", lambda stat, team: Stat(stat.split()[0], team))
grammar.add(
    "measure",
    "the (lowest | lower) [value] (of | among) <owner> <stat> and <stat>",
    lambda card, one, other: Arithmetic("least", (Stat(one, card), Stat(other, card))),
)
grammar.add("measure", "<reference> team power", lambda ninja: Stat("power", TeamOf(ninja)))
grammar.table(
    "measure",
    {
        "the turn marker": Stat(TURN_MARKER, ACTOR),
        "the (selected | named | designated | chosen) number": NamedNumber(),
        "how many heads you got": Tally("heads"),
        "the (amount | number) of damage [received | given | it received] | that number": THAT_MANY,
        "the number (they | you) discarded": Count(Noted("discarded cards")),
    },
)
grammar.same("owner", "<reference>")
grammar.table("owner", {"its | their": It()})

grammar.add("counted", "<group>", Count)
grammar.add("counted", "(of | the | of the) <group>", Count)
grammar.add(
    "counted",
    "[of] [the] <group> and [the] <group>",
    lambda one, other: Count(listed_together(in_area_of(other, one), other)),
)
grammar.add("counted", "<coins> on <some>", Coins)
grammar.add("counted", "[of] <whose> <coins>", lambda players, kind: Coins(kind, area("play", players)))
grammar.add("counted", "[of] [the] <teams>", Teams)
grammar.add("counted", "target", lambda: Count(TheTarget()))
grammar.add("counted", "times you (get | got | flip) {heads | tails}", Tally)
grammar.add("counted", "specific symbol in <owner> [jutsu] cost", lambda cards: Stat("cost_symbols", cards))
grammar.add(
    "counted", "<figure> <group>", lambda size, group: Arithmetic("quotient rounded down", (Count(group), size))
)
grammar.add("counted", "symbol (on | of) <reference>", lambda objects: Stat("symbols", objects))
grammar.add(
    "counted", "different symbol (among | on) <objects>", lambda objects: DistinctCount("symbol", described(objects))
)
grammar.add(
    "counted",
    "{heads | tails} [you (get | got | flip) | flipped] [<thereby> | (during | in | from) the flip]",
    lambda side, _: Tally(side),
)
grammar.table("counted", {"coin removed [<thereby>]": Tally("coins removed")})
grammar.table(
    "thereby",
    {
        "this way | (due to | by | with | for) [damage from] this (effect | jutsu | card) | (due to | by) this "
        "(mission | ninja | client) [card] [effect]": True
    },
)


def stat_or_amount(stat: str, compared: Amount | Filter) -> Amount:
    """Return what a number is compared with: an amount, or the same number on other cards."""
    return Stat(stat, compared) if isinstance(compared, Filter) else compared


grammar.same("compared", "<amount>", "[that of] <reference>", "that of <some>")
grammar.add("compared", "<team>", lambda team: team if isinstance(team, TeamOf) else None, fallback=True)
grammar.table("compared", {"yours": YOU})


grammar.add("price", "<figure> <any_symbol> [chakra | symbol]", plain_price)


grammar.add("measure", "how many <counted>", lambda count: count)


grammar.add("counted", "different {symbol | name} <where>", DistinctCount)
grammar.add("counted", "<coins> (is | there is) on <some>", Coins)
grammar.add("number", "<letter> <signed>", lambda letter, more: Arithmetic("sum", (Letter(letter), more)))


grammar.add(
    "counted",
    "[<any_symbol>] (chakra | card) [that was | you] (used | discarded) to pay for this (jutsu | card) [card]",
    lambda symbol: Count(all_of(Noted("chakra paid"), Tagged(f"symbol:{symbol}") if symbol else None)),
)
