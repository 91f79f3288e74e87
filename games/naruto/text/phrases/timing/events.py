"""The events that triggers and replacements wait for."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Arithmetic, Stat
from ......model.conditions import Compare, Condition, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, AnyOf, Belonging, Candidate, Filter, Not, Tagged, all_of, any_of
from ....effects.choosing import PickTeam
from ....effects.ninjas import AdjustDamage
from ....language.continuous import Replacement
from ....language.facts import THAT_MANY, Coins, InPhase
from ....language.filters import (
    INJURED,
    JUTSU,
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    YOURS,
    Called,
    CausedBy,
    EventIs,
    Fought,
    TeamOf,
    Teamwise,
)
from ....language.occasions import InShowdown
from ....language.tags import PLACE_BACK, PLACE_HEAD, STATUS_HEALTHY, TEAM_ALONE
from ....language.vocabulary import DURATION_COIN, SENDING_EVENTS, SUCCESSIONS, TEAM_EVENTS
from ....state.keys import TURN_MARKER
from ...binding.placeholders import (
    Continuous,
    DefaultArea,
    Event,
    ImpliedNinja,
    It,
    NewTarget,
    SameTeam,
    TheTarget,
    anywhere,
    described,
    has,
    is_this,
    settled,
    swapped,
    theirs,
)
from ...grammar import grammar
from .areas import Movement, as_event, entering_from, is_of_play, stated_areas

_ENDS: dict[tuple[str, ...], tuple[str, ...]] = {("is discarded",): ("discard",), ("moves to removed",): ("removed",)}


@grammar.rule("event", "<team> <event_verb>")
def team_does(team: Filter, events: tuple[str, ...]) -> Event | None:
    teamwise = TEAM_EVENTS.issuperset(events) and not has(team, NewTarget)
    return Event(events, Teamwise(described(team))) if teamwise else None


@grammar.rule("event", "<some> <event_verb>")
def happens(objects: Filter, events: tuple[str, ...]) -> Event:
    # A trigger is tested after its event, by when the status that the event needs has gone.
    for event, status in (("is healed", INJURED), ("is injured", Tagged(STATUS_HEALTHY))):
        objects = (
            swapped(objects, status, ANYTHING)
            if events == (event,) and status in getattr(objects, "parts", ())
            else objects
        )
    ends = _ENDS.get(events)
    elsewhere = stated_areas(objects)[0] or (JUTSU in getattr(objects, "parts", ()) and not has(objects, AnyOf))
    if ends and (elsewhere or (ends == ("removed",) and is_of_play(objects))):
        return cast(Event, as_event(Movement(objects, ends=ends)))
    if elsewhere and "is discarded" in events:
        events = tuple("moves to discard" if name == "is discarded" else name for name in events)
    return Event(
        events,
        settled(objects, lambda place: ON_CHAIN if "is played" in events else None if place == "play" else ANYTHING),
    )


grammar.add(
    "event",
    "(a | any | 1 or more) coin is {removed from | placed on} <some>",
    lambda verb, cards: Event(("loses coins" if "removed" in verb else "gets coins",), cards),
)
grammar.add("event", "<some> would <would_verb>", lambda objects, events: replace(happens(objects, events), would=True))
grammar.add(
    "event",
    "<event> (due to | during | in | from | at) [the result of] [the] showdown [damage]",
    lambda event: in_showdown(event),
)


@grammar.rule("event", "<event> (due to | by | from) damage from <team>")
def by_damage_from(event: Event, team: Filter) -> Event:
    of_one = isinstance(team, TeamOf) and not team.opposing
    return narrowed(in_showdown(event), Fought(team)) if of_one else in_showdown(event)


grammar.add(
    "event",
    "<event> (from | by) <team>",
    lambda event, team: by_damage_from(event, team) if event.events == ("receives damage",) else None,
)


def in_showdown(event: Event) -> Event:
    return replace(
        event, events=tuple(name if is_of_battle(name) else f"{name} in the showdown" for name in event.events)
    )


def is_of_battle(event: str) -> bool:
    return event.startswith(("wins a", "is defeated")) or event.endswith(("in battle", "showdown"))


def narrowed(event: Event, test: Filter) -> Event:
    return replace(event, objects=all_of(event.objects, test))


def is_a_keyword(plays: Filter) -> bool:
    words = plays.parts if isinstance(plays, AnyOf) else (plays,)
    return any(isinstance(one, Called) and one.word in (*SUCCESSIONS, "ambush") for one in words)


def is_a_cause(plays: Filter) -> bool:
    """Say whether a phrase describes plays, and not a keyword, a Team, an area or a card that the text has named."""
    return not (
        is_a_keyword(plays) or stated_areas(plays)[0] or has(plays, TeamOf, It, TheTarget) or plays in (THIS, USER)
    )


@grammar.rule("event", "<event> (due to | by | from | as a result of) <plays>")
def caused(event: Event, plays: Filter) -> Event | None:
    """Only a resolution is known as a cause."""
    if is_a_keyword(plays) or stated_areas(plays)[0]:
        return None
    if event.events in (("is opposed",), ("is blocked",)):
        return narrowed(event, TeamOf(plays, opposing=True))
    if event.events == ("is targeted",):
        return narrowed(event, CausedBy(plays, resolving=False))
    uncaused = {"is played", "is targeted", "is deployed", "attacks", "blocks"} & {*event.events}
    if event.objects in (YOU, OPPONENT):
        plays = theirs(plays, event.objects)
    return None if uncaused or has(plays, TeamOf) else narrowed(event, CausedBy(plays))


grammar.table("due_to", {"due to | by | as a result of": True})
grammar.add(
    "event",
    "<some> become (the | a) target of <plays>",
    lambda objects, plays: caused(happens(objects, ("is targeted",)), plays),
)
grammar.add(
    "event",
    "<event> <modifier>",
    lambda event, modifier: narrowed(event, modifier) if event.events == ("is played",) else None,
    fallback=True,
)


@grammar.rule("event", "<event> {by | before} remove the last coin [(on | from) <reference>]")
def at_last_coin(event: Event, word: str, card: Filter | None) -> Event | None:
    """The coins are those that a Permanent Mission loses each turn. It has its last look at them as it leaves."""
    if event.events not in (("leaves play",), ("moves to chakra",)) or card not in (None, THIS, It()):
        return None
    left = Compare(Coins(DURATION_COIN, Candidate()), "=" if word == "by" else ">", ZERO)
    return Event(("leaves play",), all_of(event.objects, Where(left)))


grammar.add(
    "event",
    "there is no coin [left] on <reference>",
    lambda card: Event(("loses coins",), all_of(card, Where(Compare(Coins("", Candidate()), "=", ZERO)))),
)
grammar.add("event", "<event> while <description>", narrowed)
grammar.add("event", "<event> while <condition>", lambda event, condition: narrowed(event, Where(condition)))


@grammar.rule("event", "<event> <window>")
def timed(event: Event, window: tuple[tuple[str, ...], str]) -> Event:
    return narrowed(event, Where(moment_of(window)))


def moment_of(window: tuple[tuple[str, ...], str]) -> Condition:
    phases, turn = window
    return InPhase({"attacker": YOU, "blocker": OPPONENT}.get(turn, PLAYERS), phases)


@grammar.rule("event", "<event> <circumstance>")
def situated(event: Event, situation: Filter) -> Event | None:
    return narrowed(event, situation) if {*event.events} <= {*SENDING_EVENTS} else None


grammar.table(
    "circumstance",
    {
        "as (a | the) head ninja": Tagged(PLACE_HEAD),
        "as a back ninja": Tagged(PLACE_BACK),
        "by itself | alone": Tagged(TEAM_ALONE),
    },
)
grammar.add("circumstance", "<situation>", lambda situation: None if has(situation, PickTeam) else situation)
grammar.add(
    "circumstance",
    "with <some> as (a | the) {head | back} ninja",
    lambda mates, place: TeamOf(all_of(mates, Tagged(f"place:{place}"), Not(ImpliedNinja()))),
)
grammar.add("circumstance", "with <some>", lambda mates: TeamOf(swapped(mates, SameTeam(), ANYTHING)))


@grammar.rule("event", "<event> or [when] <event>")
def either_event(one: Event, other: Event) -> Event | None:
    if one.would or other.would or (It() in walk(other.objects) and not is_this(one.objects)):
        return None
    parts = (all_of(event.objects, EventIs(event.events)) for event in (one, other))
    return Event(tuple(dict.fromkeys(one.events + other.events)), any_of(*parts))


@grammar.rule("event", "<event> <due_to> (<plays> or [<due_to>] [the] showdown | [the] showdown or <due_to> <plays>)")
def by_play_or_showdown(event: Event, *parts: Filter | bool | None) -> Event | None:
    by_play = caused(event, next(part for part in parts if isinstance(part, Filter)))
    if by_play and event.would:
        return narrowed(event, any_of(CausedBy(next(part for part in parts if isinstance(part, Filter))), InShowdown()))
    return by_play and either_event(by_play, in_showdown(event))


grammar.same("somebody", "<player>")
grammar.table("somebody", {"(a | any | either) player": PLAYERS})


@grammar.rule("event", "<somebody> {play | use | deploy | put in play | charge | sacrifice} <some>")
def player_causes(players: Filter, verb: str, objects: Filter) -> Event:
    event = {
        "deploy": "is deployed",
        "put in play": "is put in play",
        "charge": "is charged",
        "sacrifice": "is sacrificed",
    }.get(verb, "is played")
    origins, cards = stated_areas(theirs(objects, players))
    cards = all_of(anywhere(cards), Belonging("controller", players))
    if verb == "play" and objects == DefaultArea("card"):
        return Event((event, "is deployed"), cards)
    if origins and event == "is played":
        return Event((event,), all_of(cards, any_of(*(Tagged(f"played from:{zone}") for zone in origins))))
    return (origins and entering_from(Event((event,), cards), origins)) or Event((event,), cards)


grammar.add(
    "event",
    "<somebody> put <some> (in | into) play",
    lambda players, objects: player_causes(players, "put in play", objects),
)
grammar.add(
    "event", "you turn <some> face up", lambda rewards: Event(("is turned face up",), all_of(rewards, CausedBy(YOURS)))
)
grammar.add("event", "<somebody> <player_verb>", lambda players, events: Event(events, players))
grammar.add(
    "event",
    "<whose> turn marker [value] (become | reach | is moved to) <figure>",
    lambda players, number: Event(
        ("turn marker moves",), all_of(players, Where(Compare(Stat(TURN_MARKER, Candidate()), "=", number)))
    ),
)
grammar.add("event", "<whose> turn marker is moved", lambda players: Event(("turn marker moves",), players))
grammar.add(
    "event",
    "a jutsu [card] (that <reference> used | used by <reference>) (is resolved | resolve)",
    lambda one, other: Event(("resolves a jutsu",), one or other),
)
grammar.same("trigger", "(when | whenever | (each | every) time) <event>", "<moment>")
grammar.add(
    "event",
    "<some> (use | become the user of) <plays>",
    lambda ninjas, plays: Event(("uses a jutsu",), all_of(ninjas, CausedBy(plays, resolving=False))),
    fallback=True,
)


grammar.add(
    "event",
    "<some> use <plays> and (it | its) effect is applied",
    lambda ninjas, plays: Event(("resolves a jutsu",), all_of(ninjas, CausedBy(plays))),
    fallback=True,
)
grammar.add(
    "event",
    "<team> would (win | get) (a | any | 1 or more | any number of) battle reward",
    lambda team: Event(("wins rewards in battle",), described(team), would=True),
)


grammar.add(
    "event",
    "you (win | get) (a | any | 1 or more) battle reward (due to | by | with | from) <team>",
    lambda team: Event(("wins rewards in battle",), Teamwise(described(team))),
)
grammar.add("trigger", "<trigger> (or | and) <trigger>", either_event)
grammar.add(
    "event",
    "you put <reference> (in | into) play <in_place_of>",
    lambda ninja, name: Event((f"is put in play in place of {name}",), ninja),
)


@grammar.rule("event", "<event> (by | with | due to | using) [the effect of] (<name> | <keyword>)")
def by_keyword(event: Event, name: str | None, word: str | None) -> Event | None:
    way = {"ambush": "ambushes", "growth": "grows"}.get(name or word or "")
    return replace(event, events=(way,)) if way and event.events in (("is deployed",), ("is put in play",)) else None


grammar.add(
    "event",
    "<somebody> growth <some>",
    lambda players, ninjas: Event(("grows",), all_of(ninjas, Belonging("controller", players))),
)


grammar.add(
    "event",
    "<team> (win | get) (a | any | 1 or more) battle reward [(due to | in | during | as a result of) the showdown]",
    lambda team: Event(("wins rewards in battle",), Teamwise(described(team))),
    fallback=True,
)


@grammar.rule("event", "<some> <occasion> and <event_verb>", fallback=True)
def happens_after(ninjas: Filter, occasion: Filter, events: tuple[str, ...]) -> Event:
    return narrowed(happens(ninjas, events), occasion)


@grammar.rule(
    "claim",
    "[any | all] damage ([that] <some> (receive | would receive) | (given | dealt) to <some>) "
    "is (reduced | decreased | {increased}) by <figure>",
)
def damage_adjusted(one: Filter | None, other: Filter | None, more: str | None, amount: Amount) -> Effect:
    adjusted = AdjustDamage(Arithmetic("sum" if more else "difference", (THAT_MANY, amount)))
    return Continuous(Replacement(cast(Filter, one or other), "hurt", adjusted))


grammar.add(
    "claim",
    "(reduce | decrease | {increase}) (any | all) damage "
    "([that] <some> (receive | would receive) | (given | dealt) to <some>) by <figure>",
    lambda more, one, other, amount: damage_adjusted(one, other, more, amount),
)


grammar.add(
    "event",
    "<somebody> put <some> (in | into) play (except | other than) by (deployment | deploy (it | them))",
    lambda players, cards: replace(player_causes(players, "put in play", cards), events=("is put in play undeployed",)),
)
