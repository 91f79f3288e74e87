"""Sentences and clauses that narrow, define or take back what another says."""

from msgspec.structs import replace

from ......model.amounts import ZERO
from ......model.conditions import ALWAYS, Compare, Negation
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import Filter, Not, all_of
from ....effects.cards import GainControl, Move
from ....effects.flow import By, If, May, OneOption, Option, in_order
from ....language.continuous import Replacement
from ....language.costs import XLimit
from ....language.facts import Done, Tally
from ....language.filters import OPPONENT, PLAYERS, THIS, YOU, CausedBy, Measured, Noted
from ....language.vocabulary import SUBJECT
from ...binding.placeholders import (
    Beforehand,
    Continuous,
    DefaultArea,
    Delayed,
    Event,
    Excluding,
    Hole,
    InsteadOfThat,
    It,
    Likewise,
    OptOut,
    TheTarget,
    TrailingIf,
    Unreduced,
    UsableIf,
    Void,
    described,
    has,
)
from ...grammar import grammar
from ..templates import filled
from ..things.nouns import NINJAS
from ..things.qualities import lacking
from .costs import about_cost
from .sentences import at_either

grammar.add("sentence", "<effect> , <definition>", in_order)
grammar.add(
    "sentence",
    "(the (selected | chosen) [<adjective>] (ninja | card) [card] | that (ninja | card) [card]) must (be "
    "<description> | have <qualities>)",
    lambda _, one, other: Excluding(lacking(one or other)),
)
grammar.add(
    "sentence",
    "the <stat> of (the (selected | chosen) | that) (ninja | card) [card] must be <bound>",
    lambda stat, bound: Excluding(Not(Measured(stat, bound[0] or "=", bound[1]))),
)
grammar.add("sentence", "each player count the number of <counted>", lambda _: NOTHING)
grammar.add(
    "clause",
    "<reference> is not (removed from play | discarded)",
    lambda card: InsteadOfThat(NOTHING) if isinstance(card, It) else None,
    fallback=True,
)
grammar.add(
    "clause", "<action> when <event> [,] or <moment>", lambda effect, event, moment: at_either(effect, moment, event)
)
grammar.add(
    "effect",
    "<duration> [,] if <event> [,] <effect>",
    lambda during, event, effect: None if event.events == ("is injured",) else Delayed(event, effect, during),
    fallback=True,
)
grammar.add("clause", "<clause> only if <condition>", TrailingIf)
grammar.add(
    "clause",
    "<player> [must] [either] <action> or <action>",
    lambda players, *either: (
        None if players == YOU else By(players, OneOption(tuple(Option(ALWAYS, one) for one in either)))
    ),
)
grammar.add(
    "effect", "if (you | they) (choose | decide) not to [,] <effect>", lambda effect: If(Negation(Done()), effect)
)
grammar.table(
    "fact",
    {
        "(your opponent | that player) do [so]": Done(),
        "(your opponent | that player) (do not | cannot) [do so]": Negation(Done()),
    },
)
grammar.same("victims", "[a | any | all | each | every | the] <head>")
grammar.table("unreducible", {"reduced | negated | prevented": True})
grammar.add("sentence", "(this | that | the) damage cannot be <unreducible> [or <unreducible>]", lambda *_: Unreduced())


@grammar.rule(
    "victims_fate",
    "(<victims> [that is] discarded <by_this_damage> <predicate> | if <reference> is discarded <by_this_damage> , "
    "<action>) instead",
)
def fate_of_victims(
    ninjas: Filter | None, _: object, fate: Effect | None, ninja: Filter | None, __: object, move: Effect | None
) -> Effect | None:
    fate = fate or move
    if (
        not isinstance(fate, Move)
        or fate.zone == "village"
        or not isinstance(described(fate.objects), Hole | It | TheTarget)
    ):
        return None
    victims = all_of(ninjas if ninjas and has(ninjas, DefaultArea) else NINJAS, CausedBy(THIS))
    return Beforehand(Continuous(Replacement(victims, "killed", replace(fate, objects=Noted(SUBJECT)))))


