"""The total cost of a play (601.2f), and the rule that it can be paid."""

from typing import ClassVar

from msgspec.structs import replace

from ....model.amounts import Amount, Count, Number, TimesPaid
from ....model.context import Context
from ....model.costs import Cost, CostPart
from ....model.errors import NotUnderstoodError
from ....model.expressions import TARGETS, choices_read, walk
from ....model.filters import ANYTHING, Candidate, Filter, all_of
from ....solver.contract.offers import Offer
from ....solver.contract.rules import Rule
from ..costs.payer import can_pay, restricts_by_mana_value, total_words, why_not
from ..language.cost_parts import Among, Spend
from ..language.mana import ManaCost
from ..language.total_cost import Reduction, TotalCost, grows_with_x
from ..state.abilities.play_statics import CostChange, CostStatic, OtherActivationCost
from ..state.declaring.offer_details import detail_of, is_quiet
from ..state.declaring.proposal import applying, candidates, cause, proposed, seen_from
from ..state.declaring.unread import CHEAPENS, RAISES, distrust
from ..state.objects.board import board_of
from ..state.schema.keys import COMMANDER_CASTS, ENTERED_THIS_TURN
from .board_flags import NO_PLAY_MODIFIERS
from .permissions import permit_for

_UNKNOWN_DISCOUNT = 1  # enough to show that unread text could allow a greater X


class OwnTargets(Amount, frozen=True):
    """How many targets the play has that fit, beyond the first so many."""

    choice: ClassVar[int] = TARGETS
    beyond: int = 0
    fitting: Filter = ANYTHING

    def evaluate(self, context: Context) -> int:
        return max(0, sum(self.fitting.select(context, slot).bit_count() for slot in context.targets) - self.beyond)

    def __str__(self) -> str:
        return f"the number of targets [{self.fitting}]{f' beyond {self.beyond}' * bool(self.beyond)}"


class CommanderCasts(Amount, frozen=True):
    """How often the source, or `every` commander of the player's, was cast from the command zone."""

    every: bool = False

    def evaluate(self, context: Context) -> int:
        board = context.board
        casts: dict[str, int] = board.pieces[context.controller].state.get(COMMANDER_CASTS, {})
        return sum(casts.values()) if self.every else casts.get(board.roster.ids[context.source], 0)

    def __str__(self) -> str:
        return f"the times {'a commander' if self.every else 'it'} was cast from the command zone"


class UnpaidX(Amount, frozen=True):
    """An X that is not paid for can only be 0 (107.3b)."""

    def evaluate(self, context: Context) -> int:
        return 0

    def __str__(self) -> str:
        return "that of a mana cost that is not being paid"


class SpellManaValue(Amount, frozen=True):
    """In a cost, the mana value of the spell that it is paid for."""

    def evaluate(self, context: Context) -> int:
        return proposed(context).form.mana_value

    def __str__(self) -> str:
        return "its mana value"


def determine_total_cost(context: Context) -> TotalCost:
    price = detail_of(context).price
    if price.fixed and not context.additional and is_quiet(context.board):
        return price.total_cost
    total_cost = replace(
        price.total_cost, cost=price.total_cost.cost + _chosen_costs(context) + _cost_of_permit(context)
    )
    if price.if_new and ENTERED_THIS_TURN in context.board.pieces[context.source].state:
        total_cost = total_cost.reduced(Reduction(price.if_new.with_x(0)))
    for static, standpoint in _modifiers(context):
        total_cost = _confined(static, standpoint, context).applied(total_cost, standpoint)
    return total_cost


def _confined(static: CostStatic, standpoint: Context, context: Context) -> CostStatic:
    """What lowers "flashback costs" takes nothing off a tax or an additional cost."""
    if not isinstance(static, CostChange) or static.more or not (static.plays.keyword and detail_of(context).is_spell):
        return static
    own = sum(
        part.with_x(context.x).generic for part in detail_of(context).price.total_cost.cost if type(part) is ManaCost
    )
    off = min(own, static.mana.generic * max(static.times.evaluate(standpoint), 0))
    return static if static.mana.pips else replace(static, mana=ManaCost(off), times=Number(1))


def _modifiers(context: Context) -> list[tuple[CostStatic, Context]]:
    """Return what changes a cost, beginning with whatever replaces the printed one."""
    if context.offer.action == "special" and detail_of(context).is_spell:
        return []
    found = applying(CostStatic, context, detail_of(context).price.own)
    return sorted(found, key=lambda each: not isinstance(each[0], OtherActivationCost))


def _cost_of_permit(context: Context) -> Cost:
    detail = detail_of(context)
    if context.offer.action != "cast" or detail.zone or context.board.pieces[context.source].zone == "hand":
        return ()
    permit = permit_for(context)
    return () if permit is None else permit.cost


def _chosen_costs(context: Context) -> Cost:
    offer, price = context.offer, detail_of(context).price
    cost: Cost = ()
    for extra in offer.extras:
        cost += repeated(extra.cost, context.additional.get(extra.name, 0))
    for number in context.modes:
        if 0 < number <= len(offer.script.modes):
            cost += offer.script.modes[number - 1].cost
    if price.entwine and len(context.modes) > offer.script.most.evaluate(context):
        cost += price.entwine
    return cost + repeated(price.escalate, len(context.modes) - 1)


def repeated(cost: Cost, times: int) -> Cost:
    if times <= 0:
        return ()
    # No board holds enough objects to pay a non-mana cost this often, so more would change nothing.
    times = min(times, 10_000)
    return tuple(each for part in cost for each in _multiple(part, times))


