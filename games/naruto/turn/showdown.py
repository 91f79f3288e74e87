"""The Showdown: Team Power, the result of a battle, its Damage and its Battle Rewards."""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast

from ....model.amounts import Number
from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.errors import NotUnderstoodError
from ....model.position import Position
from ....solver.turn.spaces import DamageCheck, Fact
from ..effects.cards import WinRewards
from ..events.actions import NarutoExecution
from ..language.battles import (
    DRAW,
    OUTSTANDING_VICTORY,
    VICTORY,
    Contribution,
    ExtraDamage,
    ForcedResult,
    NoDamage,
    TeamPowerChange,
)
from ..language.tags import (
    MARK_ADDS_NOTHING_TO_TEAM_POWER,
    MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE,
    MARK_CANNOT_WIN_BATTLE_REWARDS,
    MARK_FIGHTS_A_MENTAL_POWER_BATTLE,
    MARK_SKIPS_THE_SHOWDOWN,
    MARK_TAKES_NO_SHOWDOWN_DAMAGE,
    PLACE_HEAD,
    STATUS_INJURED,
)
from ..language.vocabulary import OUTSTANDING
from ..state.board import NarutoBoard
from ..state.characteristics import characteristics_of
from ..state.keys import CHANGES, IS_INJURED
from ..state.sending import in_force
from ..state.teams import Team, is_blocked, teams_of

_VICTORIES = {
    VICTORY: ("wins a victory", "is defeated"),
    OUTSTANDING_VICTORY: ("wins an outstanding victory", "is defeated completely"),
}


class Outcome(NamedTuple):
    """`result` is a kind of Victory for the Ninjas in `winners`, "Draw", "unblocked", or empty if there is none."""

    result: str
    powers: tuple[int, ...] = ()
    winners: int = 0
    damage: tuple[tuple[int, int], ...] = ()  # each Ninja and its Damage
    rewards: int = 0
    mental: bool = False


def outcome(position: Position, attackers: Team) -> Outcome:
    """Return what would come of an attacking Team's battle now."""
    board = position.board
    board.require_known("showdown", board.everything)
    blockers = blockers_of(board, attackers)
    if _skips(board, attackers) or _skips(board, blockers) or (not blockers and is_blocked(position, attackers)):
        return Outcome("")
    if not blockers:
        power = team_power(board, attackers, mental=False)
        barred = board.having(MARK_CANNOT_WIN_BATTLE_REWARDS, mask_of(attackers))
        return Outcome("unblocked", (power,), rewards=0 if barred else 1 + (power >= OUTSTANDING))
    both = mask_of(attackers + blockers)
    mental = bool(board.having(MARK_FIGHTS_A_MENTAL_POWER_BATTLE, both))
    mental = mental and not board.having(MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE, both)
    powers = team_power(board, attackers, mental), team_power(board, blockers, mental)
    for rule, ninjas, _ in in_force(board, TeamPowerChange):
        if rule.how == "exchanged" and ninjas & both and not mental:
            powers = powers[::-1]
    result, winners = _result(board, (attackers, blockers), powers[0] - powers[1])
    damage: dict[int, int] = {}
    for givers, receivers in ((attackers, blockers), (blockers, attackers)):
        if receivers is not winners:
            damage |= _damage(board, givers, receivers, result)
    return Outcome(result, powers, mask_of(winners), tuple(damage.items()), mental=mental)


def blockers_of(board: Board, attackers: Team) -> Team:
    opposing = board.characteristics[attackers[0]].values["opposing"]
    if opposing[1:]:
        raise NotUnderstoodError("the Showdown of a Team that several Teams block")
    return tuple(board.in_order(board.tags[f"team:{opposing[0]}"])) if opposing else ()


def _skips(board: Board, team: Team) -> bool:
    skipping = board.having(MARK_SKIPS_THE_SHOWDOWN, mask_of(team))
    if skipping not in (0, mask_of(team)):
        raise NotUnderstoodError("the Showdown of a Team of which only some Ninjas skip it")
    return bool(skipping)


def team_power(board: Board, team: Team, mental: bool) -> int:
    """Return the Head's Combat plus the Backs' Support, or everyone's Mental Power, as text changes it."""
    ninjas = mask_of(team)
    values = {index: board.value("mental" if mental else "power", index) or 0 for index in team}
    if not mental:
        for contribution, bound, _ in in_force(board, Contribution):
            values |= {index: _contributed(board, index, contribution.value) for index in members(bound & ninjas)}
        values |= dict.fromkeys(members(board.having(MARK_ADDS_NOTHING_TO_TEAM_POWER, ninjas)), 0)
    power: int = sum(values.values())
    changes = [one for one in in_force(board, TeamPowerChange) if one[0].mental == mental and one[1] & ninjas]
    for rule, _, application in sorted(changes, key=lambda one: one[0].how == "set"):
        application.source_context.candidate = team[0]
        amount = rule.amount.evaluate(application.source_context)
        power = amount if rule.how == "set" else power + amount
    return power + _marked_change(board, team, "team mental power" if mental else "team power")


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
    return -power if value == "negative" else board.value(value, ninja) or 0


