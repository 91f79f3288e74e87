"""One answer for each kind of decision, and who is ahead."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, cast

from .....model.bits import members
from .....model.errors import LegalplayError
from .....model.filters import This
from .....model.moves import KEEP, MULLIGAN
from .....model.plays import Play
from .....model.position import Position
from .....solver.legality.api import apply, payments
from .....solver.turn.combat.space import CombatSpace
from .....solver.turn.tree import PASS, Node
from ....common.strategy import Candidate, Rank, Strategy, move_words
from ...language.cost_parts import EitherCost
from ...language.mana import ManaCost
from ...state.objects.board import board_of
from ...state.schema.keys import MULLIGANS
from . import choices, combat, plays
from .lands import colors_made
from .paying import sparing_payment
from .situation import Situation
from .values import land_worth, life_of, life_worth, opponents_of, owned
from .worth import card_worth, permanent_worth

_MOST_PAYMENTS = 16
_LOG_ODDS = 0.2  # for each point of worth


class MagicStrategy(Strategy):
    def candidates(self, node: Node, rank: Rank, wide: bool = False) -> list[Candidate]:
        kind, position = node.kind, node.position
        if kind == "priority" and (plays.is_idle(node) or not node.plays):
            return [Candidate(0, PASS)]
        situation = Situation(position, position.roster.index[node.player or position.priority])
        if node.choice is not None:
            best = choices.answer(node.choice, situation, rank)
            others = [option for option in node.moves if option != best] if wide and node.moves.count == 2 else []
            return [Candidate(0, best), *[Candidate(-1, option) for option in others]]
        if kind == "mulligan":
            return [Candidate(0, KEEP if _keeps(situation) or MULLIGAN not in node.moves else MULLIGAN)]
        if kind in ("priority", "trigger"):
            return plays.candidates(node, situation, rank, wide)
        space = cast(CombatSpace, node.moves)
        if kind == "damage":
            return combat.damage(space, situation, rank)
        return (combat.attacks if kind == "attack" else combat.blocks)(space, situation, rank, wide)

    def payment(self, node: Node, move: Any, rank: Rank) -> Mapping[str, Any] | None:
        """Give up what is worth least, and leave untapped the colours that the rest of the hand asks for."""
        if not isinstance(move, Play) or move.action not in ("cast", "activate") or node.choice is not None:
            return None
        position = node.position
        situation = Situation(position, position.roster.index[position.priority])
        situation.hand &= ~position.roster.mask((move.source,))
        if not _matters(move, situation):
            return None
        listed, offer = payments(position, move), plays.offer_of(move.head, situation)
        cost = offer.detail.price.total_cost.cost if offer and not (move.additional or move.modes) else ()
        pips = [pip for part in cost if isinstance(part, ManaCost) for pip in part.pips]
        if pips and (direct := sparing_payment(listed[0], pips, situation, rank)):
            if sorted([each["source"] for each in listed[0]["mana"]]) == direct["mana"]:
                return None
            with suppress(LegalplayError):  # the total cost may have symbols that the printed one lacks
                apply(position, move, direct)
                return direct
        ways = list(islice(listed, _MOST_PAYMENTS))
        prices = [round(choices.payment_price(way, situation), 6) for way in ways]
        cheapest = [way for way, price in zip(ways, prices, strict=True) if price == min(prices)]
        return None if cheapest[0] is ways[0] else min(cheapest, key=lambda way: move_words(way, rank))

    def advantage(self, position: Position, player: str) -> float:
        index = position.roster.index[player]
        rivals = [_standing(position, other) for other in opponents_of(board_of(position), index)]
        return _LOG_ODDS * (_standing(position, index) - max(rivals, default=0))


def _keeps(situation: Situation) -> bool:
    lands = (situation.hand & situation.board.tags.get("type:land", 0)).bit_count()
    taken = situation.board.pieces[situation.player].state.get(MULLIGANS, 0)
    return taken >= 2 or 2 <= lands <= 5


def _matters(play: Play, situation: Situation) -> bool:
    """Say whether the default payment could be a poor one, since listing the others takes time."""
    board = situation.board
    offer = plays.offer_of(play.head, situation)
    cost = offer.detail.price.total_cost.cost if offer else ()
    if any(isinstance(part, EitherCost) for part in cost):
        return True
    if any(getattr(part, "verb", "") and not isinstance(getattr(part, "objects", None), This) for part in cost):
        return True
    lands = owned(board, situation.player, "zone:battlefield", "type:land") & ~board.tags.get("state:tapped", 0)
    spare = lands.bit_count() - sum([part.mana_value(play.x or 0) for part in cost if isinstance(part, ManaCost)])
    spells = members(situation.hand & ~board.tags.get("type:land", 0))
    if not any(board.characteristics[index].values["mana_value"] <= spare for index in spells):
        return False
    return len({colors_made(board.characteristics[index]) for index in members(lands)}) > 1


def _standing(position: Position, player: int) -> float:
    board = board_of(position)
    lands, permanents = board.tags.get("type:land", 0), owned(board, player, "zone:battlefield")
    hand, count = owned(board, player, "zone:hand"), (permanents & lands).bit_count()
    worth = life_worth(life_of(board, player)) + sum(map(land_worth, range(count)))
    worth += 0.5 * sum(map(land_worth, range(count, count + (hand & lands).bit_count())))
    for index in members(permanents & ~lands):
        one = board.characteristics[index]
        worth += 0.3 if "state:attached" in one.tags else permanent_worth(one)
    return worth + sum([0.5 + 0.45 * card_worth(board.characteristics[index]) for index in members(hand & ~lands)])
