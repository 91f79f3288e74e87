"""The Showdown: Team Power, the result of a battle, its Damage and its Battle Rewards."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ....model import edits
from ....model.amounts import Number
from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.errors import NotUnderstoodError
from ....model.position import Position
from ....model.records import EMPTY
from ....solver.turn.spaces import DamageCheck, Fact
from ..effects.cards import WinRewards
from ..events.actions import NarutoExecution
from ..language.battles import (
    DamageTaken,
    Deemed,
    ExtraDamage,
    FirmDamage,
    ForcedResult,
    NoDamage,
    RewardThreshold,
    TeamPowerChange,
    VictoryMargin,
)
from ..language.continuous import Replacement
from ..language.results import (
    COMPLETE_DEFEAT,
    DEFEATS,
    DRAW,
    EVENT_OF,
    OPPOSITE,
    OUTSTANDING_REWARD,
    OUTSTANDING_VICTORY,
    READS_THE_RESULT,
    REWARDS,
    SETTLING,
    VICTORIES,
)
from ..language.tags import (
    MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE,
    MARK_CANNOT_WIN_BATTLE_REWARDS,
    MARK_FIGHTS_A_MENTAL_POWER_BATTLE,
    MARK_SKIPS_THE_SHOWDOWN,
    MARK_TAKES_NO_SHOWDOWN_DAMAGE,
    STATUS_INJURED,
)
from ..language.vocabulary import OUTSTANDING
from ..state.board import NarutoBoard, board_of
from ..state.keys import LAST_BATTLE
from ..state.sending import in_force
from ..state.teams import Team, is_blocked, teams_of
from .team_power import team_power


class Outcome(NamedTuple):
    """`result` is the attacking Team's, or empty if there is none."""

    result: str
    powers: tuple[int, ...] = ()
    damage: tuple[tuple[int, int], ...] = ()  # each Ninja and its Damage
    rewards: int = 0
    mental: bool = False
    firm: int = 0  # the Ninjas whose Damage cannot be reduced


def outcome(position: Position, attackers: Team, amended: str = "") -> Outcome:
    """Return what would come of an attacking Team's battle now, or if its result were `amended`."""
    board = position.board
    board.require_known("showdown", board.everything)
    blockers = blockers_of(board, attackers)
    if _skips(board, attackers) or _skips(board, blockers):
        return Outcome("")
    blocked, rival_power = bool(blockers) or is_blocked(position, attackers), None
    for rule, ninjas, application in in_force(board, Deemed):
        if ninjas & mask_of(attackers):
            blocked, rival_power = rule.blocked, rule.power and rule.power.evaluate(application.source_context)
    if not blocked:
        return _unblocked(board, attackers)
    if not blockers and rival_power is None:
        return Outcome("")
    found = _compared(board, attackers, blockers, rival_power or 0)
    found = found._replace(result=amended) if amended else found
    board = _with_result(position, attackers, blockers, found).board
    damage, firm = {}, 0
    for givers, receivers, result in (
        (attackers, blockers, OPPOSITE[found.result]),
        (blockers, attackers, found.result),
    ):
        if receivers and result not in VICTORIES:
            unreduced = any(ninjas & mask_of(givers) for _, ninjas, _ in in_force(board, FirmDamage))
            damage.update(_damage(board, givers, receivers, result, unreduced))
            firm |= mask_of(receivers) if unreduced else 0
    return Outcome(found.result, found.powers, tuple(damage.items()), 0, found.mental, firm)


def _unblocked(board: Board, team: Team) -> Outcome:
    power, ninjas = team_power(board, team, mental=False), mask_of(team)
    needed = [
        rule.power.evaluate(application.source_context)
        for rule, bound, application in in_force(board, RewardThreshold)
        if bound & ninjas
    ]
    result = _as_text_has_it(board, ninjas, 0, REWARDS[power >= max(needed, default=OUTSTANDING)])
    barred = board.having(MARK_CANNOT_WIN_BATTLE_REWARDS, ninjas)
    return Outcome(result, (power,), rewards=0 if barred else 1 + (result == OUTSTANDING_REWARD))


