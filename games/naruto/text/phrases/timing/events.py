"""The events that triggers and replacements wait for."""

from typing import cast

from msgspec.structs import replace

from ......model.amounts import ZERO, Amount, Arithmetic, Stat
from ......model.conditions import Compare, Condition, Where
from ......model.effects import Effect
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Named, Tagged, all_of, any_of
from ....effects.choosing import PickTeam
from ....effects.ninjas import AdjustDamage
from ....language.continuous import Replacement
from ....language.facts import THAT_MANY, Coins, InPhase, Is
from ....language.filters import (
    ON_CHAIN,
    OPPONENT,
    PLAYERS,
    THIS,
    YOU,
    YOURS,
    Called,
    CausedBy,
    EventIs,
    Fought,
    TeamOf,
    Teamwise,
)
from ....language.tags import PLACE_BACK, PLACE_HEAD, TEAM_ALONE
from ....language.vocabulary import DURATION_COIN, PERIODS, RESULT_EVENTS, SENDING_EVENTS, SUCCESSIONS, TEAM_EVENTS
from ....state.keys import TURN_MARKER
from ...grammar import grammar
from ...placeholders import Continuous, DefaultArea, Event, It, NewTarget, anywhere, described, has, settled, theirs

grammar.table(
    "event_verb",
    {
        "is (put | placed) (in | into) play | (come into | enter) play": ("is put in play",),
        "is deployed": ("is deployed",),
        "is removed from play | leave play": ("leaves play",),
        "is discarded [from play]": ("is discarded",),
        "is (discarded | removed from play) (due to | by) damage": ("is discarded by damage",),
        "is injured (due to | by) damage": ("is injured by damage",),
        "is (moved | sent) to (your | its owner | the) chakra [area] (due to | by) [the effect of] growth": (
            "is grown from",
        ),
        "is put (in | into) play (due to | by | through) [the effect of] growth": ("grows",),
        "is removed from [the] game": ("moves to removed",),
        "is put (in | into) play (except | other than) by (deployment | being deployed)": (
            "is put in play undeployed",
        ),
        "is (deployed | put (in | into) play) (by | due to | with | through) [the effect of] ambush": ("ambushes",),
        "is turned face up": ("is turned face up",),
        "become the target | is targeted": ("is targeted",),
        "use a jutsu [card] and (it | its) effect is applied": ("resolves a jutsu",),
        "receive [any] damage": ("receives damage",),
        "(is | become) injured | is changed to injured status": ("is injured",),
        "is healed": ("is healed",),
        "is negated": ("is negated",),
        "is (played | used)": ("is played",),
        "is charged": ("is charged",),
        "is surged": ("is surged",),
        "is sacrificed": ("is sacrificed",),
        "become a standby ninja": ("stands by",),
        "(become the user of | use) a jutsu [card]": ("uses a jutsu",),
        "attack | is sent [out] to attack": ("attacks",),
        "block | is sent [out] to block": ("blocks",),
        "battle | is sent [out] to battle": ("attacks", "blocks"),
        "is opposed | is sent [out] to battle and [is] opposed": ("is opposed",),
        "is blocked | (attack | is sent [out] to attack) and [is] (opposed | blocked) | is sent [out] to battle and "
        "[is] blocked": ("is blocked",),
        "(attack | is sent [out] to attack) and is (not opposed | not blocked | unopposed | unblocked)": (
            "is unopposed",
        ),
        "win a victory": ("wins a victory",),
        "win any victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any) outstanding victory": ("wins an outstanding victory",),
        "win (a | any) victory (or | ,) [a] outstanding victory": ("wins a victory", "wins an outstanding victory"),
        "win (a | any | 1 or more) battle reward": ("wins rewards in battle",),
        "win (a | any) normal battle reward": ("wins normal rewards in battle",),
        "win (a | any) outstanding battle reward": ("wins outstanding rewards in battle",),
        "win (a | any) victory or battle reward": (
            "wins a victory",
            "wins an outstanding victory",
            "wins rewards in battle",
        ),
        "(suffer | receive | get) a defeat": ("is defeated",),
        "(suffer | receive | get) (any defeat | (a | any) defeat or [a] complete defeat) | is defeated [or completely "
        "defeated] | lose a battle": ("is defeated", "is defeated completely"),
        "(get | have) a draw": ("draws in battle",),
        "win (a | any) victory , [a] outstanding victory or [a] draw": (*RESULT_EVENTS[:2], "draws in battle"),
        "(suffer | receive | get) (a | any) complete defeat | is completely defeated": ("is defeated completely",),
    },
)
grammar.add("event_verb", "<event_verb> (or | ,) <event_verb>", lambda one, other: one + other)
grammar.add(
    "event_verb",
    "<event_verb> (or | ,) {removed from play | discarded | injured}",
    lambda events, last: (*events, "leaves play" if "play" in last else f"is {last}"),
)
grammar.table(
    "event_verb",
    {
        "is (put in play or deployed | deployed or put in play)": ("is put in play",),
        "is (put in play or removed from play | put in or removed from play)": ("is put in play", "leaves play"),
        "is sent [out] to attack or block": ("attacks", "blocks"),
    },
)
grammar.table(
    "would_verb",
    {
        "be (discarded | (moved | sent) to (the | your | a | its owner) discard pile)": ("is discarded",),
        "be removed from play | leave play": ("leaves play",),
        "be removed from [the] game": ("moves to removed",),
        "receive [any] damage": ("receives damage",),
        "(be | become) injured": ("is injured",),
    },
)
grammar.table(
    "player_verb",
    {
        "(win | get | win or get) (a | any | 1 or more) battle reward": ("wins rewards",),
        "draw (a | any | 1 or more) card": ("draws",),
        "flip a coin": ("flips",),
        "send [out] (a | any | 1 or more) team [out] to battle": ("sends out a team",),
        "send [out] (a | any | 1 or more) team [out] to attack": ("sends out a team to attack",),
        "send [out] (a | any | 1 or more) team [out] to block": ("sends out a team to block",),
    },
)
grammar.table("period", {period: period for period in PERIODS})