grammar.table(
    "by_this_damage",
    {
        "(by | due to | from) ([the] damage (of | from) this (jutsu | card | effect) [card] | (this | that) damage "
        "| this (jutsu | effect) [card]) | this way": True
    },
)
grammar.add(
    "clause",
    "<this_card> <predicate> after (use | it resolve | it is used | resolving)",
    lambda card, fate: filled(fate, card) if isinstance(fate, Move) else None,
)
grammar.add(
    "clause",
    "<action> after (use | it resolve | it is used | resolving)",
    lambda move: move if isinstance(move, Move) and described(move.objects) == THIS else None,
)
grammar.add(
    "clause",
    "<action> (until the end of (the | this) turn | [during | for] this turn)",
    lambda taking: (
        in_order(taking, Delayed(Event(("ends a turn",), PLAYERS), By(OPPONENT, GainControl(It("subject")))))
        if isinstance(taking, GainControl) and OPPONENT in walk(taking)
        else None
    ),
)
grammar.add(
    "fact",
    "all <figure> [flip | result] is {heads | tails}",
    lambda count, side: Compare(Tally(side), ">=", count),
)
grammar.add(
    "fact",
    "all [[of] the] (flip | result) is {heads | tails}",
    lambda side: Compare(Tally("tails" if side == "heads" else "heads"), "=", ZERO),
)
grammar.add(
    "sentence",
    "(<earlier> <stat> | the <stat> of <earlier>) must be <bound>",
    lambda one, stat, also, other, bound: (
        None
        if isinstance(one or other, TheTarget)
        else Excluding(Not(Measured(stat or also, bound[0] or "=", bound[1])))
    ),
    fallback=True,
)
grammar.table(
    "this_effect",
    {
        "this [card | jutsu [card] | mission [card]] effect | the effect of this (card | jutsu [card] | mission "
        "[card])": True
    },
)
grammar.table(
    "clause",
    {"this effect is (negated | not applied) | this effect (do not apply | have no effect) | nothing happen": Void()},
)
grammar.add(
    "sentence",
    "[however [,]] <this_effect> (can only be applied | can be applied only | is applied only | is only applied | "
    "only apply) if <condition>",
    lambda _, condition: If(Negation(condition), Void()),
)
grammar.add(
    "sentence",
    "[however [,]] ((<this_effect> can (only be (used | activated) | be (used | activated) only) "
    "| you can only (use | activate) this effect) (if | when | while) | "
    "(this effect cannot be (used | activated) | you cannot (use | activate) this effect) (unless | {if | when | "
    "while})) <condition>",
    lambda _, barred, condition: UsableIf(Negation(condition) if barred else condition),
)
grammar.add(
    "sentence",
    "x <at_most_or_least> = <amount>",
    lambda sign, amount: about_cost(XLimit(f"{sign}=", amount)),
)
grammar.terminal("at_most_or_least", lambda token: token if token in ("<", ">") else None)
grammar.table(
    "sentence",
    {
        "[(after | once | while) this card is attached ,] your opponent control this [mission] card": Move(
            THIS, "village", OPPONENT
        ),
        "while (in their | (this [mission] card | it) is in (their | your opponent)) village , "
        "(your opponent | they) control (this [mission] card | it)": NOTHING,
    },
)
grammar.add("sentence", "[then [,]] your opponent [{can} | must] do the same", lambda can: Likewise(bool(can)))
grammar.add(
    "sentence",
    "[however [,]] <player> can <action> to negate this (jutsu | effect | mission) [card]",
    lambda players, price: OptOut(By(players, May(price))) if players == OPPONENT else None,
)
grammar.add(
    "claim",
    "<some> is {discarded | removed from game | removed from the game} after (its | their) effect is applied "
    "[instead [of being (moved | sent) to (the | your | their | its owner) chakra area]]",
    lambda plays, fate: (
        Continuous(
            Replacement(plays, "put away", Move(Noted(SUBJECT), "discard" if fate == "discarded" else "removed"))
        )
        if plays != THIS
        else None
    ),
)
grammar.add("sentence", "(use | activate) this effect only (if | when | while) <condition>", UsableIf)
grammar.add(
    "sentence",
    "[however [,]] <this_effect> (cannot be applied | is not applied) {if | unless} <condition>",
    lambda _, word, condition: If(condition if word == "if" else Negation(condition), Void()),
)
