"""The ways to pay a cost, and paying it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ....model.amounts import Number
from ....model.context import Context
from ....model.costs import Payment
from ....model.errors import InputError
from ..effects.ninjas import RemoveCoins
from ..effects.players import NAMEABLE, Name
from ..language.facts import Coins
from ..language.matching import can_fill, fillings
from .total_cost import Bill, bills

if TYPE_CHECKING:
    from ..events.actions import NarutoExecution

_ANSWER_KEYS = ("name", "coins")


def _answers(context: Context, bill: Bill) -> list[dict[str, Any]]:
    """Return the ways to settle the parts of a payment that are not cards: a `name`, and a number of `coins`."""
    ways: list[dict[str, Any]] = [{}]
    for deed in bill.deeds:
        if isinstance(deed, Name):
            ways = [way | {"name": word} for way in ways for word in NAMEABLE[deed.what]]
        elif isinstance(deed, RemoveCoins) and deed.or_fewer:
            present = Coins(deed.kind, deed.objects).evaluate(context)
            most = present if deed.count is None else min(present, deed.count.evaluate(context))
            ways = [way | {"coins": count} for way in ways for count in range(most, -1, -1)]
    return ways


def payments(context: Context) -> Iterator[Payment]:
    roster = context.board.roster
    for bill in bills(context):
        for way in fillings(bill.needs, lambda cards: [roster.index[id] for id in roster.names(cards)]):
            for named in _answers(context, bill):
                yield Payment({key: roster.names(cards) for key, cards in way.items() if cards}, **named)


def _settles(context: Context, bill: Bill, payment: Payment) -> bool:
    cards: dict[str, Any] = {key: ids for key, ids in payment.items() if key not in _ANSWER_KEYS and ids}
    named = {key: payment[key] for key in _ANSWER_KEYS if key in payment}
    if named not in _answers(context, bill) or not all(
        type(ids) is tuple and {*map(type, ids)} == {str} for ids in cards.values()
    ):
        return False
    given = sum(map(len, cards.values()))
    needs = [
        need._replace(among=need.among & context.board.roster.mask(cards.get(need.key, ()))) for need in bill.needs
    ]
    return given == sum(need.count for need in needs) and (not needs or can_fill(needs))


def bill_for(context: Context, payment: Payment) -> Bill:
    for bill in bills(context):
        if _settles(context, bill, payment):
            return bill
    raise InputError(f"'{payment}' is not a way to pay for this play; one way is '{next(payments(context))}'")


def pay(run: "NarutoExecution", bill: Bill, payment: Payment) -> None:
    cards = {key: run.position.roster.mask(ids) for key, ids in payment.items() if key not in _ANSWER_KEYS}
    for key, zone in (("chakra", "discard"), ("deck", "discard"), ("hand", "chakra")):
        paid = cards.get(key, 0)
        if paid:
            run.board.require_known("moving", paid)
            run.put_all(run.by_id(run.unreplaced("discarded", paid) if zone == "discard" else paid), zone)
    run.note("chakra paid", cards.get("chakra", 0))
    run.note("hand cost paid", cards.get("hand", 0))
    run.answers = [cards.get(key, 0) for key in bill.picks]
    for deed, key in zip(bill.deeds, [key for key in bill.words if key != "hand"], strict=True):
        if isinstance(deed, Name):
            run.bind("named", payment["name"])
        elif isinstance(deed, RemoveCoins) and deed.or_fewer:
            replace(deed, count=Number(payment["coins"]), or_fewer=False).perform(run)
        else:
            if key.startswith("sacrifice"):
                run.happen("is sacrificed", cards.get(key, 0))
            deed.perform(run)
