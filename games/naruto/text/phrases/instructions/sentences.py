"""Whole sentences: instructions joined, made conditional, delayed or given to a player."""

from msgspec.structs import replace

from ......model.amounts import Arithmetic, Number
from ......model.conditions import ALWAYS, Negation, Where
from ......model.effects import NOTHING, Effect, InOrder
from ......model.filters import Candidate, Filter, Named, Not, all_of
from ....effects.cards import GainControl, Look, Move, SwapControl
from ....effects.choosing import Pick
from ....effects.flow import By, If, Instruction, May, OneOption, Option, Repeat, in_order, steps_of
from ....effects.ninjas import AdjustDamage
from ....effects.players import Repeated
from ....language.continuous import Modification, Replacement
from ....language.facts import Done, InPhase, Is
from ....language.filters import OPPONENT, PLAYERS, THIS, YOU, Noted
from ....language.vocabulary import NEXT_TIME, SUBJECT
from ...binding.placeholders import (
    Continuous,
    Define,
    Delayed,
    Either,
    Event,
    Excluding,
    InsteadOfThat,
    It,
    Letter,
    Mention,
    NewTarget,
    NotCumulative,
    OptOut,
    Otherwise,
    TrailingIf,
    described,
    has,
    replaced,
)
from ...grammar import grammar
from ..templates import all_about_battles, filled, lasting, share_duration
from ..timing.events import is_of_battle


def _except(effect: Effect, spared: Filter) -> Effect | None:
    if not all(isinstance(step, Continuous) for step in steps_of(effect)):
        return None
    return replaced(
        effect,
        Continuous,
        lambda one: replace(
            one, continuous=replace(one.continuous, objects=all_of(one.continuous.objects, Not(spared)))
        ),
    )


def _once_applied(effect: Effect) -> Effect | None:
    if isinstance(effect, Move) and described(effect.objects) in (It("jutsu"), It("mission")):
        return put_away(effect, None)
    return None if has(effect, Continuous) else effect


def by(players: Filter, effect: Effect) -> Effect:
    once = players == PLAYERS and isinstance(effect, SwapControl)  # the two players do it together
    return effect if players == YOU or once else By(players, effect)


grammar.same("actions", "<action>")
grammar.add("actions", "<actions> (and | , | then | and then) <action>", in_order)
grammar.same("optional", "<actions>")
grammar.add(
    "optional", "[either] <action> or <action>", lambda *either: OneOption(tuple(Option(ALWAYS, one) for one in either))
)
grammar.same("clause", "<action>", "<statement>", "you [must] <statement>")
grammar.add("clause", "<player> [must | also | then | each] <actions>", by)
grammar.add("clause", "<player> can [also | choose to] <optional>", lambda players, effect: by(players, May(effect)))
grammar.add(
    "clause",
    "<player> can <actions> to <effect>",
    lambda players, cost, effect: in_order(by(players, May(cost)), If(Done(), effect)),
)
grammar.add("clause", "you can <statement>", May)
grammar.add("clause", "you can <actions> and <statement>", lambda first, then: May(in_order(first, then)))
grammar.add("clause", "<reference> can <predicates>", lambda subject, template: May(filled(template, subject)))
grammar.add("clause", "<action> to <action>", lambda first, then: in_order(first, If(Done(), then)))
grammar.add("clause", "<statement> while <description>", lambda effect, state: TrailingIf(effect, Is(It(), state)))
grammar.add("clause", "<clause> if possible", lambda effect: effect)
grammar.add("clause", "<clause> afterwards", lambda effect: effect)
grammar.add(
    "clause",
    "<clause> <moment> {if | unless} <condition>",
    lambda effect, event, word, test: Delayed(event, TrailingIf(effect, test if word == "if" else Negation(test))),
)


@grammar.rule("clause", "<clause> <moment>")
def at_moment(effect: Effect, event: Event) -> Effect:
    """In "each player draws at the start of their turn", it is the player whose turn it is."""
    if isinstance(effect, By) and event.objects == It("their"):
        return Delayed(replace(event, objects=effect.players), replace(effect, players=Where(InPhase(Candidate()))))
    return Delayed(event, effect)


grammar.add("clause", "<clause> (if | while | as long as) <condition>", TrailingIf)
grammar.add("clause", "<clause> unless <condition>", lambda effect, condition: TrailingIf(effect, Negation(condition)))
grammar.add("clause", "<clause> instead", InsteadOfThat)
grammar.add("clause", "instead [,] <clause>", InsteadOfThat)
grammar.add("clause", "<clause> instead of [being discarded | (the | your) discard pile]", InsteadOfThat)
grammar.add("clause", "<statement> except [for] <reference>", _except)


