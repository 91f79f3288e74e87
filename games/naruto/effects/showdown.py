"""Instructions that come between the result of a battle and its Damage."""

from ....model.filters import Filter
from ..events.actions import NarutoExecution
from .flow import Instruction


class AmendResult(Instruction, frozen=True):
    """The Team whose result is being replaced has another."""

    result: str

    def act(self, run: NarutoExecution) -> int:
        run.amended = self.result
        return True

    def __str__(self) -> str:
        return f"its result becomes: {self.result}"


class Spare(Instruction, frozen=True):
    objects: Filter

    def act(self, run: NarutoExecution) -> int:
        run.unhurt |= self.objects.find(run)
        return True

    def __str__(self) -> str:
        return f"[{self.objects}] receives no Damage from this battle"
