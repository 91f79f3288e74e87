"""All that one game gives the toolkit. Only its rules and its observer are required."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model.cards import Card
from ...model.errors import InputError
from ...solver.turn.rules import TurnBasedGame
from .observer import Observer

if TYPE_CHECKING:
    from .auditing import Auditor
    from .deck_rules import DeckRules
    from .diagnosis import Diagnoser
    from .examining import Examiner
    from .exporting import Exporter
    from .features import Features
    from .fixtures.builder import FixtureBuilder
    from .fixtures.experiments import Experimenter
    from .fixtures.preconditions import Area
    from .strategy import Strategy
    from .testing import TestSupport

# From two decks and a turn to the file of a plausible position, with cards in place of names.
Dealer = Callable[[Sequence[Card], Sequence[Card], int, random.Random], dict[str, Any]]


class Fixtures(NamedTuple):
    """How positions are built to order: for edge cases, and the areas and moments that an enumeration varies."""

    builder: "type[FixtureBuilder]"
    areas: "Callable[[Sequence[Card]], list[Area]]"
    moments: Callable[[Sequence[Card]], list[dict[str, Any]]]
    experimenter: "type[Experimenter] | None" = None


class GamePackage:
    rules: TurnBasedGame
    observer: Observer

    def strategy(self) -> "Strategy":
        raise self._lacks("bots other than random")

    def features(self) -> "Features":
        raise self._lacks("environments for whole games")

    def dealer(self) -> Dealer:
        raise self._lacks("dealing")

    def deck_rules(self) -> "DeckRules":
        raise self._lacks("checking decks")

    def diagnoser(self) -> "Diagnoser | None":
        """Without one, unread text is reported with no word marked."""
        return None

    def examiner(self) -> "Examiner | None":
        """Without one, coverage counts what compiles."""
        return None

    def auditor(self) -> "Auditor":
        raise self._lacks("audits")

    def fixtures(self) -> Fixtures:
        raise self._lacks("edge cases")

    def exporters(self) -> "Mapping[str, Exporter]":
        """Return, by name, the formats of other engines in which edge cases can be written."""
        return {}

    def test_support(self) -> "TestSupport":
        raise self._lacks("generated positions")

    def _lacks(self, tool: str) -> InputError:
        return InputError(f"the game {self.rules.name!r} does not support {tool}")