@grammar.rule(
    "clause",
    "<action> instead of [(move | send | placing) it (to | in)] (your | the | their | its owner) chakra area "
    "[<once_applied>]",
    "<action> instead <once_applied>",
)
def put_away(move: Effect, _: bool | None) -> Effect | None:
    """Another play than this one has still to resolve."""
    if not isinstance(move, Move):
        return None
    play = described(move.objects)
    if play == THIS:
        return move
    known = isinstance(play, It) and play.noun in ("jutsu", "mission")
    return (
        Continuous(Replacement(play, "put away", replace(move, objects=Noted(SUBJECT))), NEXT_TIME) if known else None
    )


grammar.add("clause", "<action> <repeats>", lambda effect, count: Repeat(count, effect))


@grammar.rule("clause", "<clause> ((each | every) time | when | whenever) <event>")
def each_time(effect: Effect, event: Event) -> Effect | None:
    if isinstance(effect, InOrder) and has(effect, Continuous) and has(effect, Instruction):
        return None  # the event may belong to the last part alone
    if isinstance(effect, By) and event.objects == It("player"):
        return Delayed(replace(event, objects=effect.players), replace(effect, players=event.objects))
    return Delayed(event, effect)


@grammar.rule("clause", "(<action> | <statement>) unless <player> <action>")
def either_unless_paid(
    action: Effect | None, statement: Effect | None, players: Filter, price: Effect
) -> Effect | None:
    if action:
        return unless_paid(action, players, price)
    # A ban that can be bought off is paid for each time, and not once as the effect resolves.
    plain = (
        isinstance(statement, Continuous)
        and isinstance(statement.continuous, Modification)
        and not all_about_battles(statement)
    )
    return (
        in_order(By(players, May(price)), If(Negation(Done()), statement))
        if statement and plain and not has(statement, Pick)
        else None
    )


@grammar.rule("optional", "<action> unless <player> <action>")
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


