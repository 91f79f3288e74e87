"""Instructions whose effect outlasts their resolution."""

from ....model.amounts import Amount
from ....model.filters import Filter
from ....model.records import Record
from ..events.actions import NarutoExecution
from ..language.abilities import Ability
from ..language.continuous import NEGATED_TEXT, Change
from ..language.tags import ZONE_STACK
from ..state.keys import REWORDED
from .changing import keep_changes
from .flow import Instruction


class Modify(Instruction, frozen=True):
    """Change some objects. The change is kept on each of them, and ends early if that one leaves play."""

    objects: Filter
    changes: tuple[Change, ...]
    during: str

    def act(self, run: NarutoExecution) -> int:
        objects = run.affected(self.objects.find(run))
        edits = [edit for change in self.changes for edit in change.worked_out(run)]
        if NEGATED_TEXT in edits:
            objects = run.unprotected("silenced", objects)
        during = run.counted_from_now(self.during)
        records = tuple(Record(how=how, what=what, value=value, during=during) for how, what, value in edits)
        words = ", ".join(f"{how} {what} {value}".strip() for how, what, value in edits)
        for index in run.by_id(objects):
            keep_changes(run, index, records)
            run.report("change", index, f"is changed during {self.during}: {words}")
        return objects

    def __str__(self) -> str:
        return f"during {self.during}, [{self.objects}]: {', '.join(map(str, self.changes))}"


class CreateLasting(Instruction, frozen=True):
    """Leave behind a continuous effect or a delayed trigger. It will know the objects in `captures` by their names."""

    captures: tuple[tuple[str, Filter], ...]
    ability: Ability
    during: str
    x: Amount | None = None  # a number that it keeps as its X

    def act(self, run: NarutoExecution) -> int:
        captured = {name: objects.find(run) for name, objects in self.captures}
        run.create_lasting(self.ability, captured, self.during, max(self.x.evaluate(run), 0) if self.x else run.x)
        return True

    def __str__(self) -> str:
        return f"during {self.during}, {self.ability}{f', where X is {self.x}' if self.x else ''}"


class ChangeEffect(Instruction, frozen=True):
    """Give some plays on the chain another effect. They keep their targets, their user and their checks."""

    plays: Filter
    ability: Ability

    def act(self, run: NarutoExecution) -> int:
        plays = run.affected(run.having(ZONE_STACK, self.plays.find(run)))
        for index in run.by_id(plays):
            run.change(index, {REWORDED: run.citation(self.ability)})
            run.report("change", index, f'now has the effect "{self.ability.text}"')
        return plays

    def __str__(self) -> str:
        return f"change the effect of [{self.plays}] to ({self.ability})"
