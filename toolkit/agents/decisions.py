"""One node of the tree as a run of numbered actions."""

from collections.abc import Sequence
from typing import Any

from ..solver.analysis.move_steps import CompleteMove, MoveSteps, PartialMove, PlaySteps, SubAction
from .layout import Layout, Table
from .tree import PASS, Node
from .views import shown_at


class Decision:
    """A player's move in the making. Building it raises TooLargeError unless every move of the node fits."""

    def __init__(self, layout: Layout, node: Node, player: str, taken: Sequence[int] = ()) -> None:
        self._layout, self._node, observer = layout, node, layout.observer
        self._taken: tuple[int, ...] = ()
        answering: MoveSteps
        if node.choice is None:
            answering = PlaySteps(node.position, node.plays, (PASS,) * (PASS in node.moves), observer.words)
        else:
            answering = observer.answering(node.position, node.moves)
        needs = dict.fromkeys(answering.needs())
        offered = {pick.value for pick in needs if pick.kind == "object"}
        self.table = Table(layout, node.position, player, offered, shown_at(node))
        for pick in needs:
            layout.number(pick, self.table.rows)
        self._enter(answering.first(lambda id: self.table.rows[id]))
        for action in taken:
            self.take(action)

    def __reduce__(self) -> tuple[Any, ...]:
        """A stage holds closures, so a copy takes the same actions again."""
        return Decision, (self._layout, self._node, self.table.viewer, self._taken)

    def _enter(self, stage: PartialMove) -> None:
        actions = {self._layout.number(pick, self.table.rows): pick for pick in stage.picks}
        self.stage = stage
        self.actions: dict[int, SubAction] = dict(sorted(actions.items()))

    def take(self, action: int) -> CompleteMove | None:
        """Take one of `actions`, and return the move if that completes it."""
        following = self.stage.after(self.actions[action])
        if isinstance(following, CompleteMove):
            return following
        self._enter(following)
        self._taken += (action,)
        return None
