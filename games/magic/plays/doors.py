"""Effects that lock and unlock the doors of Rooms (709.5)."""

from ....model.bits import mask_of, members
from ....model.errors import NotUnderstoodError
from ....solver.contract.execution import Listed
from ..effects.execution import MagicExecution
from ..effects.verbs import OnObjects
from ..events.triggers.announcements import doors_opened
from ..events.triggers.triggering import emit, has_listeners
from ..language.tags import SUBTYPE_ROOM
from ..state.abilities.trigger_conditions import GameEvent
from ..state.objects.board import board_of
from ..state.schema.keys import UNLOCKED
from ..state.timeline.zones import turn_over


class TurnKey(OnObjects, frozen=True):
    """Unlock a door of a Room. If it `may_lock`, an unlocked door can be chosen, and is locked."""

    verb = "unlock"
    may_lock: bool = False

    def reach(self, run: MagicExecution) -> int:
        rooms = run.having(SUBTYPE_ROOM, run.zone("battlefield"))
        return mask_of(index for index in members(rooms) if self._doors(run, index))

    def _doors(self, run: MagicExecution, index: int) -> list[str]:
        piece, card = run.position.pieces[index], board_of(run).characteristics[index].form.card
        if card != piece.card:
            raise NotUnderstoodError("the doors of a copy of a Room")
        doors = [face.name for face in card.faces] if card and card.layout == "split" else []
        return [door for door in doors if self.may_lock or door not in piece.state.get(UNLOCKED, ())]

    def act(self, run: MagicExecution, objects: int) -> int:
        for index in members(objects):
            piece = run.position.pieces[index]
            door = run.choose(run.actor, "door", "Choose a door", Listed(self._doors(run, index)))
            doors = tuple(sorted({*piece.state.get(UNLOCKED, ())} ^ {door}))
            run.position = turn_over(run.position, piece, {UNLOCKED: doors})
            run.report("door", f"{'unlocks' if door in doors else 'locks'} {door}")
            if door in doors and has_listeners(board_of(run), "unlock"):
                notes = doors_opened(piece.state, run.position.pieces[index].state)
                emit(run, [GameEvent("unlock", index, run.actor, notes=notes)])
        return objects

    def __str__(self) -> str:
        return f"{'lock or ' * self.may_lock}unlock a door of [{self.objects}]"
