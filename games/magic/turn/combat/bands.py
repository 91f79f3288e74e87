"""Banding: forming bands, blocking one, and who then assigns combat damage (702.22)."""

from itertools import combinations

from .....model.bits import mask_of, members
from .....model.errors import NotUnderstoodError
from .....solver.contract.execution import Execution, Listed
from ...events.execution import by_id, narrate, update
from ...language.abilities import BANDS_WITH_OTHER
from ...state.objects.board import MagicBoard, board_of
from ...state.schema.keys import ATTACKING, BAND

_BANDING, _BANDS_WITH_OTHER = "keyword:banding", f"keyword:{BANDS_WITH_OTHER}"
_MOST_BANDS_LISTED = 20_000


def form_bands(run: Execution, attackers: int) -> None:
    """Ask of each attacker in turn which of the later ones join it. By default none does (508.1e)."""
    board = board_of(run)
    if not attackers & (board.tags.get(_BANDING, 0) | board.tags.get(_BANDS_WITH_OTHER, 0)):
        return
    free, number = attackers, 0
    for index in by_id(run.position, attackers):
        if not free >> index & 1:
            continue
        defender = board.pieces[index].state[ATTACKING]
        alike = mask_of(each for each in members(free) if board.pieces[each].state[ATTACKING] == defender)
        free ^= 1 << index
        options = sorted(map(board.roster.names, _companies(board, index, alike)), key=lambda ids: (len(ids), ids))
        prompt = f"Choose the creatures that form a band with {board.label(index)}"
        if others := board.roster.mask(run.choose(board.active, "band", prompt, Listed(options))):
            free, number = free & ~others, number + 1
            for member in members(others | 1 << index):
                update(run, member, {BAND: number})
            narrate(run, "bands", index, f"forms a band with {' and '.join(map(board.label, members(others)))}")


def _companies(board: MagicBoard, first: int, among: int) -> set[int]:
    """Return each set of others with which a creature could be in a band (702.22c)."""
    own, banders, found = 1 << first, board.having(_BANDING, among), {0}
    strangers = [0, *[1 << index for index in members(among & ~banders)]] if banders & own else [0]
    found.update(some | one for some in _subsets(banders & ~own, len(strangers)) for one in strangers)
    for holder, kin in _kindreds(board, among):
        if kin & own:
            found.update((some | holder) & ~own for some in _subsets(kin & ~own & ~holder, 1))
    return found


def _subsets(objects: int, times: int) -> list[int]:
    if times << objects.bit_count() > _MOST_BANDS_LISTED:
        raise NotUnderstoodError(f"a choice among more than {_MOST_BANDS_LISTED:,} bands")
    indexes = members(objects)
    return [mask_of(some) for size in range(len(indexes) + 1) for some in combinations(indexes, size)]


def _kindreds(board: MagicBoard, among: int) -> list[tuple[int, int]]:
    """Return each creature that bands with others of a kind and is of that kind, with all those of the kind."""
    found = [
        (1 << index, keyword.quality.select(board.standpoint(index), among))
        for index in members(board.having(_BANDS_WITH_OTHER, among))
        for keyword in board.characteristics[index].keywords(BANDS_WITH_OTHER)
        if keyword.quality is not None
    ]
    return [(holder, kin) for holder, kin in found if holder & kin]


def shares_out_damage(board: MagicBoard, foes: int) -> bool:
    """Say whether the side of some creatures assigns the damage of the one that they all fight (702.22j-k)."""
    return bool(board.having(_BANDING, foes)) or any(kin != holder for holder, kin in _kindreds(board, foes))
