"""Statements about a card's numbers or text."""

from typing import Any

from ......model.amounts import ONE, Amount, Number, Stat
from ......model.conditions import ALWAYS
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import AnyOf, Filter, Not, Tagged, all_of
from ....effects.choosing import Pick
from ....effects.flow import OneOption, Option, in_order
from ....language.continuous import POWER, PRINTED_POWER, Change, CostChange
from ....language.costs import ChakraCost
from ....language.filters import PLAYERS, THIS, TeamOf
from ...binding.placeholders import Continuous, DefaultArea, It, NewTarget, anywhere, described, has
from ...grammar import grammar
from ..templates import HOLE, Pair, alter, filled, gaining, lasting, mark
from ..things.numbers import plain_price, times
from .predicates import LOCKED, NEGATED, bonus, given_text, set_power, stat_bonus
from .prohibitions import protected_from

grammar.table(
    "aspect", {"effect [text]": "text", "printed power": "printed power", "characteristic": "trait", "name": "name"}
)
grammar.table("aspect", {"combat attribute": "attribute", "combat and support [value]": "power"})
grammar.same("aspect", "<stat>", "<both_costs>")
grammar.add(
    "aspect_of",
    "the (original | printed) value of <objects> {combat | support}",
    lambda objects, stat: (f"printed_{stat}", objects),
)
grammar.add("aspect_of", "[all] [the] <aspect> of <objects>", lambda aspect, objects: (aspect, objects))
grammar.add("aspect_of", "[all [of]] <objects> <aspect>", lambda objects, aspect: (aspect, objects))
grammar.add("aspect_of", "(its | their) <aspect>", lambda aspect: (aspect, It()))
grammar.add("aspect_of", "the other <aspect>", lambda aspect: (aspect, It("rest")))
Aspect = tuple[str, Filter]


def stats_of(aspect: str) -> tuple[str, ...]:
    """Return the numbers that an aspect is made of, as a card's attributes."""
    if aspect.endswith("power"):
        return tuple(aspect.replace(" ", "_").replace("power", stat) for stat in POWER)
    return (aspect,) if aspect.endswith((*POWER, "mental")) else ()


def setting(stat: str, value: Amount) -> Change:
    return Change("base" if stat.startswith("printed_") else "set", stat.removeprefix("printed_"), value)


def switched(aspect: Aspect) -> Effect | None:
    """Of two Ninjas that are named, it is with each other that Power is switched."""
    what = {"power": "combat", PRINTED_POWER: PRINTED_POWER}.get(aspect[0])
    pair = described(aspect[1])
    return filled(alter(Change("swap", what)), aspect[1]) if what and not isinstance(pair, AnyOf) else None


@grammar.rule(
    "claim",
    "<aspect_of> (become | is [considered to be | changed to | reduced to]) <power> [{and cannot be "
    "altered or changed | and cannot be changed}]",
)
def power_becomes(aspect: Aspect, sizes: Pair, locked: str | None = None) -> Effect | None:
    if not aspect[0].endswith("power"):
        return None
    effect = alter(*map(setting, stats_of(aspect[0]), sizes))
    return filled(in_order(effect, LOCKED) if locked else effect, aspect[1])


@grammar.rule(
    "claim",
    "<aspect_of> (become | is [considered to be | changed to]) [equal to | the same [value | number] as] <amount>",
)
def number_becomes(aspect: Aspect, amount: Amount) -> Effect | None:
    if (
        aspect[0].endswith("power")
        and not isinstance(described(aspect[1]), TeamOf)
        and getattr(amount, "attribute", "") != "power"
    ):
        return power_becomes(aspect, (amount, amount))
    settable = aspect[0].endswith((*POWER, "mental", "entrance", "hand_cost"))
    return filled(alter(setting(aspect[0], amount)), aspect[1]) if settable else None


