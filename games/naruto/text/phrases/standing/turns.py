"""Extra and skipped turns and phases, what sending a Team out costs, and caps on Damage and Battle Rewards."""

from ......model.amounts import ONE, Amount, Arithmetic, Number, Stat
from ......model.conditions import Where
from ......model.effects import Effect
from ......model.filters import Belonging, Candidate, Filter, all_of
from ....effects.cards import Move
from ....effects.choosing import Pick
from ....effects.ninjas import AdjustDamage
from ....effects.players import Pay
from ....effects.turns import Owe
from ....language.battles import BATTLE, MustSend, Toll
from ....language.continuous import Protection, Replacement
from ....language.costs import ChakraCost
from ....language.facts import THAT_MANY, InPhase
from ....language.filters import ACTOR, PLAYERS, YOU, Noted, area
from ....language.vocabulary import EXTRA_BATTLE_PHASE, EXTRA_TURN, SUBJECT
from ....state.keys import REWARDS_WON
from ...binding.placeholders import Continuous, DefaultArea, It, Mention, described, has
from ...grammar import grammar
from ..templates import HOLE
from ..things.nouns import NINJAS

TURN_PLAYER = Where(InPhase(Candidate()))

grammar.table("one_more", {"(a | 1) (additional | extra) | another | 1 more": True})
grammar.add(
    "action",
    "(take | have | get | gain) <one_more> turn [after this [1 | turn]]",
    lambda _: Owe(all_of(ACTOR, TURN_PLAYER), EXTRA_TURN),
)
grammar.add("effect", "after this turn [end] [,] <effect>", lambda effect: effect if has(effect, Owe) else None)
grammar.add(
    "action",
    "(perform | have | get | there is) <one_more> battle phase [after this [1 | battle phase] | [during] this turn]",
    lambda _: Owe(all_of(PLAYERS, TURN_PLAYER), EXTRA_BATTLE_PHASE),
)
grammar.add(
    "action",
    "skip (your | their) next {mission | organization | battle} phase",
    lambda phase: Owe(ACTOR, f"skipped {phase} phase"),
)


def toll(teams: Filter, acts: tuple[str, ...], price: Effect) -> Effect | None:
    """Only so many cards, of any kind, from the hand or the Chakra area."""
    if isinstance(price, Pay):
        plain = price.price == ChakraCost(number=price.price.number)
        return Continuous(Toll(teams, acts, "chakra", price.price.number)) if plain else None
    pick = price.objects.part if isinstance(price, Move) and isinstance(price.objects, Mention) else None
    if getattr(price, "zone", "") != "discard" or type(pick) is not Pick or pick.random or pick.least != pick.most:
        return None
    own = (Belonging("controller", one) for one in (YOU, ACTOR, It("their")))
    parts = set(getattr(pick.among, "parts", (pick.among,))) - {*own, DefaultArea("chakra")}
    zone = "chakra" if parts == {area("chakra")} else "hand" if parts in ({area("hand")}, {DefaultArea("hand")}) else ""
    return Continuous(Toll(teams, acts, zone, pick.least.value)) if zone and isinstance(pick.least, Number) else None


grammar.table("payer", {"you | (its | their) (controller | owner) | they | that player": True})
grammar.add(
    "claim",
    "(<reference> | <team>) cannot <sending> unless <payer> <action>",
    lambda ninja, team, acts, _, price: toll(ninja or described(team), acts, price) if {*acts} <= {*BATTLE} else None,
)
grammar.add(
    "claim",
    "[in order] to send [out] <reference> [out] to <battle_verb> [,] <payer> must <action>",
    lambda ninja, acts, _, price: toll(ninja, acts, price),
)
grammar.add(
    "claim",
    "<payer> must <action> [in order] to send [out] <reference> [out] to <battle_verb>",
    lambda _, price, ninja, acts: toll(ninja, acts, price),
)
grammar.add(
    "claim",
    "<player> must <action> ([in order] to send [out] (a | each) team | for each team [that] (they | you) send) "
    "[out] to <battle_verb>",
    lambda players, price, acts: toll(_ninjas_of(players), acts, price),
)


def _ninjas_of(players: Filter) -> Filter:
    return all_of(NINJAS, None if players == PLAYERS else Belonging("controller", players))


grammar.add(
    "claim",
    "<player> must (send [out] (at least 1 | 1 or more | a) team [out] to <battle_verb> | <battle_verb> with (at "
    "least 1 | 1 or more | a) team) [each turn]",
    lambda players, one, other: Continuous(MustSend(players, one or other)),
)


def capped(objects: Filter, event: str, most: Amount) -> Effect:
    return Continuous(Replacement(objects, event, AdjustDamage(Arithmetic("least", (THAT_MANY, most)))))


grammar.add(
    "predicate",
    "(cannot receive more than | can only receive [up to]) <figure> damage (at a time | at once)",
    lambda most: capped(HOLE, "hurt", most),
)
grammar.add(
    "prohibited",
    "win [a | any] outstanding battle reward",
    lambda: capped(HOLE, "given Battle Rewards in battle", ONE),
)
grammar.add(
    "claim",
    "<player> (cannot (win | get) more than | can only (win | get) [up to]) <figure> battle reward (per | each | a "
    "| in a) turn",
    lambda players, most: capped(
        players, "given Battle Rewards", Arithmetic("difference", (most, Stat(REWARDS_WON, Noted(SUBJECT))))
    ),
)
grammar.add(
    "claim",
    "<player> cannot (move | advance) (their | your) turn marker [up | forward] (at the end of (the | that | this "
    "| their | your) turn | during the end phase)",
    lambda players: Continuous(Protection(players, "moving the Turn Marker", PLAYERS)),
)
