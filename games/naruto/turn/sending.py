"""Attacks and blocks, stated to the combat solver. Any Ninja of a Team may be named, as its Head."""

import re
from collections.abc import Sequence
from functools import partial
from typing import cast

from ....model import edits
from ....model.bits import mask_of, members
from ....model.board import Board
from ....model.context import Context
from ....model.errors import NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Tagged
from ....model.moves import Move
from ....model.position import Position
from ....solver.contract.rules import Reason
from ....solver.turn.combat.rules import PairRule, Requirement, Restriction, Statement, Tally, UnreadText
from ....solver.turn.spaces import DamageCheck
from ..language.battles import ATTACK, BE_BLOCKED, BLOCK, BlocksSeveral, MustSend, Sending, TeamLimit
from ..language.tags import (
    MARK_CAN_BLOCK_2_TEAMS,
    PLACE_BACK,
    PLACE_HEAD,
    SIDE_BLOCKING,
    ZONE_BATTLEFIELD,
    ZONE_VILLAGE,
)
from ..language.vocabulary import MOST_TEAMS
from ..state.board import SourceContext
from ..state.keys import BATTLES
from ..state.sending import SendingRule, in_force, sending_rules, source_of, unread_about
from ..state.teams import Team, blocker_of, is_blocked, sent_out, teams_of, with_team_named
from .showdown import damage_checks
from .tolls import affordable

_CITATION = "Rule book, Battle Phase"
_ON_THE_BATTLEFIELD = (PLACE_HEAD, PLACE_BACK, SIDE_BLOCKING, ZONE_BATTLEFIELD, ZONE_VILLAGE)
Rules = tuple[list[PairRule], list[Restriction], list[Requirement]]


class _Teams:
    """The Teams that could be sent out, and those that they could block, by each Ninja that may be named."""

    def __init__(self, position: Position, own: Sequence[Team], rivals: Sequence[Team] = ()) -> None:
        self.position, self.board = position, position.board
        self.own = [mask_of(team) for team in own]
        self.team_of = {index: mask for team, mask in zip(own, self.own, strict=True) for index in team}
        self.rivals = {team[0]: mask_of(team) for team in rivals}
        self.ninjas = sum(self.own)


class _MayGo(PairRule):
    """Text about a Team's own Ninjas lets it go under this Head."""

    def __init__(self, step: str, teams: _Teams, rules: Sequence[SendingRule]) -> None:
        self.step, self.code, self.citation = step, f"{step}.forbidden", _CITATION
        self._teams, self._rules = teams, rules

    def _broken(self, head: int, target: int) -> SendingRule | None:
        team, rivals = self._teams.team_of[head], self._teams.rivals.get(target, 0)
        rules = (_as_sent_out(rule, self._teams, head, rivals) if rivals else rule for rule in self._rules)
        broken = (rule for rule in rules if rule.forbids(team, head, rivals))
        return next((rule for rule in broken if rule.modal != "would" or self._can_lead(rule, team, rivals)), None)

    def _can_lead(self, demand: SendingRule, team: int, rivals: int) -> bool:
        """A demand to be the Head yields to any other text that keeps those Ninjas from it."""
        others = [rule for rule in self._rules if rule is not demand]
        return any(
            not any(rule.forbids(team, head, rivals) for rule in others) for head in members(demand.ninjas & team)
        )

    def _bound_team(self, head: int, target: int) -> int:
        return self._teams.team_of[head]

    def forbidden(self, creature: int, targets: int) -> int:
        return mask_of(target for target in members(targets) if self._broken(creature, target))

    def reason(self, creature: int, target: int) -> Reason:
        board, rule = self._teams.board, self._broken(creature, target)
        assert rule is not None
        verb = "attack" if self.step == "attackers" else f"block {board.label(target)}"
        cause = rule.words(board, self._bound_team(creature, target))
        return Reason(
            self.step, self.code, self.citation, f"a Team led by {board.label(creature)} cannot {verb}: {cause}"
        )


class _MayBeBlocked(_MayGo):
    """Text about the attacking Ninjas lets this Team block them."""

    def _bound_team(self, head: int, target: int) -> int:
        return self._teams.rivals[target]

    def _broken(self, head: int, target: int) -> SendingRule | None:
        attackers, blockers = self._teams.rivals[target], self._teams.team_of[head]
        rules = (_as_sent_out(rule, self._teams, head) for rule in self._rules if rule.ninjas & attackers)
        return next((rule for rule in rules if rule.forbids(attackers, target, blockers)), None)


