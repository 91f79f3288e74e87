"""Effects: what a play does when it resolves. Games add their own verbs."""

from typing import Any

from .conditions import Condition
from .errors import NotUnderstoodError
from .expressions import Expression, walk


class Effect(Expression, frozen=True):
    def perform(self, run: Any) -> None:
        """Carry the effect out. `run` is the game's subclass of `solver.running.Run`."""
        raise NotImplementedError


class InOrder(Effect, frozen=True):
    steps: tuple[Effect, ...]

    def perform(self, run: Any) -> None:
        for step in self.steps:
            step.perform(run)

    def __str__(self) -> str:
        return "; then ".join(map(str, self.steps)) or "nothing"


class Conditional(Effect, frozen=True):
    condition: Condition
    then: Effect
    otherwise: Effect = InOrder(())

    def perform(self, run: Any) -> None:
        (self.then if self.condition.holds(run) else self.otherwise).perform(run)

    def __str__(self) -> str:
        otherwise = "" if self.otherwise == NOTHING else f", otherwise ({self.otherwise})"
        return f"if {self.condition}, ({self.then}){otherwise}"


class UnreadEffect(Effect, frozen=True):
    text: str

    def perform(self, run: Any) -> None:
        raise NotUnderstoodError(self.text)

    def __str__(self) -> str:
        return f"NOT UNDERSTOOD: {self.text}"


NOTHING = InOrder(())


def unread_effects(tree: object) -> list[str]:
    """Return the text of every effect in a tree that was not understood."""
    return [node.text for node in walk(tree) if isinstance(node, UnreadEffect)]
