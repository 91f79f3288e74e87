"""Costs, limits on use, and when an effect can be used."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Number, Stat
from ......model.conditions import ALWAYS, Condition
from ......model.costs import CostPart
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import AllOf, AnyOf, Filter, This, User
from ....effects.cards import Move
from ....effects.choosing import Pick
from ....effects.entering import OnTerms
from ....effects.flow import By, May, in_order, steps_of
from ....effects.lasting import Modify
from ....effects.ninjas import RemoveCoins
from ....effects.players import Pay
from ....language.abilities import Alternative
from ....language.continuous import Modification
from ....language.costs import ActionCost, Arrival, ChakraCost, CoinCost, Drawback, XDefinition, XLimit, XPaidWith
from ....language.filters import ACTOR, THIS, YOU, YOURS, DeckEnd, area
from ....language.vocabulary import THIS_TURN
from ...binding.placeholders import (
    AboutCost,
    Continuous,
    It,
    Mention,
    NewTarget,
    OptOut,
    UseLimit,
    described,
    has,
    is_this,
    zone_of,
)
from ...grammar import grammar
from ..standing.predicates import bonus
from ..templates import filled, lasting

grammar.add("cost", "<icons>", Pay)
grammar.same("cost", "<action>")
grammar.add(
    "cost",
    "this ninja get <bonus> [during] this turn",
    lambda sizes: lasting(filled(bonus(sizes), THIS), THIS_TURN),
)
grammar.add(
    "cost",
    "remove <figure> [of] your <coins>",
    lambda count, kind: RemoveCoins(Mention(area("play", YOU)), kind, count) if count != ONE else None,
)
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


def cost_of(effect: Effect) -> tuple[CostPart, ...]:
    return tuple(_part(part) for step in steps_of(effect) for part in _one_by_one(step))


def _part(step: Effect) -> CostPart:
    match step:
        case Pay(price):
            return price
        case RemoveCoins(Mention(AllOf() as cards), kind, Amount() as count, False) if _are_any_own(cards):
            return CoinCost(kind, count, cards)
        case Move(Mention(card), "village", side, _, False) if side == ACTOR and _waits(card):
            return Arrival(card)
        case OnTerms(Move(Mention(card), "village"), ("deployed", "with entrance", "with hand_cost")) if _waits(card):
            return Arrival(card, deployed=True)
        case Continuous(Modification(card, changes), "this turn") if described(card) == THIS:
            if all(one.how == "add" and isinstance(one.value, Number) and one.value.value < 0 for one in changes):
                return Drawback(Modify(THIS, changes, THIS_TURN))
    return ActionCost(step)


def _are_any_own(cards: Filter) -> bool:
    return YOURS in walk(cards) and not has(cards, Pick, NewTarget, It)


def _waits(card: Filter) -> bool:
    return is_this(card) and zone_of(card) in ("hand", "chakra", "discard")


def _one_by_one(step: Effect) -> list[Effect]:
    """Each card of "discard A and B" is a part of the cost by itself."""
    if isinstance(step, Move) and isinstance(step.objects, Mention) and isinstance(step.objects.part, AnyOf):
        return [replace(step, objects=Mention(part)) for part in step.objects.part.parts]
    return [step]


grammar.same("playing_this", "(play | use | deploy | put in play) <this_card>", "put <this_card> (in | into) play")


grammar.table(
    "usual_cost",
    {
        "[pay] (the | its | this (card | jutsu | mission | ninja) [card]) [normal] [jutsu | hand] cost [of this "
        "(card | jutsu | mission | ninja) [card]]": THIS
    },
)


@grammar.rule(
    "sentence",
    "in addition to <usual_cost> [,] [you must] <cost>",
    "<this_card> can only be (put (in | into) play | deployed | played | used) when you <cost> [during your "
    "mission phase]",
    "you can only <playing_this> by <cost>",
    "you cannot <playing_this> (without | unless you) <cost>",
    "[as a additional cost | in order] to <playing_this> [,] [you must] <cost>",
    "<this_card> can only be (put (in | into) play | deployed | played) by <cost> [during your mission phase]",
    "<this_card> cannot be (put (in | into) play | deployed | played | used) (unless you | without) <cost>",
)
def additional_cost(_: Filter, cost: Effect) -> Effect:
    return AboutCost(Alternative(cost_of(cost)))


grammar.add(
    "sentence",
    "when you <playing_this> , you must <cost> in addition to <usual_cost>",
    lambda card, cost, _: additional_cost(card, cost),
)
grammar.add(
    "sentence",
    "you must <cost> [in addition to <usual_cost>] ([in order] to | as a additional cost to) <playing_this>",
    lambda cost, _, card: additional_cost(card, cost),
)


@grammar.rule(
    "sentence",
    "[(if | while) <condition> [,]] you can <cost> (to play <this_card> instead | instead of (pay | "
    "meeting) (<this_card> | its) [jutsu] [{entrance | hand}] cost)",
)
def other_cost(condition: Condition | None, cost: Effect, _: object, __: object, part: str | None) -> Effect:
    return AboutCost(Alternative(cost_of(cost), condition or ALWAYS), part or "chakra")


grammar.add("sentence", "as a additional cost [,] [you must] <cost>", lambda cost: additional_cost(THIS, cost))
grammar.add(
    "sentence",
    "[when you <playing_this> ,] [you must] <cost> as a additional cost",
    lambda _, cost: additional_cost(THIS, cost),
)
grammar.table(
    "cost_part",
    {
        f"[pay | meeting] (the {words} of this (card | jutsu | mission | ninja) [card] | (the | its | this (card | "
        f"jutsu | mission | ninja) [card]) {words})": part
        for words, part in (("[jutsu] cost", "chakra"), ("hand cost", "hand"), ("entrance cost", "entrance"))
    },
)


@grammar.rule(
    "sentence",
    "[(if | while) <condition> [,]] you can <cost> (instead of | rather than) <cost_part>",
    "[(if | while) <condition> [,]] (you can (play | use | deploy) this (card | jutsu | mission | ninja) [card] | "
    "this (card | jutsu | mission | ninja) [card] can be (played | used | deployed)) by <cost> instead of <cost_part>",
)
@grammar.rule("sentence", "[(if | while) <condition> [,]] you can <cost> to pay <cost_part> [instead]")
def paid_otherwise(condition: Condition | None, cost: Effect, part: str) -> Effect | None:
    """With no number, "discard cards from your hand" says what may pay, and not how much."""
    if has(cost, Move) and not has(cost, Pick, DeckEnd, This, User):
        return None
    return AboutCost(Alternative(cost_of(cost), condition or ALWAYS), part)


grammar.add(
    "sentence",
    "[(if | while) <condition> [,]] instead of <cost_part> [,] you can <cost>",
    lambda condition, part, cost: paid_otherwise(condition, cost, part),
)
grammar.add(
    "sentence",
    "[(if | while) <condition> [,]] (<cost_part> can [also] be paid | you can [also] <cost_part>) by <cost> [instead]",
    lambda condition, one, other, cost: paid_otherwise(condition, cost, one or other),
)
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
grammar.add("window", "during your own <phase>", lambda phases: (phases, "attacker"))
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
