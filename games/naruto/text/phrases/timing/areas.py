"""The events of a card that goes from one area to another."""

from typing import NamedTuple

from msgspec.structs import replace

from ......model.amounts import Amount
from ......model.expressions import walk
from ......model.filters import ANYTHING, AllOf, AnyOf, Belonging, Filter, all_of
from ....language.filters import (
    BATTLEFIELD,
    IN_PLAY,
    OPPONENT,
    PLAYERS,
    THIS,
    USER,
    YOU,
    Called,
    TeamOf,
    area,
)
from ....language.occasions import DoneBy, Several
from ....language.vocabulary import PLAY_AREAS, ZONES
from ...binding.placeholders import DefaultArea, Event, anywhere, has, settled, swapped

_OUTSIDE = tuple(zone for zone in ZONES if zone not in PLAY_AREAS)
PLAY = "play"


class Movement(NamedTuple):
    """A move, as far as a phrase has described it. With no `origins` or no `ends`, it is from or to anywhere."""

    cards: Filter
    origins: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    test: Filter | None = None
    doer: Filter | None = None
    bottom: bool = False
    least: Amount | None = None  # how many must go at once


def stated_areas(cards: Filter) -> tuple[tuple[str, ...], Filter]:
    """Part a phrase into the areas outside play that it says its cards are in, and the rest of it."""
    areas: dict[Filter, str] = {area(zone): zone for zone in _OUTSIDE}
    parts = cards.parts if isinstance(cards, AllOf) else (cards,)
    for part in parts:
        options = part.parts if isinstance(part, AnyOf) else (part,)
        if all(option in areas for option in options):
            return tuple(areas[option] for option in options), anywhere(all_of(*(one for one in parts if one != part)))
    return (), cards


def is_of_play(cards: Filter) -> bool:
    if isinstance(cards, AllOf | AnyOf):
        return (any if isinstance(cards, AllOf) else all)(map(is_of_play, cards.parts))
    return cards in (DefaultArea(PLAY), IN_PLAY, USER, BATTLEFIELD, area("village")) or isinstance(cards, TeamOf)


def done_by(players: Filter) -> Filter | None:
    return DoneBy(players) if players in (YOU, OPPONENT) else None


def _sides(*phrases: Filter | None) -> list[Filter]:
    """Return what some phrases say of whose the cards are, and not of whose their cause is."""
    parts = (part for phrase in phrases for part in getattr(phrase, "parts", (phrase,)))
    return [part for part in parts if isinstance(part, Belonging)]


def as_event(move: Movement) -> Event | None:
    """A card that leaves play is described as it was there. Any other is described as it arrives."""
    if move.least:
        each = as_event(move._replace(least=None))
        # The rules announce each area by itself, so cards of two could not be counted together.
        return replace(each, objects=Several(each.objects, move.least)) if each and not each.events[1:] else None
    stated, cards = stated_areas(move.cards)
    parts = getattr(cards, "parts", ())
    lasting_mission = any(isinstance(part, DefaultArea) and part.place == "mission" for part in parts) and (
        Called("permanent") in parts or (move.ends == ("discard",) and DefaultArea("mission") in parts)
    )
    origins = move.origins or stated or (PLAY,) * (is_of_play(cards) or lasting_mission)
    if move.doer and move.ends == ("discard",):
        # A player discards their own cards, and from their hand, unless the text says otherwise.
        origins = origins or ("hand",) * (DefaultArea("card") in walk(cards))
        if origins and PLAY not in origins and not _sides(cards, move.test):
            cards = all_of(cards, Belonging("controller", move.doer))
    own = move.doer is not None and Belonging("controller", move.doer) in _sides(cards, move.test)
    if move.doer not in (None, PLAYERS) and not (own and PLAY not in origins):
        if (doing := done_by(move.doer)) is None:
            return None
        cards = all_of(cards, doing)
    if (move.origins and stated) or not (move.origins or move.ends):
        return None
    of_rewards = origins == ("rewards",) or (move.ends == ("rewards",) and (origins or _sides(move.cards)))
    if of_rewards and origins != (PLAY,) and _sides(cards, move.test):
        return None  # a Battle Reward changes sides as it moves
    if move.bottom:
        moved = all_of(swapped(anywhere(cards), IN_PLAY, ANYTHING), move.test)
        return None if move.origins or stated else Event(("moves to the bottom of a deck",), moved)
    if not move.ends and not {BATTLEFIELD, area("village")}.isdisjoint(getattr(move.test, "parts", (move.test,))):
        return None  # it may only have gone to the other area of play
    if origins == (PLAY,):
        names = tuple("is discarded" if end == "discard" else f"leaves play for {end}" for end in move.ends)
        cards = settled(
            THIS if cards == all_of(THIS, IN_PLAY) else cards,
            {"card": ANYTHING, "mission": ANYTHING, "chain": ANYTHING}.get,
        )
        return Event(names or ("leaves play",), all_of(cards, move.test))
    if PLAY in origins and has(cards, TeamOf):
        return None
    names = tuple(f"moves from {one} to {end}" for one in origins for end in move.ends or _OUTSIDE if one != end)
    names += tuple(f"is put in play from {one}" for one in origins if not move.ends and one != PLAY)
    cards = all_of(swapped(anywhere(cards), IN_PLAY, ANYTHING), move.test)
    return Event(names or tuple(f"moves to {end}" for end in move.ends), cards)


def entering_from(event: Event, origins: tuple[str, ...]) -> Event | None:
    if not {*event.events} <= {"is put in play", "is deployed"} or PLAY in origins:
        return None
    return replace(event, events=tuple(f"{name} from {origin}" for name in event.events for origin in origins))
