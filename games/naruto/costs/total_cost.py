"""A cost as a list of needs: which cards could meet each part of it, and how many it takes."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from ....model.amounts import Number
from ....model.bits import mask_of, members
from ....model.context import Context
from ....model.effects import Effect
from ....model.errors import NotUnderstoodError
from ....model.filters import Filter
from ..effects.cards import Look, Move, WinRewards
from ..effects.choosing import Pick
from ..effects.flow import By, steps_of
from ..effects.ninjas import PlaceCoins, RemoveCoins, SetStatus, StandBy
from ..effects.players import AdjustCount
from ..language.continuous import CostChange, Permission, Prohibition
from ..language.costs import ActionCost, Arrival, CoinCost, HandCost, XPaidWith
from ..language.facts import Coins
from ..language.filters import IN_PLAY, INJURED, YOU, YOURS, Among, DeckEnd, Noting
from ..language.matching import Need
from ..language.tags import (
    MARK_CANNOT_ENTER_PLAY,
    MARK_CANNOT_PAY_A_HAND_COST,
    MARK_ONLY_DEPLOYED,
    MARK_PAYS_ANY_HAND_COST,
)
from ..state.board import board_of
from ..state.keys import NINJAS_DEPLOYED, TURN_MARKER
from ..state.offer_detail import detail_of
from ..state.protection import protected
from ..state.waivers import permitted
from .pricing import ChakraDue, chakra_due

_MOVE_KEYS = {"discard": "discard", "removed": "remove"}

_ABOUT_PLAYS = (Prohibition, Permission, CostChange)


class TotalCost(NamedTuple):
    """One way of meeting a cost. `picks` are the keys of the needs that answer the action costs' picks, in order."""

    due: ChakraDue
    needs: list[Need]
    action_costs: list[Effect]
    picks: list[str]
    words: dict[str, str]


def own_cards(context: Context, zone: str) -> int:
    tags = context.board.tags
    return tags.get(f"zone:{zone}", 0) & tags.get(f"controller:{context.board.roster.ids[context.controller]}", 0)


def total_costs(context: Context) -> list[TotalCost]:
    """Return the ways in which a declaration's cost could be met, whether or not the cards for them are there."""
    due = chakra_due(context)
    ways = _total_costs(context, due)
    return ways + _total_costs(context, chakra_due(context, saving=True)) if due.causes and due.spends else ways


def _total_costs(context: Context, due: ChakraDue) -> list[TotalCost]:
    cost = detail_of(context).cost
    played = 0 if context.offer.action in ("activate", "trigger") else 1 << context.source
    total = TotalCost(due, [], [], [], {})
    x_symbol = ""
    for part in cost:
        if isinstance(part, HandCost) and (need := hand_cost(context)):
            total.needs.append(need)
            total.words["hand"] = f"its hand cost, {need.count} other card(s) in hand that share a symbol with it"
        elif isinstance(part, CoinCost | Arrival):
            key = "coins from" if isinstance(part, CoinCost) else "entering"
            total.words[key] = f'"{part}"'
            if isinstance(part, Arrival) and part.deployed:
                total.words["hand"] = "its hand cost"
            total.needs.extend(_other_needs(context, part, key))
        elif isinstance(part, XPaidWith):
            x_symbol = part.symbol
        elif isinstance(part, ActionCost) and not (
            part.text.startswith("Sacrifice") and permitted(context, "sacrifice")
        ):
            for step in steps_of(part.effect):
                _add_action_cost(context, total, step, str(part), played)
    if due.discards:
        total.needs.append(Need("toll", own_cards(context, "hand") & ~(1 << context.source), due.discards))
        total.words["toll"] = f"{due.discards} card(s) to be discarded from the hand"
    if not due.total:
        return [total]
    ways = [total._replace(needs=needs + total.needs) for needs in _chakra_needs(context, due, x_symbol, played)]
    if due.from_deck:
        top = DeckEnd(YOU, Number(due.total)).find(context)
        ways.append(total._replace(needs=[Need("deck", top, due.total), *total.needs]))
    return ways


def _chakra_needs(context: Context, due: ChakraDue, x_symbol: str, played: int) -> list[list[Need]]:
    """Return the needs for each choice of the symbols that other Chakra stands in for."""
    chakra, wild = own_cards(context, "chakra") & ~played, 0
    for how, cards in due.means:
        if how == "extra":
            chakra |= YOURS.select(context, cards) & ~played & ~protected(context, "moved to discard", cards)
        chakra &= cards if how == "only" else -1
        wild |= cards if how == "any symbol" else 0
    choices = [[context.having(f"symbol:{symbol}", chakra) | chakra & wild for symbol in due.symbols]]
    for how, cards in due.means if due.symbols else ():
        places = [n for n, symbol in enumerate(due.symbols) if how in ("one symbol", f"for {symbol}")]
        choices = [[*one[:n], one[n] | chakra & cards, *one[n + 1 :]] for one in choices for n in places] or choices
    rest = [Need("chakra", context.having(f"symbol:{x_symbol}", chakra), due.for_x)] if x_symbol else []
    if number := due.number + due.for_x * (not x_symbol):
        rest.append(Need("chakra", chakra, number))
    ways = [[Need("chakra", among, 1) for among in choice] + rest for choice in choices]
    doubles = reduce(or_, [cards for how, cards in due.means if how == "double"], 0) & chakra
    if not doubles or due.total > 2 * chakra.bit_count():
        return ways
    units = [tuple(sorted(need.among for need in way for _ in range(need.count))) for way in ways]
    paired = dict.fromkeys(one for each in units for one in _paired(each, doubles))
    return [[Need("chakra", among, 1) for among in one] for one in sorted(paired, key=len)]


