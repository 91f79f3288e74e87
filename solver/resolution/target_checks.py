"""The three checks on each target, and the list of every check that a stack entry must pass."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ...model.abilities import Script
from ...model.couplings import WholeGroup
from ...model.errors import NotUnderstoodError
from ...model.plays import Targets
from ..contract.checks import Check, CheckResult
from ..contract.execution import Execution
from ..contract.game import Game
from ..search.variants import SlotInMode
from .shapes import MATCHES, STAYED, TARGETABLE, Shape, checks_of


class PendingCheck(Struct, frozen=True):
    """One check on one object. `slot` counts from 1, and is 0 for a check on the user or source."""

    name: str
    subject: str
    slot: int = 0


@lru_cache(maxsize=1024)
def _target_checks(checks: tuple[tuple[str, int, str], ...], targets: Targets) -> tuple[PendingCheck, ...]:
    return tuple([PendingCheck(name, id, slot) for name, slot, _ in checks if slot for id in targets[slot - 1]])


class StackChecks:
    """The checks on one stack entry in one position. `script` is None if its text was not understood."""

    def __init__(self, game: Game, run: Execution) -> None:
        self.game, self.run = game, run
        self.unread = ""
        self.script: Script | None = None
        self.slots: list[SlotInMode] = []
        state = run.entry.state
        self.targets: Targets = state.get("targets", ())
        self.departed: Sequence[str] = state.get("departed", ())
        try:
            script = game.script_of(run)
            parts = script.parts(run.modes)
            self.slots = [SlotInMode(slot.in_force(run), first) for mode, first in parts for slot in mode.slots]
            if any(self.targets[len(self.slots) :]):
                raise NotUnderstoodError(f"what the targets of {run.entry.id} are for")
            self.script = script
        except NotUnderstoodError as error:
            self.unread = error.text
        run.targets += (0,) * (len(self.slots) - len(run.targets))
        self.others: dict[str, Check] = {}
        for check in game.checks(run):
            self.others[check.name] = check

    def shape(self) -> Shape:
        state = self.run.entry.state
        roles = tuple([(check.name, check.role) for check in self.others.values()]) if self.others else ()
        return Shape(len(self.targets), roles, "user" in state, "modes" in state, "distribution" in state)

    def subject(self, role: str) -> str:
        entry = self.run.entry
        id: str = entry.state.get(role) or entry.state.get("source", entry.id)
        return id

    def due(self) -> Sequence[PendingCheck]:
        """Return the checks that apply, as the graph of the entry's shape orders them: those on targets first."""
        checks = checks_of(self.shape())
        due = _target_checks(checks, self.targets)
        if self.others:
            due += tuple([PendingCheck(name, self.subject(role)) for name, slot, role in checks if not slot])
        return due

    def stayed(self, subject: str) -> bool:
        return subject not in self.departed and subject in self.run.position.roster.index

    def holds(self, due: PendingCheck) -> bool:
        if due.name == STAYED:
            return self.stayed(due.subject)
        run = self.run
        index = run.position.roster.index.get(due.subject, -1)
        if not due.slot:
            return self.others[due.name].holds(run, index)
        if index < 0:
            return due.name == TARGETABLE
        if due.name == TARGETABLE:
            return bool(self.game.targetable(run, 1 << index))
        return self._matches(due, index)

    def _matches(self, due: PendingCheck, index: int) -> bool:
        run = self.run
        if self.script is None:
            raise NotUnderstoodError(self.unread)
        slot, run.first_slot = self.slots[due.slot - 1]
        try:
            if not slot.filter.select(run, 1 << index):
                return False
            if not slot.couplings:
                return True
            together = run.position.roster.mask(tuple(filter(self.stayed, self.targets[due.slot - 1])))
            # A group that has lost or gained a member is still the group that was targeted.
            return all(isinstance(c, WholeGroup) or c.holds(run, together, together) for c in slot.couplings)
        finally:
            run.first_slot = 0

    def final(self, outcome: str) -> str:
        """Return what comes of the outcome that the checks give."""
        return "partial" if outcome == "failed" and self.game.outlasts_targets(self.run) else outcome

    def result(self, due: PendingCheck) -> CheckResult:
        try:
            passed = self.holds(due)
        except NotUnderstoodError as error:
            return CheckResult(due.name, due.subject, None, f"not understood: {error.text}")
        return CheckResult(due.name, due.subject, passed, self._explain(due, passed))

    def _explain(self, due: PendingCheck, passed: bool) -> str:
        run = self.run
        index = run.position.roster.index.get(due.subject, -1)
        if not due.slot:
            return self.others[due.name].explain(run, index, passed)
        name = due.subject if index < 0 else run.board.label(index)
        if due.name == MATCHES:
            slot = self.slots[due.slot - 1].slot if self.slots else None
            phrase = f'"{slot.text or slot.filter}"' if slot else "the description"
            return f"{name} {'still fits' if passed else 'no longer fits'} {phrase}"
        if due.name == STAYED:
            return f"{name} {'is still' if passed else 'has left'} where it was targeted"
        return f"nothing forbids targeting {name}" if passed else self.game.why_untargetable(run, index).message


def outcome_of(results: Sequence[tuple[PendingCheck, CheckResult]]) -> tuple[str, set[tuple[int, str]]]:
    """Return what the checks make of a play, and its illegal targets as (slot, id)."""
    for _, result in results:
        if not result.passed:
            break
    else:
        return "resolved", set()
    targets = {(due.slot, due.subject) for due, _ in results if due.slot}
    illegal = {(due.slot, due.subject) for due, result in results if due.slot and result.passed is False}
    if (targets and illegal == targets) or any(r.passed is False and not due.slot for due, r in results):
        return "failed", illegal
    if any(result.passed is None and (due.slot, due.subject) not in illegal for due, result in results):
        return "unknown", illegal
    return "partial", illegal
