"""The ways to pay a cost, and paying it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....model.amounts import Number
from ....model.context import Context
from ....model.costs import Cost, Payment
from ....model.errors import InputError
from ..effects.cards import Move
from ..effects.entering import OnTerms
from ..effects.ninjas import RemoveCoins
from ..effects.players import NAMEABLE, Name
from ..events.actions import NarutoExecution
from ..language.costs import Arrival, CoinCost, Drawback
from ..language.facts import Coins
from ..language.filters import ACTOR, THIS, Among
from ..language.matching import can_match, matchings
from ..language.tags import ZONE_PLAY
from ..state.keys import COINS, NINJAS_DEPLOYED
from ..state.offer_detail import detail_of
from .pricing import DISCOUNTED
from .total_cost import TotalCost, total_costs

_ANSWER_KEYS = ("name", "coins", "coins from")

_NOT_ACTIONS = ("hand", "toll", "coins from", "entering")


def _answers(context: Context, total: TotalCost) -> list[dict[str, Any]]:
    """Return the ways to settle the parts of a payment that are not cards: a `name`, and `coins`."""
    ways: list[dict[str, Any]] = [{}]
    for action_cost in total.action_costs:
        if isinstance(action_cost, Name):
            ways = [way | {"name": word} for way in ways for word in NAMEABLE[action_cost.what]]
        elif isinstance(action_cost, RemoveCoins) and action_cost.or_fewer:
            present = Coins(action_cost.kind, action_cost.objects).evaluate(context)
            most = present if action_cost.count is None else min(present, action_cost.count.evaluate(context))
            ways = [way | {COINS: count} for way in ways for count in range(most, -1, -1)]
    for part in detail_of(context).cost:
        if isinstance(part, CoinCost):
            ways = [way | {"coins from": ids} for way in ways for ids in _coin_sources(context, part)]
    return ways


def _coin_sources(context: Context, part: CoinCost) -> list[tuple[str, ...]]:
    """Return each way to take the coins, as a card's id for each coin."""
    roster, count = context.board.roster, part.count.evaluate(context)
    ways: list[tuple[str, ...]] = [()]
    for id in roster.names(part.cards.find(context)):
        held = Coins(part.kind, Among(1 << roster.index[id])).evaluate(context)
        ways = [way + (id,) * taken for way in ways for taken in range(min(held, count - len(way)), -1, -1)]
    return [way for way in ways if len(way) == count]


def payments(context: Context) -> Iterator[Payment]:
    roster = context.board.roster
    totals = total_costs(context)
    for number, total in enumerate(totals):
        for way in matchings(total.needs, lambda cards: [roster.index[id] for id in roster.names(cards)]):
            for named in _answers(context, total):
                payment = Payment({key: roster.names(cards) for key, cards in way.items() if cards}, **named)
                if not number or not any(_settles(context, earlier, payment) for earlier in totals[:number]):
                    yield payment


def _settles(context: Context, total: TotalCost, payment: Payment) -> bool:
    cards: dict[str, Any] = {key: ids for key, ids in payment.items() if key not in _ANSWER_KEYS and ids}
    named = {key: payment[key] for key in _ANSWER_KEYS if key in payment}
    if named not in _answers(context, total) or not all(
        type(ids) is tuple and {*map(type, ids)} == {str} for ids in cards.values()
    ):
        return False
    given = sum(map(len, cards.values()))
    needs = [
        need._replace(among=need.among & context.board.roster.mask(cards.get(need.key, ()))) for need in total.needs
    ]
    return given == sum(need.count for need in needs) and (not needs or can_match(needs))


def total_cost_for(context: Context, payment: Payment) -> TotalCost:
    for total in total_costs(context):
        if _settles(context, total, payment):
            return total
    raise InputError(f"'{payment}' is not a way to pay for this play; one way is '{next(payments(context))}'")


def pay(run: NarutoExecution, cost: Cost, total: TotalCost, payment: Payment) -> None:
    cards = {key: run.position.roster.mask(ids) for key, ids in payment.items() if key not in _ANSWER_KEYS}
    for key, zone in (("chakra", "discard"), ("deck", "discard"), ("toll", "discard"), ("hand", "chakra")):
        paid = cards.get(key, 0)
        if total.due.means and (in_play := run.having(ZONE_PLAY, paid)):
            run.send_unnoted(in_play, zone)
            paid &= ~in_play
        if paid:
            run.board.require_known("moving", paid)
            run.put_all(run.by_id(run.unreplaced("discarded", paid) if zone == "discard" else paid), zone)
    for source in total.due.spends if total.due.causes else ():
        run.mark(source, DISCOUNTED)
    run.fire("moves as a hand cost", cards.get("hand", 0))
    run.fire("moves as a jutsu cost", cards.get("chakra", 0) if run.user >= 0 else 0)
    run.note("chakra paid", cards.get("chakra", 0))
    run.note("hand cost paid", cards.get("hand", 0))
    run.answers = [cards.get(key, 0) for key in total.picks]
    for action_cost, key in zip(
        total.action_costs, [key for key in total.words if key not in _NOT_ACTIONS], strict=True
    ):
        if isinstance(action_cost, Name):
            run.bind("named", payment["name"])
        elif isinstance(action_cost, RemoveCoins) and action_cost.or_fewer:
            replace(action_cost, count=Number(payment["coins"]), or_fewer=False).perform(run)
        else:
            if key.startswith("sacrifice"):
                run.fire("is sacrificed", cards.get(key, 0))
            action_cost.perform(run)
    for part in cost:
        if isinstance(part, CoinCost):
            for id, count in Counter(payment["coins from"]).items():
                RemoveCoins(Among(1 << run.position.roster.index[id]), part.kind, Number(count)).perform(run)
            run.bind("#coins removed", len(payment["coins from"]))
        elif isinstance(part, Arrival):
            OnTerms(Move(THIS, "village", ACTOR), ("deployed",) * part.deployed).perform(run)
            run.count_up(run.controller, NINJAS_DEPLOYED, part.deployed)
        elif isinstance(part, Drawback):
            part.effect.perform(run)