def _result(board: Board, teams: tuple[Team, Team], lead: int) -> tuple[str, Team]:
    """Return the result and the Team that wins."""
    result = "Draw" if not lead else OUTSTANDING_VICTORY if abs(lead) >= OUTSTANDING else VICTORY
    winners = teams[lead < 0] if lead else ()
    rules = [
        (rule, team) for rule, ninjas, _ in in_force(board, ForcedResult) for team in teams if ninjas & mask_of(team)
    ]
    forced = {(rule.result, () if rule.result == DRAW else team) for rule, team in rules if not rule.if_winning}
    if len(forced) > 1:
        raise NotUnderstoodError("a battle whose result two effects decide differently")
    if forced:
        result, winners = forced.pop()
    return next((rule.result for rule, team in rules if rule.if_winning and team is winners), result), winners


def _damage(board: Board, givers: Team, receivers: Team, result: str) -> dict[int, int]:
    given = dict.fromkeys(receivers, 1) | {receivers[0]: 2} if result == OUTSTANDING_VICTORY else {receivers[0]: 1}
    spared, giving = board.having(MARK_TAKES_NO_SHOWDOWN_DAMAGE, mask_of(given)), mask_of(givers)
    for rule, ninjas, application in in_force(board, NoDamage):
        if ninjas & giving and (safe := rule.to.select(application.source_context, mask_of(given))):
            if giving & ~ninjas:
                raise NotUnderstoodError("the Damage of a Team of which only some Ninjas cannot give any")
            spared |= safe
    more = sum(
        rule.amount.evaluate(application.source_context)
        for rule, ninjas, application in in_force(board, ExtraDamage)
        if ninjas & giving
    )
    return {index: amount + more for index, amount in given.items() if not spared >> index & 1}


def settle_battle(run: NarutoExecution, attackers: Team) -> None:
    result = outcome(run.position, attackers)
    ninjas = mask_of(attackers + blockers_of(run.board, attackers))
    run.report("showdown", attackers[0], _in_words(result, attackers))
    run.in_showdown = True
    if result.rewards:
        due = run.adjusted("given Battle Rewards in battle", attackers[0], result.rewards)
        won = WinRewards(Number(due)).act(run).bit_count()
        kind = "outstanding" if result.rewards > 1 else "normal"
        for event in ("wins rewards in battle", f"wins {kind} rewards in battle") if won else ():
            run.fire(event, ninjas, won)
    elif result.result == "Draw":
        run.fire("draws in battle", ninjas)
    elif result.winners:
        wins, loses = _VICTORIES[result.result]
        run.fire(wins, result.winners)
        run.fire("wins a mental power battle", result.winners if result.mental else 0)
        run.fire(loses, ninjas & ~result.winners)
    if result.damage:
        run.damage_each(dict(result.damage))
    run.in_showdown = False


def _in_words(result: Outcome, attackers: Team) -> str:
    if not result.result:
        return "leads a Team whose battle has no result"
    power = f"{'Mental ' * result.mental}Power {' against '.join(map(str, result.powers))}"
    if result.winners and not result.winners >> attackers[0] & 1:
        return f"leads a Team of {power}: {'Defeat' if result.result == VICTORY else 'Complete Defeat'}"
    return f"leads a Team of {power}: {result.result}"


def damage_checks(position: Position) -> Iterator[DamageCheck]:
    """Return what the Showdown will ask of the Teams on the Battlefield, and its answers as things stand."""
    board, ids = position.board, position.roster.ids
    for attackers in teams_of(board, position.active, "battlefield"):
        try:
            blockers, result = blockers_of(board, attackers), outcome(position, attackers)
        except NotUnderstoodError:
            yield DamageCheck("showdown.result", ids[attackers[0]], None, ())
            continue
        facts, head = [], ids[attackers[0]]
        for team in filter(None, (attackers, blockers)):
            for index in team:
                stat = "mental" if result.mental else "combat" if index == team[0] else "support"
                facts.append(
                    Fact(
                        stat,
                        ids[index],
                        board.characteristics[index].values[stat],
                        (ids[team[0]], *[ids[one] for one in blockers[:1]]),
                    )
                )
        if not blockers:
            yield DamageCheck("showdown.outstanding_reward", head, result.rewards > 1, facts)
            continue
        yield DamageCheck("showdown.victory", head, bool(result.winners >> attackers[0] & 1), facts)
        yield DamageCheck("showdown.outstanding", head, result.result == OUTSTANDING_VICTORY, facts)
        damage = dict(result.damage)
        for index in attackers + blockers:
            injured = STATUS_INJURED in board.characteristics[index].tags
            status = Fact("injured", ids[index], injured, (ids[blockers[0]],))
            yield DamageCheck("damage.lethal", ids[index], damage.get(index, 0) + injured > 1, [*facts, status])
