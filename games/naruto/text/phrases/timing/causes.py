"""Who or what brings an event about, what does not, and events that only would happen."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO
from ......model.conditions import Where
from ......model.expressions import walk
from ......model.filters import Belonging, Candidate, Filter, Named, Not, Tagged, all_of, any_of
from ......model.position import STACK
from ....language.facts import Is
from ....language.filters import (
    INJURED,
    JUTSU,
    PLAYERS,
    THIS,
    USER,
    CausedBy,
    Happened,
    Linked,
    TeamOf,
)
from ....language.occasions import DoneBy, InShowdown
from ....language.vocabulary import TEAM_EVENTS
from ...binding.placeholders import DefaultArea, Event, It, anywhere, has, is_this, theirs
from ...grammar import grammar
from ..things.qualities import with_coins
from .areas import PLAY, done_by, stated_areas
from .deeds import coin_event, takes_effect
from .events import caused, happens, is_a_cause, narrowed, player_causes
from .moments import moment
from .movements import Agent

_UNCAUSED = frozenset(("is played", "is targeted", "is deployed", "uses a jutsu", *TEAM_EVENTS))
_WAYS_IN = {
    "growth": "grows",
    "ambush": "ambushes",
    "platoon": "is put in play by platoon",
    "squad": "is put in play by squad",
}

grammar.table(
    "affecting",
    {
        "injure": ("is injured",),
        "heal": ("is healed",),
        "negate": ("is negated",),
        "damage | (give | deal) [any | 1 or more] damage to": ("receives damage",),
    },
)
grammar.add("affecting", "<affecting> or <affecting>", lambda one, other: one + other)


@grammar.rule("event", "<agent> <affecting> <acted_on>")
def does(agent: Agent, events: tuple[str, ...], cards: Filter) -> Event | None:
    players, cause = agent
    if players is None:
        return narrowed(happens(cards, events), cast(Filter, cause))
    event, doing = happens(theirs(cards, players), events), done_by(players)
    return narrowed(event, doing) if doing else None


grammar.add(
    "event",
    "<event> (with | using) <plays>",
    lambda event, plays: caused(event, plays) if has(event, DoneBy) and JUTSU in walk(plays) else None,
    fallback=True,
)


@grammar.rule("event", "<agent> target <acted_on> [with <plays>]")
def aims(agent: Agent, cards: Filter, means: Filter | None) -> Event | None:
    players, cause = agent
    plays = cause.plays if isinstance(cause, CausedBy) else Belonging("controller", cast(Filter, players))
    return caused(happens(cards, ("is targeted",)), all_of(plays, means))


@grammar.rule(
    "event", "<reference> (<affecting> | {discard}) <acted_on> [(with | by | using | due to) <plays>]", fallback=True
)
def does_by_jutsu(
    ninja: Filter, events: tuple[str, ...] | None, _: str | None, cards: Filter, plays: Filter | None
) -> Event | None:
    """A Ninja does what the Jutsus that it uses do."""
    if ninja not in (THIS, USER) or plays is None or JUTSU not in walk(plays):
        return None
    return narrowed(happens(cards, events or ("is discarded",)), CausedBy(all_of(plays, Linked("user", ninja))))


grammar.table(
    "event_verb",
    {
        "is damaged": ("receives damage",),
        "is changed to healthy status | become healthy": ("is healed",),
        "is (moved | sent) to standby": ("stands by",),
    },
)
grammar.add(
    "event",
    "<somebody> (move | change) (your | their) turn marker",
    lambda players: Event(("turn marker moves",), players),
)

# What is not the cause

grammar.table(
    "but_not",
    {
        "[,] (except | other than | but not) (by | due to | as a result of | through | from | during) | "
        "(by | due to) (anything | any means | a means) (other than | except | but)": True
    },
)


@grammar.rule("event", "<event> <but_not> (<plays> | [the] showdown [damage])")
def not_caused(event: Event, _: bool, plays: Filter | None) -> Event | None:
    if not _UNCAUSED.isdisjoint(event.events) or (plays and plays != THIS and not is_a_cause(plays)):
        return None
    return narrowed(event, Not(CausedBy(plays) if plays else InShowdown()))


@grammar.rule("event", "<event> <but_not> [the effect of] (<name> | <keyword>)")
def not_by_keyword(event: Event, _: bool, name: str | None, word: str | None) -> Event | None:
    way = _WAYS_IN.get(name or word or "")
    return narrowed(event, Not(Happened((way,)))) if way and event.events == ("is put in play",) else None


grammar.add(
    "event",
    "<event> (except [for] | other than | besides | in addition to) (their | your | the) (normal | regular) draw "
    "[for (the | their | your) turn]",
    lambda event: narrowed(event, Not(CausedBy(PLAYERS, resolving=False))) if event.events == ("draws",) else None,
)
grammar.add(
    "event",
    "<event> <origin>",
    lambda event, origin: (
        narrowed(event, any_of(*(Tagged(f"played from:{zone}") for zone in origin[0] if zone not in (PLAY, STACK))))
        if event.events == ("is played",) and "hand" not in origin[0] and origin[0] != (PLAY,)
        else None
    ),
)

# `transformations.py` puts this mark in place of a "would".
grammar.add("event", "would-be <event>", lambda event: replace(event, would=True))
grammar.add(
    "trigger",
    "(after | once | as soon as) <event>",
    lambda event: None if event.would or {"is played", "uses a jutsu"} & {*event.events} else event,
    fallback=True,
)
grammar.add(
    "moment",
    "when (<whose> | the | each) <period> {begin | start | end}",
    lambda players, period, edge: moment(edge, players, None, period),
)


grammar.add(
    "plays",
    "[the effect of] <reference> jutsu [card] [effect]",
    lambda ninja: all_of(JUTSU, Linked("user", ninja)) if ninja in (THIS, USER) else None,
    fallback=True,
)
grammar.add("event", "<some> effect is (applied | resolved)", takes_effect, fallback=True)
grammar.add(
    "event",
    "<somebody> (deploy or put in play | put in play or deploy) <some>",
    lambda players, cards: player_causes(players, "put in play", cards),
)


@grammar.rule("event", "<some> become the (user or [the] target | target or [the] user) of <plays>")
def takes_part(ninjas: Filter, plays: Filter) -> Event:
    return Event(("uses a jutsu", "is targeted"), all_of(ninjas, CausedBy(plays, resolving=False)))


grammar.table("arrival", {"in injured status": INJURED, "in healthy status": Not(INJURED)})
grammar.add(
    "arrival", "(in <whose> village | on <whose> side)", lambda one, other: Belonging("controller", one or other)
)
grammar.add(
    "event",
    "<event> <arrival>",
    lambda event, how: (
        narrowed(event, how)
        if event.events == ("is put in play",) or (event.events == ("is deployed",) and has(how, Belonging))
        else None
    ),
)


grammar.table(
    "event_verb",
    {
        "is changed from injured [status] to healthy status": ("is healed",),
        "is changed from healthy [status] to injured status": ("is injured",),
        "status is changed | change [its] status": ("is injured", "is healed"),
    },
)
grammar.add(
    "event",
    "<some> is (selected | chosen) as (the | a) target (of | for | by) <plays>",
    lambda cards, plays: caused(happens(cards, ("is targeted",)), plays),
)
grammar.add(
    "event",
    "<somebody> (use | play) <plays> (against | on) <acted_on>",
    lambda players, plays, cards: aims((players, None), cards, plays) if JUTSU in walk(plays) else None,
    fallback=True,
)
grammar.add(
    "event",
    "<some> is {played | used | deployed | charged} by <somebody>",
    lambda cards, verb, players: player_causes(
        players, {"deployed": "deploy", "charged": "charge"}.get(verb, "play"), cards
    ),
)


@grammar.rule("event", "<event> <due_to> [the effect of] (<name> | <keyword>) or (<name> | <keyword>)")
def by_either_keyword(event: Event, _: bool, *words: str | None) -> Event | None:
    ways = tuple(_WAYS_IN.get(word, "") for word in words if word)
    return replace(event, events=ways) if all(ways) and event.events == ("is put in play",) else None


@grammar.rule(
    "event",
    "<somebody> (discard | use) <some> (to pay [for] | as | for) (a | the | any) {jutsu cost | hand cost "
    "| jutsu | jutsu card}",
)
def pays_with(players: Filter, cards: Filter, cost: str) -> Event | None:
    areas, cards = stated_areas(theirs(cards, players))
    name, source = ("moves as a hand cost", "hand") if "hand" in cost else ("moves as a jutsu cost", "chakra")
    return (
        Event((name,), all_of(anywhere(cards), Belonging("controller", players))) if areas in ((), (source,)) else None
    )


grammar.add("event", "<whose> deck is shuffled", lambda players: Event(("shuffles",), players))
grammar.add(
    "event",
    "<event> in <team>",
    lambda event, team: (
        narrowed(event, team) if event.events == ("is put in play",) and isinstance(team, TeamOf) else None
    ),
    fallback=True,
)


grammar.add(
    "event",
    "<event> {up | down}",
    lambda event, way: (
        replace(event, events=(f"turn marker moves {way}",)) if event.events == ("turn marker moves",) else None
    ),
)
grammar.add(
    "event",
    "<whose> turn marker (go {up | down} | is {increased | raised | decreased | reduced | lowered})",
    lambda players, way, verb: Event(
        (f"turn marker moves {way or ('up' if verb in ('increased', 'raised') else 'down')}",), players
    ),
)
grammar.table("event_verb", {"is charged from (your | the) hand": ("is charged",)})
grammar.add(
    "event",
    "the last <coins> is removed",
    lambda kind: coin_event(kind, False, all_of(THIS, with_coins(("=", ZERO), kind))),
)
grammar.add(
    "things",
    "this ninja jutsu [card]",
    lambda: all_of(DefaultArea("chain"), JUTSU, Linked("user", THIS)),
    fallback=True,
)


grammar.add(
    "event",
    "<some> is attached to <some>",
    lambda cards, hosts: (
        None
        if is_this(cards) or has(hosts, It)
        else Event(("is attached",), all_of(anywhere(cards), Where(Is(Named("attached_to", Candidate()), hosts))))
    ),
)
