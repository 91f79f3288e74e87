"""What is added to a price, and which cards may pay it."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Number
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Filter, Not, Tagged, all_of
from ....effects.flow import If, in_order
from ....effects.players import Pay
from ....language.continuous import CostChange, Permission
from ....language.costs import ChakraCost
from ....language.facts import Is
from ....language.filters import IN_PLAY, JUTSU, NINJA, PLAYERS, THIS, YOU, YOURS, Linked, Measured, area
from ....language.printed import CARD_TYPES
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    It,
    anywhere,
    described,
    has,
    is_this,
    replaced,
    swapped,
    theirs,
    zone_of,
)
from ...grammar import grammar
from ..standing.players import played_by
from ..standing.predicates import costs, stat_bonus
from ..standing.statements import Aspect
from ..templates import HOLE, filled, mark
from ..things.numbers import plain_price
from .waivers import is_about_playing, kind_of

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
    "cost <figure> [<any_symbol>] {less | more | additional | extra} [<any_symbol>] chakra [to (use | play)] [for "
    "each <counted>]",
    lambda size, one, how, other, count: (
        (price := plain_price(size, one or other)) and costs(price, "less" if how == "less" else "more", count, None)
    ),
)
grammar.add("gain", "<signed> to (its | their) <stat>", stat_bonus)

# What pays
grammar.table(
    "chakra_kind", {"[a] (chakra | card) (of | with) any symbol | any (chakra | card | symbol) [card]": ANYTHING}
)
grammar.add(
    "chakra_kind",
    "[a | any] (<chakra_of> | <any_symbol> symbol)",
    lambda one, other: Tagged(f"symbol:{one or other}"),
)
grammar.table(
    "regardless",
    {"regardless of (the | its | their) ([original] [jutsu] cost [of that jutsu [card]] | [specific] symbol)": True},
)
grammar.add("price_of", "<aspect_of>", lambda aspect: aspect if aspect[0] in ("cost", "hand_cost") else None)
grammar.table(
    "price_of",
    {
        "the [jutsu] cost": ("cost", It()),
        "jutsu cost": ("cost", JUTSU),
        "your jutsu cost": ("cost", all_of(JUTSU, YOURS)),
        "hand cost": ("hand_cost", DefaultArea("card")),
    },
)


def _paid(aspect: Aspect, how: str, cards: Filter = ANYTHING, price: ChakraCost | None = None) -> Effect | None:
    if aspect[0] == "hand_cost":
        return (
            filled(Continuous(Permission(HOLE, "hand symbol")), aspect[1])
            if (how, cards) == ("any symbol", ANYTHING)
            else None
        )
    if (how, cards) == ("any symbol", ANYTHING):
        how = "plain"
    return filled(Continuous(CostChange(HOLE, how, price or ChakraCost(), cards=cards)), aspect[1])


def _own(aspect: Aspect, players: Filter) -> Aspect:
    plays = described(aspect[1])
    return aspect if plays == THIS or isinstance(plays, It) else (aspect[0], played_by(players, theirs(plays, players)))


grammar.add(
    "claim",
    "<player> can pay [for] <price_of> (with | using) <chakra_kind> [<regardless>] [instead]",
    lambda players, aspect, cards, _: _paid(_own(aspect, players), "any symbol", cards),
)
grammar.add(
    "claim",
    "<price_of> can be paid [for] (with | by | using) <chakra_kind> [<regardless>] [instead]",
    lambda aspect, cards, _: _paid(aspect, "any symbol", cards),
)
grammar.add(
    "claim",
    "<price_of> (can only | must) be paid [for] (with | by | using) <chakra_kind>",
    lambda aspect, cards: _paid(aspect, "only", cards),
)
grammar.add(
    "claim",
    "<price_of> cannot be paid [for] (with | by | using) <chakra_kind>",
    lambda aspect, cards: _paid(aspect, "only", Not(cards)),
)
grammar.add(
    "claim",
    "<price_of> (can only | must) be paid [for] (with | by | using) chakra (that share a symbol with | with the "
    "same symbol as) (that jutsu [card] | it | them)",
    lambda aspect: _paid(aspect, "kindred"),
)


@grammar.rule(
    "claim",
    "(1 | a) [of the] (specific | {non} <any_symbol> | <any_symbol>) symbol (of | in) <price_of> can be paid "
    "((with | by | using) <chakra_kind> | as <icons>) [instead]",
)
def one_symbol(
    denied: str | None,
    other: str | None,
    symbol: str | None,
    aspect: Aspect,
    cards: Filter | None,
    price: ChakraCost | None,
) -> Effect | None:
    if price not in (None, ChakraCost(number=1)) or (denied and cards != Tagged(f"symbol:{other}")):
        return None
    if symbol:
        return _paid(aspect, "plain", price=ChakraCost((symbol,))) if cards in (None, ANYTHING) else None
    return _paid(aspect, "one symbol", cards or ANYTHING)


def _as_chakra(cards: Filter, aspect: Aspect | None, players: Filter = YOU) -> Effect | None:
    cards = theirs(cards, players)
    if zone_of(cards) != "hand" and {DefaultArea("play"), DefaultArea("mission"), IN_PLAY}.isdisjoint(walk(cards)):
        return None
    return _paid(_own(aspect or ("cost", JUTSU), players), "extra", cards)


grammar.table(
    "as_chakra",
    {
        "instead of [your] chakra | as chakra | as (though | if) (it | they) (was | is) (in your chakra area | "
        "chakra)": True
    },
)
grammar.same("to_pay", "to pay [for] <price_of>")
grammar.add("to_pay", "to pay for <group>", lambda plays: ("cost", plays) if kind_of(plays) == "jutsu" else None)
grammar.add(
    "claim",
    "you can (discard | use) <group> (<as_chakra> <to_pay> | <to_pay> [<as_chakra>])",
    lambda cards, _, one, other, __: _as_chakra(cards, one or other),
)
grammar.add(
    "claim",
    "<group> can be (discarded | used) (<as_chakra> <to_pay> | <to_pay> [<as_chakra>])",
    lambda cards, _, one, other, __: _as_chakra(cards, one or other),
)
grammar.add(
    "claim",
    "when you pay <price_of> , you can (discard | use) <group> <as_chakra>",
    lambda aspect, cards, _: _as_chakra(cards, (aspect[0], described(aspect[1]))),
)
grammar.add(
    "claim",
    "<price_of> cannot be (reduced | lowered) [or ignored]",
    lambda aspect: _paid(aspect, "fixed"),
)
grammar.add(
    "predicate",
    "cannot reduce or ignore the [jutsu] cost (when (it | they) (become the user of | use) | of) [a | any | its | "
    "their] jutsu [card]",
    lambda: Continuous(CostChange(all_of(JUTSU, Linked("user", HOLE)), "fixed")),
)
grammar.add(
    "claim",
    "[the] specific symbol (in | of) <price_of> can be paid (with | by | using) <chakra_kind>",
    lambda aspect, cards: _paid(aspect, "any symbol", cards),
)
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


def _while_in(zone: str, effect: Effect, cards: Filter) -> Effect:
    """A card's own text about paying with it works where it waits to be paid."""
    return If(Is(THIS, area(zone)), effect) if is_this(cards) else effect


