"""Formations, attacks and blocks, by the Showdowns that Team Power alone foretells."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from .....model import moves
from .....model.bits import mask_of
from .....model.board import Board
from .....model.errors import NotUnderstoodError
from .....model.moves import Move
from .....model.position import Position
from .....solver.turn.spaces import MoveSpace
from ....common.strategy import Candidate, Rank
from ...language.battles import ATTACK, BLOCK
from ...language.tags import ZONE_REWARDS
from ...language.vocabulary import MOST_TEAMS, OUTSTANDING, TEAM_SIZE
from ...state.sending import SendingRule, sending_rules
from ...state.teams import blocker_of, teams_of
from .values import cards_in, loss, rewards_worth

_CONSIDERED = 4  # the strongest Teams of a side


class _Led(NamedTuple):
    """A Team under one Head, and what its player loses by a Defeat and by a Complete Defeat."""

    head: str
    power: int
    defeat: float
    complete_defeat: float


def _leaders(board: Board, team: Sequence[int], rank: Rank, rules: Sequence[SendingRule] = ()) -> list[_Led]:
    """Return the Team under each Head that may lead it, the strongest first."""
    ninjas = {index: board.characteristics[index] for index in team}
    support, whole = (
        sum([one.values["support"] for one in ninjas.values()]),
        sum([loss(one, 1) for one in ninjas.values()]),
    )
    found = [
        _Led(
            board.roster.ids[index],
            support - one.values["support"] + one.values["combat"],
            loss(one, 1),
            round(whole - loss(one, 1) + loss(one, 2), 6),
        )
        for index, one in ninjas.items()
        if not any(rule.manner != "against" and rule.forbids(mask_of(team), index) for rule in rules)
    ]
    return sorted(found, key=lambda led: (-led.power, led.defeat, rank(led.head)))


def _strongest(board: Board, teams: Iterable[Sequence[int]], rank: Rank, act: str) -> list[list[_Led]]:
    try:
        rules = sending_rules(board, act)
    except NotUnderstoodError:
        rules = []
    found = [leaders for team in teams if (leaders := _leaders(board, team, rank, rules))]
    return sorted(found, key=lambda leaders: (-leaders[0].power, rank(leaders[0].head)))


def _battle(attacker: _Led, blocker: _Led) -> float:
    """Return what the Attacker gains."""
    margin = attacker.power - blocker.power
    if abs(margin) >= OUTSTANDING:
        return blocker.complete_defeat if margin > 0 else -attacker.complete_defeat
    return blocker.defeat * (margin >= 0) - attacker.defeat * (margin <= 0)


def _blocks(
    attackers: Sequence[_Led], teams: Sequence[Sequence[_Led]], rewards: int
) -> list[tuple[float, tuple[_Led | None, ...]]]:
    """Return what the Attacker gains by each way to block: a blocker, or None, for each attacker."""
    ways: list[tuple[float, tuple[_Led | None, ...], int, int]] = [(0, (), 0, rewards)]
    for attacker in attackers:
        best = [min([(_battle(attacker, led), place) for place, led in enumerate(team)]) for team in teams]
        won = 1 + (attacker.power >= OUTSTANDING)
        ways = [(gain, (*chosen, None), used, total + won) for gain, chosen, used, total in ways] + [
            (gain + more, (*chosen, teams[number][place]), used | 1 << number, total)
            for gain, chosen, used, total in ways
            for number, (more, place) in enumerate(best)
            if not used >> number & 1
        ]
    worth = {
        total: rewards_worth(total) - rewards_worth(rewards)
        for total in range(rewards, rewards + 2 * len(attackers) + 1)
    }
    return [(gain + worth[total], chosen) for gain, chosen, _, total in ways]


def _gain(attackers: Sequence[_Led], teams: Sequence[Sequence[_Led]], rewards: int) -> float:
    """Return what an attack gains against the best block. A little is added, since that is not always found."""
    return min([gain for gain, _ in _blocks(attackers, teams, rewards)]) + 0.02 * len(attackers)


def _best_attack(ours: Sequence[Sequence[_Led]], theirs: Sequence[Sequence[_Led]], rewards: int) -> float:
    leaders = [team[0] for team in ours[:MOST_TEAMS]]
    return max([_gain(leaders[:size], theirs[:MOST_TEAMS], rewards) for size in range(len(leaders) + 1)])


def _rewards(board: Board, player: str) -> int:
    return cards_in(board, player, ZONE_REWARDS).bit_count()


def _legal(space: MoveSpace, found: list[tuple[float, Move]], wanted: int) -> list[Candidate]:
    """Keep the best legal moves. The sort is stable, and they come in an order that only the player's own ids set."""
    found.sort(key=lambda one: -round(one[0], 6))
    best = {move: value for value, move in reversed(found)}
    legal = (move for move in dict.fromkeys(move for _, move in found) if space.check(move))
    return [Candidate(best[move], move) for move in islice(legal, wanted)] or [
        Candidate(0, space.nearest(found[0][1]) or space[0])
    ]