@grammar.rule("claim", "the <stat> and <aspect_of> (become | is) <amount>")
def numbers_become(stat: str, aspect: Aspect, amount: Amount) -> Effect | None:
    each = [number_becomes((one, aspect[1]), amount) for one in (stat, aspect[0])]
    return None if None in each or has(aspect[1], Pick, NewTarget) else in_order(*filter(None, each))


@grammar.rule("claim", "<aspect_of> is negated", "negate <aspect_of>")
def negated(aspect: Aspect) -> Effect | None:
    template = {"text": NEGATED, **{what: alter(Change("clear", what)) for what in ("trait", "attribute")}}.get(
        aspect[0]
    )
    return template and filled(template, aspect[1])


grammar.add(
    "claim",
    "<aspect_of> cannot be negated [by <plays>]",
    lambda aspect, plays: filled(protected_from(("silenced",), plays), aspect[1]) if aspect[0] == "text" else None,
)


@grammar.rule("claim", "<aspect_of> (become | is changed to) <names> [your choice]")
def word_becomes(aspect: Aspect, names: tuple[str, ...]) -> Effect | None:
    if aspect[0] not in ("name", "attribute"):
        return None
    options = [alter(Change("clear", aspect[0]), Change("gain", aspect[0], name)) for name in names]
    return filled(
        OneOption(tuple(Option(ALWAYS, option) for option in options)) if names[1:] else options[0], aspect[1]
    )


@grammar.rule(
    "claim",
    "(reduce | lower | decrease | {increase | raise}) <aspect_of> by (<amount> | <change_in_price>) [for each "
    "<counted>]",
)
def adjust(
    raised: str | None, aspect: Aspect, amount: Amount | None, price: ChakraCost | None, count: Amount | None
) -> Effect | None:
    size = times(amount or ONE, count or ONE)
    if price is not None and price.xs:
        return None
    if aspect[0] == "cost":
        continuous = CostChange(HOLE, "more" if raised else "less", price or ChakraCost(number=1), size)
        return filled(Continuous(continuous), aspect[1])
    size = times(size, Number(price.number)) if price else size
    effect = stat_bonus(size if raised else times(Number(-1), size), aspect[0])
    return effect and filled(effect, aspect[1])


@grammar.rule(
    "claim", "(reduce | lower | change) <aspect_of> to <price>", "<aspect_of> (become | is reduced to) <price>"
)
def cost_becomes(aspect: Aspect, price: ChakraCost) -> Effect | None:
    return filled(Continuous(CostChange(HOLE, "to", price)), aspect[1]) if aspect[0] == "cost" else None


@grammar.rule(
    "claim",
    "<aspect_of> {become equal to its printed power | become its printed power | is changed to its original "
    "printed value | is changed to its printed value}",
    "<aspect_of> {is changed to their original printed value and cannot be changed | is changed to their printed "
    "value}",
    "<aspect_of> {become its printed value | become its printed value and cannot be changed | become the "
    "original printed value "
    "| become the original printed value and cannot be changed | cannot be changed}",
)
def power_held(aspect: Aspect, words: str) -> Effect | None:
    stats = {"power": POWER, "mental": ("mental",), "combat": ("combat",), "support": ("support",)}.get(aspect[0])
    hows = [*["reset"] * ("printed" in words), *["lock"] * ("cannot be changed" in words)]
    if stats is None:
        return None
    return filled(in_order(*(alter(*(Change(how, stat) for stat in stats)) for how in hows)), aspect[1])


