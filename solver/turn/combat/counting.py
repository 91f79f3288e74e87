"""Count declarations by dynamic programming over the variables, with the totals of the tallies as its state.

Tallies that the remaining variables cannot tell apart, such as those of like attackers with menace, are sorted in the
state. For each state it keeps the ways by number of requirements obeyed, as the digits of one large number.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import prod

from ....model.errors import TooLargeError
from .encoding import UNGUARDED, Constraint, Encoding, Option
from .rules import Requirement

Totals = tuple[int, ...]


class Counts:
    """How many ways lead on from each state. Building it raises TooLargeError past `budget` transitions."""

    def __init__(self, encoding: Encoding, budget: int) -> None:
        self._encoding = encoding
        variables = encoding.variables
        self.start: Totals = (0,) * len(encoding.caps)
        self.transitions = 0
        self._digit = prod(len(variable.options) for variable in variables).bit_length() + 1
        self._closing: list[list[Constraint]] = [[] for _ in variables]
        self._expiring: list[list[int]] = [[] for _ in variables]
        self._most = list(encoding.caps)
        self._schedule()
        self._alike = self._alike_tallies()
        self._ways = self._count(budget)

    def _schedule(self) -> None:
        """Ask each constraint at its last variable, and forget a tally once nothing reads it."""
        last: dict[int, int] = {}
        for place, variable in enumerate(self._encoding.variables):
            last |= {tally: place for option in variable.options for tally, _ in option.effects}
        for constraint in self._encoding.constraints:
            self._closing[constraint.scope[-1]].append(constraint)
            for tally in constraint.tallies:
                last[tally] = max(last.get(tally, 0), constraint.scope[-1])
            if len(constraint.tallies) == 1 and not isinstance(constraint.rule, Requirement):
                allowed = [total for total, met in enumerate(self._table(constraint)) if met]
                self._most[tally] = min(self._most[tally], max(allowed, default=-1))
        for tally, place in last.items():
            self._expiring[place].append(tally)

    def _table(self, constraint: Constraint) -> tuple[bool, ...]:
        rule, cap = constraint.rule, self._encoding.caps[constraint.tallies[0]]
        return tuple([rule.test(min(total, rule.cap)) for total in range(cap + 1)])

    def _alike_tallies(self) -> list[list[list[int]]]:
        """Return, before each variable and at the end, the groups of tallies whose totals may be swapped."""
        variables, constraints = self._encoding.variables, self._encoding.constraints
        coupled = {tally for constraint in constraints if len(constraint.tallies) > 1 for tally in constraint.tallies}
        tallies = sorted({constraint.tallies[0] for constraint in constraints} - coupled)
        groups: list[list[list[int]]] = [[] for _ in range(len(variables) + 1)]
        if len(tallies) < 2:
            return groups
        own: dict[int, list[Constraint]] = defaultdict(list)
        for constraint in constraints:
            own[constraint.tallies[0]].append(constraint)
        # Tallies are alike only while all their rules are still to be asked.
        first_asked = {tally: min(each.scope[-1] for each in own[tally]) for tally in tallies}
        colors: dict[int, Hashable] = {
            tally: tuple(sorted((isinstance(each.rule, Requirement), self._table(each)) for each in own[tally]))
            for tally in tallies
        }
        for place in reversed(range(len(variables))):
            uses: dict[int, list[Hashable]] = defaultdict(list)
            for _, gain, effects in variables[place].options:
                for tally, guard in effects:
                    uses[tally].append((gain, guard, tuple([effect for effect in effects if effect[0] != tally])))
            classes: dict[Hashable, list[int]] = defaultdict(list)
            for tally in tallies:
                classes[colors[tally], frozenset(Counter(uses[tally]).items())].append(tally)
            for color, alike in enumerate(classes.values()):
                colors.update(dict.fromkeys(alike, color))
                if len(unasked := [tally for tally in alike if first_asked[tally] >= place]) > 1:
                    groups[place].append(unasked)
        return groups

    def step(self, place: int, totals: Totals, option: Option) -> tuple[Totals, int] | None:
        """Return the totals after an option and the requirements that it obeys, or None if it breaks a restriction."""
        gain = option.gain
        if not option.effects and not self._expiring[place] and not self._closing[place]:
            return totals, gain
        after, caps = list(totals), self._encoding.caps
        for tally, guard in option.effects:
            if after[tally] < caps[tally] and (guard == UNGUARDED or not totals[guard]):
                after[tally] += 1
                if after[tally] > self._most[tally]:
                    return None
        for constraint in self._closing[place]:
            if isinstance(constraint.rule, Requirement):
                gain += constraint.is_met(after)
            elif not constraint.is_met(after):
                return None
        for tally in self._expiring[place]:
            after[tally] = 0
        return tuple(after), gain

    def _canonical(self, place: int, totals: Totals) -> Totals:
        if not self._alike[place]:
            return totals
        sorted_totals = list(totals)
        for group in self._alike[place]:
            for tally, total in zip(group, sorted([totals[tally] for tally in group]), strict=True):
                sorted_totals[tally] = total
        return tuple(sorted_totals)

    def _count(self, budget: int) -> list[dict[Totals, int]]:
        layers: list[dict[Totals, list[tuple[Totals, int, int]]]] = []
        states = {self.start: self.start}
        for place, variable in enumerate(self._encoding.variables):
            options = Counter([Option(0, gain, effects) for _, gain, effects in variable.options]).items()
            self.transitions += len(states) * len(options)
            if self.transitions > budget:
                raise TooLargeError(f"counting these moves would take more than the limit of {budget:,} steps")
            reached: dict[Totals, Totals] = {}  # each as it was reached, and as it is kept
            layer = {}
            for totals in states:
                edges = []
                for option, copies in options:
                    if step := self.step(place, totals, option):
                        after = reached.get(step[0])
                        if after is None:
                            after = reached[step[0]] = self._canonical(place + 1, step[0])
                        edges.append((after, step[1] * self._digit, copies))
                layer[totals] = edges
            layers.append(layer)
            states = {totals: totals for totals in reached.values()}
        ways = [dict.fromkeys(states, int(not self._encoding.is_contradictory))]
        while layers:
            later = ways[-1]
            ways.append(
                {
                    totals: sum([later[after] * copies << shift for after, shift, copies in edges])
                    for totals, edges in layers.pop().items()
                }
            )
        return ways[::-1]

    def ways(self, place: int, totals: Totals, least: int) -> int:
        """Return the number of ways to go on that obey at least so many more requirements."""
        digits = self._ways[place][self._canonical(place, totals)] >> max(least, 0) * self._digit
        return digits % ((1 << self._digit) - 1) if digits >> self._digit else digits

    def most_obeyed(self) -> int:
        return self._encoding.offset + max(self._ways[0][self.start].bit_length() - 1, 0) // self._digit
