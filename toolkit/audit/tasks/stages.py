"""The tasks of an audit, in stages, each of which may need the results of those before."""

from collections.abc import Callable, Iterator

from ...dealing import is_understood
from ...model.cards import Card
from ..analyses.branching import try_late_game
from ..analyses.cycles import find_cycles
from ..analyses.dead_cards import find_dead
from ..analyses.dominance import find_dominated
from ..analyses.loops import find_free, find_loops
from ..analyses.playability import sample, sampling_tasks
from ..analyses.rates import find_bargain
from ..analyses.removal import note_removal, note_second_pass
from ..analyses.unanswered import survivors
from ..analyses.users import find_users, user_tasks
from ..plan import AuditPlan, Result, Task
from ..positions.options import options_of
from ..selfplay.playing import game_tasks, play_games
from ..totals import Totals

_SURVIVORS_A_TASK = 40


def perform(plan: AuditPlan, task: Task) -> Result:
    return _JOBS[task.job](plan, task)


def _dealing(plan: AuditPlan, totals: Totals) -> Iterator[Task]:
    yield from sampling_tasks(plan)
    yield from user_tasks(plan)
    yield Task("rivals", tuple(index for index, card in enumerate(plan.own.cards) if is_understood(card)))


def users_of(totals: Totals, index: int) -> tuple[int, ...]:
    return tuple(sorted(map(int, totals.values(index, "user"))))


def understood_users(plan: AuditPlan, users: tuple[int, ...]) -> list[Card]:
    """Prefer the users whose text is understood, since the others leave answers unknown."""
    cards = [plan.own.cards[index] for index in users]
    return list(filter(is_understood, cards)) or cards


def _examining(plan: AuditPlan, totals: Totals) -> Iterator[Task]:
    for index, card in enumerate(plan.own.cards):
        if index in totals.errors:
            continue
        # Nothing is called dead while unread text, its own or a would-be user's, might let it be played.
        is_certain = is_understood(card) and (users_of(totals, index) or not totals.values(index, "unsure user"))
        numbers = range(len(options_of(plan, card)) if is_certain else 0)
        unseen = tuple(number for number in numbers if "True" not in totals.values(index, f"option {number}"))
        yield Task("examine", (index,), others=users_of(totals, index), options=unseen)


def _examine(plan: AuditPlan, task: Task) -> Result:
    result, index = Result(), task.cards[0]
    card, users = plan.own.cards[index], understood_users(plan, task.others)
    with result.guarding(index):
        note_removal(plan, index, users, result)
        try_late_game(plan, card, users, result)
        if is_understood(card):
            find_dead(plan, index, task.options, users, result)
            find_free(plan, card, users, result)
            find_loops(plan, card, users, result)
            find_cycles(plan, card, result)
            find_bargain(plan, card, result)
    return result


def _second_pass(plan: AuditPlan, totals: Totals) -> Iterator[Task]:
    left = survivors(plan, totals)
    for start in range(0, len(left), _SURVIVORS_A_TASK):
        for index in range(len(plan.own.cards)):
            victims = tuple(left[start : start + _SURVIVORS_A_TASK])
            yield Task("last resort", (index,), others=users_of(totals, index), options=victims)


def _try_second_pass(plan: AuditPlan, task: Task) -> Result:
    result, index = Result(), task.cards[0]
    with result.guarding(index):
        note_second_pass(plan, index, understood_users(plan, task.others), task.options, result)
    return result


_JOBS: dict[str, Callable[[AuditPlan, Task], Result]] = {
    "sample": sample,
    "users": find_users,
    "rivals": find_dominated,
    "examine": _examine,
    "last resort": _try_second_pass,
    "games": play_games,
}
STAGES: dict[str, Callable[[AuditPlan, Totals], Iterator[Task]]] = {
    "Dealing positions": _dealing,
    "Examining cards": _examining,
    "Seeking answers": _second_pass,
    "Playing games": game_tasks,
}
