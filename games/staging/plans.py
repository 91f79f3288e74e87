"""What a game tells the tools that build positions: ways to play a card, their demands, and how to upset them."""

from collections.abc import Iterable
from typing import Any, NoReturn

from msgspec import Struct

from ...model.abilities import Script
from ...model.cards import Card
from ...model.records import Record
from ...solver.offers import Offer
from .sketch import Change, Sketch, unchanged

Step = dict[str, Any]

USUAL_X = 2


class UnreachableError(Exception):
    """No position can do what was asked. The message says why."""


def unreachable(why: str) -> Change:
    def refuse(_: Sketch) -> NoReturn:
        raise UnreachableError(why)

    return refuse


class Way(Struct, frozen=True):
    """One offer of the card, a sketch in which the card has that offer, and the script as printed.

    `side` names the face that must be up, where the offer does not.
    """

    offer: Offer
    start: Sketch
    script: Script
    side: str = ""


class Twist(Struct, frozen=True):
    """A departure from the plainest legal play that breaks the rule with this `code`, or just keeps it if `legal`.

    Its `change` is made to the finished sketch or, with `instead`, in place of the demand that it belongs to.
    An `optional` twist suits only some cards, so it is not missed when it comes to nothing.
    """

    code: str
    words: str
    change: Change
    legal: bool = False
    instead: bool = False
    optional: bool = False
    citation: str = ""


def allowance(code: str, words: str, change: Change, citation: str = "", instead: bool = False) -> Twist:
    """Return a twist that an engine might refuse though the rules allow it."""
    return Twist(code, words, change, legal=True, instead=instead, optional=True, citation=citation)


class Demand(Struct, frozen=True):
    """One thing that a legal play needs, and the twists that probe it."""

    meet: Change = unchanged
    twists: Iterable[Twist] = ()


class Upset(Struct, frozen=True):
    """Steps to take while the play waits to resolve, and the sketch with whatever props they need."""

    words: str
    sketch: Sketch
    steps: tuple[Step, ...]


def move(id: str, zone: str, controller: str | None = None) -> Step:
    return {"move": id, "to": zone} | ({"controller": controller} if controller else {})


def update(id: str, **keys: Any) -> Step:
    return {"update": id, "with": keys}


class Area(Struct, frozen=True):
    """One player's zone in an exhaustive enumeration, with each card and status that an object there may have.

    Order counts only in an `ordered` area. `most` is how many objects it can hold.
    """

    player: str
    zone: str
    objects: tuple[tuple[Card, Record], ...]
    ordered: bool = False
    most: int | None = None
