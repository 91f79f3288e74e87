"""Sentences and clauses that narrow, define or take back what another says."""

from ......model.conditions import ALWAYS, Negation
from ......model.effects import NOTHING
from ......model.filters import Not
from ....effects.flow import By, If, OneOption, Option, in_order
from ....language.facts import Done
from ....language.filters import YOU, Measured
from ...grammar import grammar
from ...placeholders import Delayed, Excluding, InsteadOfThat, It, TrailingIf
from ..things.qualities import lacking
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