def _multiple(part: CostPart, times: int) -> Cost:
    if isinstance(part, Spend) and part == Spend(part.verb, part.objects) and part.verb not in ("reveal", "behold"):
        return (replace(part, count=Number(times)),)
    return (part * times,) if isinstance(part, ManaCost) else (part,) * times


def greatest_discount(context: Context) -> int:
    """Return a number of mana that the reductions on a play cannot exceed."""
    price = detail_of(context).price
    if price.fixed and is_quiet(context.board):
        return 0
    own = [(static, seen_from(context, context)) for static in price.own]
    total = 0
    for static, standpoint in (*own, *board_of(context).statics(CostChange, checked=False)):
        if isinstance(static, CostChange) and not static.more:
            by_objects = choices_read(static.times) & TARGETS or isinstance(static.times, TimesPaid)
            times = len(context.board.pieces) if by_objects else static.times.evaluate(standpoint)
            total += static.mana.mana_value() * max(0, times)
    total += _UNKNOWN_DISCOUNT * bool(context.board.uncertainties)
    return total + (price.if_new.mana_value() if price.if_new else 0)


class Affordable(Rule):
    step, code, citation = "cost", "cost.unpayable", "601.2h"

    def __init__(self, reads: int = 0) -> None:
        self.reads = reads

    def holds(self, context: Context) -> bool:
        price = context.offer.detail.price
        if price.fixed and not context.additional and is_quiet(context.board):
            return can_pay(context, price.total_cost)
        if price.payable and can_pay(context, determine_total_cost(context)):
            distrust(context, "costs", RAISES)
            return True
        distrust(context, "costs", CHEAPENS)
        if price.assist:
            raise NotUnderstoodError("assist: how much another player would pay")
        return False

    def may_watch(self, offer: Offer, board_flags: int) -> bool:
        return bool(offer.detail.price.own) or not board_flags & NO_PLAY_MODIFIERS

    def watches(self, context: Context) -> tuple[Amount, ...] | None:
        price = detail_of(context).price
        if not price.own and is_quiet(context.board):
            return None
        watched: list[Amount] = []
        for static, standpoint in (*[(own, context) for own in price.own], *_possible(context)):
            readers = [node for node in walk(static) if node.choice & TARGETS]
            kinds = [node.fitting for node in readers if isinstance(node, OwnTargets)]
            if len(kinds) < len(readers):
                raise NotUnderstoodError(static.text or str(static))
            kinds += [] if static.plays.targeting is None else [static.plays.targeting]
            watched += [Count(all_of(Candidate(), Among(kind.find(standpoint)))) for kind in kinds]
        return tuple(watched) or None

    def falls_with_x(self, context: Context) -> bool:
        if not grows_with_x(detail_of(context).price.total_cost.cost):
            return False
        if restricts_by_mana_value(context):
            return False
        statics = board_of(context).statics(CostStatic, checked=False)
        return not any("mana value" in str(static) for static in (*detail_of(context).price.own, *dict(statics)))

    def explain(self, context: Context) -> str:
        card, price = context.board.label(context.source), detail_of(context).price
        if not price.payable:
            return f"{card} has no mana cost, so it can be cast only for an alternative cost"
        causes = dict.fromkeys(
            _own_cause(static) if standpoint.source == context.source else cause(standpoint)
            for static, standpoint in _modifiers(context)
            if static.applied(price.total_cost, standpoint) != price.total_cost
        )
        because = f" because of {' and '.join(causes)}" if causes else ""
        total_cost = determine_total_cost(context)
        offer = context.offer
        if offer.ability is not None:
            card = f"ability {offer.ability} of {card}"
        elif offer.alternative is not None:
            card += f" with {'alternative cost ' * isinstance(offer.alternative, int)}{offer.alternative}"
        elif offer.face is not None:
            card = f"{offer.face} ({context.board.roster.ids[context.source]})"
        total = total_words(context, total_cost)
        return (
            f"{card} costs {total if total.startswith('{') else repr(total)}{because}; {why_not(context, total_cost)}"
        )


def _own_cause(static: CostStatic) -> str:
    return "the commander tax" if CommanderCasts() in walk(static) else "its own text"


def _possible(context: Context) -> list[tuple[CostStatic, Context]]:
    """Return the other objects' cost changes that read targets and might apply, whatever X is."""
    if context.offer.x is None:
        return list(candidates(CostStatic, context))
    return list(board_of(context).statics(CostStatic, checked=False))


class NotPlainlyUnaffordable(Affordable):
    """For a play whose choices are unread: its printed cost can be paid, or something might lower it."""

    def holds(self, context: Context) -> bool:
        return not (detail_of(context).price.fixed and is_quiet(context.board)) or super().holds(context)


def repeats_only_mana(context: Context) -> bool:
    """Say whether all that can be paid any number of times is mana, for which nothing else can stand in."""
    offer, board = context.offer, board_of(context)
    if offer.x is not None or board.uncertainties or board.statics(CostStatic, checked=False):
        return False
    price, costs = detail_of(context).price, [extra.cost for extra in offer.extras if extra.most is None]
    is_plain = all(
        isinstance(part, ManaCost) and part.mana_value() and "P" not in str(part) for it in costs for part in it
    )
    return is_plain and not (
        price.own or price.total_cost.helpers or price.total_cost.life_for or price.total_cost.reductions
    )
