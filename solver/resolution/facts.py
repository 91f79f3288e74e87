"""The facts that a resolution check reads, found by watching it read them."""

from functools import cache
from typing import Any, NamedTuple

from ...model.board import Board
from ...model.errors import NotUnderstoodError
from ..contract.execution import Execution
from .shapes import STAYED, TARGETABLE
from .target_checks import PendingCheck, StackChecks

UNKNOWN = "unknown"
CONSTANT = "unconditional"
_MOST_COMBINATIONS = 64
_SAME_ALL_GAME = frozenset({"roster", "everything", "label"})


class Fact(NamedTuple):
    """A derived value, such as `power(giant)`. `subjects` is None for every object.

    `kind` is "tag" or "value" (an attribute of the board), "stayed", "targetable", "entry" (a list in the stack
    entry), "position" for a check that reads the board in some other way, and so may depend on anything, or
    CONSTANT for one that asks nothing of this play.
    """

    kind: str
    attribute: str
    subjects: tuple[str, ...] | None

    def __str__(self) -> str:
        subjects = "all" if self.subjects is None else ", ".join(self.subjects)
        return "position" if self.kind == "position" else f"{self.attribute}({subjects})"

    def read(self, stack_checks: StackChecks) -> Any:
        try:
            return self._read(stack_checks)
        except NotUnderstoodError:
            return UNKNOWN

    def _read(self, stack_checks: StackChecks) -> Any:
        run = stack_checks.run
        roster = run.position.roster
        within = run.board.everything if self.subjects is None else roster.mask(self.subjects)
        if self.kind == CONSTANT:
            return True
        if self.kind == "position":
            return run.position
        if self.kind == "tag":
            return roster.names(run.having(self.attribute, within)) if within else None
        subject = (self.subjects or ("",))[0]
        if self.kind == "stayed":
            return stack_checks.stayed(subject)
        if self.kind == "entry":
            return subject in run.entry.state.get(self.attribute, ())
        if self.kind == "targetable":
            return stack_checks.holds(PendingCheck(TARGETABLE, subject, 1))
        return run.value(self.attribute, roster.index[subject]) if within else None


class _TracedBoard:
    """Stands in for a board, and notes any use of it that no fact describes."""

    def __init__(self, board: Board, facts: dict[Fact, None]) -> None:
        self._board, self._facts = board, facts

    def __getattr__(self, name: str) -> Any:
        if name not in _SAME_ALL_GAME:
            self._facts[Fact("position", "", None)] = None
        return getattr(self._board, name)


@cache
def _tracing(run_class: type[Execution]) -> type[Execution]:
    """Return a subclass of a game's Run that notes its outermost reads in `facts_read`."""

    class Tracing(run_class):  # type: ignore[misc,valid-type]
        facts_read: dict[Fact, None]
        flipped: frozenset[Fact]  # tags of single objects that are read as their opposites
        reading = False

        def _note(self, fact: Fact, read: Any, *arguments: Any) -> Any:
            if self.reading:
                return read(*arguments)
            self.facts_read[fact] = None
            self.reading = True
            try:
                return read(*arguments)
            finally:
                self.reading = False

        def having(self, tag: str, within: int) -> Any:
            board = self.position.board
            subjects = None if within == board.everything else board.roster.names(within)
            fact = Fact("tag", tag, subjects)
            found = self._note(fact, super().having, tag, within) if within else 0
            return found ^ within if fact in self.flipped and not self.reading else found

        def value(self, attribute: str, index: int) -> Any:
            fact = Fact("value", attribute, (self.position.roster.ids[index],))
            return self._note(fact, super().value, attribute, index)

        @property
        def board(self) -> Any:
            return self.position.board if self.reading else _TracedBoard(self.position.board, self.facts_read)

    return Tracing


def _trace(
    stack_checks: StackChecks, due: PendingCheck, flipped: frozenset[Fact]
) -> tuple[bool | None, dict[Fact, None]]:
    """Return a check's verdict if some facts were the other way round, and the facts that it reads then."""
    run: Any = stack_checks.run
    plain: Any = type(run)
    run.facts_read, run.flipped, run.__class__ = {}, flipped, _tracing(plain)
    try:
        return stack_checks.holds(due), run.facts_read
    except NotUnderstoodError:
        return None, run.facts_read
    finally:
        run.__class__ = plain


def _deciding(stack_checks: StackChecks, due: PendingCheck) -> dict[Fact, None]:
    """Return the facts that a check reads, less those it only passes over: the false half of a true "A or B"."""
    verdict, read = _trace(stack_checks, due, frozenset())
    kept, idle = dict(read), [frozenset[Fact]()]  # `idle` holds every combination of the facts left out
    for fact in read:
        if fact.kind == "tag" and len(fact.subjects or ()) == 1 and len(idle) < _MOST_COMBINATIONS:
            trials = [others | {fact} for others in idle]
            outcomes = (_trace(stack_checks, due, flipped) for flipped in trials)
            if verdict is not None and all(then == verdict and more.keys() <= read.keys() for then, more in outcomes):
                idle += trials
                del kept[fact]
    return kept


def facts_read(stack_checks: StackChecks, due: PendingCheck) -> list[Fact]:
    """Return the facts that decide a check in this position. While none changes, neither does its verdict."""
    if due.name in (STAYED, TARGETABLE):
        kind = due.name.partition(".")[2]
        return [Fact(kind, kind, (due.subject,))]
    facts = _deciding(stack_checks, due)
    if not due.slot:
        facts |= {Fact("entry", key, (due.subject,)): None for key in stack_checks.others[due.name].entry_lists}
    elif stack_checks.slots and stack_checks.slots[due.slot - 1].slot.couplings:
        facts |= {Fact("stayed", "stayed", (id,)): None for id in stack_checks.targets[due.slot - 1]}
    return list(facts) or [Fact(CONSTANT, CONSTANT, (due.subject,))]
