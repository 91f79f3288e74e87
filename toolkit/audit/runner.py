"""Running a whole audit."""

from collections.abc import Callable, Iterator
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from ..cards.store import data_folder
from ..games.common.formats.source import FilePath
from ..model.errors import InputError
from ..model.pool import CardPool
from ..workers import runner_for
from .plan import AuditPlan, Side, Task, key_of
from .report.comparison import compare as compared
from .report.comparison import load_report
from .report.document import assemble
from .report.files import is_report, require_own_folder, write_report
from .sources import CardSource, load_side
from .tasks.journal import Journal, journal_at
from .tasks.stages import STAGES, perform
from .totals import Totals

Progress = Callable[[str, int, int], None]

_CARD_POSITIONS = 3600  # by default, about this many cards times positions a turn
_MOST_SAVED = 10_000  # positions, where a saved report gives the number
_FEWEST_POSITIONS, _MOST_POSITIONS = 6, 40


def audit(
    source: CardSource,
    *,
    set_code: str | None = None,
    against: CardSource | None = None,
    against_set: str | None = None,
    compare: CardSource | None = None,
    cards: CardPool | None = None,
    out: FilePath | None = None,
    seed: int | None = None,
    positions: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Audit a set, cube or deck, and return what `audit.json` holds. The arguments are the command's options.

    `progress` is called with the name of a stage, how many of its tasks are done, and how many it has.
    """
    for name, number in (("positions", positions), ("workers", workers)):
        if number is not None and number < 1:
            raise InputError(f"{name}: expected 1 or more, got {number}")
    if out is not None:
        require_own_folder(out, (source, against, compare))
    own, problems = load_side(source, set_code, cards)
    opposing, old = own, None
    if against is not None or against_set is not None:
        opposing, more = load_side(source if against is None else against, against_set, cards)
        problems += more
    saved = None
    if isinstance(compare, str | PathLike) and is_report(compare):
        saved = load_report(compare)
        if saved["game"] != own.cards[0].game:
            raise InputError(f"{own.name} has {own.cards[0].game} cards, but {compare} is about {saved['game']} cards")
        seed, positions = saved["seed"] if seed is None else seed, positions or min(saved["positions"], _MOST_SAVED)
    elif compare is not None:
        old, more = load_side(compare, set_code, cards)
        problems += more
    for side in filter(None, (opposing, old)):
        _require_same_game(own, side)
    seed = seed or 0
    positions = positions or min(max(_CARD_POSITIONS // len(own.cards), _FEWEST_POSITIONS), _MOST_POSITIONS)
    plans = {"": AuditPlan(own, opposing, seed, positions)}
    if old is not None:
        plans[" (old cards)"] = AuditPlan(old, old if opposing is own else opposing, seed, positions, (own, opposing))

    folder = data_folder() / "audits" if out is None else Path(out)
    journals = [
        folder / f"unfinished-{version('legalplay')}-{each.fingerprint()[:24]}.jsonl" for each in plans.values()
    ]
    reports = []
    for (suffix, plan), path in zip(plans.items(), journals, strict=True):
        with journal_at(path) as journal:
            totals = _run_stages(plan, journal, workers, scheduler, progress, suffix)
        reports.append(assemble(plan, totals, list(dict.fromkeys(problems))))
    report = reports[0] | {"comparison": saved and compared(saved, reports[0])}
    if old is not None:
        report["comparison"] = compared(reports[1], reports[0], [list(map(key_of, side.cards)) for side in (old, own)])
    if out is not None:
        write_report(report, out)
    for path in journals:
        path.unlink(missing_ok=True)
    return report


def _require_same_game(own: Side, other: Side) -> None:
    games = own.cards[0].game, other.cards[0].game
    if games[0] != games[1]:
        raise InputError(f"{own.name} has {games[0]} cards, but {other.name} has {games[1]} cards")


def _run_stages(
    plan: AuditPlan,
    journal: Journal,
    workers: int | None,
    scheduler: str | None,
    progress: Progress | None,
    suffix: str,
) -> Totals:
    totals = Totals()
    with runner_for(perform, plan, workers, scheduler) as run:
        for stage, tasks_of in STAGES.items():
            # Listed first, since the results of this stage must not change which tasks it has.
            tasks = list(tasks_of(plan, totals))
            left = list(_not_recalled(tasks, journal, totals))
            for done, (task, result) in enumerate(run(left), len(tasks) - len(left) + 1):
                journal.record(task, result)
                totals.add(result)
                if progress is not None:
                    progress(stage + suffix, done, len(tasks))
    return totals


def _not_recalled(tasks: list[Task], journal: Journal, totals: Totals) -> Iterator[Task]:
    for task in tasks:
        if (result := journal.recall(task)) is None:
            yield task
        else:
            totals.add(result)
