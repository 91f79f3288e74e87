"""Text that looks ahead: to how the turn will have gone, to a play's resolution, or to the end of a card's stay."""

from msgspec.structs import replace

from ......model.conditions import Condition, Negation
from ......model.effects import Effect
from ......model.filters import Belonging, all_of
from ....effects.cards import Move
from ....effects.choosing import Pick
from ....effects.flow import If, Instruction, May, in_order
from ....language.abilities import waits_for_own_leaving
from ....language.facts import Done, Is
from ....language.filters import IN_PLAY, JUTSU, NINJA, PLAYERS, THIS, CausedBy, area
from ....language.vocabulary import BOTH_TURNS, FOR_GOOD, THIS_TURN, THREE_TURNS
from ...binding.placeholders import (
    Continuous,
    Delayed,
    Event,
    It,
    Mention,
    NewTarget,
    PutBack,
    TheTarget,
    TrailingIf,
    While,
    anywhere,
    described,
    has,
    replaced,
)
from ...grammar import grammar
from ..instructions.sentences import by
from ..templates import filled
from .areas import is_of_play
from .events import moment_of
from .moments import moment

_END_OF_TURN = Event(("ends a turn",), PLAYERS)

grammar.table("span_end", {"until the end of (the | this) turn": _END_OF_TURN})
grammar.same("span_end", "until <moment>")
grammar.add(
    "span_end",
    "until the {beginning | start | end} of (<whose> | the) next turn",
    lambda edge, players: moment(edge, players, "next", "turn"),
)
grammar.add(
    "span_end",
    "until <event>",
    lambda event: event if waits_for_own_leaving(event.events, event.objects) and not event.would else None,
)
grammar.add(
    "span_end",
    "(while | as long as) <this_card> (is | remain) in play",
    lambda card: Event(("leaves play",), card),
)


@grammar.rule("clause", "<action> <span_end>")
def removed_for_now(move: Effect, end: Event) -> Effect | None:
    """Only a card that was in play has one place to come back to."""
    if not isinstance(move, Move) or move.zone != "removed":
        return None
    cards = described(move.objects)
    if not (is_of_play(cards) or cards == TheTarget() or (cards == THIS and end.objects != THIS)):
        return None
    return in_order(move, Delayed(end, PutBack(all_of(It("subject"), area("removed")))))


grammar.add(
    "clause",
    "<statement> until <this_card> (leave play | is removed from play)",
    lambda effect, card: (
        None
        if has(effect, Instruction, Pick, NewTarget)
        else replaced(effect, Continuous, lambda one: While(Is(card, IN_PLAY), one.continuous, FOR_GOOD))
    ),
)


@grammar.rule("event", "<event> and (its | the | that jutsu [card]) effect is (applied | resolved)", fallback=True)
def and_resolves(event: Event) -> Event | None:
    if event.events != ("uses a jutsu",):
        return None
    return Event(("resolves a jutsu",), replaced(event.objects, CausedBy, lambda one: replace(one, resolving=True)))


grammar.add(
    "event",
    "<somebody> (use | play) <some> and (its | the) effect is (applied | resolved)",
    lambda players, plays: (
        Event(("resolves a jutsu",), all_of(NINJA, Belonging("controller", players), CausedBy(anywhere(plays))))
        if JUTSU in getattr(plays, "parts", ())
        else None
    ),
)

# The marks are those of `tenses.py`.


@grammar.rule("sentence", "by-the-end <condition> , <effect>")
def by_the_end(condition: Condition, effect: Effect) -> Effect | None:
    """The condition is about the whole turn, so it is tested when the effect is due."""
    if not isinstance(effect, Delayed) or not effect.event.events[0].startswith("ends a"):
        return None
    return replace(effect, effect=If(condition, effect.effect))


grammar.add(
    "clause",
    "<statement> except <window>",
    lambda effect, window: None if has(effect, Instruction) else TrailingIf(effect, Negation(moment_of(window))),
)
grammar.add(
    "effect",
    "if <reference> (survive | is not discarded (during | in | due to)) the showdown [[of] this turn] , <effect>",
    lambda ninja, effect: Delayed(Event(("ends a showdown",), PLAYERS), If(Is(Mention(ninja), IN_PLAY), effect)),
)
grammar.add(
    "effect",
    "unless <player> <action> , <action>",
    lambda players, price, effect: in_order(by(players, May(price)), If(Negation(Done()), effect)),
)


grammar.table(
    "duration",
    {
        "(for the duration of | throughout | for the whole of) (this | the) turn | during this turn only "
        "| only during this turn "
        "| until (this | the) turn end | until the end of the current turn": THIS_TURN,
        "until the end of the game | from now on | for the remainder of the game | until (it | that ninja) (leave "
        "| is removed from) play": FOR_GOOD,
        "until the next turn end | until the end of the following turn": BOTH_TURNS,
        "during this turn and the next 2 turn": THREE_TURNS,
        "until the (beginning | start) of the next turn": THIS_TURN,
    },
)
grammar.table(
    "moment",
    {
        "when this turn end | at the end of the current turn": _END_OF_TURN,
        "during the end phase of (this | the) turn | during this turn end phase": Event(
            ("starts a end phase",), PLAYERS
        ),
        "(after | at the end of) this turn showdown": Event(("ends a showdown",), PLAYERS),
    },
)
grammar.add("moment", "during <whose> next start phase", lambda players: moment("start", players, "next", "turn"))
grammar.add(
    "effect",
    "<reference> <predicates> [,] but <predicates> <moment>",
    lambda card, now, later, end: in_order(filled(now, Mention(card)), Delayed(end, filled(later, card))),
    fallback=True,
)
