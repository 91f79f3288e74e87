"""Whole sentences: instructions joined, made conditional, delayed or given to a player, and sentences about costs."""

from msgspec.structs import replace

from .....model.amounts import Arithmetic
from .....model.conditions import ALWAYS, Condition, Negation
from .....model.effects import NOTHING, Effect
from .....model.expressions import walk
from .....model.filters import Filter
from ...effects.cards import Look, Move
from ...effects.flow import By, If, May, Repeat, in_order, steps_of
from ...effects.players import Pay
from ...language.abilities import Alternative
from ...language.costs import Deed, Price, XPaidWith
from ...language.facts import Done
from ...language.filters import THIS, YOU, Noted
from ...language.laws import Instead
from ...vocabulary import SUBJECT
from ..drafts import (
    AboutCost,
    Define,
    Either,
    Event,
    Impose,
    InsteadOfThat,
    It,
    Later,
    Mention,
    Otherwise,
    Provided,
    UseLimit,
    WayOut,
    replaced,
)
from ..grammar import grammar
from .actions import filled
from .predicates import lasting, share_duration


def by(players: Filter, effect: Effect) -> Effect:
    return effect if players == YOU else By(players, effect)


grammar.same("actions", "<action>")
grammar.add("actions", "<actions> (and | , | then | and then) <action>", in_order)
grammar.same("clause", "<action>", "<statement>", "you [must] <statement>")
grammar.add("clause", "<player> [must | also | then] <actions>", by)
grammar.add("clause", "<player> can [also] <actions>", lambda players, effect: by(players, May(effect)))
grammar.add(
    "clause",
    "<player> can <actions> to <effect>",
    lambda players, cost, effect: in_order(by(players, May(cost)), If(Done(), effect)),
)
grammar.add("clause", "you can <statement>", May)
grammar.add("clause", "you can <actions> and <statement>", lambda first, then: May(in_order(first, then)))
grammar.add("clause", "<reference> can <predicates>", lambda subject, template: May(filled(template, subject)))
grammar.add("clause", "<clause> afterwards", lambda effect: effect)
grammar.add("clause", "<clause> <moment>", lambda effect, event: Later(event, effect))
grammar.add("clause", "<clause> (if | while | as long as) <condition>", Provided)
grammar.add("clause", "<clause> unless <condition>", lambda effect, condition: Provided(effect, Negation(condition)))
grammar.add("clause", "<clause> instead", InsteadOfThat)
grammar.add(
    "clause", "<clause> instead of your chakra area", lambda effect: effect if isinstance(effect, Move) else None
)
grammar.add("clause", "<action> <repeats>", lambda effect, count: Repeat(count, effect))


@grammar.rule("clause", "<action> unless <player> <action>")
def unless_paid(effect: Effect, players: Filter, price: Effect) -> Effect:
    # The effect's own object is named first, so that "its owner" can look back to it.
    first, *rest = steps_of(effect)
    objects = getattr(first, "objects", None)
    named = (Look(objects, "selected"), replace(first, objects=It("subject"))) if objects else (NOTHING, first)
    return in_order(
        named[0],
        By(players, May(replaced(price, Mention, lambda mention: mention.part))),
        If(Negation(Done()), in_order(named[1], *rest)),
    )


grammar.same("effect", "<clause>")
grammar.add(
    "effect",
    "<clause> (and | , | then | and then) [,] <effect>",
    lambda one, rest: None if isinstance(rest, Otherwise) else in_order(share_duration(one, rest), rest),
)
grammar.add(
    "effect",
    "<clause> or <effect>",
    lambda one, other: Either((one, *(other.options if isinstance(other, Either) else (other,)))),
)
grammar.add("effect", "(if | while | as long as) <condition> [,] [then] <effect>", If)
grammar.add("effect", "if <condition> [,] <effect> [,] otherwise [,] <effect>", If)
grammar.add("effect", "unless <condition> [,] <effect>", lambda condition, effect: If(Negation(condition), effect))
grammar.add("effect", "<duration> [,] <effect>", lambda during, effect: lasting(effect, during))
grammar.add(
    "effect", "<trigger> [<duration>] [,] <effect>", lambda event, during, effect: Later(event, effect, during or "")
)
grammar.add(
    "effect",
    "if <event> [<duration>] [,] <effect>",
    lambda event, during, effect: Later(event, effect, during or "") if in_battle(event) else None,
)
grammar.add("effect", "for each <counted> [,] <effect>", Repeat)
grammar.add("effect", "apply the following effect <repeats> : <effect>", Repeat)
grammar.add("effect", "(in that case | if so) [,] <effect>", lambda effect: If(Done(), effect))
grammar.add("effect", "(otherwise | if not) [,] <effect>", Otherwise)
grammar.same(
    "effect",
    "(then | additionally | in addition | also | afterwards | after (applying this effect | that)) [,] <effect>",
)


