"""Destroying, regenerating and sacrificing permanents."""

from ....model.bits import mask_of
from ..state.objects.board import MagicBoard, board_of
from .execution import Stage, by_id, narrate, update
from .replacements import be_sure, exempt, first_of
from .status import remove_counters, tap
from .zone_changes import Route, change_zones


def destroy(stage: Stage, objects: int, *, regenerable: bool = True) -> int:
    """Destroy permanents by an effect, and return those that were destroyed."""
    destroyed, auras = doomed(stage, objects, regenerable, by_effect=True)
    bury(stage, destroyed | auras, "destroy")
    return destroyed


def bury(stage: Stage, objects: int, deed: str = "") -> int:
    return mask_of(change_zones(stage, dict.fromkeys(by_id(stage.position, objects), Route("graveyard")), deed))


def doomed(stage: Stage, objects: int, regenerable: bool, by_effect: bool) -> tuple[int, int]:
    """Apply what replaces destruction. Return the permanents that nothing saves, and Auras destroyed instead."""
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0)
    objects &= ~board.having("keyword:indestructible", objects)
    if objects:
        be_sure(stage, "destroy", objects)
    armor = 0
    for index in by_id(stage.position, objects):
        savers = _savers(board, index, regenerable, by_effect)
        if not savers:
            continue
        objects &= ~(1 << index)
        saver = first_of(stage, index, savers, savers)
        if saver == "shield counter":
            remove_counters(stage, 1 << index, "shield", 1)
        elif saver == "regeneration":
            _use_regeneration(stage, index)
        else:
            update(stage, index, damage=0, deathtouched=False)
            armor |= 1 << board.roster.index[saver.removeprefix("umbra armor of ")]
    return objects, doomed(stage, armor, True, by_effect)[0] if armor else 0


def _savers(board: MagicBoard, index: int, regenerable: bool, by_effect: bool) -> list[str]:
    piece, bit = board.pieces[index], 1 << index
    savers = []
    regenerates = "regenerates" in piece.state or exempt(board, "destruction", bit)
    if regenerable and regenerates and not exempt(board, "regeneration", bit):
        savers.append("regeneration")
    if by_effect and board.tags.get("counter:shield", 0) & bit:
        savers.append("shield counter")
    armors = board.tags.get("keyword:umbra armor", 0) & board.tags.get("zone:battlefield", 0)
    worn = [board.pieces[aura] for aura in board.in_order(armors)]
    return savers + [f"umbra armor of {aura.id}" for aura in worn if aura.state.get("attached_to") == piece.id]


def _use_regeneration(stage: Stage, index: int) -> None:
    shields = stage.position.pieces[index].state.get("regenerates", 0)
    spent = 0 if exempt(board_of(stage), "destruction", 1 << index) else 1
    update(stage, index, regenerates=shields - spent, damage=0, deathtouched=False)
    update(stage, index, attacking=None, blocking=None, blocked=False)
    narrate(stage, "regenerated", index, "regenerates")
    tap(stage, 1 << index)


def regenerate(stage: Stage, objects: int) -> None:
    """Give permanents a regeneration shield."""
    for index in by_id(stage.position, objects & stage.board.tags.get("zone:battlefield", 0)):
        update(stage, index, regenerates=stage.position.pieces[index].state.get("regenerates", 0) + 1)
        narrate(stage, "shielded", index, "gets a regeneration shield")


def sacrifice(stage: Stage, objects: int) -> int:
    board = board_of(stage)
    objects &= board.tags.get("zone:battlefield", 0)
    if objects:
        be_sure(stage, "sacrifice", objects)
    return bury(stage, objects, "sacrifice")
