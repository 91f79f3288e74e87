"""Which cards may pay a price."""

from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Filter, Not, Tagged, all_of
from ....effects.flow import If, in_order
from ....language.continuous import CostChange, Permission
from ....language.costs import ChakraCost
from ....language.facts import Is
from ....language.filters import IN_PLAY, JUTSU, THIS, YOU, YOURS, Linked, area
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    Hole,
    It,
    anywhere,
    described,
    is_this,
    theirs,
    zone_of,
)
from ...grammar import grammar
from ..standing.players import played_by
from ..standing.statements import Aspect
from ..templates import HOLE, filled, mark
from .waivers import kind_of

grammar.table(
    "chakra_kind", {"[a] (chakra | card) (of | with) any symbol | any (chakra | card | symbol) [card]": ANYTHING}
)
grammar.add(
    "chakra_kind",
    "[a | any] (<chakra_of> | <any_symbol> symbol)",
    lambda one, other: Tagged(f"symbol:{one or other}"),
)
grammar.table(
    "whatever_symbol",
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
    return (
        aspect
        if plays == THIS or isinstance(plays, It | Hole)
        else (aspect[0], played_by(players, theirs(plays, players)))
    )


grammar.add(
    "claim",
    "<player> can pay [for] <price_of> (with | using) <chakra_kind> [<whatever_symbol>] [instead]",
    lambda players, aspect, cards, _: _paid(_own(aspect, players), "any symbol", cards),
)
grammar.add(
    "claim",
    "<price_of> can be paid [for] (with | by | using) <chakra_kind> [<whatever_symbol>] [instead]",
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
    "([can] count as | is (considered [to be] | treated as | counted as) | can be (used | counted | treated) as) "
    "[1 or] 2 (chakra [(with | of) the same symbol] | <any_symbol> [chakra])",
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
    "<player> can pay (1 | a) [of the] (specific | <any_symbol>) symbol (of | in) <price_of> (with | using) "
    "<chakra_kind> [instead]",
    lambda players, symbol, aspect, cards: one_symbol(None, None, symbol, _own(aspect, players), cards, None),
)
grammar.add(
    "claim",
    "you can pay <price_of> (from | with card (from | in)) your hand [(in addition to | as well as | instead of) "
    "[from] your chakra [area]]",
    lambda aspect: _paid(_own(aspect, YOU), "extra", area("hand", YOU)) if aspect[0] == "cost" else None,
)
grammar.add(
    "claim",
    "<means> [that is] (discarded | used) <for_jutsus> <twice>",
    lambda cards, _, symbol: _doubled(cards, symbol, "jutsu"),
)
grammar.add(
    "claim",
    "you can pay <price_of> by discard <group> [<as_chakra>]",
    lambda aspect, cards, _: _as_chakra(cards, aspect) if aspect[0] == "cost" else None,
)
grammar.add(
    "claim",
    "(those | these | its | the) [specific] symbol can be paid (with | by | using) <chakra_kind> [instead]",
    lambda cards: _paid(("cost", HOLE), "any symbol", cards),
)
grammar.add(
    "claim",
    "(1 | a) (specific | <any_symbol>) symbol (of | in) <price_of> is (treated as | changed to | considered [to "
    "be]) <icons>",
    lambda symbol, aspect, price: one_symbol(None, None, symbol, aspect, None, price),
)


@grammar.rule(
    "claim",
    "you can pay [all [of]] [the] <any_symbol> symbol (of | in) <price_of> (with | using) <chakra_kind>",
    "[all [of]] [the] <any_symbol> symbol (of | in) <price_of> can be paid (with | by | using) <chakra_kind>",
)
def every_such_symbol(symbol: str, aspect: Aspect, cards: Filter) -> Effect | None:
    return (
        _paid(aspect, "all plain", price=ChakraCost((symbol,))) if cards == ANYTHING and aspect[0] == "cost" else None
    )


grammar.add(
    "claim",
    "<player> can pay [any | all [of]] [the] specific symbol (of | in) <price_of> (with | using) <chakra_kind> "
    "[instead]",
    lambda players, aspect, cards: _paid(_own(aspect, players), "any symbol", cards),
)
grammar.add(
    "claim",
    "you can (discard | use) <group> <as_chakra>",
    lambda cards, _: _as_chakra(cards, ("cost", HOLE)),
)
grammar.add(
    "predicate",
    "can be (used | discarded) (to pay [for] | as) (any [specific] symbol | [a] chakra (of | with) any symbol)",
    lambda: Continuous(CostChange(JUTSU, "any symbol", cards=HOLE)),
)
grammar.add(
    "claim",
    "you can pay (its | the | their) specific (cost | symbol) (with | using) <chakra_kind> [instead]",
    lambda cards: _paid(("cost", HOLE), "any symbol", cards),
)
grammar.add(
    "claim",
    "<player> cannot pay [for] [a | any] hand cost (with | using) <group>",
    lambda players, cards: (
        filled(mark("cannot pay a hand cost"), all_of(anywhere(cards), area("hand", players)))
        if zone_of(cards) in ("", "hand")
        else None
    ),
)