grammar.add(
    "effect",
    "if <condition> <moment> [,] <effect>",
    lambda condition, event, effect: Delayed(event, If(condition, effect)),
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


@grammar.rule("effect", "if <event> [<duration>] [,] <effect>")
def if_it_happens(event: Event, during: str | None, effect: Effect) -> Effect | None:
    """ "If" tests a fact, unless what it names can only be still to come."""
    in_battle = all(map(is_of_battle, event.events))
    replaces = has(effect, InsteadOfThat, AdjustDamage) and event.events != ("is injured",)
    return Delayed(event, effect, during or "") if event.would or in_battle or replaces or during else None


@grammar.rule("effect", "if <event> , <effect>", fallback=True)
def if_it_does(event: Event, effect: Effect) -> Effect | None:
    """No fact is worded so."""
    return Delayed(event, effect) if {*event.events} <= {"uses a jutsu", "attacks", "blocks", "is played"} else None


grammar.add("effect", "(if | while | as long as) <condition> [,] [then] <effect>", If)
grammar.add("effect", "if <condition> [,] <effect> [,] otherwise [,] <effect>", If)
grammar.add("effect", "unless <condition> [,] <effect>", lambda condition, effect: If(Negation(condition), effect))
grammar.add("effect", "<duration> [,] <effect>", lambda during, effect: lasting(effect, during))
grammar.add(
    "effect",
    "<trigger> [<duration>] [,] <effect>",
    lambda event, during, effect: Delayed(event, effect, during or "") if during else at_moment(effect, event),
)
grammar.add(
    "effect", "after the showdown [,] <effect>", lambda effect: Delayed(Event(("ends a showdown",), PLAYERS), effect)
)
grammar.add("effect", "during the showdown [,] <effect>", lambda effect: effect if all_about_battles(effect) else None)
grammar.add("effect", "for each <counted> [,] <effect>", Repeat)
grammar.add("effect", "apply the following effect <repeats> : <effect>", Repeat)
grammar.add("effect", "(in that case | if so) [,] <effect>", lambda effect: If(Done(), effect))
grammar.add("effect", "(otherwise | if not) [,] <effect>", Otherwise)
grammar.same(
    "effect",
    "(then | additionally | in addition | also | however | next | finally | afterwards | after (applying "
    "this effect | that)) [,] <effect>",
)


grammar.add("definition", "<letter> (= | is [equal to] | equal) <amount>", Define)
grammar.add(
    "definition",
    "<letter> = <amount> , (up to | to a maximum of) <figure>",
    lambda letter, amount, most: Define(letter, Arithmetic("least", (amount, most))),
)
grammar.add("definition", "<definition> and <definition>", in_order)
grammar.same("sentence", "<effect>", "[where] <definition>")
grammar.add("sentence", "<effect> where <definition>", in_order)

grammar.add(
    "sentence",
    "if <condition> [,] <definition> instead",
    lambda condition, one: replace(one, condition=condition) if isinstance(one, Define) else None,
)
grammar.add(
    "sentence",
    "if <condition> [,] double [the value of] <letter>",
    lambda condition, letter: Define(letter, Arithmetic("product", (Number(2), Letter(letter))), condition),
)
grammar.add(
    "sentence", "(excluding | except [for] | this effect cannot be (applied to | used against)) <some>", Excluding
)
grammar.table(
    "sentence",
    {
        "this (effect | jutsu [card]) can (only be applied | be applied only) once per turn [per player]": OptOut(
            Repeated()
        )
    },
)
grammar.add(
    "effect",
    "the next time <event> [[during] this turn] [,] <effect>",
    lambda event, effect: Delayed(event, effect, NEXT_TIME),
)
grammar.add(
    "effect",
    "after <earlier> is moved <destination> , you control <earlier>",
    lambda _, __, cards: If(Done(), GainControl(cards)),
)


@grammar.rule("clause", "<action> <moment> [,] or (when | if) <event>")
def at_either(effect: Effect, moment: Event, event: Event) -> Effect | None:
    return None if has(effect, Pick, NewTarget) else in_order(Delayed(moment, effect), Delayed(event, effect))


grammar.table("sentence", {"this effect cannot be duplicated": NotCumulative()})


grammar.table(
    "once_applied",
    {
        "after (this [card | jutsu [card] | mission [card]] | the | its) effect (is | have been) (applied | "
        "resolved)": True
    },
)
grammar.add("clause", "<clause> <once_applied>", lambda effect, _: _once_applied(effect))
grammar.add("effect", "<once_applied> [,] <effect>", lambda _, effect: effect)
grammar.add(
    "clause",
    "<clause> instead of (winning | getting | drawing) [those | the | that | any] (them | it | battle reward | card)",
    InsteadOfThat,
)
grammar.add(
    "clause", "<clause> after the showdown", lambda effect: Delayed(Event(("ends a showdown",), PLAYERS), effect)
)
grammar.add(
    "claim",
    "<some> is (moved | returned | sent) <destination> after (its | their) effect (is | have been) (applied | "
    "resolved)",
    lambda plays, to: Continuous(Replacement(plays, "put away", filled(to, Noted(SUBJECT)))) if plays != THIS else None,
)


grammar.add(
    "sentence",
    "if you attach this (card | mission card) to <some> , (they | your opponent) control this (card | mission card)",
    lambda hosts: If(Is(Named("attached_to", THIS), hosts), Move(THIS, "village", OPPONENT)),
)
grammar.add(
    "clause",
    "you can <actions> and <player> <actions>",
    lambda first, players, then: May(in_order(first, by(players, then))),
)
grammar.add(
    "effect",
    "during the turn [that | in which] <reference> <occasion> , <effect>",
    lambda ninja, occasion, effect: None if has(effect, Instruction) else If(Is(ninja, occasion), effect),
)


grammar.add(
    "effect",
    "you can do the following (<moment> | after the showdown) : <effect>",
    lambda moment, effect: Delayed(moment or Event(("ends a showdown",), PLAYERS), May(effect)),
)


grammar.add(
    "clause",
    "<player> can <action> by <actions>",
    lambda players, effect, cost: in_order(by(players, May(cost)), If(Done(), by(players, effect))),
    fallback=True,
)
grammar.add("clause", "<reference> is not (removed [from play] | discarded) instead", lambda _: InsteadOfThat(NOTHING))


@grammar.rule("clause", "<player> <action> unless (they | that player) <action>")
def does_unless_paid(players: Filter, effect: Effect, price: Effect) -> Effect | None:
    if has(players, NewTarget):
        return None
    return By(players, in_order(May(price), If(Negation(Done()), effect)))


grammar.add("clause", "you can have <objects> <predicates>", lambda subject, template: May(filled(template, subject)))
grammar.add("action", "(have | make) <player> <action>", by, fallback=True)
