"""A unit of play that may ask questions. It goes on by starting again with one more answer."""

import random
from typing import Any

from msgspec import Struct

from ...model.errors import NotUnderstoodError
from ...model.position import Position
from ..contract.execution import Choice, Spectator
from ..legality.api import apply
from ..resolution.resolver import resolve
from .history import UNANSWERED, Asked, Shown
from .rules import Successor, TurnRules


class Unit(Struct, frozen=True):
    """`kind` is "resolve", "play", "decline", "make" or "advance". `move` and `payment` are those of a play or move.

    `shuffles` settles the first shuffles, which are otherwise drawn from the seed.
    """

    start: Position
    answers: tuple[Any, ...] = ()
    kind: str = "resolve"
    move: Any = None
    payment: Any = None
    shuffles: tuple[Any, ...] = ()


class UnansweredError(Exception):
    def __init__(self, choice: Choice) -> None:
        self.choice = choice


class Replay(Spectator):
    """A chooser that gives a unit's answers in turn, and shuffles from a seed."""

    def __init__(self, unit: Unit, seed: int) -> None:
        self._unit, self._seed = unit, seed
        self._answers, self._shuffles = iter(unit.answers), iter(unit.shuffles)
        self.record: list[Asked | Shown] = []
        self._rng: random.Random | None = None

    def __call__(self, choice: Choice) -> Any:
        if choice.kind == "shuffle":
            answer = next(self._shuffles, None) or choice.options[self.rng.randrange(choice.options.count)]
        else:
            answer = next(self._answers, UNANSWERED)
        self.record.append(Asked(choice.player, choice.kind, choice.options, answer, choice.position.clock))
        if answer is UNANSWERED:
            raise UnansweredError(choice)
        return answer

    def show(self, ids: tuple[str, ...], viewer: str | None, in_place: bool) -> None:
        self.record.append(Shown(ids, viewer, in_place))

    @property
    def rng(self) -> random.Random:
        if self._rng is None:
            self._rng = random.Random(self._seed)
        return self._rng

    @property
    def has_shuffled(self) -> bool:
        return self._rng is not None

    def run(self, rules: TurnRules) -> Successor:
        """Carry the unit out, or raise UnansweredError at the first question that has no answer yet."""
        unit = self._unit
        start, kind, move, payment = unit.start, unit.kind, unit.move, unit.payment
        if kind == "advance":
            return rules.advance(start, self)
        if kind == "play":
            return Successor(apply(start, move, payment, chooser=self))
        if kind == "make":
            return rules.make(start, move, payment, self)
        if kind == "decline":
            return Successor(rules.decline(start, self))
        resolution = resolve(start, self)
        if resolution.outcome == "unknown":
            raise NotUnderstoodError(resolution.unknown)
        return Successor(resolution.position, resolution.events)
