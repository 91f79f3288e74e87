"""`legalplay edges`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..cards.commands import CardsOption
from ..cards.loading import cards_for
from ..games.registry import game_named
from ..terminal import echo, echo_json
from ..writing import write_atomically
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
    seed: SeedOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the cases as JSON Lines or, with --output, the report as JSON.")
    ] = False,
) -> None:
    """Derive a card's edge cases with their expected answers, and report what they cover."""
    from msgspec import to_builtins

    from ..edges import edges as edges_of
    from ..edges import reporting, small_positions

    pool = cards_for(cards)
    if game is None:
        chosen = [pool.find_in_any_game(name) for name in names]
    else:
        chosen = [pool.find(game_named(game.lower()).name, name) for name in names]
    printing = as_json and output is None
    found = []
    cases: Iterable[Case]
    if exhaustive is None:
        found = [edges_of(card, seed=seed or 0) for card in dict.fromkeys(chosen)]
        cases = [case for each in found for case in each.cases]
        report = [line for each in found for line in ("", *reporting.report(each))][1:]
        summary = {
            "count": len(cases),
            "coverage": [{"card": each.card, **to_builtins(entry)} for each in found for entry in each.coverage],
        }
    else:
        positions = small_positions(chosen, exhaustive)
        cases = _with_progress(positions, hidden=printing and sys.stdout.isatty())
        report, summary = [f"{positions.count:,} positions of at most {exhaustive} objects"], {"count": positions.count}
        report += ["Add --json or --output FILE to write them."] * (not as_json and output is None)
    if not (as_json and output):
        for line in report:
            echo(line, err=printing)
    if printing:
        for line in reporting.json_lines(cases):
            print(line)
    elif output is not None:
        as_tests = output.suffix == ".py"
        lines = reporting.pytest_lines(cases, cards or ()) if as_tests else reporting.json_lines(cases)
        write_atomically(output, (f"{line}\n".encode() for line in lines))
        if as_json:
            echo_json(summary)
    if any(entry.note.startswith("not understood") for each in found if not each.cases for entry in each.coverage):
        raise typer.Exit(STATUS["unknown"])


def _with_progress(positions: "SmallPositions", hidden: bool) -> "Iterable[Case]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    columns = ("Enumerating", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, disable=hidden or not console.is_terminal, redirect_stdout=False) as bar:
        yield from bar.track(positions, total=positions.count)