grammar.same("change_in_price", "<icons>")
grammar.add("change_in_price", "<figure> <any_symbol> (symbol | chakra)", plain_price)
grammar.add(
    "claim",
    "(<aspect_of> | [[the] specific (cost | symbol) (of | in the [jutsu] cost of)] <objects>) "
    "can be paid [for] (with | using) "
    "(any chakra | [chakra (of | with)] any symbol)",
    lambda aspect, jutsus: (
        None if aspect and aspect[0] != "cost" else filled(Continuous(CostChange(HOLE, "plain")), jutsus or aspect[1])
    ),
)
grammar.add("claim", "make <aspect_of> <power>", power_becomes)
grammar.add(
    "claim",
    "<aspect_of> is (reduced | lowered | decreased | {increased}) by (<amount> | <change_in_price>) [for "
    "each <counted>]",
    lambda aspect, raised, amount, price, count: adjust(raised, aspect, amount, price, count),
)
grammar.add("claim", "negate any addition or subtraction to <aspect_of>", lambda aspect: power_held(aspect, "printed"))
grammar.add("claim", "(switch | swap | exchange | reverse) [the number of] <aspect_of>", switched)
grammar.add("claim", "<aspect_of> is (switched | swapped | exchanged | reversed)", switched)
grammar.add(
    "claim",
    "<aspect_of> cannot be added to (its | their | the) team power",
    lambda aspect: filled(mark("adds nothing to team power"), aspect[1]),
)
grammar.add(
    "claim",
    "<aspect_of> is changed to the following <given_text>",
    lambda aspect, text: (
        filled(in_order(alter(Change("gain", "text", "replaced")), given_text(None, text)), aspect[1])
        if aspect[0] == "text"
        else None
    ),
)


@grammar.rule("claim", "<aspect_of> is {doubled | tripled}", "{double | triple} <aspect_of>")
def multiplied(*parts: Any) -> Effect | None:
    word, (stat, ninja) = sorted(parts, key=lambda part: isinstance(part, tuple))
    if stat.removeprefix("printed_") not in POWER or has(ninja, Pick, NewTarget):
        return None
    more = times(Number(1 if word.startswith("double") else 2), Stat(stat, ninja))
    return filled(alter(Change("add", stat.removeprefix("printed_"), more)), ninja)


grammar.add(
    "claim",
    "<aspect_of> is valid",
    lambda aspect: filled(alter(Change("gain", "text", "valid")), aspect[1]) if aspect[0] == "text" else None,
)
grammar.add(
    "claim",
    "<aspect_of> get <bonus>",
    lambda aspect, sizes: filled(bonus(sizes), aspect[1]) if aspect[0] == "power" else None,
)
grammar.add(
    "claim",
    "<objects> rank is also (treated as | considered [to be]) <name>",
    lambda ninjas, rank: filled(gaining(rank), ninjas),
)
grammar.add(
    "claim",
    "the (original | printed) {healthy | injured} [status] power [value] of <several> become <power>",
    lambda status, ninjas, sizes: filled(set_power(sizes, "base"), all_of(ninjas, Tagged(f"status:{status}"))),
)
grammar.add(
    "statement",
    "<some> (is put (in | into) play | enter play | come into play) (in injured status | injured) [<duration>]",
    lambda ninjas, during: (
        # It is about Ninjas that have yet to arrive, so it is not kept on those that are in play.
        lasting(
            filled(mark("enters injured"), ninjas if ninjas == THIS else all_of(anywhere(ninjas), Not(PLAYERS))), during
        )
        if ninjas == THIS or DefaultArea("play") in walk(ninjas)
        else None
    ),
)


grammar.add(
    "claim",
    "[the] specific (cost | symbol) (of | in the [jutsu] cost of) <objects> is [each] (changed to | treated "
    "as) <icons>",
    lambda jutsus, price: (
        filled(Continuous(CostChange(HOLE, "plain")), jutsus) if price == ChakraCost(number=1) else None
    ),
)


@grammar.rule("claim", "<aspect_of> get <signed> [for each <counted>]")
def number_gets(aspect: Aspect, size: Amount, count: Amount | None) -> Effect | None:
    effect = stat_bonus(times(size, count) if count else size, aspect[0])
    return effect and filled(effect, aspect[1])


@grammar.rule("claim", "(reduce | remove) <figure> <any_symbol> [symbol] (in | from) <aspect_of> [if there is 1]")
def without_symbols(count: Amount, symbol: str, aspect: Aspect) -> Effect | None:
    price = plain_price(count, symbol)
    return adjust(None, aspect, None, price, None) if price and aspect[0] == "cost" else None
