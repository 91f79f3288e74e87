"""Running a whole audit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

from ..cards.decks import Deck
from ..cards.loading import default_cards
from ..cards.store import data_folder
from ..games.common.formats.source import FilePath
from ..model.errors import InputError
from ..model.pool import CardPool
from ..workers import runner_for
from .plan import AuditPlan, Games, Side, Task, key_of
from .report.comparison import compare as compared
from .report.comparison import load_report
from .report.document import assemble
from .report.files import is_report, require_own_folder, write_report
from .selfplay.figures import games_figures, shifts
from .sources import CardSource, distinctly_named, load_played_deck, load_side, load_sides
from .tasks.journal import Journal, journal_at
from .tasks.stages import STAGES, perform
from .totals import Totals

Progress = Callable[[str, int, int], None]

_CARD_POSITIONS = 3600  # by default, about this many cards times positions a turn
_MOST_SAVED = 10_000  # positions, where a saved report gives the number
_FEWEST_POSITIONS, _MOST_POSITIONS = 6, 40


def audit(
    source: CardSource | Sequence[CardSource],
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
    games: int = 0,
    decks: Sequence[CardSource] = (),
) -> dict[str, Any]:
    """Audit a set, cube or deck, and return what `audit.json` holds. The arguments are the command's options.

    `progress` is called with the name of a stage, how many of its tasks are done, and how many it has.
    After a KeyboardInterrupt during the games, the report has those that were played.
    """
    if decks and not games:
        raise InputError("--deck: this needs --games N")
    for name, number in (("positions", positions), ("workers", workers), ("games", games or None)):
        if number is not None and number < 1:
            raise InputError(f"{name}: expected 1 or more, got {number}")
    sources = [source] if isinstance(source, str | PathLike | CardPool | Deck) else list(source)
    if out is not None:
        require_own_folder(out, (*sources, against, compare, *decks))
    own, problems, given = load_sides(sources, set_code, cards)
    opposing, old = own, None
    if against is not None or against_set is not None:
        opposing, more = load_side(sources[0] if against is None else against, against_set, cards)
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
    given += [load_played_deck(deck, own, cards, problems) for deck in decks]
    played = Games(games, distinctly_named(given), old.cards if old and games else ())
    plan = AuditPlan(own, opposing, seed, positions, games=played)
    if games and not (given or own.deck or plan.understood):
        raise InputError(f"{own.name}: no card is understood, so no game can be played")
    # The old cards come first, since the games of the new ones play both versions and may be interrupted.
    plans = {"": plan}
    if old is not None:
        theirs = old if opposing is own else opposing
        plans = {" (old cards)": AuditPlan(old, theirs, seed, positions, (own, opposing), played), **plans}

    folder = data_folder() / "audits" if out is None else Path(out)
    journals = [
        folder / f"unfinished-{version('legalplay')}-{each.fingerprint()[:24]}.jsonl" for each in plans.values()
    ]
    results = []
    for (suffix, each), path in zip(plans.items(), journals, strict=True):
        with journal_at(path) as journal:
            results.append(_run_stages(each, journal, workers, scheduler, progress, suffix))
    report = assemble(plan, results[-1], list(dict.fromkeys(problems)), default_cards() if cards is None else cards)
    comparison = saved and compared(saved, report)
    if old is not None:
        results[0].add_games(results[-1])
        keys = [list(map(key_of, side.cards)) for side in (old, own)]
        comparison = compared(assemble(plans[" (old cards)"], results[0], ()), report, keys, shifts(plan, results[-1]))
    report["comparison"] = comparison
    if out is not None:
        write_report(report, out)
    for path in () if is_interrupted(report) else journals:
        path.unlink(missing_ok=True)
    return report


def is_interrupted(report: Mapping[str, Any]) -> bool:
    return bool(report["games"]) and report["games"]["played"] < report["games"]["asked"]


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
    try:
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
    except KeyboardInterrupt:
        if not games_figures(plan, totals):
            raise
    return totals


def _not_recalled(tasks: list[Task], journal: Journal, totals: Totals) -> Iterator[Task]:
    for task in tasks:
        if (result := journal.recall(task)) is None:
            yield task
        else:
            totals.add(result)
