"""Events that are worded as something that a player does, or as a card's part in a payment."""

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Stat
from ......model.conditions import Compare, Negation, Where
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, Tagged, all_of
from ....effects.flow import If
from ....effects.ninjas import AdjustDamage
from ....language.continuous import Replacement
from ....language.facts import Coins, InPhase
from ....language.filters import (
    JUTSU,
    NINJA,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    CausedBy,
    EventAmount,
    Happened,
    Linked,
    area,
)
from ....language.tags import SIDE_ATTACKING, SIDE_BLOCKING
from ....language.vocabulary import TEAM_EVENTS
from ....state.keys import REWARDS_WON
from ...binding.placeholders import Continuous, DefaultArea, Delayed, Event, anywhere, has, swapped, theirs, zone_of
from ...grammar import grammar
from ..things.nouns import NINJAS
from ..things.numbers import Bound
from ..things.qualities import with_coins
from .conditions import fits
from .events import happens, narrowed


@grammar.rule("event", "<somebody> {heal | negate} <some>")
def player_affects(players: Filter, verb: str, cards: Filter) -> Event:
    event = happens(theirs(cards, players), ("is healed" if verb == "heal" else "is negated",))
    return replace(event, objects=all_of(event.objects, CausedBy(Belonging("controller", players))))


def coin_event(kind: str, placed: bool, cards: Filter) -> Event:
    return Event((f"{'gets' if placed else 'loses'} {f'{kind.title()} ' * bool(kind)}coins",), cards)


grammar.add(
    "event",
    "(a | any | 1 | 1 or more) <coins> is {placed on | put on | removed from} <some>",
    lambda kind, verb, cards: coin_event(kind, "on" in verb.split(), cards),
)
grammar.add(
    "event",
    "<some> (get | gain | receive) (a | any | 1 or more) <coins>",
    lambda cards, kind: coin_event(kind, True, cards),
)
grammar.table(
    "player_verb",
    {
        "search (their | your) deck [for (a | any | 1 or more) card] | search [for] (a | any | 1 or more) card (in "
        "| from) (their | your) deck": ("searches",),
        "shuffle (their | your) deck": ("shuffles",),
        "attack": ("sends out a team to attack",),
        "block": ("sends out a team to block",),
    },
)
grammar.table(
    "event_verb",
    {
        "is (used | charged | moved to your chakra area) (to pay [for] | as | for) (a | the | any) hand cost": (
            "moves as a hand cost",
        ),
        "is (used | discarded [from your chakra area]) to pay [for] (a | the | any) (jutsu cost | jutsu [card] | "
        "cost of a jutsu [card])": ("moves as a jutsu cost",),
    },
)
grammar.add(
    "event",
    "<somebody> draw (a | any | 1 or more) card (outside [of] | except during | other than during) (their | your | "
    "the) start phase",
    lambda players: Event(("draws",), all_of(players, Where(Negation(InPhase(Candidate(), ("start",)))))),
)
grammar.add(
    "fact",
    "<topic> was [{not}] put (in | into) play from (your | the | its owner) <zone>",
    lambda card, denied, zone: fits(card, denied, Happened((f"is put in play from {zone}",))),
)
grammar.add(
    "fact",
    "<topic> was [{not}] deployed from (your | the | its owner) <zone>",
    lambda card, denied, zone: fits(card, denied, Happened((f"is deployed from {zone}",))),
)
grammar.add(
    "event",
    "<some> (resolve | is resolved)",
    lambda plays: (
        Event(("resolves a jutsu",), all_of(NINJA, CausedBy(anywhere(plays))))
        if JUTSU in getattr(plays, "parts", ()) and not has(plays, Linked)
        else None
    ),
    fallback=True,
)


@grammar.rule("event", "the effect of <some> is (applied | resolved)")
def takes_effect(plays: Filter) -> Event | None:
    """It is the user that the event happens to."""
    parts = getattr(anywhere(plays), "parts", (anywhere(plays),))
    users = [part for part in parts if isinstance(part, Linked) and part.attribute == "user"]
    jutsus = all_of(*(part for part in parts if part not in users))
    if JUTSU not in parts or has(jutsus, Linked):
        return None
    return Event(("resolves a jutsu",), all_of(NINJA, *(one.objects for one in users), CausedBy(jutsus)))


grammar.add("modifier", "that <reference> used", lambda users: Linked("user", users))
grammar.add(
    "event",
    "the last <coins> is removed from <reference>",
    lambda kind, card: coin_event(kind, False, all_of(card, Where(Compare(Coins(kind, Candidate()), "=", ZERO)))),
)
grammar.add(
    "effect",
    "if <player> (win | get) <how_many> battle reward [during] this turn [,] <clause> <moment>",
    lambda players, bound, effect, end: Delayed(end, If(Compare(Stat(REWARDS_WON, players), *bound), effect)),
)


def _discards(players: Filter, cards: Filter, plays: Filter | None) -> Event | None:
    """A player discards the cards of another only through an effect."""
    zone = zone_of(cards) or ("hand" if DefaultArea("card") in walk(cards) else "")
    if zone not in ("hand", "chakra", "deck") or players == PLAYERS:
        return None
    cards = swapped(anywhere(theirs(cards, players)), area(zone), ANYTHING)  # it has left by then
    own = Belonging("controller", players)
    whose = (CausedBy(own) if own not in walk(cards) else None) if has(cards, Belonging) else own
    return Event((f"moves from {zone} to discard",), all_of(cards, whose, plays and CausedBy(plays)))


