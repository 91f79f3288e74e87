"""Other ways to find the same plays. Each returns them in a form that `agree` can compare with ours."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import repeat
from typing import Any

import legalplay
from legalplay.model.couplings import Total
from legalplay.solver.legality.api import legal_validation
from legalplay.solver.legality.space import blocks_of
from legalplay.solver.search.variants import variant_of
from tests import reference

from .workloads import Json


def agree(peer: str, theirs: Iterable[Any], position: legalplay.Position) -> None:
    if sorted(map(reference.key, theirs)) != sorted(map(reference.key, legalplay.plays(position))):
        raise SystemExit(f"{peer} and legalplay give different plays for {position!r}")


def bare_tuples(count: int) -> list[tuple[Any, ...]]:
    """The floor: one tuple of a play's size for each play, made at C speed."""
    return list(zip(repeat(None, count), repeat(None), repeat(None)))


def flat_problems(position: legalplay.Position) -> list[legalplay.Play]:
    board = position.board
    sources = position.rulebook.sources(board, position.roster.index[position.priority])
    problems = [legalplay.problem(position, source) for source in position.roster.names(sources)]
    return [problem.play(solution) for problem in problems for solution in problem.getSolutions()]


def brute_force(position: legalplay.Position) -> list[Json]:
    return reference.legal_plays(position, most_x=10)


class CpSat:
    """One CP-SAT model for each choice of modes and X. Which of those can be paid for is given to it free."""

    def __init__(self, position: legalplay.Position) -> None:
        self.position = position
        self.by_head = defaultdict(list)
        for block in blocks_of(legalplay.plays(position)):
            self.by_head[block.head].append(block)
        self.contexts = {head: legal_validation(position, it[0].nth(0))[0].context for head, it in self.by_head.items()}

    def __call__(self) -> list[legalplay.Play]:
        return [play for head in self.by_head for play in self._solve(head)]

    def _solve(self, head: Any) -> list[legalplay.Play]:
        from ortools.sat.python import cp_model

        model, blocks, context = cp_model.CpModel(), self.by_head[head], self.contexts[head]
        variant = variant_of(self.position.rulebook, context.offer, head.modes, head.additional)
        slots = [(rules.slot, rules.first) for rules in variant.slots]
        supports = zip(*[block.selection.support() for block in blocks], strict=True)
        chosen = [{id: model.new_bool_var("") for id in sorted(set().union(*ids))} for ids in supports]
        counts = [model.new_int_var(0, len(slot), "") for slot in chosen]
        if counts:
            model.add_allowed_assignments(counts, sorted({block.selection.counts for block in blocks}))
        for (slot, first), picks, count in zip(slots, chosen, counts, strict=True):
            model.add(sum(picks.values()) == count)
            for other in slot.other_than:
                for id in picks.keys() & chosen[first + other].keys():
                    model.add(picks[id] + chosen[first + other][id] <= 1)
            for total in (each for each in slot.couplings if isinstance(each, Total)):
                values = [context.value(total.attribute, self.position.roster.index[id]) for id in picks]
                model.add(cp_model.LinearExpr.weighted_sum([*picks.values()], values) <= total.limit.evaluate(context))
        divided, total = next(((b.divided, b.total) for b in blocks if b.divided is not None), (None, 0))
        shares = {} if divided is None else {id: model.new_int_var(0, total, "") for id in chosen[divided]}
        for id, share in shares.items():
            model.add(share >= chosen[divided][id])
            model.add(share <= total * chosen[divided][id])
            model.add(sum(shares.values()) == total).only_enforce_if(chosen[divided][id])
        found = []

        class Collector(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                targets = tuple(tuple(id for id, pick in picks.items() if self.value(pick)) for picks in chosen)
                amounts = tuple(self.value(shares[id]) for id in targets[divided]) if shares else ()
                found.append(legalplay.Play.of(head, targets, (divided, amounts) if amounts else None))

        solver = cp_model.CpSolver()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        solver.solve(model, Collector())
        return found