def _compared(board: Board, attackers: Team, blockers: Team, imagined_power: int) -> Outcome:
    both = mask_of(attackers + blockers)
    mental = bool(blockers and board.having(MARK_FIGHTS_A_MENTAL_POWER_BATTLE, both))
    mental = mental and not board.having(MARK_CANNOT_FIGHT_A_MENTAL_POWER_BATTLE, both)
    powers = team_power(board, attackers, mental), team_power(board, blockers, mental) if blockers else imagined_power
    for rule, ninjas, _ in in_force(board, TeamPowerChange):
        if rule.how == "exchanged" and ninjas & both and rule.mental == mental:
            powers = powers[::-1]
    lead = powers[0] - powers[1]
    needed = [
        margin.margin.evaluate(application.source_context)
        for margin, ninjas, application in in_force(board, VictoryMargin)
        if ninjas & mask_of(attackers if lead > 0 else blockers)
    ]
    result = (VICTORIES if lead > 0 else DEFEATS)[abs(lead) >= max(needed, default=OUTSTANDING)] if lead else DRAW
    return Outcome(_as_text_has_it(board, mask_of(attackers), mask_of(blockers), result), powers, mental=mental)


def _with_result(position: Position, attackers: Team, blockers: Team, found: Outcome) -> Position:
    """Keep a battle's result, if any text will ask for it."""
    if READS_THE_RESULT not in cast(NarutoBoard, position.board).mentioned:
        return position
    names = position.roster.names
    results = EMPTY.merged({result: names(ninjas) for result, ninjas in _results(attackers, blockers, found).items()})
    margin = abs(found.powers[0] - found.powers[1]) if found.powers[1:] else 0
    battle = EMPTY.merged({"results": results, "margin": margin, "mental": found.mental})
    return edits.change_state(position, {LAST_BATTLE: battle})


def _results(attackers: Team, blockers: Team, found: Outcome) -> dict[str, int]:
    """Return the Ninjas that have each result, the winners first."""
    if found.result == DRAW:
        return {DRAW: mask_of(attackers + blockers)}
    if found.result not in OPPOSITE:
        return {found.result: mask_of(attackers)} if found.result else {}
    sides = [(found.result, mask_of(attackers)), (OPPOSITE[found.result], mask_of(blockers))]
    return dict(sides[::-1] if found.result in DEFEATS else sides)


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


def _as_text_has_it(board: Board, attackers: int, blockers: int, result: str) -> str:
    """Return the attacking Team's result, once text has decided it outright and then turned it into another."""
    changes: set[tuple[str, str]] = set()
    for rule, ninjas, _ in in_force(board, ForcedResult):
        if (rule.result in OPPOSITE) == (result in OPPOSITE):
            pairs = [(usual, rule.result) for usual in rule.instead_of or ("",) if usual != rule.result]
            changes.update(pairs if ninjas & attackers else ())
            changes.update((OPPOSITE.get(old, ""), OPPOSITE[new]) for old, new in pairs if ninjas & blockers)
    for outright in (True, False) if changes else ():
        results = {new for old, new in changes if old == ("" if outright else result)}
        if len(results) > 1 or (not outright and any(old in results for old, _ in changes)):
            raise NotUnderstoodError("a battle whose result two effects decide differently")
        result = results.pop() if results else result
    return result


