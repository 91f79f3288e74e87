"""`legalplay edges`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from msgspec.structs import asdict

from ..cards.commands import CardsOption
from ..cards.loading import cards_for
from ..games.common.registry import game_named
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool
from ..terminal import echo, echo_json, write_lines
from ..writing import require_writable, write_atomically
from .options import STATUS, SeedOption

if TYPE_CHECKING:
    from ..edges import Case, SmallPositions


def edges(
    names: Annotated[list[str], typer.Argument(metavar="CARD...", help="Card names or catalogue ids.")],
    cards: CardsOption = None,
    game: Annotated[str | None, typer.Option(help="The game, where two have a card of one name.")] = None,
    exhaustive: Annotated[
        int | None, typer.Option(metavar="SIZE", help="Enumerate every position of up to SIZE copies of the cards.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the cases: a pytest file for .py, else JSON Lines."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="ENGINE", help="Write --output for xmage (a JUnit class) or forge (a folder of puzzles)."),
    ] = None,
    seed: SeedOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the cases as JSON Lines or, with --output, the report as JSON.")
    ] = False,
) -> None:
    """Derive a card's edge cases with their expected answers, and report what they cover."""
    from ..edges import reporting

    if format is not None and (output is None or exhaustive is not None):
        raise InputError("--format: give --output too, and no --exhaustive")
    if output is not None and not (format and output.is_dir()):
        require_writable(output, cards or ())
    pool = cards_for(cards)
    if game is None:
        chosen = [pool.find_in_any_game(name) for name in names]
    else:
        chosen = [pool.find(game_named(game.lower()).name, name) for name in names]
    if format is not None and output is not None:
        _export(chosen, pool, format.lower(), output, seed or 0, as_json)
        return
    printing = as_json and output is None
    if exhaustive is None:
        result = _derived(chosen, seed or 0)
    else:
        result = _enumerated(chosen, exhaustive, hide_progress=printing and sys.stdout.isatty())
        if not as_json and output is None:
            result.report.append("Add --json or --output FILE to write them.")
    if printing or not as_json:
        echo("\n".join(result.report), err=printing)
    if printing:
        write_lines(reporting.json_lines(result.cases), sys.stdout)
    elif output is not None:
        as_tests = output.suffix == ".py"
        lines = reporting.pytest_lines(result.cases, cards or ()) if as_tests else reporting.json_lines(result.cases)
        write_atomically(output, (f"{line}\n".encode() for line in lines))
        if as_json:
            echo_json(result.summary)
    if result.unknown:
        raise typer.Exit(STATUS["unknown"])


def _export(cards: list[Card], pool: CardPool, format: str, output: Path, seed: int, as_json: bool) -> None:
    from ..edges.exporting import export

    done = export(cards, pool, format, output, seed)
    if as_json:
        echo_json({"count": done.cases, "written": done.written, "left_out": dict(done.left_out.most_common())})
    else:
        echo(f"wrote {done.written:,} of {done.cases:,} cases to {output}")
        for cause, number in done.left_out.most_common():
            echo(f"  {number:,} left out: {cause}")
    if not done.written:
        raise typer.Exit(STATUS["unknown"])


class _Result(NamedTuple):
    """`summary` is the report as JSON. It is `unknown` when unread text left some card without a case."""

    cases: "Iterable[Case]"
    report: list[str]
    summary: dict[str, Any]
    unknown: bool = False


def _derived(cards: list[Card], seed: int) -> _Result:
    from ..edges import edges, reporting

    found = [edges(card, seed=seed) for card in dict.fromkeys(cards)]
    cases = [case for each in found for case in each.cases]
    coverage = [{"card": each.card, **asdict(entry)} for each in found for entry in each.coverage]
    notes = (entry.note for each in found if not each.cases for entry in each.coverage)
    report = [line for each in found for line in ("", *reporting.report(each))][1:]
    unknown = any(note.startswith("not understood") for note in notes)
    return _Result(cases, report, {"count": len(cases), "coverage": coverage}, unknown)


def _enumerated(cards: list[Card], size: int, hide_progress: bool) -> _Result:
    from ..edges import small_positions

    positions = small_positions(cards, size)
    report = [f"{positions.count:,} positions of at most {size} object{'s' * (size > 1)}"]
    return _Result(_with_progress(positions, hide_progress), report, {"count": positions.count})


def _with_progress(positions: "SmallPositions", hidden: bool) -> "Iterable[Case]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = ("Enumerating", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, disable=hidden or not console.is_terminal, redirect_stdout=False) as bar:
        yield from bar.track(positions, total=positions.count)
