"""Whether a total cost can be paid, the ways to pay it, and paying it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ....model.amounts import Amount, ChosenX, Number
from ....model.bits import members
from ....model.context import Context
from ....model.costs import Cost, CostPart, Payment
from ....model.errors import InputError, NotUnderstoodError
from ....model.expressions import Expression, rewrite, walk
from ....model.filters import AnyOf, Belonging, Filter, You
from ....model.position import Position
from ....model.records import EMPTY, Record
from ....solver.contract.execution import Execution, Listed
from ..events import actions
from ..events.execution import YES_OR_NO, RuleExecution, report_unread
from ..events.replacements import is_spared_sacrifice
from ..language.cost_parts import TAP, Among, EitherCost, ManaCostOf, PayLife, ScaledMana, Spend, cost_words
from ..language.mana import ManaCost, parse_mana
from ..language.nouns import X_IS_DEFINED
from ..language.tags import KEYWORD_COMPLEATED, STATE_SUMMONING_SICK, STATE_TAPPED, ZONE_BATTLEFIELD
from ..language.total_cost import TotalCost, has_x
from ..state.abilities.trigger_conditions import SUBJECT
from ..state.declaring.mana_abilities import under_cost_statics
from ..state.objects.board import board_of
from ..state.schema.keys import COUNTERS, MARKED_MANA
from .available_mana import AvailableMana, all_mana_sources, available_mana
from .checking import plan_for
from .demands import demands
from .explaining import total_words, why_not
from .fresh_graveyard import might_use_fresh_graveyard
from .listing import all_plans, ordinary_plan
from .needs import LIFE, MOVE, is_met, stock
from .payment_problem import MarkedMana, PaymentProblem, might_concern, spendable
from .performing import carry_out, origins
from .plans import Plan, payment_of
from .receipts import receipt_for, with_makers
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

_MOST_X = 200
_OFFERED_PAYMENTS = 200


def can_pay(context: Context, total_cost: TotalCost) -> bool:
    """Say whether any whole payment exists. Raise NotUnderstoodError if only unread text could give one."""
    board: Any = context.board
    available = board.cache.get(context.controller) or available_mana(board, context.controller)
    answer: bool | None = available.answers.get(total_cost)
    if answer is None:
        shape = shape_of(total_cost)
        answer = None if shape is None else _at_a_glance(context, available, shape)
    return _by_search(PaymentProblem(context, total_cost)) if answer is None else answer


def _at_a_glance(context: Context, available: AvailableMana, shape: Shape) -> bool | None:
    """Answer if the mana and each other part can be judged apart."""
    board, contested = context.board, False
    total_cost, _, parts, is_free = shape
    for part in parts:
        if part == TAP and not board.uncertainties:
            tags = board.characteristics[context.source].tags
            if STATE_TAPPED in tags:
                return False
            if STATE_SUMMONING_SICK not in tags and ZONE_BATTLEFIELD in tags:
                contested |= bool(available.tapped >> context.source & 1)
                continue
        need = need_of(part, context, spendable(context, total_cost))
        if need is not None and not is_met(
            board, need, ~(available.tapped if need.facet == "tap" else available.consumed)
        ):
            if not is_met(board, need):
                return None if need.verb == "exile" and (available.consumed or not available.exact) else False
            contested = True
    if is_free:
        return True
    answer = available.answers.get(total_cost)
    if answer is None:
        answer = _mana_at_a_glance(context, available, shape)
    return None if answer and contested else answer


def _mana_at_a_glance(context: Context, available: AvailableMana, shape: Shape) -> bool | None:
    total_cost, mana, _, _ = shape
    for units, life, _ in demands(total_cost, mana, context.x if mana.xs else 0):
        if covers(available.sure, units):
            if life:
                is_painless = not available.consumed >> context.controller & 1
                return True if is_painless and life <= stock(context.board, LIFE, context.controller) else None
            answer = True
            break
    else:
        if total_cost.helpers or not (available.exact or _is_out_of_reach(context, available, shape)):
            return None
        answer = False
    if not mana.xs:
        available.answers.store(total_cost, answer)
    return answer


def _is_out_of_reach(context: Context, available: AvailableMana, shape: Shape) -> bool:
    means = all_mana_sources(board_of(context), context.controller)
    if means.uncertainties or means.untapping or not available.unadorned:
        return False
    gross, net = means.bounds
    options = demands(shape.total_cost, shape.mana, context.x)
    return not any(
        size(available.pool) + net >= size(units) and covers(available.pool + gross, units) for units, _, _ in options
    )


def _by_search(problem: PaymentProblem) -> bool:
    board, wants_mana = problem.board, False
    for terms in problem.terms():
        if next(joint_ways(board, terms.needs, {}, False), None) is not None:
            if Search(board, problem.sources_for(terms), terms.demand.units, terms.needs).succeeds(problem.pool, {}):
                return True
            wants_mana = True
    if wants_mana and problem.uncertainties:
        raise NotUnderstoodError(problem.uncertainties[0])
    if might_use_fresh_graveyard(problem):
        raise NotUnderstoodError("exiling from the graveyard a card that a mana ability has just put there")
    return False


def mana_limit(context: Context) -> int:
    """Return an amount of mana that a player cannot make more than."""
    board, player = board_of(context), context.controller
    available = available_mana(board, player)
    mana = size(available.sure)
    if not available.exact:
        marked = board.pieces[player].state.get(MARKED_MANA, EMPTY)
        mana = size(available.pool) + all_mana_sources(board, player).bounds[1] + sum(map(len, marked.values()))
    return mana


def spending_limit(context: Context) -> int:
    """Return a number that no payable X exceeds, reductions aside."""
    board = board_of(context)
    counters = sum(sum(piece.state[COUNTERS].values()) for piece in board.pieces if COUNTERS in piece.state)
    return mana_limit(context) + len(board.pieces) + stock(board, LIFE, context.controller) + counters


def restricts_by_mana_value(context: Context) -> bool:
    """Say whether some of the player's mana might be good for a spell at one X but not at another."""
    board = board_of(context)
    if available_mana(board, context.controller).exact:
        return False
    mana_sources = all_mana_sources(board, context.controller).mana_sources
    is_marked = MARKED_MANA in board.pieces[context.controller].state
    return is_marked or any(
        mana_source.restriction and "mana value" in str(mana_source.restriction) for mana_source in mana_sources
    )