def _as_sent_out(rule: SendingRule, teams: _Teams, head: int, among: int = 0) -> SendingRule:
    """Where a rule asks about places or Team Power, ask it with the blocking Team sent out under this Head.

    It describes that Team, or else some Ninjas `among` the attackers.
    """
    if isinstance(rule.cause, str) or rule.manner != "against":
        return rule
    static = rule.cause.active_static
    others = cast(Sending, static.static.continuous).others
    if not any(
        (isinstance(node, Tagged) and node.tag in _ON_THE_BATTLEFIELD) or getattr(node, "attribute", "") == "power"
        for node in walk(others)
    ):
        return rule
    team = teams.team_of[head]
    board = sent_out(teams.position, tuple(teams.board.in_order(team)), head)[0].board
    context = SourceContext(
        Context(board, static.source, static.controller), static.source, static.controller, static.memory
    )
    return rule._replace(others=others.select(context, among or team))


def _at_most(code: str, message: str, tally: Tally, most: int) -> Restriction:
    return Restriction(code, _CITATION, message, [tally], most.__ge__, most + 1)


def _demand(code: str, message: str, tallies: Sequence[Tally]) -> Requirement:
    return Requirement(f"requirements.{code}", _CITATION, message, tallies, lambda *totals: any(totals), 1)


def _team_limit(board: Board, player: str, act: str) -> tuple[int | None, str]:
    """Text that forbids a number of Teams prevails over text that allows it."""
    limits, more = [], 0
    for rule, players, application in in_force(board, TeamLimit):
        if act in rule.acts and players & board.roster.mask((player,)):
            number = rule.most.evaluate(application.source_context)
            more += number * rule.more
            limits += [] if rule.more else [(number, f" because of {application.cause}")]
    if limits and min(limits)[0] < MOST_TEAMS:
        return min(limits)
    most, cause = max(limits, default=(MOST_TEAMS, ""))
    return most + more if limits or act == ATTACK else None, cause


def _capacities(teams: _Teams) -> dict[int, int]:
    """Return, by Head, how many Teams can be blocked by each Team that can block more than one."""
    allowed = [(2, teams.board.having(MARK_CAN_BLOCK_2_TEAMS, teams.ninjas))]
    allowed += [
        (rule.most.evaluate(one.source_context), ninjas) for rule, ninjas, one in in_force(teams.board, BlocksSeveral)
    ]
    return {
        head: min(most, max(len(teams.rivals), 2))
        for most, ninjas in sorted(allowed)
        for head, team in teams.team_of.items()
        if team & ninjas and most > 1
    }


def _own_rules(teams: _Teams, player: str, act: str, targets: int) -> Rules:
    """Return what binds a player's own Teams, whether they attack or block."""
    board, step = teams.board, f"{act}ers"
    rules, (most, cause) = sending_rules(board, act), _team_limit(board, player, act)
    restrictions, requirements = list(affordable(board, teams.own, teams.rivals, player, act, targets)), []
    for demand, players, application in in_force(board, MustSend):
        if act in demand.acts and players & board.roster.mask((player,)):
            message = f"{player} must send out a Team to {act} because of {application.cause}"
            requirements.append(_demand(f"must_{act}", message, [Tally(teams.ninjas, targets)]))
    if most is not None and most < len(teams.own):
        message = f"{player} can send out {most} Team{'s' * (most != 1)} to {act}{cause}"
        restrictions.append(_at_most(f"{step}.too_many_teams", message, Tally(teams.ninjas, targets), most))
    for rule in rules:
        for team in teams.own if rule.modal == "must" else ():
            for ninja in members(rule.ninjas & team)[: None if isinstance(rule.cause, str) else 1]:
                tallies = _ways_to_obey(teams, rule, ninja, targets)
                requirements.append(_demand(f"must_{act}", rule.words(board, 1 << ninja), tallies))
    forbidding = [rule for rule in rules if rule.modal != "must" and rule.ninjas & teams.ninjas]
    return [_MayGo(step, teams, forbidding)] if forbidding else [], restrictions, requirements


