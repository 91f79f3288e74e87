"""`legalplay play`, `legalplay match` and `legalplay replay`."""

import json
import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..cards.commands import CardsOption, JsonOption
from ..cards.loading import cards_for
from ..model.errors import InputError, LegalplayError
from ..terminal import echo, echo_json, echo_table, flush, warn
from ..writing import require_writable, write_atomically
from .options import INTERRUPTED, STATUS, SeedOption
from .progress import progress_bar

if TYPE_CHECKING:
    from ..agents.tables.table import Table

DeckArgument = Annotated[str, typer.Argument(metavar="DECK", help="A deck file, or the name of a starter deck.")]
Budget = Annotated[int, typer.Option(min=1, help="The most playouts of one search by the bot `search`.")]
TurnLimit = Annotated[int, typer.Option(min=1, help="A game that lasts longer is a draw.")]
AllowUnread = Annotated[bool, typer.Option("--allow-unread", help="Accept cards whose text is not all understood.")]
_PLAYER = "random, heuristic, search, or module:function, a function from a seat to a move."
_BUDGET, _TURN_LIMIT = 48, 100
_HELP = "Type a move's number or notation; or `until PHASE`, `until turn`, `hold MOVE`, `show`, `concede`."


def play(
    deck: DeckArgument,
    other: DeckArgument,
    bot: Annotated[str, typer.Option(metavar="PLAYER", help=f"Who plays the second deck: {_PLAYER}")] = "heuristic",
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game, even an unfinished one.")] = None,
    budget: Budget = _BUDGET,
    turn_limit: TurnLimit = _TURN_LIMIT,
    allow_unread: AllowUnread = False,
    seed: SeedOption = None,
    cards: CardsOption = None,
) -> None:
    """Play the first deck against a bot, in the terminal."""
    from ..agents.matches import player_for
    from ..agents.referee import Game, playable_decks
    from ..agents.tables.table import Table
    from ..agents.tree import new_game

    if save is not None:
        require_writable(save, [deck, other, *(cards or ())])
    decks = playable_decks([deck, other], cards_for(cards), allow_unread)
    seed = secrets.randbelow(10**9) if seed is None else seed
    table = Table(Game(new_game(decks, seed, skip=True), turn_limit, seed), {"B": player_for(bot, seed, budget)})
    echo(f"Seed {seed}. {_HELP}\n\n{table.report('A')}")
    try:
        while not table.over and (line := _asked()) is not None:
            try:
                _obey(table, line)
                echo(f"\n{table.report('A')}")
            except LegalplayError as error:
                echo(f"{error}\n{_HELP}")
    finally:
        if save is not None:
            write_atomically(save, json.dumps(table.game.node.to_dict()).encode())
    raise typer.Exit(STATUS["unknown"] if table.game.ending == "unknown" else 0)


def _asked() -> str | None:
    if sys.stdin.isatty():
        sys.stdout.write("> ")
    flush()
    line = sys.stdin.readline()
    return line.strip() if line else None


def _obey(table: "Table", line: str) -> None:
    word, _, rest = line.partition(" ")
    if word.lower() in ("concede", "quit"):
        table.concede("A")
    elif word.lower() == "until":
        table.pass_until("A", rest.strip().lower() or "turn")
    elif word.lower() == "hold":
        table.act("A", rest, hold=True)
    elif line and word.lower() != "show":
        table.act("A", line)


def match(
    deck: DeckArgument,
    other: DeckArgument,
    player: Annotated[
        list[str] | None,
        typer.Option("--player", "--bot", metavar="PLAYER", help=f"Up to two of: {_PLAYER} Default: heuristic."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="They come in pairs, in which the players swap seats.")] = 100,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game here, as game-N.json.")] = None,
    budget: Budget = _BUDGET,
    turn_limit: TurnLimit = _TURN_LIMIT,
    allow_unread: AllowUnread = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use. Default: one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    seed: SeedOption = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play many games between two decks and two players, and give the win rates."""
    from ..agents import match as run_match

    if player and len(player) > 2:
        raise InputError("--player: a match has two players")
    players = [*(player or ()), "heuristic", "heuristic"][:2]
    if save is not None:
        _require_own_games(save, games)
        save.mkdir(parents=True, exist_ok=True)

    def write(game: dict[str, Any]) -> None:
        assert save is not None
        write_atomically(save / f"game-{game['about']['number']}.json", json.dumps(game).encode())

    with progress_bar() as progress:
        result = run_match(
            [deck, other], players, games, cards=cards_for(cards), seed=seed or 0, budget=budget, turn_limit=turn_limit,
            allow_unread=allow_unread, workers=workers, scheduler=scheduler, progress=progress,
            save=write if save else None,
        )  # fmt: skip
    echo_json(result) if as_json else _echo_result(result)
    if result["games"] < games:
        warn(f"Interrupted after {result['games']} of {games} games.")
        raise typer.Exit(INTERRUPTED)


def _require_own_games(folder: Path, games: int) -> None:
    from ..agents.saving import FORMAT

    for path in folder.glob("game-*.json"):
        if (number := path.stem.removeprefix("game-")).isdecimal() and int(number) <= games:
            require_writable(path)
            with path.open("rb") as stream:
                if FORMAT.encode() not in stream.read(100):
                    raise InputError(f"{path}: this is not a saved game, and would be lost; save somewhere else")


def _echo_result(result: dict[str, Any]) -> None:
    sides = [(f"player {number}: {each['name']}", each) for number, each in enumerate(result["players"], 1)]
    sides += [(f"deck {seat}: {each['name']}", each) for seat, each in zip("AB", result["decks"], strict=True)]
    rows: list[tuple[object, ...]] = [("", "wins", "rate", "95% interval")]
    for name, side in (*sides, ("whoever begins", result["first_player"])):
        rate = side["win_rate"]
        rows.append(
            (
                name,
                side["wins"],
                *((f"{rate['share']:.1%}", f"{rate['low']:.1%} to {rate['high']:.1%}") if rate else "--"),
            )
        )
    echo_table(rows, "<>><")
    endings = ", ".join(f"{count} {ending}" for ending, count in result["endings"].items())
    echo(f"{result['games']} games ({endings}) of {result['mean_turns']:.1f} turns on average")
    for text in sorted({each["unknown"] for each in result["results"] if "unknown" in each})[:5]:
        echo(f"stopped, and not counted, for text that was not understood: {text}")


def replay(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    out: Annotated[
        Path | None, typer.Option(metavar="PAGE", help="Default: FILE with .html in place of .json.")
    ] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a saved game again, and write one HTML page that steps through it. The file has its own cards."""
    from ..replay.page import GENERATOR, frames_of, page_of

    frames = frames_of(path)
    if as_json:
        echo_json(frames)
    if out is not None or not as_json:
        page = out or path.with_suffix(".html")
        require_writable(page, [path, *(cards or ())])
        if out is None and page.exists() and GENERATOR.encode() not in page.read_bytes()[:500]:
            raise InputError(f"{page}: this is not an earlier replay, and would be lost; choose a name with --out")
        write_atomically(page, page_of(frames).encode())
        echo(f"{len(frames['frames']) - 1} moves; the page is {page}", err=as_json)
