"""Resolve the top of the stack or chain, for any game."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ...model.edits import top_entry
from ...model.errors import InputError, NotUnderstoodError
from ...model.position import Position
from ..contract.checks import CheckResult
from ..contract.execution import Choice, Chooser, Event, Spectator
from ..legality.api import game_of
from .target_checks import StackChecks, outcome_of


class Resolution(Struct, frozen=True):
    """What became of the top item: "resolved", "partial" (some targets were illegal), "failed" or "unknown".

    When it is unknown, `unknown` holds the text that was not understood, and `position` is the one given.
    `choices` holds each question that a chooser was asked, with its answer.
    """

    outcome: str
    checks: tuple[CheckResult, ...]
    events: tuple[Event, ...]
    position: Position
    unknown: str = ""
    choices: tuple[tuple[Choice, Any], ...] = ()


def resolve(position: Position, chooser: Chooser | None = None) -> Resolution:
    """Resolve the top item, then do what the game does next, such as state-based actions.

    `chooser` is given each Choice that has more than one answer, and returns one of its `options`.
    Without it, the first option is taken.
    """
    game, entry = game_of(position), top_entry(position)
    if entry is None:
        raise InputError(f"there is nothing to resolve: the {game.schema.stack_word} is empty")
    asked: list[tuple[Choice, Any]] = []

    def recording(choice: Choice) -> Any:
        assert chooser is not None
        asked.append((choice, chooser(choice)))
        return asked[-1][1]

    run = game.begin(position, entry, chooser if chooser is None or isinstance(chooser, Spectator) else recording)
    stack_checks = StackChecks(game, run)
    due = stack_checks.due()
    checks = tuple(map(stack_checks.result, due))
    outcome, illegal = outcome_of(list(zip(due, checks, strict=True)))
    outcome = stack_checks.final(outcome)
    if outcome == "unknown" or stack_checks.script is None:
        uncertainties = (check.message.removeprefix("not understood: ") for check in checks if check.passed is None)
        return Resolution("unknown", checks, (), position, stack_checks.unread or next(uncertainties))
    if illegal:
        run.targets = tuple(
            mask & ~position.roster.mask(tuple(id for number, id in illegal if number == slot))
            for slot, mask in enumerate(run.targets, 1)
        )
    try:
        game.finish(run, stack_checks.script, outcome == "failed")
    except NotUnderstoodError as error:
        return Resolution("unknown", checks, (), position, error.text, tuple(asked))
    return Resolution(outcome, checks, tuple(run.events), run.position, "", tuple(asked))


def outcomes(position: Position, *, shuffles: bool = False) -> Iterator[Resolution]:
    """Yield the resolution for every sequence of answers, lazily, the default first.

    A shuffle takes only its default order, unless `shuffles` asks for all of them.
    """
    path: list[list[int]] = []  # for each choice so far, the answer's index and how many there are

    while True:
        depth = 0

        def replay(choice: Choice) -> Any:
            nonlocal depth
            if depth == len(path):
                path.append([0, choice.options.count if shuffles or choice.kind != "shuffle" else 1])
            depth += 1
            return choice.options[path[depth - 1][0]]

        yield resolve(position, replay)
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return
        path[-1][0] += 1
