"""Every legal declaration of attackers or of blockers."""

import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from ....model import moves
from ....model.bits import members
from ....model.costs import Payment
from ....model.errors import NotUnderstoodError, TooLargeError
from ....model.moves import Move
from ....model.position import Position
from ...contract.rules import Reason
from ..spaces import DamageCheck, MoveSpace, Step
from . import search
from .counting import Counts, Totals
from .encoding import Encoding, Option
from .legality import Pairs
from .rules import Named, Restriction, Statement

BUDGET = 1_000_000  # transitions of the dynamic programme, past which `count` raises TooLargeError
QUICK_BUDGET = 30_000  # past which a question that needs no count is put to the search
_MOST_NEIGHBOURS = 2000
_REQUIREMENTS_NAMED = 3


class CombatSpace(MoveSpace):
    """Moves are ordered creature by creature, by id: first staying out of it, then each target by id.

    Creatures that may block several attackers come before the others, with one choice for each attacker.
    """

    def __init__(self, position: Position, statement: Statement) -> None:
        super().__init__(position, statement.player)
        self.statement = statement
        self._pairs = Pairs(position.board, statement)
        self.steps = (self._pairs.step, "requirements", "cost")
        self._unread_cost: dict[str, str] = {}

    # The problem

    @property
    def unknown(self) -> Mapping[str, str]:
        if self.statement.cost is not None:
            self._quick_counts  # noqa: B018 - only asking the cost shows whether unread text bears on it
        return {text.source: text.text for text in self._pairs.unread} | self._unread_cost

    @property
    def is_lower_bound(self) -> bool:
        """Text that forbids or allows a pair also changes how many requirements can be obeyed."""
        return not any(text.might_require or self.statement.requirements for text in self._pairs.unread)

    @property
    def allowed(self) -> Named:
        """What each creature could name if only the rules on single creatures counted."""
        return self._pairs.allowed

    def _encode(self, cost: Restriction | None) -> Encoding:
        pairs, statement = self._pairs, self.statement
        allowed = pairs.certain if self.is_lower_bound else pairs.allowed
        rules = [*pairs.restrictions, *([cost] if cost else []), *statement.requirements]
        return Encoding(self.position.roster, allowed, statement.capacity, rules, statement.cost is None)

    @cached_property
    def _encoding(self) -> Encoding:
        return self._encode(self.statement.cost and self._surely(self.statement.cost.payable))

    def _surely(self, rule: Restriction) -> Restriction:
        """Return a rule that is asked once for any totals, and fails where its answer is unknown."""
        answers: dict[Totals, bool] = {}

        def test(*totals: int) -> bool:
            if totals not in answers:
                try:
                    answers[totals] = rule.test(*totals)
                except NotUnderstoodError as error:
                    answers[totals], self._unread_cost[self.player] = False, error.text
            return answers[totals]

        return Restriction(rule.code, rule.citation, rule.message, rule.tallies, test, rule.cap)

    @cached_property
    def _quick_counts(self) -> Counts | None:
        with suppress(TooLargeError):
            return Counts(self._encoding, QUICK_BUDGET)
        return None

    @cached_property
    def _counts(self) -> Counts:
        return self._quick_counts or Counts(self._encoding, BUDGET)

    @cached_property
    def most_obeyed(self) -> int:
        """The most requirements that a declaration with no cost to pay can obey."""
        cost = self.statement.cost
        if not self.statement.requirements:
            return 0
        if cost is None and self._quick_counts:
            return self._quick_counts.most_obeyed()
        encoding = self._encode(cost.free) if cost else self._encoding
        for budget in (QUICK_BUDGET, BUDGET):
            with suppress(TooLargeError):
                return Counts(encoding, budget).most_obeyed()
            with suppress(TooLargeError):
                return search.most_obeyed(encoding)
        raise TooLargeError("it would take too long to find how many requirements can be obeyed")

    # The tree of steps

    def first_step(self) -> Step | Move:
        if self._quick_counts is None:
            return self._searched(())
        return self._counted(self._quick_counts)

    def is_quick(self) -> bool:
        return self._quick_counts is not None

    def counted_step(self) -> Step | Move:
        return self._counted(self._counts)

    def _counted(self, counts: Counts) -> Step | Move:
        least = self.most_obeyed - self._encoding.offset
        if not counts.ways(0, counts.start, least):
            return Step(self._pairs.step, None, {}, lambda _: self._move({}))
        return self._counted_from(counts, (), counts.start, least)

    def _counted_from(self, counts: Counts, taken: tuple[int, ...], totals: Totals, least: int) -> Step | Move:
        place, variables = len(taken), self._encoding.variables
        if place == len(variables):
            return self._move(self._encoding.named(taken))
        options: dict[Hashable, int | None] = {}
        following = {}
        for option in variables[place].options:
            step = counts.step(place, totals, option)
            if step and (ways := counts.ways(place + 1, step[0], least - step[1])):
                value = self._id(option.target)
                options[value], following[value] = ways, ((*taken, option.target), step[0], least - step[1])
        return self._step(place, options, lambda value: self._counted_from(counts, *following[value]))

    def _searched(self, taken: tuple[Option, ...]) -> Step | Move:
        encoding, place = self._encoding, len(taken)
        if place == len(encoding.variables):
            return self._move(encoding.named([option.target for option in taken]))
        following = {
            self._id(option.target): (*taken, option)
            for option in encoding.variables[place].options
            if search.solve(encoding, (*taken, option), self.most_obeyed) is not None
        }
        return self._step(place, dict.fromkeys(following), lambda value: self._searched(following[value]))

    def _step(self, place: int, options: Mapping[Hashable, int | None], after: Callable[[Any], Step | Move]) -> Step:
        return Step(self._pairs.step, self._id(1 << self._encoding.variables[place].creature), options, after)

    def _id(self, bit: int) -> str | None:
        return self.position.roster.ids[bit.bit_length() - 1] if bit else None

    def _move(self, named: Named) -> Move:
        ids, names = self.position.roster.ids, self.position.roster.names
        if self.statement.action == "attack":
            return moves.attack({ids[creature]: names(targets)[0] for creature, targets in named.items() if targets})
        return moves.block({ids[creature]: names(targets) for creature, targets in named.items()})

    def _named(self, move: Move) -> dict[int, int]:
        roster = self.position.roster
        named = {id: (other,) for id, other in move.attackers.items()} | move.blockers
        return {roster.index[id]: roster.mask(named[id]) for id in sorted(named)}

    def answer(self, move: Move, step: Step, taken: Sequence[Hashable]) -> Hashable:
        others = move.blockers.get(step.subject or "") or (move.attackers.get(step.subject or "", ""),)
        return self._id(self.position.roster.mask(others) & self._encoding.variables[len(taken)].targets)

    def __contains__(self, given: object) -> bool:
        move = self.read(given)
        if move is None or move.action != self.statement.action:
            return False
        return bool(self.check(move)) if self.is_lower_bound else super().__contains__(move)

    def random_move(self, rng: random.Random) -> Move:
        if self._quick_counts is None and (options := search.solve(self._encoding, (), self.most_obeyed, rng)):
            return self._move(self._encoding.named([option.target for option in options]))
        return self.sample(rng)

    # One move

    def reasons(self, move: Move) -> Sequence[Reason]:
        statement, pairs, named = self.statement, self._pairs, self._named(move)
        reasons = list(pairs.reasons(named))
        for id, others in move.blockers.items():
            if len(set(others)) < len(others):
                message = f"{id} is set to block one attacker twice"
                reasons.append(Reason(pairs.step, f"{pairs.step}.repeated", statement.citation, message))
        if self._unread_about(named):
            return list(dict.fromkeys(reasons))
        reasons += [rule.as_reason() for rule in statement.restrictions if not rule.is_met(named)]
        with suppress(TooLargeError):
            reasons += self._requirement_reasons(named) if self.is_lower_bound else ()
        with suppress(NotUnderstoodError):
            if statement.cost is not None and not statement.cost.payable.is_met(named):
                reasons.append(statement.cost.payable.as_reason())
        return list(dict.fromkeys(reasons))

    def _requirement_reasons(self, named: Named) -> list[Reason]:
        unmet = [rule for rule in self.statement.requirements if not rule.is_met(named)]
        obeyed = len(self.statement.requirements) - len(unmet)
        if not unmet or obeyed >= self.most_obeyed:
            return []
        better = self.nearest(self._move(named)) if self._quick_counts else None
        unmet = [rule for rule in unmet if better and rule.is_met(self._named(better))] or unmet
        examples = "; ".join(list(dict.fromkeys(rule.message for rule in unmet))[:_REQUIREMENTS_NAMED])
        message = f"{examples}: this obeys {obeyed} of the requirements, and {self.most_obeyed} can be obeyed"
        return [Reason("requirements", unmet[0].code, unmet[0].citation, message)]

    def _unread_about(self, named: Named) -> list[str]:
        return [
            text.text
            for text in self._pairs.unread
            if any(text.creatures >> creature & 1 and text.targets & targets for creature, targets in named.items())
        ]

    def uncertainties(self, move: Move) -> Sequence[Reason]:
        statement, named, step = self.statement, self._named(move), self._pairs.step
        found = [(step, f"not understood: {text}") for text in self._unread_about(named)]
        if not found and not self.is_lower_bound:
            found = [("requirements", f"not understood: {text.text}") for text in self._pairs.unread]
        try:
            if not found and not all(rule.is_met(named) for rule in statement.requirements):
                self.most_obeyed  # noqa: B018
            if not found and statement.cost is not None:
                statement.cost.payable.is_met(named)
        except TooLargeError as error:
            found = [("requirements", str(error))]
        except NotUnderstoodError as error:
            found = [("cost", f"not understood: {error.text}")]
        return [Reason(step, f"{step}.unknown", statement.citation, message) for step, message in dict.fromkeys(found)]

    def nearest(self, move: Move) -> Move | None:
        """Prefer a legal move that differs in one creature's choice."""
        named = self._named(move)
        for _, other in zip(range(_MOST_NEIGHBOURS), self._neighbours(named), strict=False):
            if self._is_legal(other):
                return self._move(other)
        return super().nearest(move)

    def _neighbours(self, named: Named) -> Iterator[dict[int, int]]:
        allowed, ids = self._pairs.allowed, self.position.roster.ids
        yield from ({other: named[other] for other in named if other != creature} for creature in named)
        for creature in sorted(allowed, key=ids.__getitem__):
            for target in sorted(members(allowed[creature]), key=ids.__getitem__):
                yield {**named, creature: 1 << target}

    def _is_legal(self, named: Named) -> bool:
        statement, pairs = self.statement, self._pairs
        for creature, targets in named.items():
            too_many = targets.bit_count() > statement.capacity.get(creature, 1)
            if too_many or targets & (~pairs.allowed.get(creature, 0) | pairs.uncertain(creature)):
                return False
        costs = [self._surely(statement.cost.payable)] if statement.cost else []
        if not all(rule.is_met(named) for rule in (*statement.restrictions, *costs)):
            return False
        return sum(rule.is_met(named) for rule in statement.requirements) >= self.most_obeyed

    def payments(self, move: Move) -> Iterator[Payment]:
        cost = self.statement.cost
        return super().payments(move) if cost is None else cost.payments(self._named(move))

    def damage_checks(self, move: Move) -> Iterable[DamageCheck]:
        checks = self.statement.damage_checks
        return () if checks is None else checks(move)