def formations(position: Position, space: MoveSpace, rank: Rank, wanted: int) -> list[Candidate]:
    """Try each number of Heads, with the best supporters given to the first Teams or to the weakest."""
    board, player, other = position.board, position.active, blocker_of(position)
    values = {
        index: board.characteristics[index].values for team in teams_of(board, player, "village") for index in team
    }
    ids = board.roster.ids
    ninjas = sorted(
        values,
        key=lambda index: (
            values[index]["support"] - values[index]["combat"],
            -values[index]["combat"],
            rank(ids[index]),
        ),
    )
    theirs = _strongest(board, teams_of(board, other, "village"), rank, BLOCK)
    tried: dict[Move, float] = {}
    for heads, evenly in product(range(1, min(len(ninjas), MOST_TEAMS) + 1), (False, True)):
        teams = [[index] for index in sorted(ninjas[:heads], key=lambda index: -values[index]["combat"])]
        for index in sorted(ninjas[heads:], key=lambda index: -values[index]["support"]):
            room = [team for team in teams[:heads] if len(team) < TEAM_SIZE]
            if evenly:
                room.sort(
                    key=lambda team: values[team[0]]["combat"] + sum(values[back]["support"] for back in team[1:])
                )
            if room:
                room[0].append(index)
            else:
                teams.append([index])
        move = moves.organize([ids[index] for index in team] for team in teams)
        if move not in tried:
            ours = _strongest(board, teams, rank, ATTACK)
            attack = _best_attack(ours, theirs, _rewards(board, player)) * (position.turn > 1)
            tried[move] = attack - 0.8 * _best_attack(theirs, ours, _rewards(board, other))
    found = [(value, move) for move, value in tried.items()]
    return _legal(space, [*found, (-99, moves.organize([ids[index]] for index in ninjas))], wanted)


def attacks(position: Position, space: MoveSpace, rank: Rank, wanted: int) -> list[Candidate]:
    board, player, other = position.board, position.active, blocker_of(position)
    ours = [team[0] for team in _strongest(board, teams_of(board, player, "village"), rank, ATTACK)[:_CONSIDERED]]
    theirs = _strongest(board, teams_of(board, other, "village"), rank, BLOCK)[:_CONSIDERED]
    found = [
        (_gain(sent, theirs, _rewards(board, player)), moves.attack({led.head: other for led in sent}))
        for size in range(MOST_TEAMS + 1)
        for sent in combinations(ours, size)
    ]
    return _legal(space, found, wanted)


def blocks(position: Position, space: MoveSpace, rank: Rank, wanted: int) -> list[Candidate]:
    board, ids = position.board, position.roster.ids
    teams = teams_of(board, position.active, "battlefield")
    attackers = [led for team in teams for led in _leaders(board, team, rank) if led.head == ids[team[0]]]
    attackers = sorted(attackers, key=lambda led: (-led.power, rank(led.head)))[:_CONSIDERED]
    ours = _strongest(board, teams_of(board, blocker_of(position), "village"), rank, BLOCK)
    ways = _blocks(attackers, ours[:_CONSIDERED] + ours[_CONSIDERED:][-1:], _rewards(board, position.active))
    ways.sort(key=lambda way: round(way[0], 6))
    found = [
        (
            -gain,
            moves.block({led.head: [attacker.head] for attacker, led in zip(attackers, chosen, strict=True) if led}),
        )
        for gain, chosen in ways[:40]
    ]
    return _legal(space, found, wanted)
