"""What static abilities do to mana abilities and to payments during a resolution, neither of which is an offer."""

from .....model.context import Context
from .....model.records import Record
from ...language.abilities import Activated
from ...language.tags import STATE_SUMMONING_SICK
from ...language.total_cost import TotalCost
from ..abilities.play_limits import OwnCostChange, UseLimit
from ..abilities.play_statics import PLAYER, AsThoughHaste, CostStatic, Plays, PlayStatic, Prohibition
from ..objects.board import MagicBoard, board_of
from .offer_details import is_quiet


def covered(plays: Plays, action: str, standpoint: Context, player: int, within: int) -> int:
    """Return those of the sources for which an action of a player's is of some kind."""
    if plays.action != action or not plays.mana_abilities or plays.keyword or plays.targeting:
        return 0
    if not plays.players.select(standpoint, 1 << player):
        return 0
    return plays.objects.select(standpoint, plays.origin.select(standpoint, within))


def subject_to(kind: type[PlayStatic], board: MagicBoard, player: int, within: int) -> int:
    """Return those of the objects whose mana abilities a class of static ability applies to."""
    found = 0
    for static, standpoint in () if is_quiet(board) else board.statics(kind):
        found |= covered(static.plays, "activate", standpoint, player, within)
    return found


def prohibited_sources(board: MagicBoard, player: int, within: int) -> int:
    return subject_to(Prohibition, board, player, within)


def repriced_sources(board: MagicBoard, player: int, within: int) -> int:
    """Return those of the objects whose mana abilities might not cost what they say."""
    sick = within & board.tags.get(STATE_SUMMONING_SICK, 0)
    return subject_to(CostStatic, board, player, within) | subject_to(AsThoughHaste, board, player, sick)


def under_cost_statics(context: Context, total_cost: TotalCost) -> TotalCost:
    board = board_of(context)
    for static, standpoint in () if is_quiet(board) else board.statics(CostStatic):
        if covered(static.plays, total_cost.purpose, standpoint, context.controller, 1 << max(context.source, 0)):
            standpoint.bound = Record({PLAYER.name: 1 << context.controller})
            total_cost = static.applied(total_cost, standpoint)
    return total_cost


def mana_ability_cost(context: Context, ability: Activated) -> TotalCost:
    total_cost = TotalCost(ability.cost, "activate")
    for change in [limit.change for limit in ability.limits if isinstance(limit, OwnCostChange)]:
        if change.condition is None or change.condition.holds(context):
            total_cost = change.applied(total_cost, context)
    return under_cost_statics(context, total_cost)


def limits_allow(context: Context, ability: Activated) -> bool:
    """Say whether a mana ability's own limits let it be activated during a payment."""
    return all(limit.allows(context, "mana") for limit in ability.limits if isinstance(limit, UseLimit))
