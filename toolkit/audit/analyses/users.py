"""Who can use each card that needs a user."""

from collections.abc import Iterator

from ...games.common.auditing import HELPER
from ...model.context import Context
from ...model.errors import NotUnderstoodError
from ...model.position import Position
from ..plan import AuditPlan, Result, Task
from ..positions.base import load

_USERS_A_TASK = 12


def _used(plan: AuditPlan) -> list[int]:
    return [index for index, card in enumerate(plan.own.cards) if plan.auditor.requirements(card) is not None]


def user_tasks(plan: AuditPlan) -> Iterator[Task]:
    users = [index for index, card in enumerate(plan.own.cards) if plan.auditor.size(card) is not None]
    for start in range(0, len(users) if _used(plan) else 0, _USERS_A_TASK):
        yield Task("users", tuple(users[start : start + _USERS_A_TASK]))


def find_users(plan: AuditPlan, task: Task) -> Result:
    """Put each of the task's cards in every role, and ask each card's own rules about it as the user."""
    result, used = Result(), _used(plan)
    hand = [{"id": f"used-{index}", "card": plan.own.cards[index]} for index in used]
    user_setups = [load(plan, document) for document in plan.auditor.user_setups(hand)]
    for user in task.cards:
        with result.guarding(user):
            positions = [plan.auditor.place_card(setup, HELPER, plan.own.cards[user]) for setup in user_setups]
            for index in used:
                answers = {_can_use(plan, position, f"used-{index}") for position in positions}
                if answers != {False}:
                    result.count(index, "user" if True in answers else "unsure user", user)
    return result


def _can_use(plan: AuditPlan, position: Position, id: str) -> bool | None:
    board = position.board
    context = Context(board, board.roster.index[id], 0)
    context.user = board.roster.index[HELPER]
    offers = plan.game.offers(board, context.source, 0)
    context.offer = next((offer for offer in offers if offer.user is not None), None)
    if context.offer is None:
        return False
    try:
        fits = all(rule.holds(context) for rule in context.offer.rules if rule.step == "user")
    except NotUnderstoodError:
        return None
    return None if fits and context.offer.unread else fits
