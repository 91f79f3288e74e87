"""Find the games: each is a folder here whose `game` module has a `GAME`."""

import importlib
from functools import cache
from pathlib import Path

from ..model.errors import InputError, suggestion
from ..solver.game import Game


@cache
def game_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in Path(__file__).parent.glob("*/game.py")))


def game_named(name: str) -> Game:
    """Return a game, importing it on first use."""
    if name not in game_names():
        raise InputError(f"expected one of {', '.join(game_names())}, got {name!r}{suggestion(name, game_names())}")
    game: Game = importlib.import_module(f"{__package__}.{name}.game").GAME
    return game
