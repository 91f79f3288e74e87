"""Whether, how and why not a bill can be paid."""

from collections.abc import Iterator, Mapping
from typing import Any

from ....model.context import Context
from ....model.costs import Payment
from ....model.position import Position
from ....model.records import Record
from .bills import Bill


def can_pay(context: Context, bill: Bill) -> bool:
    raise NotImplementedError


def payments(context: Context, bill: Bill) -> Iterator[Payment]:
    raise NotImplementedError


def pay(position: Position, context: Context, bill: Bill, payment: Mapping[str, Any] | None) -> tuple[Position, Record]:
    raise NotImplementedError


def why_not(context: Context, bill: Bill) -> str:
    raise NotImplementedError


def total_words(context: Context, bill: Bill) -> str:
    raise NotImplementedError


def spending_limit(context: Context) -> int:
    raise NotImplementedError


def offer_to_pay(run: Any, player: int, cost: Any, prompt: str = "") -> bool:
    raise NotImplementedError
