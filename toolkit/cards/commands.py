"""The `legalplay cards` commands."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..games.common.registry import game_named, game_names, package_of
from ..model.cards import Card
from ..model.errors import InputError
from ..model.pool import CardPool
from ..terminal import echo, echo_json, echo_table, warn
from . import reports, store
from .advice import Adviser
from .coverage import coverage
from .loading import cards_for, default_cards, load_cards

SCRYFALL_ORACLE_CARDS = "https://api.scryfall.com/bulk-data/oracle-cards"

CardsOption = Annotated[
    list[Path] | None,
    typer.Option("--cards", metavar="FILE", help="A card file that overrides the installed cards. Repeatable."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

app = typer.Typer(help="Install card pools, and see how their text is understood.", no_args_is_help=True)


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(help="Card files of any format. Each becomes a pool.")],
    name: Annotated[str | None, typer.Option(help="Install the files as one pool, replacing any of this name.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Install cards, so that --cards is no longer needed."""
    groups = [files] if name is not None else [[file] for file in files]
    loaded = [(load_cards(*group), ", ".join(str(file.resolve()) for file in group)) for group in groups]
    _install(loaded, name, as_json)


@app.command()
def fetch(
    game: Annotated[str, typer.Argument(help="Only magic has a catalogue to download.")],
    address: Annotated[str, typer.Option(help="The address of the bulk-data record.")] = SCRYFALL_ORACLE_CARDS,
    as_json: JsonOption = False,
) -> None:
    """Download and install Scryfall's Oracle cards."""
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress

    from .fetching import fetch_cards

    if game.lower() != "magic":
        raise InputError(f"only magic can be fetched; install {game!r} cards with `legalplay cards add FILE`")
    console = Console(stderr=True)
    with Progress(
        "Downloading", BarColumn(), DownloadColumn(), console=console, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        cards = fetch_cards(address, lambda done, total: bar.update(task, completed=done, total=total))
    _install([(cards, address)], "scryfall", as_json)


def _install(loaded: list[tuple[CardPool, str]], name: str | None, as_json: bool) -> None:
    for cards, origin in loaded:
        if not len(cards):
            raise InputError(f"{origin}: it holds no game card, only {reports.counts_in_words(cards.skipped)}")
    installed = [(store.install(cards, origin, name), cards) for cards, origin in loaded]
    if as_json:
        echo_json({"pools": [_about(info) | _left_out(cards) for info, cards in installed]})
        return
    for info, cards in installed:
        reports.warn_of_problems(cards)
        skipped = f" Skipped: {reports.counts_in_words(cards.skipped)}." if cards.skipped else ""
        echo(f"Installed {info.name}: {reports.counts_in_words(info.cards)} cards.{skipped}")


def _about(info: store.PoolInfo) -> dict[str, Any]:
    return {"name": info.name, "cards": info.cards, "origin": info.origin}


def _left_out(cards: CardPool) -> dict[str, Any]:
    return {"skipped": dict(cards.skipped), "problems": cards.problems}


@app.command("list")
def list_pools(as_json: JsonOption = False) -> None:
    """List the installed pools. Later ones override earlier ones."""
    pools, problems = store.installed()
    if as_json:
        echo_json({"folder": str(store.data_folder()), "pools": list(map(_about, pools)), "problems": problems})
        return
    for problem in problems:
        warn(f"warning: {problem}")
    if pools:
        rows = [[info.name, reports.counts_in_words(info.cards), info.origin] for info in pools]
        echo_table([["pool", "cards", "from"], *rows], "<<<")
    else:
        echo("No pool is installed. Run `legalplay cards add FILE` or `legalplay cards fetch magic`.")


@app.command()
def remove(name: Annotated[str, typer.Argument(help="As `cards list` shows it.")], as_json: JsonOption = False) -> None:
    """Uninstall a pool."""
    store.remove(name)
    if as_json:
        echo_json({"removed": name})
    else:
        echo(f"Removed {name}.")


@app.command("coverage")
def report_coverage(
    files: Annotated[list[Path] | None, typer.Argument(help="Card files. Default: all the cards in use.")] = None,
    card_files: CardsOption = None,
    set_code: Annotated[str | None, typer.Option("--set", metavar="CODE", help="Only this set's cards.")] = None,
    top: Annotated[int, typer.Option(min=0, help="How many unread clauses to list.")] = 15,
    run: Annotated[bool, typer.Option(help="Count only the effects that work when they are run.")] = True,
    workers: Annotated[int | None, typer.Option(min=1, help="How many processes. Default: one a core.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Report how many declarations and effects are understood, and the most frequent unread text."""
    cards = load_cards(*files or (), *card_files or ())
    if not files:
        cards = default_cards() + cards
    chosen = cards if set_code is None else cards.in_set(set_code)
    games = {game: figures.to_dict(top) for game, figures in coverage(chosen, run, workers).items()}
    if as_json:
        echo_json({"games": games} | _left_out(cards))
        return
    reports.warn_of_problems(cards)
    for game, report in games.items():
        reports.echo_coverage(game, report)
    if cards.skipped:
        echo(f"Skipped: {reports.counts_in_words(cards.skipped)}.")


@app.command()
def show(
    name: Annotated[list[str] | None, typer.Argument(help="A card's name or catalogue id.")] = None,
    text: Annotated[
        str | None, typer.Option(help="Try this rules text, on a card of that name if one is given.")
    ] = None,
    type_line: Annotated[
        str | None, typer.Option("--type", help="The type of the card that has --text. Default: a guess.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Needed only when the name or text fits two games.")] = None,
    card_files: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say in plain words how a card was understood, and mark what was not."""
    cards = cards_for(card_files)
    called = " ".join(name or ())
    if text is not None:
        games = [game_named(game).name] if game else [each for each in game_names() if package_of(each).diagnoser()]
        tried = (_card_with(text, called or "This Card", type_line, each) for each in games)
        card = next(tried) if type_line else min(tried, key=_misfit)
    elif not called:
        raise InputError('give a card\'s name, or --text "..."')
    else:
        card = cards.find(game_named(game).name, called) if game else cards.find_in_any_game(called)
    clauses, adviser = game_named(card.game).clauses(card), Adviser(card.game, cards)
    advice = {
        unread: adviser.advise(card, clause, unread)
        for clause in clauses
        for unread in (*clause.unread_declaration, *clause.unread_effect)
    }
    if as_json:
        printings = {} if text is not None else cards.printings(card)
        echo_json(reports.card_to_dict(card, clauses, printings) | {"advice": [a._asdict() for a in advice.values()]})
    else:
        reports.echo_card(card, clauses, advice)


def _card_with(text: str, name: str, type_line: str | None, game: str) -> Card:
    diagnoser = package_of(game).diagnoser()
    keys = diagnoser.sample_card(text.replace("\\n", "\n")) if diagnoser else {}
    return next(iter(load_cards(keys | {"name": name, "text": text} | ({"type": type_line} if type_line else {}))))


def _misfit(card: Card) -> tuple[bool, int, int]:
    """Say whether some of a card is unread, how many of its words its game lacks, and how many parts are unread."""
    diagnoser = package_of(card.game).diagnoser()
    tokens = diagnoser.tokens(card.faces[0].text, card) if diagnoser else ()
    strange = sum(not diagnoser.knows(token) for token in tokens if diagnoser and token.isalpha())
    clauses = game_named(card.game).clauses(card)
    unread = {text for clause in clauses for text in (*clause.unread_declaration, *clause.unread_effect)}
    return bool(unread), strange, len(unread)
