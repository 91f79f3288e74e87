"""Text that frees some plays from a cost or a rule. A waiver is some continuous effects with a hole for the plays."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO, Number
from ......model.conditions import Condition
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, AnyOf, Filter, Not, Tagged, all_of
from ....effects.flow import If, in_order, steps_of
from ....language.continuous import (
    Change,
    ContinuousEffect,
    CostChange,
    Modification,
    Permission,
    Prohibition,
)
from ....language.filters import (
    IN_PLAY,
    JUTSU,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    YOURS,
    Called,
    Linked,
    Noted,
    area,
)
from ....language.plays import NextPlay
from ....language.printed import CARD_TYPES
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    Hole,
    It,
    TheTarget,
    anywhere,
    described,
    has,
    is_this,
    swapped,
    theirs,
    zone_of,
)
from ...grammar import grammar
from ..standing.players import played_by
from ..standing.predicates import stat_bonus
from ..templates import AS_IN_HAND, HOLE, OUTER_AREAS, alter, filled, lasting
from ..things.numbers import plain_price, times
from ..things.qualities import requiring

Waiver = tuple[ContinuousEffect, ...]
FREE, NO_HAND_COST = CostChange(HOLE, "to"), Permission(HOLE, "hand cost")
_USER = Noted("user that is yet to be named")
_NO_ENTRANCE = Permission(HOLE, "entrance")

# The cards that a standing rule is about. "1 Ninja card" would make it an instruction instead.
grammar.add("playables", "[any | all [of]] <group>", lambda group: group if has(group, DefaultArea, Tagged) else None)
grammar.table("playables", {"this jutsu [card]": all_of(THIS, JUTSU)})
grammar.same("playables", "<this_card>", "<next_play>")
grammar.table("playables", {"it | them | that (jutsu | ninja | mission) [card] | that card": It("played")})

grammar.add("quality", "requirement : <names> combat attribute", requiring)
grammar.table(
    "demand",
    {
        "jutsu cost": (FREE,),
        "cost": (FREE, NO_HAND_COST),
        "hand cost": (NO_HAND_COST,),
        "entrance (cost | requirement)": (_NO_ENTRANCE,),
        "entrance (and | or) hand cost": (_NO_ENTRANCE, NO_HAND_COST),
        "requirement": (Permission(HOLE, "requirements"),),
        "sacrifice [cost]": (Permission(HOLE, "sacrifice"),),
    },
)
grammar.add("demand", "<demand> (and | or) [its | their | the] <demand>", lambda one, other: one + other)
grammar.same(
    "waiver", "(without (pay | meeting | having to pay) | ignoring | regardless of) [its | their | the | any] <demand>"
)
grammar.table(
    "waiver",
    {
        "for free | (at | for | with) no cost": (FREE, NO_HAND_COST),
        "regardless of (your | their | the) turn marker": (_NO_ENTRANCE,),
        "without pay [any] chakra": (FREE,),
        "[even] (while | when | if) (it | they) is [a] standby [ninja] | (from | while in | while it is in) (your "
        "| the) village | "
        "even (if | when | while) (it | they) is not (on the battlefield | sent out to battle)": (
            Permission(HOLE, "standing by"),
        ),
        "as (if | though) it met (the | its) requirement | even (if | when | though) (it | they) do not (meet | "
        "fulfill | satisfy) (the | its | their) requirement": (Permission(HOLE, "requirements"),),
        "as (though | if) (it | they) (was | is) in your hand": (AS_IN_HAND,),
        "even (if | when | though) you [already] have [already] (deployed | played | used) (a | another | 1) (ninja | "
        "mission) [card] [[during] (this | that | the) turn]": (Permission(HOLE, "turn limit"),),
        "even (if | when | while) (you [already] have | there is [already]) (a | another | 1 or more) (ninja | client "
        "| card) with the same name [in play | in your village]": (Permission(HOLE, "same name"),),
        "in addition to (your | the) [normal | usual] (deployment | 1 (ninja | mission) [card] per turn)": (
            Permission(HOLE, "uncounted"),
        ),
    },
)
grammar.add(
    "waiver",
    "even (if | when | while) you [already] have [a | another] <name> [ninja] (in play | in your village)",
    lambda name: (Permission(all_of(HOLE, Called(name, name_only=True)), "same name"),),
)
grammar.add(
    "waiver",
    "(by pay | by discard | for | at a cost of) <figure> [<any_symbol>] less [chakra]",
    lambda count, symbol: (price := plain_price(count, symbol)) and (CostChange(HOLE, "less", price),),
)
grammar.add(
    "waiver",
    "(with (its | their) [jutsu] cost | (its | their) [jutsu] cost is) (reduced | lowered) {to | by} <price>",
    lambda how, price: None if price.xs else (CostChange(HOLE, "to" if how == "to" else "less", price),),
)
grammar.add(
    "waiver",
    "(by pay | for) [only] <price> instead [of [pay] (its | their | the) [jutsu] cost]",
    lambda price: None if price.xs else (CostChange(HOLE, "to", price),),
)
grammar.add(
    "waiver",
    "(its | their) [jutsu] cost is increased by <price>",
    lambda price: None if price.xs else (CostChange(HOLE, "more", price),),
)
grammar.add(
    "waiver",
    "from your <zones>",
    lambda zones: (
        tuple(Permission(HOLE, zone) for zone in zones if zone != "hand") or None
        if {*zones} <= {"hand", *OUTER_AREAS}
        else None
    ),
)
grammar.add(
    "waiver", "without counting (in | toward | against | as) <turn_limit>", lambda _: (Permission(HOLE, "uncounted"),)
)
grammar.add("waiver", "<waiver> [and | , | [,] but] <waiver>", lambda one, other: one + other)


def kind_of(cards: Filter) -> str:
    """Return the one type that a phrase says its cards have, if it does."""
    parts = getattr(anywhere(cards), "parts", (anywhere(cards),)) if not isinstance(cards, AnyOf) else ()
    inner = [kind_of(part.cards) for part in parts if isinstance(part, NextPlay)]
    return next(iter([*inner, *(kind for kind in CARD_TYPES if Tagged(f"type:{kind}") in parts)]), "")


def _zone_of(cards: Filter) -> str:
    return zone_of(next((node.cards for node in walk(cards) if isinstance(node, NextPlay)), cards))


def waived(cards: Filter, waiver: Waiver, players: Filter | None = YOU, users: Filter | None = None) -> Effect | None:
    """The only cost that is paid for a card other than a Jutsu is its hand cost."""
    kind, zone = "jutsu" if users else kind_of(cards), _zone_of(cards)
    areas = [one.waiver for one in waiver if isinstance(one, Permission) and one.waiver in OUTER_AREAS]
    if AS_IN_HAND in waiver and not areas and zone not in OUTER_AREAS:
        return None  # nothing says where they are
    unsaid = (AS_IN_HAND, *([NO_HAND_COST if kind == "jutsu" else FREE] if kind else []))
    waiver = tuple(one for one in waiver if one not in unsaid)
    if has(cards, Noted, TheTarget) or (areas and len(areas) < len(waiver)):
        return None  # the rest would hold for the cards in hand too
    if zone in OUTER_AREAS:
        areas.append(zone)
    if areas and Permission(HOLE, "requirements") in waiver:
        return None  # on the chain, the card would no longer fit
    if zone in OUTER_AREAS and OPPONENT in walk(cards) and players == YOU:
        if kind not in ("jutsu", "mission"):
            return None
        players = None  # they are the opponent's until they are played
    own = (
        anywhere(cards)
        if is_this(cards) or cards == It("played")
        else played_by(players or PLAYERS, theirs(cards, players or YOU))
    )
    plays = all_of(own, users and Linked("user", users))
    rules = [swapped(one, HOLE, plays) for one in waiver if getattr(one, "waiver", "") not in areas]
    for place in areas:
        # The area is asked about before the user is known, so other users are barred apart.
        rules.append(Permission(own, place))
        rules += [Prohibition(all_of(own, area(place), Not(Linked("user", users))), ("jutsu",))] if users else []
    return in_order(*map(Continuous, rules)) if rules else None


@grammar.rule("claim", "<player> can [also] (play | use | deploy) <playables> [<duration>] <waiver>")
def may_play(players: Filter, cards: Filter, during: str | None, waiver: Waiver) -> Effect | None:
    # This card is deployed at once from an area that is named.
    if cards == It("played") or (
        is_this(cards) and has(waiver, Permission) and all(getattr(one, "waiver", "") in OUTER_AREAS for one in waiver)
    ):
        return None
    effect = waived(cards, waiver, players)
    return effect and lasting(effect, during)


grammar.add(
    "claim",
    "<player> can [also] (play | use) <group>",
    lambda players, cards: waived(cards, (), players) if zone_of(cards) in OUTER_AREAS else None,
)


@grammar.rule("predicate", "can [also] (use | (be | become) the user of) <playables> [<duration>] [<waiver>]")
def may_use(cards: Filter, during: str | None, waiver: Waiver | None) -> Effect | None:
    effect = (
        None
        if cards == It("played")
        else waived(cards, waiver or (), YOU if not waiver or has(waiver, Permission) else None, _USER)
    )
    return effect and lasting(swapped(effect, _USER, HOLE), during)


@grammar.rule("predicate", "can [also] be (played | used | deployed) [by <some>] <waiver>")
def may_be_played(users: Filter | None, waiver: Waiver) -> Effect | None:
    from_areas = any(getattr(one, "waiver", "") in OUTER_AREAS for one in waiver)
    return waived(HOLE, waiver, YOU if from_areas else None, users)


grammar.table(
    "exempt", {"(do not | no longer) (have | need) to (pay | meet) | need not (pay | meet) | can ignore | ignore": True}
)
grammar.add(
    "claim",
    "<player> <exempt> [the] <demand> (of | on | for) <playables>",
    lambda players, _, waiver, cards: waived(cards, waiver, players),
)
grammar.add("claim", "ignore [the] <demand> (of | on | for) <playables>", lambda waiver, cards: waived(cards, waiver))
grammar.add(
    "claim",
    "<player> <exempt> (<playables> | its | their) <demand>",
    lambda players, _, cards, waiver: waived(cards, waiver, players) if cards else waived(HOLE, waiver, None),
)
grammar.add(
    "claim",
    "[the] <demand> (of | on | for) <playables> (is | can be) ignored",
    lambda waiver, cards: waived(cards, waiver, None),
)
grammar.add(
    "predicate",
    "(<exempt> | is considered to (meet | fulfill | satisfy) | (meet | fulfill | satisfy)) [the | any | all [the]] "
    "requirement (of | for | on) <playables>",
    lambda _, cards: may_use(cards, None, (Permission(HOLE, "requirements"),)),
)
grammar.add(
    "predicate",
    "(have no | do not (have | require) (a | any)) {hand cost | entrance cost}",
    lambda cost: alter(Change("set", "hand_cost" if "hand" in cost else "entrance", ZERO)),
    fallback=True,
)


@grammar.rule(
    "claim",
    "(when | whenever | (each | every) time | if | {the next time}) <somebody> [would] {deploy | play | use} "
    "(<this_card> | [a | 1 [of]] <group>) [<duration>] [,] [if <condition> ,] <claim>",
)
def on_playing(
    once: str | None,
    players: Filter,
    verb: str,
    card: Filter | None,
    group: Filter | None,
    during: str | None,
    condition: Condition | None,
    claim: Effect,
) -> Effect | None:
    """What is worded as a trigger must hold already while the card is being paid for."""
    rules = [step.continuous for step in steps_of(claim) if isinstance(step, Continuous)]
    if not all(map(is_about_playing, steps_of(claim))) or not all(
        isinstance(described(one.objects), It | Hole) for one in rules
    ):
        return None
    cards = card or played_by(players, theirs(cast(Filter, group), players))
    if verb == "deploy" or kind_of(cards) not in ("", "jutsu"):
        action = "mission" if kind_of(cards) == "mission" else "deploy"
        rules = [
            replace(one, action=action) if isinstance(one, CostChange) else one
            for one in rules
            if getattr(one, "how", "more") == "more"
        ]
    cards = next_of(cards) if once else cards
    effect = in_order(*(Continuous(replace(one, objects=cards), during or "") for one in rules))
    if not rules or (condition and (during or once or has(condition, It))):
        return None
    return If(condition, effect) if condition else effect


def is_about_playing(effect: Effect) -> bool:
    rule = effect.continuous if isinstance(effect, Continuous) else None
    if isinstance(rule, Modification):
        return all(change.what in ("entrance", "hand_cost") for change in rule.changes)
    return isinstance(rule, Permission | CostChange)


def next_of(cards: Filter) -> Filter:
    return all_of(NextPlay(cards), Not(IN_PLAY))


def _is_a_gain(effect: Effect) -> bool:
    """Nobody would decline it."""
    lowers = not any(
        isinstance(node, Change) and node.how == "add" and "-" not in str(node.value) for node in walk(effect)
    )
    return is_about_playing(effect) and lowers and getattr(cast(Continuous, effect).continuous, "how", "") != "more"


grammar.add("claim", "you can <claim>", lambda claim: claim if all(map(_is_a_gain, steps_of(claim))) else None)

grammar.add(
    "statement",
    "<this_card> <where> <predicates>",
    lambda card, place, template: (
        filled(template, all_of(card, place)) if all(map(is_about_playing, steps_of(template))) else None
    ),
)
grammar.add("gain", "a <signed> <stat>", stat_bonus)
grammar.add(
    "claim",
    "[during your mission phase ,] (if | while) this (card | (ninja | mission | jutsu | client) [card]) is in your "
    "<zone> , you can (deploy | play | use) it [as (though | if) it was in your hand]",
    lambda zone: Continuous(Permission(all_of(THIS, YOURS), zone)) if zone in OUTER_AREAS else None,
)
grammar.add(
    "predicate",
    "can only be (used | played) by <some>",
    lambda users: Continuous(Prohibition(all_of(HOLE, Not(Linked("user", users))), ("jutsu",))),
)

grammar.add("claim", "<player> <exempt> the <demand>", lambda _, __, waiver: waived(HOLE, waiver, None))
grammar.add("claim", "ignore (its | their) <demand>", lambda waiver: waived(HOLE, waiver, None))
grammar.add(
    "claim",
    "<player> must pay (a additional hand cost of <figure> | <figure> (additional | more | extra) hand cost)",
    lambda _, one, other: alter(Change("add", "hand_cost", one or other)),
)
grammar.add(
    "predicate",
    "(its | their) {entrance cost | hand cost} (become <figure> | is (reduced | {increased}) by <figure>)",
    lambda cost, size, raised, by: alter(
        Change(
            "set" if size else "add",
            "hand_cost" if "hand" in cost else "entrance",
            size or times(Number(1 if raised else -1), by),
        )
    ),
)
grammar.add(
    "claim",
    "<playables> (lose [its | their | all] | have no) requirement",
    lambda cards: waived(swapped(cards, area("hand"), ANYTHING), (Permission(HOLE, "requirements"),), None),
)
grammar.add(
    "predicate",
    "can [also] be (used | played) by [a | your] standby ninja",
    lambda: Continuous(Permission(HOLE, "standing by")),
)


@grammar.rule(
    "claim",
    "<player> can (play | use | deploy) (1 | a) <group> (<this_turn> [<waiver>] | <waiver> <this_turn>)",
)
def may_play_one(
    players: Filter, cards: Filter, _: object, one: Waiver | None, other: Waiver | None, __: object
) -> Effect | None:
    return waived(next_of(anywhere(cards)), one or other or (), players)


grammar.add(
    "claim",
    "<player> <exempt> [the] <demand> (of | for) (1 | a) <group> [that] (you | they) (deploy | play | use)",
    lambda players, _, waiver, cards: waived(next_of(anywhere(cards)), waiver, players),
)
