"""Effects that give a designation, and small ones on players."""

from ....model.bits import members
from ....model.edits import change_state
from ....model.filters import Filter
from ..events import actions
from ..events.execution import update
from ..events.replacements import exempt
from ..state.objects.board import board_of
from ..state.schema.keys import MANA_POOL, MARKED_MANA, MONARCH, SUSPECTED
from ..state.timeline import durations
from .cards import trust_no_mention
from .execution import MagicExecution
from .verbs import OnObjects, Verb


class Designate(OnObjects, frozen=True):
    """Gives permanents a status that is kept as a flag, such as being monstrous."""

    verb = "designate"
    flag: str
    value: bool = True

    def act(self, run: MagicExecution, objects: int) -> int:
        if not self.value:
            for index in members(objects):
                update(run, index, {self.flag: False})
            run.position = durations.refresh(run.position)
            return objects
        objects &= ~exempt(board_of(run), "suspecting", objects) if self.flag == SUSPECTED else -1
        for index in members(objects):
            update(run, index, {self.flag: True})
            actions.announce(run, self.flag, index, amount=run.x)
        return objects

    def __str__(self) -> str:
        return f"[{self.objects}] {'becomes' if self.value else 'is no longer'} {self.flag}"


class LoseMana(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        trust_no_mention(run, "unspent")
        update(run, run.actor, {MANA_POOL: None, MARKED_MANA: None})
        run.report("mana", "loses all unspent mana")

    def __str__(self) -> str:
        return "lose all unspent mana"


class BecomeMonarch(Verb, frozen=True):
    def perform(self, run: MagicExecution) -> None:
        run.position = change_state(run.position, {MONARCH: run.position.roster.ids[run.actor]})
        run.report("monarch", "becomes the monarch")
        actions.announce(run, "monarch", player=run.actor)

    def __str__(self) -> str:
        return "become the monarch"


class Announce(Verb, frozen=True):
    """Lets abilities trigger on a keyword action, once its steps are done."""

    kind: str
    subjects: Filter | None = None

    def perform(self, run: MagicExecution) -> None:
        for subject in [-1] if self.subjects is None else members(self.subjects.find(run)):
            actions.announce(run, self.kind, subject, player=run.actor)

    def __str__(self) -> str:
        return f'that counts as "{self.kind}"'
