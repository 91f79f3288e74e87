"""Copying a play, changing its target, playing a card by an effect, and the first play of a turn."""

from msgspec.structs import replace

from ......model.amounts import ZERO, Stat
from ......model.conditions import Compare, Where
from ......model.effects import NOTHING, Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of
from ....effects.chain import Copy, Retarget
from ....effects.choosing import Pick
from ....effects.flow import in_order
from ....effects.playing import ApplyText, PlayNow
from ....language.continuous import ContinuousEffect, CostChange, Permission, Prohibition
from ....language.filters import JUTSU, ON_CHAIN, Happened, Linked, area
from ....language.plays import NextPlay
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
    zone_of,
)
from ...grammar import grammar
from ..standing.statements import adjust
from ..templates import AS_IN_HAND, OUTER_AREAS, filled
from ..things.references import counts
from ..timing.events import moment_of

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


def _freed(cards: Filter, continuous_effects: tuple[ContinuousEffect, ...], users: Filter | None = None) -> Effect:
    """Let cards that the effect has handled be played, once, from where they are."""
    plays = all_of(cards, users and Linked("user", users))
    freed = [
        *(
            replace(continuous, objects=NextPlay(plays))
            for continuous in continuous_effects
            if continuous != AS_IN_HAND
        ),
        *(Permission(cards, zone) for zone in OUTER_AREAS),
    ]
    # The area is asked about before the user is known, so other users are barred apart.
    barred = users and Prohibition(all_of(cards, Not(area("hand")), Not(Linked("user", users))), ("jutsu",))
    return in_order(
        *(Continuous(continuous, NEXT_TIME) for continuous in freed), Continuous(barred) if barred else NOTHING
    )


grammar.add(
    "claim",
    "(you | <reference>) can [also] (use | play | deploy) <earlier> [[during] (this | the | that) turn] <waiver>",
    lambda users, cards, continuous_effects: _freed(cards, continuous_effects, users),
)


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
grammar.add(
    "first_play",
    "the first <group> ([that] <reference> use | used by <reference>) (each | per | in a | during each | during a) "
    "turn",
    lambda group, one, other: (
        all_of(JUTSU, Linked("user", all_of(one or other, Not(Happened(("uses a jutsu",))))))
        if anywhere(group) == JUTSU
        else None
    ),
)
grammar.add("aspect_of", "the <stat> of <first_play>", lambda stat, plays: (stat, plays) if stat == "cost" else None)
grammar.add(
    "first_play",
    "the first <group> [that] <player> (play | use) <window>",
    lambda group, players, window: (plays := first_play(group, players)) and all_of(plays, Where(moment_of(window))),
)
