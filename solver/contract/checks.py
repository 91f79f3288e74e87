"""The checks that a play must pass when it resolves."""

from msgspec import Struct

from .execution import Execution


class CheckResult(Struct, frozen=True):
    """The verdict of one check on one object. `passed` is None when it depends on unread text."""

    name: str
    subject: str
    passed: bool | None
    message: str

    def to_dict(self) -> dict[str, object]:
        return {"name": self.name, "subject": self.subject, "passed": self.passed, "message": self.message}


class Check:
    """A check on a play's user or source. The solver supplies the three checks on each target.

    Read objects only through `run.having` and `run.value`, and the rest from `run.entry`:
    the dependency graph is built from those reads.
    """

    name: str
    citation: str
    role: str  # "user" or "source": the choice that names its subject
    entry_lists: tuple[str, ...] = ()  # the lists of ids in the entry's state that it looks for its subject in

    def holds(self, run: Execution, subject: int) -> bool:
        raise NotImplementedError

    def explain(self, run: Execution, subject: int, passed: bool) -> str:
        raise NotImplementedError
