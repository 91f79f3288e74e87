"""What has happened earlier in the turn."""

from typing import Any

from ......model.amounts import ZERO, Amount, Arithmetic, Count, Stat
from ......model.conditions import Compare, Condition, Exists, Negation
from ......model.expressions import walk
from ......model.filters import ANYTHING, AllOf, Belonging, Filter, Not, Tagged, This, User, all_of, any_of
from ....effects.flow import If
from ....language.facts import Is
from ....language.filters import IN_PLAY, OPPONENT, PLAYERS, YOU, Battled, Happened, Noted, TeamOf
from ....language.history import Occurrences, Watched
from ....language.tags import ARRIVED_THIS_TURN, SIDE_ATTACKING, SIDE_BLOCKING
from ....language.vocabulary import RESULT_EVENTS
from ....state.keys import JUTSUS_PLAYED, MISSIONS_PLAYED, REWARDS_WON
from ...binding.placeholders import DefaultArea, Delayed, It, Mention, Other, TheTarget, anywhere, has
from ...grammar import grammar
from ..things.nouns import OPPOSED
from ..things.numbers import Bound
from .conditions import fits
from .watching import ever_befell

grammar.table("so_far", {"[earlier] [during | in] (this | that | the) turn": True})
grammar.table(
    "past_passive",
    {
        "sent [out] to battle | (moved | sent) to the battlefield": Battled(),
        "sent [out] to attack": any_of(Happened(("attacks",)), Tagged(SIDE_ATTACKING)),
        "sent [out] to block": any_of(Happened(("blocks",)), Tagged(SIDE_BLOCKING)),
        "[sent [out] to battle and] opposed": any_of(Happened(("is opposed",)), OPPOSED),
        "put (in | into) play | deployed": Tagged(ARRIVED_THIS_TURN),
        "the user of (a | any | 1 or more) jutsu [card]": Happened(("uses a jutsu",)),
        "injured": Happened(("is injured",)),
        "healed": Happened(("is healed",)),
        "damaged": Happened(("receives damage",)),
        "defeated or completely defeated": Happened(RESULT_EVENTS[2:4]),
        "completely defeated": Happened(RESULT_EVENTS[3:4]),
        "surged": Happened(("is surged",)),
    },
)
grammar.table(
    "past_active",
    {
        "battle | battled": Battled(),
        "attack | attacked": any_of(Happened(("attacks",)), Tagged(SIDE_ATTACKING)),
        "block | blocked": any_of(Happened(("blocks",)), Tagged(SIDE_BLOCKING)),
        "(use | used | (become | became) the user of) (a | any | 1 or more) jutsu [card]": Happened(("uses a jutsu",)),
        "(receive | received) [any] damage": Happened(("receives damage",)),
        "(win | won) a victory": Happened(("wins a victory",)),
        "(win | won) (any victory | a victory or [a] outstanding victory)": Happened(RESULT_EVENTS[:2]),
        "(win | won) (a | any | 1 or more) battle reward": Happened(("wins rewards in battle",)),
    },
)


@grammar.rule(
    "past",
    "(was [{not}] | have [{not}] been) <past_passive> <so_far>",
    "(have [{not}] | did {not}) <past_active> <so_far>",
)
def in_the_past(denied: str | None, never: str | None, happened: Filter, _: bool) -> Filter:
    return Not(happened) if denied or never else happened


grammar.add(
    "past",
    "{battled | attacked | used a jutsu | used a jutsu card | received damage | received any damage} <so_far>",
    lambda words, _: grammar.parse("past_active", words.split()),
)
grammar.same("modifier", "(that | which | who) <past>")
grammar.add("fact", "<reference> <past>", lambda cards, happened: Is(Mention(cards), happened))
grammar.add("fact", "<owner> team <past>", lambda ninja, happened: Is(ninja, happened))
grammar.add(
    "fact",
    "<player> (have | did) [{not}] (play | played | use | used) (a | any | 1 or more) {mission | jutsu} [card] "
    "<so_far>",
    lambda players, denied, kind, _: Compare(
        Stat(MISSIONS_PLAYED if kind == "mission" else JUTSUS_PLAYED, players), "=" if denied else ">", ZERO
    ),
)
grammar.add(
    "fact",
    "<player> (played | used) <how_many> {mission | jutsu} [card] <so_far>",
    lambda players, bound, kind, _: Compare(
        Stat(MISSIONS_PLAYED if kind == "mission" else JUTSUS_PLAYED, players), *bound
    ),
)
grammar.add(
    "fact",
    "<player> (have | did) [{not}] (win | won) (a | any) battle reward <so_far>",
    lambda players, denied, _: Compare(Stat(REWARDS_WON, players), "=" if denied else ">", ZERO),
)
grammar.add(
    "fact",
    "<player> (have | did) [{not}] (attack | attacked | (send | sent) [out] (a | any) (team | ninja) [out] to "
    "attack) <so_far>",
    lambda players, denied, _: fits(players, denied, Happened(("sends out a team to attack",))),
)


