"""Copying a play, changing its target, and continuous effects about the next play or about one card's next use."""

from msgspec.structs import replace

from ......model.amounts import ZERO, Stat
from ......model.conditions import Compare, Where
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of
from ....effects.chain import Copy, Retarget
from ....effects.choosing import Pick
from ....effects.flow import in_order, steps_of
from ....effects.playing import ApplyText, PlayNow
from ....language.continuous import ContinuousEffect, CostChange, Modification, Permission, Prohibition
from ....language.filters import IN_PLAY, JUTSU, ON_CHAIN, YOU, Linked, area
from ....language.tags import TYPE_JUTSU, TYPE_MISSION
from ....language.vocabulary import NEXT_TIME
from ....state.keys import JUTSUS_PLAYED
from ...binding.placeholders import (
    Continuous,
    It,
    Mention,
    NewTarget,
    Restating,
    anywhere,
    described,
    has,
    located,
    settled,
    swapped,
    zone_of,
)
from ...grammar import grammar
from ..standing.statements import adjust
from ..templates import HOLE, OUTER_AREAS, filled
from ..things.references import counts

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


grammar.add("next_play", "your next <group>", lambda group: next_play(group, YOU))


@grammar.rule(
    "first_play", "the first <group> [that] <player> (play | use) (each | per | in a | during each | during a) turn"
)
def first_play(group: Filter, players: Filter) -> Filter | None:
    """This holds until the play is made, so it can only be asked what that costs."""
    if anywhere(group) != JUTSU:
        return None
    return all_of(
        JUTSU, Belonging("controller", all_of(players, Where(Compare(Stat(JUTSUS_PLAYED, Candidate()), "=", ZERO))))
    )


def _only_prices(effect: Effect | None) -> Effect | None:
    return effect if isinstance(effect, Continuous) and isinstance(effect.continuous, CostChange) else None


grammar.add("claim", "<first_play> <predicate>", lambda plays, template: _only_prices(filled(template, plays)))
grammar.add(
    "claim",
    "the <stat> of <first_play> is (reduced | {increased}) by <figure>",
    lambda stat, plays, raised, amount: _only_prices(adjust(raised, (stat, plays), amount, None, None)),
)
grammar.table(
    "waived",
    {
        "without pay (its | the) [jutsu] cost | for free": ("cost",),
        "(ignoring | regardless of) (its | the) requirement": ("requirements",),
        "(ignoring | regardless of | without pay) (its | the) hand cost": ("hand_cost",),
        "(ignoring | regardless of) (its | the) entrance (cost | requirement)": ("entrance",),
        "(ignoring | regardless of) (its | the) entrance [cost] and hand cost": ("entrance", "hand_cost"),
    },
)
grammar.add("waived", "<waived> [and | ,] <waived>", lambda one, other: one + other)


@grammar.rule(
    "action", "(play | use) <objects> [<where>] [with <reference> as (the | its) user] [<waived>]", fallback=True
)
def play_now(
    cards: Filter, origin: Filter | None, user: Filter | None, waived: tuple[str, ...] | None
) -> Effect | None:
    cards = located(cards, origin) if origin else cards
    one = described(cards) in (It(), It("jutsu"), It("mission"), It("card")) or (
        zone_of(cards) in ("hand", *OUTER_AREAS)
        and not has(cards, NewTarget)
        and not counts(getattr(cards, "part", cards))
        and has(cards, Pick)
    )
    kinds = {node.tag for node in walk(cards) if isinstance(node, Tagged) and node.tag.startswith("type:")}
    if not one or not kinds <= {TYPE_JUTSU, TYPE_MISSION} or (has(cards, Pick) and not kinds):
        return None
    return PlayNow(cards, user or ANYTHING, waived or ())


grammar.add("action", "apply its effect", lambda: ApplyText(Mention(It("mission"))), fallback=True)
