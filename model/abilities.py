"""What a spell or ability asks for when it is declared, and what it then does."""

from .amounts import ONE, Amount
from .conditions import Condition
from .context import Context
from .costs import Cost
from .couplings import Coupling
from .effects import NOTHING, Effect
from .expressions import Expression
from .filters import Filter


class Slot(Expression, frozen=True):
    """One use of the word "target".

    `filter` names the zone, and may read an earlier slot of the same mode that takes at most one target.
    `most` is None for any number. With `every`, all the candidates are taken. `other_than` lists earlier slots
    whose targets may not be repeated. `divides` is an amount shared out, at least 1 to each target.
    `instead` replaces the slot when its condition, which may read modes and costs, holds; a slot that exists
    only then has `least` and `most` of zero. `text` is the printed phrase, for messages.
    """

    filter: Filter
    least: Amount = ONE
    most: Amount | None = ONE
    every: bool = False
    other_than: tuple[int, ...] = ()
    couplings: tuple[Coupling, ...] = ()
    divides: Amount | None = None
    instead: "tuple[Condition, Slot] | None" = None
    text: str = ""

    def in_force(self, context: Context) -> "Slot":
        if self.instead is not None and self.instead[0].holds(context):
            return self.instead[1].in_force(context)
        return self

    def __str__(self) -> str:
        most = "any number" if self.most is None else self.most
        number = "every one" if self.every else self.least if self.least == most else f"{self.least} to {most}"
        words = [f"{number} of [{self.filter}]", *map(str, self.couplings)]
        words += [f"other than target {slot + 1}" for slot in self.other_than]
        if self.divides is not None:
            words.append(f"sharing {self.divides}")
        if self.instead is not None:
            words.append(f"or, if {self.instead[0]}, {self.instead[1]}")
        return ", ".join(words)


class Mode(Expression, frozen=True):
    """Targets and the effect on them. `cost` is added when the mode is chosen; `weight` counts toward `most`."""

    slots: tuple[Slot, ...] = ()
    effect: Effect = NOTHING
    cost: Cost = ()
    weight: int = 1
    text: str = ""


class Script(Expression, frozen=True):
    """The text of one spell or ability: a part that always applies, then the modes, if it has any.

    From `least` to `most` modes are chosen, or with `or_all` all of them. With `distinct_targets`, no two slots
    share a target.
    """

    main: Mode = Mode()
    modes: tuple[Mode, ...] = ()
    least: Amount = ONE
    most: Amount = ONE
    repeatable: bool = False
    or_all: bool = False
    distinct_targets: bool = False

    def parts(self, modes: tuple[int, ...]) -> list[tuple[Mode, int]]:
        """Return the parts in force for some modes (numbered from 1), each with the number of slots before it."""
        if not modes:
            return [(self.main, 0)]
        parts, first_slot = [], 0
        for mode in (self.main, *[self.modes[number - 1] for number in modes]):
            parts.append((mode, first_slot))
            first_slot += len(mode.slots)
        return parts
