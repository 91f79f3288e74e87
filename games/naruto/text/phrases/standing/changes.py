"""Changes that copy or multiply Power, and the longer durations."""

from ......model.amounts import Amount, Number, Stat
from ......model.effects import Effect
from ....effects.choosing import Pick
from ....language.vocabulary import (
    BOTH_TURNS,
    NEXT_TWO_TURNS,
    OWN_NEXT_TURN,
    THIS_TURN,
    THROUGH_OWN_TURN,
    UNTIL_OWN_TURN,
)
from ...binding.placeholders import It, NewTarget, described, has
from ...grammar import grammar
from ..templates import alter, filled
from ..things.numbers import times
from .statements import Aspect, number_becomes, power_becomes, setting, stats_of

grammar.table(
    "duration",
    {
        "during (the | that) turn and (the | your opponent) next turn | for this turn and the next [turn]": BOTH_TURNS,
        "during the next (turn and the following | 2) turn": NEXT_TWO_TURNS,
        "during your next turn": OWN_NEXT_TURN,
        "until [the (beginning | start) of] your next turn": UNTIL_OWN_TURN,
        "until the end of your next turn": THROUGH_OWN_TURN,
        "until the end of the (battle phase | showdown) | (during | for) this (battle [phase] | showdown)": THIS_TURN,
        "for the remainder of (the | this) turn | for 1 turn": THIS_TURN,
    },
)
grammar.table("aspect", {"(printed | original) power [value]": "printed power"})


@grammar.rule("claim", "multiply <aspect_of> by <amount>", "<aspect_of> is multiplied by <amount>")
def multiply(aspect: Aspect, factor: Amount) -> Effect | None:
    stats, ninjas = stats_of(aspect[0]), aspect[1]
    if not stats or has(ninjas, Pick, NewTarget):
        return None
    return filled(alter(*(setting(stat, times(Stat(stat, ninjas), factor)) for stat in stats)), ninjas)


grammar.add(
    "claim", "{double | triple} <aspect_of>", lambda word, aspect: multiply(aspect, Number(2 + (word == "triple")))
)
grammar.add(
    "claim",
    "<aspect_of> is {doubled | tripled}",
    lambda aspect, word: multiply(aspect, Number(2 + (word == "tripled"))),
)


@grammar.rule(
    "claim",
    "change <aspect_of> to [the same [value] as] <aspect_of>",
    "<aspect_of> (become | is changed to) [the same [value] as | equal to] <aspect_of>",
)
def match(aspect: Aspect, model: Aspect) -> Effect | None:
    stats, models = stats_of(aspect[0]), stats_of(model[0])
    if not stats or len(stats) != len(models) or has(model[1], Pick, NewTarget):
        return None
    # A pronoun inside the model must mean the same card each time.
    ninja = described(model[1]) if has(model[1], It) else model[1]
    return filled(
        alter(*(setting(stat, Stat(like, ninja)) for stat, like in zip(stats, models, strict=True))), aspect[1]
    )


grammar.add(
    "claim",
    "<aspect_of> (become | is changed to) (the same as | equal to) [that of] <reference>",
    lambda aspect, model: match(aspect, (aspect[0], model)),
)
grammar.add("claim", "change <aspect_of> to <power>", power_becomes)
grammar.add("claim", "change <aspect_of> to <figure>", number_becomes)


grammar.add(
    "claim",
    "<aspect_of> is also (treated as | considered [to be]) <aspect_of>",
    lambda model, aspect: match((aspect[0], model[1]), model) if described(aspect[1]) == It() else None,
)
