"""Arguments that several commands take, and how they are read."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ..cards.loading import cards_for
from ..games.common.formats.documents import parse_document
from ..model.position import Position
from ..positions import load_position

STATUS = {"legal": 0, "illegal": 1, "unknown": 3}
BAD_INPUT = 2
INTERNAL_ERROR = 4
INTERRUPTED = 130

PositionArgument = Annotated[str, typer.Argument(metavar="POSITION", help="A YAML or JSON position file.")]
PLAY_HELP = (
    "Notation such as 'cast bolt -> [bear]' or 'attack bear -> B', or a mapping such as "
    "'{source: bolt, targets: [[bear]]}'."
)
PlayArgument = Annotated[str, typer.Argument(metavar="PLAY", help=PLAY_HELP)]
SeedOption = Annotated[int | None, typer.Option("--seed", help="Seed for whatever is random.")]


def position_from(path: str, cards: list[Path] | None) -> Position:
    return load_position(path, cards_for(cards or ()))


def play_from(text: str) -> Any:
    return parse_document(text, "play") if text.lstrip().startswith("{") else text