grammar.add(
    "event",
    "<somebody> discard <some> [(by | due to | with) <plays>]",
    _discards,
    fallback=True,
)
grammar.add(
    "event",
    "<plays> (cause | force | make) <player> [to] discard <some>",
    lambda plays, players, cards: _discards(players, cards, plays),
)
grammar.add("plays", "[any | the] <whose> card effect", lambda players: Belonging("controller", players))
grammar.add("event", "you draw <this_card>", lambda card: Event(("moves as it is drawn",), card))
grammar.table("event_verb", {"is drawn": ("moves as it is drawn",)})
grammar.table(
    "player_verb", {"search for (a | any | 1 | 1 or more) card [(in | from) (their | your) deck]": ("searches",)}
)
grammar.add(
    "event",
    "<somebody> (place | put) (a | any | 1 or more) <coins> on <some>",
    lambda players, kind, cards: coin_event(kind, True, all_of(cards, CausedBy(Belonging("controller", players)))),
)
grammar.add(
    "event",
    "there is <figure> or more <coins> on <reference>",
    lambda least, kind, card: coin_event(kind, True, all_of(card, with_coins((">=", least), kind))),
)


@grammar.rule("event", "<event> for the first time (each | per | in a | during a | during each | this) turn")
def first_time(event: Event) -> Event | None:
    """Only players and cards in play keep a trace of what has happened to them, and each its own."""
    single = event.objects in (THIS, USER, YOU, OPPONENT)
    return replace(event, objects=all_of(event.objects, Not(Happened(event.events)))) if single else None


grammar.add(
    "moment",
    "at the end of (the | a | any | each) turn (that | in which) <fact>",
    lambda fact: Event(("ends a turn",), all_of(PLAYERS, Where(fact))),
    fallback=True,
)
grammar.add(
    "claim",
    "(each time | when | if) <somebody> (would win | win) (a | any) outstanding battle reward , (that player | "
    "they | you) "
    "[only] win [only] 1 battle reward instead",
    lambda players: Continuous(
        Replacement(
            all_of(NINJAS, Belonging("controller", players)), "given Battle Rewards in battle", AdjustDamage(ONE)
        )
    ),
)
grammar.add(
    "event",
    "the last <coins> on <reference> is removed",
    lambda kind, card: coin_event(kind, False, all_of(card, Where(Compare(Coins(kind, Candidate()), "=", ZERO)))),
)
grammar.add(
    "event",
    "<somebody> remove (a | any | 1 | 1 or more) <coins> from <some>",
    lambda players, kind, cards: coin_event(
        kind,
        False,
        all_of(
            cards, Belonging("controller", players) if cards == THIS else CausedBy(Belonging("controller", players))
        ),
    ),
)


@grammar.rule("event", "<some> [{would}] receive <bound> damage", fallback=True)
def receives_so_much(ninjas: Filter, would: str | None, bound: Bound) -> Event | None:
    enough = Where(Compare(EventAmount(), *bound))
    return Event(("receives damage",), all_of(ninjas, enough), bool(would)) if bound[0] else None


grammar.add(
    "event",
    "<somebody> {draw | win} <bound> (card | battle reward) (at once | at a time | at the same time)",
    lambda players, verb, bound: Event(
        ("draws" if verb == "draw" else "wins rewards",),
        all_of(players, Where(Compare(EventAmount(), bound[0] or "=", bound[1]))),
    ),
)
grammar.add(
    "event",
    "<event> (of | for) <some>",
    lambda event, plays: (
        narrowed(event, CausedBy(anywhere(plays), resolving=False))
        if event.events[0].endswith(("hand cost", "jutsu cost"))
        else None
    ),
    fallback=True,
)
grammar.add(
    "event",
    "you pay (the | a) {hand cost | jutsu cost | cost} [of <some>] with <this_card>",
    lambda cost, plays, card: Event(
        ("moves as a hand cost" if "hand" in cost else "moves as a jutsu cost",),
        all_of(card, plays and CausedBy(anywhere(plays), resolving=False)),
    ),
)
grammar.table(
    "event_verb",
    {"is (discarded | used | paid) (as | for) (the | a) [jutsu] cost of a jutsu [card]": ("moves as a jutsu cost",)},
)
grammar.add(
    "event",
    "there is <figure> <coins> on <reference>",
    lambda count, kind, card: coin_event(kind, True, all_of(card, with_coins((">=", count), kind))) if kind else None,
)


@grammar.rule("event", "<event> and <event_verb>", fallback=True)
def and_is_met(sending: Event, events: tuple[str, ...]) -> Event | None:
    """A Ninja that is sent out in some manner is still so when it is opposed, or when its battle is settled."""
    sides = {("attacks",): Tagged(SIDE_ATTACKING), ("blocks",): Tagged(SIDE_BLOCKING), ("attacks", "blocks"): None}
    if sending.events not in sides or not TEAM_EVENTS.issuperset(events) or {"attacks", "blocks"} & {*events}:
        return None
    return Event(events, all_of(sending.objects, sides[sending.events]))
