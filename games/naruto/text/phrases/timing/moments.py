"""The starts and ends of turns, phases and showdowns, as triggers name them."""

from ......model.conditions import Where
from ......model.filters import Filter, all_of
from ....language.facts import Is
from ....language.filters import (
    PLAYERS,
)
from ....language.vocabulary import PERIODS
from ...binding.placeholders import Event
from ...grammar import grammar

grammar.table("period", {period: period for period in PERIODS})


@grammar.rule(
    "moment",
    "at the {beginning | start | end} of [<whose> | the | this | each | that] [{next}] <period> [of this turn]",
)
def moment(edge: str, players: Filter | None, following: str | None, period: str) -> Event | None:
    if following and period not in ("turn", "mission phase"):
        return None  # whether that is still to come in this turn depends on when the effect resolves
    when = f"{'ends' if edge == 'end' else 'starts'} {'the next' if following else 'a'} {period}"
    return Event((when,), players or PLAYERS)


grammar.add(
    "moment",
    "at the end of (the | a | any | each) turn [that | in which | when] <reference> (is sent [out] to battle "
    "| battle | battled)",
    lambda ninja: Event(("ends a turn in which it battled",), ninja),
)
grammar.add(
    "moment",
    "at the {beginning | start | end} of the <period> (of | during | in | on) (<whose> | each) turn",
    lambda edge, period, players: moment(edge, players, None, period),
)
grammar.add(
    "moment",
    "at the {beginning | start | end} of (each of <whose> | every) <period>",
    lambda edge, players, period: moment(edge, players, None, period),
)
grammar.table(
    "trigger",
    {
        "[just | right | immediately] before the showdown": Event(("starts a showdown",), PLAYERS),
        "after the showdown": Event(("ends a showdown",), PLAYERS),
    },
)
grammar.add(
    "moment",
    "at the end of (the | a | any | each) turn [that | in which | when] <reference> (is | was) <past_passive>",
    lambda card, happened: Event(("ends a turn",), all_of(PLAYERS, Where(Is(card, happened)))),
)
grammar.add(
    "moment",
    "at the {beginning | start} {and | or} [at] [the] end of <whose> <period>",
    lambda _, __, players, period: Event((f"starts a {period}", f"ends a {period}"), players),
)
