"""Who is in a band with whom, and who has blocked whom this turn."""

from .....model.bits import mask_of, members
from .....model.board import Board
from .....model.context import Context
from .....model.edits import change
from .....model.filters import Filter
from .....model.position import Position
from .....model.records import Record
from ...language.tags import ZONE_BATTLEFIELD
from ..schema.keys import BAND, BLOCKS
from . import combatants

BLOCKER, ATTACKER = "blocker", "attacker"
_EARLIER = "earlier "


class Banded(Filter, frozen=True):
    """The other creatures in a band with some creature, or in the band that it was last in."""

    mate: Filter

    def select(self, context: Context, within: int) -> int:
        mates = self.mate.find(context)
        bands = {context.value(BAND, index) for index in members(mates)} - {None}
        attackers = members(within & combatants.attackers(context.board) & ~mates)
        return mask_of(index for index in attackers if context.value(BAND, index) in bands)

    def __str__(self) -> str:
        return f"in a band with [{self.mate}]"


def _notes(board: Board) -> dict[int, dict[str, str]]:
    """Return what each creature remembers, with the blocks that are going on."""
    notes = {index: dict(piece.state[BLOCKS]) for index, piece in enumerate(board.pieces) if BLOCKS in piece.state}
    for blocker in members(combatants.blockers(board)):
        for attacker in members(combatants.blocked_by(board, blocker)):
            notes.setdefault(attacker, {})[board.roster.ids[blocker]] = BLOCKER
            notes.setdefault(blocker, {})[board.roster.ids[attacker]] = ATTACKER
    return notes


def note_blocks(position: Position, is_over: bool = False) -> Position:
    """Have each creature in a block remember the other. Once combat `is_over`, all that is of an earlier one."""
    for index, met in _notes(position.board).items():
        roles = {id: _EARLIER + role.removeprefix(_EARLIER) if is_over else role for id, role in met.items()}
        position = change(position, position.pieces[index], {BLOCKS: Record(roles)})
    return position


class MetInBlock(Filter, frozen=True):
    """The creatures that one of some `foes` has blocked, as a BLOCKER, or been blocked by, as an ATTACKER."""

    foes: Filter
    role: str
    span: str  # "turn" or "combat"

    def select(self, context: Context, within: int) -> int:
        board, notes = context.board, _notes(context.board)
        wanted = (self.role, _EARLIER + self.role)[: 1 + (self.span == "turn")]
        present = board.tags.get(ZONE_BATTLEFIELD, 0) & ~getattr(context, "stale", 0)

        def has_met(index: int, foe: int) -> bool:
            # A foe that has no note of it is a new object (400.7).
            is_the_same = not present >> foe & 1 or board.roster.ids[index] in notes.get(foe, ())
            return is_the_same and notes.get(index, {}).get(board.roster.ids[foe]) in wanted

        foes = members(self.foes.find(context))
        return mask_of(index for index in members(within) if any(has_met(index, foe) for foe in foes))

    def __str__(self) -> str:
        return f"that {'was blocked by' if self.role == BLOCKER else 'blocked'} [{self.foes}] this {self.span}"