@grammar.rule("event", "<team> <event_verb>")
def team_does(team: Filter, events: tuple[str, ...]) -> Event | None:
    teamwise = TEAM_EVENTS.issuperset(events) and not has(team, NewTarget)
    return Event(events, Teamwise(described(team))) if teamwise else None


@grammar.rule("event", "<some> <event_verb>")
def happens(objects: Filter, events: tuple[str, ...]) -> Event:
    return Event(
        events,
        settled(objects, lambda place: ON_CHAIN if "is played" in events else None if place == "play" else ANYTHING),
    )


grammar.add(
    "event_verb",
    "is (deployed | put (in | into) play) (by | due to) [the effect of] <name>",
    lambda word: {"ambush": ("ambushes",), "growth": ("grows",)}.get(word),
)
grammar.add("would_verb", "<would_verb> or <would_verb>", lambda one, other: one + other)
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


@grammar.rule("event", "<event> (due to | by | from | as a result of) <plays>")
def caused(event: Event, plays: Filter) -> Event | None:
    """Only a resolution is known as a cause."""
    if isinstance(plays, Called) and plays.word in (*SUCCESSIONS, "ambush"):
        return None  # a keyword is no play
    if event.events in (("is opposed",), ("is blocked",)):
        return narrowed(event, TeamOf(plays, opposing=True))
    if event.events == ("is targeted",):
        return narrowed(event, CausedBy(plays, resolving=False))
    uncaused = {"is played", "is targeted", "is deployed", "attacks", "blocks"} & {*event.events}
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
grammar.add("circumstance", "with <some>", TeamOf)


@grammar.rule("event", "<event> or [when] <event>")
def either_event(one: Event, other: Event) -> Event | None:
    if one.would or other.would:
        return None
    parts = (all_of(event.objects, EventIs(event.events)) for event in (one, other))
    return Event(tuple(dict.fromkeys(one.events + other.events)), any_of(*parts))


@grammar.rule("event", "<event> <due_to> (<plays> or [<due_to>] [the] showdown | [the] showdown or <due_to> <plays>)")
def by_play_or_showdown(event: Event, *parts: Filter | bool | None) -> Event | None:
    by_play = caused(event, next(part for part in parts if isinstance(part, Filter)))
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
    return Event((event,), all_of(anywhere(theirs(objects, players)), Belonging("controller", players)))


@grammar.rule(
    "moment",
    "at the {beginning | start | end} of [<whose> | the | this | each | that] [{next}] <period> [of this turn]",
)
def moment(edge: str, players: Filter | None, following: str | None, period: str) -> Event | None:
    if following and period not in ("turn", "mission phase"):
        return None  # whether that is still to come in this turn depends on when the effect resolves
    when = f"{'ends' if edge == 'end' else 'starts'} {'the next' if following else 'a'} {period}"
    return Event((when,), players or PLAYERS)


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
    "moment",
    "at the end of (the | a | any | each) turn [that | in which | when] <reference> (is sent [out] to battle "
    "| battle | battled)",
    lambda ninja: Event(("ends a turn in which it battled",), ninja),
)
grammar.add(
    "event",
    "<some> (use | become the user of) <plays>",
    lambda ninjas, plays: Event(("uses a jutsu",), all_of(ninjas, CausedBy(plays, resolving=False))),
    fallback=True,
)


