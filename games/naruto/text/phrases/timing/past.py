"""Any event as a fact about earlier in the turn, in the words that `tenses.py` gives it."""

import re

from msgspec.structs import replace

from ......model.amounts import ONE, ZERO, Amount, Arithmetic, Count, Number, Stat
from ......model.conditions import Compare, Condition, Conjunction, Disjunction, Negation, Where
from ......model.expressions import walk
from ......model.filters import ANYTHING, Belonging, Candidate, Filter, Not, This, User, all_of
from ....effects.flow import If, Instruction
from ....language.filters import (
    IN_PLAY,
    NINJA,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    EventAmount,
    area,
)
from ....language.history import Befallen, Occurrences
from ....language.vocabulary import LEAVING_EVENTS, SIZED_EVENTS
from ....state.keys import REWARDS_WON
from ...binding.placeholders import (
    DefaultArea,
    Event,
    It,
    LeftIn,
    Mention,
    TheTarget,
    TrailingIf,
    anywhere,
    has,
    swapped,
    zone_of,
)
from ...grammar import grammar
from ..things.numbers import Bound
from .events import narrowed
from .watching import GAP, watched_parts

_PLACES = {"is discarded": "discard", "is sacrificed": "discard", "is charged": "chakra"}

grammar.table("some", {"gap": GAP})


@grammar.rule("event", "<event> {last-turn | own-last-turn | their-last-turn}")
def in_the_last_turn(event: Event, mark: str) -> Event:
    """Only a `so-far` can follow, and that takes the mark off again."""
    return replace(event, events=(*event.events, mark))


@grammar.rule("fact", "<event> or-this-turn {so-far | never-so-far}")
def in_either_turn(event: Event, word: str) -> Condition | None:
    now, then = (has_happened(one, "so-far", None, None) for one in (replace(event, events=event.events[:-1]), event))
    if now is None or then is None:
        return None
    return Disjunction((now, then)) if word == "so-far" else Negation(Disjunction((now, then)))


@grammar.rule("fact", "<event> {so-far | never-so-far} [<bound> {times | of them}]")
def has_happened(event: Event, word: str, bound: Bound | None, counting: str | None) -> Condition | None:
    if GAP in walk(event) or (parted := watched_parts(event)) is None:
        return None
    watched, among = parted
    among = Mention(among) if isinstance(among, This | User | It | TheTarget) else among
    count = Count(all_of(among, Befallen(watched))) if counting == "of them" else Occurrences(watched, among)
    fact = Compare(count, *(bound or (">=", ONE)))
    return fact if word == "so-far" else Negation(fact)


def _area_after(event: str) -> str:
    """Return where an event leaves a card, if it moves it."""
    moved = re.fullmatch(r"moves (?:from \w+ )?to (\w+)", event)
    return moved[1] if moved else next((zone for name, zone in _PLACES.items() if event.startswith(name)), "")


@grammar.rule("group", "<group> [{that} | which | who] <event> {so-far | never-so-far}")
def befallen(group: Filter, that: str | None, event: Event, word: str) -> Filter | None:
    if that and PLAYERS in walk(event):
        return None  # "that player" is one of them
    if GAP not in getattr(event.objects, "parts", (event.objects,)) or (parted := watched_parts(event)) is None:
        return None
    happened = all_of(Befallen(parted[0]), parted[1])
    of_play = DefaultArea("play") in walk(group) or IN_PLAY in walk(group)
    if not of_play and not LEAVING_EVENTS.isdisjoint(event.events) and NINJA not in walk(group):
        return None  # those events are only of cards in play
    if word != "so-far" or zone_of(group) not in ("", "play"):
        return all_of(group, happened if word == "so-far" else Not(happened))
    areas = {_area_after(name) for name in parted[0].events}
    if areas == {""} and of_play and LEAVING_EVENTS.isdisjoint(event.events):
        return all_of(group, happened)
    gone = swapped(anywhere(group), IN_PLAY, ANYTHING)
    return all_of(LeftIn(areas.pop() if len(areas) == 1 else ""), gone, happened)


grammar.add(
    "moment",
    "at the end of (the | a | any | each) turn [that | in which | when] <event>",
    lambda event: (
        (fact := has_happened(event, "so-far", None, None)) and Event(("ends a turn",), all_of(PLAYERS, Where(fact)))
    ),
    fallback=True,
)
grammar.add(
    "effect",
    "during (the | a | any) turn [that | in which | when] (<event> | <fact>) [,] <effect>",
    lambda event, fact, effect: (
        None
        if has(effect, Instruction)
        else (test := fact or has_happened(event, "so-far", None, None)) and If(test, effect)
    ),
    fallback=True,
)
grammar.add(
    "clause",
    "<statement> during (the | a | any) turn [that | in which | when] (<event> | <fact>)",
    lambda effect, event, fact: (
        None
        if has(effect, Instruction)
        else (test := fact or has_happened(event, "so-far", None, None)) and TrailingIf(effect, test)
    ),
    fallback=True,
)


@grammar.rule("event", "<somebody> (win | get) <figure> or more battle reward in (a | 1 | a single) turn")
def reaches(players: Filter, least: Amount) -> Event:
    """It is the winning that makes up the number."""
    total = Stat(REWARDS_WON, Candidate())
    before = Arithmetic("difference", (total, EventAmount()))
    return Event(
        ("wins rewards",),
        all_of(players, Where(Conjunction((Compare(total, ">=", least), Compare(before, "<", least))))),
    )


grammar.table(
    "ordinal",
    {
        "first | 1st": ZERO,
        "second | 2nd": ONE,
        "third | 3rd": Number(2),
        "fourth | 4th": Number(3),
        "fifth | 5th": Number(4),
    },
)


_MANY_AT_ONCE = ("moves", "leaves", "is discarded", "is injured", "is healed", "attacks", "blocks", "receives")


@grammar.rule("event", "<event> for the <ordinal> time (each | per | in a | during a | this) turn", fallback=True)
def for_the_nth_time(event: Event, earlier: Amount) -> Event | None:
    """Events of any player's would have to be counted for each apart. The history counts Damage by the point."""
    if (parted := watched_parts(event)) is None or {YOU, OPPONENT, THIS, USER}.isdisjoint(walk(event.objects)):
        return None
    count = Occurrences(*parted)
    sized = any(name.startswith(SIZED_EVENTS) and name != "draws in battle" for name in event.events)
    together = has(event.objects, Belonging) and any(name.startswith(_MANY_AT_ONCE) for name in event.events)
    if earlier == ZERO or not (sized or together):
        return narrowed(event, Where(Compare(count, "=", earlier)))
    if together or any(name.startswith("receives damage") for name in event.events):
        return None
    passes = Compare(Arithmetic("sum", (count, EventAmount())), ">", earlier)
    return narrowed(event, Where(Conjunction((Compare(count, "<=", earlier), passes))))


grammar.terminal(
    "nth", lambda token: Number(int(found[1])) if (found := re.fullmatch(r'"?(\d\d?)(?:st|nd|rd|th)', token)) else None
)


@grammar.rule("event", "<somebody> (win | get) (your | their | the | a) <nth> battle reward")
def wins_the_nth(players: Filter, nth: Amount) -> Event:
    held = Count(area("rewards", Candidate()))
    before = Arithmetic("difference", (held, EventAmount()))
    return Event(
        ("wins rewards",), all_of(players, Where(Conjunction((Compare(held, ">=", nth), Compare(before, "<", nth)))))
    )
