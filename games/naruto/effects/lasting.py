"""Instructions whose effect outlasts their resolution."""

from ....model.amounts import Amount, Stat
from ....model.expressions import rewrite, walk
from ....model.filters import Filter
from ....model.records import Record
from ..events.actions import NarutoExecution
from ..language.abilities import Ability
from ..language.continuous import NEGATED_TEXT, Change
from ..language.filters import Among, Noting
from ..language.tags import ZONE_STACK
from ..state.keys import REWORDED
from .changing import keep_changes
from .choosing import Pick
from .flow import Instruction


def own_values(objects: Filter, changes: tuple[Change, ...]) -> list[Stat]:
    """Return the printed values that some changes read from the very cards that they change: each has its own."""
    stats = [node for node in walk(changes) if isinstance(node, Stat) and node.attribute.startswith("printed_")]
    return [one for one in stats if one.operation == "sum" and _unnamed(one.of) == _unnamed(objects)]


def _unnamed(objects: Filter) -> Filter:
    return objects.part if isinstance(objects, Noting) else objects


def _with(changes: tuple[Change, ...], phrase: Filter, cards: Filter) -> tuple[Change, ...]:
    return rewrite(changes, lambda node: cards if node == phrase else node)


class Modify(Instruction, frozen=True):
    """Change some objects. The change is kept on each of them, and ends early if that one leaves play."""

    objects: Filter
    changes: tuple[Change, ...]
    during: str

    def act(self, run: NarutoExecution) -> int:
        objects = run.affected(self.objects.find(run))
        changes = self.changes
        # The X of "+X/+X" is chosen once.
        for pick in dict.fromkeys(node for node in walk(changes) if isinstance(node, Pick)):
            changes = _with(changes, pick, Among(pick.find(run)))
        own = own_values(self.objects, changes)
        if not own:
            return self._change(run, objects, changes)
        changed = 0
        for index in run.by_id(objects):
            changed |= self._change(run, 1 << index, _with(changes, own[0].of, Among(1 << index)))
        return changed

    def _change(self, run: NarutoExecution, objects: int, changes: tuple[Change, ...]) -> int:
        edits = [edit for change in changes for edit in change.worked_out(run)]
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