@grammar.rule(
    "event",
    "<some> is (moved | sent | returned | put | placed) [from (<whose> | the) <zone>] (to | in | into | on) "
    "[the {bottom | top} of] (<whose> | a | the) <zone>",
)
def arrives(
    objects: Filter, _: object, origin: str | None, end: str | None, players: Filter | None, zone: str
) -> Event | None:
    event = f"moves from {origin} to {zone}" if origin else f"moves to {'the bottom of a ' * (end == 'bottom')}{zone}"
    if zone == "village" or origin == "village" or end == "top" or (origin and end):
        return None
    owned = players and not isinstance(players, Named) and Belonging("controller", players)
    return Event((event,), all_of(anywhere(objects), owned or None))


grammar.add(
    "event",
    "<some> is discarded from (<whose> | a | the) <zone>",
    lambda objects, players, origin: arrives(objects, None, origin, None, players, "discard"),
)
grammar.add(
    "event",
    "<somebody> discard <some> from (your | their) <zone>",
    lambda players, objects, origin: arrives(objects, None, origin, None, players, "discard"),
)

grammar.add(
    "event",
    "<some> use <plays> and (it | its) effect is applied",
    lambda ninjas, plays: Event(("resolves a jutsu",), all_of(ninjas, CausedBy(plays))),
    fallback=True,
)


grammar.table(
    "event_verb",
    {
        "is discarded (after being in play | to (the | your | a) discard pile)": ("is discarded",),
        "is defeated , completely defeated or (draw | get a draw)": (*RESULT_EVENTS[2:5],),
        "is defeated or draw": ("is defeated", "draws in battle"),
    },
)
grammar.add(
    "event_verb",
    "is {deployed | put in play | put into play} from (your | the | its owner) <zone>",
    lambda how, zone: (f"is {how.replace('into', 'in')} from {zone}",),
)
grammar.add(
    "event_verb",
    "is put (in | into) play (by | due to | as a) [the effect of] (<name> | <keyword>)",
    lambda name, word: (f"is put in play by {name or word}",) if (name or word) in ("platoon", "squad") else None,
)
grammar.table("would_verb", {"be (discarded | removed from play) (due to | by) damage": ("is discarded by damage",)})
grammar.add(
    "event",
    "<some> would be (moved | returned | sent) [back] to (<whose> | the | a) {hand | chakra area | deck}",
    lambda ninjas, _, zone: (
        Event((f"leaves play for {zone.split()[0]}",), ninjas, would=True)
        if ninjas == THIS or DefaultArea("play") in walk(ninjas)
        else None
    ),
)
grammar.add(
    "event",
    "<team> would (win | get) (a | any | 1 or more | any number of) battle reward",
    lambda team: Event(("wins rewards in battle",), described(team), would=True),
)
grammar.add(
    "moment",
    "at the {beginning | start | end} of the <period> (of | during | in | on) (<whose> | each) turn",
    lambda edge, period, players: moment(edge, players, None, period),
)
grammar.add(
    "moment",
    "at the {beginning | start | end} of (each of <whose> | every) <period>",
    lambda edge, players, period: moment(edge, players, None, period),
)
grammar.table(
    "trigger",
    {
        "[just | right | immediately] before the showdown": Event(("starts a showdown",), PLAYERS),
        "after the showdown": Event(("ends a showdown",), PLAYERS),
    },
)
grammar.add(
    "moment",
    "at the end of (the | a | any | each) turn [that | in which | when] <reference> (is | was) <past_passive>",
    lambda card, happened: Event(("ends a turn",), all_of(PLAYERS, Where(Is(card, happened)))),
)


grammar.add(
    "event",
    "you (win | get) (a | any | 1 or more) battle reward (due to | by | with | from) <team>",
    lambda team: Event(("wins rewards in battle",), Teamwise(described(team))),
)
grammar.table(
    "event_verb",
    {
        "(attack | is sent [out] to (attack | battle)) and [is] (not opposed | not blocked | unopposed | unblocked)": (
            "is unopposed",
        )
    },
)
grammar.add("trigger", "<trigger> (or | and) <trigger>", either_event)
grammar.add(
    "moment",
    "at the {beginning | start} {and | or} [at] [the] end of <whose> <period>",
    lambda _, __, players, period: Event((f"starts a {period}", f"ends a {period}"), players),
)


grammar.same("in_place_of", "by (send | move) [your] [in play] <name> to your chakra area")
grammar.add("event_verb", "is put (in | into) play <in_place_of>", lambda name: (f"is put in play in place of {name}",))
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
grammar.table("event_verb", {"is growthed": ("grows",)})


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
    "<somebody> put <some> (in | into) play (except | other than) by deployment",
    lambda players, cards: replace(player_causes(players, "put in play", cards), events=("is put in play undeployed",)),
)