grammar.add(
    "fact",
    "<reference> was [{not}] sent [out] to battle",
    lambda ninja, denied: fits(Mention(ninja), denied, Battled()),
)


@grammar.rule(
    "fact",
    "(1 or more | any | 1) of <whose> ninja was {discarded | removed from play | injured} "
    "[{due to the showdown | during the showdown}] [<so_far>]",
)
def befell(players: Filter, verb: str, in_showdown: str | None, _: bool | None) -> Condition:
    event = "leaves play" if "play" in verb else f"is {verb}"
    return Is(players, Happened((f"a Ninja {event}{' in the showdown' * bool(in_showdown)}",)))


@grammar.rule("fact", "<how_many> [of] <group> <past>")
def so_many_did(bound: Bound, group: Filter, happened: Filter) -> Condition | None:
    """Those in play bear marks even in a position with no history. Only the history knows those that have left."""
    if has(group, DefaultArea) and DefaultArea("play") not in walk(group):
        return None
    count: Amount = Count(all_of(group, happened))
    events = tuple(event for node in walk(happened) if isinstance(node, Happened) for event in node.events)
    events = ("attacks", "blocks") if happened == Battled() else events
    if events and not has(happened, Not, AllOf) and not has(group, TeamOf) and (ever := ever_befell(group, events)):
        count = Arithmetic("greatest", (count, ever))
    return Compare(count, *bound)


grammar.add(
    "effect",
    "if <reference> do not <past_active> <so_far> [,] <clause> <moment>",
    lambda ninja, happened, _, effect, moment: Delayed(moment, If(Negation(Is(Mention(ninja), happened)), effect)),
)


@grammar.rule("fact", "<how_many> {mission | jutsu} [card] (have been | was) (played | used) <so_far>")
def played_by_both(bound: Bound, kind: str, _: bool) -> Condition:
    return Compare(Stat(MISSIONS_PLAYED if kind == "mission" else JUTSUS_PLAYED, PLAYERS), *bound)


grammar.add(
    "past",
    "was <past_passive> as (a | the) {head | back} ninja <so_far>",
    lambda happened, place, _: all_of(happened, Tagged(f"place:{place}")),
)


grammar.table(
    "won",
    {
        "won a victory": Happened(RESULT_EVENTS[:1]),
        "won (a | any) outstanding victory": Happened(RESULT_EVENTS[1:2]),
        "won (any victory | a victory or [a] outstanding victory)": Happened(RESULT_EVENTS[:2]),
        "won (a | any | 1 or more) battle reward": Happened(("wins rewards in battle",)),
    },
)
grammar.add("past", "<won> [<so_far>]", lambda happened, _: happened)


grammar.add("teams", "<teams> (that | which) <past>", all_of)


grammar.add(
    "fact", "(a | any | 1 | 1 or more) [of] <teams> <won> [<so_far>]", lambda teams, won, _: Exists(all_of(teams, won))
)


@grammar.rule(
    "fact",
    "<player> [have | did] [{not}] (put in play <how_many> <group> | put <how_many> <group> in play) <so_far>",
)
def put_in_play_earlier(players: Filter, denied: str | None, *parts: Any) -> Condition:
    """A position that keeps no history still says which cards in play have arrived."""
    bound, group = parts[:2] if parts[0] else parts[2:4]
    arrived = all_of(IN_PLAY, Tagged(ARRIVED_THIS_TURN), anywhere(group), Belonging("controller", players))
    count: Amount = Count(arrived)
    if players in (YOU, OPPONENT) and not has(group, Other, It, Noted, This, TheTarget, User):
        entries = Watched(("is put in play",), all_of(anywhere(group), Belonging("controller", players)))
        count = Arithmetic("greatest", (count, Occurrences(entries, ANYTHING)))
    fact = Compare(count, *bound)
    return Negation(fact) if denied else fact


grammar.add(
    "counted",
    "{jutsu | mission} [card] [{that}] <player> [have] (used | played) <so_far>",
    lambda kind, that, players, _: (
        None if that and players == PLAYERS else Stat(MISSIONS_PLAYED if kind == "mission" else JUTSUS_PLAYED, players)
    ),
)
grammar.add("modifier", "(that | which | who) have <qualities> and <past>", all_of, fallback=True)
grammar.add(
    "effect",
    "if <owner> team do not <past_active> <so_far> [,] <clause> <moment>",
    lambda ninja, happened, _, effect, moment: Delayed(moment, If(Negation(Is(Mention(ninja), happened)), effect)),
)
grammar.add(
    "fact",
    "<somebody> (got | flipped | have flipped) [a] {heads | tails} <so_far>",
    lambda players, side, _: Is(players, Happened((f"gets {side}",))),
)
