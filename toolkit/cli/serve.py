"""`legalplay serve`, `legalplay mcp` and `legalplay schema`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..cards.commands import CardsOption
from ..cards.loading import cards_for
from ..extras import require
from ..terminal import echo

GamesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Share games between clients with other servers, through this folder."),
]


def serve(cards: CardsOption = None, games: GamesOption = None) -> None:
    """Answer requests as JSON Lines on stdin and stdout, for programs in any language."""
    from ..serving import lines
    from ..serving.session import Session

    lines.serve(Session(cards_for(cards), games), sys.stdin.buffer, sys.stdout.buffer)


def mcp(cards: CardsOption = None, games: GamesOption = None) -> None:
    """Offer the engine's operations to a language model, as an MCP server on stdin and stdout."""
    require("mcp", "mcp")
    from ..serving import mcp_server
    from ..serving.session import Session

    mcp_server.run(Session(cards_for(cards), games))


def schema(name: Annotated[str, typer.Argument(help="play, or a game and position: magic-position.")]) -> None:
    """Print the JSON Schema of a play or of a game's positions."""
    from ..serving.schemas import schema_text

    echo(schema_text(name))
