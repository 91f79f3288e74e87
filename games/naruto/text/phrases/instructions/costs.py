"""Costs, limits on use, and when an effect can be used."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Arithmetic, Stat
from ......model.conditions import ALWAYS, Condition
from ......model.costs import CostPart
from ......model.effects import Effect
from ......model.filters import AnyOf, Filter
from ....effects.cards import Move
from ....effects.flow import By, May, in_order, steps_of
from ....effects.players import Pay
from ....language.abilities import Alternative
from ....language.costs import ActionCost, ChakraCost, XDefinition, XLimit, XPaidWith
from ....language.filters import THIS
from ...binding.placeholders import AboutCost, Mention, OptOut, UseLimit, has
from ...grammar import grammar

grammar.add("cost", "<icons>", Pay)
grammar.same("cost", "<action>")
grammar.add(
    "cost",
    "<cost> (, | and | then) <cost>",
    lambda one, other: None if has(one, Pay) and has(other, Pay) else in_order(one, other),
)
grammar.add(
    "costs", "<icons> , <icons> [, <icons>] or <icons>", lambda *prices: tuple(Pay(one) for one in prices if one)
)
grammar.same(
    "used_from",
    "this effect can only be (activated | used) (from | while this (card | ninja | ninja card) is in) (your "
    "| the) <zone>",
)
grammar.add("costs", "<cost>", lambda cost: (cost,))
grammar.add("costs", "<costs> or <cost>", lambda costs, cost: (*costs, cost))
grammar.table("this_card", {"this (card | jutsu | mission | ninja) [card]": THIS})


def cost_of(effect: Effect) -> tuple[ChakraCost | ActionCost, ...]:
    steps = [part for step in steps_of(effect) for part in _one_by_one(step)]
    return tuple(step.price if isinstance(step, Pay) else ActionCost(step) for step in steps)


def _one_by_one(step: Effect) -> list[Effect]:
    """Each card of "discard A and B" is a part of the cost by itself."""
    if isinstance(step, Move) and isinstance(step.objects, Mention) and isinstance(step.objects.part, AnyOf):
        return [replace(step, objects=Mention(part)) for part in step.objects.part.parts]
    return [step]


grammar.same("playing_this", "(play | use | deploy | put in play) <this_card>", "put <this_card> (in | into) play")


@grammar.rule(
    "sentence",
    "(as a additional cost | in order) to <playing_this> [,] [you must] <cost>",
    "<this_card> can only be (put (in | into) play | deployed | played) by <cost> [during your mission phase]",
    "<this_card> cannot be (put (in | into) play | deployed | played) unless you <cost>",
)
def additional_cost(_: Filter, cost: Effect) -> Effect:
    return AboutCost(Alternative(cost_of(cost)))


@grammar.rule(
    "sentence",
    "[(if | while) <condition> [,]] you can <cost> (to play <this_card> instead | instead of (pay | "
    "meeting) (<this_card> | its) [jutsu] [{entrance | hand}] cost)",
)
def other_cost(condition: Condition | None, cost: Effect, _: object, __: object, part: str | None) -> Effect:
    return AboutCost(Alternative(cost_of(cost), condition or ALWAYS), part or "chakra")


grammar.table("x", {"[the] [value of] x [[in] [the] [jutsu] cost]": True})
grammar.same(
    "chakra_of",
    "(chakra | card [in your chakra area]) with (the | a) <any_symbol> symbol",
    "<any_symbol> (chakra | card)",
)
grammar.add("x_term", "(must | can only) be paid [for] (with | by | using) <chakra_of>", XPaidWith)
grammar.add("x_term", "(must be | have to be) [the same as | equal to] <amount>", XDefinition)
grammar.add(
    "x_term", "cannot (exceed | be (more | greater | higher | larger) than) <amount>", lambda most: XLimit("<=", most)
)
grammar.add("x_term", "cannot be (less | lower) than <amount>", lambda least: XLimit(">=", least))
grammar.add(
    "x_term",
    "(must be | have to be | can only be) <bound>",
    lambda bound: None if bound[0] in ("", "=") else XLimit(*bound),
)
grammar.add("x_term", "cannot be <figure>", lambda figure: XLimit(">=", ONE) if figure == ZERO else None)
grammar.add("x_term", "can be up to <amount>", lambda most: XLimit("<=", most))


def about_cost(*parts: CostPart | None) -> Effect:
    return AboutCost(Alternative(tuple(filter(None, parts))))


grammar.add("sentence", "<x> <x_term> [and <x_term>]", lambda _, *terms: about_cost(*terms))
grammar.add(
    "sentence", "you can only (discard | use | pay) <chakra_of> for x", lambda symbol: about_cost(XPaidWith(symbol))
)
grammar.add(
    "sentence",
    "the {maximum | minimum} [value | number | amount] (of | for) x is [equal to] <amount>",
    lambda end, amount: about_cost(XLimit("<=" if end == "maximum" else ">=", amount)),
)
grammar.add("amount", "<measure> - <measure>", lambda one, other: Arithmetic("difference", (one, other)))
grammar.add(
    "amount",
    "the (larger | higher | greater) of [either] <owner> <stat> (or | and) <stat>",
    lambda card, one, other: Arithmetic("greatest", (Stat(one, card), Stat(other, card))),
)
grammar.add(
    "sentence",
    "(you can (use | activate) this effect | this effect can be (used | activated)) [only] [up to] <repeats> "
    "(per | each | a) turn",
    UseLimit,
)
grammar.add(
    "sentence",
    "(you can (use | activate) this effect | this effect can be (used | activated)) (as many times as you "
    "(like | want) | any "
    "number of times) [per turn]",
    lambda: UseLimit(None),
)
grammar.add(
    "sentence",
    "(you can only (use | activate) this effect | this effect can only be (used | activated)) <repeats> (per "
    "| each | a) turn",
    UseLimit,
)

grammar.table(
    "use_this",
    {
        "you can [only] (use | activate | apply) this effect | this effect can [only] be (used | activated | "
        "applied)": True
    },
)
grammar.add(
    "sentence",
    "<use_this> [only] up to <repeats> (per | each | a) turn",
    lambda _, most: UseLimit(most),
)
grammar.add(
    "sentence",
    "(<use_this> | you can only (play | use) <this_card> | <this_card> can only be (played | used)) [only] "
    "(once | 1 times) (per | each | a | during the | in a) game",
    lambda *_: UseLimit(ONE, "game"),
)


# When an old-style activated effect can be used

grammar.table(
    "phase",
    {
        "start phase": ("start",),
        "mission phase": ("mission",),
        "exchange of jutsu | eoj": ("eoj",),
        "organization phase": ("organization",),
        "showdown": ("showdown",),
        "end phase": ("end",),
        "battle phase": ("attack", "block", "eoj", "showdown"),
    },
)
grammar.add("phase", "<phase> (or | and) [during] [the] <phase>", lambda one, other: one + other)
grammar.add(
    "window",
    "during (the | each | any | {your | your opponent}) <phase>",
    lambda whose, phases: (phases, {"your": "attacker", "your opponent": "blocker"}.get(whose, "")),
)


grammar.add(
    "window",
    "during the <phase> (of | in | on) {your | your opponent | either player | each} turn",
    lambda phases, whose: (phases, {"your": "attacker", "your opponent": "blocker"}.get(whose, "")),
)
grammar.add("window", "during (either | each) player <phase>", lambda phases: (phases, ""))
grammar.add(
    "window",
    "<window> (or | and) <window>",
    lambda one, other: (one[0] + other[0], one[1]) if one[1] == other[1] and one[0] and other[0] else None,
)
grammar.table(
    "window",
    {
        "during (your | each of your) [own] turn": ((), "attacker"),
        "during [each of] your opponent turn": ((), "blocker"),
    },
)


@grammar.rule(
    "sentence",
    "[however [,]] <player> can negate this (jutsu | effect | mission) [card] [while it is on the chain] by <action>",
)
def opt_out(players: Filter, price: Effect) -> Effect:
    return OptOut(By(players, May(price)))


@grammar.rule("costs", "<icons> , <icons> [, <icons>]")
def all_the_symbols(*prices: ChakraCost | None) -> tuple[Effect] | None:
    """With no "or", a list of symbols is one price."""
    listed = [price for price in prices if price is not None]
    symbols = tuple(symbol for price in listed for symbol in price.symbols)
    return (Pay(ChakraCost(symbols)),) if all(price == ChakraCost(price.symbols) for price in listed) else None