grammar.add("means", "<this_card> | [any | all [of] | each [of]] <group>", lambda card, group: card or anywhere(group))
grammar.table(
    "for_jutsus",
    {"(to pay [for] | for | as) [a | any | the] (jutsu cost | jutsu [card] | cost of [a | any] jutsu [card])": True},
)
grammar.table(
    "for_hand_costs",
    {
        "(to pay [for] | for | as) ([a | any | the] hand cost | the hand cost of (a | any) card [regardless of "
        "[its] symbol])": True
    },
)
grammar.add(
    "claim",
    "<means> cannot be (used | discarded | paid) <for_jutsus>",
    lambda cards, _: _while_in("chakra", Continuous(CostChange(JUTSU, "only", cards=Not(cards))), cards),
)
grammar.add(
    "claim",
    "<means> {can | cannot} be (used | paid) <for_hand_costs>",
    lambda cards, modal, _: _while_in(
        "hand", filled(mark("pays any hand cost" if modal == "can" else "cannot pay a hand cost"), cards), cards
    ),
)
grammar.add(
    "twice",
    "(count as | is (considered [to be] | treated as) | can be used as) 2 (chakra | <any_symbol> [chakra])",
    lambda symbol: Tagged(f"symbol:{symbol}") if symbol else ANYTHING,
)


def _doubled(cards: Filter, symbol: Filter, *actions: str) -> Effect | None:
    """Chakra that counts as two of a symbol is taken to have that symbol."""
    doubles = all_of(cards, symbol, area("chakra"))
    changes = (Continuous(CostChange(ANYTHING, "double", action=action, cards=doubles)) for action in actions)
    fits = is_this(cards) or (area("chakra") in walk(cards) and (symbol == ANYTHING or symbol in walk(cards)))
    return _while_in("chakra", in_order(*changes), cards) if fits else None


grammar.add(
    "claim",
    "<means> <twice> [{when pay for a jutsu card | when pay a jutsu cost | when pay jutsu cost}]",
    lambda cards, symbol, only: _doubled(cards, symbol, "jutsu", *(() if only else ("activate", "trigger"))),
)
grammar.add(
    "claim",
    "when <this_card> is (used | discarded) <for_jutsus> , it <twice>",
    lambda card, _, symbol: _doubled(card, symbol, "jutsu"),
)
grammar.add(
    "claim",
    "while <this_card> is in your chakra area , it <twice>",
    lambda card, symbol: _doubled(card, symbol, "jutsu", "activate", "trigger"),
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
    "<player> cannot (use | play | deploy) <some> (unless (they | you | that player) | without) <hand_toll>",
    lambda payers, cards, count: (
        (priced := _priced(cards)) and _with_discards(_charged(ChakraCost(), priced, payers, None), count)
    ),
)
