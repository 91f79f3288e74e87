"""`legalplay diff`."""

import os
import shlex
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..cards.commands import CardsOption, JsonOption
from ..cards.decks import load_deck
from ..cards.loading import default_cards, load_cards, starter_cards
from ..cards.reports import warn_of_problems
from ..games.common.registry import game_named
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool
from ..terminal import echo, echo_json
from ..writing import require_writable

if TYPE_CHECKING:
    from ..diffing.run import Run
    from ..diffing.trials import Batch, TrialSource

DEALS = 200

_NAMES_HELP = "The cards to test. Default: those of the decks, or of the --cards files, or else the starter cards."
_ENGINE_HELP = "The command that starts an engine which speaks the protocol of `serve`. No shell reads it."


def diff(
    engine: Annotated[str, typer.Option(metavar="COMMAND", help=_ENGINE_HELP)],
    names: Annotated[list[str] | None, typer.Argument(metavar="[CARD]...", help=_NAMES_HELP)] = None,
    game: Annotated[str | None, typer.Option(help="Only the cards of this game.")] = None,
    edges: Annotated[bool, typer.Option("--edges", help="Send each card's edge cases.")] = False,
    dealt: Annotated[int | None, typer.Option(min=1, metavar="N", help="Send N seeded deals for each game.")] = None,
    exhaustive: Annotated[
        int | None, typer.Option(min=1, metavar="SIZE", help="Send every position of at most SIZE objects.")
    ] = None,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help="Play N whole games in step.")] = None,
    decks: Annotated[
        list[Path] | None, typer.Option("--deck", metavar="FILE", help="Test a deck's cards, and play it. Repeatable.")
    ] = None,
    positions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Send a file's scenarios or positions. Repeatable.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long an answer may take.")] = 10,
    stop_after: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop at the Nth difference.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the differences as scenarios.")] = None,
    seed: Annotated[int, typer.Option(help="Seed for whatever is random.")] = 0,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare another engine's plays, verdicts, resolutions and turns with ours, and shrink each difference.

    Unless told what to send, it sends the edge cases and 200 deals.
    Exit status: 0 no difference, 1 differences, 2 bad input, 3 no difference in what could be compared.
    """
    from ..diffing import reporting, trials
    from ..diffing.engine import Engine
    from ..diffing.process import Process
    from ..diffing.run import Run

    command = _words(engine)
    if not timeout > 0:
        raise InputError(f"--timeout: expected more than 0 seconds, got {timeout:g}")
    if out is not None and (out.is_dir() or not out.parent.is_dir()):
        raise InputError(f"--out: {out} is a folder, or its folder does not exist")
    if out is not None:
        require_writable(out, [*(cards or ()), *(positions or ()), *(decks or ()), *command])
    given = load_cards(*cards or ())
    warn_of_problems(given)
    pool = default_cards() + given
    is_generating = bool(edges or dealt or exhaustive or games)
    if not (is_generating or positions):
        edges, dealt, is_generating = True, DEALS, True
    if (names or game or decks) and not is_generating:
        chosen = "--edges, --dealt, --exhaustive and --games"
        raise InputError(f"CARD, --deck and --game choose the cards for {chosen}, not for --positions")
    lists = [_deck(path, pool) for path in decks or ()]
    tested = _cards_to_test(names, game, lists, given, pool) if is_generating else []
    scripted = [trials.from_files(positions, pool, seed)] if positions else []
    run = Run(Engine(partial(Process, command), timeout), pool, stop_after)

    def trial_sources() -> list["TrialSource"]:
        """What is generated depends on the reply to `hello`."""
        accepts = run.engine.about.accepts
        known = list(filter(accepts.knows, tested))
        run.unlisted = len(tested) - len(known)
        playable = list(filter(None, [list(filter(accepts.knows, deck)) for deck in lists]))
        return [
            *scripted,
            *([trials.edge_cases(known, pool, seed)] if edges else []),
            *([trials.deals(known, dealt, seed, accepts)] if dealt else []),
            *([trials.every_position(known, exhaustive, pool, seed, accepts)] if exhaustive else []),
            *([trials.whole_games(known, playable, games, pool, seed)] if games else []),
        ]

    with closing(_with_progress(trial_sources, run)) as batches:
        run.compare(batches)
    if as_json:
        echo_json(reporting.as_dict(run))
    else:
        echo("\n".join(reporting.as_lines(run)))
    if out is not None and any(difference.scenario for difference in run.differences):
        reporting.write_scenarios(out, run.differences)
    raise typer.Exit(reporting.status_of(run))


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"--engine: {str(error).lower()}") from None
    if not words:
        raise InputError("--engine: the command is empty")
    return words


def _deck(path: Path, pool: CardPool) -> list[Card]:
    deck = load_deck(path, pool)
    if deck.problems:
        raise InputError(*deck.problems)
    return deck.cards()


def _cards_to_test(
    names: list[str] | None, game: str | None, decks: list[list[Card]], given: CardPool, pool: CardPool
) -> list[Card]:
    wanted = game and game_named(game.lower()).name
    named = [pool.find(wanted, name) if wanted else pool.find_in_any_game(name) for name in names or ()]
    chosen = [*named, *[card for deck in decks for card in deck]] or given or starter_cards()
    cards = [card for card in dict.fromkeys(chosen) if wanted in (None, card.game)]
    if not cards:
        raise InputError(f"--game: the {'decks' if decks else '--cards files'} hold no {wanted} card")
    return cards


def _with_progress(make: Callable[[], list["TrialSource"]], run: "Run") -> Generator["Batch", None, None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from ..diffing.trials import interleaved

    trial_sources, console = make(), Console(stderr=True)
    columns = ("Comparing", BarColumn(), MofNCompleteColumn(), "{task.description}")
    with Progress(*columns, console=console, disable=not console.is_terminal, transient=True) as bar:
        task = bar.add_task("", total=sum(trial_source.size for trial_source in trial_sources))
        for batch in interleaved(trial_sources):
            yield batch
            bar.update(task, advance=1, description=f"differences: {len(run.differences)}")
