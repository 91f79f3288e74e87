"""Copying a play, changing its target, and continuous effects about the next play or about one card's next use."""

from msgspec.structs import replace

from ......model.effects import NOTHING, Effect
from ......model.filters import ANYTHING, Belonging, Filter, Not, all_of
from ....effects.chain import Copy, Retarget
from ....effects.flow import in_order, steps_of
from ....language.continuous import ContinuousEffect, CostChange, Modification, Permission, Prohibition
from ....language.filters import IN_PLAY, ON_CHAIN, Linked, area
from ....language.vocabulary import NEXT_TIME
from ...grammar import grammar
from ...placeholders import Continuous, Restating, anywhere, settled, swapped
from ..standing.statements import adjust
from ..templates import HOLE, OUTER_AREAS

grammar.add("action", "(apply the same effect as | (copy | apply) the effect of) <reference>", Copy)
grammar.add(
    "action",
    "apply the same <name> (and | and/or) <name> as <reference>",
    lambda one, other, play: Copy(play, fresh=True) if (one, other) == ("target", "effect") else None,
)
grammar.add("action", "apply the same target (and | and/or) effect as <reference>", lambda play: Copy(play, fresh=True))
grammar.table(
    "sentence",
    {
        "[the] target remain the same": Restating(Copy.__name__),
        "the effect of the target is applied only to the new target": Restating(Retarget.__name__),
    },
)


@grammar.rule(
    "action",
    "change the target of <objects> to (another [applicable | legal | valid] target [of your choice] | <some>)",
)
def retarget(plays: Filter, to: Filter | None) -> Effect:
    return Retarget(settled(plays, {"mission": ON_CHAIN}.get), to or ANYTHING)


grammar.table(
    "waiver",
    {
        "without pay (its | their | the) [jutsu] cost | for free": (CostChange(HOLE, "to"),),
        "(ignoring | regardless of) (its | their | the) requirement": (Permission(HOLE, "requirements"),),
        "without pay (its | their | the) hand cost": (Permission(HOLE, "hand cost"),),
        "as though (it | they) (was | is) in your hand": (),
    },
)
grammar.add("waiver", "<waiver> [and | ,] <waiver>", lambda one, other: one + other)


def _freed(cards: Filter, continuous_effects: tuple[ContinuousEffect, ...], users: Filter | None = None) -> Effect:
    """Let cards that the effect has handled be played, once, from where they are."""
    plays = all_of(cards, users and Linked("user", users))
    freed = [
        *(replace(continuous, objects=plays) for continuous in continuous_effects),
        *(Permission(cards, zone) for zone in OUTER_AREAS),
    ]
    # The area is asked about before the user is known, so other users are barred apart.
    barred = users and Prohibition(all_of(cards, Not(area("hand")), Not(Linked("user", users))), ("jutsu",))
    return in_order(
        *(Continuous(continuous, NEXT_TIME) for continuous in freed), Continuous(barred) if barred else NOTHING
    )


grammar.add(
    "claim",
    "(you | <reference>) can (use | play) <earlier> [during this turn] <waiver>",
    lambda users, cards, continuous_effects: _freed(cards, continuous_effects, users),
)


@grammar.rule("next_play", "the next <group> [that] <player> (play | use | deploy) [[during] this turn]")
def next_play(group: Filter, players: Filter) -> Filter:
    return all_of(anywhere(group), Belonging("controller", players), Not(IN_PLAY))


@grammar.rule("statement", "<next_play> <predicates>")
def on_next_play(cards: Filter, template: Effect) -> Effect | None:
    continuous_effects = [step.continuous for step in steps_of(template) if isinstance(step, Continuous)]
    about_playing = [
        isinstance(continuous, Permission | CostChange)
        or (
            isinstance(continuous, Modification)
            and all(one.what in ("entrance", "hand_cost") for one in continuous.changes)
        )
        for continuous in continuous_effects
    ]
    if len(continuous_effects) < len(steps_of(template)) or not all(about_playing):
        return None
    return in_order(*(Continuous(swapped(continuous, HOLE, cards), NEXT_TIME) for continuous in continuous_effects))


grammar.add(
    "statement",
    "<next_play> have its <stat> (reduced | {increased}) by <amount>",
    lambda cards, stat, raised, amount: (
        (effect := adjust(raised, (stat, HOLE), amount, None, None)) and on_next_play(cards, effect)
    ),
)
grammar.add(
    "statement",
    "(reduce | {increase}) the <stat> of <next_play> by <amount>",
    lambda raised, stat, cards, amount: (
        (effect := adjust(raised, (stat, HOLE), amount, None, None)) and on_next_play(cards, effect)
    ),
)
grammar.add(
    "statement",
    "ignore sacrifice for <next_play>",
    lambda cards: on_next_play(cards, Continuous(Permission(HOLE, "sacrifice"))),
)


@grammar.rule("next_play", "the next <group> [that] <reference> use [[during] this turn]")
def next_use(group: Filter, ninja: Filter) -> Filter:
    return all_of(anywhere(group), Linked("user", ninja))
