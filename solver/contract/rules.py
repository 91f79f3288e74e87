"""A rule of declaration, written once. Listing, counting, checking and explaining all ask the same value."""

from typing import Any

from msgspec import Struct

from ...model.amounts import Amount
from ...model.conditions import Condition
from ...model.context import Context
from ...model.expressions import choices_read

STEPS = ("source", "user", "modes", "alternative", "x", "targets", "distribution", "cost")


class Reason(Struct, frozen=True):
    """Why a play is illegal, or why that is not known."""

    step: str
    code: str
    rule: str
    message: str

    def to_dict(self) -> dict[str, str]:
        return {"step": self.step, "code": self.code, "rule": self.rule, "message": self.message}

    def __str__(self) -> str:
        return f"{self.step}: {self.message} ({self.rule})"


class Rule:
    """One condition on a declaration. `holds` raises NotUnderstoodError when unread text could change its answer.

    Every rule may read the context's offer, modes, alternative and additional costs. `reads` says which of
    USER, X and TARGETS it may read as well. `code` is stable, and begins with the step: `source.timing`.
    """

    step: str
    code: str
    citation: str
    reads = 0

    def holds(self, context: Context) -> bool:
        raise NotImplementedError

    def explain(self, context: Context) -> str:
        """Say, naming the cause, why the rule does not hold."""
        raise NotImplementedError

    def reasons(self, context: Context) -> list[Reason]:
        """Return why the rule does not hold. Override it where the code or citation depends on the cause."""
        return [Reason(self.step, self.code, self.citation, self.explain(context))]

    def watches(self, context: Context) -> tuple[Amount, ...] | None:
        """Say what a rule that `reads` TARGETS needs to know of them here, before any is chosen.

        None: nothing, on this board. Otherwise its answer may depend only on how many targets each slot has, and
        on each slot's sum of each returned amount, evaluated with `Candidate()` as each target in turn.
        The solver then asks `holds` about one real choice of targets for each such profile.
        """
        return None

    def may_fail(self, board_flags: int) -> bool:
        """Say whether a listing must ask the rule at all, given `SpeedHints.board_flags`. This only saves time."""
        return True

    def may_watch(self, offer: Any, board_flags: int) -> bool:
        """Say whether `watches` could return anything but None for an offer, given `SpeedHints.board_flags`."""
        return True

    def falls_with_x(self, context: Context) -> bool:
        """Say whether failing at one X means failing at every greater X, so that the solver may bisect."""
        return False


class Requirement(Rule):
    """A rule that is a printed condition. It may read the user and X, but not the targets."""

    def __init__(self, step: str, code: str, citation: str, condition: Condition, text: str = "") -> None:
        self.step, self.code, self.citation = step, code, citation
        self.condition = condition
        self.text = text
        self.reads = choices_read(condition)

    def holds(self, context: Context) -> bool:
        return self.condition.holds(context)

    def explain(self, context: Context) -> str:
        card = context.board.label(context.source)
        return f'{card} says "{self.text}"' if self.text else f"{card} requires that {self.condition}"
