"""The combat damage steps (510): who strikes in each, the assigning of damage, and its dealing."""

from collections.abc import Mapping, Sequence
from itertools import compress
from operator import is_not

from msgspec.structs import replace

from .....model.bits import mask_of, members
from .....model.edits import change_state
from .....model.position import Piece
from .....model.records import EMPTY, Record
from .....solver.contract.execution import Execution
from ...events.damage import DamageEvent, dealt_damage, game_event
from ...events.execution import note_each, update
from ...events.players.dungeons import contest_initiative
from ...events.status import add_counters
from ...events.triggers.triggering import trigger_inherent
from ...language.tags import STATE_COMMANDER
from ...state.objects import combatants
from ...state.objects.board import MagicBoard, board_of
from ...state.schema.keys import ASSIGNED, COMMANDER_DAMAGE, DAMAGE_STEP, INITIATIVE, MONARCH, PENDING, STRUCK_FIRST
from . import ring
from .assignment import AssignmentSpace, Dealer, dealers

FIRST, SECOND = "first", "second"
_FEW_DEALERS = 4
_WHO_ASSIGNS = {PENDING: None, "priority": None}
_USURPING = "Whenever a creature deals combat damage to you, the active player becomes the monarch."  # 724.2


def _in_combat(board: MagicBoard) -> int:
    return combatants.attackers(board) | combatants.blockers(board)


def start_step(run: Execution) -> None:
    """Settle which of the two steps this is, and who strikes first (510.4)."""
    board = board_of(run)
    if board.state.get(DAMAGE_STEP) == FIRST:
        run.position = change_state(run.position, {DAMAGE_STEP: SECOND})
        return
    fighting = _in_combat(board)
    quick = board.having("keyword:first strike", fighting) | board.having("keyword:double strike", fighting)
    for index in members(quick | board.tags.get("state:struck_first", 0)):
        update(run, index, {STRUCK_FIRST: bool(quick >> index & 1)})
    if quick or DAMAGE_STEP in board.state:
        run.position = change_state(run.position, {DAMAGE_STEP: quick and FIRST})


def dealers_now(board: MagicBoard) -> list[Dealer]:
    """They are kept from one assignment to the next, or many attackers would take time as their square."""
    earlier, found = board.carried.get(Dealer, (None, None))
    if earlier is None or not _differ_only_in_assignments(earlier, board):
        found = _dealers(board)
    board.carried[Dealer] = (board.pieces, board.state) if len(found) > _FEW_DEALERS else None, found
    return found  # type: ignore[no-any-return]


def _differ_only_in_assignments(earlier: tuple[Sequence[Piece], Record], board: MagicBoard) -> bool:
    pieces, state = earlier
    if len(pieces) != len(board.pieces) or state.merged(_WHO_ASSIGNS) != board.state.merged(_WHO_ASSIGNS):
        return False
    changed = compress(zip(pieces, board.pieces, strict=True), map(is_not, pieces, board.pieces))
    return all(_unassigned(before) == _unassigned(now) for before, now in changed)


def _unassigned(piece: Piece) -> Piece:
    return replace(piece, state=piece.state.merged({ASSIGNED: None}))


def _dealers(board: MagicBoard) -> list[Dealer]:
    fighting, first = _in_combat(board), board.tags.get("state:struck_first", 0)
    if board.state.get(DAMAGE_STEP) == FIRST:
        return dealers(board, fighting & first)
    return dealers(board, fighting & ~first | board.having("keyword:double strike", fighting & first))


def undecided(board: MagicBoard, everyone: list[Dealer]) -> list[Dealer]:
    return [each for each in everyone if each.only_way is None and ASSIGNED not in board.pieces[each.source].state]


def go_on(run: Execution) -> None:
    """Make the assignments that have only one way, as far as the next decision. After the last, deal the damage."""
    everyone = dealers_now(board_of(run))
    for dealer in undecided(board_of(run), everyone):
        space = AssignmentSpace(run.position, run.position.roster.ids[dealer.source], everyone)
        if space.count > 1:
            run.position = change_state(run.position, {PENDING: "damage", "priority": space.player})
            return
        assign(run, dealer.source, space[0].distribution)
    hits, roster = [], run.position.roster
    for dealer in everyone:
        shares = run.position.pieces[dealer.source].state.get(ASSIGNED)
        if shares is not None:
            hits += [
                DamageEvent(dealer.source, roster.index[id], share)
                for id, share in sorted(shares.items())
                if id in roster.index
            ]
            assign(run, dealer.source, EMPTY)
        elif dealer.only_way is not None:
            hits.append(DamageEvent(dealer.source, dealer.only_way, dealer.amount))
    if PENDING in run.position.state:
        run.position = change_state(run.position, {PENDING: None, "priority": run.position.active})
    if hits:
        _deal(run, hits)


def assign(run: Execution, source: int, shares: Mapping[str, int]) -> None:
    update(run, source, {ASSIGNED: Record(shares)})


def _deal(run: Execution, hits: list[DamageEvent]) -> None:
    """Deal it all at one time (510.2), with the results that only combat damage to a player has."""
    board = board_of(run)
    players, ids = len(board.roster.players), board.roster.ids
    dealt = [hit for hit in dealt_damage(run, hits, combat=True) if hit.recipient < players]
    if INITIATIVE in board.state:
        holder = board.roster.index[board.state[INITIATIVE]]
        if usurpers := mask_of(hit.source for hit in dealt if hit.recipient == holder):
            contest_initiative(run, holder, usurpers)
    for source, player, amount in dealt:
        characteristics, controller = board.characteristics[source], board.pieces[source].controller
        if board.having("keyword:toxic", 1 << source):  # 702.164c
            add_counters(
                run, 1 << player, "poison", sum(each.number or 0 for each in characteristics.keywords("toxic"))
            )
        kinds = sorted(characteristics.form.subtypes)
        if STATE_COMMANDER in characteristics.tags:  # 903.10a
            taken = run.position.pieces[player].state.get(COMMANDER_DAMAGE, EMPTY)
            update(run, player, {COMMANDER_DAMAGE: taken.merged({ids[source]: taken.get(ids[source], 0) + amount})})
            kinds.append("commander")
        note_each(run, controller, [f"combat_damage_by:{kind}" for kind in kinds])
        if board.state.get(MONARCH) == ids[player]:
            trigger_inherent(run, player, 2, _USURPING)
        ring.trigger_on(run, [game_event(board, DamageEvent(source, player, amount), True)])
