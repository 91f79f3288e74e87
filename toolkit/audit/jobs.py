"""The tasks of an audit, in three stages, each of which needs the results of those before."""

from collections.abc import Callable, Iterator

from ..dealing import is_understood
from ..model.cards import Card
from .branching import try_late_game
from .dead import find_dead
from .economy import find_free, find_loops
from .ledger import Ledger
from .options import options_of
from .removal import note_last_resort, note_removal
from .rivals import find_rivals
from .sampling import sample, sampling_tasks
from .study import Result, Study, Task
from .unanswered import survivors
from .users import find_users, user_tasks

_SURVIVORS_A_TASK = 40


def perform(study: Study, task: Task) -> Result:
    return _JOBS[task.job](study, task)


def _dealing(study: Study, ledger: Ledger) -> Iterator[Task]:
    yield from sampling_tasks(study)
    yield from user_tasks(study)
    yield Task("rivals", tuple(index for index, card in enumerate(study.own.cards) if is_understood(card)))


def users_of(ledger: Ledger, index: int) -> tuple[int, ...]:
    return tuple(sorted(map(int, ledger.values(index, "user"))))


def understood_users(study: Study, users: tuple[int, ...]) -> list[Card]:
    """Prefer the users whose text is understood, since the others leave answers unknown."""
    cards = [study.own.cards[index] for index in users]
    return list(filter(is_understood, cards)) or cards


def _examining(study: Study, ledger: Ledger) -> Iterator[Task]:
    for index, card in enumerate(study.own.cards):
        if index in ledger.errors:
            continue
        # Nothing is called dead while unread text, its own or a would-be user's, might let it be played.
        is_certain = is_understood(card) and (users_of(ledger, index) or not ledger.values(index, "unsure user"))
        numbers = range(len(options_of(study, card)) if is_certain else 0)
        unseen = tuple(number for number in numbers if "True" not in ledger.values(index, f"option {number}"))
        yield Task("examine", (index,), others=users_of(ledger, index), options=unseen)


def _examine(study: Study, task: Task) -> Result:
    result, index = Result(), task.cards[0]
    card, users = study.own.cards[index], understood_users(study, task.others)
    with result.guarding(index):
        note_removal(study, index, users, result)
        try_late_game(study, card, users, result)
        if is_understood(card):
            find_dead(study, index, task.options, users, result)
            find_free(study, card, users, result)
            find_loops(study, card, users, result)
    return result


def _last_resorts(study: Study, ledger: Ledger) -> Iterator[Task]:
    left = survivors(study, ledger)
    for start in range(0, len(left), _SURVIVORS_A_TASK):
        for index in range(len(study.own.cards)):
            victims = tuple(left[start : start + _SURVIVORS_A_TASK])
            yield Task("last resort", (index,), others=users_of(ledger, index), options=victims)


def _last_resort(study: Study, task: Task) -> Result:
    result, index = Result(), task.cards[0]
    with result.guarding(index):
        note_last_resort(study, index, understood_users(study, task.others), task.options, result)
    return result


_JOBS: dict[str, Callable[[Study, Task], Result]] = {
    "sample": sample,
    "users": find_users,
    "rivals": find_rivals,
    "examine": _examine,
    "last resort": _last_resort,
}
STAGES: dict[str, Callable[[Study, Ledger], Iterator[Task]]] = {
    "Dealing positions": _dealing,
    "Examining cards": _examining,
    "Seeking answers": _last_resorts,
}