@lru_cache(maxsize=256)
def _paired(units: tuple[int, ...], doubles: int) -> tuple[tuple[int, ...], ...]:
    """Return each way to join some pairs of needs, so that a Chakra which counts double meets both."""
    if len(units) < 2:
        return (units,)
    first, rest = units[0], units[1:]
    ways = [(first, *way) for way in _paired(rest, doubles)]
    for other in dict.fromkeys(rest):
        at, both = rest.index(other), first & other & doubles
        ways += [(both, *way) for way in _paired(rest[:at] + rest[at + 1 :], doubles)] if both else []
    return tuple(dict.fromkeys(tuple(sorted(way)) for way in ways))


def _other_needs(context: Context, part: CoinCost | Arrival, key: str) -> list[Need]:
    """A part that takes no cards of the player's choice has a need only if it cannot be met."""
    if isinstance(part, CoinCost):
        return [Need(key, 0, 1)] * (Coins(part.kind, part.cards).evaluate(context) < part.count.evaluate(context))
    board, card = board_of(context), 1 << context.source
    board.require_known("entering", card)
    if part.deployed and (board.uncertainties or any(kind in board.statics for kind in _ABOUT_PLAYS)):
        raise NotUnderstoodError("deploying as a cost while other text forbids, frees or prices plays")
    if any(isinstance(one, ActionCost) for one in board.reading(context.source).spell.costs[0].cost):
        raise NotUnderstoodError("putting in play, as a cost, a card that has a further cost of its own")
    barred = board.namesakes(context.source, context.controller) or context.having(MARK_CANNOT_ENTER_PLAY, card)
    if not part.deployed:
        return [Need(key, 0, 1)] * bool(
            barred or protected(context, "put in play", card) or context.having(MARK_ONLY_DEPLOYED, card)
        )
    early = context.value("entrance", context.source) > (context.value(TURN_MARKER, context.controller) or 0)
    if barred or early or context.value(NINJAS_DEPLOYED, context.controller):
        return [Need(key, 0, 1)]
    return [need] if (need := hand_cost(context)) else []


def hand_cost(context: Context) -> Need | None:
    count = context.value("hand_cost", context.source)
    if not count or permitted(context, "hand cost"):
        return None
    others, sharing = own_cards(context, "hand") & ~(1 << context.source), 0
    for symbol in context.value("symbol", context.source):
        sharing |= context.having(f"symbol:{symbol}", others)
    if sharing != others and permitted(context, "hand symbol"):
        sharing = others
    sharing |= context.having(MARK_PAYS_ANY_HAND_COST, others)
    return Need("hand", sharing & ~context.having(MARK_CANNOT_PAY_A_HAND_COST, sharing), count)


def _add_action_cost(context: Context, total: TotalCost, step: Effect, words: str, played: int) -> None:
    total.action_costs.append(step)
    key = _MOVE_KEYS.get(step.zone, "move") if isinstance(step, Move) else "choose"
    key = "sacrifice" if words.startswith("Sacrifice") else key
    key += f" {len(total.action_costs)}" * (key in total.words)
    total.words[key] = f'"{words}"'
    if isinstance(step, AdjustCount):
        if step.sign < 0 and (context.value(step.key, context.controller) or 0) < step.amount.evaluate(context):
            total.needs.append(Need(key, 0, 1))
    elif isinstance(step, By) and isinstance(step.effect, WinRewards):
        given = step.effect.count
        total.needs.append(Need(key, DeckEnd(YOU, given).find(context), given.evaluate(context)))
    elif isinstance(step, Move | SetStatus | StandBy | PlaceCoins | RemoveCoins | Look):
        objects = step.objects.part if isinstance(step.objects, Noting) else step.objects
        among, count = _candidates(context, step, objects)
        if isinstance(step, Move) and context.offer.action == "deploy":
            among = among & board_of(context).namesakes(context.source, context.controller) or among
        if key.startswith("sacrifice"):
            among &= ~protected(context, "sacrificed", among)
        for fact in ("affected", "removed", "moving", "status") if context.board.uncertainties and among else ():
            context.board.require_known(fact, among)
        if isinstance(objects, Pick):
            total.picks.append(key)
        if isinstance(objects, Pick) or isinstance(step, Move) or among.bit_count() < count:
            total.needs.append(Need(key, among & ~played, count))


def _candidates(context: Context, step: Effect, objects: Filter) -> tuple[int, int]:
    """Return the objects that an action cost could be done to, and how many it must be done to."""
    among = (objects.among if isinstance(objects, Pick) else objects).find(context)
    count = max(among.bit_count(), 1)
    if isinstance(objects, Pick | DeckEnd):
        count = (objects.least if isinstance(objects, Pick) else objects.count).evaluate(context)
    if isinstance(step, SetStatus):
        hurt = INJURED.select(context, among)
        among = among & ~hurt & ~protected(context, "injured", among) if step.injured else hurt
    elif isinstance(step, Move):
        among &= ~protected(context, "removed", IN_PLAY.select(context, among))
        among &= ~protected(context, f"moved to {step.zone}", among)
    elif isinstance(step, RemoveCoins) and step.count is not None and not step.or_fewer:
        wanted = step.count.evaluate(context)
        among = mask_of(i for i in members(among) if Coins(step.kind, Among(1 << i)).evaluate(context) >= wanted)
    return among, count
