"""Make an attack, a block or any other move one choice at a time, as a play is declared."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from ...model.moves import Move
from ...model.position import Position
from ..analysis.builder import Chosen, Declaration, Option
from ..legality.api import Payments
from .api import apply
from .spaces import MoveSpace, Step


class MoveDeclaration(Declaration):
    """`play` is the Move once it is whole. In a space too large to count quickly, every `count` is None."""

    def __init__(self, space: MoveSpace, step: Step | Move, chosen: tuple[Chosen, ...] = ()) -> None:
        self._space, self._step, self.chosen = space, step, chosen
        counted: Any = 1
        if isinstance(step, Move):
            self.play = step  # type: ignore[assignment]
        else:
            self.step, self.subject, ways = step.name, step.subject, step.options.values()
            counted = None if None in ways else sum(each or 0 for each in ways)
        self.count = counted

    def _children(self) -> Iterator[tuple[Any, Declaration]]:
        yield from self._next.items()

    @cached_property
    def _next(self) -> Any:
        return {} if isinstance(self._step, Move) else _Following(self._space, self._step, self.chosen)

    @property
    def options(self) -> tuple[Option, ...]:
        ways: Mapping[Any, Any] = {} if isinstance(self._step, Move) else self._step.options
        return tuple([Option(value, count) for value, count in ways.items()])

    @property
    def payments(self) -> Payments:
        whole: Any = self._whole()
        return Payments(self._space.payments(whole))

    def apply(self, payment: Mapping[str, Any] | None = None) -> Position:
        return apply(self._space.position, self._whole(), payment)

    def __repr__(self) -> str:
        return f"<Declaration {self.play or f'at {self.step}'}>"


class _Following(Mapping[Any, MoveDeclaration]):
    """The declarations one step on. Each is worked out only when it is chosen, since that may take a search."""

    def __init__(self, space: MoveSpace, step: Step, chosen: tuple[Chosen, ...]) -> None:
        self._space, self._step, self._chosen = space, step, chosen

    def __getitem__(self, value: Any) -> MoveDeclaration:
        step = self._step
        if value not in step.options:
            raise KeyError(value)
        return MoveDeclaration(self._space, step.after(value), (*self._chosen, Chosen(step.name, step.subject, value)))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._step.options)

    def __len__(self) -> int:
        return len(self._step.options)
