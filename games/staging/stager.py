"""Run card text backwards: given a filter, a condition or an amount, change a sketch until it comes out as wanted.

Every method yields the ways that it knows and promises nothing: the engine judges the finished position.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from ...model import amounts, conditions, filters
from ...model.amounts import Amount
from ...model.cards import Card
from ...model.conditions import COMPARISONS, Condition
from ...model.context import Context
from ...model.errors import LegalplayError
from ...model.filters import Filter
from ...model.position import PLAYER, Position
from ...model.records import EMPTY, Record
from ...solver.offers import Offer
from ..registry import game_named
from .clauses import near_misses
from .plans import Demand, Twist, Upset, Way, unreachable
from .sketch import DECK, ME, SOURCE, TABLE, THEM, Change, Prop, Sketch, in_turn

MOST_COPIES = 40
DECK_SIZE = 2
ROOMY_LIMIT = 2
PICKS = 300  # bounds the backtracking of one search

Picked = tuple[Sketch, str]


class Stager(ABC):
    """Builds positions around one card. A game adds its own tags, expressions, rules and costs."""

    prop_options: Record  # what is open about a new object
    phases: tuple[str, ...]  # the plainest first
    deck_zone: str
    play_zones: tuple[str, ...]
    object_status: Record  # the keys by which an effect on an object in play shows, each with its blank value
    resolving_rule: str  # the citation for a play that simply resolves

    def __init__(self, card: Card, rng: random.Random, load: Callable[[dict[str, Any]], Position]) -> None:
        self.card, self.rng, self.load = card, rng, load
        self.offer: Offer | None = None
        self.picks_left = PICKS

    # What a game supplies

    @abstractmethod
    def ways(self) -> Iterator[Way]:
        """Yield each way to play the card that its own text gives."""

    @abstractmethod
    def rule_demands(self, way: Way) -> Iterable[Demand]:
        """Return the demands that come before X and the targets: one for each rule of the offer but its cost."""

    @abstractmethod
    def cost_demands(self, way: Way, play: Record) -> Iterable[Demand]:
        """Return the demands that supply exactly the cost of some modes and extra costs."""

    @abstractmethod
    def document(self, sketch: Sketch) -> dict[str, Any]:
        """Return the position file, with Card objects in place of names."""

    @abstractmethod
    def tag(self, sketch: Sketch, id: str, tag: str, want: bool) -> Iterable[Sketch]:
        """Make an object or player have or lack a tag whose attribute is not among its options."""

    @abstractmethod
    def number(self, sketch: Sketch, id: str, attribute: str, value: int) -> Iterable[Sketch]:
        """Give an object or player a value of a numeric attribute."""

    @abstractmethod
    def vary(self, sketch: Sketch, id: str, attribute: str, variant: int) -> Iterable[Sketch]:
        """Give an object one of several different values of an attribute, counted from 0."""

    @abstractmethod
    def complete(self, sketch: Sketch, id: str) -> Iterable[Sketch]:
        """Add whatever a new object cannot exist without. Yield nothing if no object could be as asked."""

    @abstractmethod
    def shield(self, sketch: Sketch, id: str) -> Iterable[Sketch]:
        """Keep an object or player from being a candidate for any target."""

    def guards(self, id: Callable[[Sketch], str]) -> Iterable[Twist]:
        """Return twists on what protects a target, beyond `shield`."""
        return ()

    @abstractmethod
    def is_implied(self, clause: Filter, rest: Sequence[Filter]) -> bool:
        """Say whether a clause of a description is true of whatever fits the rest of it."""

    @abstractmethod
    def upsets(self, sketch: Sketch, check: str, id: str, facts: Sequence[tuple[str, str, Any]]) -> Iterable[Upset]:
        """Yield what might break a check on an object. It reads `facts`: an attribute or tag, an id and a value."""

    @abstractmethod
    def departure(self, sketch: Sketch, id: str) -> Upset:
        """Return how an object leaves for good."""

    @abstractmethod
    def scares(self, sketch: Sketch) -> Iterable[Upset]:
        """Yield changes that an engine might think fatal to the play."""

    # Reading a sketch

    def empty(self, zone: str) -> Sketch:
        """Return the sketch of two players and the card."""
        props = [Prop(TABLE, Record(phase=self.phases, active=(ME, THEM)))]
        props += [Prop(id, Record(zone=(PLAYER,), controller=(id,), owner=(id,))) for id in (ME, THEM)]
        props.append(Prop(SOURCE, Record(zone=(zone,), controller=(ME,), owner=(ME,)), card=self.card))
        return Sketch({prop.id: prop for prop in props}, Record(source=SOURCE))

    def offers(self, sketch: Sketch) -> Sequence[Offer]:
        position: Any = self.load(self.document(sketch))
        index = position.roster.index
        offers: Sequence[Offer] = position.rulebook.offers(position.board, index[SOURCE], index[ME])
        return offers

    def context(self, sketch: Sketch) -> Context:
        """Return the declaration as far as it has been made."""
        board, play = self.load(self.document(sketch)).board, sketch.play
        index = board.roster.index
        context = Context(board, index[SOURCE], index[ME])
        context.offer, context.alternative = self.offer, play.get("alternative")
        context.modes, context.additional = play.get("modes", ()), play.get("additional", EMPTY)
        context.user, context.x = index.get(play.get("user", ""), -1), play.get("x", 0)
        context.targets = tuple(map(board.roster.mask, play.get("targets", ())))
        context.first_slot, context.candidate = sketch.first_slot, index.get(sketch.candidate, -1)
        return context

    def value(self, sketch: Sketch, amount: Amount) -> int:
        if isinstance(amount, amounts.Number):
            return amount.value
        if isinstance(amount, amounts.ChosenX):
            return int(sketch.play.get("x", 0))
        return amount.evaluate(self.context(sketch))

    def fitting(self, sketch: Sketch, description: Filter) -> tuple[str, ...]:
        context = self.context(sketch)
        return context.board.roster.names(description.find(context))

    def referents(self, sketch: Sketch, reference: Filter) -> tuple[str, ...] | None:
        """Return the ids that a reference such as "the user" stands for, or None for any other filter."""
        match reference:
            case filters.This():
                return (SOURCE,)
            case filters.You():
                return (ME,)
            case filters.Opponents():
                return (THEM,)
            case filters.Candidate():
                return (sketch.candidate,)
            case filters.User():
                return (sketch.play["user"],) if "user" in sketch.play else ()
            case filters.Target(slot):
                return tuple(sketch.play["targets"][sketch.first_slot + slot])
        return None

    # Objects

    def add(self, sketch: Sketch, role: str, text: str = "", **choices: str) -> Picked:
        """Add an object about which nothing else is decided."""
        id = sketch.fresh_id(role)
        return sketch.put(Prop(id, self.prop_options, text=text)).forcing(id, **choices), id

    def with_decks(self, sketch: Sketch) -> Sketch:
        """Give the players cards to draw."""
        for player in (ME, THEM) * DECK_SIZE:
            sketch, _ = self.add(sketch, DECK, zone=self.deck_zone, controller=player)
        return sketch

    def pick(self, sketch: Sketch, description: Filter, role: str, but: Sequence[str] = ()) -> Iterator[Picked]:
        """Yield ways to have something that fits: a new object, or else a player or an object that is there."""
        self.picks_left -= 1
        if self.picks_left < 0:
            return
        grown, new = self.add(sketch, role)
        for fitted in self.fit(grown, new, description):
            yield from ((completed, new) for completed in self.complete(fitted, new))
        for id in (THEM, ME, *(prop.id for prop in sketch.objects())):
            yield from ((fitted, id) for fitted in (() if id in but else self.fit(sketch, id, description)))

    def pick_several(
        self, sketch: Sketch, description: Filter, role: str, count: int, but: Sequence[str] = ()
    ) -> Iterator[tuple[Sketch, tuple[str, ...]]]:
        """Only the first is picked in every way, since the rest would multiply the ways and add nothing."""
        if count <= 0:
            yield sketch, ()
            return
        for grown, id in self.pick(sketch, description, role, but) if count <= MOST_COPIES else ():
            ids = [id]
            while len(ids) < count and (more := next(self.pick(grown, description, role, [*but, *ids]), None)):
                grown = more[0]
                ids.append(more[1])
            if len(ids) == count:
                yield grown, tuple(ids)

    def fit(self, sketch: Sketch, id: str, description: Filter, want: bool = True) -> Iterable[Sketch]:
        """Make an object or player fit a description, or not fit it."""
        if (ids := self.referents(sketch, description)) is not None:
            return [sketch] * ((id in ids) == want)
        match description:
            case filters.Tagged(tag):
                attribute, _, value = tag.partition(":")
                if attribute in sketch.props[id].options:
                    return sketch.narrowed(id, attribute, [value], want)
                return self.tag(sketch, id, tag, want)
            case filters.Not(part):
                return self.fit(sketch, id, part, not want)
            case filters.AllOf(parts) | filters.AnyOf(parts):
                changes = [self.fits(id, part, want) for part in parts]
                return _joined(sketch, changes, isinstance(description, filters.AllOf) == want)
            case filters.Belonging(relation, players):
                return (
                    decided
                    for player in sketch.props[id].options[relation]
                    for fitted in self.fit(sketch, player, players, want)
                    for decided in fitted.narrowed(id, relation, [player])
                )
            case conditions.Where(condition):
                made = self.make(replace(sketch, candidate=id), condition, want)
                return (replace(each, candidate=sketch.candidate) for each in made)
        return (sketch,)

    def fits(self, id: str, description: Filter, want: bool = True) -> Change:
        return lambda sketch: self.fit(sketch, id, description, want)

    def words(self, clause: Filter) -> str:
        """Say what an object that fits a clause is, to follow "it is"."""
        match clause:
            case filters.Tagged(tag):
                return game_named(self.card.game).tag_words(tag)
            case filters.Not(part):
                return f"not {self.words(part)}"
        return str(clause)

    def misses(self, description: Filter, use: Callable[[Filter], Change]) -> Iterator[tuple[str, Change]]:
        """Yield each clause denied in words, with a change that uses an object which that clause alone rules out."""
        for clause, rest, miss in near_misses(description):
            change = (
                unreachable("the rest of the description implies it") if self.is_implied(clause, rest) else use(miss)
            )
            yield f"not {self.words(clause)}".removeprefix("not not "), change

    # Conditions and amounts

    def make(self, sketch: Sketch, condition: Condition, want: bool = True) -> Iterable[Sketch]:
        """Make a condition true or false, by as little as it takes."""
        match condition:
            case conditions.Negation(part):
                return self.make(sketch, part, not want)
            case conditions.Conjunction(parts) | conditions.Disjunction(parts):
                changes = [self.makes(part, want) for part in parts]
                return _joined(sketch, changes, isinstance(condition, conditions.Conjunction) == want)
            case conditions.Exists(objects) if want:
                return (grown for grown, _ in self.pick(sketch, objects, "extra"))
            case conditions.Compare(left, comparison, right):
                return self.compare(sketch, partial(self.reach, amount=left), comparison, right, want)
        return (sketch,)

    def plausibly(self, sketch: Sketch, condition: Condition) -> Sketch:
        """Make a condition true if that can be done."""
        self.picks_left = PICKS
        with suppress(LegalplayError):
            return next(iter(self.make(sketch, condition)), sketch)
        return sketch

    def makes(self, condition: Condition, want: bool = True) -> Change:
        return lambda sketch: self.make(sketch, condition, want)

    def compare(
        self, sketch: Sketch, set_to: Callable[..., Iterable[Sketch]], comparison: str, limit: Amount, want: bool
    ) -> Iterator[Sketch]:
        """Set a `value` to the nearest one on the wanted side of a limit."""
        edge = self.value(sketch, limit)
        for value in (edge, edge + 1, edge - 1):
            if COMPARISONS[comparison](value, edge) == want:
                yield from set_to(sketch, value=value)
        if not edge and not isinstance(limit, amounts.Number | amounts.ChosenX):  # leave room below it
            for raised in self.reach(sketch, limit, ROOMY_LIMIT):
                if self.value(raised, limit):
                    yield from self.compare(raised, set_to, comparison, limit, want)

    def reach(self, sketch: Sketch, amount: Amount, value: int) -> Iterator[Sketch]:
        """Give an amount a value."""
        match amount:
            case amounts.Count(objects):
                there = self.fitting(sketch, objects)
                if len(there) <= value:
                    more = self.pick_several(sketch, objects, "extra", value - len(there), there)
                    yield from (grown for grown, _ in more)
            case amounts.Stat(attribute, of):
                for grown, id in self.pick(sketch, of, "extra"):
                    yield from self.number(grown, id, attribute, value)
            case _:
                yield sketch

    def varied(self, sketch: Sketch, ids: Sequence[str], attribute: str) -> Iterator[Sketch]:
        """Make some objects all differ in an attribute."""
        return in_turn(sketch, *[partial(self.vary, id=id, attribute=attribute, variant=n) for n, id in enumerate(ids)])

    def assortment(self, sketch: Sketch, objects: Filter, attribute: str, count: int) -> Iterator[Sketch]:
        """Add objects that fit a description and all differ in an attribute."""
        for grown, ids in self.pick_several(sketch, objects, "extra", count):
            yield from self.varied(grown, ids, attribute)

    def shuffled(self, values: Iterable[str]) -> list[str]:
        """Put equally good choices in the order that the seed gives."""
        listed = list(values)
        self.rng.shuffle(listed)
        return listed


def _joined(sketch: Sketch, changes: Sequence[Change], every: bool) -> Iterator[Sketch]:
    return in_turn(sketch, *changes) if every else (changed for change in changes for changed in change(sketch))
