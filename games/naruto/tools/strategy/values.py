"""What cards and positions are worth, in Battle Rewards, from what a player may know."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from .....model import edits
from .....model.bits import members
from .....model.board import Board, Characteristics
from .....model.context import Context
from .....model.errors import NotUnderstoodError
from .....model.position import Position
from ...language.tags import (
    STATUS_INJURED,
    TRAIT_GROWTH,
    TRAIT_NON_UNIQUE,
    TRAIT_PLATOON,
    TYPE_JUTSU,
    TYPE_NINJA,
    ZONE_CHAKRA,
    ZONE_DECK,
    ZONE_HAND,
    ZONE_PLAY,
    ZONE_REWARDS,
)
from ...language.vocabulary import HAND_LIMIT, REWARDS_TO_WIN
from ...state.board import NarutoBoard
from ...state.keys import DUE, LOST, POSTPONED, SETTLED, TURN_MARKER
from ...state.teams import teams_of
from ...turn.showdown import outcome

HAND_CARD = 0.35
_CHAKRA = (0, 0.2, 0.4, 0.55, 0.67, 0.77, 0.85, 0.9)
_PERMANENT = 0.7
_INJURY = 0.45  # the share of a Ninja's worth that an injury takes
_DECISIVE = 8
# Fitted by logistic regression on games of this strategy against itself; see `features`.
_WEIGHTS = (0.11, 0.52, 0.37, 0.18)


def ninja_worth(values: Mapping[str, Any]) -> float:
    combat, support = values.get("combat") or 0, values.get("support") or 0
    return max(0.9 + 0.16 * combat + 0.12 * support + 0.12 * (values.get("entrance") or 0), 0.3)


def worth_in_play(one: Characteristics) -> float:
    if TYPE_NINJA not in one.tags:
        return _PERMANENT
    return ninja_worth(one.values) * (0.75 if STATUS_INJURED in one.tags else 1)


def loss(one: Characteristics, damage: int) -> float:
    """Return what a Ninja's controller loses by some Damage to it."""
    lethal = damage > 1 or STATUS_INJURED in one.tags
    return worth_in_play(one) * (1 if lethal else _INJURY) if damage else 0


def rewards_worth(rewards: int) -> float:
    """The last Battle Rewards count for more, and the tenth decides."""
    rewards = min(rewards, REWARDS_TO_WIN)
    return 0.5 * rewards + 0.04 * rewards**2 + _DECISIVE * (rewards == REWARDS_TO_WIN)


def cards_in(board: Board, player: str, tag: str) -> int:
    return board.tags.get(tag, 0) & board.tags[f"controller:{player}"]


def worth_in_hand(board: Board, player: str, index: int) -> float:
    """Return how much a player wants to keep a card that they can see."""
    one, own = board.characteristics[index], cards_in(board, player, ZONE_PLAY)
    wait = (one.values.get("entrance") or 0) - (
        board.characteristics[board.roster.index[player]].values.get(TURN_MARKER) or 0
    )
    if TYPE_NINJA in one.tags:
        grows = not one.tags.isdisjoint((TRAIT_GROWTH, TRAIT_PLATOON, TRAIT_NON_UNIQUE))
        if not grows and any(board.tags[f"name:{name}"] & own for name in one.values["name"]):
            return 0.3
        return ninja_worth(one.values) * 0.6 * 0.75 ** max(wait - 1, 0)
    requirements = cast(NarutoBoard, board).reading(index).spell.requirements
    if requirements is not None and not board.uncertainties:
        context = Context(board, index, board.roster.index[player])
        return 0.8 if requirements.select(context, own & board.tags.get(TYPE_NINJA, 0)) else 0.25
    return 0.8 if TYPE_JUTSU in one.tags else 0.55 * 0.75 ** max(wait - 1, 0)


def _foreseen(position: Position) -> tuple[dict[int, int], int]:
    """Return the Damage, and the Attacker's Battle Rewards, if the Showdown came now."""
    damage: dict[int, int] = {}
    rewards, board, state = 0, position.board, position.state
    coming = position.phase in ("block", "eoj") or "battle" in (state.get(DUE), state.get(POSTPONED))
    for team in teams_of(board, position.active, "battlefield") if coming and state.get(DUE) != "block" else ():
        with suppress(NotUnderstoodError):
            if board.roster.ids[team[0]] not in state.get(SETTLED, ()):
                result = outcome(position, team)
                damage, rewards = damage | dict(result.damage), rewards + result.rewards
    return damage, rewards


def _sides(position: Position, player: str) -> list[tuple[int, float, int, int]]:
    """Return Battle Rewards, the worth of the cards in play, and the sizes of hand and Chakra: one's own first."""
    board, (damage, won) = position.board, _foreseen(position)
    sides = []
    for name in sorted(position.players, key=lambda name: name != player):
        in_play = [
            (board.characteristics[index], damage.get(index, 0)) for index in members(cards_in(board, name, ZONE_PLAY))
        ]
        rewards, hand, chakra = (
            cards_in(board, name, tag).bit_count() for tag in (ZONE_REWARDS, ZONE_HAND, ZONE_CHAKRA)
        )
        material = sum([worth_in_play(one) - loss(one, amount) for one, amount in in_play])
        sides.append((rewards + won * (name == position.active), material, hand, chakra))
    return sides


def lead(position: Position, player: str) -> float:
    """Return by how much a player is ahead. It reads nothing of a hidden area but its size."""
    totals = []
    for name, (rewards, material, hand, chakra) in zip(
        sorted(position.players, key=lambda name: name != player), _sides(position, player), strict=True
    ):
        state = edits.piece_of(position, name).state
        deck = min(cards_in(position.board, name, ZONE_DECK).bit_count(), 20)
        resources = HAND_CARD * min(hand, HAND_LIMIT + 1) + _CHAKRA[min(chakra, len(_CHAKRA) - 1)] + 0.05 * deck
        totals.append(
            rewards_worth(rewards)
            + material
            + resources
            + 0.2 * min(state.get(TURN_MARKER, 0), 7)
            - 99 * (LOST in state)
        )
    return round(totals[0] - totals[1], 6)  # the order of the sums must not show


def features(position: Position, player: str) -> list[float]:
    """Return the leads in Battle Rewards, of which the last count most, in cards in play, in hand and in Chakra."""
    ours, theirs = (
        (rewards * (rewards + 2) / REWARDS_TO_WIN, material, hand, min(chakra, 6))
        for rewards, material, hand, chakra in _sides(position, player)
    )
    return [one - other for one, other in zip(ours, theirs, strict=True)]


def advantage(position: Position, player: str) -> float:
    won = [cards_in(position.board, name, ZONE_REWARDS).bit_count() >= REWARDS_TO_WIN for name in position.players]
    if won[0] != won[1]:
        return _DECISIVE if won[position.players.index(player)] else -_DECISIVE
    return sum(weight * value for weight, value in zip(_WEIGHTS, features(position, player), strict=True))
