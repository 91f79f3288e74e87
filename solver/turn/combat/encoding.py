"""A declaration as variables and constraints, in the one form that counting and searching both take.

A creature that names at most one target is one variable. One that may name several is a variable for each of them.
A rule that reads a single variable is folded into its domain, so most combats are left with no constraint at all.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....model.bits import members
from ....model.position import Roster
from .rules import Named, Requirement, Tally, TallyRule

UNGUARDED = -1


class Option(NamedTuple):
    """`target` is a bitset of one object or none. `gain` is how many folded requirements the option obeys.

    Each of the `effects` adds one to a tally, unless its guard, another tally, is above zero.
    """

    target: int
    gain: int = 0
    effects: tuple[tuple[int, int], ...] = ()


class Variable(NamedTuple):
    creature: int
    targets: int
    options: list[Option]


class Constraint(NamedTuple):
    """A rule that reads several variables, with the numbers of its tallies and of those variables."""

    rule: TallyRule
    tallies: tuple[int, ...]
    scope: tuple[int, ...]

    def is_met(self, totals: Sequence[int]) -> bool:
        return self.rule.test(*[min(totals[tally], self.rule.cap) for tally in self.tallies])


class Encoding:
    """`offset` is how many requirements every solution obeys, beyond its gains and its constraints that are met."""

    def __init__(
        self, roster: Roster, allowed: Named, capacity: Mapping[int, int], rules: Sequence[TallyRule], best_only: bool
    ) -> None:
        """With `best_only`, solutions that obey fewer requirements than others may be left out."""
        self.variables: list[Variable] = []
        self.constraints: list[Constraint] = []
        self.tallies: dict[Tally, int] = {}
        self.caps: list[int] = []
        self.offset = 0
        self.is_contradictory = False
        self._places: dict[int, list[int]] = {}
        # Creatures that name several targets tell like targets apart, so they come first and are soon behind.
        for creature in sorted(allowed, key=lambda index: (capacity.get(index, 1) == 1, roster.ids[index])):
            targets = [1 << roster.index[id] for id in roster.names(allowed[creature])]
            for group in [targets] if capacity.get(creature, 1) == 1 else [[target] for target in targets]:
                self._places.setdefault(creature, []).append(len(self.variables))
                self.variables.append(Variable(creature, sum(group), [Option(0), *map(Option, group)]))
        for rule in rules:
            self._add(rule)
        for tally, number in list(self.tallies.items()):
            self._add_effects(tally, number)
        if any(isinstance(rule, Requirement) for rule in rules):
            self._lower_gains(best_only)

    def _readers(self, tally: Tally) -> list[int]:
        places, variables = self._places, self.variables
        own = (place for creature in members(tally.creatures) for place in places.get(creature, ()))
        return [place for place in own if variables[place].targets & tally.targets]

    def _add(self, rule: TallyRule) -> None:
        scope = sorted({place for tally in rule.tallies for place in self._readers(tally)})
        if len(scope) > 1:
            numbers = tuple([self._number(tally, rule.cap) for tally in rule.tallies])
            self.constraints.append(Constraint(rule, numbers, tuple(scope)))
        elif scope:
            creature, _, options = self.variables[scope[0]]
            met = [(option, rule.is_met({creature: option.target})) for option in options]
            if isinstance(rule, Requirement):
                options[:] = [option._replace(gain=option.gain + obeyed) for option, obeyed in met]
            else:
                options[:] = [option for option, kept in met if kept]
        elif isinstance(rule, Requirement):
            self.offset += rule.is_met({})
        elif not rule.is_met({}):
            self.is_contradictory = True

    def _number(self, tally: Tally, cap: int) -> int:
        number = self.tallies.setdefault(tally, len(self.caps))
        if number == len(self.caps):
            self.caps.append(0)
        self.caps[number] = max(self.caps[number], cap if tally.pairs else min(cap, tally.creatures.bit_count()))
        return number

    def _add_effects(self, tally: Tally, number: int) -> None:
        readers = self._readers(tally)
        variables_of = Counter(self.variables[place].creature for place in readers)
        guards: dict[int, int] = {}  # whether a creature of several variables has been counted already
        for place in readers:
            creature, _, options = self.variables[place]
            effects: tuple[tuple[int, int], ...] = ((number, UNGUARDED),)
            if variables_of[creature] > 1 and not tally.pairs and tally.creatures != 1 << creature:
                guard = guards.setdefault(creature, len(self.caps))
                self.caps += [1] * (guard == len(self.caps))
                effects = ((number, guard), (guard, UNGUARDED))
            options[:] = [
                option._replace(effects=option.effects + effects) if option.target & tally.targets else option
                for option in options
            ]

    def _lower_gains(self, best_only: bool) -> None:
        for _, _, options in self.variables:
            if best_only:
                best = {option.effects: option.gain for option in sorted(options, key=lambda option: option.gain)}
                options[:] = [option for option in options if option.gain == best[option.effects]]
            least = min((option.gain for option in options), default=0)
            options[:] = [option._replace(gain=option.gain - least) for option in options]
            self.offset += least

    def added(self, totals: Sequence[int], option: Option) -> list[int]:
        after = list(totals)
        for tally, guard in option.effects:
            if after[tally] < self.caps[tally] and (guard == UNGUARDED or not totals[guard]):
                after[tally] += 1
        return after

    def named(self, targets: Sequence[int]) -> dict[int, int]:
        """Return what each creature names, given the target of each variable."""
        named: dict[int, int] = {}
        for variable, target in zip(self.variables, targets, strict=True):
            if target:
                named[variable.creature] = named.get(variable.creature, 0) | target
        return named
