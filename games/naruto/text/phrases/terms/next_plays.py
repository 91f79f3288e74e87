"""Text about the next card that a player plays, or that a Ninja uses."""

from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import Filter, all_of
from ....effects.cards import Negate
from ....effects.flow import in_order, steps_of
from ....language.abilities import Grant
from ....language.filters import PLAYERS, Linked
from ....language.plays import NextPlay
from ....language.vocabulary import NEXT_TIME
from ...binding.placeholders import Continuous, DefaultArea, Delayed, Event, It, TheTarget, anywhere, swapped
from ...grammar import grammar
from ..standing.players import played_by
from ..standing.predicates import BOTH_COSTS
from ..standing.statements import adjust
from ..templates import HOLE, filled
from .waivers import is_about_playing, kind_of, next_of

grammar.table("this_turn", {"[during] this turn | during (the | that) turn": True})
grammar.add(
    "next_play",
    "the next <group> [that] <player> (play | use | deploy) [<this_turn>]",
    lambda group, players, _: None if players == TheTarget() else next_of(played_by(players, group)),
)
grammar.add(
    "next_play",
    "the next <group> [that] <reference> (use | become the user of) [<this_turn>]",
    lambda group, ninja, _: next_of(all_of(anywhere(group), Linked("user", ninja))),
)
grammar.add(
    "next_play",
    "(the | <whose>) next <group> [<this_turn>]",
    lambda players, group, _: next_of(played_by(players or PLAYERS, group)),
)
grammar.add(
    "next_play",
    "<reference> next <group> [<this_turn>]",
    lambda ninja, group, _: (
        next_of(all_of(anywhere(group), Linked("user", ninja))) if kind_of(group) == "jutsu" else None
    ),
)
grammar.add(
    "aspect_of",
    "[the] <aspect> of <next_play>",
    lambda aspect, cards: (aspect, cards) if aspect in ("cost", "entrance", "hand_cost", BOTH_COSTS) else None,
)


@grammar.rule("statement", "<next_play> <predicates>")
def on_next_play(cards: Filter, template: Effect) -> Effect | None:
    """What is not about playing the card, or about it on the chain, is done to it once it is in play."""
    rules = [step.continuous for step in steps_of(template) if isinstance(step, Continuous)]
    on_chain = kind_of(cards) in ("jutsu", "mission")
    fitting = [
        is_about_playing(Continuous(rule))
        or (on_chain and (isinstance(rule, Grant) or getattr(rule, "harm", "") == "negated"))
        for rule in rules
    ]
    if len(rules) == len(steps_of(template)) and all(fitting):
        return in_order(*(Continuous(swapped(rule, HOLE, cards), NEXT_TIME) for rule in rules))
    return None if any(fitting) or on_chain else _once_played(cards, "is deployed", filled(template, It("ninja")))


def _once_played(cards: Filter, event: str, effect: Effect) -> Effect:
    wanted = next(node.cards for node in walk(cards) if isinstance(node, NextPlay))
    return Delayed(
        Event((event,), all_of(DefaultArea("play" if event == "is deployed" else "chain"), wanted)), effect, NEXT_TIME
    )


grammar.add(
    "statement",
    "<next_play> have its <stat> (reduced | {increased}) by <amount>",
    lambda cards, stat, raised, amount: (
        (effect := adjust(raised, (stat, HOLE), amount, None, None)) and on_next_play(cards, effect)
    ),
)
grammar.add(
    "clause",
    "negate <next_play> | <next_play> is negated",
    lambda one, other: (
        _once_played(one or other, "is played", Negate(It(kind)))
        if (kind := kind_of(one or other)) in ("jutsu", "mission")
        else None
    ),
)
