"""Solve a constraint problem with python-constraint, and remember the solutions by the problem's shape.

A constraint names the variables that it is `given` and those that it `limits`. As the search reaches a constraint, it
asks the board which values are then allowed. The search is deterministic, so the answers that it got are the problem's
shape: a later problem that gives the same answers to the same questions has the same solutions, and needs no search.

Each search builds a fresh Problem and uses none of the library's arithmetic constraints, which lose solutions.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import constraint

from ...model.caches import Cache

Values = tuple[Any, ...]
NOTHING = "nothing"  # a variable of every problem, whose one value is None
Solutions = Sequence[tuple[Values, Sequence[Values]]]


class Constraint(NamedTuple):
    """`allowed(board, *given values)` returns a hashable container of the values that `limits` may take.

    Several limited variables are tested as one tuple. With none, the answer is whether the constraint holds.
    The first constraint to limit a variable gives its domain, so it must limit no other, be given only earlier
    variables, and return a sequence.
    """

    allowed: Callable[..., Any]
    given: tuple[str, ...]
    limits: tuple[str, ...] = ()


class Model:
    """Constraints, whose variables are chosen in the order in which they are first limited.

    Solutions are sorted, and grouped by the values of the `keys`.
    """

    def __init__(self, constraints: Sequence[Constraint], keys: Sequence[str] = ()) -> None:
        self.constraints = constraints
        self.keys = keys
        self.variables = list(dict.fromkeys(name for each in constraints for name in each.limits))


class InOrder(constraint.OptimizedBacktrackingSolver):  # type: ignore[misc]
    """Chooses variables in the order in which they were added, as a player does."""

    def __init__(self) -> None:
        super().__init__(forwardcheck=False)

    def getSortedVariables(self, domains: dict[str, Any], vconstraints: object) -> list[str]:
        return list(domains)


class _Question:
    """A node of the decision tree that past searches have made. A leaf asks nothing, and has the solutions."""

    __slots__ = ("allowed", "solutions", "values")

    def __init__(self, allowed: Callable[..., Any] | None, values: Values, solutions: Solutions = ()) -> None:
        self.allowed, self.values, self.solutions = allowed, values, solutions


_NEXT: Cache[object, _Question] = Cache(32_768)  # by a model, or by a question and its answer


def solve(model: Model, board: Any) -> Solutions:
    """Return each combination of the keys' values, with the values of the other variables that go with it."""
    answers = []
    question = _NEXT.get(model)
    while question is not None:
        allowed = question.allowed
        if allowed is None:
            return question.solutions
        answer = allowed(board, *question.values)
        answers.append(answer)
        question = _NEXT.get((question, answer))
    asked: dict[tuple[Callable[..., Any], Values], Any] = {}

    def ask(allowed: Callable[..., Any], values: Values) -> Any:
        key = allowed, values
        if key not in asked:
            asked[key] = answers[len(asked)] if len(asked) < len(answers) else allowed(board, *values)
        return asked[key]

    solutions = _search(model, ask)
    edge: object = model
    for (allowed, values), answer in asked.items():
        edge = _NEXT.get(edge) or _NEXT.store(edge, _Question(allowed, values)), answer
    _NEXT.store(edge, _Question(None, (), solutions))
    return solutions


class _Limit(constraint.Constraint):  # type: ignore[misc]
    def __init__(self, source: Constraint, ask: Callable[..., Any]) -> None:
        self._source, self._ask = source, ask

    def preProcess(self, *_: object) -> None:
        """Nothing can be asked before the search has filled in the domains."""

    def _allowed(self, assignments: dict[str, Any]) -> Any:
        return self._ask(self._source.allowed, tuple([assignments[name] for name in self._source.given]))

    def __call__(self, variables: Any, domains: Any, assignments: dict[str, Any], forwardcheck: Any = None) -> bool:
        limits = self._source.limits
        if not limits:
            return bool(self._allowed(assignments))
        value = assignments[limits[0]] if len(limits) == 1 else tuple([assignments[name] for name in limits])
        return value in self._allowed(assignments)


class _Domain(_Limit):
    """Fills in the domain of the variable that is chosen next."""

    def __call__(self, variables: Any, domains: Any, assignments: dict[str, Any], forwardcheck: Any = None) -> bool:
        values = self._allowed(assignments)
        domains[self._source.limits[0]][:] = reversed(values)  # the solver tries the last value first
        return bool(values)


def _search(model: Model, ask: Callable[..., Any]) -> Solutions:
    order = [NOTHING, *model.variables]
    problem = constraint.Problem(InOrder())
    problem.addVariables(order, [None])
    domains: dict[str, Constraint] = {}
    for each in model.constraints:
        if not each.limits or domains.setdefault(each.limits[0], each) is not each:
            problem.addConstraint(_Limit(each, ask), [max(each.given + each.limits, key=order.index)])
    for before, name in zip(order, model.variables, strict=False):
        problem.addConstraint(_Domain(domains[name], ask), [before])
    others = [name for name in model.variables if name not in model.keys]
    groups: dict[Values, list[Values]] = defaultdict(list)
    for found in problem.getSolutions():
        groups[tuple([found.get(name) for name in model.keys])].append(tuple([found[name] for name in others]))
    return [(key, tuple(sorted(groups[key]))) for key in sorted(groups)]