def _ways_to_obey(teams: _Teams, rule: SendingRule, ninja: int, targets: int) -> list[Tally]:
    team = teams.team_of[ninja]
    if rule.manner == "against":
        return [Tally(team, mask_of(head for head, rivals in teams.rivals.items() if rivals & rule.others))]
    return [Tally(mask_of(head for head in members(team) if rule.fits(ninja, team, head, 0)), targets)]


def _attackers_rules(teams: _Teams) -> Rules:
    """Return what the attacking Ninjas' text says about being blocked."""
    rules, requirements = sending_rules(teams.board, BE_BLOCKED), []
    for rule in rules:
        for target, attackers in teams.rivals.items():
            if rule.modal == "must" and rule.ninjas & attackers:
                heads = mask_of(
                    head
                    for head, team in teams.team_of.items()
                    if _as_sent_out(rule, teams, head).fits(target, attackers, target, team)
                )
                requirements.append(
                    _demand("must_be_blocked", rule.words(teams.board, attackers), [Tally(heads, 1 << target)])
                )
    forbidding = [rule for rule in rules if rule.modal != "must"]
    return [_MayBeBlocked("blockers", teams, forbidding)] if forbidding else [], [], requirements


def _statement(teams: _Teams, player: str, act: str, targets: int) -> Statement:
    board, unread = teams.board, unread_about(teams.board, act)
    restrictions = [
        _at_most(
            f"{act}ers.one_head",
            f"{', '.join(board.roster.names(team))} are one Team, which has one Head",
            Tally(team, targets),
            1,
        )
        for team in teams.own
        if team & team - 1
    ]
    restrictions += [
        _at_most("blockers.one_team", f"one Team at most blocks {board.label(head)}", Tally(teams.ninjas, 1 << head), 1)
        for head in teams.rivals
        if teams.own[1:]
    ]
    try:
        found = [_own_rules(teams, player, act, targets), *([_attackers_rules(teams)] if act == BLOCK else [])]
        capacity = _capacities(teams) if act == BLOCK else {}
    except NotUnderstoodError as error:
        found, capacity, unread = [], {}, unread | {source_of(board, error.text): error.text}
    return Statement(
        act,
        player,
        _CITATION,
        teams.ninjas,
        targets,
        pair_rules=[rule for rules in found for rule in rules[0]],
        restrictions=restrictions + [rule for rules in found for rule in rules[1]],
        requirements=[rule for rules in found for rule in rules[2]],
        capacity=capacity,
        unread=[UnreadText(id, text, teams.ninjas, targets, _might_require(text)) for id, text in unread.items()],
        damage_checks=partial(_damage_checks, teams.position),
    )


def _might_require(text: str) -> bool:
    return bool(re.search(r"\b(?:must|ha(?:s|ve) to|if possible)\b", text)) or not re.search(
        r"\b(?:cannot|only)\b", text
    )


def attack_statement(position: Position) -> Statement:
    teams = _Teams(position, teams_of(position.board, position.active, "village"))
    return _statement(teams, position.active, ATTACK, position.roster.mask((blocker_of(position),)))


def block_statement(position: Position) -> Statement:
    board, player = position.board, blocker_of(position)
    attackers = [team for team in teams_of(board, position.active, "battlefield") if not is_blocked(position, team)]
    teams = _Teams(position, teams_of(board, player, "village"), attackers)
    return _statement(teams, player, BLOCK, mask_of(teams.rivals))


def with_teams_sent(position: Position, move: Move) -> tuple[Position, list[Team]]:
    """Return the position with a legal attack or block made, but nothing triggered, and the Teams that went."""
    board, index_of = position.board, position.roster.index
    teams, battles = [], list(position.state.get(BATTLES, ()))
    for id in sorted(move.attackers or move.blockers):
        teams.append(tuple(board.in_order(board.tags[f"team:{board.characteristics[index_of[id]].values['team']}"])))
        position, name = sent_out(position, teams[-1], index_of[id])
        for attacker in move.blockers.get(id, ()):
            position, attacking = with_team_named(position, index_of[attacker])
            battles.append((attacking, name))
    return edits.change_state(position, {BATTLES: tuple(sorted(battles))}), teams


def _damage_checks(position: Position, move: Move) -> list[DamageCheck]:
    return list(damage_checks(with_teams_sent(position, move)[0]))
