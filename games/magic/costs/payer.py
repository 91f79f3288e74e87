"""Whether a bill can be paid, the ways to pay it, and paying it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ....model.amounts import Amount, Number
from ....model.context import Context
from ....model.costs import Cost, Payment
from ....model.errors import InputError, NotUnderstoodError
from ....model.expressions import walk
from ....model.filters import Filter
from ....model.position import Position
from ....model.records import Record
from ....solver.contract.execution import Listed
from ..events.execution import YES_OR_NO, Scene, Stage
from ..events.replacements import is_spared_sacrifice
from ..language.cost_parts import TAP, Among, EitherCost, cost_words
from ..language.mana import ManaCost
from ..language.total_cost import Bill, has_x
from ..state.declaring.mana_abilities import under_cost_statics
from ..state.objects.board import board_of
from .available_mana import Purse, means_of, purse_of
from .checking import plan_for
from .demands import demands
from .explaining import total_words, why_not
from .fresh_graveyard import might_use_fresh_graveyard
from .listing import all_plans, ordinary_plan
from .needs import LIFE, MOVE, is_met, stock
from .payment_problem import Account, Marked, might_concern, spendable
from .performing import carry_out, origins
from .plans import Plan, payment_of
from .receipts import receipt_for
from .requirements import need_of
from .search import Search, joint_ways
from .shapes import Shape, shape_of
from .units import RESTRICTED, covers, size, spelled

__all__ = [
    "can_pay",
    "offer_to_pay",
    "pay",
    "payments",
    "restricts_by_mana_value",
    "spending_limit",
    "total_words",
    "why_not",
]

_REMEMBERED_ANSWERS = 512
_OFFERED_PAYMENTS = 200


def can_pay(context: Context, bill: Bill) -> bool:
    """Say whether any whole payment exists. Raise NotUnderstoodError if only unread text could give one."""
    board: Any = context.board
    purse = board.memo.get(context.controller) or purse_of(board, context.controller)
    answer: bool | None = purse.answers.get(bill)
    if answer is None:
        shape = shape_of(bill)
        answer = None if shape is None else _at_a_glance(context, purse, shape)
    return _by_search(Account(context, bill)) if answer is None else answer


def _at_a_glance(context: Context, purse: Purse, shape: Shape) -> bool | None:
    """Answer if the mana and each other part can be judged apart."""
    board, contested = context.board, False
    bill, _, parts, is_free = shape
    for part in parts:
        if part is TAP and not board.uncertainties:
            tags = board.characteristics[context.source].tags
            if "state:tapped" in tags:
                return False
            if "state:summoning_sick" not in tags and "zone:battlefield" in tags:
                contested |= bool(purse.tapped >> context.source & 1)
                continue
        need = need_of(part, context, spendable(context, bill))
        if need is not None and not is_met(board, need, ~(purse.tapped if need.facet == "tap" else purse.consumed)):
            if not is_met(board, need):
                return None if need.verb == "exile" and (purse.consumed or not purse.exact) else False
            contested = True
    if is_free:
        return True
    answer = purse.answers.get(bill)
    if answer is None:
        answer = _mana_at_a_glance(context, purse, shape)
    return None if answer and contested else answer


def _mana_at_a_glance(context: Context, purse: Purse, shape: Shape) -> bool | None:
    bill, mana, _, _ = shape
    for units, life, _ in demands(bill, mana, context.x if mana.xs else 0):
        if covers(purse.sure, units):
            if life:
                is_painless = not purse.consumed >> context.controller & 1
                return True if is_painless and life <= stock(context.board, LIFE, context.controller) else None
            answer = True
            break
    else:
        if bill.helpers or not (purse.exact or _is_out_of_reach(context, purse, shape)):
            return None
        answer = False
    if not mana.xs:
        if len(purse.answers) > _REMEMBERED_ANSWERS:
            purse.answers.clear()
        purse.answers[bill] = answer
    return answer


def _is_out_of_reach(context: Context, purse: Purse, shape: Shape) -> bool:
    means = means_of(board_of(context), context.controller)
    if means.uncertainties or means.untapping or not purse.unadorned:
        return False
    gross, net = means.bounds
    options = demands(shape.bill, shape.mana, context.x)
    return not any(
        size(purse.pool) + net >= size(units) and covers(purse.pool + gross, units) for units, _, _ in options
    )


def _by_search(account: Account) -> bool:
    board, wants_mana = account.board, False
    for terms in account.terms():
        if next(joint_ways(board, terms.needs, {}, False), None) is not None:
            if Search(board, account.makers_for(terms), terms.demand.units, terms.needs).succeeds(account.pool, {}):
                return True
            wants_mana = True
    if wants_mana and account.uncertainties:
        raise NotUnderstoodError(account.uncertainties[0])
    if might_use_fresh_graveyard(account):
        raise NotUnderstoodError("exiling from the graveyard a card that a mana ability has just put there")
    return False


def spending_limit(context: Context) -> int:
    """Return a number that no payable X exceeds, reductions aside."""
    board, player = board_of(context), context.controller
    purse = purse_of(board, player)
    mana = size(purse.sure)
    if not purse.exact:
        marked = board.pieces[player].state.get("marked_mana", {})
        mana = size(purse.pool) + means_of(board, player).bounds[1] + sum(map(len, marked.values()))
    counters = sum(sum(piece.state["counters"].values()) for piece in board.pieces if "counters" in piece.state)
    return mana + len(board.pieces) + stock(board, LIFE, player) + counters


def restricts_by_mana_value(context: Context) -> bool:
    """Say whether some of the player's mana might be good for a spell at one X but not at another."""
    board = board_of(context)
    if purse_of(board, context.controller).exact:
        return False
    makers = means_of(board, context.controller).makers
    is_marked = "marked_mana" in board.pieces[context.controller].state
    return is_marked or any(maker.restriction and "mana value" in str(maker.restriction) for maker in makers)


