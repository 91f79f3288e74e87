"""A Team's Power in the Showdown."""

import re
from typing import cast

from ....model.bits import mask_of, members
from ....model.board import Board
from ..language.battles import BonusPerMember, Contribution, LentPower, TeamPowerChange
from ..language.tags import MARK_ADDS_NOTHING_TO_TEAM_POWER, PLACE_HEAD
from ..state.board import NarutoBoard
from ..state.characteristics import characteristics_of
from ..state.keys import CHANGES, IS_INJURED
from ..state.sending import in_force
from ..state.teams import Team

_FACTORS = {"negative": -1, "no": 0, "doubled": 2}
_ORDER = {"add": 0, "set": 2, "capped": 3}  # what multiplies or halves comes between


def team_power(board: Board, team: Team, mental: bool) -> int:
    """Return the Head's Combat plus the Backs' Support, or everyone's Mental Power, as text changes it."""
    ninjas = mask_of(team)
    power = _values_added(board, _counting_for(board, ninjas, mental), mental)
    for bonus, bound, application in in_force(board, BonusPerMember):
        if bonus.mental == mental and bound & ninjas:
            context = application.source_context
            power += bonus.amount.evaluate(context) * bonus.kind.select(context, ninjas).bit_count()
    changes = [one for one in in_force(board, TeamPowerChange) if one[0].mental == mental and one[1] & ninjas]
    for rule, _, application in sorted(changes, key=lambda one: _ORDER.get(one[0].how, 1)):
        application.source_context.candidate = team[0]
        power = _changed(power, rule.how, rule.amount.evaluate(application.source_context))
    return power + _marked_change(board, team, "team mental power" if mental else "team power")


def _counting_for(board: Board, team: int, mental: bool) -> int:
    """Return the Ninjas whose values count for a Team."""
    lent = borrowed = 0
    for rule, ninjas, application in in_force(board, LentPower):
        if rule.mental == mental:
            lent |= ninjas
            borrowed |= ninjas if rule.team.select(application.source_context, team) else 0
    return team & ~lent | borrowed


def _values_added(board: Board, ninjas: int, mental: bool) -> int:
    values = {index: board.value("mental" if mental else "power", index) or 0 for index in members(ninjas)}
    if not mental:
        for contribution, bound, _ in in_force(board, Contribution):
            values |= {index: _contributed(board, index, contribution.value) for index in members(bound & ninjas)}
        values |= dict.fromkeys(members(board.having(MARK_ADDS_NOTHING_TO_TEAM_POWER, ninjas)), 0)
    return sum(values.values())


def _changed(power: int, how: str, amount: int) -> int:
    if how.startswith("halved"):
        return (power + how.endswith("up")) // 2
    return {"set": amount, "multiplied": power * amount, "capped": min(power, amount)}.get(how, power + amount)


def _marked_change(board: Board, team: Team, what: str) -> int:
    """Positions of format 1 may hold a change of Team Power as a mark, on one Ninja of the Team or on each."""
    prefix = f"its Team has {what} changed by "
    marks = {change.get("value") for index in team for change in board.pieces[index].state.get(CHANGES, ())}
    sizes = [mark.removeprefix(prefix) for mark in marks if isinstance(mark, str) and mark.startswith(prefix)]
    return sum(int(size) for size in sizes if re.fullmatch(r"-?[0-9]{1,9}", size))


def _contributed(board: Board, ninja: int, value: str) -> int:
    power: int = board.value("power", ninja)
    if value in ("injured", "healthy"):
        basis = cast(NarutoBoard, board).characteristics[ninja].basis
        otherwise = basis._replace(state=basis.state.merged({IS_INJURED: value == "injured"}))
        return int(characteristics_of(otherwise).values["power"])
    if value == "printed":
        value = "printed_combat" if board.having(PLACE_HEAD, 1 << ninja) else "printed_support"
    if value in _FACTORS:
        return _FACTORS[value] * power
    return sum(board.value(stat, ninja) or 0 for stat in value.split(" and "))
