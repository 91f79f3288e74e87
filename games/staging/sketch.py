"""A sketch is a position and a play that are only partly decided. Each demand on it narrows it down."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...model.cards import Card
from ...model.context import Context
from ...model.records import EMPTY, Record

ME, THEM = "A", "B"  # the player who makes the play, and the opponent
SOURCE = "source"  # the id of the card under test
TABLE = ""  # the prop that stands for the position's own keys
FODDER = "fodder"  # the role of objects that are there to be spent
DECK = "deck"  # the role of cards that are there to be drawn


class Prop(Struct, frozen=True):
    """An object or player in a sketch. Unless it has a `card`, one is invented to suit it.

    `options` holds, for each attribute that takes just one value (zone, controller), those still open, the
    preferred first. It must have the tags in `has` and none in `lacks`. `values` are its printed numbers, and
    `keys` go into the position file as they are.
    """

    id: str
    options: Record
    has: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()
    values: Record = EMPTY
    keys: Record = EMPTY
    text: str = ""
    card: Card | None = None

    def choice(self, attribute: str) -> str:
        value: str = self.options[attribute][0]
        return value

    def words(self, attribute: str) -> list[str]:
        """Return the values that its tags give an attribute."""
        return sorted(tag.partition(":")[2] for tag in self.has if tag.startswith(f"{attribute}:"))

    def first_allowed(self, attribute: str, values: Iterable[str]) -> str | None:
        return next((value for value in values if f"{attribute}:{value}" not in self.lacks), None)

    def seat(self) -> tuple[str, str]:
        """Return its controller and its owner, who are one player if they can be."""
        both = [player for player in self.options["controller"] if player in self.options["owner"]]
        return (both[0], both[0]) if both else (self.choice("controller"), self.choice("owner"))


class Sketch(Struct, frozen=True):
    """`claims` must be true of the finished position, or the sketch is not what it was meant to be.

    `candidate` and `first_slot` say what "it" and "the target" mean in the text that is being followed.
    """

    props: Mapping[str, Prop]
    play: Record = EMPTY
    claims: tuple[Callable[[Context], object], ...] = ()
    candidate: str = ""
    first_slot: int = 0

    def put(self, prop: Prop) -> "Sketch":
        return replace(self, props={**self.props, prop.id: prop})

    def without(self, *ids: str) -> "Sketch":
        return replace(self, props={id: prop for id, prop in self.props.items() if id not in ids})

    def playing(self, **keys: Any) -> "Sketch":
        """Change keys of the play. None removes one."""
        return replace(self, play=Record({key: it for key, it in (self.play | keys).items() if it is not None}))

    def claiming(self, claim: Callable[[Context], object]) -> "Sketch":
        return replace(self, claims=(*self.claims, claim))

    def with_keys(self, id: str, **keys: Any) -> "Sketch":
        return self.put(replace(self.props[id], keys=Record(self.props[id].keys | keys)))

    def with_values(self, id: str, **values: Any) -> "Sketch":
        return self.put(replace(self.props[id], values=Record(self.props[id].values | values)))

    def with_count(self, id: str, key: str, kind: str, number: int) -> "Sketch":
        """Set one entry of a key that holds counts by kind."""
        return self.with_keys(id, **{key: Record(self.props[id].keys.get(key, EMPTY) | {kind: number})})

    def with_text(self, id: str, line: str) -> "Sketch":
        return self.put(replace(self.props[id], text=f"{self.props[id].text}\n{line}".strip()))

    def forcing(self, id: str, **choices: str) -> "Sketch":
        """Decide attributes, whatever was asked of them before."""
        prop = self.props[id]
        return self.put(replace(prop, options=Record(prop.options | {name: (it,) for name, it in choices.items()})))

    def reopened(self, id: str, attribute: str, values: Iterable[str]) -> "Sketch":
        """Replace the values that are open for an attribute."""
        prop = self.props[id]
        return self.put(replace(prop, options=Record(prop.options | {attribute: tuple(values)})))

    def narrowed(self, id: str, attribute: str, values: Iterable[str], want: bool = True) -> Iterator["Sketch"]:
        """Yield the sketch with an attribute among some values, or outside them, unless that is ruled out."""
        prop, named = self.props[id], set(values)
        left = tuple(value for value in prop.options[attribute] if (value in named) == want)
        if left:
            yield self.reopened(id, attribute, left)

    def marked(self, id: str, tag: str, want: bool = True) -> Iterator["Sketch"]:
        """Yield the sketch with an object having or lacking a tag, unless the opposite was asked."""
        prop = self.props[id]
        if tag not in (prop.lacks if want else prop.has):
            yield self.put(replace(prop, has=prop.has | {tag}) if want else replace(prop, lacks=prop.lacks | {tag}))

    def fresh_id(self, role: str) -> str:
        number = 1
        while f"{role}-{number}" in self.props:
            number += 1
        return f"{role}-{number}"

    def objects(self) -> list[Prop]:
        return [prop for id, prop in self.props.items() if id not in (TABLE, ME, THEM)]


# Yields every way to make a sketch satisfy something, the plainest first.
Change = Callable[[Sketch], Iterable[Sketch]]


def in_turn(sketch: Sketch, *changes: Change) -> Iterator[Sketch]:
    """Yield the ways to make all of some changes, backtracking when a later one cannot be made."""
    if not changes:
        yield sketch
        return
    for changed in changes[0](sketch):
        yield from in_turn(changed, *changes[1:])


def together(*changes: Change) -> Change:
    return lambda sketch: in_turn(sketch, *changes)


def setting(id: str, **keys: Any) -> Change:
    return lambda sketch: [sketch.with_keys(id, **keys)]


def forcing(id: str, **choices: str) -> Change:
    return lambda sketch: [sketch.forcing(id, **choices)]


def among(id: str, attribute: str, *values: str, want: bool = True) -> Change:
    return lambda sketch: sketch.narrowed(id, attribute, values, want)


def unchanged(sketch: Sketch) -> Iterable[Sketch]:
    return (sketch,)


def other_player(player: str) -> str:
    return THEM if player == ME else ME
