"""The context in which a declaration is listed or checked."""

from collections.abc import Sequence

from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.records import EMPTY
from ..contract.rules import Rule


class DeclarationContext(Context):
    """What depends on unread text, kept in `uncertainty`, counts as illegal, or when `optimistic` as legal."""

    optimistic = False
    uncertainty = ""
    has_x = False  # whether an X was announced, since 0 also stands for none
    repeating = 0  # a bit for each slot that was given one object twice, which a bitset of targets cannot show

    def clear(self) -> None:
        """Forget every choice made within the offer. One context serves a whole listing."""
        self.modes, self.additional, self.user, self.x, self.targets = (), EMPTY, -1, 0, ()
        self.first_slot, self.candidate, self.optimistic, self.uncertainty = 0, -1, False, ""

    def passes(self, rules: Sequence[Rule]) -> bool:
        uncertainty = ""
        for rule in rules:
            try:
                if not rule.holds(self):
                    return False
            except NotUnderstoodError as error:
                uncertainty = error.text or "unread text"
        if uncertainty:
            self.uncertainty = uncertainty
            return self.optimistic
        return True
