"""Effects that give a keyword whose cost is worked out as they resolve."""

from .....model.bits import members
from .....model.errors import NotUnderstoodError
from ...state.abilities.modifications import Grant
from ...state.objects.board import board_of
from ..execution import MagicExecution
from ..permanents import Modify
from ..verbs import OnObjects


class GrantAtManaCost(OnObjects, frozen=True):
    """Cards gain a keyword for the turn. Its cost is their mana cost, and any `more`."""

    verb = "modify"

    keyword: str
    more: str = ""

    def reach(self, run: MagicExecution) -> int:
        return run.zone("graveyard")

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            form = board_of(run).characteristics[index].form
            if form.card is not None and len(form.card.faces) > 1:
                raise NotUnderstoodError(f"the {self.keyword} cost of each face of {form.name}")
            if form.cost:  # a cost that is based on no mana cost can't be paid (118.6)
                text = f"{self.keyword}—{form.cost}, {self.more}" if self.more else f"{self.keyword} {form.cost}"
                Modify(self.objects, (Grant((text,)),), "end_of_turn").act(run, 1 << index)
        return objects

    def __str__(self) -> str:
        more = self.more and f" and to {self.more}"
        return f"[{self.objects}] has {self.keyword} until end of turn, for its mana cost{more}"
