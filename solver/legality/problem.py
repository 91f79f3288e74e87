"""A source's whole declaration as one flat python-constraint problem, for users to add their own constraints to."""

from collections.abc import Mapping
from typing import Any

import constraint

from ...model.plays import Head, Play
from ...model.position import Position
from ...model.records import EMPTY, Record
from ..contract.rules import STEPS
from ..search.constraints.base import StepRule
from ..search.constraints.slots import KnownSlots, SlotRule
from ..search.csp import InOrder
from .flat_model import HEAD, Case, FlatModel, surely, values_of


class RuleConstraint(constraint.Constraint):  # type: ignore[misc]
    """One rule, over the `variables` that it reads. Where offers or modes differ in it, it reads those choices too.

    It fails as soon as the targets and shares that are chosen so far break it.
    """

    def __init__(self, model: FlatModel, name: str, by_head: Mapping[Head, Case | None]) -> None:
        cases = {head: case for head, case in by_head.items() if case is not None}
        rule = next(iter(cases.values())).rule
        self.name, self.step, self.code, self.citation = name, rule.step, rule.code, rule.citation
        self._model, self._head = model, _deciding(by_head)
        self._cases = {values_of(head, self._head): (head, case.rule) for head, case in cases.items()}
        read = {slot for case in cases.values() for slot in case.slots}
        if isinstance(rule, KnownSlots):
            fewest = min(each.slots for _, each in self._cases.values() if isinstance(each, KnownSlots))
            read = {slot for slot in model.slots if slot >= fewest}
        self._slots = sorted(read & model.slots.keys())
        self._shares = list(model.shares) if isinstance(rule, StepRule) and rule.reads_shares else []
        targets = [name for slot in self._slots for name in model.slots[slot]]
        self.variables = (*self._head, *targets, *self._shares)
        own = list(model.slots.get(rule.number, ())) if isinstance(rule, SlotRule) else []
        # The variables that may still be unassigned when it is asked.
        self._open = frozenset(self._shares or (targets if isinstance(rule, KnownSlots) else own))
        self._needed = frozenset(self.variables) - self._open
        # One of the solver's own rules is left out where the domains leave it nothing to say.
        decided = all(case.verdict for case in cases.values()) or not (targets or self._shares)
        self.idle = isinstance(rule, StepRule) and decided and all(self._holds(*it, {}) for it in self._cases.values())

    def __call__(self, variables: Any, domains: Any, assignments: Any, forwardcheck: Any = False) -> bool:
        if not self._needed <= assignments.keys():
            return True
        case = self._cases.get(tuple([assignments[name] for name in self._head]))
        return case is None or self._holds(*case, assignments)

    def _holds(self, head: Head, rule: Any, assigned: Mapping[str, Any]) -> bool:
        context, whole = self._model.context(head, assigned, self._slots), self._open <= assigned.keys()
        if self._shares:
            shares = {id: assigned[name] for name, id in self._model.shares.items() if name in assigned}
            context.shares = EMPTY.merged(shares) if whole else Record(shares)
        return surely(rule.holds if whole else rule.may_hold, context)

    def __repr__(self) -> str:
        return f"<{self.name} ({self.citation}) over {', '.join(self.variables) or 'the position alone'}>"


def _deciding(by_head: Mapping[Head, Case | None]) -> list[str]:
    """Return the variables of a head that a rule reads, and those that decide which form of the rule applies."""
    read = {name for case in by_head.values() if case for name in case.choices}
    names = [name for name in HEAD if len({getattr(head, name) for head in by_head}) > 1]
    for name in reversed([name for name in names if name not in read]):
        fewer = [other for other in names if other != name]
        seen: dict[tuple[Any, ...], Case | None] = {}
        if all(seen.setdefault(values_of(head, fewer), case) == case for head, case in by_head.items()):
            names = fewer
    return names


class Declaration(constraint.Problem):  # type: ignore[misc]
    """A problem with one solution for each play of a source. `play(solution)` gives that play.

    Its variables are `action`, `face`, `ability`, `user`, `modes`, `alternative`, `additional`, `x` and `replaces`;
    `target1` (an id or None) for a first slot that takes at most one target, or else a true or false `target1:ID`
    for each candidate, and so on for each slot; and `share:ID` where something is shared out.
    `rules` holds its constraints by name: a rule's code, followed by its slot if it has one.
    """

    def __init__(self, position: Position, source: str) -> None:
        super().__init__(InOrder())
        self._model = model = FlatModel(position, source)
        for name, values in model.domains.items():
            self.addVariable(name, list(values))
        rules = [RuleConstraint(model, name, cases) for name, cases in model.rules.items()]
        self.rules = {rule.name: rule for rule in sorted(rules, key=lambda it: STEPS.index(it.step)) if not rule.idle}
        for rule in self.rules.values():
            self.addConstraint(rule, list(rule.variables or ("action",)))  # an empty scope would mean every variable

    def play(self, solution: Mapping[str, Any]) -> Play:
        """Return the play that a solution stands for."""
        return self._model.play(solution)


def problem(position: Position, source: str) -> Declaration:
    """Return a fresh `constraint.Problem` whose solutions are the plays of one source that are surely legal."""
    return Declaration(position, source)