def _plans(context: Context, total_cost: TotalCost) -> Iterator[Plan]:
    ordinary = ordinary_plan(context, total_cost)
    if ordinary is not None:
        yield ordinary
    yield from all_plans(PaymentProblem(context, total_cost))


def payments(context: Context, total_cost: TotalCost) -> Iterator[Payment]:
    """Yield each payment that activates no mana ability it could do without, the default first."""
    seen = set()
    for plan in _plans(context, total_cost):
        payment = payment_of(context.board, plan)
        if payment not in seen:
            seen.add(payment)
            yield payment


def pay(
    position: Position, context: Context, total_cost: TotalCost, payment: Mapping[str, Any] | None
) -> tuple[Position, Record]:
    """Make a payment, or the default one. Return the position, and a receipt of what later text may read.

    The position may differ from the context's board only in having the play on the stack.
    """
    run = RuleExecution(position, context.source, context.controller, context.chooser)
    run.paying = total_cost.keyword
    receipt = _pay_on(run, context, total_cost, payment)
    return run.position, receipt


def _pay_on(run: Execution, context: Context, total_cost: TotalCost, payment: Mapping[str, Any] | None) -> Record:
    board = context.board
    if payment is None:
        plan = ordinary_plan(context, total_cost) or next(all_plans(PaymentProblem(context, total_cost)), None)
    else:
        plan = plan_for(PaymentProblem(context, total_cost), payment)
    if plan is None:
        raise InputError(f"the cost cannot be paid: {why_not(context, total_cost)}")
    marked = PaymentProblem(context, total_cost).marked if MARKED_MANA in board.pieces[context.controller].state else []
    carry_out(run, plan, marked)
    if total_cost.purpose == "cast":
        _follow_the_mana(run, context, plan)
        if board.tags.get("hears:spend") and (spent := size(plan.spent)):
            actions.announce(run, "spend", amount=spent)
    counters, objects = 0, []
    for use in plan.uses:
        counters += use.amount if use.verb == "remove_counters" else 0
        if use.object != context.source or use.facet == MOVE:
            objects.append((use.verb, use.object))
    receipt = receipt_for(board, context.source, spelled(plan.spent), counters, objects, total_cost.cost)
    if "mana" in receipt:
        makers = [each.mana_source.source for each in plan.activations for _ in range(size(each.made))]
        receipt = with_makers(receipt, board, makers[: len(receipt["mana"]) // 3])
        if context.source >= 0 and KEYWORD_COMPLEATED in board.characteristics[context.source].tags:
            life = sum(use.amount for use in plan.uses if use.verb == "life")
            most = 2 * board_of(context).characteristics[context.source].form.cost.upper().count("/P")
            receipt = Record(receipt | EMPTY.merged({"life": min(life, most)}))
    restricted = bool(marked)
    for activation in plan.activations:
        mana_source = activation.mana_source
        if mana_source.sequel and might_concern(mana_source.sequel, board, total_cost):
            return Record(receipt, sequel=mana_source.sequel)
        restricted = restricted or mana_source.restriction is not None
    if restricted and total_cost.purpose == "cast" and _is_shielded(plan, origins(plan, marked, board.roster.ids)):
        return Record(receipt, uncounterable=True)
    return receipt


def _follow_the_mana(run: Execution, context: Context, plan: Plan) -> None:
    """Do what mana abilities say of the spell on which their mana is spent (106.6a)."""
    for activation in plan.activations:
        for rider in activation.mana_source.when_spent:
            standpoint = Context(run.board, activation.mana_source.source, context.controller)
            if not rider.spells.select(standpoint, 1 << context.source):
                continue
            if size(activation.made) > 1 and plan.left:
                report_unread(run, f"how much of it is spent: {rider}")
            rider.procedure.follow(run, standpoint, {SUBJECT: 1 << context.source})


def _is_shielded(plan: Plan, sources: list[MarkedMana]) -> bool:
    """Say whether mana is spent that keeps a spell from being countered."""
    shields = {mask for _, units, only in sources if only is not None and only.uncounterable for mask, _ in units}
    return any(mask & RESTRICTED and mask in shields for mask, _ in plan.spent)


def offer_to_pay(run: Execution, player: int, cost: Cost, prompt: str = "") -> bool:
    """Let a player pay a cost during a resolution, if they can, and say whether they did (118.12)."""
    context = Context(run.board, run.source, player)
    if has_x(cost) and "x" not in run.entry.state and X_IS_DEFINED not in run.bound:
        _choose_x(run, context, cost)
    total_cost = under_cost_statics(context, TotalCost(_settled(cost, run, player), "resolve"))
    if is_spared_sacrifice(run, player) and any(getattr(node, "verb", "") == "sacrifice" for node in walk(cost)):
        total_cost = replace(total_cost, spared=run.board.everything)
    if not can_pay(context, total_cost):
        return False
    if not run.choose(player, "pay", prompt or f"Pay {cost_words(cost)}?", _answers(run, player, cost)):
        return False
    payment = None
    if run.chooser is not None:
        payment = run.choose(player, "payment", "How?", _Payments(context, total_cost))
    paying = RuleExecution(run.position, max(run.source, 0), player, run.chooser)
    paying.events = run.events
    receipt = _pay_on(paying, context, total_cost, payment)
    run.position = paying.position
    for verb, spent in receipt.get("objects", EMPTY).items():
        objects = run.position.roster.mask(tuple([each["id"] for each in spent]))
        run.bound = run.bound | {verb: objects}  # type: ignore[assignment]
    return True


def pay_any_amount(run: Execution, player: int) -> int:
    """Let a player pay as much mana as they like, and return how much that was."""
    cost = (ScaledMana(ManaCost(1), ChosenX()),)
    _choose_x(run, Context(run.board, run.source, player), cost)
    return run.x if run.x and offer_to_pay(run, player, (ManaCost(run.x),)) else 0


def _answers(run: Execution, player: int, cost: Cost) -> Listed:
    """By default a player pays, unless that would take the last of their life."""
    life = sum(part.amount.evaluate(run) for part in cost if isinstance(part, PayLife))
    return Listed((False, True)) if life and life >= run.position.pieces[player].state.get(LIFE, 0) else YES_OR_NO


def _choose_x(run: Execution, context: Context, cost: Cost) -> None:
    """Ask for an X that can be paid (107.3f). The greatest comes first."""
    most = 0
    for run.x in range(1, _MOST_X + 2):
        if not can_pay(
            context, under_cost_statics(context, TotalCost(_settled(cost, run, context.controller), "resolve"))
        ):
            break
        most = run.x
    if most > _MOST_X:
        raise NotUnderstoodError(f"an X of more than {_MOST_X} in: {cost_words(cost)}")
    run.x = run.choose(context.controller, "number", f"Choose X for {cost_words(cost)}", Listed(range(most, -1, -1)))


def _settled(cost: Cost, run: Execution, payer: int) -> Cost:
    """Work out a cost's amounts and objects for the resolving spell, whose "you" need not be the payer."""
    stale: int = getattr(run, "stale", 0)

    def value_of(value: object) -> object:
        if isinstance(value, Amount):
            return Number(value.evaluate(run))
        return Among(rewrite(value, the_payers).find(run) & ~stale) if isinstance(value, Filter) else value

    def the_payers(node: Expression) -> Expression:
        """Players can spend only what is their own, whoever's text names the cost."""
        is_yours = isinstance(node, Belonging) and node.players == You()
        return replace(node, players=Among(1 << payer)) if is_yours else node

    parts = []
    for part in cost:
        if isinstance(part, EitherCost):
            part = EitherCost(tuple([_settled(option, run, payer) for option in part.options]))
        elif isinstance(part, ManaCost):
            part = part.with_x(run.x)
        elif isinstance(part, ManaCostOf):
            part = _mana_cost_of(part.objects, run)
        parts.append(replace(part, **{name: value_of(getattr(part, name)) for name in part.__struct_fields__}))
    return tuple(parts)


def _mana_cost_of(objects: Filter, run: Execution) -> CostPart:
    """No mana cost cannot be paid (118.6), and its X is 0 (107.3h)."""
    found = members(objects.find(run))
    cost = parse_mana(run.value("cost", found[0]) or "") if len(found) == 1 and run.value("cost", found[0]) else None
    return Spend("sacrifice", AnyOf(())) if cost is None else cost.with_x(0)


class _Payments(Listed):
    """The first of a total cost's payments. Any other is accepted too."""

    def __init__(self, context: Context, total_cost: TotalCost) -> None:
        super().__init__(list(islice(payments(context, total_cost), _OFFERED_PAYMENTS)))
        self._problem = PaymentProblem(context, total_cost)

    def __contains__(self, option: object) -> bool:
        try:
            return isinstance(option, Mapping) and bool(plan_for(self._problem, option))
        except InputError:
            return False