def in_battle(event: Event) -> bool:
    return all(name.startswith("wins ") and name != "wins rewards" for name in event.events)


grammar.table(
    "fate",
    {
        "(would be | is) (discarded | moved to (the | your) discard pile)": "discarded",
        "(would be | is) removed from play": "removed",
        "[would] receive [any] damage": "damaged",
    },
)


@grammar.rule("effect", "(when | if) <some> <fate> [<duration>] [,] <effect>")
def replacement(objects: Filter, event: str, during: str | None, effect: Effect) -> Effect | None:
    marked = [node for node in walk(effect) if isinstance(node, InsteadOfThat)]
    if not marked:
        return None
    effect = replaced(replaced(effect, InsteadOfThat, lambda node: node.effect), It, lambda _: Noted(SUBJECT))
    optional = isinstance(effect, May)
    return Impose(Instead(objects, event, effect.effect if isinstance(effect, May) else effect, optional), during or "")


grammar.add("definition", "<letter> (= | is | equal) <amount>", Define)
grammar.add(
    "definition",
    "<letter> = <amount> , (up to | to a maximum of) <figure>",
    lambda letter, amount, most: Define(letter, Arithmetic("least", (amount, most))),
)
grammar.add("definition", "<definition> and <definition>", in_order)
grammar.same("sentence", "<effect>", "[where] <definition>")
grammar.add("sentence", "<effect> where <definition>", in_order)

# Costs

grammar.add("cost", "<icons>", Pay)
grammar.same("cost", "<action>")
grammar.add("cost", "<cost> (, | and) <cost>", in_order)
grammar.add("costs", "<cost>", lambda cost: (cost,))
grammar.add("costs", "<costs> or <cost>", lambda costs, cost: (*costs, cost))
grammar.table("this_card", {"this (card | jutsu | mission | ninja) [card]": THIS})


def cost_of(effect: Effect) -> tuple[Price | Deed, ...]:
    return tuple(step.price if isinstance(step, Pay) else Deed(step) for step in steps_of(effect))


@grammar.rule("sentence", "as a additional cost to (play | use | deploy) <this_card> [,] [you must] <cost>")
def additional_cost(_: Filter, cost: Effect) -> Effect:
    return AboutCost(Alternative(cost_of(cost)))


@grammar.rule(
    "sentence",
    "[(if | while) <condition> [,]] you can <cost> (to play <this_card> instead | instead of (paying | "
    "meeting) (<this_card> | its) [jutsu] [{entrance | hand}] cost)",
)
def other_cost(condition: Condition | None, cost: Effect, _: object, __: object, part: str | None) -> Effect:
    return AboutCost(Alternative(cost_of(cost), condition or ALWAYS), part or "chakra")


@grammar.rule(
    "sentence",
    "[the] x [[the] jutsu cost] (must | can only) be paid (with | by) (chakra | card [in your chakra "
    "area]) with (the | a) <any_symbol> symbol",
    "you can only (discard | use | pay) (chakra | card) with (the | a) <any_symbol> symbol for x",
    "[the] x [[the] jutsu cost] (must | can only) be paid (with | by) <any_symbol> chakra",
)
def x_paid_with(symbol: str) -> Effect:
    return AboutCost(Alternative((XPaidWith(symbol),)))


grammar.add(
    "sentence",
    "(you can use this effect | this effect can be used) [only] [up to] <repeats> (per | each | a) turn",
    UseLimit,
)
grammar.add(
    "sentence",
    "(you can use this effect | this effect can be used) (as many times as you (like | want) | any "
    "number of times) [per turn]",
    lambda: UseLimit(None),
)
grammar.add(
    "sentence",
    "(you can only use this effect | this effect can only be used) <repeats> (per | each | a) turn",
    UseLimit,
)

# The heading of a list of options, and of an old-style activated effect

grammar.table("picking", {"choose | select | do | apply | (choose | select) and apply": True})
grammar.add(
    "heading",
    "[<player>] <picking> [<figure> of | {any} of] the following [effect] [and apply (it | them)] "
    "[(according to | based on) <basis>]",
    lambda players, _, count, any_of, basis: None if any_of else (players or YOU, count, basis),
)
grammar.same("basis", "<amount>")
grammar.table("basis", {"the symbol on the chakra used to pay for this jutsu": Noted("chakra paid")})
grammar.table("phase", {"mission phase": ("mission",), "exchange of jutsu": ("eoj",)})
grammar.add("phase", "<phase> (or | and) [during] [the] <phase>", lambda one, other: one + other)
grammar.add(
    "window",
    "during (the | each | any | {your | your opponent}) <phase>",
    lambda whose, phases: (phases, {"your": "attacker", "your opponent": "blocker"}.get(whose, "")),
)


@grammar.rule(
    "sentence", "<player> can negate this (jutsu | effect | mission) [card] [while it is on the chain] by <action>"
)
def way_out(players: Filter, price: Effect) -> Effect:
    return WayOut(By(players, May(price)))
