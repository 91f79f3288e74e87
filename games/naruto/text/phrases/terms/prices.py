"""What is added to a price, or taken off it."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Number
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Tagged, all_of
from ....effects.cards import Move
from ....effects.choosing import Pick
from ....effects.flow import in_order
from ....effects.players import Pay
from ....language.continuous import CostChange
from ....language.costs import ChakraCost
from ....language.filters import ACTOR, NINJA, PLAYERS, Linked, Measured, area
from ....language.printed import CARD_TYPES
from ...binding.placeholders import (
    Continuous,
    It,
    anywhere,
    has,
    replaced,
    swapped,
    theirs,
)
from ...grammar import grammar
from ..standing.predicates import costs, stat_bonus
from ..standing.statements import Aspect
from ..templates import HOLE, filled
from ..things.numbers import plain_price
from .waivers import is_about_playing

_ACTIONS = {"jutsu": "jutsu", "mission": "mission", "ninja": "deploy", "client": "deploy"}
Priced = tuple[tuple[str, Filter], ...]  # each kind of play that has a price, and its sources

grammar.table(
    "quality",
    {"[any | a] specific symbol [in (its | their | the) [jutsu] cost]": Measured("cost_symbols", ">=", ONE)},
)
grammar.add(
    "modifier",
    "(that | which) [{do not}] require [any | a | 1 or more] specific symbol [(in | for | as) (its | their | the) "
    "[jutsu] cost]",
    lambda denied: Measured("cost_symbols", "=" if denied else ">", ZERO),
)
grammar.add(
    "modifier",
    "(that | which) (cost | require) <bound> [chakra]",
    lambda bound: Measured("cost", bound[0] or "=", bound[1]),
)

# Surcharges
grammar.table(
    "besides",
    {"in addition to [pay] (the | its | their [card] | that (card | jutsu [card])) [normal] [jutsu | hand] cost": True},
)
grammar.add(
    "surcharge",
    "(pay | discard) [a] [additional | extra] (<figure> | a) [of (their | your)] [additional | more | extra] "
    "[<any_symbol>] chakra [more] [of (their | your) choice]",
    lambda count, symbol: plain_price(count or ONE, symbol),
)
grammar.same("surcharge", "pay [a additional | a extra] <icons> [more]")


def _priced(cards: Filter, also: Filter | None = None) -> Priced | None:
    """Each type of card is played by its own action."""
    kinds = [kind for kind in CARD_TYPES if Tagged(f"type:{kind}") in walk(replaced(cards, Linked, lambda _: ANYTHING))]
    return tuple((_ACTIONS[kind], all_of(Tagged(f"type:{kind}"), anywhere(cards), also)) for kind in kinds) or None


grammar.add(
    "purpose",
    "([in order] to | for each | each time they | when they | whenever they | every time they) (use | play | "
    "deploy) <some>",
    _priced,
)
grammar.add("purpose", "for each <group> [that] (they | you | it) (use | play | deploy)", _priced)
grammar.add("purpose", "[in order] to (be | become) the user of <some>", _priced)
grammar.add(
    "purpose",
    "[in order] to (activate | use) ([a | any | the] [activated] effect of <some> | [a | any | their] {ninja} "
    "effect | [a | any] activated effect)",
    lambda cards, ninja: (("activate", anywhere(cards) if cards else NINJA if ninja else ANYTHING),),
)


@grammar.rule(
    "purpose",
    "[in order] to target <some> (with | by) <some>",
    "[in order] to (make | select | choose) <some> [as] (the | a) target of <some>",
)
def to_target(targets: Filter, cards: Filter) -> Priced | None:
    priced = _priced(cards, Linked("targets", targets))
    return priced if priced and all(action != "deploy" for action, _ in priced) else None


grammar.add(
    "purpose",
    "((each | every) time | when | whenever) <some> (use | become the user of) <some>",
    lambda users, cards: _priced(cards, Linked("user", users)),
)


def _charged(price: ChakraCost, priced: Priced, payers: Filter | None, users: Filter | None) -> Effect | None:
    if price.xs or (users and any(action != "jutsu" for action, _ in priced)):
        return None
    payers = payers or PLAYERS
    own = None if payers == PLAYERS else Belonging("controller", payers)
    return in_order(
        *(
            Continuous(
                CostChange(
                    all_of(theirs(plays, payers), own, users and Linked("user", users)), "more", price, action=action
                )
            )
            for action, plays in priced
        )
    )


@grammar.rule("claim", "[<besides> [,]] (<player> | <some>) must <surcharge> [<besides>] <purpose> [<besides>]")
def surcharged(
    _: object, payers: Filter | None, users: Filter | None, price: ChakraCost, __: object, priced: Priced, ___: object
) -> Effect | None:
    return _charged(price, priced, payers, users)


grammar.add(
    "claim",
    "<purpose> [,] <player> must <surcharge> [<besides>]",
    lambda priced, payers, price, _: None if has(payers, It) else _charged(price, priced, payers, None),
)
grammar.add(
    "claim",
    "(<player> | <some>) cannot (use | play | deploy) <some> (unless (they | it | you | that player) | without) "
    "<surcharge> [<besides>]",
    lambda payers, users, cards, price, _: (priced := _priced(cards)) and _charged(price, priced, payers, users),
)
grammar.add(
    "claim",
    "(<player> | its controller) must <surcharge> <besides>",
    lambda _, price, __: None if price.xs else Continuous(CostChange(HOLE, "more", price)),
)
grammar.add(
    "predicate",
    "cost <figure> [<any_symbol>] {less | more | additional | extra} [<any_symbol>] chakra [of any symbol] [to "
    "(use | play)] [for "
    "each <counted>]",
    lambda size, one, how, other, count: (
        (price := plain_price(size, one or other)) and costs(price, "less" if how == "less" else "more", count, None)
    ),
)
grammar.add("gain", "<signed> to (its | their) <stat>", stat_bonus)

grammar.add(
    "predicate",
    "require (<figure> | a) (additional | more | extra) [<any_symbol>] chakra [to (use | play)]",
    lambda count, symbol: (price := plain_price(count or ONE, symbol)) and costs(price, "more", None, None),
)
grammar.add(
    "action",
    "pay (<figure> (additional | more | extra) | a (additional | extra) [<figure>]) [<any_symbol>] chakra [<besides>]",
    lambda one, other, symbol, _: (price := plain_price(one or other or ONE, symbol)) and Pay(price),
    fallback=True,
)


def _down_to(effect: Effect, least: Amount) -> Effect | None:
    """No cost falls below 0 anyway."""
    if least == ZERO:
        return (
            effect
            if all(is_about_playing(one) for one in walk(effect) if isinstance(one, Continuous))
            and has(effect, Continuous)
            else None
        )
    decreases = [
        one for one in walk(effect) if isinstance(one, CostChange) and one.how == "less" and not one.price.symbols
    ]
    if len(decreases) != 1 or not isinstance(least, Number):
        return None
    return swapped(effect, decreases[0], replace(decreases[0], least=least.value))


grammar.add(
    "clause",
    "<clause> [,] (to a minimum [cost] of | minimum [of] | but not (below | less than)) <figure>",
    _down_to,
    fallback=True,
)


grammar.add(
    "claim",
    "you can pay <figure> [<any_symbol>] less [chakra] [for (its | the) [jutsu] cost]",
    lambda count, symbol: (price := plain_price(count, symbol)) and Continuous(CostChange(HOLE, "less", price)),
)


def _with_discards(effect: Effect | None, count: Amount) -> Effect | None:
    return effect and replaced(effect, CostChange, lambda change: replace(change, how="discarding", times=count))


grammar.same("hand_toll", "discard <number> [additional] card [(from | in) (their | your) hand]")
grammar.add(
    "claim",
    "[<besides> [,]] <player> must <hand_toll> [<besides>] [in order] to (use | play | deploy) <some> [<besides>]",
    lambda _, payers, count, __, cards, ___: (
        (priced := _priced(cards)) and _with_discards(_charged(ChakraCost(), priced, payers, None), count)
    ),
)
grammar.add(
    "claim",
    "<player> cannot (use | play | deploy) [any more] <some> (unless (they | you | that player) | without) "
    "<hand_toll> [for each [1]]",
    lambda payers, cards, count: (
        (priced := _priced(cards)) and _with_discards(_charged(ChakraCost(), priced, payers, None), count)
    ),
)


@grammar.rule(
    "claim",
    "(reduce | lower) <price_of> by (1 | a) <any_symbol> [symbol | chakra] or [1 | a] <any_symbol> [symbol | chakra]",
    "<price_of> is (reduced | lowered) by (1 | a) <any_symbol> [symbol | chakra] or [1 | a] <any_symbol> [symbol | "
    "chakra]",
)
def either_less(aspect: Aspect, one: str, other: str) -> Effect | None:
    change = CostChange(HOLE, "either", ChakraCost((one, other)))
    if aspect[0] != "cost" or one == other or has(aspect[1], Pick):
        return None
    return filled(Continuous(change), aspect[1])


grammar.add(
    "claim",
    "<player> must <surcharge> [<purpose>] for each <counted>",
    lambda payers, price, priced, count: (
        (
            effect := _charged(price, priced, payers, None)
            if priced
            else None
            if price.xs
            else Continuous(CostChange(HOLE, "more", price))
        )
        and replaced(effect, CostChange, lambda change: replace(change, times=count))
    ),
)
grammar.add(
    "action",
    "pay [a (number | amount) of] chakra equal to <amount>",
    lambda amount: Move(Pick(area("chakra", ACTOR), amount, amount), "discard"),
)
grammar.add(
    "predicate",
    "cost <price> {more | less} [to use] (when | if) <some> (is (the | its | their) user | use (it | them))",
    lambda price, how, users: costs(price, how, None, users),
)