def _damage(board: Board, givers: Team, receivers: Team, result: str, unreduced: bool) -> dict[int, int]:
    given = dict.fromkeys(receivers, 1) | {receivers[0]: 2} if result == COMPLETE_DEFEAT else {receivers[0]: 1}
    spared, giving = board.having(MARK_TAKES_NO_SHOWDOWN_DAMAGE, mask_of(given)), mask_of(givers)
    for rule, ninjas, application in in_force(board, NoDamage):
        if ninjas & giving and (safe := rule.to.select(application.source_context, mask_of(given))):
            if giving & ~ninjas:
                raise NotUnderstoodError("the Damage of a Team of which only some Ninjas cannot give any")
            spared |= safe
    changes = [
        (mask_of(given), rule.amount.evaluate(application.source_context))
        for rule, ninjas, application in in_force(board, ExtraDamage)
        if ninjas & giving
    ]
    for taken, ninjas, application in in_force(board, DamageTaken):
        if taken.more is None:
            spared |= ninjas
        else:
            changes.append((ninjas, taken.more.evaluate(application.source_context)))
    for ninjas, more in changes:
        for index in members(ninjas & mask_of(given)) if more > 0 or not unreduced else ():
            given[index] += more
    return {index: amount for index, amount in given.items() if amount > 0 and not spared >> index & 1}


def settle_battle(run: NarutoExecution, attackers: Team) -> None:
    found, blockers = outcome(run.position, attackers), blockers_of(run.board, attackers)
    run.position = _with_result(run.position, attackers, blockers, found)
    if found.result in OPPOSITE and Replacement in board_of(run).statics:
        found = _amended(run, attackers, blockers, found)
    run.report("showdown", attackers[0], _in_words(found))
    run.in_showdown = True
    if found.rewards:
        due = run.adjusted("given Battle Rewards in battle", attackers[0], found.rewards)
        won = WinRewards(Number(due)).act(run).bit_count()
        for event in ("wins rewards in battle", EVENT_OF[found.result]) if won else ():
            run.fire(event, mask_of(attackers), won)
    elif found.result in OPPOSITE:
        run.fire("fights a mental power battle", mask_of(attackers + blockers) if found.mental else 0)
        for result, ninjas in _results(attackers, blockers, found).items():
            run.fire(EVENT_OF[result], ninjas)
            run.fire("wins a mental power battle", ninjas if found.mental and result in VICTORIES else 0)
    if found.damage:
        hurt = run.damage_each(dict(found.damage), found.firm)
        for givers, receivers in ((attackers, blockers), (blockers, attackers)):
            run.fire("gives damage in battle", mask_of(givers) if hurt & mask_of(receivers) else 0)
    run.in_showdown = False


def _amended(run: NarutoExecution, attackers: Team, blockers: Team, found: Outcome) -> Outcome:
    """Offer each Team's player what may be done once the result is known. The Teams are judged as they were before."""
    before, run.unhurt = run.position, 0
    for team in filter(None, (attackers, blockers)):
        run.amended = ""
        run.unreplaced(SETTLING, 1 << team[0])
        if result := run.amended:
            found = outcome(before, attackers, result if team is attackers else OPPOSITE[result])
            run.position = _with_result(run.position, attackers, blockers, found)
    return found._replace(damage=tuple(one for one in found.damage if not run.unhurt >> one[0] & 1))


def _in_words(found: Outcome) -> str:
    if not found.result:
        return "leads a Team whose battle has no result"
    power = f"{'Mental ' * found.mental}Power {' against '.join(map(str, found.powers))}"
    return f"leads a Team of {power}: {found.result if found.result in OPPOSITE else 'unblocked'}"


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
        yield DamageCheck("showdown.victory", head, result.result in VICTORIES, facts)
        yield DamageCheck("showdown.outstanding", head, result.result in (OUTSTANDING_VICTORY, COMPLETE_DEFEAT), facts)
        damage = dict(result.damage)
        for index in attackers + blockers:
            injured = STATUS_INJURED in board.characteristics[index].tags
            status = Fact("injured", ids[index], injured, (ids[blockers[0]],))
            yield DamageCheck("damage.lethal", ids[index], damage.get(index, 0) + injured > 1, [*facts, status])
