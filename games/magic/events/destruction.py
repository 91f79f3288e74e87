"""Destroying, regenerating and sacrificing permanents."""

from ....model.bits import mask_of
from ....solver.contract.execution import Execution
from ..language.tags import COUNTER_SHIELD, KEYWORD_INDESTRUCTIBLE, KEYWORD_UMBRA_ARMOR, ZONE_BATTLEFIELD
from ..state.abilities.trigger_conditions import GameEvent
from ..state.objects.board import MagicBoard, board_of
from ..state.schema.keys import ATTACHED_TO, DAMAGE, DEATHTOUCHED, REGENERATES
from ..state.timeline.zones import leave_combat
from .execution import by_id, narrate, update
from .replacements import check_unread_replacements, choose_replacement, exempt, is_substituted
from .status import remove_counters, tap
from .zone_changes import Route, change_zones


def destroy(run: Execution, objects: int, *, regenerable: bool = True) -> int:
    """Destroy permanents by an effect, and return those that were destroyed."""
    destroyed, auras = replace_destruction(run, objects, regenerable, by_effect=True)
    put_into_graveyard(run, destroyed | auras, "destroy")
    return destroyed


def put_into_graveyard(run: Execution, objects: int, deed: str = "") -> int:
    return mask_of(change_zones(run, dict.fromkeys(by_id(run.position, objects), Route("graveyard")), deed))


def replace_destruction(run: Execution, objects: int, regenerable: bool, by_effect: bool) -> tuple[int, int]:
    """Apply what replaces destruction. Return the permanents that nothing saves, and Auras destroyed instead."""
    board = board_of(run)
    objects &= board.tags.get(ZONE_BATTLEFIELD, 0)
    objects &= ~board.having(KEYWORD_INDESTRUCTIBLE, objects)
    if objects:
        check_unread_replacements(run, "destroy", objects)
    armor = 0
    for index in by_id(run.position, objects):
        if is_substituted(run, GameEvent("destroy", index, board.controller_of(index))):
            objects &= ~(1 << index)
            continue
        savers = _savers(board, index, regenerable, by_effect)
        if not savers:
            continue
        objects &= ~(1 << index)
        saver = choose_replacement(run, index, savers, savers)
        if saver == "shield counter":
            remove_counters(run, 1 << index, "shield", 1)
        elif saver == "regeneration":
            _use_regeneration(run, index)
        else:
            update(run, index, {DAMAGE: 0, DEATHTOUCHED: False})
            armor |= 1 << board.roster.index[saver.removeprefix("umbra armor of ")]
    return objects, replace_destruction(run, armor, True, by_effect)[0] if armor else 0


def _savers(board: MagicBoard, index: int, regenerable: bool, by_effect: bool) -> list[str]:
    piece, bit = board.pieces[index], 1 << index
    savers = []
    regenerates = REGENERATES in piece.state or exempt(board, "destruction", bit)
    if regenerable and regenerates and not exempt(board, "regeneration", bit):
        savers.append("regeneration")
    if by_effect and board.tags.get(COUNTER_SHIELD, 0) & bit:
        savers.append("shield counter")
    armors = board.tags.get(KEYWORD_UMBRA_ARMOR, 0) & board.tags.get(ZONE_BATTLEFIELD, 0)
    worn = [board.pieces[aura] for aura in board.in_order(armors)]
    return savers + [f"umbra armor of {aura.id}" for aura in worn if aura.state.get(ATTACHED_TO) == piece.id]


def _use_regeneration(run: Execution, index: int) -> None:
    shields = run.position.pieces[index].state.get(REGENERATES, 0)
    spent = 0 if exempt(board_of(run), "destruction", 1 << index) else 1
    update(run, index, {REGENERATES: shields - spent, DAMAGE: 0, DEATHTOUCHED: False})
    run.position = leave_combat(run.position, index)
    narrate(run, "regenerated", index, "regenerates")
    tap(run, 1 << index)


def regenerate(run: Execution, objects: int) -> None:
    """Give permanents a regeneration shield."""
    for index in by_id(run.position, objects & run.board.tags.get(ZONE_BATTLEFIELD, 0)):
        update(run, index, {REGENERATES: run.position.pieces[index].state.get("regenerates", 0) + 1})
        narrate(run, "shielded", index, "gets a regeneration shield")


def sacrifice(run: Execution, objects: int) -> int:
    board = board_of(run)
    objects &= board.tags.get(ZONE_BATTLEFIELD, 0)
    if objects:
        check_unread_replacements(run, "sacrifice", objects)
    return put_into_graveyard(run, objects, "sacrifice")
