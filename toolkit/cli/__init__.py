"""The `legalplay` command. Exit status: 0 done or legal, 1 illegal, 2 bad input, 3 unknown, 4 internal error."""

import gc
import sys
import traceback
from typing import Annotated, Any

import typer

from ..cards.commands import app as cards_app
from ..model.errors import IllegalPlayError, LegalplayError, NotUnderstoodError
from ..terminal import echo, flush, warn
from . import audit, decks, diff, edges, games, perft, plays, resolve, serve
from .options import BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, STATUS

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, name="legalplay"
)
app.command()(plays.plays)
app.command()(plays.check)
app.command()(decks.check_deck)
app.command()(resolve.resolve)
app.command()(resolve.graph)
app.command()(resolve.threats)
app.command()(perft.perft)
app.command()(games.play)
app.command()(games.match)
app.command()(games.replay)
app.command()(audit.audit)
app.command()(edges.edges)
app.command()(diff.diff)
app.command()(serve.serve)
app.command()(serve.mcp)
app.command()(serve.schema)
app.add_typer(cards_app, name="cards")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        echo(f"legalplay {version('legalplay')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """List, count, check and resolve every legal play in Magic and the Naruto CCG."""


def _status_of(error: Exception) -> int:
    if isinstance(error, IllegalPlayError):
        return STATUS[getattr(error.verdict, "status", "illegal")]
    return STATUS["unknown"] if isinstance(error, NotUnderstoodError) else BAD_INPUT


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # the process is ours, and loading grammars and cards makes many objects but no garbage
        gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console that lacks a character must not end the run
            stream.reconfigure(errors="backslashreplace")
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)  # a count may have any number of digits; the readers have limits of their own
    try:
        sys.exit(_run(arguments))
    finally:
        sys.set_int_max_str_digits(digits)
        flush()


def _run(arguments: list[str] | None) -> Any:
    """Return the exit status. Python and Typer both use 1 for whatever goes wrong, and here it means "illegal"."""
    try:
        app(arguments, prog_name="legalplay")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            return 0
        return INTERRUPTED if isinstance(stop.__context__, typer.Abort) else stop.code
    except (LegalplayError, OSError) as error:
        for line in str(error).splitlines():
            warn(f"error: {line}")
        return _status_of(error)
    except Exception:
        warn(f"{traceback.format_exc()}error: legalplay failed; this is a bug, and says nothing about the input")
        return INTERNAL_ERROR
    return 0