def _plans(context: Context, bill: Bill) -> Iterator[Plan]:
    ordinary = ordinary_plan(context, bill)
    if ordinary is not None:
        yield ordinary
    yield from all_plans(Account(context, bill))


def payments(context: Context, bill: Bill) -> Iterator[Payment]:
    """Yield each payment that activates no mana ability it could do without, the default first."""
    seen = set()
    for plan in _plans(context, bill):
        payment = payment_of(context.board, plan)
        if payment not in seen:
            seen.add(payment)
            yield payment


def pay(position: Position, context: Context, bill: Bill, payment: Mapping[str, Any] | None) -> tuple[Position, Record]:
    """Make a payment, or the default one. Return the position, and a receipt of what later text may read.

    The position may differ from the context's board only in having the play on the stack.
    """
    stage = Scene(position, context.source, context.controller)
    receipt = _pay_on(stage, context, bill, payment)
    return stage.position, receipt


def _pay_on(stage: Stage, context: Context, bill: Bill, payment: Mapping[str, Any] | None) -> Record:
    board = context.board
    if payment is None:
        plan = ordinary_plan(context, bill) or next(all_plans(Account(context, bill)), None)
    else:
        plan = plan_for(Account(context, bill), payment)
    if plan is None:
        raise InputError(f"the cost cannot be paid: {why_not(context, bill)}")
    marked = Account(context, bill).marked if "marked_mana" in board.pieces[context.controller].state else []
    carry_out(stage, plan, marked)
    counters, objects = 0, []
    for use in plan.uses:
        counters += use.amount if use.verb == "remove_counters" else 0
        if use.object != context.source or use.facet == MOVE:
            objects.append((use.verb, use.object))
    receipt = receipt_for(board, context.source, spelled(plan.spent), counters, objects)
    restricted = bool(marked)
    for activation in plan.activations:
        maker = activation.maker
        if maker.sequel and might_concern(maker.sequel, board, bill):
            return Record(receipt, sequel=maker.sequel)
        restricted = restricted or maker.restriction is not None
    if restricted and bill.purpose == "cast" and _is_shielded(plan, origins(plan, marked, board.roster.ids)):
        return Record(receipt, uncounterable=True)
    return receipt


def _is_shielded(plan: Plan, sources: list[Marked]) -> bool:
    """Say whether mana is spent that keeps a spell from being countered."""
    shields = {mask for _, units, only in sources if only is not None and only.uncounterable for mask, _ in units}
    return any(mask & RESTRICTED and mask in shields for mask, _ in plan.spent)


def offer_to_pay(run: Stage, player: int, cost: Cost, prompt: str = "") -> bool:
    """Let a player pay a cost during a resolution, if they can, and say whether they did (118.12)."""
    if has_x(cost) and "x" not in run.entry.state:
        raise NotUnderstoodError(f"the X that a player chooses in: {cost_words(cost)}")
    context = Context(run.board, run.source, player)
    bill = under_cost_statics(context, Bill(_settled(cost, run), "resolve"))
    if is_spared_sacrifice(run, player) and any(getattr(node, "verb", "") == "sacrifice" for node in walk(cost)):
        bill = replace(bill, spared=run.board.everything)
    if not can_pay(context, bill):
        return False
    if not run.choose(player, "pay", prompt or f"Pay {cost_words(cost)}?", YES_OR_NO):
        return False
    payment = None
    if run.chooser is not None:
        payment = run.choose(player, "payment", "How?", _Payments(context, bill))
    stage = Scene(run.position, max(run.source, 0), player, run.chooser)
    stage.events = run.events
    _pay_on(stage, context, bill, payment)
    run.position = stage.position
    return True


def _settled(cost: Cost, run: Stage) -> Cost:
    """Work out a cost's amounts and objects for the resolving spell, whose "you" need not be the payer."""
    stale: int = getattr(run, "stale", 0)

    def value_of(value: object) -> object:
        if isinstance(value, Amount):
            return Number(value.evaluate(run))
        return Among(value.find(run) & ~stale) if isinstance(value, Filter) else value

    parts = []
    for part in cost:
        if isinstance(part, EitherCost):
            part = EitherCost(tuple([_settled(option, run) for option in part.options]))
        elif isinstance(part, ManaCost):
            part = part.with_x(run.x)
        parts.append(replace(part, **{name: value_of(getattr(part, name)) for name in part.__struct_fields__}))
    return tuple(parts)


class _Payments(Listed):
    """The first of a bill's payments. Any other is accepted too."""

    def __init__(self, context: Context, bill: Bill) -> None:
        super().__init__(list(islice(payments(context, bill), _OFFERED_PAYMENTS)))
        self._account = Account(context, bill)

    def __contains__(self, option: object) -> bool:
        try:
            return isinstance(option, Mapping) and bool(plan_for(self._account, option))
        except InputError:
            return False
