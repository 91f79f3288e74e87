"""Effects that give a designation, and small ones on players."""

from ....model.bits import members
from ....model.cards import Card
from ....model.edits import change_state, fresh_id
from ....model.filters import Bound, Filter
from ....model.position import Piece
from ....model.records import Record
from ..events import actions
from ..events.execution import update
from ..events.replacements import exempt
from ..language.nouns import Mention
from ..language.tags import ZONE_BATTLEFIELD
from ..state.objects import combatants
from ..state.objects.board import board_of
from ..state.schema.keys import BLOCKED, MANA_POOL, MARKED_MANA, MONARCH, PREPARED, SUSPECTED
from ..state.timeline import durations, zones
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
        objects = combatants.with_their_bands(run.board, objects) if self.flag == BLOCKED else objects  # 702.22i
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


class Prepare(OnObjects, frozen=True):
    """722.3a-c."""

    verb = "prepare"

    def pick(self, run: MagicExecution) -> int:
        return run.affected(self.objects) & run.board.tags.get(ZONE_BATTLEFIELD, 0)

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            piece, card = run.position.pieces[index], board_of(run).characteristics[index].form.card
            if card is not None and card.layout == "prepare" and PREPARED not in piece.state:
                spell = Card("magic", card.faces[1].name, card.faces[1:], inline=True)
                id, player = fresh_id(run.position, f"{piece.id}-spell"), piece.controller
                run.position = zones.create(run.position, Piece(id, spell, "exile", player, player, Record(token=True)))
                update(run, index, {PREPARED: id})
                run.tell("prepared", piece.id, f"{run.labels(1 << index)} becomes prepared.")
        return objects


class Manifested(Announce, frozen=True):
    kind: str = "manifest dread"

    def mentions(self) -> tuple[Mention, ...]:
        return (Mention(Bound("returned"), ("creature",)),)
